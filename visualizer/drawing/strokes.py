"""Solid and dashed lines and curves, with or without an arrowhead."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .box import Point, between
from .canvas import Canvas
from .theme import Colour, Theme

_LONGEST_DASHED = 3000
_CURVE_SEGMENTS = 14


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
    """The pieces of a dashed line."""
    lengths = np.cumsum([0, *(math.dist(*pair) for pair in pairwise(points))])
    starts = np.arange(0, lengths[-1], dash + gap)
    xs, ys = (
        np.interp([starts, starts + dash], lengths, axis).T.tolist() for axis in zip(*points, strict=True)
    )
    for (x1, x2), (y1, y2) in zip(xs, ys, strict=True):
        yield [(x1, y1), (x2, y2)]
