"""The canvas that is written as SVG or PDF. It embeds a picture with too many shapes as an image."""

import io
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from visualizer.drawing.box import Box, Point
from visualizer.drawing.canvas import PAGE, Canvas, Codes, Floats
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.recording_canvas import Clipped, Image, Placed, RecordingCanvas, Shape
from visualizer.drawing.theme import Colour, Theme

from ..pixels import paletted, pixels_of

MOST_SHAPES = 30_000  # in a picture that stands alone
MOST_SHAPES_A_PAGE = 5000  # in each picture of many
IMAGE_SCALE = 1.5  # an embedded image's pixels in a unit


class PdfPage(NamedTuple):
    box: Box  # the part of the drawing that is on the page
    shapes: Sequence[Shape]
    bookmark: str = ""


class _TooManyShapesError(Exception):
    pass


class VectorCanvas(RecordingCanvas):
    def __init__(
        self,
        theme: Theme,
        size: Point = PAGE,
        most_shapes: int = MOST_SHAPES,
        image_scale: float = IMAGE_SCALE,
    ) -> None:
        super().__init__(theme, size)
        self._most_shapes = most_shapes
        self._image_scale = image_scale

    def page(self, bookmark: str = "") -> PdfPage:
        return PdfPage(self.box, self.shapes, bookmark)

    def picture(self, box: Box, draw: Callable[[Canvas], None]) -> None:
        try:
            super().picture(box, draw)
            self._check_count(_count(self.shapes[-1:]))
        except _TooManyShapesError:
            self.shapes[-1] = self._image(box, draw)

    def _check_count(self, count: int) -> None:
        if count > self._most_shapes:
            raise _TooManyShapesError

    def _image(self, box: Box, draw: Callable[[Canvas], None]) -> Image:
        scale = self._image_scale
        size = math.ceil(box.right * scale) + 1, math.ceil(box.bottom * scale) + 1
        canvas = PixelCanvas.blank(size, self.theme, scale)
        canvas.picture(box, draw)
        rect, png = canvas.rect(box), io.BytesIO()
        paletted(pixels_of(canvas)[rect.top : rect.bottom, rect.left : rect.right]).save(png, "PNG")
        return Image(box, png.getvalue())

    # These give up early, before they have made a million shapes.

    def dots(self, centres: Floats, diameter: float, colour: Colour, border: Colour | None = None) -> None:
        self._check_count(len(self.shapes) + len(centres))
        super().dots(centres, diameter, colour, border)

    def hairlines(self, ends: Floats, colour: Colour, smooth: bool = True) -> None:
        self._check_count(len(self.shapes) + len(ends))
        super().hairlines(ends, colour, smooth)

    def blocks(self, codes: Codes, palette: Sequence[Colour], box: Box) -> None:
        runs = len(codes) + np.count_nonzero(codes[:, 1:] != codes[:, :-1])
        self._check_count(len(self.shapes) + int(runs))
        super().blocks(codes, palette, box)


def _count(shapes: Sequence[Shape]) -> int:
    return sum(_count(shape.shapes) if isinstance(shape, Placed | Clipped) else 1 for shape in shapes)
