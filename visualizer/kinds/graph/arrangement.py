"""Where a graph's vertices are, and what follows from that: its bounds, its spacing, which edges bend."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visualizer.drawing.box import Box
from visualizer.drawing.views.view import Floats

from .rules import Graph

_SAMPLE = 120
_MOST_PAIRS = 150_000


def usual_spacing(points: Floats) -> float:
    """The distance to the nearest other vertex, for one of the more crowded vertices."""
    z = points[:, 0] + 1j * points[:, 1]
    nearest = []
    for one in z[:: 1 + len(z) // _SAMPLE]:
        gaps = np.abs(z - one)
        nearest.append(float(gaps.min(initial=np.inf, where=gaps > 0)))
    spacing = sorted(nearest)[len(nearest) // 6] if nearest else np.inf
    return spacing if spacing < np.inf else 1.0


class Placing(NamedTuple):
    points: Floats
    spacing: float

    def towards(self, other: "Placing", share: float) -> "Placing":
        points = self.points + (other.points - self.points) * share
        return Placing(points, self.spacing + (other.spacing - self.spacing) * share)


class Arrangement:
    def __init__(self, graph: Graph, placing: Placing) -> None:
        self.graph = graph
        self.points, self.spacing = self.placing = placing

    @cached_property
    def bounds(self) -> Box:
        if not len(self.points):
            return Box.around((0, 0), self.spacing, self.spacing)
        (left, top), (right, bottom) = (
            [float(end(axis)) for axis in self.points.T] for end in (np.min, np.max)
        )
        least = self.spacing / 100
        return Box(left, top, max(right - left, least), max(bottom - top, least))

    @cached_property
    def _blocked(self) -> dict[tuple[int, int], float]:
        """The edges that would run through another vertex, each with the bend that avoids it."""
        edges = self.graph.edges
        if len(edges) * len(self.points) > _MOST_PAIRS:
            return {}
        edges = edges[edges[:, 0] != edges[:, 1]]
        z = self.points[:, 0] + 1j * self.points[:, 1]
        along = (z[edges[:, 1]] - z[edges[:, 0]] + 1e-12 * self.spacing)[:, None]
        seen = (z - z[edges[:, 0], None]) / along
        aside = seen.imag * np.abs(along) / self.spacing
        in_the_way: NDArray[np.bool_] = (seen.real > 0.02) & (seen.real < 0.98) & (np.abs(aside) < 0.22)
        rows = np.flatnonzero(in_the_way.any(1))
        sides = np.where((aside * in_the_way).sum(1)[rows] > 1e-6, -0.55, 0.55)
        return {
            (tail, head): side
            for (tail, head), side in zip(edges[rows].tolist(), sides.tolist(), strict=True)
        }

    def bend(self, tail: int, head: int) -> float:
        """How far the middle of an edge lies to its right, in spacings."""
        if self.graph.directed and tail in self.graph.neighbours(head):
            return 0.55 if (tail, head) in self._blocked else 0.11
        return self._blocked.get((tail, head)) or -self._blocked.get((head, tail), 0)
