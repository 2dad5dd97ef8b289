"""The states found so far in rows by distance, or a bar for each row when they are too many."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.camera import Camera, Shot
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour
from visualizer.drawing.values import draw_value
from visualizer.drawing.views.view import Floats, Nodes, Variant, View
from visualizer.i18n import Message
from visualizer.search.events import NOBODY, WHITE, Node
from visualizer.search.state import State

from .diagram import MOVE_SIZE, Diagram, draw_line, draw_name
from .layouts import Layouts
from .levels import draw_levels
from .pictures import Look
from .replay import Replay
from .rules import StateSpace

_LEAST_ZOOM, _LEGIBLE_ZOOM, _MOST_ZOOM = 0.55, 0.8, 1.6
_ROW_LABELS_WIDTH = 62
_LEVELS_WIDTH, _LEVELS_HEIGHT, _LEVELS_GAP = 250, 216, 16
_LEAST_STAGE_FOR_PANEL = 560
_OFF_STAGE = -1e5, -1e5


class StatesView(View[StateSpace]):
    variant = Variant("levels", Message("The size of each level"), "L")

    def __init__(self, puzzle: StateSpace) -> None:
        super().__init__(puzzle)
        self._layouts: Layouts | None = None
        self._diagram = Diagram(self.box)
        self._boxes: dict[Node, Box] = {}
        self._levels: Box | None = None  # where the bars are, if they are on show
        self._replay: Replay | None = None
        self._replay_box: Box | None = None

    def twin(self, puzzle: StateSpace) -> Self:
        """Another start numbers the states anew, so nothing can be shared."""
        other = type(self)(puzzle)
        other.camera.eases, other.shows_variant = self.camera.eases, self.shows_variant
        return other

    @property
    def layouts(self) -> Layouts:
        assert self._layouts
        return self._layouts

    @property
    def zoom(self) -> float:
        return self.camera.shot.zoom

    @property
    def radius(self) -> float:
        return self.layouts.picture.height * self.zoom / 2

    @property
    def legible_zoom(self) -> float:
        return _LEGIBLE_ZOOM

    @property
    def moving(self) -> bool:
        return super().moving or bool(self._replay and self._replay.is_playing)

    def tick(self, seconds: float) -> None:
        super().tick(seconds)
        if self._replay:
            self._replay.tick(seconds)

    def click(self, point: Point) -> bool:
        if self._replay and self._replay_box and self._replay_box.holds(point):
            self._replay.restart()
            return True
        return False

    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        centres = [
            self._boxes[node].centre if node in self._boxes else _OFF_STAGE for node in map(int, nodes)
        ]
        return np.array(centres, np.float64).reshape(-1, 2)

    def node_at(self, point: Point, state: State) -> Node:
        at = self.camera.to_world(point)
        return next((card.node for card in self._diagram.cards if card.box.holds(at)), NOBODY)

    def _on_page(self, box: Box) -> Box:
        return Box(*self.camera.to_page((box.x, box.y)), box.w * self.zoom, box.h * self.zoom)

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        state = scene.state
        if self._layouts is None or not self._layouts.suits(state.recording):
            self._layouts, self._replay = Layouts(self.puzzle, state.recording), None
        self._prepare_replay(scene)
        frame = self._make_room_for_replay(self.box.inset(12, 10))
        tree_frame = frame.cut_left(_ROW_LABELS_WIDTH)[1]
        if tree := self._tree_that_fits(scene, tree_frame):
            self._aim_at_tree(tree, tree_frame, scene)
        else:
            self._aim_at_levels(frame, scene)

    def _make_room_for_replay(self, frame: Box) -> Box:
        """On a small stage, and in a still picture, the replay has only its ring and no panel."""
        self._replay_box = None
        if self._replay and self.camera.eases and max(frame.w, frame.h) >= _LEAST_STAGE_FOR_PANEL:
            if frame.w > frame.h:
                self._replay_box, frame = frame.cut_right(frame.w * 0.34, 8)
            else:
                self._replay_box, frame = frame.cut_bottom(frame.h * 0.3, 8)
        return frame

    def _tree_that_fits(self, scene: Scene, frame: Box) -> Diagram | None:
        def fits(tree: Diagram | None) -> bool:
            return tree is not None and tree.bounds.w * _LEAST_ZOOM <= frame.w

        if self.shows_variant:
            return None
        path = scene.path if len(scene.path) or not self._replay else self._replay.path
        tree = self.layouts.whole_tree(scene.state, path)
        if self._replay and not fits(tree):
            tree = self.layouts.tree_around(scene.state, path)
        return tree if fits(tree) else None

    def _prepare_replay(self, scene: Scene) -> None:
        if not scene.solved:
            self._replay = None
        elif self._replay is None and (path := scene.story.answer_path(scene.state)):
            self._replay = Replay(self.puzzle, path, is_animated=self.camera.eases and not scene.editing)

    def _show(self, diagram: Diagram) -> None:
        self._diagram = diagram
        self._boxes = dict(diagram.cards)

    def _aim_at_tree(self, tree: Diagram, frame: Box, scene: Scene) -> None:
        """At all of it, or at the current row of a tree that is too deep to be read whole."""
        was_tree, self._levels = self._levels is None, None
        self._show(tree)
        state, bounds = scene.state, tree.bounds
        if scene.blank:  # the student draws the tree below the start
            bounds = bounds._replace(h=max(bounds.h, frame.h))
        fits_across, fits_down = frame.w / bounds.w, frame.h / bounds.h
        shows_whole = state.is_last and fits_down >= _LEAST_ZOOM
        zoom = min(fits_across, fits_down if shows_whole else max(fits_down, _LEGIBLE_ZOOM), _MOST_ZOOM)
        focus = self._boxes.get(self._replay.node if self._replay else state.u, bounds)
        shot = Camera.inside(Shot(focus.centre, zoom), frame, bounds)
        self.camera.aim(frame, bounds, shot, (min(fits_down, zoom) / 2, 3 * _MOST_ZOOM), not was_tree)

    def _aim_at_levels(self, frame: Box, scene: Scene) -> None:
        """The bars, with a close-up beside them or, on a tall stage, below them."""
        state = scene.state
        width, height = self.layouts.close_up_size
        is_wide = frame.w > 1.3 * frame.h
        across, down = (width + _LEVELS_WIDTH, height) if is_wide else (width, height + _LEVELS_HEIGHT)
        focus = self._focus(scene)
        has_close_up = self._replay_box is None or focus == scene.selected
        zoom = clamp(min(frame.w / across, frame.h / down), 0.1, _MOST_ZOOM) if has_close_up else 1
        bounds = Box(0, 0, max(frame.w, 20) / zoom, max(frame.h, 20) / zoom)
        if has_close_up:
            cut, room = (bounds.cut_left, _LEVELS_WIDTH) if is_wide else (bounds.cut_top, _LEVELS_HEIGHT)
            self._levels, area = cut(room - _LEVELS_GAP, _LEVELS_GAP)
            self._show(self.layouts.close_up(state, focus, area))
        else:
            self._levels = bounds
            self._show(Diagram(bounds))
        self.camera.aim(frame, bounds, Shot(bounds.centre, zoom), (zoom / 2, 4 * zoom), at_once=True)

    def _focus(self, scene: Scene) -> Node:
        """The state in the middle of the close-up."""
        if scene.selected != NOBODY and scene.colour(scene.selected) != WHITE:
            return scene.selected
        if self._replay:
            return self._replay.node
        return max(scene.state.u, 0)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        diagram, zoom = self._diagram, self.zoom
        if self._levels:
            draw_levels(canvas, self._on_page(self._levels), scene.state, max(zoom, 1))
        links = [
            link._replace(tail=self._on_page(link.tail), head=self._on_page(link.head))
            for link in diagram.links
        ]
        links = [link for link in links if self._may_show(link.tail) or self._may_show(link.head)]
        for link in sorted(links, key=lambda link: link.role == "now"):
            draw_line(canvas, link, zoom)
        for node, box in diagram.cards:
            self._draw_card(canvas, scene, node, self._on_page(box))
        for link in links:
            draw_name(canvas, link, zoom, self.layouts.move_room * zoom)
        for text, at, align in diagram.captions:
            canvas.text(text, self.camera.to_page(at), MOVE_SIZE * zoom, canvas.theme.muted, align=align)
        if not self._levels:
            self._draw_row_labels(canvas, scene)
        if diagram.remark:
            self._draw_remark(canvas, diagram.remark)

    def _draw_remark(self, canvas: Canvas, remark: str) -> None:
        """In the accent while it names the move being made."""
        theme, frame = canvas.theme, self.camera.frame
        width = min(canvas.width(remark, 17, "bold") + 24, frame.w / 2)
        fill, ink = (theme.card, theme.muted) if self._replay else (theme.soft, theme.accent_ink)
        canvas.pill(remark, Box(frame.right - width, frame.y, width, 30), 17, fill, ink)

    def _may_show(self, box: Box) -> bool:
        return self.box.inset(-box.w, -box.h).holds(box.centre)

    def _draw_card(self, canvas: Canvas, scene: Scene, node: Node, box: Box) -> None:
        if not self._may_show(box):
            return
        theme, state, colour = canvas.theme, scene.state, scene.colour(node)
        fill = scene.fill(node, theme)
        canvas.rounded(box, 8 * self.zoom, fill, theme.outline, clamp(1.5 * self.zoom, 1, 2))
        parent = state.u if colour == WHITE and node == state.v else state.parent(node)
        before = None if parent == NOBODY else self.puzzle.state(parent)
        self.layouts.picture.draw(
            canvas, box, Look(self.puzzle.state(node), before, fill, theme.inks[colour])
        )

    def _draw_row_labels(self, canvas: Canvas, scene: Scene) -> None:
        if self.radius < 6:
            return
        rows = sorted({box.cy for box in self._boxes.values()})
        left = self._on_page(self._diagram.bounds).x - _ROW_LABELS_WIDTH
        for depth, y in enumerate(rows):
            at = max(left, self.box.x + 12), self.camera.to_page((0, y))[1]
            if self.box.holds(at):
                name = scene.story.level_name(depth)
                size = canvas.size_to_fit(name, 16, _ROW_LABELS_WIDTH - 4)
                canvas.text(name, at, size, canvas.theme.muted)

    def marks(self, canvas: Canvas, scene: Scene) -> None:
        super().marks(canvas, scene)
        for node, box in self._diagram.cards if scene.program else ():
            card = self._on_page(box)
            tag = Box.around((card.right, card.y + 2), card.w, clamp(18 * self.zoom, 14, 24))
            draw_value(canvas, scene, node, tag)
        if self._replay:
            self.ring(canvas, self._replay.node, canvas.theme.path)
        if self._replay and self._replay_box:
            self._replay.draw(canvas, self._replay_box, self.layouts.picture)

    def badge_spot(self, node: Node, corner: Point) -> Point:
        """The names of the moves stand above the cards, so the upper badges go below instead."""
        box = self._on_page(self._boxes.get(node, Box(*_OFF_STAGE, 0, 0))).inset(-6)
        return box.cx + corner[0] * box.w / 2, box.cy - corner[1] * box.h / 2

    def ring(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        if node in self._boxes:
            thickness = clamp(3 * self.zoom, 2, 4.5)
            around = self._on_page(self._boxes[node]).inset(-thickness * 1.5)
            canvas.rounded(around, 8 * self.zoom + thickness * 1.5, None, colour, thickness)


VIEW = StatesView
