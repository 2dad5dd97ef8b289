"""Keeps every put and take on anything that could be a queue."""

import queue
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from .. import limits
from ..trace import Ending, Snapshot, Store, Value
from .probes import Site
from .snapshots import Snapshots
from .steps import StepRecorder
from .syntax import PUT_METHODS, TAKE_METHODS, Statement
from .values import Copier

# How an item is taken. Where two overlap, the earlier is believed.
Way = Literal["own class", "pop", "index", "iterate"]

_COLLECTIONS = (list, deque, set)
_LIBRARY_QUEUES = (queue.Queue, queue.SimpleQueue)
_BULK_PUTS = ("extend", "extendleft", "update")
_REPEATS_WHEN_ENDLESS = 100  # of each item, on average


@dataclass(eq=False, slots=True)
class Container:
    """A list or the like. It stays the same one through `queue = queue[1:]`."""

    owner: object  # the list itself, which is kept alive so that its id stays its own
    puts: int = 0
    is_fresh: bool = True  # what it holds has not all been seen to be put
    grows_at_front: bool = False
    is_array: bool = False
    size: int = 0  # after the last put or take that was seen
    peeks: list["Operation"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Operation:
    """A put, or with a `way` a take."""

    step: int
    site: Site
    statement: Statement  # the site's own, or in a helper function the one that called it from a loop
    scope: int
    container: Container
    item: object  # kept, so that its id tells which put a take matches
    copy: Value
    way: Way | None = None
    method: str = ""
    is_peek: bool = False  # a look at the front that no removal has followed
    contents: tuple[object, ...] | None = None  # before a take that may begin a search or a level
    snapshot: Snapshot | None = None


class OperationRecorder:
    """Each public method is a probe, whose first argument is the number of its site."""

    def __init__(self, sites: list[Site], steps: StepRecorder, stop: Callable[[Ending], object]) -> None:
        self._sites = sites
        self._steps = steps
        self._stop = stop
        self.own_files: set[str] = set()
        self.reset()

    def reset(self) -> None:
        self.log: list[Operation] = []
        self.stores: list[Store] = []
        self.copier = Copier()
        self._containers: dict[int, Container] = {}
        self._heads: dict[tuple[Container, Statement | None], int] = {}
        self._snapshots = Snapshots(self.copier)

    def method(self, site: int, owner: Any, name: str) -> Any:
        method = getattr(owner, name)
        code = getattr(getattr(method, "__func__", None), "__code__", None)
        if code is not None and code.co_filename in self.own_files:
            return lambda *values, **named: self._call_own(site, owner, name, method, values, named)
        if isinstance(owner, _COLLECTIONS):
            if name in _BULK_PUTS:
                return lambda *groups: method(*[self.adding(site, owner, group) for group in groups])
            if name in PUT_METHODS:
                return lambda *values: self._call_put(site, owner, method, values)
            if name in TAKE_METHODS:
                return lambda *values: self._call_take(site, owner, name, method, values)
        if isinstance(owner, _LIBRARY_QUEUES) and name in PUT_METHODS | TAKE_METHODS:
            return lambda *values, **named: self._call_library(site, owner, name, method, values, named)
        return method

    def _call_put(self, site: int, owner: Any, method: Any, values: tuple[Any, ...]) -> None:
        size = len(owner)
        method(*values)
        if len(owner) > size:
            container = self._put(site, owner, values[-1]).container
            if size and not isinstance(owner, set) and owner[0] is not owner[-1]:
                container.grows_at_front = owner[0] is values[-1]

    def _call_take(self, site: int, owner: Any, name: str, method: Any, values: tuple[Any, ...]) -> Any:
        contents = self._unseen_contents(owner)
        result = method(*values)
        if name != "remove":
            self._take(site, owner, result, contents, len(owner))
        elif not isinstance(owner, set):
            self._take(site, owner, values[0], contents, len(owner))
        return result

    def _call_library(self, site: int, owner: Any, name: str, method: Any, values: Any, named: Any) -> Any:
        result = method(*values, **named)
        if name in TAKE_METHODS:
            self._log(site, owner, result, "pop")
            self._begin_if_first(self.log[-1])
        elif values:
            self._put(site, owner, values[0])
        return result

    def _call_own(self, site: int, owner: Any, name: str, method: Any, values: Any, named: Any) -> Any:
        result = method(*values, **named)
        if len(values) == 1:
            self._put(site, method.__self__, values[0], own_class=True).method = name
        elif not values and result is not None and not isinstance(result, bool):
            take = self._log(site, method.__self__, result, "own class", own_class=True)
            take.method = name
            self._begin_if_first(take)
        return result

    def adding(self, site: int, owner: Any, items: Any) -> Any:
        """What `extend` or `+=` is given."""
        if not isinstance(owner, _COLLECTIONS):
            return items
        if isinstance(items, Iterator):
            return self._adding_lazily(site, owner, items)
        if isinstance(items, (*_COLLECTIONS, tuple, str, frozenset, dict, range, type({}.keys()))):
            for item in items:
                if not (isinstance(owner, set) and item in owner):
                    self._put(site, owner, item)
        return items

    def _adding_lazily(self, site: int, owner: Any, items: Iterator[Any]) -> Iterator[Any]:
        for item in items:
            if not (isinstance(owner, set) and item in owner):
                self._put(site, owner, item)
            yield item

    def joined(self, site: int, left: Any, right: Any, side: int) -> Any:
        result = left + right
        owner, added = (right, left) if side else (left, right)
        if type(owner) is list:
            self.adding(site, owner, added)
            self._pass_on(owner, result)
        return result

    def without(self, site: int, owner: Any, end: int) -> Any:
        result = owner[:-1] if end else owner[1:]
        if type(owner) is list:
            self.deleting(site, owner, end)
            self._pass_on(owner, result)
        return result

    def unpacked(self, owner: Any) -> None:
        """After `u, *queue = queue`, the new list is the one that was taken from."""
        if self.log and self.log[-1].way:
            self._pass_on(self.log[-1].container.owner, owner)

    def deleting(self, site: int, owner: Any, end: int) -> None:
        if isinstance(owner, list | deque) and owner:
            self._take(site, owner, owner[end], self._unseen_contents(owner), len(owner) - 1)

    def peek(self, site: int, owner: Any) -> Any:
        """`queue[0]`, which is the take if the item is removed further down."""
        item = owner[0]
        if type(owner) in (list, deque):
            peeks = self._container(owner).peeks
            if not any(peek.site is self._sites[site] for peek in peeks):
                peek = self._log(site, owner, item, "pop")
                peek.is_peek = True
                peeks.append(peek)
                peek.contents = self._unseen_contents(owner)
                if peek.contents:
                    self._add_snapshot(peek)
        return item

    def index(self, site: int, owner: Any, index: Any) -> Any:
        """`queue[head]` is a take when the head has moved on by one, or begins again."""
        item = owner[index]
        if type(owner) in (list, deque) and type(index) is int:
            container = self._container(owner)
            reader = container, self._sites[site].statement.loop
            head = self._heads.get(reader, -2)
            if index == head + 1:
                self._log(site, owner, item, "index")
            elif index != head and index in (0, 1):
                take = self._log(site, owner, item, "index")
                self._add_snapshot(take)
                take.contents = None if container.is_array else tuple(owner)[index:]
            else:
                return item
            self._heads[reader] = index
        return item

    def array_put(self, site: int, owner: Any, item: Any) -> None:
        if type(owner) is list:
            self._container(owner).is_array = True
            self._put(site, owner, item)

    def iterate(self, site: int, items: Any) -> Iterator[Any]:
        statement = self._sites[site].statement
        may_be_level = isinstance(items, (*_COLLECTIONS, tuple, frozenset))
        contents = tuple(items) if may_be_level else None
        for item in items:
            if may_be_level:
                take = self._log(site, items, item, "iterate")
                if contents:
                    take.contents, contents = contents, None
                    self._add_snapshot(take)
            yield item
            self._steps.line(statement.number, self._steps.running_frame())

    def element(self, site: int, item: Any) -> Any:
        """An element of a comprehension that may be the next level."""
        self._put(site, self._sites[site], item).container.puts = 0
        return item

    def store(self, site: int, key: Any, value: Any) -> None:
        where = self._sites[site]
        if where.is_tested or where.counts_moves:
            number = value if isinstance(value, int | float) else None
            key = self.copier.copy(key)
            self.stores.append(
                Store(self._steps.now, where.text, key, number, where.is_tested, where.counts_moves)
            )

    def _container(self, owner: object, own_class: bool = False) -> Container:
        key = -id(owner) if own_class else id(owner)  # a subclass of list is watched in both ways
        if key not in self._containers:
            self._containers[key] = Container(owner)
        return self._containers[key]

    def _pass_on(self, old: object, new: object) -> None:
        container = self._container(old)
        del self._containers[id(old)]
        container.owner = new
        self._containers[id(new)] = container

    def _log(
        self, site: int, owner: object, item: object, way: Way | None, own_class: bool = False
    ) -> Operation:
        where = self._sites[site]
        steps = self._steps
        if steps.call is None or steps.call.statement is not where.statement:
            steps.resume(where.statement)
        assert steps.call
        call = steps.call if way == "iterate" else steps.call.looping()
        container = self._container(owner, own_class)
        copy = self.copier.copy(item)
        operation = Operation(steps.now, where, call.statement, call.scope, container, item, copy, way)
        self.log.append(operation)
        return operation

    def _put(self, site: int, owner: object, item: object, own_class: bool = False) -> Operation:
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
        recent = [
            each for each in self.log[-10 * limits.PUTS_BETWEEN_CHECKS :] if each.container is container
        ]
        takes = [each for each in recent if each.way]
        if takes and self._steps.began_at(takes[-1].statement) > recent[0].step:  # many short searches
            container.puts = 0
            return False
        return bool(takes) and len({repr(each.copy) for each in recent}) * _REPEATS_WHEN_ENDLESS < len(recent)

    def _unseen_contents(self, owner: Any) -> tuple[object, ...] | None:
        container = self._container(owner)
        return tuple(owner) if container.is_fresh or container.size != len(owner) else None

    def _take(
        self, site: int, owner: object, item: object, contents: tuple[object, ...] | None, left: int
    ) -> None:
        container = self._container(owner)
        line = self._sites[site].statement.node.lineno
        earlier = (peek for peek in container.peeks if peek.site.statement.node.lineno <= line)
        take = next((peek for peek in earlier if peek.item is item), None)
        if take is None:
            take = self._log(site, owner, item, "pop")
            take.contents = contents
        take.is_peek = False
        self._begin_if_first(take)
        container.peeks.clear()
        container.is_fresh = left == 0
        container.size = left

    def _begin_if_first(self, take: Operation) -> None:
        beginning = take.container, self._steps.began_at(take.statement)
        if take.snapshot is None and self._snapshots.is_new(take.site, beginning):
            self._add_snapshot(take, beginning)

    def _add_snapshot(self, take: Operation, beginning: object = None) -> None:
        take.snapshot = self._snapshots.take(take.site, self._steps.call, beginning)
