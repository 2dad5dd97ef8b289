"""How the graph reaches the search: as plain data, or as an object of the student's own class."""

import ast
import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from visualizer.i18n import Message

from . import syntax
from .demo import Demo
from .layouts import LAYOUTS
from .outline import Function, Outline

_ADD_EDGE = re.compile(r"(add|insert|set|create|make|new).*(edge|arc|link|connection)|connect$|^edge$", re.I)
_ADD_VERTEX = re.compile(r"(add|insert|create|new)_?(a_)?(vert|node)", re.I)
_GET_VERTEX = re.compile(r"(get|find)_?(vertex|node)$", re.I)
_VERTEX_CLASS = re.compile(r"vert|node", re.I)
_COUNT = re.compile(r"^[nNvV]$|(?i:num|size|count|order|^n[bo]?_)")
_VERTICES = re.compile(r"vertices|vertexes|nodes", re.I)
_ARGUMENT_CHOICES = ("n", "n + 1", "vertices", "{}", "len(edges)", "True")
_MOST_ARGUMENTS = 3


class Form(NamedTuple):
    """The data is written in a layout, under a variable's name. The lines then make `graph` of it."""

    layout: str
    description: Message
    variable: str = "graph"
    lines: tuple[str, ...] = ()
    vertex: str = "{}"  # turns a vertex's name into what the search takes
    owner: ast.ClassDef | None = None
    receiver: str = "graph"  # the object of that class whose method can be called

    @property
    def is_made_of_edges(self) -> bool:
        """If so, the program decides whether an edge goes both ways."""
        return self.layout == "edges"


def plain_forms(layouts: list[str]) -> list[Form]:
    return [Form(layout, LAYOUTS[layout].description) for layout in layouts]


def function_form() -> Form:
    return Form(
        "dict", Message("a function that gives a vertex's neighbours"), "lists", ("graph = lists.get",)
    )


def networkx_form() -> Form:
    lines = ("import networkx", "graph = networkx.DiGraph(lists)")
    return Form("dict", Message("a networkx graph"), "lists", lines)


def stand_in_forms(code: ast.AST, variable: str, members: set[str]) -> Iterator[Form]:
    """For a graph whose class is not in the file: an object with just the members that are used."""
    calls = [call for call in syntax.find_all(code, ast.Call) if syntax.root_name(call.func) == variable]
    argument_counts = {syntax.last_name(call.func): len(call.args) for call in calls}
    fields = []
    for member in sorted(members):
        value = "n" if _COUNT.search(member) else "vertices" if _VERTICES.search(member) else "data"
        if member in argument_counts:
            value = "data.__getitem__" if argument_counts[member] else f"lambda: {value}"
        fields.append(f"{member}={value}")
    lines = ("from types import SimpleNamespace", f"graph = SimpleNamespace({', '.join(fields)})")
    for layout in ("dict", "matrix", "pairs") if fields else ():
        description = Message("a stand-in that holds {data}", data=LAYOUTS[layout].description)
        yield Form(layout, description, "data", lines)


def object_forms(outline: Outline, demo: Demo, owner: ast.ClassDef) -> Iterator[Form]:
    """Objects of a graph class, each made and filled in another way."""
    methods = outline.methods(owner)
    adders = edge_adders(methods)
    for making in _constructions(demo, owner, methods.get("__init__"), _ARGUMENT_CHOICES):
        for adder in adders:
            description = Message("a {name} built with {method}", name=owner.name, method=adder.name)
            for lines, vertex in _fillings(outline, methods, adder):
                yield Form("edges", description, "edges", (f"graph = {making}", *lines), vertex, owner)
        for attribute, layout in product([] if adders else _tables_in(owner), ("dict", "lists", "matrix")):
            lines = (f"graph = {making}", f"graph.{attribute} = data")
            yield Form(layout, _holding(owner, layout), "data", lines, owner=owner)


def constructed_forms(outline: Outline, demo: Demo, owner: ast.ClassDef) -> Iterator[Form]:
    """Objects of a graph class whose constructor takes the whole graph."""
    constructor = outline.methods(owner).get("__init__")
    for making in _constructions(demo, owner, constructor, ("data", "n", "n + 1")):
        if len(re.findall(r"\bdata\b", making)) == 1:
            for layout in ("edges", "dict", "lists", "matrix"):
                yield Form(layout, _holding(owner, layout), "data", (f"graph = {making}",))


def linked_forms(outline: Outline, owner: ast.ClassDef) -> Iterator[Form]:
    """One object for each vertex, with a list of its neighbours."""
    constructor = outline.methods(owner).get("__init__")
    if constructor is None or len(constructor.required) > 1:
        return
    description = Message("one {name} for each vertex", name=owner.name)
    for target, value in (pair for node in ast.walk(constructor.node) for pair in syntax.assignments(node)):
        if re.search(r"\[\]|\b(list|set)\(\)", ast.unparse(value)):
            neighbours = syntax.last_name(target)
            lines = (
                f"graph = {{v: {owner.name}(v) for v in lists}}",
                f"for u in lists: graph[u].{neighbours} = [graph[v] for v in lists[u]]",
            )
            yield Form("dict", description, "lists", lines, "graph[{}]", owner, receiver="graph[start]")


