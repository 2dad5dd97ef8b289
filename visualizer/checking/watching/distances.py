"""Finds the distance that a program itself stored for each node, or carried in each item."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import itemgetter

from visualizer.search.events import NOBODY

from .observations import Observations
from .tables import ProgramTable, Write
from .trace import Key, Value

# A number that does not count the moves may be anything, so only its name can say that it was meant to.
_SAYS_DISTANCE = re.compile(
    r"dist(?!inct|r)|depth|level|layer|hops|steps|moves|\b(d|dis|lvl|step)$", re.IGNORECASE
)
_ENOUGH = 0.9


class StoredNumbers:
    """A number for each entry, from one table or from one part of the items."""

    def __init__(
        self, seen: Observations, name: str, writes: Sequence[Write | None], table: ProgramTable | None = None
    ) -> None:
        self._seen = seen
        self.name = name
        self.table = table
        self.steps = [write.step if write else NOBODY for write in writes]
        self.values = [_as_number(write.value) if write else None for write in writes]
        # Those of the entries that have a parent.
        self.known = [
            (child, value) for _, child in seen.items.links if (value := self.values[child]) is not None
        ]

    @cached_property
    def offset(self) -> float:
        """The number that the start has. A program that counts cells gives it 1."""
        depths = self._seen.depths
        offsets = Counter(value - depths[entry] for entry, value in self.known)
        first = self.values[0]
        if len(offsets) == 1 and (first is None or len({depths[entry] for entry, _ in self.known}) > 1):
            return next(iter(offsets))
        return first if first is not None else next(iter(offsets), 0)

    @cached_property
    def differing(self) -> list[int]:
        """The entries whose number is not their count of moves, plus the offset."""
        depths, offset = self._seen.depths, self.offset
        return [entry for entry, value in self.known if value != depths[entry] + offset]

    @cached_property
    def increments(self) -> set[float]:
        """The amounts by which a child's number exceeds its parent's."""
        entries, values = self._seen.run.entries, self.values
        pairs = ((values[entries[child].parent], value) for child, value in self.known)
        return {value - above for above, value in pairs if above is not None}

    @property
    def is_named(self) -> bool:
        return bool(_SAYS_DISTANCE.search(self.name))

    @cached_property
    def is_derived(self) -> bool:
        """Whether each number is worked out from its parent's: some site reads only the node in hand."""
        if self.table is None:
            return False
        seen, table = self._seen, self.table
        parents = [seen.run.entries[child].parent for child, _ in self.known[:20]]

        def cells_read(entry: int) -> list[set[Key]]:
            turn = seen.turn_of[entry]
            return [set(table.keys(log)[log.span(turn.taken_at, turn.ends_at)]) for log in table.reads]

        return all({seen.keys_in(table)[parent]} in cells_read(parent) for parent in parents)

    @cached_property
    def counts_turns(self) -> bool:
        """Whether the number goes up with each item that is taken, where it should with each level."""
        entries = self._seen.run.entries
        place = {turn.entry: number for number, turn in enumerate(self._seen.run.turns)}
        of_parents = {value - place[entries[child].parent] for child, value in self.known}
        own = {value - place.get(child, value) for child, value in self.known}
        has_turns = len({entries[child].parent for child, _ in self.known}) > 1 and self.offset in (0, 1)
        return (
            has_turns and bool(self.differing) and (len(of_parents) == 1 or (len(own) == 1 and self.is_named))
        )

    @cached_property
    def never_grows(self) -> bool:
        """Whether each node gets its parent's number, from a start that is 0 or 1 by no accident."""
        if self.increments != {0} or {self.values[source] for source in self._seen.sources} not in ({0}, {1}):
            return False
        if self.table is None:
            return self.is_named or self._is_the_answer()
        first_take = self._seen.run.turns[0].taken_at
        is_a_label = any(
            log.steps[0] < first_take and not log.site.writes_literal for log in self.table.writes
        )
        return self.is_derived and (self.is_named or not is_a_label)

    def _is_the_answer(self) -> bool:
        """Whether the lines that ended the search name it, as `return far` does."""
        trace, turns = self._seen.trace, self._seen.run.turns
        first, last = (set(trace.steps[turn.taken_at : turn.ends_at]) for turn in (turns[0], turns[-1]))
        lines = (
            trace.source_at(trace.statements[each].place) for each in last - first if turns[-1].was_cut_short
        )
        return any(re.search(rf"(return|print|cout).*\b{re.escape(self.name)}\b", line) for line in lines)

    @property
    def rank(self) -> int | None:
        """How surely it is meant as a distance, from 0 for the surest. None if nothing shows that it is."""
        does_grow = len({self.values[0], *(value for _, value in self.known)} - {None}) > 1
        signs = (
            does_grow and len(self.differing) <= (1 - _ENOUGH) * len(self.known),
            self.is_derived and min(self.increments, default=0) > 0,
            self.counts_turns or self.never_grows,
            self.is_named and (does_grow or not self.known),
        )
        return signs.index(True) if any(signs) else None


