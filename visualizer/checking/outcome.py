"""The result of one run of the student's code, and the report of a whole check."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from visualizer.i18n import Message
from visualizer.model.mistakes import Mistake
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import GRAY, Event

from .process import MEMORY_BYTES, Overrun
from .watching.trace import Failure

# One input. Some kinds of input hold several puzzles.
Case = tuple[Puzzle, ...]
# "unusable" code fails whatever the input is, and "slow" code only runs out of time on a large one.
# "unjudged" code may be right, but no way was found to call it.
# Beside a reference, code "agrees" or "differs": neither is a proof.
Verdict = Literal["right", "wrong", "slow", "endless", "crash", "unusable", "unjudged", "agrees", "differs"]
# By node. None is "unreachable", and a string is something that is no distance at all.
Distances = list[int | str | None]


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    message: Message | None = None
    line: int | None = None  # in the student's file
    distances: Distances | None = None  # of a graph, if there was one for each vertex
    answers: tuple[object, object] | None = None  # a right one, and the function's wrong one
    output: str = ""  # of a program
    errors: str = ""


class StudentCode(Protocol):
    """The student's code, as something that can be run on an input."""

    # The least time that a small input is given, once a fault has been found.
    least_seconds: float

    def attempt(self, case: Case, seconds: float) -> Outcome: ...


class FailingInput(NamedTuple):
    """The standard input on which a whole program fails, and what it should have printed."""

    text: str
    expected: str


@dataclass
class Report:
    tried: int
    outcome: Outcome
    case: Case = ()  # the smallest input found that shows the fault
    mistake: Mistake | None = None
    hints: list[Message] = field(default_factory=list)
    failing_input: FailingInput | None = None

    @property
    def has_passed(self) -> bool:
        return self.outcome.verdict in ("right", "agrees")


def distances_of(puzzle: Puzzle, events: Iterable[Event] | None = None) -> Distances:
    """Return the distances that these events leave, which by default are the right ones."""
    distances: Distances = [None] * puzzle.size
    for event in puzzle.events() if events is None else events:
        if event[0] == GRAY:
            distances[event[1]] = event[2]
    return distances


def stopped(overrun: Overrun) -> Message:
    if overrun == "memory":
        return Message(
            "It was stopped when it had taken {megabytes:,} MB of memory. Look for a queue that only grows.",
            megabytes=MEMORY_BYTES // 1_000_000,
        )
    if overrun == "output":
        return Message("It printed on and on, and was stopped. Look for a loop that never ends.")
    return Message("It ran on and on, and was stopped. Look for a loop that never ends.")


def line_in_file(place: tuple[int, int] | None) -> int | None:
    """Return the line, unless it is in a module that the checked file imports."""
    return place[1] if place and place[0] == 0 else None


def failed(failure: Failure, name: Message | str) -> Outcome:
    """Turn the failure of a call of that function into an outcome."""
    line = line_in_file(failure.place)
    match failure.ending:
        case "exit" | "killed":
            message = Message("Python ended before {name} had returned. Use return, not exit().", name=name)
            return Outcome("crash", message, line)
        case "input-ended":
            message = Message("{name} waits for input, but nobody will type any.", name=name)
            return Outcome("unusable", message, line)
        case "missing-module":
            message = Message(
                "Something that it imports is missing: {error}. "
                "If another Python has it, name that one with --python PATH.",
                error=f"ModuleNotFoundError: No module named {failure.detail!r}",
            )
            return Outcome("unusable", message, line)
        case "limit" | "endless" | "time" | "memory":
            return Outcome("endless", stopped("memory" if failure.ending == "memory" else "time"), line)
    return Outcome("crash", Message("{name} raised {error}", name=name, error=failure.detail), line)
