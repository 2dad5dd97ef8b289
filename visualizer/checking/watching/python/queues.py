"""Finds the searches among all puts and takes: loops that later take what they put."""

import ast
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from typing import get_args

from visualizer.search.events import NOBODY

from ..trace import Entry, QueueRun, Snapshot, Store, Turn, Value
from ..twins import merge_twins
from .operations import Container, Operation, Way
from .probes import Site
from .steps import StepRecorder
from .syntax import Statement

_NEARBY_STEPS = 200
_step_of = attrgetter("step")


@dataclass
class _Search:
    """A QueueRun while it is being put together."""

    run: QueueRun
    first_take: Operation
    waiting: deque[tuple[object, int]] = field(default_factory=deque)  # each item, with its entry
    put_statements: set[Statement] = field(default_factory=set)
    put_sites: set[Site] = field(default_factory=set)
    take_sites: set[Site] = field(default_factory=set)
    always_oldest: bool = True
    always_newest: bool = True
    has_one_container: bool = True
    has_late_source: bool = False

    def add(self, item: object, copy: Value, step: int, parent: int = NOBODY) -> None:
        self.waiting.append((item, len(self.run.entries)))
        self.run.entries.append(Entry(copy, step, parent))

    def holds(self, item: object) -> bool:
        return self._position(item) is not None

    def _position(self, item: object) -> int | None:
        waiting = self.waiting
        if waiting and waiting[0][0] is not item and waiting[-1][0] is item:
            return len(waiting) - 1
        return next((place for place, (other, _) in enumerate(waiting) if other is item), None)

    def take(self, take: Operation, ends_at: int) -> None:
        self.always_oldest &= self.waiting[0][0] is take.item
        self.always_newest &= self.waiting[-1][0] is take.item
        self.has_one_container &= take.container is self.first_take.container
        is_stack = self.always_newest and not self.always_oldest
        place = len(self.waiting) - 1 if is_stack else self._position(take.item) or 0
        entry = self.waiting[place][1]
        del self.waiting[place]
        if self.run.entries[entry].parent == NOBODY:
            self.run.entries[entry].item = take.copy  # the program may have changed it since
        self.run.turns.append(Turn(entry, take.step, ends_at))
        self.take_sites.add(take.site)


