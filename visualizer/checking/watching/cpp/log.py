"""Reads the log of a rewritten program into a Trace. `include/bfsviz_runtime.c` describes the format."""

import io
import pickle
import struct
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, NamedTuple

from visualizer.search.events import NOBODY

from ..searches import Operation
from ..trace import (
    STEPS_BETWEEN_CHECKS,
    Accesses,
    BadIndex,
    Ending,
    Omitted,
    Record,
    Reference,
    Trace,
    Value,
    hashable,
)
from .probes import Probe, Probes

STEP, CHANGE, CELL, PUT, PEEK, TAKE, NEW, OBJECT, COPY, OUTSIDE, RETURN = range(11)
UNKNOWN = Omitted(0)

_HEADER = struct.Struct("<qq")
_ENDINGS: tuple[Ending | None, ...] = (None, "limit", "memory", "no-input", "empty-queue", "cpp-crash")


class Array(NamedTuple):
    """The copy of a C array. Its last member is repeated up to its length."""

    length: int
    members: tuple[Value, ...]

    def at(self, index: int) -> Value:
        return self.members[min(index, len(self.members) - 1)]


@dataclass(eq=False, slots=True)
class Put(Operation):
    """A put. Its step is NOBODY if an initialiser made it."""

    parts: dict[Hashable, Value] = field(default_factory=dict)  # of an item that is written piece by piece
    is_tentative: bool = False  # each candidate is written at the end of the array, and may not be kept


@dataclass(eq=False, slots=True)
class ItemRead(Operation):
    """A read of an item, which may be the start of its turn."""

    probe: Probe
    slot: Any  # the same for every read while the item stays in the queue. Outside a container, it is the Put
    is_removal: bool = False
    size: int = 0  # of a container


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: IO[bytes], references: dict[int, Reference]) -> None:
        super().__init__(file, encoding="utf-8", errors="replace")
        self._references = references  # by address
        self._made = 0

    def find_class(self, module: str, name: str) -> Any:
        raise pickle.UnpicklingError("a log holds only plain data")

    def persistent_load(self, value: Any) -> Value:
        if value is None:
            return UNKNOWN
        if type(value) is int:  # a pointer, which is negative as its object is made
            if value < 0 or value not in self._references:
                self._made += 1
                self._references[abs(value)] = Reference(len(self._references) + self._made)
            return self._references[abs(value)]
        if type(value[0]) is int:
            return Array(value[0], value[1:])
        return Record.of(dict(zip(value[0].split(), map(_written_out, value[1:]), strict=True)))


def _written_out(value: Value) -> Value:
    if type(value) is not Array:
        return value
    return tuple(_written_out(value.at(index)) for index in range(value.length))


