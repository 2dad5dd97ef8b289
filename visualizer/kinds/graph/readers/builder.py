"""What the readers of graphs share: collecting vertices and edges within the limits, and naming them."""

import math
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from visualizer import limits
from visualizer.errors import PuzzleError, printable
from visualizer.formats.checks import check_counts, note_twins
from visualizer.formats.source import Line, Source
from visualizer.formats.text import is_count, quoted
from visualizer.i18n import Message
from visualizer.notes import Alternative
from visualizer.search.events import Node

from ..rules import Graph, default_start

_EDGES_LOOKED_AT = 20_000
_ONE_WAY = Alternative(Message("one-way edges"), directed=True)
_TWO_WAY = Alternative(Message("two-way edges"), directed=False)
ONE_END = Message("an edge needs two ends, and one is missing here. Add it, or remove the row.")


def vertex_name(cell: str) -> str:
    """Return the name of a numbered vertex, which may be written with leading zeros."""
    return str(int(cell)) if cell[:1] == "0" and is_count(cell) else cell


def number(value: object) -> float | None:
    """The value as a finite number, if it is one."""
    try:
        result = float(str(value))
    except ValueError:
        return None
    return result if math.isfinite(result) and "_" not in str(value) else None


class _Nodes(dict[str, Node]):
    """Gives each new name the next number."""

    def __missing__(self, name: str) -> Node:
        if not name.strip():
            raise PuzzleError(Message("a vertex here has no name. Give it one."))
        node = len(self)
        if node == limits.VERTICES:
            check_counts(node + 1, 0)
        self[name] = node
        return node


