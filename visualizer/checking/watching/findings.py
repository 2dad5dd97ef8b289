"""What went wrong in a search. Each test claims a fault only where no right program would do the same."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from visualizer.i18n import Message
from visualizer.search.events import NOBODY, Node

from .looks import Look, Looks
from .pictures import Origin, Placement
from .trace import Place, Store, Trace, Turn, Value

_SAYS_DEPTH_FIRST = re.compile(r"dfs|depth_?first|^(dls|ids)$", re.IGNORECASE)
_SAYS_BREADTH_FIRST = re.compile(r"bfs|breadth", re.IGNORECASE)
_OWN = (Origin.OWN_GRAPH, Origin.OWN_GRID)


class Finding(NamedTuple):
    mistake: str | None  # its classic name
    step: int
    place: Place
    message: Message
    node: Node = NOBODY

    @property
    def line(self) -> int:
        return self.place.line


class _Repeat(NamedTuple):
    """Two entries of one node, both of which were expanded."""

    first: int
    again: int
    was_finished: bool  # the first had had its turn when the second was put


def is_meant_as_depth_first(trace: Trace, placement: Placement) -> bool:
    """Whether a stack is on purpose: its function says so, or the program also searches with a queue."""
    run = placement.run
    if run.discipline != "stack" or _SAYS_BREADTH_FIRST.search(run.function):
        return False
    others = (other for other in trace.runs if (other.function, other.queue) != (run.function, run.queue))
    return bool(_SAYS_DEPTH_FIRST.search(run.function)) or any(
        other.discipline == "queue" for other in others
    )


class Examiner:
    def __init__(self, trace: Trace, placement: Placement, looks: Looks) -> None:
        self._trace = trace
        self._placement = placement
        self._picture = placement.picture
        self._items = placement.items
        self._run = placement.run
        self._looks = looks

    def findings(self) -> list[Finding]:
        if self._run.discipline == "other" or is_meant_as_depth_first(self._trace, self._placement):
            return []
        tests = (
            self._takes_from_the_back,
            self._expands_twice,
            self._misses_a_neighbour,
            self._stores_a_wrong_distance,
            self._leaves_the_grid,
            self._returns_too_soon,
        )
        return sorted(filter(None, (test() for test in tests)), key=lambda finding: finding.step)

    def _finding(self, mistake: str | None, step: int, entry: int, message: Message) -> Finding:
        return Finding(mistake, step, self._trace.place(step), message, self._placement.nodes[entry])

    def _name(self, entry: int) -> str:
        return _in_a_sentence(self._picture.name_of(self._placement.values[entry]))

    @cached_property
    def _identities(self) -> list[Value]:
        """By entry. A path stands for the node at its end, once the picture has shown that it is one."""
        nodes = self._placement.nodes
        if self._items.has_path and self._items.states.name == self._items.whole.name:
            return list(nodes)
        return list(zip(nodes, self._items.states.values, strict=True))

    @cached_property
    def _has_one_state_per_node(self) -> bool:
        shown = {
            identity
            for identity, node in zip(self._identities, self._placement.nodes, strict=True)
            if node != NOBODY
        }
        return len(shown) == len(set(self._placement.nodes) - {NOBODY})

    def _takes_from_the_back(self) -> Finding | None:
        if self._run.discipline != "stack":
            return None
        front, turn = next(
            (number, turn) for number, turn in enumerate(self._run.turns) if turn.entry != number
        )
        message = Message(
            "{u} is taken from the back of “{queue}”, while {front} has waited longer. "
            "That makes it a stack, and the search depth-first. Take from the other end.",
            u=self._name(turn.entry),
            front=self._name(front),
            queue=self._run.queue,
        )
        return self._finding("stack", turn.taken_at, turn.entry, message)

    @cached_property
    def _repeats(self) -> list[_Repeat]:
        first_turns: dict[Value, Turn] = {}
        repeats = []
        for turn in self._run.turns:
            identity, entry = self._identities[turn.entry], self._run.entries[turn.entry]
            if turn.is_expanded and self._placement.nodes[turn.entry] != NOBODY:
                first = first_turns.setdefault(identity, turn)
                if first is not turn and entry.parent != NOBODY:
                    repeats.append(_Repeat(first.entry, turn.entry, entry.put_at >= first.ends_at))
        return repeats

    def _expands_twice(self) -> Finding | None:
        if not self._repeats or self._run.relaxes:
            return None
        entries = self._run.entries
        later = [repeat for repeat in self._repeats if entries[repeat.first].parent != NOBODY]
        finished = [repeat for repeat in later if repeat.was_finished]
        has_marks = bool(self._items.mark_tables) or (self._run.stores is None and not finished)
        if not has_marks:
            return (
                None if self._may_repeat_on_purpose() else self._never_marks((finished or self._repeats)[0])
            )
        if finished:
            return None if self._run.ran_dry and self._goes_in_circles() else self._never_marks(finished[0])
        if self._run.stores is None and self._picture.origin == Origin.FOUND_STATES:
            return None
        return self._marks_late(later[0]) if later else self._never_marks_start(self._repeats[0])

    def _may_repeat_on_purpose(self) -> bool:
        """A search without marks may be listing or counting the ways, and then it ends by itself."""
        if self._goes_in_circles():
            return self._run.ran_dry
        return self._items.has_path or self._picture.origin == Origin.FOUND_STATES

    def _goes_in_circles(self) -> bool:
        """Whether some node was put again by one that was found from it."""
        entries, identities = self._run.entries, self._identities
        for repeat in self._repeats[:1000]:
            above = entries[repeat.again].parent
            while above != NOBODY and identities[above] != identities[repeat.again]:
                above = entries[above].parent
            if above != NOBODY:
                return True
        return False

    def _repeat_finding(self, mistake: str | None, repeat: _Repeat, message: Message) -> Finding:
        return self._finding(mistake, self._run.entries[repeat.again].put_at, repeat.again, message)

    def _never_marks(self, repeat: _Repeat) -> Finding:
        message = Message(
            "{v} was found before, but nothing stops it from being queued and expanded again. "
            "Mark each node as it is queued, and queue only those without a mark.",
            v=self._name(repeat.again),
        )
        return self._repeat_finding("no-mark", repeat, message)

    def _marks_late(self, repeat: _Repeat) -> Finding:
        message = Message(
            "{v} is queued a second time, and is later expanded twice. "
            "Mark a node when it joins the queue, not when it leaves.",
            v=self._name(repeat.again),
        )
        return self._repeat_finding("late-mark", repeat, message)

    def _never_marks_start(self, repeat: _Repeat) -> Finding:
        message = Message(
            "The start {v} is queued a second time, and is expanded twice. Mark it before the loop begins.",
            v=self._name(repeat.again),
        )
        return self._repeat_finding(None if repeat.was_finished else "late-mark", repeat, message)

    def _misses_a_neighbour(self) -> Finding | None:
        is_current = self._run.snapshot is not None and not self._run.snapshot.is_stale
        if self._picture.origin not in _OWN or not is_current or not self._has_one_state_per_node:
            return None
        missed = self._missed_on_a_grid() if self._picture.direction else self._missed_in_a_graph()
        for number, v in missed:
            turn = self._run.turns[number]
            looks = list(self._looks.during(turn))
            step = looks[-1].step if looks else turn.taken_at
            message = Message(
                "{v} is a neighbour of {u}, but the search never looks at it from there.",
                v=_in_a_sentence(self._picture.node_name(v)),
                u=self._name(turn.entry),
            )
            return Finding(None, step, self._trace.place(step), message, v)
        return None

    def _missed_in_a_graph(self) -> Iterator[tuple[int, Node]]:
        if not self._looks.are_seen or self._run.snapshot is None:
            return
        variables = self._run.snapshot.variables.values()
        sets = (value for value in variables if isinstance(value, frozenset))
        set_aside = {self._picture.node_of(member) for members in sets for member in members}
        goals = {self._picture.node_of(value) for value in variables if isinstance(value, int | str)}
        goals -= {self._placement.nodes[0]}
        for number, v in self._placement.passed_over():
            turn = self._run.turns[number]
            looks = list(self._looks.during(turn))
            if (
                v not in set_aside
                and not self._may_have_seen(turn, v)
                and not self._may_stop(turn, looks, goals)
            ):
                yield number, v

    def _may_have_seen(self, turn: Turn, v: Node) -> bool:
        values = (value for _, _, value in self._looks.changes(turn.taken_at, turn.ends_at))
        parts = (part for value in values for part in (value, *(value if isinstance(value, tuple) else ())))
        return any(not isinstance(part, bool) and self._picture.node_of(part) == v for part in parts)

    def _may_stop(self, turn: Turn, looks: list[Look], goals: set[Node]) -> bool:
        """Whether the turn may have been cut short because the answer was found."""
        sets_a_flag = any(
            isinstance(value, bool) for _, _, value in self._looks.changes(turn.taken_at, turn.ends_at)
        )
        return turn.was_cut_short and (sets_a_flag or not looks or looks[-1].node in goals)

    def _missed_on_a_grid(self) -> Iterator[tuple[int, Node]]:
        """One direction is never tried, and nothing else is amiss."""
        direction, nodes, turns = self._picture.direction, self._placement.nodes, self._run.turns
        assert direction
        passed_over = list(self._placement.passed_over())
        missing = {direction(nodes[turns[number].entry], v) for number, v in passed_over}
        if len(missing) != 1:
            return
        moves = ((nodes[parent], nodes[child]) for parent, child in self._items.links)
        looked = ((nodes[turn.entry], look.node) for turn in turns for look in self._looks.during(turn))
        tried = {direction(u, v) for u, v in (*moves, *looked) if NOBODY not in (u, v) and u != v}
        is_sure = self._looks.are_seen or len(passed_over) > self._picture.directions
        if is_sure and len(tried) == self._picture.directions - 1 and not tried & missing:
            yield from passed_over

    @cached_property
    def _true_distances(self) -> dict[Node, int]:
        """Along the edges that the program itself went by, or is known to have had."""
        nodes, neighbours = self._placement.nodes, self._picture.neighbours
        edges: defaultdict[Node, list[Node]] = defaultdict(list)
        for parent, child in self._items.links:
            edges[nodes[parent]].append(nodes[child])
        if neighbours and self._run.discipline == "stack" and self._placement.is_followed:
            for u in {nodes[turn.entry] for turn in self._run.turns if turn.is_expanded} - {NOBODY}:
                edges[u] += neighbours(u)
        distances = {
            node: 0 for node, entry in zip(nodes, self._run.entries, strict=True) if entry.parent == NOBODY
        }
        queue = deque(distances)
        while queue:
            u = queue.popleft()
            for v in edges[u]:
                if v not in distances:
                    distances[v] = distances[u] + 1
                    queue.append(v)
        distances.pop(NOBODY, None)
        return distances

    def _stores_a_wrong_distance(self) -> Finding | None:
        tables: defaultdict[str, list[Store]] = defaultdict(list)
        for store in self._run.stores or ():
            if store.counts_moves and store.step >= self._run.turns[0].taken_at and type(store.value) is int:
                tables[store.table].append(store)
        if not (tables or self._run.carried) or self._run.relaxes or not self._has_one_state_per_node:
            return None
        stored = [*map(self._stored_nodes, tables.values()), self._carried_distances()]
        return next(filter(None, map(self._wrong_distance, stored)), None)

    def _carried_distances(self) -> list[tuple[Node, Store]]:
        """What each node carried when it was first taken."""
        carried = self._run.carried
        if carried is None:
            return []
        first: dict[Node, Store] = {}
        for turn in self._run.turns:
            entry = self._run.entries[turn.entry]
            value = entry.item[carried.position] if entry.parent != NOBODY else None
            if type(value) is int:
                store = Store(entry.put_at, carried.name, None, value, is_tested=False, counts_moves=True)
                first.setdefault(self._placement.nodes[turn.entry], store)
        return list(first.items())

    def _wrong_distance(self, stored: list[tuple[Node, Store]]) -> Finding | None:
        true = self._true_distances
        stored = [(node, store) for node, store in stored if node in true]
        first = {node: store.value for node, store in reversed(stored) if true[node] == 1}
        has_one_source = sum(distance == 0 for distance in true.values()) == 1
        if not first or (len(set(first.values())) > 1 and not has_one_source):
            return None
        # A program may count cells in place of moves, and so give its start a 1.
        offset = max(min(first.values()) - 1, 0)
        final = dict(stored)
        for node, store in stored:
            is_requeued_start = true[node] == 0 and bool(self._repeats)
            if final[node] is store and store.value != true[node] + offset and not is_requeued_start:
                message = Message(
                    "“{table}” stores {stored:,} for {v}, but its true distance is {true:,}.",
                    table=store.table,
                    stored=store.value,
                    v=_in_a_sentence(self._picture.node_name(node)),
                    true=true[node] + offset,
                )
                return Finding(None, store.step, self._trace.place(store.step), message, node)
        return None

    def _stored_nodes(self, stores: list[Store]) -> list[tuple[Node, Store]]:
        """The node of each store, read in the way that best explains which nodes were put."""
        node_of, nodes = self._picture.node_of, self._placement.nodes
        in_turn = {(self._run.entries[child].parent, nodes[child]) for _, child in self._items.links}
        in_turn |= {(turn.entry, nodes[turn.entry]) for turn in self._run.turns}
        turns = iter(self._run.turns)
        turn, owners = next(turns), []
        for store in stores:
            while store.step >= turn.ends_at and (following := next(turns, None)):
                turn = following
            owners.append(turn.entry)
        as_written = [node_of(store.key) for store in stores]
        swapped = [node_of(store.key[::-1]) if isinstance(store.key, tuple) else NOBODY for store in stores]
        found = {node for node, entry in zip(nodes, self._run.entries, strict=True) if entry.parent != NOBODY}
        taken = found & {nodes[turn.entry] for turn in self._run.turns[:-1] if turn.is_expanded}
        for reading in (as_written, swapped):
            if taken <= {
                node for pair in zip(owners, reading, strict=True) if pair in in_turn for node in pair[1:]
            }:
                return list(zip(reading, stores, strict=True))
        return []

    def _leaves_the_grid(self) -> Finding | None:
        parents = {parent for parent, _ in self._items.links}
        for entry in sorted(parents):
            if self._picture.is_outside(self._placement.values[entry]):
                message = Message(
                    "{v} is outside the grid, but it is queued and expanded: "
                    "Python reads a negative index from the far end. "
                    "Check that both numbers are 0 or more.",
                    v=self._name(entry),
                )
                return self._finding(None, self._run.entries[entry].put_at, entry, message)
        return None

    def _returns_too_soon(self) -> Finding | None:
        if self._run.leaves_loop_at is None or not self._items.links:
            return None
        message = Message(
            "This “return” is inside the loop, so the search ends after one node, with {v} still waiting.",
            v=self._name(self._items.links[0][1]),
        )
        return self._finding(None, self._run.leaves_loop_at, self._items.links[0][1], message)


def _in_a_sentence(name: str) -> str:
    return f"({name})" if "," in name else name
