"""Exports printable exercises on A4 with their answer keys: one puzzle, or numbered sheets for a class."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import BinaryIO, NamedTuple

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import CENTRE, LEADING, RIGHT, Canvas
from visualizer.drawing.fonts import Style
from visualizer.drawing.recording_canvas import RecordingCanvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Theme
from visualizer.drawing.views.grid import RULER
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.search.events import NOBODY, WHITE, Node
from visualizer.search.state import State
from visualizer.teaching.exercises import exercise_title, sheets

from .context import ExportContext
from .request import ExportRequest, HomeworkRequest, Progress
from .vector import PdfPage, VectorCanvas
from .vector.pdf import write_pdf

A4 = 793.7, 1122.52
BODY = Box(0, 0, *A4).inset(57, 50)
RULE = 0.8  # the thickness of a ruled line

HEAD_HEIGHT = 28
_SIZE, _PADDING, _TURN_WIDTH, _D_WIDTH = 14, 8, 64, 48
_MOST_QUEUED, _MOST_LINES = 40, 4
_NONE = "–"
_STEPS_OF_A_RESTART = 2  # the new start turns gray and is enqueued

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


class Paper:
    """The worksheet's A4 pages."""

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
    """A row of the table: one dequeue, with its d, its parent and the queue."""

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
