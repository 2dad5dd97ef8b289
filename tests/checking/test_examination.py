from contextlib import closing
from random import Random
from string import ascii_lowercase

import networkx as nx
import pytest

from tests.checking import functions, solvers
from visualizer.checking.functions.check import FunctionCheck
from visualizer.checking.judges import JUDGES
from visualizer.checking.judges import graph as samples
from visualizer.checking.outcome import distances_of
from visualizer.checking.program import check_program, judged, program_run
from visualizer.kinds.graph.rules import Graph
from visualizer.model.mistakes import mistakes_by_name


@pytest.fixture
def check(tmp_path, monkeypatch):
    def check(source, graph=None, seconds=5, side=20):
        monkeypatch.setattr("visualizer.checking.functions.cases.LARGE_GRID_SIDE", side)
        (tmp_path / "mine.py").write_text(source, "utf-8")
        with closing(FunctionCheck(str(tmp_path / "mine.py"))) as checker:
            return checker.run(graph, seconds)

    return check


class Solver:
    """A judge program without the cost of a process, which also looks at what it is sent."""

    least_seconds = 1.0

    def __init__(self, kind, flaw=None):
        self.kind, self.flaw, self.sent = kind, flaw, []

    def attempt(self, case, seconds):
        self.sent += case
        return judged(
            JUDGES[self.kind],
            case,
            solvers.SOLVERS[self.kind](JUDGES[self.kind].input_text(case), self.flaw),
        )


def a_judge_could_send(puzzle):
    if puzzle.kind == "graph":
        return puzzle.directed and puzzle.names == tuple(str(v + 1) for v in range(puzzle.size))
    if puzzle.kind == "maze":
        return puzzle.at(puzzle.start) == puzzle.at(puzzle.goal) == "." and puzzle.start != puzzle.goal
    if puzzle.kind == "city":
        return (
            max(puzzle.height, puzzle.width) <= 50
            and 1 <= len(puzzle.signals) <= 1000
            and all(map(str.__ne__, puzzle.signals, puzzle.signals[1:]))
            and bool(puzzle.solve().data["positions"])
        )
    cells = {(r, c) for r, row in enumerate(puzzle.rows) for c, letter in enumerate(row) if letter != "E"}
    held = nx.Graph([("ceiling", cell) for cell in cells if cell[0] == 0])
    held.add_nodes_from(cells)
    held.add_edges_from(
        ((r, c), other)
        for r, c in cells
        for other in {(r, c + 1), (r + 1, c), (r + 1, c + (1 if r % 2 else -1))} & cells
    )
    return (
        2 <= min(puzzle.height, puzzle.width) <= max(puzzle.height, puzzle.width) <= 100
        and puzzle.shot in cells
        and nx.is_connected(held)
        and nx.is_connected(held.subgraph(held.nodes - {puzzle.shot}).copy())
    )


@pytest.mark.parametrize("name", functions.RIGHT)
def test_a_right_function_passes(check, name):
    report = check(functions.RIGHT[name])
    assert (report.outcome.verdict, report.case) == ("right", ())
    assert report.tried > 90


@pytest.mark.parametrize("name", functions.WRONG)
def test_a_wrong_function_is_shrunk_and_named(check, name):
    source, *expected = functions.WRONG[name]
    report = check(source)
    assert [report.outcome.verdict, report.mistake and report.mistake.name, report.case[0].size] == expected


def test_expected_distances_agree_with_networkx():
    for graph in samples.small_graphs(Random(1)):
        lists = {u: list(graph.neighbours(u)) for u in range(graph.size)}
        true = nx.single_source_shortest_path_length(nx.DiGraph(lists), graph.start)
        assert distances_of(graph) == [true.get(vertex) for vertex in lists]


def test_slow_is_told_from_wrong(check):
    report = check(functions.edited("not in dist", "not in list(dist)"), seconds=0.5, side=120)
    assert (report.outcome.verdict, report.mistake) == ("slow", None)
    assert "whole list" in str(report.hints[0])


def test_late_marks_that_keep_the_first_distance_are_slow(check):
    source = functions.edited(
        "dist[v] = dist[u] + 1", "dist.setdefault(v, dist[u] + 1)", source=functions.LATE_MARK
    )
    report = check(source, seconds=0.5)
    assert (report.outcome.verdict, report.mistake.name) == ("slow", "late-mark")


def test_an_endless_search_of_a_large_file_is_not_called_slow(check):
    report = check(functions.WRONG["no mark"][0], samples.grid(10), seconds=0.5)
    assert (report.outcome.verdict, report.mistake.name) == ("endless", "no-mark")


def test_a_function_that_remembers_is_told_so(check):
    report = check(functions.edited("start):", "start, dist={}):", "dist = {start: 0}", "dist[start] = 0"))
    assert report.outcome.verdict == "wrong"
    assert "remembers earlier calls" in str(report.hints[0])


def test_a_function_that_needs_numbers_is_told_so(check):
    report = check(functions.starting_with("start + 1"))
    assert (report.outcome.verdict, report.outcome.line) == ("right", None)
    assert "numbered from 1" in str(report.hints[0])


