"""A graph: the distance and the parent of every vertex from a start."""

import re
from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from visualizer.errors import PuzzleError, printable
from visualizer.formats.text import quoted
from visualizer.i18n import Listing, Message, plural
from visualizer.model.puzzle import PATH, UNKNOWN, Answer, Candidate, OptionGroup
from visualizer.model.tasks import SearchTree, TaskPuzzle
from visualizer.natural_order import NUMBER, natural_key
from visualizer.search.events import NOBODY, UNREACHED, Neighbours, Node

ORDERS = {
    "ascending": Message("Ascending"),
    "descending": Message("Descending"),
    "listed": Message("As listed"),
}
_DIRECTIONS = {True: Message("Directed"), False: Message("Undirected")}
_AT_THE_GOAL = {False: Message("Go on"), True: Message("Stop")}

_NAMES_SUGGESTED = 6
_STEPS_PER_VERTEX = 4  # gray, enqueue, dequeue and black

Point = tuple[float, float]


def _are_plain_numbers(names: Sequence[str]) -> bool:
    """Whether `int` sorts the names as `natural_key` does, which is much slower."""
    text = "\0".join(names) + "\0"
    return (
        text.count("\0") == len(names) and re.fullmatch(r"(?:(?:0|[1-9][0-9]{0,17})\0)++", text) is not None
    )


def check_order(order: str) -> str:
    if order not in ORDERS:
        raise PuzzleError(
            Message("there is no order {order}. Use ascending, descending or listed.", order=quoted(order))
        )
    return order


def default_start(names: Sequence[str]) -> Node | None:
    """Return the lowest number if the vertices are numbers, else the first one named."""
    if not names:
        return None
    if _are_plain_numbers(names) or all(map(NUMBER.fullmatch, names)):
        return names.index(min(names, key=float))
    return 0


