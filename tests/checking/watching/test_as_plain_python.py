"""A watched program does what it does in plain Python, which is the oracle."""

import subprocess
import sys
import venv
from textwrap import dedent

import pytest

from tests.checking import functions
from tests.checking.watching.support import watch_file
from tests.checking.watching.test_command import SEARCH
from visualizer.cli import main
from visualizer.errors import PuzzleError

SEARCHED = SEARCH + 'bfs("A")\n'
LINE_AFTER = SEARCHED.count("\n") + 1
ENDS = {
    "wraps stdout": "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8'); print('é')",
    "detaches stdout": "sys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'utf-8'); print(1)",
    "reopens stdout": "sys.stdout = open(1, 'w'); print(1)",
    "closes stdout": "sys.stdout.close()",
    "restores stdout": "sys.stdout = io.StringIO(); print(1); sys.stdout = sys.__stdout__; print(2)",
    "goes round stdout": "import os; print(1, flush=True); os.write(1, b'2'); print(3)",
    "wraps stdin": "sys.stdin = io.TextIOWrapper(sys.stdin.buffer); print(input(), sys.stdin.read())",
    "mixes stdin": "print(input(), sys.__stdin__.readline())",
    "unclosed file": "out = open('out.txt', 'w'); out.write('kept')",
    "stdout is a file": "sys.stdout = open('out.txt', 'w'); print('kept')",
    "unclosed local file": "def save():\n    out = open('out.txt', 'w')\n    out.write('kept')\nsave()",
    "unclosed file and a crash": "out = open('out.txt', 'w'); out.write('kept'); 1 / 0",
    "atexit": "import atexit; atexit.register(lambda: print('first')); atexit.register(print, 'second')",
    "thread pool": "import concurrent.futures as f; pool = f.ThreadPoolExecutor(); pool.submit(print, 1)",
    "daemon": "import threading as t\ndef spin():\n    while 1: 0\nt.Thread(target=spin, daemon=1).start()",
    "large stack": "import threading as t; t.stack_size(1 << 29); t.Thread(target=print).start()",
    "own modules": "import visualizer, pickle, ast; print(visualizer.MINE, pickle.MINE, ast.MINE)",
    "exit": "exit()",
    "exit 0": "sys.exit(0)",
    "exit 3": "sys.exit(3)",
    "exit with words": "sys.exit('no path')",
}


@pytest.mark.parametrize("name", ENDS)
def test_output_files_and_status_are_those_of_plain_python(tmp_path, name):
    if name == "own modules":
        for module in ("visualizer", "pickle", "ast"):
            (tmp_path / f"{module}.py").write_text(f"MINE = 'my {module}'")
    out = tmp_path / "out.txt"
    out.write_text("")
    watched = watch_file(tmp_path, f"{SEARCHED}import io, sys\n{ENDS[name]}\n", "a\nb\n", seconds=20)
    written = out.read_text()
    command = [sys.executable, "-X", "utf8", "mine.py"]
    plain = subprocess.run(command, cwd=tmp_path, input="a\nb\n", capture_output=True, encoding="utf-8")
    assert (watched.output.replace("\r", ""), written) == (plain.stdout, out.read_text())
    assert (watched.error is None) == (plain.returncode == 0)
    assert watched.searches[0].order == list("ABCDE")


def test_a_failing_exit_has_its_line_and_message(tmp_path):
    error = watch_file(tmp_path, SEARCHED + "raise SystemExit('no path')").error
    assert (error.line, "no path" in str(error.message)) == (LINE_AFTER, True)


def test_a_flood_of_output_is_cut_and_the_steps_are_kept(tmp_path):
    watched = watch_file(tmp_path, SEARCHED + "for _ in range(30): print('x' * 1_000_000)")
    assert (len(watched.output), watched.error) == (1_000_000, None)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux refuses a huge allocation")
@pytest.mark.parametrize("line", ["big = [0] * 10**9", "big = [[0] * 1000 for _ in range(10**6)]"])
def test_one_line_that_takes_gigabytes_keeps_the_steps(tmp_path, line):
    watched = watch_file(tmp_path, SEARCHED + line)
    assert (watched.searches[0].order, watched.error.line) == (list("ABCDE"), LINE_AFTER)
    assert "too much memory" in str(watched.error.message)


@pytest.fixture
def python(tmp_path, monkeypatch):
    """Another Python, with a package of its own and none of ours."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path / "env", symlinks=sys.platform != "win32")
    (next(tmp_path.glob("env/**/site-packages")) / "only_there.py").write_text("NAME = 'found'")
    return str(tmp_path / ("env/Scripts/python.exe" if sys.platform == "win32" else "env/bin/python"))


def test_a_function_is_checked_in_another_python(tmp_path, python, capsys):
    (tmp_path / "code").mkdir()
    mine = tmp_path / "code" / "mine.py"
    mine.write_text("import only_there\n" + functions.edited("u = queue", "only_there.NAME; u = queue"))
    assert main(["check", str(mine)]) == 1
    assert "--python" in capsys.readouterr().out
    assert main(["check", str(mine), "--python", python]) == 0


def test_a_program_is_watched_in_another_python(tmp_path, python):
    source = SEARCHED + dedent("""\
        import importlib.util, only_there
        print(only_there.NAME, importlib.util.find_spec("pygame"))
    """)
    error = watch_file(tmp_path, source).error
    assert error.line == LINE_AFTER
    assert "“only_there”" in str(error.message)
    assert "--python" in str(error.message)
    watched = watch_file(tmp_path, source, python=python)
    assert (watched.output, watched.error) == ("A B C D E found None\n", None)


def test_what_is_no_python_is_refused(tmp_path):
    with pytest.raises(PuzzleError, match=r"3\.10 or later"):
        watch_file(tmp_path, SEARCHED, python=str(tmp_path))
