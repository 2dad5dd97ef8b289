"""Assembles the searches of one Python loop, from its takes and the puts that feed it."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from visualizer.search.events import NOBODY

from ..trace import QueueEntry, QueueRun, Turn, Value
from .operations import Operation
from .probes import QueueSite
from .steps import StepRecorder
from .syntax import ParsedStatement
from .values import Container

_NEARBY_STEPS = 200


class Observed(NamedTuple):
    """Everything that the probes have logged."""

    log: list[Operation]
    statements: list[ParsedStatement]
    sites: list[QueueSite]
    steps: StepRecorder
    copy: Callable[[object], Value]


@dataclass
class SearchInProgress:
    """A QueueRun while it is being put together."""

    run: QueueRun
    first_take: Operation
    waiting: deque[tuple[object, int]] = field(default_factory=deque)  # each item, with its entry
    take_sites: set[QueueSite] = field(default_factory=set)
    always_oldest: bool = True
    always_newest: bool = True
    has_one_container: bool = True
    has_late_source: bool = False

    def add(self, item: object, copy: Value, step: int, parent: int = NOBODY) -> None:
        self.waiting.append((item, len(self.run.entries)))
        self.run.entries.append(QueueEntry(copy, step, parent))

    def holds(self, item: object) -> bool:
        return self._position(item) is not None

    def _position(self, item: object) -> int | None:
        waiting = self.waiting
        if waiting and waiting[0][0] is not item and waiting[-1][0] is item:
            return len(waiting) - 1
        return next((place for place, (other, _) in enumerate(waiting) if other is item), None)

    def take(self, take: Operation, ends_at: int) -> None:
        is_oldest = self.waiting[0][0] is take.item
        self.always_oldest &= is_oldest
        self.always_newest &= self.waiting[-1][0] is take.item
        self.has_one_container &= take.container is self.first_take.container
        is_stack = self.always_newest and not self.always_oldest
        place = len(self.waiting) - 1 if is_stack else 0 if is_oldest else self._position(take.item) or 0
        entry = self.waiting[place][1]
        del self.waiting[place]
        if self.run.entries[entry].parent == NOBODY:
            self.run.entries[entry].item = take.copy  # the program may have changed it since
        self.run.turns.append(Turn(entry, take.step, ends_at))
        self.take_sites.add(take.site)


class TakingLoop:
    """The takes that one loop makes in one way, and the searches that they form."""

    def __init__(self, takes: list[Operation], observed: Observed) -> None:
        self.takes = takes
        self.observed = observed
        self.way = takes[0].way
        statement = takes[0].statement
        self.loop = statement if self.way == "iterate" else statement.loop
        self._loop_statements = {
            each.number for each in observed.statements if self.loop and each.is_within(self.loop)
        }
        self.ends: dict[Operation, int] = {}

    def searches(self) -> list[SearchInProgress]:
        log = self.observed.steps.trace.steps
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
        sites = (site for site in self.observed.sites if site.is_put and site.text == take.site.text)
        return self.way == "pop" and any(site.statement.number in self._loop_statements for site in sites)

    def _end_of_turn(self, take: Operation, latest: int) -> int:
        """Return the first step outside the loop, or `latest`."""
        trace = self.observed.steps.trace
        span = slice(take.step + 1, latest)
        if set(trace.scopes[span]) == {take.scope} and self._loop_statements.issuperset(trace.steps[span]):
            return latest
        for step in range(take.step + 1, latest):
            scope = trace.scopes[step]
            has_returned = scope < take.scope
            if has_returned or (
                scope == take.scope and self.loop and trace.steps[step] not in self._loop_statements
            ):
                return step
            if scope == step and self.observed.steps.callers[scope] < take.scope:
                return step
        return latest

    def _timeline(self) -> Iterator[tuple[Operation, Operation | None]]:
        """Yield this loop's takes and everyone's puts, each with the take in whose turn it was made."""
        turn = None
        for operation in self.observed.log:
            if operation in self.ends:
                turn = operation
                yield operation, turn
            elif operation.way is None:
                yield operation, turn if turn and operation.step < self.ends[turn] else None

    def _own_class_feeders(
        self, timeline: list[tuple[Operation, Operation | None]], sites: set[QueueSite]
    ) -> set[QueueSite]:
        """Find the put sites of a student's own queue class.

        Of an object's methods, only the one that was given the first item puts.
        """
        first = self.takes[0]
        puts = [put for put, _ in timeline if not put.way and put.container is first.container]
        method = next((put.method for put in puts if put.item is first.item), None)
        timeline[:] = [pair for pair in timeline if pair[0].way or pair[0].method == method]
        return {put.site for put, _ in timeline if put.site in sites}

    def _feeders_by_copy(self, timeline: list[tuple[Operation, Operation | None]]) -> set[QueueSite]:
        """Find the containers that collect the next level, if it is copied or filtered before it is taken
        from.
        """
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
        self, timeline: list[tuple[Operation, Operation | None]], feeders: set[QueueSite], is_direct: bool
    ) -> list[SearchInProgress]:
        searches: list[SearchInProgress] = []
        owners: dict[Container, SearchInProgress] = {}
        sources: defaultdict[Container, list[Operation]] = defaultdict(list)
        current: SearchInProgress | None = None
        for operation, turn in timeline:
            container = operation.container
            if operation.way:
                search = owners.get(container) if is_direct else current
                added = sources.pop(container, [])
                if search is None or not self._continues(search, operation, added if is_direct else []):
                    search = self._begin(operation, added)
                    searches.append(search)
                elif operation.contents and not is_direct:
                    _keep_only(search, operation.contents)
                    search.has_one_container = False
                search.take(operation, self.ends[operation])
                current = owners[container] = search
            elif turn is None:
                sources[container].append(operation)
            elif current and operation.site in feeders:
                current.add(operation.item, operation.copy, operation.step, current.run.turns[-1].entry)
                current.run.put_statements.add(operation.statement.number)
                owners[container] = current
        return searches

    def _continues(self, search: SearchInProgress, take: Operation, added: list[Operation]) -> bool:
        if added and (take.contents or not search.waiting or search.waiting[0][0] is not take.item):
            return False
        for put in added:
            search.add(put.item, put.copy, take.step, search.run.turns[-1].entry)
            search.has_late_source = True
        return search.holds(take.item)

    def _begin(self, take: Operation, puts: list[Operation]) -> SearchInProgress:
        search = SearchInProgress(QueueRun(take.site.text, take.statement.function.name), take)
        known = {id(put.item): put for put in puts}
        held = take.contents or ()
        items = (held[::-1] if take.container.grows_at_front else held) or [put.item for put in puts]
        if not any(item is take.item for item in items):
            items = [take.item, *items]
        step = self._creation(take)
        for item in items:
            put = known.get(id(item))
            search.add(item, put.copy if put else self.observed.copy(item), put.step if put else step)
        return search

    def _creation(self, take: Operation) -> int:
        """Return the step at which the queue was made with its first items in it."""
        trace = self.observed.steps.trace
        name = take.site.text.partition(".")[0]
        earliest = max(take.scope, take.step - _NEARBY_STEPS)
        for step in range(take.step - 1, earliest - 1, -1):
            if (
                trace.scopes[step] == take.scope
                and name in self.observed.statements[trace.steps[step]].changed
            ):
                return step
        return take.step


def _finds_something_new(search: SearchInProgress) -> bool:
    """Whether the loop puts anything new. A loop that only puts back what it took is no search."""
    entries = search.run.entries
    return any(entry.parent != NOBODY and entry.item != entries[entry.parent].item for entry in entries)


def _keep_only(search: SearchInProgress, level: tuple[object, ...]) -> None:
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
