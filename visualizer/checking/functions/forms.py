"""The forms in which a graph can be handed to a search: as plain data, or as the student's own objects."""

import ast
import re
from collections.abc import Callable, Iterator
from itertools import product
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple

from visualizer.i18n import Message

from ..watching.python.syntax import assignments, find_all, last_name, names_changed
from .source import Outline, Routine

VertexName = int | str
NeighbourLists = dict[Any, list[Any]]

# Letters go on with ideographs, since a program may rely on a name being one character.
_FIRST_IDEOGRAPH = 0x4E00
_CONSTRUCTOR_ARGUMENTS = ("n", "n + 1", "vertices", "{}", "True")
_MOST_UNKNOWNS = 3


class Naming(NamedTuple):
    """How the vertices are named. The first name tells the rest: 0, 1, "0", "1", "A" or "a"."""

    first: VertexName

    @property
    def is_numeric(self) -> bool:
        return isinstance(self.first, int)

    @property
    def description(self) -> Message:
        if self.is_numeric:
            return Message("the vertices are numbered from {first}", first=self.first)
        return Message("the vertices have names such as {name}", name=repr(self.first))

    def names(self, count: int) -> list[str]:
        first = str(self.first)
        if first.isdigit():
            return [str(int(first) + k) for k in range(count)]
        letters = ascii_uppercase if first.isupper() else ascii_lowercase
        return [letters[k] if k < len(letters) else chr(_FIRST_IDEOGRAPH + k) for k in range(count)]

    def table(self, value: str) -> str:
        """Return Python for a list or a dict that holds this value for each vertex."""
        if not self.is_numeric:
            return f"dict.fromkeys(vertices, {value})"
        return f"[{value}] * (n + 1)" if self.first else f"[{value}] * n"


def namings_like(vertices: list[Any]) -> list[Naming]:
    """Return the namings that go with the student's own vertices, the likeliest first."""
    if not vertices:
        return [Naming(1), Naming(0), Naming("A")]
    if all(isinstance(vertex, int) for vertex in vertices):
        return [Naming(0), Naming(1)] if 0 in vertices else [Naming(1), Naming(0)]
    first = str(vertices[0])
    return [Naming("1"), Naming("0")] if first.isdigit() else [Naming("a" if first.islower() else "A")]


class Representation(NamedTuple):
    """One way to write a graph as plain data."""

    description: Message
    convert: Callable[[NeighbourLists], object]
    needs_numbers: bool = False


def _rows(lists: NeighbourLists) -> list[list[Any]]:
    """Return the lists as rows by vertex. If the vertices count from 1, row 0 is left empty."""
    return [lists.get(u, []) for u in range(max(lists) + 1)]


def _matrix(lists: NeighbourLists) -> list[list[int]]:
    names = list(lists) if isinstance(max(lists), str) else range(max(lists) + 1)
    return [[int(v in lists.get(u, ())) for v in names] for u in names]


def _weighted(lists: NeighbourLists) -> NeighbourLists:
    return {u: [(v, 1) for v in lists[u]] for u in lists}


REPRESENTATIONS = {
    "dict": Representation(Message("a dict of lists"), dict),
    "lists": Representation(Message("a list of lists"), _rows, needs_numbers=True),
    "matrix": Representation(Message("an adjacency matrix"), _matrix),
    "sets": Representation(Message("a dict of sets"), lambda lists: {u: set(lists[u]) for u in lists}),
    "pairs": Representation(Message("a dict of (neighbour, weight) pairs, each of weight 1"), _weighted),
    "dicts": Representation(
        Message("a dict of dicts, each edge of weight 1"),
        lambda lists: {u: dict.fromkeys(lists[u], 1) for u in lists},
    ),
    "lists of pairs": Representation(
        Message("lists of (neighbour, weight) pairs, each of weight 1"),
        lambda lists: _rows(_weighted(lists)),
        needs_numbers=True,
    ),
    "edges": Representation(
        Message("a list of edges"), lambda lists: [(u, v) for u in lists for v in lists[u]]
    ),
}


def representations_like(example: object) -> list[str]:
    """Return the representations that the student's own graph could be in, if it is one."""
    rows = list(example.values()) if isinstance(example, dict) else example
    if not isinstance(rows, list) or not any(rows):
        return []
    if not all(isinstance(row, list | tuple | set | dict) for row in rows):
        return []
    row = next(filter(None, rows))
    has_pairs = isinstance(next(iter(row)), tuple | list)
    if isinstance(example, dict):
        if isinstance(row, dict):
            return ["dicts"]
        return ["pairs" if has_pairs else "sets" if isinstance(row, set) else "dict"]
    if has_pairs:
        return ["lists of pairs"]
    if all(len(row) == len(rows) for row in rows):
        return ["matrix"]
    return ["edges", "lists"] if all(len(row) == 2 for row in rows) else ["lists"]


class GraphForm(NamedTuple):
    """The graph is written in a representation, under a variable's name. The lines make `graph` of that."""

    representation: str
    description: Message
    variable: str = "graph"
    lines: tuple[str, ...] = ()
    vertex: str = "{}"  # turns a vertex's name into what the search takes
    receiver: str = "graph"  # the object whose method the search may be

    @property
    def is_made_of_edges(self) -> bool:
        """Whether the program gets only edges, and so decides whether each goes both ways."""
        return self.representation == "edges"

    @property
    def takes_any_names(self) -> bool:
        return self.representation != "matrix" and not REPRESENTATIONS[self.representation].needs_numbers


FUNCTION_FORM = GraphForm(
    "dict", Message("a function that gives a vertex's neighbours"), "lists", ("graph = lists.get",)
)


