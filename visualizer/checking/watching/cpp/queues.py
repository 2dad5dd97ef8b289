"""Finds a C or C++ program's searches, among its operations on containers, arrays and the heap."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import groupby, islice, pairwise, takewhile
from operator import attrgetter

import numpy as np

from visualizer.search.events import NOBODY

from ..searches import Operation, SearchInProgress, TakingLoop, best_searches, finish_runs
from ..trace import QueueEntry, QueueRun, Record, Reference, Trace, Turn
from .log import UNKNOWN, ItemRead, Log, Put
from .stores import HEAP, array_operations, heap_operations

_SAMPLED_LOOKS = 200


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
