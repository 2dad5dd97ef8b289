"""Draws a watched search that has no graph or grid, as the tree of the states that it found."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from visualizer.checking.watching.items import Items
from visualizer.checking.watching.pictures import Clues, Origin, Picture
from visualizer.checking.watching.python.values import hashable
from visualizer.checking.watching.trace import Value
from visualizer.search.events import NOBODY, Node

from .numbering import Numbering
from .problems.problem import Problem
from .rules import StateSpace


@dataclass(frozen=True)
class _Found(Problem):
    """A state is its number in the order of finding."""

    names: tuple[str, ...]
    children: dict[Node, dict[Node, None]]

    @property
    def first(self) -> Node:
        return 0

    @property
    def goal_text(self) -> None:
        return None

    @property
    def most_states(self) -> int:
        return len(self.names)

    def neighbours(self, state: Node, /) -> Iterable[Node]:
        return self.children.get(state, ())

    def is_goal(self, state: Node, /) -> bool:
        return False

    def move_name(self, before: Node, after: Node, /) -> str:
        return ""

    def name(self, state: Node, /) -> str:
        return self.names[state]


class _NumberedSpace(StateSpace):
    @cached_property
    def _numbering(self) -> Numbering:
        numbering = Numbering(0)
        numbering.states = list(range(self.size))
        numbering.update(zip(numbering.states, numbering.states, strict=True))
        return numbering


class _Tree:
    def __init__(self, items: Items) -> None:
        self._items = items

    @cached_property
    def nodes(self) -> dict[Value, Node]:
        found = dict.fromkeys(self._items.states.values)
        if len(found) > 1:
            found.pop(None, None)  # a missing child, or a marker between two levels
        return {state: node for node, state in enumerate(found)}

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(self._items.state_label, self.nodes))

    def node_of(self, value: Value) -> Node:
        return self.nodes.get(hashable(value), NOBODY)

    def puzzle(self) -> StateSpace:
        nodes = list(map(self.node_of, self._items.states.values))
        children: dict[Node, dict[Node, None]] = {}
        for parent, child in self._items.links:
            if nodes[child] != NOBODY:
                children.setdefault(nodes[parent], {})[nodes[child]] = None
        return _NumberedSpace(problem=_Found(self.names, children))


def pictures(clues: Clues) -> Iterator[Picture]:
    tree = _Tree(clues.items)
    yield Picture(
        view="tree",
        origin=Origin.FOUND_STATES,
        column=clues.items.states.name,
        node_of=tree.node_of,
        name_of=clues.items.state_label,
        node_name=lambda node: tree.names[node],
        puzzle=lambda sources: tree.puzzle(),
    )
