"""Reads and writes a graph in a puzzle file."""

from dataclasses import fields, replace
from itertools import zip_longest
from typing import Any, ClassVar

from visualizer.errors import PuzzleError
from visualizer.formats.files import Files
from visualizer.formats.toml.spelling import STALE, TomlSection, Values
from visualizer.formats.toml.table import COMMON_KEYS, TomlTable, is_name, misplaced
from visualizer.i18n import Message
from visualizer.kinds.graph.rules import check_order
from visualizer.model.puzzle import PATH
from visualizer.search.events import Node

from .readers.builder import GraphBuilder, number
from .rules import Graph, Point
from .writers import ClassicWriter, DotWriter, MatrixWriter, control_character_losses, with_printable_names

_EDGES_EXAMPLE = '[["A", "B"], ["B", "C"]]'
_LARGEST_EXACT_INTEGER = 1e15


class GraphFiles(Files[Graph]):
    keys = ("directed", "order", "task", "start", "starts", "goal", "stop_at_goal", "edges", "vertices")
    format_2_keys = ("task", "starts", "stop_at_goal")
    writers: ClassVar = {"judge": ClassicWriter(), "dot": DotWriter(), "matrix": MatrixWriter()}

    def read(self, top: TomlTable) -> Graph:
        builder = GraphBuilder(top.source)
        _read_vertices(top, builder)
        weights = _read_edges(top, builder)
        directed = top.get("directed", bool, "true", False)
        order = top.setting("order", "listed", "ascending", check_order)
        if not builder.nodes and top.may_be_unfinished:
            return _with_task(top, Graph.of([], directed=directed, order=order))
        with top.at("edges"):
            graph = builder.graph(directed, order=order).with_weights(weights)
        return _with_task(top, _with_ends(top, graph))

    def values(self, puzzle: Graph) -> Values:
        names = puzzle.names
        starts = [names[node] for node in puzzle.starts]
        return {
            "directed": puzzle.directed,
            "order": None if puzzle.order == "ascending" else puzzle.order,
            "task": None if puzzle.task == PATH else puzzle.task,
            "start": starts[0] if len(starts) == 1 else None,
            "starts": starts if len(starts) > 1 else None,
            "goal": None if puzzle.goal is None else names[puzzle.goal],
            "stop_at_goal": puzzle.stop_at_goal or None,
            "edges": _edges(puzzle),
            "vertices": _vertices_to_list(puzzle) or None,
        }

    def format(self, puzzle: Graph, values: Values) -> int:
        return 2 if puzzle.edge_labels else super().format(puzzle, values)

    def align(self, puzzle: Graph, old: Values, new: Values, written: Values) -> None:
        if "starts" in written:  # a file may spread its starts over the two keys in any way
            is_as_written = "start" not in written and "starts" in old and "starts" in new
            if not is_as_written and any(
                old.get(key) != new.get(key) for key in ("start", "starts", "edges")
            ):
                old |= {"start": STALE, "starts": STALE}
        if all(old.get(key) == new.get(key) for key in ("edges", "vertices")):
            return
        # The default start depends on the vertices, and without any vertex the edges are required.
        for key in {"start", "edges"} - written.keys():
            old.pop(key, None)
        # A vertex may be listed though an edge names it too, and must go when its last edge does.
        if listed := written.get("vertices"):
            names = set(puzzle.names)
            still_there = {name: () for name in listed if name in names}
            old["vertices"] = TomlSection(dict.fromkeys(listed, ()) | old.get("vertices", {}))
            new["vertices"] = TomlSection(still_there | new.get("vertices", {}))
        elif "vertices" in written:
            old["vertices"] = STALE

    def loses(self, puzzle: Graph) -> list[Message]:
        return control_character_losses(puzzle)

    def keeps(self, puzzle: Graph) -> Graph:
        return with_printable_names(puzzle)

    def is_same(self, saved: Graph, read: Graph) -> bool:
        saved_fields, read_fields = _by_name(saved), _by_name(read)
        if saved.start is None:
            read_fields["start"] = None  # reading gives it the default start
        return saved_fields == read_fields


def _read_vertices(top: TomlTable, builder: GraphBuilder) -> None:
    vertices = top.values.get("vertices", {})
    if isinstance(vertices, list) and all(map(is_name, vertices)):
        vertices = {str(name): [] for name in vertices}
    if not isinstance(vertices, dict):
        raise top.wrong("vertices", "{ A = [0, 1], B = [] }")
    for name, position in vertices.items():
        if not _is_position(position):
            if name in GraphFiles.keys + COMMON_KEYS:
                raise top.error(misplaced(name), "vertices", name)
            raise top.wrong("vertices", "A = [0, 1] / B = []", name)
        with top.at("vertices", name):
            node = builder.vertex(name)
        if position:
            builder.place(node, *position)


