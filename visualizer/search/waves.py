"""Makes the same events as `bfs` in numpy, for thousands of waiting nodes at once.

Whatever a waiting node finds goes to the back of the queue, so the waiting nodes can take their turns
together: a white node belongs to the first of them that examines it.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import EventBatch, Ints
from .events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, Neighbours, Node

Indices = NDArray[np.intp]
# `Neighbours` for many nodes: all their neighbours in order, and for each the index of its node.
ManyNeighbours = Callable[[Indices], tuple[Indices, Indices]]

_MOST_TURNS = 4096
# With fewer waiting than this, as in a corridor, numpy's overhead outweighs a plain loop.
_NARROW = 100
_MOST_NARROW_TURNS = 1024


class _Turns(NamedTuple):
    taken: Indices
    examined: Indices
    by: Indices  # for each examined node, an index of `taken`
    fresh: Indices  # the indices of `examined` at which the node was white


def waves(size: int, source: Node, neighbours: Neighbours, many: ManyNeighbours) -> Iterator[EventBatch]:
    depth = np.zeros(size, np.int32)  # d + 1, so that white is 0 and costs no memory until it is touched
    depth[source] = 1
    yield EventBatch(
        np.array([GRAY, ENQUEUE], np.uint8),
        np.array([source, source], np.int32),
        np.array([[source, 0, NOBODY]], np.int32),
        {},
        is_last=False,
    )
    queue: Indices = np.array([source], np.intp)
    while len(queue):
        if len(queue) < _NARROW:
            turns = _one_by_one(queue.tolist(), neighbours, depth)
        else:
            turns = _together(queue[:_MOST_TURNS], many, depth)
        queue = np.concatenate([queue, turns.examined[turns.fresh]])[len(turns.taken) :]
        yield _batch(turns, depth, is_last=not len(queue))


def _together(taken: Indices, many: ManyNeighbours, depth: Ints) -> _Turns:
    examined, by = many(taken)
    white = np.flatnonzero(depth[examined] == 0)
    _, first_times = np.unique(examined[white], return_index=True)
    fresh = white[np.sort(first_times)]
    depth[examined[fresh]] = depth[taken[by[fresh]]] + 1
    return _Turns(taken, examined, by, fresh)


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
