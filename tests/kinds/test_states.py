"""State spaces, against solvers written apart from the rules."""

import re
from itertools import combinations, count, islice, pairwise, product
from pathlib import Path
from random import Random

import networkx as nx
import pygame
import pytest

import visualizer
from visualizer import PuzzleError, limits
from visualizer.cli import main
from visualizer.search.state import State
from visualizer.teaching.story import story_of


@pytest.fixture
def load(tmp_path):
    def load(rule, **keys):
        lines = [f"{key} = {value!r}" for key, value in {"kind": "states", "rule": rule, **keys}.items()]
        path = tmp_path / "space.toml"
        path.write_text("\n".join(["format = 2", *lines, ""]), "utf-8")
        return visualizer.load(path)

    return load


def assert_solves(puzzle, graph, start, goals):
    """`graph` is the whole space, with the states under their names."""
    distances = nx.single_source_shortest_path_length(graph, start)
    answer = visualizer.solve(puzzle)
    assert answer == puzzle.answer(puzzle.events()).data
    assert answer["length"] == min((distances[goal] for goal in goals if goal in distances), default=None)
    if answer["length"] is None:
        assert (answer["path"], answer["found"]) == (None, len(distances))
    else:
        assert nx.is_path(graph, answer["path"])
        assert (answer["path"][0], len(answer["path"])) == (start, answer["length"] + 1)
        assert answer["path"][-1] in goals
    found = {event.node: event.d for event in visualizer.events(puzzle) if event.kind == "gray"}
    assert found.items() <= distances.items()
    assert len(found) == answer["found"]


@pytest.mark.parametrize("seed", range(25))
def test_jugs(load, seed):
    dice = Random(seed)
    a, b, target = dice.randint(1, 9), dice.randint(1, 9), dice.randint(0, 9)
    graph = nx.DiGraph()
    for x, y in product(range(a + 1), range(b + 1)):
        to_b, to_a = min(x, b - y), min(y, a - x)
        for p, q in ((a, y), (x, b), (0, y), (x, 0), (x - to_b, y + to_b), (x + to_a, y - to_a)):
            graph.add_edge(f"{x},{y}", f"{p},{q}")
    goals = [name for name in graph if str(target) in name.split(",")]
    assert_solves(load("jugs", capacities=[a, b], target=target), graph, "0,0", goals)


@pytest.mark.parametrize("seed", range(25))
def test_words(load, seed):
    dice = Random(seed)
    words = dice.sample(["".join(letters) for letters in product("abcd", repeat=3)], 14)
    graph = nx.Graph(pair for pair in combinations(words, 2) if sum(map(str.__ne__, *pair)) == 1)
    graph.add_nodes_from(words)
    assert_solves(load("words", start=words[0], goal=words[1], words=words), graph, words[0], [words[1]])


