"""Assembles the searches from a program's puts and takes, in the same way for every language.

A search is a loop that later takes what it put. `python/queues.py` and `cpp/queues.py` supply the loops.
"""

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Generic, TypeVar

from visualizer.search.events import NOBODY

from .trace import QueueEntry, QueueRun, Trace, Turn, Value


@dataclass(eq=False, slots=True)
class Operation:
    """A put or a take, on anything that could be a queue."""

    step: int
    container: Hashable
    name: str  # of the container, as the program writes it
    item: Value
    is_first: bool = field(default=False, kw_only=True)  # a put that is known to find the container empty

    def has_item_of(self, other: Any) -> bool:
        return bool(self.item == other.item)


Take = TypeVar("Take", bound=Operation)


@dataclass
class SearchInProgress:
    """A QueueRun while it is being put together."""

    run: QueueRun
    waiting: deque[tuple[Any, int]] = field(default_factory=deque)  # each put, with its entry
    takes: list[Any] = field(default_factory=list)
    always_oldest: bool = True
    always_newest: bool = True
    is_by_levels: bool = False  # each level has a container of its own, so any order within it is right
    is_irregular: bool = False  # it gets a source after it has begun, or its items are halves of nodes

    def add(self, put: Operation, step: int) -> None:
        """Queue an item, as a child of the one in hand."""
        parent = self.run.turns[-1].entry if self.run.turns else NOBODY
        self.waiting.append((put, len(self.run.entries)))
        self.run.entries.append(QueueEntry(put.item, step, parent))

    def position(self, take: Operation) -> int | None:
        """Return where in the queue the item of a take waits, if it does. The back is -1."""
        if not self.waiting:
            return None
        is_stack = self.always_newest and not self.always_oldest
        for end in (-1, 0) if is_stack else (0, -1):
            if take.has_item_of(self.waiting[end][0]):
                return end
        return next((place for place, (put, _) in enumerate(self.waiting) if take.has_item_of(put)), None)

    def take(self, take: Operation, ends_at: int) -> None:
        self.takes.append(take)
        self.always_oldest &= take.has_item_of(self.waiting[0][0])
        self.always_newest &= take.has_item_of(self.waiting[-1][0])
        self.is_by_levels |= take.container != self.takes[0].container
        place = self.position(take) or 0
        _, entry = self.waiting[place]
        del self.waiting[place]
        if self.run.entries[entry].parent == NOBODY:
            self.run.entries[entry].item = take.item  # the program may have changed it since
        self.run.turns.append(Turn(entry, take.step, ends_at))

    def has_new_item(self, among: Iterable[QueueEntry]) -> bool:
        """Whether one of those entries is new. A loop that only puts back what it took is no search."""
        entries = self.run.entries
        return any(entry.parent != NOBODY and entry.item != entries[entry.parent].item for entry in among)

    def finished(self) -> QueueRun:
        if self.is_irregular:
            self.run.discipline = "other"
        elif not (self.always_oldest or self.is_by_levels):
            self.run.discipline = "stack" if self.always_newest else "other"
        return self.run


