"""Running a program as Windows does. The wording of exit statuses is tested everywhere."""

import ctypes
import os
import signal
import sys
from contextlib import closing

import pytest

from visualizer import load
from visualizer.checking.judges import JUDGES
from visualizer.checking.process import ended_badly, printed_text
from visualizer.checking.program import Program

only_windows = pytest.mark.skipif(sys.platform != "win32", reason="this is how Windows behaves")


def outcome_of(command):
    with closing(Program(command, JUDGES["bubbles"])) as program:
        return program.attempt((load("big-drop"),), 60)


def attempt(tmp_path, source):
    (tmp_path / "mine.py").write_text("import os, sys\n" + source, "utf-8")
    return outcome_of(f'"{sys.executable}" "{tmp_path / "mine.py"}"')


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (3221225620, "division by zero"),
        (-signal.SIGFPE, "division by zero"),
        (3221225477, "memory"),
        (3221225725, "recursion"),
        (3221226505, "aborted"),
        (3221225781, "DLL"),
        (3221225622, "crashed (0xC0000096)"),
        (7, "exit status 7"),
    ],
)
def test_an_exit_status_is_put_in_words(status, words):
    assert words in str(ended_badly(status))


@only_windows
def test_a_windows_exception_reaches_the_report(tmp_path):
    outcome = attempt(tmp_path, "import ctypes; ctypes.windll.kernel32.ExitProcess(0xC0000094)")
    assert "division by zero" in str(outcome.message)


@only_windows
def test_python_is_the_first_one_on_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"])
    outcome = outcome_of('python -c "import sys; print(sys.prefix)"')
    assert outcome.output.strip() == sys.prefix


@only_windows
@pytest.mark.parametrize("flush", [True, False])
def test_the_prompt_of_pause_is_no_part_of_the_answer(tmp_path, flush):
    answer = JUDGES["bubbles"].expected_output((load("big-drop"),))
    outcome = attempt(tmp_path, f"print({answer!r}, flush={flush}); os.system('pause')")
    assert outcome.verdict == "right"


@only_windows
@pytest.mark.parametrize("in_utf8", [True, False])
def test_output_is_read_in_utf8_or_the_code_page_of_the_console(tmp_path, in_utf8):
    code_page = f"cp{ctypes.windll.kernel32.GetConsoleOutputCP() or ctypes.windll.kernel32.GetOEMCP()}"
    text = "Größe 答案 Ответ".encode(code_page, "ignore").decode(code_page)
    data = text.encode("utf-8" if in_utf8 else code_page)
    outcome = attempt(tmp_path, f"sys.stdout.buffer.write({data!r}); sys.stderr.buffer.write({data!r})")
    assert (outcome.output, outcome.errors) == (text, text)


@only_windows
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["0\r\n", "-1 " * 500, "*.X\r\n" * 50, "\r\n"])
def test_output_with_no_letters_is_read_without_a_warning(text):
    assert printed_text(text.encode()) == text
