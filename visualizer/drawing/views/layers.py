"""The view of a grid with a map for each layer: the current layer is large, and the others are small."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import ClassVar, NamedTuple, Self

import numpy as np

from visualizer.search.events import NOBODY, Node
from visualizer.search.state import State

from ..box import Box, Point, clamp
from ..canvas import Canvas, bezier
from ..scene import Scene
from ..theme import Colour
from .grid import RULER, G
from .squares import SquareView
from .view import OFF_STAGE, Floats, Nodes

HEADING, _SMALL_HEADING = 36, 28  # their heights, with the gap below
_GAP = 10
_SMALL_MAPS_SHARE = 0.26  # the least of the stage that they get
_SMALL_SCALE = 0.45  # the largest that they are, beside the large map
_MOST_SMALL_MAPS = 8
_MOST_EQUAL_MAPS = 32
_SMALLEST_EQUAL_CELL = 28
_SMALLEST_NUMBERED_ON_SMALL_MAP = 30
_CALM_SECONDS = 0.3  # steps that come faster than this do not change the large map


class Slot(NamedTuple):
    """The place of one layer's map."""

    layer: int
    box: Box  # in the view's own coordinates
    is_small: bool


class LayersView(SquareView[G]):
    """A view of several maps.

    Each is painted by a copy of this view that has no slots, and so shows one grid.
    """

    prefers_equal_maps: ClassVar[bool] = False  # while all of them can be read at one size

    def __init__(self, puzzle: G, count: int, is_headed: bool = True) -> None:
        super().__init__(puzzle)
        self.count = count
        self.current = 0  # the layer whose map is the large one
        self.slots: list[Slot] = []  # the large map's comes first
        self._heading = HEADING * is_headed
        self._fitting_zoom = 1.0
        self._step = 0
        self._seconds_at_step = _CALM_SECONDS

    def layers_of(self, nodes: Nodes) -> Nodes:
        return nodes // self.puzzle.cells

    def layer_of(self, node: Node) -> int:
        return int(self.layers_of(np.array([node]))[0])

    def nodes_on(self, layer: int, cells: Nodes, state: State) -> Nodes:
        """Return the nodes that those cells of a layer's map show."""
        return cells + layer * self.puzzle.cells

    @abstractmethod
    def headings(self, layer: int) -> Sequence[str]:
        """Return the texts that can stand above a layer's map, from the longest to the shortest."""

    @abstractmethod
    def paint_map(self, canvas: Canvas, scene: Scene, layer: int) -> None: ...

    # Which layer is the current one

    @property
    def _is_calm(self) -> bool:
        return self._seconds_at_step >= _CALM_SECONDS or not self.camera.eases

    @property
    def moving(self) -> bool:
        return super().moving or not self._is_calm

    def tick(self, seconds: float) -> None:
        super().tick(seconds)
        self._seconds_at_step += seconds

    def wanted_layer(self, scene: Scene) -> int:
        """Return the layer of the selected node, or else of u, or else of the node that was found last."""
        nodes = scene.selected, scene.state.u, scene.state.last_found, 0
        return self.layer_of(next(node for node in nodes if node != NOBODY))

    def choose_layers(self, scene: Scene) -> list[int]:
        """Set the current layer, and return the layers that get a small map."""
        state, may_change = scene.state, self._is_calm or self.camera.following
        # The queue alternates between layers, so in fast play a map stays large until the wave has left it.
        if may_change or not (self.layers_of(state.queue) == self.current).any():
            self.current = self.wanted_layer(scene)
        if state.step != self._step:
            self._step, self._seconds_at_step = state.step, 0
        shown = min(self.count, _MOST_SMALL_MAPS)
        first = int(clamp(self.current - shown // 2 + 1, 0, self.count - shown))
        layers = list(range(first, first + shown))
        marked = scene.picked[-1] if scene.picked else state.v
        if layers and may_change and marked != NOBODY and self.layer_of(marked) not in layers:
            layers[0 if layers[-1] == self.current else -1] = self.layer_of(marked)
        return layers

    # Where the maps go

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        frame, small_layers = self.box.inset(8, 4), self.choose_layers(scene)
        frame = frame._replace(w=max(frame.w, 1), h=max(frame.h, 1))
        if boxes := self._equal_maps(frame):
            slots = [Slot(layer, box, False) for layer, box in enumerate(boxes)]
        else:
            large, small = self._large_and_small_maps(frame, len(small_layers))
            slots = [Slot(self.current, large, False)]
            slots += [Slot(layer, box, True) for layer, box in zip(small_layers, small, strict=True)]
        zoom = self._fitting_zoom = slots[0].box.w / self.puzzle.width

        def in_cells(box: Box) -> Box:
            return Box((box.x - frame.x) / zoom, (box.y - frame.y) / zoom, box.w / zoom, box.h / zoom)

        self.slots = [slot._replace(box=in_cells(slot.box)) for slot in slots]
        self.rest_on(frame, in_cells(frame))

    def _equal_maps(self, frame: Box) -> list[Box]:
        """Return a box for every layer, or none if one map is to be large."""
        is_alone = self.count == 1
        if self.count > _MOST_EQUAL_MAPS or not (is_alone or self.prefers_equal_maps):
            return []
        boxes = self._packed(self.count, frame, (RULER, self._heading + RULER))
        return boxes if is_alone or boxes[0].w >= _SMALLEST_EQUAL_CELL * self.puzzle.width else []

    def _large_and_small_maps(self, frame: Box, count: int) -> tuple[Box, list[Box]]:
        """Put the small maps beside the large one or below it, whichever leaves that larger."""
        margin = RULER, self._heading + RULER
        (beside,) = self._packed(1, frame.cut_right(frame.w * _SMALL_MAPS_SHARE, 2 * _GAP)[1], margin)
        (above,) = self._packed(1, frame.cut_bottom(frame.h * _SMALL_MAPS_SHARE, _GAP)[1], margin)
        if beside.w >= above.w:
            area, rest = frame.cut_left(beside.w + margin[0], 2 * _GAP)
        else:
            area, rest = frame.cut_top(above.h + margin[1], _GAP)
        (large,) = self._packed(1, area, margin)
        return large, self._packed(count, rest, (0, _SMALL_HEADING), large.w * _SMALL_SCALE)

    def _packed(self, count: int, area: Box, margin: Point, widest: float = math.inf) -> list[Box]:
        """Lay out maps in rows, as large as the area allows, each with that margin left of and above it."""
        aspect = self.puzzle.width / self.puzzle.height

        def width_with(columns: int) -> float:
            across = (area.w + _GAP) / columns - _GAP - margin[0]
            down = (area.h + _GAP) / math.ceil(count / columns) - _GAP - margin[1]
            return clamp(min(across, down * aspect), 1, widest)

        columns = max(range(count, 0, -1), key=width_with)
        w = width_with(columns)
        across, down = w + margin[0] + _GAP, w / aspect + margin[1] + _GAP
        block = Box.around(area.centre, columns * across - _GAP, math.ceil(count / columns) * down - _GAP)
        first = Box(block.x + margin[0], block.y + margin[1], w, w / aspect)
        return [first.moved(index % columns * across, index // columns * down) for index in range(count)]

    def _view_in(self, slot: Slot) -> Self:
        view = copy(self)
        view.slots = []
        view.camera = self.camera.within((slot.box.x, slot.box.y), slot.box.w / self.puzzle.width)
        if slot.is_small:
            view.smallest_numbered = _SMALLEST_NUMBERED_ON_SMALL_MAP
        return view

    def map_of(self, node: Node) -> Self:
        """Return the view of the map that shows a node, or this view if none does."""
        layer = self.layer_of(node)
        return next((self._view_in(slot) for slot in self.slots if slot.layer == layer), self)

    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        states = np.asarray(nodes, np.int64)
        centres = self.cell_centres(states)
        if not self.slots:
            return centres
        layers, points = self.layers_of(states), np.full_like(centres, OFF_STAGE)
        for layer, box, _ in reversed(self.slots):  # so that the large map wins over its small copy
            is_on_it = layers == layer
            points[is_on_it] = centres[is_on_it] * (box.w / self.puzzle.width) + (box.x, box.y)
        return points

    def focus(self, state: State) -> Point:
        """Follow u, since v may lie on a small map."""
        return self.world(state.node if state.u == NOBODY else state.u)

    def node_at(self, point: Point, state: State) -> Node:
        for slot in self.slots:
            if self.puzzle.has(cell := self._view_in(slot).cell_at(point)):
                return int(self.nodes_on(slot.layer, np.array([self.puzzle.node(cell)]), state)[0])
        return NOBODY

    # Drawing

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        state, zoom = scene.state, self.camera.shot.zoom
        self.far = zoom < 6
        for slot in self.slots:
            view = self._view_in(slot)
            view.paint_map(canvas, scene, slot.layer)
            if not slot.is_small:
                view.rulers(canvas)
            if self._heading and zoom > self._fitting_zoom * 0.95:  # from further away they would overlap
                self._draw_heading(canvas, slot, is_lit=state.step > 0 and slot.layer == self.current)
        if self.far:
            self.wave_front(canvas, state, self.radius)
        self.draw_jump(canvas, state.u, state.v, canvas.theme.accent)

    def _draw_heading(self, canvas: Canvas, slot: Slot, is_lit: bool) -> None:
        (x, y), zoom = self.camera.to_page((slot.box.x, slot.box.y)), self.camera.shot.zoom
        left, right = max(x, self.box.x), min(x + slot.box.w * zoom, self.box.right)
        height = _SMALL_HEADING if slot.is_small else HEADING
        top = y - height if slot.is_small else y - height - RULER
        if y + slot.box.h * zoom > self.box.y + height:  # it stays in sight over a map that is moved up
            top = max(top, self.box.y)
        if right - left > height:
            self.draw_heading(canvas, Box(left, top, right - left, height - 4), slot.layer, is_lit)

    def draw_heading(self, canvas: Canvas, box: Box, layer: int, is_lit: bool) -> None:
        theme, size, texts = canvas.theme, box.h * 2 / 3, self.headings(layer)
        text = next((text for text in texts if canvas.width(text, size, "bold") < box.w - 14), texts[-1])
        fill, ink = (theme.accent_ink, theme.card) if is_lit else (theme.card, theme.ink)
        canvas.pill(text, box, size, fill, ink)

    def are_next_to(self, nodes: Nodes, others: Nodes) -> Nodes:
        """Return whether each pair lies on one map, at most a step apart."""
        steps = np.abs(self.cell_centres(nodes) - self.cell_centres(others)).max(1, initial=0)
        touch: Nodes = (steps <= 1) & (self.layers_of(nodes) == self.layers_of(others))
        return touch

    def draw_jump(self, canvas: Canvas, u: Node, v: Node, colour: Colour) -> None:
        """Draw a curved arrow for a move that is no step to the next cell of the same map."""
        if NOBODY in (u, v) or self.far or self.are_next_to(np.array([u]), np.array([v]))[0]:
            return
        source, target = self.map_of(u), self.map_of(v)
        if self not in (source, target):
            tail, head = complex(*source.spot(u)), complex(*target.spot(v))
            pull = (tail + head) / 2 + (head - tail) * 1j * min(0.3, 2 * source.radius / abs(head - tail))
            start = tail + (pull - tail) * source.radius / abs(pull - tail)
            end = head + (pull - head) * target.radius / abs(pull - head)
            canvas.arrow(bezier(start, pull, end), colour, 4, 16)

    def ring(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        SquareView.ring(self.map_of(node), canvas, node, colour)

    def badge_spot(self, node: Node, corner: Point) -> Point:
        """On a small map, move the badge outwards until it is clear of its cell."""
        view = self.map_of(node)
        x, y = SquareView.badge_spot(view, node, corner)
        outwards = max(0, self.badge_size - view.radius / 2)
        return x + corner[0] * outwards, y + corner[1] * outwards
