"""What is to be exported."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from visualizer.model.puzzle import Puzzle

Progress = Callable[[float], object]  # is told the share that is done, from 0 to 1


@dataclass(frozen=True, kw_only=True)
class Request:
    """The suffix of `path` picks the kind of output, which ignores the options that it has no use for."""

    puzzle: Puzzle
    path: Path
    step: int | None = None  # of a picture; None is the last
    steps: tuple[int, int] | None = None  # of a GIF, slides or a table, both ends included
    worksheet: bool = False
    size: tuple[int, int] | None = None
    theme: str | None = None
    language: str = "en"
    speed: float | None = None  # a GIF's frames a second
    shows_variant: bool = False  # the view's variant: rows by distance, or the merged city
