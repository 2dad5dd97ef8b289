"""Several starts, components, two sides, other moves and depth-first search, against networkx."""

from itertools import pairwise
from random import Random

import networkx as nx
import pytest

from tests.kinds.oracles import as_networkx
from tests.kinds.samples import any_maze, bundled, cells_of, random_graph
from visualizer.errors import PuzzleError
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.model.mistakes import comparisons_by_name
from visualizer.search.events import DEQUEUE, EXAMINE

SEEDS = range(200)
DEPTH_FIRST = comparisons_by_name()["depth-first"]


def board(maze):
    """The maze as a network of [row, column] from 1, built from the geometry of each move."""
    cells = [(r + 1, c + 1) for r, c in cells_of(maze.rows, ".")]
    network = nx.empty_graph(cells)
    for a, b in cells:
        for c, d in cells:
            square = (a - c) ** 2 + (b - d) ** 2
            cuts_no_corner = (a, d) in network and (c, b) in network
            allowed = {
                "straight": [1],
                "diagonal": [1, 2],
                "octile": [1, 2 * cuts_no_corner or 1],
                "knight": [5],
            }
            if square in allowed[maze.moves]:
                network.add_edge((a, b), (c, d))
    return network


def from_one(cells):
    return [(r + 1, c + 1) for r, c in cells]


def both_kinds(task):
    """Each puzzle with its answer, its undirected network, and what turns JSON into a node of that."""
    for seed in SEEDS:
        graph, maze = random_graph(seed).with_task(task), any_maze(seed).with_task(task)
        yield graph, nx.Graph(as_networkx(graph)), str
        yield maze, board(maze), tuple


def test_a_graph_measures_from_its_nearest_start():
    for seed in SEEDS:
        graph = random_graph(seed)
        for node in Random(seed).choices(range(graph.size), k=3):
            graph = graph.with_added_start(node)
        starts = [graph.name(node) for node in graph.starts]
        data = graph.solve().data
        truth = nx.multi_source_dijkstra_path_length(as_networkx(graph), starts)
        assert data["distance"] == {name: truth.get(name) for name in graph.names}
        assert data["order"][: len(starts)] == data.get("starts", starts) == starts
        assert data == graph.answer(graph.events()).data


def test_a_maze_with_any_moves_starts_and_goals():
    for maze in map(any_maze, SEEDS):
        network, starts, goals = board(maze), from_one(maze.start_cells), from_one(maze.goal_cells)
        truth = nx.multi_source_dijkstra_path_length(network, starts)
        data = maze.solve().data
        to_goals = [truth[goal] for goal in goals if goal in truth]
        assert data["length"] == (min(to_goals, default=None) if goals else max(truth.values()))
        if data["path"]:
            path = list(map(tuple, data["path"]))
            assert path[0] in starts and (path[-1] in goals or not goals)
            assert nx.is_path(network, path) and len(path) == data["length"] + 1
        if len(starts) > 1 and not goals:
            assert data["unreached"] == len(network) - len(truth)
        table = maze.with_task("distances").solve()
        rows = [[truth.get((r + 1, c + 1), -1) for c in range(maze.width)] for r in range(maze.height)]
        assert [list(map(int, line.split())) for line in table.text.splitlines()] == rows
        assert table.data["distance"] == [[None if d < 0 else d for d in row] for row in rows]


def test_what_a_cell_looks_at_is_what_the_search_examines():
    for maze in map(any_maze, SEEDS):
        neighbours = maze.neighbour_function()
        for u in maze.all_nodes():
            assert [way.node for way in maze.candidates(u) if not way.obstacle] == neighbours(u)


def test_a_knight_on_three_by_three():
    knight = Maze(rows=("...",) * 3, start=(0, 0), moves="knight", task="distances")
    assert knight.solve().text == "0 3 2\n3 -1 1\n2 1 4"


@pytest.mark.parametrize("search", [None, "stack", "depth-first"])
def test_components(search):
    for puzzle, network, _ in both_kinds("components"):
        answer = comparisons_by_name()[search].solve(puzzle) if search else puzzle.solve()
        sizes = sorted(map(len, nx.connected_components(network)))
        assert (answer.text, answer.data["components"]) == (str(len(sizes)), len(sizes))
        assert sorted(answer.data["sizes"]) == sizes


def test_a_grid_of_walls_has_no_component():
    assert Maze(rows=("##",), task="components").solve().data["sizes"] == []


@pytest.mark.parametrize("search", [None, "depth-first"])
def test_two_sides_or_an_odd_cycle(search):
    for puzzle, network, node in both_kinds("bipartite"):
        answer = comparisons_by_name()[search].solve(puzzle) if search else puzzle.solve()
        assert answer.data["bipartite"] == nx.is_bipartite(network) == (answer.text == "yes")
        if answer.data["bipartite"]:
            even, odd = (set(map(node, side)) for side in answer.data["sides"])
            assert even | odd == set(network) and not even & odd
            assert all((a in even) != (b in even) for a, b in network.edges())
        else:
            cycle = list(map(node, answer.data["odd_cycle"]))
            assert len(set(cycle)) == len(cycle) and len(cycle) % 2 == 1
            assert all(network.has_edge(*pair) for pair in pairwise([*cycle, cycle[0]]))


def test_a_directed_graph_is_told_that_its_edges_count_both_ways():
    graph = Graph.of(["ab", "cb"], directed=True, task="components")
    assert graph.solve().text == "1"
    assert "both directions" in str(graph.warnings()[0])


def test_stopping_at_the_goal_is_a_prefix_and_counts_what_it_saved():
    for graph in map(random_graph, SEEDS):
        stopping = graph.with_stop_at_goal(True)
        whole, short = list(graph.events()), list(stopping.events())
        arrival = (DEQUEUE, graph.goal)
        assert short == (whole[: whole.index(arrival) + 1] if arrival in whole else whole)
        rest = [event[0] for event in whole[len(short) :]]
        assert stopping.work_saved() == (rest.count(DEQUEUE), rest.count(EXAMINE))
        assert stopping.solve().data.get("path") == graph.solve().data.get("path")


def test_depth_first_search_has_the_order_and_the_tree_of_the_recursive_one():
    assert DEPTH_FIRST.solve(bundled("textbook")).data["order"] == list("21563478")
    for graph in map(random_graph, SEEDS):
        how = {"source": graph.name(graph.start), "sort_neighbors": lambda names: sorted(names, key=int)}
        network, data = as_networkx(graph), DEPTH_FIRST.solve(graph).data
        assert data["order"] == list(nx.dfs_preorder_nodes(network, **how))
        assert {v: u for v, u in data["parent"].items() if u} == nx.dfs_predecessors(network, **how)


@pytest.mark.parametrize(
    ("name", "change", "advice"),
    [
        ("town", lambda puzzle: puzzle.with_task("components"), "--task"),
        ("big-drop", lambda puzzle: puzzle.with_added_start(0), "--add-start"),
        ("textbook", lambda puzzle: puzzle.with_moves("knight"), "--moves"),
        ("textbook", lambda puzzle: puzzle.with_task("colour"), "bipartite"),
        ("maze", lambda puzzle: puzzle.with_moves("rook"), "octile"),
        ("maze", lambda puzzle: puzzle.with_added_start(0), "wall"),
    ],
)
def test_what_does_not_apply_is_refused(name, change, advice):
    with pytest.raises(PuzzleError, match=advice):
        change(bundled(name))
