"""Finds the graph that a watched program searches: among its variables, or in its input."""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from math import inf

from visualizer import limits
from visualizer.checking.watching.items import Column
from visualizer.checking.watching.pictures import Clues, Origin, Picture
from visualizer.checking.watching.python.values import hashable
from visualizer.checking.watching.trace import Objects, Reference, Value
from visualizer.search.events import NOBODY, Node

from .rules import Graph

# Each vertex with its neighbours, as the program names them.
Adjacency = Mapping[Value, Sequence[Value]]

_COLLECTIONS = (tuple, frozenset, dict)
_NO_EDGE = (0, None, inf, -1, "0")
_EDGE_SIZES = (2, 3)
_SAMPLE = 20
_LONGEST_LINKED_LIST = 200


def pictures(clues: Clues) -> Iterator[Picture]:
    columns = [column for column in clues.items.columns if _could_be_vertices(column)]
    for column in columns:
        links = [
            (column.values[parent], column.values[child]) for parent, child in clues.items.links[:_SAMPLE]
        ]
        links = [(hashable(u), hashable(v)) for u, v in links if v is not None]
        for origin, some in ((Origin.OWN_GRAPH, clues.of_used_variables()), (Origin.UNUSED_GRAPH, clues)):
            graphs = _own_graphs(some, hashable(column.values[0]))
            fitting = [adjacency for adjacency in graphs if _has_links(adjacency, links)]
            yield from (_OwnGraph(each, clues.items.label).picture(column, origin) for each in fitting)
            if fitting:
                break
    for puzzle in clues.input.puzzles:
        if isinstance(puzzle, Graph):
            yield from (picture for column in columns for picture in _on_input(puzzle, column, clues))


def _could_be_vertices(column: Column) -> bool:
    return column.values[0] is not None and not (
        column.role == "path" and isinstance(column.values[0], tuple)
    )


def _has_links(adjacency: Adjacency, links: list[tuple[Value, Value]]) -> bool:
    return all(v in adjacency.get(u, ()) for u, v in links) if links else _is_closed(adjacency)


def _is_closed(adjacency: Adjacency) -> bool:
    """Whether most neighbours are vertices, which is all there is to go by in a search that put nothing."""
    heads = [v for row in adjacency.values() for v in row]
    return 2 * sum(v in adjacency for v in heads) > len(heads)


def _has_only_indices(adjacency: Adjacency) -> bool:
    """Unlike a list of moves. One past the end is allowed, since that is a fault to be watched."""
    return all(type(v) is int and 0 <= v <= len(adjacency) for row in adjacency.values() for v in row)


def _is_complete(adjacency: Adjacency) -> bool:
    return all(type(v) is int and v in adjacency for row in adjacency.values() for v in row)


def _own_graphs(clues: Clues, start: Value) -> Iterator[Adjacency]:
    objects = clues.objects
    for table in clues.collections():
        rows = _rows(table, start)
        if rows is not None and len(rows) <= limits.VERTICES:
            graphs = _read_rows(rows, objects)
            yield from graphs if isinstance(table, dict) else filter(_has_only_indices, graphs)
        if isinstance(table, tuple) and type(start) is int and len(table) <= limits.VERTICES:
            for from_one in filter(_is_complete, _read_rows(dict(enumerate(table, 1)), objects)):
                yield from_one
                yield {u - 1: [v - 1 for v in row] for u, row in from_one.items()}  # it queues `v - 1`
        yield from _read_edges(table, start)
    if isinstance(start, str):
        yield from _read_named_rows(clues, start)
    if isinstance(start, Reference):
        linked = _read_rows({thing: thing for thing in objects}, objects)
        reached = (_reachable(adjacency, start) for adjacency in linked)
        yield from (adjacency for adjacency in reached if not _is_tree(adjacency))


