"""A graph: the vertices with their colour and d, and the tree that grows from the parents."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from visualizer import layout
from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import CENTRE, Canvas, LayerCache
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour, mix
from visualizer.drawing.views.view import Floats, Nodes, Variant, View
from visualizer.i18n import Message, tr
from visualizer.search.events import BLACK, EXAMINE, GRAY, NOBODY, WHITE, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State

from . import captions
from .arrangement import Arrangement, Placing, usual_spacing
from .edges import beginning, curve, loop
from .rules import Graph

_RADIUS, _LARGEST_RADIUS, _SMALLEST_LABELLED = 0.27, 36, 7.5  # the first is in spacings
_MOST_DETAILED, _MOST_SMOOTH_EDGES, _MOST_EDGES, _MOST_TREE_EDGES = 320, 1500, 60_000, 400
_MOST_PASSING_EDGES = 500
_MOST_SMOOTH_HAIRLINES, _MOST_OUTLINED_DOTS = 6000, 20_000
_EFFORT_AT_ONCE = 120  # in straight edges, so that a small graph is never seen half drawn
_GLIDE_SECONDS = 0.7


class _Sight(NamedTuple):
    """What is on the stage, worked out once for each position of the camera."""

    key: object
    spots: Floats  # of every vertex
    nodes: Nodes
    sides: dict[int, list[Point]]  # this and the next are empty from afar
    captions: dict[int, Box]
    form: str = "{}"  # of d, in a caption


class GraphView(View[Graph]):
    variant = Variant("levels", Message("Rows by distance"), "L")

    def __init__(self, puzzle: Graph, placing: Placing | None = None) -> None:
        super().__init__(puzzle)
        if placing is None:
            points = layout.positions(puzzle)
            placing = Placing(points, usual_spacing(points))
        self.arrangement = self._plain = Arrangement(puzzle, placing)
        # Short names go in the vertices, with d beside them. Otherwise it is the other way round.
        self._names_inside = all(len(name.encode()) <= 3 or len(name) <= 2 for name in puzzle.names)
        self._loops = set(puzzle.edges[puzzle.edges[:, 0] == puzzle.edges[:, 1], 0].tolist())
        self._rows: tuple[Recording, Arrangement] | None = None
        self._glide = 0.0
        self._layer = LayerCache()
        self._sight = _Sight(None, placing.points, np.empty(0, np.int64), {}, {})

    def twin(self, puzzle: Graph) -> Self:
        other = super().twin(puzzle)
        other._layer = LayerCache()
        return other

    def edited(self, puzzle: Graph) -> Self:
        """An edit that moves, adds or deletes a vertex gives every vertex a position."""
        points = self.placing.points
        if puzzle.positions is not self.puzzle.positions or puzzle.size != self.puzzle.size:
            points = np.array([puzzle.positions[node] for node in range(puzzle.size)]).reshape(-1, 2)
        return self._placed(puzzle, Placing(points, self.placing.spacing))

    def respaced(self) -> Self:
        """With the size of a vertex worked out anew, which an edit leaves alone."""
        return self._placed(self.puzzle, Placing(self.placing.points, usual_spacing(self.placing.points)))

    def _placed(self, puzzle: Graph, placing: Placing) -> Self:
        other = self._handed_to(type(self)(puzzle, placing))
        other._layer, other._glide = self._layer, float(self.shows_variant)
        return other

    @property
    def placing(self) -> Placing:
        return self._plain.placing

    @property
    def radius(self) -> float:
        return min(_RADIUS * self.arrangement.spacing * self.camera.shot.zoom, _LARGEST_RADIUS)

    @property
    def legible_zoom(self) -> float:
        return 72 / self.arrangement.spacing

    @property
    def moving(self) -> bool:
        return super().moving or self._layer.work is not None or self._glide != self.shows_variant

    def tick(self, seconds: float) -> None:
        super().tick(seconds)
        self._glide = clamp(self._glide + (1 if self.shows_variant else -1) * seconds / _GLIDE_SECONDS, 0, 1)

    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        return self.arrangement.points.take(np.asarray(nodes, np.int64), axis=0)

    def world(self, node: Node) -> Point:
        points = self.arrangement.points
        return points.item(node, 0), points.item(node, 1)

    def neighbours(self, scene: Scene) -> Sequence[Node]:
        return self.puzzle.neighbours(scene.state.u)

    def node_at(self, point: Point, state: State) -> Node:
        if not self.puzzle.size:
            return NOBODY
        gaps = np.square(self.arrangement.points - self.camera.to_world(point)) @ np.ones(2)
        nearest = int(gaps.argmin())
        return nearest if gaps[nearest] ** 0.5 * self.camera.shot.zoom <= max(self.radius + 2, 7) else NOBODY

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        before = self.arrangement
        self._arrange(scene.state.recording)
        bounds, box = self.arrangement.bounds, self.box
        fit = min(box.w / bounds.w, box.h / bounds.h)
        radius = min(_RADIUS * self.arrangement.spacing * fit * 0.7, _LARGEST_RADIUS)
        margin = 10 if radius < _SMALLEST_LABELLED * 0.7 else min(radius * 1.9 + 16, box.h * 0.28)
        across = margin + (0 if self._names_inside else radius) + 90 * self._glide
        self.rest_on(box.inset(across, margin), bounds, at_once=before is not self.arrangement)

    def _arrange(self, recording: Recording) -> None:
        if not self.camera.eases:
            self._glide = float(self.shows_variant)
        if self._glide and recording.finished and (self._rows is None or self._rows[0] is not recording):
            self._rows = recording, Arrangement(self.puzzle, self._in_rows(recording))
        if not self._glide or self._rows is None:
            self.arrangement = self._plain
        elif self._glide == 1:
            self.arrangement = self._rows[1]
        else:
            share = self._glide**2 * (3 - 2 * self._glide)
            self.arrangement = Arrangement(self.puzzle, self.placing.towards(self._rows[1].placing, share))

    def _in_rows(self, recording: Recording) -> Placing:
        """The search tree, stretched to the shape of the stage."""
        bounds = self._plain.bounds
        points = layout.levels(*State.final(recording).tree(), self.puzzle.size)
        points = points - points.min(0)
        wide, deep = np.maximum(points.max(0), 1e-9)
        points[:, 0] *= min(2.2, 2.1 * max(deep, 1) / wide)
        points *= max(bounds.w, bounds.h) / max(points.max(), 1)
        points += bounds.centre - points.max(0) / 2
        return Placing(points, usual_spacing(points) * (1.25 if self.puzzle.size < 50 else 1))

    def _look(self, canvas: Canvas) -> None:
        key = self.arrangement, self.camera.shot, self.camera.frame, self.box, canvas.scale
        if self._sight.key == key:
            return
        radius, spots, reach = (
            self.radius,
            self.on_page(self.arrangement.points),
            self.box.inset(-self.radius),
        )
        x, y = spots.T
        inside = (x > reach.x) & (x < reach.right) & (y > reach.y) & (y < reach.bottom)
        nodes = np.flatnonzero(inside)
        self._sight = _Sight(key, spots, nodes, {}, {})
        self.far = len(nodes) > _MOST_DETAILED or radius < 3.5
        if self.far or radius < _SMALLEST_LABELLED:
            return
        edges = self.puzzle.edges
        sides = captions.free_sides(self.arrangement, nodes, edges[inside[edges[:, 0]] | inside[edges[:, 1]]])
        choices = {
            node: captions.clear_of_loop(best) if node in self._loops else best
            for node, best in sides.items()
        }
        centres, size = dict(zip(sides, spots[nodes].tolist(), strict=True)), self._caption_size
        whole = {node for node, centre in centres.items() if self.box.holds(centre)}
        for style in captions.STYLES if radius >= 17 else captions.STYLES[-1:]:
            texts = {node: self._caption(node, "00", style.form) for node in sides}
            sizes = {
                node: (min(canvas.width(text, size), style.widest) + 4, size * 1.2)
                for node, text in texts.items()
            }
            placed = captions.place(centres, choices, sizes, radius, style, self.box)
            if whole <= placed.keys():
                break
        self._sight = _Sight(key, spots, nodes, sides, placed, style.form)

    def _caption(self, node: Node, d: str, form: str) -> str:
        return form.format(d) if self._names_inside else self.puzzle.names[node]

    @property
    def _caption_size(self) -> float:
        return clamp(self.radius * 0.45 + 6, 11, 21)

    def backdrop(self, canvas: Canvas) -> None:
        self._look(canvas)
        canvas.layer(self._layer, self.box, self._sight.key, self._all_edges, hurry=self.camera.eases)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        theme, state = canvas.theme, scene.state
        if self._glide == 1:
            self._row_labels(canvas, state.recording)
        path = self.shown_path(scene)
        if self.far:
            self._dots(canvas, state)
            self.trail(canvas, self._sight.spots[path], theme.path, 3)
        else:
            self._tree(canvas, scene, path[-_MOST_TREE_EDGES:].tolist())
        if NOBODY not in (state.u, state.v):
            grown = scene.eased if state.kind == EXAMINE else 1
            self.edge(canvas, state.u, state.v, theme.accent, 1, grown)
        if not self.far:
            self._vertices(canvas, scene)

    def marks(self, canvas: Canvas, scene: Scene) -> None:
        super().marks(canvas, scene)
        theme, state = canvas.theme, scene.state
        for node, letter, fill in ((self.puzzle.start, "S", theme.tree), (self.puzzle.goal, "G", theme.path)):
            if node is not None and (letter == "G" or scene.editing or not state.step):
                self.badge(canvas, node, (1, 1) if letter == "G" else (-1, 1), fill, letter)

    def shape(self, tail: Node, head: Node) -> list[Point]:
        start, end = self.spot(tail), self.spot(head)
        if tail == head:
            return loop(start, self._sight.sides.get(tail, [(0, -1)])[0], max(self.radius, 5))
        bend = self.arrangement.bend(tail, head) * self.arrangement.spacing * self.camera.shot.zoom
        return curve(start, end, clamp(bend, -3 * self.radius, 3 * self.radius), self.radius + 0.5)

    def edge(
        self, canvas: Canvas, tail: Node, head: Node, colour: Colour, weight: float, grown: float = 1
    ) -> None:
        """An edge that the search has walked. A weight of 1 is that of the tree."""
        points, thickness = self.shape(tail, head), self._tree_thickness * weight
        if points and grown > 0.1:
            size = min(thickness * 2.6 + 4, max(self.radius, 9) * (0.5 if tail == head else 0.9))
            canvas.arrow(beginning(points, grown), colour, thickness, size)

    def _all_edges(self, canvas: Canvas) -> Iterator[None]:
        theme, box, spots, edges = canvas.theme, self.box, self._sight.spots, self.puzzle.edges
        x, y = spots.T
        # Both ends beyond the same side of the stage: that edge cannot show.
        beyond = np.packbits(
            [x < box.x - 99, x > box.right + 99, y < box.y - 99, y > box.bottom + 99], axis=0
        )[0]
        edges = edges[(beyond[edges[:, 0]] & beyond[edges[:, 1]]) == 0] if beyond.any() else edges
        if len(edges) > _MOST_PASSING_EDGES and not self.far:  # those that only pass by would hide the rest
            edges = edges[np.isin(edges, self._sight.nodes).any(1)]
        if len(edges) <= _MOST_SMOOTH_EDGES and not self.far:
            thickness = clamp(self.radius * 0.075, 1, 2.6 if len(edges) < 150 else 1)
            colour = mix(theme.edge, theme.stage, clamp((len(edges) - 100) / 500, 0, 0.45))
            effort = 0
            for tail, head in edges.tolist():
                if (points := self.shape(tail, head)) and self.puzzle.directed:
                    canvas.arrow(points, colour, thickness, clamp(self.radius * 0.42, 5, 15))
                else:
                    canvas.line(points, colour, thickness)
                effort += 5 if len(points) > 2 else 1  # a curve is slower to draw
                if effort > _EFFORT_AT_ONCE or len(self.puzzle.edges) > _MOST_SMOOTH_EDGES:
                    yield
            return
        colour = mix(theme.edge, theme.stage, clamp(len(edges) / 15_000, 0.2, 0.6))
        smooth = len(self.puzzle.edges) < _MOST_SMOOTH_HAIRLINES
        edges = edges[:: 1 + len(edges) // _MOST_EDGES]
        rounds = 1 + len(edges) // 60
        for first in range(rounds):  # interleaved, so that the whole picture fills in evenly
            canvas.hairlines(spots[edges[first::rounds]], colour, smooth)
            yield

    def _dots(self, canvas: Canvas, state: State) -> None:
        theme, nodes = canvas.theme, self._sight.nodes
        outline = theme.edge if len(nodes) <= _MOST_OUTLINED_DOTS else None
        diameter = clamp(2.4 * self.radius, 2.6 if outline else 1.4, 9)
        spots, colours = self._sight.spots.take(nodes, axis=0), state.colours(nodes)
        canvas.dots(spots.compress(colours == WHITE, axis=0), diameter, theme.fills[WHITE], outline)
        canvas.dots(spots.compress(colours == BLACK, axis=0), diameter, theme.fills[BLACK])
        self.wave_front(canvas, state, self.radius * 1.3)

    def _tree(self, canvas: Canvas, scene: Scene, path: list[Node]) -> None:
        state, theme = scene.state, canvas.theme
        found = self._sight.nodes[state.colours(self._sight.nodes) != WHITE]
        parents = state.parents(found)
        if self.puzzle.size > _MOST_DETAILED:  # long arrows from beyond the stage would hide what is on it
            near = np.isin(parents, self._sight.nodes) | (len(found) < 20)
            parents, found = parents[near], found[near]
        on_path = set(pairwise(path))
        # In the editor an arrowhead must mean that the edge is directed.
        draw = self._plain_edge if scene.editing and not self.puzzle.directed else self.edge
        for pair in zip(parents.tolist(), found.tolist(), strict=True):
            if pair[0] != NOBODY and pair not in on_path and pair != (state.u, state.v):
                draw(canvas, *pair, theme.tree, 0.6 if on_path else 1)
        for pair in pairwise(path):
            draw(canvas, *pair, theme.path, 1.5)

    def _plain_edge(self, canvas: Canvas, tail: Node, head: Node, colour: Colour, weight: float) -> None:
        canvas.line(self.shape(tail, head), colour, self._tree_thickness * weight)

    @property
    def _tree_thickness(self) -> float:
        return clamp(self.radius * 0.17, 2, 6)

    def _vertices(self, canvas: Canvas, scene: Scene) -> None:
        theme, radius, sight = canvas.theme, self.radius, self._sight
        for node, spot in zip(sight.nodes.tolist(), sight.spots[sight.nodes].tolist(), strict=True):
            canvas.disc(spot, radius, scene.fill(node, theme), theme.outline, clamp(radius * 0.06, 1, 2))
            if radius < _SMALLEST_LABELLED:
                continue
            name, d = self.puzzle.names[node], scene.d_text(node)
            inner, outer = name if self._names_inside else d, self._caption(node, d, sight.form)
            size = canvas.size_to_fit(inner, radius * 0.7 + 5, radius * 1.6, "bold")
            canvas.text(inner, spot, size, theme.inks[scene.colour(node)], "bold", CENTRE)
            if box := sight.captions.get(node):
                is_new = node == scene.state.v and scene.state.kind == GRAY
                colour = theme.accent_ink if is_new or node in scene.faults else theme.ink
                room = min(canvas.width(outer, self._caption_size), box.w + 40 * self._names_inside)
                canvas.fill(Box.around(box.centre, room, box.h * 0.85), theme.stage)
                canvas.text(outer, box.centre, self._caption_size, colour, align=CENTRE, room=room)

    def _row_labels(self, canvas: Canvas, recording: Recording) -> None:
        if self._rows is None or self._rows[0] is not recording:
            return
        heights = np.unique(self._sight.spots[:, 1])
        if len(heights) > 1 and heights[1] - heights[0] < 18:
            return
        some_unreached = not State.final(recording).colours().all()
        for row in range(*heights.searchsorted([self.box.y, self.box.bottom])):
            text = tr("unreached") if some_unreached and row == len(heights) - 1 else tr("level {d}", d=row)
            canvas.text(text, (self.box.x + 14, heights.item(row)), 16, canvas.theme.muted)

    def ring(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        thickness = clamp(self.radius * 0.13, 2.5, 4.5)
        canvas.disc(self.spot(node), self.radius + thickness * 1.7, None, colour, thickness)


VIEW = GraphView
