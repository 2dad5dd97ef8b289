"""Divides a page among the picture, or two that are compared, and the panels, and draws them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from visualizer.i18n import tr
from visualizer.search.events import NOBODY
from visualizer.teaching.comparison import ComparisonStory, Verdict
from visualizer.teaching.story import AnyStory

from .box import Box, clamp
from .canvas import CENTRE, Canvas
from .panels import Places
from .panels.code import draw_code, shown_listing, wanted_size
from .panels.neighbours import draw_neighbours
from .panels.queue import draw_queue, tile_width
from .panels.table import NodeTable, table_heights, tables_of
from .panels.words import (
    draw_legend,
    draw_note,
    draw_output,
    draw_result,
    draw_sentence,
    draw_title,
    legend_of_values,
)
from .scene import Scene
from .theme import Colour, Theme
from .values import TableCell, draw_columns
from .views import AnyView

GUTTER, MARGIN, HEADER, SIDE = 8, 12, 48, 368
_TILE, _QUEUE, _SENTENCE = 44, 58, 54  # heights
_FOOT = 46  # of the stage: its legend, or two lines of a note
TOOLS = 40  # the strip of the stage that holds its buttons
_CHOICE, _NARROWEST_FOR_CHOICE = 230, 600  # the widths of that button and of its stage
_NARROW_SIDE = 328  # beside two tracks
_WIDEST_SIDE, _WIDEST_SIDE_OF_TWO = 0.6, 0.34  # as shares of the page
_LEAST_CODE, _ROOMY_CODE, _LEAST_TABLE = 262, 320, 110
_ONE_LINE, _VERDICT_BELOW = 44, 128  # heights of the table's place
_STAGE_RIM = 150  # the height on a stage that is not picture: headings, rulers, the legend and a note
_SQUARISH_HEIGHT = 620
_ROWS_FOR_NEIGHBOURS, _ROWS_FOR_VERDICT = 7, 10
_SHORTEST_QUEUE = 270  # u, the label and one tile
_NARROWEST_FOR_WORDS = 520  # of the queue's card

HEADING = 26
_BUTTON = 240, 32


class PanelSizes(NamedTuple):
    """The room that each part of a page can use. What one does not use goes to the others."""

    table_rows: int | None = 8  # None for one line
    picture_aspect: float = 1  # its width over its height
    code_width: float = SIDE
    code_height: float = _ROOMY_CODE
    tracks: int = 1  # the searches that are shown side by side
    keeps_table: bool = False  # its place holds something that may not be hidden

    @classmethod
    def of(cls, view: AnyView, story: AnyStory) -> "PanelSizes":
        return cls(story.puzzle.size if tables_of(story.puzzle) else _ROWS_FOR_NEIGHBOURS, view.aspect)

    def with_code(self, size: tuple[float, float]) -> "PanelSizes":
        return self._replace(code_width=size[0], code_height=max(size[1], _ROOMY_CODE))

    def with_verdict(self) -> "PanelSizes":
        return self._replace(table_rows=_ROWS_FOR_VERDICT, tracks=2, keeps_table=True)


def is_tall(body: Box) -> bool:
    """Whether panels belong below the picture, rather than beside it."""
    return body.h > body.w


def has_tools_on_top(stage: Box) -> bool:
    """Whether the stage's buttons stand in a row, since a narrow stage cannot spare a column."""
    return stage.w < stage.h


def choice_box(stage: Box, scene: Scene) -> Box | None:
    """Return the place of the button that chooses what to write on a watched program's nodes, if any."""
    if scene.program and len(scene.program.choices) > 1 and stage.w >= _NARROWEST_FOR_CHOICE:
        return stage.inset(8, 6).cut_bottom(28)[0].cut_right(_CHOICE)[0]
    return None