class Log:
    """Fills a Trace with steps, variables and accesses, and keeps the operations on containers."""

    def __init__(self, trace: Trace, found: Probes) -> None:
        self.trace = trace
        self.found = found
        self.ending: Ending | None = None
        self.operations: list[Put | ItemRead] = []  # on the library's containers
        self.allocations: dict[Reference, int] = {}  # the step of each
        self.accesses: dict[Probe, Accesses] = {}
        self.copies: dict[int, list[tuple[int, bytes]]] = {}
        self.step_of_event: list[int] = []
        self._references: dict[int, Reference] = {}
        self._calls: list[tuple[int, int, dict[str, Value]]] = []  # its number, its scope and its variables
        self._takes: Counter[int] = Counter()  # by container
        self._globals: dict[str, Value] = {}

    def read(self, path: Path, was_killed: bool) -> None:
        with path.open("r+b") as file:
            length, ending = _HEADER.unpack(file.read(_HEADER.size))
            self.ending = _ENDINGS[ending % len(_ENDINGS)]
            file.truncate(max(length, _HEADER.size))
            file.seek(0, io.SEEK_END)
            file.write(b"t.")  # closes the last pickle
            file.seek(_HEADER.size)
            may_be_endless = was_killed or self.ending in ("limit", "memory")
            checked = STEPS_BETWEEN_CHECKS  # the first check needs as many steps before it
            for events in self._pickles(file):
                self._add(events)
                if may_be_endless and len(self.trace.steps) > checked + STEPS_BETWEEN_CHECKS:
                    checked = len(self.trace.steps)
                    if self.trace.changes.go_round_in_circles(checked):
                        self.ending = "endless"
                        break
        self.trace.accesses = list(self.accesses.values())

    def copy(self, data: bytes) -> Value:
        """Return the value of one of `copies`."""
        return next(self._pickles(io.BytesIO(data)), None)

    def _pickles(self, file: IO[bytes]) -> Iterator[Any]:
        unpickler = _Unpickler(file, self._references)
        # A program that writes outside its arrays may damage the log, which then ends early.
        with suppress(EOFError, pickle.UnpicklingError, ValueError, TypeError, LookupError):
            while True:
                yield unpickler.load()

    def _add(self, events: tuple[Any, ...]) -> None:
        probes, steps, scopes = self.found.probes, self.trace.steps, self.trace.scopes
        note_step = self.step_of_event.append
        call, scope, values = self._calls[-1] if self._calls else (0, 0, {})
        now, statement = len(steps) - 1, steps[-1] if steps else NOBODY
        is_begun = False  # whether the step was begun by another event, before its own probe ran
        for event in events:
            kind, probe = event[0], probes[event[1]]
            number = event[2]
            if kind == RETURN and len(self._calls) > 1:  # the statement that made the call goes on
                kind, probe, number = STEP, Probe(steps[self.trace.callers[scope]]), self._calls[-2][0]
            elif kind == RETURN:
                self._calls.clear()
                note_step(now)
                continue
            is_elsewhere = probe.statement != statement or number != call
            if (is_elsewhere and number) or (kind == STEP and not is_begun):
                now += 1
                if number != call:
                    call, scope, values = self._switch_to(number, now, probe.statement)
                statement = probe.statement
                steps.append(statement)
                scopes.append(scope)
                is_begun = True
            note_step(now)
            if kind == STEP:
                is_begun = False
            elif kind == CHANGE:
                value = event[3]
                if probe.increment:
                    value = value + probe.increment if type(value) is int else UNKNOWN
                if probe.is_global:
                    self._globals[probe.name] = value
                is_new = values.get(probe.name, UNKNOWN) != value
                if number and (is_new or (probe.is_assignment and value is not UNKNOWN)):
                    values[probe.name] = value
                    self.trace.changes.add(now, probe.name, value)
            elif kind == CELL:
                self._add_access(now, probe, *event[3:])
            else:
                self._add_other(now, kind, probe, event[3:])

    def _switch_to(self, call: int, now: int, statement: int) -> tuple[int, int, dict[str, Value]]:
        """Enter a new call, or return to an earlier one, and bring its view of the globals up to date."""
        while self._calls and self._calls[-1][0] > call:
            self._calls.pop()
        if not self._calls or self._calls[-1][0] != call:
            self.trace.callers[now] = now - 1 if self._calls else NOBODY
            self._calls.append((call, now, {}))
        values = self._calls[-1][2]
        for name in self.trace.statements[statement].function.variables:
            value = self._globals.get(name, UNKNOWN)
            if values.get(name, UNKNOWN) is not value:
                values[name] = value
                self.trace.changes.add(now, name, value)
        return self._calls[-1]

    def _add_access(self, now: int, probe: Probe, table: int, key: tuple[Value, ...], value: Value) -> None:
        assert probe.site
        if probe.increment:
            value = value + probe.increment if type(value) is int else UNKNOWN
        if not probe.site.table:
            if type(key[0]) is not Reference:  # an iterator
                return
            table = NOBODY
            self.trace.objects.setdefault(key[0], {})[probe.site.field] = value
        log = self.accesses.get(probe) or self.accesses.setdefault(
            probe, Accesses(probe.site, [], [], [], [])
        )
        log.steps.append(now)
        log.tables.append(table)
        log.keys.append(hashable(key + probe.member))
        log.values.append(value if key else UNKNOWN)

    def _add_other(self, now: int, kind: int, probe: Probe, values: tuple[Any, ...]) -> None:
        if kind == COPY:
            self.copies.setdefault(values[0], []).append((now, values[1]))
        elif kind == OBJECT:
            self.trace.objects[values[0]] = dict(zip(values[1].names, values[1], strict=True))
        elif kind == NEW:
            self.allocations[values[0]] = now
        elif kind == PUT:
            container, size, item = values
            self.operations.append(Put(now, container, probe.name, item, is_first=size == 1))
        elif kind in (PEEK, TAKE):
            container, size, item = values
            slot = container, self._takes[container], id(item) if isinstance(item, dict) else item
            self.operations.append(
                ItemRead(now, container, probe.name, item, probe, slot, kind == TAKE, size)
            )
            self._takes[container] += kind == TAKE
        elif probe.site and not self.trace.bad_index:
            position, index, length = values
            row = probe.name + "".join(f"[{each}]" for each in probe.site.indexes[:position])
            self.trace.bad_index = BadIndex(now, row, index, length)
