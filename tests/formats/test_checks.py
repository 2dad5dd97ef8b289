"""The general tests of a reading, and the advice that comes with a refusal. `¶` is a line end."""

import random

import networkx as nx
import pytest

from tests.formats.support import drawn, notes, read, refusal, shape
from visualizer.errors import PuzzleError
from visualizer.formats import UnknownCharacters


def opened(text, **options):
    return read(text.replace("¶", "\n"), **options)


def refused(text, **options):
    return refusal(text.replace("¶", "\n"), **options)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 2¶5 7¶20 7¶9 14¶1 2¶2 3", "in sections"),
        ("3¶Ely Rye Hove¶2¶0 1¶1 2", "in sections"),
        ("3¶Ely¶St Ives¶Hove¶1 2¶2 3", "in sections"),
        ("3¶2¶0 4.5 8 ab.jpg¶1 7.5 9 cd.jpg¶2 7 9 ef.jpg¶0 1 1 0¶1 2 0 0", "in sections"),
        ("5 2¶9 9 8 7 9¶1 2¶2 3", "in sections"),
        ("4¶1¶1 2¶2 3¶3 4¶4 1", "the count gives 1 edges"),
        ("2 2 4¶0 0 0 0¶0 1 0 0¶0 0 0 0¶1 1 0 0", "layers"),
        ("2 2 3¶S..¶.#.¶¶##.¶..E¶0 0 0", "layers"),
        ("room,north,south¶hall,1,0¶den,0,1", "table of records"),
        ("row,col,E,W,N,S¶1,1,1,0,0,0¶1,2,0,1,0,0", "table of records"),
        ("Vertices: p q r¶p: q¶q: r", "“Vertices” labels"),
        ("start a¶goal c¶a b¶b c", "labels this line"),
        ("node Ely¶node Rye¶edge Ely Rye", "labels this line"),
        ("Knoten: 1 2 3¶1: 2 3¶2: 3 1", "“Knoten” labels"),
        ("{'size': [3, 3], 'walls': [1, 2]}", "labels this line"),
        ("[[[0, 1], 2], [[1, 1], 3]]", "pair of names"),
    ],
)
def test_what_no_format_accounts_for_is_refused(text, words):
    assert words in str(refused(text))


@pytest.mark.parametrize(
    ("text", "sketch", "words"),
    [
        ("4 2¶1 2¶2 3¶2¶1 3¶1 4", "1~2|2~3|4", "from line 4 on"),
        ("4 2 2¶1 2¶2 3¶1 3¶1 4", "1~2|2~3|4", "from line 4 on"),
        ("p q r¶p q r¶q r¶r", "p>q|p>r|q>r", "skipped as a title"),
        ("from,to,line¶a,b,red", "a~b", "“line” is ignored"),
        ("start: a b¶a: end¶b: end", "start>a|start>b|a>end|b>end", "directed"),
        ("wall door¶door window", "wall~door|door~window", "undirected"),
        ("valid_path(4, [[0, 1], [1, 2]], 0, 2)", "0~1|1~2|3", "skipped"),
        ("Ely Rye¶rye Hove", "Ely~Rye|rye~Hove", "“Rye” and “rye”"),
        ('graph { "St." -- St }', "St.~St", "“St.” and “St”"),
        ("{'x': ['ｘ']}", "x>ｘ", "“x” and “ｘ”"),
    ],
)
def test_what_a_format_accounts_for_is_read_with_a_note(text, sketch, words):
    document = opened(text)
    assert shape(document.puzzle()) == drawn(sketch)
    assert words in notes(document)


