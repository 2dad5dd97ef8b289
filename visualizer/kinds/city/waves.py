"""The city's neighbours for many states at once, which is how a large city is recorded in time."""

from collections.abc import Iterator

import numpy as np

from visualizer.search.batches import EventBatch
from visualizer.search.events import Node
from visualizer.search.recording import Recording
from visualizer.search.waves import Indices, ManyNeighbours, waves

from .rules import COMPASS, STREET, City


def recording_in_waves(city: City, home: Node, limit: int) -> Recording:
    def batches() -> Iterator[EventBatch]:
        yield from waves(city.size, home, city.go_on_or_turn(), _go_on_or_turn(city))

    return Recording.of_batches(city.size, batches(), limit)


def _go_on_or_turn(city: City) -> ManyNeighbours:
    # A way is a compass direction, or nowhere: before the first signal and after the last.
    words, nowhere = list(COMPASS), len(COMPASS)
    is_open = np.frombuffer(
        b"".join([*(city.passable(STREET, move) for move in COMPASS.values()), bytes(city.cells)]), np.bool_
    )
    legs = np.array([nowhere, *map(words.index, city.signals), nowhere])
    ways = np.column_stack([legs[:-1], legs[1:]])  # by signal: to go on, and to turn
    offsets = ways * city.cells
    moves = np.array([*map(city.node, COMPASS.values()), 0])[ways] + (0, city.cells)

    def neighbours(states: Indices) -> tuple[Indices, Indices]:
        signals, cells = np.divmod(states, city.cells)
        possible = np.flatnonzero(is_open[offsets[signals] + cells[:, None]])
        return (states[:, None] + moves[signals]).ravel()[possible], possible // 2

    return neighbours
