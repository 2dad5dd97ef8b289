"""One way to call a search, and the Python that does so on a given graph."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from . import syntax
from .demo import Demo
from .forms import Form
from .inputs import POSSIBLE, Choice, Input, Place, Role
from .layouts import FROM_ONE, LAYOUTS, Adjacency, Naming, Vertex, layouts_like
from .outline import Function, Outline
from .protocol import Override, Script

Assignment = dict[Input, Choice]

_LONGEST_LINE = 70


def input_for(role: Role, assignment: Assignment) -> Input | None:
    return next((each for each, choice in assignment.items() if choice.role == role), None)


class Sample(NamedTuple):
    """A graph, in the names that the search is given."""

    lists: Adjacency
    start: Vertex
    goal: Vertex | None = None


@dataclass(frozen=True, eq=False)
class Way:
    outline: Outline
    search: Function
    demo: Demo
    assignment: Assignment
    form: Form
    naming: Naming
    # What the program has built in, and so the graphs must fit.
    fixed_start: Vertex | None = None
    fixed_goal: Vertex | None = None
    fixed_size: int | None = None
    joins_both_ways: bool = False  # it makes two arcs of each edge that it is given

    def takes(self, role: Role) -> bool:
        return input_for(role, self.assignment) is not None

    @property
    def has_goal(self) -> bool:
        return self.takes("goal") or self.fixed_goal is not None

    @cached_property
    def has_unknowns(self) -> bool:
        """Whether it uses data of the student's own, or singles out one of their vertices."""
        code: list[ast.AST] = [self.outline.code_of(self.search)]
        code += [
            step for step in self._setup if isinstance(step, ast.Assign) and not self._is_overridden(step)
        ]
        own = (
            {vertex for vertex in self.example if isinstance(vertex, str)}
            if isinstance(self.example, dict)
            else set()
        )
        built_in = {self.fixed_goal, None if self.takes("start") else self.fixed_start or self.naming.first}
        mentioned = {value for part in code for value in syntax.constants(part)}
        return self.takes("unknown") or bool(mentioned & own - built_in)

    def _is_overridden(self, statement: ast.stmt) -> bool:
        return syntax.names_bound(statement) <= {*self.overrides, *self._aliases}

    @property
    def has_spare_row(self) -> bool:
        """Whether the size that it is told is one more than the number of vertices."""
        values = [choice.value or "" for choice in self.assignment.values()]
        return any("n + 1" in code for code in (*values, *self.form.lines))

    @property
    def example(self) -> Any:
        """The student's own graph, if it is written out."""
        graph = input_for("graph", self.assignment)
        return graph.example if graph else None

    @property
    def is_classic(self) -> bool:
        """Whether the call is `bfs(graph, start)` on a dict of lists."""
        is_plain_dict = self.form.layout == "dict" and not self.form.lines
        return is_plain_dict and self.naming == FROM_ONE and self.call == "bfs(graph, start)"

    @property
    def is_evident(self) -> bool:
        """Whether the student's own graph and call show that this is how it is meant."""
        is_graph = isinstance(self.example, dict) or self.form.owner is not None
        is_likely = all(choice.cost < POSSIBLE for choice in self.assignment.values())
        is_like_own = self.form.layout in layouts_like(self.example) or self.form.is_made_of_edges
        return is_graph and is_like_own and is_likely and self.takes("start")

    @cached_property
    def call(self) -> str:
        """As it is run and shown. Empty for a search outside any function."""
        if self.search.is_script:
            return ""
        return f"{self._receiver}{self.search.called_as}({self._arguments('argument')})"

    @cached_property
    def overrides(self) -> dict[str, str]:
        """The global variables that are set, and their values."""
        values = {each.name: self._value(each) for each in self.assignment if each.place == "global"}
        return {name: value for name, value in values.items() if value is not None}

    def script(self, sample: Sample) -> Script:
        body = self.search.node.body if self.search.is_script else []
        return Script(
            self._setup,
            "\n".join(self.given(sample)),
            self.call,
            body,
            self._variables,
            self._global_variables,
        )

    def given(self, sample: Sample) -> Iterator[str]:
        """The lines that make the graph, and whatever else the call refers to."""
        form = self.form
        used = set(re.findall(r"\w+", " ".join(self._all_code)))
        if "n" in used:
            yield f"n = {len(sample.lists)}"
        if "vertices" in used:
            yield f"vertices = {list(sample.lists)!r}"
        if "edges" in used and form.variable != "edges":
            yield f"edges = {LAYOUTS['edges'].convert(sample.lists)!r}"
        yield f"{form.variable} = {_written(LAYOUTS[form.layout].convert(sample.lists))}"
        yield from form.lines
        yield f"start = {sample.start!r}"
        if self.has_goal:
            yield f"goal = {sample.goal!r}"
        yield from self._preparations

    @property
    def _all_code(self) -> list[str]:
        return [
            *self.form.lines,
            *self._preparations,
            self.call,
            *self.overrides.values(),
            *self._aliases.values(),
        ]

    @property
    def _receiver(self) -> str:
        if self.search.owner is None or self.search.name == "__init__":
            return ""
        return f"{self.form.receiver}." if self.form.owner is self.search.owner else "solver."

    @cached_property
    def _preparations(self) -> list[str]:
        """Tables and lists are named before the call, so that they can be read after it."""
        lines = [f"{self._variable_of(each)} = {self._value(each)}" for each in self._stored]
        if self._receiver == "solver." and self.search.owner:
            lines.append(f"solver = {self.search.owner.name}({self._arguments('constructor')})")
        return lines

    @cached_property
    def _stored(self) -> list[Input]:
        return [
            each
            for each, choice in self.assignment.items()
            if each.place != "global" and choice.role == "storage"
        ]

    def _variable_of(self, each: Input) -> str:
        is_taken = each.name in ("graph", "start", "goal", "n", "vertices", "edges", self.form.variable)
        return f"{each.name}_" if is_taken else each.name

    def _arguments(self, place: Place) -> str:
        words, by_keyword = [], False
        for each in self.assignment:
            if each.place != place:
                continue
            value = self._variable_of(each) if each in self._stored else self._value(each)
            if value is None:
                by_keyword = True
            else:
                words.append(f"{each.name}={value}" if by_keyword else value)
        return ", ".join(words)

    def _value(self, each: Input) -> str | None:
        choice = self.assignment[each]
        if choice.value and choice.fills_table:
            return self.naming.table(choice.value)
        if choice.value in ("start", "goal"):
            return self.form.vertex.format(choice.value)
        return choice.value

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """The demo's own variables for what is passed. Other code may use them, so they are set too."""
        return {
            each.given.id: self._value(each) or ""
            for each, choice in self.assignment.items()
            if each.place != "global" and isinstance(each.given, ast.Name)
            if choice.role not in ("own", "unknown") and each.given.id in self._possibly_needed
        }

    @cached_property
    def _needed(self) -> set[str]:
        """The global variables that the call depends on directly."""
        code = [self.search.node, *(each.node for each in self.outline.reached_from(self.search.node))]
        code += [method.node for method in self.outline.functions if method.owner]
        names = set().union(
            *map(syntax.globals_read, code), *map(syntax.globals_read, self.outline.classes.values())
        )
        if self.search.is_script:
            names |= syntax.names_read(self.search.node)
        for each, choice in self.assignment.items():
            if choice.role in ("own", "unknown") and each.given:
                names |= syntax.names_read(each.given)
        return names | {self.search.name}

    @cached_property
    def _possibly_needed(self) -> set[str]:
        statements = [
            each for each in self.demo.setup(self._needed) if not isinstance(each, syntax.DEFINITIONS)
        ]
        return self._needed.union(*map(self.demo.dependencies, statements))

    @cached_property
    def _setup(self) -> list[ast.stmt | Override]:
        """The student's own preparations, with each override repeated wherever they would undo it."""
        overrides = [Override(*pair) for pair in (self._aliases | self.overrides).items()]
        graphs = [each for each in overrides if each.value == "graph"]
        steps: list[ast.stmt | Override] = [*overrides]
        for statement in self.demo.setup(self._needed - {each.name for each in graphs}):
            steps.append(statement)
            if not isinstance(statement, syntax.DEFINITIONS):
                steps += [each for each in overrides if self._undoes(statement, each)]
        return steps + graphs

    def _undoes(self, statement: ast.stmt, override: Override) -> bool:
        if override.value == "graph":
            return override.name in self.demo.affected(statement)
        return override.name in syntax.names_bound(statement)

    @cached_property
    def _variables(self) -> list[str]:
        """Where, among what it was given, a search that returns nothing may have left its result."""
        variables = [self._variable_of(each) for each in self._stored]
        if self._receiver:
            attributes = syntax.find_all(self.outline.code_of(self.search), ast.Attribute)
            variables += [
                self._receiver + each.attr for each in attributes if syntax.last_name(each.value) == "self"
            ]
        if self.form.vertex.endswith("[{}]"):  # the table of its vertex objects
            variables.append(self.form.vertex.removesuffix("[{}]"))
        return list(dict.fromkeys(variables))

    @cached_property
    def _global_variables(self) -> list[str]:
        code = self.outline.code_of(self.search)
        written = syntax.names_changed(code) | syntax.declared_global(code)
        inputs = [each for each in self.assignment if each.name in written and each not in self._stored]
        names = [each.name if each.place == "global" else syntax.last_name(each.given) for each in inputs]
        return list(filter(None, names))


def _written(data: object) -> str:
    """A long dict or list of lists gets a line for each vertex."""
    text = repr(data)
    if len(text) <= _LONGEST_LINE:
        return text
    if isinstance(data, dict):
        return "\n".join(["{", *(f"    {key!r}: {value!r}," for key, value in data.items()), "}"])
    if isinstance(data, list) and isinstance(data[0], list):
        return "\n".join(["[", *(f"    {row!r}," for row in data), "]"])
    return text
