"""What a state space is made from: a start, a test for the goal, and the states one move away."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, ClassVar, Self

from visualizer.i18n import Message

from .parameters import Parameter
from .source import Return, RuleSource, return_of, short_repr, source_of

# A state is any hashable value. Each problem knows what its own look like.
AnyState = Any


class Problem(ABC):
    title: ClassVar[Message] = Message("State space")
    statement: ClassVar[Message] = Message("A rule gives the states that are one move from any state.")
    move_rule: ClassVar[Message] = Message("The neighbours of u are the states one move away.")

    @property
    @abstractmethod
    def first(self) -> AnyState:
        """The state at which the search starts."""

    @property
    @abstractmethod
    def goal_text(self) -> str | None:
        """The goal as it stands in a sentence, or None if there is none."""

    @property
    @abstractmethod
    def most_states(self) -> int:
        """There are no more states than this."""

    @abstractmethod
    def neighbours(self, state: AnyState, /) -> Iterable[AnyState]: ...

    @abstractmethod
    def is_goal(self, state: AnyState, /) -> bool: ...

    @abstractmethod
    def move_name(self, before: AnyState, after: AnyState, /) -> str:
        """What the move between two neighbours is called. It may be empty."""

    @property
    def rule_function(self) -> Callable[..., object]:
        """The function whose source the code panel shows."""
        return self.neighbours

    @cached_property
    def source(self) -> RuleSource:
        return source_of(self.rule_function)

    def return_of(self, before: AnyState, after: AnyState, /) -> Return | None:
        """Where the rule gives a neighbour, found by calling it once more."""
        return return_of(after, self.rule_function, lambda: list(self.neighbours(before)))

    def as_argument(self, state: AnyState, /) -> str:
        """The state as the code panel shows it."""
        return short_repr(state)

    def name(self, state: AnyState, /) -> str:
        return str(state)

    def check(self, state: AnyState, /) -> None:
        """Called when a state is first met. Raises PuzzleError if the search cannot keep it."""
        return

    def parse(self, name: str) -> AnyState | None:
        """The state of that name, if the name alone tells it."""
        return None

    def conventions(self) -> list[str]:
        """The rule and the order of its moves, as a worksheet states them."""
        return []

    def warnings(self) -> list[Message]:
        return []


class BuiltInProblem(Problem):
    """A frozen dataclass whose fields are the keys of a puzzle file."""

    rule: ClassVar[str]
    parameters: ClassVar[tuple[Parameter, ...]]

    @classmethod
    @abstractmethod
    def example(cls) -> Self:
        """A well-known instance, from which the editor starts."""

    @classmethod
    def of(cls, values: dict[str, object]) -> Self:
        """From the values of a puzzle file. Raises ParameterError."""
        return cls(**{parameter.key: parameter.read(values) for parameter in cls.parameters})

    def as_value(self, state: AnyState, /) -> object:
        """A state as a puzzle file gives it."""
        return state

    def values(self) -> dict[str, Any]:
        """The parameters that are set, by key."""
        values = {parameter.key: getattr(self, parameter.key) for parameter in self.parameters}
        return {key: value for key, value in values.items() if value is not None}
