"""The table of colour, d and parent, or a puzzle's running totals."""

from visualizer.i18n import tr
from visualizer.search.events import NOBODY
from visualizer.teaching.story import Totals

from ..box import Box, clamp
from ..canvas import RIGHT, Canvas
from ..scene import Scene
from . import Places
from .code import highlight

_HEAD, _LOWEST_ROW, _HIGHEST_ROW = 30, 21, 34
_TOTALS_ROWS = 4


def table_heights(rows: int | None) -> tuple[float, float]:
    """The least height that shows every row, and the most that is of use. None stands for the totals."""
    rows = _TOTALS_ROWS if rows is None else rows
    rim = _HEAD + 8
    return rim + rows * _LOWEST_ROW, rim + rows * _HIGHEST_ROW


def draw_totals(canvas: Canvas, box: Box, totals: Totals) -> None:
    canvas.card(box)
    inner = box.inset(18, 8)
    height = min(inner.h / (len(totals.rows) + 1), _HIGHEST_ROW)
    size = min(17, height * 0.76)
    canvas.text(totals.title, (inner.x, inner.y + height / 2), size, style="bold", room=inner.w)
    for index, (label, value) in enumerate(totals.rows, 1):
        y = inner.y + (index + 0.5) * height
        taken = canvas.text(value, (inner.right, y), size, style="bold", align=RIGHT)
        canvas.text(label, (inner.x, y), size, canvas.theme.muted, room=inner.w - taken - 10)


class Table:
    """It follows the current row, unless it has been scrolled since the last step."""

    def __init__(self) -> None:
        self.scrolls = 0
        self._first = 0
        self._scrolled_at: object = None
        self._shown_at: object = None

    def scroll(self, rows: float) -> None:
        self.scrolls += 1
        self._first += round(rows)
        self._scrolled_at = self._shown_at

    def draw(self, canvas: Canvas, box: Box, scene: Scene) -> Places:
        if totals := scene.story.totals(scene.state):
            draw_totals(canvas, box, totals)
            return []
        theme, state, graph = canvas.theme, scene.state, scene.story.puzzle
        canvas.card(box)
        head, body = box.inset(8, 5).cut_top(_HEAD - 4)
        count = min(graph.size, max(1, int(body.h // _LOWEST_ROW)))
        height = min(body.h / max(count, 1), _HIGHEST_ROW)
        self._move(scene, count)
        long_names = any(len(name) > 6 for name in graph.names[:50])
        shares = (0, 0.33, 0.58, 0.68) if long_names else (0, 0.25, 0.6, 0.78)
        xs = [body.x + 10 + share * (body.w - 20) for share in shares] + [body.right - 6]
        for x, word in zip(xs, (tr("vertex"), tr("colour"), "d", tr("parent")), strict=False):
            canvas.text(word, (x, head.cy + 2), 14, theme.muted)
        places, size = [], clamp(height * 0.68, 15, 20)
        for index, node in enumerate(graph.natural_order[self._first : self._first + count]):
            row = Box(body.x, body.y + index * height, body.w, height)
            if node == state.node:
                highlight(canvas, row)
            if node in (scene.hover, scene.selected):
                canvas.rounded(row, 7, None, theme.muted, 2)
            colour, parent = scene.colour(node), state.parent(node)
            canvas.text(graph.names[node], (xs[0], row.cy), size, style="bold", room=xs[1] - xs[0] - 8)
            canvas.disc((xs[1] + 7, row.cy), 7, theme.fills[colour], theme.outline)
            canvas.text(str(theme.words[colour]), (xs[1] + 21, row.cy), size)
            canvas.text(scene.d_text(node), (xs[2], row.cy), size)
            name = "–" if parent == NOBODY else graph.names[parent]
            canvas.text(name, (xs[3], row.cy), size, room=xs[4] - xs[3])
            places.append((row, node))
        if count < graph.size:
            length = max(body.h * count / graph.size, 16)
            top = body.y + (body.h - length - 4) * self._first / (graph.size - count)
            canvas.rounded(Box(box.right - 7, top, 4, length), 2, theme.edge)
        return places

    def _move(self, scene: Scene, count: int) -> None:
        graph = scene.story.puzzle
        self._shown_at = scene.state.step, scene.selected
        if self._scrolled_at != self._shown_at:
            self._scrolled_at = None
            node = next(n for n in (scene.selected, scene.state.node, graph.start or 0) if n != NOBODY)
            self._first = graph.natural_order.index(node) - count // 2 if graph.size else 0
        first = max(self._first, 0)
        if scene.hover != NOBODY and scene.hover not in graph.natural_order[first : first + count]:
            self._first = graph.natural_order.index(scene.hover) - count // 2
        self._first = int(clamp(self._first, 0, graph.size - count))
