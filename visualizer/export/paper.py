"""A PDF of pictures and real text, in the units of a canvas."""

import io
from collections.abc import Callable
from operator import methodcaller
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, cast

from visualizer import i18n
from visualizer.drawing import fonts
from visualizer.drawing.backends.pixels import PixelCanvas
from visualizer.drawing.box import Box, Point
from visualizer.drawing.canvas import LEADING, LEFT
from visualizer.drawing.fonts import Style
from visualizer.drawing.theme import Colour, Theme
from visualizer.errors import printable

from .pixels import paletted, pixels_of

if TYPE_CHECKING:
    from fpdf import FPDF

_POINTS = 0.75  # in a unit
_FINE = 4  # text is measured this much larger, where rounding to pixels matters little


def width(text: str, size: float, style: Style = "regular") -> float:
    return fonts.width(text, round(size * _FINE), style) / _FINE


def wrapped(text: str, size: float, room: float, style: Style = "regular") -> tuple[str, ...]:
    # The window's text is kerned and the PDF's is not, so it runs a little longer.
    return fonts.wrap(text, round(size * _FINE), style, int(room * _FINE * 0.985))


class Paper:
    """The marks wait until `save`, since the fonts are made from all the text that there is."""

    def __init__(self, size: Point, theme: Theme, title: str) -> None:
        self.box = Box(0, 0, *size)
        self.theme = theme
        self._title = printable(title)
        self._marks: list[Callable[[FPDF], object]] = []
        self._characters: dict[Style, set[str]] = {}

    def new_page(self, bookmark: str = "") -> None:
        self._marks.append(methodcaller("add_page"))
        if bookmark:
            self._marks.append(methodcaller("start_section", printable(bookmark)))
        self.fill(self.box, self.theme.background)

    def fill(self, box: Box, colour: Colour) -> None:
        self._marks += [methodcaller("set_fill_color", *colour), methodcaller("rect", *box, style="F")]

    def line(self, start: Point, end: Point, colour: Colour, thickness: float = 0.8) -> None:
        self._marks += [
            methodcaller("set_draw_color", *colour),
            methodcaller("set_line_width", thickness),
            methodcaller("line", *start, *end),
        ]

    def picture(self, canvas: PixelCanvas, box: Box) -> None:
        packed = io.BytesIO()
        paletted(pixels_of(canvas)).save(packed, "PNG", compress_level=1)
        self._marks.append(methodcaller("image", packed.getvalue(), *box))

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour | None = None,
        style: Style = "regular",
        align: float = LEFT,
        room: float | None = None,
    ) -> None:
        """One line, with its middle at the height of `at`, cut short to fit `room`."""
        text = printable(text).replace("\N{NO-BREAK SPACE}", " ")
        if room is not None:
            text = fonts.elide(text, round(size * _FINE), style, int(room * _FINE))
        if not text:
            return
        self._characters.setdefault(style, {" "}).update(text)

        def mark(pdf: "FPDF") -> None:
            pdf.set_font(style, size=size * _POINTS)
            pdf.set_text_color(*(colour or self.theme.ink))
            pdf.text(at[0] - pdf.get_string_width(text) * align, at[1] + size * 0.35, text)

        self._marks.append(mark)

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour | None = None,
        style: Style = "regular",
        middle: bool = False,
    ) -> float:
        """Wrapped text, smaller and then cut short if it must be. Returns its height."""
        least = size * 0.55
        while len(lines := wrapped(text, size, box.w, style)) * size * LEADING > box.h and size > least:
            size *= 0.94
        leading = size * LEADING
        most = max(1, int(box.h / leading))
        if len(lines) > most:
            lines = (*lines[: most - 1], lines[most - 1] + "…")
        top = box.cy - len(lines) * leading / 2 if middle else box.y
        for index, line in enumerate(lines):
            self.text(line, (box.x, top + (index + 0.5) * leading), size, colour, style)
        return len(lines) * leading

    def save(self, file: BinaryIO) -> None:
        # Imported this late so that they are never in memory beside a long recording.
        from fpdf import FPDF
        from fpdf.fonts import TTFFont

        from .lettering import fonts_for

        pdf = FPDF(unit=_POINTS, format=(self.box.w, self.box.h))
        pdf.set_auto_page_break(False)
        pdf.set_title(self._title)
        pdf.set_creator("bfsviz")
        pdf.set_lang(i18n.language())
        for style, font in fonts_for(self._characters).items():
            # `add_font` takes only a path, and a temporary file would outlive a killed export.
            pdf.fonts[style] = TTFFont(pdf, cast(Path, io.BytesIO(font)), style, "")
        for mark in self._marks:
            mark(pdf)
        file.write(pdf.output())
