"""Lists the writes to and reads of a queue that the program makes itself, in an array or on the heap."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from operator import itemgetter

import numpy as np

from visualizer.search.events import NOBODY

from ..items import members
from ..trace import QueueRun, Record, Value
from .log import ItemRead, Log, Put
from .probes import Probe

HEAP = NOBODY  # the one store that all nodes of linked queues share

_WORD = re.compile(r"[^\W\d]\w*")


def heap_operations(log: Log, others: list[QueueRun]) -> Iterator[Put | ItemRead]:
    """Yield the operations on linked queues.

    A node of a linked queue is put as it is made, and is looked at through a pointer.
    The loops of the `others`, the searches with another queue, are left out.
    """
    is_in_other_search = np.zeros(len(log.trace.steps), bool)
    for run in others:
        is_in_other_search[run.turns[0].taken_at : run.turns[-1].ends_at] = True
    puts = {node: Put(step, HEAP, "", node) for node, step in log.allocations.items()}
    yield from puts.values()
    for probe, accesses in log.accesses.items() if puts else ():
        if not accesses.site.table and accesses.site.action == "read":
            for step, (node,) in zip(accesses.steps, accesses.keys, strict=True):
                if not is_in_other_search[step]:
                    put = puts.setdefault(node, Put(NOBODY, HEAP, "", node))
                    yield ItemRead(step, HEAP, probe.name, node, probe, put)


def array_operations(log: Log) -> Iterator[Put | ItemRead]:
    """Yield the operations on arrays and vectors.

    A write at a counter, such as `q[tail++] = v`, is a put. So is a push to a vector.
    """
    rising, falling = log.found.counters
    indexed = {probe: each for probe, each in log.accesses.items() if each.site.table and each.site.indexes}
    indexed = {probe: each for probe, each in indexed.items() if type(each.keys[0][0]) is int}
    tails = [probe for probe in log.found.probes if _is_write(probe) and _index_names(probe) & rising]
    parallel = _parallel_arrays(tails)
    arrays = {probe.name for probe in tails}
    pushed = {(each.container, each.name) for each in log.operations if isinstance(each, Put)}
    # `q[tail].d` looks at what was just put, which is a take only from a stack.
    # The index of the write that runs most is the tail, since the start may be put at the head.
    busiest = sorted(tails, key=lambda probe: len(indexed[probe].steps) if probe in indexed else 0)
    ends = {probe.name: _index_names(probe) & rising - falling for probe in busiest}
    uses = [
        (step, probe, table, key, value)
        for probe, each in indexed.items()
        if probe.name in arrays
        or (
            (each.site.action == "read" and len(each.keys[0]) == 1 + len(probe.member))
            and ((each.tables[0], probe.name) in pushed or probe.name in log.found.levels)
        )
        for step, table, key, value in zip(each.steps, each.tables, each.keys, each.values, strict=True)
    ]
    shifts = _shifts(indexed, rising)
    slots: dict[tuple[Hashable, int], Put] = {}
    newest: dict[Hashable, Put] = {}  # by store, until it is looked at
    moved: Put | None = None
    made: list[Put] = []
    reads: list[ItemRead] = []
    for step, probe, table, key, value in sorted(uses, key=itemgetter(0)):
        assert probe.site
        name = parallel.get(probe.name, probe.name)
        store = name if probe.name in parallel else table
        parts = _parts(probe, key, value, probe.name in parallel)
        put = slots.get((store, key[0]))
        if (probe.statement, probe.name) in shifts:
            if probe.site.action == "read":
                moved = put
            elif moved:
                slots[store, key[0]] = moved
                newest.pop(store, None)
        elif probe.site.action == "write":
            if put is None or put is not newest.get(store):
                put = newest[store] = slots[store, key[0]] = Put(step, store, name, None)
                made.append(put)
            elif parts.keys() <= put.parts.keys() and probe in tails:
                put.is_tentative = True
            put.step = step
            put.parts |= parts
        elif not ends.get(probe.name) or _index_names(probe) & rising - falling != ends[probe.name]:
            if put is None or any(put.parts.get(part, each) != each for part, each in parts.items()):
                put = slots[store, key[0]] = Put(NOBODY, store, name, None)
                made.append(put)
            put.parts |= parts
            if newest.get(store) is put:
                del newest[store]
            is_removal = bool(re.search(r"\+\+|--", probe.site.indexes[0])) and probe.name not in parallel
            reads.append(ItemRead(step, store, name, None, probe, put, is_removal))
    _assemble_items(made)
    for read in reads:
        read.item = read.slot.item
    yield from reads
    yield from (put for put in made if put.step != NOBODY)


def _shifts(probes: Collection[Probe], rising: set[str]) -> set[tuple[int, str]]:
    """Return each statement that moves an item along its array, as `q[i - 1] = q[i]` does, with the array."""
    writes = {
        (probe.statement, probe.name)
        for probe in probes
        if _is_write(probe) and not _index_names(probe) & rising
    }
    return writes & {(probe.statement, probe.name) for probe in probes if not _is_write(probe)}


def _is_write(probe: Probe) -> bool:
    return bool(probe.block and probe.site and probe.site.action == "write" and probe.site.table)


def _index_names(probe: Probe) -> frozenset[str]:
    """Return the names in the first index, unless it is itself read from a table."""
    index = probe.site.indexes[0] if probe.site else ""
    return frozenset(() if "[" in index else _WORD.findall(index))


def _parallel_arrays(tails: list[Probe]) -> dict[str, str]:
    """Give one queue name to arrays that are written together, such as `qx` and `qy`."""
    groups: defaultdict[Hashable, list[Probe]] = defaultdict(list)
    for probe in tails:
        groups[probe.block, _index_names(probe)].append(probe)
    queues: dict[str, str] = {}
    for group in sorted(groups.values(), key=len):
        names = list(dict.fromkeys(probe.name for probe in group))
        stepping = {probe.name for probe in group if probe.site and "++" in probe.site.indexes[0]}
        if len(names) > 1 and len(stepping) <= 1:
            queues |= dict.fromkeys(names, ", ".join(names))
    return queues


def _parts(probe: Probe, key: tuple[Value, ...], value: Value, is_parallel: bool) -> dict[Hashable, Value]:
    """Return what an access shows of an item: its parts by field or index, or all of it under None."""
    assert probe.site
    if is_parallel:
        return {(probe.name, probe.site.field, *key[1:]): value}
    if probe.site.field or len(key) > 1:
        return {probe.site.field or (key[1] if len(key) == 2 else key[1:]): value}
    return members(value, {}) if isinstance(value, tuple) and value else {None: value}


def _assemble_items(puts: list[Put]) -> None:
    """Make each item of its parts, in one order for each store."""
    orders: defaultdict[Hashable, dict[Hashable, Value]] = defaultdict(dict)
    for put in sorted(puts, key=lambda put: put.step == NOBODY):
        orders[put.container] |= put.parts
    for put in puts:
        order = orders[put.container]
        if None in order:
            put.item = put.parts.get(None)
        elif all(isinstance(part, str) for part in order):
            put.item = Record.of({str(part): put.parts.get(part) for part in order})
        elif all(isinstance(part, int) for part in order):
            put.item = tuple(put.parts[part] for part in sorted(put.parts, key=str))
        else:
            put.item = tuple(map(put.parts.get, order))
