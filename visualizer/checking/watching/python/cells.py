"""Logs each read and write of a cell of a table, and copies each table as a search begins to use it."""

from collections import deque
from enum import Enum
from typing import Any

from visualizer.search.events import NOBODY

from ..trace import Accesses, Key, Omitted, Site, Statement, Value, hashable
from .steps import StepRecorder
from .values import ATOMS, CODE, LONGEST_COPY, Containers, Copier, is_array

# These count the values that are copied.
_LARGEST_TABLE = 5_000_000
_FREE_FOR_A_SITE = 200_000  # beyond that, a site may copy one value for every two steps
_LEAST_COST = 100

_COLLECTIONS = (list, tuple, deque, set, frozenset, dict)
_NO_OBJECTS = (*CODE, *_COLLECTIONS, complex, Enum)  # whose attributes are no cells
_NO_TABLE = object()
_are_atoms = ATOMS.issuperset


class CellRecorder:
    """Holds the probe of every site, and the copies of the tables."""

    def __init__(self, steps: StepRecorder) -> None:
        self.steps = steps
        self.probes: list[CellProbe] = []
        self.reset()

    def reset(self) -> None:
        self.copier = Copier()
        self.containers = Containers()
        self.copies: dict[int, list[tuple[int, Value]]] = {}
        self.keys: dict[Key, Key] = {}  # one tuple for all accesses of a cell, which saves much memory
        self.search_number = 0
        self.active: list[CellProbe] = []  # those that have run since the search began
        for probe in self.probes:
            probe.reset()

    def add_site(self, site: Site, statement: Statement) -> int:
        self.probes.append(CellProbe(self, site, statement))
        return len(self.probes) - 1

    def copy_again(self) -> None:
        """Copy each table again when it is next used, since a search may be beginning."""
        self.search_number += 1
        for probe in self.active:
            probe.table = _NO_TABLE
        self.active.clear()

    def holds(self, site: int, item: object, table: Any) -> bool:
        """Log and answer `item in table`."""
        is_member = item in table
        if isinstance(table, _COLLECTIONS):
            self.probes[site].note(table, item, is_member)
        return is_member

    def accesses(self) -> list[Accesses]:
        logs = ((probe.site, probe.log) for probe in self.probes if probe.log)
        return [Accesses(site, log[0::4], log[1::4], log[2::4], log[3::4]) for site, log in logs]


class CellProbe:
    """Does the reads and writes of one site: `probe[table, r, c]` is `table[r][c]`."""

    def __init__(self, recorder: CellRecorder, site: Site, statement: Statement) -> None:
        self.site = site
        self.is_attribute = False  # its field is `cell.field`, and not `cell["field"]`
        self._recorder = recorder
        self._steps = recorder.steps
        self._statement = statement
        self._field = site.field
        self.reset()

    def reset(self) -> None:
        self.log: list[Any] = []  # four values for each access, since that is the quickest way to keep them
        self.table: object = _NO_TABLE
        self._number: int | None = None  # of the table. None for what is no table, such as a module
        self._is_plain = False  # it is a table with indexes, which takes the shortest way
        self._shared = self._recorder.keys.setdefault
        self._cost = 0

    def __getitem__(self, operands: tuple[Any, ...]) -> Any:
        value, key = operands[0], operands[1:]
        if value is not self.table:
            self._meet(value)
        is_plain = self._is_plain
        for index in key:
            value = value[index]
            if type(index) not in ATOMS:
                is_plain = False
        if self._field:
            value = getattr(value, self._field) if self.is_attribute else value[self._field]
        if is_plain and type(value) in ATOMS:
            self.log += self._steps.now, self._number, self._shared(key, key), value
        elif key and type(key[-1]) is slice:
            self._log_slice(operands, value)
        else:
            self._log(operands[0], key, value)
        return value

    def __setitem__(self, operands: tuple[Any, ...], value: object) -> None:
        holder, key = operands[0], operands[1:]
        if holder is not self.table:
            self._meet(holder)
        for index in key if self._field else key[:-1]:
            holder = holder[index]
        if self.is_attribute:
            setattr(holder, self._field, value)
        else:
            holder[self._field or key[-1]] = value
        call = self._steps.call
        if call is None or call.statement is not self._statement:
            self._steps.resume(self._statement)
        self._log(operands[0], key, value)

    def get(self, table: object, method: Any, index: object, *default: object) -> Any:
        """Log and answer `table.get(index)`."""
        value = method(index, *default)
        self.note(table, index, value)
        return value

    def note(self, table: object, index: object, value: object) -> None:
        """Log an access that is made by other means."""
        if table is not self.table:
            self._meet(table)
        self._log(table, (index,), value)

    def _log(self, table: object, key: tuple[Any, ...], value: Any) -> None:
        if self._number is None:
            return
        copier = self._recorder.copier
        if not self.site.table:
            key = (copier.copy(table),)
        elif not _are_atoms(map(type, key)):
            key = tuple([hashable(copier.copy(index)) for index in key])
            if type(key[0]) is tuple and is_array(table):  # numpy's `table[r, c]`
                key = key[0] + key[1:]
        if type(value) not in ATOMS:
            is_large = (self.site.table and not key) or _size(value) > LONGEST_COPY
            value = Omitted(0) if is_large else copier.copy(value)
        self.log += self._steps.now, self._number, self._shared(key, key), value

    def _log_slice(self, operands: tuple[Any, ...], members: Any) -> None:
        """Log a slice as a read of each member, as in `for move in MOVES[:3]`."""
        table, *key, cut = operands
        row = table
        for index in key:
            row = row[index]
        if type(row) in (list, tuple) and len(row) <= LONGEST_COPY:
            for index, member in zip(range(len(row))[cut], members, strict=True):
                self._log(table, (*key, index), member)

    def _meet(self, table: object) -> None:
        recorder = self._recorder
        if self.table is _NO_TABLE:
            recorder.active.append(self)
        self.table = table
        if not self.site.table:
            self._number = None if isinstance(table, _NO_OBJECTS) else NOBODY
        elif isinstance(table, _COLLECTIONS) or is_array(table):
            container = recorder.containers.of(table)
            self._number = container.number
            may_copy = self._cost <= _FREE_FOR_A_SITE + self._steps.now // 2
            if may_copy and container.copied_for != recorder.search_number:
                container.copied_for = recorder.search_number
                self._copy(table, container.number)
        else:
            self._number = None
        self._is_plain = self._number not in (None, NOBODY) and bool(self.site.indexes)

    def _copy(self, table: object, number: int) -> None:
        copier = self._recorder.copier
        before = copier.copied
        if _size(table) <= _LARGEST_TABLE:
            copy = copier.copy(table, is_whole=True)
            self._recorder.copies.setdefault(number, []).append((self._steps.now, copy))
        self._cost += copier.copied - before + _LEAST_COST


def _size(value: Any, depth: int = 4) -> int:
    """Estimate how many values a table holds, from its first row."""
    if is_array(value):
        return int(getattr(value, "size", 1))
    if type(value) in ATOMS or not isinstance(value, _COLLECTIONS) or not depth:
        return 1
    first = next(iter(dict.values(value) if isinstance(value, dict) else value), None)
    return len(value) * max(_size(first, depth - 1), 1)
