"""The base class of a state space's rule (a start, a goal test and the next states), and its parameters."""

import inspect
import re
import reprlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from textwrap import dedent
from types import FrameType
from typing import Any, ClassVar, NamedTuple, Self

from visualizer.errors import PuzzleError
from visualizer.i18n import Message

_SEPARATORS = re.compile(r"[\s,，;；、\[\]()]+")
_QUOTES = "\"'“”‘’"
_ROW_ENDS = re.compile(r"[/\n]|\]\s*,?\s*\[")
_WHOLE_NUMBER = re.compile(r"[-+]?\d{1,18}")

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = 16  # enough for a board of sliding tiles
short_repr = _SHORT.repr

# A state is any hashable value. Each problem knows what its own look like.
AnyState = Any


class ParameterError(PuzzleError):
    """A bad value of a parameter. `key` lets a file point at its line, and the form at its field."""

    def __init__(self, key: str, message: Message) -> None:
        super().__init__(message)
        self.key = key


def words_in(text: str) -> tuple[str, ...]:
    """Return the words of a plain list, or of a pasted Python one."""
    words = (word.strip(_QUOTES) for word in _SEPARATORS.split(text))
    return tuple(filter(None, words))


def numbers_in(text: str) -> tuple[int, ...] | None:
    """Return the whole numbers in a text, or None if it holds anything else."""
    words = words_in(text)
    return tuple(map(int, words)) if all(map(_WHOLE_NUMBER.fullmatch, words)) else None


def _number(value: object) -> int | None:
    if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value.strip()):
        return int(value)
    return value if type(value) is int else None


def _word(value: object) -> str | None:
    words = words_in(value) if isinstance(value, str) else ()
    return words[0] if len(words) == 1 else None


def _list_of(item: Callable[[object], object]) -> Callable[[object], tuple[object, ...] | None]:
    def read(value: object) -> tuple[object, ...] | None:
        values = words_in(value) if isinstance(value, str) else value
        if not isinstance(values, list | tuple) or not values:
            return None
        items = tuple(map(item, values))
        return None if None in items else items

    return read


def _rows(value: object) -> tuple[object, ...] | None:
    if isinstance(value, str):
        value = [row for row in _ROW_ENDS.split(value) if row.strip()]
    return _list_of(_list_of(_number))(value)


def _spaced(values: tuple[object, ...]) -> str:
    return " ".join(map(str, values))


class ValueType(NamedTuple):
    description: Message
    read: Callable[
        [object], object
    ]  # takes a file's value or typed text, and gives None if it is no such value
    as_text: Callable[[Any], str] = str


NUMBER = ValueType(Message("a whole number"), _number)
NUMBERS = ValueType(Message("a list of whole numbers"), _list_of(_number), _spaced)
WORD = ValueType(Message("one word"), _word)
WORDS = ValueType(Message("a list of words"), _list_of(_word), _spaced)
MOVES = WORDS._replace(description=Message('a list of moves in quotes, such as ["+1", "*2"]'))
ROWS = ValueType(Message("rows of whole numbers"), _rows, lambda rows: " / ".join(map(_spaced, rows)))


class Parameter(NamedTuple):
    """A parameter of a rule: a value in a puzzle file, and text in the editor's form."""

    key: str
    label: Message
    type: ValueType
    is_optional: bool = False

    def read(self, values: Mapping[str, object]) -> object:
        given = values.get(self.key)
        if given is None and self.is_optional:
            return None
        fields = {"key": self.key, "type": self.type.description}
        if given is None:
            raise ParameterError(self.key, Message("“{key}” is missing. Give {type}.", **fields))
        value = self.type.read(given)
        if value is None:
            raise ParameterError(self.key, Message("“{key}” must be {type}.", **fields))
        return value


class RuleSource(NamedTuple):
    name: str
    text: str = ""  # a function typed at a prompt has none
    first_line: int = 0  # in its file
    parameter: str = "u"


class Return(NamedTuple):
    """A `return` or a `yield`, with the rule's variables there."""

    line: int
    variables: dict[str, str]


