"""Exports one step as PNG, SVG or a one-page PDF: as a whole page, or as a figure, which is cropped."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import BinaryIO

import numpy as np
from PIL import Image

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import PAGE, Canvas, page_scale
from visualizer.drawing.page import GUTTER, draw_side_heading
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.i18n import Message

from .context import ExportContext, shows_labels
from .pixels import Pixels, pixel_of, pixels_of
from .vector import PdfPage, VectorCanvas

_ENLARGED = 1.5  # a figure is set smaller than a slide, so its labels are larger against the whole
_GROWTHS = 1, 1.5, 2.25, 3.5  # of the stage, for a picture that needs more room
_LABELLED_RADIUS = 10.5  # of the smallest node that still shows its name
_PADDING = 10


def write(context: ExportContext, file: BinaryIO) -> None:
    for step in context.progress_through([context.chosen_step()]):
        Framing.of(context, [step]).save(step, file)


def _draw_figure(context: ExportContext, canvas: Canvas, step: int, remark: Message | None) -> None:
    canvas.fill(canvas.box, canvas.theme.stage)
    tracks = context.drawn_searches(step)
    columns = canvas.box.inset(_PADDING).columns(len(tracks), GUTTER)
    for column, (view, scene, heading) in zip(columns, tracks, strict=True):
        view.draw(canvas, draw_side_heading(canvas, column, heading, scene), scene)


@dataclass(frozen=True)
class Framing:
    """The size of what is drawn, and the part of it that is kept."""

    context: ExportContext
    size: tuple[int, int]  # in pixels
    scale: float
    kept: Box  # in units
    draw: Callable[[Canvas, int, Message | None], None]  # that step, with a remark on thinning

    @classmethod
    def of(cls, context: ExportContext, steps: Sequence[int]) -> "Framing":
        """Return a framing that suits all of those steps."""
        if not context.request.figure:
            size = context.request.size or PAGE
            return cls._uncropped(context, size, page_scale(size))
        # The smallest stage that holds the whole picture with its labels. If none does, the usual one.
        stages = [cls._stage(context, growth, has_fixed_size=len(steps) > 1) for growth in _GROWTHS]
        stage = next((stage for stage in stages if stage._shows_all(steps[-1])), stages[0])
        return replace(stage, kept=stage._bounds_of_drawing(steps))

    @classmethod
    def _uncropped(cls, context: ExportContext, size: tuple[int, int], scale: float) -> "Framing":
        draw = partial(_draw_figure, context) if context.request.figure else context.draw_page
        return cls(context, size, scale, Box(0, 0, size[0] / scale, size[1] / scale), draw)

    @classmethod
    def _stage(cls, context: ExportContext, growth: float, has_fixed_size: bool) -> "Framing":
        """Return a figure's stage with that many times the usual room."""
        grown = round(PAGE[0] * growth), round(PAGE[1] * growth)
        size = context.request.size or (PAGE if has_fixed_size else grown)
        return cls._uncropped(context, size, page_scale(size) * _ENLARGED / growth)

    def _shows_all(self, step: int) -> bool:
        self.pixels(step)
        return shows_labels(self.context.drawn_searches(step)[0].view, _LABELLED_RADIUS)

    def _bounds_of_drawing(self, steps: Iterable[int]) -> Box:
        """Return the bounds of all that is not the stage's own colour, with some padding."""
        stage_colour = pixel_of(self.context.theme.stage)
        drawn = np.zeros(self.size[::-1], np.bool_)
        for step in steps:
            drawn |= self.pixels(step) != stage_colour
        if not drawn.any():
            return self.kept
        rows, columns = np.flatnonzero(drawn.any(1)), np.flatnonzero(drawn.any(0))
        corners = np.array([[columns[0], rows[0]], [columns[-1] + 1, rows[-1] + 1]]) / self.scale
        padded = np.clip(corners + np.array([[-_PADDING], [_PADDING]]), 0, self.kept[2:])
        return Box.enclosing(padded.tolist())

    def pixels(self, step: int, remark: Message | None = None) -> Pixels:
        canvas = PixelCanvas.blank(self.size, self.context.theme, self.scale)
        self.draw(canvas, step, remark)
        rect = canvas.rect(self.kept)
        return np.ascontiguousarray(pixels_of(canvas)[rect.top : rect.bottom, rect.left : rect.right])

    def save(self, step: int, file: BinaryIO) -> None:
        """Write the picture in the format that the name of the file asks for."""
        suffix, title = self.context.request.path.suffix.lower(), self.context.story.title()
        if suffix == ".png":
            pixels = self.pixels(step)
            Image.frombytes("RGB", pixels.shape[::-1], pixels.data, "raw", "BGRX").save(file, "PNG")
            return
        size = self.size[0] / self.scale, self.size[1] / self.scale
        canvas = VectorCanvas(self.context.theme, size, image_scale=max(2, self.scale))
        self.draw(canvas, step, None)
        # These are imported on use, since their libraries are slow to load.
        if suffix == ".svg":
            from .vector.svg import SvgMarkup

            file.write(SvgMarkup().document(canvas.shapes, self.kept, title, self.scale).encode())
        else:
            from .vector.pdf import write_pdf

            write_pdf([PdfPage(self.kept, canvas.shapes)], title, file)