@dataclass(frozen=True, kw_only=True, repr=False)
class Graph(TaskPuzzle):
    """A graph.

    Edge i runs from `tails[i]` to `heads[i]`, which index `names`. Edges are in the order written.
    """

    kind: ClassVar[str] = "graph"

    names: tuple[str, ...]
    tails: "array[int]"
    heads: "array[int]"
    directed: bool = False
    start: Node | None = None
    more_starts: tuple[Node, ...] = ()
    goal: Node | None = None
    stop_at_goal: bool = False
    order: str = "ascending"
    positions: Mapping[Node, Point] = field(default_factory=dict)  # x right, y down; some may be missing
    ids: tuple[str, ...] = ()  # what the file called the vertices, where labels name them
    edge_labels: tuple[str, ...] = ()  # one for each edge, or none at all
    weights: tuple[float | None, ...] = ()  # likewise. The search ignores them, but Save must not lose them

    @classmethod
    def of(cls, edges: Iterable[tuple[object, object]], vertices: Iterable[object] = (), **more: Any) -> Self:
        """Return a graph from pairs of names. `start` and `goal` are names too."""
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
        return self.goal if self.goal is not None and self.task == PATH else NOBODY

    @property
    def starts(self) -> tuple[Node, ...]:
        return self.more_starts if self.start is None else (self.start, *self.more_starts)

    @property
    def stops_at(self) -> Collection[Node]:
        return [self.goal_node] if self.stop_at_goal and self.goal_node != NOBODY else []

    def all_nodes(self) -> list[Node]:
        return self.natural_order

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
            first = [self.names[node] for node in self.natural_order[:_NAMES_SUGGESTED]]
            hint = Message("Choose one of {names}.", names=Listing(first, self.size, most=_NAMES_SUGGESTED))
        raise PuzzleError(Message("there is no vertex “{name}”. {hint}", name=name, hint=hint))

    @cached_property
    def natural_order(self) -> list[Node]:
        keys: list[Any] = list(map(int if _are_plain_numbers(self.names) else natural_key, self.names))
        return sorted(range(self.size), key=keys.__getitem__)

    @cached_property
    def adjacency(self) -> tuple["array[int]", "array[int]"]:
        """The adjacency arrays: u's edges lead to targets[offsets[u] : offsets[u + 1]], once each."""
        size = max(self.size, 1)
        tails, heads = np.asarray(self.tails, np.int64), np.asarray(self.heads, np.int64)
        # An edge's key is tail × size + head, so these keys start each tail.
        firsts = np.arange(self.size + 1) * size
        if self.order == "listed":
            keys = tails * size + heads
            # Where an edge is written both ways, each end goes by its own line.
            keys, first = np.unique(
                keys if self.directed else np.append(keys, heads * size + tails), return_index=True
            )
            targets = (keys % size)[np.lexsort((first % max(len(self.tails), 1), keys // size))]
        else:
            ordered = np.array(self.natural_order[:: -1 if self.order == "descending" else 1], np.int32)
            rank = ordered.argsort().astype(np.int32)  # it stands for the head in the key
            keys = tails * size + rank[heads]
            keys = _distinct(keys if self.directed else np.append(keys, heads * size + rank[tails]))
            targets = ordered[keys % size]
        offsets = keys.searchsorted(firsts)
        return array("i", offsets.astype(np.int32).tobytes()), array("i", targets.astype(np.int32).tobytes())

    @cached_property
    def edges(self) -> NDArray[np.int32]:
        """A row of (tail, head) for each edge, with a repeated one counted once."""
        offsets, targets = self.adjacency
        tails = np.repeat(np.arange(self.size, dtype=np.int32), np.diff(offsets))
        heads = np.asarray(targets, np.int32)
        kept = slice(None) if self.directed else np.flatnonzero(tails <= heads)
        return np.column_stack([tails[kept], heads[kept]])

    @cached_property
    def _walked(self) -> tuple["array[int]", "array[int]"]:
        """The adjacency that the search goes by. Components and sides take no notice of direction."""
        if self.directed and self.restarts:
            return replace(self, directed=False).adjacency
        return self.adjacency

    @property
    def is_walked_both_ways(self) -> bool:
        return not self.directed or self.restarts

    def has_edge(self, tail: Node, head: Node) -> bool:
        offsets, targets = self.adjacency
        return head in targets[offsets[tail] : offsets[tail + 1]]

    @cached_property
    def labels_by_edge(self) -> dict[tuple[Node, Node], str]:
        """The labels, by the rows of `edges`. Those of a repeated edge are joined."""
        labels: dict[tuple[Node, Node], dict[str, None]] = {}
        for tail, head, label in zip(self.tails, self.heads, self.edge_labels, strict=False):
            edge = (tail, head) if self.directed or tail <= head else (head, tail)
            if label:
                labels.setdefault(edge, {})[label] = None
        return {edge: ", ".join(texts) for edge, texts in labels.items()}

    def with_edge_labels(self, labels: Iterable[str]) -> Self:
        """Return the graph with these labels, each made one line of text."""
        tidy = tuple(printable(" ".join(label.split())) for label in labels)
        return replace(self, edge_labels=tidy if any(tidy) else ())

    def with_weights(self, weights: Iterable[float | None]) -> Self:
        given = tuple(weights)
        return replace(self, weights=given if any(weight is not None for weight in given) else ())

    def neighbours(self, u: Node) -> Sequence[Node]:
        offsets, targets = self._walked
        return targets[offsets[u] : offsets[u + 1]]

    def neighbour_function(self) -> Neighbours:
        return self.neighbours

    def candidates(self, u: Node, phase: int = 0, gone: Iterable[Node] = ()) -> list[Candidate]:
        return [Candidate(v) for v in self.neighbours(u)]

    def solve(self) -> Answer:
        if self.restarts or self.stops_at:
            return super().solve()
        return self.path_answer(self._whole_tree())

    def _whole_tree(self) -> SearchTree:
        """Search without events, which cost more than the search itself on a large graph."""
        offsets, targets = self.adjacency
        tree = SearchTree(self.size)
        d, parent, queue = tree.d, tree.parent, tree.order
        is_found = bytearray(self.size)  # unlike `d`, it fits in the processor's cache
        for source in self.starts:
            is_found[source], d[source] = True, 0
            queue.append(source)
        for u in queue:
            if len(queue) == len(d):
                break  # nothing is left to find
            for v in targets[offsets[u] : offsets[u + 1]]:
                if not is_found[v]:
                    is_found[v], d[v], parent[v] = True, d[u] + 1, u
                    queue.append(v)
        return tree

    def work_saved(self) -> tuple[int, int]:
        """Return how many dequeues and how many edge checks the search is spared by stopping at the goal."""
        order = self._whole_tree().order
        if not self.stops_at or self.goal_node not in order:
            return 0, 0
        unexamined = order[order.index(self.goal_node) :]
        return len(unexamined) - 1, sum(len(self.neighbours(u)) for u in unexamined)

    def path_answer(self, tree: SearchTree) -> Answer:
        names, rows = self.names, np.array(self.natural_order, np.intp)
        name_of = np.array([*names, None], object)  # NOBODY picks the last
        row_names, d = name_of[rows].tolist(), np.array(tree.d)[rows]
        distance = dict(
            zip(row_names, [None if each == UNREACHED else each for each in d.tolist()], strict=True)
        )
        parent = dict(zip(row_names, name_of[np.array(tree.parent, np.intp)[rows]].tolist(), strict=True))
        data: dict[str, Any] = {
            "kind": self.kind,
            "directed": self.directed,
            "start": None if self.start is None else names[self.start],
            "vertices": self.size,
            "edges": len(self.edges),
            "distance": distance,
            "parent": parent,
            "order": name_of[tree.order].tolist(),
        }
        if self.more_starts:
            data["starts"] = [names[s] for s in self.starts]
        text = _table(distance, parent, unreached="inf")
        if self.goal_node == NOBODY:
            return Answer(data, text)
        goal = names[self.goal_node]
        path = [names[v] for v in tree.path_to(self.goal_node)]
        return Answer(data | {"goal": goal, "path": path or None}, text, self._notes_on_path(path, tree))

    def _notes_on_path(self, path: list[str], tree: SearchTree) -> tuple[Message, ...]:
        goal = self.names[self.goal_node]
        if not path:
            return (Message("no path leads to {goal}.", goal=goal),)
        found = Message("the path to {goal} is {path}.", goal=goal, path=" → ".join(path))
        if not self.stops_at:
            return (found,)
        stopped = Message(
            "the search stopped at the goal after {done:,} of {total:,} dequeues, "
            "so inf means not yet found.",
            done=len(tree.order),
            total=len(self._whole_tree().order),
        )
        return found, stopped

    def undecided(self, so_far: Answer) -> Answer:
        if self.restarts:
            return super().undecided(so_far)
        return Answer(so_far.data, _table(so_far.data["distance"], so_far.data["parent"], unreached=UNKNOWN))

    def warnings(self) -> list[Message]:
        if self.directed and self.restarts:
            return [
                Message("this graph is directed, but for this task every edge counts in both directions.")
            ]
        if self.stop_at_goal and self.goal is None:
            return [
                Message("there is no goal to stop at, so the search runs to its end. Give one with --goal.")
            ]
        return []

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
        _, targets = self.adjacency
        return _STEPS_PER_VERTEX * self.size + len(targets)

    def option_groups(self) -> list[OptionGroup]:
        groups = [
            *super().option_groups(),
            OptionGroup(Message("Edges"), "directed", _DIRECTIONS, self.directed),
            OptionGroup(Message("Neighbours"), "order", ORDERS, self.order),
        ]
        if self.task == PATH:
            groups.append(
                OptionGroup(Message("At the goal"), "stop_at_goal", _AT_THE_GOAL, self.stop_at_goal)
            )
        return groups

    def with_direction(self, directed: bool) -> Self:
        return replace(self, directed=directed)

    def with_order(self, order: str) -> Self:
        return replace(self, order=check_order(order))

    def with_start(self, node: Node) -> Self:
        return self.keeping_caches(start=node, more_starts=())

    def with_added_start(self, node: Node) -> Self:
        first, *more = dict.fromkeys([*self.starts, node])
        return self.keeping_caches(start=first, more_starts=tuple(more))

    def with_goal(self, node: Node | None) -> Self:
        return self.keeping_caches(goal=node)

    def with_stop_at_goal(self, stops: bool) -> Self:
        return self.keeping_caches(stop_at_goal=stops)


def _distinct(keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return the sorted keys without repeats. `np.unique` is several times slower on millions."""
    keys.sort()
    return np.delete(keys, np.flatnonzero(keys[1:] == keys[:-1]))


def _table(distance: Mapping[str, int | None], parent: Mapping[str, str | None], unreached: str) -> str:
    columns = zip(distance.items(), parent.values(), strict=True)
    rows = (f"{name}\t{unreached if d is None else d}\t{above or '-'}" for (name, d), above in columns)
    return "\n".join(["vertex\tdistance\tparent", *rows])
