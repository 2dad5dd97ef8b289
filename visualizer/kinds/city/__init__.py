"""A city: where a child can be after a list of compass signals."""

from typing import TYPE_CHECKING

from visualizer.model.kind import Kind, lazy_modules

if TYPE_CHECKING:
    from . import exercises, files, listing, mistakes, reader, story, tools, view
else:
    exercises, files, listing, mistakes, reader, story, tools, view = lazy_modules(
        __name__, "exercises files listing mistakes reader story tools view"
    )

KIND = Kind(
    name="city",
    story=lambda: story.CityStory,
    view=lambda: view.CityView,
    solution=lambda: listing.CitySolution,
    files=lambda: files.CityFiles(),
    tools=lambda: tools.CityTools,
    exercise=lambda dice, level: exercises.exercise(dice, level),
    templates=lambda: exercises.TEMPLATES,
    formats=lambda: reader.FORMATS,
    detectors=lambda: reader.DETECTORS,
    mistakes=lambda: mistakes.MISTAKES,
)
