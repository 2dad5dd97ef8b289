"""Cards joined by moves. The tree, the close-up and the solution are all drawn from one of these."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from visualizer.drawing.box import Box, Point, between, clamp
from visualizer.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas
from visualizer.drawing.strokes import Stroke, bezier, draw_stroke, examined_stroke
from visualizer.drawing.theme import Colour
from visualizer.search.events import Node

MOVE_SIZE = 16
_SMALLEST_TEXT = 6

# A move is part of the tree, part of the path on show, one to a state already seen, or the one being made.
Role = Literal["tree", "path", "seen", "now"]


class Card(NamedTuple):
    node: Node
    box: Box


class Link(NamedTuple):
    tail: Box
    head: Box
    name: str
    role: Role
    bend: int = 0  # 1 or -1 for a curve to that side, which never lies on an edge of the tree


class Caption(NamedTuple):
    text: str
    at: Point
    align: float = CENTRE


@dataclass
class Diagram:
    """All in the puzzle's own coordinates."""

    bounds: Box
    cards: list[Card] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    remark: str = ""  # for the corner of the stage, where it hides no card


def _rim(box: Box, towards: Point) -> Point:
    """Where the line from the centre of a box to a point leaves the box."""
    across, down = abs(towards[0] - box.cx), abs(towards[1] - box.cy)
    return between(box.centre, towards, 1 / max(2 * across / box.w, 2 * down / box.h, 1))


def curve(tail: Box, head: Box, side: int) -> list[Point]:
    start, end = complex(*tail.centre), complex(*head.centre)
    if start == end:  # a move that changes nothing
        start, end = complex(tail.right, tail.y), complex(tail.right, tail.bottom)
        pull = complex(tail.right + tail.h, tail.cy)
    else:
        bend = min(abs(end - start) * 0.3, tail.h) + (tail.w + tail.h) / 4
        pull = (start + end) / 2 + (end - start) / abs(end - start) * 1j * bend * side
        start, end = (complex(*_rim(box, (pull.real, pull.imag))) for box in (tail, head))
    return bezier(start, pull, end)


def _straight(link: Link, zoom: float) -> tuple[list[Point], Caption]:
    """The line of a link whose boxes are on the page, and the place for its name."""
    tail, head = link.tail, link.head
    if math.isclose(tail.cy, head.cy):
        above = (tail.cx + head.cx) / 2, head.cy - 16 * zoom
        return [_rim(tail, head.centre), _rim(head, tail.centre)], Caption(link.name, above)
    # The name goes beside the arrow's head, on the side from which the line does not come.
    comes_from_right = tail.cx > head.cx + 1
    beside = head.cx + (-9 if comes_from_right else 9) * zoom, head.y - 12 * zoom
    points = [(tail.cx, tail.bottom), (head.cx, head.y - 1)]
    return points, Caption(link.name, beside, RIGHT if comes_from_right else LEFT)


def _colours(canvas: Canvas, role: Role) -> tuple[Colour, Colour]:
    """Of the line, and of its name."""
    theme = canvas.theme
    return {
        "tree": (theme.tree, theme.ink),
        "path": (theme.path, theme.path),
        "seen": (theme.edge, theme.muted),
        "now": (theme.accent, theme.accent_ink),
    }[role]


def draw_line(canvas: Canvas, link: Link, zoom: float) -> None:
    weight = {"tree": 2.4, "path": 4, "seen": 1.6, "now": 3.4}[link.role]
    points = curve(link.tail, link.head, link.bend) if link.bend else _straight(link, zoom)[0]
    stroke = Stroke(_colours(canvas, link.role)[0], clamp(weight * zoom, 1, 6))
    if link.role == "now":
        stroke = examined_stroke(canvas.theme, stroke.thickness)
    draw_stroke(canvas, points, stroke, clamp(11 * zoom, 4, 16))


def draw_name(canvas: Canvas, link: Link, zoom: float, room: float) -> None:
    """On a patch of the stage's colour, so that no line strikes through it."""
    size = MOVE_SIZE * zoom
    if not link.name or size < _SMALLEST_TEXT:
        return
    _, (text, (x, y), align) = _straight(link, zoom)
    width = min(canvas.width(text, size, "bold"), room)
    patch = Box(x - width * align - 2, y - size * 0.58, width + 4, size * 1.16)
    canvas.rounded(patch, size / 3, canvas.theme.soft if link.role == "now" else canvas.theme.stage)
    canvas.text(text, (x, y), size, _colours(canvas, link.role)[1], "bold", align, width + 1)
