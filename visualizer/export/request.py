"""A request to export: the puzzle, the path and the options."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from visualizer.model.puzzle import Puzzle
from visualizer.teaching.comparison import ComparedRun
from visualizer.teaching.listing import PSEUDO, CodeListing

Progress = Callable[[float], object]  # is told the share that is done, from 0 to 1


@dataclass(frozen=True, kw_only=True)
class Output:
    path: Path
    key: Path | None = None  # a file of its own for the answer key
    theme: str | None = None
    language: str = "en"

    @property
    def paths(self) -> list[Path]:
        return [self.path, self.key] if self.key else [self.path]


@dataclass(frozen=True, kw_only=True)
class ExportRequest(Output):
    """A request to export.

    The suffix of `path` picks the kind of output, which ignores the options that it has no use for.
    """

    puzzle: Puzzle
    step: int | None = None  # of a picture; None is the last
    steps: tuple[int, int] | None = None  # of anything that has several, both ends included
    every: str = "step"  # or "dequeue" or "level"
    figure: bool = False  # the picture alone, cropped
    series: bool = False  # a figure with a panel for each step
    worksheet: bool = False
    size: tuple[int, int] | None = None
    speed: float | None = None  # frames a second
    hidden: frozenset[str] = frozenset()  # panels
    shows_variant: bool = False  # the view's variant: rows by distance, or the merged city
    code: str = PSEUDO
    listing: CodeListing | None = None  # a student's own program, in place of that code
    compared: ComparedRun | None = None  # a search to show beside the right one


@dataclass(frozen=True, kw_only=True)
class HomeworkRequest(Output):
    """Numbered worksheets of generated puzzles."""

    kind: str
    difficulty: str
    count: int
    seed: int
    is_practice: bool = False  # each sheet says how to open its puzzle, for students who check their own work


def key_beside(path: Path) -> Path:
    return path.with_name(f"{path.stem}-key.pdf")
