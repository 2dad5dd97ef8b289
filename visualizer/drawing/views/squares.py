"""The view of a grid of square cells, for cities and mazes."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from visualizer.model.grid import Cell
from visualizer.search.events import NOBODY, WHITE, Node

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
    wall_pattern: ClassVar[str] = ""
    corners: ClassVar = {(x, y): (x / 2, y / 2) for x in (-1, 1) for y in (-1, 1)}
    badge_share = 0.25
    smallest_numbered = SMALLEST_NUMBERED

    @cached_property
    def walls(self) -> Codes:
        marks = np.frombuffer("".join(self.puzzle.rows).encode(), np.uint8)
        return np.where(marks == ord(self.puzzle.barrier), BLOCKED, 0).astype(np.uint8)

    def cell_at(self, point: Point) -> Cell:
        x, y = self.camera.to_world(point)
        return math.floor(y), math.floor(x)

    def cell_centres(self, nodes: Nodes) -> Floats:
        rows, columns = np.divmod(nodes % self.puzzle.cells, self.puzzle.width)
        return np.column_stack([columns + 0.5, rows + 0.5])

    def tile(self, fill: Colour, pattern: str = "") -> Symbol:
        side = self.camera.shot.zoom
        return Symbol(draw_tile, (fill, pattern), side - clamp(side * 0.06, 1.5, 4))

    @staticmethod
    def bounds_of(rows: range, columns: range) -> Box:
        return Box(columns.start, rows.start, len(columns) * columns.step, len(rows) * rows.step)

    def paint_cells(self, canvas: Canvas, rows: range, columns: range, codes: Codes) -> None:
        """Paint the cells. A code is a colour, BLOCKED, one of the paler blacks after that, or LEFT_OUT."""
        theme = canvas.theme
        paler = theme.blacks[1:]
        if self.camera.shot.zoom < SMALLEST_TILE:
            self.raster(canvas, codes, [*theme.fills, theme.wall, *paler], self.bounds_of(rows, columns))
            return
        tiles = [
            *map(self.tile, theme.fills),
            self.tile(theme.wall, self.wall_pattern),
            *map(self.tile, paler),
        ]
        is_drawn = codes != LEFT_OUT
        centres = self.cell_centres(self.nodes_in(rows, columns)[is_drawn])
        canvas.place_many(tiles, codes[is_drawn].tolist(), self.on_page(centres))

    def paint_changing(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the tile that is fading from one colour to the next."""
        if self.camera.shot.zoom >= SMALLEST_TILE and scene.changing != NOBODY:
            canvas.place(self.tile(scene.fill(scene.changing, canvas.theme)), self.spot(scene.changing))

    def nodes_to_number(self, scene: Scene, nodes: Nodes) -> Nodes:
        """Return those that are found, or all but the walls for a watched program, or none from afar."""
        if self.camera.shot.zoom < self.smallest_numbered:
            return nodes.ravel()[:0]
        if scene.program:
            return np.extract(self.walls[nodes % self.puzzle.cells] == 0, nodes)
        return np.extract(scene.state.colours(nodes) != WHITE, nodes)

    def tree_arrows(self, canvas: Canvas, scene: Scene, nodes: Nodes) -> None:
        if self.camera.shot.zoom >= SMALLEST_WITH_ARROWS:
            found = nodes[scene.state.colours(nodes) != WHITE]
            self.parent_arrows(canvas, scene.state, found, self.cell_centres)

    def number(self, canvas: Canvas, scene: Scene, nodes: Nodes, inks: Sequence[Colour] = ()) -> None:
        """Write d, or a watched program's own value, in those cells. `inks` are by colour."""
        state, zoom = scene.state, self.camera.shot.zoom
        distances = state.distances(nodes).tolist()
        spots = self.on_page(self.worlds(nodes)).tolist()
        inks = [(inks or canvas.theme.inks)[colour] for colour in state.colours(nodes).tolist()]
        for node, d, ink, spot in zip(nodes.tolist(), distances, inks, spots, strict=True):
            if scene.program:
                draw_value(canvas, scene, node, Box.around(spot, zoom * 0.74, zoom * 0.42 + 5), ink)
            else:
                canvas.text(
                    str(d), spot, min(zoom * 0.44 + 3, zoom * 1.35 / len(str(d))), ink, "bold", CENTRE
                )

    def token(self, canvas: Canvas, centre: Point, fill: Colour, text: str, shrink: float = 1) -> None:
        """Draw a disc with a letter or a number, large enough to find from afar."""
        radius = max(self.radius * 0.78 * shrink, 9)
        canvas.disc(centre, radius, fill, canvas.theme.card, 1.5)
        size = min(radius * 1.25, radius * 2.8 / len(text))
        canvas.text(text, centre, size, canvas.theme.card, "bold", CENTRE)

    def ring(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        side = max(self.camera.shot.zoom, 14)
        box = Box.around(self.spot(node), side, side)
        if self.box.inset(-side).holds(box.centre):
            canvas.rounded(box, side * 0.13, None, colour, clamp(side * 0.09, 3, 6))
