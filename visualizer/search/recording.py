"""The recording of a search: four bytes for each step, and the queue's history for each phase."""

from array import array
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator
from itertools import chain
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from visualizer import limits
from visualizer.errors import PuzzleError

from .arrays import NEVER, EventBatch, Ints, in_batches
from .events import (
    BLACK,
    DEQUEUE,
    DROP,
    ENQUEUE,
    EXAMINE,
    GRAY,
    NOBODY,
    PHASE,
    POP,
    RETURN,
    START,
    VISIT,
    Event,
    Node,
)

_COLUMNS = ("node", "d", "parent", "found_at", "turn", "turn_at")
_D_BITS = 32

_KIND_BITS = 4
_KIND_MASK = (1 << _KIND_BITS) - 1
_SHORT_LOG = 1 << 14
_STEPS_AFTER_GRAY = {EXAMINE: -1, GRAY: 0, ENQUEUE: 1}


class QueueHistory:
    """The history of one search's queue, in arrays with a row for each entry. Only this package reads them.

    An *entry* is one stay of a node in the queue, numbered in the order of joining. A *turn* is the work on
    one dequeued node, numbered likewise. In a right search each node has one entry, and entry n gets turn n.
    In a depth-first search an entry is a call, which has a new turn after each of its children.
    """

    def __init__(self, size: int, phase: int, begins_at: int) -> None:
        self.phase = phase
        self.begins_at = begins_at
        self.entries = 0
        self.turns = 0
        # Room for every node at once: untouched pages cost no memory, and growing would stall a frame.
        self.node: Ints = np.empty(size, np.int32)
        self.d: Ints = np.empty(size, np.int32)
        self.parent: Ints = np.empty(size, np.int32)
        self.found_at: Ints = np.empty(size, np.int32)
        self.turn: Ints = np.empty(size, np.int32)  # the turn that ends with the node black
        self.turn_at: Ints = np.empty(2 * size, np.int32)  # by turn: its first step
        self.first_entry: Ints = np.zeros(size, np.int32)  # by node: its first entry plus 1, or 0
        self.source_entries = array("i")
        self.restart_at = array("i")
        self.level_at = array("i")  # the step at which each level begins. A restart begins again at 0
        self.level_d = array("i")
        self.repeats = False  # whether some node has been queued twice
        self.in_order = True  # whether every node so far was taken from the front
        self._last_level = -1
        self._waiting: deque[int] = deque()  # kept only once a node has jumped the queue
        self._origins: Ints = np.empty(0, np.int32)
        self._origins_known = 0

    def add(self, found: Ints, found_at: Ints, taken: Ints, taken_at: Ints) -> None:
        """Take in a batch of events: rows of (node, d, parent), the dequeued nodes, and their steps."""
        first, first_turn = self.entries, self.turns
        self._add_entries(found, found_at)
        self.turns += len(taken)
        self.turn_at[first_turn : self.turns] = taken_at
        if self.in_order and np.array_equal(self.node[first_turn : self.turns], taken):
            leaving = np.arange(first_turn, self.turns, dtype=np.int32)
        else:
            leaving = self._replay_queue(first, first_turn, taken, taken_at)
        self.turn[leaving] = np.arange(first_turn, self.turns)
        self._add_sources(first)
        if len(leaving):
            self._add_levels(self.d[leaving], taken_at)

    def add_calls(self, found: Ints, found_at: Ints, turn_at: Ints, black: Ints, black_at: Ints) -> None:
        """Add a batch of a depth-first search, like `add`."""
        first, first_turn = self.entries, self.turns
        self.in_order = False
        self._add_entries(found, found_at)
        self.turns += len(turn_at)
        self.turn_at[first_turn : self.turns] = turn_at
        self.turn[self.first_entry[black] - 1] = self.turn_at[: self.turns].searchsorted(black_at) - 1
        self._add_sources(first)

    def _add_entries(self, found: Ints, found_at: Ints) -> None:
        new = slice(self.entries, self.entries + len(found))
        if new.stop > len(self.node):
            for column in _COLUMNS:
                setattr(self, column, np.resize(getattr(self, column), 2 * new.stop))
        nodes = found[:, 0]
        self.node[new], self.d[new], self.parent[new] = found.T
        self.found_at[new] = found_at
        self.turn[new] = NEVER
        numbers = np.arange(new.start + 1, new.stop + 1, dtype=np.int32)
        fresh = self.first_entry[nodes] == 0
        self.first_entry[nodes[fresh][::-1]] = numbers[fresh][::-1]  # backwards, so the earliest stays
        self.repeats = self.repeats or not np.array_equal(self.first_entry[nodes], numbers)
        self.entries = new.stop

    def _add_sources(self, first: int) -> None:
        sources = first + np.flatnonzero(self.parent[first : self.entries] == NOBODY)
        self.source_entries.extend(sources.tolist())
        if self.turns:
            steps = self.found_at[sources]
            self.restart_at.extend(steps[steps > self.turn_at[0]].tolist())

    def _add_levels(self, d: Ints, taken_at: Ints) -> None:
        """Note the new levels.

        A level begins when a node is dequeued that is deeper than any since the last restart.
        """
        restarts_before = np.asarray(self.restart_at).searchsorted(taken_at).astype(np.int64)
        levels = (restarts_before << _D_BITS) + d
        highest = np.maximum.accumulate(np.concatenate([[self._last_level], levels]))
        begins = highest[1:] > highest[:-1]
        self.level_at.extend(taken_at[begins].tolist())
        self.level_d.extend(d[begins].tolist())
        self._last_level = int(highest[-1])

    def _replay_queue(self, first: int, first_turn: int, taken: Ints, taken_at: Ints) -> Ints:
        """Work out which entries left, when a node may have been taken from anywhere in the queue."""
        if self.in_order:
            self.in_order = False
            self._waiting.extend(range(first_turn, first))
        joined, leaving = first, []
        joined_by = first + self.found_at[first : self.entries].searchsorted(taken_at)
        for node, until in zip(taken.tolist(), joined_by.tolist(), strict=True):
            self._waiting.extend(range(joined, until))
            joined = until
            leaving.append(self._take(node))
        self._waiting.extend(range(joined, self.entries))
        return np.array(leaving, np.int32)

    def _take(self, node: Node) -> int:
        ends_first = chain((0, -1), range(len(self._waiting)))
        place = next(place for place in ends_first if self.node[self._waiting[place]] == node)
        entry = self._waiting[place]
        del self._waiting[place]
        return entry

    def origins(self) -> Ints:
        """Return, for each entry, the number of the source at the root of its tree.

        Worked out when first wanted.
        """
        if len(self._origins) < self.entries:
            self._origins = np.resize(self._origins, len(self.node))
        # A memoryview is several times quicker to index.
        origins, parent, first_entry = self._origins.data, self.parent.data, self.first_entry.data
        for entry in range(self._origins_known, self.entries):
            if parent[entry] == NOBODY:
                origins[entry] = bisect_left(self.source_entries, entry)
            else:
                origins[entry] = origins[first_entry[parent[entry]] - 1]
        self._origins_known = self.entries
        return self._origins

    def entries_by(self, step: int) -> int:
        # A plain int would make numpy convert the whole array before searching it.
        return int(self.found_at[: self.entries].searchsorted(np.int32(step), "right"))

    def turns_by(self, step: int) -> int:
        return int(self.turn_at[: self.turns].searchsorted(np.int32(step), "right"))

    def longest_queue(self) -> int:
        left_before = self.turn_at[: self.turns].searchsorted(self.found_at[: self.entries])
        return int((np.arange(1, self.entries + 1) - left_before).max(initial=0))


