"""`list`, `solve` and `trace`, as a script sees them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import visualizer
from visualizer.app.playback import STRIDES
from visualizer.checking.judges import JUDGES
from visualizer.cli import arguments, main
from visualizer.kinds.graph.rules import ORDERS, Graph
from visualizer.kinds.maze.rules import MOVES
from visualizer.model.mistakes import comparisons_by_name
from visualizer.model.puzzle import TASKS
from visualizer.teaching.exercises import DIFFICULTIES

BFSVIZ = [sys.executable, "-m", "visualizer"]
FILES = {
    "classic.txt": "4\n1 2\n2 3\n4 1\n0 0\n1\n",
    "boards.txt": "2 2 2 1\naa\na\n3 3 3 3\naaa\nba\nbba\n3 3 1 1\nabE\nEE\nccE\n",
    "bad.txt": "2 2 2 1\naa\na\n3 3 3 3\naaa\nbaa\nbba\n",
    "city.txt": "4 5\n.....\n.X...\n...*X\nX.X..\n3\nNORTH\nWEST\nSOUTH\n",
    "maze.txt": "S.#\n#.#\n#.G\n",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line beside FILES, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        sys.stdout.flush()
        sys.stderr.flush()
        return status, *capsys.readouterr()

    return run


def test_the_spelt_out_choices_are_the_real_ones():
    assert tuple(JUDGES) == arguments.JUDGED_KINDS
    assert (tuple(ORDERS), tuple(comparisons_by_name())) == (arguments.ORDERS, arguments.MISTAKES)
    assert (tuple(MOVES), TASKS) == (arguments.MOVES, arguments.TASKS)
    assert (tuple(STRIDES), DIFFICULTIES) == (arguments.STRIDES, arguments.DIFFICULTIES)


def test_every_listed_name_can_be_solved(run):
    status, out, err = run("list")
    assert (status, err, out.split()[0]) == (0, "", "textbook")
    for name, kind, *_ in map(str.split, out.splitlines()):
        assert json.loads(run(f"solve {name} --json")[1])["kind"] == kind


@pytest.mark.parametrize(
    ("line", "output"),
    [
        ("classic.txt", "vertex\tdistance\tparent\n1\t0\t-\n2\t1\t1\n3\t2\t2\n4\tinf\t-\n"),
        (
            "classic.txt --undirected --start 2",
            "vertex\tdistance\tparent\n1\t1\t2\n2\t0\t-\n3\t1\t2\n4\t2\t1\n",
        ),
        ("boards.txt", "3\n8\n2\n"),
        ("--case 2 boards.txt", "8\n"),
        ("boards.txt --case 2 --start 3,1", "3\n"),
        ("boards.txt --case 2 --json", '{"kind": "bubbles", "popped": 5, "dropped": 3, "total": 8}\n'),
        ("city.txt", ".....\n*X*..\n*.*.X\nX.X..\n"),
        ("city.txt --json", '{"kind": "city", "positions": [[2, 1], [2, 3], [3, 1], [3, 3]]}\n'),
        ("maze.txt", "4\n"),
        ("maze.txt --diagonal", "2\n"),
        ("maze.txt --goal 2,2 --json", '{"kind": "maze", "length": 2, "path": [[1, 1], [1, 2], [2, 2]]}\n'),
        ("pair-stays --mistake pop-pairs", "6\n"),
    ],
)
def test_solve(run, line, output):
    assert run(f"solve {line}")[:2] == (0, output)


def test_a_graph_as_json(run):
    assert json.loads(run("solve classic.txt --json")[1]) == {
        "kind": "graph",
        "directed": True,
        "start": "1",
        "vertices": 4,
        "edges": 3,
        "distance": {"1": 0, "2": 1, "3": 2, "4": None},
        "parent": {"1": None, "2": "1", "3": "2", "4": None},
        "order": ["1", "2", "3"],
    }


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("boards.txt", "boards.txt #3: the bubbles at (3,1) and (3,2) hung from nothing"),
        ("textbook --goal 8", "2 → 6 → 7 → 8"),
        ("textbook --mistake no-mark", "was stopped"),
    ],
)
def test_notes_go_to_standard_error(run, line, note):
    status, out, err = run(f"solve {line}")
    assert (status, note in out, note in err) == (0, False, True)


@pytest.mark.parametrize(
    ("line", "step", "event"),
    [
        ("textbook", 1, {"event": "gray", "node": "2", "d": 0, "parent": None}),
        ("textbook", 22, {"event": "examine", "node": "7", "from": "6"}),
        ("textbook", 52, {"event": "black", "node": "8"}),
        ("textbook --order descending", 4, {"event": "examine", "node": "6", "from": "2"}),
        ("textbook --mistake stack", 11, {"event": "dequeue", "node": "6"}),
        ("boards.txt", 1, {"event": "phase", "name": "match"}),
        ("boards.txt", 20, {"event": "pop", "nodes": ["1,1", "1,2", "2,1"]}),
        ("boards.txt --case 2", 3, {"event": "enqueue", "node": "3,3"}),
        ("city.txt", 6, {"event": "enqueue", "node": "2,4 #1"}),
    ],
)
def test_trace(run, line, step, event):
    status, out, _ = run(f"trace {line}")
    assert (status, json.loads(out.splitlines()[step - 1])) == (0, {"step": step, **event})


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("solve bad.txt", "bad.txt:6:3: "),
        ("solve missing.txt", "missing.txt"),
        ("solve boards.txt --case 4", "case"),
        ("solve boards.txt --case 0", "Count from 1"),
        ("solve textbook --start 9", "no vertex “9”"),
        ("solve city.txt --goal 1,1", "goal"),
        ("trace textbook --mistake cell-only", "cannot be made on this kind"),
        ("trace textbook --json", "--json"),
        ("solve", "FILE"),
    ],
)
def test_bad_input_ends_with_2_and_no_partial_answer(run, line, complaint):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert complaint in err


def test_version_and_help(run):
    assert run("--version") == (0, f"bfsviz {visualizer.__version__}\n", "")
    status, out, _ = run("solve --help")
    assert (status, "--mistake" in out) == (0, True)


def test_ctrl_c_ends_quietly(run, monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Graph, "solve", interrupted)
    assert run("solve textbook") == (130, "", "")


def test_a_closed_pipe_ends_quietly():
    command = [*BFSVIZ, "trace", "textbook", "--mistake", "no-mark"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["step"] == 1
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_city_on_standard_input_is_solved_without_numpy_or_pygame():
    command = [sys.executable, "-X", "importtime", *BFSVIZ[1:], "solve", "-"]
    done = subprocess.run(command, input=FILES["city.txt"], capture_output=True, text=True, check=True)
    assert done.stdout.split() == [".....", "*X*..", "*.*.X", "X.X.."]
    assert "visualizer.kinds.city.rules" in done.stderr
    assert "numpy" not in done.stderr and "pygame" not in done.stderr


@pytest.mark.parametrize("command", ["", "list", "solve", "export", "exercises", "watch", "check"])
@pytest.mark.parametrize("option", ["-h", "--lang"])
def test_the_usage_in_chinese_names_the_whole_command(run, command, option):
    _, out, err = run(f"{command} --lang zh {option}")
    assert (out or err).startswith(f"用法：{f'bfsviz {command}'.strip()} [-h]")