def test_a_walled_square_is_a_maze_and_a_graphs_matrix_is_not():
    chance = random.Random(0)
    for size in range(5, 12):
        inside = range(1, size - 1)
        maze = [
            [int(r not in inside or c not in inside or chance.random() < 0.3) for c in range(size)]
            for r in range(size)
        ]
        maze[1][1] = 0
        graph = nx.gnp_random_graph(size, 0.4, seed=size, directed=size % 2)
        matrix = [[int(graph.has_edge(u, v)) for v in graph] for u in graph]
        for write in (str, lambda rows: "\n".join(",".join(map(str, row)) for row in rows)):
            assert [read(write(rows)).puzzle().kind for rows in (maze, matrix)] == ["maze", "graph"]


def test_a_square_that_is_no_matrix_is_one_only_if_it_is_named_so():
    square = "1 1 0¶0 0 1¶0 0 0"
    assert (opened(square).format, opened(square, name="graph.txt").format) == ("maze", "matrix")
    assert "--format matrix" in notes(opened(square))
    for text in ("9 8 7 7¶2 6 5 4¶3 3 1 9¶4 5 6 2", "h = [[9,8,7,7],[2,6,5,4],[3,3,1,9]]"):
        assert isinstance(refused(text), UnknownCharacters)
        assert "--format" not in str(refused(text))


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("00000¶0S 00¶0  G0¶00000", {"wall": "0"}, "#####/#..##/#...#/#####"),
        ("WWWWW¶W  WW¶WW  W¶WWWWW", {"wall": "W"}, "#####/#..##/##..#/#####"),
        ("S;.¶#..¶..G", {"wall": "#"}, ".../#../..."),
        ("4 3 7¶0 1 0¶0 0 0¶1 1 0¶0 0 0", {}, ".#./.../##./..."),
        ("var g = new int[2, 3] { {0, 1, 0}, {0, 0, 0} };", {}, ".#./..."),
        ("g := [][]int{{0, 1, 0}, {0, 0, 0}}", {}, ".#./..."),
        ("let g = vec![vec![0, 1, 0], vec![0, 0, 0]];", {}, ".#./..."),
        ("import a¶import b¶n = a.solve([[0, 1, 0], [0, 0, 0]], k=2)", {}, ".#./..."),
    ],
)
def test_a_grid_is_read_whole(text, options, rows):
    assert "/".join(opened(text, **options).puzzle().rows) == rows


def test_two_kinds_of_floor_and_no_wall_get_a_note():
    assert "--wall" in notes(opened("00000¶0S 00¶0  G0¶00000"))


def test_the_cells_after_a_grid_are_its_ends():
    maze = opened("([[0, 1, 0], [0, 0, 0]], (0, 2), (1, 0))").puzzle()
    assert (maze.start, maze.goal) == ((0, 2), (1, 0))


def test_an_answer_says_which_start_was_assumed_and_what_its_number_is():
    said = " ".join(map(str, opened("#..¶#.#").puzzle().solve().notes))
    assert "first open cell, 1,2" in said and "1 is the number of moves" in said and "--task" in said
    assert opened("#..¶#.#", start="1,2", goal="2,2").puzzle().solve().notes == ()
    assert opened("#X.¶#.#", goal_on="X").puzzle().start == (0, 2)


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        ("2¶1 3¶S?G¶1 3¶S.G", 2, 1),
        ("2¶1 3¶S.G¶2 3¶S.G", 1, 2),
        ("2¶2 1¶1 2¶2 1¶1 9", 1, 2),
        ("2 2 2 1¶aA¶a¶2 2 2 1¶aa¶a", 2, 1),
        ("graph { a -- b }¶graph { a -- }", 1, 2),
    ],
)
def test_a_bad_case_blocks_no_other(text, good, bad):
    document = opened(text)
    assert document.puzzle(good).solve().text
    assert f"case {bad} cannot be read" in notes(document)
    with pytest.raises(PuzzleError, match=r"file\.txt:\d"):
        document.puzzle(bad)