class Page(NamedTuple):
    """The parts of a page. A hidden one is None, and the stage has its room."""

    stage: Box
    code: Box | None
    table: Box | None
    queue: Box | None
    sentence: Box | None

    @classmethod
    def divide(cls, body: Box, hidden: Collection[str], needs: PanelSizes, zoom: float = 1) -> "Page":
        """Share out the body. With text `zoom` times larger, every part keeps its pixels."""
        body, hidden = _scaled(body, zoom), set(hidden) - ({"table"} if needs.keeps_table else set())
        has_panels = not hidden >= {"code", "table"}
        panels = queue = sentence = None
        if "sentence" not in hidden:
            sentence, body = body.cut_bottom(_SENTENCE)
        if has_panels and (height := _height_below(body, hidden, needs)):
            panels, body = body.cut_bottom(height, GUTTER)
        elif has_panels:
            panels, body = body.cut_right(_width_beside(body, needs), GUTTER)
        if "queue" not in hidden:
            queue, body = body.cut_bottom(_QUEUE, GUTTER)
        others = *_share(panels, hidden, needs), queue, sentence
        return cls(_scaled(body, 1 / zoom), *(box and _scaled(box, 1 / zoom) for box in others))

    def tracks(self, count: int) -> list[tuple[Box, Box | None]]:
        """Return the stage and the queue of each search: side by side, or stacked on a tall page."""
        whole = self.stage._replace(h=(self.queue or self.stage).bottom - self.stage.y)
        is_stacked = count == 2 and is_tall(whole)
        parts = whole.cut_top((whole.h - GUTTER) / 2, GUTTER) if is_stacked else whole.columns(count, GUTTER)
        if not self.queue:
            return [(part, None) for part in parts]
        return [part.cut_bottom(self.queue.h, self.queue.y - self.stage.bottom)[::-1] for part in parts]


def _scaled(box: Box, factor: float) -> Box:
    return Box(*(side * factor for side in box))


def _height_below(body: Box, hidden: Collection[str], needs: PanelSizes) -> float:
    """Return the height of the panels if they belong below the picture, or else 0."""
    if needs.tracks == 2 and "code" in hidden:
        return _VERDICT_BELOW if body.h <= _SQUARISH_HEIGHT else body.h * 0.22
    if needs.tracks == 2 and body.h > _SQUARISH_HEIGHT:
        return min(_ROOMY_CODE, body.h * 0.36)
    if not is_tall(body):
        return 0
    left = body.h - body.w / needs.picture_aspect - _STAGE_RIM - _QUEUE
    return clamp(left, max(body.h * 0.2, _LEAST_CODE), body.h * 0.5)


def _width_beside(body: Box, needs: PanelSizes) -> float:
    if needs.tracks == 1:
        return min(needs.code_width, body.w * _WIDEST_SIDE)
    return min(needs.code_width if needs.code_width > SIDE else _NARROW_SIDE, body.w * _WIDEST_SIDE_OF_TWO)


def _share(panels: Box | None, hidden: Collection[str], needs: PanelSizes) -> tuple[Box | None, Box | None]:
    """Return the room for the code and for the table.

    The code can scroll, so it gives way to a short table.
    """
    if panels is None or "table" in hidden:
        return panels, None
    if "code" in hidden:
        return None, panels
    if needs.table_rows is None:
        return panels.cut_bottom(_ONE_LINE, GUTTER)[::-1]
    least, most = table_heights(needs.table_rows)
    if panels.w > panels.h * 1.8 and panels.h < needs.code_height + most:
        return panels.cut_left(panels.w * 0.58, GUTTER)
    room = panels.h - GUTTER
    roomy = min(most, room - needs.code_height)
    tight = min(least, room - _LEAST_CODE)
    height = max(min(max(roomy, tight), room / 2), _LEAST_TABLE)
    table, code = panels.cut_bottom(height, GUTTER)
    return code, table


