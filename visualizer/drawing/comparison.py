"""Draws the headings and the verdict of a page that shows two searches."""

from collections.abc import Sequence
from typing import NamedTuple

from visualizer.i18n import tr
from visualizer.search.events import NOBODY
from visualizer.teaching.comparison import ComparisonStory, Verdict

from .box import Box
from .canvas import Canvas
from .scene import Scene
from .theme import Colour, Theme
from .views import AnyView

HEADING = 26
_BUTTON = 240, 32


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
