"""Runs a part of a student's file on given data, as `check` does for each graph.

A Script goes to the child process and a ScriptResult comes back, each as one line.
"""

import ast
import base64
import copy
import numbers
import pickle
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from ..items import label
from ..trace import Failure, Reference, Trace
from .values import ATOMS, CODE, attributes

# The line and the column at which a statement begins.
Position = tuple[int, int]

_DEEPEST = 4
_MOST_ITEMS = 100_000
# Annotations are never evaluated, so a name that only they use need not exist.
_LAZY_ANNOTATIONS = "from __future__ import annotations"


@dataclass(frozen=True)
class Script:
    """One run of a search. The fields are used in this order, and each string is Python."""

    data: dict[str, Any]  # such as the graph and the start
    empty_tables: str
    overrides: dict[str, str]  # the student's global variables that are replaced, with their values
    setup: list[Position]  # the student's statements that prepare the search
    building: str  # makes objects of the student's classes from the data
    call: str
    loop: list[Position]  # in place of a call: a search outside any function, and what follows it
    variables: list[str]  # those whose values are wanted afterwards


class ScriptRequest(NamedTuple):
    script: Script | None  # None runs the whole program
    seconds: float
    is_traced: bool
    reloads: bool = True  # if not, the functions of the last request are called again


@dataclass
class ScriptResult:
    has_begun: bool = False  # whether it got as far as the search
    returned: Any = None
    prints: list[tuple[int, int, str]] = field(default_factory=list)  # the step, the line and the text
    variables: dict[str, Any] = field(default_factory=dict)
    unchanged: set[str] = field(default_factory=set)  # the variables that a traced search left alone
    trace: Trace | None = None
    failure: Failure | None = None
    seconds: float = 0.0  # of processor time, without imports

    @property
    def has_overrun(self) -> bool:
        return self.failure is not None and self.failure.ending in ("limit", "endless", "time", "memory")


def encode(message: ScriptRequest | ScriptResult) -> bytes:
    return base64.b64encode(pickle.dumps(message)) + b"\n"


def decode(line: bytes | bytearray) -> Any:
    return pickle.loads(base64.b64decode(line))


class Returned(BaseException):
    """Carries the value of a `return` in a loop that was taken out of its function."""


class _ReturnReplacer(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        value = ast.Call(ast.Name("__returned__", ast.Load()), [node.value or ast.Constant(None)], [])
        return ast.fix_missing_locations(ast.copy_location(ast.Raise(value), node))


class StatementCompiler:
    """Compiles single statements of a file, each once with probes and once without."""

    def __init__(self, path: Path, with_probes: Callable[[ast.Module, Path], CodeType]) -> None:
        self._path = path
        self._with_probes = with_probes
        self._compiled: dict[tuple[Position, bool], CodeType] = {}

    @cached_property
    def statements(self) -> dict[Position, ast.stmt]:
        nodes = ast.walk(ast.parse(self._path.read_bytes()))
        return {(node.lineno, node.col_offset): node for node in nodes if isinstance(node, ast.stmt)}

    def code(self, position: Position, is_traced: bool) -> CodeType:
        key = position, is_traced
        if key not in self._compiled:
            tree = ast.parse(_LAZY_ANNOTATIONS)
            tree.body.append(_ReturnReplacer().visit(copy.deepcopy(self.statements[position])))
            if is_traced:
                self._compiled[key] = self._with_probes(tree, self._path)
            else:
                self._compiled[key] = compile(tree, self._path, "exec")
        return self._compiled[key]


def evaluated(expressions: Mapping[str, str], names: dict[str, Any]) -> dict[str, Any]:
    """Return the value of each expression that has one."""
    values = {}
    for name, expression in expressions.items():
        with suppress(Exception):
            values[name] = eval(expression, names)
    return values


def drained(result: Any) -> Any:
    """Run a generator to its end. Of one that yields paths, take only the first, which is the shortest."""
    if not isinstance(result, Iterator):
        return result
    items = list(islice(result, 1))
    if items and isinstance(items[0], list) and len(items[0]) > 1:
        return items[0]
    return [*items, *islice(result, _MOST_ITEMS)]


def plain(value: Any, depth: int = 0) -> Any:
    """Copy an answer as built-in values. A vertex object becomes its name, or in a table its attributes."""
    if type(value) in ATOMS:
        return value
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if depth > _DEEPEST or isinstance(value, CODE):
        return reprlib.repr(value)
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth)
    if isinstance(value, Mapping):
        return {_key(key): _cell(item, depth + 1) for key, item in value.items()}
    if isinstance(value, Set):
        return set(map(_key, value))
    if isinstance(value, Iterable):
        items = [plain(item, depth + 1) for item in islice(value, _MOST_ITEMS)]
        return tuple(items) if isinstance(value, tuple) else items
    fields = {name: each for name, each in attributes(value).items() if type(each) in ATOMS}
    return label(Reference(0), {Reference(0): fields})


def _cell(value: Any, depth: int) -> Any:
    is_record = depth == 1 and not isinstance(value, (Iterable, *CODE))
    return plain((is_record and attributes(value)) or value, depth)


def _key(value: Any) -> Any:
    name = plain(value)
    return name if type(name) in ATOMS else repr(name)
