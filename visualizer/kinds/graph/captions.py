"""Finds a free place for each vertex's caption and badge, and for each edge's label."""

import math
from collections.abc import Collection, Iterator
from itertools import islice, pairwise, product
from typing import NamedTuple

import numpy as np

from visualizer.drawing.box import Box, Point, TakenSpace, between, clamp, crosses_any
from visualizer.drawing.canvas import CENTRE, Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour, Theme
from visualizer.drawing.views.view import MOST_FAULTS, is_start
from visualizer.i18n import tr
from visualizer.model.puzzle import COMPONENTS
from visualizer.search.events import NOBODY, Node

from .rules import Graph
from .viewport import ALL_SIDES, Edge, Viewport

SMALLEST_WITH_WORDS = 17  # the radius at which there is room to write "d = 2"
_LINE_HEIGHT = 1.2
_WIDEST_EDGE_LABEL = 130
_MOST_EDGES = 200  # among which there is room for their labels, or for a d in words
# How many times further a caption's rim, and its centre, are from any other vertex than from its own.
_GAP_RATIO, _CENTRE_RATIO = 2.5, 1.5
_TAG_OVERLAP = 0.28  # with its own vertex, in radii
_PLACES_ALONG_AN_EDGE = 0.5, 0.38, 0.62, 0.26, 0.74, 0.14
_GAPS_FROM_AN_EDGE = 2, 10, 20

_MOST_STARTS = _MOST_COMPONENT_NUMBERS = 60
_DISTANCES = 0, 0.8, 1.8, 3, 4.5  # from the vertex, in badges. A line leads to one that is further out
# The forms of a d, from the roomiest to the tightest. The first that gives every vertex a caption is used.
_FORMS_OF_D = "d = {}", "d={}"
_WIDEST_CAPTION, _WIDEST_TIGHT_CAPTION = 340, 170


def caption_size(radius: float) -> float:
    return clamp(radius * 0.42 + 8, 11, 26)


def names_fit_inside(graph: Graph) -> bool:
    """Whether the names are short enough to go inside the vertices. If not, d goes inside."""
    return all(len(name.encode()) <= 3 or len(name) <= 2 for name in graph.names)


