"""What a teacher's rule has answered, as plain data that another process can search."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from visualizer.errors import PuzzleError
from visualizer.search.events import Node

from .problem import Problem
from .source import Return, RuleSource


@dataclass
class RecordedProblem(Problem):
    """A state is the number that it had in the window."""

    rule_source: RuleSource
    goal_words: str | None
    capacity: int
    names: list[str] = field(default_factory=list)
    next_states: dict[Node, tuple[Node, ...]] = field(default_factory=dict)
    move_names: dict[Node, tuple[str, ...]] = field(default_factory=dict)
    goals: set[Node] = field(default_factory=set)
    failures: dict[Node, PuzzleError] = field(default_factory=dict)
    # For the code panel, at the steps that an export shows.
    arguments: dict[Node, str] = field(default_factory=dict)
    returns: dict[tuple[Node, Node], Return | None] = field(default_factory=dict)

    @property
    def first(self) -> Node:
        return 0

    @property
    def goal_text(self) -> str | None:
        return self.goal_words

    @property
    def most_states(self) -> int:
        return self.capacity

    @property
    def source(self) -> RuleSource:
        return self.rule_source

    def neighbours(self, state: Node, /) -> Iterable[Node]:
        if state in self.failures:
            raise self.failures[state]
        return self.next_states.get(state, ())

    def is_goal(self, state: Node, /) -> bool:
        return state in self.goals

    def move_name(self, before: Node, after: Node, /) -> str:
        return self.move_names[before][self.next_states[before].index(after)]

    def name(self, state: Node, /) -> str:
        return self.names[state]

    def as_argument(self, state: Node, /) -> str:
        return self.arguments.get(state, self.names[state])

    def return_of(self, before: Node, after: Node, /) -> Return | None:
        return self.returns.get((before, after))
