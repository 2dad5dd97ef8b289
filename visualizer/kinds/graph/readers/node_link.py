"""Reads JSON with `nodes` and `links` or `edges`, as D3, networkx, vis.js, Cytoscape and Sigma write it."""

from array import array
from contextlib import suppress
from itertools import chain, repeat
from typing import Any

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.checks import check_marks
from visualizer.formats.source import Source
from visualizer.formats.text import is_count
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from . import literal
from .assignments import find_literal
from .builder import GraphBuilder, vertex_name
from .values import Value, Word, first_of, is_container, is_true, json_value, name_of, offset_of

Fields = dict[str, Value]

_VERTICES = ("nodes", "vertices")
_EDGES = ("links", "edges", "arcs")
_TAILS = ("source", "from", "src", "u")
_HEADS = ("target", "to", "dst", "v")
_INNER_FIELDS = ("attributes", "position", "data")
_INNER_GRAPHS = ("elements", "graphs", "graph")


def read(source: Source) -> list[Puzzle]:
    check_marks(source, edge=r'"source"\s*:')
    with suppress(PuzzleError):  # the slow way finds the error's place
        if top := _graph_object(json_value(source, checks_keys=False), source):
            return [_graph(source, top, 0)]
    source.notes.clear()
    check_marks(source, edge=literal.PAIR)
    found = find_literal(source)
    top = _graph_object(found.value, source)
    return [_graph(source, top, offset_of(found.value)) if top else literal.interpret(source, found)]


def _graph(source: Source, top: Fields, offset: int) -> Puzzle:
    edges = first_of(top, *_EDGES)
    with GraphBuilder(source) as builder:
        builder.offset = offset
        aliases = _add_vertices(builder, first_of(top, *_VERTICES))
        builder.offset = offset_of(edges, builder.offset)
        if isinstance(lists := top.get("adjacency"), list):
            _add_adjacency(builder, lists)
        elif not isinstance(edges, list | dict):
            message = Message(
                "this has no list of links or edges. Add “links”, with a source and a target in each."
            )
            raise PuzzleError(message)
        elif all(isinstance(edge, list) for edge in edges):
            settings = {key: value for key, value in top.items() if not is_container(value)}
            literal.add_pairs(builder, [edge for edge in edges if isinstance(edge, list)], settings)
        else:
            _add_edges(builder, _items(edges), aliases)
        options = top.get("options")
        if isinstance(options, dict) and options.get("type") in ("directed", "undirected"):
            top = {"directed": options["type"] == "directed", **top}
        return literal.finish(builder, top, directed=False)


def _items(container: list[Value] | Fields) -> list[Value]:
    return list(container.values()) if isinstance(container, dict) else container


def _flat(value: Value) -> Fields:
    """Return an object's fields by lower-case key, with those that some tools keep one level down."""
    if not isinstance(value, dict):
        return {}
    parts = [*map(value.get, _INNER_FIELDS), value]
    return {key.lower(): item for part in parts if isinstance(part, dict) for key, item in part.items()}


def _graph_object(value: Value, source: Source, depth: int = 0) -> Fields | None:
    """Return the object that holds the vertices and the edges, or None if this is a plain literal
    after all.
    """
    if depth > limits.NESTING:
        raise source.too_deep(0)
    if isinstance(value, list):
        return _graph_from_list(value, source) if value and isinstance(value[0], dict) else None
    top = _flat(value)
    for key in _INNER_GRAPHS if first_of(top, *_EDGES) is None else ():
        if key in top and (inner := _graph_object(top[key], source, depth + 1)):
            return top | inner
    parts = [top[key] for key in (*_VERTICES, *_EDGES) if is_container(top.get(key))]
    # In {"nodes": ["a", "b"]}, "nodes" is a vertex with two neighbours.
    lists_names = len(parts) == 1 and isinstance(parts[0], list) and name_of(parts[0]) is not None
    return top if parts and not lists_names else None


