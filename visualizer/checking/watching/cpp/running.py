"""Compiles a C++ program with the stand-in for std::queue, and runs it."""

import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Event

from ...process import Child
from .. import limits
from ..trace import Failure, Place, SourceFile, Trace
from ..waiting import wait_for
from .reports import read_reports
from .source import Source

COMPILERS = ("g++", "clang++")

_HERE = Path(__file__).parent
# An old program may have a global named `data` or `byte`, and a new one may need the newest standard.
_STANDARDS = ("-std=gnu++17", "-std=gnu++14", "-std=gnu++2a")
_WITHOUT_FIELDS = "-DBFSVIZ_NO_FIELDS"  # for a struct whose fields cannot be counted
_SECONDS_TO_COMPILE = 120
_SECONDS_WITHOUT_INPUT = 3
_MOST_OUTPUT = 100_000_000
_ERROR = re.compile(r"^(?P<file>.*?):(?P<line>\d+):(?:\d+:)? (?:fatal )?error: (?P<words>.*)", re.MULTILINE)


def trace_cpp(
    file: SourceFile, stdin: Path | None, folder: Path, seconds: int, cancelled: Event | None
) -> Trace:
    compiler = next(filter(None, map(shutil.which, COMPILERS)), None)
    executable = folder / "program.exe"
    failure = (
        _build(compiler, file.path, executable, stdin is not None)
        if compiler
        else Failure("no-compiler", None)
    )
    source = Source(file.text)
    if failure:
        is_own_doing = failure.ending == "unwatchable" and not source.has_queue  # it uses the name itself
        return Trace([file], "cpp", failure=None if is_own_doing else failure)
    lacks_input = stdin is None and source.first_read is not None
    seconds = min(seconds, _SECONDS_WITHOUT_INPUT if lacks_input else limits.CPP_SECONDS)
    with ExitStack() as cleanup:
        keyboard = cleanup.enter_context(stdin.open("rb")) if stdin else subprocess.DEVNULL
        child = Child(cleanup, [str(executable)], keyboard, _MOST_OUTPUT, Path(file.path).parent)
        overrun = wait_for(child, seconds, cancelled)
        status = child.status
    trace = read_reports(child.output.decode(errors="replace").replace("\r\n", "\n"), file, source)
    last_place = trace.place(len(trace.steps) - 1) if trace.steps else None
    if lacks_input and (not trace.runs or (trace.failure and trace.failure.ending == "no-input")):
        is_worth_input = source.has_queue
        trace.failure = Failure("no-input", Place(0, source.first_read or 1)) if is_worth_input else None
    elif overrun:
        trace.failure = Failure("endless" if overrun == "output" else overrun, last_place, str(seconds))
    elif status is not None and (cause := _crash(status, child.errors)):
        trace.failure = Failure("cpp-crash", last_place, cause)
    return trace


def _crash(status: int, errors: bytes) -> str | None:
    """What killed it. A small exit status is only the program's own `return 1`."""
    if 0 <= status < 256:
        return None
    last_words = errors.decode(errors="replace").strip().rpartition("\n")[2].strip()
    with suppress(ValueError):
        return f"{signal.strsignal(-status)}. {last_words}".strip()
    return f"0x{status & 0xFFFFFFFF:X}. {last_words}".strip()


def _build(compiler: str, path: str, executable: Path, has_input: bool) -> Failure | None:
    def run(*options: str) -> str | None:
        """The errors, if it fails."""
        command = [compiler, "-w", "-x", "c++", path, *options]
        try:
            done = subprocess.run(
                command, capture_output=True, stdin=subprocess.DEVNULL, timeout=_SECONDS_TO_COMPILE
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return str(error)
        return done.stderr.decode(errors="replace") if done.returncode else None

    settings = f"-DBFSVIZ_HAS_INPUT={int(has_input)}", f"-DBFSVIZ_MOST_STEPS={limits.CPP_STEPS}"
    watching = (
        "-include",
        str(_HERE / "queue.hpp"),
        str(_HERE / "report.cpp"),
        *settings,
        "-o",
        str(executable),
    )
    if run(_STANDARDS[0], *watching) is None:
        return None
    first_errors = None
    for standard in _STANDARDS:
        errors = run(standard, "-o", str(executable))
        first_errors = first_errors or errors
        if errors is None:
            errors = run(standard, *watching) and run(standard, _WITHOUT_FIELDS, *watching)
            return Failure("unwatchable", None, _first_error(errors, path)[1]) if errors else None
    return Failure("compile", *_first_error(first_errors or "", path))


def _first_error(errors: str, path: str) -> tuple[Place | None, str]:
    found = list(_ERROR.finditer(errors))
    if not found:  # the linker's, such as a missing main
        lines = errors.strip().splitlines() or [""]
        return None, next(
            (line.rpartition(": ")[2] for line in lines if "undefined" in line.lower()), lines[-1]
        )
    own = next((match for match in found if match["file"] == path), None)
    return (Place(0, int(own["line"])), own["words"]) if own else (None, found[0]["words"])
