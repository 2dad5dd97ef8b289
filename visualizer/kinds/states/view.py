"""Draws the states found so far in rows by distance, or a bar for each row when they are too many."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.camera import Camera, Shot
from visualizer.drawing.canvas import RIGHT, Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour
from visualizer.drawing.values import draw_value
from visualizer.drawing.views.view import OFF_STAGE, Floats, Nodes, Variant, View
from visualizer.i18n import Message, tr
from visualizer.search.events import BLACK, GRAY, NOBODY, WHITE, Node
from visualizer.search.state import State

from .layouts import MOVE_SIZE, Diagram, Layouts, draw_line, draw_name
from .pictures import CardFace
from .rules import StateSpace

_LEAST_ZOOM, _LEGIBLE_ZOOM, _MOST_ZOOM = 0.55, 0.9, 2.6
_ROW_LABELS_WIDTH = 66
_LEVELS_WIDTH, _LEVELS_HEIGHT, _LEVELS_GAP = 220, 216, 16
_OFF_STAGE = OFF_STAGE, OFF_STAGE

_FEWEST_ROWS, _MOST_ROWS = 9, 64
_TEXT_SIZE = 16


def _is_wide(frame: Box) -> bool:
    return frame.w > 1.3 * frame.h


class StatesView(View[StateSpace]):
    variant = Variant("levels", Message("The size of each level"), "L")

    def __init__(self, puzzle: StateSpace) -> None:
        super().__init__(puzzle)
        self._layouts: Layouts | None = None
        self._diagram = Diagram(self.box)
        self._boxes: dict[Node, Box] = {}
        self._levels: Box | None = None  # where the bars are, if they are on show
        self._solution: tuple[object, Diagram] | None = None
        self._is_tree = True  # whether the diagram is the tree, and not a close-up or the solution

    def twin(self, puzzle: StateSpace) -> Self:
        """Return a new view. Another start numbers the states anew, so nothing can be shared."""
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
            self._layouts = Layouts(self.puzzle, state.recording)
        frame = self.box.inset(8, 6)
        frame = frame._replace(w=max(frame.w, 20), h=max(frame.h, 20))
        answer = scene.story.answer_path(state) if scene.solved else []
        path = scene.path if len(scene.path) else answer
        tree = None if self.shows_variant else self.layouts.whole_tree(state, path)
        was_tree, self._is_tree, self._levels = self._is_tree, False, None
        tree_frame = frame.cut_left(_ROW_LABELS_WIDTH)[1]
        if tree and self._can_be_read(tree, tree_frame, must_be_whole=bool(answer)):
            self._is_tree = True
            self._aim_at_tree(tree, tree_frame, scene, at_once=not was_tree)
        elif answer and not self.shows_variant and scene.selected in (NOBODY, *answer):
            self._aim_at_solution(answer, frame)
        else:
            self._aim_at_levels(frame, scene)

    def _can_be_read(self, tree: Diagram, frame: Box, must_be_whole: bool) -> bool:
        """Whether the tree is large enough to read.

        On a stage where the close-up would be small too, a small tree is the better picture.
        """
        if self.on_paper:  # the sheet makes room for the tree's depth
            return tree.bounds.w * _LEAST_ZOOM <= frame.w
        least = clamp(self._close_up_zoom(frame), _LEAST_ZOOM, _LEGIBLE_ZOOM)
        return tree.bounds.w * least <= frame.w and (tree.bounds.h * least <= frame.h or not must_be_whole)

    def _close_up_zoom(self, frame: Box) -> float:
        width, height = self.layouts.close_up_size
        if _is_wide(frame):
            return min(frame.w / (width + _LEVELS_WIDTH), frame.h / height)
        return min(frame.w / width, frame.h / (height + _LEVELS_HEIGHT))

    def _show(self, diagram: Diagram) -> None:
        self._diagram = diagram
        self._boxes = dict(diagram.cards)

    def _aim_at_tree(self, tree: Diagram, frame: Box, scene: Scene, at_once: bool) -> None:
        """Aim the camera at the whole tree, or at the current row of one that is too deep to be
        read whole.
        """
        self._show(tree)
        state, bounds = scene.state, tree.bounds
        if scene.blank:  # the student draws the tree below the start
            bounds = bounds._replace(h=max(bounds.h, frame.h))
        fits_across, fits_down = frame.w / bounds.w, frame.h / bounds.h
        shows_whole = state.is_last and fits_down >= _LEAST_ZOOM
        zoom = min(fits_across, fits_down if shows_whole else max(fits_down, _LEGIBLE_ZOOM), _MOST_ZOOM)
        focus = self._boxes.get(state.u, bounds)
        shot = Camera.inside(Shot(focus.centre, zoom), frame, bounds)
        self.camera.aim(frame, bounds, shot, (min(fits_down, zoom) / 2, 3 * _MOST_ZOOM), at_once)

    def _aim_at_solution(self, path: Sequence[Node], frame: Box) -> None:
        key = self.layouts, path, frame
        if self._solution is None or self._solution[0] != key:
            self._solution = key, self.layouts.solution(path, frame)
        self._show(self._solution[1])
        self.rest_on(frame, self._diagram.bounds, at_once=True, leaves_room=True)

    def _aim_at_levels(self, frame: Box, scene: Scene) -> None:
        """Aim the camera at the bars, with a close-up beside them or, on a tall stage, below them."""
        zoom = clamp(self._close_up_zoom(frame), 0.1, _MOST_ZOOM)
        bounds = Box(0, 0, frame.w / zoom, frame.h / zoom)
        cut, room = (bounds.cut_left, _LEVELS_WIDTH) if _is_wide(frame) else (bounds.cut_top, _LEVELS_HEIGHT)
        self._levels, area = cut(room - _LEVELS_GAP, _LEVELS_GAP)
        self._show(self.layouts.close_up(scene.state, self._in_close_up(scene), area))
        self.camera.aim(frame, bounds, Shot(bounds.centre, zoom), (zoom / 2, 4 * zoom), at_once=True)

    def _in_close_up(self, scene: Scene) -> Node:
        """Return the state in the middle of the close-up."""
        if scene.selected != NOBODY and scene.colour(scene.selected) != WHITE:
            return scene.selected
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
            if self._may_show(link.head, above=21 * zoom * self._is_tree):
                draw_name(canvas, link, zoom, self.layouts.move_room * zoom)
        for text, at, align in diagram.captions:
            canvas.text(text, self.camera.to_page(at), MOVE_SIZE * zoom, canvas.theme.muted, align=align)
        if self._is_tree:
            self._draw_row_labels(canvas, scene)
        if diagram.remark:
            self._draw_remark(canvas, diagram.remark)

    def _draw_remark(self, canvas: Canvas, remark: str) -> None:
        """Name the move that is being made, in the corner of the stage."""
        theme, frame = canvas.theme, self.camera.frame
        width = min(canvas.width(remark, 18, "bold") + 24, frame.w / 2)
        canvas.pill(remark, Box(frame.right - width, frame.y, width, 30), 18, theme.soft, theme.accent_ink)

    def _may_show(self, box: Box, above: float = 0) -> bool:
        """Whether to draw a card, with that much `above` it. Only the user's own view cuts one in two."""
        if self.camera.is_users:
            return self.box.inset(-box.w, -box.h).holds(box.centre)
        return self.box.y <= box.y - above and box.bottom <= self.box.bottom

    def _draw_card(self, canvas: Canvas, scene: Scene, node: Node, box: Box) -> None:
        if not self._may_show(box):
            return
        theme, state, colour = canvas.theme, scene.state, scene.colour(node)
        fill = scene.fill(node, theme)
        canvas.rounded(box, 8 * self.zoom, fill, theme.outline, clamp(1.5 * self.zoom, 1, 2))
        parent = state.u if colour == WHITE and node == state.v else state.parent(node)
        before = None if parent == NOBODY else self.puzzle.state(parent)
        self.layouts.picture.draw(
            canvas, box, CardFace(self.puzzle.state(node), before, fill, theme.inks[colour])
        )

    def _draw_row_labels(self, canvas: Canvas, scene: Scene) -> None:
        if self.radius < 6:
            return
        is_depth_first = scene.state.recording.is_depth_first
        rows = sorted({box.cy for box in self._boxes.values()})
        left = self._on_page(self._diagram.bounds).x - _ROW_LABELS_WIDTH
        for depth, y in enumerate(rows):
            at = max(left, self.box.x + 12), self.camera.to_page((0, y))[1]
            if self.box.inset(0, self.radius).holds(at):
                name = tr("depth {d}", d=depth) if is_depth_first else scene.story.level_name(depth)
                size = canvas.size_to_fit(name, 18, _ROW_LABELS_WIDTH - 4)
                canvas.text(name, at, size, canvas.theme.muted)

    def marks(self, canvas: Canvas, scene: Scene) -> None:
        super().marks(canvas, scene)
        for node, box in self._diagram.cards if scene.program else ():
            card = self._on_page(box)
            tag = Box.around((card.right, card.y + 2), card.w, clamp(18 * self.zoom, 14, 24))
            draw_value(canvas, scene, node, tag)

    def badge_spot(self, node: Node, corner: Point) -> Point:
        """Return a badge's place.

        The names of the moves stand above the cards, so the upper badges go below instead.
        """
        box = self._on_page(self._boxes.get(node, Box(*_OFF_STAGE, 0, 0))).inset(-6)
        return box.cx + corner[0] * box.w / 2, box.cy - corner[1] * box.h / 2

    def ring(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        if node in self._boxes:
            thickness = clamp(3 * self.zoom, 2, 4.5)
            around = self._on_page(self._boxes[node]).inset(-thickness * 1.5)
            canvas.rounded(around, 8 * self.zoom + thickness * 1.5, None, colour, thickness)


def draw_levels(canvas: Canvas, box: Box, state: State, zoom: float) -> None:
    """Draw a bar for each level.

    Black is the finished part of a level, and gray the part that is still in the queue.
    """
    theme, size = canvas.theme, _TEXT_SIZE * zoom
    title, box = box.cut_top(size * 1.5, size * 0.3)
    canvas.text(tr("States at each level"), (title.x, title.cy), size, theme.muted, room=title.w)
    found, finished = state.level_sizes()
    if not len(found):
        return
    # With very many levels a row stands for several, by showing the first of them.
    levels = np.arange(0, len(found), math.ceil(len(found) / _MOST_ROWS)).tolist()
    height = box.h / max(len(levels), _FEWEST_ROWS)
    numbers, box = box.cut_left(canvas.width(f"{levels[-1]:,}", size, "bold") + 2, size / 2)
    longest = box.w - canvas.width(f"{found.max():,}", size, "bold") - size / 2
    current = (
        len(levels) - 1 if state.u == NOBODY else int(np.searchsorted(levels, state.d(state.u), "right")) - 1
    )
    rows_per_label = math.ceil(size * 1.05 / height)
    lengths = [max(longest * found[level] / found.max(), 2) for level in levels]
    for row, (level, length) in enumerate(zip(levels, lengths, strict=True)):
        bar = Box(box.x, box.y + (row + 0.1) * height, length, height * 0.8)
        canvas.fill(bar, theme.fills[GRAY])
        if finished[level]:
            canvas.fill(bar.cut_left(length * finished[level] / found[level])[0], theme.fills[BLACK])
        if (row - current) % rows_per_label == 0:
            ink = theme.accent_ink if row == current and state.u != NOBODY else theme.ink
            canvas.text(f"{level:,}", (numbers.right, bar.cy), size, ink, "bold", RIGHT)
            reach = rows_per_label // 2  # a number is taller than its bar, and must clear those beside it
            clear = box.x + max(lengths[max(row - reach, 0) : row + reach + 1])
            canvas.text(f"{found[level]:,}", (clear + size / 3, bar.cy), size, ink)
