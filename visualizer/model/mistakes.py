"""The classic mistakes that can be made on any puzzle.

Each is a real run of a wrong search or wrong rules.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, partial
from itertools import islice

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.search.bfs import bfs
from visualizer.search.dfs import dfs
from visualizer.search.events import Event, Search
from visualizer.search.wrong import wrong_bfs

from .kind import kinds
from .puzzle import Answer, Puzzle


@dataclass(frozen=True)
class Mistake:
    name: str
    description: Message
    example: str  # a bundled puzzle on which it makes a difference
    changed_lines: dict[str, str] = field(default_factory=dict)  # of the pseudocode, by tag
    search: Search = bfs
    rules: Callable[..., Puzzle] | None = None  # a subclass of the puzzle, with the wrong rules
    kind: str | None = None  # the one kind of puzzle on which it can be made
    limit: int = limits.STEPS
    is_contrast: bool = False  # another search, which is not wrong in itself

    def suits(self, puzzle: Puzzle) -> bool:
        return self.kind in (None, puzzle.kind)

    def apply_rules(self, puzzle: Puzzle) -> Puzzle:
        """Return the puzzle with its rules as the mistaken program has them."""
        if not self.suits(puzzle):
            raise PuzzleError(
                Message(
                    "the mistake “{name}” cannot be made on this kind of puzzle. Choose one of: {names}.",
                    name=self.name,
                    names=", ".join(other.name for other in mistakes_of(puzzle.kind)),
                )
            )
        if self.rules is None:
            return puzzle
        return self.rules(**{each.name: getattr(puzzle, each.name) for each in fields(puzzle)})

    def events(self, puzzle: Puzzle) -> Iterator[Event]:
        """Yield the wrong run's events, which may never end: take no more than `limit`."""
        return self.apply_rules(puzzle).events(self.search)

    def bounded_events(self, puzzle: Puzzle, on_stop: Callable[[Message], object]) -> Iterator[Event]:
        """Yield the wrong run's events up to `limit`. `on_stop` is told if that was not the end of it."""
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
        """Return the answer of the wrong search, with "?" for what it had not decided by its limit."""
        stopped: list[Message] = []
        answer = puzzle.answer(self.bounded_events(puzzle, stopped.append))
        if not stopped:
            return answer
        known = puzzle.undecided(answer)
        return Answer(known.data | {"stopped_after": self.limit}, known.text, tuple(stopped))


_OF_ANY_KIND = (
    Mistake(
        name="stack",
        description=Message("Takes from the back of the queue"),
        example="detour",
        changed_lines={"dequeue": "u = take_from_back(Q)"},
        search=partial(wrong_bfs, from_back=True),
    ),
    Mistake(
        name="late-mark",
        description=Message("Marks a node only when it leaves the queue"),
        example="detour",
        changed_lines={"dequeue": "u = dequeue(Q); mark(u)", "examine": "if not marked(v):"},
        search=partial(wrong_bfs, mark_when="dequeued"),
        limit=limits.RUNAWAY_STEPS,
    ),
    Mistake(
        name="no-mark",
        description=Message("Never marks a node"),
        example="textbook",
        changed_lines={"examine": "if True:  # no marks"},
        search=partial(wrong_bfs, mark_when="never"),
        limit=limits.RUNAWAY_STEPS,
    ),
)

DEPTH_FIRST = Mistake(
    name="depth-first",
    description=Message("Depth-first search"),
    example="textbook",
    search=dfs,
    is_contrast=True,
)


def mistakes_of(kind: str) -> tuple[Mistake, ...]:
    """Return the mistakes that can be made on a kind of puzzle.

    >>> [mistake.name for mistake in mistakes_of("city")]
    ['stack', 'late-mark', 'no-mark', 'cell-only']
    """
    return (*_OF_ANY_KIND, *kinds()[kind].mistakes())


@cache
def mistakes_by_name() -> Mapping[str, Mistake]:
    """Return the mistakes of every kind. This loads each kind that has mistakes of its own."""
    return {mistake.name: mistake for kind in kinds() for mistake in mistakes_of(kind)}


def comparisons_by_name() -> Mapping[str, Mistake]:
    """Return all that `--mistake` and Compare can run beside the right search."""
    return {**mistakes_by_name(), DEPTH_FIRST.name: DEPTH_FIRST}
