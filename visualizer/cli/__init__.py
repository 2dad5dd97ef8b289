"""The command line. A command's module is imported only when that command is run."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TextIO

from visualizer.collecting import without_collecting
from visualizer.errors import PuzzleError
from visualizer.i18n import tr

from .arguments import parse

BAD_INPUT = 2
INTERRUPTED = 130

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def main(argv: Sequence[str] | None = None) -> int:
    sys.stdout = sys.stdout or io.StringIO()  # None where the program was started without one
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name in any script must survive a pipe, whatever the system's code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", write_through=False)
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except PuzzleError as error:
        _report(error)
        return BAD_INPUT
    except OSError as error:
        if _is_closed_pipe(error):
            _discard(sys.stdout)
            return 0
        if error.errno not in _WRITE_ERRORS:
            raise
        _discard(sys.stdout)
        _report(tr("bfsviz: the output could not be written ({reason}).", reason=error.strerror))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(argv: Sequence[str]) -> int:
    # On import numpy starts a busy thread for each core, which slows the start and gains nothing here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with without_collecting():
            name, args = parse(argv)
            module, function = name.split(".")
            command = getattr(import_module(f"visualizer.cli.{module}"), function)
        status: int = command(args)
        return status
    finally:
        sys.stdout.flush()


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the error is a closed pipe, which Windows reports as an invalid argument."""
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid_write)


def _report(problem: object) -> None:
    try:
        print(problem, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Send a stream to nowhere, since Python flushes it once more as it exits and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
