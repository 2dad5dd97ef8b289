"""A search to show beside the right one: a classic mistake, or a student's own program."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from visualizer import limits
from visualizer.i18n import Message
from visualizer.model.mistake import Mistake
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
    is_classic: bool = False  # whether the steps are the mistake's own, rather than a student's
    is_beside_watched: bool = False  # whether this is the right search, beside a watched program

    @property
    def is_contrast(self) -> bool:
        return self.is_classic and self.mistake is not None and self.mistake.is_contrast

    @classmethod
    def of_mistake(cls, mistake: Mistake, puzzle: Puzzle) -> "ComparedRun":
        mistake.apply_rules(puzzle)  # refuses a mistake that does not suit the puzzle
        return cls(
            mistake.description,
            partial(mistake.events, puzzle),
            mistake=mistake,
            limit=mistake.limit,
            is_classic=True,
        )
