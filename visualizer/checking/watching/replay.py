"""Turns a watched search into the player's events, each with the program's step at which it happened."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from visualizer.search.arrays import NEVER
from visualizer.search.bfs import bfs
from visualizer.search.events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, PHASE, Event, Node

from .distances import StoredNumbers
from .pictures import SearchPicture

Ints = NDArray[np.int64]
T = TypeVar("T")

# In one step, a look comes just before the put that it leads to.
_TAKE, _LOOK, _PUT, _END = range(4)


class Replay:
    def __init__(self, picture: SearchPicture, stored: StoredNumbers | None) -> None:
        self._picture = picture
        self._seen = seen = picture.seen
        self._stored = stored
        self._nodes = np.array(picture.nodes, np.int64)
        self._turns = np.array([(turn.entry, turn.taken_at, turn.ends_at) for turn in seen.run.turns])
        self.sources = [picture.nodes[source] for source in seen.sources if picture.nodes[source] != NOBODY]
        # For each entry of the recording, which one of the run it is.
        self.entries: list[int] = np.flatnonzero(self._nodes != NOBODY).tolist()
        # The events that lead to this search, in a puzzle that has several.
        self.phases: list[Event] = [(PHASE, number) for number in range(picture.phase + 1) if picture.phase]
        events, steps = self._in_order()
        self.events = self._as_shown(events, self.phases)
        self.steps = self._as_shown(steps, steps[:1] * len(self.phases))  # by event. They never decrease

    def _as_shown(self, by_event: list[T], lead_in: list[T]) -> list[T]:
        """Add the lead-in, and leave out the ENQUEUE of the start if the program did not queue it."""
        return lead_in + (by_event[:1] + by_event[2:] if self._seen.run.starts_in_hand else by_event)

    @cached_property
    def taken_in(self) -> Ints:
        """For each entry of the recording, the number of the turn that took it."""
        turns = np.full(len(self._nodes), NEVER)
        taken = self._turns[:, 0]
        taken = taken[self._nodes[taken] != NOBODY]
        turns[taken] = np.arange(len(taken))
        return turns[self.entries]

    @cached_property
    def passive_entries(self) -> list[int]:
        """The repeats that leave their node's colour, d and parent alone. In a tree, all do."""
        nodes, stored = self._nodes[self.entries], self._stored
        repeats = np.setdiff1d(
            np.arange(len(nodes)), np.unique(nodes, return_index=True)[1], assume_unique=True
        )

        def changes_its_node(entry: int) -> bool:
            turn = self._seen.turn_of.get(entry)
            has_a_number = stored is None or stored.values[entry] is not None
            return self._picture.view != "tree" and turn is not None and turn.is_expanded and has_a_number

        return [repeat for repeat in repeats.tolist() if not changes_its_node(self.entries[repeat])]

    def _looks(self) -> tuple[Ints, Ints, Ints]:
        """Return the turn, the step and the node of each read of a table at a node not in hand."""
        steps: list[int] = []
        nodes: list[Node] = []
        for table in self._seen.keyed_tables:
            if table.reads and (by_key := self._picture.nodes_by_key(table)):
                for log in table.reads:
                    steps += log.steps
                    nodes += map(by_key.get, table.keys(log), repeat(NOBODY))
        at, v = np.array(steps, np.int64), np.array(nodes, np.int64)
        turn = self._turns[:, 1].searchsorted(at, "right") - 1
        u = self._nodes[self._turns[turn, 0]]
        is_look = (turn >= 0) & (at < self._turns[turn, 2]) & (v != NOBODY) & (u != NOBODY) & (v != u)
        turn, at, u, v = turn[is_look], at[is_look], u[is_look], v[is_look]
        is_drawn = np.ones(len(v), bool)
        if self._picture.view == "tree":  # which has only the states that have been found
            put_at = np.array([self._seen.found_at[state] for state in self._picture.states])
            is_drawn = put_at[v] < self._turns[turn, 2]
        elif self._picture.edges(int(self._nodes[self.entries[0]])) is not None:
            edges = [
                each << 32 | head for each in set(u.tolist()) for head in self._picture.edges(each) or ()
            ]
            is_drawn = np.isin(u << 32 | v, edges)
        return turn[is_drawn], at[is_drawn], v[is_drawn]

    def _in_order(self) -> tuple[list[Event], list[int]]:
        """Lay the takes, the looks, the puts and the ends of the turns out as rows, and sort them."""
        run, nodes, turns = self._seen.run, self._nodes, self._turns
        turn_of = np.full(len(nodes) + 1, -1)  # the last is that of NOBODY
        turn_of[turns[:, 0]] = np.arange(len(turns))
        parents, put_at = np.array([(entry.parent, entry.put_at) for entry in run.entries])[self.entries].T
        put_turn, put_node = turn_of[parents], nodes[self.entries]
        # The first look at each node in each turn. A put is a look too, where the tables show none before it.
        puts = (column[put_turn >= 0] for column in (put_turn, put_at, put_node))
        turn, at, v = (np.concatenate(pair) for pair in zip(self._looks(), puts, strict=True))
        order = at.argsort(kind="stable")
        pairs, firsts = np.unique((turn << 32 | v)[order], return_index=True)
        looks = order[firsts]
        own_look = np.append(firsts, 0)[pairs.searchsorted(put_turn << 32 | put_node)] * (put_turn >= 0)
        place_of_put = np.maximum.accumulate(own_look)
        taken = np.flatnonzero(nodes[turns[:, 0]] != NOBODY)
        ended = taken[taken < len(turns) - (not run.ran_dry)]
        rows = (  # the turn, the step, the place within the step, the kind of row, and its node or entry
            (taken, turns[taken, 1], -1, _TAKE, nodes[turns[taken, 0]]),
            (turn[looks], at[looks], firsts, _LOOK, v[looks]),
            (put_turn, np.maximum.accumulate(put_at), place_of_put, _PUT, np.array(self.entries)),
            (ended, turns[ended, 2] - 1, len(order), _END, nodes[turns[ended, 0]]),
        )
        table = np.concatenate([np.stack(np.broadcast_arrays(*columns)) for columns in rows], axis=1)
        _, steps, _, kinds, subjects = table[:, np.lexsort(table[3::-1])]
        steps = np.maximum.accumulate(steps.repeat(1 + (kinds == _PUT)))
        return list(self._events(kinds.tolist(), subjects.tolist())), steps.tolist()

    def _events(self, kinds: list[int], subjects: list[int]) -> Iterator[Event]:
        nodes, depths, entries = [*self._picture.nodes, NOBODY], self._seen.depths, self._seen.run.entries
        event_kinds = {_TAKE: DEQUEUE, _LOOK: EXAMINE, _END: BLACK}
        for kind, subject in zip(kinds, subjects, strict=True):
            if kind == _PUT:
                yield GRAY, nodes[subject], depths[subject], nodes[entries[subject].parent]
                yield ENQUEUE, nodes[subject]
            else:
                yield event_kinds[kind], subject

    def right_events(self, size: int) -> list[Event]:
        """Return the right search's events, with the neighbours in the program's order, since any order is
        right.
        """
        neighbours = self._picture.all_moves
        assert neighbours
        examined: dict[Node, list[Node]] = {}
        in_this_turn: list[Node] = []
        for kind, node, *_ in self.events:
            if kind == DEQUEUE:
                in_this_turn = [] if node in examined else examined.setdefault(node, [])
            elif kind == EXAMINE:
                in_this_turn.append(node)
        found = set(self.sources)

        def in_order(u: Node) -> Sequence[Node]:
            every = list(neighbours(u))
            looked_at = [v for v in examined.get(u, []) if v in every]
            # A look that could not be seen in the program would show as a difference.
            others = [v for v in every if v not in found or u not in examined]
            found.update(every)
            return list(dict.fromkeys([*looked_at, *others]))

        return self._as_shown(list(bfs(size, dict.fromkeys(self.sources), in_order)), self.phases)
