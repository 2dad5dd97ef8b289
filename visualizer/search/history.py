"""The history of one search's queue, in arrays with a row for each entry. Only this package reads them.

An *entry* is one stay of a node in the queue, numbered in the order of joining. A *turn* is the work on one
dequeued node, numbered likewise. In a right search each node has one entry, and entry n gets turn n.
In a depth-first search an entry is a call, which has a new turn after each of its children.
"""

from array import array
from bisect import bisect_left
from collections import deque
from itertools import chain

import numpy as np

from .arrays import NEVER, Ints
from .events import NOBODY, Node

_COLUMNS = ("node", "d", "parent", "found_at", "turn", "turn_at")
_D_BITS = 32


class QueueHistory:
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
