"""The listing of a state space: the rule that gives the next states, since it has no program of its own."""

from visualizer.i18n import Message
from visualizer.model.mistakes import Mistake
from visualizer.search.events import DEQUEUE, NOBODY
from visualizer.search.state import State
from visualizer.teaching.listing import PYTHON, CodeListing, CodeStep, EventListing, ListingLine, values_on
from visualizer.teaching.solution import ProblemStatement, Solution

from .rules import StateSpace


class StatesSolution(Solution[StateSpace]):
    node_word = "state"

    def statement(self) -> ProblemStatement:
        problem = self.puzzle.problem
        return ProblemStatement(
            problem.statement,
            Message("A start and a rule. This search: {summary}.", summary=self.puzzle.summary()),
            Message("The fewest moves, or inf if no moves lead to the goal."),
        )

    @property
    def stops_at_goal(self) -> bool:
        return self.puzzle.problem.goal_text is not None

    def neighbours_call(self, state: State) -> str:
        return self.puzzle.problem.source.name

    def rule_in_words(self) -> str:
        return str(self.puzzle.problem.move_rule)

    def lines(self, language: str) -> list[ListingLine]:
        return (
            list(map(ListingLine, self.puzzle.problem.source.text.splitlines())) if language == PYTHON else []
        )

    def listing(self, language: str, mistake: Mistake | None = None) -> CodeListing | None:
        """Return the rule's listing. A mistake changes the search, which only the pseudocode shows."""
        return RuleListing(self.puzzle) if self.lines(language) and mistake is None else None


class RuleListing(EventListing):
    """The rule's code.

    It lights the first line when u leaves the queue, and then the line that gives each v.
    """

    def __init__(self, puzzle: StateSpace) -> None:
        header, *body = puzzle.problem.source.text.splitlines()
        super().__init__([ListingLine(header, frozenset(["dequeue"])), *map(ListingLine, body)], PYTHON, ())
        self._puzzle = puzzle

    def breakpoint_line(self, line: int) -> int | None:
        return 1

    def at(self, state: State) -> CodeStep:
        if state.u == NOBODY:
            return CodeStep()
        problem, u = self._puzzle.problem, self._puzzle.state(state.u)
        if state.kind == DEQUEUE:
            return CodeStep((1,), ((problem.source.parameter, problem.as_argument(u)),))
        if state.v == NOBODY:
            return CodeStep()
        given = problem.return_of(u, self._puzzle.state(state.v))
        line = given.line - problem.source.first_line + 1 if given else 0
        if not (given and 1 <= line <= len(self.lines)):  # the file may have been edited since it was run
            return CodeStep((1,))
        return CodeStep((line,), values_on(self.lines[line - 1], given.variables, PYTHON))
