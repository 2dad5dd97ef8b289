"""What passes between the checker and the child process that holds a student's code."""

import ast
import base64
import pickle
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from visualizer.checking.watching.trace import Trace

Problem = Literal["crash", "exit", "input", "steps", "time", "memory", "output", "died"]
Stage = Literal["setup", "graph", "search"]


class Override(NamedTuple):
    """Sets one of the student's global variables to the value of an expression."""

    name: str
    value: str


@dataclass(frozen=True)
class Script:
    """One run of a search. `given` is Python that makes what `call` and the overrides refer to."""

    setup: list[ast.stmt | Override]
    given: str = ""
    call: str = ""
    body: list[ast.stmt] = field(
        default_factory=list
    )  # in place of a call, for a search outside any function
    variables: list[str] = field(default_factory=list)  # expressions whose values are wanted afterwards
    global_variables: list[str] = field(default_factory=list)


class Request(NamedTuple):
    script: Script
    seconds: float
    is_traced: bool
    reloads: bool  # if not, the module of the last request is used again


class Failure(NamedTuple):
    problem: Problem
    stage: Stage = "search"
    line: int | None = None
    error: str = ""  # as Python prints it, such as "KeyError: 3"


@dataclass
class Reply:
    result: Any = None
    prints: list[tuple[int, str]] = field(default_factory=list)  # the line, and what it printed
    variables: dict[str, Any] = field(default_factory=dict)
    unchanged: set[str] = field(default_factory=set)  # the variables that a traced search left as they were
    trace: Trace | None = None
    failure: Failure | None = None
    skipped: list[Failure] = field(default_factory=list)  # the statements of the setup that failed


def encode(message: Request | Reply) -> bytes:
    """One line."""
    return base64.b64encode(pickle.dumps(message)) + b"\n"


def decode(line: bytes | bytearray) -> Any:
    return pickle.loads(base64.b64decode(line))
