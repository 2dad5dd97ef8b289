"""A random graph reads back the same from each format, as another program writes it where one does."""

import csv
import io
import json
import re

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.formats.support import read, shape


def spelt(inside):
    parts = st.sampled_from("abpxAEGSäßжλ学校"), st.text(inside, max_size=4), st.sampled_from("0123456789")
    return st.tuples(*parts).map(lambda name: " ".join("".join(name).split()))


# No word is all accents: the bytes of “äé” are as likely to be GBK.
WORDS, PHRASES = spelt("abc01_医"), spelt("abc ,;'\"&<>医-")


@st.composite
def graphs(draw, names, directed, lonely):
    size = draw(st.integers(3, 8))
    vertices = (
        [str(k + 1) for k in range(size)]
        if names is None
        else draw(st.lists(names, min_size=size, max_size=size, unique=True))
    )
    graph = nx.DiGraph() if (draw(st.booleans()) if directed is None else directed) else nx.Graph()
    graph.add_nodes_from(vertices if lonely else [])
    ends = st.sampled_from(vertices)
    graph.add_edges_from(draw(st.lists(st.tuples(ends, ends), min_size=1, max_size=14)))
    return graph


def lines(*parts):
    return "".join(f"{line}\n" for part in parts for line in part)


def pairs(graph, template):
    return [template.format(*edge) for edge in graph.edges]


def table(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def spreadsheet(graph, **dialect):
    kind = "Directed" if graph.is_directed() else "Undirected"
    return table([("Type", "Target", "Source"), *((kind, v, u) for u, v in graph.edges)], **dialect)


def grid(graph):
    return [[int(graph.has_edge(u, v)) for v in graph] for u in graph]


def dot(graph):
    keyword, link = ("digraph", "->") if graph.is_directed() else ("graph", "--")
    name = {vertex: json.dumps(vertex, ensure_ascii=False) for vertex in graph}
    return lines([f"{keyword} {{"], name.values(), (name[u] + link + name[v] for u, v in graph.edges), "}")


# The writer, the names that it can hold (None for 1 to n), its direction, and whether a vertex may be alone.
WRITERS = {
    "edges": (lambda g: lines(nx.generate_edgelist(g, data=False)), WORDS, False, False),
    "edges with data": (lambda g: lines(nx.generate_edgelist(g)), WORDS, False, False),
    "edges with weights": (lambda g: lines(pairs(g, "{} {} 0.5")), WORDS, False, False),
    "hyphens": (lambda g: lines(pairs(g, "{}-{}")), WORDS, False, False),
    "arrows": (lambda g: lines(pairs(g, "{} -> {}")), WORDS, True, False),
    "bare csv": (lambda g: table(g.edges, quoting=csv.QUOTE_ALL), PHRASES, False, False),
    "csv": (spreadsheet, PHRASES, None, False),
    "tsv": (lambda g: spreadsheet(g, delimiter="\t"), PHRASES, None, False),
    "semicolons": (lambda g: spreadsheet(g, delimiter=";", quoting=csv.QUOTE_ALL), PHRASES, None, False),
    "counted": (lambda g: lines([f"{len(g)} {len(g.edges)}"], pairs(g, "{} {}")), None, False, True),
    "counted on two lines": (lambda g: lines([len(g), len(g.edges)], pairs(g, "{} {}")), None, False, True),
    "classic": (lambda g: lines([len(g)], pairs(g, "{} {}"), ["0 0", 1]), None, True, True),
    "colons": (lambda g: lines(f"{u}: {' '.join(g[u])}" for u in g), WORDS, True, True),
    "degrees": (
        lambda g: lines([len(g)], (f"{u} {len(g[u])} {' '.join(g[u])}" for u in g)),
        None,
        True,
        True,
    ),
    "matrix": (lambda g: table(grid(g), delimiter=" "), None, None, True),
    "named matrix": (
        lambda g: table([["", *g], *([u, *row] for u, row in zip(g, grid(g), strict=True))]),
        PHRASES,
        None,
        True,
    ),
    "dict": (lambda g: f"graph = {nx.to_dict_of_lists(g)}", PHRASES, True, True),
    "dict as json": (lambda g: json.dumps(nx.to_dict_of_dicts(g), indent=1), PHRASES, True, True),
    "pairs": (lambda g: repr(list(g.edges)), PHRASES, False, False),
    "node-link": (lambda g: json.dumps(nx.node_link_data(g, edges="links")), PHRASES, None, True),
    "adjacency json": (lambda g: json.dumps(nx.adjacency_data(g)), PHRASES, None, True),
    "cytoscape": (lambda g: json.dumps(nx.cytoscape_data(g)), PHRASES, None, True),
    "dot": (dot, PHRASES, None, True),
    "graphml": (lambda g: lines(nx.generate_graphml(g)), PHRASES, None, True),
    "gml": (lambda g: lines(nx.generate_gml(g)), PHRASES, None, True),
    "pajek": (lambda g: lines(nx.generate_pajek(g)), WORDS, None, True),
    "dimacs": (lambda g: lines([f"p sp {len(g)} {len(g.edges)}"], pairs(g, "a {} {} 1")), None, True, True),
}


@pytest.mark.parametrize("kind", WRITERS)
@settings(max_examples=25)
@given(data=st.data())
def test_a_random_graph_reads_back_the_same(kind, data):
    write, *options = WRITERS[kind]
    graph = data.draw(graphs(*options))
    arcs = set(graph.to_directed().edges)
    directed = graph.is_directed()
    if "matrix" in kind:
        directed = arcs != {arc[::-1] for arc in arcs}
    assert shape(read(write(graph), "graph.txt").puzzle()) == (directed, set(graph), arcs)


@given(graphs(WORDS, True, True), st.sampled_from(" ,;\t"))
def test_ragged_rows_read_back_as_adjacency_lists(graph, separator):
    # A reader is owed a row that is no pair, and here the first one is not.
    assume(len(next(iter(graph.adj.values()))) > 1 and len({len(row) for row in graph.adj.values()}) > 1)
    text = lines(nx.generate_adjlist(graph, separator))
    assert shape(read(text).puzzle()) == (True, set(graph), set(graph.edges))


@given(
    st.data(), st.integers(2, 6), st.integers(3, 6), st.booleans(), st.sampled_from(["SG", "SE", "ST", "AB"])
)
def test_a_random_maze_reads_back_the_same(data, height, width, sized, marks):
    cells = data.draw(st.lists(st.sampled_from(".#"), min_size=height * width, max_size=height * width))
    ends = data.draw(st.lists(st.integers(0, len(cells) - 1), min_size=2, max_size=2, unique=True))
    for end, mark in zip(ends, marks, strict=True):
        cells[end] = mark
    rows = re.findall("." * width, "".join(cells))
    maze = read(lines([f"{height} {width}"] * sized, rows)).puzzle()
    assert maze.rows == tuple(re.sub(r"\w", ".", row) for row in rows)
    assert [maze.start, maze.goal] == [divmod(end, width) for end in ends]