def stand_in_forms(members: set[str], methods: set[str]) -> Iterator[GraphForm]:
    """Yield objects with just these members, for a graph whose class is not in the file."""
    as_method = ("data.__getitem__", "lambda: vertices", "lambda: n")
    options = [
        [f"{name}={value}" for value in (as_method if name in methods else ("data", "n"))]
        for name in sorted(members)
    ]
    for name in ("dict", "matrix", "pairs") if 0 < len(members) <= _MOST_UNKNOWNS else ():
        description = Message("a stand-in that holds {data}", data=REPRESENTATIONS[name].description)
        for fields in product(*options):
            lines = "from types import SimpleNamespace", f"graph = SimpleNamespace({', '.join(fields)})"
            yield GraphForm(name, description, "data", lines)


def object_forms(outline: Outline, owner: ast.ClassDef) -> Iterator[GraphForm]:
    """Yield objects of a graph class, each made and filled in another way."""
    methods = outline.methods(owner)
    builders = [each for each in methods.values() if _stores(outline, each) and not each.is_constructor]
    edge_adders = [each for each in builders if len(each.parameters) >= 2 and len(each.required) <= 3]
    for making, ends in product(_constructions(outline, owner, _CONSTRUCTOR_ARGUMENTS), ("uv", "vu")):
        for adder in edge_adders:
            description = Message("a {name} built with {method}", name=owner.name, method=adder.name)
            weight = ["1"] * (len(adder.required) - 2)
            others = [each for each in builders if each is not adder]
            for before, end, after, vertex in _ways_to_add_vertices(outline, owner, others):
                edges = (
                    f"for u, v in edges: graph.{adder.name}({', '.join([*map(end.format, ends), *weight])})"
                )
                lines = f"graph = {making}", *before, edges, *after
                yield GraphForm("edges", description, "edges", lines, vertex)
    for name in ("dict", "lists", "matrix", "edges"):
        description = Message("a {name} that holds {data}", name=owner.name, data=REPRESENTATIONS[name][0])
        for making in _constructions(outline, owner, ("data", "n", "n + 1")):
            if "data" in re.findall(r"\w+", making):
                yield GraphForm(name, description, "data", (f"graph = {making}",))
                continue
            for table in [] if edge_adders else _attributes_set_by(methods.get("__init__")):
                yield GraphForm(name, description, "data", (f"graph = {making}", f"graph.{table} = data"))


def _stores(outline: Outline, method: Routine) -> bool:
    """Whether a method could help to build a graph: it stores something, and does not search."""
    code = outline.code_of(method)
    return bool(names_changed(code)) and not any(find_all(code, ast.While))


def _constructions(outline: Outline, owner: ast.ClassDef, values: tuple[str, ...]) -> Iterator[str]:
    constructor = outline.methods(owner).get("__init__")
    required = len(constructor.required) if constructor else 0
    with_an_option = constructor and len(constructor.parameters) > required == 0
    for count in (0, 1) if with_an_option else (required,):
        for arguments in product(values, repeat=count) if count <= _MOST_UNKNOWNS else ():
            yield f"{owner.name}({', '.join(arguments)})"


def _ways_to_add_vertices(
    outline: Outline, owner: ast.ClassDef, builders: list[Routine]
) -> Iterator[tuple[list[str], str, list[str], str]]:
    """Yield the lines before the edges, an end of an edge, the lines after them, and the start."""
    by_name, by_object = "{}", "nodes[{}]"
    methods = outline.methods(owner)
    classes = [name for name, each in outline.classes.items() if each is not owner]
    objects = [_nodes_from(f"{name}(v)") for name in classes if _takes_a_name(outline, outline.classes[name])]
    lookups = [f"graph.{name}(v)" for name, each in methods.items() if len(each.required) == 1]
    lookups += [f"graph.{name}[v]" for name in _attributes_set_by(methods.get("__init__"))]
    adding = [
        f"graph.{each.name}({', '.join('v' * len(each.required))})" for each in builders if each.required
    ]
    for add in [*adding, None]:
        before = [f"for v in vertices: {add}"] if add else []
        yield before, by_name, [], by_name
        if add and objects:
            yield [_nodes_from(add)], by_object, [], by_object
        for making in objects:
            lines = [making, f"for v in nodes.values(): {add}"] if add else [making]
            for end, start in product((by_name, by_object), repeat=2):
                yield lines, end, [], start
        for lookup in lookups if objects else ():
            if lookup != add:
                yield before, by_name, [_nodes_from(lookup)], by_object


def _nodes_from(expression: str) -> str:
    return f"nodes = {{v: {expression} for v in vertices}}"


def _takes_a_name(outline: Outline, owner: ast.ClassDef) -> bool:
    constructor = outline.methods(owner).get("__init__")
    return constructor is not None and len(constructor.required) <= 1 <= len(constructor.parameters)


def _attributes_set_by(constructor: Routine | None) -> list[str]:
    """Return the attributes that may be tables: those that do not begin as a number, a flag or None."""
    pairs = assignments(constructor.node) if constructor else ()
    tables = (target for target, value in pairs if not isinstance(value, ast.Constant))
    return [last_name(target) for target in tables if isinstance(target, ast.Attribute)]


def linked_forms(outline: Outline, owner: ast.ClassDef) -> Iterator[GraphForm]:
    """Yield forms with one object for each vertex, which holds a list of its neighbours."""
    description = Message("one {name} for each vertex", name=owner.name)
    constructor = outline.methods(owner).get("__init__")
    for neighbours in _attributes_set_by(constructor) if _takes_a_name(outline, owner) else ():
        lines = (
            _nodes_from(f"{owner.name}(v)"),
            f"for u in lists: nodes[u].{neighbours} = [nodes[v] for v in lists[u]]",
        )
        yield GraphForm("dict", description, "lists", lines, "nodes[{}]", receiver="nodes[start]")