class GraphBuilder:
    """An error raised inside its `with` block gets the place in `line` and `column`, or in `offset`."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.line, self.column, self.offset = 0, 1, 0
        self.numbers = range(0)  # of the vertices, where the file counts them
        self.nodes = _Nodes()
        self.tails, self.heads = array("i"), array("i")
        self._two_way = array("i")
        self.one_way = False
        self.edge_labels: dict[int, str] = {}  # by the number of the edge
        self.doubt: Message | None = None  # what in the file speaks against the direction that is assumed
        self._labels: dict[Node, str] = {}
        self.positions: dict[Node, tuple[float, float]] = {}

    def __enter__(self) -> "GraphBuilder":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, PuzzleError) and error.line is None:
            error.line, error.column = (
                (self.line, self.column) if self.line else self.source.place(self.offset)
            )

    def vertex(self, name: str, label: str | None = None) -> Node:
        node = self.nodes[name]
        if label is not None:
            self._labels[node] = label
        return node

    def declare(self, name: str, label: str | None = None) -> Node:
        """A vertex in a format that lists each one once."""
        if name in self.nodes:
            raise PuzzleError(Message("two vertices have the id {name}. Change one.", name=quoted(name)))
        return self.vertex(name, label)

    def numbered(self, first: int, count: int) -> None:
        check_counts(count, 0)
        self.numbers = range(first, first + count)
        for name in self.numbers:
            self.vertex(str(name))

    def in_range(self, word: str, line: Line | None = None) -> str:
        """Return the name of a vertex that must be one of `numbers`. `line` holds the word."""
        if is_count(word) and int(word) in self.numbers:
            return vertex_name(word)
        message = Message(
            "there is no vertex {vertex}, as they go from {first} to {last}. Fix it, or raise the count.",
            vertex=quoted(word),
            first=self.numbers.start,
            last=self.numbers.stop - 1,
        )
        raise line.error(message, word) if line else PuzzleError(message)

    def place(self, node: Node, x: object, y: object, y_up: bool = False) -> None:
        across, down = number(x), number(y)
        if across is not None and down is not None:
            self.positions[node] = across, 0.0 - down if y_up else down

    def edge(self, tail: str, head: str, directed: bool | None = None) -> None:
        """`directed` is what the file says of this very edge, if anything."""
        if directed:
            self.one_way = True
        elif directed is not None:
            self._two_way.append(len(self.tails))
        self.tails.append(self.nodes[tail])
        self.heads.append(self.nodes[head])
        if len(self.tails) > limits.EDGES:
            check_counts(0, len(self.tails))

    def edges(
        self, tails: Iterable[Node], heads: Iterable[Node], directions: Sequence[bool | None] = ()
    ) -> None:
        """Many edges at once, between vertices that have been added."""
        ways = set(directions)
        self.one_way = self.one_way or True in ways
        if False in ways:
            self._two_way.extend(k for k, way in enumerate(directions, len(self.tails)) if way is False)
        self.tails.extend(tails)
        self.heads.extend(heads)
        check_counts(0, len(self.tails))

    def fan(self, tail: str, heads: Sequence[str]) -> None:
        """A vertex, and an edge from it to each of these."""
        self.edges([self.nodes[tail]] * len(heads), map(self.nodes.__getitem__, heads))

    def known(self, name: str) -> str:
        """The name, for a format in which a vertex must have been listed."""
        if name not in self.nodes:
            raise PuzzleError(
                Message("there is no vertex {name} in this file. Add it, or fix the name.", name=quoted(name))
            )
        return name

    def is_symmetric(self) -> bool:
        return _opposite_share(self.tails, self.heads) == 1

    def direction(self, said: bool | None, directed: bool) -> bool:
        """Return what the file has said of all its edges, or else `directed`, with a note."""
        each_has_said = self.one_way or len(self._two_way) == len(self.tails)
        if said is not None or (each_has_said and not self.doubt):
            return directed if said is None else said
        directed = directed or self.one_way
        share = _opposite_share(self.tails[:_EDGES_LOOKED_AT], self.heads[:_EDGES_LOOKED_AT])
        doubt = self.doubt
        if directed and share == 1:
            doubt = doubt or Message("each is listed both ways")
        elif not directed and 0 < share < 1:
            doubt = doubt or Message("some pairs are listed both ways")
        facts = {"direction": Message("directed") if directed else Message("undirected"), "doubt": doubt}
        if doubt:
            message = Message("the edges were read as {direction}, though {doubt}.", **facts)
        else:
            message = Message("the edges were read as {direction}.", **facts)
        self.source.note(message, _TWO_WAY if directed else _ONE_WAY)
        return directed

    def graph(self, directed: bool, start: str | None = None, goal: str | None = None, **more: Any) -> Graph:
        """The graph kind's puzzle. `directed` holds for the edges of which the file said nothing."""
        if not self.nodes:
            raise PuzzleError(Message("this graph has no vertices. Add an edge or a vertex."))
        directed = self.one_way or (directed and not 0 < len(self._two_way) == len(self.tails))
        # In a directed graph the way back of each two-way edge follows the others.
        edges = chain(range(len(self.tails)), self._two_way if directed else ())
        labels = [self.edge_labels.get(edge, "") for edge in edges] if self.edge_labels else []
        if directed:
            self.tails.extend([self.heads[edge] for edge in self._two_way])
            self.heads.extend([self.tails[edge] for edge in self._two_way])
            check_counts(0, len(self.tails))
        ids = tuple(self.nodes)
        names = _harmless(self._distinct_labels() or ids)
        note_twins(self.source, names)
        graph = Graph(
            names=names,
            ids=() if names == ids else ids,
            tails=self.tails,
            heads=self.heads,
            directed=directed,
            start=default_start(names) if start is None else self.nodes[self.known(start)],
            goal=None if goal is None else self.nodes[self.known(goal)],
            positions=self.positions,
            **more,
        )
        return graph.with_edge_labels(labels)

    def _distinct_labels(self) -> tuple[str, ...]:
        if not any(self._labels.values()):
            return ()
        labels = tuple(" ".join(self._labels.get(node, "").split()) for node in self.nodes.values())
        if all(labels) and len(set(labels)) == len(labels):
            return labels
        self.source.note(
            Message("the vertices are named by id, since not each has a plain label of its own.")
        )
        return ()


def _opposite_share(tails: Sequence[Node], heads: Sequence[Node]) -> float:
    """The share of the edges, loops apart, whose opposite is there too."""
    size = limits.VERTICES
    arcs = {tail * size + head for tail, head in zip(tails, heads, strict=True) if tail != head}
    opposites = sum(arc % size * size + arc // size in arcs for arc in arcs)
    return opposites / len(arcs) if arcs else 1


def _harmless(names: tuple[str, ...]) -> tuple[str, ...]:
    """The names with control characters spelt out, so that no later step has to fear them."""
    if all(map(str.isprintable, names)):
        return names
    taken, safe = set(names), []
    for name in names:
        spelt = printable(name)
        while spelt != name and spelt in taken:
            spelt += "′"
        taken.add(spelt)
        safe.append(spelt)
    return tuple(safe)
