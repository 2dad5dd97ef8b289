"""The program's tables as one search used them: what each held, and each read and write of a cell."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from visualizer.search.events import NOBODY

from .items import Path, column_at, members
from .trace import Accesses, Key, Omitted, QueueRun, Reference, Trace, Turn, Value

# What tells a table in every search by one piece of code: its name, and how many indexes it is given.
TableLabel = tuple[str, int]

LEAD_UP = 200  # the steps before a search in which its start is marked
_MOST_TABLES_AT_A_SITE = 4  # a site that meets more, as `v in path` does, counts as one table


class TableKeying(NamedTuple):
    """The way in which a table is keyed by the nodes: each part of its key is a part of the item, plus
    `offset`.
    """

    key_paths: tuple[Path, ...] = ()
    item_paths: tuple[Path, ...] = ()  # none for a table that is not keyed by the nodes
    offset: int = 0


class Write(NamedTuple):
    step: int
    value: Value


class History(dict[Key, list[Write]]):
    """The writes to each cell of a table, in order."""

    def last(self, key: Key, first: int, end: int) -> Write | None:
        """Return the last write to a cell from the step `first` up to `end`."""
        writes = self.get(key, ())
        count = bisect_left(writes, end, key=itemgetter(0))
        return writes[count - 1] if count and writes[count - 1].step >= first else None


class ProgramTable:
    """One list, dict, set or array, or one attribute of every object, with its accesses during one search."""

    def __init__(self, trace: Trace, run: QueueRun, number: int, logs: list[Accesses]) -> None:
        self.trace = trace
        self.number = number
        self.logs = logs
        site = max(logs, key=lambda log: len(log.steps)).site
        self.field = site.field
        self.name = f"{site.table}.{site.field}" if site.field else site.table
        self.depth = len(logs[0].keys[0])
        self.keying = TableKeying()
        self._begins = run.turns[run.starts_in_hand].taken_at
        self._ends = run.turns[-1].ends_at
        self.reads = [log for log in logs if log.site.action != "write"]
        self.writes = [log for log in logs if log.site.action == "write"]
        self._flat: dict[Accesses, list[Key]] = {}

    @property
    def label(self) -> TableLabel:
        return self.name, self.depth

    @property
    def item_paths(self) -> tuple[Path, ...]:
        return self.keying.item_paths

    @cached_property
    def is_written(self) -> bool:
        """Whether the search changes it, once it has begun."""
        return any(log.steps[-1] >= self._begins for log in self.writes)

    @cached_property
    def is_membership(self) -> bool:
        """Whether it is a set, or is used as one."""
        is_only_tested = all(log.site.action == "test" for log in self.reads)
        has_truths = all(type(log.values[0]) is bool for log in self.writes)
        return isinstance(self.copy, frozenset) or (bool(self.reads) and is_only_tested and has_truths)

    def keys(self, log: Accesses) -> list[Key]:
        """Return the keys of one site, in the parts and the numbers of the items."""
        if log not in self._flat:
            self._flat[log] = self.flatten(log.keys)
        return self._flat[log]

    def reads_between(self, first: int, end: int) -> list[tuple[int, Key, Value]]:
        """Return the step, the key and the value of each read in that span, in order."""
        reads: list[tuple[int, Key, Value]] = []
        for log in self.reads:
            span = log.span(first, end)
            reads += zip(log.steps[span], self.keys(log)[span], log.values[span], strict=True)
        return sorted(reads, key=itemgetter(0))

    def reads_in(self, turn: Turn) -> list[tuple[int, Key, Value]]:
        return self.reads_between(turn.taken_at, turn.ends_at)

    def flatten(self, keys: list[Key], keying: TableKeying | None = None) -> list[Key]:
        paths, _, offset = keying or self.keying
        if paths and paths != tuple((index,) for index in range(self.depth)):
            keys = list(zip(*(column_at(keys, path, self.trace.objects) for path in paths), strict=True))
        if offset:
            return [tuple([part - offset if type(part) is int else None for part in key]) for key in keys]
        return keys

    @cached_property
    def _copy(self) -> tuple[int, Value]:
        """The copy that was made as the search began, or else the latest before it, with its step."""
        copies = self.trace.copies.get(self.number, [])
        position = bisect_left(copies, self._begins, key=itemgetter(0))
        first_use = min((at for log in self.logs for at in _from(log.steps, self._begins)), default=-1)
        if position < len(copies) and copies[position][0] <= first_use:
            return copies[position]
        return copies[position - 1] if position else (self._ends, None)

    @property
    def copy(self) -> Value:
        return self._copy[1]

    def cells_of(self, copy: Value, depth: int | None = None) -> dict[Key, Value]:
        """Return the cells of a copy by their indexes, going `depth` indexes deep."""
        if self.is_membership and isinstance(copy, tuple):
            return {(member,): True for member in copy if not isinstance(member, dict)}
        cells: dict[Key, Value] = {(): copy}
        for _ in range(depth or self.depth):
            cells = {(*key, index): cell for key, row in cells.items() for index, cell in _cells_in(row)}
        if self.field and depth is None:
            return {key: members(cell, self.trace.objects).get(self.field) for key, cell in cells.items()}
        return cells

    @cached_property
    def own_history(self) -> History:
        """The writes of this search and its lead-up, by their keys in the parts of the items."""
        return self._history_of(self.writes)

    @cached_property
    def history(self) -> History:
        """The writes of the whole run."""
        if self.number == NOBODY or self.field:  # it is known by its own sites only
            return self.own_history
        logs = (log for log in self.trace.accesses if log.site.action == "write" and not log.site.field)
        alike = (log for log in logs if len(log.keys[0]) == self.depth)
        own = [_selected(log, [each == self.number for each in log.tables]) for log in alike]
        has_more = sum(len(log.steps) for log in own) > sum(len(log.steps) for log in self.writes)
        return self._history_of(own) if has_more else self.own_history

    def _history_of(self, logs: Iterable[Accesses]) -> History:
        writes: list[tuple[int, Key, Value]] = []
        for log in logs:
            writes += zip(log.steps, self.flatten(log.keys), log.values, strict=True)
        history = History()
        for step, key, value in sorted(writes, key=itemgetter(0)):
            history.setdefault(key, []).append(Write(step, value))
        return history

    def flat_cells(self, copy: Value) -> dict[Key, Value]:
        cells = self.cells_of(copy)
        return dict(zip(self.flatten(list(cells)), cells.values(), strict=True))

    @cached_property
    def at_start(self) -> dict[Key, Value]:
        """Each cell's value at the first take, by its key in the parts of the items."""
        copied_at, copy = self._copy
        # An object is described as the run leaves it, so only an access shows what it held before.
        cells = {} if self.field and self.is_written else self.flat_cells(copy)
        is_unknown = copy is None or self.field
        for log in self.reads if is_unknown else ():
            if log.site.action == "read" or self.is_membership:
                for step, key, value in zip(log.steps, self.keys(log), log.values, strict=True):
                    if self.history.last(key, self._begins, step) is None:
                        cells[key] = value
        for key in self.history if is_unknown or copied_at < self._begins else ():
            if write := self.history.last(key, 0 if is_unknown else copied_at, self._begins):
                cells[key] = write.value
        return cells

    def value_at(self, key: Key, step: int) -> Value:
        """Return what a cell holds once that step is done, or None if the run does not show it."""
        if write := self.history.last(key, self._earlier[0], step + 1):
            is_current = write.step >= self._begins or step < self._begins
            return write.value if is_current else self.at_start.get(key)
        is_still_to_be_set = step < self._begins and self.history.last(key, step + 1, self._begins)
        return (self._earlier[1] if is_still_to_be_set else self.at_start).get(key)

    @cached_property
    def _earlier(self) -> tuple[int, dict[Key, Value]]:
        """The cells before the start was marked in them, with the step of that copy."""
        copies = [copy for copy in self.trace.copies.get(self.number, []) if copy[0] < self._begins]
        return (copies[-1][0], self.flat_cells(copies[-1][1])) if copies and not self.field else (-1, {})


