"""The base class of all puzzles. A puzzle never changes: an edit makes a new one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Localized, Message
from visualizer.search.bfs import bfs
from visualizer.search.events import (
    DROP,
    EXAMINE,
    GRAY,
    NOBODY,
    PHASE,
    POP,
    TRACE_NAMES,
    TURNS,
    Event,
    Node,
    Search,
)

from .kind import kinds

if TYPE_CHECKING:
    from visualizer.search.recording import Recording

# What a search is asked.
PATH, DISTANCES, COMPONENTS, BIPARTITE = TASKS = ("path", "distances", "components", "bipartite")

UNKNOWN = "?"  # printed for what a search had not decided when it was stopped

_SAMPLED_NAMES = 12

T = TypeVar("T")


class Pause(NamedTuple):
    """A teacher's note, pinned to an event by name so that it survives an edit."""

    event: str
    note: Localized
    node: str | None = None  # for a "phase", the phase's name
    origin: str | None = None  # "from" in a file: the node being worked on
    phase: str | None = None  # for an event that happens in several searches; by default the first of them


class Answer(NamedTuple):
    """A puzzle's answer: what `solve` prints with `--json` and without, and its notes."""

    data: dict[str, Any]
    text: str
    notes: tuple[Message, ...] = ()


class Candidate(NamedTuple):
    """A place that u looks at: a neighbour, or else a place with an obstacle, whose node is NOBODY."""

    node: Node
    cell: tuple[int, int] | None = None  # on a grid; it may lie off the edge
    direction: str = ""  # "up", "down-left" and the like are shown as arrows
    obstacle: Message | None = None


class OptionGroup(NamedTuple):
    """A choice in the window's menu. `option` is a field of `ReadOptions`, and `labels` names its values."""

    heading: Message
    option: str
    labels: Mapping[Any, Message]
    current: object


