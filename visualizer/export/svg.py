"""One step as a vector picture, with its text as text."""

from typing import BinaryIO

from .context import ExportContext
from .figure import Framing
from .vector.svg import SvgMarkup


def write(context: ExportContext, file: BinaryIO) -> None:
    for step in context.progress_through([context.chosen_step()]):
        framing = Framing.of(context, [step])
        shapes, title = framing.shapes(step).shapes, context.story.title()
        file.write(SvgMarkup().document(shapes, framing.kept, title, framing.scale).encode())
