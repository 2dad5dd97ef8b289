"""A search to show beside the right one: a classic mistake, or a student's own program."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from visualizer import limits
from visualizer.i18n import Message
from visualizer.model.mistakes import Mistake
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import Event, Node


@dataclass(frozen=True)
class ComparedRun:
    title: Message
    events: Callable[[], Iterator[Event]] | None  # None where its steps cannot be told
    distances: Mapping[Node, int] | None = None  # what a program returned, without the unreached
    note: Message | None = None
    mistake: Mistake | None = None
    limit: int = limits.RUNAWAY_STEPS
    verdict: Message | None = None  # what the check said, if this is a student's program

    @property
    def is_classic(self) -> bool:
        """Whether the steps are a classic mistake's own, rather than a student's."""
        return self.mistake is not None and self.title is self.mistake.description

    @classmethod
    def making(cls, mistake: Mistake, puzzle: Puzzle) -> "ComparedRun":
        mistake.misread(puzzle)  # refuses a mistake that does not suit the puzzle
        return cls(mistake.description, partial(mistake.events, puzzle), mistake=mistake, limit=mistake.limit)
