"""Exports printable exercises on A4 with their answer keys: one puzzle, or numbered sheets for a class."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import BinaryIO

from visualizer.drawing.backends.recording import RecordingCanvas
from visualizer.drawing.box import Box
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Theme
from visualizer.drawing.views.grid import RULER
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.search.events import NOBODY
from visualizer.search.state import State
from visualizer.teaching.exercises import exercise_title, sheets

from ..context import ExportContext
from ..request import ExportRequest, HomeworkRequest, Progress
from ..vector.canvas import PdfPage
from ..vector.pdf import write_pdf
from .table import (
    A4,
    BODY,
    HEAD_HEIGHT,
    Paper,
    WorksheetColumns,
    WorksheetRow,
    first_turns,
    rows_of,
    start_row,
)

MOST_NODES = 400  # that the search finds
MOST_TURNS = 40  # of one search, in the table
TURNS_OF_A_LONG_SEARCH = 8
_LEAST_SPARE_ROWS = 2
_PICTURE_HEIGHTS = 270, 340, 420, 500, 620
_GENEROUS_HEIGHT = 380
_ROOMY_RADIUS, _LEGIBLE_RADIUS = 15, 7.5
_BLANK_ROW, _CAPTION, _RESULT, _GAP = 25, 28, 26, 12
_SHORTENED = Message(
    "The search is long, so the table has only its first {n} dequeues. The rest is done in the picture.",
    n=TURNS_OF_A_LONG_SEARCH,
)

_DRAWN = 0.6  # the share of the progress at which the last sheet has been drawn


def write(context: ExportContext, file: BinaryIO, key_file: BinaryIO | None = None) -> None:
    """Write the worksheet and its key, which is never in the students' file."""
    title = context.story.title()
    for _ in context.progress_through([0]):
        sheet = Worksheet(context)
        exercise, key = sheet.exercise(tr("Worksheet")).pages(), sheet.key(tr("Answer key")).pages()
    write_pdf(exercise, title, file)
    if key_file:
        write_pdf(key, title, key_file)


class Worksheet:
    def __init__(self, context: ExportContext) -> None:
        self._context = context
        phases = range(context.recording.phases)
        if sum(map(context.recording.found_count, phases)) > MOST_NODES:
            raise self._too_large()
        self._view = context.whole_view
        self._view.on_paper = True
        self._key_height = self._height_for_picture(context.final)
        self._tables = [list(rows_of(context, phase)) for phase in phases]
        self._is_shortened = any(len(rows) > MOST_TURNS + 1 for rows in self._tables)
        if self._is_shortened:
            self._tables = [first_turns(rows, TURNS_OF_A_LONG_SEARCH) for rows in self._tables]
            context.notes.append(_SHORTENED)
        all_rows = [row for rows in self._tables for row in rows]
        self._columns = WorksheetColumns(RecordingCanvas(context.theme), all_rows)

    def exercise(self, heading: str, subtitle: str = "") -> Paper:
        context, story = self._context, self._context.story
        paper = self._begin(heading, subtitle)
        name, date = paper.take(30, _GAP).columns(2, 24)
        paper.blank(name, tr("Name"))
        paper.blank(date, tr("Date"))
        paper.write(story.task(), 16, "bold")
        for rule in story.conventions():
            paper.write(rule)
        usual = tr("Fill in one row for each dequeue. You may not need every row.")
        paper.write(str(_SHORTENED) if self._is_shortened else usual)
        row_height = self._height_of_blank_rows(paper.canvas)
        below = _RESULT + _GAP + self._height_of_tables(lambda _: row_height) + _LEAST_SPARE_ROWS * row_height
        # The search that the table leaves out is done in the picture, which then needs the key's room.
        height = self._key_height if self._is_shortened else self._height_for_picture(context.state(0))
        self._draw_picture(paper, Scene(story, context.state(0), blank=True), height, below)
        if story.outcome(context.final) is not None or context.puzzle.goal_node != NOBODY:
            paper.blank(paper.take(_RESULT, _GAP), tr("Result"))
        for number, rows in enumerate(self._tables, 1):
            spare = 0 if self._is_shortened else _spare_rows(len(rows))
            # The table may not show where a search restarts, so then the student numbers the turns.
            turns = ("" if context.puzzle.restarts else str(turn) for turn in range(1, len(rows) + spare))
            blanks = [start_row(), *map(WorksheetRow, turns)]
            self._draw_table(paper, number, blanks, [row_height] * len(blanks), spare)
        return paper

    def key(self, heading: str, subtitle: str = "") -> Paper:
        context = self._context
        paper = self._begin(heading, subtitle)
        paper.write(context.story.verdict(context.final), 16, "bold")
        height = partial(self._columns.height, paper.canvas)
        scene = Scene(context.story, context.result_state())
        self._draw_picture(paper, scene, self._key_height, self._height_of_tables(height))
        for number, rows in enumerate(self._tables, 1):
            self._draw_table(paper, number, rows, [height(row) for row in rows])
        return paper

    def _too_large(self) -> PuzzleError:
        return PuzzleError(
            Message(
                "this puzzle ({summary}) is too large to work by hand on one sheet. "
                "Make it smaller, or export slides instead.",
                summary=self._context.puzzle.summary(),
            )
        )

    def _begin(self, heading: str, subtitle: str) -> Paper:
        paper = Paper(self._context.theme, heading, bookmark=heading)
        paper.write(self._context.story.title(), 27, "bold")
        if subtitle:
            paper.write(subtitle)
        return paper

    def _height_of_blank_rows(self, canvas: Canvas) -> float:
        """Return the height of a blank row.

        All have room for the longest queue, since rows of different heights would be hints.
        """
        return max(_BLANK_ROW, *(self._columns.height(canvas, row) for rows in self._tables for row in rows))

    def _height_of_tables(self, height: Callable[[WorksheetRow], float]) -> float:
        return sum(_CAPTION + HEAD_HEIGHT + _GAP + sum(map(height, rows)) for rows in self._tables)

    def _height_for_picture(self, state: State) -> float:
        """Return the least height that leaves room to write in the picture, or beyond which it
        grows no more.
        """
        context, radius, best_height = self._context, 0.0, 0
        for height in _PICTURE_HEIGHTS:
            box = BODY.cut_top(height)[0]
            self._draw_view(RecordingCanvas(context.theme, A4), box, Scene(context.story, state))
            if not self._view.camera.shows_everything and height < _PICTURE_HEIGHTS[-1]:
                continue  # a deep tree of states is cut off rather than shrunk
            if self._view.radius <= radius + 0.01:
                break
            radius, best_height = self._view.radius, height
            if radius >= _ROOMY_RADIUS:
                break
        if radius < _LEGIBLE_RADIUS:
            raise self._too_large()
        return best_height

    def _draw_picture(self, paper: Paper, scene: Scene, least_height: float, below: float) -> None:
        """Draw the picture, as large as what is `below` it on the page allows."""
        paper.skip(6)
        room = min(paper.room - below - _GAP, _GENEROUS_HEIGHT)
        box = paper.take(max(least_height, room), _GAP)
        self._draw_view(paper.canvas, box, scene)

    def _draw_view(self, canvas: Canvas, box: Box, scene: Scene) -> None:
        theme, rulers = canvas.theme, self._view.paper_rulers * RULER
        _, picture = box.inset(rulers + 4, 4).cut_bottom(rulers)
        canvas.card(box, theme.stage)
        canvas.theme = _for_print(theme)
        self._view.draw(canvas, picture, scene)
        canvas.theme = theme
        self._view.draw_paper_rulers(canvas)

    def _draw_table(
        self, paper: Paper, number: int, rows: list[WorksheetRow], heights: Sequence[float], spare: int = 0
    ) -> None:
        """Draw the table.

        It runs on over pages, with its head on each, but begins no page for its spare rows alone.
        """
        if paper.room < _CAPTION + HEAD_HEIGHT + sum(heights[:3]):
            paper.new_page()
        if len(self._tables) > 1:
            caption = paper.take(_CAPTION)
            paper.canvas.text(tr("Search {n}", n=number), (caption.x, caption.cy), 15, style="bold")
        self._columns.draw_head(paper.canvas, paper.take(HEAD_HEIGHT))
        for index, (row, height) in enumerate(zip(rows, heights, strict=True)):
            if height > paper.room:
                if index >= len(rows) - spare:
                    break
                paper.new_page()
                self._columns.draw_head(paper.canvas, paper.take(HEAD_HEIGHT))
            self._columns.draw_row(paper.canvas, paper.take(height), row)
        paper.skip(_GAP)


