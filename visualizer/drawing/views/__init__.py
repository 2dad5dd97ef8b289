"""What the views of all kinds of puzzle share."""

from typing import Any

from visualizer.model.kind import kinds
from visualizer.model.puzzle import Puzzle

from .view import View

AnyView = View[Any]


def view_of(puzzle: Puzzle) -> AnyView:
    """This lays a graph out, which takes a while if it is large."""
    return puzzle.view_class(kinds()[puzzle.kind].view())(puzzle)