class _Loop:
    """The takes that one loop makes in one way, and the searches that they form."""

    def __init__(self, takes: list[Operation], finder: "QueueFinder") -> None:
        self.takes = takes
        self.finder = finder
        self.way = takes[0].way
        statement = takes[0].statement
        self.loop = statement if self.way == "iterate" else statement.loop
        self.inside = [self.loop is not None and each.is_within(self.loop) for each in finder.statements]
        self.ends: dict[Operation, int] = {}

    def searches(self) -> list[_Search]:
        log = self.finder.steps.trace.steps
        latest = [*(take.step + 1 for take in self.takes[1:]), len(log)]
        self.ends = dict(zip(self.takes, map(self._end_of_turn, self.takes, latest), strict=True))
        timeline = list(self._timeline())
        containers = {take.container for take in self.takes}
        feeders = {put.site for put, turn in timeline if turn and not put.way and put.container in containers}
        is_direct = bool(feeders)
        if self.way == "own class":
            feeders = self._own_class_feeders(timeline, feeders)
        feeders = feeders or self._feeders_by_copy(timeline)
        if not feeders:
            return self._replay(timeline, feeders, True) if self._could_put() else []
        found = self._replay(timeline, feeders, is_direct)
        return found if any(map(_finds_something_new, found)) else []

    def _could_put(self) -> bool:
        """Whether the loop has code that puts to its queue, though that never ran."""
        take = self.takes[0]
        sites = (site for site in self.finder.sites if site.is_put and site.text == take.site.text)
        return self.way == "pop" and any(self.inside[site.statement.number] for site in sites)

    def _end_of_turn(self, take: Operation, latest: int) -> int:
        """The first step outside the loop, or `latest`."""
        trace = self.finder.steps.trace
        for step in range(take.step + 1, latest):
            scope = trace.scopes[step]
            has_returned = scope < take.scope
            if has_returned or (scope == take.scope and self.loop and not self.inside[trace.steps[step]]):
                return step
            if scope == step and self.finder.steps.callers[scope] < take.scope:
                return step
        return latest

    def _timeline(self) -> Iterator[tuple[Operation, Operation | None]]:
        """This loop's takes and everyone's puts, each with the take in whose turn it was made."""
        turn = None
        for operation in self.finder.log:
            if operation in self.ends:
                turn = operation
                yield operation, turn
            elif operation.way is None:
                yield operation, turn if turn and operation.step < self.ends[turn] else None

    def _own_class_feeders(
        self, timeline: list[tuple[Operation, Operation | None]], sites: set[Site]
    ) -> set[Site]:
        """Of an object's methods, only the one that was given the first item puts."""
        first = self.takes[0]
        puts = [put for put, _ in timeline if not put.way and put.container is first.container]
        method = next((put.method for put in puts if put.item is first.item), None)
        timeline[:] = [pair for pair in timeline if pair[0].way or pair[0].method == method]
        return {put.site for put, _ in timeline if put.site in sites}

    def _feeders_by_copy(self, timeline: list[tuple[Operation, Operation | None]]) -> set[Site]:
        """Where the next level is collected, if it is copied or filtered before it is taken from."""
        votes: Counter[str] = Counter()
        collected: defaultdict[str, set[int]] = defaultdict(set)
        for operation, turn in timeline:
            if operation.way and operation.contents:
                level = set(map(id, operation.contents))
                votes.update(name for name, items in collected.items() if level <= items)
                collected.clear()
            elif turn and not operation.way and operation.item is not turn.item:
                collected[operation.site.text].add(id(operation.item))
        sites = {put.site for put, turn in timeline if turn and not put.way}
        marks = {site.text for site in sites if site.is_tested}
        best = max(votes, key=lambda name: (votes[name], name not in marks), default=None)
        return {site for site in sites if site.text == best}

    def _replay(
        self, timeline: list[tuple[Operation, Operation | None]], feeders: set[Site], is_direct: bool
    ) -> list[_Search]:
        searches: list[_Search] = []
        owners: dict[Container, _Search] = {}
        sources: defaultdict[Container, list[Operation]] = defaultdict(list)
        current: _Search | None = None
        snapshot = None
        for operation, turn in timeline:
            container = operation.container
            if operation.way:
                snapshot = operation.snapshot or snapshot
                search = owners.get(container) if is_direct else current
                added = sources.pop(container, [])
                if search is None or not self._continues(search, operation, added if is_direct else []):
                    search = self._begin(operation, added, snapshot)
                    searches.append(search)
                elif operation.contents and not is_direct:
                    _keep_only(search, operation.contents)
                search.take(operation, self.ends[operation])
                current = owners[container] = search
            elif turn is None:
                sources[container].append(operation)
            elif current and operation.site in feeders:
                current.add(operation.item, operation.copy, operation.step, current.run.turns[-1].entry)
                current.put_statements.add(operation.statement)
                current.put_sites.add(operation.site)
                owners[container] = current
        return searches

    def _continues(self, search: _Search, take: Operation, added: list[Operation]) -> bool:
        if added and (take.contents or not search.waiting or search.waiting[0][0] is not take.item):
            return False
        for put in added:
            search.add(put.item, put.copy, take.step, search.run.turns[-1].entry)
            search.has_late_source = True
        return search.holds(take.item)

    def _begin(self, take: Operation, puts: list[Operation], snapshot: Snapshot | None) -> _Search:
        search = _Search(QueueRun(take.site.text, take.statement.function.name, snapshot=snapshot), take)
        known = {id(put.item): put for put in puts}
        items = take.contents or [put.item for put in puts]
        if not any(item is take.item for item in items):
            items = [take.item, *items]
        step = self._creation(take)
        for item in items:
            put = known.get(id(item))
            search.add(item, put.copy if put else self.finder.copy(item), put.step if put else step)
        return search

    def _creation(self, take: Operation) -> int:
        """The step at which the queue was made with its first items in it."""
        trace = self.finder.steps.trace
        name = take.site.text.partition(".")[0]
        earliest = max(take.scope, take.step - _NEARBY_STEPS)
        for step in range(take.step - 1, earliest - 1, -1):
            if name in self.finder.statements[trace.steps[step]].changed:
                return step
        return take.step


