"""A printable exercise on A4, then its answer key on pages of its own."""

from collections.abc import Callable
from dataclasses import replace
from typing import BinaryIO

from visualizer.drawing.backends.pixels import PixelCanvas
from visualizer.drawing.box import Box
from visualizer.drawing.canvas import CENTRE, LEADING, RIGHT
from visualizer.drawing.fonts import Style
from visualizer.drawing.scene import Scene
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.model.grid import GridPuzzle
from visualizer.search.events import NOBODY
from visualizer.search.state import State

from .context import ExportContext
from .conventions import conventions
from .paper import Paper, width, wrapped
from .turns import HEAD_HEIGHT, Grid, Row, rows_of

MOST_NODES = 400  # that the search finds
MOST_TURNS = 40  # of one search, in the table
TURNS_OF_A_LONG_SEARCH = 8
_A4 = 793.7, 1122.52
_MARGINS = 57, 50
_SHARPNESS = 3  # pixels in a unit, which makes 288 dots an inch
_PICTURE_HEIGHTS = 270, 340, 420, 500, 620
_ROOMY_RADIUS, _LEGIBLE_RADIUS = 15, 7.5
_RULER = 16
_GENEROUS_HEIGHT = 380
_BLANK_ROW, _CAPTION = 28, 28
_SHORTENED = Message(
    "The search is long, so the table has only its first {n} dequeues. The rest is done in the picture.",
    n=TURNS_OF_A_LONG_SEARCH,
)


def write(context: ExportContext, file: BinaryIO) -> None:
    if sum(map(context.recording.found_count, range(context.recording.phases))) > MOST_NODES:
        raise _too_large(context)
    sheet = _Worksheet(context)
    for start in context.states([0]):
        sheet.exercise(start)
        sheet.key(context.at_rest())
    sheet.paper.save(file)


def _too_large(context: ExportContext) -> PuzzleError:
    return PuzzleError(
        Message(
            "this puzzle ({summary}) is too large to work by hand on one sheet. "
            "Make it smaller, or export slides instead.",
            summary=context.puzzle.summary(),
        )
    )


