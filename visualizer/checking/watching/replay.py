"""A watched search as the events that the player knows, each with the program's step at which it happened."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from visualizer.search.bfs import bfs
from visualizer.search.events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, Event, Node

from .looks import Look, Looks
from .pictures import Origin, Placement
from .trace import Turn


class Replay:
    def __init__(self, placement: Placement, looks: Looks) -> None:
        self.events: list[Event] = []
        self.steps: list[int] = []  # by event, never decreasing
        self.sources: list[Node] = []
        self.passive_entries: list[int] = []  # repeats that leave their node's colour, d and parent alone
        self._placement = placement
        self._run = placement.run
        self._looks = looks
        self._depths: dict[int, int] = {}  # of the entries that are shown
        self._found: set[Node] = set()
        self._distances_stored_at = [store.step for store in self._run.stores or () if store.counts_moves]
        self._expanded = {turn.entry for turn in self._run.turns if turn.is_expanded}
        self._children: defaultdict[int, list[int]] = defaultdict(list)
        for number, entry in enumerate(self._run.entries):
            if placement.nodes[number] != NOBODY:
                self._children[entry.parent].append(number)
        for source in self._children[NOBODY]:
            self.sources.append(placement.nodes[source])
            self._put(source, 0, NOBODY)
        for turn in self._run.turns:
            if turn.entry in self._depths:
                self._turn(turn)
        self.steps = list(accumulate(self.steps, max))

    def _add(self, step: int, event: Event) -> None:
        self.events.append(event)
        self.steps.append(step)

    def _put(self, entry: int, depth: int, parent: Node, keeps_distance: bool = False) -> None:
        v, step = self._placement.nodes[entry], self._run.entries[entry].put_at
        is_tree = self._placement.picture.origin == Origin.FOUND_STATES  # where a state keeps its first place
        if v in self._found and (is_tree or entry not in self._expanded or keeps_distance):
            self.passive_entries.append(len(self._depths))
        self._depths[entry] = depth
        self._found.add(v)
        self._add(step, (GRAY, v, depth, parent))
        self._add(step, (ENQUEUE, v))

    def _turn(self, turn: Turn) -> None:
        nodes, u = self._placement.nodes, self._placement.nodes[turn.entry]
        self._add(turn.taken_at, (DEQUEUE, u))
        children = self._children.get(turn.entry, [])
        looks = self._looks_at_neighbours(turn, u, [nodes[child] for child in children])
        keeps_distances = self._spares_some_distance(turn, len(children))
        for child in children:
            v, put_at = nodes[child], self._run.entries[child].put_at
            before = [look.node for look in looks if look.step <= put_at]
            count = before.index(v) + 1 if v in before else 0
            for look in looks[:count]:
                self._add(look.step, (EXAMINE, look.node))
            del looks[:count]
            if not count:
                self._add(put_at, (EXAMINE, v))
            self._put(child, self._depths[turn.entry] + 1, u, keeps_distances)
        for look in looks:
            self._add(look.step, (EXAMINE, look.node))
        if turn is not self._run.turns[-1] or self._run.ran_dry:
            self._add(turn.ends_at - 1, (BLACK, u))

    def _spares_some_distance(self, turn: Turn, puts: int) -> bool:
        """Whether a program that stores distances stored fewer in this turn than it made puts."""
        steps = self._distances_stored_at
        stored = bisect_left(steps, turn.ends_at) - bisect_left(steps, turn.taken_at)
        return stored < puts and bool(steps) and steps[-1] >= self._run.turns[0].taken_at

    def _looks_at_neighbours(self, turn: Turn, u: Node, children: list[Node]) -> list[Look]:
        """The first look at each. With no graph, a state that is found later does not count."""
        neighbours = self._placement.picture.neighbours
        first: dict[Node, Look] = {}
        for look in self._looks.during(turn):
            first.setdefault(look.node, look)
        if neighbours is None:
            newest = max(children, default=NOBODY)
            return [look for v, look in first.items() if NOBODY < v <= max(newest, u) and v != u]
        allowed = set(neighbours(u))
        return [look for v, look in first.items() if v in allowed]

    def right_events(self, size: int) -> Iterator[Event]:
        """The right search, with the neighbours in the program's order, since any order is right."""
        neighbours = self._placement.picture.neighbours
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
            seen = examined.get(u, [])
            # A look that could not be seen in the program would show as a difference.
            others = [v for v in neighbours(u) if v not in found or (self._looks.are_seen and not seen)]
            found.update(neighbours(u))
            return list(dict.fromkeys([*seen, *others]))

        return bfs(size, dict.fromkeys(self.sources), in_order)
