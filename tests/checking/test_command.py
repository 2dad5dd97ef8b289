import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.checking import functions, solvers
from visualizer.checking import process
from visualizer.cli import main
from visualizer.formats import ReadOptions, read_source


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Runs the command beside a mine.py with that source."""
    monkeypatch.chdir(tmp_path)

    def check(source, *words):
        Path("mine.py").write_text(source, "utf-8")
        status = main(["check", *words])
        sys.stderr.flush()
        return status, *capsys.readouterr()

    return check


def python(*words):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([sys.executable, "-S", *words])


def test_a_print_in_a_right_function_is_only_a_note(check):
    status, out, err = check(functions.edited("u = queue", "print(dist); u = queue"), "mine.py")
    assert (status, out[:6]) == (0, "Right.")
    assert err.startswith("mine.py:7: this line prints.")


def test_a_fault_is_printed_with_its_graph_and_saved(check):
    status, out, _ = check(functions.LATE_MARK, "mine.py", "--save", "small.toml")
    assert status == 1
    assert "graph = {1: [2, 3], 2: [3], 3: []}" in out and "“late-mark”" in out
    assert ["3", "1", "2", "←", "wrong"] in [line.split() for line in out.splitlines()]
    assert check(functions.LATE_MARK, "mine.py", "small.toml")[:2] == (1, out)


def test_json_is_one_line(check):
    status, out, _ = check(functions.unreached_as(0), "mine.py", "--json")
    data = json.loads(out)
    assert (status, out.count("\n"), data["ok"], data["verdict"]) == (1, 1, False, "wrong")
    assert data["input"] == {"graph": {"1": [], "2": []}, "start": "1"}
    assert (data["expected"], data["actual"]) == ({"1": 0, "2": None}, {"1": 0, "2": 0})


def test_the_students_line_is_quoted_without_its_control_characters(check):
    _, out, _ = check(functions.starting_with("raise ValueError('\x1b[2J')"), "mine.py")
    assert "mine.py:4: raise ValueError('\\x1b[2J')" in out and "\x1b" not in out


def test_a_right_program_passes(check):
    assert check("", "--run", python(solvers.__file__, "graph"), "--kind", "graph")[0] == 0


def test_a_wrong_programs_board_is_saved_as_it_was_sent(check):
    command = python(solvers.__file__, "bubbles", "one board")
    status, out, _ = check("", "--run", command, "--kind", "bubbles", "--json", "--save", "board.txt")
    data = json.loads(out)
    assert (status, Path("board.txt").read_text()) == (1, data["input"])
    assert data["expected"].split() == solvers.bubbles(data["input"]).split() != data["actual"].split()
    assert read_source("board.txt", ReadOptions()).cases == 2


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "printed nothing"),
        ("1 / 0", "ZeroDivisionError"),
        ("print(0); raise SystemExit(3)", "exit status 3"),
        ("while True: pass", "ran on and on"),
        ("while True: print('x' * 10000)", "printed on and on"),
        ("import sys; sys.stdout.buffer.write(b'\\xff\\x1b')", "\ufffd\\x1b"),
    ],
)
def test_a_programs_accident_is_explained(check, source, words):
    status, out, _ = check(source, "--run", python("mine.py"), "--kind", "graph", "--time-limit", "1")
    assert status == 1 and words in out and len(out) < 10_000


@pytest.mark.skipif(sys.platform != "linux", reason="memory is watched on Linux only")
def test_a_program_that_hoards_memory_is_stopped(check, monkeypatch):
    monkeypatch.setattr(process, "MEMORY_BYTES", 50_000_000)
    source = "import time; hoard = b'x' * 60_000_000; time.sleep(60)"
    assert "of memory" in check(source, "--run", python("mine.py"), "--kind", "graph")[1]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([], "name what to check"),
        (["absent.py"], "cannot be read"),
        (["mine.cpp"], "not a Python file"),
        (["mine.py", "board.txt"], "not a graph"),
        (["mine.py", "--kind", "city"], "with --run"),
        (["mine.py", "--start", "2"], "need a FILE"),
        (["mine.py", "--save", "./mine.py"], "being checked"),
        (["mine.py", "--save", ".", "--force"], "is a folder"),
        (["mine.py", "--save", "absent/small.toml"], "folder does not exist"),
        (["--run", "python"], "--kind"),
        (["--run", "python", "mine.py", "--kind", "city"], "in quotes"),
        (["--run", "./absent", "--kind", "city"], "cannot be started"),
        (["--run", " ", "--kind", "city"], "needs a command"),
        (["--run", '"a', "--kind", "city"], "never closed"),
        (["--run", "cc a.c && ./a.out", "--kind", "city"], "without a shell"),
    ],
)
def test_bad_usage_is_one_sentence_and_status_2(check, words, expected):
    Path("board.txt").write_text("2 2 2 1\naa\na\n")
    status, _, err = check(functions.LATE_MARK, *words)
    assert status == 2 and expected in err.splitlines()[-1]
    assert Path("mine.py").read_text() == functions.LATE_MARK


@pytest.mark.parametrize("words", [["mine.py"], ["--run", python("mine.py"), "--kind", "graph"]])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lesson.toml", 'kind = "graph"\nedges = [[1, 2]]\n'),
        ("g.txt", "2\n1 2\n0 0\n1\n"),
        ("a1.py", "graph = {1: [2], 2: []}\n"),
        ("empty", ""),
    ],
)
def test_save_refuses_any_file_before_the_check_begins(check, name, text, words):
    Path(name).write_text(text)
    status, out, err = check(functions.LATE_MARK, "--save", name, *words)
    assert (status, out, Path(name).read_text()) == (2, "", text)
    assert err.startswith(name) and "add --force" in err


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("my sol.py", "print(1)\n", ["--run", python("my sol.py"), "--kind", "graph"]),
        ("g.txt", "2\n1 2\n0 0\n1\n", ["mine.py", "g.txt"]),
        ("my g.txt", "2\n1 2\n0 0\n1\n", ["--run", python("mine.py", "--in=my g.txt"), "--kind", "graph"]),
    ],
)
def test_not_even_force_replaces_an_input(check, name, text, words):
    Path(name).write_text(text)
    status, _, err = check(functions.LATE_MARK, "--save", name, "--force", *words)
    assert status == 2 and "being checked" in err
    assert Path(name).read_text() == text


def test_save_does_not_replace_what_standard_input_reads(check, monkeypatch):
    Path("g.txt").write_text("1 2\n1 3\n2 3\n")
    with open("g.txt") as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert check(functions.LATE_MARK, "mine.py", "-", "--save", "g.txt", "--force")[0] == 2


@pytest.mark.parametrize("name", ["small.toml", "small.txt", "small.dot"])
def test_force_replaces_a_file(check, name):
    check(functions.unreached_as(0), "mine.py", "--save", name)
    assert read_source(name).puzzle().size == 2
    check(functions.LATE_MARK, "mine.py", "--save", name, "--force")
    assert read_source(name).puzzle().size == 3


@pytest.mark.parametrize("words", [["mine.py"], ["--run", python("mine.py"), "--kind", "graph"]])
@pytest.mark.parametrize(
    ("ending", "detaches"), [(None, False), (signal.SIGINT, False), (signal.SIGTERM, sys.platform == "linux")]
)
def test_no_grandchild_is_left_running(tmp_path, words, ending, detaches):
    if ending and sys.platform == "win32":
        pytest.skip("Windows cannot send these signals to one process")
    # The grandchild holds a connection to this test, which closes when it dies.
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        grandchild = f"import socket; s = socket.create_connection({server.getsockname()}); "
        grandchild += "import os; os.setsid(); " if detaches else ""
        grandchild += "print(flush=True); s.recv(1)"
        (tmp_path / "mine.py").write_text(
            "import subprocess, sys, time\n"
            "def bfs(graph, start):\n"
            f"    subprocess.Popen([sys.executable, '-c', {grandchild!r}], stdout=-1).stdout.readline()\n"
            f"    time.sleep({60 if ending else 0})\n"
            "    return {start: 0}\n"
            "bfs({}, 0)\n"
        )
        command = [sys.executable, "-m", "visualizer", "check", *words, "--time-limit", "60"]
        # A shell that runs the tests in the background has them ignore Ctrl+C.
        heed = (lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) if ending else None
        with subprocess.Popen(
            command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=heed
        ) as checker:
            with server.accept()[0] as connection:
                connection.settimeout(30)
                if ending:
                    checker.send_signal(ending)
                assert checker.communicate()[1] == b""
                with suppress(ConnectionResetError):
                    assert connection.recv(1) == b""
            assert checker.returncode == (128 + ending if ending else 1)


# Each holds a connection to the test, and runs until that is closed, so a failing test leaves nothing behind.
LOOP_IN_PYTHON = """
import socket
def bfs(graph, start):
    connection = socket.create_connection(("127.0.0.1", PORT))
    while connection.recv(1):
        pass
