"""Makes the graph that a watched program searches."""

from array import array
from collections.abc import Sequence

from visualizer.search.events import Node

from .rules import Graph


def graph(names: Sequence[str], rows: Sequence[Sequence[Node]], sources: Sequence[Node]) -> Graph:
    """`rows` holds the neighbours of each vertex, in the program's order."""
    arcs = [(u, v) for u, row in enumerate(rows) for v in row]
    known = set(arcs)
    return Graph(
        names=tuple(names),
        tails=array("i", [u for u, _ in arcs]),
        heads=array("i", [v for _, v in arcs]),
        directed=any((v, u) not in known for u, v in arcs),
        order="listed",
        start=sources[0],
        more_starts=tuple(dict.fromkeys(sources[1:])),
    )
