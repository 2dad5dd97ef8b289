"""Arranges a graph's vertices: in their own places, in rows by distance, or with the two sides apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visualizer import layout
from visualizer.drawing.box import Box
from visualizer.drawing.views.view import Floats, Nodes
from visualizer.i18n import Message
from visualizer.search.state import State

from .rules import Graph
from .story import EdgeKind, kinds_of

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


class RowLabel(NamedTuple):
    y: float
    text: Message


@dataclass(eq=False)
class Arrangement:
    graph: Graph
    points: Floats
    spacing: float
    margin: float = 0  # the room on the page that the labels of its rows need
    rows: Sequence[RowLabel] = ()  # from the top down
    final: State | None = None  # of the search, where each kind of edge is drawn in its own way

    def edge_kinds(self, edges: Nodes) -> list[EdgeKind | None]:
        if self.final is None:
            return [None] * len(edges)
        return kinds_of(self.graph, self.final, *edges.astype(np.int32).T)

    @cached_property
    def kinds_present(self) -> set[EdgeKind | None]:
        if self.final is None:
            return {EdgeKind.TREE}
        return set(self.edge_kinds(self.graph.edges[:_MOST_CLASSIFIED_EDGES]))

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
        start, end = self.start, self.end
        points = start.points + (end.points - start.points) * share
        spacing = start.spacing + (end.spacing - start.spacing) * share
        return Arrangement(end.graph, points, spacing, start.margin + (end.margin - start.margin) * share)


def _moved_onto(points: Floats, bounds: Box) -> Floats:
    """Scale and centre the points onto those bounds, so that the glide is short."""
    points = points - points.min(0)
    points *= max(bounds.w, bounds.h) / max(points.max(), 1)
    moved: Floats = points + bounds.centre - points.max(0) / 2
    return moved


def rows_by_distance(plain: Arrangement, final: State) -> Arrangement:
    """Return the search tree, stretched to the shape of the stage."""
    graph = plain.graph
    points = layout.levels(*final.tree(), graph.size)
    wide, deep = np.maximum(np.ptp(points, axis=0), 1e-9)
    points[:, 0] *= min(_WIDEST_COLUMN, _WIDEST_TREE * max(deep, 1) / wide)
    points = _moved_onto(points, plain.bounds)
    has_room = graph.size < _MOST_WITH_LARGER_VERTICES and not graph.directed  # an arrow needs length
    spacing = usual_spacing(points) * (1.25 if has_room else 1)
    rows = [RowLabel(y, Message("level {d}", d=d)) for d, y in enumerate(np.unique(points[:, 1]).tolist())]
    if not final.colours().all():
        could_go_on = graph.restarts or graph.stops_at
        rows[-1] = RowLabel(rows[-1].y, Message("not found") if could_go_on else Message("unreached"))
    return Arrangement(graph, points, spacing, _LABEL_MARGIN, rows, final)


def sides_apart(plain: Arrangement, final: State) -> Arrangement:
    """Return the even side above the odd one, so that every edge is seen to cross between them."""
    sides = _in_untangled_order(plain.graph, final)
    largest = max(map(len, sides))
    lines = math.ceil(math.sqrt(largest / _MOST_IN_A_LINE))  # a large side zigzags over several
    gap = max(1, largest / lines / _WIDTH_OVER_GAP)
    points = np.zeros_like(plain.points)
    for side, direction in zip(sides, (-1, 1), strict=True):
        places = np.arange(len(side))
        points[side, 0] = (places - (len(side) - 1) / 2) / lines
        points[side, 1] = direction * (gap / 2 + places % lines * _LINE_HEIGHT)
    points = _moved_onto(points, plain.bounds)
    named_sides = zip(sides, _SIDE_NAMES, strict=True)
    rows = [RowLabel(float(points[side, 1].mean()), name) for side, name in named_sides if len(side)]
    return Arrangement(plain.graph, points, usual_spacing(points), _LABEL_MARGIN, rows)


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
