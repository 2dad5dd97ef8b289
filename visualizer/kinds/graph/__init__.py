"""A graph: the distance of every vertex from a start."""

from typing import TYPE_CHECKING

from visualizer.model.kind import Kind, lazy_modules

if TYPE_CHECKING:
    from . import exercises, files, listing, readers, story, tables, tools, view
else:
    exercises, files, listing, readers, story, tables, tools, view = lazy_modules(
        __name__, "exercises files listing readers story tables tools view"
    )

KIND = Kind(
    name="graph",
    story=lambda: story.GraphStory,
    view=lambda: view.GraphView,
    solution=lambda: listing.GraphSolution,
    files=lambda: files.GraphFiles(),
    tools=lambda: tools.GraphTools,
    exercise=lambda dice, level: exercises.exercise(dice, level),
    templates=lambda: exercises.TEMPLATES,
    formats=lambda: readers.FORMATS,
    detectors=lambda: readers.DETECTORS,
    task_stories=lambda: story.TASK_STORIES,
    tables=lambda: tables.TABLES,
)
