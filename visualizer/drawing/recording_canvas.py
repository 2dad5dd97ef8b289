"""The canvas that keeps a drawing as shapes, from which vector files are written.

Shapes are in the canvas's units. A border is centred on the outline.
"""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

import numpy as np

from . import fonts
from .box import Box, Point
from .canvas import HEXAGON_HEIGHT, LEFT, PAGE, SQUARE_CORNER, Canvas, CellShape, Codes, Floats, Symbol
from .fonts import Style
from .icons import ARROWHEAD, ICONS
from .theme import Colour, Theme

_PIXELS_PER_UNIT = 4  # text is measured that large, where rounding matters little
_HAIRLINE = 0.6
_OVERLAP = 0.15  # without it, a viewer shows seams between blocks


@dataclass(frozen=True, slots=True)
class Rectangle:
    box: Box
    radius: float
    fill: Colour | None
    border: Colour | None = None
    thickness: float = 0


@dataclass(frozen=True, slots=True)
class Circle:
    centre: Point
    radius: float
    fill: Colour | None
    border: Colour | None = None
    thickness: float = 0


@dataclass(frozen=True, slots=True)
class Polygon:
    corners: tuple[Point, ...]
    fill: Colour | None
    border: Colour | None = None
    thickness: float = 0


@dataclass(frozen=True, slots=True)
class Polyline:
    points: tuple[Point, ...]
    colour: Colour
    thickness: float
    round_ends: bool = False


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    at: Point  # at the height of the middle of a capital
    size: float
    colour: Colour
    style: Style
    align: float  # the share of its width that lies left of `at`
    width: float

    @property
    def box(self) -> Box:
        return Box(self.at[0] - self.width * self.align, self.at[1] - self.size / 2, self.width, self.size)


@dataclass(frozen=True, slots=True)
class Image:
    box: Box
    png: bytes


@dataclass(frozen=True, slots=True)
class Placed:
    """Shapes that are used many times, such as an icon or a tile. They are drawn around (0, 0)."""

    shapes: tuple["Shape", ...]
    centre: Point
    scale: float


@dataclass(frozen=True, slots=True)
class Clipped:
    box: Box
    shapes: tuple["Shape", ...]


Simple = Rectangle | Circle | Polygon | Polyline | Text | Image
Shape = Simple | Placed | Clipped


def flattened(shapes: Iterable[Shape], offset: Point = (0, 0), scale: float = 1) -> Iterator[Simple]:
    """Yield the simple shapes in their order, scaled and then moved. Clipping is ignored."""
    for shape in shapes:
        if isinstance(shape, Clipped):
            yield from flattened(shape.shapes, offset, scale)
        elif isinstance(shape, Placed):
            centre = offset[0] + shape.centre[0] * scale, offset[1] + shape.centre[1] * scale
            yield from flattened(shape.shapes, centre, scale * shape.scale)
        elif offset == (0, 0) and scale == 1:
            yield shape
        else:
            yield _transformed(shape, offset, scale)


def _transformed(shape: Simple, offset: Point, scale: float) -> Simple:
    def moved(point: Point) -> Point:
        return offset[0] + point[0] * scale, offset[1] + point[1] * scale

    def moved_box(box: Box) -> Box:
        return Box.around(moved(box.centre), box.w * scale, box.h * scale)

    if isinstance(shape, Text):
        return replace(shape, at=moved(shape.at), size=shape.size * scale, width=shape.width * scale)
    if isinstance(shape, Image):
        return replace(shape, box=moved_box(shape.box))
    thickness = shape.thickness * scale
    if isinstance(shape, Polyline):
        return replace(shape, points=tuple(map(moved, shape.points)), thickness=thickness)
    if isinstance(shape, Polygon):
        return replace(shape, corners=tuple(map(moved, shape.corners)), thickness=thickness)
    if isinstance(shape, Circle):
        return replace(shape, centre=moved(shape.centre), radius=shape.radius * scale, thickness=thickness)
    return replace(shape, box=moved_box(shape.box), radius=shape.radius * scale, thickness=thickness)


