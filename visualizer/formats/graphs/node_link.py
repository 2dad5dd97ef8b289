"""JSON with `nodes` and `links` or `edges`, as D3, networkx, vis.js, Cytoscape and Sigma write it."""

from visualizer.errors import PuzzleError
from visualizer.formats.builder import GraphBuilder, check_marks
from visualizer.formats.source import Source, is_count
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from . import literal
from .values import Fields, Items, Text, Value, first_of, is_true, name_of

_VERTICES, _EDGES = ("nodes", "vertices"), ("links", "edges", "arcs")
_TAILS, _HEADS = ("source", "from", "src", "u"), ("target", "to", "dst", "v")


def read(source: Source) -> list[Puzzle]:
    check_marks(source, edge=r'"source"\s*:')
    name, data, settings = literal.top_level(source)
    top = _graph_object(data, source)
    if top is None:
        return [literal.interpret(source, name, data, settings)]
    vertices, edges = first_of(top, *_VERTICES), first_of(top, *_EDGES)
    with GraphBuilder(source) as builder:
        builder.offset = data.offset
        aliases = _add_vertices(builder, vertices)
        if isinstance(top.get("adjacency"), Items):
            _add_adjacency(builder, top["adjacency"])
        elif edges is None or isinstance(edges, str):
            raise PuzzleError(
                Message(
                    "this has no list of links or edges. Add “links”, with a source and a target in each."
                )
            )
        elif isinstance(edges, Items) and all(isinstance(edge, Items) for edge in edges):
            builder.offset = edges.offset
            counted = {key: value for key, value in top.items() if isinstance(value, str)}
            literal.add_pairs(builder, [edge for edge in edges if isinstance(edge, Items)], counted)
        else:
            builder.offset = edges.offset
            _add_edges(builder, list(edges.values() if isinstance(edges, Fields) else edges), aliases)
        options = top.get("options")
        directed = isinstance(options, Fields) and options.get("type") == "directed"
        return [literal.finish(builder, top, directed)]


def _flat(value: Value | None) -> dict[str, Value]:
    """An object's fields by lower-case key, with those that some tools keep one level down."""
    if not isinstance(value, Fields):
        return {}
    inner = [value[key] for key in ("attributes", "position", "data") if key in value]
    return {
        key.lower(): item
        for part in (*inner, value)
        if isinstance(part, Fields)
        for key, item in part.items()
    }


def _graph_object(data: Value, source: Source) -> dict[str, Value] | None:
    """The object that holds the vertices and the edges, or None if this is a plain literal after all."""
    if isinstance(data, Items):
        if not any(isinstance(item, Fields) for item in data[:1]):
            return None
        if first_of(_flat(data[0]), *_VERTICES) is not None:
            if len(data) > 1:
                source.note(Message("this file holds several graphs, and only the first was read."))
            return _flat(data[0])
        nodes, edges = Items(), Items()
        nodes.offset = edges.offset = data.offset
        for item in data:
            (nodes if first_of(_flat(item), *_TAILS, *_HEADS) is None else edges).append(item)
        return {"nodes": nodes, "edges": edges}
    top = _flat(data)
    for key in ("elements", "graphs", "graph"):
        if key in top and first_of(top, *_EDGES) is None and (inner := _graph_object(top[key], source)):
            return top | inner
    parts = [top[key] for key in (*_VERTICES, *_EDGES) if key in top and not isinstance(top[key], str)]
    is_lists = (
        len(parts) == 1 and isinstance(parts[0], Items) and all(isinstance(item, str) for item in parts[0])
    )
    return top if parts and not (is_lists and parts[0]) else None


def _add_vertices(builder: GraphBuilder, vertices: Value | None) -> dict[str, str]:
    """Add them. One with no id gets its index for that, and the result maps its name to it."""
    aliases: dict[str, str] = {}
    if vertices is None or isinstance(vertices, str):
        return aliases
    builder.offset = vertices.offset
    items = list(vertices.values() if isinstance(vertices, Fields) else vertices)
    for index, (key, item) in enumerate(zip(vertices, items, strict=True)):
        if not isinstance(item, str):
            builder.offset = item.offset
        fields = _flat(item)
        name = name_of(key) or name_of(first_of(fields, "id", "key"))
        node = builder.declare(name or str(index), name_of(first_of(fields, "label", "name")))
        pair = first_of(fields, "pos", "position")
        x, y = pair[:2] if isinstance(pair, Items) and len(pair) > 1 else (fields.get("x"), fields.get("y"))
        builder.place(node, x, y)
        if not name and (label := name_of(first_of(fields, "name", "label"))):
            aliases.setdefault(label, str(index))
    return aliases


def _add_edges(builder: GraphBuilder, edges: list[Value], aliases: dict[str, str]) -> None:
    ids, rows = list(builder.nodes), []
    for edge in edges:
        offset = builder.offset = builder.offset if isinstance(edge, str) else edge.offset
        fields = _flat(edge)
        ends = [first_of(fields, *keys) for keys in (_TAILS, _HEADS)]
        ends = [first_of(_flat(end), "id", "name") if isinstance(end, Fields) else end for end in ends]
        if None in map(name_of, ends):
            raise PuzzleError(Message("this edge lacks a source or a target. Give it both."))
        if first_of(fields, "weight", "value") is not None:
            builder.source.note_weights()
        directed = is_true(fields["directed"]) if "directed" in fields else None
        rows.append((offset, ends[0], ends[1], False if is_true(fields.get("undirected")) else directed))
    # Older files name a vertex by its place in the list, even where vertices have ids.
    numbers = {end for row in rows for end in row[1:3] if isinstance(end, str) and not isinstance(end, Text)}
    indexed = not numbers <= builder.nodes.keys() and all(
        is_count(end) and int(end) < len(ids) for end in numbers
    )

    def vertex(end: Value | None) -> str:
        name = name_of(end) or ""
        if isinstance(end, Text):
            name = aliases.get(name, name)
        elif indexed and name in numbers:
            return ids[int(name)]
        return builder.known(name) if ids else name

    for builder.offset, tail, head, directed in rows:
        builder.edge(vertex(tail), vertex(head), directed)


def _add_adjacency(builder: GraphBuilder, lists: Value) -> None:
    if len(lists) != len(builder.nodes) or not all(isinstance(row, Items) for row in lists):
        raise PuzzleError(Message("“adjacency” needs one list for each node. Add or remove some."))
    for tail, row in zip(list(builder.nodes), lists, strict=True):
        for head in row:
            builder.edge(tail, builder.known(name_of(_flat(head).get("id", head)) or ""))
