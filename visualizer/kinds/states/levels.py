"""A large space from afar: one bar for each level, as long as the number of its states."""

import math

import numpy as np

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import RIGHT, Canvas
from visualizer.i18n import tr
from visualizer.search.events import BLACK, GRAY, NOBODY
from visualizer.search.state import State

_FEWEST_ROWS, _MOST_ROWS = 9, 64
_TEXT_SIZE = 16


def draw_levels(canvas: Canvas, box: Box, state: State, zoom: float) -> None:
    """Black is the finished part of a level, and gray the part that is still in the queue."""
    theme, size = canvas.theme, _TEXT_SIZE * zoom
    title, box = box.cut_top(size * 1.5, size * 0.3)
    canvas.text(tr("States at each level"), (title.x, title.cy), size, theme.muted, room=title.w)
    found, finished = state.level_sizes()
    if not len(found):
        return
    # With very many levels a row stands for several, by showing the first of them.
    levels = np.arange(0, len(found), math.ceil(len(found) / _MOST_ROWS)).tolist()
    height = box.h / max(len(levels), _FEWEST_ROWS)
    numbers, box = box.cut_left(canvas.width(f"{levels[-1]:,}", size, "bold") + 2, size / 2)
    longest = box.w - canvas.width(f"{found.max():,}", size, "bold") - size / 2
    current = (
        len(levels) - 1 if state.u == NOBODY else int(np.searchsorted(levels, state.d(state.u), "right")) - 1
    )
    rows_per_label = math.ceil(size * 1.05 / height)
    lengths = [max(longest * found[level] / found.max(), 2) for level in levels]
    for row, (level, length) in enumerate(zip(levels, lengths, strict=True)):
        bar = Box(box.x, box.y + (row + 0.1) * height, length, height * 0.8)
        canvas.fill(bar, theme.fills[GRAY])
        if finished[level]:
            canvas.fill(bar.cut_left(length * finished[level] / found[level])[0], theme.fills[BLACK])
        if (row - current) % rows_per_label == 0:
            ink = theme.accent_ink if row == current and state.u != NOBODY else theme.ink
            canvas.text(f"{level:,}", (numbers.right, bar.cy), size, ink, "bold", RIGHT)
            reach = rows_per_label // 2  # a number is taller than its bar, and must clear those beside it
            clear = box.x + max(lengths[max(row - reach, 0) : row + reach + 1])
            canvas.text(f"{found[level]:,}", (clear + size / 3, bar.cy), size, ink)
