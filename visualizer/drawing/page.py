"""A whole page: how it is divided, and the lesson that is drawn into the parts."""

from collections.abc import Collection
from typing import NamedTuple

from visualizer.i18n import localize, tr
from visualizer.search.events import NOBODY
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.story import AnyStory

from .box import Box, clamp
from .canvas import CENTRE, Canvas
from .panels import Places
from .panels.code import draw_code, shown_listing, wanted_size
from .panels.columns import TableCell, draw_columns
from .panels.neighbours import draw_neighbours
from .panels.queue import draw_queue, tile_width
from .panels.table import Table, table_heights
from .panels.words import (
    draw_checks,
    draw_legend,
    draw_note,
    draw_result,
    draw_sentence,
    draw_title,
    legend_of_values,
    note_height,
)
from .scene import Scene
from .views import AnyView

GUTTER, MARGIN, HEADER, SIDE = 12, 16, 56, 368
_ROW, _LEGEND, _TOOLS, _SENTENCE = 44, 32, 44, 52
_CHOICE = 190
_WIDEST_SIDE = 0.6  # as a share of the page
_LEAST_CODE, _ROOMY_CODE, _LEAST_TABLE = 262, 320, 110
_STAGE_RIM = 150  # the height on a stage that is not picture: headings, rulers, the legend and a note
_LEGEND_BESIDE_NOTE = 200
_MOST_NOTES_MEASURED = 50
_MOST_KEPT_FOR_NOTES = 0.2  # as a share of the stage


class Needs(NamedTuple):
    """How much room the parts can use. What one does not use goes to the others."""

    table_rows: int | None = None  # None for the few lines of a puzzle's running totals
    picture_aspect: float = 1  # its width over its height
    code_width: float = SIDE
    code_height: float = _ROOMY_CODE

    @classmethod
    def of(cls, view: AnyView, story: AnyStory, recording: Recording) -> "Needs":
        has_totals = story.totals(State(recording, 0)) is not None
        return cls(None if has_totals else story.puzzle.size, view.aspect)

    def with_code(self, size: tuple[float, float]) -> "Needs":
        return self._replace(code_width=size[0], code_height=max(size[1], _ROOMY_CODE))


_USUAL_NEEDS = Needs(table_rows=8)


def is_tall(body: Box) -> bool:
    """Whether panels belong below the picture, rather than beside it."""
    return body.h > body.w


def has_tools_on_top(stage: Box) -> bool:
    """A narrow stage cannot spare a column for its buttons."""
    return stage.w < stage.h


def queue_rows(scene: Scene) -> int:
    """A watched program has no row of neighbours, and its verdict takes two."""
    if scene.program:
        return 3 if scene.program.is_over else 1
    return 2


def choice_box(stage: Box) -> Box:
    """Return the place of the button that chooses what to write on a watched program's nodes."""
    return stage.inset(8, 5).cut_bottom(_LEGEND - 4)[0].cut_right(min(_CHOICE, stage.w / 3))[0]


class Page(NamedTuple):
    """The parts of a page. A hidden one is None, and the stage has its room."""

    stage: Box
    code: Box | None
    table: Box | None
    queue: Box | None
    sentence: Box | None

    @classmethod
    def divide(
        cls, body: Box, hidden: Collection[str] = (), queue_rows: int = 2, needs: Needs = _USUAL_NEEDS
    ) -> "Page":
        queue_height = 0 if "queue" in hidden else queue_rows * (_ROW + 8) + 10
        has_panels = "code" not in hidden or "table" not in hidden
        # Totals alone are too small to be worth a column, so they share the queue's row.
        is_totals_alone = "code" in hidden and needs.table_rows is None and queue_height > 2 * _ROW
        panels = queue = sentence = None
        if has_panels and is_tall(body):
            panels, body = body.cut_bottom(_height_below(body, queue_height, needs), GUTTER)
        if "sentence" not in hidden:
            sentence, body = body.cut_bottom(_SENTENCE, 6)
        if has_panels and not panels and not is_totals_alone:
            panels, body = body.cut_right(min(needs.code_width, body.w * _WIDEST_SIDE), GUTTER)
        if queue_height:
            queue, body = body.cut_bottom(queue_height, GUTTER)
        if has_panels and queue and not panels:
            panels, queue = queue.cut_right(min(SIDE, queue.w * 0.28), GUTTER)
        return cls(body, *_share(panels, hidden, needs), queue, sentence)

    @classmethod
    def column(cls, body: Box, hidden: Collection[str], picture_aspect: float) -> "Page":
        """One part below another, as far down as they reach, for a phone. It has no sentence."""
        parts: dict[str, Box | None] = dict.fromkeys(("code", "table", "queue", "sentence"))
        picture = body.w / clamp(picture_aspect, 1.25, 2)
        stage, body = body.cut_top(picture + _LEGEND, 8)
        for name, height in (("queue", _ROW + 18), ("code", 290), ("table", 220)):
            if name not in hidden:
                parts[name], body = body.cut_top(height, 8)
        return cls(stage, **parts)


def _height_below(body: Box, queue_height: float, needs: Needs) -> float:
    """For the panels of a tall page: what the picture leaves, which is between a fifth and a half."""
    picture = body.w / needs.picture_aspect + _STAGE_RIM
    left = body.h - picture - queue_height - _SENTENCE
    return clamp(left, max(body.h * 0.2, _LEAST_CODE), body.h * 0.5)


