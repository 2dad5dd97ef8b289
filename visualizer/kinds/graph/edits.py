"""Edits to a graph."""

import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, count, repeat
from string import ascii_lowercase, ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from visualizer import limits
from visualizer.errors import PuzzleError, printable
from visualizer.i18n import Message
from visualizer.model.puzzle import notes_after_edit
from visualizer.search.events import Node

from .rules import Graph, Point

_NUMBERED = re.compile(r"(\D*)([0-9]{1,18})")  # a prefix and a number, as in v12


def pinned(graph: Graph, points: Sequence[Point]) -> Graph:
    """Fix every vertex where it is shown, so that the next edit does not shuffle the picture."""
    return _placed(graph, {node: _plain(points[node]) for node in range(graph.size)})


def move_vertex(graph: Graph, node: Node, point: Point) -> Graph:
    return _placed(graph, {**graph.positions, node: _plain(point)})


def add_vertex(graph: Graph, point: Point) -> Graph:
    """Add a vertex, which comes last and is named after the fashion of the others."""
    if graph.size >= limits.VERTICES:
        raise PuzzleError(
            Message("a graph can have at most {limit:,} vertices. Delete one first.", limit=limits.VERTICES)
        )
    taken = {*graph.names, *graph.ids}
    name = next(name for name in _names_like(graph.names) if name not in taken)
    return replace(
        graph,
        names=(*graph.names, name),
        ids=graph.ids and (*graph.ids, name),
        positions={**graph.positions, graph.size: _plain(point)},
        start=graph.start if graph.size else 0,
    )


def rename_vertex(graph: Graph, node: Node, name: str) -> Graph:
    name = name.strip()
    if name == graph.names[node]:
        return graph
    if not name:
        raise PuzzleError(Message("a vertex needs a name. Type at least one character."))
    if printable(name) != name:
        raise PuzzleError(Message("a name cannot hold a line break or a control character. Remove it."))
    if name in graph.names:
        raise PuzzleError(Message("there is a vertex “{name}” already. Choose another name.", name=name))
    names = (*graph.names[:node], name, *graph.names[node + 1 :])
    return replace(graph, names=names, pauses=notes_after_edit(graph, names.__getitem__))


def delete_vertex(graph: Graph, node: Node) -> Graph:
    """Delete a vertex with its edges, and a start or the goal that was there."""
    graph = _with_only(graph, (_ends(graph) != node).all(0))

    def renumbered(v: Node) -> Node:
        return v - 1 if v > node else v

    ends = _ends(graph)
    ends[ends > node] -= 1
    starts = [renumbered(start) for start in graph.starts if start != node]
    return replace(
        _with_starts(_with_ends(graph, ends), starts),
        names=graph.names[:node] + graph.names[node + 1 :],
        ids=graph.ids[:node] + graph.ids[node + 1 :],
        positions={renumbered(v): point for v, point in graph.positions.items() if v != node},
        goal=None if graph.goal is None or graph.goal == node else renumbered(graph.goal),
        pauses=notes_after_edit(graph, lambda v: None if v == node else graph.names[v]),
    )


def add_edge(graph: Graph, tail: Node, head: Node) -> Graph:
    if _joining(graph, tail, head).any():
        return graph
    if len(graph.tails) >= limits.EDGES:
        raise PuzzleError(
            Message("a graph can have at most {limit:,} edges. Delete one first.", limit=limits.EDGES)
        )
    return replace(
        graph,
        tails=graph.tails + array("i", [tail]),
        heads=graph.heads + array("i", [head]),
        edge_labels=graph.edge_labels and (*graph.edge_labels, ""),
        weights=graph.weights and (*graph.weights, None),
    )


def delete_edge(graph: Graph, tail: Node, head: Node) -> Graph:
    """Delete an edge, and every repeat of it."""
    matching = _joining(graph, tail, head)
    return _with_only(graph, ~matching) if matching.any() else graph