class Captions:
    """Places the captions.

    A caption or a label that would cover a vertex, an arrowhead or another one is left out.
    A d in words stands clear of the edges, and much nearer to its own vertex than to any other.
    Where one of them cannot, every d is a number in a frame that touches its vertex.
    """

    def __init__(self, canvas: Canvas, viewport: Viewport, names_inside: bool, scene: Scene) -> None:
        """Make room for each d, or for the scene's depth-first times or watched program's values."""
        self._viewport = viewport
        self._forms = ("00{}",) if scene.program else _FORMS_OF_D
        self._widest_value = "00" if viewport.graph.size <= 100 else "000"
        if scene.state.recording.is_depth_first:
            last_time = "0" * len(str(2 * viewport.graph.size))
            self._forms, self._widest_value = ("{}",), f"{last_time}/{last_time}"
        self.names_inside = names_inside
        self.size = caption_size(viewport.radius)
        self.edge_label_size = clamp(self.size * 0.85, 11, 20)
        self.form, self._is_tight = "{}", True
        self.boxes: dict[Node, Box] = {}
        self.edge_labels: dict[Edge, tuple[str, Box]] = {}
        if viewport.is_labelled:
            self._place_captions(canvas)
            self._place_edge_labels(canvas)

    @property
    def are_tags(self) -> bool:
        """Whether each d is a bare number. It then has a frame."""
        return self.names_inside and self._is_tight

    def taken_space(self) -> TakenSpace:
        """Return all that is placed so far.

        A vertex has the number of its place among the viewport's nodes.
        """
        viewport = self._viewport
        labels = [*self.boxes.values(), *(box for _, box in self.edge_labels.values())]
        labels += [box for _, box in viewport.row_labels]
        return TakenSpace(
            viewport.stage, viewport.vertex_boxes() + viewport.arrowhead_and_loop_boxes + labels
        )

    def _place_captions(self, canvas: Canvas) -> None:
        viewport = self._viewport
        has_room = viewport.radius >= SMALLEST_WITH_WORDS and len(viewport.edges) <= _MOST_EDGES
        edges = viewport.edges.tolist() if has_room else []
        segments = [segment for edge in edges for segment in pairwise(viewport.shape(*edge))]
        for form in (*self._forms, None) if has_room else (None,):
            self.form, self._is_tight, self.boxes = form or "{}", form is None, {}
            space = self.taken_space()
            for number, (node, centre) in enumerate(viewport.centres.items()):
                places = self._places_beside(node, self._measure(canvas, node), segments)
                if box := next((box for box in places if space.claim(box, may_touch=number)), None):
                    self.boxes[node] = box
                elif not self._is_tight and viewport.stage.inset(viewport.radius).holds(centre):
                    break
            else:
                return

    def _measure(self, canvas: Canvas, node: Node) -> Point:
        name = self._viewport.graph.names[node]
        text = self.form.format(self._widest_value) if self.names_inside else name
        if self.are_tags:
            return canvas.width(text, self.size) * 0.9 + 2, self.size * 1.05
        widest = _WIDEST_TIGHT_CAPTION if self._is_tight else _WIDEST_CAPTION
        return min(canvas.width(text, self.size), widest) + 4, self.size * _LINE_HEIGHT

    def _places_beside(self, node: Node, size: Point, segments: list[tuple[Point, Point]]) -> Iterator[Box]:
        """Yield the places that a caption may take, from the best to the worst."""
        viewport = self._viewport
        centre, sides = viewport.centres[node], viewport.free_sides[node]
        if self.are_tags:
            reach = viewport.radius * (1 - _TAG_OVERLAP)
            tags = (_touching(centre, side, reach, size) for side in sides)
            return iter(sorted(tags, key=lambda box: crosses_any(box, segments))) if segments else tags
        clear = viewport.ring_radius + 1
        places = (_text_beside(centre, side, clear, size) for side in sides if side in ALL_SIDES[::2])
        if self._is_tight:
            return places
        return (box for box in places if self._belongs_to(node, box) and not crosses_any(box, segments))

    def _belongs_to(self, node: Node, box: Box) -> bool:
        viewport = self._viewport
        is_own = viewport.nodes == node
        offsets = np.abs(viewport.spots[viewport.nodes] - box.centre)
        from_centre = np.hypot(*offsets.T)
        gaps = np.hypot(*np.maximum(offsets - (box.w / 2, box.h / 2), 0).T) - viewport.outer_radius
        return all(
            distances[~is_own].min(initial=math.inf) >= ratio * distances[is_own][0]
            for distances, ratio in ((gaps, _GAP_RATIO), (from_centre, _CENTRE_RATIO))
        )

    def _place_edge_labels(self, canvas: Canvas) -> None:
        viewport = self._viewport
        labels = viewport.graph.labels_by_edge
        if not labels or len(viewport.edges) > _MOST_EDGES:
            return
        space = self.taken_space()
        for tail, head in viewport.edges.tolist():
            text, line = labels.get((tail, head)), viewport.shape(tail, head)
            if not (text and line):
                continue
            width = min(canvas.width(text, self.edge_label_size), _WIDEST_EDGE_LABEL) + 4
            places = _places_along(line, (width, self.edge_label_size * _LINE_HEIGHT))
            if box := next(filter(space.claim, places), None):
                self.edge_labels[tail, head] = text, box


def _text_beside(centre: Point, side: Point, clear: float, size: Point) -> Box:
    """Return where a line of text goes on one of the four sides or corners, at least `clear` from
    the centre.
    """
    # At a corner it is tucked in, or it would seem as near to the next vertex as to its own.
    across, down = (0.35 * clear, 0.92 * clear) if all(side) else (clear, clear)
    right, below = ((part > 0) - (part < 0) for part in side)
    middle = centre[0] + right * (across + size[0] / 2), centre[1] + below * (down + size[1] / 2)
    return Box.around(middle, *size)


def box_beside(centre: Point, side: Point, clear: float, size: Point) -> Box:
    """Return where a small box goes on any side, at least `clear` from the centre."""
    reach = clear + abs(side[0]) * size[0] / 2 + abs(side[1]) * size[1] / 2
    return Box.around((centre[0] + side[0] * reach, centre[1] + side[1] * reach), *size)


def _touching(centre: Point, side: Point, radius: float, size: Point) -> Box:
    """Return where a small box goes on any side, so that its nearest point lies on a circle."""
    right, below = ((part > 0) - (part < 0) for part in side)
    x, y = centre[0] + side[0] * radius, centre[1] + side[1] * radius
    return Box.around((x + right * size[0] / 2, y + below * size[1] / 2), *size)


def _places_along(line: list[Point], size: Point) -> Iterator[Box]:
    """Yield places beside the line, from the nearest to the farthest.

    Its right comes first, which is the outside of an edge that bends away from its reverse.
    """
    for gap, share in product(_GAPS_FROM_AN_EDGE, _PLACES_ALONG_AN_EDGE):
        whole, part = divmod(share * (len(line) - 1), 1)
        start, end = line[int(whole)], line[int(whole) + 1]
        length = max(math.dist(start, end), 1e-6)
        across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        for side in (-down, across), (down, -across):
            yield box_beside(between(start, end, part), side, gap, size)


