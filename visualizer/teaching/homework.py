"""A set of exercises for a class: all different, and of like difficulty."""

from collections.abc import Iterator
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.limits import LARGEST_SEED
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import DEQUEUE

from .exercises import exercise
from .story import story_class

_NUMBERS_A_SEED = 10_000
LARGEST_NUMBER = (LARGEST_SEED + 1) * _NUMBERS_A_SEED - 1
DIFFICULTY_NAMES = {"easy": Message("Easy"), "medium": Message("Medium"), "hard": Message("Hard")}
_SAMPLE = 15  # the exercises that show how much work is usual
_TOLERANCE = 0.12  # a sheet's work differs from the usual by at most this share


class Sheet(NamedTuple):
    number: int  # the seed of its exercise, which opens it in the quiz
    puzzle: Puzzle


def sheets(kind: str, difficulty: str, count: int, seed: int) -> Iterator[Sheet]:
    """No two have the same answers, and all take about as many dequeues. A larger count adds sheets."""
    lengths = sorted(len(_dequeued(exercise(kind, difficulty, sample))) for sample in range(_SAMPLE))
    usual = lengths[(_SAMPLE - 1) // 2]
    slack = max(1, usual * _TOLERANCE)
    answers = set()
    for number in range(seed * _NUMBERS_A_SEED + 1, (seed + 1) * _NUMBERS_A_SEED):
        puzzle = exercise(kind, difficulty, number)
        order = _dequeued(puzzle)
        if abs(len(order) - usual) <= slack and order not in answers:
            answers.add(order)
            yield Sheet(number, puzzle)
            if len(answers) == count:
                return
    raise PuzzleError(
        Message(
            "there are only {n:,} different sheets of this kind and difficulty. "
            "Ask for fewer, or for harder ones.",
            n=len(answers),
        )
    )


def _dequeued(puzzle: Puzzle) -> tuple[str, ...]:
    return tuple(puzzle.name(event[1]) for event in puzzle.events() if event[0] == DEQUEUE)


def exercise_title(kind: str, difficulty: str, seed: int) -> str:
    return tr(
        "{kind} · {difficulty} · seed {seed}",
        kind=story_class(kind).untitled,
        difficulty=DIFFICULTY_NAMES[difficulty],
        seed=seed,
    )
