"""Why a file was not opened: the cause, and the offending line with the place marked."""

import os
from functools import partial

from visualizer.drawing.box import Box
from visualizer.errors import PuzzleError, printable
from visualizer.i18n import tr
from visualizer.ui.controls import Button, Ui
from visualizer.ui.dialog import Dialog, sentence
from visualizer.ui.menu import Menu
from visualizer.ui.shell import Shell

from ..parts.reading import Read, format_section
from ..puzzle_source import PuzzleSource

_BEFORE, _AFTER = 30, 60


class BadFile(Dialog):
    width = 760.0
    allows_reload = True

    def __init__(self, shell: Shell, error: PuzzleError, source: PuzzleSource, read: Read) -> None:
        """`read` is given the reading that the user wants to try in its place."""
        name = os.path.basename(error.file or source.name)
        self.error = error
        self._source = source
        self._read = read
        if error.alternatives and not any(other.is_open for other in error.alternatives):
            choices = [
                Button(
                    str(other.options.get("format")),
                    sentence(other.label),
                    partial(read, source.read_with(**other.options)),
                )
                for other in reversed(error.alternatives)
            ]
            super().__init__(shell, name, tr("This can be read in two ways. Which one is meant?"), choices)
        elif error.line:
            place = tr(
                "{name}, line {line}, column {column}", name=name, line=error.line, column=error.column
            )
            super().__init__(shell, place, sentence(error.message))
        else:
            super().__init__(shell, name, sentence(error.message))
        self.body_height = 66 if error.excerpt else 0

    def buttons(self) -> list[Button]:
        if self.choices or not self.error.line:
            return super().buttons()
        menu = Menu(self.shell, "read-as", lambda: [format_section(self._source, None, self._read)])
        return [Button("read-as", tr("Read as…"), partial(self.shell.push, menu)), *super().buttons()]

    def draw_body(self, ui: Ui, box: Box) -> None:
        if not self.error.excerpt:
            return
        canvas, theme = ui.canvas, ui.canvas.theme
        line, at = self.error.excerpt.replace("\t", " "), (self.error.column or 1) - 1
        before = printable("…" * (at > _BEFORE) + line[max(0, at - _BEFORE) : at])
        marked, after = printable(line[at : at + 1]) or " ", printable(line[at + 1 : at + _AFTER])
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
