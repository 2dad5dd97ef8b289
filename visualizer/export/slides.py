"""Slides: a title, a page for each step with its sentence as real text, and the result."""

from typing import BinaryIO

from visualizer.drawing.backends.pixels import PixelCanvas
from visualizer.drawing.box import Box
from visualizer.drawing.page import MARGIN, draw_stage
from visualizer.drawing.panels.words import SENTENCE_SIZE, draw_tag
from visualizer.drawing.scene import Scene
from visualizer.i18n import Message, tr
from visualizer.search.events import PHASE
from visualizer.search.state import State

from .context import ExportContext
from .paper import Paper

MOST_SLIDES = 150
_USUAL_SIZE = 1920, 1080
_EDGE = 56


def write(context: ExportContext, file: BinaryIO) -> None:
    paper = _slides(context)
    context.release()
    paper.save(file)


def _slides(context: ExportContext) -> Paper:
    steps, remark = context.selection(MOST_SLIDES)
    canvas = PixelCanvas.blank(context.request.size or _USUAL_SIZE, context.theme)
    paper = Paper((canvas.box.w, canvas.box.h), context.theme, context.story.title())
    _title(paper, canvas, context, remark)
    for state in context.states(steps):
        paper.new_page(_bookmark(state))
        page = context.draw(canvas, state, remark)
        assert page.sentence
        canvas.fill(page.sentence, context.theme.background)
        room = draw_tag(canvas, page.sentence.inset(4, 0), context.story.tag(state))
        paper.picture(canvas, paper.box)
        paper.paragraph(context.story.sentence(state), room, SENTENCE_SIZE, middle=True)
    _result(paper, canvas, context)
    return paper


def _bookmark(state: State) -> str:
    if state.kind == PHASE:
        return tr("Search {n}", n=state.subject + 1)
    if state.begins_level:
        return tr("Level {d}", d=state.d(state.u))
    return ""


def _title(paper: Paper, canvas: PixelCanvas, context: ExportContext, remark: Message | None) -> None:
    story, theme = context.story, context.theme
    paper.new_page(story.title())
    stage, words = paper.box.inset(_EDGE).cut_right(paper.box.w * 0.54, 40)
    stage = Box.around(stage.centre, stage.w, min(stage.h, stage.w * 0.75))
    _stage(paper, canvas, context, stage, context.state(0))
    if remark:
        foot, words = words.cut_bottom(48)
        paper.paragraph(str(remark), foot, 17, theme.muted, middle=True)
    words = words.cut_top(stage.y - words.y + 8)[1]
    paper.text(tr("Breadth-first search"), (words.x, words.y + 12), 22, theme.accent_ink, "bold")
    words = words.cut_top(36)[1]
    taken = paper.paragraph(story.title(), words.cut_top(140)[0], 50, style="bold")
    words = words.cut_top(taken, 2)[1]
    taken = paper.paragraph(str(context.puzzle.summary()), words, 20, theme.muted)
    rule, words = words.cut_top(taken, 24)[1].cut_top(4, 24)
    paper.fill(rule.cut_left(72)[0], theme.accent)
    words = words.cut_top(paper.paragraph(story.task(), words.cut_top(130)[0], 24), 18)[1]
    paper.paragraph(story.teachers_note(context.puzzle.note), words, 20, theme.muted)


def _result(paper: Paper, canvas: PixelCanvas, context: ExportContext) -> None:
    paper.new_page(tr("Result"))
    words, stage = paper.box.inset(_EDGE, MARGIN * 2).cut_top(104, 8)
    _stage(paper, canvas, context, stage, context.at_rest())
    paper.text(tr("Result"), (words.x, words.y + 12), 22, context.theme.accent_ink, "bold")
    paper.paragraph(context.story.verdict(context.final), words.cut_top(28)[1], 34, style="bold", middle=True)


def _stage(paper: Paper, canvas: PixelCanvas, context: ExportContext, box: Box, state: State) -> None:
    canvas.surface.fill(context.theme.background)
    view = context.view if context.request.shows_variant and state.step else context.whole_view
    draw_stage(canvas, box, view, Scene(context.story, state))
    paper.picture(canvas, paper.box)
