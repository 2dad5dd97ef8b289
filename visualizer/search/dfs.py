"""Depth-first search, to set beside `bfs`. It visits the nodes in the order of the recursive search."""

from array import array
from collections.abc import Iterable
from itertools import chain

from .events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, UNREACHED, Neighbours, Node, Run


def dfs(size: int, sources: Iterable[Node], neighbours: Neighbours, restarts: Iterable[Node] = ()) -> Run:
    """The queue is a stack, and d is the depth in the tree. A node's last push gives it its parent.

    >>> edges = [[1, 2], [3], [3], []]
    >>> [event[1] for event in dfs(4, [0], lambda u: edges[u]) if event[0] == DEQUEUE]
    [0, 1, 3, 2]
    """
    visited = bytearray(size)
    d = array("i", [UNREACHED]) * size
    stack: list[Node] = []
    unvisited = ([s] for s in restarts if not visited[s])

    for starts in chain([sources], unvisited):
        for s in reversed(list(starts)):
            d[s] = 0
            yield GRAY, s, 0, NOBODY
            stack.append(s)
            yield ENQUEUE, s

        while stack:
            u = stack.pop()
            if visited[u]:
                continue
            visited[u] = True
            yield DEQUEUE, u
            for v in reversed(list(neighbours(u))):
                yield EXAMINE, v
                if not visited[v]:
                    d[v] = d[u] + 1
                    yield GRAY, v, d[v], u
                    stack.append(v)
                    yield ENQUEUE, v
            yield BLACK, u

    return d