def _finds_something_new(search: _Search) -> bool:
    """A loop that only puts back what it took is no search."""
    entries = search.run.entries
    return any(entry.parent != NOBODY and entry.item != entries[entry.parent].item for entry in entries)


def _keep_only(search: _Search, level: tuple[object, ...]) -> None:
    """Forget the entries that were dropped as a level was copied. They are the newest, and have no turn."""
    wanted = Counter(map(id, level))
    waiting = list(search.waiting)
    entries = search.run.entries
    if waiting[0][1] + len(waiting) != len(entries):
        return
    collected = entries[waiting[0][1] :]
    del entries[waiting[0][1] :]
    search.waiting.clear()
    for (item, _), entry in zip(waiting, collected, strict=True):
        if wanted[id(item)] > 0:
            wanted[id(item)] -= 1
            search.add(item, entry.item, entry.put_at, entry.parent)


class QueueFinder:
    def __init__(
        self,
        log: list[Operation],
        stores: list[Store],
        statements: list[Statement],
        sites: list[Site],
        steps: StepRecorder,
        copy: Callable[[object], Value],
    ) -> None:
        self.log = log
        self.statements = statements
        self.sites = sites
        self.steps = steps
        self.copy = copy
        self._exits = {each.number for each in statements if isinstance(each.node, ast.Break | ast.Return)}
        marks = (put for put in log if put.way is None and put.site.is_tested)
        added = (Store(put.step, put.site.text, put.copy, None, True, False) for put in marks)
        self._stores = sorted([*stores, *added], key=_step_of)

    def runs(self) -> list[QueueRun]:
        loops = [_Loop(takes, self) for takes in self._takes_by_loop()]
        candidates = [(loop, searches) for loop in loops if (searches := self._real(loop, loop.searches()))]
        candidates.sort(key=lambda candidate: _rank(*candidate))
        chosen: list[tuple[_Loop, list[_Search]]] = []
        for loop, searches in candidates:
            if not any(_is_shadow(loop, searches, *other) for other in chosen):
                chosen.append((loop, searches))
        runs = [self._finish(loop, search) for loop, searches in chosen for search in searches]
        return merge_twins(sorted(runs, key=lambda run: run.turns[0].taken_at))

    def _takes_by_loop(self) -> list[list[Operation]]:
        taking_sites = {operation.site for operation in self.log if operation.way and not operation.is_peek}
        groups: defaultdict[Hashable, list[Operation]] = defaultdict(list)
        for take in self.log:
            # A last peek at a site that takes is a take too: the search stopped before it removed the item.
            if take.way and take.site in taking_sites:
                loop = take.statement if take.way == "iterate" else take.statement.loop
                groups[loop or take.statement.function, take.way, take.site.text, take.method].append(take)
        return list(groups.values())

    def _real(self, loop: _Loop, searches: list[_Search]) -> list[_Search]:
        """Without what only looks like a search."""
        first = loop.takes[0]
        is_recursive = first.statement.function.is_recursive
        is_backtracking = is_recursive and all(search.always_newest for search in searches)
        if loop.way == "pop" and is_backtracking and isinstance(first.site.statement.node, ast.Expr):
            return []
        if loop.way == "pop":
            return searches
        if loop.way == "own class":  # such as `size()`, whose results are not the items
            was_put = {id(put.item) for put in self.log if put.way is None and put.method}
            return searches if all(id(take.item) in was_put for take in loop.takes) else []
        goes_on = (search.run.entries[search.run.turns[-1].entry].parent != NOBODY for search in searches)
        return searches if any(goes_on) or first.container in _grown(self.log, loop) else []

    def _finish(self, loop: _Loop, search: _Search) -> QueueRun:
        run = search.run
        for turn, following in pairwise(run.turns):
            turn.ends_at = min(turn.ends_at, following.taken_at)
        if search.has_late_source or _takes_in_pieces(search):
            run.discipline = "other"
        elif search.has_one_container and loop.way != "iterate" and not search.always_oldest:
            run.discipline = "stack" if search.always_newest else "other"
        self._note_expansions(run, search, loop.loop)
        first, last = run.entries[0].put_at - _NEARBY_STEPS, run.turns[-1].ends_at
        stores = self._stores[
            bisect_left(self._stores, first, key=_step_of) : bisect_left(self._stores, last, key=_step_of)
        ]
        run.stores = [store for store in stores if store.table != run.queue]
        last_statement = self.statements[self.steps.trace.steps[last - 1]]
        run.ran_dry = not search.waiting and (loop.loop is None or last_statement is loop.loop)
        run.relaxes = any(_neighbour_loop(put, loop.loop).relaxes for put in search.put_statements)
        carried = {site.carried for site in search.put_sites}
        run.carried = carried.pop() if len(carried) == 1 else None
        run.leaves_loop_at = self._unguarded_exit(loop, run)
        return run

    def _note_expansions(self, run: QueueRun, search: _Search, loop: Statement | None) -> None:
        gates = {_neighbour_loop(put, loop).number for put in search.put_statements}
        exits = self._exits
        steps = self.steps.trace.steps
        for turn in run.turns:
            ran = set(steps[turn.taken_at : turn.ends_at])
            turn.is_expanded = not gates.isdisjoint(ran)
            turn.was_cut_short = not exits.isdisjoint(ran)

    def _unguarded_exit(self, loop: _Loop, run: QueueRun) -> int | None:
        """The step at which a `return` that is indented into the loop ended it in its first turn."""
        if loop.loop is None or len(run.turns) > 1:
            return None
        step = run.turns[0].ends_at - 1
        last = self.statements[self.steps.trace.steps[step]]
        if last.loop is None or not isinstance(last.node, ast.Return) or not last.is_within(loop.loop):
            return None
        body = getattr(last.loop.node, "body", [])
        has_way_round = any(isinstance(node, ast.Continue) for node in ast.walk(last.loop.node))
        return step if last.node in body and not has_way_round else None


