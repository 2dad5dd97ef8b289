"""Draws the bubble board. A hexagon has the search's colour, and its bubble has its own colour and letter."""

import math
from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase
from typing import ClassVar

import numpy as np

from visualizer.drawing.box import Box, Point, TakenSpace, clamp
from visualizer.drawing.canvas import CENTRE, HEXAGON_HEIGHT, RIGHT, Canvas, Symbol
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour, bubble_colour, mix
from visualizer.drawing.values import draw_value
from visualizer.drawing.views.grid import RULER, Codes, GridView
from visualizer.drawing.views.view import Floats, LegendEntry, Nodes
from visualizer.i18n import tr
from visualizer.model.grid import Cell
from visualizer.search.events import DROP, NOBODY, POP, WHITE, Node

from .rules import EMPTY, Bubbles

_ROW = math.sqrt(3) / 2
_CAPTION_SIZE, _REASON_SIZE = 16, 18
_CEILING = 0.3
_SMALLEST_HEXAGON, _SMALLEST_WITH_ARROWS = 14, 30
_MOST_IN_FLIGHT = 600
_SMALLEST_WITH_REASONS = 40
_NO_BUBBLE = ord(EMPTY)
_VACANT, _POPPED, _DROPPED = 3, 4, 5  # how a cell can look, after the three colours
_TRACES = {_POPPED: "burst", _DROPPED: "fall"}


def bubble(side: float, letter: str) -> Symbol:
    return Symbol(_draw_bubble, (letter,), side)


def _draw_bubble(canvas: Canvas, letter: str) -> None:
    side, colour = canvas.box.w, bubble_colour(letter)
    canvas.cell("circle", canvas.box.centre, side, colour)
    canvas.disc((side * 0.3, side * 0.28), side * 0.1, mix(colour, (255, 255, 255), 0.6))
    if side >= 13:
        ink = canvas.theme.inks[WHITE]
        canvas.text(letter, (side / 2, side * 0.46), side * 0.48 + 5, ink, "bold", CENTRE)


def _cell(w: float, letter: str, fill: Colour | None, trace: str = "") -> Symbol:
    """Return a cell's symbol.

    With no fill the cell is empty. `trace` is the icon that shows how its bubble went.
    """
    return Symbol(_draw_cell, (letter, fill, trace), w, HEXAGON_HEIGHT)


def _draw_cell(canvas: Canvas, letter: str, fill: Colour | None, trace: str) -> None:
    w, centre, theme = canvas.box.w, canvas.box.centre, canvas.theme
    border = theme.line if theme.framed or not fill else None
    canvas.cell("hexagon", centre, w, fill, border, max(1.2, w / 45))
    if fill:
        canvas.place(bubble(round(w * 0.62), letter), centre)
    elif trace:
        _draw_trace(trace, canvas, centre, w * 0.66, mix(bubble_colour(letter), theme.ink, 0.25))


def _draw_trace(
    trace: str, canvas: Canvas, centre: Point, side: float = 18, ink: Colour | None = None
) -> None:
    canvas.icon(trace, centre, side, ink or canvas.theme.muted)


def _draw_shot_sample(canvas: Canvas, centre: Point) -> None:
    canvas.disc(centre, 8, canvas.theme.tree)
    canvas.icon("follow", centre, 11, canvas.theme.card)


