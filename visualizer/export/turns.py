"""The worksheet's table: a row for each dequeue, with its d, its parent and the queue that it leaves."""

from collections.abc import Iterator
from typing import NamedTuple

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import CENTRE, LEADING
from visualizer.drawing.fonts import Style
from visualizer.i18n import tr
from visualizer.kinds.graph.rules import Graph
from visualizer.search.events import NOBODY, WHITE

from .context import ExportContext
from .paper import Paper, width, wrapped

HEAD_HEIGHT = 28
_SIZE, _PADDING = 14, 8
_MOST_QUEUED = 40


class Row(NamedTuple):
    turn: str = ""
    u: str = ""
    d: str = ""
    parent: str = ""
    queue: str = ""


def rows_of(context: ExportContext, phase: int) -> Iterator[Row]:
    """The queue before the first turn, each turn, and the vertices of a graph that never get one."""
    label, recording = context.story.label, context.recording

    def queue_at(step: int) -> str:
        queue = context.state(step).queue.tolist()
        names = [*map(label, queue[:_MOST_QUEUED]), *(["…"] if len(queue) > _MOST_QUEUED else [])]
        return tr(", ").join(names) or tr("empty")

    dequeues = recording.dequeue_steps(phase)
    seeded = int(dequeues[0]) - 1 if len(dequeues) else recording.phase_end(phase)
    yield Row(tr("start"), "–", "–", "–", queue_at(seeded))
    for turn in range(len(dequeues)):
        first, last = recording.turn_steps(phase, turn)
        state = context.state(first)
        parent = "–" if state.parent(state.u) == NOBODY else label(state.parent(state.u))
        yield Row(str(turn + 1), label(state.u), str(state.d(state.u)), parent, queue_at(last))
    if isinstance(context.puzzle, Graph):
        for node in context.puzzle.natural_order:
            if context.final.colour(node) == WHITE:
                yield Row("–", label(node), "∞", "–", tr("never queued"))


class Grid:
    """The columns, which the exercise and its key share."""

    def __init__(self, paper: Paper, across: Box, rows: list[Row]) -> None:
        self._paper = paper
        self._head = Row(tr("turn"), tr("dequeued u"), "d", tr("parent"), tr("queue afterwards, front first"))
        names = [self._head.u, self._head.parent, *(row.u for row in rows)]
        name_width = min(max(width(name, _SIZE, "bold") for name in names) + 3 * _PADDING, across.w * 0.2)
        self._columns = []
        for column_width in (56, name_width, 48, name_width):
            column, across = across.cut_left(column_width)
            self._columns.append(column)
        self._columns.append(across)

    def head(self, box: Box) -> None:
        self._paper.fill(box, self._paper.theme.soft)
        self._paper.line((box.x, box.y), (box.right, box.y), self._paper.theme.edge)
        self.row(box, self._head, is_head=True)

    def row(self, box: Box, row: Row, is_head: bool = False) -> None:
        paper, theme = self._paper, self._paper.theme
        style: Style = "bold" if is_head else "regular"
        for column, text in zip(self._columns, row, strict=True):
            cell = Box(column.x, box.y, column.w, box.h).inset(_PADDING, 0)
            if column is self._columns[-1] or width(text, _SIZE, style) > cell.w:
                paper.paragraph(text, cell, _SIZE, style=style, middle=True)
            else:
                paper.text(text, cell.centre, _SIZE, style=style, align=CENTRE)
        for x in (box.x, *(column.right for column in self._columns)):
            paper.line((x, box.y), (x, box.bottom), theme.edge)
        paper.line((box.x, box.bottom), (box.right, box.bottom), theme.edge)

    def height(self, row: Row) -> float:
        """What a filled row needs."""
        lines = wrapped(row.queue, _SIZE, self._columns[-1].w - 2 * _PADDING)
        return min(len(lines), 4) * _SIZE * LEADING + 2
