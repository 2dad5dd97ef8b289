import networkx as nx
import pytest

from tests.kinds.oracles import as_networkx
from tests.kinds.samples import bundled, random_puzzles
from visualizer.errors import PuzzleError
from visualizer.kinds.graph.rules import Graph
from visualizer.model.puzzle import trace_rows


def test_the_textbook_graph():
    graph = bundled("textbook")
    answer, trace = graph.solve().data, list(trace_rows(graph, graph.events()))
    assert len(trace) == 52
    assert answer["order"] == list("21653748")
    assert list(answer["distance"].values()) == [1, 0, 2, 3, 2, 1, 2, 3]
    assert list(answer["parent"].values()) == ["2", None, "6", "3", "1", "2", "6", "7"]
    assert trace[21:24] == [
        {"step": 22, "event": "examine", "node": "7", "from": "6"},
        {"step": 23, "event": "gray", "node": "7", "d": 2, "parent": "6"},
        {"step": 24, "event": "enqueue", "node": "7"},
    ]


def test_an_unreached_vertex_has_no_distance():
    answer = Graph.of([(1, 2), (2, 3), (4, 1)], directed=True).solve()
    assert answer.text == "vertex\tdistance\tparent\n1\t0\t-\n2\t1\t1\n3\t2\t2\n4\tinf\t-"


def test_random_graphs_agree_with_networkx():
    for graph in random_puzzles("graph", 300):
        network, answer = as_networkx(graph), graph.solve().data
        start = answer["start"]
        tree = list(nx.bfs_edges(network, start, sort_neighbors=lambda names: sorted(names, key=int)))
        distances = nx.single_source_shortest_path_length(network, start)
        assert answer["distance"] == dict.fromkeys(network) | distances
        assert answer["parent"] == dict.fromkeys(network) | {child: parent for parent, child in tree}
        assert answer["order"] == [start, *(child for _, child in tree)]
        assert (answer["vertices"], answer["edges"]) == (len(network), network.number_of_edges())
        if answer.get("goal") in distances:
            assert answer["path"] in nx.all_shortest_paths(network, start, answer["goal"])
        else:
            assert answer.get("path") is None


@pytest.mark.parametrize(
    ("order", "expected"),
    [("ascending", "2 10 v2 v10"), ("descending", "v10 v2 10 2"), ("listed", "v10 2 v2 10")],
)
def test_the_order_of_neighbours(order, expected):
    graph = Graph.of([("s", "v10"), (2, "s"), ("s", "v2"), ("s", 10), (2, "s")], order=order)
    assert graph.solve().data["order"] == ["s", *expected.split()]


@pytest.mark.parametrize(("edges", "start"), [([(10, 9), (9, 30)], "9"), ([("b", "a")], "b")])
def test_the_default_start(edges, start):
    assert Graph.of(edges).solve().data["start"] == start


def test_a_misspelt_vertex_gets_a_suggestion():
    with pytest.raises(PuzzleError, match="Did you mean “Paris”"):
        Graph.of([("Paris", "Rome")]).find("pariss")
