"""Shuts down cleanly when the program is terminated, or loses its terminal."""

import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

_FATAL_NAMES = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # each system has only some of them
_FATAL: list[int] = [getattr(signal, name) for name in _FATAL_NAMES if hasattr(signal, name)]
_KILLED_BY = 128  # a shell reports this plus the number of the signal


@contextmanager
def handling(numbers: Iterable[int], handler: Callable[[int], object]) -> Iterator[None]:
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():  # only that one gets signals
            for number in numbers:
                before = signal.signal(number, lambda received, _: handler(received))
                restore.callback(signal.signal, number, before)
        yield


def unwinding_on_signals() -> AbstractContextManager[None]:
    """Make a fatal signal raise SystemExit within the block, so that `finally` blocks run."""
    unhandled = [number for number in _FATAL if signal.getsignal(number) == signal.SIG_DFL]
    return handling(unhandled, lambda number: sys.exit(_KILLED_BY + number))


@contextmanager
def signals_held() -> Iterator[None]:
    """Delay Ctrl+C and fatal signals until the block is over."""
    ignored = signal.SIG_IGN, None
    numbers = [number for number in (signal.SIGINT, *_FATAL) if signal.getsignal(number) not in ignored]
    held: list[int] = []
    try:
        with handling(numbers, held.append):
            yield
    finally:
        if held:
            signal.raise_signal(held[0])
