"""A state space has no program of its own. Its listing is the rule that gives the next states."""

import inspect
import reprlib
import sys
from contextlib import suppress
from functools import cached_property
from textwrap import dedent
from types import FrameType

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.mistakes import Mistake
from visualizer.search.events import DEQUEUE, NOBODY
from visualizer.search.state import State
from visualizer.teaching.listing import PYTHON, CodeListing, CodeStep
from visualizer.teaching.listings.events import EventListing
from visualizer.teaching.listings.solution import Solution, Statement
from visualizer.teaching.listings.tagged import Line
from visualizer.teaching.listings.values import Variables, values_on

from .problems.problem import AnyState
from .rules import StateSpace

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = 16  # enough for a board of sliding tiles


class StatesSolution(Solution[StateSpace]):
    def statement(self) -> Statement:
        problem = self.puzzle.problem
        return Statement(
            problem.statement,
            Message("A start and a rule. This search: {summary}.", summary=self.puzzle.summary()),
            Message("The fewest moves, or inf if no moves lead to the goal."),
        )

    @cached_property
    def source(self) -> tuple[str, int]:
        """The rule, and the number of its first line in its file. A function typed at a prompt has none."""
        try:
            lines, first = inspect.getsourcelines(self.puzzle.problem.rule_function)
        except (OSError, TypeError):
            return "", 0
        return dedent("".join(lines)), first

    def rule(self) -> str:
        return self.source[0]

    def lines(self, language: str) -> list[Line]:
        return list(map(Line, self.rule().splitlines())) if language == PYTHON else []

    def listing(self, language: str, mistake: Mistake | None = None) -> CodeListing | None:
        """A mistake changes the search, which only the pseudocode shows."""
        return RuleListing(self) if self.lines(language) and mistake is None else None


class RuleListing(EventListing):
    """It finds the line that gave v by calling the rule on u once more."""

    def __init__(self, solution: StatesSolution) -> None:
        source, self._first_line = solution.source
        super().__init__(source, PYTHON, {1: "dequeue"}, ())
        self._puzzle = solution.puzzle
        self._function = inspect.unwrap(self._puzzle.problem.rule_function)
        self._code = getattr(self._function, "__code__", None)

    def breakpoint_line(self, line: int) -> int | None:
        return 1

    def at(self, state: State) -> CodeStep:
        if state.u == NOBODY or self._code is None:
            return CodeStep()
        u = self._puzzle.state(state.u)
        if state.kind == DEQUEUE:
            parameter = next(iter(inspect.signature(self._function).parameters), "u")
            return CodeStep((1,), ((parameter, _SHORT.repr(u)),))
        if state.v == NOBODY:
            return CodeStep()
        return self._line_that_gives(u, self._puzzle.state(state.v))

    def _line_that_gives(self, u: AnyState, v: AnyState) -> CodeStep:
        steps: list[CodeStep] = []

        def on_return(frame: FrameType, event: str, value: object) -> None:
            is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
            if event == "return" and frame.f_code is self._code and (not is_generator or value == v):
                steps.append(self._step_of(frame))

        profiler = sys.getprofile()
        sys.setprofile(on_return)
        try:
            with suppress(PuzzleError):  # the search stopped for the same reason, and says so
                list(self._puzzle.problem.neighbours(u))
        finally:
            sys.setprofile(profiler)
        return steps[0] if steps else CodeStep((1,))

    def _step_of(self, frame: FrameType) -> CodeStep:
        line = frame.f_lineno - self._first_line + 1
        if not 1 <= line <= len(self.lines):
            return CodeStep((1,))  # the file has been edited since it was run
        variables: Variables = {name: _SHORT.repr(value) for name, value in frame.f_locals.items()}
        variables.pop("self", None)
        return CodeStep((line,), values_on(self.lines[line - 1], variables, PYTHON))


SOLUTION = StatesSolution
