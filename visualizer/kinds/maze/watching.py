"""A watched program's own map, with one layer for each state that a cell was reached in, and its view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from visualizer.checking.watching.maps import OFF_THE_MAP, CellKind, Extent, ObservedMap
from visualizer.drawing.box import Box, Point, between, clamp
from visualizer.drawing.camera import Camera, Shot
from visualizer.drawing.canvas import CENTRE, Canvas, Symbol
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour, mix
from visualizer.drawing.views.grid import RULER
from visualizer.drawing.views.squares import (
    SMALLEST_NUMBERED,
    SMALLEST_TILE,
    SMALLEST_WITH_ARROWS,
    LayersView,
    draw_tile,
)
from visualizer.drawing.views.view import Floats, Nodes
from visualizer.search.events import NOBODY, WHITE, Node
from visualizer.search.state import State

from .rules import FLOOR, Maze

_PILL = 26
_MOST_TINTED = 8
_MOST_IN_A_ROW = 8
_MOST_ALWAYS_IN_SIGHT = 2


@dataclass(frozen=True, kw_only=True)
class OwnMap(Maze):
    """A node is `layer * cells + cell`."""

    view_part: ClassVar[str] = "watching"

    extent: Extent
    kinds: list[CellKind] = field(compare=False)
    layers: list[NDArray[np.int32]] = field(compare=False)  # the kind of each cell, or OFF_THE_MAP
    layer_names: tuple[str, ...]  # such as "keys = 5"

    @property
    def size(self) -> int:
        return self.cells * len(self.layers)

    def name(self, node: Node) -> str:
        row, column = self.cell(node)
        name = f"{self.extent.rows[row]},{self.extent.columns[column]}"
        layer = self.layer_names[node // self.cells].replace(" = ", "=")
        return f"{name} {layer}" if len(self.layers) > 1 else name


def own_map(found: ObservedMap, sources: Sequence[Node]) -> OwnMap:
    rows, columns = found.extent
    kinds, layers = found.picture()
    return OwnMap(
        rows=(FLOOR * len(columns),) * len(rows),
        start=divmod(sources[0] % (len(rows) * len(columns)), len(columns)),
        extent=found.extent,
        kinds=kinds,
        layers=layers,
        layer_names=tuple(map(found.layer_name, found.layers)),
    )


def _draw_cell(canvas: Canvas, colour: int, kind: CellKind, tint: int, is_numbered: bool) -> None:
    """The tile has the search's colour, and a chip on it has the tint of its value."""
    theme, side = canvas.theme, canvas.box.w
    is_plain_wall = kind.is_wall and colour == WHITE
    draw_tile(
        canvas,
        theme.wall if is_plain_wall else theme.fills[colour],
        "bricks" * (is_plain_wall and not kind.text),
    )
    chip = (
        Box(side * 0.04, side * 0.64, side * 0.32, side * 0.32)
        if is_numbered
        else canvas.box.inset(side * 0.17)
    )
    ink = mix(theme.inks[colour], theme.fills[colour], 0.45 * kind.text.isdigit())  # unlike a distance
    if kind.is_wall or tint >= 0:
        canvas.rounded(chip, chip.w * 0.2, theme.wall if kind.is_wall else theme.group_colour(tint))
        ink = theme.fills[WHITE] if kind.is_wall else theme.inks[WHITE]
    size = canvas.size_to_fit(kind.text, side * (0.3 if is_numbered else 0.5), chip.w * 1.2, "mono")
    canvas.text(kind.text, chip.centre, size, ink, "mono", CENTRE, side)


