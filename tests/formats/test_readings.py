"""What a file means. In a file here `¶` is a line end; the sketches are explained in `support.drawn`."""

import pytest

from tests.formats.support import drawn, notes, places, read, refusal, shape


def opened(text, **options):
    return read(text.replace("¶", "\n"), **options)


# Each of these has been misread by some other tool, or by an obvious first reader.
PITFALLS = [
    ("\ufeffSource,Target¶p,q¶q,r", "p~q|q~r"),
    ("From, To¶p, q¶q, r", "p~q|q~r"),
    ('"p";"q"¶"q";"r"', "p~q|q~r"),
    ("p,q¶q,r", "p~q|q~r"),
    ("p q 2.5¶q r 7", "p~q|q~r"),
    ("p->q¶q->r", "p>q|q>r"),
    (",p,q,r¶p,0,1,0¶q,1,0,1¶r,0,1,0", "p~q|q~r"),
    ("*Vertices 3¶1 p¶2 q¶3 r¶*Edges¶1 2¶2 3", "p~q|q~r"),
    ('*Vertices 3¶1 "p"¶2 ""¶3 "r"¶*Arcs¶1 2¶2 3', "1>2|2>3"),
    ("4 3 1¶1 2¶2 3¶3 4", "1~2|2~3|3~4"),
    ("graph = [[1,2],[0,2],[0,1]]", "0>1|0>2|1>0|1>2|2>0|2>1"),
]
TABLES = [
    ("a A", "a~A"),
    ("1 2¶2 3", "1~2|2~3"),
    ("0 1¶1 0", "0~1"),
    ("a b # first¶% aside¶// aside¶b c", "a~b|b~c"),
    ("# Directed graph¶0\t1¶1\t2", "0>1|1>2"),
    ("% sym unweighted¶1 2¶2 7", "1~2|2~7"),
    ("a,b,friend¶b,c,friend", "a~b|b~c"),
    ("1,2,4,12.5¶3,5,2,19.5", "1~2|3~5"),
    ("Jean-Luc Marie-Eve¶Marie-Eve Bob", "Jean-Luc~Marie-Eve|Marie-Eve~Bob"),
    ("New York - San Jose", "New York~San Jose"),
    ("O'Neil,D'Arcy¶D'Arcy,Bob", "O'Neil~D'Arcy|D'Arcy~Bob"),
    ("Metro lines¶a\tb¶b\tc", "a~b|b~c"),
    ("a\tb¶b c¶c\td", "a~b|b~c|c~d"),
    ("1-2, 2-3, 3-4", "1~2|2~3|3~4"),
    ("1-2 2-3 3-4", "1~2|2~3|3~4"),
    ("a -> b -> c¶d <- c¶d <-> e", "a>b|b>c|c>d|d>e|e>d"),
    ("a -> b¶b -- c", "a>b|b>c|c>b"),
    ("a -> b 5¶b -> c 2", "a>b|b>c"),
    ("Room 1 -> Room 2", "Room 1>Room 2"),
    ("a -> b c¶b -> c¶c ->", "a>b|a>c|b>c"),
    ("0 -> 1 2 3¶1 -> 2", "0>1|0>2|0>3|1>2"),
    ("left,right¶1,2¶2,3", "1~2|2~3"),
    ("Source,Target,Type¶a,b,Directed¶b,c,Undirected", "a>b|b>c|c>b"),
    ('"","from","to"¶"1","a","b"', "a~b"),
    ("Source,Target¶#a,#b", "#a~#b"),
    ("5 2¶1 2¶2 3", "1~2|2~3|4|5"),
    ("4¶2¶0 1¶1 2", "0~1|1~2|3"),
    ("3 2¶A B¶B C", "A~B|B~C"),
    ("%%MatrixMarket matrix coordinate pattern general¶3 3 2¶2 1¶3 2", "2>1|3>2"),
    ("4 1 2 2 3 4 1 0 0 1", "1>2|2>3|4>1"),
    ("a;b¶b;c;d", "a>b|b>c|b>d"),
    ("北京：上海、广州¶上海：广州", "北京>上海|北京>广州|上海>广州"),
    ("a: b(4), c(2)¶d:", "a>b|a>c|d"),
    ("3¶1 2 2 3¶2 0¶3 1 1", "1>2|1>3|3>1"),
    ("3¶1 1 2¶2 1 3¶3 1 1", "1>2|2>3|3>1"),
    ("3 3¶0 1 1¶1 2 1¶0 2 1", "0~1|1~2|0~2"),
    ("1 2 3¶2 1 3¶3 1 2", "1~2|3~1"),
    ("4 2¶1 2¶2 3¶0 0", "1~2|2~3|4"),
    ("1 -> 2 -> 3 -> NULL¶2 -> NULL", "1>2|1>3"),
    ("Vertex 0: 1 2¶Vertex 1: 2", "0>1|0>2|1>2"),
    ("010¶001¶000", "1>2|2>3"),
    ("3¶0 5 0¶5 0 2¶0 2 0", "1~2|2~3"),
    ("0 1 7¶1 2 7¶2 0 7", "0~1|1~2|2~0"),
    ("0.0 1.0 0.0¶1.0 0.0 1.0¶0.0 1.0 0.0", "1~2|2~3"),
    ("  A B C¶A 0 1 0¶B 0 0 1¶C 0 0 0", "A>B|B>C"),
    ("A B C¶0 1 0¶1 0 1¶0 1 0", "A~B|B~C"),
    ("0,1,2¶0,1,0¶1,0,1¶0,1,0", "0~1|1~2"),
    (",p,q¶q,,¶p,,1", "p>q"),
    ('"","V1","V2","V3"¶"1",0,1,0¶"2",1,0,1¶"3",0,1,0', "V1~V2|V2~V3"),
    ("inf,2,inf,inf¶2,inf,5,inf¶inf,5,inf,1¶inf,inf,1,inf", "1~2|2~3|3~4"),
    (",p,q,Note¶p,0,1,fine¶q,0,0,", "p>q"),
    ("q,p,¶1,0,p¶0,0,q", "p>q"),
    (";;q;r¶;0;1;0¶q;1;0;1¶r;0;1;0", "1~2|2~3"),
]
LITERALS = [
    ("[[0,1],[1,2]]", "0~1|1~2"),
    ("3¶[[0,1],[1,2]]¶0¶2", "0~1|1~2"),
    ("(A, B)¶(B, C)", "A~B|B~C"),
    ("[[1,2],[2],[]]", "0>1|0>2|1>2"),
    ("Input: n = 3, edges = [[0,1]], source = 0¶Output: true", "0~1|2"),
    ("adjList = [[2],[1]]", "1>2|2>1"),
    ("isConnected = [[0,1,0],[1,0,0],[0,0,0]]", "1~2|3"),
    ("V = {a,b,c}¶E = {(a,b)}", "a~b|c"),
    ("vector<vector<int>> adj = {{1},{}};", "0>1"),
    ("const graph = { a: ['b'], b: [], }; // two", "a>b"),
    ("def main():¶    graph = {'A': set(['B']), 'B': {'A'}}¶    bfs(graph, 'A')", "A>B|B>A"),
    ("{'A': [('B', 4)], 'B': {'C': 2}}", "A>B|B>C"),
    ('{"source": ["a"], "a": ["target"]}', "source>a|a>target"),
    ('{"graph": {"a": ["b"]}, "start": "b"}', "a>b"),
    ("[[0 1 0]¶ [1 0 1]¶ [0 1 0]]", "1~2|2~3"),
    ("array([[0., 1., 0.],¶ [1., 0., 1.],¶ [0., 1., 0.]])", "1~2|2~3"),
    ("G = nx.Graph([(1,2),(2,3)])", "1~2|2~3"),
    ("G = nx.DiGraph()¶G.add_edges_from([(1,2),(2,3)])", "1>2|2>3"),
    ('{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 0, "target": 1}]}', "a~b"),
    ('{"nodes": [{"id": 7, "label": "a"}, {"id": 0, "label": "b"}], "edges": [{"from": 7, "to": 0}]}', "a~b"),
    (
        '{"graph": {"directed": true, "nodes": {"a": {}, "b": {}}, '
        '"edges": [{"source": "a", "target": "b"}]}}',
        "a>b",
    ),
    ('[{"source": "\\u00e9", "target": "b"}]', "é~b"),
]
LANGUAGES = [
    ("strict Graph { a -- {b c} /* x */ d }", "a~b|a~c|d"),
    ("digraph { subgraph cluster_0 { a -> b } subgraph cluster_0 {} -> c }", "a>b|a>c|b>c"),
    ('digraph { a:f0:n -> b:s; rankdir=LR; node [shape=box] "x" + "y" -> -1.5 }', "a>b|xy>-1.5"),
    ('digraph { a [label="P" /* label=Z */][bold]; b [label=Q, tip="]"]; a -> b }', "P>Q"),
    ('digraph { node [shape=record]; a [label="<l> x|y"]; b [label=Q]; a:l -> b }', "a>b"),
    ("digraph { a [label=<<b>P</b>>]; b [label=Q]; a -> b }", "a>b"),
    ("digraph { a [label=P]; b [label=P]; a -> b }", "a>b"),
    ('graph { "say \\"hi\\"" -- "node" }', 'say "hi"~node'),
    ('Creator "x"¶graph [ node [ id 1 label "&#233;" ] node [ label "b" ] ]', "é|b"),
    ("graph¶[¶edge [ source A target B ]¶directed 1¶node [ id A ]¶node [ id B ]¶]", "A>B"),
    (
        '<graphml><graph edgedefault="undirected"><edge source="a" target="g::b" directed="true"/>'
        '<node id="a"/>'
        '<node id="g"><graph><node id="g::b"/></graph></node><edge source="a" target="g"/></graph></graphml>',
        "a>g::b|a>g|g>a",
    ),
    ("*Network n¶*vertices 3¶*Arcslist¶1 2 3¶*Edgeslist¶2 3", "1>2|1>3|2>3|3>2"),
    ("*Vertices 2¶0 a¶1 b¶*Edges¶0 1", "a~b"),
    ("*Vertices 3 1¶*Matrix¶1 1", "1~2|1~3"),
    ('*Vertices 2¶*Arcs :1 "likes"¶1 2 1 c Red¶*Partition p¶*Vertices 2¶1¶2', "1>2"),
    ("c x¶p sp 3 1¶a 1 2 4", "1>2|3"),
    ("p tw 3 2¶1 2¶2 3", "1~2|2~3"),
]


