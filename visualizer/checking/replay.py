"""What can be shown of a whole program, whose steps cannot be seen."""

from dataclasses import replace
from typing import Any

from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import Node
from visualizer.teaching.comparison import ComparedRun

from .diagnosis import showing
from .judge import Judge
from .outcome import Outcome, Report

_TITLE = Message("Your program")


def program_run(report: Report, judge: Judge[Any]) -> tuple[Puzzle, ComparedRun | None]:
    """The puzzle to open, and what can be shown of the program on it."""
    puzzle = report.case[-1]
    if report.mistake:
        puzzle = showing(judge, report.mistake, report.case) or puzzle
        note = Message("A program's own steps cannot be seen. This is the mistake that it behaves as.")
        return puzzle, replace(ComparedRun.of_mistake(report.mistake, puzzle), note=note)
    if report.outcome.distances is None:
        return puzzle, None
    note = Message("A program's own steps cannot be seen, so only the results are compared.")
    return puzzle, ComparedRun(_TITLE, None, _reached(report.outcome), note)


def _reached(outcome: Outcome) -> dict[Node, int] | None:
    if outcome.distances is None:
        return None
    return {node: d for node, d in enumerate(outcome.distances) if isinstance(d, int)}
