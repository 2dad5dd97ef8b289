"""The canvas that views and panels draw on, in units of which a page has 1280 by 720 at any size."""

import math
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from . import fonts
from .box import Box, Point, between
from .fonts import Style
from .theme import Colour, Theme

PAGE = 1280, 720
_SQUARISH_PAGE, _TALL_PAGE = 1180, 1000  # their least widths
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LEADING = 1.32
HEXAGON_HEIGHT = 2 / math.sqrt(3)  # from point to point, if it is 1 across the flats
SQUARE_CORNER = 0.11  # the radius of a square cell's corners, as a share of its side
_CARD_CORNER = 14
_SMALLER_SIZES = 1, 0.9, 0.8, 0.7  # that a paragraph tries in turn
_SHAFT_END = 0.8  # how far behind an arrow's tip its shaft ends, in heads

Floats = NDArray[np.float64]
Codes = NDArray[np.uint8]
CellShape = Literal["square", "circle", "hexagon"]
Painter = Callable[["Canvas"], Iterator[None]]  # it yields wherever it may be paused

_LONGEST_DASHED = 3000
_CURVE_SEGMENTS = 14


class Symbol(NamedTuple):
    """A small picture that is drawn once and placed many times.

    `draw(canvas, *arguments)` gets a canvas of the symbol's own size, whose unit is one pixel.
    """

    draw: Callable[..., None]
    arguments: tuple[Hashable, ...]
    width: float
    aspect: float = 1  # its height over its width


@dataclass
class LayerCache:
    """Where a back end may keep a layer between frames."""

    key: object = None
    picture: object = None
    work: Iterator[None] | None = None  # the painter, until it has finished


def page_scale(size: tuple[int, int]) -> float:
    """Return the pixels in a unit.

    A squarer or a tall page keeps the usual area, as far as its width allows.
    """
    width, height = size
    by_area = math.sqrt(width * height / (PAGE[0] * PAGE[1]))
    least_width = _TALL_PAGE if height > width else _SQUARISH_PAGE
    return min(height / PAGE[1], by_area, width / least_width)


class Canvas(Protocol):
    """A drawing surface. A back end implements the abstract methods. The others are made of those."""

    theme: Theme
    box: Box
    scale: float  # the pixels in a unit

    # Shapes

    @abstractmethod
    def clear(self) -> None:
        """Cover everything with the theme's background."""

    @abstractmethod
    def clipped(self, box: Box) -> AbstractContextManager[None]: ...

    @abstractmethod
    def fill(self, box: Box, colour: Colour) -> None: ...

    @abstractmethod
    def rounded(
        self, box: Box, radius: float, fill: Colour | None, border: Colour | None = None, thickness: float = 1
    ) -> None:
        """Draw a rectangle with round corners. Like every border, this one lies inside the shape."""

    @abstractmethod
    def disc(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None,
        border: Colour | None = None,
        thickness: float = 1,
    ) -> None: ...

    @abstractmethod
    def cell(
        self,
        shape: CellShape,
        centre: Point,
        width: float,
        fill: Colour | None,
        border: Colour | None = None,
        thickness: float = 0,
    ) -> None:
        """Draw a cell of a grid, of the same size in pixels wherever it lies."""

    @abstractmethod
    def icon(self, name: str, centre: Point, side: float, colour: Colour) -> None:
        """Draw one of `icons.ICONS`."""

    @abstractmethod
    def line(
        self, points: Sequence[Point], colour: Colour, thickness: float, round_ends: bool = False
    ) -> None: ...

    @abstractmethod
    def arrowhead(self, centre: Point, degrees: float, length: float, colour: Colour) -> None:
        """Draw an arrowhead that points that far clockwise from the right."""

    @abstractmethod
    def place(self, symbol: Symbol, centre: Point) -> None: ...

    @abstractmethod
    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour | None = None,
        style: Style = "regular",
        align: float = LEFT,
        room: float | None = None,
    ) -> float:
        """Draw one line, with its middle at the height of `at`, cut short to fit `room`. Return its width."""

    # Shapes by the thousand

    def place_many(self, symbols: Sequence[Symbol], choices: Sequence[int], centres: Floats) -> None:
        """Draw at each centre the symbol whose index is chosen for it. The symbols are all of one size."""
        for choice, (x, y) in zip(choices, centres.tolist(), strict=True):
            self.place(symbols[choice], (x, y))

    def arrowheads(self, centres: Floats, degrees: Floats, length: float, colour: Colour) -> None:
        for (x, y), angle in zip(centres.tolist(), degrees.tolist(), strict=True):
            self.arrowhead((x, y), angle, length, colour)

    @abstractmethod
    def dots(self, centres: Floats, diameter: float, colour: Colour, border: Colour | None = None) -> None:
        """Draw plain dots, with a thin border around them if it is given."""

    @abstractmethod
    def hairlines(self, ends: Floats, colour: Colour, smooth: bool = True) -> None:
        """Draw the thinnest of lines, each between a pair of points."""

    def rough_line(self, points: Floats, colour: Colour, thickness: float) -> None:
        """Draw a line that has too many corners to be smoothed."""
        self.line(points.tolist(), colour, thickness)

    @abstractmethod
    def blocks(self, codes: Codes, palette: Sequence[Colour], box: Box) -> None:
        """Fill the box with rows and columns of plain blocks in the colours `palette[code]`."""

    def picture(self, box: Box, draw: Callable[["Canvas"], None]) -> None:
        """Draw a view's picture, clipped to the box. A back end may call `draw` again, on another canvas."""
        with self.clipped(box):
            draw(self)

    def layer(self, cache: LayerCache, box: Box, key: object, painter: Painter, hurry: bool) -> None:
        """Draw a slow picture on the stage's colour, and cache it while `key` stays the same.

        In a `hurry`, a back end may spread the painter's work over several calls.
        """
        self.fill(box, self.theme.stage)
        for _ in painter(self):
            pass

    # Measuring

    def px(self, length: float) -> int:
        """Return that length in whole pixels, and at least one."""
        return int(length * self.scale + 0.5) if length * self.scale > 1 else 1

    def width(self, text: str, size: float, style: Style = "regular") -> float:
        return fonts.width(text, self.px(size), style) / self.scale

    def size_to_fit(self, text: str, size: float, room: float, style: Style = "regular") -> float:
        """Return a size at which the text fits, but no less than two thirds of the one asked for."""
        share = 0.97 * room / max(self.width(text, size, style), 1)
        return size * max(2 / 3, min(1, share))

    def lines(self, text: str, size: float, room: float, style: Style = "regular") -> tuple[str, ...]:
        return fonts.wrap(text, self.px(size), style, self.px(room))

    # What is made of several shapes

    def card(self, box: Box, fill: Colour | None = None) -> None:
        border = self.theme.line if self.theme.framed else None
        self.rounded(box, _CARD_CORNER, fill or self.theme.card, border)

    def arrow(self, points: Sequence[Point], colour: Colour, thickness: float, head: float) -> None:
        """Draw an arrow whose tip is at the last point."""
        tip, shaft = points[-1], list(points[:-1])
        while len(shaft) > 1 and math.dist(shaft[-1], tip) < head:
            shaft.pop()
        last = shaft[-1]
        reach = max(math.dist(last, tip), 0.01)
        if reach > head * _SHAFT_END:
            self.line([*shaft, between(tip, last, head * _SHAFT_END / reach)], colour, thickness)
        degrees = math.degrees(math.atan2(tip[1] - last[1], tip[0] - last[0]))
        self.arrowhead(between(tip, last, head / 2 / reach), degrees, head, colour)

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour | None = None,
        style: Style = "regular",
        middle: bool = False,
    ) -> float:
        """Draw wrapped text, smaller and then cut short if it must be. Return its height."""
        for smaller in _SMALLER_SIZES:
            lines = self.lines(text, size * smaller, box.w, style)
            leading = size * smaller * LEADING
            most = max(1, int(box.h / leading + 0.01))
            if len(lines) <= most:
                break
        else:
            lines = (*lines[: most - 1], lines[most - 1] + "…")
        top = box.cy - len(lines) * leading / 2 if middle else box.y
        for index, line in enumerate(lines):
            self.text(line, (box.x, top + (index + 0.5) * leading), size * smaller, colour, style, room=box.w)
        return len(lines) * leading

    def pill(self, text: str, box: Box, size: float, fill: Colour, ink: Colour) -> None:
        self.rounded(box, box.h / 2, fill, self.theme.line if self.theme.framed and fill != ink else None)
        room = box.w - box.h * 0.3
        self.text(text, box.centre, self.size_to_fit(text, size, room, "bold"), ink, "bold", CENTRE, room)


