"""Step through breadth-first search.

>>> import visualizer
>>> puzzle = visualizer.load("textbook")
>>> visualizer.solve(puzzle)["distance"]["7"]
2

The names in `__all__` are the public API. Every module inside the package is private.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from visualizer.api import Event, Puzzle, PuzzleError, events, explore, load, show, solve

__version__ = "1.2.0"
__all__ = ["Event", "Puzzle", "PuzzleError", "events", "explore", "load", "show", "solve"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the command line does not pay for it.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from visualizer import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
