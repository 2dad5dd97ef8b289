"""The format of a maze, and the detectors that recognise it."""

from typing import TYPE_CHECKING

from visualizer.formats.registry import Detector, Format, FormatSign
from visualizer.formats.source import Source
from visualizer.i18n import Message
from visualizer.lazy import lazy_modules

if TYPE_CHECKING:
    from . import detection, reader
else:
    detection, reader = lazy_modules(__package__, "detection reader")

FORMATS: dict[str, Format] = {"maze": Format(Message("maze"), lambda source: reader.read(source))}


def _detect_by_options(source: Source) -> str | None:
    """Detect a grid, however it is written, from --wall, --start-on or --goal-on."""
    return detection.detect_named_grid(source) if source.options.names_characters else None


DETECTORS: list[Detector] = [
    Detector(FormatSign.OPTIONS, _detect_by_options),
    Detector(FormatSign.DRAWING, lambda source: detection.detect_drawing(source)),
    Detector(FormatSign.CELLS, lambda source: detection.detect_cells(source)),
]
