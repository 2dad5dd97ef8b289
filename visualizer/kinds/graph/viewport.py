"""The viewport: which vertices and edges are on the stage and where, for one position of the camera."""

import cmath
import math
from bisect import bisect_left
from functools import cached_property
from typing import Any

import numpy as np

from visualizer.drawing.box import Box, Point, between, clamp
from visualizer.drawing.canvas import bezier
from visualizer.drawing.views.view import Floats, Nodes
from visualizer.i18n import Message
from visualizer.search.events import Node

from .arrangement import Arrangement

Edge = tuple[Node, Node]

SMALLEST_LABELLED = 7.5  # a radius, like the next
_SMALLEST_DRAWN = 3.5
MOST_DETAILED = 320  # vertices
_MOST_AVOIDED_ARROWHEADS = 600
_MOST_PICKED_CURVES = 400
_CLICK_REACH = 12
_ROW_LABEL_SIZE = 78, 20
_WIDEST_BEND = 3  # in radii

_SIDES = 16  # of a vertex, on which a label can stand
_ANGLES = np.arange(_SIDES) * math.tau / _SIDES  # clockwise from the right
ALL_SIDES: list[Point] = [(round(math.cos(angle), 6), round(math.sin(angle), 6)) for angle in _ANGLES]
_BELOW, _ABOVE = _SIDES // 4, 3 * _SIDES // 4
# A label reads best above or below its vertex, then beside it, then at a corner.
_DISLIKE = np.tile([0.25, 0.5, 0.35, 0.45, 0, 0.45, 0.35, 0.5], 2)
# How much an edge that leaves in each direction is in the way of each side.
_IN_THE_WAY = 2 * np.maximum(0, np.cos(_ANGLES[:, None] - _ANGLES)) ** 6