class Recording:
    """A search's recording. `advance` fills it a slice of time at a go, and it can be read up to `steps`."""

    def __init__(self, size: int, events: Iterator[Event], limit: int = limits.STEPS) -> None:
        self.size = size
        self.is_depth_first = False  # known from the first batch of events
        self.limit = limit
        # In a watched program, the entries that leave their node's d as it was.
        self.passive_entries: Ints | None = None
        self.histories = [QueueHistory(size, 0, 0)]
        self.removals: dict[int, tuple[int, Ints]] = {}  # bubbles that POP or DROP: the step, and which
        self.steps = 0
        self.finished = False
        self.cut_short = False  # by the limit of steps, or by a failure
        self.failure: PuzzleError | None = None
        self._batches = in_batches(events)
        self._log: Ints = np.full(_SHORT_LOG, START, np.int32)

    @classmethod
    def of_batches(cls, size: int, batches: Iterator[EventBatch], limit: int) -> "Recording":
        """Return a recording of a search that makes its events in bulk."""
        recording = cls(size, iter(()), limit)
        recording._batches = batches
        return recording

    def advance(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        while not self.finished:
            batch, room = next(self._batches), self.limit - self.steps
            self._keep(batch, room)
            self.failure = batch.failure
            self.cut_short = len(batch.kinds) > room or batch.failure is not None
            if batch.is_last or self.cut_short:
                self.finished = True
                self._batches = iter(())  # frees the search's own arrays
            if perf_counter() >= deadline:
                break

    def finish(self) -> "Recording":
        self.advance(float("inf"))
        return self

    def _keep(self, batch: EventBatch, room: int) -> None:
        kinds, nodes, found = batch.kinds[:room], batch.nodes[:room], batch.found
        base = self.steps + 1
        if base + len(kinds) > len(self._log):
            # Room for all at once: untouched pages cost no memory, and growing would stall a frame.
            short, self._log = self._log, np.empty(self.limit + 1, np.int32)
            self._log[:base] = short[:base]
        self._log[base : base + len(kinds)] = nodes << _KIND_BITS | kinds
        self.steps += len(kinds)
        self.is_depth_first |= VISIT in kinds

        begin = 0
        for end in [*np.flatnonzero((kinds >= PHASE) & (kinds <= DROP)).tolist(), len(kinds)]:
            found = self._keep_in_history(kinds[begin:end], nodes[begin:end], found, base + begin)
            begin = end
            if end < len(kinds):
                self._keep_milestone(batch, base + end)

    def _keep_in_history(self, kinds: NDArray[np.uint8], nodes: Ints, found: Ints, first_step: int) -> Ints:
        """Keep events of one phase. Returns the rows of `found` that belong to later ones."""

        def steps(is_wanted: NDArray[np.bool_]) -> Ints:
            return (np.flatnonzero(is_wanted) + first_step).astype(np.int32)

        history, found_at = self.histories[-1], steps(kinds == GRAY)
        own = found[: len(found_at)]
        if self.is_depth_first:
            is_turn, is_black = (kinds == VISIT) | (kinds == RETURN), kinds == BLACK
            history.add_calls(own, found_at, steps(is_turn), nodes[is_black], steps(is_black))
        else:
            history.add(own, found_at, nodes.compress(kinds == DEQUEUE), steps(kinds == DEQUEUE))
        return found[len(found_at) :]

    def _keep_milestone(self, batch: EventBatch, step: int) -> None:
        kind, subject = self.event(step)
        if kind in (POP, DROP):
            self.removals[kind] = step, batch.removed[kind]
        elif step > 1:  # the first phase is the one that the recording began with
            self.histories.append(QueueHistory(self.size, subject, step))

    def event(self, step: int) -> tuple[int, int]:
        """Return the kind and the node (or the phase's number, or the count) of the event that made this
        step.
        """
        packed = int(self._log[: self.steps + 1][step])
        return packed & _KIND_MASK, packed >> _KIND_BITS

    def events(self, first: int, last: int) -> tuple[Ints, Ints]:
        """Return the kinds and the nodes of a range of steps, both ends included."""
        packed = self._log[first : min(last, self.steps) + 1]
        return packed & _KIND_MASK, packed >> _KIND_BITS

    @property
    def phases(self) -> int:
        """How many searches have begun. Most puzzles have one."""
        return len(self.histories)

    @property
    def has_repeats(self) -> bool:
        """Whether some node was queued twice in one search."""
        return any(history.repeats for history in self.histories)

    @property
    def restart_steps(self) -> Ints:
        """The steps at which a new source turned gray because the queue was empty."""
        return np.concatenate([history.restart_at for history in self.histories], dtype=np.int32)

    def phase_at(self, step: int) -> int:
        return bisect_right(self.histories, step, key=lambda history: history.begins_at) - 1

    def phase_start(self, phase: int) -> int:
        return self.histories[phase].begins_at

    def phase_end(self, phase: int) -> int:
        """Return the last step so far of that search, without the pop or drop that follows it."""
        step = self.phase_start(phase + 1) - 1 if phase + 1 < self.phases else self.steps
        is_removal = self.event(step)[0] in (POP, DROP)
        return step - 1 if is_removal else step

    def removal_step(self, kind: int) -> int | None:
        """Return the step of the POP, or of the DROP, if there has been one."""
        return self.removals[kind][0] if kind in self.removals else None

    def found_count(self, phase: int = 0) -> int:
        return self.histories[phase].entries

    def turn_count(self, phase: int = 0) -> int:
        return self.histories[phase].turns

    def longest_queue(self) -> int:
        return max(history.longest_queue() for history in self.histories)

    def dequeue_steps(self, phase: int = 0) -> Ints:
        history = self.histories[phase]
        return history.turn_at[: history.turns]

    def source_steps(self, phase: int = 0) -> Ints:
        """Return the steps at which a source turned gray."""
        history = self.histories[phase]
        return history.found_at[np.array(history.source_entries, np.int32)]

    def visiting_order(self, phase: int = 0) -> Ints:
        """Return the nodes in the order in which they were dequeued, or their calls began."""
        if self.is_depth_first:
            return self.histories[phase].node[: self.found_count(phase)]
        return self._log[self.dequeue_steps(phase)] >> _KIND_BITS

    def levels(self, phase: int = 0) -> tuple[Ints, Ints]:
        """Return the step at which each level begins, and its d. After a restart they begin again at 0."""
        history = self.histories[phase]
        return np.array(history.level_at, np.int32), np.array(history.level_d, np.int32)

    def turn_steps(self, phase: int, turn: int) -> tuple[int, int]:
        """Return the first and the last recorded step of the work on one dequeued node."""
        history = self.histories[phase]
        first = int(history.turn_at[turn])
        last = int(history.turn_at[turn + 1]) - 1 if turn + 1 < history.turns else self.phase_end(phase)
        next_restart = bisect_right(history.restart_at, first)
        if next_restart < len(history.restart_at):
            last = min(last, history.restart_at[next_restart] - 1)
        return first, last

    def step_of(self, phase: int, kind: int, node: Node, u: Node = NOBODY) -> int | None:
        """Return the step at which that first happened to a node, if it has.

        `u` says whose examining is meant.
        """
        history = self.histories[phase]
        if kind == EXAMINE and u != NOBODY:
            return self._step_of_examining(phase, u, node)
        entry = int(history.first_entry[node]) - 1
        if entry < 0:
            return None
        if kind in (DEQUEUE, BLACK):
            if history.turn[entry] == NEVER:
                return None
            first, last = self.turn_steps(phase, int(history.turn[entry]))
            step = first if kind == DEQUEUE else last
        else:
            step = int(history.found_at[entry]) + _STEPS_AFTER_GRAY[kind]
        return step if step <= self.steps and self.event(step) == (kind, node) else None

    def _step_of_examining(self, phase: int, u: Node, v: Node) -> int | None:
        begins = self.step_of(phase, DEQUEUE, u)
        if begins is None:
            return None
        turn = self.histories[phase].turns_by(begins) - 1
        kinds, nodes = self.events(*self.turn_steps(phase, turn))
        hits = np.flatnonzero((kinds == EXAMINE) & (nodes == v))
        return begins + int(hits[0]) if len(hits) else None