@dataclass(frozen=True, kw_only=True)
class Puzzle(ABC):
    """A graph, a bubble board, a city, a maze or a state space. Only `kind` is public.

    >>> import visualizer
    >>> visualizer.load("big-drop").kind
    'bubbles'
    """

    kind: ClassVar[str]
    phases: ClassVar[tuple[str, ...]] = ()
    tasks: ClassVar[tuple[str, ...]] = (PATH,)  # those that this kind offers

    title: Localized = ""
    note: Localized = ""
    pauses: tuple[Pause, ...] = ()
    task: str = PATH

    @property
    @abstractmethod
    def size(self) -> int:
        """The nodes are the integers below this."""

    @abstractmethod
    def name(self, node: Node) -> str: ...

    def sample_names(self) -> list[str]:
        """Return a few names, from which to judge how much room a name needs."""
        stride = max(1, self.size // _SAMPLED_NAMES)
        return [self.name(node) for node in range(self.size - 1, -1, -stride)]

    def all_nodes(self) -> Iterable[Node]:
        """Return the nodes, in the order in which they are listed and a search restarts at them."""
        return range(self.size)

    @abstractmethod
    def find(self, name: str) -> Node:
        """Return the node of that name, or a PuzzleError that says why there is none."""

    @abstractmethod
    def events(self, search: Search = bfs) -> Iterator[Event]:
        """Run `search` on this puzzle's starts and neighbours, and yield its events up to any goal."""

    @abstractmethod
    def candidates(self, u: Node, phase: int = 0, gone: Iterable[Node] = ()) -> list[Candidate]:
        """Return the places that u looks at, in order, once the nodes in `gone` have been removed."""

    @abstractmethod
    def answer(self, events: Iterable[Event]) -> Answer:
        """Return the answer that these events give, be they right or wrong."""

    @abstractmethod
    def summary(self) -> Message:
        """Return the puzzle's size in a few words."""

    @abstractmethod
    def missing_part(self) -> Message | None:
        """Return what must be added before it can be searched, if anything."""

    @abstractmethod
    def estimated_steps(self) -> int:
        """Estimate the search's steps, for use until it has been recorded."""

    @abstractmethod
    def with_start(self, node: Node) -> Self:
        """Return the puzzle with that start, or raise a PuzzleError if no search can begin there."""

    def with_texts(self, title: Localized, note: Localized, pauses: tuple[Pause, ...]) -> Self:
        """Return the same search with other words, so a recording of this puzzle suits the new one."""
        return self.keeping_caches(title=title, note=note, pauses=pauses)

    def keeping_caches(self, **changes: object) -> Self:
        """Like `replace`, for changes that leave true what is cached, such as a large graph's adjacency."""
        changed = copy(self)
        vars(changed).update(changes)
        return changed

    def with_goal(self, node: Node | None) -> Self:
        """Return the puzzle with that goal.

        A kind that overrides this also sets `stops_at`, and `has_goal` in its story.
        """
        raise PuzzleError(Message("this kind of puzzle has no goal. Leave out --goal."))

    def with_added_start(self, node: Node) -> Self:
        raise PuzzleError(Message("this kind of puzzle has only one start. Leave out --add-start."))

    def with_task(self, task: str) -> Self:
        if task != self.task:
            raise PuzzleError(Message("this kind of puzzle has no choice of task. Leave out --task."))
        return self

    def with_moves(self, moves: str) -> Self:
        raise PuzzleError(Message("this kind of puzzle has no choice of moves. Leave out --moves."))

    def with_diagonals(self) -> Self:
        raise PuzzleError(Message("this kind of puzzle has no diagonals. Leave out --diagonal."))

    def with_direction(self, directed: bool) -> Self:
        raise PuzzleError(
            Message("this kind of puzzle has no direction. Leave out --directed and --undirected.")
        )

    def with_order(self, order: str) -> Self:
        raise PuzzleError(Message("this kind of puzzle has no choice of order. Leave out --order."))

    def with_stop_at_goal(self, stops: bool) -> Self:
        if stops:
            raise PuzzleError(
                Message("this kind of puzzle has no choice of when to stop. Leave out --stop-at-goal.")
            )
        return self

    def option_groups(self) -> list[OptionGroup]:
        """Return the choices for the menu beside the title."""
        return []

    @property
    def starts(self) -> tuple[Node, ...]:
        """The sources that the user chose, in a kind where there can be several."""
        return ()

    @property
    def stops_at(self) -> Collection[Node]:
        """The search ends when one of these is dequeued, in a kind whose goals are known beforehand."""
        return ()

    @property
    def restarts(self) -> bool:
        """Whether the search goes on at the next white node when the queue is empty."""
        return self.task in (COMPONENTS, BIPARTITE)

    @property
    def is_editable(self) -> bool:
        return kinds()[self.kind].tools is not None

    @property
    def goal_node(self) -> Node:
        return NOBODY

    def view_class(self, usual: type[T]) -> type[T]:
        """Return the class of the puzzle's view. Only a watched program's own map has an unusual one."""
        return usual

    def story_class(self, usual: type[T]) -> type[T]:
        """Return the class of the puzzle's narration. Only a replayed program has an unusual one."""
        return usual

    def record(self, limit: int = limits.STEPS) -> "Recording":
        """Return a recording of the right search, not yet begun."""
        from visualizer.search.recording import Recording  # here, so that `solve` imports no numpy

        return Recording(self.size, self.events(), limit)

    def as_data(self, searches: Iterable[Iterator[Event]], code_steps: Container[int]) -> "Puzzle":
        """Return a puzzle that holds none of the user's code, and gives the same searches in another process.

        `searches` are runs of this puzzle that have not begun. `code_steps` are shown with their Python.
        """
        return self

    def solve(self) -> Answer:
        return self.answer(self.events())

    def undecided(self, so_far: Answer) -> Answer:
        """Return what is left of an answer whose search was stopped before its end."""
        return Answer(dict.fromkeys(so_far.data) | {"kind": self.kind}, UNKNOWN)

    def warnings(self) -> list[Message]:
        """Return warnings of what is legal here, but probably not what the author meant."""
        return []


def notes_after_edit(puzzle: Puzzle, new_name: Callable[[Node], str | None]) -> tuple[Pause, ...]:
    """Return the puzzle's notes with its nodes under their new names. A note goes if its node has none."""

    def follow(name: str) -> str | None:
        try:
            return new_name(puzzle.find(name))
        except PuzzleError:
            return name  # it named nothing before the edit either, and its author may yet fix it

    kept = []
    for pause in puzzle.pauses:
        if pause.event == "phase":
            kept.append(pause)
            continue
        node = pause.node and follow(pause.node)
        origin = pause.origin and follow(pause.origin)
        node_is_gone = pause.node is not None and node is None
        origin_is_gone = pause.origin is not None and origin is None
        if not (node_is_gone or origin_is_gone):
            kept.append(pause._replace(node=node, origin=origin))
    return tuple(kept)


def trace_rows(puzzle: Puzzle, events: Iterable[Event]) -> Iterator[dict[str, Any]]:
    """Convert events to the rows of `trace`: numbered, with words for kinds and names for nodes."""
    u = None
    for step, (kind, subject, *more) in enumerate(events, 1):
        row: dict[str, Any] = {"step": step, "event": TRACE_NAMES[kind]}
        if kind == PHASE:
            row["name"] = puzzle.phases[subject]
        elif kind in (POP, DROP):
            row["nodes"] = [puzzle.name(node) for node in more[0]]
        else:
            row["node"] = puzzle.name(subject)
        if kind in TURNS:
            u = row["node"]
        elif kind == EXAMINE:
            row["from"] = u
        elif kind == GRAY:
            d, parent = more
            row["d"] = d
            row["parent"] = None if parent == NOBODY else puzzle.name(parent)
        yield row