class TakingLoop(ABC, Generic[Take]):
    """The takes that one loop makes from one queue, and the searches that they form.

    `loop` is the number of its statement, or NOBODY in a recursion.
    """

    def __init__(self, trace: Trace, loop: int, takes: list[Take]) -> None:
        self.trace = trace
        self.loop = loop
        self.takes = takes
        self.containers = {take.container for take in takes}
        self.inside = _statements_in(trace, loop)
        around = (loop, *trace.statements[loop].loops) if loop != NOBODY else ()
        self.is_in_while = any(trace.statements[each].loop_kind == "while" for each in around)
        latest = [*(take.step + 1 for take in takes[1:]), len(trace.steps)]
        self.ends = dict(zip(takes, map(self._end_of_turn, takes, latest), strict=True))
        self.is_direct = True  # otherwise each level is collected elsewhere, and then swapped or copied in
        self.searches: list[SearchInProgress] = []

    @abstractmethod
    def _continues(self, search: SearchInProgress, take: Take, added: list[Any]) -> bool:
        """Whether a take may belong to that search. `added` are the puts since the last turn ended."""

    @abstractmethod
    def _sources(self, take: Take, added: list[Any]) -> Sequence[Operation]:
        """Return the puts of what the queue holds, where a search begins with that take."""

    @abstractmethod
    def may_echo(self, better: Any) -> bool:
        """Whether this loop is no search of its own, if a better one runs meanwhile."""

    def _looping_step(self, take: Take) -> int:
        return self.trace.looping_step(take.step)

    def _end_of_turn(self, take: Take, latest: int) -> int:
        """Return the first step outside the loop, or `latest`."""
        trace, span = self.trace, slice(take.step + 1, latest)
        own_scope = trace.scopes[self._looping_step(take)]
        if set(trace.scopes[span]) == {own_scope} and self.inside.issuperset(trace.steps[span]):
            return latest
        for step in range(take.step + 1, latest):
            scope = trace.scopes[step]
            has_left_the_loop = scope == own_scope and self.inside and trace.steps[step] not in self.inside
            caller = trace.callers[scope]
            is_called_from_outside = scope == step and (caller == NOBODY or trace.scopes[caller] < own_scope)
            if scope < own_scope or has_left_the_loop or is_called_from_outside:
                return step
        return latest

    def timeline(self, operations: Iterable[Any]) -> Iterator[tuple[Any, Take | None]]:
        """Yield each of this loop's takes and of everyone's puts, with the take in whose turn it was made."""
        turn = None
        for operation in operations:
            if operation in self.ends:
                turn = operation
            yield operation, turn if turn and operation.step < self.ends[turn] else None

    def replay(self, timeline: Iterable[tuple[Any, Take | None]], feeding: Collection[Operation]) -> None:
        """Assemble the searches. Of the puts that are made in a turn, only the `feeding` ones count."""
        self.searches = []
        owners: dict[Hashable, SearchInProgress] = {}
        outside_turns: defaultdict[Hashable, list[Operation]] = defaultdict(list)
        current: SearchInProgress | None = None
        for operation, turn in timeline:
            container = operation.container
            if operation.is_first:  # the earlier puts may even be to another container, at the same address
                outside_turns.pop(container, None)
            if turn and operation is turn:
                search = owners.get(container) if self.is_direct else current
                current = self._search_for(operation, search, outside_turns.pop(container, []))
                current.take(operation, self.ends[operation])
                owners[container] = current
            elif turn is None:
                outside_turns[container].append(operation)
            elif current and operation in feeding:
                current.add(operation, operation.step)
                current.run.put_statements.add(self.trace.steps[self.trace.looping_step(operation.step)])
                owners[container] = current

    def _search_for(
        self, take: Take, search: SearchInProgress | None, added: list[Operation]
    ) -> SearchInProgress:
        """Return the search so far if the take goes on with it, or else begin another."""
        is_waiting = search and search.position(take) is not None
        is_void = search and not self.is_direct and self._has_returned(search, take)
        if search and is_waiting and not is_void and self._continues(search, take, added):
            for put in added if self.is_direct else ():
                search.add(put, take.step)
                search.is_irregular = True
            return search
        function = self.trace.statement_at(self._looping_step(take)).function
        search = SearchInProgress(QueueRun(take.name, function.name, loop=self.loop))
        for put in self._sources(take, added):
            search.add(put, put.step)
        self.searches.append(search)
        return search

    def loses_its_levels(self) -> bool:
        """Whether a search by levels breaks off and its items begin another, though the program goes on.

        That happens where a second loop also fills each level.
        """
        trace = self.trace
        if self.loop == NOBODY or len(self.searches) < 2:
            return False
        in_outer_loop = _statements_in(trace, trace.statements[self.loop].loop)
        going_on = {number for number in in_outer_loop if not trace.statements[number].is_exit}
        for search, following in pairwise(self.searches):
            between = trace.steps[search.run.turns[-1].ends_at - 1 : following.run.turns[0].taken_at]
            has_levels = search.is_by_levels or not self.is_direct
            if has_levels and search.waiting and going_on.issuperset(between):
                left_waiting, _ = search.waiting[0]
                if any(take.has_item_of(left_waiting) for take in following.takes):
                    return True
        return False

    def _has_returned(self, search: SearchInProgress, take: Take) -> bool:
        """Whether a search by levels returned from its last turn, so that what it left waiting is void."""
        last = search.run.turns[-1].ends_at - 1
        statement, scopes = self.trace.statement_at(last), self.trace.scopes
        has_left = statement.is_exit and statement.number in self.inside
        return has_left and scopes[last] != scopes[self._looping_step(take)]


def _statements_in(trace: Trace, loop: int) -> set[int]:
    """Return the numbers of a loop's statements, with that of its own head."""
    return {each.number for each in trace.statements if loop in (each.number, *each.loops)}


def best_searches(loops: Iterable[TakingLoop[Any]]) -> list[QueueRun]:
    """Return the searches of these loops, of which the earlier is believed where one echoes another."""
    chosen: list[TakingLoop[Any]] = []
    for loop in loops:
        if loop.loses_its_levels():  # so its depths would be false
            loop.trace.unfollowed = loop.trace.statements[loop.loop].place
            continue
        turns = loop.searches[0].run.turns
        rivals = (search.run.turns for other in chosen if loop.may_echo(other) for search in other.searches)
        if not any(
            turns[0].taken_at < its[-1].ends_at and its[0].taken_at < turns[-1].ends_at for its in rivals
        ):
            chosen.append(loop)
    return [search.finished() for loop in chosen for search in loop.searches]


