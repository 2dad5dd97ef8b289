"""Generates exercises: one from a seed, or a set for a class, all different and of like difficulty."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.limits import LARGEST_SEED
from visualizer.model.kind import kinds
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import DEQUEUE

from .story import story_class

Item = TypeVar("Item")


class Dice:
    """Seeded random choices, built on `Random.random` alone: the one method that Python promises never to
    change.
    """

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())

    def spanning(self, links: Iterable[tuple[Item, Item]], extra: int) -> list[tuple[Item, Item]]:
        """Return just enough of the links to join everything (Kruskal), and `extra` more, which
        close cycles.
        """
        parent: dict[Item, Item] = {}

        def root(item: Item) -> Item:
            while item in parent:
                item = parent[item]
            return item

        tree, spare = [], []
        for link in self.shuffled(links):
            one, other = map(root, link)
            if one == other:
                spare.append(link)
            else:
                parent[one] = other
                tree.append(link)
        return tree + self.shuffled(spare)[:extra]


DIFFICULTIES = ("easy", "medium", "hard")


def exercise(kind: str, difficulty: str, seed: int) -> Puzzle:
    """Return a puzzle that is small enough to work by hand, and whose answer is never trivial."""
    make = kinds()[kind].exercise
    assert make
    return make(Dice(seed), DIFFICULTIES.index(difficulty))


class Template(NamedTuple):
    """A starting point for the editor."""

    label: Message
    recipe: Callable[[Dice], Puzzle]
    is_empty: bool = False

    def make(self, seed: int) -> Puzzle:
        return self.recipe(Dice(seed))


def templates() -> dict[str, Template]:
    """Return every kind's templates by name, the empty ones first."""
    found = {name: template for kind in kinds().values() for name, template in kind.templates().items()}
    return dict(sorted(found.items(), key=lambda item: not item[1].is_empty))


_NUMBERS_A_SEED = 10_000
LARGEST_NUMBER = (LARGEST_SEED + 1) * _NUMBERS_A_SEED - 1
DIFFICULTY_NAMES = {"easy": Message("Easy"), "medium": Message("Medium"), "hard": Message("Hard")}
_SAMPLE = 15  # the exercises that show how much work is usual
_TOLERANCE = 0.12  # a sheet's work differs from the usual by at most this share


class Sheet(NamedTuple):
    number: int  # the seed of its exercise, which opens it in the quiz
    puzzle: Puzzle


def sheets(kind: str, difficulty: str, count: int, seed: int) -> Iterator[Sheet]:
    """Yield a class's exercises.

    No two have the same answers, and all take about as many dequeues. A larger count adds sheets.
    """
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
