"""Checks a program that prints the distances in a graph."""

import re
from array import array
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random

from visualizer.kinds.graph.rules import Graph
from visualizer.model.mistakes import Mistake, mistakes_by_name
from visualizer.search.events import DEQUEUE, GRAY, UNREACHED, Event, Neighbours, Node, Run
from visualizer.search.wrong import wrong_bfs

from ..outcome import Distances, distances_of
from ..shrinking import cuts
from .judge import Judge

MOST_VERTICES = 1_000
_DISTANCE = re.compile(r"0|[1-9][0-9]{0,17}")
_LETTERS_QUOTED = 30

Edges = Sequence[tuple[int, int]]


class GraphJudge(Judge[Graph]):
    small_size = 40

    def __init__(self, keep_names: bool = False) -> None:
        """Unless names are kept, a shrunk graph takes the first names, so that numbers have no gaps."""
        self._keep_names = keep_names

    def cases(self, rng: Random) -> Iterator[tuple[Graph, ...]]:
        yield from zip(small_graphs(rng))
        for size in (6, 10, 20, 40, 100, 300, MOST_VERTICES):
            yield (_with_repeated_edges(rng, random_graph(rng, size)),)
        path_downwards = list(pairwise(range(MOST_VERTICES, 0, -1)))
        yield (numbered(MOST_VERTICES, path_downwards, start=MOST_VERTICES),)
        yield (grid(int(MOST_VERTICES**0.5)),)

    def smaller(self, puzzle: Graph) -> Iterator[Graph]:
        edges = edges_of(puzzle)

        # The farthest vertices go first, which leaves the rest of the search as it was.
        reached = [event[1] for event in puzzle.events() if event[0] == DEQUEUE]
        others = list(dict.fromkeys([*reached, *range(puzzle.size)]))[1:]
        for cut in cuts(len(others)):
            yield rebuilt(puzzle, edges, others[cut.start : cut.stop], self._keep_names)
        for cut in cuts(len(edges)):
            yield rebuilt(puzzle, edges[: cut.start] + edges[cut.stop :])
        for tail, head in edges:
            if tail != head:
                yield from _merged(puzzle, tail, head, self._keep_names)
                yield from _merged(puzzle, head, tail, self._keep_names)
        if not self._keep_names and edges != sorted(edges):
            yield rebuilt(puzzle, sorted(edges))

    def fingerprint(self, case: tuple[Graph, ...]) -> Hashable:
        (graph,) = case
        return graph.names, graph.tails.tobytes(), graph.heads.tobytes(), graph.start, graph.goal

    def answer(self, puzzle: Graph, events: Iterable[Event] | None = None) -> str:
        return distances_text(distances_of(puzzle, events))

    def distances(self, puzzle: Graph, output: str) -> Distances | None:
        words = output.split()
        return list(map(_read_distance, words)) if len(words) == puzzle.size else None

    def probes(self) -> list[Graph]:
        # Programs with the same mistake differ on self-loops.
        return [graph for graph in super().probes() if not has_self_loop(graph)]

    def suspects(self, puzzle: Graph) -> list[Mistake]:
        depth_first = partial(wrong_bfs, from_back=True, mark_when="dequeued")
        return [
            *super().suspects(puzzle),
            replace(mistakes_by_name()["stack"], search=depth_first),
            replace(mistakes_by_name()["late-mark"], search=_late_mark_with_pairs),
        ]

    def reorderings(self, puzzle: Graph) -> list[Graph]:
        return [puzzle, reversed_order(puzzle)]


def distances_text(distances: Distances) -> str:
    return " ".join("-1" if d is None else str(d) for d in distances)


def _read_distance(word: str) -> int | str | None:
    if word == "-1":
        return None
    return int(word) if _DISTANCE.fullmatch(word) else word[:_LETTERS_QUOTED]


def edges_of(graph: Graph) -> list[tuple[Node, Node]]:
    return list(zip(graph.tails, graph.heads, strict=True))


def has_self_loop(graph: Graph) -> bool:
    return any(tail == head for tail, head in edges_of(graph))


