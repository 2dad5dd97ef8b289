"""The recursive depth-first search, to compare with `bfs`."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import chain

from .events import BLACK, EXAMINE, GRAY, NOBODY, RETURN, UNREACHED, VISIT, Event, Neighbours, Node, Run


def dfs(size: int, sources: Iterable[Node], neighbours: Neighbours, restarts: Iterable[Node] = ()) -> Run:
    """Search depth-first.

    A node is gray from the start of its call until it returns. Its d is its depth in the tree.
    The call stack is a list, so Python's recursion limit does not apply.

    >>> edges = [[1, 2], [3], [3], []]
    >>> [event[1] for event in dfs(4, [0], lambda u: edges[u]) if event[0] == BLACK]
    [3, 1, 2, 0]
    """
    d = array("i", [UNREACHED]) * size
    calls: list[tuple[Node, Iterator[Node]]] = []  # each with the neighbours that it has yet to examine

    def visit(v: Node, parent: Node) -> Iterator[Event]:
        d[v] = len(calls)
        yield GRAY, v, d[v], parent
        yield VISIT, v
        calls.append((v, iter(neighbours(v))))

    for s in chain(sources, restarts):
        if d[s] == UNREACHED:
            yield from visit(s, NOBODY)
        while calls:
            u, remaining = calls[-1]
            for v in remaining:
                yield EXAMINE, v
                if d[v] == UNREACHED:
                    yield from visit(v, u)
                    break
            else:
                calls.pop()
                yield BLACK, u
                if calls:
                    yield RETURN, calls[-1][0]

    return d