@pytest.mark.parametrize("seed", range(25))
def test_numbers(load, seed):
    dice = Random(seed)
    start, goal, k = dice.randint(-5, 40), dice.randint(-5, 40), dice.randint(1, 7)
    graph = nx.DiGraph()
    graph.add_nodes_from(map(str, range(-5, 41)))
    for n in range(-5, 41):
        after = [n - k, n * 3] + [n // 2] * (n % 2 == 0)
        graph.add_edges_from((str(n), str(m)) for m in after if -5 <= m <= 40)
    puzzle = load("numbers", start=start, goal=goal, moves=[f"-{k}", "*3", "/2"], range=[-5, 40])
    assert_solves(puzzle, graph, str(start), [str(goal)])


@pytest.mark.parametrize("seed", range(10))
def test_tiles(load, seed):
    tiles = "".join(Random(seed).sample("012345", 6))
    start = f"{tiles[:3]}/{tiles[3:]}"
    graph, boards = nx.Graph(), [start]
    for board in boards:
        gap = board.index("0")
        for place in (gap - 4, gap + 4, gap - 1, gap + 1):
            if 0 <= place < 7 and board[place] != "/":
                after = board.translate(str.maketrans("0" + board[place], board[place] + "0"))
                boards += [after] * (after not in graph)
                graph.add_edge(board, after)
    rows = [list(map(int, row)) for row in start.split("/")]
    assert_solves(load("tiles", start=rows), graph, start, ["123/450"])


@pytest.mark.parametrize(
    ("rule", "keys", "length"),
    [
        ("jugs", {"capacities": [3, 5], "target": 4}, 6),
        ("words", {"start": "hit", "goal": "cog", "words": "hot dot dog lot log cog"}, 4),
        ("words", {"start": "hit", "goal": "cog", "words": ["hot", "dot", "dog", "lot", "log"]}, None),
        ("numbers", {"start": 5, "goal": 17, "moves": ["-1", "+1", "*2"], "range": [0, 100000]}, 4),
        ("tiles", {"start": [[8, 6, 7], [2, 5, 4], [3, 0, 1]]}, 31),
        ("tiles", {"start": [[1, 2], [3, 0]], "goal": [[0, 1], [3, 2]]}, 2),
    ],
)
def test_well_known_answers(load, rule, keys, length):
    assert visualizer.solve(load(rule, **keys))["length"] == length


def test_half_of_the_boards_cannot_be_reached(load):
    answer = visualizer.solve(load("tiles", start=[[2, 1, 3], [4, 5, 6], [7, 8, 0]]))
    assert answer == {"kind": "states", "length": None, "path": None, "found": 181_440}


@pytest.mark.parametrize(
    ("rule", "keys", "line", "cause"),
    [
        ("jug", {}, 3, "jugs"),
        ("jugs", {"capacities": [3, 0]}, 4, "at least 1"),
        ("jugs", {"capacities": [3, 5], "target": 1.5}, 5, "whole number"),
        ("jugs", {"capacities": [3, 5], "goal": 4}, 5, "goal"),
        ("jugs", {"target": 4}, 3, "“capacities” is missing"),
        ("words", {"start": "hit", "goal": "cogs", "words": ["hot"]}, 5, "as many letters"),
        ("tiles", {"start": [[1, 2], [2, 0]]}, 4, "0 to 3 once"),
        ("tiles", {"start": [[1, 2], [0]]}, 4, "same number of tiles"),
        ("numbers", {"start": 1, "moves": ["**2"], "range": [0, 9]}, 5, "is no move"),
        ("numbers", {"start": 1, "moves": ["__import__"], "range": [0, 9]}, 5, "is no move"),
        ("numbers", {"start": 10, "moves": ["+1"], "range": [0, 9]}, 4, "outside the range"),
    ],
)
def test_a_bad_parameter_is_reported_at_its_line(load, rule, keys, line, cause):
    with pytest.raises(PuzzleError, match=cause) as caught:
        load(rule, **keys)
    assert caught.value.line == line


def test_moves_are_named(load):
    puzzle = load("jugs", capacities=[3, 5], target=4)
    path = [puzzle.find(name) for name in visualizer.solve(puzzle)["path"]]
    moves = [puzzle.move_name(u, v) for u, v in pairwise(path)]
    assert moves == ["fill B", "pour B→A", "empty A", "pour B→A", "fill B", "pour B→A"]


def test_the_commands_take_another_start_and_goal(capsys):
    assert main(["solve", "catch-the-cow", "--start", "3", "--goal", "12"]) == 0
    assert capsys.readouterr().out == "2\n"


def test_the_river_crossing_of_the_manual(capsys):
    page = Path(__file__).parents[2] / "docs" / "state-spaces.md"
    example = re.search(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)[1]
    pygame.display.init()
    pygame.event.post(pygame.Event(pygame.QUIT))
    exec(example, {})
    assert capsys.readouterr().out.endswith("7\n")


@pytest.mark.parametrize("goal", [10, lambda n: n % 10 == 0])
@pytest.mark.parametrize("neighbours", [lambda n: [n + 1, n * 3], lambda n: {"add": n + 1, "triple": n * 3}])
def test_explore_takes_a_list_or_a_dict_and_a_state_or_a_test(neighbours, goal):
    puzzle = visualizer.explore(1, neighbours, goal)
    assert visualizer.solve(puzzle)["path"] == ["1", "3", "9", "10"]


def test_with_no_goal_every_state_is_found():
    answer = visualizer.solve(visualizer.explore(0, lambda n: [(n + 1) % 7]))
    assert (answer["found"], answer["length"]) == (7, 6)


def test_a_space_that_never_ends_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "STATES", 500)
    puzzle = visualizer.explore(0, lambda n: [n + 1], -1)
    assert [event.node for event in islice(visualizer.events(puzzle), 3)] == ["0", "0", "0"]
    with pytest.raises(PuzzleError, match="limit of 500 states"):
        visualizer.solve(puzzle)
    recording = puzzle.record().finish()
    final = State(recording, recording.steps)
    assert final.found == 500
    assert "limit of 500 states" in story_of(puzzle).verdict(final)


def divides(n):
    return [n + 1, 6 // (3 - n)]  # here


def returns_lists(state):
    after = [*state, 1]
    return [after]  # here


def yields_a_set(state):
    yield (1,)
    yield {2}  # here
    yield (3,)


def forgets_to_return(state):  # here
    pass


@pytest.mark.parametrize(
    ("start", "neighbours", "cause"),
    [
        (0, divides, "ZeroDivisionError.*state 3"),
        ((), returns_lists, r"\[1\] is not hashable"),
        ((), yields_a_set, r"\{2\} is not hashable"),
        (0, forgets_to_return, "gave None"),
    ],
)
def test_a_fault_is_reported_at_the_teachers_own_line(start, neighbours, cause):
    puzzle = visualizer.explore(start, neighbours)
    with pytest.raises(PuzzleError, match=cause) as caught:
        visualizer.solve(puzzle)
    lines = Path(caught.value.file).read_text("utf-8").splitlines()
    assert lines[caught.value.line - 1].endswith("# here")
    assert 0 <= caught.value.line - neighbours.__code__.co_firstlineno <= 2
    recording = puzzle.record().finish()
    assert str(caught.value.line) in story_of(puzzle).verdict(State(recording, recording.steps))


def test_an_unhashable_start_is_reported_at_the_call():
    with pytest.raises(PuzzleError, match="not hashable") as caught:
        visualizer.explore([0, 0], returns_lists)  # here
    assert Path(caught.value.file).read_text("utf-8").splitlines()[caught.value.line - 1].endswith("# here")


@pytest.mark.parametrize(
    ("neighbours", "cause"),
    [(lambda word: [word * 2], "keep growing"), (lambda word: map(str, count()), "more than 500 states")],
)
def test_a_function_that_would_fill_the_memory_is_stopped(monkeypatch, neighbours, cause):
    monkeypatch.setattr(limits, "STATES", 500)
    puzzle = visualizer.explore("a", neighbours)
    with pytest.raises(PuzzleError, match=cause):
        visualizer.solve(puzzle)
    assert cause in str(puzzle.record().finish().failure)
