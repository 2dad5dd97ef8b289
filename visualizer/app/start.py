"""The options with which the window opens."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from visualizer.checking.watching.request import WatchRequest
from visualizer.i18n import Message
from visualizer.model.mistakes import Mistake, comparisons_by_name
from visualizer.model.puzzle import Puzzle
from visualizer.teaching.comparison import ComparedRun

from .puzzle_source import PuzzleSource

if TYPE_CHECKING:  # every start of the window would wait for it
    from visualizer.checking.watching.watched import WatchedRun


@dataclass(frozen=True, kw_only=True)
class Launch:
    """The options with which the window opens.

    With no `source`, `puzzle` or `lesson` it is the gallery. A None leaves the choice to the settings.
    """

    source: PuzzleSource | None = None
    puzzle: Puzzle | None = None
    lesson: Sequence[PuzzleSource] = ()  # several files, or a folder
    step: int = 0
    play: bool = False
    speed: float | None = None
    mistake: str | None = None
    compared_run: ComparedRun | None = None
    watched: "WatchedRun | None" = None  # a student's program that has been run
    request: WatchRequest | None = None  # how to run it again
    remark: Message | None = None  # shown with the puzzle at step 0
    size: tuple[int, int] | None = None
    theme: str | None = None
    code: str | None = None  # the language of the code panel
    language: str | None = None

    @property
    def named_mistake(self) -> Mistake | None:
        return comparisons_by_name()[self.mistake] if self.mistake else None

    @property
    def skips_gallery(self) -> bool:
        """Whether it asks for what only an open puzzle can do, so that a lesson opens on its first."""
        return bool(self.step or self.play or self.speed or self.mistake)
