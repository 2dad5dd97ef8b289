"""Chooses what a search is drawn on: the picture in which every put is a neighbour of the last take.

Each kind of puzzle that has a `watching` part offers `pictures(clues)`.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

from visualizer.limits import END
from visualizer.model import registry
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import NOBODY, Node

from .items import SAMPLE, Column, Items
from .python.values import hashable
from .trace import Entry, Objects, QueueRun, Reference, Turn, Value

_DEEPEST_ATTRIBUTE = 3


class Origin(IntEnum):
    """Where a picture comes from. The first that fits is used."""

    OWN_GRAPH = 0
    INPUT_BOARD = 1  # with rules of its own, which the program's grid does not show
    OWN_GRID = 2
    UNUSED_GRAPH = 3  # in a variable that the search does not name, so it may fit by chance
    INPUT = 4
    FOUND_STATES = 5


class Input(NamedTuple):
    """The program's standard input."""

    text: str = ""
    puzzles: Sequence[Puzzle] = ()


class Clues(NamedTuple):
    items: Items
    variables: dict[str, Value]
    objects: Objects
    input: Input

    def of_used_variables(self) -> "Clues":
        used = self.items.run.names_used
        return self._replace(
            variables={name: value for name, value in self.variables.items() if name in used}
        )

    def collections(self) -> Iterator[Value]:
        """The program's lists, dicts and sets: those in variables, then those in objects."""
        values = list(self.variables.values())
        for _ in range(_DEEPEST_ATTRIBUTE):
            yield from (value for value in values if value and isinstance(value, tuple | dict | frozenset))
            things = dict.fromkeys(value for value in values if isinstance(value, Reference))
            values = [value for thing in things for value in self.objects.get(thing, {}).values()]


@dataclass
class Picture:
    view: str
    origin: Origin
    column: str  # the part of an item that says where it is
    node_of: Callable[[Value], Node]  # NOBODY for what is not in the picture
    name_of: Callable[[Value], str]  # in the program's own numbers
    node_name: Callable[[Node], str]
    puzzle: Callable[[Sequence[Node]], Puzzle]  # given the sources
    neighbours: Callable[[Node], Sequence[Node]] | None = None
    # On a grid only: the move from one node to another, and how many moves there should be.
    direction: Callable[[Node, Node], Hashable] | None = None
    directions: int = 0
    is_outside: Callable[[Value], bool] = lambda value: False  # a cell that a negative index wraps round to
    has_walls: bool = False  # a program may queue them, and turn them away when it takes them
    first_number: int = 1  # what the program calls a grid's first row and column
    phase: int = 0  # which of the puzzle's searches this is
    encoding: Hashable = None  # how a value is read as a cell

    def reads_like(self, other: "Picture") -> bool:
        return (self.view, self.column, self.encoding) == (other.view, other.column, other.encoding)


class Placement:
    """A search on a picture: the node of each entry."""

    def __init__(self, picture: Picture, items: Items, column: Column) -> None:
        self.picture = picture
        self.items = items
        self.run = items.run
        self.values = column.values

    @cached_property
    def nodes(self) -> list[Node]:
        return self._nodes(len(self.values))

    def _nodes(self, count: int) -> list[Node]:
        node_of = self.picture.node_of
        return [NOBODY if value is None else node_of(value) for value in self.values[:count]]

    def fits(self, count: int | None = None) -> bool:
        """Whether each of the first `count` entries is a neighbour of its parent."""
        nodes = self.nodes if count is None else self._nodes(count)
        neighbours, known = self.picture.neighbours, {}
        sources = (
            node for node, entry in zip(nodes, self.run.entries, strict=False) if entry.parent == NOBODY
        )
        if all(node == NOBODY for node in sources):
            return False
        for parent, child in self.items.links:
            if child >= len(nodes) or neighbours is None:
                break
            u, v = nodes[parent], nodes[child]
            is_dropped = v == NOBODY or (u == NOBODY and self.picture.is_outside(self.values[parent]))
            if self.values[child] is None or (self.picture.has_walls and is_dropped):
                continue
            if u not in known:
                known[u] = () if u == NOBODY else set(neighbours(u))
            if v not in known[u] and not (u == v and self.picture.direction):
                return False
        return True

    def passed_over(self, count: int | None = None) -> Iterator[tuple[Turn, Node]]:
        """Each turn that went through the neighbours, with one that was still not found after it."""
        run, neighbours = self.run, self.picture.neighbours
        nodes = self.nodes if count is None else self._nodes(count)
        found_at: dict[Node, int] = {}
        for node, entry in zip(nodes, run.entries, strict=False):
            found_at.setdefault(node, entry.put_at)
        latest = run.entries[len(nodes) - 1].put_at if len(nodes) < len(run.entries) else END
        for turn in run.turns if run.ran_dry else run.turns[:-1]:
            if neighbours is None or turn.entry >= len(nodes) or turn.ends_at > latest:
                return
            if turn.is_expanded and nodes[turn.entry] != NOBODY:
                for v in neighbours(nodes[turn.entry]):
                    if found_at.get(v, turn.ends_at + 1) > turn.ends_at:
                        yield turn, v

    @cached_property
    def is_followed(self) -> bool:
        """Whether the program went along every edge that it came to, so that the picture is its graph."""
        return self.picture.neighbours is not None and next(self.passed_over(), None) is None


def place(items: Items, given: Input, model: Picture | None = None) -> Placement:
    """Of the pictures that fit, the one that leaves the fewest neighbours unexplained.

    Those that read an item as the `model` does come first.
    """

    def rank(placement: Placement) -> tuple[bool, bool, int, Origin]:
        return model is not None and not placement.picture.reads_like(model), *_rank(placement)

    snapshot = items.run.snapshot
    clues = Clues(items, snapshot.variables if snapshot else {}, snapshot.objects if snapshot else {}, given)
    offers = (registry.part(kind, "watching").pictures(clues) for kind in registry.kinds_with("watching"))
    placements = (_on(picture, items) for pictures in offers for picture in pictures)
    for _, equals in groupby(sorted(filter(None, placements), key=rank), key=rank):
        likely = [placement for placement in equals if placement.fits(SAMPLE)]
        for placement in sorted(likely, key=lambda each: _count(each.passed_over(SAMPLE))):
            if placement.fits():
                return placement
    raise AssertionError("the tree of the states that were found fits any search")


def _rank(placement: Placement) -> tuple[bool, int, Origin]:
    """A picture that tells more items apart explains more: a cell says more than its row alone."""
    origin = placement.picture.origin
    told_apart = len(set(map(hashable, placement.values[:SAMPLE])))
    return origin == Origin.FOUND_STATES, -told_apart, origin


def empty_puzzle() -> Puzzle:
    """For a run with no search, whose lines are still stepped through."""
    run = QueueRun("", "", [Entry("", 0)], [Turn(0, 0, 0)])
    return place(Items(run, {}), Input()).picture.puzzle([0])


def place_like(other: Placement, items: Items) -> Placement | None:
    """The search on the picture of another search by the same code, if it fits there."""
    if other.picture.origin == Origin.FOUND_STATES:
        return None
    placement = _on(other.picture, items)
    return placement if placement and placement.fits() else None


def _on(picture: Picture, items: Items) -> Placement | None:
    columns = [items.states] if picture.origin == Origin.FOUND_STATES else items.columns
    return next(
        (Placement(picture, items, column) for column in columns if column.name == picture.column), None
    )


def _count(things: Iterable[object]) -> int:
    return sum(1 for _ in islice(things, 10 * SAMPLE))
