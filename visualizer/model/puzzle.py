"""What all puzzles have in common. A puzzle never changes: an edit makes a new one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Localized, Message
from visualizer.search.bfs import bfs
from visualizer.search.events import NOBODY, Event, Node, Search

if TYPE_CHECKING:
    from visualizer.search.recording import Recording

UNKNOWN = "?"  # printed for what a search had not decided when it was stopped


class Pause(NamedTuple):
    """A teacher's note, pinned to an event by name so that it survives an edit."""

    event: str
    note: Localized
    node: str | None = None  # for a "phase", the phase's name
    origin: str | None = None  # "from" in a file: the node being worked on
    phase: str | None = None  # for an event that happens in several searches; by default the first of them


class Answer(NamedTuple):
    """What `solve` prints with `--json` and without, and what it says beside that."""

    data: dict[str, Any]
    text: str
    notes: tuple[Message, ...] = ()


class Candidate(NamedTuple):
    """A place that u looks at: a neighbour, or, with an obstacle, a place that is none."""

    node: Node
    cell: tuple[int, int] | None = None  # on a grid; it may lie off the edge
    direction: str = ""
    obstacle: Message | None = None


@dataclass(frozen=True, kw_only=True)
class Puzzle(ABC):
    """A graph, a bubble board, a city or a maze. Only `kind` is public."""

    kind: ClassVar[str]
    phases: ClassVar[tuple[str, ...]] = ()

    title: Localized = ""
    note: Localized = ""
    pauses: tuple[Pause, ...] = ()

    @property
    @abstractmethod
    def size(self) -> int:
        """The nodes are the integers below this."""

    @abstractmethod
    def name(self, node: Node) -> str: ...

    @abstractmethod
    def find(self, name: str) -> Node:
        """The node of that name, or a PuzzleError that says why there is none."""

    @abstractmethod
    def events(self, search: Search = bfs) -> Iterator[Event]: ...

    @abstractmethod
    def candidates(self, u: Node, phase: int = 0, gone: Iterable[Node] = ()) -> list[Candidate]:
        """What u looks at, in order, once the nodes in `gone` have been removed."""

    @abstractmethod
    def answer(self, events: Iterable[Event]) -> Answer:
        """The answer that these events give, be they right or wrong."""

    @abstractmethod
    def summary(self) -> Message:
        """Its size in a few words."""

    @abstractmethod
    def missing_part(self) -> Message | None:
        """What must be added before it can be searched, if anything."""

    @abstractmethod
    def estimated_steps(self) -> int:
        """Roughly how long the search is, for use until it has been recorded."""

    @abstractmethod
    def with_start(self, node: Node) -> Self: ...

    def with_goal(self, node: Node | None) -> Self:
        raise PuzzleError(Message("only a graph or a maze has a goal. Leave out --goal."))

    @property
    def goal_node(self) -> Node:
        return NOBODY

    def record(self, limit: int = limits.STEPS) -> "Recording":
        """A recording of the right search, not yet begun."""
        from visualizer.search.recording import Recording  # here, so that `solve` imports no numpy

        return Recording(self.size, self.events(), limit)

    def solve(self) -> Answer:
        return self.answer(self.events())

    def undecided(self, so_far: Answer) -> Answer:
        """What is left of an answer whose search was stopped before its end."""
        return Answer(dict.fromkeys(so_far.data) | {"kind": self.kind}, UNKNOWN)

    def warnings(self) -> list[Message]:
        """What is legal here, but probably not what the author meant."""
        return []
