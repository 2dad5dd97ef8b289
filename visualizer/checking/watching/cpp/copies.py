"""Copies each table into the Trace as it was when each search began, cut down to the part that is used.

`int grid[105][105]` may hold a map of 3 rows that counts from 1. The rest of it is None, or is left off.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from math import prod
from operator import itemgetter
from typing import NamedTuple

from ..trace import Accesses, Reference, Value
from .log import Array, Log

Key = tuple[int, ...]
Box = list[range]  # for each index

_SMALL_TABLE = 2_500  # cells. One with an initialiser is then shown whole
_LARGEST_BOX = 5_000_000
_DENSE = 0.7


class _Use(NamedTuple):
    step: int
    key: Key
    value: Value
    log: Accesses


def add_copies(log: Log) -> None:
    trace = log.trace
    queues = {name for run in trace.runs for name in run.queue.split(", ")}
    beginnings = sorted(run.turns[0].taken_at for run in trace.runs)
    logs: defaultdict[int, list[Accesses]] = defaultdict(list)
    for each in trace.accesses:
        for table in set(each.tables) if each.site.table and each.site.table not in queues else ():
            logs[table].append(each)
    sizes = {id(each): len(set(each.tables)) for each in trace.accesses}
    for table, own in logs.items():
        copies = log.copies.get(table, [])
        # The first copy of each search, and the one before it in case there was none.
        firsts = {bisect_left(copies, step, key=itemgetter(0)) for step in beginnings}
        wanted = sorted({min(at, len(copies) - 1) for at in firsts}) if copies else []
        usage = _Usage(log, table, [each for each in own if sizes[id(each)] <= 100], beginnings)
        found = [(copies[at][0], usage.cut(log.copy(copies[at][1]), copies[at][0])) for at in wanted]
        if usage.depth > 1 and all(_holds_no_cells(copy) for _, copy in found):
            found = usage.copies_as_observed()
        if found:
            trace.copies[table] = found


def _holds_no_cells(copy: Value) -> bool:
    return copy is None or (
        isinstance(copy, tuple) and all(row is None or type(row) is Reference for row in copy)
    )


class _Usage:
    """The cells of one table that the program uses. Each new filling of the table begins a *period*."""

    def __init__(self, log: Log, table: int, logs: list[Accesses], beginnings: list[int]) -> None:
        self._trace = log.trace
        self._table = table
        self._logs = [each for each in logs if each.keys[0] and all(isinstance(i, int) for i in each.keys[0])]
        self._beginnings = beginnings
        self.depth = max((len(each.keys[0]) for each in self._logs), default=0)
        self._fills = self._find_fills()
        self._box = cache(self._find_box)

    def _uses(self, logs: Iterable[Accesses], first: int = 0, end: int = 2**62) -> Iterator[_Use]:
        for log in logs:
            span = range(bisect_left(log.steps, first), bisect_left(log.steps, end))
            yield from (
                _Use(log.steps[at], log.keys[at], log.values[at], log)
                for at in span
                if log.tables[at] == self._table
            )

    def _find_fills(self) -> list[list[_Use]]:
        """Return the writes of each run of the loop that fills the table before the first search."""
        writes = [log for log in self._logs if log.site.action == "write"]
        first = min(writes, key=lambda log: log.steps[0], default=None)
        if first is None or first.steps[0] >= self._beginnings[0]:
            return []
        statements, fills = self._trace.statements, list[list[_Use]]()
        loop = statements[first.site.statement].loop
        together = (log for log in writes if statements[log.site.statement].loop == loop)
        for use in sorted(self._uses(together), key=itemgetter(0)):
            searches = (bisect_left(self._beginnings, each.step) for each in (use, *(fills or [[]])[-1][-1:]))
            if not fills or (use.key == fills[-1][0].key and len(set(searches)) > 1):
                fills.append([])
            fills[-1].append(use)
        return fills

    def _period(self, step: int) -> int:
        return max(bisect_right([fill[0].step for fill in self._fills], step) - 1, 0)

    def _span(self, period: int) -> list[int]:
        starts = [0, *(fill[0].step for fill in self._fills[1:]), 2**62]
        return starts[period : period + 2]

    def _find_box(self, period: int) -> tuple[Box, bool]:
        """Return the box of the cells that are used, and whether the program filled it with a loop."""
        fill = self._fills[period] if self._fills else []
        filled = {use.key for use in fill}
        box = _box_of(filled)
        is_filled = len(filled) > 1 and max(each.start for each in box) <= 1
        is_filled = is_filled and len(filled) >= _DENSE * prod(map(len, box))
        is_input = any(not use.log.site.writes_literal or use.value != fill[0].value for use in fill)
        if is_filled and is_input:
            writes = [
                log for log in self._logs if log.site.action == "write" and len(log.keys[0]) == len(box)
            ]
            return _box_of({use.key for use in self._uses(writes, *self._span(period))}), True
        deepest = (log for log in self._logs if len(log.keys[0]) == self.depth)
        return _box_of({use.key for use in self._uses(deepest, *self._span(period))}), is_filled

    def cut(self, copy: Value, step: int) -> Value:
        if not isinstance(copy, tuple) or (type(copy) is not Array and self.depth < 2):
            return copy
        period = self._period(step)
        if type(copy) is not Array:  # a vector is as large as it was made, unless input filled only a part
            is_read_in = self._fills and not self._fills[period][0].log.site.writes_literal
            box, is_filled = self._box(period) if is_read_in else ([], False)
            return _cut(copy, box) if is_filled and copy and isinstance(copy[0], tuple) else copy
        box, is_filled = self._box(period)
        lengths: list[int] = []
        filler: Value = copy
        while type(filler) is Array and filler.members:
            lengths.append(filler.length)
            filler = filler.members[-1]
        contents = [] if is_filled else [key for key, value in _cells(copy) if value != filler]
        if any(
            len(key) > len(box) or any(i not in r for i, r in zip(key, box, strict=False)) for key in contents
        ):
            is_whole = isinstance(filler, int) and prod(lengths) <= _SMALL_TABLE
            corners = [tuple(each[end] for each in box[: len(lengths)]) for end in (0, -1) if box]
            box = list(map(range, lengths)) if is_whole else _box_of([*contents, *corners])
        return _cut(copy, box)

    def copies_as_observed(self) -> list[tuple[int, Value]]:
        """Make the copies of a table that is reached through pointers, from its reads and writes."""
        copies = []
        for period, step in {self._period(step): step for step in reversed(self._beginnings)}.items():
            cells: dict[Key, Value] = {}
            logs = [log for log in self._logs if len(log.keys[0]) == self.depth and not log.site.field]
            for use in sorted(self._uses(logs, *self._span(period)), key=itemgetter(0)):
                if use.step < step:
                    cells[use.key] = use.value
                else:  # it held what is read, unless a write came first
                    cells.setdefault(use.key, use.value if use.log.site.action == "read" else None)
            if cells and (box := self._box(period)[0]):
                copies.append((step, _nested(cells, box, ())))
        return copies[::-1]


def _box_of(keys: Iterable[Key]) -> Box:
    columns = zip(*keys, strict=False)
    box = [range(max(min(column), 0), max(*column, 0) + 1) for column in columns]
    return box if prod(each.stop for each in box) <= _LARGEST_BOX else []


def _cells(value: Value, key: Key = ()) -> Iterator[tuple[Key, Value]]:
    if type(value) is not Array:
        yield key, value
        return
    for index, member in enumerate(value.members):
        yield from _cells(member, (*key, index))


def _cut(value: Value, box: Box) -> Value:
    """Return the members inside the box. A row of letters ends at its NUL."""
    if type(value) is Array:
        length, member = value.length, value.at
        is_text = any(type(each) is str and len(each) == 1 for each in value.members[:2])
    elif type(value) is tuple and box:
        length, member, is_text = len(value), partial(tuple.__getitem__, value), False
    else:
        return value
    wanted = box[0] if box else range(len(value.members))
    row = [_cut(member(at), box[1:]) if at in wanted else None for at in range(min(wanted.stop, length))]
    if is_text:
        end = row.index(0, 1) if 0 in row[1:] else len(row)
        return tuple(None if letter == 0 else letter for letter in row[:end])
    return tuple(row)


def _nested(cells: dict[Key, Value], box: Box, key: Key) -> Value:
    if len(key) == len(box):
        return cells.get(key)
    wanted = box[len(key)]
    return tuple(_nested(cells, box, (*key, at)) if at in wanted else None for at in range(wanted.stop))