def _read_named_rows(clues: Clues, start: str) -> Iterator[Adjacency]:
    """A matrix or a list of lists, with the vertices' names in another list."""
    tables = [table for table in clues.collections() if len(table) <= limits.VERTICES]
    for names in tables:
        if isinstance(names, frozenset) or start not in names or not all(type(name) is str for name in names):
            continue
        for table in tables:
            if isinstance(table, tuple) and len(table) == len(names) and isinstance(table[0], tuple):
                yield from _read_collections(dict(zip(names, table, strict=True)), clues.objects)


def _rows(table: Value, start: Value) -> dict[Value, Value] | None:
    if isinstance(table, dict):
        return table if start in table else None
    is_index = isinstance(table, tuple) and type(start) is int and 0 <= start < len(table)
    return dict(enumerate(table)) if is_index else None


def _read_rows(rows: dict[Value, Value], objects: Objects) -> Iterator[Adjacency]:
    """Each way to read a table that has a row for each vertex."""
    kinds = {type(row) for row in rows.values()}
    if Reference in kinds or _are_records(rows):
        fields = {u: _fields(row, objects) for u, row in rows.items()}
        for name in dict.fromkeys(name for each in fields.values() for name in each):
            inner = {u: each.get(name) for u, each in fields.items()}
            if any(isinstance(row, _COLLECTIONS) for row in inner.values()):
                yield from _read_collections(inner, objects)
            elif name == "next":
                lists = {u: _linked_list(row, objects) for u, row in rows.items()}
                yield from _read_collections(lists, objects)
    elif kinds & {*_COLLECTIONS, str}:
        yield from _read_collections(rows, objects)


def _are_records(rows: dict[Value, Value]) -> bool:
    """As in `graph[u]["neighbours"]`, where the keys of a row are no vertices."""
    first = next(iter(rows.values()), None)
    if not isinstance(first, dict) or any(key in rows for key in first):
        return False
    return any(isinstance(field, _COLLECTIONS) and field for field in first.values()) and all(
        isinstance(row, dict) and row.keys() == first.keys() for row in rows.values()
    )


def _fields(row: Value, objects: Objects) -> dict[Value, Value]:
    if isinstance(row, Reference):
        return objects.get(row, {})
    return row if isinstance(row, dict) else {}


def _linked_list(link: Value, objects: Objects) -> tuple[Reference, ...]:
    links: dict[Reference, None] = {}
    while isinstance(link, Reference) and link not in links and len(links) < _LONGEST_LINKED_LIST:
        links[link] = None
        link = objects.get(link, {}).get("next")
    return tuple(links)


def _read_collections(table: dict[Value, Value], objects: Objects) -> Iterator[Adjacency]:
    rows = {u: tuple(row) if isinstance(row, (*_COLLECTIONS, str)) else () for u, row in table.items()}
    cells = [cell for row in rows.values() for cell in row]
    if len(cells) > limits.EDGES:
        return
    is_square = all(isinstance(table[u], tuple | str) and len(row) == len(rows) for u, row in rows.items())
    if is_square and all(isinstance(cell, int | float | None) or cell in ("0", "1") for cell in cells):
        names = list(rows)
        yield {
            u: [v for v, cell in zip(names, row, strict=True) if cell not in _NO_EDGE]
            for u, row in rows.items()
        }
        return
    yield {u: list(map(hashable, row)) for u, row in rows.items()}
    if all(isinstance(cell, tuple) and len(cell) in _EDGE_SIZES for cell in cells) and cells:
        for part in (0, 1):  # (neighbour, weight) and the like
            yield {u: [hashable(cell[part]) for cell in row] for u, row in rows.items()}
    elif cells and all(isinstance(cell, Reference) for cell in cells):
        for name, value in objects.get(hashable(cells[0]), {}).items():  # an edge that is an object
            if isinstance(value, int | str | Reference):
                yield {
                    u: [hashable(objects.get(hashable(cell), {}).get(name)) for cell in row]
                    for u, row in rows.items()
                }


