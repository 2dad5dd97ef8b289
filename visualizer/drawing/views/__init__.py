"""The base classes of the views, which draw each kind of puzzle."""

from typing import Any

from visualizer.model.kind import kinds
from visualizer.model.puzzle import Puzzle

from .view import View

AnyView = View[Any]


def view_of(puzzle: Puzzle) -> AnyView:
    """Return a new view of the puzzle. This lays a graph out, which takes a while if it is large."""
    return puzzle.view_class(kinds()[puzzle.kind].view())(puzzle)
