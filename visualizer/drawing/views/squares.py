"""A grid of square cells, for cities and mazes, and several such grids side by side."""

import math
from functools import cached_property
from typing import ClassVar

import numpy as np

from visualizer.model.grid import Cell
from visualizer.search.events import WHITE, Node
from visualizer.search.state import State

from ..box import Box, Point, clamp
from ..canvas import CENTRE, Canvas, Symbol
from ..scene import Scene
from ..theme import Colour, mix
from ..values import draw_value
from .grid import Codes, G, GridView
from .view import Floats, Nodes

BLOCKED = 3  # the code of a wall, after the three colours
LEFT_OUT = 255
SMALLEST_TILE, SMALLEST_NUMBERED, SMALLEST_WITH_ARROWS = 13, 21, 34

# A wall is told from a node by its pattern too, not by hue alone. Each has its size and its lightness.
_PATTERNS = {"windows": (0.6, 0.7), "bricks": (1, 0.3)}


def draw_tile(canvas: Canvas, fill: Colour, pattern: str) -> None:
    side, theme = canvas.box.w, canvas.theme
    border = theme.line if theme.framed else None
    canvas.cell("square", canvas.box.centre, side, fill, border, max(1, side // 36))
    if pattern:
        size, lightness = _PATTERNS[pattern]
        colour = mix(fill, (255, 255, 255), lightness)
        canvas.icon(pattern, (side // 2, side // 2), round(side * size), colour)


class SquareView(GridView[G]):
    blocking: ClassVar[str]  # the mark of a wall in the puzzle's rows
    wall_pattern: ClassVar[str] = ""
    corners: ClassVar = {(x, y): (x / 2, y / 2) for x in (-1, 1) for y in (-1, 1)}
    badge_share = 0.25

    @cached_property
    def walls(self) -> Codes:
        marks = np.frombuffer("".join(self.puzzle.rows).encode(), np.uint8)
        return np.where(marks == ord(self.blocking), BLOCKED, 0).astype(np.uint8)

    def cell_at(self, point: Point) -> Cell:
        x, y = self.camera.to_world(point)
        return math.floor(y), math.floor(x)

    def cell_centres(self, nodes: Nodes) -> Floats:
        rows, columns = np.divmod(nodes % self.puzzle.cells, self.puzzle.width)
        return np.column_stack([columns + 0.5, rows + 0.5])

    def tile(self, fill: Colour, pattern: str = "", cells: float = 1) -> Symbol:
        side = self.camera.shot.zoom * cells
        return Symbol(draw_tile, (fill, pattern), side - clamp(side * 0.06, 1.5, 4))

    @staticmethod
    def bounds_of(corner: Point, rows: range, columns: range) -> Box:
        x, y = corner[0] + columns.start, corner[1] + rows.start
        return Box(x, y, len(columns) * columns.step, len(rows) * rows.step)

    def paint_cells(self, canvas: Canvas, corner: Point, rows: range, columns: range, codes: Codes) -> None:
        """A code is a colour, BLOCKED, one of the paler blacks after that, or LEFT_OUT."""
        theme = canvas.theme
        paler = theme.blacks[1:]
        if self.camera.shot.zoom < SMALLEST_TILE:
            self.raster(
                canvas, codes, [*theme.fills, theme.wall, *paler], self.bounds_of(corner, rows, columns)
            )
            return
        tiles = [
            *map(self.tile, theme.fills),
            self.tile(theme.wall, self.wall_pattern),
            *map(self.tile, paler),
        ]
        is_drawn = codes != LEFT_OUT
        centres = self.cell_centres(self.nodes_in(rows, columns)[is_drawn]) + corner
        canvas.place_many(tiles, codes[is_drawn].tolist(), self.on_page(centres))

    def paint_tiles(self, canvas: Canvas, state: State, corner: Point, cells: Nodes, colours: Codes) -> None:
        """The cells in sight of one grid, in those colours."""
        self.paint_cells(canvas, corner, *self.in_sight(corner), colours | self.walls[cells])

    def paint_layer(self, canvas: Canvas, scene: Scene, corner: Point, first: Node) -> Nodes:
        """The grid whose nodes begin at `first`, with its corner there. Returns the nodes to number."""
        cells, zoom = self.nodes_in(*self.in_sight(corner)), self.camera.shot.zoom
        if not cells.size:
            return cells.ravel()
        colours = scene.state.colours(cells + first)
        self.paint_tiles(canvas, scene.state, corner, cells, colours)
        if zoom >= SMALLEST_TILE and first <= scene.changing < first + self.puzzle.cells:
            canvas.place(self.tile(scene.fill(scene.changing, canvas.theme)), self.spot(scene.changing))
        self.paint_groups(canvas, scene, cells)
        if zoom < SMALLEST_NUMBERED:
            return cells.ravel()[:0]
        found: Nodes = cells[colours != WHITE] + first
        if zoom >= SMALLEST_WITH_ARROWS:
            self.parent_arrows(canvas, scene.state, found, self.cell_centres)
        return cells[self.walls[cells] == 0] + first if scene.program else found

    def paint_groups(self, canvas: Canvas, scene: Scene, cells: Nodes) -> None:
        """Draw over the tiles of those cells, and under their arrows."""

    def number(self, canvas: Canvas, scene: Scene, nodes: Nodes) -> None:
        """Write d, or a watched program's own value, in each of those cells."""
        state, zoom = scene.state, self.camera.shot.zoom
        distances = state.distances(nodes).tolist()
        spots = self.on_page(self.worlds(nodes)).tolist()
        inks = [canvas.theme.inks[colour] for colour in state.colours(nodes).tolist()]
        for node, d, ink, spot in zip(nodes.tolist(), distances, inks, spots, strict=True):
            if scene.program:
                draw_value(canvas, scene, node, Box.around(spot, zoom * 0.74, zoom * 0.42 + 5), ink)
            else:
                canvas.text(
                    str(d), spot, min(zoom * 0.42 + 2, zoom * 1.35 / len(str(d))), ink, "bold", CENTRE
                )

    def token(self, canvas: Canvas, centre: Point, fill: Colour, text: str, shrink: float = 1) -> None:
        """A disc with a letter or a number, large enough to find from afar."""
        radius = max(self.radius * 0.78 * shrink, 9)
        canvas.disc(centre, radius, fill, canvas.theme.card, 1.5)
        size = min(radius * 1.25, radius * 2.8 / len(text))
        canvas.text(text, centre, size, canvas.theme.card, "bold", CENTRE)

    def ring(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        side = self.camera.shot.zoom
        box = Box.around(self.spot(node), side, side)
        if self.box.inset(-side).holds(box.centre):
            canvas.rounded(box, side * 0.13, None, colour, clamp(side * 0.08, 2.5, 5))


class LayersView(SquareView[G]):
    """One map for each layer of the states, in rows. The layers count from 0."""

    def __init__(self, puzzle: G, count: int, gap: float, between_rows: float, porch: float = 0) -> None:
        """`gap` and `porch`, the room left of the first map, are in cells. `between_rows` is on the page."""
        super().__init__(puzzle)
        self._count = count
        self._gap = gap
        self._between_rows = between_rows
        self._porch = porch
        self._pitch = puzzle.width + gap
        self._in_a_row = max(count, 1)
        self._row_pitch = 1.0

    def _corner_of(self, layer: int) -> Point:
        row, column = divmod(layer, self._in_a_row)
        return column * self._pitch, row * self._row_pitch

    def _corners_of(self, layers: Nodes) -> Floats:
        rows, columns = np.divmod(layers, self._in_a_row)
        return np.column_stack([columns * self._pitch, rows * self._row_pitch])

    def cell_at(self, point: Point) -> Cell:
        x, y = self.camera.to_world(point)
        return math.floor(y % self._row_pitch), math.floor(x % self._pitch)

    def _layer_at(self, point: Point) -> int | None:
        x, y = self.camera.to_world(point)
        row, column = math.floor(y / self._row_pitch), math.floor(x / self._pitch)
        layer = row * self._in_a_row + column
        return layer if 0 <= column < self._in_a_row and 0 <= layer < self._count else None

    def _zoom_with(self, in_a_row: int, frame: Box) -> float:
        """At which all the maps fit, with that many in each row."""
        rows = math.ceil(self._count / in_a_row)
        across = frame.w / (in_a_row * self._pitch + self._porch)
        down = (frame.h - (rows - 1) * self._between_rows) / (rows * self.puzzle.height)
        return clamp(min(across, down), 0.01, 3 * self.legible_zoom)

    def _arrange(self, in_a_row: int, zoom: float) -> Box:
        """Returns the bounds of all the maps."""
        self._in_a_row = in_a_row
        self._row_pitch = self.puzzle.height + self._between_rows / zoom
        bottom = self._corner_of(self._count - 1)[1] + self.puzzle.height
        return Box(-self._gap - self._porch, 0, in_a_row * self._pitch + self._porch, bottom)
