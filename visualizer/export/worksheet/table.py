"""The worksheet's A4 pages, and its table: a row for each dequeue, with its d, its parent and the queue."""

from collections.abc import Iterator
from typing import NamedTuple

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import CENTRE, LEADING, RIGHT, Canvas
from visualizer.drawing.fonts import Style
from visualizer.drawing.theme import Theme
from visualizer.i18n import tr
from visualizer.search.events import NOBODY, WHITE, Node
from visualizer.search.state import State

from ..context import ExportContext
from ..vector.canvas import PdfPage, VectorCanvas

A4 = 793.7, 1122.52
BODY = Box(0, 0, *A4).inset(57, 50)
RULE = 0.8  # the thickness of a ruled line

HEAD_HEIGHT = 28
_SIZE, _PADDING, _TURN_WIDTH, _D_WIDTH = 14, 8, 64, 48
_MOST_QUEUED, _MOST_LINES = 40, 4
_NONE = "–"
_STEPS_OF_A_RESTART = 2  # the new start turns gray and is enqueued


class Paper:
    def __init__(self, theme: Theme, heading: str, bookmark: str) -> None:
        """`heading` is at the top right of every page."""
        self._theme = theme
        self._heading = heading
        self._bookmark = bookmark
        self._canvases: list[VectorCanvas] = []
        self._rest = BODY
        self.new_page()

    @property
    def canvas(self) -> VectorCanvas:
        """The canvas of the last page."""
        return self._canvases[-1]

    @property
    def room(self) -> float:
        """The height that is left on the last page."""
        return self._rest.h

    def pages(self) -> list[PdfPage]:
        first, *others = self._canvases
        return [first.page(self._bookmark), *(canvas.page() for canvas in others)]

    def new_page(self) -> None:
        canvas, theme = VectorCanvas(self._theme, A4), self._theme
        canvas.clear()
        self._canvases.append(canvas)
        head, self._rest = BODY.cut_top(22, 10)
        canvas.text(tr("Breadth-first search"), (head.x, head.y + 8), 13, theme.muted)
        canvas.text(self._heading, (head.right, head.y + 8), 13, theme.accent_ink, "bold", RIGHT)
        canvas.line([(head.x, head.bottom), (head.right, head.bottom)], theme.ink, 1.2)

    def take(self, height: float, gap: float = 0) -> Box:
        """Return the next strip of the page, or of a new one if it does not fit."""
        if height > self.room:
            self.new_page()
        strip, self._rest = self._rest.cut_top(height, gap)
        return strip

    def skip(self, height: float) -> None:
        self._rest = self._rest.cut_top(height)[1]

    def write(self, text: str, size: float = 13.5, style: Style = "regular") -> None:
        for line in self.canvas.lines(text, size, BODY.w, style):
            strip = self.take(size * LEADING)
            self.canvas.text(line, (strip.x, strip.cy), size, style=style)
        self.skip(4)

    def blank(self, box: Box, label: str) -> None:
        """Draw a label with a line to write on."""
        taken = self.canvas.text(label, (box.x, box.bottom - 6), 14)
        self.canvas.line([(box.x + taken + 10, box.bottom), (box.right, box.bottom)], self._theme.edge, RULE)


class WorksheetRow(NamedTuple):
    turn: str = ""
    u: str = ""
    d: str = ""
    parent: str = ""
    queue: str = ""


def start_row(queue: str = "") -> WorksheetRow:
    return WorksheetRow(tr("start"), _NONE, _NONE, _NONE, queue)


def first_turns(rows: list[WorksheetRow], count: int) -> list[WorksheetRow]:
    """Return the rows up to that turn, or all of those that are about the queue if there are fewer turns."""
    turns = [index for index, row in enumerate(rows) if row.turn.isdecimal()][:count]
    return rows[: max(turns, default=0) + 1]


