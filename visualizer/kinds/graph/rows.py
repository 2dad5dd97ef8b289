"""Arrangements that a finished search gives: rows by distance, and the two sides drawn apart."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from visualizer import layout
from visualizer.drawing.box import Box
from visualizer.drawing.views.view import Floats, Nodes
from visualizer.i18n import Message
from visualizer.search.state import State

from .arrangement import Arrangement, Placing, Row, usual_spacing
from .edge_kinds import EdgeKind, kinds_of
from .rules import Graph

_LABEL_MARGIN = 90
_WIDEST_COLUMN, _WIDEST_TREE = 2.2, 2.1  # in rows, and as a multiple of its height
_MOST_WITH_LARGER_VERTICES = 50
_MOST_IN_A_LINE = 8  # of one side
_WIDTH_OVER_GAP, _LINE_HEIGHT = 4.5, 0.87  # between the two sides, and between the lines of one
_MOST_CLASSIFIED_EDGES = 100_000
_SORTING_ROUNDS = 4
_SIDE_NAMES = Message("even side"), Message("odd side")


def _moved_onto(points: Floats, bounds: Box) -> Floats:
    """The points about as large as those bounds and on their centre, so that the glide is short."""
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

    def rows_between(self, top: float, bottom: float, least_gap: float) -> Iterator[Row]:
        heights = self._heights
        if len(heights) > 1 and heights[1] - heights[0] < least_gap:
            return
        for row in range(*heights.searchsorted([top, bottom])):
            yield Row(heights.item(row), self._label(row))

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
        self._rows = [Row(float(points[side, 1].mean()), name) for side, name in named_sides if len(side)]

    def rows_between(self, top: float, bottom: float, least_gap: float) -> Iterator[Row]:
        return (row for row in self._rows if top <= row.y < bottom)


def _in_untangled_order(graph: Graph, final: State) -> list[Nodes]:
    """The two sides. Each in turn is sorted by where its neighbours are, so that few edges cross."""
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