def _read_edges(table: Value, start: Value) -> Iterator[Adjacency]:
    if isinstance(table, dict) or not all(
        isinstance(edge, tuple) and len(edge) in _EDGE_SIZES for edge in table
    ):
        return
    edges = [(hashable(edge[0]), hashable(edge[1])) for edge in table]
    if len(edges) > 1 and any(start in edge for edge in edges):
        for arcs in (edges, edges + [(v, u) for u, v in edges]):
            adjacency: dict[Value, list[Value]] = {}
            for u, v in arcs:
                adjacency.setdefault(u, []).append(v)
            yield adjacency


def _reachable(adjacency: Adjacency, start: Value) -> Adjacency:
    reached = {start: adjacency.get(start, ())}
    queue = [start]
    for u in queue:
        for v in reached[u]:
            if v not in reached and v is not None:
                reached[v] = adjacency.get(v, ())
                queue.append(v)
    return reached


def _is_tree(adjacency: Adjacency) -> bool:
    return sum(v is not None for row in adjacency.values() for v in row) < len(adjacency)


class _OwnGraph:
    def __init__(self, adjacency: Adjacency, label: Callable[[Value], str]) -> None:
        heads = dict.fromkeys(v for row in adjacency.values() for v in row if v is not None)
        # A program that counts from 1 leaves row 0 unused.
        is_padding = 0 in adjacency and not adjacency[0] and 0 not in heads
        self._vertices = list(dict.fromkeys([*adjacency, *heads]))
        self._padding = self._vertices.pop(self._vertices.index(0)) if is_padding else None
        self._adjacency = adjacency
        self._label = label

    @cached_property
    def _nodes(self) -> dict[Value, Node]:
        return {vertex: node for node, vertex in enumerate(self._vertices)}

    def _node_of(self, value: Value) -> Node:
        return self._nodes.get(hashable(value), NOBODY)

    def _neighbours(self, u: Node) -> list[Node]:
        return [self._nodes[v] for v in self._adjacency.get(self._vertices[u], ()) if v is not None]

    @cached_property
    def _graph(self) -> Graph:
        arcs = [(u, v) for u in range(len(self._vertices)) for v in self._neighbours(u)]
        known = set(arcs)
        return Graph(
            names=tuple(map(self._label, self._vertices)),
            tails=array("i", [u for u, _ in arcs]),
            heads=array("i", [v for _, v in arcs]),
            directed=any((v, u) not in known for u, v in arcs),
            order="listed",
        )

    def picture(self, column: Column, origin: Origin) -> Picture:
        if self._padding is not None and column.values[0] == 0:
            self._vertices.insert(0, 0)
        return Picture(
            view=Graph.kind,
            origin=origin,
            column=column.name,
            node_of=self._node_of,
            name_of=self._label,
            node_name=lambda node: self._label(self._vertices[node]),
            puzzle=lambda sources: _started(self._graph, sources),
            neighbours=self._neighbours,
        )


def _started(graph: Graph, sources: Sequence[Node]) -> Graph:
    return replace(graph, start=sources[0], more_starts=tuple(sources[1:]), goal=None)


def _on_input(graph: Graph, column: Column, clues: Clues) -> Iterator[Picture]:
    """The program may count from 0 where the file counts from 1, and may read each edge both ways or not."""
    shifts = (0, -1, 1) if type(column.values[0]) is int and all(map(str.isdecimal, graph.names)) else (0,)
    for shift in shifts:
        names = tuple(str(int(name) + shift) for name in graph.names) if shift else graph.names
        nodes = {name: node for node, name in enumerate(names)}
        for directed in (graph.directed, not graph.directed):
            shown = replace(graph, names=names, directed=directed, order="listed")
            yield Picture(
                view=Graph.kind,
                origin=Origin.INPUT,
                column=column.name,
                node_of=partial(_node_named, nodes),
                name_of=clues.items.label,
                node_name=shown.name,
                puzzle=partial(_started, shown),
                neighbours=shown.neighbours,
            )


def _node_named(nodes: dict[str, Node], value: Value) -> Node:
    return nodes.get(str(value), NOBODY)
