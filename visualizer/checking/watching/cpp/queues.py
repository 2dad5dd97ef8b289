"""Finds a C or C++ program's searches, among its operations on containers, arrays and the heap."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import groupby, islice, pairwise, takewhile
from operator import attrgetter, itemgetter

import numpy as np

from visualizer.search.events import NOBODY

from ..items import members
from ..searches import Operation, SearchInProgress, TakingLoop, best_searches, finish_runs
from ..trace import QueueEntry, QueueRun, Record, Reference, Trace, Turn, Value
from .log import UNKNOWN, ItemRead, Log, Put
from .probes import Probe

HEAP = NOBODY  # the one store that all nodes of linked queues share

_WORD = re.compile(r"[^\W\d]\w*")

_SAMPLED_LOOKS = 200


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


def find_runs(log: Log) -> list[QueueRun]:
    runs = _best_runs(log, [*log.operations, *array_operations(log)])
    linked = _best_runs(log, heap_operations(log, runs))
    if linked:
        _open_the_nodes(log, linked)
    known = (run for run in runs + linked if run.entries[0].item is not UNKNOWN)
    return finish_runs(log.trace, list(known))


def _best_runs(log: Log, operations: Iterable[Put | ItemRead]) -> list[QueueRun]:
    """Choose among loops that seem to search one queue at once: the one that takes the most is believed."""
    trace, puts = log.trace, list[Put]()
    sites: defaultdict[Hashable, list[ItemRead]] = defaultdict(list)
    for each in operations:
        if isinstance(each, Put):
            puts.append(each)
        else:
            sites[each.probe, trace.steps[trace.looping_step(each.step)]].append(each)
    readers: defaultdict[tuple[int, str], list[ItemRead]] = defaultdict(list)
    for looks in sites.values():
        readers[_taking_loop(trace, looks), looks[0].name] += looks
    loops = [_CppLoop(log, loop, looks, puts) for (loop, _), looks in readers.items()]
    loops = [loop for loop in loops if loop.find_searches()]
    loops.sort(key=lambda loop: (not loop.is_direct, len(loop.searches) - len(loop.takes)))
    return best_searches(loops)


def _taking_loop(trace: Trace, looks: list[ItemRead]) -> int:
    """Return the innermost loop that brings a site from one item to the next, or NOBODY in a recursion."""
    statement = trace.statement_at(trace.looping_step(looks[0].step))
    loops = (statement.number, *statement.loops) if statement.loop_kind else statement.loops
    if looks[0].is_removal or len(loops) < 2:
        return next(iter(loops), NOBODY)
    outermost = []
    for one, following in islice(((a, b) for a, b in pairwise(looks) if a.slot != b.slot), _SAMPLED_LOOKS):
        ran = set(trace.steps[one.step + 1 : following.step + 1])
        outermost += [depth for depth, loop in enumerate(loops) if loop in ran][-1:]
    open_loops = (loop for loop in loops if trace.statements[loop].loop_kind == "while")
    return loops[min(outermost)] if outermost else next(open_loops, loops[0])


def _takes_by_round(trace: Trace, loop: int, looks: list[ItemRead]) -> list[list[ItemRead]]:
    """Return the takes of each round of a loop.

    A round takes what it removes, from its first look at that on, or else what it first looks at.
    """
    heads = np.flatnonzero(np.asarray(trace.steps) == loop).tolist()

    def round_of(look: ItemRead) -> int:
        return bisect_right(heads, look.step) if heads else trace.scopes[trace.looping_step(look.step)]

    rounds: list[list[ItemRead]] = []
    for _, group in groupby(sorted(looks, key=attrgetter("step")), round_of):
        new = [look for look in group if not rounds or look.slot != rounds[-1][-1].slot]
        if taken := [look for look in new if look.is_removal] or new[:1]:
            rounds.append([next(look for look in new if look.slot == take.slot) for take in taken])
    return rounds


class _CppLoop(TakingLoop[ItemRead]):
    def __init__(self, log: Log, loop: int, looks: list[ItemRead], puts: list[Put]) -> None:
        rounds = _takes_by_round(log.trace, loop, looks)
        super().__init__(log.trace, loop, [take for takes in rounds for take in takes])
        self._counts = set(map(len, rounds))  # how many items a round of the loop takes
        self._numbers = {take: number for number, take in enumerate(self.takes)}
        self._probes = log.found.probes
        self._puts = puts
        self._is_linked = self.containers == {HEAP}

    def find_searches(self) -> bool:
        """Assemble the searches, and return whether they are real."""
        slots = {take.slot for take in self.takes} if self._is_linked else set()
        if self._is_linked and len(slots) < len(self.takes):
            return False
        timeline = list(self.timeline(sorted([*self.takes, *self._puts], key=attrgetter("step"))))
        if self._is_linked:  # most of what is made before the search is the graph
            timeline = [(each, turn) for each, turn in timeline if turn or each in slots]
        puts = [put for put, turn in timeline if turn and put is not turn]
        direct = {put for put in puts if put.container in self.containers}
        self.is_direct = bool(direct)
        names = dict.fromkeys(put.name for put in puts)
        for feeding in (
            [direct] if direct or not puts else ({put for put in puts if put.name == name} for name in names)
        ):
            self.replay(timeline, feeding)
            if self._are_real():
                self._tidy(tentative={put.step for put in feeding if put.is_tentative})
                return True
        return False

    def _continues(self, search: SearchInProgress, take: ItemRead, added: list[Put]) -> bool:
        is_fresh = take.slot in added or any(put.is_first for put in added) or 0 < take.size <= len(added)
        has_other_size = self.is_direct and take.size not in (0, len(search.waiting) + len(added))
        return not is_fresh and not (has_other_size and len(self.containers) == 1)

    def _sources(self, take: ItemRead, added: list[Put]) -> list[Operation]:
        """Return what was put, or else what the next takes will show."""
        if take.slot in added:
            added = added[added.index(take.slot) :]
        added = added[-take.size :]
        if len(added) >= take.size and any(map(take.has_item_of, added)):
            return list(added)
        later = islice(self.takes, self._numbers[take] + 1, None)
        others = islice(later, take.size - 1) if take.size else self._seeded(take, later)
        return [Operation(max(take.step - 1, 0), take.container, "", each.item) for each in (take, *others)]

    def _seeded(self, take: ItemRead, later: Iterable[ItemRead]) -> list[ItemRead]:
        """Return those of the later takes of an array whose items came from the same initialiser."""
        is_array = self.is_direct and any(put.parts for put in self._puts if put.container == take.container)
        seeded = takewhile(lambda each: not each.size and each.slot.step == NOBODY, later)
        return list(seeded) if is_array else []

    def _are_real(self) -> bool:
        searches = self.searches
        is_in_order = all(search.always_oldest for search in searches)
        is_stack = all(search.always_newest for search in searches)
        # A stack that only a `for` or a recursion works on serves a calculator, or holds a path.
        if not (is_in_order or (self.is_in_while and (is_stack or not self._is_linked))):
            return False
        if not any(search.run.put_statements for search in searches):  # the start has no neighbour
            return self.is_in_while and not self._is_linked and self._could_put()
        if self.is_direct and not self._is_linked:
            return any(search.has_new_item(search.run.entries) for search in searches)
        goes_on = (
            search.has_new_item(search.run.entries[turn.entry] for turn in search.run.turns)
            for search in searches
        )
        return any(goes_on) and (self.is_direct or is_in_order)

    def _could_put(self) -> bool:
        """Whether the loop has code that puts to its queue, though that never ran."""
        first = self.takes[0]
        return any(
            probe.is_put or (probe.site.action == "write" and not first.size)
            for probe in self._probes
            if probe.site and probe.name == first.name and probe.statement in self.inside
        )

    def _tidy(self, tentative: set[int]) -> None:
        """Drop a last put that was only tentative, and join items that are put in pieces."""
        pieces = max(self._counts)
        for search in self.searches:
            run = search.run
            if len(search.waiting) == 1 and any(entry.put_at in tentative for entry in run.entries):
                run.entries.pop()
            if pieces > 1 and None not in (entry.item for entry in run.entries):
                if search.always_oldest and self._counts == {pieces} and len(run.turns) >= pieces:
                    _join_pieces(run, pieces)
                else:
                    search.is_irregular = True

    def may_echo(self, better: "_CppLoop") -> bool:
        """Whether it may only echo that loop. Two queues may be parallel, or the two ends of a search."""
        return not self.is_direct or not self.containers.isdisjoint(better.containers)


def _join_pieces(run: QueueRun, count: int) -> None:
    """Join items that are put in pieces, as by `q.push(r); q.push(c)`."""
    groups = zip(*[iter(run.entries)] * count, strict=False)
    run.entries = [
        QueueEntry(tuple(each.item for each in group), group[-1].put_at, group[-1].parent // count)
        for group in groups
    ]
    pairs = zip(run.turns[::count], run.turns[count - 1 :: count], strict=False)
    run.turns = [Turn(first.entry // count, first.taken_at, last.ends_at) for first, last in pairs]


def _open_the_nodes(log: Log, runs: list[QueueRun]) -> None:
    """Replace each node of a linked queue with what it holds, and forget the accesses to those nodes."""
    entries = [entry for run in runs for entry in run.entries]
    nodes, objects = {entry.item for entry in entries}, log.trace.objects
    fields = [(name, value) for entry in entries for name, value in objects.get(entry.item, {}).items()]
    links = {name for name, value in fields if isinstance(value, Reference) and value in nodes}
    names = list(dict.fromkeys(name for name, _ in reversed(fields) if name not in links))[::-1]
    for run in runs:
        run.queue = "queue"  # a linked queue has no one name
    for entry in entries:
        parts = {name: objects.get(entry.item, {}).get(name) for name in names}
        entry.item = parts[names[0]] if len(names) == 1 else Record.of(parts)
    log.trace.accesses = [
        each for each in log.trace.accesses if each.site.table or each.keys[-1][0] not in nodes
    ]
