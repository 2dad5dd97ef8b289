"""A grid of square cells, for cities and mazes."""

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
from .grid import Codes, G, GridView
from .view import Floats, Nodes

BLOCKED = 3  # the code of a wall, after the three colours
LEFT_OUT = 255
SMALLEST_TILE, SMALLEST_NUMBERED, _SMALLEST_WITH_ARROWS = 13, 21, 34

# A wall is told from a node by its pattern too, not by hue alone. Each has its size and its lightness.
_PATTERNS = {"windows": (0.6, 0.7), "bricks": (1, 0.3)}


def _draw_tile(canvas: Canvas, fill: Colour, pattern: str) -> None:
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
        return Symbol(_draw_tile, (fill, pattern), side - clamp(side * 0.06, 1.5, 4))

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
        found: Nodes = cells[colours != WHITE] + first if zoom >= SMALLEST_NUMBERED else cells.ravel()[:0]
        if zoom >= _SMALLEST_WITH_ARROWS:
            self.parent_arrows(canvas, scene.state, found, self.cell_centres)
        return found

    def paint_groups(self, canvas: Canvas, scene: Scene, cells: Nodes) -> None:
        """Draw over the tiles of those cells, and under their arrows."""

    def number(self, canvas: Canvas, scene: Scene, nodes: Nodes) -> None:
        """Write d in each of those cells."""
        state, zoom = scene.state, self.camera.shot.zoom
        distances = state.distances(nodes).tolist()
        spots = self.on_page(self.worlds(nodes)).tolist()
        for d, colour, spot in zip(distances, state.colours(nodes).tolist(), spots, strict=True):
            size = min(zoom * 0.42 + 2, zoom * 1.35 / len(str(d)))
            canvas.text(str(d), spot, size, canvas.theme.inks[colour], "bold", CENTRE)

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
