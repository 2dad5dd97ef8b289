"""Records a large city in numpy, by finding the neighbours of many states at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from visualizer.model.grid import Cell, GridPuzzle
from visualizer.search.arrays import EventBatch
from visualizer.search.events import Neighbours, Node
from visualizer.search.recording import Recording
from visualizer.search.waves import Indices, ManyNeighbours, waves


def recording_in_waves(
    city: GridPuzzle, street: str, legs: Sequence[Cell], home: Node, neighbours: Neighbours, limit: int
) -> Recording:
    """Return the city's recording. `legs` has the move of each signal."""

    def batches() -> Iterator[EventBatch]:
        yield from waves(city.size, home, neighbours, _go_on_or_turn(city, street, legs))

    return Recording.of_batches(city.size, batches(), limit)


def _go_on_or_turn(city: GridPuzzle, street: str, legs: Sequence[Cell]) -> ManyNeighbours:
    # A way is a compass direction, or nowhere: before the first signal and after the last.
    directions = sorted(set(legs))
    nowhere = len(directions)
    open_cells = [city.passable(street, move) for move in directions]
    is_open = np.frombuffer(b"".join([*open_cells, bytes(city.cells)]), np.bool_)
    way_of_signal = np.array([nowhere, *map(directions.index, legs), nowhere])
    ways = np.column_stack([way_of_signal[:-1], way_of_signal[1:]])  # by signal: to go on, and to turn
    offsets = ways * city.cells
    moves = np.array([*map(city.node, directions), 0])[ways] + (0, city.cells)

    def neighbours(states: Indices) -> tuple[Indices, Indices]:
        signals, cells = np.divmod(states, city.cells)
        possible = np.flatnonzero(is_open[offsets[signals] + cells[:, None]])
        return (states[:, None] + moves[signals]).ravel()[possible], possible // 2

    return neighbours
