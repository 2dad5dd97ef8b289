"""Generated graphs to try a program on."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from visualizer.kinds.graph.rules import Graph

Edges = Sequence[tuple[int, int]]


def numbered(size: int, edges: Edges, start: int = 1) -> Graph:
    """A directed graph on 1 to size."""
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
