"""The search works on numbers, so each state gets one when it is first met."""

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

    def __init__(self, first: AnyState) -> None:
        super().__init__({first: 0})
        self.states = [first]

    def __missing__(self, state: AnyState) -> Node:
        node = len(self.states)
        if node == limits.STATES:
            raise too_many_states()
        self[state] = node
        self.states.append(state)
        return node
