"""A kind's whole solution, and how the variables in it follow from a step of the search."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, NamedTuple, TypeVar

from visualizer.i18n import Message
from visualizer.model.mistake import Mistake
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import NOBODY, WHITE
from visualizer.search.state import State

from ..listing import CodeListing, CodeStep
from ..story import Story
from .changes import COMMON_CHANGES, Change
from .tagged import FILE_NAMES, EventListing, Line, Variables, list_of, read_solution, values_on

P = TypeVar("P", bound=Puzzle)

YES_OR_NO = Message("One word: yes or no.")


class Statement(NamedTuple):
    """The problem that a solution solves."""

    task: Message
    input: Message
    output: Message
    sample_input: str = ""
    sample_output: str = ""


class Solution(ABC, Generic[P]):
    changes: ClassVar[dict[str, Change]] = {}  # for the mistakes that only this kind has
    node_word: ClassVar[str]  # what the pseudocode calls a node
    colour_word: ClassVar[str] = "colour"  # and its being white, gray or black

    def __init__(self, story: Story[P]) -> None:
        self.story = story
        self.puzzle = story.puzzle

    @abstractmethod
    def statement(self) -> Statement: ...

    @property
    def stops_at_goal(self) -> bool:
        return False

    def choice_of_start(self, state: State) -> str:
        """The line of pseudocode that gives s, unless there is just one start."""
        return "for each start s:" if len(self.puzzle.starts) > 1 else ""

    def neighbours_call(self, state: State) -> str:
        return "neighbours"

    def rule_in_words(self) -> str:
        """A comment for the pseudocode, where the picture does not show what the neighbours are."""
        return ""

    def variants(self) -> list[str]:
        """The changes in the kind's `variants.diff` that fit the program to this puzzle."""
        return []

    def lines(self, language: str) -> list[Line]:
        """The program, or nothing if there is none in that language."""
        return read_solution(self.puzzle.kind, language, self.variants()) if language in FILE_NAMES else []

    def listing(self, language: str, mistake: Mistake | None = None) -> CodeListing | None:
        lines = self.lines(language)
        if not lines:
            return None
        if mistake is None:
            return SolutionListing(self, lines, language)
        change = (COMMON_CHANGES | self.changes).get(mistake.name)
        return SolutionListing(self, change(lines, language), language) if change else None

    def variables(self, state: State) -> Variables:
        queue = list_of(state.queue, self.story.label)
        return {"queue": queue, "q": queue}

    def explain(self, listing: "SolutionListing", state: State, step: CodeStep) -> CodeStep:
        """Add to the lit lines and their values whatever else this kind shows."""
        return step


def is_visited(state: State) -> bool:
    return state.v != NOBODY and state.colour(state.v) != WHITE


class SolutionListing(EventListing):
    def __init__(self, solution: Solution[P], lines: list[Line], language: str) -> None:
        super().__init__(lines, language, solution.puzzle.phases)
        self._solution = solution
        if self.changed:
            self.value_rows = 0  # a solution knows only the values of the right program
        self.main_loop = range(self.tagged("loop")[0], self.tagged("enqueue")[-1] + 1)

    def at(self, state: State) -> CodeStep:
        lines = self.lit_lines(state)
        if self.changed or state.step == 0:
            return CodeStep(lines)
        values = values_on(self.code_of(lines), self._solution.variables(state), self.language)
        return self._solution.explain(self, state, CodeStep(lines, values))
