"""A watched search as the events that the player knows, each with the program's step at which it happened."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, repeat

import numpy as np

from visualizer.search.bfs import bfs
from visualizer.search.events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, Event, Node

from .distances import StoredNumbers
from .pictures import Picture
from .trace import Turn

Look = tuple[int, Node]  # its step, and the node that is looked at


class Replay:
    def __init__(self, picture: Picture, stored: StoredNumbers | None) -> None:
        self.events: list[Event] = []
        self.steps: list[int] = []  # by event, never decreasing
        self.entries: list[int] = []  # for each entry of the recording, which one of the run it is
        self.passive_entries: list[int] = []  # repeats that leave their node's colour, d and parent alone
        self._picture = picture
        self._seen = seen = picture.seen
        self._nodes = nodes = picture.nodes
        self._stored = stored
        self._found: set[Node] = set()
        self.sources = [nodes[source] for source in seen.sources if nodes[source] != NOBODY]
        for source in seen.sources:
            self._put(source, NOBODY)
        for turn, looks in zip(seen.run.turns, self._looks(), strict=True):
            if nodes[turn.entry] != NOBODY:
                self._turn(turn, looks)
        self.steps = list(accumulate(self.steps, max))

    def _looks(self) -> list[list[Look]]:
        """Return, for each turn, the first read of a table at each node but its own."""
        seen, turns = self._seen, self._seen.run.turns
        steps: list[int] = []
        nodes: list[Node] = []
        for table in seen.keyed_tables:
            if table.reads and (by_key := self._picture.nodes_by_key(table)):
                for log in table.reads:
                    steps += log.steps
                    nodes += map(by_key.get, table.keys(log), repeat(NOBODY))
        order = np.argsort(steps, kind="stable")
        at, looked_at = np.array(steps, np.int64)[order], np.array(nodes, np.int64)[order]
        bounds = np.array([(turn.taken_at, turn.ends_at, self._nodes[turn.entry]) for turn in turns])
        number = bounds[:, 0].searchsorted(at, "right") - 1
        is_look = (
            (number >= 0)
            & (at < bounds[number, 1])
            & (looked_at != NOBODY)
            & (looked_at != bounds[number, 2])
        )
        at, looked_at, number = at[is_look], looked_at[is_look], number[is_look]
        firsts = np.sort(np.unique(number << 32 | looked_at, return_index=True)[1])
        looks = list(zip(at[firsts].tolist(), looked_at[firsts].tolist(), strict=True))
        cuts = number[firsts].searchsorted(np.arange(len(turns) + 1)).tolist()
        return [looks[first:end] for first, end in pairwise(cuts)]

    def _put(self, entry: int, parent: Node) -> None:
        v, step = self._nodes[entry], self._seen.run.entries[entry].put_at
        if v == NOBODY:
            return
        if v in self._found and self._changes_nothing(entry):
            self.passive_entries.append(len(self.entries))
        self._found.add(v)
        self.entries.append(entry)
        self.events += (GRAY, v, self._seen.depths[entry], parent), (ENQUEUE, v)
        self.steps += step, step

    def _changes_nothing(self, entry: int) -> bool:
        """Whether a node that is queued again stays as it was. In a tree, a state keeps its first place."""
        turn = self._seen.turn_of.get(entry)
        keeps_its_number = self._stored is not None and self._stored.values[entry] is None
        return self._picture.view == "tree" or turn is None or not turn.is_expanded or keeps_its_number

    def _turn(self, turn: Turn, looks: list[Look]) -> None:
        run, nodes, u = self._seen.run, self._nodes, self._nodes[turn.entry]
        events, steps = self.events, self.steps
        events.append((DEQUEUE, u))
        steps.append(turn.taken_at)
        children = [child for child in self._seen.children.get(turn.entry, ()) if nodes[child] != NOBODY]
        looks = self._that_are_drawn(looks, u, children)
        for child in children:
            v, put_at = nodes[child], run.entries[child].put_at
            count = next((count for count, look in enumerate(looks, 1) if look[1] == v), 0)
            if count and looks[count - 1][0] > put_at:  # it is put first, and read afterwards
                del looks[count - 1]
                count = 0
            for step, node in looks[:count] or [(put_at, v)]:
                events.append((EXAMINE, node))
                steps.append(step)
            del looks[:count]
            self._put(child, u)
        for step, node in looks:
            events.append((EXAMINE, node))
            steps.append(step)
        if turn is not run.turns[-1] or run.ran_dry:
            events.append((BLACK, u))
            steps.append(turn.ends_at - 1)

    def _that_are_drawn(self, looks: list[Look], u: Node, children: list[int]) -> list[Look]:
        """In a graph a look goes along an edge, and a tree has only the states that have been found."""
        if (edges := self._picture.edges(u)) is not None:
            allowed = set(edges)
            return [look for look in looks if look[1] in allowed]
        if self._picture.view == "tree":
            new = {self._nodes[child] for child in children}
            return [look for look in looks if look[1] in self._found or look[1] in new]
        return looks

    def right_events(self, size: int) -> Iterator[Event]:
        """The right search, with the neighbours in the program's order, since any order is right."""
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

        return bfs(size, dict.fromkeys(self.sources), in_order)