def finish_runs(trace: Trace, runs: list[QueueRun]) -> list[QueueRun]:
    """Join parallel queues, drop the markers between levels, and note how far each turn went."""
    for run in runs:
        for turn, following in pairwise(run.turns):
            turn.ends_at = min(turn.ends_at, following.taken_at)
        ends_on_the_loop = run.loop in (NOBODY, trace.steps[run.turns[-1].ends_at - 1])
        run.ran_dry = len(run.turns) == len(run.entries) and ends_on_the_loop
        _note_expansions(trace, run)
    runs = _merge_parallel_queues(sorted(runs, key=lambda run: run.turns[0].taken_at))
    for run in runs:
        _remove_level_markers(run)
    return runs


def _note_expansions(trace: Trace, run: QueueRun) -> None:
    taking = (run.loop, *trace.statements[run.loop].loops) if run.loop != NOBODY else ()
    # For each put, the outermost loop that holds it and not the take, or else the put itself.
    chains = (
        [each for each in (put, *trace.statements[put].loops) if each not in taking]
        for put in run.put_statements
    )
    gates = {chain[-1] if chain else run.loop for chain in chains}
    exits = {statement.number for statement in trace.statements if statement.is_exit}
    for turn in run.turns:
        ran = set(trace.steps[turn.taken_at : turn.ends_at])
        turn.is_expanded = not gates.isdisjoint(ran)
        if not exits.isdisjoint(ran):  # the `return` of a function that the loop calls does not count
            steps = range(turn.taken_at, turn.ends_at)
            outermost = min(trace.scopes[turn.taken_at : turn.ends_at])
            turn.was_cut_short = any(
                trace.steps[at] in exits and trace.scopes[at] == outermost for at in steps
            )


def _merge_parallel_queues(runs: list[QueueRun]) -> list[QueueRun]:
    """Merge queues that move together, such as one for rows and one for columns, into one queue of tuples."""
    groups: list[list[QueueRun]] = []
    for run in runs:
        if groups and _move_together(groups[-1][0], run):
            groups[-1].append(run)
        else:
            groups.append([run])
    return [_merged(group) for group in groups]


def _move_together(first: QueueRun, second: QueueRun) -> bool:
    if first.queue == second.queue or abs(len(first.entries) - len(second.entries)) > 1:
        return False
    pairs = list(zip(first.turns, second.turns, strict=False))
    in_step = all(one.taken_at <= other.taken_at <= one.ends_at for one, other in pairs)
    same_parents = all(
        one.parent == other.parent for one, other in zip(first.entries, second.entries, strict=False)
    )
    # Both ends of a search from two ends also take in step, but each puts before the other takes.
    first_put = next((entry.put_at for entry in first.entries if entry.parent == 0), first.turns[0].ends_at)
    return in_step and same_parents and second.turns[0].taken_at < first_put


def _merged(group: list[QueueRun]) -> QueueRun:
    run = group[0]
    if len(group) > 1:
        for entries in zip(*(each.entries for each in group), strict=False):
            entries[0].item = tuple(entry.item for entry in entries)
        run.queue = ", ".join(each.queue for each in group)
    return run


def _remove_level_markers(run: QueueRun) -> None:
    """Remove a marker, such as None or -1, that is queued after each level and is no node."""
    markers = _marker_entries(run)
    if not markers:
        return
    kept = [number for number in range(len(run.entries)) if number not in markers]
    renumbered = {old: new for new, old in enumerate(kept)} | {NOBODY: NOBODY}
    run.entries = [run.entries[number] for number in kept]
    run.turns = [turn for turn in run.turns if turn.entry not in markers]
    for entry in run.entries:
        entry.parent = renumbered[entry.parent]
    for turn in run.turns:
        turn.entry = renumbered[turn.entry]


def _marker_entries(run: QueueRun) -> set[int]:
    """Return the entries that are level markers.

    A marker follows the sources, and whenever it is taken, nothing but itself is put.
    """
    sources = [number for number, entry in enumerate(run.entries) if entry.parent == NOBODY]
    if len(sources) < 2 or run.turns[0].entry == sources[-1]:
        return set()
    item = run.entries[sources[-1]].item
    markers = {number for number, entry in enumerate(run.entries) if entry.item == item}
    put_by_markers = {number for number, entry in enumerate(run.entries) if entry.parent in markers}
    is_marker = put_by_markers and put_by_markers <= markers and run.turns[0].entry not in markers
    return markers if is_marker else set()
