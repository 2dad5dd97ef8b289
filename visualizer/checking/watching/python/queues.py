"""Finds a Python program's searches, in the log of its puts and takes."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import replace
from typing import get_args

from visualizer.search.events import NOBODY

from ..searches import SearchInProgress, TakingLoop, best_searches, finish_runs
from ..trace import QueueRun, Trace
from .operations import OperationRecorder, PythonOperation, Way
from .probes import QueueSite

_NEARBY_STEPS = 200

_Timeline = list[tuple[PythonOperation, PythonOperation | None]]


def find_runs(trace: Trace, recorder: OperationRecorder) -> list[QueueRun]:
    groups = _takes_by_loop(trace, recorder.log)
    loops = [_PythonLoop(trace, loop, takes, recorder) for (loop, *_), takes in groups.items()]
    loops = [loop for loop in loops if loop.find_searches()]
    # A list of levels is no queue: the levels are.
    levels = {id(take.container.owner) for loop in loops for take in loop.takes}
    loops = [loop for loop in loops if id(loop.takes[0].live) not in levels]
    return finish_runs(trace, best_searches(sorted(loops, key=_PythonLoop.rank)))


def _takes_by_loop(
    trace: Trace, log: list[PythonOperation]
) -> dict[tuple[int, Hashable], list[PythonOperation]]:
    """Group the takes by their loop, and by the way in which they take."""
    taking_sites = {each.site for each in log if each.way == "pop" and not each.is_peek}
    if trace.was_stopped and not taking_sites:  # it looks at the front for ever, and never removes it
        taking_sites = {each.site for each in log if each.is_peek}
    groups: defaultdict[tuple[int, Hashable], list[PythonOperation]] = defaultdict(list)
    for take in log:
        # A last peek at a site that takes is a take too: the search stopped before it removed the item.
        if take.way and (not take.is_peek or take.site in taking_sites):
            statement = trace.statement_at(take.looping_step(trace))
            loop = statement.number if take.way == "iterate" else statement.loop
            groups[loop, (statement.function, take.way, take.name, take.method)].append(take)
    return groups


class _PythonLoop(TakingLoop[PythonOperation]):
    def __init__(
        self, trace: Trace, loop: int, takes: list[PythonOperation], recorder: OperationRecorder
    ) -> None:
        super().__init__(trace, loop, takes)
        self.way = takes[0].way
        self._recorder = recorder

    def _looping_step(self, take: PythonOperation) -> int:
        return take.looping_step(self.trace)

    def find_searches(self) -> bool:
        """Assemble the searches, and return whether they are real."""
        timeline = list(self.timeline(self._operations()))
        puts = [put for put, turn in timeline if turn and not put.way]
        direct = {put.site for put in puts if put.container in self.containers}
        feeders = direct or _feeders_by_copy(timeline)
        if not feeders and not self._could_put():
            return False
        self.is_direct = bool(direct or not feeders)
        self.replay(timeline, {put for put in puts if put.site in feeders})
        for search in self.searches:
            search.run.is_set = self.takes[0].container.is_set
            search.is_by_levels |= self.way == "iterate"
            search.is_irregular |= _takes_in_pieces(search)
        finds_something = any(search.has_new_item(search.run.entries) for search in self.searches)
        return (finds_something or not feeders) and self._are_real(puts)

    def _operations(self) -> list[PythonOperation]:
        """Return this loop's takes, and the puts that may feed them.

        Of the methods of a student's own queue class, only the one that was given the first item puts.
        """
        first = self.takes[0]
        operations = [each for each in self._recorder.log if not each.way or each in self.ends]
        if self.way != "own class":
            return operations
        puts = (put for put in operations if not put.way and put.container is first.container)
        method = next((put.method for put in puts if put.live is first.live), None)
        return [each for each in operations if each.way or each.method == method]

    def _could_put(self) -> bool:
        """Whether the loop has code that puts to its queue, though that never ran."""
        sites = (site for site in self._recorder.sites if site.is_put and site.text == self.takes[0].name)
        return self.way == "pop" and any(site.statement.number in self.inside for site in sites)

    def _continues(
        self, search: SearchInProgress, take: PythonOperation, added: list[PythonOperation]
    ) -> bool:
        if self.is_direct:
            return not added or (not take.contents and take.has_item_of(search.waiting[0][0]))
        if take.contents:
            _keep_only(search, take.contents)
            search.is_by_levels = True
        return True

    def _sources(self, take: PythonOperation, added: list[PythonOperation]) -> list[PythonOperation]:
        known = {id(put.live): put for put in added}
        held = take.contents or ()
        items = (held[::-1] if take.container.grows_at_front else held) or [put.live for put in added]
        if not any(item is take.live for item in items):
            items = [take.live, *items]
        creation = replace(take, step=self._creation(take))
        return [
            known.get(id(item)) or replace(creation, live=item, item=self._recorder.copy(item))
            for item in items
        ]

    def _creation(self, take: PythonOperation) -> int:
        """Return the step at which the queue was made with its first items in it."""
        trace, name = self.trace, take.name.partition(".")[0]
        scope = trace.scopes[self._looping_step(take)]
        for step in reversed(range(max(scope, take.step - _NEARBY_STEPS), take.step)):
            if trace.scopes[step] == scope and name in trace.statement_at(step).changed:
                return step
        return take.step

    def _are_real(self, puts: list[PythonOperation]) -> bool:
        """Rule out what only looks like a search. `puts` are those that were made in a turn."""
        first, searches = self.takes[0], self.searches
        if self.way == "pop":
            is_recursive = self.trace.statement_at(self._looping_step(first)).function.is_recursive
            if is_recursive and first.site.is_discarded and all(search.always_newest for search in searches):
                return False  # it holds the path of a search that backtracks
            # A stack that only a `for` works on serves a calculator or the like.
            return is_recursive or self.is_in_while or all(search.always_oldest for search in searches)
        if self.way == "own class":  # `size()` returns no item, and a getter returns its value many times
            was_put = Counter(
                (put.container, id(put.live)) for put in self._recorder.log if put.method and not put.way
            )
            taken = Counter((take.container, id(take.live)) for take in self.takes)
            return taken <= was_put and (len(self.takes) < 3 or len(self.containers) < len(self.takes))
        goes_on = any(search.run.entries[search.run.turns[-1].entry].parent != NOBODY for search in searches)
        grows = any(
            put.container is first.container and first.step < put.step < self.ends[first] for put in puts
        )
        return (goes_on or grows) and not all(map(_only_replaces_each_item, searches))

    def rank(self) -> tuple[int, int, int]:
        way = get_args(Way).index(self.way)
        if self.way == "own class" and not all(search.always_oldest for search in self.searches):
            way = len(get_args(Way))  # the list inside it shows better what goes wrong
        return way, len(self.searches) - len(self.takes), self.takes[0].step

    def may_echo(self, better: "_PythonLoop") -> bool:
        """Whether it may only echo that loop, as the list inside a queue class does."""
        is_same_queue = self.takes[0].container is better.takes[0].container
        return self.way != better.way or self.way == "iterate" or is_same_queue


def _feeders_by_copy(timeline: _Timeline) -> set[QueueSite]:
    """Find the sites that collect the next level, if it is copied or filtered before it is taken from."""
    votes: Counter[str] = Counter()
    collected: defaultdict[str, set[int]] = defaultdict(set)
    for operation, turn in timeline:
        if operation.way and operation.contents:
            level = set(map(id, operation.contents))
            votes.update(name for name, items in collected.items() if level <= items)
            collected.clear()
        elif turn and not operation.way and operation.live is not turn.live:
            collected[operation.name].add(id(operation.live))
    sites = {put.site for put, turn in timeline if turn and not put.way}
    marks = {site.text for site in sites if site.is_tested}
    best = max(votes, key=lambda name: (votes[name], name not in marks), default=None)
    return {site for site in sites if site.text == best}


def _keep_only(search: SearchInProgress, level: tuple[object, ...]) -> None:
    """Forget the entries that were dropped as a level was copied. They are the newest, and have no turn."""
    wanted = Counter(map(id, level))
    waiting, entries = list(search.waiting), search.run.entries
    first = waiting[0][1]
    if first + len(waiting) != len(entries):
        return
    collected = entries[first:]
    del entries[first:]
    search.waiting.clear()
    for (put, _), entry in zip(waiting, collected, strict=True):
        if wanted[id(put.live)] > 0:
            wanted[id(put.live)] -= 1
            search.waiting.append((put, len(entries)))
            entries.append(entry)


def _only_replaces_each_item(search: SearchInProgress) -> bool:
    """Whether it makes one new item of each old one, as a loop that moves several things at once does."""
    parents = [entry.parent for entry in search.run.entries]
    put = [parent for parent in parents if parent != NOBODY]
    return parents.count(NOBODY) > 1 and put == [turn.entry for turn in search.run.turns]


def _takes_in_pieces(search: SearchInProgress) -> bool:
    """Whether the items are halves of nodes, as in `x = queue.pop(0); y = queue.pop(0)`."""
    sites = {take.site for take in search.takes}
    return len(sites) > 1 and None not in (entry.item for entry in search.run.entries)
