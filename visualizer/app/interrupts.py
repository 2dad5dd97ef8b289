"""Ctrl+C in the terminal, and the signals that end the program."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from visualizer.signals import handling, unwinding_on_signals


@contextmanager
def handling_interrupts(on_ctrl_c: Callable[[], object]) -> Iterator[None]:
    with handling([signal.SIGINT], lambda _: on_ctrl_c()), unwinding_on_signals():
        yield


def tell_terminal(text: str) -> None:
    with suppress(OSError):  # it may have been closed
        print(text, file=sys.stderr, flush=True)