class Stroke(NamedTuple):
    colour: Colour
    thickness: float
    dash: tuple[float, float] | None = None  # the lengths of a dash and of a gap


def examined_stroke(theme: Theme, thickness: float) -> Stroke:
    """Return the look of the edge that is being examined."""
    return Stroke(theme.accent, thickness, (thickness * 1.8, thickness * 1.2) if theme.dashes_now else None)


def bezier(start: complex, pull: complex, end: complex, skip: float = 0) -> list[Point]:
    """Return the points of a quadratic Bézier curve, without that share of it at either end."""
    shares = [skip + (1 - 2 * skip) * index / _CURVE_SEGMENTS for index in range(_CURVE_SEGMENTS + 1)]
    points = [(1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * end for t in shares]
    return [(point.real, point.imag) for point in points]


def draw_stroke(canvas: Canvas, line: list[Point], stroke: Stroke, head: float = 0) -> None:
    """Draw a line. `head` is the length of its arrowhead, if it has one."""
    if not line:
        return
    if stroke.dash and math.dist(line[0], line[-1]) < _LONGEST_DASHED:
        for piece in _dashes(line, *stroke.dash):
            if math.dist(piece[1], line[-1]) > head / 2:
                canvas.line(piece, stroke.colour, stroke.thickness)
        neck = between(line[-1], line[-2], head / max(math.dist(*line[-2:]), 1e-6))
        line = [neck, line[-1]] if head else []
    if head:
        canvas.arrow(line, stroke.colour, stroke.thickness, head)
    else:
        canvas.line(line, stroke.colour, stroke.thickness)


def _dashes(points: list[Point], dash: float, gap: float) -> Iterator[list[Point]]:
    """Yield the pieces of a dashed line."""
    lengths = np.cumsum([0, *(math.dist(*pair) for pair in pairwise(points))])
    starts = np.arange(0, lengths[-1], dash + gap)
    xs, ys = (
        np.interp([starts, starts + dash], lengths, axis).T.tolist() for axis in zip(*points, strict=True)
    )
    for (x1, x2), (y1, y2) in zip(xs, ys, strict=True):
        yield [(x1, y1), (x2, y2)]
