"""Draws a watched program's own values: on its nodes, and as columns beside its graph."""

from typing import NamedTuple

from visualizer.model.program_data import ValueSource
from visualizer.search.events import NOBODY, Node

from .box import Box, Point, clamp
from .canvas import CENTRE, Canvas
from .scene import Scene
from .theme import Colour, mix

_WIDTH, _LOWEST_ROW, _HIGHEST_ROW = 68, 21, 30
_LARGEST_SHARE = 0.4  # of the stage
_NARROWEST_STAGE = 480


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


class TableCell(NamedTuple):
    box: Box
    node: Node
    column: ValueSource


def draw_columns(canvas: Canvas, stage: Box, scene: Scene) -> tuple[Box, list[TableCell]]:
    """Draw those that fit at the left, with the rows around the current one. Return the room that is left."""
    program, theme, puzzle = scene.program, canvas.theme, scene.story.puzzle
    if not program or not program.has_graph or stage.w < _NARROWEST_STAGE:
        return stage, []
    tables = sorted(
        (each for each in program.choices if each.is_table), key=lambda each: each is not program.shown
    )
    fitting = tables[: max(int(stage.w * _LARGEST_SHARE / _WIDTH) - 1, 0)]
    if not (columns := [each for each in program.choices if each in fitting]):
        return stage, []
    card, stage = stage.cut_left(_WIDTH * (len(columns) + 1) + 8)
    count = min(puzzle.size, max(int((card.h - 14) // _LOWEST_ROW) - 1, 1))
    height = min((card.h - 14) / (count + 1), _HIGHEST_ROW)
    card = card.moved(0, 3).cut_top((count + 1) * height + 8)[0]
    canvas.card(card)
    current = scene.state.last_found if scene.state.node == NOBODY else scene.state.node
    first = int(clamp(current // count * count, 0, puzzle.size - count))

    def write(text: str, box: Box, ink: tuple[int, int, int]) -> None:
        canvas.text(text, box.centre, canvas.size_to_fit(text, 16, box.w - 4), ink, align=CENTRE, room=box.w)

    row, cells = card.inset(4).cut_top(height)[0], []
    for column, box in zip(columns, row.columns(len(columns) + 1)[1:], strict=True):
        write(
            str(column.name).rpartition(".")[2], box, theme.tree if column is program.shown else theme.muted
        )
    for node in range(first, first + count):
        row = row.moved(0, height)
        if node in (scene.state.node, scene.hover):
            canvas.rounded(row, 6, theme.soft if node == scene.state.node else theme.stage)
        name, *boxes = row.columns(len(columns) + 1)
        write(puzzle.name(node), name, theme.muted)
        for column, box in zip(columns, boxes, strict=True):
            cells.append(TableCell(box, node, column))
            if value := program.value(node, column):
                if is_new := program.is_new(node, column):
                    canvas.rounded(box.inset(2, 1), 5, theme.accent_ink)
                write(
                    value.text, box, theme.card if is_new else theme.edge if value.is_initial else theme.ink
                )
                if value.moves is not None:
                    draw_true_count(canvas, (box.right - 12, box.cy), str(value.moves), 11)
    return stage, cells