def source_of(rule: Callable[..., object]) -> RuleSource:
    name = getattr(rule, "__name__", "")
    name = name if name.isidentifier() else "neighbours"
    try:
        lines, first_line = inspect.getsourcelines(rule)
        parameter = next(iter(inspect.signature(rule).parameters), "u")
    except (OSError, TypeError, ValueError):
        return RuleSource(name)
    return RuleSource(name, dedent("".join(lines)), first_line, parameter)


def return_of(state: object, rule: Callable[..., object], call: Callable[[], object]) -> Return | None:
    """Return the line at which the rule gives that state during the call."""
    code = getattr(inspect.unwrap(rule), "__code__", None)
    returns: list[Return] = []

    def on_return(frame: FrameType, event: str, value: object) -> None:
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        if event == "return" and frame.f_code is code and (not is_generator or value == state):
            variables = {name: short_repr(held) for name, held in frame.f_locals.items() if name != "self"}
            returns.append(Return(frame.f_lineno, variables))

    profiler = sys.getprofile()
    sys.setprofile(on_return)
    try:
        with suppress(PuzzleError):  # the search stopped for the same reason, and says so
            call()
    finally:
        sys.setprofile(profiler)
    return returns[0] if returns else None


class Problem(ABC):
    title: ClassVar[Message] = Message("State space")
    statement: ClassVar[Message] = Message("A rule gives the states that are one move from any state.")
    move_rule: ClassVar[Message] = Message("The neighbours of u are the states one move away.")

    # A rule that has no such two states overrides `first`, `goal_text` and `is_goal`.
    start: AnyState
    goal: AnyState | None

    @property
    def first(self) -> AnyState:
        """The state at which the search starts."""
        return self.start

    @property
    def goal_text(self) -> str | None:
        """The goal as it stands in a sentence, or None if there is none."""
        return None if self.goal is None else self.name(self.goal)

    @property
    @abstractmethod
    def most_states(self) -> int:
        """An upper bound on the number of states."""

    @abstractmethod
    def neighbours(self, state: AnyState, /) -> Iterable[AnyState]: ...

    def is_goal(self, state: AnyState, /) -> bool:
        return self.goal is not None and bool(state == self.goal)

    @abstractmethod
    def move_name(self, before: AnyState, after: AnyState, /) -> str:
        """Return the name of the move between two neighbours. It may be empty."""

    @property
    def rule_function(self) -> Callable[..., object]:
        """The function whose source the code panel shows."""
        return self.neighbours

    @cached_property
    def source(self) -> RuleSource:
        return source_of(self.rule_function)

    def return_of(self, before: AnyState, after: AnyState, /) -> Return | None:
        """Return the line at which the rule gives a neighbour, found by calling it once more."""
        return return_of(after, self.rule_function, lambda: list(self.neighbours(before)))

    def as_argument(self, state: AnyState, /) -> str:
        """Return the state as the code panel shows it."""
        return short_repr(state)

    def name(self, state: AnyState, /) -> str:
        return str(state)

    def check(self, state: AnyState, /) -> None:
        """Check a state when it is first met. Raise PuzzleError if the search cannot keep it."""
        return

    def parse(self, name: str) -> AnyState | None:
        """Return the state of that name, if the name alone tells it."""
        return None

    def conventions(self) -> list[str]:
        """Return the rule and the order of its moves, as a worksheet states them."""
        return []

    def warnings(self) -> list[Message]:
        return []


class BuiltInProblem(Problem):
    """A rule that a puzzle file can name: a frozen dataclass whose fields are the file's keys."""

    rule: ClassVar[str]
    parameters: ClassVar[tuple[Parameter, ...]]

    @classmethod
    @abstractmethod
    def example(cls) -> Self:
        """Return a well-known instance, from which the editor starts."""

    @classmethod
    def of(cls, values: dict[str, object]) -> Self:
        """Make the rule from the values of a puzzle file, or raise ParameterError."""
        return cls(**{parameter.key: parameter.read(values) for parameter in cls.parameters})

    def as_value(self, state: AnyState, /) -> object:
        """Return a state as a puzzle file gives it."""
        return state

    def values(self) -> dict[str, Any]:
        """Return the parameters that are set, by key."""
        values = {parameter.key: getattr(self, parameter.key) for parameter in self.parameters}
        return {key: value for key, value in values.items() if value is not None}
