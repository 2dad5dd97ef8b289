"""The ways in which a search might be called, the likeliest first."""

import ast
import builtins
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from . import forms, syntax
from .demo import Demo
from .forms import Form
from .inputs import LIKELY, POSSIBLE, UNLIKELY, Choice, Input
from .layouts import FROM_ONE, LAYOUTS, Naming, layouts_like, namings_like
from .outline import Function, Outline
from .way import Assignment, Way, input_for

_MOST_PARTIAL_ASSIGNMENTS = 200
_MOST_ASSIGNMENTS = 16
_MOST_FORMS = 60
_SINGLE_ROLES = ("graph", "start", "goal")
_DATA_METHODS = set(dir(dict)) | set(dir(list))


@dataclass(frozen=True)
class WayFinder:
    outline: Outline
    search: Function

    def ways(self) -> list[Way]:
        ranked: list[tuple[int, Way]] = []
        for assignment, graph_forms in self._assignments_and_forms():
            for rank, form in enumerate(islice(graph_forms, _MOST_FORMS)):
                for naming in self._namings(assignment, form):
                    way = Way(self.outline, self.search, self.demo, assignment, form, naming)
                    if not way.has_spare_row or naming == FROM_ONE:
                        ranked.append((_cost(assignment) + min(rank, UNLIKELY), way))
        return [way for _, way in sorted(ranked, key=lambda pair: pair[0])]

    def classic_way(self) -> Way:
        """`bfs(graph, start)` on a dict of lists, whatever the parameters are named."""
        graph, start = self._arguments[:2]
        assignment = {graph: Choice(LIKELY, "graph", "graph"), start: Choice(LIKELY, "start", "start")}
        return Way(self.outline, self.search, self.demo, assignment, forms.plain_forms(["dict"])[0], FROM_ONE)

    @cached_property
    def demo(self) -> Demo:
        return Demo(self.outline, self.search)

    def _assignments_and_forms(self) -> Iterator[tuple[Assignment, Iterator[Form]]]:
        owner = self.search.owner
        if owner and self.search.name != "__init__":
            # The object that the method belongs to may be the graph.
            for assignment in _assignments([*self._arguments, *self._globals], graphs=0):
                yield assignment, forms.object_forms(self.outline, self.demo, owner)
                yield assignment, forms.linked_forms(self.outline, owner)
        for assignment in _assignments([*self._constructor, *self._arguments, *self._globals], graphs=1):
            graph = input_for("graph", assignment)
            assert graph
            yield assignment, self._forms_for(graph)
        if owner and forms.edge_adders(self.outline.methods(owner)):
            return
        # The graph may be reached through the start, as in `node.children`.
        for assignment in _assignments([*self._arguments, *self._globals], graphs=0):
            for vertex_class in self.outline.classes.values():
                if vertex_class is not owner and input_for("start", assignment):
                    yield assignment, forms.linked_forms(self.outline, vertex_class)

    def _forms_for(self, graph: Input) -> Iterator[Form]:
        if known := layouts_like(graph.example):
            yield from forms.plain_forms(known)
            return
        members = {node.attr for node in syntax.find_all(graph.code, ast.Attribute) if _is(node.value, graph)}
        if graph.name in syntax.called_names(graph.code):
            yield forms.function_form()
        if members <= _DATA_METHODS:
            yield from forms.plain_forms(list(LAYOUTS))
        if "networkx" in ast.unparse(self.outline.tree):
            yield forms.networkx_form()
        for owner in sorted(self.outline.classes.values(), key=lambda each: "graph" not in each.name.lower()):
            if owner is not self.search.owner:
                yield from forms.constructed_forms(self.outline, self.demo, owner)
                yield from forms.object_forms(self.outline, self.demo, owner)
        if not any(members & self.outline.members(owner) for owner in self.outline.classes.values()):
            yield from forms.stand_in_forms(graph.code, graph.name, members - _DATA_METHODS)

    def _namings(self, assignment: Assignment, form: Form) -> list[Naming]:
        graph, start = input_for("graph", assignment), input_for("start", assignment)
        if graph and isinstance(graph.example, dict) and graph.example:
            namings = namings_like(list(graph.example))
        elif start and isinstance(start.example, str):
            namings = namings_like([start.example])
        else:
            namings = namings_like([])
        if form.layout not in ("dict", "sets", "pairs", "dicts") or form.lines:
            namings.sort(key=lambda naming: naming.first != 0)
        return [naming for naming in namings if naming.is_numeric or not LAYOUTS[form.layout].needs_numbers]

    @cached_property
    def _code(self) -> ast.AST:
        code = self.outline.code_of(self.search)
        if self.search.is_script:
            return ast.Module([*self.demo.setup(syntax.names_read(code)), *code.body], [])
        return code

    @cached_property
    def _arguments(self) -> list[Input]:
        given = self.demo.arguments(self.search, self.demo.call)
        return [
            Input(
                name,
                "argument",
                self._code,
                given.get(name),
                self.demo.value_of(given.get(name)),
                name in self.search.defaults,
            )
            for name in self.search.parameters
        ]

    @cached_property
    def _constructor(self) -> list[Input]:
        owner = self.search.owner
        constructor = self.outline.methods(owner).get("__init__") if owner else None
        if owner is None or constructor is None or constructor is self.search:
            return []
        given = self.demo.arguments(constructor, self.demo.construction(owner))
        return [
            Input(
                name,
                "constructor",
                owner,
                given.get(name),
                self.demo.value_of(given.get(name)),
                name in constructor.defaults,
            )
            for name in constructor.parameters
        ]

    @cached_property
    def _globals(self) -> list[Input]:
        inputs = []
        assigned = set().union(*map(self.demo.affected, self.demo.statements))
        for name in sorted(self._global_variables()):
            variable = ast.Name(name, ast.Load())
            each = Input(
                name,
                "global",
                self._code,
                variable if name in assigned else None,
                self.demo.value_of(variable),
            )
            # Any other name that nothing defines is the student's own slip.
            if each.given or any(
                choice.cost == LIKELY and choice.role != "storage" for choice in each.choices()
            ):
                inputs.append(each)
        return inputs

    def _global_variables(self) -> set[str]:
        functions = [self.search, *self.outline.reached_from(self.search.node)]
        names = set().union(*(syntax.globals_read(function.node) for function in functions))
        own = set().union(*map(syntax.variables_assigned, self.demo.statements))
        if self.search.is_script:
            names = syntax.names_read(self._code) & own
        # Of what it imports, only a table could be the graph.
        tables = {syntax.last_name(each.value) for each in syntax.find_all(self._code, ast.Subscript)}
        for statement in self.demo.statements:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                names -= syntax.names_bound(statement) - (tables - set(dir(typing)))
        passed = {
            syntax.last_name(each.given) for each in self._arguments if isinstance(each.given, ast.Name)
        }
        code = {*self.outline.classes, *(each.name for each in self.outline.functions if not each.owner)}
        # Students do name a graph `map`.
        built_in = set(dir(builtins)) - (own - syntax.called_names(self._code))
        return names - passed - code - built_in


def _is(node: ast.AST, variable: Input) -> bool:
    return isinstance(node, ast.Name) and node.id == variable.name


def _assignments(inputs: list[Input], graphs: int) -> list[Assignment]:
    """The likeliest choices for all inputs together, with that many of them taken for the graph."""
    partial: list[Assignment] = [{}]
    for each in inputs:
        choices = [choice for choice in each.choices() if graphs or choice.role != "graph"]
        longer = [
            assignment | {each: choice}
            for assignment in partial
            for choice in choices
            if choice.role not in _SINGLE_ROLES or not input_for(choice.role, assignment)
        ]
        partial = sorted(longer, key=_cost)[:_MOST_PARTIAL_ASSIGNMENTS]
    whole = [assignment for assignment in partial if not graphs or input_for("graph", assignment)]
    return whole[:_MOST_ASSIGNMENTS]


def _cost(assignment: Assignment) -> int:
    lacks_start = input_for("start", assignment) is None
    return sum(choice.cost for choice in assignment.values()) + (POSSIBLE if lacks_start else LIKELY)
