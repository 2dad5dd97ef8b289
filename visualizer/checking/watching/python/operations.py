"""Logs every put and take on anything that could be a queue."""

import queue
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, cast

from visualizer.search.events import NOBODY

from .. import limits
from ..searches import Operation
from ..trace import Ending, Trace, Value, hashable
from .cells import CellRecorder
from .probes import QueueSite
from .steps import StepRecorder
from .syntax import PUT_METHODS, TAKE_METHODS
from .values import ATOMS, Container

# How an item is taken. Where two overlap, the earlier is believed.
Way = Literal["own class", "pop", "index", "iterate"]

_COLLECTIONS = (list, deque, set)
_LIBRARY_QUEUES = (queue.Queue, queue.SimpleQueue)
_BULK_PUTS = ("extend", "extendleft", "update")
_REPEATS_WHEN_ENDLESS = 100  # of each item, on average


@dataclass(eq=False, slots=True)
class PythonOperation(Operation):
    """A put, or with a `way` a take. Its `item` is a copy."""

    container: Container
    site: QueueSite
    live: object  # the item itself, or what stands for a long one. It tells which put a take matches
    way: Way | None = None
    method: str = ""
    is_peek: bool = False  # a look at the front that no removal has followed
    contents: tuple[object, ...] | None = None  # before a take that may begin a search or a level

    def has_item_of(self, other: "PythonOperation") -> bool:
        return self.live is other.live

    def looping_step(self, trace: Trace) -> int:
        """Return the step that made it, in the loop that it serves. An iteration is a loop of its own."""
        return self.step if self.way == "iterate" else trace.looping_step(self.step)


