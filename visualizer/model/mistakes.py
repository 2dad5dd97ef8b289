"""The classic mistakes, each a real run of a wrong search or of wrong rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import partial
from itertools import islice

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.kinds.bubbles.rules import EVEN_ROW, ODD_ROW, Bubbles
from visualizer.kinds.city.rules import City
from visualizer.search.bfs import bfs
from visualizer.search.events import Event, Search
from visualizer.search.wrong import wrong_bfs

from .puzzle import Answer, Puzzle


class _SwappedRows(Bubbles):
    moves = (EVEN_ROW, ODD_ROW)


class _NeverPutBack(Bubbles):
    smallest_pop = 1


class _MarkedByCell(City):
    record = Puzzle.record  # the city's fast path knows only the right search

    def events(self, search: Search = bfs) -> Iterator[Event]:
        return super().events(partial(wrong_bfs, mark_of=lambda state: state % self.cells))


@dataclass(frozen=True)
class Mistake:
    name: str
    description: Message
    changed_lines: dict[int, str]  # of the pseudocode, by number
    search: Search = bfs
    rules: Callable[..., Puzzle] | None = None
    kind: str | None = None  # the one kind of puzzle on which it can be made
    limit: int = limits.STEPS

    def suits(self, puzzle: Puzzle) -> bool:
        return self.kind in (None, puzzle.kind)

    def misread(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle with its rules as the mistaken program has them."""
        if not self.suits(puzzle):
            raise PuzzleError(
                Message(
                    "the mistake “{name}” cannot be made on this kind of puzzle. Choose one of: {names}.",
                    name=self.name,
                    names=", ".join(name for name, other in MISTAKES.items() if other.suits(puzzle)),
                )
            )
        if self.rules is None:
            return puzzle
        return self.rules(**{field.name: getattr(puzzle, field.name) for field in fields(puzzle)})

    def events(self, puzzle: Puzzle) -> Iterator[Event]:
        """The wrong run, which may never end: take no more than `limit` events."""
        return self.misread(puzzle).events(self.search)

    def bounded_events(self, puzzle: Puzzle, on_stop: Callable[[Message], object]) -> Iterator[Event]:
        """The wrong run up to `limit`. `on_stop` is told if that was not the end of it."""
        events = self.events(puzzle)
        yield from islice(events, self.limit)
        if next(events, None):
            on_stop(
                Message(
                    "“{name}” was stopped at the limit of {steps:,} steps, before its end.",
                    name=self.name,
                    steps=self.limit,
                )
            )

    def solve(self, puzzle: Puzzle) -> Answer:
        """The answer of the wrong search, with "?" for what it had not decided by its limit."""
        stopped: list[Message] = []
        answer = puzzle.answer(self.bounded_events(puzzle, stopped.append))
        if not stopped:
            return answer
        known = puzzle.undecided(answer)
        return Answer(known.data | {"stopped_after": self.limit}, known.text, tuple(stopped))


MISTAKES = {
    mistake.name: mistake
    for mistake in (
        Mistake(
            "stack",
            Message("Takes from the back of the queue"),
            {5: "  u = take_from_back(Q)"},
            partial(wrong_bfs, from_back=True),
        ),
        Mistake(
            "late-mark",
            Message("Marks a node only when it leaves the queue"),
            {5: "  u = dequeue(Q); mark(u)", 7: "    if not marked(v):"},
            partial(wrong_bfs, mark_when="dequeued"),
            limit=limits.RUNAWAY_STEPS,
        ),
        Mistake(
            "no-mark",
            Message("Never marks a node"),
            {7: "    if True:  # no marks"},
            partial(wrong_bfs, mark_when="never"),
            limit=limits.RUNAWAY_STEPS,
        ),
        Mistake(
            "row-parity",
            Message("Swaps the neighbours of odd and even rows"),
            {6: "  for v in swapped_rows(u):"},
            rules=_SwappedRows,
            kind=Bubbles.kind,
        ),
        Mistake(
            "pop-pairs",
            Message("Does not put back a group of fewer than three"),
            {11: "  u.colour = BLACK; erase(u)"},
            rules=_NeverPutBack,
            kind=Bubbles.kind,
        ),
        Mistake(
            "cell-only",
            Message("Keeps visited by cell, without the signal"),
            {7: "    if not visited[v.cell]:"},
            rules=_MarkedByCell,
            kind=City.kind,
        ),
    )
}