bfs({}, 0)
"""
LOOP_IN_CPP = """
#include <arpa/inet.h>
#include <unistd.h>
int main() {
    sleep(1);  // the guard starts just after the program does
    sockaddr_in address = {};
    address.sin_family = AF_INET;
    address.sin_port = htons(PORT);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    connect(connection, (sockaddr *)&address, sizeof address);
    for (char letter; read(connection, &letter, 1) > 0;) {}
}
"""
LOOP_IN_A_GRANDCHILD = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {LOOP_IN_PYTHON!r}])"
needs_cpp = pytest.mark.skipif(sys.platform == "win32" or not shutil.which("g++"), reason="needs POSIX g++")


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("mine.py", LOOP_IN_PYTHON, ["check", "mine.py", "--time-limit", "600"]),
        ("mine.py", LOOP_IN_PYTHON, ["check", "--run", python("mine.py"), "--kind", "graph"]),
        ("mine.py", LOOP_IN_A_GRANDCHILD, ["check", "--run", python("mine.py"), "--kind", "graph"]),
        ("mine.py", LOOP_IN_A_GRANDCHILD, ["watch", "mine.py", "--json"]),
        pytest.param("mine.cpp", LOOP_IN_CPP, ["watch", "mine.cpp", "--json"], marks=needs_cpp),
    ],
    ids=["function", "program", "grandchild", "watched", "compiled"],
)
def test_an_endless_loop_ends_when_the_command_is_killed_outright(tmp_path, name, source, words):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        (tmp_path / name).write_text(source.replace("PORT", str(server.getsockname()[1])))
        command = [sys.executable, "-m", "visualizer", *words]
        variables = os.environ | {"TMPDIR": str(tmp_path)}  # it cannot remove its temporary folder
        with (
            subprocess.Popen(command, cwd=tmp_path, env=variables) as checker,
            server.accept()[0] as connection,
            suppress(ConnectionResetError),
        ):
            connection.settimeout(10)
            checker.kill()
            assert connection.recv(1) == b""
