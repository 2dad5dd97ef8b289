"""What the code panel shows of a rule: its source, and the line at which it gives a state."""

import inspect
import reprlib
import sys
from collections.abc import Callable
from contextlib import suppress
from textwrap import dedent
from types import FrameType
from typing import NamedTuple

from visualizer.errors import PuzzleError

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = 16  # enough for a board of sliding tiles
short_repr = _SHORT.repr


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
    """Where the rule gives that state during the call."""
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