class OwnMapView(LayersView[OwnMap]):
    def __init__(self, puzzle: OwnMap) -> None:
        count = len(puzzle.layers)
        self._heading = RULER + (_PILL + 6 if puzzle.layer_names[0] else 0)
        super().__init__(puzzle, count, max(1, puzzle.width * 0.08) * (count > 1), self._heading + 10)
        self._kinds = [*puzzle.kinds, CellKind("", is_wall=False)]  # the last is OFF_THE_MAP's
        self._is_wall = np.array([kind.is_wall for kind in self._kinds])
        # The commonest floor stays plain.
        counts = np.bincount(puzzle.layers[0].ravel() + 1, minlength=len(self._kinds))[1:]
        floors = [kind for kind in np.argsort(-counts, kind="stable") if not self._is_wall[kind]]
        self._tints = np.full(len(self._kinds), -1)
        if len(floors) <= _MOST_TINTED + 1 and any(kind.text for kind in puzzle.kinds):
            self._tints[floors[1:]] = range(len(floors[1:]))

    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        states = np.asarray(nodes, np.int64)
        return self.cell_centres(states) + self._corners_of(states // self.puzzle.cells)

    def node_at(self, point: Point, state: State) -> Node:
        layer, cell = self._layer_at(point), self.cell_at(point)
        if layer is None or not self.puzzle.has(cell):
            return NOBODY
        return layer * self.puzzle.cells + self.puzzle.node(cell)

    def ruler_name(self, index: int, axis: int) -> str:
        return str(self.puzzle.extent[axis][index])

    def _current_layer(self, state: State) -> int:
        return max(state.last_found if state.node == NOBODY else state.node, 0) // self.puzzle.cells

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        """Show all the maps if they can be read, or else the row that has the current one."""
        frame = self.box.inset(RULER + 8, 4).cut_top(self._heading)[1]
        choices = range(min(self._count, _MOST_IN_A_ROW), 0, -1)
        in_a_row = max(choices, key=lambda maps: self._zoom_with(maps, frame))
        zoom = self._zoom_with(in_a_row, frame)
        if self._count <= _MOST_ALWAYS_IN_SIGHT or zoom >= SMALLEST_NUMBERED:
            self.rest_on(frame, self._arrange(in_a_row, zoom))
            return
        zoom = clamp(min(frame.w / self._pitch, frame.h / self.puzzle.height), 0.01, self.legible_zoom)
        bounds = self._arrange(int(clamp((frame.w / zoom + self._gap) // self._pitch, 1, self._count)), zoom)
        middle = self._corner_of(self._current_layer(scene.state))[1] + self.puzzle.height / 2
        rest = Camera.inside(Shot((bounds.cx, middle), zoom), frame, bounds)
        self.camera.aim(frame, bounds, rest, (zoom / 4, 4 * self.legible_zoom), at_once=False)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        state, theme, zoom = scene.state, canvas.theme, self.camera.shot.zoom
        self.far = zoom < 6
        top, bottom = (self.camera.to_world((0, y))[1] for y in (self.box.y, self.box.bottom + self._heading))
        first, end = (math.floor(y / self._row_pitch) * self._in_a_row for y in (top, bottom))
        for layer in range(max(first, 0), min(end + self._in_a_row, self._count)):
            self._paint_map(canvas, scene, layer)
        if self.far:
            self.wave_front(canvas, state, self.radius)
        self.trail(canvas, self.on_page(self.worlds(scene.path)), theme.path, clamp(zoom * 0.08, 2.5, 5))
        # A move that is no step to the next cell has a long arrow, while it is of interest.
        moves = [(state.parent(v), v) for v in (state.u, scene.hover) if v != NOBODY] + [(state.u, state.v)]
        for u, v in moves:
            if (
                NOBODY not in (u, v)
                and not self._touch(np.array([u]), np.array([v]))[0]
                and zoom >= SMALLEST_TILE
            ):
                tail, head = self.spot(u), self.spot(v)
                clear = 0.4 * zoom / math.dist(tail, head)
                ends = [between(tail, head, clear), between(head, tail, clear)]
                canvas.arrow(ends, theme.accent if v == state.v else theme.tree, 2, clamp(zoom * 0.3, 7, 12))

    def _touch(self, nodes: Nodes, others: Nodes) -> NDArray[np.bool_]:
        """Whether each pair lies on one map, at most a step apart."""
        steps = np.abs(self.cell_centres(nodes) - self.cell_centres(others)).max(1, initial=0)
        touch: NDArray[np.bool_] = (steps <= 1) & (nodes // self.puzzle.cells == others // self.puzzle.cells)
        return touch

    def _paint_map(self, canvas: Canvas, scene: Scene, layer: int) -> None:
        state, theme, zoom, corner = scene.state, canvas.theme, self.camera.shot.zoom, self._corner_of(layer)
        rows, columns = self.in_sight(corner)
        cells = self.nodes_in(rows, columns)
        nodes, kinds = cells + layer * self.puzzle.cells, self.puzzle.layers[layer].ravel()[cells]
        colours = state.colours(nodes)
        if zoom >= SMALLEST_TILE:
            is_drawn = (kinds != OFF_THE_MAP) | (colours != WHITE)
            self._paint_tiles(canvas, scene, nodes[is_drawn], kinds[is_drawn])
        elif cells.size:
            tints = [mix(theme.group_colour(tint), theme.fills[WHITE], 0.4) for tint in range(_MOST_TINTED)]
            palette: list[Colour] = [*theme.fills, theme.wall, theme.stage, *tints]
            unseen = np.where(self._is_wall, 3, np.where(self._tints < 0, WHITE, self._tints + 5))
            unseen[OFF_THE_MAP] = 4
            codes = np.where(colours == WHITE, unseen[kinds], colours).astype(np.uint8)
            self.raster(canvas, codes, palette, self.bounds_of(corner, rows, columns))
        self.rulers(canvas, corner)
        if name := self.puzzle.layer_names[layer]:
            x, y = self.camera.to_page(corner)
            left, right = max(x, self.box.x), min(x + self.puzzle.width * zoom, self.box.right)
            is_lit = state.node != NOBODY and layer == self._current_layer(state)
            fill, ink = (theme.accent_ink, theme.card) if is_lit else (theme.card, theme.ink)
            if right - left > _PILL and (self._row_pitch - self.puzzle.height) * zoom > self._heading * 0.9:
                canvas.pill(name, Box(left, y - self._heading, right - left, _PILL), 17, fill, ink)

    def _paint_tiles(self, canvas: Canvas, scene: Scene, nodes: Nodes, kinds: Nodes) -> None:
        state, program, zoom = scene.state, scene.program, self.camera.shot.zoom
        colours = state.colours(nodes)
        is_numbered = np.zeros(len(nodes), np.bool_)
        if program and zoom >= SMALLEST_NUMBERED:
            for index in (
                range(len(nodes)) if program.shown and program.shown.is_table else np.flatnonzero(colours)
            ):
                value, kind = program.value_on(int(nodes[index])), self._kinds[kinds[index]]
                if value and not (value.is_initial and (kind.is_wall or value.text == kind.text)):
                    is_numbered[index] = True
        looks = np.column_stack([colours, kinds, is_numbered])
        distinct, choices = np.unique(looks, axis=0, return_inverse=True)
        side = self.tile(canvas.theme.wall).width
        tiles = [
            Symbol(_draw_cell, (colour, self._kinds[kind], int(self._tints[kind]), has_number), side)
            for colour, kind, has_number in distinct.tolist()
        ]
        canvas.place_many(tiles, choices.ravel().tolist(), self.on_page(self.worlds(nodes)))
        if zoom >= SMALLEST_WITH_ARROWS:
            found = nodes[colours != WHITE]
            parents = state.parents(found)
            self.parent_arrows(
                canvas, state, found[self._touch(found, parents) & (found != parents)], self.cell_centres
            )
        self.number(canvas, scene, nodes[is_numbered])


VIEW = OwnMapView