@pytest.mark.parametrize(("text", "sketch"), PITFALLS + TABLES + LITERALS + LANGUAGES)
def test_a_graph_is_read_as_it_was_meant(text, sketch):
    assert shape(opened(text).puzzle()) == drawn(sketch)


@pytest.mark.parametrize(
    ("text", "rows", "start", "goal"),
    [
        ("3 4¶0 0 0 0¶1 1 0 1¶1 1 0 0", "..../##.#/##..", (0, 0), None),
        ("####¶#SG#¶####", "####/#..#/####", (1, 1), (1, 2)),
        ("###B#¶A   #", "###.#/....#", (1, 0), (0, 3)),
        ("+-+-+¶|S E|¶+-+-+", "#####/#...#/#####", (1, 1), (1, 3)),
        ("2 3¶1 2¶2 3¶#..¶#..", "#../#..", (0, 1), (1, 2)),
        ("#..¶..#", "#../..#", (0, 1), None),
        ("grid = [[1,0,0],[0,0,1],[0,0,0]]", "#../..#/...", (0, 1), None),
        ('maze = [["+","."],[".","."]], entrance = [1,0]', "#./..", (1, 0), None),
        ('{"grid": [[0,1],[0,0]], "goal": [1,1]}', ".#/..", (0, 0), (1, 1)),
        ("type octile¶height 2¶width 4¶map¶@.GS¶OTW.", "#.../###.", (0, 1), None),
    ],
)
def test_a_maze_is_read_as_it_was_meant(text, rows, start, goal):
    maze = opened(text).puzzle()
    assert ("/".join(maze.rows), maze.start, maze.goal) == (rows, start, goal)


