"""The contract of a kind of puzzle, and the way to the kinds from the packages below them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from visualizer.drawing.panels.table import Rows
    from visualizer.drawing.views.view import View
    from visualizer.formats.files import Files
    from visualizer.formats.registry import Detector, Format
    from visualizer.teaching.exercises import Dice, Template
    from visualizer.teaching.solution import Solution
    from visualizer.teaching.story import Story
    from visualizer.ui.editing import Tools

    from .mistakes import Mistake
    from .puzzle import Puzzle


@dataclass(frozen=True, kw_only=True)
class Kind:
    """All that a kind of puzzle supplies besides its `Puzzle` class. It does not offer what it leaves out.

    Each field is a function, so that its module is imported only when it is needed.
    """

    name: str  # as in `Puzzle.kind`, and the name of its folder in `kinds/`
    story: Callable[[], type[Story[Any]]]  # the sentences, "why?" and the quiz
    view: Callable[[], type[View[Any]]]  # the picture, in the window and in every export
    solution: Callable[[], type[Solution[Any]]]  # the problem statement and the code

    files: Callable[[], Files[Any]] | None = None  # its keys in a puzzle file, and Save
    tools: Callable[[], type[Tools[Any]]] | None = None  # Edit
    exercise: Callable[[Dice, int], Puzzle] | None = None  # a fresh puzzle, at a difficulty from 0 to 2
    templates: Callable[[], Mapping[str, Template]] = dict  # what New offers
    formats: Callable[[], Mapping[str, Format]] = dict  # the other files that hold one, by --format's name
    detectors: Callable[[], Sequence[Detector]] = tuple  # which of those formats a text is in
    mistakes: Callable[[], Sequence[Mistake]] = tuple  # the classic mistakes that only this kind has
    task_stories: Callable[[], Mapping[str, type[Story[Any]]]] = dict  # for components and bipartite
    tables: Callable[[], Sequence[type[Rows]]] = tuple  # what the table panel can show


def kinds() -> Mapping[str, Kind]:
    """Return every kind by its name.

    >>> kinds()["maze"].story().__name__
    'MazeStory'
    """
    from visualizer.kinds import KINDS  # here, since each kind imports this module

    return KINDS


def kinds_with_exercises() -> list[str]:
    return [kind.name for kind in kinds().values() if kind.exercise]


class LazyModule:
    """A stand-in that imports its module when one of the module's names is first read."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


def lazy_modules(package: str, names: str) -> list[LazyModule]:
    """Return stand-ins for those modules of a package.

    Import the same modules under `if TYPE_CHECKING`, so that mypy and import-linter see each use.

    >>> (decoder,) = lazy_modules("json", "decoder")
    >>> decoder.JSONDecoder().decode("[1]")
    [1]
    """
    return [LazyModule(f"{package}.{name}") for name in names.split()]
