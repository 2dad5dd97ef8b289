"""Waiting for a watched program, unless the student gives up first."""

from threading import Event
from time import monotonic, sleep

from ..process import Child, Overrun

_SECONDS_BETWEEN_LOOKS = 0.1


def wait_for(
    child: Child, seconds: float, cancelled: Event | None, limits_itself: bool = False
) -> Overrun | None:
    """Like `child.wait`. Being cancelled counts as running out of time.

    A child that limits its own memory is left to do so, since it then keeps its steps.
    """
    deadline = monotonic() + seconds
    while (overrun := child.wait(_SECONDS_BETWEEN_LOOKS)) == "time" or (
        limits_itself and overrun == "memory"
    ):
        if monotonic() >= deadline or (cancelled and cancelled.is_set()):
            break
        if overrun == "memory":  # `child.wait` did not wait
            sleep(_SECONDS_BETWEEN_LOOKS)
    return overrun
