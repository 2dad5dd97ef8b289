"""One step as a whole page, or as a figure: the picture alone, cropped."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from visualizer.drawing.backends.pixels import PixelCanvas
from visualizer.drawing.box import Box
from visualizer.drawing.canvas import PAGE, Canvas, page_scale
from visualizer.i18n import Message

from .context import ExportContext
from .pixels import Pixels, pixels_of
from .vector.canvas import VectorCanvas

_ENLARGED = 1.5  # a figure is set smaller than a slide, so its labels are larger against the whole
_PADDING = 10


@dataclass(frozen=True)
class Framing:
    """The size of what is drawn, and the part of it that is kept."""

    context: ExportContext
    size: tuple[int, int]  # in pixels
    scale: float
    kept: Box  # in units

    @classmethod
    def of(cls, context: ExportContext, steps: Iterable[int]) -> "Framing":
        """One that suits all of those steps."""
        size = context.request.size or PAGE
        scale = page_scale(size) * (_ENLARGED if context.request.figure else 1)
        whole = cls(context, size, scale, Box(0, 0, size[0] / scale, size[1] / scale))
        return cls(context, size, scale, whole._inked(steps)) if context.request.figure else whole

    def _inked(self, steps: Iterable[int]) -> Box:
        """The bounds of all that is not the stage's own colour, with some padding."""
        red, green, blue = self.context.theme.stage
        inked = np.zeros(self.size[::-1], np.bool_)
        for step in steps:
            inked |= self.pixels(step) != red << 16 | green << 8 | blue
        if not inked.any():
            return self.kept
        rows, columns = np.flatnonzero(inked.any(1)), np.flatnonzero(inked.any(0))
        corners = np.array([[columns[0], rows[0]], [columns[-1] + 1, rows[-1] + 1]]) / self.scale
        padded = np.clip(corners + np.array([[-_PADDING], [_PADDING]]), 0, self.kept[2:])
        return Box.enclosing(padded.tolist())

    def _draw(self, canvas: Canvas, step: int, remark: Message | None) -> None:
        if self.context.request.figure:
            canvas.fill(canvas.box, canvas.theme.stage)
            self.context.draw_figure(canvas, canvas.box.inset(_PADDING), step)
        else:
            self.context.draw_page(canvas, step, remark)

    def pixels(self, step: int, remark: Message | None = None) -> Pixels:
        canvas = PixelCanvas.blank(self.size, self.context.theme, self.scale)
        self._draw(canvas, step, remark)
        rect = canvas.rect(self.kept)
        return np.ascontiguousarray(pixels_of(canvas)[rect.top : rect.bottom, rect.left : rect.right])

    def shapes(self, step: int) -> VectorCanvas:
        size = self.size[0] / self.scale, self.size[1] / self.scale
        canvas = VectorCanvas(self.context.theme, size, image_scale=max(2, self.scale))
        self._draw(canvas, step, None)
        return canvas
