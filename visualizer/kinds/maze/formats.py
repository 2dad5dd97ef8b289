"""The files that hold a maze."""

from visualizer.formats.registry import Detector, Evidence, Format, lazy
from visualizer.formats.source import Source
from visualizer.i18n import Message

_DETECTION = f"{__package__}.detection"

FORMATS = {"maze": Format(Message("maze"), f"{__package__}.reader")}


def _detect_by_options(source: Source) -> str | None:
    """--wall, --start-on and --goal-on say that a file is a grid, in whichever way it is written."""
    return lazy(_DETECTION, "detect_named_grid")(source) if source.options.names_characters else None


DETECTORS = [
    Detector(Evidence.OPTIONS, _detect_by_options),
    Detector(Evidence.DRAWING, lazy(_DETECTION, "detect_drawing")),
    Detector(Evidence.CELLS, lazy(_DETECTION, "detect_cells")),
]