def _holding(owner: ast.ClassDef, layout: str) -> Message:
    return Message("a {name} that holds {data}", name=owner.name, data=LAYOUTS[layout].description)


def edge_adders(methods: dict[str, Function]) -> list[Function]:
    """By name if possible, else whatever takes two vertices and stores something."""
    takers = [
        method for method in methods.values() if len(method.parameters) >= 2 >= len(method.required) - 1
    ]
    if named := [method for method in takers if _ADD_EDGE.search(method.name)]:
        return named
    return [
        method
        for method in takers
        if method.name != "__init__" and "append" in syntax.called_names(method.node)
        if not any(syntax.find_all(method.node, ast.While, ast.For))
    ]


def _constructions(
    demo: Demo, owner: ast.ClassDef, constructor: Function | None, choices: tuple[str, ...]
) -> Iterator[str]:
    if constructor is None:
        yield f"{owner.name}()"
        return
    own = demo.arguments(constructor, demo.construction(owner))
    flags = {name: value for name, value in own.items() if isinstance(syntax.literal(value), bool)}
    keywords = [f"{name}={ast.unparse(flags[name])}" for name in constructor.defaults if name in flags]
    wanted = [name for name in constructor.parameters if name in (*constructor.required, *own)]
    wanted = [name for name in wanted if name in constructor.required or name not in flags]
    options = [(ast.unparse(flags[name]),) if name in flags else choices for name in wanted]
    if len(options) <= _MOST_ARGUMENTS:
        for arguments in product(*options):
            yield f"{owner.name}({', '.join((*arguments, *keywords))})"


def _fillings(
    outline: Outline, methods: dict[str, Function], adder: Function
) -> Iterator[tuple[tuple[str, ...], str]]:
    """The lines that add the vertices and edges, each with the way to refer to a vertex afterwards."""
    weight = ["1"] if len(adder.required) > 2 else []
    ends = "vu" if _takes_head_first(adder) else "uv"

    def edge_line(vertex: str) -> str:
        arguments = ", ".join([*map(vertex.format, ends), *weight])
        return f"for u, v in edges: graph.{adder.name}({arguments})"

    by_name = edge_line("{}")
    getters = [f"graph.{name}({{}})" for name in methods if _GET_VERTEX.match(name)]
    if adder.owner and any(map(_VERTEX_CLASS.search, outline.classes)):
        getters += [f"graph.{table}[{{}}]" for table in _tables_in(adder.owner)[:1]]
    vertex_adders = [name for name in methods if _ADD_VERTEX.match(name) and len(methods[name].required) == 1]
    for name in methods:
        if _ADD_VERTEX.match(name) and len(methods[name].required) == 2:  # a vertex and its label
            yield (f"for v in vertices: graph.{name}(v, v)", by_name), "{}"
    for add_vertex in vertex_adders:
        for vertex in ("{}", *getters):
            yield (f"for v in vertices: graph.{add_vertex}(v)", by_name), vertex
        if any(each.value for each in syntax.find_all(methods[add_vertex].node, ast.Return)):
            making = f"nodes = {{v: graph.{add_vertex}(v) for v in vertices}}"
            yield (making, edge_line("nodes[{}]")), "nodes[{}]"
        for vertex_class in filter(_VERTEX_CLASS.search, outline.classes):
            lines = (
                f"nodes = {{v: {vertex_class}(v) for v in vertices}}",
                f"for v in vertices: graph.{add_vertex}(nodes[v])",
            )
            for in_edges, in_call in product(("{}", "nodes[{}]"), repeat=2):
                yield (*lines, edge_line(in_edges)), in_call
    yield (by_name,), "{}"
    for vertex_class in [] if vertex_adders else filter(_VERTEX_CLASS.search, outline.classes):
        yield (f"nodes = {{v: {vertex_class}(v) for v in vertices}}", edge_line("nodes[{}]")), "nodes[{}]"


def _takes_head_first(adder: Function) -> bool:
    """Whether it is like `def add_edge(self, v, u): self.lists[u].append(v)`."""
    first, second = adder.parameters[:2]
    keys = {syntax.last_name(each.slice) for each in syntax.find_all(adder.node, ast.Subscript)}
    appends = (call for call in syntax.find_all(adder.node, ast.Call) if call.args)
    added = {syntax.last_name(call.args[0]) for call in appends if syntax.last_name(call.func) == "append"}
    return first not in keys and second in keys and added == {first}


def _tables_in(owner: ast.ClassDef) -> list[str]:
    """The attributes that the class looks things up in."""
    looked_up = [
        node.value for node in syntax.find_all(owner, ast.Subscript) if isinstance(node.ctx, ast.Load)
    ]
    looked_up += [node.value for node in syntax.find_all(owner, ast.Attribute) if node.attr == "get"]
    assigned = [node for node in syntax.find_all(owner, ast.Attribute) if isinstance(node.ctx, ast.Store)]
    names = [node.attr for node in (*looked_up, *assigned) if isinstance(node, ast.Attribute)]
    return list(dict.fromkeys(names))[:_MOST_ARGUMENTS]
