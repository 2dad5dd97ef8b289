"""What a search takes, as arguments or global variables, and what each of those might be for."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from . import syntax
from .layouts import layouts_like
from .syntax import find_all

Role = Literal["graph", "start", "goal", "size", "storage", "own", "unknown"]
Place = Literal["argument", "constructor", "global"]

_GRAPH_NAME = re.compile(r"gra[fp]|adj|^g\d?$|tree|mat|edge|net|map|neigh|succ|conn|link|^al$", re.I)
_START_NAME = re.compile(r"start|s(ou)?rc|root|init|begin|orig|first|from|node|vertex|^[suvxr]$", re.I)
_GOAL_NAME = re.compile(r"goal|targ|de?st$|desti|dest_|end|fin[ai]|stop|sink|search|key|^(to|[tdegy])$", re.I)
_SIZE_NAME = re.compile(r"^(n|N|V)$|(?i:num|size|count|total|^n_?[vn]|vertices|nodes)")
_VERTICES_NAME = re.compile(r"vert(ices|exes|s)|nodes|labels|names|^V$", re.I)
MARKS_NAME = re.compile(r"vis|seen|mark|explor|check|discover|used|closed", re.I)
_PARENTS_NAME = re.compile(r"par|pre[dv]", re.I)
_PUTTING = {"append", "put", "enqueue", "deque", "add", "push", "insert", "appendleft"}

# How unlikely a choice is. Ways to call a search are tried in the order of their sums.
LIKELY, POSSIBLE, UNLIKELY = 0, 2, 5


class Choice(NamedTuple):
    """`value` is Python, or None to leave things as the student has them."""

    cost: int
    role: Role
    value: str | None
    fills_table: bool = False  # the value is one entry of a table that has one for each vertex


@dataclass(frozen=True, eq=False)
class Input:
    name: str
    place: Place
    code: ast.AST  # where it is used
    given: ast.expr | None = None  # what the student's own call passes, or the global variable itself
    value: ast.expr | None = None  # what that was set to
    has_default: bool = False

    @cached_property
    def example(self) -> Any:
        return syntax.literal(self.value)

    @property
    def is_named_as_goal(self) -> bool:
        return bool(_GOAL_NAME.search(self.name))

    def choices(self) -> list[Choice]:
        found = [
            *self._as_graph(),
            *self._as_storage(),
            *self._as_vertex(),
            *self._as_size(),
            *self._as_callback(),
            *self._as_own(),
        ]
        if any(choice.cost == LIKELY for choice in found):
            found = [choice for choice in found if choice.cost < UNLIKELY]
        return sorted(found, key=lambda choice: choice.cost)

    def _as_graph(self) -> list[Choice]:
        is_named = bool(_GRAPH_NAME.search(self.name))
        if self._is_scalar or (self._is_changed and not is_named):
            return []
        if layouts_like(self.example) or (is_named and not self._is_put):
            return [Choice(LIKELY, "graph", "graph")]
        if self._is_looked_into:
            return [Choice(POSSIBLE, "graph", "graph")]
        return [] if self.place == "global" else [Choice(UNLIKELY, "graph", "graph")]

    def _as_vertex(self) -> list[Choice]:
        if self._is_container or self._is_changed:
            has_starts = self.place != "global" and bool(_START_NAME.search(self.name))
            return [Choice(POSSIBLE, "start", "[start]")] if has_starts else []
        if self.place == "global" and (self._is_constant_marker or self._is_looked_into):
            return []
        is_goal = self.is_named_as_goal
        is_start = bool(_START_NAME.search(self.name)) and not is_goal
        if self.name not in syntax.names_read(self.code) and not (is_start or is_goal):
            return [Choice(POSSIBLE, "own", "None")]
        start = LIKELY if is_start else POSSIBLE if self._is_put else UNLIKELY
        goal = (UNLIKELY, POSSIBLE, LIKELY)[is_goal + self._is_compared]
        choices = [Choice(start, "start", "start"), Choice(goal, "goal", "goal")]
        if self.name.endswith("s") and is_start:
            choices.append(Choice(POSSIBLE, "start", "[start]"))
        if self.place == "global" or self.has_default:
            return [choice for choice in choices if choice.cost < UNLIKELY]
        return choices

    def _as_size(self) -> list[Choice]:
        choices = []
        if _VERTICES_NAME.search(self.name) and not (self._is_scalar or self._is_changed):
            choices.append(Choice(LIKELY if self._is_container else POSSIBLE, "size", "vertices"))
        could_be_number = self.example is None or isinstance(self.example, int)
        if could_be_number and not self._is_container and (self._is_counted or _SIZE_NAME.search(self.name)):
            cost = LIKELY if self._is_counted else POSSIBLE
            choices += [Choice(cost, "size", "n"), Choice(cost + 1, "size", "n + 1")]
        return choices

    def _as_storage(self) -> list[Choice]:
        """Empty marks, distances or a queue, for the search to fill."""
        if (filler := self._own_filler) is not None:
            return [Choice(LIKELY, "storage", filler, fills_table=True)]
        if not (self._is_changed or MARKS_NAME.search(self.name)) or self._is_scalar:
            return []
        cost = LIKELY if self.value is None and not self.has_default else POSSIBLE
        if "add" in self._methods:
            return [Choice(cost, "storage", "set()")]
        if "popleft" in self._methods:
            return [Choice(cost, "storage", "__import__('collections').deque()")]
        if "append" in self._methods:
            return [Choice(cost, "storage", "[]")]
        fillers = ["-1", "None", "float('inf')", "False", "0"]
        if MARKS_NAME.search(self.name):
            fillers.insert(0, fillers.pop(fillers.index("False")))
        if _PARENTS_NAME.search(self.name):
            fillers = fillers[:2]
        tables = [Choice(cost + 1, "storage", filler, fills_table=True) for filler in fillers]
        return [*tables, Choice(cost + 1, "storage", "{}")]

    def _as_callback(self) -> list[Choice]:
        """For a function that is told of each vertex, `print` shows the order."""
        is_called = any(self._is_this(call.func) for call in find_all(self.code, ast.Call))
        return [Choice(POSSIBLE, "own", "print")] if is_called and self.place == "argument" else []

    def _as_own(self) -> list[Choice]:
        if self.has_default and self.given is None:
            return [Choice(1, "own", None)]
        if self.given is None:
            return []
        value = None if self.place == "global" else ast.unparse(self.given)
        is_data = self._is_container and bool(self.example) and not self._is_changed
        is_setting = self._is_scalar and self.place != "global" and not isinstance(self.example, bool)
        if is_data or is_setting:
            return [Choice(UNLIKELY, "unknown", value)]
        return [Choice(1 if self.value else POSSIBLE, "own", value)]

    @cached_property
    def _own_filler(self) -> str | None:
        """The x of the student's own `[x] * 9` or `[x, x, x]`, which is made anew in each graph's size."""
        match self.value:
            case ast.BinOp(left=ast.List(elts=[entry])) | ast.ListComp(elt=entry):
                entries = [entry]
            case ast.List(elts=[_, _, *_] as entries) | ast.Dict(values=[_, _, *_] as entries):
                pass
            case _:
                return None
        texts = set(map(ast.unparse, entries))
        is_plain = (
            isinstance(entries[0], ast.Constant | ast.UnaryOp) or "inf" in ast.unparse(entries[0]).lower()
        )
        return texts.pop() if len(texts) == 1 and is_plain else None

    @property
    def _is_scalar(self) -> bool:
        return isinstance(self.example, int | float | str)

    @property
    def _is_container(self) -> bool:
        return isinstance(self.example, list | dict | set | tuple)

    @property
    def _is_constant_marker(self) -> bool:
        """Such as WHITE or INF."""
        return self.name.isupper() and len(self.name) > 1 and not re.search("START|GOAL", self.name)

    @cached_property
    def _methods(self) -> set[str]:
        return {node.attr for node in find_all(self.code, ast.Attribute) if self._is_this(node.value)}

    @cached_property
    def _is_changed(self) -> bool:
        """Whether things are stored in it. Setting an attribute does not count, since a vertex has those."""
        stores = (node for node in find_all(self.code, ast.Subscript) if isinstance(node.ctx, ast.Store))
        is_stored_in = any(syntax.root_name(store) == self.name for store in stores)
        return is_stored_in or bool(self._methods & syntax.CHANGING_METHODS)

    @cached_property
    def _is_looked_into(self) -> bool:
        wholes = [node.value for node in find_all(self.code, ast.Subscript)]
        wholes += [node.iter for node in find_all(self.code, ast.For)]
        return bool(self._methods) or any(map(self._is_this, wholes))

    @cached_property
    def _is_put(self) -> bool:
        holders: list[ast.AST] = [*find_all(self.code, ast.List)]
        holders += [call for call in find_all(self.code, ast.Call) if syntax.last_name(call.func) in _PUTTING]
        parts = (part for holder in holders for part in ast.iter_child_nodes(holder))
        return any(self._is_this(item) for part in parts for item in getattr(part, "elts", [part]))

    @cached_property
    def _is_compared(self) -> bool:
        tests = find_all(self.code, ast.Compare)
        return any(self._is_this(side) for test in tests for side in (test.left, *test.comparators))

    @cached_property
    def _is_counted(self) -> bool:
        """Whether it is the n of `range(n)` or `[0] * n`."""
        lengths = [node.right for node in find_all(self.code, ast.BinOp) if isinstance(node.left, ast.List)]
        for call in find_all(self.code, ast.Call):
            lengths += call.args if syntax.last_name(call.func) == "range" else []
        parts = (part for length in lengths for part in (length, getattr(length, "left", length)))
        return any(map(self._is_this, parts))

    def _is_this(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id == self.name
