"""Draws a watched search that has no graph or grid, as the tree of the states that it found."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from visualizer.kinds.states.numbering import Numbering
from visualizer.kinds.states.problems.problem import Problem
from visualizer.kinds.states.rules import StateSpace
from visualizer.search.events import NOBODY, Node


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


def tree(names: Sequence[str], links: Iterable[tuple[Node, Node]]) -> StateSpace:
    """`links` holds each state that was put, after the state that it was put from."""
    children: dict[Node, dict[Node, None]] = {}
    for parent, child in links:
        if child != NOBODY:
            children.setdefault(parent, {})[child] = None
    return _NumberedSpace(problem=_Found(tuple(names), children))
