"""One step's picture as a PDF of one page, cropped, for LaTeX."""

from typing import BinaryIO

from .context import ExportContext
from .figure import Framing
from .vector.canvas import PdfPage
from .vector.pdf import write_pdf


def write(context: ExportContext, file: BinaryIO) -> None:
    for step in context.progress_through([context.chosen_step()]):
        framing = Framing.of(context, [step])
        write_pdf([PdfPage(framing.kept, framing.shapes(step).shapes)], context.story.title(), file)
