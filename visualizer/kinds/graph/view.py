"""A graph: the vertices with their colour and d, and the tree that grows from the parents."""

from collections.abc import Sequence
from functools import partial
from typing import Self

import numpy as np

from visualizer import layout
from visualizer.drawing.box import Point, clamp
from visualizer.drawing.canvas import Canvas, LayerCache
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour
from visualizer.drawing.views.view import Floats, LegendEntry, Nodes, Variant, View
from visualizer.i18n import Message
from visualizer.model.puzzle import BIPARTITE
from visualizer.search.events import EXAMINE, NOBODY, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State

from . import legend
from .arrangement import Arrangement, Glide, Placing, usual_spacing
from .badges import BadgeWords, badges_of, draw_badges
from .captions import Captions, names_fit_inside
from .edge_drawing import draw_all_edges, draw_tree, draw_walked, redraw_arrows_into
from .edges import Edge
from .rows import RowsByDistance, SidesApart
from .rules import Graph
from .sight import SMALLEST_LABELLED, Sight
from .vertex_drawing import draw_dots, draw_halos, draw_vertices

_RADIUS, _SMALLER_RADIUS = 0.27, 0.235  # in spacings. Halos and the labels of edges need the room
_LARGEST_RADIUS = 36
_LEGIBLE_SPACING = 72
_MOST_PATH_EDGES = 400
_SMALLEST_RING = 9

_FromSearch = type[RowsByDistance] | type[SidesApart]