def draw_stage(
    canvas: Canvas,
    box: Box,
    view: AnyView,
    scene: Scene,
    note: str = "",
    tools: bool = False,
    legend: str = "",
    zoom: float = 1,
) -> list[TableCell]:
    """Draw the view and its legend. A teacher's note covers the legend, so the picture never moves.

    `tools` leaves room for buttons, and `legend` is text to show instead of the colours.
    Returns the cells of a program's tables.
    """
    canvas.card(box, canvas.theme.stage)
    foot, picture = box.cut_bottom(_FOOT / zoom)
    picture = picture.inset(6 / zoom, 0).cut_top(4 / zoom)[1]
    if tools:
        cut = picture.cut_top if has_tools_on_top(box) else picture.cut_right
        picture = cut((TOOLS - 4) / zoom)[1]
    picture, cells = draw_columns(canvas, picture, scene)
    view.draw(canvas, picture, scene)
    if has_choice := bool(tools and choice_box(box, scene)):
        foot = foot.cut_right(_CHOICE, 2 * GUTTER)[1]
    if note:
        draw_note(canvas, foot._replace(h=foot.h + 4 / zoom), note)
    elif legend:
        canvas.paragraph(legend, foot.inset(14, 0), 15, canvas.theme.muted, middle=True)
    else:
        draw_legend(canvas, foot.inset(14, 3), view, legend_of_values(scene, not has_choice))
    return cells


def draw_work(canvas: Canvas, box: Box, view: AnyView, scene: Scene, remark: str | None = None) -> Places:
    """Draw the card with u and the queue, and the result or a remark unless `remark` is None."""
    canvas.card(box)
    state, row = scene.state, box.inset(14, clamp((box.h - _TILE) / 2, 3, 7))
    has_room = remark is not None and box.w > _NARROWEST_FOR_WORDS
    if has_room and scene.program and scene.program.is_over:
        answer, row = row.cut_right(row.w * 0.45, GUTTER)
        draw_output(canvas, answer.inset(0, -4).moved(10, 0), *scene.program.answer)
    elif has_room and (remark or scene.solved):
        row = _draw_beside_queue(canvas, row, scene, remark or "")
    if row.w <= 0:
        return []
    left, queue = row.cut_left(tile_width(canvas, scene) + 20, 16)
    hand = left.cut_left(20)[1]
    canvas.text("u", (left.x + 6, hand.cy - 2), 18, canvas.theme.accent_ink, "bold", CENTRE)
    origin = view.spot(state.v) if state.v != NOBODY else None
    with canvas.clipped(Box(box.x, view.box.y, box.w, box.bottom - view.box.y).inset(1, 0)):
        return draw_queue(canvas, queue, scene, hand, origin if origin and view.box.holds(origin) else None)


def _draw_beside_queue(canvas: Canvas, row: Box, scene: Scene, remark: str) -> Box:
    """Draw the result or the remark at the right. Returns the room left, which a long text takes too."""
    text = scene.story.verdict(scene.state) if scene.solved else remark
    one_line = canvas.width(text, 19, "bold") + 60
    room = row.w - _SHORTEST_QUEUE - tile_width(canvas, scene) / 2
    words, row = row.cut_right(min(one_line, room) if one_line < 1.9 * room else row.w, GUTTER)
    if scene.solved:
        draw_result(canvas, words.inset(0, -3).moved(8, 0), scene)
    else:
        canvas.paragraph(text, words.inset(0, -3), 19, middle=True)
    return row


def draw_table(canvas: Canvas, box: Box, view: AnyView, scene: Scene, table: NodeTable) -> Places:
    """Draw the chosen table. The choice after the kind's own tables is the list of u's neighbours."""
    count = len(tables_of(scene.story.puzzle))
    if count and table.choice < count:
        return table.draw(canvas, box, scene)
    return draw_neighbours(canvas, box, view, scene)


def draw_heading(canvas: Canvas, title: str, subtitle: str, step: int, steps: int) -> Box:
    """Begin a page with no controls. Returns the room below its heading."""
    canvas.clear()
    header, body = canvas.box.inset(MARGIN, 0).cut_top(HEADER)
    count = tr("step {step:,} of {steps:,}", step=step, steps=steps)
    counter, header = header.inset(4, 0).cut_right(canvas.width(count, 16), GUTTER)
    canvas.text(count, (counter.x, counter.cy), 16, canvas.theme.muted)
    draw_title(canvas, header, title, subtitle)
    return body.cut_bottom(4)[1]


