"""Which classic mistake a program behaves as, if any.

One matching answer can be chance, so the program must also go wrong in the same way on other inputs,
and be right where the mistake is hidden.
"""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple

from visualizer.kinds.graph.rules import Graph
from visualizer.model.mistakes import MISTAKES, Mistake
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import DEQUEUE, GRAY, UNREACHED, Event, Neighbours, Node, Run
from visualizer.search.wrong import wrong_bfs

from .outcome import Case, Distances, Outcome, distances_of
from .program import same_output

# Past this, a wrong search of a small input is taken to be endless.
_STEPS = 20_000
_TURNS_COMPARED = 100


def _late_mark_with_pairs(size: int, sources: Iterable[Node], neighbours: Neighbours) -> Run:
    """The same turns as `late-mark`, but each d waits in the queue with its node."""
    d = array("i", [UNREACHED]) * size
    waiting: deque[int] = deque()
    here = -1
    for event in MISTAKES["late-mark"].search(size, sources, neighbours):
        if event[0] == DEQUEUE:
            here = waiting.popleft()
        elif event[0] == GRAY:
            waiting.append(here + 1)
            d[event[1]] = here + 1
            event = GRAY, event[1], here + 1, event[3]
        yield event
    return d


_GRAPH_SUSPECTS = (
    *(mistake for mistake in MISTAKES.values() if mistake.kind is None),
    # Other ways to write the same mistakes. A stack that marks on leaving is a depth-first search.
    replace(MISTAKES["stack"], search=partial(wrong_bfs, from_back=True, mark_when="dequeued")),
    replace(MISTAKES["late-mark"], search=_late_mark_with_pairs),
)


class _Behaviour(NamedTuple):
    result: Distances | str | None  # None if it never ends
    turns: list[Node]


def diagnose(failing: Case, probes: list[Puzzle], attempt: Callable[[Case], Outcome]) -> Mistake | None:
    """`failing` must show the mistake too, unless it is empty."""
    kind = probes[0].kind
    suspects = [mistake for mistake in MISTAKES.values() if mistake.kind == kind] or _GRAPH_SUSPECTS
    outcomes: dict[int, Outcome] = {}

    def agrees(mistake: Mistake, order: int, place: int) -> bool:
        if place not in outcomes:
            outcomes[place] = attempt((probes[place],))
        return _behaves_as(mistake, _orders(probes[place])[order], outcomes[place])

    for mistake in suspects:
        if failing and showing(mistake, failing) is None:
            continue
        for order in range(len(_orders(probes[0]))):
            if all(agrees(mistake, order, place) for place in _telling(mistake, order, probes)):
                return MISTAKES[mistake.name]
    return None


def showing(mistake: Mistake, case: Case) -> Puzzle | None:
    """The case's puzzle on which the mistake gives a wrong answer, with its neighbours in such an order."""
    return next((way for puzzle in case for way in _orders(puzzle) if _shows(mistake, way)), None)


def reversed_order(graph: Graph) -> Graph:
    if graph.order == "listed":
        return replace(graph, tails=graph.tails[::-1], heads=graph.heads[::-1])
    return replace(graph, order="ascending" if graph.order == "descending" else "descending")


def _orders(puzzle: Puzzle) -> list[Puzzle]:
    return [puzzle, reversed_order(puzzle)] if isinstance(puzzle, Graph) else [puzzle]


def _telling(mistake: Mistake, order: int, probes: list[Puzzle]) -> Iterator[int]:
    """The first few probes that hide the mistake, and the first few that show it."""
    wanted = {False: 4, True: 2 if mistake.name == "no-mark" else 15}  # each endless run costs a wait
    for place, probe in enumerate(probes):
        shows = _shows(mistake, _orders(probe)[order])
        if wanted[shows]:
            wanted[shows] -= 1
            yield place
        if not any(wanted.values()):
            return


def _behaviour(puzzle: Puzzle, events: Iterable[Event]) -> _Behaviour:
    kept = list(islice(events, _STEPS))
    turns = [event[1] for event in kept if event[0] == DEQUEUE]
    if len(kept) == _STEPS:
        return _Behaviour(None, turns)
    return _Behaviour(
        distances_of(puzzle, kept) if isinstance(puzzle, Graph) else puzzle.answer(kept).text, turns
    )


def _shows(mistake: Mistake, puzzle: Puzzle) -> bool:
    return _behaviour(puzzle, mistake.events(puzzle)).result != _behaviour(puzzle, puzzle.events()).result


def _behaves_as(mistake: Mistake, puzzle: Puzzle, outcome: Outcome) -> bool:
    result, turns = _behaviour(puzzle, mistake.events(puzzle))
    if outcome.reads:
        reads, right = _outline(outcome.reads), _behaviour(puzzle, puzzle.events()).turns
        if reads != _outline(right) and reads in (_outline(turns), _outline(dict.fromkeys(turns))):
            return True
        if outcome.reads != right and outcome.reads == turns:
            return True
    if result is None:
        return not outcome.reads and outcome.verdict in ("endless", "crash")  # a fixed queue overflows
    if isinstance(result, str):
        return outcome.verdict in ("right", "wrong") and same_output((puzzle,), outcome.output, result)
    return outcome.distances == result


def _outline(turns: Iterable[Node]) -> list[Node]:
    """The first turns, without direct repeats: a program may read graph[u] several times in one."""
    return [node for node, _ in islice(groupby(turns), _TURNS_COMPARED)]