def _share(panels: Box | None, hidden: Collection[str], needs: Needs) -> tuple[Box | None, Box | None]:
    """The room for the code and for the table. The code can scroll, so it gives way to a short table."""
    if panels is None or "table" in hidden:
        return panels, None
    if "code" in hidden:
        return None, panels
    least, most = table_heights(needs.table_rows)
    if panels.w > 2 * SIDE and panels.h < needs.code_height + most:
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
    note: str | None = None,
    tools: bool = False,
    legend: str = "",
) -> list[TableCell]:
    """The view with its legend, and a teacher's note beside that.

    With a `note` of None there will never be one. `tools` leaves room for buttons,
    and `legend` is text to show instead of the colours. Returns the cells of a program's tables.
    """
    canvas.card(box, canvas.theme.stage)
    inner = box.inset(6, 3)
    foot, picture = inner.cut_bottom(_foot_height(canvas, inner, scene, note))
    if tools:
        cut = picture.cut_top if has_tools_on_top(box) else picture.cut_right
        picture = cut(_TOOLS - 6)[1]
    picture, cells = draw_columns(canvas, picture, scene)
    view.draw(canvas, picture, scene)
    if has_choice := bool(tools and scene.program and len(scene.program.choices) > 1):
        foot = foot.cut_right(choice_box(box).w)[1]
    if note:
        beside, place = foot.cut_bottom(3)[1].cut_left(_LEGEND_BESIDE_NOTE)
        draw_legend(canvas, beside.inset(8, 0), view, is_stacked=True)
        draw_note(canvas, place, note)
    elif legend:
        canvas.paragraph(legend, foot.inset(8, 0), 15, canvas.theme.muted, middle=True)
    else:
        draw_legend(
            canvas, foot.cut_bottom(_LEGEND)[0].inset(8, 0), view, legend_of_values(scene, not has_choice)
        )
    return cells


def _foot_height(canvas: Canvas, stage: Box, scene: Scene, note: str | None) -> float:
    """Room for the longest note, so that the picture never moves. A low stage cannot spare that."""
    pauses = scene.story.puzzle.pauses[:_MOST_NOTES_MEASURED] if note is not None else ()
    width = stage.w - _LEGEND_BESIDE_NOTE
    longest = max((note_height(canvas, localize(pause.note), width) for pause in pauses), default=_LEGEND)
    return longest if note or longest <= stage.h * _MOST_KEPT_FOR_NOTES else _LEGEND


def draw_work(canvas: Canvas, box: Box, view: AnyView, scene: Scene, remark: str = "") -> Places:
    """The card with u and the queue. A second row, if it fits, has the neighbours, result or remark."""
    canvas.card(box)
    state, inner = scene.state, box.inset(14, 9)
    queue, above = inner.cut_bottom(_ROW, 8)
    left, queue = queue.cut_left(tile_width(canvas, scene) + 20, 16)
    hand = left.cut_left(20)[1]
    places: Places = []
    if above.h > 0 and scene.solved:
        draw_result(canvas, above, scene)
    elif above.h > _ROW and scene.program:
        draw_checks(canvas, above, scene, remark)
    elif above.h > 0 and remark:
        canvas.paragraph(remark, above, 18, middle=True)
    elif above.h > 0:
        places = draw_neighbours(canvas, above.cut_left(left.w, 16)[1], view, scene)
        hand = Box.around((hand.cx, inner.cy), hand.w, hand.h)
    canvas.text("u", (left.x + 6, hand.cy - 2), 18, canvas.theme.accent_ink, "bold", CENTRE)
    origin = view.spot(state.v) if state.v != NOBODY else None
    with canvas.clipped(Box(box.x, view.box.y, box.w, box.bottom - view.box.y).inset(1, 0)):
        return places + draw_queue(
            canvas, queue, scene, hand, origin if origin and view.box.holds(origin) else None
        )


def draw_heading(canvas: Canvas, title: str, subtitle: str, step: int, steps: int) -> Box:
    """Begin a page with no controls. Returns the room below its heading."""
    canvas.clear()
    header, body = canvas.box.inset(MARGIN, 0).cut_top(HEADER)
    count = tr("step {step:,} of {steps:,}", step=step, steps=steps)
    counter, header = header.inset(4, 0).cut_right(canvas.width(count, 16), GUTTER)
    canvas.text(count, (counter.x, counter.cy), 16, canvas.theme.muted)
    draw_title(canvas, header, title, subtitle)
    return body.cut_bottom(8)[1]


def draw_still(
    canvas: Canvas,
    view: AnyView,
    scene: Scene,
    note: str | None = "",
    remark: str = "",
    hidden: Collection[str] = (),
) -> Page:
    """One step as a page with no controls. `remark` takes the place of the puzzle's summary."""
    story, state = scene.story, scene.state
    subtitle = remark or str(story.puzzle.summary())
    body = draw_heading(canvas, story.title(), subtitle, state.step, state.recording.steps)
    needs = Needs.of(view, story, state.recording).with_code(wanted_size(shown_listing(scene)))
    page = Page.divide(body, hidden, queue_rows(scene), needs)
    draw_body(canvas, page, view, scene, note)
    return page


def draw_body(canvas: Canvas, page: Page, view: AnyView, scene: Scene, note: str | None) -> None:
    """Each part that the page has."""
    story, state = scene.story, scene.state
    draw_stage(canvas, page.stage, view, scene, note)
    if page.code:
        draw_code(canvas, page.code, scene)
    if page.table:
        Table().draw(canvas, page.table, scene)
    if page.queue:
        draw_work(canvas, page.queue, view, scene)
    if page.sentence:
        draw_sentence(canvas, page.sentence.inset(4, 0), story.tag(state), story.sentence(state))
