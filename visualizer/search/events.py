"""The events that a search yields. An event is a plain tuple that starts with its kind.

(GRAY, node, d, parent)     a source's parent is NOBODY; the node's ENQUEUE or VISIT is the next event
(ENQUEUE, node)
(DEQUEUE, node)
(EXAMINE, node)             from u, the node of the latest DEQUEUE, VISIT or RETURN
(BLACK, node)
(PHASE, number)             a new search begins, with everything white
(POP, count, nodes)
(DROP, count, nodes)
(VISIT, node)               depth-first only, in place of ENQUEUE and DEQUEUE: the node's call runs
(RETURN, node)              depth-first only: the search backtracks into the node's call

A source that turns gray after some node has been dequeued is a *restart*.
"""

from array import array
from collections.abc import Callable, Generator, Iterable
from typing import Any, Protocol

# The first three are the colours too. Plain integers, since an enum costs seconds over millions of steps.
WHITE, GRAY, BLACK, ENQUEUE, DEQUEUE, EXAMINE, PHASE, POP, DROP, VISIT, RETURN = range(11)
EVENT_NAMES = ("start", "gray", "black", "enqueue", "dequeue", "examine", "phase", "pop", "drop")
TRACE_NAMES = (*EVENT_NAMES, "visit", "return")  # no note can be pinned to these two
VISITS = DEQUEUE, VISIT  # the work on a node begins
TURNS = DEQUEUE, VISIT, RETURN  # a node becomes u
# Stands for the event at step 0, where nothing has happened yet.
START = WHITE

UNREACHED = -1
NOBODY = -1

Node = int
Event = tuple[Any, ...]
Neighbours = Callable[[Node], Iterable[Node]]
# A run of a search yields its events, and returns every node's d.
Run = Generator[Event, None, "array[int]"]


class Search(Protocol):
    """`bfs`, or a search that stands in for it."""

    def __call__(
        self, size: int, sources: Iterable[Node], neighbours: Neighbours, restarts: Iterable[Node] = ()
    ) -> Run: ...
