"""Lists the ways in which a search might be called, and writes the Python for each.

What a parameter or a global variable may stand for follows from how the code uses it, never from its name.
"""

import ast
import builtins
import re
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple

from ..watching.python import syntax
from ..watching.python.scripts import Script
from ..watching.python.syntax import find_all, last_name
from . import forms
from .forms import REPRESENTATIONS, GraphForm, Naming, NeighbourLists, VertexName
from .source import Routine, Surroundings

# "own" is left as the student has it. So is "data", though that may have to match the student's own graph.
InputRole = Literal["graph", "start", "goal", "size", "empty", "own", "data"]

_MOST_CHOICES = 24
_MOST_PARTIAL_CHOICES = 200
_MOST_FORMS = 100
_DEAREST_FORM = 4
_BLANKS = ("0", "-1", "None", "float('inf')", "False")
_EMPTY_BY_METHOD = {"add": "set()", "popleft": "__import__('collections').deque()", "append": "[]"}
_OUR_NAMES = ("graph", "start", "goal", "n", "vertices", "edges", "nodes", "lists", "rows", "data", "solver")


class InputValue(NamedTuple):
    """One thing that an input could be given. Plans are tried in the order of their total cost."""

    cost: int
    role: InputRole
    code: str | None  # None leaves out an argument, or leaves a global variable alone
    fills_table: bool = False  # the code is the entry of a table that has one for each vertex


class SearchInput:
    """A parameter of the search or of its class, or a global variable that it reads."""

    def __init__(
        self,
        name: str,
        place: Literal["argument", "constructor", "global"],
        code: ast.AST,
        given: ast.expr | None,
        value: ast.expr | None,
        has_default: bool = False,
    ) -> None:
        """`given` is what the student's own code passes, and `value` is what that was set to."""
        self.name, self.place, self.given, self.has_default = name, place, given, has_default
        self._value = value
        self.example = syntax.literal(value)
        self.members = {each.attr for each in find_all(code, ast.Attribute) if self._is(each.value)}
        callees = [call.func for call in find_all(code, ast.Call)]
        self.methods = {last_name(each) for each in callees if self._is(getattr(each, "value", None))}
        self.is_called = any(isinstance(each, ast.Name) and self._is(each) for each in callees)
        self.is_indexed = any(self._is(each.value) for each in find_all(code, ast.Subscript))
        self._is_used = name in syntax.names_read(code)
        self._is_changed = name in syntax.names_changed(code)
        loops = (each for each in ast.walk(code) if isinstance(each, ast.For | ast.comprehension))
        self._is_iterated = any(self._is(loop.iter) for loop in loops)
        tests = find_all(code, ast.Compare)
        self._is_compared = any(self._is(side) for test in tests for side in (test.left, *test.comparators))
        passed = [each for call in find_all(code, ast.Call) for each in call.args]
        passed += [value for _, value in syntax.assignments(code)]
        self._is_passed_on = any(map(self._is, passed))
        self.is_counted = any(self._is(getattr(each, "left", each)) for each in _lengths(code))

    def _is(self, node: ast.AST | None) -> bool:
        """Whether the node is this variable, or an attribute of that name in which it may be kept."""
        is_kept = self.place == "constructor" and isinstance(node, ast.Attribute)
        return node is not None and (isinstance(node, ast.Name) or is_kept) and last_name(node) == self.name

    def options(self) -> list[InputValue]:
        if not self._is_used:
            return [InputValue(0, "own", None if self.has_default else "None")]
        if isinstance(self.example, bool | float):
            return self._as_own(0)
        if blank := _blank_of(self._value):
            return [InputValue(0, "empty", blank, fills_table=True)]
        graph = InputValue(0, "graph", "graph")
        if forms.representations_like(self.example):
            return [graph, *self._as_own(2)]
        if self._is_changed:
            return [*self._as_own(0), *self._as_empty(1), graph._replace(cost=3)]
        if self.is_called:
            return [graph, InputValue(1, "own", "print"), *self._as_own(2)]  # `print` shows the order
        if self.is_indexed or self._is_iterated or isinstance(self.example, list | tuple | set | dict):
            lists = [InputValue(1, "size", "vertices"), InputValue(2, "start", "[start]")]
            return [graph, *self._as_own(1), *lists]
        options = [
            InputValue(0 + self.is_counted, "start", "start"),
            *self._as_own(1),
            InputValue(1 - self._is_compared + self.is_counted, "goal", "goal"),
        ]
        may_be_a_number = self._is_passed_on and (isinstance(self.example, int) or self.given is None)
        if self.is_counted or (may_be_a_number and not self._is_compared):  # else it may be a limit
            cost = 0 if self.is_counted else 3
            options += [InputValue(cost, "size", "n"), InputValue(cost + 1, "size", "n + 1")]
        if self.example is None and (self.members or self._is_passed_on):
            options += [graph._replace(cost=0 if self.members else 2), *self._as_empty(4)]
        return options

    def _as_own(self, cost: int) -> list[InputValue]:
        if self.given is None:
            return [InputValue(cost, "own", None)] if self.has_default else []
        is_global = self.place == "global"
        is_data = isinstance(self.example, list | tuple | set | dict) or not is_global
        is_data &= bool(self.example) and not (self._is_changed or isinstance(self.example, bool))
        code = None if is_global else ast.unparse(self.given)
        return [InputValue(cost, "data" if is_data else "own", code)]

    def _as_empty(self, cost: int) -> list[InputValue]:
        """Return empty marks, distances or a queue, for the search to fill."""
        for method, code in _EMPTY_BY_METHOD.items():
            if method in self.methods:
                return [InputValue(cost, "empty", code)]
        tables = [InputValue(cost, "empty", blank, fills_table=True) for blank in _BLANKS]
        return [*tables, InputValue(cost, "empty", "{}"), InputValue(cost + 1, "empty", "set()")]


