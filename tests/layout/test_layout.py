from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from tests.kinds.oracles import as_networkx
from tests.kinds.samples import random_graph, random_puzzles
from visualizer.kinds.graph.rules import Graph
from visualizer.layout import automatic, levels, positions
from visualizer.model.mistakes import mistakes_by_name
from visualizer.search.recording import Recording

SHAPES = {
    "path": nx.path_graph(40),
    "star": nx.star_graph(200),
    "complete": nx.complete_graph(9),
    "petersen": nx.petersen_graph(),
    "tree": nx.random_labeled_tree(300, seed=1),
    "torus": nx.grid_2d_graph(30, 40, periodic=True),
    "random": nx.gnm_random_graph(1200, 9000, seed=1),
    "loose": nx.empty_graph(100),
    "triangles": nx.disjoint_union_all([nx.cycle_graph(3)] * 60),
}


def graph_of(network):
    network = nx.convert_node_labels_to_integers(network)
    return Graph.of(network.edges, network.nodes)


def distances(points):
    return np.linalg.norm(points[:, None] - points, axis=2)


def least_gap(points):
    return (distances(points) + np.diag([np.inf] * len(points))).min()


def edge_lengths(graph, points):
    return np.linalg.norm(points[graph.tails] - points[graph.heads], axis=1)


def crossings(graph, points):
    def side(a, b, c):
        return np.linalg.det([points[b] - points[a], points[c] - points[a]])

    return sum(
        side(a, b, c) * side(a, b, d) < -1e-9 and side(c, d, a) * side(c, d, b) < -1e-9
        for (a, b), (c, d) in combinations(graph.edges, 2)
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_no_vertex_hides_another_and_the_picture_is_always_the_same(shape):
    points = automatic(graph_of(SHAPES[shape]))
    assert least_gap(points) > 0.49
    assert np.array_equal(points, automatic(graph_of(SHAPES[shape])))


def test_components_lie_side_by_side():
    for graph in (random_graph(seed, most=20) for seed in range(30)):
        points = automatic(graph)
        assert least_gap(points) > 0.49
        parts = nx.connected_components(as_networkx(graph).to_undirected())
        for one, other in combinations([points[list(map(graph.find, part))] for part in parts], 2):
            assert (one.max(0) < other.min(0)).any() or (other.max(0) < one.min(0)).any()


def test_an_empty_graph_has_no_points():
    assert positions(Graph.of([])).shape == (0, 2)


@pytest.mark.parametrize("sides", [(3, 5), (30, 50)])
def test_a_grid_is_drawn_as_a_wide_grid(sides):
    graph = graph_of(nx.grid_2d_graph(*sides))
    points = automatic(graph)
    assert np.allclose(edge_lengths(graph, points), 1)
    assert np.allclose(np.ptp(points, axis=0) + 1, sides[::-1])


@pytest.mark.parametrize("size", [12, 1500])
def test_a_cycle_is_a_ring(size):
    points = automatic(graph_of(nx.cycle_graph(size)))
    radii = np.linalg.norm((points - points.mean(0)) / np.ptp(points, axis=0), axis=1)
    assert np.allclose(radii, 0.5, atol=0.05)


@pytest.mark.parametrize("network", [nx.balanced_tree(2, 4), nx.wheel_graph(8), nx.ladder_graph(7)])
def test_a_plain_planar_graph_has_no_crossing(network):
    graph = graph_of(network)
    assert crossings(graph, automatic(graph)) == 0


def test_communities_are_drawn_apart():
    graph = graph_of(nx.planted_partition_graph(3, 400, 0.03, 0.0005, seed=1))
    apart, same = distances(automatic(graph)), np.arange(1200)[:, None] // 400 == np.arange(1200) // 400
    assert apart[~same].mean() > 2 * apart[same].mean()


def test_given_positions_are_kept_and_the_rest_filled_in():
    dice = np.random.default_rng(0)
    for graph in (random_graph(seed, most=16) for seed in range(30)):
        given = {node: tuple(dice.uniform(-500, 500, 2)) for node in range(graph.size) if node % 3 != 2}
        points = positions(replace(graph, positions=given))
        assert {node: tuple(points[node]) for node in given} == given
        assert least_gap(points) > 0


@pytest.mark.parametrize("point", [(0, 0), (np.nan, 1), (np.inf, 1e300)])
def test_useless_positions_give_way_to_the_automatic_layout(point):
    graph = graph_of(nx.cycle_graph(6))
    assert np.array_equal(
        positions(replace(graph, positions=dict.fromkeys(range(6), point))), automatic(graph)
    )


@pytest.mark.parametrize("mistake", [None, "stack"])
def test_levels_are_rows_by_distance(mistake):
    for graph in random_puzzles("graph", 40):
        events = mistakes_by_name()[mistake].events(graph) if mistake else graph.events()
        (history,) = Recording(graph.size, events).finish().histories
        nodes, d, parents = (
            column[: history.entries] for column in (history.node, history.d, history.parent)
        )
        points = levels(nodes, parents, graph.size)
        assert points[nodes, 1].tolist() == d.tolist()
        assert (np.delete(points[:, 1], nodes) == d.max() + 1).all()
        assert least_gap(points) >= 1
        tree = Graph.of(zip(parents[1:], nodes[1:], strict=True), range(graph.size))
        assert crossings(tree, points) == 0


def test_many_unreached_vertices_do_not_dwarf_the_tree():
    points = levels([0, 1, 2], [-1, 0, 0], 5000)
    assert np.ptp(points[:, 0]) <= 30
    assert len(np.unique(points, axis=0)) == 5000
