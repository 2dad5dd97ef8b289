"""Draws the headings and the verdict of a page that shows two searches."""

from typing import NamedTuple

from visualizer.i18n import tr
from visualizer.search.events import NOBODY
from visualizer.teaching.comparison import ComparisonStory, Verdict

from .box import Box
from .canvas import Canvas
from .scene import Scene
from .theme import Colour, Theme

HEADING = 26
_BUTTON = 240, 32


def scenes_of(words: ComparisonStory, step: int, progress: float = 1) -> tuple[Scene, Scene]:
    right, other = (
        Scene(words.story, state, progress if state.step == step else 1)
        for state in words.comparison.states(step)
    )
    other.faults, other.claimed = words.faults(step), words.claimed(step)
    return right, other


class Heading(NamedTuple):
    """The name above one of two searches."""

    text: str
    colour: Colour


def headings_of(words: ComparisonStory, theme: Theme) -> tuple[Heading, Heading]:
    right, other = words.comparison.headings
    colour = theme.tree if words.run.is_contrast else theme.accent_ink
    return Heading(right, theme.path), Heading(other, colour)


def draw_side_heading(canvas: Canvas, box: Box, heading: Heading, scene: Scene) -> Box:
    """Draw the heading and the search's event. Returns the room below."""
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
