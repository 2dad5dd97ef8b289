"""The pseudocode, with the current line lit."""

from collections.abc import Mapping

from ..box import Box
from ..canvas import RIGHT, Canvas
from ..scene import Scene


def highlight(canvas: Canvas, row: Box) -> None:
    canvas.rounded(row, 7, canvas.theme.soft)
    canvas.rounded(row.cut_left(4)[0], 2, canvas.theme.accent)


def draw_code(canvas: Canvas, box: Box, scene: Scene, changed: Mapping[int, str] | None = None) -> list[Box]:
    """Returns where each line is. `changed` holds the lines that a mistake replaces, by number."""
    theme, changed = canvas.theme, changed or {}
    canvas.card(box)
    lines, lit = scene.story.code(scene.state, changed), scene.story.pseudocode.lit_lines(scene.state)
    inner = box.inset(8, min(12, box.h * 0.03))
    height = min(inner.h / len(lines), 34)
    # Every letter is a whole number of pixels wide, and 0.6 of the size.
    letter = int((inner.w - 40) * canvas.scale / max(map(len, lines)))
    size = min(height * 0.74, int((letter + 0.3) / 0.6) / canvas.scale, 26)
    rows = [Box(inner.x, inner.y + index * height, inner.w, height) for index in range(len(lines))]
    for number, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        if number in lit:
            highlight(canvas, row)
        if number in changed:
            canvas.rounded(row, 7, None, theme.accent, 2)
        if number in scene.breakpoints.lines:
            canvas.disc((row.x + 21, row.cy), min(9, height * 0.45), theme.accent_ink)
            canvas.icon("pause", (row.x + 21, row.cy), 9, theme.card)
        else:
            canvas.text(str(number), (row.x + 28, row.cy), size * 0.74, theme.muted, align=RIGHT)
        colour = theme.accent_ink if number in changed else theme.ink
        style = "mono bold" if number in lit else "mono"
        canvas.text(line, (row.x + 38, row.cy), size, colour, style)  # type: ignore[arg-type]
    return rows
