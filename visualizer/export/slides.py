"""Slides: a title, a page for each step with its sentence as real text, and the result."""

from typing import BinaryIO

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.page import MARGIN, draw_stage
from visualizer.drawing.panels.words import SENTENCE_SIZE, draw_tag
from visualizer.drawing.scene import Scene
from visualizer.i18n import Message, tr
from visualizer.search.events import DEQUEUE, PHASE
from visualizer.search.state import State

from .lesson import Lesson
from .paper import Paper

MOST_SLIDES = 150
_USUAL_SIZE = 1920, 1080
_EDGE = 56


def write(lesson: Lesson, file: BinaryIO) -> None:
    paper = _slides(lesson)
    lesson.release()
    paper.save(file)


def _slides(lesson: Lesson) -> Paper:
    steps, remark = lesson.selection(MOST_SLIDES)
    canvas = Canvas.blank(lesson.request.size or _USUAL_SIZE, lesson.theme)
    paper = Paper((canvas.box.w, canvas.box.h), lesson.theme, lesson.story.title())
    _title(paper, canvas, lesson, remark)
    for state in lesson.states(steps):
        paper.new_page(_bookmark(state))
        page = lesson.draw(canvas, state, remark, sentence=False)
        assert page.sentence
        room = draw_tag(canvas, page.sentence.inset(4, 0), lesson.story.tag(state))
        paper.picture(canvas, paper.box)
        paper.paragraph(lesson.story.sentence(state), room, SENTENCE_SIZE, middle=True)
    _result(paper, canvas, lesson)
    return paper


def _bookmark(state: State) -> str:
    if state.kind == PHASE:
        return tr("Search {n}", n=state.subject + 1)
    if state.kind == DEQUEUE and state.ledger.level_at[d := state.d(state.u)] == state.step:
        return tr("Level {d}", d=d)
    return ""


def _title(paper: Paper, canvas: Canvas, lesson: Lesson, remark: Message | None) -> None:
    story, theme = lesson.story, lesson.theme
    paper.new_page(story.title())
    stage, words = paper.box.inset(_EDGE).cut_right(paper.box.w * 0.54, 40)
    stage = Box.around(stage.centre, stage.w, min(stage.h, stage.w * 0.75))
    _stage(paper, canvas, lesson, stage, lesson.state(0))
    if remark:
        foot, words = words.cut_bottom(48)
        paper.paragraph(str(remark), foot, 17, theme.muted, middle=True)
    words = words.cut_top(stage.y - words.y + 8)[1]
    paper.text(tr("Breadth-first search"), (words.x, words.y + 12), 22, theme.accent_ink, "bold")
    words = words.cut_top(36)[1]
    taken = paper.paragraph(story.title(), words.cut_top(140)[0], 50, style="bold")
    words = words.cut_top(taken, 2)[1]
    taken = paper.paragraph(str(lesson.puzzle.summary()), words, 20, theme.muted)
    rule, words = words.cut_top(taken, 24)[1].cut_top(4, 24)
    paper.fill(rule.cut_left(72)[0], theme.accent)
    words = words.cut_top(paper.paragraph(story.task(), words.cut_top(130)[0], 24), 18)[1]
    paper.paragraph(story.teachers_note(lesson.puzzle.note), words, 20, theme.muted)


def _result(paper: Paper, canvas: Canvas, lesson: Lesson) -> None:
    paper.new_page(tr("Result"))
    words, stage = paper.box.inset(_EDGE, MARGIN * 2).cut_top(104, 8)
    _stage(paper, canvas, lesson, stage, lesson.at_rest())
    paper.text(tr("Result"), (words.x, words.y + 12), 22, lesson.theme.accent_ink, "bold")
    paper.paragraph(lesson.story.verdict(lesson.final), words.cut_top(28)[1], 34, style="bold", middle=True)


def _stage(paper: Paper, canvas: Canvas, lesson: Lesson, box: Box, state: State) -> None:
    canvas.surface.fill(lesson.theme.background)
    view = lesson.view if lesson.request.shows_variant and state.step else lesson.whole_view
    draw_stage(canvas, box, view, Scene(lesson.story, state))
    paper.picture(canvas, paper.box)
