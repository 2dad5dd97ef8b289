import json
from contextlib import closing
from pathlib import Path

import networkx as nx
import pytest

from tests.checking import shapes
from tests.checking.functions import edited
from tests.checking.watching import programs
from visualizer import load
from visualizer.checking.functions import cases
from visualizer.checking.functions.check import FunctionCheck
from visualizer.checking.functions.forms import REPRESENTATIONS, representations_like
from visualizer.cli import main
from visualizer.kinds.graph.rules import Graph


@pytest.fixture
def check(tmp_path, monkeypatch):
    """The JSON of a check, on fewer graphs than usual."""
    every_graph = cases.small_graphs
    monkeypatch.setattr(
        cases, "small_graphs", lambda rng: (g for k, g in enumerate(every_graph(rng)) if k < 16 or k % 8 == 0)
    )

    def check(source, graph=None, seconds=5, show=False):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        with closing(FunctionCheck(str(tmp_path / "mine.py"))) as checker:
            report = checker.run(graph, seconds)
            return checker.data(report) | {
                "text": checker.text(report),
                "run": show and checker.watched(report),
            }

    return check


@pytest.mark.parametrize("name", shapes.RIGHT)
def test_a_right_search_passes_and_is_told_what_was_judged(check, name):
    source, judged = shapes.RIGHT[name]
    result = check(source)
    assert (result["verdict"], result["notes"]) == ("right", [])
    assert judged in result["judged"] and result["judged"] in result["text"]


@pytest.mark.parametrize("assumption", shapes.ASSUMING)
def test_what_a_search_assumes_is_a_note(check, assumption):
    result = check(shapes.ASSUMING[assumption])
    assert result["verdict"] == "right" and "within the limits" in result["message"]
    assert any(assumption in note for note in result["notes"])


@pytest.mark.parametrize("name", shapes.WRONG)
def test_a_wrong_search_is_shrunk_and_named(check, name):
    source, verdict, mistake = shapes.WRONG[name]
    result = check(source, seconds=1 if verdict == "slow" else 5)
    assert (result["verdict"], result["mistake"]) == (verdict, mistake)
    assert result["input"] is None or len(result["input"]["graph"]) <= 6


@pytest.mark.parametrize("name", shapes.OTHERS)
def test_a_shape_that_cannot_be_called_is_not_blamed(check, name):
    result = check(shapes.OTHERS[name])
    assert result["text"].startswith("Not checked.") and "bfsviz watch" in result["text"]
    assert result["verdict"] == "unusable"


@pytest.mark.parametrize("name", ["Queue", "linked class", "a list for each level", "recursive"])
def test_any_queue_will_do(check, name):
    assert check(programs.RIGHT[name].source)["verdict"] == "right"


def test_a_search_that_follows_every_path_is_right_but_warned(check):
    result = check(
        shapes.program("""
            def find(graph, start, goal):
                queue = deque([(start, [start])])
                while queue:
                    u, trail = queue.popleft()
                    if u == goal:
                        return trail
                    queue.extend((v, trail + [v]) for v in graph[u] if v not in trail)
        """)
    )
    assert result["verdict"] == "right" and "far too slow" in result["notes"][0]


def test_going_round_a_cycle_is_not_excused_by_an_unreachable_goal(check, monkeypatch):
    cycle = Graph.of([(0, 1), (1, 0)], range(3), start=0, directed=True)
    monkeypatch.setattr(cases, "small_graphs", lambda rng: [cycle])
    result = check(edited("v not in seen", "True", "seen.add(v); ", "", source=shapes.HOPS), seconds=1)
    assert (result["verdict"], result["mistake"]) == ("endless", "no-mark")


def test_edges_of_one_length_are_not_wrong_distances(check):
    source = edited(
        "levels(n, matrix, source):",
        "bfs(matrix, source):\n    n = len(matrix)",
        "+ 1",
        "+ 6",
        source=shapes.MATRIX,
    )
    assert check(source)["verdict"] == "right"


def test_a_result_that_is_not_understood_is_said_to_be_unchecked(check):
    result = check(shapes.silent(after="    return len(seen)\n"))
    assert result["text"].startswith("Not checked.") and "it returned 11" in result["notes"][0]
    assert "--against" in result["text"]