def test_a_given_graph_keeps_its_names_as_it_shrinks(check):
    graph = Graph.of([("home", "far"), ("home", "北"), ("home", "x"), ("北", "x"), ("x", "y")])
    report = check(functions.LATE_MARK, graph)
    assert report.case[0].names == ("home", "北", "x")
    assert check(functions.USUAL, graph).tried == 1


@pytest.mark.parametrize(("names", "keys"), [("1 -2", [1, -2]), ("1 01", ["1", "01"]), ("1 a", ["1", "a"])])
def test_vertices_are_integers_only_if_all_are(check, names, keys):
    source = functions.starting_with(f"assert len(graph) != 2 or list(graph) == {keys}")
    assert check(source, Graph.of([], names.split())).outcome.verdict == "right"


@pytest.mark.parametrize(
    ("source", "verdict", "line", "words"),
    [
        (functions.edited("while queue:", "while queue"), "unusable", 6, "SyntaxError"),
        ("", "unjudged", None, "No breadth-first search"),
        ("\0", "unusable", None, "null bytes"),
        (functions.starting_with("input('start? ')"), "unjudged", 4, "waits for input"),
        (functions.starting_with("1 / 0") + "bfs({}, 1)", "crash", 4, "bfs raised Zero"),
        (functions.starting_with("while True: pass") + "bfs({}, 1)", "endless", 4, "ran on and on"),
        (functions.edited("collections", "no_such_module"), "unusable", 1, "ModuleNotFoundError"),
        (functions.edited("deque([start])", "[start]"), "crash", 7, "popleft"),
        (functions.starting_with("while True: print('here')"), "endless", 4, "never ends"),
        (functions.starting_with("graph.neighbours"), "unjudged", 4, "'dict' object has no attribute"),
        (functions.starting_with("bfs(graph, start)"), "crash", 4, "RecursionError"),
    ],
)
def test_each_accident_gets_its_own_message_and_line(check, source, verdict, line, words):
    report = check(source, seconds=0.5)
    assert (report.outcome.verdict, report.outcome.line) == (verdict, line)
    assert any(words in str(message) for message in (report.outcome.message, *report.hints))


def test_a_function_may_import_its_neighbour_file(check, tmp_path):
    (tmp_path / "inputs.py").write_text(functions.USUAL)
    assert check("from inputs import bfs").outcome.verdict == "right"
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize("kind", solvers.SOLVERS)
def test_a_right_program_passes_inputs_that_a_judge_could_send(kind):
    solver = Solver(kind)
    report = check_program(solver, JUDGES[kind], 60)
    assert report.outcome.verdict == "right"
    assert 90 <= report.tried <= 110
    assert all(map(a_judge_could_send, solver.sent))
    assert (
        max(puzzle.size for puzzle in solver.sent)
        == {"graph": 1000, "bubbles": 100**2, "maze": 100**2, "city": 2500 * 1001}[kind]
    )
    if kind == "bubbles":
        assert {board.at(board.shot) for board in solver.sent} == set(ascii_lowercase)


@pytest.mark.parametrize(
    ("kind", "flaw"), [(kind, flaw) for kind in solvers.FLAWS for flaw in solvers.FLAWS[kind]]
)
def test_a_wrong_program_is_shrunk_and_named(kind, flaw, monkeypatch):
    needs_size = flaw in ("small array", "999 signals")
    if needs_size:
        monkeypatch.setattr("visualizer.checking.program.SHRINK_SECONDS", 0.2)
    solver = Solver(kind, flaw)
    report = check_program(solver, JUDGES[kind], 60)
    assert report.outcome.verdict == solver.attempt(report.case, 60).verdict == "wrong"
    assert report.mistake == mistakes_by_name().get(flaw.split(",")[0])
    assert needs_size or len(JUDGES[kind].input_text(report.case)) < 70
    assert all(map(a_judge_could_send, solver.sent))
    assert bool(report.hints) == (flaw in ("one board", "not cleared"))


class Chatty(Solver):
    def attempt(self, case, seconds):
        judge = JUDGES[self.kind]
        lines = solvers.SOLVERS[self.kind](judge.input_text(case), self.flaw).splitlines()
        labelled = [f"Answer {k}: {line}" for k, line in enumerate(lines, 1)]
        return judged(judge, case, "Enter the input... " + "\n".join(labelled))


@pytest.mark.parametrize("kind", solvers.SOLVERS)
@pytest.mark.parametrize("flawed", [False, True])
def test_prompts_and_labels_get_a_hint_only_if_the_answers_are_right(kind, flawed):
    report = check_program(Chatty(kind, solvers.FLAWS[kind][0] if flawed else None), JUDGES[kind], 60)
    assert report.outcome.verdict == "wrong"
    assert any("prompts or labels" in str(hint) for hint in report.hints) != flawed


def test_the_same_program_gets_the_same_report():
    assert (
        len({check_program(Solver("city", "cell and direction"), JUDGES["city"], 5).case for _ in range(2)})
        == 1
    )


def test_a_program_is_shown_by_its_mistake_or_its_distances():
    def shown(kind, flaw):
        return program_run(check_program(Solver(kind, flaw), JUDGES[kind], 5), JUDGES[kind])

    board, run = shown("bubbles", "pop-pairs")
    assert board.answer(run.events()) != board.solve()
    assert shown("graph", "unreached is 0")[1].distances == {0: 0, 1: 0}
    assert shown("city", "home stays")[1] is None
