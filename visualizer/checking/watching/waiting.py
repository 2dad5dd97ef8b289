"""Waiting for a watched program, unless the student gives up first."""

from threading import Event
from time import monotonic

from ..process import Child, Overrun

_SECONDS_BETWEEN_LOOKS = 0.1


def wait_for(child: Child, seconds: float, cancelled: Event | None) -> Overrun | None:
    """Like `child.wait`. Being cancelled counts as running out of time."""
    deadline = monotonic() + seconds
    while (overrun := child.wait(_SECONDS_BETWEEN_LOOKS)) == "time":
        if monotonic() >= deadline or (cancelled and cancelled.is_set()):
            break
    return overrun
