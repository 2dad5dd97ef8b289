"""The large puzzles that the benchmarks share."""

from array import array
from itertools import cycle, islice
from random import Random

from visualizer.kinds.bubbles.rules import Bubbles
from visualizer.kinds.city.rules import STREET, City
from visualizer.kinds.graph.rules import Graph


def largest_city(signals: int = 1000, side: int = 50) -> City:
    """Open streets, with home in the middle and the signals going round the compass."""
    words = islice(cycle(("NORTH", "EAST", "SOUTH", "WEST")), signals)
    return City(rows=(STREET * side,) * side, home=(side // 2, side // 2), signals=tuple(words))


def one_colour_board(side: int = 100) -> Bubbles:
    """A full board, shot in the middle of its last row."""
    return Bubbles(
        rows=tuple("a" * (side - row % 2) for row in range(side)), shot=(side - 1, (side - 1) // 2)
    )


def random_graph(vertices: int = 10_000, edges: int = 50_000) -> Graph:
    """Undirected, named from 1, with no self-loop and no repeated edge."""
    draw = Random(1).randrange
    pairs: dict[tuple[int, int], None] = {}
    while len(pairs) < min(edges, vertices * (vertices - 1) // 2):
        one, other = sorted((draw(vertices), draw(vertices)))
        if one != other:
            pairs[one, other] = None
    tails, heads = (array("i", (pair[end] for pair in pairs)) for end in (0, 1))
    return Graph(names=tuple(map(str, range(1, vertices + 1))), tails=tails, heads=heads, start=0)