def _lengths(code: ast.AST) -> Iterator[ast.expr]:
    """Yield the `n` of each `range(n)` and `[0] * n`."""
    for node in ast.walk(code):
        match node:
            case ast.BinOp(left=ast.List(), op=ast.Mult(), right=length):
                yield length
            case ast.Call(func=ast.Name(id="range"), args=arguments):
                yield from arguments


def _blank_of(table: ast.expr | None) -> str | None:
    """Return the `x` of the student's own `[x] * 9` or `[x, x, x]`."""
    match table:
        case ast.BinOp(left=ast.List(elts=[entry])) | ast.ListComp(elt=entry):
            entries = [entry]
        case ast.List(elts=[_, _, *_] as entries) | ast.Dict(values=[_, _, *_] as entries):
            pass
        case _:
            return None
    texts = set(map(ast.unparse, entries))
    is_plain = isinstance(entries[0], ast.Constant | ast.UnaryOp) or "inf" in min(texts).lower()
    return texts.pop() if len(texts) == 1 and is_plain else None


# What each input is given.
InputChoices = dict[SearchInput, InputValue]


def _input_for(role: InputRole, choices: InputChoices) -> SearchInput | None:
    return next((each for each, value in choices.items() if value.role == role), None)


class NamedGraph(NamedTuple):
    """A graph, in the names that the search is given."""

    lists: NeighbourLists
    start: VertexName
    goal: VertexName | None = None