def draw_still(
    canvas: Canvas,
    view: AnyView,
    scene: Scene,
    note: str = "",
    remark: str = "",
    hidden: Collection[str] = (),
) -> Page:
    """Draw one step as a page with no controls. `remark` takes the place of the puzzle's summary."""
    story, state = scene.story, scene.state
    subtitle = remark or str(story.puzzle.summary())
    body = draw_heading(canvas, story.title(), subtitle, state.step, state.recording.steps)
    page = Page.divide(body, hidden, PanelSizes.of(view, story).with_code(wanted_size(shown_listing(scene))))
    draw_body(canvas, page, view, scene, note)
    return page


def draw_body(canvas: Canvas, page: Page, view: AnyView, scene: Scene, note: str = "") -> None:
    """Draw each part that the page has."""
    story, state = scene.story, scene.state
    draw_stage(canvas, page.stage, view, scene, note)
    if page.code:
        draw_code(canvas, page.code, scene)
    if page.table:
        draw_table(canvas, page.table, view, scene, NodeTable())
    if page.queue:
        draw_work(canvas, page.queue, view, scene, "")
    if page.sentence:
        is_over = scene.program and scene.program.is_over
        words = (tr("end"), story.verdict(state)) if is_over else (story.tag(state), story.sentence(state))
        draw_sentence(canvas, page.sentence.inset(4, 0), *words)


class Heading(NamedTuple):
    """The name above one of two searches."""

    text: str
    colour: Colour


class DrawnSearch(NamedTuple):
    """One search at one step, with the view that draws it."""

    view: AnyView
    scene: Scene
    heading: Heading | None = None  # in a comparison


def tracks_of(
    words: ComparisonStory, views: Sequence[AnyView], theme: Theme, step: int, progress: float = 1
) -> list[DrawnSearch]:
    """Return the right search and the other one at that step."""
    right, other = (
        Scene(words.story, state, progress if state.step == step else 1)
        for state in words.comparison.states(step)
    )
    other.faults, other.claimed = words.faults(step), words.claimed(step)
    colours = theme.path, theme.tree if words.run.is_contrast else theme.accent_ink
    headings = map(Heading, words.comparison.headings, colours)
    return list(map(DrawnSearch, views, (right, other), headings))


def draw_side_heading(canvas: Canvas, box: Box, heading: Heading | None, scene: Scene) -> Box:
    """Draw the heading, if there is one, and the search's event. Returns the room below."""
    if not heading:
        return box
    head, rest = box.cut_top(HEADING, 4)
    pill, head = head.cut_left(canvas.width(heading.text, 15, "bold") + 28, 10)
    canvas.pill(heading.text, pill, 15, heading.colour, canvas.theme.card)
    canvas.text(event_text(scene), (head.x, head.cy), 17, room=head.w)
    return rest


def event_text(scene: Scene) -> str:
    """Return the search's event in a few words, such as "dequeue 6"."""
    story, state = scene.story, scene.state
    if state.is_at_limit:
        return tr("stopped at the limit")
    return "" if state.node == NOBODY else f"{story.tag(state)} {story.label(state.node)}"


def draw_verdict(canvas: Canvas, box: Box, verdict: Verdict, has_button: bool = False) -> Box:
    """Returns the place that it has left free for a button: below the words, or beside a wide heading."""
    canvas.card(box)
    head, body = box.inset(14, 8).cut_top(HEADING, 2)
    if box.w > 3 * box.h:
        place, head = head.inset(0, -2).cut_right(_BUTTON[0] * has_button)
    else:
        place, body = body.cut_bottom(_BUTTON[1] * has_button)
    canvas.text(verdict.title, (head.x, head.cy), 17, style="bold", room=head.w)
    canvas.paragraph("\n".join(verdict.lines), body, 16)
    return place
