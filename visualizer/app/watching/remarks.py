"""The strip that says what went wrong, and leads to where it did."""

from visualizer.drawing.box import Box
from visualizer.i18n import tr
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Ui

from ..parts.header import keyed
from .open_chapter import OpenChapter

HEIGHT = 62


def go_to_next_remark(shown: OpenChapter) -> None:
    moments = shown.playback.track.landmarks()
    if moments:
        shown.playback.go(
            min((moment for moment in moments if moment > shown.playback.step), default=min(moments))
        )


def draw_remarks(ui: Ui, box: Box, shown: OpenChapter) -> None:
    """The one at this step, lit, or else the next one."""
    canvas, theme, remarks = ui.canvas, ui.canvas.theme, shown.chapter.remarks
    now = shown.remark_now()
    ahead = (remark for remark in remarks if remark.step > shown.playback.program_step)
    remark = now or next(ahead, remarks[0])
    canvas.rounded(box, 10, theme.soft if now else theme.card, theme.accent, 2)
    inner = box.inset(14, 4)
    if now is None or len(remarks) > 1:
        label = tr("Next fault") if now else tr("Go there")
        button = Button(
            "fault", label, lambda: go_to_next_remark(shown), keyed(tr("Go to the next fault"), "J")
        )
        place, inner = inner.cut_right(ui.button_width(button), 10)
        ui.button(Box.around(place.centre, place.w, BUTTON_HEIGHT), button)
    canvas.paragraph(str(remark.text), inner, 18, style="bold" if now else "regular", middle=True)
