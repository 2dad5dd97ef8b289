"""Small pictures of puzzles. They are made one at a time, and only for the cards in sight."""

from functools import partial
from typing import NamedTuple

import pygame

from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Theme
from visualizer.drawing.views import AnyView, view_of
from visualizer.errors import PuzzleError
from visualizer.i18n import language
from visualizer.search.state import State
from visualizer.teaching.story import story_of
from visualizer.ui.waiting import Job

from .puzzle_source import PuzzleSource, Stamp, stamp_of

_PAGE_WIDTH = 560  # in units of a page, which decides how much detail a view draws
_MOST_STEPS = 50_000
_PATIENCE_SECONDS = 0.02  # a small puzzle is ready within this


class _ThumbnailStyle(NamedTuple):
    size: tuple[int, int]
    theme: Theme
    language: str


def _search_under_way(source: PuzzleSource) -> tuple[AnyView, State]:
    puzzle = source.read().puzzle(source.case)
    recording = puzzle.record(_MOST_STEPS).finish()
    return view_of(puzzle), State(recording, story_of(puzzle).thumbnail_step(recording))


def _draw(view: AnyView, state: State, look: _ThumbnailStyle) -> pygame.Surface:
    """Draw a thumbnail large and scale it down, so that thin lines and small letters stay smooth."""
    w, h = look.size
    canvas = PixelCanvas.blank((2 * w, 2 * h), look.theme, 2 * w / _PAGE_WIDTH)
    view.draw(canvas, canvas.box, Scene(story_of(view.puzzle, look.theme.words), state))
    return pygame.transform.smoothscale(canvas.surface, look.size)


class Thumbnails:
    def __init__(self) -> None:
        self._look: _ThumbnailStyle | None = None
        self._made: dict[PuzzleSource, tuple[Stamp, pygame.Surface | None]] = {}
        self._wanted: list[PuzzleSource] = []
        self._making: tuple[PuzzleSource, Job[tuple[AnyView, State]]] | None = None

    def forget_changed_files(self) -> None:
        self._made = {key: made for key, made in self._made.items() if made[0] == stamp_of(key.name)}

    def begin_picture(self, size: tuple[int, int], theme: Theme) -> None:
        look = _ThumbnailStyle(size, theme, language())
        if look != self._look:
            self._look, self._made = look, {}
        self._wanted = []

    def get(self, source: PuzzleSource) -> pygame.Surface | None:
        """Return that puzzle's thumbnail, or None until `tick` has made it."""
        if source in self._made:
            return self._made[source][1]
        self._wanted.append(source)
        return None

    def tick(self) -> bool:
        """Returns whether another is ready."""
        if not (self._wanted and self._look):
            return False
        if not self._making:
            self._making = self._wanted[0], Job(partial(_search_under_way, self._wanted[0]))
        source, job = self._making
        if not job.wait(_PATIENCE_SECONDS):
            return False
        self._making = None
        self._wanted = [other for other in self._wanted if other != source]
        is_spoilt = isinstance(job.error, PuzzleError)  # since it was listed
        self._made[source] = stamp_of(source.name), None if is_spoilt else _draw(*job.result(), self._look)
        return True

    @property
    def busy(self) -> bool:
        return bool(self._wanted)