def stored_distances(seen: Observations) -> StoredNumbers | None:
    """Return the numbers that are most surely meant as distances. A table comes before a part of the item."""
    ranked = [(rank, each) for each in _candidates(seen) if (rank := each.rank) is not None]
    return min(ranked, key=itemgetter(0))[1] if ranked else None


def _candidates(seen: Observations) -> Iterator[StoredNumbers]:
    run, layout = seen.run, seen.layout
    for table in seen.keyed_tables:
        counts = [
            log
            for log in table.writes
            if not log.site.writes_literal and log.steps[-1] >= run.turns[0].taken_at
        ]
        if counts and _as_number(counts[0].values[-1]) is not None:
            numbers = StoredNumbers(seen, table.name, _writes_by_entry(seen, table), table)
            expanded = {seen.nodes[turn.entry] for turn in seen.full_turns if seen.depths[turn.entry]}
            numbered = {seen.nodes[entry] for entry, _ in numbers.known}
            if len(expanded & numbered) >= _ENOUGH * len(expanded) and not _holds_parents(seen, numbers):
                yield numbers
    for part in layout.parts:
        column = seen.items.column(part.path)
        is_in_the_node = any(part.path[: len(path)] == path for path in layout.node_paths)
        is_the_time = part.role == "depth" and part.path in layout.node_paths[2:]
        if (
            (is_the_time or not is_in_the_node)
            and part.role != "parent"
            and _as_number(column[-1]) is not None
        ):
            writes = [Write(entry.put_at, value) for entry, value in zip(run.entries, column, strict=True)]
            yield StoredNumbers(seen, layout.names[part.path], writes)


def _holds_parents(seen: Observations, numbers: StoredNumbers) -> bool:
    """Whether the numbers are the nodes' parents, which on a chain 0, 1, 2 look like distances."""
    entries = seen.run.entries
    are_parents = all((value,) == seen.nodes[entries[child].parent] for child, value in numbers.known)
    return are_parents and not numbers.is_derived and not numbers.is_named


def _writes_by_entry(seen: Observations, table: ProgramTable) -> list[Write | None]:
    """Return what was written at each entry's node in the turn that put it, or else in its own."""
    history, found = table.own_history, []
    for number, (entry, key) in enumerate(zip(seen.run.entries, seen.keys_in(table), strict=True)):
        putting, own = seen.turn_of.get(entry.parent), seen.turn_of.get(number)
        if putting:
            write = history.last(key, putting.taken_at, putting.ends_at)
        else:
            write = history.last(key, 0, own.taken_at + 1 if own else entry.put_at + 2)
        if write is None and own:
            write = history.last(key, own.taken_at, own.ends_at) or _first_read(seen, table, number, key)
        found.append(write)
    return found


def _first_read(seen: Observations, table: ProgramTable, entry: int, key: Key) -> Write | None:
    """Return a source's number where no write was seen, as after `dist = {start: 0}`."""
    if seen.run.entries[entry].parent != NOBODY:
        return None
    reads = table.reads_in(seen.turn_of[entry])
    values = [value for _, each, value in reads if each == key and type(value) is not bool]
    if not values and isinstance(table.copy, dict):
        values = [table.at_start.get(key)]
    return Write(seen.run.entries[entry].put_at, values[0]) if values else None


def _as_number(value: Value) -> float | None:
    if type(value) is float and abs(value) < 2**53:
        return int(value) if value.is_integer() else value
    return value if type(value) is int else None