class RecordingCanvas(Canvas):
    def __init__(self, theme: Theme, size: Point = PAGE, scale: float = _PIXELS_PER_UNIT) -> None:
        self.theme = theme
        self.scale = scale
        self.box = Box(0, 0, *size)
        self.shapes: list[Shape] = []

    def clear(self) -> None:
        self.shapes = [Rectangle(self.box, 0, self.theme.background)]

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer, self.shapes = self.shapes, []
        try:
            yield
        finally:
            outer.append(Clipped(box, tuple(self.shapes)))
            self.shapes = outer

    def fill(self, box: Box, colour: Colour) -> None:
        self.rounded(box, 0, colour)

    def rounded(
        self, box: Box, radius: float, fill: Colour | None, border: Colour | None = None, thickness: float = 1
    ) -> None:
        half = thickness / 2 if border else 0
        box = box.inset(half)
        if box.w > 0 and box.h > 0:
            radius = max(0, min(radius - half, box.w / 2, box.h / 2))
            self.shapes.append(Rectangle(box, radius, fill, border, 2 * half))

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None,
        border: Colour | None = None,
        thickness: float = 1,
    ) -> None:
        half = min(thickness, radius) / 2 if border else 0
        self.shapes.append(Circle((centre[0], centre[1]), radius - half, fill, border, 2 * half))

    def cell(
        self,
        shape: CellShape,
        centre: Point,
        width: float,
        fill: Colour | None,
        border: Colour | None = None,
        thickness: float = 0,
    ) -> None:
        if shape == "square":
            self.rounded(Box.around(centre, width, width), width * SQUARE_CORNER, fill, border, thickness)
        elif shape == "circle":
            self.disc(centre, width / 2, fill, border, thickness)
        else:
            thickness = thickness if border else 0
            reach = (width - thickness) / 2 * HEXAGON_HEIGHT
            corners = (cmath.rect(reach, math.radians(angle)) for angle in range(30, 360, 60))
            self.shapes.append(Polygon(_around(centre, corners), fill, border, thickness))

    def icon(self, name: str, centre: Point, side: float, colour: Colour) -> None:
        self.shapes.append(Placed(_icon_shapes(name, colour), (centre[0], centre[1]), side / 2))

    def line(
        self, points: Sequence[Point], colour: Colour, thickness: float, round_ends: bool = False
    ) -> None:
        if len(points) > 1:
            self.shapes.append(Polyline(tuple((x, y) for x, y in points), colour, thickness, round_ends))

    def arrowhead(self, centre: Point, degrees: float, length: float, colour: Colour) -> None:
        turn = cmath.rect(length / 2, math.radians(degrees))
        self.shapes.append(Polygon(_around(centre, (corner * turn for corner in ARROWHEAD)), colour))

    def place(self, symbol: Symbol, centre: Point) -> None:
        shapes = _symbol_shapes(symbol._replace(width=self.px(symbol.width)), self.theme)
        self.shapes.append(Placed(shapes, (centre[0], centre[1]), 1 / self.scale))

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
        if room is not None:
            text = fonts.elide(text, self.px(size), style, math.ceil(room * self.scale))
        width = self.width(text, size, style)
        if text.strip():
            size = self.px(size) / self.scale
            self.shapes.append(
                Text(text, (at[0], at[1]), size, colour or self.theme.ink, style, align, width)
            )
        return width

    def dots(self, centres: Floats, diameter: float, colour: Colour, border: Colour | None = None) -> None:
        thickness = _HAIRLINE if border else 0
        for x, y in centres.tolist():
            self.disc((x, y), diameter / 2 + thickness, colour, border, thickness)

    def hairlines(self, ends: Floats, colour: Colour, smooth: bool = True) -> None:
        for pair in ends.tolist():
            self.line(pair, colour, _HAIRLINE)

    def blocks(self, codes: Codes, palette: Sequence[Colour], box: Box) -> None:
        w, h = box.w / codes.shape[1], box.h / codes.shape[0]
        commonest = int(np.bincount(codes.ravel()).argmax())
        self.fill(box, palette[commonest])
        for index, row in enumerate(codes.tolist()):
            x = box.x
            for code, run in groupby(row):
                length = w * len(list(run))
                if code != commonest:
                    block = Box(x, box.y + index * h, length, h)
                    self.fill(block.inset(-_OVERLAP), palette[code])
                x += length


def _around(centre: Point, offsets: Iterable[complex]) -> tuple[Point, ...]:
    return tuple((centre[0] + offset.real, centre[1] + offset.imag) for offset in offsets)


@lru_cache(maxsize=200)
def _icon_shapes(name: str, colour: Colour) -> tuple[Shape, ...]:
    return tuple(Polygon(tuple(outline), colour) for outline in ICONS[name])


@lru_cache(maxsize=600)
def _symbol_shapes(symbol: Symbol, theme: Theme) -> tuple[Shape, ...]:
    """Return a symbol's shapes. Its width is in whole pixels, and so are they."""
    canvas = RecordingCanvas(theme, (symbol.width, symbol.width * symbol.aspect), 1)
    symbol.draw(canvas, *symbol.arguments)
    return tuple(flattened(canvas.shapes, (-canvas.box.cx, -canvas.box.cy)))