@pytest.mark.parametrize(
    ("name", "text", "is_watched"),
    [
        ("a.py", "g = Graph()¶g.add_edge(0, 1)", True),
        ("a.cpp", "int main() {¶  add(0, 1);¶}", True),
        ("A.java", "class A {¶  void f() {¶    add(0, 1);¶  }¶}", False),
        ("a.js", "edges = [[0, 1]];¶edges.push([1, 2]);", False),
        ("pasted", "func main() {¶  add(0, 1)¶}", False),
        ("pasted", "import java.util.*;¶class A {¶  void f() {¶    add(0, 1);¶  }¶}", False),
        ("pasted", "Graph g = new Graph(4);¶g.addEdge(0, 1);¶g.addEdge(1, 2);", False),
        ("pasted", "void f() {¶  boolean[] seen;¶  add(0, 1);¶}", False),
        ("pasted", "int main() {¶  Graph *g = new Graph(4);¶  add(g, 0, 1);¶}", True),
    ],
)
def test_only_what_can_be_watched_is_sent_to_watch(name, text, is_watched):
    assert ("bfsviz watch" in str(refused(text, name=name))) == is_watched


def test_advice_is_tried_and_says_what_it_gives():
    assert "(undirected, 3 vertices, 2 edges), use --format edges" in str(refused("a,b,friend¶b,c,enemy"))
    assert "--format counted" not in notes(opened("4 3¶1 2¶2 9¶3 4"))


@pytest.mark.parametrize(
    ("text", "sketch"),
    [
        ("graph LR¶a[甲（一）] --> b[【一】]¶b --> 【二】", "甲（一）>【一】|【一】>【二】"),
        ("flowchart\tLR¶a --> b", "a>b"),
        ("---¶title: T¶---¶%%{init: {¶  'theme': 'dark'¶}}%%¶graph TD¶a --> b", "a>b"),
        ("%%{init: {¶  'theme': 'dark'¶}}%%¶graph TD¶a --> b", "a>b"),
        ("digraph { 甲，一 -> 乙；二 }", "甲，一>乙；二"),
        ('digraph { a [label="R&amp;D"]; b [label="&#233; &c"]; a -> b }', "R&D>é &c"),
        ("graph [ node [ id +1 ] node [ id 2 ] edge [ source 1 target 02 ] ]", "1~2"),
    ],
)
def test_a_format_is_read_by_its_specification(text, sketch):
    assert shape(opened(text).puzzle()) == drawn(sketch)


def test_graphml_is_read_in_its_declared_encoding():
    text = '<?xml version="1.0" encoding="KOI8-R"?><graphml><graph><node id="да"/></graph></graphml>'
    assert read(text.encode("koi8-r")).puzzle().names == ("да",)


@pytest.mark.parametrize("text", ["SWWWW¶W W W¶W   W¶WWWWG", "4 5¶WSWWW¶W W W¶W   W¶WWWWG"])
def test_an_outer_wall_may_have_its_doors_in_the_corners(text):
    assert isinstance(refused(text), UnknownCharacters)
    assert opened(text, wall="W").puzzle().goal == (3, 4)


def test_a_count_above_adjacency_lists_is_checked_and_is_no_title():
    assert "line 1" not in notes(opened("3¶1: 2, 3¶2: 3"))
    assert "the count gives 5 vertices, but the file has 3" in notes(opened("5¶1: 2, 3¶2: 3"))


def test_each_line_of_ignored_numbers_is_named():
    said = notes(opened("4¶0¶2¶0 5 0 0¶0 0 7 0¶0 0 0 2¶0 0 0 0"))
    assert "line 2 were ignored" in said and "line 3 were ignored" in said


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("# cells¶#¶4¶-1¶7¶-1¶0¶-1", 3, "a column of single values"),
        ("9¶1 1 1 2¶1 2 2 2¶1 1 2 1¶2 1 3 1¶7 1 7 2", 1, "rows of about 4 values"),
    ],
)
def test_rows_that_fit_no_format_are_described(text, line, words):
    error = refused(text)
    assert error.line == line and words in str(error)
