"""Runs a student's program once, in a child process, and reads what it did."""

import pickle
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from visualizer.collecting import without_collecting
from visualizer.errors import PuzzleError
from visualizer.formats import read_bytes
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from ..process import Child, find_python, wait_for
from .cpp.running import trace_cpp
from .python.child import start_arguments
from .request import CPP_SUFFIXES, WatchRequest, is_program
from .trace import Failure, SourceFile, Trace
from .watched import WatchedRun, interpret

_SECONDS_TO_REPORT = 30
_MOST_OUTPUT = 10_000_000
_LARGEST_DRAWN_INPUT = 5_000_000


@without_collecting()
def watch(request: WatchRequest, cancelled: Event | None = None) -> WatchedRun:
    """Run a program and interpret its trace.

    Whatever the program does is in the result. Only a bad request raises a PuzzleError.
    """
    source = _read_program(request)
    data = read_file(request.stdin) if isinstance(request.stdin, Path) else request.stdin
    with TemporaryDirectory(prefix="bfsviz-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        stdin = None
        if data is not None:
            stdin = folder / "input"
            stdin.write_bytes(data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n"))
        if request.program.suffix.lower() in CPP_SUFFIXES:
            trace = trace_cpp(source, stdin, folder, request.seconds, cancelled)
        else:
            trace = _trace_python(request, source, stdin, folder, cancelled)
    watched = interpret(trace, partial(_puzzles_in, data))
    if request.against:
        python = None if request.against.suffix.lower() in CPP_SUFFIXES else request.python
        other = watch(WatchRequest(request.against, data, request.call, request.seconds, python), cancelled)
        if other.error and other.trace.failure and not (trace.failure and not watched.searches):
            raise PuzzleError(other.error.message, other.error.line, file=str(request.against))
        watched.reference = other
    return watched


def _read_program(request: WatchRequest) -> SourceFile:
    program, name = request.program, str(request.program)
    if program.suffix.lower() == ".java":
        message = Message(
            'Java cannot be watched, but its answers can be checked: bfsviz check --run "java {name}"',
            name=program.name,
        )
        raise PuzzleError(message, file=name)
    if not is_program(program):
        raise PuzzleError(Message("only a .py, a .c or a .cpp file can be watched."), file=name)
    if (request.call or (request.python and not request.against)) and program.suffix.lower() in CPP_SUFFIXES:
        option = "--call" if request.call else "--python"
        raise PuzzleError(Message("{option} is for a Python file. Leave it out.", option=option), file=name)
    return SourceFile(str(program.resolve()), read_file(program).decode("utf-8-sig", "replace"))


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        message = Message("this file cannot be read: {reason}.", reason=error.strerror)
        raise PuzzleError(message, file=str(path)) from error


def _trace_python(
    request: WatchRequest, source: SourceFile, stdin: Path | None, folder: Path, cancelled: Event | None
) -> Trace:
    result = folder / "trace"
    arguments = start_arguments(
        "watch", source.path, result, stdin or "", request.call or "", request.seconds
    )
    with ExitStack() as cleanup:
        keyboard = cleanup.enter_context(stdin.open("rb")) if stdin else subprocess.DEVNULL
        command = [find_python(request.python), *arguments]
        child = Child(cleanup, command, keyboard, _MOST_OUTPUT)
        overrun = wait_for(child, request.seconds + _SECONDS_TO_REPORT, cancelled, limits_itself=True)
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        trace: Trace = pickle.loads(result.read_bytes())
        trace.prints = _by_step(child.output.decode(errors="replace"), trace)
        return trace
    if overrun == "memory":
        return Trace([source], failure=Failure("memory", None))
    if overrun == "time":
        return Trace([source], failure=Failure("time", None, str(request.seconds)))
    last_words = child.errors.decode(errors="replace").strip().rpartition("\n")[2]
    return Trace([source], failure=Failure("killed", None, last_words))


def _by_step(output: str, trace: Trace) -> list[tuple[int, str]]:
    """Assign the output to the steps. What went round sys.stdout joins the next piece, or the last step."""
    pieces, start = [], 0
    for step, text in trace.prints:
        if (found := output.find(text, start)) >= 0:
            pieces.append((step, output[start : found + len(text)]))
            start = found + len(text)
    if output[start:]:
        pieces.append((len(trace.steps) - 1, output[start:]))
    return pieces


def _puzzles_in(data: bytes | None) -> Sequence[Puzzle]:
    """Read the program's input as puzzles, if it is a file that bfsviz can open."""
    with suppress(PuzzleError):
        if data and len(data) <= _LARGEST_DRAWN_INPUT:
            return read_bytes(data, "input").as_written
    return ()