class Badge(NamedTuple):
    node: Node
    fill: Colour
    ink: Colour
    text: str = ""
    icon: str = ""


def badges_of(scene: Scene, viewport: Viewport, letters: Collection[str], theme: Theme) -> Iterator[Badge]:
    """Yield the badges. Those that stay from step to step come first, so that they keep their places.

    `letters` are the names of vertices that a badge could be taken for. A word stands in their place.
    """
    graph, state, ink = viewport.graph, scene.state, theme.card
    starts = [] if graph.task == COMPONENTS and not scene.editing else list(graph.starts[:_MOST_STARTS])
    u, v = (NOBODY, NOBODY) if scene.editing else (state.u, state.v)
    if v != NOBODY and is_start(state, v):
        starts, v = starts if v in starts else [*starts, v], NOBODY
    if graph.goal_node != NOBODY:
        yield Badge(graph.goal_node, theme.path, ink, tr("goal"))
    for node in starts:
        is_taken = "s" in letters and graph.names[node] != "s"
        yield Badge(node, theme.tree, ink, tr("start") if is_taken else "s")
    yield from _component_numbers(scene, viewport, theme)
    yield from (Badge(node, theme.accent_ink, ink, icon="pause") for node in scene.breakpoints.nodes)
    are_taken = "u" in letters or "v" in letters
    if u != NOBODY:
        yield Badge(u, theme.accent_ink, ink, tr("current") if are_taken else "u")
    if v != NOBODY:
        yield Badge(v, theme.tree, ink, tr("neighbour") if are_taken else "v")
    yield from (Badge(node, theme.path, ink, str(number)) for number, node in enumerate(scene.picked, 1))
    yield from (
        Badge(node, theme.accent_ink, ink, icon="cross") for node in islice(scene.faults, MOST_FAULTS)
    )


def _component_numbers(scene: Scene, viewport: Viewport, theme: Theme) -> Iterator[Badge]:
    if viewport.graph.task != COMPONENTS or not viewport.is_labelled:
        return
    roots = viewport.nodes[scene.state.distances(viewport.nodes) == 0][:_MOST_COMPONENT_NUMBERS]
    for node, group in zip(roots.tolist(), scene.state.origins(roots).tolist(), strict=True):
        yield Badge(node, theme.group_colour(group), theme.inks[0], f"#{group + 1}")


def draw_badges(canvas: Canvas, viewport: Viewport, captions: Captions, badges: list[Badge]) -> None:
    """Draw each badge in the nearest free place. A line leads to one that is apart from its vertex."""
    height = 2 * clamp(viewport.radius * 0.4, 10, 15) + 2
    nearest = max(viewport.outer_radius + 1, 9)
    space = TakenSpace(viewport.stage) if viewport.far else captions.taken_space()
    numbers = {} if viewport.far else {node: number for number, node in enumerate(viewport.centres)}
    placed = []
    for badge in badges:
        centre = viewport.spot(badge.node)
        if not viewport.stage.holds(centre):
            continue
        width = canvas.width(badge.text, _text_size(badge, height), "bold") + height * 0.45
        for distance, side in product(_DISTANCES, viewport.free_sides.get(badge.node, ALL_SIDES)):
            box = box_beside(centre, side, nearest + distance * height, (max(width, height), height))
            if space.claim(box, may_touch=numbers.get(badge.node)):
                placed.append((badge, box))
                if distance:
                    on_rim = between(centre, box.centre, viewport.radius / math.dist(centre, box.centre))
                    canvas.line([on_rim, box.centre], badge.fill, 1.5)
                break
    for badge, box in placed:
        _draw_badge(canvas, badge, box)


def _text_size(badge: Badge, height: float) -> float:
    return height * (0.8 if badge.text in ("s", "u", "v") else 0.66)


def _draw_badge(canvas: Canvas, badge: Badge, box: Box) -> None:
    canvas.rounded(box, box.h / 2, badge.fill, canvas.theme.card, 1.5)
    if badge.icon:
        canvas.icon(badge.icon, box.centre, box.h * 0.5, badge.ink)
        return
    lift = box.h * 0.08 if len(badge.text) == 1 and badge.text.islower() else 0
    canvas.text(badge.text, (box.cx, box.cy - lift), _text_size(badge, box.h), badge.ink, "bold", CENTRE)
