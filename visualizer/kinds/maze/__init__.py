"""A maze: the shortest walk between cells of a grid."""

from typing import TYPE_CHECKING

from visualizer.formats.registry import Detector, Format, FormatSign
from visualizer.i18n import Message
from visualizer.model.kind import Kind, lazy_modules

if TYPE_CHECKING:
    from . import detection, exercises, files, listing, reader, story, tools, view
else:
    detection, exercises, files, listing, reader, story, tools, view = lazy_modules(
        __name__, "detection exercises files listing reader story tools view"
    )

KIND = Kind(
    name="maze",
    story=lambda: story.MazeStory,
    view=lambda: view.MazeView,
    solution=lambda: listing.MazeSolution,
    files=lambda: files.MazeFiles(),
    tools=lambda: tools.MazeTools,
    exercise=lambda dice, level: exercises.exercise(dice, level),
    templates=lambda: exercises.TEMPLATES,
    formats=lambda: {"maze": Format(Message("maze"), lambda source: reader.read(source))},
    detectors=lambda: [
        Detector(FormatSign.OPTIONS, lambda source: "maze"),
        Detector(FormatSign.DRAWING, lambda source: detection.detect_drawing(source)),
        Detector(FormatSign.CELLS, lambda source: detection.detect_cells(source)),
    ],
    task_stories=lambda: story.TASK_STORIES,
)