def _with_repeated_edges(rng: Random, graph: Graph) -> Graph:
    edges = [(tail + 1, head + 1) for tail, head in edges_of(graph)]
    edges += rng.choices(edges, k=graph.size // 2)
    return numbered(graph.size, rng.sample(edges, len(edges)), (graph.start or 0) + 1)


def reversed_order(graph: Graph) -> Graph:
    if graph.order == "listed":
        return replace(graph, tails=graph.tails[::-1], heads=graph.heads[::-1])
    return replace(graph, order="ascending" if graph.order == "descending" else "descending")


def _late_mark_with_pairs(
    size: int, sources: Iterable[Node], neighbours: Neighbours, restarts: Iterable[Node] = ()
) -> Run:
    """Search in the same order as `late-mark`, but with each d in the queue beside its node."""
    d = array("i", [UNREACHED]) * size
    waiting: deque[int] = deque()
    here = -1
    for event in mistakes_by_name()["late-mark"].search(size, sources, neighbours, restarts):
        if event[0] == DEQUEUE:
            here = waiting.popleft()
        elif event[0] == GRAY:
            waiting.append(here + 1)
            d[event[1]] = here + 1
            event = GRAY, event[1], here + 1, event[3]
        yield event
    return d


def _merged(graph: Graph, stays: Node, goes: Node, keep_names: bool) -> Iterator[Graph]:
    """Yield the graph with two vertices merged: without the edge between them, then with it as a loop."""

    def moved(node: Node) -> Node:
        return stays if node == goes else node

    edges = list(dict.fromkeys((moved(tail), moved(head)) for tail, head in edges_of(graph)))
    goal = None if graph.goal is None else moved(graph.goal)
    graph = replace(graph, start=moved(graph.start or 0), goal=goal)
    yield rebuilt(graph, [edge for edge in edges if edge != (stays, stays)], [goes], keep_names)
    yield rebuilt(graph, edges, [goes], keep_names)


def rebuilt(
    graph: Graph, edges: Iterable[tuple[Node, Node]], gone: Iterable[Node] = (), keep_names: bool = True
) -> Graph:
    """Return the graph with these edges, and without the vertices that are gone."""
    kept = sorted(set(range(graph.size)).difference(gone))
    new = {old: node for node, old in enumerate(kept)}
    pairs = [(new[tail], new[head]) for tail, head in edges if tail in new and head in new]
    return Graph(
        names=tuple(graph.names[old] for old in kept) if keep_names else graph.names[: len(kept)],
        tails=array("i", [tail for tail, _ in pairs]),
        heads=array("i", [head for _, head in pairs]),
        directed=graph.directed,
        start=new[graph.start or 0],
        goal=None if graph.goal is None else new.get(graph.goal),
        order=graph.order,
    )


def numbered(size: int, edges: Edges, start: int = 1) -> Graph:
    """Return a directed graph on 1 to size."""
    return Graph.of(edges, range(1, size + 1), start=start, directed=True)


def both_ways(edges: Edges) -> Edges:
    return sorted({*edges, *((head, tail) for tail, head in edges)})


def grid(side: int) -> Graph:
    across = [(v, v + 1) for v in range(1, side * side) if v % side]
    down = [(v, v + side) for v in range(1, side * side - side + 1)]
    return numbered(side * side, both_ways(across + down))


def random_graph(rng: Random, size: int) -> Graph:
    vertices = rng.sample(range(1, size + 1), size)
    # A tree from the start keeps the search from ending at once. What it leaves out may be unreachable.
    in_tree = rng.choice((size, size, 1 + size * 2 // 3))
    edges = [(rng.choice(vertices[max(0, k - 4) : k]), vertices[k]) for k in range(1, in_tree)]
    edges += [(rng.choice(vertices), rng.choice(vertices)) for _ in range(rng.randint(1, size))]
    return numbered(size, both_ways(edges) if rng.random() < 0.4 else sorted(edges), vertices[0])


def small_graphs(rng: Random) -> Iterator[Graph]:
    yield numbered(1, [])
    yield numbered(2, [(1, 2)])
    yield numbered(2, [])
    yield numbered(2, [(2, 1)])
    yield numbered(2, [(2, 1)], start=2)
    yield numbered(2, both_ways([(1, 2)]))
    yield numbered(1, [(1, 1)])
    yield numbered(3, [(1, 2), (2, 3)])
    yield numbered(3, [(1, 2), (1, 3), (2, 3)])
    yield numbered(3, [(1, 2), (2, 3), (3, 1)])
    yield numbered(4, [(1, 2), (1, 3), (2, 4), (3, 4)])
    yield numbered(5, [(1, 2), (1, 3), (2, 5), (3, 4), (4, 5)])
    yield numbered(5, [(1, 2), (1, 3), (2, 4), (3, 5), (4, 5)])
    for k in range(76):
        yield random_graph(rng, 3 + k * k // 220)
    yield grid(4)
    yield numbered(40, list(pairwise(range(1, 41))))