def test_a_start_that_is_a_cell_makes_a_square_a_maze():
    square = "0 1 0¶0 0 1¶1 0 0"
    assert (opened(square).format, opened(square, start="1,1").format) == ("matrix", "maze")


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        ("4 3 1¶1 2¶2 3¶3 4", "1", None),
        ("4 3 2 4¶1 2¶2 3¶3 4", "2", "4"),
        ("4 3¶1 2¶2 3¶3 4¶3", "3", None),
        ("4 3¶1 2¶2 3¶3 4¶4 1", "4", "1"),
        ("10 9¶9 30¶30 40¶40 50", "9", None),
        ("q p¶p a", "q", None),
        ("n = 3, edges = [[0,1]], source = 1, destination = 2", "1", "2"),
        ("p max 3 1¶n 2 s¶n 3 t¶a 2 3 5", "2", "3"),
    ],
)
def test_the_start_is_the_files_own_or_the_lowest_number_or_the_first_name(text, start, goal):
    graph = opened(text).puzzle()
    assert [end if end is None else graph.names[end] for end in (graph.start, graph.goal)] == [start, goal]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 3¶1 2¶2 3", "line 1 was read as an edge"),
        ("4 3¶1 2¶2 9¶3 4", "does not count the rest"),
        ("3 3¶1 2¶2 3", "--format counted"),
        ("p q 2.5¶q r 7", "counts edges"),
        ("Friends of mine¶a,b¶b,c", "skipped as a title"),
        ("left,right¶1,2", "taken for a header"),
        ("a b¶b c d¶c d¶a d", "line 2 is not a pair"),
        ("0 2 0¶0 0 5¶3 0 0", "--format matrix"),
        ("@.#¶#..", "“@” was read as a wall"),
        ("p edge 3 3¶e 1 2", "the file has 1"),
        ("digraph { a [label=P]; a -> b }", "named by id"),
    ],
)
def test_a_doubtful_reading_gets_a_note(text, words):
    assert words in notes(opened(text))