def rows_of(context: ExportContext, phase: int) -> Iterator[WorksheetRow]:
    """Yield the queue before the first turn, each turn, and the nodes to list that never get one."""
    label, recording = context.story.label, context.recording

    def queue_at(step: int) -> str:
        queue = context.state(step).queue.tolist()
        names = [label(node) for node in queue[:_MOST_QUEUED]]
        return tr(", ").join(names if len(queue) <= _MOST_QUEUED else [*names, "…"]) or tr("empty")

    def d_and_parent(state: State, node: Node) -> tuple[str, str]:
        parent = state.parent(node)
        return str(state.d(node)), _NONE if parent == NOBODY else label(parent)

    dequeues = recording.dequeue_steps(phase).tolist()
    yield start_row(queue_at(dequeues[0] - 1 if dequeues else recording.phase_end(phase)))
    for turn in range(len(dequeues)):
        first, last = recording.turn_steps(phase, turn)
        state = context.state(first)
        if turn and (restarted := context.state(first - _STEPS_OF_A_RESTART)).is_restart:
            yield WorksheetRow(tr("restart"), _NONE, _NONE, _NONE, label(restarted.v))
        yield WorksheetRow(str(turn + 1), label(state.u), *d_and_parent(state, state.u), queue_at(last))
    if context.story.totals(context.final) is None:  # the window lists every node, and so does the key
        for node in context.final.queue.tolist():
            yield WorksheetRow(
                _NONE, label(node), *d_and_parent(context.final, node), tr("still in the queue")
            )
        for node in context.story.puzzle.all_nodes():
            if context.final.colour(node) == WHITE:
                yield WorksheetRow(_NONE, label(node), "∞", _NONE, tr("never queued"))


class WorksheetColumns:
    """The table's columns, which the exercise and its key share."""

    def __init__(self, canvas: Canvas, rows: list[WorksheetRow]) -> None:
        self._head = WorksheetRow(
            tr("turn"), tr("dequeued u"), "d", tr("parent"), tr("queue afterwards, front first")
        )
        names = [self._head.u, self._head.parent, *(row.u for row in rows)]
        widest_name = max(canvas.width(name, _SIZE, "bold") for name in names)
        name_width = min(widest_name + 3 * _PADDING, BODY.w * 0.2)
        self._columns, rest = [], BODY
        for width in (_TURN_WIDTH, name_width, _D_WIDTH, name_width):
            column, rest = rest.cut_left(width)
            self._columns.append(column)
        self._columns.append(rest)

    def draw_head(self, canvas: Canvas, box: Box) -> None:
        canvas.fill(box, canvas.theme.soft)
        canvas.line([(box.x, box.y), (box.right, box.y)], canvas.theme.edge, RULE)
        self.draw_row(canvas, box, self._head, "bold")

    def draw_row(self, canvas: Canvas, box: Box, row: WorksheetRow, style: Style = "regular") -> None:
        for column, text in zip(self._columns, row, strict=True):
            cell = Box(column.x, box.y, column.w, box.h).inset(_PADDING, 0)
            if column is self._columns[-1] or canvas.width(text, _SIZE, style) > cell.w:
                canvas.paragraph(text, cell, _SIZE, style=style, middle=True)
            else:
                canvas.text(text, cell.centre, _SIZE, style=style, align=CENTRE)
        for x in (box.x, *(column.right for column in self._columns)):
            canvas.line([(x, box.y), (x, box.bottom)], canvas.theme.edge, RULE)
        canvas.line([(box.x, box.bottom), (box.right, box.bottom)], canvas.theme.edge, RULE)

    def height(self, canvas: Canvas, row: WorksheetRow) -> float:
        """Return the height that a filled row needs."""
        cells = zip(row, self._columns, strict=True)
        lines = max(len(canvas.lines(text, _SIZE, column.w - 2 * _PADDING)) for text, column in cells)
        return min(lines, _MOST_LINES) * _SIZE * LEADING + 2
