"""Draws a watched program's own values: on its nodes, and as columns beside its graph."""

from visualizer.search.events import Node

from .box import Box, Point, clamp
from .canvas import CENTRE, Canvas
from .scene import Scene
from .theme import Colour, mix


def draw_value(canvas: Canvas, scene: Scene, node: Node, box: Box, ink: Colour | None = None) -> None:
    """Write it in that ink, or with no ink on a tag. One that has just been written is in the accent."""
    program, theme = scene.program, canvas.theme
    if not program or not (value := program.value_on(node)):
        return
    size = canvas.size_to_fit(value.text, box.h * 0.85, box.w, "bold")
    width = clamp(canvas.width(value.text, size, "bold") + size * 0.4, box.h, box.w + 4)
    tag = Box.around(box.centre, width, box.h)
    if program.is_new(node):
        canvas.rounded(tag, 4, theme.accent_ink)
        ink = theme.card
    elif ink is None:
        canvas.rounded(tag, 4, theme.card, theme.edge)
        ink = theme.muted if value.is_initial else theme.ink
    elif value.is_initial:
        ink = mix(ink, theme.edge, 0.7)
    canvas.text(
        value.text, box.centre, size, ink, "regular" if value.is_initial else "bold", CENTRE, box.w + 4
    )
    if value.moves is not None:
        draw_true_count(canvas, (tag.right + 2, tag.y), str(value.moves), clamp(box.h * 0.6, 11, 17))


def draw_true_count(canvas: Canvas, centre: Point, text: str = "n", size: float = 13) -> None:
    """Mark a number that is not the count of moves, with that count."""
    theme, text = canvas.theme, f"≠{text}"
    box = Box.around(centre, canvas.width(text, size, "bold") + 6, size + 3)
    canvas.rounded(box, box.h / 2, theme.soft, theme.accent)
    canvas.text(text, centre, size, theme.accent_ink, "bold", CENTRE)
