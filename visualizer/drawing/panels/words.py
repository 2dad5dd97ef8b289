"""Draws the panels of words: title, legend, sentence, result, teacher's note and program's output."""

from collections.abc import Sequence
from functools import partial

from visualizer.errors import printable
from visualizer.i18n import tr
from visualizer.search.events import BLACK, GRAY, WHITE

from ..box import Box, Point
from ..canvas import LEADING, Canvas
from ..scene import Scene
from ..theme import Colour, Theme
from ..values import draw_true_count
from ..views import AnyView
from ..views.view import LegendEntry

_SENTENCE_SIZE = 22
_LEGEND_SIZES = 16, 15, 14, 13  # tried in turn
_LEGEND_GAP = 1.3  # between entries, in text sizes
_NOTE_SIZES = 20, 18, 16, 14
_MOST_NOTE_LINES = 6

_SIZE, _ROW = 14, 19


def draw_title(canvas: Canvas, box: Box, title: str, subtitle: str) -> None:
    room = max(box.w * 0.4, box.w - canvas.width(subtitle, 16) - 16)
    taken = canvas.text(title, (box.x, box.cy), 21, style="bold", room=room) + 14
    canvas.text(subtitle, (box.x + taken, box.cy), 16, canvas.theme.muted, room=box.w - taken)


def legend_of(theme: Theme, view: AnyView, more: Sequence[LegendEntry]) -> list[LegendEntry]:
    white, gray, black = theme.words
    entries = [
        (theme.fills[WHITE], tr("{white}: not seen", white=white)),
        (theme.fills[GRAY], tr("{gray}: found, not finished", gray=gray)),
        (theme.fills[BLACK], tr("{black}: finished", black=black)),
    ]
    if view.far:
        entries[GRAY] = theme.wave, tr("the wave front: in the queue")
    if view.unseen:
        entries[WHITE] = view.unseen, tr("its own colour: not seen")
    if view.is_shaded:
        entries[BLACK] = theme.fills[BLACK], tr("{black}: finished, shaded by d", black=black)
    colours = [LegendEntry(text, partial(_draw_colour_sample, fill)) for fill, text in entries]
    return [*colours, *more, *view.legend]


def legend_of_values(scene: Scene, names_them: bool) -> list[LegendEntry]:
    """Say what the numbers on a watched program's nodes are, and what their mark means."""
    if not (program := scene.program):
        return []
    entries = [LegendEntry(tr("on a node: {name}", name=program.name))] if names_them else []
    if program.marks_wrong_distances:
        entries.append(LegendEntry(tr("reached in n moves"), draw_true_count, 24))
    return entries


def draw_legend(canvas: Canvas, box: Box, view: AnyView, more: Sequence[LegendEntry]) -> None:
    """Say, in a row, what the colours mean in the view's last picture.

    What does not fit makes the colours' words shorter, then all smaller, and then takes a second row.
    """
    row = legend_of(canvas.theme, view, more)
    if _legend_width(canvas, row, _LEGEND_SIZES[0]) > box.w:
        short_texts = tr("not seen"), tr("in the queue") if view.far else tr("found"), tr("finished")
        row[:3] = (entry._replace(text=text) for entry, text in zip(row, short_texts, strict=False))
    size = next((size for size in _LEGEND_SIZES if _legend_width(canvas, row, size) <= box.w), None)
    if size:
        _draw_legend_row(canvas, box, row, size)
        return
    size = _LEGEND_SIZES[-1]
    upper, lower = box.cut_top(box.h / 2)
    count = max(n for n in range(len(row)) if n == 0 or _legend_width(canvas, row[:n], size) <= box.w)
    _draw_legend_row(canvas, upper, row[:count], size)
    _draw_legend_row(canvas, lower, row[count:], size)


def _draw_colour_sample(fill: Colour, canvas: Canvas, centre: Point) -> None:
    canvas.disc(centre, 8, fill, canvas.theme.outline)


def _room_for_sample(entry: LegendEntry) -> float:
    return entry.sample_width + 6 if entry.draw_sample else 0


def _legend_width(canvas: Canvas, entries: list[LegendEntry], size: float) -> float:
    widths = (_room_for_sample(entry) + canvas.width(entry.text, size) for entry in entries)
    return sum(widths) + size * _LEGEND_GAP * (len(entries) - 1)


def _draw_legend_row(canvas: Canvas, box: Box, entries: list[LegendEntry], size: float) -> None:
    x = box.x
    for entry in entries:
        text_x = x + _room_for_sample(entry)
        if text_x + 2 * size > box.right:
            return
        if entry.draw_sample:
            entry.draw_sample(canvas, (x + entry.sample_width / 2, box.cy))
        width = canvas.text(entry.text, (text_x, box.cy), size, canvas.theme.muted, room=box.right - text_x)
        x = text_x + width + size * _LEGEND_GAP


def draw_tag(canvas: Canvas, box: Box, tag: str) -> Box:
    """Draw the pill that names the event. Return the room that is left for the sentence."""
    pill, rest = box.cut_left(max(92, canvas.width(tag, 15, "bold") + 26), 12)
    canvas.pill(tag, Box.around(pill.centre, pill.w, 28), 15, canvas.theme.accent_ink, canvas.theme.card)
    return rest


def draw_sentence(canvas: Canvas, box: Box, tag: str, sentence: str) -> None:
    canvas.paragraph(sentence, draw_tag(canvas, box, tag), _SENTENCE_SIZE, middle=True)


def draw_result(canvas: Canvas, box: Box, scene: Scene) -> None:
    """Draw the result. A search that was cut short has no answer, so it gets no star."""
    theme, result = canvas.theme, scene.story.verdict(scene.state)
    colour, icon = (theme.path, "star") if scene.story.ends_well(scene.state) else (theme.accent, "pause")
    canvas.rounded(box, 9, None, colour, 2)
    canvas.icon(icon, (box.x + 22, box.cy), 20, colour)
    canvas.paragraph(result, box.inset(8, 2).cut_left(34)[1], 19, theme.ink, "bold", middle=True)


def draw_note(canvas: Canvas, box: Box, note: str) -> None:
    """Draw a teacher's note. One that is too long for the box grows upwards."""
    for size in _NOTE_SIZES:
        lines = canvas.lines(note, size, box.w - 28)
        height = min(len(lines), _MOST_NOTE_LINES) * size * LEADING
        if height <= box.h:
            break
    box = box.cut_bottom(box.h if height <= box.h else height + 8)[0]
    canvas.rounded(box, 10, canvas.theme.soft, canvas.theme.accent, 2)
    canvas.paragraph(note, box.inset(14, 0), size, middle=True)


def draw_output(canvas: Canvas, box: Box, heading: str, printed: str) -> None:
    """Draw a program's output as a terminal does: long lines wrap, and the last ones stay in sight."""
    canvas.card(box)
    head, body = box.inset(14, 6).cut_top(24)
    columns = max(1, int(body.w / canvas.width("0", _SIZE, "mono")))
    count = max(1, int(body.h // _ROW))
    lines = [printable(line.expandtabs()) for line in printed.splitlines()[-count - 1 :]]
    rows = [line[first : first + columns] for line in lines for first in range(0, len(line) or 1, columns)]
    canvas.text(heading + " …" * (len(rows) > count), (head.x, head.cy), 14, canvas.theme.muted)
    for number, row in enumerate(rows[-count:]):
        canvas.text(row, (body.x, body.y + (number + 0.5) * _ROW), _SIZE, None, "mono", room=body.w + 8)
