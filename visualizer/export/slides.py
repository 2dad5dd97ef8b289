"""Exports slides: a title, a page for each step, and the result."""

from typing import BinaryIO

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import PAGE, Canvas, page_scale
from visualizer.drawing.page import MARGIN, draw_stage
from visualizer.i18n import Message, tr
from visualizer.search.events import PHASE
from visualizer.search.state import State

from .context import ExportContext
from .vector import IMAGE_SCALE, MOST_SHAPES_A_PAGE, PdfPage, VectorCanvas

MOST_SLIDES = 150
_EDGE = 56


def write(context: ExportContext, file: BinaryIO) -> None:
    title, pages = context.story.title(), _slides(context)
    context.release()
    from .vector.pdf import write_pdf  # this late, so that it is never in memory beside a long recording

    write_pdf(pages, title, file)


def _slides(context: ExportContext) -> list[PdfPage]:
    steps, remark = context.selection(MOST_SLIDES)
    canvas = _new_slide(context)
    _draw_title(canvas, context, remark)
    pages = [canvas.page(context.story.title())]
    for step in context.progress_through(steps):
        canvas = _new_slide(context)
        context.draw_page(canvas, step, remark)
        pages.append(canvas.page(_bookmark(context.state(step))))
    canvas = _new_slide(context)
    _draw_result(canvas, context)
    return [*pages, canvas.page(tr("Result"))]


def _new_slide(context: ExportContext) -> VectorCanvas:
    size = context.request.size or PAGE
    scale = page_scale(size)
    image_scale = scale if context.request.size else IMAGE_SCALE
    canvas = VectorCanvas(context.theme, (size[0] / scale, size[1] / scale), MOST_SHAPES_A_PAGE, image_scale)
    canvas.clear()
    return canvas


def _bookmark(state: State) -> str:
    if state.kind == PHASE:
        return tr("Search {n}", n=state.subject + 1)
    return tr("Level {d}", d=state.d(state.u)) if state.begins_level else ""


def _draw_title(canvas: Canvas, context: ExportContext, remark: Message | None) -> None:
    story, theme = context.story, context.theme
    stage, words = canvas.box.inset(_EDGE).cut_right(canvas.box.w * 0.54, 40)
    stage = Box.around(stage.centre, stage.w, min(stage.h, stage.w * 0.75))
    draw_stage(canvas, stage, context.whole_view, context.scene(context.state(0)))
    if remark:
        foot, words = words.cut_bottom(48)
        canvas.paragraph(str(remark), foot, 17, theme.muted, middle=True)
    words = _below(words, stage.y - words.y + 8)
    canvas.text(tr("Breadth-first search"), (words.x, words.y + 12), 22, theme.accent_ink, "bold")
    words = _below(words, 36)
    taken = canvas.paragraph(story.title(), words.cut_top(140)[0], 50, style="bold")
    words = _below(words, taken + 2)
    taken = canvas.paragraph(context.subtitle, words, 20, theme.muted)
    rule, words = _below(words, taken + 24).cut_top(4, 24)
    canvas.fill(rule.cut_left(72)[0], theme.accent)
    taken = canvas.paragraph(story.task(), words.cut_top(130)[0], 24)
    words = _below(words, taken + 18)
    canvas.paragraph(story.teachers_note(context.puzzle.note), words, 20, theme.muted)


def _below(box: Box, height: float) -> Box:
    """Return what is left of the box under a strip of that height."""
    return box.cut_top(height)[1]


def _draw_result(canvas: Canvas, context: ExportContext) -> None:
    words, stage = canvas.box.inset(_EDGE, MARGIN * 2).cut_top(context.result_height, 8)
    context.draw_result(canvas, stage)
    canvas.text(tr("Result"), (words.x, words.y + 12), 22, context.theme.accent_ink, "bold")
    canvas.paragraph(context.result(), _below(words, 28), 30, style="bold", middle=True)