def test_a_fault_in_the_steps_counts_though_the_result_is_not_understood(check):
    result = check(shapes.silent(*shapes.LATE, after="    return len(seen)\n"))
    assert (result["verdict"], result["mistake"]) == ("wrong", "late-mark")


@pytest.mark.parametrize("name", ["route", "best_route", "dfs_free", "x"])
def test_the_name_of_a_search_does_not_matter(check, name):
    assert check(edited("def route", f"def {name}", source=shapes.PATH))["verdict"] == "right"


def test_a_wrong_number_is_not_taken_for_no_answer(check):
    result = check(shapes.COUNTS_TURNS)
    assert result["verdict"] == "wrong" and int(result["actual"]) > int(result["expected"])


@pytest.mark.parametrize(
    "ending", ["return 2 * steps + 3", "return True, steps + 5", "return print(steps + 20)"]
)
def test_a_number_that_means_nothing_known_is_not_called_right(check, ending):
    result = check(edited("return steps", ending, "return -1", "", source=shapes.HOPS))
    assert result["text"].startswith("Not checked.") and "--against" in result["text"]


@pytest.mark.parametrize("name", shapes.UNJUDGED)
def test_an_answer_that_was_not_judged_is_not_taken_for_no_answer(check, name):
    source, seen = shapes.UNJUDGED[name]
    result = check(source)
    assert result["text"].startswith("Not checked.") and "--against" in result["text"]
    assert seen in result["notes"][0]


def test_a_matrix_that_a_script_fills_from_its_input_is_its_graph(check):
    result = check(shapes.FILLS_A_MATRIX)
    assert result["verdict"] == "right" and "distances (in far)" in result["judged"]


def test_a_crash_is_quoted_from_the_call_that_made_it_search(check):
    changes = "graph[u]", "[b for a, b in graph if a == u]", "append(v)", "append(v); [0, 0, 0, 0][len(seen)]"
    assert "Given a list of edges: bfs raised IndexError" in check(shapes.silent(*changes))["notes"][0]


def test_what_watch_finds_wrong_is_wrong_beside_a_right_answer(check):
    result = check(edited("{start}, deque", "set(), deque", source=shapes.HOPS))
    assert result["verdict"] == "wrong" and "Mark it before the loop" in result["message"]


def test_the_printed_example_can_be_pasted_and_does_fail(check):
    source = shapes.WRONG["stack, class"][0].replace("int(input())", "1")
    text = check(source)["text"]
    example = text.partition("shows it:\n")[2].partition("\n\n")[0]
    names = {}
    exec(source + "\n".join(line.strip() for line in example.splitlines()), names)
    true = nx.single_source_shortest_path_length(nx.Graph(names["edges"]), names["start"])
    levels = [true[v] for v in names["graph"].traverse(names["start"])]
    assert levels != sorted(levels)


@pytest.mark.parametrize("name", ["prints", "class", "path", "matrix", "script"])
def test_a_given_graph_is_used(check, name):
    assert check(shapes.RIGHT[name][0], load("textbook"))["message"] == "It passed the input."
    assert check(shapes.WRONG[f"stack, {name}"][0], load("textbook"))["tried"] == 1


def test_the_run_to_show_is_of_the_students_source(check):
    source = shapes.WRONG["stack, prints"][0]
    run = check(source, show=True)["run"]
    assert [file.text for file in run.trace.files] == [source]
    assert "queue.pop()" in source.splitlines()[run.findings[0].line - 1]


def test_demo_code_is_not_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(shapes.ordered(after="open('log.txt', 'w').write('x')\n"))
    assert main(["check", "mine.py", "--json"]) == 0
    assert "bfs(graph, start)" in json.loads(capsys.readouterr().out)["call"]
    assert not Path("log.txt").exists()


@pytest.mark.parametrize("layout", REPRESENTATIONS)
def test_each_layout_is_known_by_an_example(layout):
    assert layout in representations_like(REPRESENTATIONS[layout].convert({0: [1, 2], 1: [2], 2: [], 3: [0]}))
