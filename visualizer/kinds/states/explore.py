"""What `visualizer.explore` makes."""

import traceback

from .problems.function import FunctionProblem, NeighboursFunction, SourceLine, teachers_line
from .problems.problem import AnyState
from .rules import StateSpace


def explored(start: AnyState, neighbours: NeighboursFunction, goal: AnyState) -> StateSpace:
    called_at = teachers_line(traceback.extract_stack()) or SourceLine(None, None)
    return StateSpace(problem=FunctionProblem(start, neighbours, goal, called_at))
