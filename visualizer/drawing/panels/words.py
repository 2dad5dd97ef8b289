"""The panels of words: the title, the legend, the sentence, the result and a teacher's note."""

from visualizer.i18n import tr
from visualizer.search.events import BLACK, GRAY, WHITE

from ..box import Box, clamp
from ..canvas import LEADING, Canvas
from ..views import AnyView

SENTENCE_SIZE = 20
_NOTE_SIZE = 18


def draw_title(canvas: Canvas, box: Box, title: str, subtitle: str) -> None:
    room = max(box.w * 0.4, box.w - canvas.width(subtitle, 16) - 16)
    taken = canvas.text(title, (box.x, box.cy), 21, style="bold", room=room) + 14
    canvas.text(subtitle, (box.x + taken, box.cy), 16, canvas.theme.muted, room=box.w - taken)


def draw_legend(canvas: Canvas, box: Box, view: AnyView, is_stacked: bool = False) -> None:
    """What the colours mean in the view's last picture, in a row or one below another."""
    theme = canvas.theme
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
        entries[BLACK] = theme.fills[BLACK], tr("{black}: finished, in waves by d", black=black)
    if is_stacked:
        for row, (fill, text) in enumerate(entries):
            y = box.y + (row + 0.5) * box.h / len(entries)
            canvas.disc((box.x + 7, y), 6.5, fill, theme.outline)
            size = canvas.size_to_fit(text, 14, box.w - 18)
            canvas.text(text, (box.x + 19, y), size, theme.muted, room=box.w - 16)
        return
    size = canvas.size_to_fit("".join(text for _, text in entries), 14, box.w - 126)
    x = box.x
    for fill, text in entries:
        canvas.disc((x + 8, box.cy), 8, fill, theme.outline)
        x += 42 + canvas.text(text, (x + 22, box.cy), size, theme.muted, room=box.right - x - 22)


def draw_tag(canvas: Canvas, box: Box, tag: str) -> Box:
    """The pill that names the event. Returns the room that is left for the sentence."""
    pill, rest = box.cut_left(max(92, canvas.width(tag, 15, "bold") + 26), 12)
    canvas.pill(tag, Box.around(pill.centre, pill.w, 28), 15, canvas.theme.accent_ink, canvas.theme.card)
    return rest


def draw_sentence(canvas: Canvas, box: Box, tag: str, sentence: str) -> None:
    canvas.paragraph(sentence, draw_tag(canvas, box, tag), SENTENCE_SIZE, middle=True)


def draw_result(canvas: Canvas, box: Box, result: str) -> None:
    theme = canvas.theme
    canvas.rounded(box, 9, None, theme.path, 2)
    canvas.icon("star", (box.x + 22, box.cy), 20, theme.path)
    canvas.paragraph(result, box.cut_left(42)[1].cut_right(8)[1], 19, theme.ink, "bold", middle=True)


def note_height(canvas: Canvas, note: str, width: float) -> float:
    """Two lines, which is as high as the legend beside it, or three for a long note."""
    lines = len(canvas.lines(note, _NOTE_SIZE * 0.9, width - 28))
    return clamp(lines, 2, 3) * _NOTE_SIZE * LEADING + 13


def draw_note(canvas: Canvas, box: Box, note: str) -> None:
    canvas.rounded(box, 10, canvas.theme.soft, canvas.theme.accent, 2)
    canvas.paragraph(note, box.inset(14, 4), _NOTE_SIZE, middle=True)
