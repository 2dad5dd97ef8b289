"""A kind's whole solution, and how the variables in it follow from a step of the search."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, NamedTuple, TypeVar

from visualizer.i18n import Message
from visualizer.model.mistakes import Mistake
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import NOBODY, WHITE
from visualizer.search.state import State

from ..listing import CodeListing, CodeStep
from ..story import Story
from .changes import COMMON_CHANGES, Change
from .events import EVENT_TAGS, SOURCE_TAGS, EventListing, event_tag
from .tagged import FILE_NAMES, Line, read_solution, source_of
from .values import Variables, list_of, values_on

P = TypeVar("P", bound=Puzzle)


class Statement(NamedTuple):
    """The problem that a solution solves."""

    task: Message
    input: Message
    output: Message
    sample_input: str = ""
    sample_output: str = ""


class Solution(ABC, Generic[P]):
    changes: ClassVar[dict[str, Change]] = {}  # for the mistakes that only this kind has

    def __init__(self, story: Story[P]) -> None:
        self.story = story
        self.puzzle = story.puzzle

    @abstractmethod
    def statement(self) -> Statement: ...

    def covers_the_search(self) -> bool:
        """Whether the program does the very search that this puzzle asks for."""
        return True

    def rule(self) -> str:
        """Source code that goes with the pseudocode."""
        return ""

    def lines(self, language: str) -> list[Line]:
        """The program, or nothing if there is none in that language."""
        return read_solution(self.puzzle.kind, language) if language in FILE_NAMES else []

    def listing(self, language: str, mistake: Mistake | None = None) -> CodeListing | None:
        lines = self.lines(language)
        if not (lines and self.covers_the_search()):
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
        self._solution = solution
        self._tags = {number: line.tags for number, line in enumerate(lines, 1)}
        phases = solution.puzzle.phases
        known = {*SOURCE_TAGS.values(), *EVENT_TAGS.values(), *phases}
        events = {number: tag for number, tags in self._tags.items() for tag in tags & known}
        super().__init__(source_of(lines), language, events, phases)
        self.changed = {number for number, line in enumerate(lines, 1) if line.is_changed}
        if self.changed:
            self.value_rows = 0  # a solution knows only the values of the right program
        self.main_loop = range(self.tagged("loop")[0], self.tagged("enqueue")[-1] + 1)

    def tagged(self, tag: str | None) -> tuple[int, ...]:
        return tuple(number for number, tags in self._tags.items() if tag in tags)

    def lit(self, lines: tuple[int, ...], state: State) -> CodeStep:
        code = " ".join(self.lines[number - 1] for number in lines)
        return CodeStep(lines, values_on(code, self._solution.variables(state), self.language))

    def at(self, state: State) -> CodeStep:
        lines = self.tagged(event_tag(state, self.phases))
        if self.changed:
            return CodeStep(lines)
        return self._solution.explain(self, state, self.lit(lines, state))