def _spare_rows(needed: int) -> int:
    """Return two to four spare rows, so that the table does not give away how much the search finds."""
    up_to_a_multiple_of_three = -needed % 3
    return _LEAST_SPARE_ROWS + up_to_a_multiple_of_three


@cache
def _for_print(theme: Theme) -> Theme:
    """Darken a theme's outlines, which are so thin that they print only if they are dark."""
    return replace(theme, line=theme.muted)


def write_homework(
    request: HomeworkRequest, on_progress: Progress, file: BinaryIO, key_file: BinaryIO
) -> list[Message]:
    """Write the sheets and their keys.

    A puzzle's seed opens its solution, so only the keys and practice sheets show it.
    """
    exercises, keys = [], []
    for index, sheet in enumerate(sheets(request.kind, request.difficulty, request.count, request.seed), 1):
        on_progress(_DRAWN * index / request.count)
        puzzle = replace(sheet.puzzle, title=tr("Sheet {number}", number=index))
        one = ExportRequest(puzzle=puzzle, path=request.path, worksheet=True, theme=request.theme)
        worksheet = Worksheet(ExportContext(one, lambda share: None))
        in_the_quiz = tr(
            "To open this puzzle in bfsviz, choose Quiz, then {choices}.",
            choices=exercise_title(request.kind, request.difficulty, sheet.number),
        )
        place = {"index": index, "count": request.count}
        heading = tr("Worksheet {index} of {count}", **place)
        exercises.append(worksheet.exercise(heading, in_the_quiz if request.is_practice else ""))
        keys += worksheet.key(tr("Answer key {index} of {count}", **place), in_the_quiz).pages()
    # The seed of the set gives away those of its puzzles, so it stays out of the sheets' title too.
    write_pdf(_of_equal_length(exercises), tr("Worksheet"), file)
    write_pdf(keys, exercise_title(request.kind, request.difficulty, request.seed), key_file)
    return []


def _of_equal_length(papers: list[Paper]) -> list[PdfPage]:
    """Pad the sheets to one length, so that no student's is printed on the back of another's."""
    longest = max(len(paper.pages()) for paper in papers)
    for paper in papers:
        while len(paper.pages()) < longest:
            paper.new_page()
            paper.write(tr("This page is for your working."))
    return [page for paper in papers for page in paper.pages()]
