"""Draws a state as a small picture of itself: jugs with water, a board of tiles, a word, or its name."""

from string import ascii_uppercase
from typing import Any, Generic, NamedTuple, TypeVar

from visualizer.drawing import fonts
from visualizer.drawing.box import Box, clamp
from visualizer.drawing.canvas import CENTRE, LEADING, Canvas
from visualizer.drawing.theme import Colour, mix, rgb

from .problems.jugs import Jugs
from .problems.problem import AnyState, Problem
from .problems.tiles import GAP, Tiles
from .problems.words import WordLadder, changed_place
from .rules import StateSpace

P = TypeVar("P", bound=Problem)

_WATER = rgb(0x3D9BF0)
_TEXT_SIZE = 20
_SMALLEST_TEXT = 5


class CardFace(NamedTuple):
    """The state, colours and marks of one card."""

    state: AnyState
    before: AnyState | None  # the state one move earlier, if there is one
    fill: Colour
    ink: Colour


class StatePicture(Generic[P]):
    """Draws a state's name, on up to three lines. `width` and `height` are those of a card at zoom 1."""

    _WIDEST = 170
    _MOST_LINES = 3

    def __init__(self, puzzle: StateSpace, problem: P) -> None:
        self.problem = problem
        self.width, self.height = self.measure(puzzle)

    def measure(self, puzzle: StateSpace) -> tuple[float, float]:
        names = puzzle.sample_names()
        widest = max(fonts.width(name, _TEXT_SIZE, "bold") for name in names)
        if widest <= self._WIDEST and not any("\n" in name for name in names):
            return max(widest + 22, 48), 38
        lines = [self._lines(name) for name in names]
        widest = max(fonts.width(line, _TEXT_SIZE, "bold") for name in lines for line in name)
        return widest + 22, max(map(len, lines)) * _TEXT_SIZE * LEADING + 10

    def _lines(self, name: str) -> list[str]:
        rows = name.splitlines() or [""]
        lines = [line for row in rows for line in fonts.wrap(row, _TEXT_SIZE, "bold", self._WIDEST)] or [""]
        if len(lines) > self._MOST_LINES:
            lines[self._MOST_LINES - 1] += "…"
        return lines[: self._MOST_LINES]

    def draw(self, canvas: Canvas, box: Box, look: CardFace) -> None:
        zoom = box.w / self.width
        if _TEXT_SIZE * zoom >= _SMALLEST_TEXT:
            self.paint(canvas, box, look, zoom)

    def paint(self, canvas: Canvas, box: Box, look: CardFace, zoom: float) -> None:
        lines = self._lines(self.problem.name(look.state))
        leading = min(_TEXT_SIZE * zoom * LEADING, box.h / len(lines))
        room = box.w - 8 * zoom
        for index, line in enumerate(lines):
            y = box.cy + (index - (len(lines) - 1) / 2) * leading
            size = canvas.size_to_fit(line, leading / LEADING, room, "bold")
            canvas.text(line, (box.cx, y), size, look.ink, "bold", CENTRE, room)


class WordPicture(StatePicture[WordLadder]):
    """Draws a word, and marks the letter that the last move changed."""

    def measure(self, puzzle: StateSpace) -> tuple[float, float]:
        letters = {*self.problem.alphabet, *self.problem.start}
        pitch = max(fonts.width(letter, _TEXT_SIZE, "bold") for letter in letters) + 2
        return len(self.problem.start) * pitch + 16, 38

    def paint(self, canvas: Canvas, box: Box, look: CardFace, zoom: float) -> None:
        word = look.state
        changed = None if look.before is None else changed_place(look.before, word)
        for index, cell in enumerate(box.inset(8 * zoom, 5 * zoom).columns(len(word))):
            ink = look.ink
            if index == changed:
                canvas.rounded(cell, 4 * zoom, canvas.theme.tree)
                ink = canvas.theme.card
            canvas.text(word[index], cell.centre, _TEXT_SIZE * zoom, ink, "bold", CENTRE)


class JugsPicture(StatePicture[Jugs]):
    """Draws jugs, each as tall as it is large, with its amount beside it."""

    _JUG_WIDTH = 19

    def measure(self, puzzle: StateSpace) -> tuple[float, float]:
        amount = fonts.width("0" * len(str(max(self.problem.capacities))), _TEXT_SIZE, "bold")
        return len(self.problem.capacities) * (self._JUG_WIDTH + amount + 10) + 10, 48

    def paint(self, canvas: Canvas, box: Box, look: CardFace, zoom: float) -> None:
        capacities = self.problem.capacities
        for jug, column in enumerate(box.inset(7 * zoom, 6 * zoom).columns(len(capacities), 2 * zoom)):
            glass, beside = column.cut_left(self._JUG_WIDTH * zoom)
            glass = glass.cut_bottom(glass.h * max(capacities[jug] / max(capacities), 0.4))[0]
            amount = look.state[jug]
            _draw_jug(canvas, glass, amount / capacities[jug], look.ink, zoom)
            at = beside.cx, beside.bottom - 8 * zoom
            canvas.text(str(amount), at, _TEXT_SIZE * zoom, look.ink, "bold", CENTRE)
            letter_at = beside.cx, beside.y + 6 * zoom
            canvas.text(ascii_uppercase[jug], letter_at, 16 * zoom, look.ink, align=CENTRE)


def _draw_jug(canvas: Canvas, glass: Box, fullness: float, ink: Colour, zoom: float) -> None:
    wall = clamp(1.6 * zoom, 1, 4)
    if fullness:
        canvas.fill(glass.cut_bottom(glass.h * fullness)[0], _WATER)
    for side, _ in (glass.cut_left(wall), glass.cut_right(wall), glass.cut_bottom(wall)):
        canvas.fill(side, ink)


class TilesPicture(StatePicture[Tiles]):
    """Draws a board of tiles, and marks the one that the last move slid."""

    _TILE, _RIM = 22, 4

    def measure(self, puzzle: StateSpace) -> tuple[float, float]:
        return (
            self.problem.width * self._TILE + 2 * self._RIM,
            self.problem.height * self._TILE + 2 * self._RIM,
        )

    def paint(self, canvas: Canvas, box: Box, look: CardFace, zoom: float) -> None:
        theme, side = canvas.theme, self._TILE * zoom
        board = box.inset(self._RIM * zoom)
        before = look.before or look.state
        for place, tile in enumerate(look.state):
            if tile == GAP:
                continue
            has_slid = before[place] != tile
            row, column = divmod(place, self.problem.width)
            at = board.x + (column + 0.5) * side, board.y + (row + 0.5) * side
            fill = theme.tree if has_slid else mix(look.fill, look.ink, 0.14)
            canvas.rounded(Box.around(at, side * 0.92, side * 0.92), 3 * zoom, fill)
            size = side * (0.78 if tile < 10 else 0.62)
            canvas.text(str(tile), at, size, theme.card if has_slid else look.ink, "bold", CENTRE)


AnyPicture = StatePicture[Any]
_PICTURES: dict[type[Problem], type[AnyPicture]] = {
    Jugs: JugsPicture,
    WordLadder: WordPicture,
    Tiles: TilesPicture,
}


def picture_of(puzzle: StateSpace) -> AnyPicture:
    return _PICTURES.get(type(puzzle.problem), StatePicture)(puzzle, puzzle.problem)