class _Worksheet:
    def __init__(self, context: ExportContext) -> None:
        self.context = context
        self.paper = Paper(_A4, context.theme, context.story.title())
        self._page = self._rest = self.paper.box.inset(*_MARGINS)
        self._part = ""
        # On a bubble board the even rows are shifted, so they have column numbers of their own.
        grid = context.puzzle
        self._rulers = len({len(row) for row in grid.rows}) if isinstance(grid, GridPuzzle) else 0
        context.whole_view.on_paper = True
        # The outline of a cell is one pixel wide, which at this sharpness prints only if it is dark.
        self._picture_theme = replace(context.theme, line=context.theme.muted)
        self._picture_height = self._height_for_picture()
        self._tables = [list(rows_of(context, phase)) for phase in range(context.recording.phases)]
        self._shortened = any(len(rows) > MOST_TURNS + 1 for rows in self._tables)
        if self._shortened:
            self._tables = [rows[: TURNS_OF_A_LONG_SEARCH + 1] for rows in self._tables]
            context.notes.append(_SHORTENED)
        self._grid = Grid(self.paper, self._page, [row for rows in self._tables for row in rows])

    def exercise(self, start: State) -> None:
        context, story = self.context, self.context.story
        self._begin(tr("Worksheet"))
        name, date = self._take(30, 12).columns(2, 24)
        self._blank(name, tr("Name"))
        self._blank(date, tr("Date"))
        self._say(story.task(), 16, "bold")
        for rule in conventions(context.puzzle):
            self._say(rule)
        usual = tr("Fill in one row for each dequeue. You may not need every row.")
        self._say(str(_SHORTENED) if self._shortened else usual)
        self._picture(start, below=40 + self._height_of_tables(lambda _: _BLANK_ROW))
        if story.outcome(context.final) is not None or context.puzzle.goal_node != NOBODY:
            self._blank(self._take(26, 14), tr("Result"))
        for number, rows in enumerate(self._tables, 1):
            # Spare rows keep the table from giving away how much the search finds.
            count = len(rows) if self._shortened else len(rows) + 2 + -len(rows) % 3
            blanks = [rows[0]._replace(queue=""), *(Row(str(turn)) for turn in range(1, count))]
            self._table(number, blanks, [_BLANK_ROW] * count, spare=count - len(rows))

    def key(self, final: State) -> None:
        self._begin(tr("Answer key"))
        self._say(self.context.story.verdict(final), 16, "bold")
        self._picture(final, below=self._height_of_tables(self._grid.height))
        for number, rows in enumerate(self._tables, 1):
            self._table(number, rows, [self._grid.height(row) for row in rows])

    def _height_of_tables(self, height: Callable[[Row], float]) -> float:
        return sum(_CAPTION + HEAD_HEIGHT + 10 + sum(map(height, rows)) for rows in self._tables)

    def _begin(self, part: str) -> None:
        self._part = part
        self._new_page(part)
        self._say(self.context.story.title(), 27, "bold")

    def _new_page(self, bookmark: str = "") -> None:
        paper, theme = self.paper, self.context.theme
        paper.new_page(bookmark)
        self._rest = self._page
        head = self._take(22, 10)
        paper.text(tr("Breadth-first search"), (head.x, head.y + 8), 13, theme.muted)
        paper.text(self._part, (head.right, head.y + 8), 13, theme.accent_ink, "bold", RIGHT)
        paper.line((head.x, head.bottom), (head.right, head.bottom), theme.ink, 1.2)

    def _take(self, height: float, gap: float = 0) -> Box:
        if height > self._rest.h:
            self._new_page()
        piece, self._rest = self._rest.cut_top(height, gap)
        return piece

    def _say(self, text: str, size: float = 13.5, style: Style = "regular") -> None:
        height = min(len(wrapped(text, size, self._page.w, style)) * size * LEADING + 1, self._page.h * 0.8)
        self.paper.paragraph(text, self._take(height, 3), size, style=style)

    def _blank(self, box: Box, label: str) -> None:
        self.paper.text(label, (box.x, box.bottom - 6), 14)
        begins = box.x + width(label, 14) + 10
        self.paper.line((begins, box.bottom), (box.right, box.bottom), self.context.theme.edge)

    def _drawn(self, state: State, height: float) -> PixelCanvas:
        size = round(self._page.w * _SHARPNESS), round(height * _SHARPNESS)
        canvas = PixelCanvas.blank(size, self._picture_theme, _SHARPNESS)
        canvas.card(canvas.box, self.context.theme.stage)
        stage = canvas.box.inset(self._rulers * _RULER + 4, 4).cut_bottom(self._rulers * _RULER)[1]
        self.context.whole_view.draw(canvas, stage, Scene(self.context.story, state))
        return canvas

    def _height_for_picture(self) -> float:
        """The least at which there is room to write in the picture, or beyond which it grows no more."""
        view, best = self.context.whole_view, (0.0, 0)
        for height in _PICTURE_HEIGHTS:
            self._drawn(self.context.state(0), height)
            if view.radius <= best[0] + 0.01:
                break
            best = view.radius, height
            if view.radius >= _ROOMY_RADIUS:
                break
        if best[0] < _LEGIBLE_RADIUS:
            raise _too_large(self.context)
        return best[1]

    def _picture(self, state: State, below: float) -> None:
        """It grows into the room that what is `below` it leaves on the page."""
        self._take(0, 8)
        box = self._take(max(self._picture_height, min(self._rest.h - below - 14, _GENEROUS_HEIGHT)), 12)
        self.paper.picture(self._drawn(state, box.h), box)
        if isinstance(self.context.puzzle, GridPuzzle):
            self._number_rows_and_columns(self.context.puzzle, box)

    def _number_rows_and_columns(self, grid: GridPuzzle, box: Box) -> None:
        view = self.context.whole_view
        size, reach = min(12, view.radius * 1.2), view.radius + 11
        left, bottom = view.spot(0)[0] - reach, view.spot(grid.cells - 1)[1] + reach

        def mark(text: object, x: float, y: float, align: float = CENTRE) -> None:
            self.paper.text(str(text), (box.x + x, box.y + y), size, self.context.theme.muted, align=align)

        for row in range(grid.height):
            mark(row + 1, left, view.spot(grid.node((row, 0)))[1])
        for row in range(self._rulers):
            y = bottom + row * _RULER
            if self._rulers > 1:
                mark(tr("even rows") if row else tr("odd rows"), left + 12, y, RIGHT)
            for column in range(len(grid.rows[row])):
                mark(column + 1, view.spot(grid.node((row, column)))[0], y)

    def _table(self, number: int, rows: list[Row], heights: list[float], spare: int = 0) -> None:
        """It runs on over pages, with its head on each, but begins no page for its spare rows alone."""
        if self._rest.h < _CAPTION + HEAD_HEIGHT + sum(heights[:3]):
            self._new_page()
        if len(self._tables) > 1:
            caption = self._take(_CAPTION)
            self.paper.text(tr("Search {n}", n=number), (caption.x, caption.cy), 15, style="bold")
        self._grid.head(self._take(HEAD_HEIGHT))
        for index, (row, height) in enumerate(zip(rows, heights, strict=True)):
            if height > self._rest.h:
                if index >= len(rows) - spare:
                    break
                self._new_page()
                self._grid.head(self._take(HEAD_HEIGHT))
            self._grid.row(self._take(height), row)
        self._rest = self._rest.cut_top(10)[1]
