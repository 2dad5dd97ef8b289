"""The base view of boards, cities and mazes. A cell is one unit wide."""

import math
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from visualizer.i18n import tr
from visualizer.model.grid import Cell, GridPuzzle
from visualizer.search.events import NOBODY, Node
from visualizer.search.state import State

from ..box import Box, Point, between, clamp
from ..canvas import CENTRE, RIGHT, Canvas
from ..scene import Scene
from ..theme import Colour, mix
from .view import Floats, Nodes, View

G = TypeVar("G", bound=GridPuzzle)
Codes = NDArray[np.uint8]

RULER = 20
_SMALLEST_RULED = 17
_SMALLEST_BADGE = 5.5


class GridView(View[G]):
    row_height: ClassVar[float] = 1
    is_grid = True
    # A badge lies where cells meet, clear of what they hold and of the arrows on their edges.
    corners: ClassVar[Mapping[Point, Point]]  # from a cell's centre, in cells
    badge_share: ClassVar[float]  # the largest radius that fits there, in cells

    def __init__(self, puzzle: G) -> None:
        super().__init__(puzzle)
        self._badged: list[Point] = []  # the corners that are taken in this picture

    @property
    def aspect(self) -> float:
        return max(self.puzzle.width, 1) / max(self.puzzle.height * self.row_height, 1)

    @property
    def radius(self) -> float:
        return self.camera.shot.zoom / 2

    @property
    def legible_zoom(self) -> float:
        return 36

    def node_at(self, point: Point, state: State) -> Node:
        cell = self.cell_at(point)
        return self.puzzle.node(cell) if self.puzzle.has(cell) else NOBODY

    @abstractmethod
    def cell_at(self, point: Point) -> Cell:
        """Return the cell under that point of the page, which may be off the grid."""

    def backdrop(self, canvas: Canvas) -> None:
        self._badged = []
        super().backdrop(canvas)

    @property
    def badge_size(self) -> float:
        """The size of a badge, or 0 if a readable one would hide the cells. The rings then speak alone."""
        size = min(self.camera.shot.zoom * self.badge_share, 15)
        return size if size >= _SMALLEST_BADGE else 0

    def badge_spot(self, node: Node, corner: Point) -> Point:
        """Return a badge's place: that corner, or another if a neighbour's badge has it."""
        (x, y), zoom = self.spot(node), self.camera.shot.zoom
        offsets = [self.corners[corner], *self.corners.values()]
        spots = [(x + across * zoom, y + down * zoom) for across, down in offsets]
        free = (spot for spot in spots if all(math.dist(spot, other) > 1 for other in self._badged))
        self._badged.append(next(free, spots[0]))
        return self._badged[-1]

    def mark_fault(self, canvas: Canvas, node: Node) -> None:
        if self.badge_size:
            super().mark_fault(canvas, node)
        else:
            self.ring(canvas, node, canvas.theme.accent_ink)

    def in_sight(self) -> tuple[range, range]:
        """Return the rows and columns that are on the stage. From afar, only some of them."""
        left, top = self.camera.to_world((self.box.x, self.box.y))
        right, bottom = self.camera.to_world((self.box.right, self.box.bottom))
        stride = max(1, int(1 / self.camera.shot.zoom))

        def span(first: float, last: float, count: int) -> range:
            return range(
                max(0, math.floor(first - 1) // stride * stride), min(count, math.ceil(last) + 1), stride
            )

        rows = span(top / self.row_height, bottom / self.row_height, self.puzzle.height)
        return rows, span(left, right, self.puzzle.width)

    def nodes_in(self, rows: range, columns: range) -> Nodes:
        down, across = (np.arange(span.start, span.stop, span.step) for span in (rows, columns))
        return down[:, None] * self.puzzle.width + across

    def raster(self, canvas: Canvas, codes: Codes, palette: Sequence[Colour], bounds: Box) -> None:
        """Draw a plain pixel or block for each code, stretched over those bounds."""
        zoom = self.camera.shot.zoom
        box = Box(*self.camera.to_page((bounds.x, bounds.y)), bounds.w * zoom, bounds.h * zoom)
        canvas.blocks(codes, palette, box)

    def parent_arrows(
        self, canvas: Canvas, state: State, found: Nodes, places: Callable[[Nodes], Floats]
    ) -> None:
        """Draw a small arrow into each of those nodes from its parent. `places` puts nodes on one grid."""
        parents = state.parents(found)
        nodes, parents = found[parents != NOBODY], parents[parents != NOBODY]
        offsets = places(parents) - places(nodes)
        theme, zoom = canvas.theme, self.camera.shot.zoom
        reach = np.abs(offsets).max(
            1, keepdims=True, initial=1
        )  # a knight's arrow lies on its cell's edge too
        centres = self.on_page(self.worlds(nodes) + offsets / reach / 2)
        degrees = np.degrees(np.arctan2(-offsets[:, 1], -offsets[:, 0]))
        canvas.arrowheads(centres, degrees, zoom * 0.2, mix(theme.tree, (255, 255, 255), 0.35))

    def obstacles(self, canvas: Canvas, scene: Scene) -> None:
        """Draw a cross on the way to each place that u looks at and that is no neighbour."""
        u, zoom = scene.state.u, self.camera.shot.zoom
        if u == NOBODY or zoom < 22 or scene.solved or not scene.explained:
            return
        size = clamp(zoom * 0.16, 4, 11)
        for candidate in scene.story.candidates(scene.state, u):
            if candidate.obstacle and candidate.cell:
                (x, y), here = self.world(u), self.cell_centre(self.puzzle.cell(u))
                there = self.cell_centre(candidate.cell)
                towards = self.camera.to_page((x + there[0] - here[0], y + there[1] - here[1]))
                centre = between(self.spot(u), towards, 0.5)
                canvas.disc(centre, size, canvas.theme.card, canvas.theme.muted)
                canvas.icon("cross", centre, size * 1.3, canvas.theme.ink)

    @property
    def ruler_size(self) -> float:
        """The size of the row and column numbers, or 0 where the cells are too small to be numbered."""
        zoom = self.camera.shot.zoom
        return 0 if zoom < _SMALLEST_RULED or self.on_paper else clamp(zoom * 0.3 + 6, 11, 17)

    def rulers(self, canvas: Canvas, above: float = 0) -> None:
        """Number the rows and columns. The columns' numbers stand that many cells `above` the grid."""
        size = self.ruler_size
        if not size:
            return
        x, y = self.camera.to_page((0, -above))
        rows, columns = self.in_sight()
        if y > self.box.y:
            self.number_columns(canvas, columns, (x, y - RULER / 2))
        for row in rows if x > self.box.x else ():
            _, down = self.camera.to_page((0, self.cell_centre((row, 0))[1]))
            canvas.text(self.ruler_name(row, 0), (x - 3, down), size, canvas.theme.muted, align=RIGHT)

    def number_columns(self, canvas: Canvas, columns: range, start: Point) -> None:
        """Number the columns, in a line that starts at the left side of the first."""
        (x, y), zoom, size = start, self.camera.shot.zoom, self.ruler_size
        for column in columns:
            canvas.text(
                self.ruler_name(column, 1),
                (x + (column + 0.5) * zoom, y),
                size,
                canvas.theme.muted,
                align=CENTRE,
            )

    @property
    def paper_rulers(self) -> int:
        # On a bubble board the even rows are shifted, so they have column numbers of their own.
        return len({len(row) for row in self.puzzle.rows})

    def draw_paper_rulers(self, canvas: Canvas) -> None:
        grid, muted = self.puzzle, canvas.theme.muted
        size, reach = min(12, self.radius * 1.2), self.radius + 11

        def spot(row: int, column: int) -> Point:
            return self.camera.to_page(self.cell_centre((row, column)))

        left, bottom = spot(0, 0)[0] - reach, spot(grid.height - 1, 0)[1] + reach
        for row in range(grid.height):
            canvas.text(self.ruler_name(row, 0), (left, spot(row, 0)[1]), size, muted, align=CENTRE)
        for row in range(self.paper_rulers):
            y = bottom + row * RULER
            if self.paper_rulers > 1:
                label = tr("even rows") if row else tr("odd rows")
                canvas.text(label, (left + 12, y), size, muted, align=RIGHT)
            for column in range(len(grid.rows[row])):
                canvas.text(self.ruler_name(column, 1), (spot(row, column)[0], y), size, muted, align=CENTRE)

    def ruler_name(self, index: int, axis: int) -> str:
        """Return the number of a row, on axis 0, or of a column."""
        return str(index + self.puzzle.first_number)

    def cell_centre(self, cell: Cell) -> Point:
        return cell[1] + 0.5, cell[0] + 0.5
