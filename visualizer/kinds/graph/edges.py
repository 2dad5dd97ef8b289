"""The shape of each edge of a graph."""

import cmath
import math
from typing import Any

import numpy as np

from visualizer.drawing.box import Point, between
from visualizer.drawing.strokes import bezier
from visualizer.search.events import Node

Edge = tuple[Node, Node]


def curve(start: Point, end: Point, bend: float, clear: float) -> list[Point]:
    """From one vertex to another, `clear` short of each centre, with its middle `bend` to the right."""
    a, b = complex(*start), complex(*end)
    length = abs(b - a)
    if length <= 2 * clear:
        return []
    if not bend:
        return [between(start, end, clear / length), between(end, start, clear / length)]
    pull = (a + b) / 2 + (b - a) / length * 2j * max(-length / 3, min(bend, length / 3))
    return bezier(a, pull, b, skip=min(0.45, clear / (2 * abs(pull - a)) * 1.02))


def loop(centre: Point, direction: Point, radius: float) -> list[Point]:
    """An edge from a vertex to itself, on that side of it."""
    outward = complex(*direction) / math.hypot(*direction)
    middle = complex(*centre) + outward * radius * 1.38
    points = [middle + outward * cmath.rect(radius * 0.68, (index / 20 - 0.5) * 4.7) for index in range(21)]
    return [(z.real, z.imag) for z in points]


def beginning(points: list[Point], share: float) -> list[Point]:
    """That share of a line."""
    whole, part = divmod(share * (len(points) - 1), 1)
    kept = points[: int(whole) + 1]
    return [*kept, between(kept[-1], points[len(kept)], part)] if len(kept) < len(points) else kept


def point_along(points: list[Point], share: float) -> tuple[Point, Point]:
    """The point at that share of a line, and the line's direction there."""
    whole, part = divmod(share * (len(points) - 1), 1)
    start, end = points[int(whole)], points[int(whole) + 1]
    length = max(math.dist(start, end), 1e-6)
    return between(start, end, part), ((end[0] - start[0]) / length, (end[1] - start[1]) / length)


def distances_to_segments(point: complex, starts: Any, ends: Any) -> Any:
    along = ends - starts + 1e-9
    nearest = starts + along * np.clip(((point - starts) / along).real, 0, 1)
    return np.abs(nearest - point)
