"""Finds a C or C++ program's searches: the loops that later take what they put."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice, pairwise, takewhile
from operator import attrgetter

import numpy as np

from visualizer.search.events import NOBODY

from ..runs import finish_runs
from ..trace import QueueEntry, QueueRun, Record, Reference, Turn, Value
from .log import UNKNOWN, Log
from .stores import HEAP, ItemRead, Put, array_operations, container_operations, heap_operations

_SAMPLED_LOOKS = 200


def find_runs(log: Log) -> list[QueueRun]:
    runs = _best_runs(log, [*container_operations(log), *array_operations(log)])
    linked = _best_runs(log, heap_operations(log, runs))
    if linked:
        _open_the_nodes(log, linked)
    known = (run for run in runs + linked if run.entries[0].item is not UNKNOWN)
    return finish_runs(log.trace, list(known))


def _best_runs(log: Log, operations: Iterable[Put | ItemRead]) -> list[QueueRun]:
    """Choose among loops that seem to search one queue at once: the one that takes the most is believed."""
    puts: list[Put] = []
    sites: defaultdict[Hashable, list[ItemRead]] = defaultdict(list)
    for each in operations:
        if isinstance(each, Put):
            puts.append(each)
        else:
            sites[each.probe, log.trace.steps[_looping_step(log, each.step)]].append(each)
    readers: defaultdict[tuple[int, str], list[ItemRead]] = defaultdict(list)
    for looks in sites.values():
        readers[_taking_loop(log, looks), looks[0].name] += looks
    puts.sort(key=attrgetter("step"))
    loops = [_CppTakingLoop(log, loop, looks, puts) for (loop, _), looks in readers.items()]
    found = [(loop, runs) for loop in loops if (runs := loop.runs())]
    found.sort(key=lambda pair: (not pair[0].is_direct, len(pair[1]) - len(pair[0].takes)))
    chosen: list[tuple[_CppTakingLoop, list[QueueRun]]] = []
    for loop, runs in found:
        # Two queues in one loop may be parallel, or be the two ends of a search.
        rivals = (
            run
            for other, its_runs in chosen
            if other.stores & loop.stores or not loop.is_direct
            for run in its_runs
        )
        start, end = runs[0].turns[0].taken_at, runs[0].turns[-1].ends_at
        if not any(start < run.turns[-1].ends_at and run.turns[0].taken_at < end for run in rivals):
            chosen.append((loop, runs))
    return [run for _, runs in chosen for run in runs]


def _looping_step(log: Log, step: int) -> int:
    """Return the step itself, or in a helper such as `dequeue()` the step that called it from a loop."""
    at, trace = step, log.trace
    while at != NOBODY:
        statement = trace.steps[at]
        is_a_loop = trace.statements[statement].loop != NOBODY or statement in log.found.loops
        if is_a_loop or log.found.functions[statement].is_recursive:
            return at
        at = log.callers[trace.scopes[at]]
    return step


def _loops_around(log: Log, statement: int) -> Iterator[int]:
    loop = statement if statement in log.found.loops else log.trace.statements[statement].loop
    while loop != NOBODY:
        yield loop
        loop = log.trace.statements[loop].loop


def _taking_loop(log: Log, looks: list[ItemRead]) -> int:
    """Return the innermost loop that brings a site from one item to the next, or NOBODY in a recursion."""
    statement = log.trace.steps[_looping_step(log, looks[0].step)]
    loops = list(_loops_around(log, statement))
    if looks[0].is_removal or len(loops) < 2:
        return next(iter(loops), NOBODY)
    outermost = []
    for one, following in islice(((a, b) for a, b in pairwise(looks) if a.slot != b.slot), _SAMPLED_LOOKS):
        ran = set(log.trace.steps[one.step + 1 : following.step + 1])
        outermost += [depth for depth, loop in enumerate(loops) if loop in ran][-1:]
    open_loops = (loop for loop in loops if log.found.loops[loop])
    return loops[min(outermost)] if outermost else next(open_loops, loops[0])


@dataclass
class _CppSearch:
    run: QueueRun
    waiting: deque[int] = field(default_factory=deque)  # entries
    always_oldest: bool = True
    always_newest: bool = True
    has_late_source: bool = False
    ends_tentatively: bool = False

    def add(self, item: Value, step: int, parent: int = NOBODY) -> None:
        self.waiting.append(len(self.run.entries))
        self.run.entries.append(QueueEntry(item, step, parent))

    def position(self, item: Value) -> int | None:
        entries, waiting = self.run.entries, self.waiting
        if waiting and entries[waiting[-1]].item == item and not self.always_oldest:
            return len(waiting) - 1 if self.always_newest or entries[waiting[0]].item != item else 0
        return next((place for place, entry in enumerate(waiting) if entries[entry].item == item), None)

    def take(self, item: Value, step: int, ends_at: int) -> None:
        entries, waiting, place = self.run.entries, self.waiting, self.position(item) or 0
        self.always_oldest &= entries[waiting[0]].item == item
        self.always_newest &= entries[waiting[-1]].item == item
        self.run.turns.append(Turn(waiting[place], step, ends_at))
        del waiting[place]


class _CppTakingLoop:
    """The takes that one loop makes from one queue, and the searches that they form."""

    def __init__(self, log: Log, loop: int, looks: list[ItemRead], puts: list[Put]) -> None:
        self._log = log
        self._loop = loop
        self._looks = sorted(looks, key=attrgetter("step"))
        self._puts = puts
        self._inside = [loop in _loops_around(log, each) for each in range(len(log.trace.statements))]
        self._counts: set[int] = set()  # how many items a round of the loop takes
        self.takes = list(self._find_takes())
        self.stores = {take.store for take in self.takes}
        self.is_direct = True  # otherwise each level is collected elsewhere, and then swapped or copied in

    def _find_takes(self) -> Iterator[ItemRead]:
        """Yield the takes.

        A round takes what it removes, from its first look at that on, or else what it first looks at.
        """
        trace, last = self._log.trace, None
        rounds = np.flatnonzero(np.asarray(trace.steps) == self._loop).tolist()

        def round_of(look: ItemRead) -> int:
            return (
                bisect_right(rounds, look.step)
                if rounds
                else trace.scopes[_looping_step(self._log, look.step)]
            )

        for _, group in groupby(self._looks, round_of):
            looks = [look for look in group if look.slot != last]
            taken = [look for look in looks if look.is_removal] or looks[:1]
            self._counts.add(len(taken))
            for take in taken:
                yield next(look for look in looks if look.slot == take.slot)
                last = take.slot

    def _end_of_turn(self, take: ItemRead, latest: int) -> int:
        """Return the first step outside the loop, or `latest`."""
        steps, scopes = self._log.trace.steps, self._log.trace.scopes
        scope, is_in_a_loop = scopes[_looping_step(self._log, take.step)], self._loop != NOBODY
        for step in range(take.step + 1, latest):
            if scopes[step] <= scope and (
                scopes[step] < scope or (is_in_a_loop and not self._inside[steps[step]])
            ):
                return step
        return latest

    def runs(self) -> list[QueueRun]:
        takes = self.takes
        if not takes or (self.stores == {HEAP} and len({take.slot for take in takes}) < len(takes)):
            return []
        latest = [*(take.step + 1 for take in takes[1:]), len(self._log.trace.steps)]
        ends = list(map(self._end_of_turn, takes, latest))
        starts = [take.step for take in takes]
        # Each put with the number of takes before it, and whether it is in the turn of the last of those.
        puts = [
            (put, count, count > 0 and put.step < ends[count - 1])
            for put in self._puts
            for count in [bisect_right(starts, put.step)]
        ]
        feeding = {put.name for put, _, is_in_turn in puts if is_in_turn and put.store in self.stores}
        self.is_direct = bool(feeding)
        others = dict.fromkeys(put.name for put, _, is_in_turn in puts if is_in_turn)
        for names in [feeding] if feeding else [{name} for name in others] or [set()]:
            searches = self._replay(ends, [each for each in puts if each[0].name in names or not each[2]])
            if self._are_real(searches):
                return [self._finished(search) for search in searches]
        return []

    def _replay(self, ends: list[int], puts: list[tuple[Put, int, bool]]) -> list[_CppSearch]:
        searches: list[_CppSearch] = []
        owners: dict[Hashable, _CppSearch] = {}
        sources: defaultdict[Hashable, list[Put]] = defaultdict(list)
        taken = {take.put for take in self.takes}
        later, current = deque(puts), None
        for number, take in enumerate([*self.takes, None]):
            while later and later[0][1] <= number:
                put, _, is_in_turn = later.popleft()
                if not is_in_turn:
                    sources[put.store] += [put] if put.store != HEAP or put in taken else []
                elif current and (put.store in self.stores or not self.is_direct):
                    current.add(put.item, put.step, current.run.turns[-1].entry)
                    current.run.put_statements.add(self._log.trace.steps[_looping_step(self._log, put.step)])
                    current.ends_tentatively |= put.is_tentative
                    owners[put.store] = current
            if take is None:
                break
            current = owners.get(take.store) if self.is_direct else current
            added = sources.pop(take.store, [])
            if current is None or not self._continues(current, take, added):
                current = self._begin(number, added)
                searches.append(current)
            current.take(take.put.item, take.step, ends[number])
            owners[take.store] = current
        return searches

    def _continues(self, search: _CppSearch, take: ItemRead, added: list[Put]) -> bool:
        is_fresh = take.put in added or (added and (0 < take.size <= len(added) or not search.waiting))
        has_other_size = self.is_direct and take.size not in (0, len(search.waiting) + len(added))
        if is_fresh or (has_other_size and len(self.stores) == 1) or search.position(take.put.item) is None:
            return False
        for put in added:
            search.add(put.item, take.step, search.run.turns[-1].entry)
            search.has_late_source = True
        return True

    def _begin(self, number: int, added: list[Put]) -> _CppSearch:
        """Begin a search with what its queue holds: what was put, or else what the next takes will show."""
        take, trace = self.takes[number], self._log.trace
        function = self._log.found.functions[trace.steps[_looping_step(self._log, take.step)]]
        search = _CppSearch(
            QueueRun("queue" if take.store == HEAP else take.name, function.name, loop=self._loop)
        )
        if take.put in added:
            added = added[added.index(take.put) :]
        added = added[-take.size :]
        if len(added) < take.size or take.put.item not in [put.item for put in added]:
            following = self.takes[number : number + take.size] if take.size else self._seeded(number)
            added = [Put(max(take.step - 1, 0), take.store, "", each.put.item) for each in following]
        for put in added:
            search.add(put.item, put.step)
        return search

    def _seeded(self, number: int) -> list[ItemRead]:
        """Return that take of an array, with those after it whose items came from the same initialiser."""
        take = self.takes[number]
        is_alone = (
            take.store == HEAP or not self.is_direct or not any(put.store == take.store for put in self._puts)
        )
        is_pushed = not any(put.parts for put in self._puts if put.store == take.store)
        rest = takewhile(lambda each: each.put.step == NOBODY, islice(self.takes, number + 1, None))
        return [take] if is_alone or is_pushed else [take, *rest]

    def _are_real(self, searches: list[_CppSearch]) -> bool:
        found, first = self._log.found, self.takes[0]
        is_open = (
            any(found.loops[loop] for loop in _loops_around(self._log, self._loop))
            if self._loop >= 0
            else False
        )
        is_in_order = all(search.always_oldest for search in searches)
        # A stack that only a `for` or a recursion works on serves a calculator, or holds a path.
        if not (is_in_order or (is_open and (first.store != HEAP or all(s.always_newest for s in searches)))):
            return False
        runs = [search.run for search in searches]
        if not any(run.put_statements for run in runs):  # the start has no neighbour
            could_put = (each for each in found.probes if each.name == first.name and each.site)
            is_put = (
                each.is_put or (each.site and each.site.action == "write" and not first.size)
                for each in could_put
                if self._inside[each.statement]
            )
            return is_open and first.store != HEAP and any(is_put)
        must_go_on = not self.is_direct or first.store == HEAP
        for run in runs:
            found_items = (run.entries[turn.entry] for turn in run.turns) if must_go_on else run.entries
            if any(
                each.parent != NOBODY and each.item != run.entries[each.parent].item for each in found_items
            ):
                return self.is_direct or is_in_order
        return False

    def _finished(self, search: _CppSearch) -> QueueRun:
        run = search.run
        if search.ends_tentatively and len(search.waiting) == 1:
            run.entries.pop()
        pieces = max(self._counts)
        has_pieces = pieces > 1 and None not in (entry.item for entry in run.entries)
        if has_pieces and search.always_oldest and self._counts <= {0, pieces} and len(run.turns) >= pieces:
            _join_pieces(run, pieces)
        elif has_pieces or search.has_late_source:
            run.discipline = "other"
        elif not search.always_oldest:
            run.discipline = "stack" if search.always_newest else "other"
        return run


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
    for entry in entries:
        parts = {name: objects.get(entry.item, {}).get(name) for name in names}
        entry.item = parts[names[0]] if len(names) == 1 else Record.of(parts)
    log.trace.accesses = [
        each for each in log.trace.accesses if each.site.table or each.keys[-1][0] not in nodes
    ]
