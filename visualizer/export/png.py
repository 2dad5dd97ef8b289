"""One step as pixels."""

from typing import BinaryIO

from PIL import Image

from .context import ExportContext
from .figure import Framing


def write(context: ExportContext, file: BinaryIO) -> None:
    for step in context.progress_through([context.chosen_step()]):
        pixels = Framing.of(context, [step]).pixels(step)
        Image.frombytes("RGB", pixels.shape[::-1], pixels.data, "raw", "BGRX").save(file, "PNG")
