"""Gives each of the program's lists, sets and other containers an identity that outlives it."""

import sys
from dataclasses import dataclass
from itertools import count

from ..trace import Value

_FEWEST_TO_SWEEP = 256
_OWN_REFERENCES = 2  # that of the Container, and the argument of `getrefcount`


@dataclass(eq=False, slots=True)
class Container:
    """A list or the like. It stays the same one through `queue = queue[1:]`."""

    owner: object  # the list itself, kept alive so that its id stays its own. None once the program drops it
    number: int
    is_set: bool
    # As a queue:
    puts: int = 0
    is_fresh: bool = True  # what it holds has not all been seen to be put
    grows_at_front: bool = False
    is_array: bool = False
    size: int = 0  # after the last put or take that was seen
    # As a table: the number of the search for which it was last copied.
    copied_for: int = -1
    # As a long item in a queue:
    copy: Value = None


class Containers:
    """Finds the Container of an object."""

    def __init__(self) -> None:
        self._by_id: dict[int, Container] = {}
        self._numbers = count()
        self._sweep_at = _FEWEST_TO_SWEEP

    def of(self, owner: object, own_class: bool = False) -> Container:
        key = -id(owner) if own_class else id(owner)  # a subclass of list is watched in both ways
        container = self._by_id.get(key)
        if container is None:
            if len(self._by_id) >= self._sweep_at:
                self._sweep()
            container = Container(owner, next(self._numbers), isinstance(owner, set | frozenset))
            self._by_id[key] = container
        return container

    def pass_on(self, old: object, new: object) -> None:
        """Let a new list go on as the old one."""
        container = self.of(old)
        del self._by_id[id(old)]
        container.owner = new
        self._by_id[id(new)] = container

    def _sweep(self) -> None:
        """Free what the program has dropped, such as the path in each item that has left the queue."""
        for key, container in list(self._by_id.items()):
            if sys.getrefcount(container.owner) <= _OWN_REFERENCES:
                container.owner = None
                del self._by_id[key]
        self._sweep_at = max(2 * len(self._by_id), _FEWEST_TO_SWEEP)
