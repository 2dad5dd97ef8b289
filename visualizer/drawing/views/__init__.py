"""What the views of all kinds of puzzle share."""

from typing import Any

from visualizer.model.puzzle import Puzzle
from visualizer.model.registry import part

from .view import View

AnyView = View[Any]


def view_of(puzzle: Puzzle) -> AnyView:
    """This lays a graph out, which takes a while if it is large."""
    view: AnyView = part(puzzle.kind, getattr(puzzle, "view_part", "view")).VIEW(puzzle)
    return view
