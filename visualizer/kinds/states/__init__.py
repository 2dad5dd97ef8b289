"""A state space: nobody lists the graph, and it appears as the search finds it."""

from typing import TYPE_CHECKING

from visualizer.model.kind import Kind, lazy_modules

if TYPE_CHECKING:
    from . import exercises, files, listing, story, tools, view
else:
    exercises, files, listing, story, tools, view = lazy_modules(
        __name__, "exercises files listing story tools view"
    )

KIND = Kind(
    name="states",
    story=lambda: story.StatesStory,
    view=lambda: view.StatesView,
    solution=lambda: listing.StatesSolution,
    files=lambda: files.StatesFiles(),
    tools=lambda: tools.StatesTools,
    exercise=lambda dice, level: exercises.exercise(dice, level),
    templates=lambda: exercises.TEMPLATES,
)
