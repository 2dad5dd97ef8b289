"""A bubble shooter's hexagonal board: how many bubbles go."""

from typing import TYPE_CHECKING

from visualizer.model.kind import Kind, lazy_modules

if TYPE_CHECKING:
    from . import exercises, files, listing, mistakes, reader, story, tools, view
else:
    exercises, files, listing, mistakes, reader, story, tools, view = lazy_modules(
        __name__, "exercises files listing mistakes reader story tools view"
    )

KIND = Kind(
    name="bubbles",
    story=lambda: story.BubbleStory,
    view=lambda: view.BubbleView,
    solution=lambda: listing.BubblesSolution,
    files=lambda: files.BubblesFiles(),
    tools=lambda: tools.BubbleTools,
    exercise=lambda dice, level: exercises.exercise(dice, level),
    templates=lambda: exercises.TEMPLATES,
    formats=lambda: reader.FORMATS,
    detectors=lambda: reader.DETECTORS,
    mistakes=lambda: mistakes.MISTAKES,
)
