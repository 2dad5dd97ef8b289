"""Keeps a teacher's pinned notes on their nodes through an edit."""

from collections.abc import Callable

from visualizer.errors import PuzzleError
from visualizer.search.events import Node

from .puzzle import Pause, Puzzle


def notes_after_edit(puzzle: Puzzle, new_name: Callable[[Node], str | None]) -> tuple[Pause, ...]:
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
        node = pause.node and follow(pause.node)
        origin = pause.origin and follow(pause.origin)
        node_is_gone = pause.node is not None and node is None
        origin_is_gone = pause.origin is not None and origin is None
        if not (node_is_gone or origin_is_gone):
            kept.append(pause._replace(node=node, origin=origin))
    return tuple(kept)
