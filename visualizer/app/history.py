"""Undo and redo, within a limit on the memory that they hold."""

import sys
from collections import deque
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")

MOST_BYTES = 200_000_000
_MOST_STEPS = 1000
_SAMPLE_SIZE = 16


def estimated_bytes(value: object) -> int:
    """Return the memory that a value holds. A container is judged by its first few items."""
    own = sys.getsizeof(value)
    if not isinstance(value, tuple | list | dict) or not value:
        return own
    items = value.items() if isinstance(value, dict) else value
    sample = [estimated_bytes(item) for item in islice(items, _SAMPLE_SIZE)]
    return own + len(value) * sum(sample) // len(sample)


class History(Generic[T]):
    """The versions of a puzzle. The oldest are forgotten first, and the last change can always be undone."""

    def __init__(self, first: T, size: int) -> None:
        self._current = first, size
        self._undos: deque[tuple[T, int]] = deque(maxlen=_MOST_STEPS)
        self._redos: list[tuple[T, int]] = []

    @property
    def current(self) -> T:
        return self._current[0]

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def add(self, version: T, size: int) -> None:
        """Add a version, which holds `size` bytes of memory."""
        self._undos.append(self._current)
        self._redos.clear()
        self._current = version, size
        while len(self._undos) > 1 and sum(held for _, held in self._undos) > MOST_BYTES:
            self._undos.popleft()

    def amend(self, version: T) -> None:
        """Replace the current version, without a step to undo."""
        self._current = version, self._current[1]

    def undo(self) -> None:
        self._redos.append(self._current)
        self._current = self._undos.pop()

    def redo(self) -> None:
        self._undos.append(self._current)
        self._current = self._redos.pop()
