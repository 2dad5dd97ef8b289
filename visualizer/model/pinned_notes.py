"""Keeps a teacher's pinned notes on their nodes through an edit."""

from collections.abc import Callable

from visualizer.errors import PuzzleError
from visualizer.search.events import Node

from .puzzle import Pause, Puzzle


def followed(puzzle: Puzzle, new_name: Callable[[Node], str | None]) -> tuple[Pause, ...]:
    """The puzzle's notes with its nodes under their new names. A note goes if its node has none."""

    def follow(name: str) -> str | None:
        try:
            return new_name(puzzle.find(name))
        except PuzzleError:
            return name  # it named nothing before the edit either, and its author may yet fix it

    kept = []
    for pause in puzzle.pauses:
        if pause.event == "phase":
            kept.append(pause)
            continue
        node, origin = (name and follow(name) for name in (pause.node, pause.origin))
        if (node is None, origin is None) == (pause.node is None, pause.origin is None):
            kept.append(pause._replace(node=node, origin=origin))
    return tuple(kept)