def _graph_from_list(items: list[Value], source: Source) -> Fields:
    """Return the graph in a list of graphs, or of vertices and edges together."""
    first = _flat(items[0])
    if first_of(first, *_VERTICES) is not None:
        if len(items) > 1:
            source.note(Message("this file holds several graphs, and only the first was read."))
        return first
    vertices, edges = list[Value](), list[Value]()
    for item in items:
        is_edge = first_of(_flat(item), *_TAILS, *_HEADS) is not None
        (edges if is_edge else vertices).append(item)
    return {"nodes": vertices, "edges": edges}


def _add_vertices(builder: GraphBuilder, vertices: Value) -> dict[str, str]:
    """Add them. One with no id gets its index for that, and the result maps its name to it."""
    aliases: dict[str, str] = {}
    if not isinstance(vertices, list | dict):
        return aliases
    builder.offset = offset_of(vertices)
    for index, (key, item) in enumerate(zip(vertices, _items(vertices), strict=True)):
        builder.offset = offset_of(item, builder.offset)
        fields = _flat(item)
        name = name_of(key) or name_of(first_of(fields, "id", "key"))
        node = builder.declare(name or str(index), name_of(first_of(fields, "label", "name")))
        pair = first_of(fields, "pos", "position")
        if isinstance(pair, list) and len(pair) > 1:
            builder.place(node, pair[0], pair[1])
        elif "x" in fields:
            builder.place(node, fields["x"], fields.get("y"))
        if not name and (label := name_of(first_of(fields, "name", "label"))):
            aliases.setdefault(label, str(index))
    return aliases


def _add_edges(builder: GraphBuilder, items: list[Value], aliases: dict[str, str]) -> None:
    """Add the edges a column at a time, which is quick on a large file."""
    edges = [item if isinstance(item, dict) else {} for item in items]
    keys = set(chain.from_iterable(edges))
    if any(key in _INNER_FIELDS or key != key.lower() for key in keys):
        edges = list(map(_flat, items))
        keys = set(chain.from_iterable(edges))
    if not keys.isdisjoint(("weight", "value")):
        builder.source.note_weights()
    tails, heads = (_ends(edges, [key for key in names if key in keys]) for names in (_TAILS, _HEADS))
    has_directions = not keys.isdisjoint(("directed", "undirected"))
    if not aliases and not has_directions:
        with suppress(KeyError, TypeError):  # an end that is no id is looked into below
            numbered = {
                int(name): node
                for name, node in builder.nodes.items()
                if is_count(name) and name == vertex_name(name)
            }
            node = (numbered | builder.nodes).__getitem__
            builder.edges(array("i", map(node, tails)), array("i", map(node, heads)))
            return
    ids, numbers = (
        list(builder.nodes),
        {str(end) for end in chain(tails, heads) if isinstance(end, Word | int)},
    )
    # Older files name a vertex by its place in the list, even where vertices have ids.
    by_index = all(is_count(end) and int(end) < len(ids) for end in numbers) and not numbers <= set(ids)

    def vertex(end: Value) -> str:
        if isinstance(end, dict):  # D3 puts the whole vertex there once it has run
            end = first_of(_flat(end), "id", "name")
        if (name := name_of(end)) is None:
            raise PuzzleError(Message("this edge lacks a source or a target. Give it both."))
        if not isinstance(end, Word | int):
            name = aliases.get(name, name)
        elif by_index:
            name = ids[int(name)]
        return builder.known(name) if ids else name

    for item, edge, tail, head in zip(items, edges, tails, heads, strict=True):
        builder.offset = offset_of(item, builder.offset)
        directed = is_true(edge["directed"]) if "directed" in edge else None
        builder.edge(vertex(tail), vertex(head), False if is_true(edge.get("undirected")) else directed)


def _ends(edges: list[Fields], keys: list[str]) -> list[Any]:
    if len(keys) == 1:
        return list(map(dict.get, edges, repeat(keys[0])))
    return [first_of(edge, *keys) for edge in edges]


def _add_adjacency(builder: GraphBuilder, lists: list[Value]) -> None:
    rows = [row for row in lists if isinstance(row, list)]
    if not len(lists) == len(rows) == len(builder.nodes):
        raise PuzzleError(Message("“adjacency” needs one list for each node. Add or remove some."))
    for tail, row in zip(list(builder.nodes), rows, strict=True):
        for head in row:
            builder.edge(tail, builder.known(name_of(_flat(head).get("id", head)) or ""))
