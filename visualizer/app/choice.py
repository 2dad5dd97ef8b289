"""What the user chooses without editing the puzzle, such as another start or another task."""

from typing import Any, NamedTuple

from visualizer.formats import ReadOptions
from visualizer.model.puzzle import Puzzle


class Choice(NamedTuple):
    """A field of `ReadOptions` and its value, so that it can be applied again when the file is read again."""

    option: str
    value: Any

    @property
    def names_nodes(self) -> bool:
        return self.option in ("start", "add_start", "goal")

    def apply(self, puzzle: Puzzle) -> Puzzle:
        if self == NO_GOAL:
            return puzzle.with_goal(None)
        return ReadOptions(**{self.option: self.value}).apply(puzzle)


NO_GOAL = Choice("goal", None)
