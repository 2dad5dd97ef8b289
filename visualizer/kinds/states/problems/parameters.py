"""The parameters of a rule, as values in a puzzle file and as text in the editor's form."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from visualizer.errors import PuzzleError
from visualizer.i18n import Message

_SEPARATORS = re.compile(r"[\s,，;；、\[\]()]+")
_QUOTES = "\"'“”‘’"
_ROW_ENDS = re.compile(r"[/\n]|\]\s*,?\s*\[")
_WHOLE_NUMBER = re.compile(r"[-+]?\d{1,18}")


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
