"""One step as a picture."""

from typing import BinaryIO

from PIL import Image

from visualizer.drawing.backends.pixels import PixelCanvas
from visualizer.drawing.canvas import PAGE
from visualizer.limits import END

from .context import ExportContext
from .pixels import pixels_of


def write(context: ExportContext, file: BinaryIO) -> None:
    request = context.request
    canvas = PixelCanvas.blank(request.size or PAGE, context.theme)
    for state in context.states([context.existing(END if request.step is None else request.step)]):
        context.draw(canvas, state)
    Image.frombytes("RGB", canvas.surface.get_size(), pixels_of(canvas).data, "raw", "BGRX").save(file, "PNG")
