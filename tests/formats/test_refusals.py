"""A bad file gets its own format's error, with the place. `¶` is a line end."""

import gzip

import pytest

from tests.formats.support import read, refusal
from visualizer import limits

GRAPH = 'kind = "graph"¶edges = [["A", "B"]]¶'


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        (" ¶", 1, 1, "empty"),
        ("# nothing", 1, 1, "only comments"),
        (
            "3 3 3 3¶aaa¶baa¶bba",
            3,
            3,
            "row 2 has 3 cells, but the even rows of a board 3 wide have 2. Remove one.",
        ),
        ("2 2 2 1¶AA¶A", 2, 1, "no bubble"),
        ("2 2 1 1¶Ea¶a", 1, 5, "empty"),
        ("2 2¶..¶.*¶1¶SOTH", 5, 1, "no direction"),
        ("2 2¶..¶..¶1¶NORTH", 2, 1, "no home"),
        ("2 2¶*.¶.*¶1¶NORTH", 3, 2, "second home"),
        ("2 2¶..¶.*¶2¶NORTH", 4, 1, "the file has 1"),
        ("4¶1 2¶2 5¶0 0¶1", 3, 3, "from 1 to 4"),
        ("4¶1 2¶2 3¶0 0", 4, 4, "start is missing"),
        ("source,target¶a,¶b,c", 2, 3, "two ends"),
        ('source,target¶a,"b¶b,c', 2, 3, "never closed"),
        ("Target,Type¶a,Directed", 1, 1, "both a Source and a Target"),
        ("n/a,2,0,0¶2,0,5,0¶0,5,0,9¶0,0,9,0", 1, 1, "no number"),
        ("Id,Label¶1,a", 1, 1, "table of nodes"),
        ("a -> b¶b ->", 2, 3, "lacks a vertex"),
        ("3 2 1¶1 2¶2 7", 3, 3, "from 1 to 3"),
        ("3¶1 2 2¶2 0¶3 0", 2, 3, "Make it 1"),
        ("0 1 0¶1 0¶0 1 0", 2, 4, "2 wide"),
        (",p,q¶p,0,1¶q,?,0", 3, 3, "no number"),
        (",x,y,z¶a,0,1,0¶b,1,0,1", 2, 1, "not a column"),
        ("####¶#S?#¶#.G#¶####", 2, 3, "the meaning of “?”"),
        ("####¶#S.#¶#.G¶####", 3, 4, "3 wide"),
        ("edges = [[0,1],¶[1,2]", 1, 9, "never closed"),
        ("{'a': ['b'],¶'a': []}", 2, 1, "twice"),
        ('{"nodes": [{"id": "a"}],¶"links": [{"source": "a", "target": "c"}]}', 2, 11, "no vertex “c”"),
        ("digraph {¶a -> ;¶}", 2, 6, "DOT does not allow"),
        ("digraph {¶a [color=]¶}", 2, 3, "attributes"),
        ("digraph {¶a -> b", 2, 7, "not finished"),
        ("<graphml>¶<graph>¶</graphml>", 3, 3, "well-formed"),
        (
            '<graphml><graph>¶<node id="a"/>¶<edge source="a" target="b"/></graph></graphml>',
            3,
            1,
            "no vertex",
        ),
        ("graph [¶node [ id 1 ]¶node [ id 1 ]¶]", 3, 1, "two vertices"),
        ("*Vertices 2¶*Edges¶1 3", 3, 3, "from 1 to 2"),
        ("*Vertices 2¶*Matrix¶0 1", 3, 1, "square"),
        ("p edge 2 1¶e 1 3", 2, 5, "from 1 to 2"),
        ("p 2 1¶e 1 2", 1, 1, "problem line"),
        ("DL n=3¶format = edgelist1¶data:¶1 2", 1, 1, "UCINET DL"),
        ("1 a¶2 b¶#¶1 2", 1, 1, "TGF"),
        ("<gexf/>", 1, 1, "not GraphML"),
        ("format = 3¶" + GRAPH, 1, 10, "Upgrade"),
        (GRAPH + 'start = "a"', 3, 9, "Did you mean “A”?"),
        (GRAPH + "directed = 1", 3, 12, "does not suit"),
        (GRAPH + "start = A", 3, 9, "not valid TOML"),
        ('kind = "maze"¶map = """¶S.¶?G¶"""', 4, 1, "no part of a maze"),
    ],
)
def test_an_error_gives_the_place_and_the_cause(text, line, column, words):
    error = refusal(text.replace("¶", "\n"))
    assert words in str(error)
    assert (error.file, error.line, error.column) == ("file.txt", line, column)
    assert error.excerpt == text.split("¶")[line - 1]


