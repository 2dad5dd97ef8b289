"""Makes the same events as `bfs` on a large city, in numpy, for thousands of waiting states at once.

Whatever a waiting state finds goes to the back of the queue, so the waiting states can take their turns
together: a white state belongs to the first of them that examines it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visualizer.model.grid import Cell, GridPuzzle
from visualizer.search.arrays import EventBatch, Ints, in_batches
from visualizer.search.events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, Neighbours, Node

Indices = NDArray[np.intp]

_MOST_TURNS = 4096
# With fewer waiting than this, as in a corridor, numpy's overhead outweighs a plain loop.
_NARROW = 100
_MOST_NARROW_TURNS = 1024


class _Turns(NamedTuple):
    taken: Indices
    examined: Indices
    by: Indices  # for each examined node, an index of `taken`
    fresh: Indices  # the indices of `examined` at which the node was white


def waves(city: GridPuzzle, legs: Sequence[Cell], home: Node, neighbours: Neighbours) -> Iterator[EventBatch]:
    """Yield the events of the search from home. `legs` has the move of each signal."""
    # A way is a compass direction, or nowhere: before the first signal and after the last.
    directions = sorted(set(legs))
    nowhere = len(directions)
    open_cells = [city.passable(move) for move in directions]
    is_open = np.frombuffer(b"".join([*open_cells, bytes(city.cells)]), np.bool_)
    way_of_signal = np.array([nowhere, *map(directions.index, legs), nowhere])
    ways = np.column_stack([way_of_signal[:-1], way_of_signal[1:]])  # by signal: to go on, and to turn
    offsets = ways * city.cells
    moves = np.array([*map(city.node, directions), 0])[ways] + (0, city.cells)

    depth = np.zeros(city.size, np.int32)  # d + 1, so that white is 0 and costs no memory until it is touched
    depth[home] = 1

    def together(taken: Indices) -> _Turns:
        signals, cells = np.divmod(taken, city.cells)
        possible = np.flatnonzero(is_open[offsets[signals] + cells[:, None]])
        examined, by = (taken[:, None] + moves[signals]).ravel()[possible], possible // 2
        white = np.flatnonzero(depth[examined] == 0)
        _, first_times = np.unique(examined[white], return_index=True)
        fresh = white[np.sort(first_times)]
        depth[examined[fresh]] = depth[taken[by[fresh]]] + 1
        return _Turns(taken, examined, by, fresh)

    (beginning,) = in_batches(iter([(GRAY, home, 0, NOBODY), (ENQUEUE, home)]))
    yield beginning._replace(is_last=False)
    queue: Indices = np.array([home], np.intp)
    while len(queue):
        if len(queue) < _NARROW:
            turns = _one_by_one(queue.tolist(), neighbours, depth)
        else:
            turns = together(queue[:_MOST_TURNS])
        queue = np.concatenate([queue, turns.examined[turns.fresh]])[len(turns.taken) :]
        yield _batch(turns, depth, is_last=not len(queue))


def _one_by_one(queue: list[Node], neighbours: Neighbours, depth: Ints) -> _Turns:
    depth_of = depth.data  # a memoryview is several times quicker to index
    examined: list[Node] = []
    by, fresh, turn = [], [], 0
    while 0 < len(queue) - turn < _NARROW and turn < _MOST_NARROW_TURNS:
        for v in neighbours(queue[turn]):
            if not depth_of[v]:
                depth_of[v] = depth_of[queue[turn]] + 1
                queue.append(v)
                fresh.append(len(examined))
            examined.append(v)
            by.append(turn)
        turn += 1
    return _Turns(*(np.array(column, np.intp) for column in (queue[:turn], examined, by, fresh)))


def _batch(turns: _Turns, depth: Ints, is_last: bool) -> EventBatch:
    """Return the events of many turns.

    A turn is DEQUEUE, an EXAMINE for each neighbour with GRAY and ENQUEUE if it is fresh, and BLACK.
    """
    taken, examined, by, fresh = turns
    lengths = np.ones(len(examined), np.intp)
    lengths[fresh] = 3
    dequeues_and_blacks_before = 2 * by + 1
    examined_at = lengths.cumsum() - lengths + dequeues_and_blacks_before
    turn_lengths = np.bincount(by, lengths, len(taken)).astype(np.intp) + 2
    turn_ends = turn_lengths.cumsum()
    found, found_at = examined[fresh], examined_at[fresh] + 1

    kinds, nodes = np.empty(turn_ends[-1], np.uint8), np.empty(turn_ends[-1], np.int32)
    for kind, steps, subjects in (
        (DEQUEUE, turn_ends - turn_lengths, taken),
        (EXAMINE, examined_at, examined),
        (GRAY, found_at, found),
        (ENQUEUE, found_at + 1, found),
        (BLACK, turn_ends - 1, taken),
    ):
        kinds[steps], nodes[steps] = kind, subjects
    rows = np.array([found, depth[found] - 1, taken[by[fresh]]], np.int32).T
    return EventBatch(kinds, nodes, rows, {}, is_last)
