"""A whole page: how it is divided, and the lesson that is drawn into the parts."""

from collections.abc import Collection
from typing import NamedTuple

from visualizer.i18n import localize, tr
from visualizer.search.events import NOBODY

from .box import Box
from .canvas import CENTRE, Canvas
from .panels import Places
from .panels.code import draw_code
from .panels.neighbours import draw_neighbours
from .panels.queue import draw_queue, tile_width
from .panels.table import Table
from .panels.words import draw_legend, draw_note, draw_result, draw_sentence, draw_title, note_height
from .scene import Scene
from .views import AnyView

GUTTER, MARGIN, HEADER, SIDE = 12, 16, 56, 368
_ROW, _LEGEND, _TOOLS = 44, 32, 44


class Page(NamedTuple):
    """The parts of a page. A hidden one is None, and the stage has its room."""

    stage: Box
    code: Box | None
    table: Box | None
    queue: Box | None
    sentence: Box | None

    @classmethod
    def divide(cls, body: Box, hidden: Collection[str] = (), queue_rows: int = 2) -> "Page":
        code = table = queue = sentence = None
        if "sentence" not in hidden:
            sentence, body = body.cut_bottom(52, 6)
        if "code" not in hidden or "table" not in hidden:
            side, body = body.cut_right(min(SIDE, body.w * 0.34), GUTTER)
            if "code" in hidden:
                table = side
            elif "table" in hidden:
                code = side
            else:
                code, table = side.cut_top(min(290, side.h * 0.58), GUTTER)
        if "queue" not in hidden:
            queue, body = body.cut_bottom(queue_rows * (_ROW + 8) + 10, GUTTER)
        return cls(body, code, table, queue, sentence)

    @classmethod
    def column(cls, body: Box, hidden: Collection[str] = ()) -> "Page":
        """One part below another, as far down as they reach, for a phone. It has no sentence."""
        parts: dict[str, Box | None] = dict.fromkeys(("code", "table", "queue", "sentence"))
        stage, body = body.cut_top(body.w * 0.85, 8)
        for name, height in (("queue", _ROW + 18), ("code", 290), ("table", 220)):
            if name not in hidden:
                parts[name], body = body.cut_top(height, 8)
        return cls(stage, **parts)


def draw_stage(
    canvas: Canvas,
    box: Box,
    view: AnyView,
    scene: Scene,
    note: str | None = None,
    tools: bool = False,
    legend: str = "",
) -> None:
    """The view with its legend, or a teacher's note in its place.

    With a `note` of None there will never be one. `tools` leaves room for buttons,
    and `legend` is text to show instead of the colours.
    """
    canvas.card(box, canvas.theme.stage)
    # A note never covers the picture, and the picture never moves, so there is always room for the longest.
    notes = [localize(pause.note) for pause in scene.story.puzzle.pauses[:50]] if note is not None else []
    foot, picture = box.inset(6, 3).cut_bottom(
        max([_LEGEND, *(note_height(canvas, text, box.w - 12) for text in notes)])
    )
    view.draw(canvas, picture.cut_right(_TOOLS - 6)[1] if tools else picture, scene)
    if note:
        draw_note(canvas, foot.cut_bottom(3)[1], note)
    elif legend:
        canvas.paragraph(legend, foot.inset(8, 0), 15, canvas.theme.muted, middle=True)
    else:
        draw_legend(canvas, foot.cut_bottom(_LEGEND)[0].inset(8, 0), view.far, view.unseen)


def draw_work(canvas: Canvas, box: Box, view: AnyView, scene: Scene, remark: str = "") -> Places:
    """The card with u and the queue. A second row, if it fits, has the neighbours, result or remark."""
    canvas.card(box)
    state, inner = scene.state, box.inset(14, 9)
    queue, above = inner.cut_bottom(_ROW, 8)
    left, queue = queue.cut_left(tile_width(canvas, scene) + 20, 16)
    hand = left.cut_left(20)[1]
    places: Places = []
    if above.h > 0 and scene.solved:
        draw_result(canvas, above, scene.story.verdict(state))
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
    page = Page.divide(
        draw_heading(canvas, story.title(), subtitle, state.step, state.recording.steps), hidden
    )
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