@pytest.mark.parametrize("text", ["a: c b", "{'a': ['c', 'b']}", "a -> c, b", "a;c;b¶b;c"])
def test_an_adjacency_list_keeps_its_order(text):
    assert opened(text).puzzle().solve().data["order"] == ["a", "c", "b"]


@pytest.mark.parametrize(
    "text",
    [
        'graph { a [pos="1,-2!"]; b [pos="3,-4"] }',
        '*Vertices 2¶1 "a" 1 2 0.5¶2 "b" 3 4 0.5',
        '{"nodes": [{"id": "a", "x": 1, "y": 2}, {"id": "b", "x": 3, "y": 4}], "links": []}',
        'Creator "yFiles"¶graph [ node [ id 0 label "a" graphics [ x 1 y 2 ] ] '
        'node [ id 1 graphics [ x 3 y 4 ] LabelGraphics [ text "b" ] ] ]',
        '<graphml xmlns:y="y"><graph>'
        + "".join(
            f'<node id="n{x}"><data key="d"><y:ShapeNode>'
            f'<y:Geometry x="{x}" y="{x + 1}" width="2" height="2"/>'
            f"<y:NodeLabel>{name}<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>"
            for x, name in ((0, "a"), (2, "b"))
        )
        + "</graph></graphml>",
    ],
)
def test_positions_and_labels_are_used(text):
    assert places(opened(text).puzzle()) == {"a": (1, 2), "b": (3, 4)}


def test_a_vertex_is_found_by_its_label_or_its_id():
    for start in ("Q", "b"):
        graph = opened("graph { a [label=P]; b [label=Q] }", start=start).puzzle()
        assert graph.names[graph.start] == "Q"


def test_each_case_of_a_file_is_read():
    document = opened("2¶3 1¶1 2¶1¶2 1¶2 1¶2")
    assert [shape(document.puzzle(case)) for case in (1, 2)] == [drawn("1~2|3"), drawn("1~2")]
    assert (document.cases, document.puzzle(2).solve().data["start"]) == (2, "2")


def test_two_equal_readings_are_both_offered():
    text = "a,b,friend\nb,c,enemy"
    error = refusal(text)
    assert "--format edges" in str(error) and "--format adjacency" in str(error)
    readings = [shape(read(text, **other.options).puzzle()) for other in error.alternatives]
    assert readings == [drawn("a~b|b~c"), drawn("a>b|a>friend|b>c|b>enemy")]


def test_the_user_overrules_the_file():
    assert shape(opened("a b", directed=True).puzzle()) == drawn("a>b")
    assert shape(opened("a -> b", directed=False).puzzle()) == drawn("a~b")
    assert shape(opened("2 1¶1 2", format="edges").puzzle()) == drawn("1~2")
    assert shape(opened("3¶1 2", format="counted").puzzle()) == drawn("1~2|3")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Müller,Schäfer", "Windows-1252"),
        ("José,François", "Windows-1252"),
        ("Århus,Malmö", "Windows-1252"),
        ("É,à", "Windows-1252"),
        ("北京,上海", "GB18030"),
        ("甲,乙", "GB18030"),
        ("学校,医院", "UTF-8"),
        ("Müller,Schäfer", "UTF-8"),
        ("Москва,Αθήνα", "UTF-8"),
        ("α,β", "UTF-8"),
        ("שלום,مرحبا", "UTF-8"),
    ],
)
def test_the_encoding_is_detected_and_named(text, encoding):
    document = read(text.encode(encoding))
    assert (document.puzzle().names, document.encoding) == (tuple(text.split(",")), encoding)
    assert (encoding in notes(document)) == (encoding != "UTF-8")


def test_the_user_overrules_the_encoding():
    assert read("да,нет".encode("koi8-r"), encoding="koi8-r").puzzle().names == ("да", "нет")
    # These bytes are valid UTF-8 too.
    assert read("学校,医院".encode("gbk"), encoding="gbk").puzzle().names == ("学校", "医院")


def test_text_that_starts_like_a_binary_file_is_read():
    assert read("BMW,Audi\nAudi,Opel\n").puzzle().names == ("BMW", "Audi", "Opel")
