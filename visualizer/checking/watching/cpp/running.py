"""Builds a copy of a C or C++ program with probes in it, runs that, and returns its Trace."""

import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from threading import Event

from visualizer.checking.process import wait_for

from ...process import Child
from .. import limits
from ..example import ExampleError
from ..trace import STEPS_WITH_CONTENTS, Failure, SourceFile, Trace
from .compiler import INCLUDE, Compiler, build, first_error
from .copies import add_copies
from .log import Log
from .probes import Probes, Rewriter
from .queues import find_runs
from .solution import BAD_EXAMPLE
from .syntax import COPY_NAME, ExpandedSource

_MOST_OUTPUT = 100_000_000
_STEP_MARK = re.compile(r"\x1e(\d+)\x1e")
_RESULT_MARK = "\x1f"
_LONGEST_ERROR = 300
_WINDOWS_EXCEPTIONS = range(0x80000000, 0xF0000000)


def trace_cpp(
    file: SourceFile, stdin: Path | None, folder: Path, seconds: int, cancelled: Event | None
) -> Trace:
    trace = Trace([file], "cpp")
    compiler = Compiler(file, folder, cancelled)
    found = _prepare_example(compiler, stdin) or _build_with_probes(
        trace, compiler, stdin is not None, cancelled
    )
    if isinstance(found, Failure):
        trace.failure = found
        return trace
    with (folder / "log").open("wb") as empty:
        empty.truncate(limits.LOG_BYTES)
    try:
        with ExitStack() as cleanup:
            keyboard = cleanup.enter_context(stdin.open("rb")) if stdin else subprocess.DEVNULL
            child = Child(cleanup, [str(compiler.executable)], keyboard, _MOST_OUTPUT, Path(file.path).parent)
            overrun = wait_for(child, seconds, cancelled)
    except OSError as error:
        trace.failure = Failure("unwatchable", None, str(error))
        return trace
    if cancelled and cancelled.is_set():
        return trace
    log = Log(trace, found)
    log.read(folder / "log", was_killed=overrun is not None)
    _add_output(
        log, child.output.decode(errors="replace").replace("\r\n", "\n"), compiler.solution is not None
    )
    place, status = trace.place(len(trace.steps) - 1) if trace.steps else None, child.status or 0
    # Any other status is the program's own, and after `void main()` may be any number.
    has_crashed = not overrun and (status < 0 or status in _WINDOWS_EXCEPTIONS)
    if log.ending == "cpp-crash" or has_crashed:
        errors = child.errors.decode(errors="replace").rpartition(f"{file.path}:")[2].lstrip("0123456789:")
        last_words = " ".join(errors.split())[-_LONGEST_ERROR:]
        trace.failure = Failure("cpp-crash", place, f"{status or -signal.SIGABRT} {last_words}")
    elif log.ending:
        trace.failure = Failure(log.ending, place)
    elif overrun:
        trace.failure = Failure("endless" if overrun == "output" else overrun, place, str(seconds))
    elif compiler.solution and status == BAD_EXAMPLE:
        trace.failure = Failure("bad-example", None)
    trace.runs = find_runs(log)
    if trace.runs:
        add_copies(log)
    return trace


def _prepare_example(compiler: Compiler, stdin: Path | None) -> Failure | None:
    """Rewrite the input of a `class Solution` in the form that its `main` reads."""
    example = stdin.read_bytes().decode(errors="replace") if stdin and compiler.solution else ""
    if compiler.solution and not example.strip():
        return Failure("no-example", None)
    if compiler.solution and stdin:
        try:
            stdin.write_bytes(compiler.solution.input_for(example))
        except ExampleError as error:
            return Failure("bad-example", None, str(error))
    return None


def _build_with_probes(
    trace: Trace, compiler: Compiler, has_input: bool, cancelled: Event | None
) -> Probes | Failure:
    """Build the rewritten copy.

    The plain program is built only if the copy fails, to tell whose fault that is.
    """
    usual = compiler.standards[0]
    found = _build_copy(trace, compiler, usual, has_input) if compiler.command else None
    if isinstance(found, Probes):
        return found
    plain = build(trace.files[0], compiler.executable.parent, cancelled)
    if isinstance(plain, Failure):
        return plain
    return (
        found
        if found and plain.standard == usual
        else _build_copy(trace, compiler, plain.standard, has_input)
    )


def _build_copy(trace: Trace, compiler: Compiler, standard: str, has_input: bool) -> Probes | Failure:
    folder = compiler.executable.parent
    expanded, copy = folder / "expanded", folder / "copy"
    if errors := compiler.run(standard, "-E", "-DBV_WATCHED", *compiler.sources, "-o", str(expanded)):
        return Failure("unwatchable", None, first_error(errors, COPY_NAME)[1])
    source = ExpandedSource(expanded.read_bytes(), trace.files[0], [INCLUDE, folder])
    rewriter = Rewriter(source, compiler.language == "c", has_input)
    try:
        copy.write_bytes(rewriter.rewrite())
    except RecursionError:
        return Failure("unwatchable", None, "RecursionError")
    settings = {
        "LOG": _literal(folder / "log"),
        "LOG_BYTES": limits.LOG_BYTES,
        "STEPS": limits.STEPS,
        "STEPS_WITH_CONTENTS": STEPS_WITH_CONTENTS,
        "PROBES": len(rewriter.found.probes) + 1,
    }
    definitions = (f"#define BV_{name} {value}\n" for name, value in settings.items())
    (folder / "bfsviz_settings.h").write_text("".join(definitions))
    errors = compiler.link(standard, "-iquote", str(folder), str(copy), str(INCLUDE / "bfsviz_runtime.c"))
    trace.files = source.files
    if errors:
        line, words = first_error(errors, COPY_NAME)
        return Failure(
            "unwatchable", source.places[line - 1] if line and line <= len(source.places) else None, words
        )
    trace.statements = rewriter.found.statements
    return rewriter.found


def _literal(path: Path) -> str:
    """Return a path as a string of C, in the characters that the system's files are named with."""
    if sys.platform == "win32":
        return (
            'L"'
            + "".join(f"\\x{unit:x}" for unit in memoryview(str(path).encode("utf-16-le")).cast("H"))
            + '"'
        )
    return '"' + "".join(f"\\x{byte:x}" for byte in os.fsencode(path)) + '"'


def _add_output(log: Log, output: str, has_result: bool) -> None:
    """Assign the output to the steps. What has no mark after it goes to the last step."""
    trace = log.trace
    if has_result and _RESULT_MARK in output:
        output, _, result = output.rpartition(_RESULT_MARK)
        trace.returned = result.strip()
    *pieces, rest = _STEP_MARK.split(output)
    room = limits.OUTPUT_BYTES
    for text, events in [
        *zip(pieces[::2], map(int, pieces[1::2]), strict=True),
        (rest, len(log.step_of_event)),
    ]:
        if text and room > 0 and events <= len(log.step_of_event):
            trace.prints.append((log.step_of_event[events - 1] if events else -1, text[:room]))
            room -= len(text)
