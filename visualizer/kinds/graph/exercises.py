"""Random graphs. Most are drawn on a lattice of triangles, where no two edges can cross."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from string import ascii_uppercase

from visualizer.i18n import Message
from visualizer.layout import levels
from visualizer.teaching.exercises import Dice, Template

from .rules import Graph

# For each difficulty: the vertices in each row, and the edges beyond those of a tree.
_SHAPES = (((3, 3), 0), ((3, 4, 3), 4), ((4, 4, 4), 6))
_EASY, _HARD = 0, 2
_TREE_SIZES, _LEAST_IN_LAST_LEVEL = range(12, 17), 4
_NEIGHBOURS_APART = (2, 0), (1, 1)  # on the lattice, in half columns and rows


def exercise(dice: Dice, level: int) -> Graph:
    rows, extra = _SHAPES[level]
    while True:
        graph = _on_lattice(dice, rows, extra, directed=level == _HARD)
        if _is_instructive(graph, level):
            return graph


def random_graph(dice: Dice) -> Graph:
    return _on_lattice(dice, (5, 6, 5), extra=6, directed=False)


def tree(dice: Dice) -> Graph:
    """Return a tree of four levels, numbered in the order of the search."""
    while True:
        parents, level = [-1], range(1)
        for choices in ((2, 3), (1, 2, 2, 3), (0, 1, 2)):
            parents += [parent for parent in level for _ in range(dice.pick(choices))]
            level = range(level.stop, len(parents))
        size = len(parents)
        if size in _TREE_SIZES and len(level) >= _LEAST_IN_LAST_LEVEL:
            points = levels(range(size), parents, size).tolist()
            return Graph.of(
                [(parents[child] + 1, child + 1) for child in range(1, size)],
                range(1, size + 1),
                positions={node: (x, y) for node, (x, y) in enumerate(points)},
            )


def grid(dice: Dice) -> Graph:
    height, width = dice.pick(((3, 5), (3, 6), (4, 7), (4, 8)))
    size = height * width
    across = [(name, name + 1) for name in range(1, size) if name % width]
    down = [(name, name + width) for name in range(1, size - width + 1)]
    positions = {node: (float(node % width), float(node // width)) for node in range(size)}
    return Graph.of(across + down, range(1, size + 1), start=1 + dice.below(size), positions=positions)


def _on_lattice(dice: Dice, rows: Sequence[int], extra: int, directed: bool) -> Graph:
    """Return a random graph on the lattice.

    The letters are dealt at random, so that the alphabet does not give away the order of the search.
    """
    indent = [row % 2 if len(set(rows)) == 1 else max(rows) - count for row, count in enumerate(rows)]
    spots = [(indent[row] + 2 * place, row) for row, count in enumerate(rows) for place in range(count)]
    spots = dice.shuffled(spots)
    names = ascii_uppercase[: len(spots)]
    links = [
        (one, other)
        for (one, (x, y)), (other, (x2, y2)) in combinations(zip(names, spots, strict=True), 2)
        if (abs(x - x2), abs(y - y2)) in _NEIGHBOURS_APART
    ]
    edges = dice.spanning(links, extra)
    if directed:
        edges = [edge if dice.chance(0.5) else edge[::-1] for edge in edges]
        edges += [edge[::-1] for edge in edges[-2:]]  # two of them go both ways
    graph = Graph.of(sorted(edges), names, directed=directed, start=dice.pick(names))
    return replace(graph, positions={node: (2.0 * x, 3.0 * y) for node, (x, y) in enumerate(spots)})


def _is_instructive(graph: Graph, level: int) -> bool:
    """Whether the queue has work to do, with ties from medium up, and a part out of reach on hard."""
    d = list(graph.solve().data["distance"].values())
    widths = Counter(d)
    unreached = widths.pop(None, 0)
    if widths[1] < 2 or widths[2] < 2:
        return False
    if level == _EASY:
        return True
    onward = [v for u in range(graph.size) for v in graph.neighbours(u) if d[u] is not None and d[v] > d[u]]
    has_tie = len(set(onward)) < len(onward)
    return has_tie and widths[3] > 0 and (level < _HARD or 2 <= unreached <= 3)


TEMPLATES: dict[str, Template] = {
    "empty-graph": Template(Message("Empty graph"), lambda _: Graph.of([]), is_empty=True),
    "tree": Template(Message("Random tree"), tree),
    "grid": Template(Message("Grid"), grid),
    "graph": Template(Message("Random graph"), random_graph),
}