def label_edge(graph: Graph, tail: Node, head: Node, label: str) -> Graph:
    """Label an edge.

    An empty label removes it. A label replaces a weight, since a file has one place for both.
    """
    labels = graph.edge_labels or ("",) * len(graph.tails)
    is_meant = _joining(graph, tail, head).tolist()
    labelled = graph.with_edge_labels(
        label if meant else old for old, meant in zip(labels, is_meant, strict=True)
    )
    if labelled.edge_labels == graph.edge_labels:
        return graph
    pairs = zip(graph.weights, labelled.edge_labels or repeat(""), strict=False)
    return labelled.with_weights(None if text else weight for weight, text in pairs)


def toggle_start(graph: Graph, node: Node) -> Graph:
    """Make the vertex one more start, or no longer one."""
    others = [start for start in graph.starts if start != node]
    return _with_starts(graph, others if node in graph.starts else [*others, node])


def reverse_edge(graph: Graph, tail: Node, head: Node) -> Graph:
    turning = _joining(graph, tail, head)
    if tail == head or not turning.any():
        return graph
    if not graph.directed:
        raise PuzzleError(Message("this edge has no direction to reverse. Make the graph directed first."))
    if _joining(graph, head, tail).any():
        raise PuzzleError(
            Message(
                "there is an edge from {head} to {tail} already. Delete this one to keep only that.",
                head=graph.names[head],
                tail=graph.names[tail],
            )
        )
    ends = _ends(graph)
    return _with_ends(graph, np.where(turning, ends[::-1], ends))


def set_directed(graph: Graph, directed: bool) -> Graph:
    """Make the graph directed or not.

    An edge points the way it was written or drawn, so switching there and back loses nothing.
    """
    return graph if directed == graph.directed else replace(graph, directed=directed)


def _plain(point: Point) -> Point:
    """Convert a point to Python's own floats, since a layout gives numpy's."""
    return float(point[0]), float(point[1])


def _placed(graph: Graph, positions: Mapping[Node, Point]) -> Graph:
    return graph if positions == graph.positions else graph.keeping_caches(positions=positions)


def _names_like(names: Sequence[str]) -> Iterator[str]:
    """Yield names without end, in the series of the latest vertex that has one: A, B or 1, 2 or v1, v2."""
    for latest in reversed(names):
        if numbered := _NUMBERED.fullmatch(latest):
            prefix, digits = numbered.groups()
            series = (match for match in map(_NUMBERED.fullmatch, names) if match and match[1] == prefix)
            lowest = min(int(match[2]) for match in series)
            width = len(digits) if digits.startswith("0") else 1
            yield from (f"{prefix}{n:0{width}}" for n in count(lowest))
        for alphabet in (ascii_uppercase, ascii_lowercase):
            if len(latest) == 1 and latest in alphabet:
                first = min(map(alphabet.index, set(alphabet).intersection(names)))
                yield from alphabet[first:] + alphabet[:first]
    yield from map(str, count(1))


def _ends(graph: Graph) -> NDArray[np.intc]:
    """Return a row of tails above a row of heads."""
    return np.array([graph.tails, graph.heads], np.intc)


def _with_ends(graph: Graph, ends: NDArray[np.intc]) -> Graph:
    return replace(graph, tails=array("i", ends[0].tobytes()), heads=array("i", ends[1].tobytes()))


def _with_starts(graph: Graph, starts: Sequence[Node]) -> Graph:
    return replace(graph, start=starts[0] if starts else None, more_starts=tuple(starts[1:]))


def _with_only(graph: Graph, is_kept: NDArray[np.bool_]) -> Graph:
    """Return the graph with only those edges."""
    kept = _with_ends(graph, _ends(graph)[:, is_kept])
    kept = kept.with_weights(compress(graph.weights, is_kept))
    return kept.with_edge_labels(compress(graph.edge_labels, is_kept.tolist())) if graph.edge_labels else kept


def _joining(graph: Graph, tail: Node, head: Node) -> NDArray[np.bool_]:
    """Return which of the edges, as written, lead from the tail to the head."""
    tails, heads = _ends(graph)
    joining: NDArray[np.bool_] = (tails == tail) & (heads == head)
    if not graph.directed:
        joining |= (tails == head) & (heads == tail)
    return joining
