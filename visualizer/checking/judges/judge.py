"""The base class of the judges, which give `bfsviz check` the inputs and answers of a kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import takewhile
from random import Random
from typing import Generic, TypeVar

from visualizer.formats.writing import write_judge
from visualizer.i18n import Message
from visualizer.model.mistakes import Mistake, mistakes_by_name
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import Event

from ..outcome import Case, Distances, Outcome, Report

SEED = 1547

P = TypeVar("P", bound=Puzzle)
Attempt = Callable[[Case], Outcome]


class Judge(ABC, Generic[P]):
    """Gives a kind's test inputs and a way to shrink them. The other methods have defaults."""

    # With more nodes than this, a program that does end could need seconds.
    small_size = 1_000

    @abstractmethod
    def cases(self, rng: Random) -> Iterator[tuple[P, ...]]:
        """Yield the inputs to try, small ones first."""

    @abstractmethod
    def smaller(self, puzzle: P) -> Iterator[P]:
        """Yield puzzles that are a little simpler, the largest cuts first."""

    def is_valid(self, puzzle: P) -> bool:
        """Whether a contest could send this puzzle."""
        return not puzzle.warnings()

    def is_large(self, case: Case) -> bool:
        return any(puzzle.size > self.small_size for puzzle in case)

    def fingerprint(self, case: tuple[P, ...]) -> Hashable:
        return case

    def input_text(self, case: Case) -> str:
        return "".join(map(write_judge, case))

    def answer(self, puzzle: P, events: Iterable[Event] | None = None) -> str:
        """Return what a program prints after these events, which by default are the right ones."""
        return (puzzle.solve() if events is None else puzzle.answer(events)).text

    def expected_output(self, case: tuple[P, ...]) -> str:
        return "".join(f"{self.answer(puzzle)}\n" for puzzle in case)

    def tokens(self, output: str) -> list[str]:
        """Split an output into the tokens by which it is compared."""
        return output.split()

    def distances(self, puzzle: P, output: str) -> Distances | None:
        """Return the distance of each node, if the output tells it."""
        return None

    def probes(self) -> list[P]:
        """Return small puzzles on which to compare a program with the classic mistakes."""
        small = takewhile(lambda case: not self.is_large(case), self.cases(Random(SEED)))
        return [puzzle for case in small for puzzle in case]

    def suspects(self, puzzle: P) -> list[Mistake]:
        """Return the classic mistakes to look for.

        One that can be written in several ways comes once for each.
        """
        own = [mistake for mistake in mistakes_by_name().values() if mistake.kind == puzzle.kind]
        return own or [mistakes_by_name()[name] for name in ("stack", "late-mark", "no-mark")]

    def reorderings(self, puzzle: P) -> list[P]:
        """Return the puzzle with its neighbours in each order that programs commonly use."""
        return [puzzle]

    def hints(self, report: Report, attempt: Attempt) -> list[Message]:
        """Return advice on a fault that has been found."""
        return []
