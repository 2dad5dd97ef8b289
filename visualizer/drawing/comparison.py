"""The parts of a page that shows another search beside the right one."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from visualizer.i18n import tr
from visualizer.search.events import NOBODY
from visualizer.teaching.comparison_story import ComparisonStory, Verdict

from .box import Box
from .canvas import Canvas
from .page import GUTTER, SIDE, draw_stage, draw_work, is_tall
from .scene import Scene
from .views import AnyView

HEADING, QUEUE = 26, 62
_CODE_HEIGHT, _NARROW_SIDE = 340, 320
_SQUARISH_HEIGHT = 620
_WIDEST_SIDE = 0.4  # as a share of the page


class ComparisonPage(NamedTuple):
    columns: list[Box]  # of the right search, and of the other
    code: Box | None
    verdict: Box
    sentence: Box | None

    @classmethod
    def divide(cls, body: Box, hidden: Collection[str] = (), code_width: float = SIDE) -> "ComparisonPage":
        """A wide page has the code and the verdict at its side, and any other in a row below."""
        is_stacked, is_wide = is_tall(body), body.h <= _SQUARISH_HEIGHT
        sentence = None
        if "sentence" not in hidden:
            sentence, body = body.cut_bottom(52, 6)
        has_code = "code" not in hidden
        code, verdict, body = (_panels_beside if is_wide else _panels_below)(body, has_code, code_width)
        columns = list(body.cut_top((body.h - GUTTER) / 2, GUTTER)) if is_stacked else body.columns(2, GUTTER)
        return cls(columns, code, verdict, sentence)


def _panels_beside(body: Box, has_code: bool, code_width: float) -> tuple[Box | None, Box, Box]:
    """The room for the code, the verdict and the two searches."""
    if has_code and code_width > SIDE:
        width = min(code_width, body.w * _WIDEST_SIDE)
    else:
        width = min(_NARROW_SIDE, body.w * 0.3)
    side, body = body.cut_right(width, GUTTER)
    if not has_code:
        return None, side, body
    code, verdict = side.cut_top(min(_CODE_HEIGHT, side.h * 0.54), GUTTER)
    return code, verdict, body


def _panels_below(body: Box, has_code: bool, code_width: float) -> tuple[Box | None, Box, Box]:
    row, body = body.cut_bottom(min(_CODE_HEIGHT, body.h * (0.32 if has_code else 0.22)), GUTTER)
    if not has_code:
        return None, row, body
    code, verdict = row.cut_left(min(code_width, row.w * 0.6), GUTTER)
    return code, verdict, body


def scenes_of(words: ComparisonStory, step: int, progress: float = 1) -> tuple[Scene, Scene]:
    right, other = (
        Scene(words.story, state, progress if state.step == step else 1)
        for state in words.comparison.states(step)
    )
    other.faults, other.claimed = words.faults(step), words.claimed(step)
    return right, other


def draw_side_heading(canvas: Canvas, box: Box, words: ComparisonStory, side: int, scene: Scene) -> Box:
    """Whose search it is, and its event. Side 0 is the right one. Returns the room below."""
    theme, state = canvas.theme, scene.state
    heading = words.comparison.headings[side]
    colours = theme.path, theme.tree if words.run.is_contrast else theme.accent_ink
    head, rest = box.cut_top(HEADING, 4)
    pill, head = head.cut_left(canvas.width(heading, 15, "bold") + 28, 10)
    canvas.pill(heading, pill, 15, colours[side], theme.card)
    if state.is_at_limit:
        canvas.text(tr("stopped at the limit"), (head.x, head.cy), 17, room=head.w)
    elif state.node != NOBODY:
        event = f"{scene.story.tag(state)} {scene.story.label(state.node)}"
        canvas.text(event, (head.x, head.cy), 17, room=head.w)
    return rest


def draw_side(
    canvas: Canvas, box: Box, view: AnyView, scene: Scene, with_queue: bool = True, tools: bool = False
) -> Box:
    """One search's picture and queue. Returns where its stage is."""
    queue, stage = box.cut_bottom(QUEUE, 8) if with_queue else (None, box)
    draw_stage(canvas, stage, view, scene, tools=tools)
    if queue:
        draw_work(canvas, queue, view, scene)
    return stage


def code_scene(other: Scene) -> Scene:
    """The other search's scene for the code panel, which knows only the right search's values."""
    return replace(other, explained=False)


def draw_verdict(canvas: Canvas, box: Box, verdict: Verdict, foot: float = 0) -> Box:
    """Returns a strip of the height `foot` that it has left free, for a button."""
    canvas.card(box)
    head, body = box.inset(14, 10).cut_top(HEADING, 2)
    canvas.text(verdict.title, (head.x, head.cy), 17, style="bold", room=head.w)
    strip, body = body.cut_bottom(foot, 4 if foot else 0)
    canvas.paragraph("\n".join(verdict.lines), body, 16)
    return strip
