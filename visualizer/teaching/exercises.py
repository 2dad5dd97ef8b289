"""Fresh puzzles from a seed: exercises for the quiz, and starting points for the editor.

A teacher hands a seed to a class, so a change that gives a seed another puzzle breaks their notes.
"""

from collections.abc import Callable
from typing import NamedTuple

from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle
from visualizer.model.registry import kinds_with, part

from .dice import Dice

DIFFICULTIES = ("easy", "medium", "hard")


def exercise(kind: str, difficulty: str, seed: int) -> Puzzle:
    """A puzzle that is small enough to work by hand, and whose answer is never trivial."""
    puzzle: Puzzle = part(kind, "exercises").exercise(Dice(seed), DIFFICULTIES.index(difficulty))
    return puzzle


class Template(NamedTuple):
    """A starting point for the editor."""

    label: Message
    recipe: Callable[[Dice], Puzzle]
    is_empty: bool = False

    def make(self, seed: int) -> Puzzle:
        return self.recipe(Dice(seed))


def templates() -> dict[str, Template]:
    """Every kind's templates by name, the empty ones first."""
    found: dict[str, Template] = {}
    for kind in kinds_with("exercises"):
        found |= part(kind, "exercises").TEMPLATES
    return dict(sorted(found.items(), key=lambda item: not item[1].is_empty))
