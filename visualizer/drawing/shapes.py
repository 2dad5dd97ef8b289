"""A drawing as plain data, in a canvas's units. A border is centred on the outline, as in SVG and PDF."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from .box import Box, Point
from .fonts import Style
from .theme import Colour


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


def bounds(shape: Simple) -> Box:
    """Return the box that it lies in, with its border."""
    if isinstance(shape, Text | Image):
        return shape.box
    if isinstance(shape, Rectangle):
        outline = shape.box
    elif isinstance(shape, Circle):
        outline = Box.around(shape.centre, 2 * shape.radius, 2 * shape.radius)
    else:
        outline = Box.enclosing(shape.points if isinstance(shape, Polyline) else shape.corners)
    return outline.inset(-shape.thickness / 2)
