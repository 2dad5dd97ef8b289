"""Slow work on a thread, so that the window stays alive."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Job(Generic[T]):
    """A job that nobody waits for any more runs to its end unseen, and does not hold up quitting."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.error: Exception | None = None
        self._results: list[T] = []
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._results.append(work())
        except Exception as error:
            self.error = error

    def wait(self, seconds: float = 0) -> bool:
        """Returns whether it is done."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def result(self) -> T:
        if self.error:
            raise self.error
        return self._results[0]
