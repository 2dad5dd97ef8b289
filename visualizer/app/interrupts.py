"""Ctrl+C in the terminal, and the signals that end the program."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from visualizer.signals import unwinding_on_signals


@contextmanager
def handling_interrupts(on_ctrl_c: Callable[[], object]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        yield
        return
    before = signal.signal(signal.SIGINT, lambda *_: on_ctrl_c())
    try:
        with unwinding_on_signals():
            yield
    finally:
        signal.signal(signal.SIGINT, before)


def tell_terminal(text: str) -> None:
    with suppress(OSError):  # it may have been closed
        print(text, file=sys.stderr, flush=True)
