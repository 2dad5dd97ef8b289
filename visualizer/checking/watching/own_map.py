"""A watched program's own map, with one layer for each state that a cell was reached in, and its view."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visualizer.drawing.box import Box, clamp
from visualizer.drawing.canvas import CENTRE, Canvas, Symbol
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour, mix
from visualizer.drawing.views.layers import LayersView
from visualizer.drawing.views.squares import SMALLEST_NUMBERED, SMALLEST_TILE, draw_tile
from visualizer.drawing.views.view import Nodes
from visualizer.kinds.maze.rules import FLOOR, Maze
from visualizer.search.events import NOBODY, WHITE, Node

from .maps import OFF_THE_MAP, CellKind, Extent, ObservedMap

_MOST_TINTED = 8


@dataclass(frozen=True, kw_only=True)
class OwnMap(Maze):
    """A watched program's map, as a puzzle. A node is `layer * cells + cell`."""

    extent: Extent
    kinds: list[CellKind] = field(compare=False)
    layers: list[NDArray[np.int32]] = field(compare=False)  # the kind of each cell, or OFF_THE_MAP
    layer_names: tuple[str, ...]  # such as "keys = 5"

    @property
    def size(self) -> int:
        return self.cells * len(self.layers)

    def view_class(self, usual: Any) -> Any:
        return OwnMapView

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
    """Draw a tile in the search's colour, with a chip on it in the tint of its value."""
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
    prefers_equal_maps = True  # a student compares the layers' values

    def __init__(self, puzzle: OwnMap) -> None:
        super().__init__(puzzle, len(puzzle.layers), is_headed=bool(puzzle.layer_names[0]))
        self._kinds = [*puzzle.kinds, CellKind("", is_wall=False)]  # the last is OFF_THE_MAP's
        self._is_wall = np.array([kind.is_wall for kind in self._kinds])
        # The commonest floor stays plain.
        counts = np.bincount(puzzle.layers[0].ravel() + 1, minlength=len(self._kinds))[1:]
        floors = [kind for kind in np.argsort(-counts, kind="stable") if not self._is_wall[kind]]
        self._tints = np.full(len(self._kinds), -1)
        if len(floors) <= _MOST_TINTED + 1 and any(kind.text for kind in puzzle.kinds):
            self._tints[floors[1:]] = range(len(floors[1:]))

    def ruler_name(self, index: int, axis: int) -> str:
        return str(self.puzzle.extent[axis][index])

    def headings(self, layer: int) -> Sequence[str]:
        name = self.puzzle.layer_names[layer]
        return name, name.rpartition(" = ")[2] if name.count(" = ") == 1 else name

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        super().paint(canvas, scene)
        theme, layers = canvas.theme, [slot.layer for slot in self.slots]
        path = np.asarray(scene.path, np.int64)
        points = self.on_page(self.worlds(path[np.isin(self.layers_of(path), layers)]))
        self.trail(canvas, points, theme.path, clamp(self.camera.shot.zoom * 0.08, 2.5, 5))
        for node in {scene.state.u, scene.hover} - {NOBODY}:
            self.draw_jump(canvas, scene.state.parent(node), node, theme.tree)

    def paint_map(self, canvas: Canvas, scene: Scene, layer: int) -> None:
        state, theme, zoom = scene.state, canvas.theme, self.camera.shot.zoom
        rows, columns = self.in_sight()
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
            self.raster(canvas, codes, palette, self.bounds_of(rows, columns))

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
        parents = state.parents(nodes)
        self.tree_arrows(canvas, scene, nodes[self.are_next_to(nodes, parents) & (nodes != parents)])
        self.number(canvas, scene, nodes[is_numbered])
