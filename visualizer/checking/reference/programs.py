"""Makes a Python, C or C++ file, or any command, ready to be run on many inputs."""

import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from visualizer.errors import PuzzleError
from visualizer.i18n import Message

from ..command import Command
from ..outcome import Outcome
from ..process import Child, ended_badly, find_python
from ..watching.cpp.compiler import build
from ..watching.cpp.solution import BAD_EXAMPLE
from ..watching.endings import explain_ending
from ..watching.example import ExampleError
from ..watching.request import PYTHON_SUFFIXES, is_program
from ..watching.run import read_file
from ..watching.trace import Failure, SourceFile, Trace
from .child import AFTER_STATUS, BEFORE_STATUS

_RESULT_MARK = "\x1f"  # parts what a C++ method printed from what it returned
_START_CHILD = (
    "import sys; sys.path[0] = sys.argv[1]; "
    "from visualizer.checking.reference.child import main; main(*sys.argv[2:])"
)


class CompileError(PuzzleError):
    """A C or C++ file does not compile."""


def prepare(name: str, python: str | None, cleanup: ExitStack) -> Command:
    """Return a runnable command.

    `name` is a source file, or else a command. It can be run until `cleanup` closes.
    """
    path = Path(name)
    if not (is_program(path) and (path.exists() or " " not in name)):
        command = Command(name)
    elif not path.is_file():
        raise PuzzleError(Message("there is no such file."), file=name)
    elif path.suffix.lower() in PYTHON_SUFFIXES:
        command = _PythonFile(path, find_python(python))
    else:
        folder = cleanup.enter_context(TemporaryDirectory(prefix="bfsviz-", ignore_cleanup_errors=True))
        command = _CompiledFile(path, Path(folder))
    cleanup.callback(command.close)
    return command


class _CompiledFile(Command):
    """A C or C++ file, which is built in that folder."""

    def __init__(self, path: Path, folder: Path) -> None:
        source = SourceFile(str(path.resolve()), read_file(path).decode("utf-8-sig", "replace"))
        self._explain = partial(explain_ending, Trace([source], "cpp"))
        built = build(source, folder)
        if isinstance(built, Failure):
            error = CompileError if built.ending == "compile" else PuzzleError
            raise error(self._explain(built), built.place.line if built.place else None, file=str(path))
        super().__init__([str(built.path)])
        self._solution = built.solution

    def run(self, text: str, seconds: float) -> Outcome:
        if self._solution is None:
            return super().run(text, seconds)
        try:
            outcome = self._run_on(self._solution.input_for(text), seconds)
        except ExampleError as error:
            return Outcome("crash", self._explain(Failure("bad-example", None, str(error))))
        if outcome.message == ended_badly(BAD_EXAMPLE):
            return Outcome("crash", self._explain(Failure("bad-example", None)))
        return replace(outcome, output=outcome.output.rpartition(_RESULT_MARK)[2])


class _PythonFile(Command):
    """A Python file.

    Where processes can fork, one Python is started, and each input gets a fresh copy of it.
    """

    def __init__(self, path: Path, python: str) -> None:
        package_folder = Path(__file__).parents[__name__.count(".")]
        super().__init__([python, "-c", _START_CHILD, str(package_folder), str(path.resolve())])
        self._server: Child | None = None
        self._cleanup = ExitStack()

    def close(self) -> None:
        self._cleanup.close()
        super().close()

    def run_quickly(self, text: str, seconds: float) -> Outcome:
        if sys.platform == "win32":
            return self.run(text, seconds)
        input_file = self._scratch.root / "bfsviz-input"
        input_file.write_bytes(text.encode())
        server = self._server = self._server or self._start(self._cleanup, subprocess.PIPE, str(input_file))
        server.output.clear()
        server.send(b"\n")
        overrun = server.wait(seconds, for_line=True, line_end=AFTER_STATUS)
        output, has_ended, status = server.output.removesuffix(AFTER_STATUS).rpartition(BEFORE_STATUS)
        if has_ended and status.lstrip(b"-").isdigit():
            server.output[:] = output
            return self._outcome(server, None, int(status))
        self._cleanup.close()
        self._server = None
        return self._outcome(server, overrun, server.status)