def test_what_is_no_text_is_refused():
    assert "not a text file" in str(refusal(gzip.compress(b"a b\n", mtime=0)))
    assert "2:3: the bytes here are not utf-8" in str(refusal(b"a b\nb \xff", encoding="utf-8"))


def test_nothing_in_a_file_is_run_or_fetched(tmp_path):
    target = tmp_path / "target"
    assert "never run" in str(refusal(f"graph = {{'a': [open({str(target)!r}, 'w')]}}"))
    assert not target.exists()
    target.write_text("b")
    for entity in ('"b"', f'SYSTEM "{target.as_uri()}"'):
        text = f"<!DOCTYPE graphml [<!ENTITY e {entity}>]><graphml><graph>&e;</graph></graphml>"
        assert "entities" in str(refusal(text))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("999999999999 1¶1 2", "100,000 vertices"),
        ("999999999999¶1 2¶0 0¶1", "100,000 vertices"),
        ("*Vertices 999999999999", "100,000 vertices"),
        ("n = 999999999999, edges = [[0,1]]", "100,000 vertices"),
        ("p edge 999999999999 1", "100,000 vertices"),
        ("p edge 3 999999999999", "1,000,000 edges"),
        (
            "graph { {"
            + " ".join(map(str, range(1001)))
            + "} -- {"
            + " ".join(map(str, range(1001)))
            + "} }",
            "1,000,000 edges",
        ),
        ("1025 2 1 1¶aa¶a", "1,024×1,024"),
        ("2 99999¶..¶.*¶1¶NORTH", "1,024×1,024"),
        ("type octile¶height 99999¶width 99999¶map¶..", "1,024×1,024"),
        ("S" + "." * 1024, "1,024×1,024"),
        ("#.¶" * 1025, "1,024×1,024"),
        ("1 2¶*.¶10001¶EAST", "limit of 10,000"),
        ("51 50¶*" + "." * 49 + ("¶" + "." * 50) * 50 + "¶10000¶EAST", "25,000,000"),
        ("[" * 101, "100 deep"),
        ("graph " + "{" * 101, "100 deep"),
        ("graph [ " + "a [ " * 101, "100 deep"),
        ("<graphml>" + "<a>" * 101, "100 deep"),
        (GRAPH + "a = " + "[" * 101, "100 deep"),
    ],
    ids=lambda value: value[:30],
)
def test_past_a_limit_the_limit_is_named(text, limit):
    assert limit in str(refusal(text.replace("¶", "\n")))


def test_a_file_past_the_size_limit_is_refused():
    assert "50 MB" in str(refusal(bytes(limits.FILE_BYTES + 1)))


@pytest.mark.parametrize(
    ("above", "edge", "below"),
    [
        ("", "{} {}\n", ""),
        ("from,to\n", "{},{}\n", ""),
        ("", "{} -> {}\n", ""),
        ("", "{}: {}\n", ""),
        ("edges = [", "[{}, {}],", "]"),
        ('{"links": [', '{{"source": {}, "target": {}}},', "]}"),
        ('kind = "graph"\nedges = [', '["{}", "{}"],', "]"),
        ("graph {", "{} -- {};", "}"),
        ("<graphml><graph>", '<edge source="{}" target="{}"/>', "</graph></graphml>"),
    ],
)
def test_a_graph_is_read_up_to_each_limit_and_no_further(above, edge, below, monkeypatch):
    monkeypatch.setattr(limits, "VERTICES", 600)
    monkeypatch.setattr(limits, "EDGES", 1200)

    def text(vertices, edges):
        return above + "".join(edge.format(k % vertices, (k + 1) % vertices) for k in range(edges)) + below

    graph = read(text(600, 1200)).puzzle()
    assert (graph.size, len(graph.tails)) == (600, 1200)
    assert "600 vertices" in str(refusal(text(601, 1200)))
    assert "1,200 edges" in str(refusal(text(600, 1201)))
