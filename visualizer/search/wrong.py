"""The search as students get it wrong. Each switch changes one line of `bfs`."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Literal

from .events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, UNREACHED, Neighbours, Node, Run


def wrong_bfs(
    size: int,
    sources: Iterable[Node],
    neighbours: Neighbours,
    restarts: Iterable[Node] = (),
    *,
    from_back: bool = False,
    mark_when: Literal["found", "dequeued", "never"] = "found",
    mark_of: Callable[[Node], int] = int,
) -> Run:
    """Search with those mistakes.

    The colours still tell what has happened to a node, but this search goes by its own marks.
    """
    marked = bytearray(size)
    d = array("i", [UNREACHED]) * size
    queue: deque[Node] = deque()
    unmarked = ([s] for s in restarts if not marked[mark_of(s)])

    for starts in chain([sources], unmarked):
        for s in starts:
            marked[mark_of(s)] = mark_when == "found"
            d[s] = 0
            yield GRAY, s, 0, NOBODY
            queue.append(s)
            yield ENQUEUE, s

        while queue:
            u = queue.pop() if from_back else queue.popleft()
            marked[mark_of(u)] = mark_when != "never"
            yield DEQUEUE, u
            for v in neighbours(u):
                yield EXAMINE, v
                if not marked[mark_of(v)]:
                    marked[mark_of(v)] = mark_when == "found"
                    d[v] = d[u] + 1
                    yield GRAY, v, d[v], u
                    queue.append(v)
                    yield ENQUEUE, v
            yield BLACK, u

    return d
