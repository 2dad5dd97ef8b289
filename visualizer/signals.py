"""Ending in good order when the program is terminated, or loses its terminal."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_FATAL = ("SIGTERM", "SIGHUP", "SIGBREAK")  # each system has only some of them
_KILLED_BY = 128  # a shell reports this plus the number of the signal


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """A fatal signal raises SystemExit, so that `finally` blocks run."""
    numbers = [getattr(signal, name) for name in _FATAL if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _: sys.exit(_KILLED_BY + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