class Viewport:
    def __init__(
        self, arrangement: Arrangement, spots: Floats, stage: Box, zoom: float, radius: float, halo: float = 0
    ) -> None:
        """`spots` are the centres of all the vertices. `halo` is the width of a group's colour."""
        self.arrangement = arrangement
        self.graph = arrangement.graph
        self.spots = spots
        self.stage = stage
        self.radius = radius
        self.outer_radius = radius + halo
        self._zoom = zoom
        reach, (x, y) = stage.inset(-radius), spots.T
        self._is_inside = (x > reach.x) & (x < reach.right) & (y > reach.y) & (y < reach.bottom)
        self.nodes: Nodes = np.flatnonzero(self._is_inside)
        self.far = len(self.nodes) > MOST_DETAILED or radius < _SMALLEST_DRAWN
        self.is_labelled = not self.far and radius >= SMALLEST_LABELLED
        self._shapes: dict[Edge, list[Point]] = {}

    def spot(self, node: Node) -> Point:
        return self.spots.item(node, 0), self.spots.item(node, 1)

    @cached_property
    def centres(self) -> dict[Node, Point]:
        """The centres of the vertices on the stage."""
        return {node: self.spot(node) for node in self.nodes.tolist()}

    @cached_property
    def edges(self) -> Nodes:
        """The edges that have an end on the stage."""
        edges = self.graph.edges
        if len(self.nodes) == self.graph.size:
            return edges
        touching: Nodes = edges[self._is_inside[edges[:, 0]] | self._is_inside[edges[:, 1]]]
        return touching

    @cached_property
    def free_sides(self) -> dict[Node, list[Point]]:
        """For each vertex on the stage, the directions from the emptiest to the most crowded."""
        if self.far:
            return {}
        points, nodes, edges = self.arrangement.points, self.nodes, self.edges
        row = np.full(len(points), len(nodes))  # one more row takes the nodes that were not asked for
        row[nodes] = np.arange(len(nodes))
        tails, heads = edges[edges[:, 0] != edges[:, 1]].T
        along = points[heads] - points[tails]
        leaving = np.round(np.arctan2(along[:, 1], along[:, 0]) / math.tau * _SIDES).astype(int)
        has_edge = np.zeros((len(nodes) + 1, _SIDES))
        has_edge[row[tails], leaving % _SIDES] = 1
        has_edge[row[heads], (leaving + _SIDES // 2) % _SIDES] = 1
        costs = has_edge[:-1] @ _IN_THE_WAY + _DISLIKE
        is_low = points[nodes, 1] > self.arrangement.bounds.cy
        costs[:, _ABOVE] += 0.1 * is_low  # outwards, where there is a choice
        costs[:, _BELOW] += 0.1 * ~is_low
        order = costs.argsort(1, kind="stable").tolist()
        return {
            node: [ALL_SIDES[side] for side in best] for node, best in zip(nodes.tolist(), order, strict=True)
        }

    @cached_property
    def row_labels(self) -> list[tuple[Message, Box]]:
        """The labels of the rows on the stage, unless they would overlap."""
        rows, stage, zoom = self.arrangement.rows, self.stage, self._zoom
        width, height = _ROW_LABEL_SIZE
        if not rows or (len(rows) > 1 and (rows[1].y - rows[0].y) * zoom < height):
            return []
        y_of_zero = self.spots.item(0, 1) - self.arrangement.points.item(0, 1) * zoom
        first, stop = (
            bisect_left(rows, y, key=lambda row: y_of_zero + row.y * zoom) for y in (stage.y, stage.bottom)
        )
        x = stage.x + 14 + width / 2
        return [(text, Box.around((x, y_of_zero + y * zoom), width, height)) for y, text in rows[first:stop]]

    @property
    def tree_thickness(self) -> float:
        return clamp(self.radius * 0.18, 2, 8)

    @property
    def ring_thickness(self) -> float:
        return clamp(self.radius * 0.14, 2.5, 5.5)

    @property
    def ring_radius(self) -> float:
        return self.outer_radius + self.ring_thickness * 1.7

    def arrowhead_length(self, thickness: float, is_loop: bool = False) -> float:
        """Return the length of the arrowhead on an edge that the search has walked."""
        return min(thickness * 2.6 + 4, max(self.radius, 9) * (0.5 if is_loop else 0.9))

    def shape(self, tail: Node, head: Node) -> list[Point]:
        """Return the line of an edge. It is empty if the two vertices touch."""
        if (tail, head) not in self._shapes:
            self._shapes[tail, head] = self._make_shape(tail, head)
        return self._shapes[tail, head]

    def _make_shape(self, tail: Node, head: Node) -> list[Point]:
        if tail == head:
            side = self.free_sides.get(tail, [ALL_SIDES[_ABOVE]])[0]
            return loop(self.spot(tail), side, max(self.outer_radius, 5))
        bend = self.arrangement.bend(tail, head) * self.arrangement.spacing * self._zoom
        widest = _WIDEST_BEND * self.radius
        clear = self.outer_radius if self.graph.directed else self.radius  # a halo would hide an arrowhead
        return curve(self.spot(tail), self.spot(head), clamp(bend, -widest, widest), clear + 0.5)

    def vertex_boxes(self) -> list[Box]:
        """Return the vertices' boxes, in the order of `nodes`."""
        side = 2 * self.outer_radius
        return [Box.around(centre, side, side) for centre in self.centres.values()]

    @cached_property
    def arrowhead_and_loop_boxes(self) -> list[Box]:
        """The boxes that no label may cover, besides the vertices."""
        edges = self.edges
        is_loop = edges[:, 0] == edges[:, 1]
        boxes = [Box.enclosing(self.shape(node, node)) for node in edges[is_loop, 0].tolist()]
        arrows = edges[~is_loop & self._is_inside[edges[:, 1]]]
        if not self.graph.directed or len(arrows) > _MOST_AVOIDED_ARROWHEADS:
            return boxes
        length = self.arrowhead_length(self.tree_thickness)
        for tail, head in arrows.tolist():
            if line := self.shape(tail, head):
                centre = between(line[-1], line[-2], length / 2 / max(math.dist(*line[-2:]), 1e-6))
                boxes.append(Box.around(centre, length + 2, length + 2))
        return boxes

    def edge_at(self, point: Point) -> Edge | None:
        """Return the nearest edge that is within a click's reach."""
        edges, at = self.graph.edges, complex(*point)
        spots = self.spots @ [1, 1j]
        if_straight = distances_to_segments(at, spots[edges[:, 0]], spots[edges[:, 1]])
        near = np.flatnonzero(if_straight < _CLICK_REACH + _WIDEST_BEND * self.radius)
        nearest_first = near[if_straight[near].argsort()]
        gaps = {}
        for tail, head in edges[nearest_first[:_MOST_PICKED_CURVES]].tolist():
            line = np.array(self.shape(tail, head)).reshape(-1, 2) @ [1, 1j]
            gaps[tail, head] = distances_to_segments(at, line[:-1], line[1:]).min(initial=math.inf)
        return min((edge for edge in gaps if gaps[edge] <= _CLICK_REACH), key=gaps.__getitem__, default=None)


def curve(start: Point, end: Point, bend: float, clear: float) -> list[Point]:
    """Return a curve between two vertices, `clear` short of each centre, with its middle `bend` to
    the right.
    """
    a, b = complex(*start), complex(*end)
    length = abs(b - a)
    if length <= 2 * clear:
        return []
    if not bend:
        return [between(start, end, clear / length), between(end, start, clear / length)]
    pull = (a + b) / 2 + (b - a) / length * 2j * max(-length / 3, min(bend, length / 3))
    return bezier(a, pull, b, skip=min(0.45, clear / (2 * abs(pull - a)) * 1.02))


def loop(centre: Point, direction: Point, radius: float) -> list[Point]:
    """Return an edge from a vertex to itself, on that side of it."""
    outward = complex(*direction) / math.hypot(*direction)
    middle = complex(*centre) + outward * radius * 1.38
    points = [middle + outward * cmath.rect(radius * 0.68, (index / 20 - 0.5) * 4.7) for index in range(21)]
    return [(z.real, z.imag) for z in points]


def distances_to_segments(point: complex, starts: Any, ends: Any) -> Any:
    along = ends - starts + 1e-9
    nearest = starts + along * np.clip(((point - starts) / along).real, 0, 1)
    return np.abs(nearest - point)