def _is_position(value: object) -> bool:
    if not isinstance(value, list) or len(value) not in (0, 2):
        return False
    return all((type(part) is float or is_name(part)) and number(part) is not None for part in value)


def _read_edges(top: TomlTable, builder: GraphBuilder) -> list[float | None]:
    """Returns the weight of each edge."""
    edges = top.get("edges", list, '[["A", "B"]]', [] if builder.nodes else None)
    weights: list[float | None] = [None] * len(edges)
    for index, edge in enumerate(edges):
        if not (isinstance(edge, list) and len(edge) in (2, 3) and is_name(edge[0]) and is_name(edge[1])):
            raise top.wrong("edges", _EDGES_EXAMPLE, index)
        if len(edge) == 3 and isinstance(edge[2], str):
            builder.edge_labels[index] = edge[2]
        elif len(edge) == 3:
            if type(edge[2]) not in (int, float):
                raise top.wrong("edges", _EDGES_EXAMPLE, index, 2)
            weights[index] = edge[2]
            top.source.note_weights()
        try:
            builder.edge(str(edge[0]), str(edge[1]))
        except PuzzleError as error:
            raise top.error(error.message, "edges", index) from None
    return weights


def _with_ends(top: TomlTable, graph: Graph) -> Graph:
    starts = _read_starts(top, graph)
    if starts:
        graph = replace(graph, start=starts[0], more_starts=tuple(starts[1:]))
    if (goal := top.name("goal")) is not None:
        with top.at("goal"):
            graph = graph.with_goal(graph.find(goal))
    return graph


def _read_starts(top: TomlTable, graph: Graph) -> list[Node]:
    """Return the vertex of `start`, and then those of `starts`, each once."""
    starts = []
    if (start := top.name("start")) is not None:
        with top.at("start"):
            starts.append(graph.find(start))
    nodes = {name: node for node, name in enumerate(graph.names)} if "starts" in top.values else {}

    def find(name: object) -> Node:
        return nodes[str(name)] if str(name) in nodes else graph.find(str(name))

    starts += top.each("starts", '["A", "B"]', is_name, find)
    return list(dict.fromkeys(starts))


def _with_task(top: TomlTable, graph: Graph) -> Graph:
    graph = top.setting("task", "components", PATH, graph.with_task)
    return graph.with_stop_at_goal(top.get("stop_at_goal", bool, "true", False))


def _edges(graph: Graph) -> list[tuple[str | float, ...]]:
    name = graph.names.__getitem__
    pairs = zip(map(name, graph.tails), map(name, graph.heads), strict=True)
    if not (graph.edge_labels or graph.weights):
        return list(pairs)
    thirds = (label or weight for label, weight in zip_longest(graph.edge_labels, graph.weights))
    return [pair if third is None else (*pair, third) for pair, third in zip(pairs, thirds, strict=True)]


def _vertices_to_list(graph: Graph) -> TomlSection:
    """Return the vertices that have a position, and those that no edge names."""
    joined = {*graph.tails, *graph.heads}
    listed = (node for node in range(graph.size) if node in graph.positions or node not in joined)
    return TomlSection({graph.names[node]: _position(graph.positions.get(node)) for node in listed})


def _position(point: Point | None) -> tuple[float, ...]:
    def shortest(value: float) -> float:
        is_whole = value == int(value) and abs(value) < _LARGEST_EXACT_INTEGER
        return int(value) if is_whole else float(value)

    return tuple(map(shortest, point or ()))


def _by_name(graph: Graph) -> dict[str, Any]:
    """Return every field of the graph, whatever numbers its vertices have."""
    names = graph.names
    return {field.name: getattr(graph, field.name) for field in fields(graph)} | {
        "names": set(names),
        "ids": (),
        "weights": list(map(str, graph.weights)),  # as text, since nan does not equal itself
        "tails": [names[node] for node in graph.tails],
        "heads": [names[node] for node in graph.heads],
        "start": None if graph.start is None else names[graph.start],
        "more_starts": [names[node] for node in graph.more_starts],
        "goal": None if graph.goal is None else names[graph.goal],
        "positions": {names[node]: point for node, point in graph.positions.items()},
    }
