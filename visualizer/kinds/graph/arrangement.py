"""Arranges a graph's vertices: in their own places, in rows by distance, or with the two sides apart."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visualizer import layout
from visualizer.drawing.box import Box
from visualizer.drawing.views.view import Floats, Nodes
from visualizer.i18n import Message
from visualizer.search.state import State

from .edges import EdgeKind, kinds_of
from .rules import Graph

_SAMPLE = 120
_MOST_PAIRS = 150_000
_GLIDE_SECONDS = 0.7
# In spacings: how near a vertex an edge may pass, how far it bends to avoid one, and to avoid its reverse.
_NEAREST_PASS, _DETOUR_BEND, _TWO_WAY_BEND = 0.22, 0.55, 0.11
_LABEL_MARGIN = 90
_WIDEST_COLUMN, _WIDEST_TREE = 2.2, 2.1  # in rows, and as a multiple of its height
_MOST_WITH_LARGER_VERTICES = 50
_MOST_IN_A_LINE = 8  # of one side
_WIDTH_OVER_GAP, _LINE_HEIGHT = 4.5, 0.87  # between the two sides, and between the lines of one
_MOST_CLASSIFIED_EDGES = 100_000
_SORTING_ROUNDS = 4
_SIDE_NAMES = Message("even side"), Message("odd side")


def usual_spacing(points: Floats) -> float:
    """Return the distance to the nearest other vertex, for one of the more crowded vertices."""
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


class DistanceRow(NamedTuple):
    y: float
    label: Message


class Arrangement:
    def __init__(self, graph: Graph, placing: Placing) -> None:
        self.graph = graph
        self.points, self.spacing = self.placing = placing
        self.margin = 0.0  # the room on the page that the labels of its rows need

    def rows_between(self, top: float, bottom: float, least_gap: float) -> Iterator[DistanceRow]:
        """Yield the rows to label, unless they are closer together than that."""
        return iter(())

    def edge_kinds(self, edges: Nodes) -> list[EdgeKind | None]:
        """Return the kind of each edge, where each kind is drawn in its own way."""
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
        """Return how far the middle of an edge lies to its right, in spacings."""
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


def _moved_onto(points: Floats, bounds: Box) -> Floats:
    """Scale and centre the points onto those bounds, so that the glide is short."""
    points = points - points.min(0)
    points *= max(bounds.w, bounds.h) / max(points.max(), 1)
    moved: Floats = points + bounds.centre - points.max(0) / 2
    return moved


class RowsByDistance(Arrangement):
    """The search tree, stretched to the shape of the stage."""

    def __init__(self, graph: Graph, final: State, bounds: Box) -> None:
        points = layout.levels(*final.tree(), graph.size)
        wide, deep = np.maximum(np.ptp(points, axis=0), 1e-9)
        points[:, 0] *= min(_WIDEST_COLUMN, _WIDEST_TREE * max(deep, 1) / wide)
        points = _moved_onto(points, bounds)
        has_room = graph.size < _MOST_WITH_LARGER_VERTICES and not graph.directed  # an arrow needs length
        growth = 1.25 if has_room else 1
        super().__init__(graph, Placing(points, usual_spacing(points) * growth))
        self.margin = _LABEL_MARGIN
        self._final = final
        self._heights = np.unique(points[:, 1])
        self._has_leftovers = not final.colours().all()

    def rows_between(self, top: float, bottom: float, least_gap: float) -> Iterator[DistanceRow]:
        heights = self._heights
        if len(heights) > 1 and heights[1] - heights[0] < least_gap:
            return
        for row in range(*heights.searchsorted([top, bottom])):
            yield DistanceRow(heights.item(row), self._label(row))

    def _label(self, row: int) -> Message:
        if not self._has_leftovers or row < len(self._heights) - 1:
            return Message("level {d}", d=row)
        could_go_on = self.graph.restarts or self.graph.stops_at
        return Message("not found") if could_go_on else Message("unreached")

    def edge_kinds(self, edges: Nodes) -> list[EdgeKind | None]:
        tails, heads = edges.astype(np.int32).T
        return kinds_of(self.graph, self._final, tails, heads)

    @cached_property
    def kinds_present(self) -> set[EdgeKind | None]:
        return set(self.edge_kinds(self.graph.edges[:_MOST_CLASSIFIED_EDGES]))


class SidesApart(Arrangement):
    """The even side above the odd one, so that every edge is seen to cross between them."""

    def __init__(self, graph: Graph, final: State, bounds: Box) -> None:
        sides = _in_untangled_order(graph, final)
        largest = max(map(len, sides))
        lines = math.ceil(math.sqrt(largest / _MOST_IN_A_LINE))  # a large side zigzags over several
        gap = max(1, largest / lines / _WIDTH_OVER_GAP)
        points = np.zeros((graph.size, 2))
        for side, direction in zip(sides, (-1, 1), strict=True):
            places = np.arange(len(side))
            points[side, 0] = (places - (len(side) - 1) / 2) / lines
            points[side, 1] = direction * (gap / 2 + places % lines * _LINE_HEIGHT)
        points = _moved_onto(points, bounds)
        super().__init__(graph, Placing(points, usual_spacing(points)))
        self.margin = _LABEL_MARGIN
        named_sides = zip(sides, _SIDE_NAMES, strict=True)
        self._rows = [
            DistanceRow(float(points[side, 1].mean()), name) for side, name in named_sides if len(side)
        ]

    def rows_between(self, top: float, bottom: float, least_gap: float) -> Iterator[DistanceRow]:
        return (row for row in self._rows if top <= row.y < bottom)


def _in_untangled_order(graph: Graph, final: State) -> list[Nodes]:
    """Return the two sides. Each in turn is sorted by where its neighbours are, so that few edges cross."""
    found = final.tree()[0]
    sides: list[Nodes] = [found[final.distances(found) % 2 == parity] for parity in (0, 1)]
    ends, other_ends = graph.edges.ravel(), graph.edges[:, ::-1].ravel()
    degrees = np.bincount(ends, minlength=graph.size)
    place = np.zeros(graph.size)
    for side in sides:
        place[side] = np.linspace(0, 1, len(side))
    for parity in (1, 0) * _SORTING_ROUNDS:
        side = sides[parity]
        sums = np.bincount(ends, place[other_ends], graph.size)
        wish = np.where(degrees[side] > 0, sums[side] / np.maximum(degrees[side], 1), place[side])
        sides[parity] = side[wish.argsort(kind="stable")]
        place[sides[parity]] = np.linspace(0, 1, len(side))
    return sides
