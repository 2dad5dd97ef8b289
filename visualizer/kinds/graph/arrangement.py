"""Where a graph's vertices are, and what follows from that: its bounds, its spacing, which edges bend."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visualizer.drawing.box import Box
from visualizer.drawing.views.view import Floats, Nodes
from visualizer.i18n import Message

from .edge_kinds import EdgeKind
from .rules import Graph

_SAMPLE = 120
_MOST_PAIRS = 150_000
_GLIDE_SECONDS = 0.7
# In spacings: how near a vertex an edge may pass, how far it bends to avoid one, and to avoid its reverse.
_NEAREST_PASS, _DETOUR_BEND, _TWO_WAY_BEND = 0.22, 0.55, 0.11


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


class Row(NamedTuple):
    y: float
    label: Message


class Arrangement:
    def __init__(self, graph: Graph, placing: Placing) -> None:
        self.graph = graph
        self.points, self.spacing = self.placing = placing
        self.margin = 0.0  # the room on the page that the labels of its rows need

    def rows_between(self, top: float, bottom: float, least_gap: float) -> Iterator[Row]:
        """The rows to label, unless they are closer together than that."""
        return iter(())

    def edge_kinds(self, edges: Nodes) -> list[EdgeKind | None]:
        """Of edges that are drawn each in its own way."""
        return [None] * len(edges)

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
        is_between_the_ends = (seen.real > 0.02) & (seen.real < 0.98)
        in_the_way: NDArray[np.bool_] = is_between_the_ends & (np.abs(aside) < _NEAREST_PASS)
        rows = np.flatnonzero(in_the_way.any(1))
        sides = np.where((aside * in_the_way).sum(1)[rows] > 1e-6, -_DETOUR_BEND, _DETOUR_BEND)
        return {
            (tail, head): side
            for (tail, head), side in zip(edges[rows].tolist(), sides.tolist(), strict=True)
        }

    def bend(self, tail: int, head: int) -> float:
        """How far the middle of an edge lies to its right, in spacings."""
        if self.graph.directed and self.graph.has_edge(head, tail):
            return _DETOUR_BEND if (tail, head) in self._blocked else _TWO_WAY_BEND
        return self._blocked.get((tail, head)) or -self._blocked.get((head, tail), 0)


class Glide(NamedTuple):
    """The vertices on their way from one arrangement to another."""

    start: Arrangement
    end: Arrangement
    progress: float = 1

    def after(self, seconds: float) -> "Glide":
        return self._replace(progress=min(1, self.progress + seconds / _GLIDE_SECONDS))

    def arrangement(self) -> Arrangement:
        if self.progress == 1:
            return self.end
        share = self.progress**2 * (3 - 2 * self.progress)  # slow at both ends
        between = Arrangement(self.end.graph, self.start.placing.towards(self.end.placing, share))
        between.margin = self.start.margin + (self.end.margin - self.start.margin) * share
        return between
