"""Draws a graph: the vertices with their colour and d, and the tree that grows from the parents."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np

from visualizer import layout
from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import Canvas, LayerCache, Stroke, draw_stroke, examined_stroke
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour
from visualizer.drawing.views.view import Floats, LegendEntry, Nodes, Variant, View
from visualizer.i18n import Message, tr
from visualizer.model.puzzle import BIPARTITE
from visualizer.search.events import EXAMINE, GRAY, NOBODY, Node
from visualizer.search.state import State

from .arrangement import Arrangement, Glide, rows_by_distance, sides_apart, usual_spacing
from .captions import Captions, badges_of, caption_size, draw_badges, names_fit_inside
from .painting import (
    draw_all_edges,
    draw_dots,
    draw_gray_path,
    draw_halo,
    draw_tag,
    draw_tree,
    draw_vertices,
    draw_walked,
    groups_on_stage,
    redraw_arrows_into,
    stroke_of,
)
from .rules import Graph
from .story import EdgeKind
from .viewport import SMALLEST_LABELLED, Edge, Viewport

_RADIUS, _SMALLER_RADIUS = 0.27, 0.235  # in spacings. Halos and the labels of edges need the room
_LARGEST_RADIUS = 48
_LEGIBLE_SPACING = 72
_MOST_PATH_EDGES = 400
_SMALLEST_RING = 9


class GraphView(View[Graph]):
    variant = Variant("levels", Message("Rows by distance"), "L")

    def __init__(self, puzzle: Graph, plain: Arrangement | None = None) -> None:
        super().__init__(puzzle)
        if plain is None:
            points = layout.positions(puzzle)
            plain = Arrangement(puzzle, points, usual_spacing(points))
        self.arrangement = self.plain = plain
        self._names_inside = names_fit_inside(puzzle)
        self._letters = {name.lower() for name in puzzle.names if len(name) == 1}
        self._from_search: tuple[object, Arrangement] | None = None
        self._glide: Glide | None = None
        self._layer = LayerCache()
        self._viewport: tuple[object, Viewport] | None = None
        self._captions: tuple[object, Captions] | None = None

    def twin(self, puzzle: Graph) -> Self:
        other = super().twin(puzzle)
        other.arrangement = other.plain = replace(self.plain, graph=puzzle)
        other._layer, other._from_search, other._glide = LayerCache(), None, None
        return other

    def edited(self, puzzle: Graph) -> Self:
        """Return the view after an edit.

        An edit that moves, adds or deletes a vertex gives every vertex a position.
        """
        points = self.plain.points
        if puzzle.positions is not self.puzzle.positions or puzzle.size != self.puzzle.size:
            points = np.array([puzzle.positions[node] for node in range(puzzle.size)]).reshape(-1, 2)
        return self._placed(Arrangement(puzzle, points, self.plain.spacing))

    def respaced(self) -> Self:
        """Return the view with the size of a vertex worked out anew, which an edit leaves alone."""
        return self._placed(Arrangement(self.puzzle, self.plain.points, usual_spacing(self.plain.points)))

    def _placed(self, plain: Arrangement) -> Self:
        other = self._handed_to(type(self)(plain.graph, plain))
        other._layer = self._layer
        return other

    @property
    def aspect(self) -> float:
        bounds, spacing = self.plain.bounds, self.plain.spacing
        return clamp((bounds.w + spacing) / (bounds.h + spacing), 0.8, 2.4)

    @property
    def _has_groups(self) -> bool:
        return self.puzzle.restarts or bool(self.puzzle.more_starts)

    def _radius_at(self, zoom: float) -> float:
        share = _SMALLER_RADIUS if self._has_groups or self.puzzle.edge_labels else _RADIUS
        return min(share * self.arrangement.spacing * zoom, _LARGEST_RADIUS)

    def _halo(self, radius: float) -> float:
        return clamp(radius * 0.26, 2.5, 8) if self._has_groups else 0

    @property
    def radius(self) -> float:
        return self._radius_at(self.camera.shot.zoom)

    @property
    def legible_zoom(self) -> float:
        return _LEGIBLE_SPACING / self.arrangement.spacing

    @property
    def moving(self) -> bool:
        is_gliding = self._glide is not None and self.arrangement is not self._glide.end
        return super().moving or self._layer.work is not None or is_gliding

    def tick(self, seconds: float) -> None:
        super().tick(seconds)
        self._glide = self._glide and self._glide.after(seconds)

    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        return self.arrangement.points.take(np.asarray(nodes, np.int64), axis=0)

    def neighbours(self, scene: Scene) -> Sequence[Node]:
        return self.puzzle.neighbours(scene.state.u)

    def node_at(self, point: Point, state: State) -> Node:
        if not self.puzzle.size:
            return NOBODY
        gaps = np.square(self.arrangement.points - self.camera.to_world(point)) @ np.ones(2)
        nearest = int(gaps.argmin())
        gap_on_page = gaps[nearest] ** 0.5 * self.camera.shot.zoom
        return nearest if gap_on_page <= max(self.radius + 2, 7) else NOBODY

    def edge_at(self, point: Point) -> Edge | None:
        return None if self.viewport.far else self.viewport.edge_at(point)

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        before = self.arrangement
        self._glide_to(self._wanted_arrangement(scene))
        bounds, box = self.arrangement.bounds, self.box
        frame = box.inset(10)
        for _ in range(3):  # the margins depend on the size of a vertex, and that on the margins
            radius = self._radius_at(min(max(frame.w, 20) / bounds.w, max(frame.h, 20) / bounds.h))
            across = down = radius * 1.3 + self._halo(radius) + 10
            if radius >= SMALLEST_LABELLED * 0.7:
                across += caption_size(radius) * (0.6 if self._names_inside else 1.6)
                down += caption_size(radius) * 1.2 - 4
            frame = box.inset(across + min(self.arrangement.margin, box.w / 8), min(down, box.h * 0.3))
        leaves_room = scene.editing or self.puzzle.size < 2  # for new vertices
        self.rest_on(frame, bounds, before is not self.arrangement, leaves_room)

    def _wanted_arrangement(self, scene: Scene) -> Arrangement:
        recording = scene.state.recording
        has_sides = self.puzzle.task == BIPARTITE and scene.solved and _has_two_sides(scene)
        if not (recording.finished and self.puzzle.size and (self.shows_variant or has_sides)):
            return self.plain
        arrange = rows_by_distance if self.shows_variant else sides_apart
        if self._from_search is None or self._from_search[0] != (arrange, recording):
            self._from_search = (arrange, recording), arrange(self.plain, State.final(recording))
        return self._from_search[1]

    def _glide_to(self, wanted: Arrangement) -> None:
        if self._glide is None or not self.camera.eases:
            self._glide = Glide(wanted, wanted)
        elif wanted is not self._glide.end:
            self._glide = Glide(self.arrangement, wanted, 0)
        self.arrangement = self._glide.arrangement()

    @property
    def viewport(self) -> Viewport:
        key = self.arrangement, self.camera.shot, self.camera.frame, self.box
        if self._viewport is None or self._viewport[0] != key:
            spots, radius = self.on_page(self.arrangement.points), self.radius
            viewport = Viewport(
                self.arrangement, spots, self.box, self.camera.shot.zoom, radius, self._halo(radius)
            )
            self._viewport = key, viewport
        return self._viewport[1]

    def _captions_on(self, canvas: Canvas, scene: Scene) -> Captions:
        key = self.viewport, canvas.scale, scene.state.recording.is_depth_first
        if self._captions is None or self._captions[0] != key:
            self._captions = key, Captions(canvas, self.viewport, self._names_inside, scene)
        return self._captions[1]

    def backdrop(self, canvas: Canvas) -> None:
        viewport = self.viewport
        self.far = viewport.far
        painter = partial(draw_all_edges, viewport=viewport)
        canvas.layer(self._layer, self.box, (viewport, canvas.scale), painter, hurry=self.camera.eases)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        viewport, path = self.viewport, self.shown_path(scene)
        self.legend = self._legend(canvas, scene)
        for label, box in viewport.row_labels:
            canvas.text(str(label), (box.x, box.cy), 16, canvas.theme.muted)
        if viewport.far:
            draw_dots(canvas, viewport, scene)
            self.wave_front(canvas, scene.state, self.radius * 1.3)
            self.trail(canvas, viewport.spots[path], canvas.theme.path, 3)
            self._draw_current_edges(canvas, scene)
            self._draw_rings(canvas, scene)
            return
        if scene.state.recording.is_depth_first:
            draw_gray_path(canvas, viewport, scene.state.queue)
        # The rings lie under the edges, so that they hide no arrowhead.
        groups = groups_on_stage(viewport, scene)
        for node, group in groups.items():
            draw_halo(canvas, viewport.centres[node], viewport.outer_radius, group)
        redraw_arrows_into(canvas, viewport, self._draw_rings(canvas, scene))
        draw_tree(canvas, viewport, scene.state, path[-_MOST_PATH_EDGES:].tolist())
        self._draw_current_edges(canvas, scene)
        draw_vertices(canvas, viewport, self._captions_on(canvas, scene), scene, groups)

    def _draw_current_edges(self, canvas: Canvas, scene: Scene) -> None:
        state, theme, thickness = scene.state, canvas.theme, self.viewport.tree_thickness
        if NOBODY not in (state.u, state.v) and not (scene.editing or scene.solved):
            grown = scene.eased if state.kind == EXAMINE else 1
            draw_walked(canvas, self.viewport, state.u, state.v, examined_stroke(theme, thickness), grown)
        if scene.selected_edge:
            draw_walked(canvas, self.viewport, *scene.selected_edge, Stroke(theme.path, thickness * 1.5))

    def _draw_rings(self, canvas: Canvas, scene: Scene) -> list[Node]:
        rings = self.rings(scene, canvas.theme)
        for node, colour in rings:
            self.ring(canvas, node, colour)
        return [node for node, _ in rings]

    def ring(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        viewport = self.viewport
        canvas.disc(
            self.spot(node), max(viewport.ring_radius, _SMALLEST_RING), None, colour, viewport.ring_thickness
        )

    def marks(self, canvas: Canvas, scene: Scene) -> None:
        if self.has_badges and (badges := list(badges_of(scene, self.viewport, self._letters, canvas.theme))):
            draw_badges(canvas, self.viewport, self._captions_on(canvas, scene), badges)

    def _legend(self, canvas: Canvas, scene: Scene) -> list[LegendEntry]:
        theme, arrangement = canvas.theme, self._glide.end if self._glide else self.plain
        groups = enumerate(scene.story.group_legend())
        entries = [LegendEntry(text, partial(_draw_group_sample, group)) for group, text in groups]
        if self.far:
            return entries
        plain, tree = Stroke(theme.edge, 2), Stroke(theme.tree, 4)
        for kind in filter(arrangement.kinds_present.__contains__, EdgeKind):
            stroke = tree if kind is EdgeKind.TREE else stroke_of(kind, theme, plain)
            entries.append(LegendEntry(str(kind.value), partial(_draw_edge_sample, stroke), 30))
        if theme.dashes_now:
            entries.append(
                LegendEntry(tr("being examined"), partial(_draw_edge_sample, examined_stroke(theme, 4)), 30)
            )
        if scene.state.recording.is_depth_first:
            band = Stroke(theme.fills[GRAY], 10)
            entries.append(LegendEntry(tr("gray path"), partial(_draw_edge_sample, band), 30))
        elif self.viewport.is_labelled and not scene.program and self._captions_on(canvas, scene).are_tags:
            entries.append(LegendEntry(tr("distance d"), _draw_tag_sample))
        return entries


def _draw_tag_sample(canvas: Canvas, centre: Point) -> None:
    draw_tag(canvas, "d", Box.around(centre, 17, 16), canvas.theme.tree)


def _draw_group_sample(group: int, canvas: Canvas, centre: Point) -> None:
    draw_halo(canvas, centre, 8, group)


def _draw_edge_sample(stroke: Stroke, canvas: Canvas, centre: Point) -> None:
    x, y = centre
    draw_stroke(canvas, [(x - 15, y), (x + 15, y)], stroke)


def _has_two_sides(scene: Scene) -> bool:
    state = scene.state
    is_whole = not state.recording.cut_short and state.found == scene.story.puzzle.size
    return is_whole and not scene.editing and not scene.story.answer_path(state)