def _from(steps: list[int], first: int) -> list[int]:
    position = bisect_left(steps, first)
    return steps[position : position + 1]


def _cells_in(row: Value) -> Iterator[tuple[Value, Value]]:
    if isinstance(row, dict):
        return iter(row.items())
    if isinstance(row, frozenset):
        return ((member, True) for member in row)
    return enumerate(row if isinstance(row, tuple | str) else ())


def tables_of(trace: Trace, run: QueueRun, holds_objects: bool) -> list[ProgramTable]:
    """Return the tables that a search uses, in the order of their first use in its turns."""
    begins, ends = run.turns[0].taken_at, run.turns[-1].ends_at
    first = min(begins, run.entries[0].put_at) - LEAD_UP
    logs = [
        part
        for log in trace.accesses
        if log.site.table not in run.queue.split(", ")
        or log.site.action == "test"
        or log.site.indexes == ("…",)
        for part in _by_table(_between(log, first, ends))
    ]
    groups: dict[tuple[int, str, str, int], list[Accesses]] = {}
    for log in logs if holds_objects else [_as_cells_of_the_holder(log, logs, begins) for log in logs]:
        number = log.tables[0] if log.tables[0] == log.tables[-1] else NOBODY
        name = log.site.table if number == NOBODY else ""
        groups.setdefault((number, name, log.site.field, len(log.keys[0])), []).append(log)
    first_uses = {
        group: min(uses)
        for group, logs in groups.items()
        if (uses := [step for log in logs for step in _from(log.steps, begins)])
    }
    in_order = sorted(first_uses, key=first_uses.__getitem__)
    return [ProgramTable(trace, run, group[0], groups[group]) for group in in_order]


