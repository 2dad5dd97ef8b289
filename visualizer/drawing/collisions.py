"""Keeps labels from covering each other, or a line."""

from collections.abc import Iterable

from pygame import FRect

from .box import Box, Point


class TakenSpace:
    """The boxes that are taken within some bounds, numbered in the order in which they were added."""

    def __init__(self, bounds: Box, taken: Iterable[Box] = ()) -> None:
        self._bounds = FRect(bounds)
        self._taken = [FRect(box) for box in taken]

    def claim(self, box: Box, may_touch: int | None = None) -> bool:
        """Take the box if it is within the bounds and overlaps none but the one with that number."""
        rect = FRect(box)
        is_free = self._bounds.contains(rect) and set(rect.collidelistall(self._taken)) <= {may_touch}
        if is_free:
            self._taken.append(rect)
        return is_free


def crosses_any(box: Box, segments: Iterable[tuple[Point, Point]]) -> bool:
    rect = FRect(box)
    return any(map(rect.clipline, segments))
