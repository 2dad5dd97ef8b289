"""The public API. What is offered here keeps working in every later release."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from visualizer.errors import PuzzleError
from visualizer.formats import ReadOptions, read_source
from visualizer.model.puzzle import Puzzle, trace_rows

__all__ = ["Event", "Puzzle", "PuzzleError", "events", "explore", "load", "show", "solve"]


@dataclass(frozen=True, kw_only=True, slots=True)
class Event:
    """One step of the search. Nodes are names, and what does not apply is None.

    >>> first = next(events(load("textbook")))
    >>> first.step, first.kind, first.node, first.d
    (1, 'gray', '2', 0)
    """

    step: int
    kind: str  # gray, enqueue, dequeue, examine, black, phase, pop or drop
    node: str | None = None
    origin: str | None = None  # examine: the node whose neighbour this is
    d: int | None = None  # gray
    parent: str | None = None  # gray
    name: str | None = None  # phase
    nodes: list[str] | None = None  # pop and drop


def load(
    source: str | os.PathLike[str],
    *,
    case: int = 1,
    start: str | int | None = None,
    goal: str | int | None = None,
    order: str | None = None,
    directed: bool | None = None,
    diagonal: bool = False,
    moves: str | None = None,
    add_start: str | int | Iterable[str | int] = (),
    stop_at_goal: bool | None = None,
    task: str | None = None,
    wall: str | None = None,
    start_on: str | None = None,
    goal_on: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> Puzzle:
    """Read a file or a bundled puzzle. The keywords are the command's options. Raises PuzzleError.

    >>> solve(load("textbook", start=1, goal=8))["path"]
    ['1', '2', '6', '7', '8']
    """
    options = ReadOptions(
        format=format,
        encoding=encoding,
        directed=directed,
        start=None if start is None else str(start),
        goal=None if goal is None else str(goal),
        order=order,
        wall=None if wall is None else str(wall),
        start_on=None if start_on is None else str(start_on),
        goal_on=None if goal_on is None else str(goal_on),
        diagonal=diagonal,
        moves=moves,
        add_start=(str(add_start),) if isinstance(add_start, str | int) else tuple(map(str, add_start)),
        stop_at_goal=stop_at_goal,
        task=task,
    )
    return read_source(os.fspath(source), options).puzzle(case)


def explore(
    start: Hashable,
    neighbours: Callable[[Any], Iterable[Hashable] | Mapping[Any, Hashable]],
    goal: Hashable | Callable[[Any], bool] = None,
) -> Puzzle:
    """Return a state space made from your own rule.

    A fault in the rule raises PuzzleError with your file and line.
    `neighbours(state)` returns the next states, or a dict from each move's name to its state.
    `goal` is a state, or a function of one. With no goal, every state is found.

    >>> puzzle = explore(1, lambda n: {"add 1": n + 1, "triple": n * 3}, goal=10)
    >>> solve(puzzle)["path"]
    ['1', '3', '9', '10']
    """
    from visualizer.kinds.states.explore import explored

    return explored(start, neighbours, goal)


def events(puzzle: Puzzle) -> Iterator[Event]:
    """Run the search, and yield each event as it happens.

    >>> [event.node for event in events(load("textbook")) if event.kind == "dequeue"]
    ['2', '1', '6', '5', '3', '7', '4', '8']
    """
    for row in trace_rows(puzzle, puzzle.events()):
        yield Event(kind=row.pop("event"), origin=row.pop("from", None), **row)


def solve(puzzle: Puzzle) -> dict[str, Any]:
    """Return the answer, as `bfsviz solve --json` prints it.

    >>> solve(load("jugs"))["length"]
    6
    """
    return puzzle.solve().data


def show(puzzle: Puzzle, *, step: int = 0, play: bool = False) -> None:
    """Open the window on a puzzle, and return when it is closed. Raises PuzzleError with no display.

    >>> show(load("textbook"), step=24)
    """
    from visualizer.app import Launch, launch

    launch(Launch(puzzle=puzzle, step=step, play=play))
