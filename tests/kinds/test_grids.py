"""Bubbles, cities and mazes: the worked answers, and random ones against second solvers."""

import networkx as nx
import pytest

from tests.kinds.oracles import child_positions, maze_network, popped_and_dropped, touching_bubbles, unheld
from tests.kinds.samples import KINDS, bundled, random_city, random_puzzles
from visualizer.errors import PuzzleError
from visualizer.kinds.bubbles.rules import Bubbles
from visualizer.kinds.city.rules import City
from visualizer.kinds.maze.rules import Maze
from visualizer.search.events import BLACK, DEQUEUE, DROP, EXAMINE, GRAY, NOBODY, POP
from visualizer.search.state import State


def warnings(puzzle):
    return " ".join(map(str, puzzle.warnings()))


def examined(puzzle):
    """The neighbours of the first node to be dequeued."""
    events = list(puzzle.events())
    turn = events[: [event[0] for event in events].index(BLACK)]
    return " ".join(puzzle.name(event[1]) for event in turn if event[0] == EXAMINE)


@pytest.mark.parametrize(
    ("rows", "shot", "total", "warned"),
    [
        ("aa a", (1, 0), 3, False),
        ("aaa ba bba", (2, 2), 8, False),
        ("aaa ba bba", (2, 0), 3, False),
        ("aaa Ea aab", (2, 2), 0, False),
        ("abE EE ccE", (0, 0), 2, True),
    ],
)
def test_worked_boards(rows, shot, total, warned):
    board = Bubbles(rows=tuple(rows.split()), shot=shot)
    assert board.solve().text == str(total)
    assert ("hung from nothing" in warnings(board)) == warned


def test_random_boards():
    for board in random_puzzles("bubbles", 300):
        popped, dropped = popped_and_dropped(board)
        gone = {event[0]: set(map(board.cell, event[2])) for event in board.events() if event[0] >= POP}
        assert gone == {kind: cells for kind, cells in ((POP, popped), (DROP, dropped)) if cells}
        assert board.solve().data["total"] == len(popped | dropped)
        before = touching_bubbles(board.rows)
        adrift = {board.shot} if board.shot[0] and not before[board.shot] else set()
        before.remove_node(board.shot)
        assert set(map(board.cell, board.floating_bubbles())) == unheld(before) | adrift


def test_the_order_of_neighbours():
    rows = ("aaaa", "aaa") * 2
    assert examined(Bubbles(rows=rows, shot=(2, 1))) == "3,1 3,3 2,1 4,1 2,2 4,2"
    assert examined(Bubbles(rows=rows, shot=(1, 1))) == "2,1 2,3 1,2 3,2 1,3 3,3"
    assert (
        examined(Maze(rows=("...",) * 3, start=(1, 1), moves="diagonal")) == "1,2 3,2 2,1 2,3 1,1 1,3 3,1 3,3"
    )
    city = City(rows=("...",) * 2, home=(0, 0), signals=("EAST", "SOUTH"))
    found = [city.name(event[1]) for event in city.events() if event[0] == GRAY]
    assert found == ["1,1 #0", "1,2 #1", "1,3 #1", "2,2 #2", "2,3 #2"]


def test_the_worked_city():
    city = City(rows=(".....", ".X...", "....X", "X.X.."), home=(2, 3), signals=("NORTH", "WEST", "SOUTH"))
    assert city.solve().text == ".....\n*X*..\n*.*.X\nX.X.."
    assert city.solve().data["positions"] == [[2, 1], [2, 3], [3, 1], [3, 3]]
    assert not city.warnings()


@pytest.mark.parametrize(
    ("rows", "signals", "answer", "warning"),
    [
        (".X. X.X .X.", "NORTH", ".X. X.X .X.", "signal 1 (NORTH) cannot be followed"),
        ("..... .....", "EAST EAST", "..... ...**", "signals 1 and 2 are both EAST"),
        (".. ..", "", ".. .*", ""),
    ],
)
def test_cities_that_no_judge_sends(rows, signals, answer, warning):
    city = City(rows=tuple(rows.split()), home=(1, 1), signals=tuple(signals.split()))
    assert city.solve().text.split() == answer.split()
    assert warning in warnings(city)
    assert bool(warning) == bool(city.warnings())


def test_the_sweep_and_the_search_find_every_walk():
    for city in (random_city(seed, most=12, marks="." * 9 + "X") for seed in range(300)):
        layers = child_positions(city)
        found = {(city.signal(event[1]), city.cell(event[1])) for event in city.events() if event[0] == GRAY}
        assert found == {(signal, cell) for signal, layer in enumerate(layers) for cell in layer}
        assert [city.sweep.cells(signal) for signal in range(len(layers))] == list(map(sorted, layers))
        assert city.solve() == city.answer(city.events())


def test_random_mazes():
    for maze in random_puzzles("maze", 300):
        network, answer = maze_network(maze), maze.solve()
        distances = nx.single_source_shortest_path_length(network, maze.start)
        length = distances.get(maze.goal) if maze.goal else max(distances.values())
        assert answer.data["length"] == length
        assert bool(answer.notes) == (maze.goal is None)
        if length is None:
            assert (answer.text, answer.data["path"]) == ("inf", None)
            continue
        path = [(r - 1, c - 1) for r, c in answer.data["path"]]
        assert nx.is_path(network, path)
        assert (path[0], len(path)) == (maze.start, length + 1)
        if maze.goal:
            assert path[-1] == maze.goal
            assert list(maze.events())[-1] == (DEQUEUE, maze.goal_node)


@pytest.mark.parametrize("kind", KINDS)
def test_candidates_are_what_the_search_examines(kind):
    for puzzle in random_puzzles(kind, 40):
        recording = puzzle.record().finish()
        for state in (State(recording, step) for step in range(recording.steps + 1)):
            if state.kind == BLACK:
                looks = puzzle.candidates(state.u, state.phase, state.removed(POP))
                assert [look.node for look in looks if not look.obstacle] == state.examined.tolist()
                assert all(look.node == NOBODY for look in looks if look.obstacle)
                assert puzzle.find(puzzle.name(state.u)) == state.u


@pytest.mark.parametrize(
    ("puzzle", "start", "complaint"),
    [
        (Bubbles(rows=("aE", "a")), "1,2", "is empty"),
        (Bubbles(rows=("aE", "a")), "2,2", "outside"),
        (Maze(rows=(".#",)), "1,2", "is a wall"),
        (Maze(rows=(".#",)), "0,1", "outside"),
        (Maze(rows=(".#",)), "here", "not a cell"),
        (bundled("lost-child"), "2,2", "is a building"),
        (bundled("lost-child"), "1,1 #9", "no signal #9"),
    ],
)
def test_a_bad_start_is_refused(puzzle, start, complaint):
    with pytest.raises(PuzzleError, match=complaint):
        puzzle.with_start(puzzle.find(start))
