"""The options with which a user overrules a file, and their effect on its puzzle."""

import re
from dataclasses import dataclass

from visualizer.errors import Alternative
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .text import composed, narrow

OTHER_ENDS = Alternative(Message("other ends"), start=None, goal=None)
_CELL = r"\W*\d+\s*,\s*\d+\W*"


@dataclass(frozen=True)
class ReadOptions:
    """The options for reading a file. None leaves a choice to the file."""

    format: str | None = None
    encoding: str | None = None
    directed: bool | None = None
    start: str | None = None
    goal: str | None = None
    order: str | None = None
    diagonal: bool = False
    moves: str | None = None
    add_start: tuple[str, ...] = ()
    stop_at_goal: bool | None = None
    task: str | None = None
    wall: str | None = None
    start_on: str | None = None
    goal_on: str | None = None
    unfinished: bool = False  # for the editor: a puzzle file may lack its shot, its home or any vertex

    @property
    def names_characters(self) -> bool:
        """Whether the user has said what a grid's characters mean, and so that the file is a grid."""
        return (self.wall, self.start_on, self.goal_on) != (None, None, None)

    @property
    def suggest_grid(self) -> bool:
        """Whether an option makes sense only on a grid, which makes a square of 0 and 1 a maze."""
        ends = [narrow(end) for end in (self.start, self.goal) if end]
        names_cell = any(re.fullmatch(_CELL, end) for end in ends)
        return self.names_characters or self.diagonal or self.moves is not None or names_cell

    def apply(self, puzzle: Puzzle) -> Puzzle:
        puzzle = self._choose_search(puzzle)
        if self.start is not None:
            puzzle = puzzle.with_start(puzzle.find(composed(self.start)))
        for name in self.add_start:
            puzzle = puzzle.with_added_start(puzzle.find(composed(name)))
        if self.goal is not None:
            # Clearing the goal first refuses a puzzle that has none before its name is looked up.
            puzzle = puzzle.with_goal(None).with_goal(puzzle.find(composed(self.goal)))
        return puzzle

    def _choose_search(self, puzzle: Puzzle) -> Puzzle:
        if self.directed is not None:
            puzzle = puzzle.with_direction(self.directed)
        if self.order is not None:
            puzzle = puzzle.with_order(self.order)
        if self.diagonal:
            puzzle = puzzle.with_diagonals()
        if self.moves is not None:
            puzzle = puzzle.with_moves(self.moves)
        if self.task is not None:
            puzzle = puzzle.with_task(self.task)
        if self.stop_at_goal is not None:
            puzzle = puzzle.with_stop_at_goal(self.stop_at_goal)
        return puzzle