def _grown(log: list[Operation], loop: _Loop) -> set[Container]:
    """The containers that were put to during the loop's first turn."""
    first = loop.takes[0]
    return {put.container for put in log if put.way is None and first.step < put.step < loop.ends[first]}


def _takes_in_pieces(search: _Search) -> bool:
    """`x = queue.pop(0); y = queue.pop(0)`: the items are not nodes, but halves of them."""
    return len(search.take_sites) > 1 and None not in (entry.item for entry in search.run.entries)


def _neighbour_loop(put: Statement, taking: Statement | None) -> Statement:
    """The outermost loop that holds the put and not the take, or else the put itself."""
    while put.loop is not None and not (taking and taking.is_within(put.loop)):
        put = put.loop
    return put


def _rank(loop: _Loop, searches: list[_Search]) -> tuple[int, int, int]:
    way = get_args(Way).index(loop.way)
    if loop.way == "own class" and not all(search.always_oldest for search in searches):
        way = len(get_args(Way))  # the list inside it shows better what goes wrong
    return way, len(searches) - len(loop.takes), loop.takes[0].step


def _is_shadow(loop: _Loop, searches: list[_Search], better: _Loop, its_searches: list[_Search]) -> bool:
    """Whether a loop only echoes a better one that runs meanwhile, as the list inside a queue class does."""
    is_same_queue = loop.takes[0].container is better.takes[0].container
    if loop.way == better.way and loop.way != "iterate" and not is_same_queue:
        return False
    start, end = _span(searches[0])
    return any(start < its_end and its_start < end for its_start, its_end in map(_span, its_searches))


def _span(search: _Search) -> tuple[int, int]:
    return search.run.turns[0].taken_at, search.run.turns[-1].ends_at