class OperationRecorder:
    """Logs puts and takes. Each public method is a probe, whose first argument is the number of its site."""

    def __init__(
        self,
        sites: list[QueueSite],
        steps: StepRecorder,
        cells: CellRecorder,
        stop: Callable[[Ending], object],
    ) -> None:
        self.sites = sites
        self._steps = steps
        self._cells = cells
        self._stop = stop
        self.own_files: set[str] = set()
        self.reset()

    def reset(self) -> None:
        self.log: list[PythonOperation] = []
        self._containers = self._cells.containers
        self._copier = self._cells.copier
        self._heads: dict[tuple[Container, int], int] = {}
        self._peeks: dict[Container, list[PythonOperation]] = {}
        self._beginnings: dict[QueueSite, object] = {}

    def method(self, site: int, owner: Any, name: str) -> Any:
        method = getattr(owner, name)
        if type(owner) is super:
            owner = cast(Any, owner).__self__
        code = (
            None
            if type(owner) in _COLLECTIONS
            else getattr(getattr(method, "__func__", None), "__code__", None)
        )
        if code is not None and code.co_filename in self.own_files:
            return lambda *values, **named: self._call_own(site, owner, name, method, values, named)
        if isinstance(owner, _COLLECTIONS):
            if name in PUT_METHODS:
                return partial(
                    self._call_bulk_put if name in _BULK_PUTS else self._call_put, site, owner, method
                )
            if name in TAKE_METHODS or name == "discard":
                return partial(self._call_take, site, owner, name, method)
        if isinstance(owner, _LIBRARY_QUEUES) and name in PUT_METHODS | TAKE_METHODS:
            return lambda *values, **named: self._call_library(site, owner, name, method, values, named)
        if isinstance(owner, dict) and name == "get":
            return partial(self._cells.probes[self.sites[site].cell_site].get, owner, method)
        return method

    def _mark(self, site: int, owner: Any, item: object, is_member: bool = True) -> None:
        """Log a change of a set, or of a list that is used as one, as a write."""
        where = self.sites[site]
        if where.cell_site != NOBODY and (where.is_tested or isinstance(owner, set)):
            self._cells.probes[where.cell_site].note(owner, item, is_member)

    def _call_bulk_put(self, site: int, owner: Any, method: Any, *groups: Any) -> Any:
        return method(*[self.adding(site, owner, group) for group in groups])

    def _call_put(self, site: int, owner: Any, method: Any, *values: Any) -> None:
        size = len(owner)
        if values:
            self._mark(site, owner, values[-1])
        method(*values)
        if len(owner) > size:
            container = self._put(site, owner, values[-1]).container
            if size and not isinstance(owner, set) and owner[0] is not owner[-1]:
                container.grows_at_front = owner[0] is values[-1]

    def _call_take(self, site: int, owner: Any, name: str, method: Any, *values: Any) -> Any:
        is_by_value = name in ("remove", "discard") and bool(values)
        if is_by_value:
            self._mark(site, owner, values[0], is_member=False)
            if isinstance(owner, set):
                return method(*values)
        contents = self._unseen_contents(owner)
        result = method(*values)
        self._take(site, owner, values[0] if is_by_value else result, contents, len(owner))
        return result

    def _call_library(self, site: int, owner: Any, name: str, method: Any, values: Any, named: Any) -> Any:
        result = method(*values, **named)
        if name in TAKE_METHODS:
            self._log(site, owner, result, "pop")
            self._begin_if_first(self.log[-1])
        else:
            self._put(site, owner, values[0] if values else named["item"])
        return result

    def _call_own(self, site: int, owner: Any, name: str, method: Any, values: Any, named: Any) -> Any:
        result = method(*values, **named)
        values = *values, *named.values()
        if len(values) == 1:
            self._put(site, method.__self__, values[0], own_class=True).method = name
        elif not values and result is not None and not isinstance(result, bool):
            take = self._log(site, method.__self__, result, "own class", own_class=True)
            take.method = name
            self._begin_if_first(take)
        return result

    def adding(self, site: int, owner: Any, items: Any) -> Any:
        """Log what `extend` or `+=` is given."""
        if not isinstance(owner, _COLLECTIONS):
            return items
        if isinstance(items, Iterator):
            return self._adding_lazily(site, owner, items)
        if isinstance(items, (*_COLLECTIONS, tuple, str, frozenset, dict, range, type({}.keys()))):
            for item in items:
                self._add(site, owner, item)
        return items

    def _adding_lazily(self, site: int, owner: Any, items: Iterator[Any]) -> Iterator[Any]:
        for item in items:
            self._add(site, owner, item)
            yield item

    def _add(self, site: int, owner: Any, item: object) -> None:
        self._mark(site, owner, item)
        if not (isinstance(owner, set) and item in owner):
            self._put(site, owner, item)

    def joined(self, site: int, left: Any, right: Any, side: int) -> Any:
        result = left + right
        owner, added = (right, left) if side else (left, right)
        if type(owner) is list:
            self.adding(site, owner, added)
            self._containers.pass_on(owner, result)
        return result

    def without(self, site: int, owner: Any, end: int) -> Any:
        result = owner[:-1] if end else owner[1:]
        if type(owner) is list:
            self.deleting(site, owner, end)
            self._containers.pass_on(owner, result)
        return result

    def unpacked(self, owner: Any) -> None:
        """Note that after `u, *queue = queue` the new list is the one that was taken from."""
        if self.log and self.log[-1].way:
            self._containers.pass_on(self.log[-1].container.owner, owner)

    def deleting(self, site: int, owner: Any, end: int) -> None:
        if isinstance(owner, list | deque) and owner:
            self._take(site, owner, owner[end], self._unseen_contents(owner), len(owner) - 1)

    def peek(self, site: int, owner: Any) -> int:
        """Log `queue[0]`, which is the take if the item is removed further down. Return the index."""
        if type(owner) in (list, deque) and owner:
            peeks = self._peeks.setdefault(self._containers.of(owner), [])
            if not any(peek.site is self.sites[site] for peek in peeks):
                peek = self._log(site, owner, owner[0], "pop")
                peek.is_peek = True
                peeks.append(peek)
                peek.contents = self._unseen_contents(owner)
                if peek.contents:
                    self._cells.copy_again()
        return 0

    def index(self, site: int, owner: Any, index: Any) -> Any:
        """Log `queue[head]`, a take if the head has moved on by one or begins again. Return the index."""
        if type(owner) in (list, deque) and type(index) is int and 0 <= index < len(owner):
            item = owner[index]
            container = self._containers.of(owner)
            reader = container, self.sites[site].statement.loop
            head = self._heads.get(reader, -2)
            if index == head + 1:
                self._log(site, owner, item, "index")
            elif index != head and index in (0, 1):
                take = self._log(site, owner, item, "index")
                self._cells.copy_again()
                take.contents = None if container.is_array else self._contents(owner)[index:]
            else:
                return index
            self._heads[reader] = index
        return index

    def array_put(self, site: int, owner: Any, item: Any) -> None:
        if type(owner) is list:
            self._containers.of(owner).is_array = True
            self._put(site, owner, item)

    def iterate(self, site: int, items: Any) -> Iterator[Any]:
        statement = self.sites[site].statement
        may_be_level = isinstance(items, (*_COLLECTIONS, tuple, frozenset))
        contents = self._contents(items) if may_be_level else None
        for item in items:
            if may_be_level:
                take = self._log(site, items, item, "iterate")
                if contents:
                    take.contents, contents = contents, None
                    self._cells.copy_again()
            yield item
            self._steps.line(statement.number, self._steps.running_frame())

    def element(self, site: int, item: Any) -> Any:
        """Log an element of a comprehension that may be the next level."""
        self._put(site, self.sites[site], item).container.puts = 0
        return item

    def _copied(self, item: object) -> tuple[object, Value]:
        """Return the item and its copy. A long item is not kept alive: its Container stands for it."""
        before = self._copier.shortened
        copy = self._copier.copy(item)
        if self._copier.shortened == before:
            return item, copy
        container = self._containers.of(item)
        container.copy = copy
        return container, copy

    def _contents(self, owner: Any) -> tuple[object, ...]:
        if not self._copier.shortened and len(owner) > 1:
            return tuple(owner)
        return tuple(self._copied(item)[0] for item in owner)

    def copy(self, item: object) -> Value:
        """Return the copy of an item, or of the long item that a Container stands for."""
        return item.copy if isinstance(item, Container) else self._copier.copy(item)

    def _log(
        self, site: int, owner: object, item: object, way: Way | None, own_class: bool = False
    ) -> PythonOperation:
        where = self.sites[site]
        steps = self._steps
        if steps.call is None or steps.call.statement is not where.statement:
            steps.resume(where.statement)
        container = self._containers.of(owner, own_class)
        copy = item
        if type(item) not in ATOMS:
            item, copy = self._copied(item)
        operation = PythonOperation(steps.now, container, where.text, copy, where, item, way)
        self.log.append(operation)
        return operation

    def _put(self, site: int, owner: object, item: object, own_class: bool = False) -> PythonOperation:
        put = self._log(site, owner, item, None, own_class)
        container = put.container
        container.size += 1
        container.puts += 1
        if len(self.log) > limits.STEPS:
            self._stop("limit")
        if container.puts % limits.PUTS_BETWEEN_CHECKS == 0 and self._keeps_repeating(container):
            self._stop("endless")
        return put

    def _keeps_repeating(self, container: Container) -> bool:
        """Whether a queue that is taken from has been given the same few items over and over."""
        recent = [each for each in self.log[-4 * limits.PUTS_BETWEEN_CHECKS :] if each.container is container]
        takes = [each for each in recent if each.way]
        # A loop that began after the oldest of these is one of many short searches.
        if takes and self._steps.began_at(takes[-1].looping_step(self._steps.trace)) > recent[0].step:
            container.puts = 0
            return False
        items = {hashable(each.item) for each in recent}
        return bool(takes) and len(items) * _REPEATS_WHEN_ENDLESS < len(recent)

    def _unseen_contents(self, owner: Any) -> tuple[object, ...] | None:
        container = self._containers.of(owner)
        return self._contents(owner) if container.is_fresh or container.size != len(owner) else None

    def _take(
        self, site: int, owner: object, item: object, contents: tuple[object, ...] | None, left: int
    ) -> None:
        container = self._containers.of(owner)
        take = None
        if peeks := self._peeks.pop(container, None):
            line, token = self.sites[site].statement.place.line, self._copied(item)[0]
            earlier = (peek for peek in peeks if peek.site.statement.place.line <= line)
            take = next((peek for peek in earlier if peek.live is token), None)
        if take is None:
            take = self._log(site, owner, item, "pop")
            take.contents = contents
        take.is_peek = False
        self._begin_if_first(take)
        container.is_fresh = left == 0
        container.size = left

    def _begin_if_first(self, take: PythonOperation) -> None:
        beginning = take.container, self._steps.began_at(take.looping_step(self._steps.trace))
        if self._beginnings.get(take.site) != beginning:
            self._beginnings[take.site] = beginning
            self._cells.copy_again()
