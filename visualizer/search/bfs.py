"""Breadth-first search in three colours. Every puzzle runs on this one function."""

from array import array
from collections import deque
from collections.abc import Iterable
from itertools import chain

from .events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, UNREACHED, WHITE, Neighbours, Node, Run


def bfs(size: int, sources: Iterable[Node], neighbours: Neighbours, restarts: Iterable[Node] = ()) -> Run:
    """Search the nodes 0 to size - 1, yield each thing that happens, and return the distances.

    Whenever the queue is empty, the search begins again at the next of `restarts` that is still white.

    >>> edges = [[1, 2], [3], [3], []]
    >>> [event[1] for event in bfs(4, [0], lambda u: edges[u]) if event[0] == DEQUEUE]
    [0, 1, 2, 3]
    """
    colour = bytearray([WHITE]) * size
    d = array("i", [UNREACHED]) * size
    queue: deque[Node] = deque()
    still_white = ([s] for s in restarts if colour[s] == WHITE)

    for starts in chain([sources], still_white):
        for s in starts:
            colour[s] = GRAY
            d[s] = 0
            yield GRAY, s, 0, NOBODY
            queue.append(s)
            yield ENQUEUE, s

        while queue:
            u = queue.popleft()
            yield DEQUEUE, u
            for v in neighbours(u):
                yield EXAMINE, v
                if colour[v] == WHITE:
                    colour[v] = GRAY
                    d[v] = d[u] + 1
                    yield GRAY, v, d[v], u
                    queue.append(v)
                    yield ENQUEUE, v
            colour[u] = BLACK
            yield BLACK, u

    return d
