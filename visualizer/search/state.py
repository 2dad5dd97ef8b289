"""The state of a search at one step. Everything that is shown is read from here."""

from bisect import bisect_left
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .arrays import Ints
from .events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, TURNS, UNREACHED, WHITE, Node
from .recording import Recording

Nodes = slice | NDArray[np.integer]

_ALL = slice(None)
_EVENTS_OF_A_TURN = *TURNS, EXAMINE, GRAY, ENQUEUE, BLACK


class State:
    """The state after `step` events. Making one costs the same at any step."""

    def __init__(self, recording: Recording, step: int) -> None:
        self.recording = recording
        self.step = step
        self.kind, self.subject = recording.event(step)
        self.phase = recording.phase_at(step)
        self._history = history = recording.histories[self.phase]
        self.found = history.entries_by(step)
        self.turns = history.turns_by(step)
        is_joining = self.kind in (GRAY, ENQUEUE)
        is_source = is_joining and history.parent[self.found - 1] == NOBODY
        in_turn = self.turns > 0 and not is_source and self.kind in _EVENTS_OF_A_TURN
        self.finished_turns = self.turns - 1 if in_turn and self.kind != BLACK else self.turns
        self.u: Node = recording.event(int(history.turn_at[self.turns - 1]))[1] if in_turn else NOBODY
        self.v: Node = self.subject if is_joining or self.kind == EXAMINE else NOBODY

    @classmethod
    def final(cls, recording: Recording) -> "State":
        """Return the last state that has been recorded."""
        return cls(recording, recording.steps)

    def at_end(self) -> "State":
        """Return the last recorded state of this phase's search."""
        return State(self.recording, self.recording.phase_end(self.phase))

    @property
    def has_repeats(self) -> bool:
        """Whether this phase's search queues some node twice, at any step."""
        return self._history.repeats

    @property
    def is_restart(self) -> bool:
        """Whether this step makes a new source gray because the queue was empty."""
        return self.kind == GRAY and self.u == NOBODY and self.turns > 0

    @property
    def took_front(self) -> bool:
        """Whether this step dequeued the node that had waited longest."""
        return self.kind == DEQUEUE and bool(self._history.turn[self.turns - 1] == self.turns - 1)

    @property
    def begins_level(self) -> bool:
        """Whether this step dequeued the first node with its d."""
        steps = self._history.level_at
        index = bisect_left(steps, self.step)
        return index < len(steps) and steps[index] == self.step

    @property
    def is_last(self) -> bool:
        return self.recording.finished and self.step == self.recording.steps

    @property
    def is_at_limit(self) -> bool:
        """Whether the recording was stopped here, before the end of the search."""
        return self.is_last and self.recording.cut_short

    @property
    def node(self) -> Node:
        """The node that this step is about."""
        return self.u if self.v == NOBODY else self.v

    @cached_property
    def _entry_numbers(self) -> Ints:
        """For each node its entry plus 1. Of a node that was queued again, the latest one counts."""
        if not self._history.repeats:
            return self._history.first_entry
        latest = np.zeros(self.recording.size, np.int32)
        entries = np.arange(self.found)
        if (passive := self.recording.passive_entries) is not None:
            entries = np.delete(entries, passive[passive < self.found])
        latest[self._history.node[entries]] = entries + 1
        return latest

    def entry(self, node: Node) -> int:
        """Return the node's entry in the queue's history, or -1 while it is white."""
        number = int(self._entry_numbers[node])
        return number - 1 if number <= self.found else -1

    def colour(self, node: Node) -> int:
        entry = self.entry(node)
        if entry < 0:
            return WHITE
        return BLACK if self._history.turn[entry] < self.finished_turns else GRAY

    def d(self, node: Node) -> int:
        entry = self.entry(node)
        return UNREACHED if entry < 0 else int(self._history.d[entry])

    def parent(self, node: Node) -> Node:
        entry = self.entry(node)
        return NOBODY if entry < 0 else int(self._history.parent[entry])

    def entries(self, nodes: Nodes) -> Ints:
        """Return `entry` for many nodes at once."""
        numbers = self._entry_numbers[nodes]
        return np.where(numbers <= self.found, numbers - 1, -1).astype(np.int32, copy=False)

    def colours(self, nodes: Nodes = _ALL) -> NDArray[np.uint8]:
        """Return `colour` for many nodes at once."""
        entries = (self._entry_numbers[nodes] - 1).view(np.uint32)  # "none" wraps round to the largest
        seen = entries < self.found
        if self._history.in_order:
            black = entries < self.finished_turns
        else:
            black = seen & (self._history.turn[np.where(seen, entries, 0)] < self.finished_turns)
        return seen.view(np.uint8) + black.view(np.uint8)  # WHITE, GRAY and BLACK are 0, 1 and 2

    def distances(self, nodes: Nodes = _ALL) -> Ints:
        """Return `d` for many nodes at once."""
        return self._column(self._history.d, nodes, UNREACHED)

    def parents(self, nodes: Nodes = _ALL) -> Ints:
        """Return `parent` for many nodes at once."""
        return self._column(self._history.parent, nodes, NOBODY)

    def origin(self, node: Node) -> int:
        """Return the index in `sources` of the one that the node was found from, or -1 while it is white."""
        entry = self.entry(node)
        return -1 if entry < 0 else int(self._history.origins()[entry])

    def origins(self, nodes: Nodes = _ALL) -> Ints:
        """Return `origin` for many nodes at once."""
        return self._column(self._history.origins(), nodes, -1)

    def _column(self, column: Ints, nodes: Nodes, while_white: int) -> Ints:
        entries = self.entries(nodes)
        if not self.found:
            return np.full_like(entries, while_white)
        return np.where(entries < 0, np.int32(while_white), column[entries])

    def found_step(self, node: Node) -> int | None:
        """Return the step at which the node got the d that it has now."""
        entry = self.entry(node)
        return None if entry < 0 else int(self._history.found_at[entry])

    def times(self, node: Node) -> tuple[int, ...]:
        """Return a depth-first search's discovery and finish times of the node, as far as they are known."""
        entry, depth = self.entry(node), self.d(node)
        if entry < 0 or (self.kind == GRAY and node == self.v):
            return ()
        # Each node found so far has taken two ticks of the clock, but its unfinished ancestors only one.
        discovery = 2 * entry + 1 - depth
        if self.colour(node) == GRAY:
            return (discovery,)
        history = self._history
        return discovery, 2 * history.entries_by(history.turn_at[history.turn[entry]]) - depth

    @property
    def found_nodes(self) -> Ints:
        """The nodes in the order of their finding. One that was queued again is there again."""
        return self._history.node[: self.found]

    @property
    def last_found(self) -> Node:
        return int(self._history.node[self.found - 1]) if self.found else NOBODY

    @cached_property
    def deepest(self) -> int:
        """The largest d that has been given."""
        return int(self._history.d[: self.found].max(initial=0))

    def level_sizes(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Return, for each d, how many nodes have been found, and how many of those are finished."""
        history = self._history
        d = history.d[: self.found]
        found = np.bincount(d)
        is_finished = history.turn[: self.found] < self.finished_turns
        return found, found - np.bincount(d[~is_finished], minlength=len(found))

    @property
    def found_at_odd_d(self) -> int:
        """How many of the found nodes have an odd d."""
        d = self.distances() if self.has_repeats else self._history.d[: self.found]
        return int(np.count_nonzero(d[d > 0] & 1))

    @property
    def source_count(self) -> int:
        return bisect_left(self._history.source_entries, self.found)

    @cached_property
    def sources(self) -> Ints:
        """The nodes that the search has started from so far, restarts included."""
        return self._history.node[np.array(self._history.source_entries[: self.source_count], np.int32)]

    @property
    def found_since_source(self) -> int:
        """How many have been found since the latest source, with that source: the size of its component."""
        count = self.source_count
        return self.found - self._history.source_entries[count - 1] if count else 0

    def group_sizes(self) -> Ints:
        """Return, for each of `sources`, how many nodes were found from it, with itself."""
        origins = self.origins()
        return np.bincount(origins[origins >= 0], minlength=self.source_count).astype(np.int32)

    def tree(self) -> tuple[Ints, Ints]:
        """Return the found nodes, each once and after its parent, and their parents."""
        # A wrong search's last parents can form a loop, and its first ones cannot.
        numbers = self._history.first_entry
        entries = np.sort(numbers[(numbers > 0) & (numbers <= self.found)]) - 1
        return self._history.node[entries], self._history.parent[entries]

    @cached_property
    def queue(self) -> Ints:
        """The nodes in the queue from its front, or in a depth-first search's call stack from its bottom."""
        history = self._history
        if self.recording.is_depth_first:
            return self.found_nodes.compress(history.turn[: self.found] >= self.finished_turns)
        joined = self.found - 1 if self.kind == GRAY else self.found
        if history.in_order:
            return history.node[self.turns : joined]
        return history.node[:joined][history.turn[:joined] >= self.turns]

    @cached_property
    def examined(self) -> Ints:
        """The neighbours of u that have been examined so far, in order."""
        if self.u == NOBODY:
            return np.empty(0, np.int32)
        if self.recording.is_depth_first:
            kinds, nodes = self.recording.events(self.found_step(self.u) or 0, self.step)
            open_calls = np.cumsum(kinds == GRAY) - np.cumsum(kinds == BLACK)
            return nodes.compress((kinds == EXAMINE) & (open_calls == 1))
        kinds, nodes = self.recording.events(int(self._history.turn_at[self.turns - 1]), self.step)
        return nodes.compress(kinds == EXAMINE)

    def removed(self, kind: int) -> Ints:
        """Return the nodes that have gone by now in the POP, or in the DROP."""
        step, nodes = self.recording.removals.get(kind, (0, np.empty(0, np.int32)))
        return nodes if step <= self.step else nodes[:0]

    def path_to(self, node: Node) -> list[Node]:
        """Return the nodes from a source to this one through the parents. Empty while it is white."""
        path: dict[Node, None] = {}
        numbers, parents = self._entry_numbers.data, self._history.parent.data
        if self.entry(node) >= 0:
            while node != NOBODY and node not in path:  # a wrong search's parents can form a loop
                path[node] = None
                node = parents[numbers[node] - 1]
        return list(reversed(path))