class BubbleView(GridView[Bubbles]):
    row_height = _ROW
    corners: ClassVar = {
        (-1, -1): (-0.5, -_ROW / 3),
        (1, -1): (0, -_ROW * 2 / 3),
        (-1, 1): (-0.5, _ROW / 3),
        (1, 1): (0, _ROW * 2 / 3),
        (1, 0): (0.5, -_ROW / 3),
    }
    badge_share = 0.19

    def cell_centre(self, cell: Cell) -> Point:
        return cell[1] + 0.5 + cell[0] % 2 / 2, (cell[0] + 0.5) * _ROW

    def worlds(self, nodes: Nodes | Sequence[Node]) -> Floats:
        rows, columns = np.divmod(np.asarray(nodes, np.int64), self.puzzle.width)
        return np.column_stack([columns + 0.5 + rows % 2 / 2, (rows + 0.5) * _ROW])

    def cell_at(self, point: Point) -> Cell:
        x, y = self.camera.to_world(point)
        rows = math.floor(y / _ROW - 0.5), math.floor(y / _ROW + 0.5)
        cells = [(row, math.floor(x - row % 2 / 2)) for row in rows]
        return min(cells, key=lambda cell: math.dist(self.cell_centre(cell), (x, y)))

    @property
    def unseen(self) -> Colour | None:
        return bubble_colour(self.puzzle.rows[0][0].replace(EMPTY, "a")) if self.far else None

    def aim(self, canvas: Canvas, scene: Scene) -> None:
        board = self.puzzle
        above = max(_CEILING + 0.08, board.height * 0.03)
        self.rest_on(
            self.box.inset(RULER, RULER).moved(RULER / 2 - 4, 0),
            Box(0, -above, board.width, board.height * _ROW + above + 0.15),
        )

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        theme, state, zoom = canvas.theme, scene.state, self.camera.shot.zoom
        left, top = self.camera.to_page((0, -0.2))
        thickness = max(zoom * 0.16, 4)
        ends = max(left - 6, self.box.x - 9), min(left + self.puzzle.width * zoom + 6, self.box.right + 9)
        canvas.rounded(Box(ends[0], top - thickness, ends[1] - ends[0], thickness), 4, theme.muted)

        self._rulers(canvas, above=0.2 + thickness / zoom)
        rows, columns = self.in_sight()
        nodes = self.nodes_in(rows, columns)
        if not nodes.size:
            return
        gone = np.zeros(self.puzzle.size, np.uint8)
        gone[state.removed(POP)], gone[state.removed(DROP)] = _POPPED, _DROPPED
        letters = np.frombuffer(self.puzzle.board, np.uint8)[nodes]
        colours = np.zeros_like(letters) if scene.editing else state.colours(nodes)
        self.far = zoom < _SMALLEST_HEXAGON
        if self.far:
            self._plain(canvas, rows, columns, np.where(gone[nodes], _NO_BUBBLE, letters), colours)
            self.wave_front(canvas, state, self.radius)
        else:
            real = (nodes // self.puzzle.width % 2 == 0) | (nodes % self.puzzle.width < self.puzzle.width - 1)
            self._hexagons(canvas, scene, nodes[real], letters[real], colours[real], gone[nodes][real])
        self._departure(canvas, scene)
        self.trail(canvas, self.on_page(self.worlds(scene.path)), theme.path, clamp(zoom * 0.08, 2.5, 6))
        self.obstacles(canvas, scene)
        self._draw_reasons(canvas, scene, gone)
        self.legend = [LegendEntry(tr("shot"), _draw_shot_sample)] if self.puzzle.shot else []
        for kind, look, text in ((POP, _POPPED, tr("popped")), (DROP, _DROPPED, tr("dropped"))):
            if len(state.removed(kind)) and not (self.far or scene.editing):
                self.legend.append(LegendEntry(text, partial(_draw_trace, _TRACES[look])))

    def _draw_reasons(self, canvas: Canvas, scene: Scene, gone: Codes) -> None:
        """Write on each place that u looks at, and that is no neighbour, why it is none."""
        board, theme, u, zoom = self.puzzle, canvas.theme, scene.state.u, self.camera.shot.zoom
        if u == NOBODY or zoom < _SMALLEST_WITH_REASONS or scene.solved or not scene.explained:
            return
        space = TakenSpace(self.box, [Box.around(self.spot(u), zoom * 0.7, zoom * 0.7)])
        size, has_named_edge = clamp(zoom * 0.32, _CAPTION_SIZE, _REASON_SIZE), False
        for _, cell, _, obstacle in scene.story.candidates(scene.state, u):
            if not (cell and obstacle) or (has_named_edge and not board.has(cell)):
                continue
            (x, y), text = self.camera.to_page(self.cell_centre(cell)), str(obstacle)
            if board.has(cell) and board.at(cell) != EMPTY and not gone[board.node(cell)]:
                text = tr("not {letter}", letter=chr(board.board[u]))
                y += zoom * (-0.36 if cell[0] < board.cell(u)[0] else 0.36)  # clear of the bubble's letter
            w, h = canvas.width(text, size, "bold") + 10, size + 4
            if 0 <= cell[0] < board.height and not board.has(cell):  # it starts at the board's side
                x += math.copysign(max(w - zoom, 0) / 2 + 4, cell[1])
            inside = self.box.inset(w / 2 + 1, h / 2 + 1)
            box = Box.around((clamp(x, inside.x, inside.right), clamp(y, inside.y, inside.bottom)), w, h)
            if self.box.holds(self.spot(u)) and space.claim(box.inset(3, 0)):
                has_named_edge |= not board.has(cell)
                canvas.rounded(box, 6, theme.soft, theme.accent)
                canvas.text(text, box.centre, size, theme.accent_ink, "bold", CENTRE)

    def _rulers(self, canvas: Canvas, above: float) -> None:
        """Number the rows and columns.

        The even rows are shifted, so their columns have numbers of their own, below the board.
        """
        board, size, zoom = self.puzzle, self.ruler_size, self.camera.shot.zoom
        self.rulers(canvas, above)
        if not size or board.height < 2:
            return
        left, top = self.camera.to_page((0, -above))
        _, bottom = self.camera.to_page((0, board.height * _ROW + 0.15))
        columns = self.in_sight()[1]
        self.number_columns(
            canvas,
            range(columns.start, min(columns.stop, board.width - 1)),
            (left + zoom / 2, bottom + RULER / 2),
        )
        for words, y in ((tr("odd rows"), top - RULER / 2), (tr("even rows"), bottom + RULER / 2)):
            if left - self.box.x > canvas.width(tr("even rows"), _CAPTION_SIZE):
                canvas.text(words, (left + 2, y), _CAPTION_SIZE, canvas.theme.muted, align=RIGHT)

    def _plain(self, canvas: Canvas, rows: range, columns: range, letters: Codes, colours: Codes) -> None:
        theme = canvas.theme
        palette = [*theme.fills, *[theme.stage] * (ord("a") - 3), *map(bubble_colour, ascii_lowercase)]
        codes = np.where((colours == WHITE) | (letters == _NO_BUBBLE), letters, colours)
        bounds = Box(columns.start, rows.start * _ROW, len(columns) * rows.step, len(rows) * rows.step * _ROW)
        if self.camera.shot.zoom >= 2:
            codes = codes.repeat(2, axis=1)
            shifted = codes[1 - rows.start % 2 :: 2]
            shifted[:, 1:] = shifted[:, :-1].copy()
            shifted[:, 0] = _NO_BUBBLE
        self.raster(canvas, codes, palette, bounds)

    def _hexagons(
        self, canvas: Canvas, scene: Scene, nodes: Nodes, letters: Codes, colours: Codes, gone: Codes
    ) -> None:
        theme, state, zoom = canvas.theme, scene.state, self.camera.shot.zoom
        w = zoom - clamp(zoom * 0.05, 1.5, 4)
        gone_fill = theme.soft if scene.editing else None  # the editor keeps every bubble in sight
        fills = [*theme.fills, None, gone_fill, gone_fill]
        looks = np.where(letters == _NO_BUBBLE, _VACANT, np.where(gone, gone, colours))
        keys, choices = np.unique(looks.astype(np.int32) << 8 | letters, return_inverse=True)
        distinct = (divmod(key, 256) for key in keys.tolist())
        cells = [_cell(w, chr(letter), fills[look], _TRACES.get(look, "")) for look, letter in distinct]
        canvas.place_many(cells, choices.tolist(), self.on_page(self.worlds(nodes)))
        if (node := scene.changing) != NOBODY:
            canvas.place(_cell(w, chr(self.puzzle.board[node]), scene.fill(node, theme)), self.spot(node))
        if zoom >= _SMALLEST_WITH_ARROWS and scene.editing:
            for kind, fill, icon in ((POP, theme.accent_ink, "burst"), (DROP, theme.muted, "fall")):
                for node in np.intersect1d(nodes, state.removed(kind)).tolist():
                    self.badge(canvas, node, (1, -1), fill, icon=icon)
        elif zoom >= _SMALLEST_WITH_ARROWS:
            self.parent_arrows(canvas, state, nodes[(looks != WHITE) & (looks < _VACANT)], self.worlds)
            for node in nodes.tolist() if scene.program else ():
                x, y = self.spot(node)
                draw_value(
                    canvas,
                    scene,
                    node,
                    Box.around((x + zoom * 0.27, y + zoom * 0.27), zoom * 0.7, zoom * 0.2 + 6),
                )

    def _departure(self, canvas: Canvas, scene: Scene) -> None:
        """Animate the group's bursting, or the loose bubbles' fall."""
        kind, time, zoom = scene.state.kind, scene.progress, self.camera.shot.zoom
        if kind not in (POP, DROP) or time >= 1:
            return
        nodes = scene.state.removed(kind)
        nodes = nodes[:: 1 + len(nodes) // _MOST_IN_FLIGHT]
        for node, (x, y) in zip(nodes.tolist(), self.on_page(self.worlds(nodes)).tolist(), strict=True):
            letter, side = chr(self.puzzle.board[node]), max(zoom * 0.66, 4)
            if kind == DROP:
                late = node * 7 % 5 * 0.04
                y += (max(0, time - late) / (1 - late)) ** 2 * (self.box.h + zoom)
                canvas.place(bubble(side, letter), (x, y))
                continue
            stage = round(time * 10) / 10
            if stage < 0.6:
                canvas.place(bubble(side * (1 - stage / 0.6), letter), (x, y))
            spark = bubble_colour(letter)
            canvas.disc((x, y), side * (0.5 + stage * 0.5), None, spark, side * 0.14 * (1 - stage))

    def marks(self, canvas: Canvas, scene: Scene) -> None:
        super().marks(canvas, scene)
        if self.puzzle.shot is None:
            return
        shot = self.puzzle.node(self.puzzle.shot)
        if self.badge_size:
            self.badge(canvas, shot, (1, 1), canvas.theme.tree, icon="follow")
        else:
            canvas.disc(self.spot(shot), max(self.radius, 8), None, canvas.theme.tree, 2.5)

    def ring(self, canvas: Canvas, node: Node, colour: Colour) -> None:
        zoom = self.camera.shot.zoom
        thickness = canvas.px(clamp(zoom * 0.085, 2.5, 6)) / canvas.scale
        canvas.cell("hexagon", self.spot(node), zoom, None, colour, thickness)