def _selected(log: Accesses, is_wanted: list[bool]) -> Accesses:
    columns: tuple[list[Value], ...] = log.steps, log.tables, log.keys, log.values
    return Accesses(log.site, *(list(compress(column, is_wanted)) for column in columns))


def _between(log: Accesses, first: int, end: int) -> Accesses:
    span = log.span(first, end)
    return Accesses(log.site, log.steps[span], log.tables[span], log.keys[span], log.values[span])


def _by_table(log: Accesses) -> list[Accesses]:
    numbers = dict.fromkeys(log.tables)
    if len(numbers) == 1 or len(numbers) > _MOST_TABLES_AT_A_SITE:
        return [log]
    return [_selected(log, [each == number for each in log.tables]) for number in numbers]


def _as_cells_of_the_holder(log: Accesses, logs: list[Accesses], begins: int) -> Accesses:
    """Treat an object's attribute as a cell of the table that holds the object.

    After `town = towns[name]`, `town.seen` is `towns[name].seen`.
    """
    if log.site.table:
        return log
    holders = [each for each in logs if each.site.table and isinstance(each.values[0], Reference)]
    holder = next((each for each in holders if not each.site.field and log.keys[-1][0] in each.values), None)
    if holder is None:
        return log
    same = (each for each in holders if each.tables[0] == holder.tables[0] and not each.site.field)
    cells = (cell for each in same for cell in zip(each.values, each.keys, strict=True))
    keys = {thing: key for thing, key in cells if isinstance(thing, Reference)}
    is_shared = len(set(keys.values())) < len(keys)  # each link of a list was once its head
    if is_shared or not all(thing in keys for (thing,) in log.keys[bisect_left(log.steps, begins) :]):
        return log
    log = _selected(log, [thing in keys for (thing,) in log.keys])
    site = log.site._replace(table=holder.site.table, indexes=holder.site.indexes)
    return Accesses(
        site, log.steps, holder.tables[:1] * len(log.steps), [keys[key[0]] for key in log.keys], log.values
    )


def is_collection(value: Value) -> bool:
    """Whether it is a row whose members are all known."""
    is_shortened = isinstance(value, tuple) and bool(value) and isinstance(value[0], Omitted)
    return isinstance(value, tuple | frozenset | dict) and not is_shortened