class GraphView(View[Graph]):
    variant = Variant("levels", Message("Rows by distance"), "L")

    def __init__(self, puzzle: Graph, placing: Placing | None = None) -> None:
        super().__init__(puzzle)
        if placing is None:
            points = layout.positions(puzzle)
            placing = Placing(points, usual_spacing(points))
        self.arrangement = self._plain = Arrangement(puzzle, placing)
        self._names_inside = names_fit_inside(puzzle)
        self._words = BadgeWords.of(puzzle)
        self._from_search: dict[_FromSearch, tuple[Recording, Arrangement]] = {}
        self._glide: Glide | None = None
        self._layer = LayerCache()
        self._sight: tuple[object, Sight] | None = None
        self._captions: tuple[object, Captions] | None = None

    def twin(self, puzzle: Graph) -> Self:
        other = super().twin(puzzle)
        other.arrangement = other._plain = Arrangement(puzzle, self.placing)
        other._layer, other._from_search, other._glide = LayerCache(), {}, None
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
        other._layer = self._layer
        return other

    @property
    def placing(self) -> Placing:
        return self._plain.placing

    @property
    def aspect(self) -> float:
        bounds, spacing = self._plain.bounds, self._plain.spacing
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
        gap_on_page = gaps[nearest] ** 0.5 * self.camera.shot.zoom
        return nearest if gap_on_page <= max(self.radius + 2, 7) else NOBODY

    def edge_at(self, point: Point) -> Edge | None:
        return None if self.sight.far else self.sight.edge_at(point)

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        before = self.arrangement
        self._glide_to(self._wanted_arrangement(scene))
        bounds, box = self.arrangement.bounds, self.box
        radius = self._radius_at(0.7 * min(box.w / bounds.w, box.h / bounds.h))  # the margins take the rest
        margin = 10.0
        if radius >= SMALLEST_LABELLED * 0.7:
            margin = min(radius * 1.9 + self._halo(radius) + 16, box.h * 0.28)
        across = margin + (0 if self._names_inside else radius) + min(self.arrangement.margin, box.w / 8)
        self.rest_on(box.inset(across, margin), bounds, at_once=before is not self.arrangement)

    def _wanted_arrangement(self, scene: Scene) -> Arrangement:
        recording = scene.state.recording
        if not recording.finished or not self.puzzle.size:
            return self._plain
        if self.shows_variant:
            return self._arranged(RowsByDistance, recording)
        if self.puzzle.task == BIPARTITE and scene.solved and _has_two_sides(scene):
            return self._arranged(SidesApart, recording)
        return self._plain

    def _arranged(self, way: _FromSearch, recording: Recording) -> Arrangement:
        if way not in self._from_search or self._from_search[way][0] is not recording:
            self._from_search[way] = recording, way(self.puzzle, State.final(recording), self._plain.bounds)
        return self._from_search[way][1]

    def _glide_to(self, wanted: Arrangement) -> None:
        if self._glide is None or not self.camera.eases:
            self._glide = Glide(wanted, wanted)
        elif wanted is not self._glide.end:
            self._glide = Glide(self.arrangement, wanted, 0)
        self.arrangement = self._glide.arrangement()

    @property
    def sight(self) -> Sight:
        key = self.arrangement, self.camera.shot, self.camera.frame, self.box
        if self._sight is None or self._sight[0] != key:
            spots, radius = self.on_page(self.arrangement.points), self.radius
            sight = Sight(
                self.arrangement, spots, self.box, self.camera.shot.zoom, radius, self._halo(radius)
            )
            self._sight = key, sight
        return self._sight[1]

    def _captions_on(self, canvas: Canvas, scene: Scene) -> Captions:
        key = self.sight, canvas.scale
        if self._captions is None or self._captions[0] != key:
            self._captions = key, Captions(canvas, self.sight, self._names_inside, bool(scene.program))
        return self._captions[1]

    def backdrop(self, canvas: Canvas) -> None:
        sight = self.sight
        self.far = sight.far
        painter = partial(draw_all_edges, sight=sight)
        canvas.layer(self._layer, self.box, (sight, canvas.scale), painter, hurry=self.camera.eases)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        sight, path = self.sight, self.shown_path(scene)
        self.legend = self._legend(canvas, scene)
        self._draw_row_labels(canvas)
        if sight.far:
            draw_dots(canvas, sight, scene)
            self.wave_front(canvas, scene.state, self.radius * 1.3)
            self.trail(canvas, sight.spots[path], canvas.theme.path, 3)
            self._draw_current_edges(canvas, scene)
            self._draw_rings(canvas, scene)
            return
        # The rings lie under the edges, so that they hide no arrowhead.
        draw_halos(canvas, sight, scene)
        redraw_arrows_into(canvas, sight, self._draw_rings(canvas, scene))
        draw_tree(canvas, sight, scene.state, path[-_MOST_PATH_EDGES:].tolist())
        self._draw_current_edges(canvas, scene)
        draw_vertices(canvas, sight, self._captions_on(canvas, scene), scene)

    def _draw_current_edges(self, canvas: Canvas, scene: Scene) -> None:
        state, theme = scene.state, canvas.theme
        if NOBODY not in (state.u, state.v) and not (scene.editing or scene.solved):
            grown = scene.eased if state.kind == EXAMINE else 1
            draw_walked(canvas, self.sight, state.u, state.v, theme.accent, 1, grown)
        if scene.selected_edge:
            draw_walked(canvas, self.sight, *scene.selected_edge, theme.path, 1.5)

    def _draw_rings(self, canvas: Canvas, scene: Scene) -> list[Node]:
        rings = self.rings(scene, canvas.theme)
        for node, colour in rings:
            self.ring(canvas, node, colour)
        return [node for node, _ in rings]

    def ring(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        sight = self.sight
        canvas.disc(
            self.spot(node), max(sight.ring_radius, _SMALLEST_RING), None, colour, sight.ring_thickness
        )

    def marks(self, canvas: Canvas, scene: Scene) -> None:
        if badges := list(badges_of(scene, self.sight, self._words, canvas.theme)):
            draw_badges(canvas, self.sight, self._captions_on(canvas, scene), badges)

    def _draw_row_labels(self, canvas: Canvas) -> None:
        for label, box in self.sight.row_labels:
            canvas.text(str(label), (box.x, box.cy), 16, canvas.theme.muted)

    def _legend(self, canvas: Canvas, scene: Scene) -> list[LegendEntry]:
        entries = list(legend.group_entries(scene))
        if not self.far:
            entries += legend.edge_entries(self._glide.end if self._glide else self._plain)
        if self.sight.is_labelled and not scene.program:
            entries += legend.text_entries(self._captions_on(canvas, scene), self._words)
        return entries


def _has_two_sides(scene: Scene) -> bool:
    state = scene.state
    is_whole = not state.recording.cut_short and state.found == scene.story.puzzle.size
    return is_whole and not scene.editing and not scene.story.answer_path(state)


VIEW = GraphView
