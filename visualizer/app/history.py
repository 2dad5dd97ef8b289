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
        self.current = first
        self._size = size
        self._undos: deque[tuple[T, int]] = deque(maxlen=_MOST_STEPS)
        self._redos: list[tuple[T, int]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def add(self, version: T, size: int) -> None:
        """Add a version, which holds `size` bytes of memory."""
        self._undos.append((self.current, self._size))
        self._redos.clear()
        self.current, self._size = version, size
        while len(self._undos) > 1 and sum(held for _, held in self._undos) > MOST_BYTES:
            self._undos.popleft()

    def undo(self) -> T:
        self._redos.append((self.current, self._size))
        self.current, self._size = self._undos.pop()
        return self.current

    def redo(self) -> T:
        self._undos.append((self.current, self._size))
        self.current, self._size = self._redos.pop()
        return self.current
