"""Finds a free place beside each vertex for its caption, and beside each edge for its label."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.collisions import TakenSpace
from visualizer.search.events import Node

from . import sides
from .edges import Edge, point_along
from .rules import Graph
from .sight import Sight

SMALLEST_WITH_WORDS = 17  # the radius at which there is room to write "d = 2"
_LINE_HEIGHT = 1.2
_WIDEST_EDGE_LABEL = 130
_MOST_EDGE_LABELS = 200
_PLACES_ALONG_AN_EDGE = 0.5, 0.38, 0.62, 0.26, 0.74, 0.14
_GAPS_FROM_AN_EDGE = 2, 10, 20


class Style(NamedTuple):
    form: str  # of d
    widest: float
    clearance: float  # from the centres of other vertices, in radii
    sides: int  # how many of the emptiest are tried


# From the roomiest to the tightest. The first that leaves no caption out is the one to use.
_TIGHTEST = Style("{}", 170, 1, 16)
_STYLES = Style("d = {}", 340, 1.3, 3), Style("d={}", 340, 1, 5), _TIGHTEST
_STYLES_OF_VALUES = Style("00{}", 340, 1, 8), _TIGHTEST


def names_fit_inside(graph: Graph) -> bool:
    """Short names go in the vertices, with d beside them. Otherwise it is the other way round."""
    return all(len(name.encode()) <= 3 or len(name) <= 2 for name in graph.names)


class Captions:
    """A caption or a label that would cover a vertex, an arrowhead or another one is left out."""

    def __init__(self, canvas: Canvas, sight: Sight, names_inside: bool, own_values: bool = False) -> None:
        """`own_values` makes room for a watched program's values, in place of d."""
        self._sight = sight
        self._styles = _STYLES_OF_VALUES if own_values else _STYLES
        self.names_inside = names_inside
        self.size = clamp(sight.radius * 0.45 + 6, 11, 21)
        self.edge_label_size = clamp(self.size * 0.85, 11, 16)
        self.style = _TIGHTEST
        self.boxes: dict[Node, Box] = {}
        self.edge_labels: dict[Edge, tuple[str, Box]] = {}
        if sight.is_labelled:
            self._place_captions(canvas)
            self._place_edge_labels(canvas)

    @property
    def are_tags(self) -> bool:
        """Whether each d is a bare number. It then has a frame, or it would be lost among the edges."""
        return self.names_inside and self.style is _TIGHTEST

    def taken_space(self, clearance: float = 1) -> TakenSpace:
        """All that is placed so far. A vertex has the number of its place among the sight's nodes."""
        sight = self._sight
        labels = [*self.boxes.values(), *(box for _, box in self.edge_labels.values())]
        labels += [box for _, box in sight.row_labels]
        return TakenSpace(
            sight.stage, sight.vertex_boxes(clearance) + sight.arrowhead_and_loop_boxes + labels
        )

    def _place_captions(self, canvas: Canvas) -> None:
        sight = self._sight
        wanted = {node for node, centre in sight.centres.items() if sight.stage.holds(centre)}
        for style in self._styles if sight.radius >= SMALLEST_WITH_WORDS else [_TIGHTEST]:
            self.style, self.boxes = style, {}
            space = self.taken_space(style.clearance)
            for number, node in enumerate(sight.centres):
                places = self._places_beside(node, self._measure(canvas, node))
                if box := next((box for box in places if space.claim(box, may_touch=number)), None):
                    self.boxes[node] = box
            if wanted <= self.boxes.keys():
                return

    def _measure(self, canvas: Canvas, node: Node) -> Point:
        graph = self._sight.graph
        if self.names_inside:
            text = self.style.form.format("00" if graph.size <= 100 else "000")
        else:
            text = graph.names[node]
        return min(canvas.width(text, self.size), self.style.widest) + 4, self.size * _LINE_HEIGHT

    def _places_beside(self, node: Node, size: Point) -> Iterator[Box]:
        sight = self._sight
        centre, free_sides = sight.centres[node], sight.free_sides[node]
        if self.are_tags:
            return (sides.box_beside(centre, side, sight.outer_radius, size) for side in free_sides)
        clear = sight.outer_radius + sight.radius * 0.2 + 2
        tried = sides.main_ones(free_sides)[: self.style.sides]
        return (sides.text_beside(centre, side, clear, size) for side in tried)

    def _place_edge_labels(self, canvas: Canvas) -> None:
        sight = self._sight
        labels = sight.graph.labels_by_edge
        if not labels or len(sight.edges) > _MOST_EDGE_LABELS:
            return
        space = self.taken_space()
        for tail, head in sight.edges.tolist():
            text, line = labels.get((tail, head)), sight.shape(tail, head)
            if not (text and line):
                continue
            width = min(canvas.width(text, self.edge_label_size), _WIDEST_EDGE_LABEL) + 4
            places = _places_along(line, (width, self.edge_label_size * _LINE_HEIGHT))
            if box := next(filter(space.claim, places), None):
                self.edge_labels[tail, head] = text, box


def _places_along(line: list[Point], size: Point) -> Iterator[Box]:
    """Beside the line, from the nearest place to the farthest, and on the outside of a curve first."""
    is_outside_left = len(line) > 2 and _turns_right(line)
    for gap, share in product(_GAPS_FROM_AN_EDGE, _PLACES_ALONG_AN_EDGE):
        point, (across, down) = point_along(line, share)
        first = (down, -across) if is_outside_left else (-down, across)
        yield sides.box_beside(point, first, gap, size)
        yield sides.box_beside(point, (-first[0], -first[1]), gap, size)


def _turns_right(line: list[Point]) -> bool:
    a, b, c = (complex(*point) for point in line[:3])
    return ((c - b) * (b - a).conjugate()).imag > 0