@dataclass(frozen=True, eq=False)
class CallPlan:
    """One way to call a search."""

    around: Surroundings
    choices: InputChoices
    form: GraphForm
    naming: Naming
    is_own_method: bool = False  # the search is a method of the graph, or of the start
    # What is written into the program, and so the graphs must have.
    fixed_start: str | None = None
    fixed_goal: str | None = None
    fixed_size: int | None = None
    joins_both_ways: bool = False  # it makes two arcs of each edge that it is given

    @property
    def search(self) -> Routine:
        return self.around.search

    def takes(self, role: InputRole) -> bool:
        return _input_for(role, self.choices) is not None

    @property
    def takes_start(self) -> bool:
        return self.takes("start") or "start" in self.form.receiver

    @property
    def has_goal(self) -> bool:
        return self.takes("goal") or self.fixed_goal is not None

    @property
    def example(self) -> Any:
        """The student's own graph, if it is written out."""
        graph = _input_for("graph", self.choices)
        return graph.example if graph else None

    def mentions(self, name: str) -> bool:
        """Whether the Python that we supply uses that variable."""
        code = [*self.empty_tables, *self.building, self.call, *self.overrides.values()]
        return name in re.findall(r"\w+", " ".join(code))

    @cached_property
    def call(self) -> str:
        """The call, as it is run and shown. Empty for a loop outside any function."""
        return self.search.name and f"{self._receiver}{self.search.name}({self._arguments('argument')})"

    @cached_property
    def overrides(self) -> dict[str, str]:
        """The global variables that are set, with their values."""
        values = {each.name: self._value(each) for each in self.choices if each.place == "global"}
        return {name: value for name, value in values.items() if value is not None}

    @cached_property
    def empty_tables(self) -> list[str]:
        """The lines that name the tables before the call, so that they can be read after it."""
        tables = filter(self._is_table, self.choices)
        return [f"{self._argument(each)} = {self._value(each)}" for each in tables]

    @cached_property
    def building(self) -> list[str]:
        if self._receiver == "solver." and self.search.owner:
            return [*self.form.lines, f"solver = {self.search.owner.name}({self._arguments('constructor')})"]
        return list(self.form.lines)

    def data(self, graph: NamedGraph) -> dict[str, object]:
        """Return the variables that our Python refers to."""
        data: dict[str, object] = {"n": len(graph.lists), "vertices": list(graph.lists)}
        data = {name: value for name, value in data.items() if self.mentions(name)}
        data[self.form.variable] = REPRESENTATIONS[self.form.representation].convert(graph.lists)
        return data | {"start": graph.start} | ({"goal": graph.goal} if self.has_goal else {})

    def script(self, graph: NamedGraph) -> Script:
        loop = [] if self.call else self.search.node.body
        return Script(
            self.data(graph),
            "\n".join(self.empty_tables),
            self._aliases | self.overrides,
            [(each.lineno, each.col_offset) for each in self.setup],
            "\n".join(self.building),
            self.call,
            [(each.lineno, each.col_offset) for each in loop],
            self._variables,
        )

    @property
    def _receiver(self) -> str:
        if self.search.owner is None or self.search.is_constructor:
            return ""
        return f"{self.form.receiver}." if self.is_own_method else "solver."

    def _is_table(self, each: SearchInput) -> bool:
        return each.place != "global" and self.choices[each].role == "empty"

    def _value(self, each: SearchInput) -> str | None:
        value = self.choices[each]
        if value.code and value.fills_table:
            return self.naming.table(value.code)
        is_vertex = value.code == value.role and value.role in ("start", "goal")
        return self.form.vertex.format(value.code) if is_vertex else value.code

    def _argument(self, each: SearchInput) -> str | None:
        if self._is_table(each):
            return f"{each.name}_" if each.name in _OUR_NAMES else each.name
        return self._value(each)

    def _arguments(self, place: str) -> str:
        words, by_keyword = [], False
        for each in self.choices:
            if each.place == place and (value := self._argument(each)):
                words.append(f"{each.name}={value}" if by_keyword else value)
            elif each.place == place:
                by_keyword = True
        return ", ".join(words)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """The student's own variables for what is passed. Other code may use them, so they are set too."""
        return {
            each.given.id: self._argument(each) or ""
            for each, value in self.choices.items()
            if each.place != "global"
            and isinstance(each.given, ast.Name)
            and value.role not in ("own", "data")
        }

    @cached_property
    def setup(self) -> list[ast.stmt]:
        """The student's own statements that the call depends on."""
        graphs = {name for name, value in (self._aliases | self.overrides).items() if value == "graph"}
        own = [each.given for each, value in self.choices.items() if value.role in ("own", "data")]
        needed = frozenset().union(*map(syntax.names_read, filter(None, own)))
        return self.around.setup(needed, frozenset(graphs))

    @cached_property
    def _variables(self) -> list[str]:
        """The variables in which a search that returns nothing may leave its answer."""
        names = [self._argument(each) or each.name for each in self.choices if each.place != "global"]
        names = [name for name in names if name.isidentifier() and name not in _OUR_NAMES]
        names += sorted(self.around.globals_written)
        if self._receiver:
            names += [self._receiver + name for name in sorted(self.around.own_attributes)]
        return list(dict.fromkeys(names + ["nodes"] * self.mentions("nodes")))


def plans_for(around: Surroundings) -> list[CallPlan]:
    """Return the ways to call a search, the likeliest first."""
    ranked: list[tuple[int, CallPlan]] = []
    for choices, graph_forms, is_own_method in _choices_with_forms(around):
        for rank, form in enumerate(islice(graph_forms, _MOST_FORMS)):
            has_spare_row = "n + 1" in str([*form.lines, *(each.code for each in choices.values())])
            for naming in _namings(choices, form):
                if naming.first == 1 or not has_spare_row:
                    plan = CallPlan(around, choices, form, naming, is_own_method)
                    ranked.append((_cost(choices) + min(rank, _DEAREST_FORM), plan))
    return [plan for _, plan in sorted(ranked, key=lambda pair: pair[0])]


