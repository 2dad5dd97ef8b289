"""A graph: the distance and the parent of every vertex from a start."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from visualizer.errors import PuzzleError
from visualizer.i18n import Listing, Message, plural
from visualizer.model.puzzle import UNKNOWN, Answer, Candidate, Puzzle
from visualizer.search.bfs import bfs
from visualizer.search.events import DEQUEUE, GRAY, NOBODY, Event, Node, Search

ORDERS = ("ascending", "descending", "listed")

Point = tuple[float, float]

_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?")
_DIGITS = re.compile(r"([0-9]{1,200})")


def natural_key(name: str) -> tuple[Any, ...]:
    """Sorts numbers by value and before words, and v2 before v10."""
    if match := _NUMBER.fullmatch(name):
        return 0, float(name) if match[1] else int(name), name
    parts = _DIGITS.split(name.casefold())
    return 1, [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def default_start(names: Sequence[str]) -> Node | None:
    """The lowest number if the vertices are numbers, else the first one named."""
    if not names:
        return None
    if all(map(_NUMBER.fullmatch, names)):
        return min(range(len(names)), key=lambda node: float(names[node]))
    return 0


@dataclass(frozen=True, kw_only=True, repr=False)
class Graph(Puzzle):
    """Edge i runs from `tails[i]` to `heads[i]`, which index `names`. Edges are in the order written."""

    kind: ClassVar[str] = "graph"

    names: tuple[str, ...]
    tails: "array[int]"
    heads: "array[int]"
    directed: bool = False
    start: Node | None = None
    goal: Node | None = None
    order: str = "ascending"
    positions: Mapping[Node, Point] = field(default_factory=dict)  # x right, y down; some may be missing
    ids: tuple[str, ...] = ()  # what the file called the vertices, where labels name them

    @classmethod
    def of(cls, edges: Iterable[tuple[object, object]], vertices: Iterable[object] = (), **more: Any) -> Self:
        """A graph from pairs of names. `start` and `goal` are names too."""
        pairs = [(str(tail), str(head)) for tail, head in edges]
        names = tuple(dict.fromkeys([*map(str, vertices), *(name for pair in pairs for name in pair)]))
        nodes = {name: node for node, name in enumerate(names)}
        more |= {end: nodes[str(more[end])] for end in ("start", "goal") if more.get(end) is not None}
        more.setdefault("start", default_start(names))
        tails, heads = (array("i", [nodes[pair[end]] for pair in pairs]) for end in (0, 1))
        return cls(names=names, tails=tails, heads=heads, **more)

    def __repr__(self) -> str:
        return f"<graph: {self.summary()}>"

    @property
    def size(self) -> int:
        return len(self.names)

    @property
    def goal_node(self) -> Node:
        return NOBODY if self.goal is None else self.goal

    def name(self, node: Node) -> str:
        return self.names[node]

    def find(self, name: str) -> Node:
        for known in (self.names, self.ids):
            if name in known:
                return known.index(name)
        from difflib import get_close_matches

        folded = {known.casefold(): known for known in self.names}
        near = [folded[match] for match in get_close_matches(name.casefold(), folded, cutoff=0.5)]
        if near:
            hint = Message("Did you mean {names}?", names=" / ".join(f"“{known}”" for known in near))
        else:
            first = [self.names[node] for node in self.natural_order[:6]]
            hint = Message("Choose one of {names}.", names=Listing(first, self.size, most=6))
        raise PuzzleError(Message("there is no vertex “{name}”. {hint}", name=name, hint=hint))

    @cached_property
    def natural_order(self) -> list[Node]:
        return sorted(range(self.size), key=list(map(natural_key, self.names)).__getitem__)

    @cached_property
    def adjacency(self) -> tuple["array[int]", "array[int]"]:
        """`starts` and `targets`: the neighbours of u, once each, are targets[starts[u] : starts[u + 1]]."""
        size = max(self.size, 1)
        tails, heads = np.asarray(self.tails, np.int64), np.asarray(self.heads, np.int64)
        if not self.directed:
            tails, heads = np.concatenate([tails, heads]), np.concatenate([heads, tails])
        if self.order == "listed":
            # Where an edge is written both ways, each end goes by its own line.
            first = np.unique(tails * size + heads, return_index=True)[1]
            first = first[np.lexsort((first % max(len(self.tails), 1), tails[first]))]
            tails, heads = tails[first], heads[first]
        else:
            ordered = np.array(self.natural_order[:: -1 if self.order == "descending" else 1], np.int64)
            tails, ranks = np.divmod(_distinct(tails * size + ordered.argsort()[heads]), size)
            heads = ordered[ranks]
        starts = tails.searchsorted(np.arange(self.size + 1))
        return array("i", starts.astype(np.int32).tobytes()), array("i", heads.astype(np.int32).tobytes())

    @cached_property
    def edges(self) -> NDArray[np.int32]:
        """A row of (tail, head) for each edge, with a repeated one counted once."""
        starts, targets = self.adjacency
        tails = np.repeat(np.arange(self.size, dtype=np.int32), np.diff(starts))
        arcs = np.column_stack([tails, np.asarray(targets, np.int32)])
        return arcs if self.directed else arcs[arcs[:, 0] <= arcs[:, 1]]

    def neighbours(self, u: Node) -> Sequence[Node]:
        starts, targets = self.adjacency
        return targets[starts[u] : starts[u + 1]]

    def candidates(self, u: Node, phase: int = 0, gone: Iterable[Node] = ()) -> list[Candidate]:
        return [Candidate(v) for v in self.neighbours(u)]

    def events(self, search: Search = bfs) -> Iterator[Event]:
        return search(self.size, [] if self.start is None else [self.start], self.neighbours)

    def solve(self) -> Answer:
        """The search without its events, which cost more than the search itself on a large graph."""
        starts, targets = self.adjacency
        depths: list[int | None] = [None] * self.size
        parents, queue = [NOBODY] * self.size, [] if self.start is None else [self.start]
        for source in queue:
            depths[source] = 0
        for u in queue:
            for v in targets[starts[u] : starts[u + 1]]:
                if depths[v] is None:
                    depths[v], parents[v] = (depths[u] or 0) + 1, u
                    queue.append(v)
        return self._tabled(depths, parents, queue)

    def answer(self, events: Iterable[Event]) -> Answer:
        depths: list[int | None] = [None] * self.size
        parents, dequeued = [NOBODY] * self.size, []
        for event in events:
            if event[0] == GRAY:
                _, v, depths[v], parents[v] = event
            elif event[0] == DEQUEUE:
                dequeued.append(event[1])
        return self._tabled(depths, parents, dequeued)

    def _tabled(self, depths: list[int | None], parents: list[Node], dequeued: list[Node]) -> Answer:
        names = self.names
        distance = {names[v]: depths[v] for v in self.natural_order}
        parent = {names[v]: None if parents[v] == NOBODY else names[parents[v]] for v in self.natural_order}
        order = [names[u] for u in dequeued]
        data = {
            "kind": self.kind,
            "directed": self.directed,
            "start": None if self.start is None else names[self.start],
            "vertices": self.size,
            "edges": len(self.edges),
            "distance": distance,
            "parent": parent,
            "order": order,
        }
        text = _table(distance, parent, unreached="inf")
        if self.goal is None:
            return Answer(data, text)
        goal = names[self.goal]
        path = _path(parent, goal) if distance[goal] is not None else None
        if path:
            note = Message("the path to {goal} is {path}.", goal=goal, path=" → ".join(path))
        else:
            note = Message("no path leads to {goal}.", goal=goal)
        return Answer(data | {"goal": goal, "path": path}, text, (note,))

    def undecided(self, so_far: Answer) -> Answer:
        return Answer(so_far.data, _table(so_far.data["distance"], so_far.data["parent"], unreached=UNKNOWN))

    def summary(self) -> Message:
        return Message(
            "{direction}, {vertices}, {edges}",
            direction=Message("directed") if self.directed else Message("undirected"),
            vertices=plural(self.size, "{n:,} vertex", "{n:,} vertices"),
            edges=plural(len(self.edges), "{n:,} edge", "{n:,} edges"),
        )

    def missing_part(self) -> Message | None:
        if not self.names:
            return Message("This graph needs a vertex.")
        return Message("This graph needs a start.") if self.start is None else None

    def estimated_steps(self) -> int:
        return 4 * self.size + len(self.adjacency[1])

    def with_start(self, node: Node) -> Self:
        return self._with_ends(node, self.goal)

    def with_goal(self, node: Node | None) -> Self:
        return self._with_ends(self.start, node)

    def _with_ends(self, start: Node | None, goal: Node | None) -> Self:
        moved = replace(self, start=start, goal=goal)
        # The cached adjacency does not depend on the ends, and takes a while on a large graph.
        vars(moved).update(vars(self) | vars(moved))
        return moved


def _distinct(keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """Like `np.unique`, which is several times slower on millions of keys."""
    keys.sort()
    return np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])


def _table(distance: Mapping[str, int | None], parent: Mapping[str, str | None], unreached: str) -> str:
    rows = (f"{name}\t{unreached if d is None else d}\t{parent[name] or '-'}" for name, d in distance.items())
    return "\n".join(["vertex\tdistance\tparent", *rows])


def _path(parent: Mapping[str, str | None], goal: str) -> list[str]:
    path = {goal: None}
    while (above := parent[goal]) is not None and above not in path:  # a wrong search's parents can loop
        path[goal := above] = None
    return list(reversed(path))


PUZZLE = Graph
