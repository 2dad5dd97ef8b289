"""Writes shapes as the pages of a PDF."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from fpdf import FPDF
from fpdf.drawing_primitives import DeviceRGB
from fpdf.enums import RenderStyle

from visualizer import i18n
from visualizer.drawing import fonts
from visualizer.drawing.box import Point
from visualizer.drawing.fonts import Style, display_order
from visualizer.drawing.recording_canvas import (
    Circle,
    Clipped,
    Image,
    Placed,
    Polygon,
    Polyline,
    Rectangle,
    Shape,
    Text,
    flattened,
)
from visualizer.drawing.theme import Colour
from visualizer.errors import printable

from . import PdfPage
from .font_subsets import subsets

_POINTS = 0.75  # in a unit
_UNSQUEEZED = 100  # per cent
_LARGEST_CORNER = 0.49  # of a rectangle's shorter side; fpdf2 takes a radius of half the side as a ratio


def write_pdf(pages: Sequence[PdfPage], title: str, file: BinaryIO) -> None:
    pdf = FPDF(unit=_POINTS)
    pdf.set_auto_page_break(False)
    pdf.set_title(printable(title))
    pdf.set_creator("bfsviz")
    pdf.set_lang(i18n.language())
    # fpdf2 takes a font only as a file, and reads it until the document is complete.
    with TemporaryDirectory(prefix="bfsviz-", ignore_cleanup_errors=True) as folder:
        for style, font in subsets(_characters(pages)).items():
            path = Path(folder, f"{style}.ttf")
            path.write_bytes(font)
            pdf.add_font(style, fname=path)
        painter = _Painter(pdf)
        for page in pages:
            painter.page(page)
        file.write(pdf.output())


def _characters(pages: Iterable[PdfPage]) -> dict[Style, set[str]]:
    used: dict[Style, set[str]] = defaultdict(set)

    def gather(shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            if isinstance(shape, Text):
                used[shape.style].update(_plain(shape.text))
            elif isinstance(shape, Placed | Clipped):
                gather(shape.shapes)

    for page in pages:
        gather(page.shapes)
    return used


@lru_cache(maxsize=1000)
def _plain(text: str) -> str:
    text = printable(text).replace("\N{NO-BREAK SPACE}", " ")
    return display_order(text)


@cache
def _device_colour(colour: Colour) -> DeviceRGB:
    return DeviceRGB(*(channel / 255 for channel in colour))


class _Painter:
    def __init__(self, pdf: FPDF) -> None:
        self._pdf = pdf
        self._offset: Point = 0, 0
        self._settings: dict[Callable[..., object], tuple[object, ...]] = {}
        self._stretching: dict[tuple[str, Style, float], int] = {}

    def page(self, page: PdfPage) -> None:
        pdf = self._pdf
        pdf.add_page(format=(page.box.w, page.box.h))
        if page.bookmark:
            pdf.start_section(printable(page.bookmark))
        self._offset = -page.box.x, -page.box.y
        with pdf.local_context(stroke_cap_style="round", stroke_join_style="round"):
            self._paint(page.shapes)
        self._settings.clear()

    def _set(self, setter: Callable[..., object], *values: object) -> None:
        """Call a setter only if its value has changed, since fpdf2's are slow."""
        if self._settings.get(setter) != values:
            self._settings[setter] = values
            setter(*values)

    def _paint(self, shapes: Iterable[Shape]) -> None:
        for is_clipped, group in groupby(shapes, lambda shape: isinstance(shape, Clipped)):
            for shape in group if is_clipped else flattened(group, self._offset):
                self._shape(shape)

    def _shape(self, shape: Shape) -> None:
        pdf = self._pdf
        match shape:
            case Text():
                self._text(shape)
            case Rectangle():
                self._rectangle(shape)
            case Circle(centre, radius, fill, border, thickness):
                pdf.circle(*centre, radius, self._style(fill, border, thickness))
            case Polygon(corners, fill, border, thickness):
                pdf.polygon(corners, style=self._style(fill, border, thickness))
            case Polyline(points, colour, thickness):
                pdf.polyline(points, style=self._style(None, colour, thickness))
            case Image(box, png):
                pdf.image(png, *box)
            case Clipped(box, shapes):
                # The end of a clip undoes the settings that were made in it, and the context tells fpdf2 so.
                with pdf.local_context(), pdf.rect_clip(*box.moved(*self._offset)):
                    self._paint(shapes)
                self._settings.clear()

    def _rectangle(self, shape: Rectangle) -> None:
        box, fill = shape.box, shape.fill
        radius = min(shape.radius, _LARGEST_CORNER * min(box.w, box.h))
        if radius and fill and not shape.border:
            # A thick outline with round joins is the same shape, at a fraction of the time and the bytes.
            self._pdf.rect(*box.inset(radius), self._style(fill, fill, 2 * radius))
        else:
            self._pdf.rect(*box, self._style(fill, shape.border, shape.thickness), radius > 0, radius)

    def _style(self, fill: Colour | None, border: Colour | None, thickness: float) -> RenderStyle:
        if fill:
            self._set(self._pdf.set_fill_color, _device_colour(fill))
        if not border:
            return RenderStyle.F
        self._set(self._pdf.set_draw_color, _device_colour(border))
        self._set(self._pdf.set_line_width, thickness)
        return RenderStyle.DF if fill else RenderStyle.D

    def _text(self, text: Text) -> None:
        pdf, words, colour = self._pdf, _plain(text.text), _device_colour(text.colour)
        self._set(pdf.set_font, text.style, "", text.size * _POINTS)
        self._set(pdf.set_fill_color, colour)
        self._set(pdf.set_text_color, colour)
        key = words, text.style, text.size
        if key not in self._stretching:
            # It was measured with kerning, which fpdf2 does not apply, so it may need squeezing.
            self._set(pdf.set_stretching, _UNSQUEEZED)
            share = text.width / max(pdf.get_string_width(words), text.width, 1e-9)
            self._stretching[key] = round(_UNSQUEEZED * share) or _UNSQUEEZED
        self._set(pdf.set_stretching, self._stretching[key])
        x, y = text.at
        pdf.text(x - text.width * text.align, y + text.size * fonts.BASELINE, words)
