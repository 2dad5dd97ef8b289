"""A graph's edges: the shape of each, and the layer that holds them all between frames."""

import cmath
import math
from collections.abc import Callable, Iterator
from time import perf_counter

import pygame

from visualizer.drawing.box import Box, Point, between
from visualizer.drawing.canvas import Canvas

_SECONDS_A_FRAME = 0.003


def curve(start: Point, end: Point, bend: float, clear: float) -> list[Point]:
    """From one vertex to another, `clear` short of each centre, with its middle `bend` to the right."""
    a, b = complex(*start), complex(*end)
    length = abs(b - a)
    if length <= 2 * clear:
        return []
    if not bend:
        return [between(start, end, clear / length), between(end, start, clear / length)]
    pull = (a + b) / 2 + (b - a) / length * 2j * max(-length / 3, min(bend, length / 3))
    skip = min(0.45, clear / (2 * abs(pull - a)) * 1.02)
    shares = [skip + (1 - 2 * skip) * index / 14 for index in range(15)]
    points = [(1 - t) ** 2 * a + 2 * t * (1 - t) * pull + t**2 * b for t in shares]
    return [(z.real, z.imag) for z in points]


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


class EdgeLayer:
    """Smooth edges are slow to draw, so they are kept, and many are drawn over several frames."""

    def __init__(self) -> None:
        self._key: object = None
        self._surface: pygame.Surface | None = None
        self._work: Iterator[None] | None = None

    @property
    def unfinished(self) -> bool:
        return self._work is not None

    def draw(
        self, canvas: Canvas, box: Box, key: object, painter: Callable[[Canvas], Iterator[None]], hurry: bool
    ) -> None:
        """`painter` draws all the edges, and yields now and then. It runs again when `key` changes."""
        rect, size = canvas.rect(box), canvas.surface.get_size()
        if self._surface is None or self._surface.get_size() != size:
            self._surface, self._key = pygame.Surface(size, 0, canvas.surface), None
        if self._key != (key := (key, box, canvas.theme, canvas.scale)):
            self._surface.set_clip(rect)
            self._surface.fill(canvas.theme.stage)
            self._key, self._work = key, painter(Canvas(self._surface, canvas.theme, canvas.scale))
        deadline = perf_counter() + (_SECONDS_A_FRAME if hurry else math.inf)
        if self._work and all(perf_counter() < deadline for _ in self._work):
            self._work = None
        canvas.surface.blit(self._surface, rect, rect)