def _choices_with_forms(around: Surroundings) -> Iterator[tuple[InputChoices, list[GraphForm], bool]]:
    outline, search, owner = around.outline, around.search, around.search.owner
    inputs = _parameters(around, search, around.call, "argument")
    inputs += _global_inputs(around, inputs)
    without_graph = _cheapest_choices(inputs, has_graph=False)
    if owner and not search.is_constructor:
        own_forms = list(islice(forms.object_forms(outline, owner), _MOST_FORMS))
        own_forms += forms.linked_forms(outline, owner)
        yield from ((choices, own_forms, True) for choices in without_graph)
        if constructor := outline.methods(owner).get("__init__"):
            call = around.call_of(owner.name, around.statements)
            inputs = _parameters(around, constructor, call, "constructor") + inputs
    graph_forms = {each: list(islice(_forms_for(around, each), _MOST_FORMS)) for each in inputs}
    for choices in _cheapest_choices(inputs, has_graph=True):
        graph = next(each for each in choices if choices[each].role == "graph")
        yield choices, graph_forms[graph], False
    # The graph may be reached through the start, as in `node.children`.
    linked = [form for each in outline.classes.values() for form in forms.linked_forms(outline, each)]
    yield from ((choices, linked, False) for choices in without_graph if _input_for("start", choices))


def _parameters(
    around: Surroundings, routine: Routine, call: ast.Call | None, place: Literal["argument", "constructor"]
) -> list[SearchInput]:
    given = routine.arguments_in(call)
    code = routine.owner if place == "constructor" and routine.owner else around.code
    inputs = []
    for name in routine.parameters:
        value = around.value_of(given.get(name, routine.defaults.get(name)))
        inputs.append(SearchInput(name, place, code, given.get(name), value, name in routine.defaults))
    return inputs


def _global_inputs(around: Surroundings, parameters: list[SearchInput]) -> list[SearchInput]:
    # The queue or the marks may be filled beforehand, from a start that the search itself never reads.
    filling = [each for each in around.runnable if around.affected(each) & around.globals_written]
    code = ast.Module([*around.code.body, *filling], [])
    names = around.globals_needed_by(around.search.node).union(*map(syntax.names_read, filling))
    names -= {last_name(each.given) for each in parameters if isinstance(each.given, ast.Name)}
    names -= {*around.outline.classes, *(each.name for each in around.outline.routines if not each.owner)}
    names -= set() if around.search.name else syntax.names_bound(around.search.node)
    assigned = set().union(*map(around.affected, around.statements))
    inputs = []
    for name in sorted(names):
        variable = ast.Name(name, ast.Load()) if name in assigned else None
        each = SearchInput(name, "global", code, variable, around.value_of(variable))
        is_foreign = name not in vars(builtins) and name not in typing.__all__
        # Of the names that the file does not set, only a table or a size can be meant to come from outside.
        if (variable and not each.is_called) or (is_foreign and (each.is_indexed or each.is_counted)):
            inputs.append(each)
    return inputs


def _forms_for(around: Surroundings, graph: SearchInput) -> Iterator[GraphForm]:
    outline = around.outline
    known = forms.representations_like(graph.example)
    members = graph.members - {*dir(dict), *dir(list), *dir(set)}
    if graph.is_called:
        yield forms.FUNCTION_FORM
    if not members or graph.is_indexed:
        yield from (GraphForm(each, REPRESENTATIONS[each].description) for each in known or REPRESENTATIONS)
    for owner in [] if known else outline.classes.values():
        own_members = syntax.identifiers(owner).union(outline.methods(owner))
        if owner is not around.search.owner and members <= own_members:
            yield from forms.object_forms(outline, owner)
    yield from forms.stand_in_forms(members, graph.methods)


def _namings(choices: InputChoices, form: GraphForm) -> list[Naming]:
    graph, start = _input_for("graph", choices), _input_for("start", choices)
    if graph and isinstance(graph.example, dict) and graph.example:
        namings = forms.namings_like(list(graph.example))
    else:
        namings = forms.namings_like([start.example] if start and isinstance(start.example, str) else [])
    if form.representation not in ("dict", "sets", "pairs", "dicts") or form.lines:
        namings.sort(key=lambda naming: naming.first != 0)
    needs_numbers = REPRESENTATIONS[form.representation].needs_numbers
    return [each for each in namings if each.is_numeric or not needs_numbers]


def _cheapest_choices(inputs: list[SearchInput], has_graph: bool) -> list[InputChoices]:
    """Return the cheapest choices for all the inputs. No two are the graph, the start or the goal."""
    cheapest: list[InputChoices] = [{}]
    for each in inputs:
        options = [value for value in each.options() if has_graph or value.role != "graph"]
        longer = [
            choices | {each: value}
            for choices in cheapest
            for value in options
            if value.role not in ("graph", "start", "goal") or not _input_for(value.role, choices)
        ]
        cheapest = sorted(longer, key=_cost)[:_MOST_PARTIAL_CHOICES]
    return [choices for choices in cheapest if not has_graph or _input_for("graph", choices)][:_MOST_CHOICES]


def _cost(choices: InputChoices) -> int:
    return sum(value.cost for value in choices.values()) + (0 if _input_for("start", choices) else 2)
