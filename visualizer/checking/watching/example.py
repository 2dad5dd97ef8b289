"""Reads a problem's example as it is pasted from a judge's site. It needs only the standard library."""

import ast
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

_START = re.compile(r"(?<![^\s*])(?:Input|输入)\b(?!\s*=)")
_TOKEN = re.compile(
    r"""
      (?P<name>\w+)\s*=
    | (?P<end>Output|Expected|Explanation|输出|解释)\b
    | "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' | [-+\w.]+ | \S
    """,
    re.VERBOSE,
)
_BETWEEN_VALUES = ",，;:：*`"
_PYTHON_SPELLING = {"null": "None", "true": "True", "false": "False", "，": ","}
_LONGEST_QUOTE = 40


class Argument(NamedTuple):
    name: str  # empty for a bare value
    value: Any


class ExampleError(ValueError):
    """An example that cannot be used.

    Its text is the start of the value that cannot be read, or empty if the values fit no method.
    """


def read_example(text: str) -> list[Argument]:
    """Return the values of the first example in the text. Nothing in it is run.

    >>> read_example("Input: root = [1,null], k = 2  Output: true")
    [Argument(name='root', value=[1, None]), Argument(name='k', value=2)]
    """
    arguments = []
    name, value, depth = "", "", 0
    for match in _TOKEN.finditer(_START.split(text, maxsplit=1)[-1]):
        token = match[0]
        if match["end"]:
            break
        if match["name"] and not depth:
            name = match["name"]
        elif depth or token not in _BETWEEN_VALUES:
            value += _PYTHON_SPELLING.get(token, token) + " "
            depth += (token in "[({") - (token in "])}")
            if depth <= 0:
                arguments.append(Argument(name, _literal(value)))
                name, value = "", ""
    if value:  # a bracket is still open
        raise ExampleError(_quote(value))
    return arguments


def _literal(source: str) -> Any:
    try:
        return ast.literal_eval(source)
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        raise ExampleError(_quote(source)) from None


def _quote(source: str) -> str:
    return source.replace(" ", "")[:_LONGEST_QUOTE]


def bind(example: Sequence[Argument], parameters: Sequence[str]) -> dict[str, Any]:
    """Give each parameter the value of its name, or else the next value that names no parameter."""
    named = {name: value for name, value in example if name in parameters}
    others = [value for name, value in example if name not in parameters]
    if len(named) + len(others) != len(parameters):
        raise ExampleError("")
    return {name: named[name] if name in named else others.pop(0) for name in parameters}


def words_of_value(text: str) -> list[str]:
    """Split a returned value into words that are the same however its language prints lists and truth."""
    return [_PYTHON_SPELLING.get(word, word) for word in re.findall(r"""[][]|[^][\s,'"]+""", text)]
