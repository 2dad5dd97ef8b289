"""The search works on numbers, so each state gets one when it is first met."""

from collections.abc import Callable

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.search.events import Node

from .problems.problem import AnyState


def too_many_states() -> PuzzleError:
    explanation = Message(
        "the search stopped at its limit of {n:,} states. The space is larger, or never ends.",
        n=limits.STATES,
    )
    return PuzzleError(explanation)


class Numbering(dict[AnyState, Node]):
    """`numbering[state]` is the state's node, and `numbering.states[node]` is the state again."""

    def __init__(self, first: AnyState, check: Callable[[AnyState], None] | None = None) -> None:
        super().__init__({first: 0})
        self._check = check
        self.states = [first]

    @property
    def is_full(self) -> bool:
        return len(self.states) == limits.STATES

    def __missing__(self, state: AnyState) -> Node:
        if self.is_full:
            raise too_many_states()
        if self._check:
            self._check(state)
        node = len(self.states)
        self[state] = node
        self.states.append(state)
        return node
