"""The student's run as a search to show beside the right one."""

from collections import defaultdict, deque
from dataclasses import replace
from functools import partial
from itertools import groupby

from visualizer.checking.outcome import Distances, Report
from visualizer.checking.replay import TITLE, reached
from visualizer.i18n import Message
from visualizer.kinds.graph.rules import Graph
from visualizer.search.events import BLACK, DEQUEUE, ENQUEUE, EXAMINE, GRAY, NOBODY, Event, Node
from visualizer.teaching.compared_run import ComparedRun

from ..judge import reversed_order
from ..samples import grid, numbered
from .function import READS_KEPT, Function

# A tree and a vertex apart: a copy reads that vertex too, and no search reads a vertex twice.
_PROBE = numbered(6, [(3, 1), (3, 4), (1, 5), (4, 6)], start=3)


def function_run(
    function: Function, graph: Graph, report: Report, seconds: float
) -> tuple[Graph, ComparedRun]:
    """The graph to open, and the function's run on it."""
    if report.outcome.verdict == "slow":
        graph = grid(5)  # its steps can be followed, and nodes queued twice show here too
    fresh_run = report.outcome.verdict in ("right", "slow")
    outcome = function.attempt((graph,), seconds) if fresh_run else report.outcome
    endless = outcome.verdict == "endless"

    habit = function.attempt((_PROBE,), min(seconds, 1)).reads
    habit_once = _without_repeats(habit)
    if habit_once == [event[1] for event in reversed_order(_PROBE).events() if event[0] == DEQUEUE]:
        graph = reversed_order(graph)  # as valid an order as any, so it must not show as a difference
    reads = outcome.reads if habit == habit_once else _without_repeats(outcome.reads)
    can_be_told = rebuild(_PROBE, habit_once, None) and (endless or len(outcome.reads) < READS_KEPT)
    events = rebuild(graph, reads, outcome.distances) if can_be_told else None

    compared_run = ComparedRun(TITLE, None, reached(outcome), mistake=report.mistake)
    if outcome.distances is None:
        compared_run = replace(compared_run, note=outcome.message)
    if events is None:
        untold = Message(
            "Its steps cannot be told from the way it reads the graph, so only the results are compared."
        )
        return graph, replace(compared_run, note=compared_run.note or untold)
    if endless and len(outcome.reads) == READS_KEPT:
        # The last turns kept look as if they queued nothing, since those nodes were read later.
        compared_run = replace(compared_run, limit=len(events) // 2)
    return graph, replace(compared_run, events=partial(iter, events))


def _without_repeats(reads: list[Node]) -> list[Node]:
    return [node for node, _ in groupby(reads)]


def rebuild(graph: Graph, reads: list[Node], returned: Distances | None) -> list[Event] | None:
    """The search in which each read is a turn, or None if no search reads the graph in this order.

    A vertex was queued by the first turn that examined it and is not yet used up, unless only
    another such turn explains the distance that was returned.
    """
    if not reads or reads[0] != graph.start:
        return None
    last_turn = {node: turn for turn, node in enumerate(reads)}
    final = {node: d for node, d in enumerate(returned or ()) if isinstance(d, int) and 0 <= d < 2**30}
    examined_in: defaultdict[Node, deque[int]] = defaultdict(deque)
    queued: dict[tuple[int, Node], int] = {}  # the d with which a turn queued a vertex
    depths: list[int] = []
    for turn, u in enumerate(reads):
        claimed = final.get(u) if last_turn[u] == turn else None
        if turn == 0:
            depths.append(claimed or 0)
        elif finders := examined_in[u]:
            fitting = (finder for finder in finders if depths[finder] + 1 == claimed)
            finder = finders[0] if claimed is None else next(fitting, finders[0])
            finders.remove(finder)
            depths.append(depths[finder] + 1 if claimed is None else claimed)
            queued[finder, u] = depths[turn]
        else:
            return None
        for v in graph.neighbours(u):
            examined_in[v].append(turn)
    for v, d in final.items():
        if v not in last_turn and examined_in[v]:  # found, but it stopped before this one's turn
            queued[examined_in[v][0], v] = d

    events: list[Event] = [(GRAY, reads[0], depths[0], NOBODY), (ENQUEUE, reads[0])]
    for turn, u in enumerate(reads):
        events.append((DEQUEUE, u))
        for v in graph.neighbours(u):
            events.append((EXAMINE, v))
            if (turn, v) in queued:
                events += [(GRAY, v, queued[turn, v], u), (ENQUEUE, v)]
        events.append((BLACK, u))
    return events
