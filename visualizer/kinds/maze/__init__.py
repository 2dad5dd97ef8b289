"""A maze: the shortest walk between cells of a grid."""

from typing import TYPE_CHECKING

from visualizer.lazy import lazy_modules
from visualizer.model.kind import Kind

if TYPE_CHECKING:
    from . import exercises, files, formats, listing, story, tools, view
else:
    exercises, files, formats, listing, story, tools, view = lazy_modules(
        __name__, "exercises files formats listing story tools view"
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
    formats=lambda: formats.FORMATS,
    detectors=lambda: formats.DETECTORS,
    task_stories=lambda: story.TASK_STORIES,
)
