"""The dialog for a file that could not be opened: the cause, and the line with the place marked."""

import os

from visualizer.drawing.box import Box
from visualizer.errors import PuzzleError, printable
from visualizer.formats import UnknownCharacters
from visualizer.i18n import tr
from visualizer.ui.controls import Button, Ui
from visualizer.ui.dialog import Dialog, sentence
from visualizer.ui.shell import Shell

from ..puzzle_source import PuzzleSource
from .readings import Read, Readings

_BEFORE, _AFTER = 30, 60  # the characters that are shown on either side of the place


class BadFile(Dialog):
    """The dialog for a file that could not be opened: the cause, and the line with the place marked."""

    width = 760.0
    allows_reload = True

    def __init__(self, shell: Shell, error: PuzzleError, source: PuzzleSource, read: Read) -> None:
        """`read` is given the reading that the user wants to try in its place."""
        name = os.path.basename(error.file or source.name)
        self.error = error
        if error.line:
            name = tr("{name}, line {line}, column {column}", name=name, line=error.line, column=error.column)
        super().__init__(shell, name, sentence(error.message))
        self.body_height = 66 if error.excerpt else 0
        legend = error.legend if isinstance(error, UnknownCharacters) else None
        readings = Readings(shell, source, read, legend)
        # It stays open under what they open, until a reading succeeds.
        self._ways_forward = readings.buttons(error.alternatives)
        if error.line and not self._ways_forward:
            self._ways_forward = [readings.format_button()]

    def buttons(self) -> list[Button]:
        [close] = super().buttons()
        if len(self._ways_forward) == 1 and self.error.alternatives:
            return [close._replace(on=False), self._ways_forward[0]._replace(on=True)]
        return [*self._ways_forward, close]

    def draw_body(self, ui: Ui, box: Box) -> None:
        if not self.error.excerpt:
            return
        canvas, theme = ui.canvas, ui.canvas.theme
        line, at = self.error.excerpt.replace("\t", " "), (self.error.column or 1) - 1
        before = printable(line[:at] if at <= _BEFORE else "…" + line[at - _BEFORE : at])
        marked = printable(line[at : at + 1]) or " "
        after = printable(line[at + 1 : at + _AFTER])
        strip = box.cut_top(56)[0]
        canvas.rounded(strip, 8, theme.stage, theme.line)
        y = strip.cy - 5
        x = strip.x + 28 + canvas.text(str(self.error.line), (strip.x + 12, y), 15, theme.muted, "mono")
        with canvas.clipped(strip.inset(6, 0)):
            x += canvas.text(before, (x, y), 18, style="mono")
            w = canvas.width(marked, 18, "mono")
            canvas.rounded(Box(x - 1, y - 13, w + 2, 26), 4, theme.accent_ink)
            canvas.text(marked, (x, y), 18, theme.card, "mono")
            canvas.icon("up", (x + w / 2, y + 22), 16, theme.accent_ink)
            canvas.text(after, (x + w, y), 18, style="mono")
