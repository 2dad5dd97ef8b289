"""Builds a graph for the readers: collects vertices and edges within the limits, one by one or in bulk."""

import math
import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visualizer import limits
from visualizer.errors import Alternative, PuzzleError, printable
from visualizer.formats.checks import check_counts, note_twins
from visualizer.formats.source import Line, Source
from visualizer.formats.text import is_count, quoted
from visualizer.i18n import Message
from visualizer.search.events import NOBODY, Node

from ..rules import Graph, default_start

_EDGES_LOOKED_AT = 20_000
_ONE_WAY = Alternative(Message("one-way edges"), directed=True)
_TWO_WAY = Alternative(Message("two-way edges"), directed=False)
ONE_END = Message("an edge needs two ends, and one is missing here. Add it, or remove the row.")

NUMBERED_ROW = r"(?P<tail>[0-9]++)[ \t]++(?P<head>[0-9]++)(?:[ \t]++(?P<weight>[-+]?[0-9][0-9.]*+))?"
_SMALL = "(?:0|[1-9][0-9]{0,5}+)"
_SMALL_NUMBERS = re.compile(f"(?:{_SMALL} )++")
_SMALL_PAIRS = re.compile(rf"(?:{_SMALL}[ \t]{_SMALL}(?:\n|\Z))++")


def vertex_name(cell: str) -> str:
    """Return the name of a numbered vertex, which may be written with leading zeros."""
    return str(int(cell)) if cell[:1] == "0" and is_count(cell) else cell


def number(value: object) -> float | None:
    """Return the value as a finite number, if it is one."""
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
    """Collects a graph.

    An error raised inside its `with` block gets the place in `line` and `column`, or in `offset`.
    """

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
        """Add a vertex, in a format that lists each one once."""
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
        """Add an edge. `directed` is what the file says of this very edge, if anything."""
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
        """Add many edges at once, between vertices that have been added."""
        ways = set(directions)
        self.one_way = self.one_way or True in ways
        if False in ways:
            self._two_way.extend(k for k, way in enumerate(directions, len(self.tails)) if way is False)
        self.tails.extend(tails)
        self.heads.extend(heads)
        check_counts(0, len(self.tails))

    def fan(self, tail: str, heads: Sequence[str]) -> None:
        """Add a vertex, and an edge from it to each of these."""
        self.edges([self.nodes[tail]] * len(heads), map(self.nodes.__getitem__, heads))

    def known(self, name: str) -> str:
        """Return the name, or raise an error if that vertex has not been listed."""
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
        """Return the finished graph. `directed` holds for the edges of which the file said nothing."""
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
    """Return the share of the edges, loops apart, whose opposite is there too."""
    size = limits.VERTICES
    arcs = {tail * size + head for tail, head in zip(tails, heads, strict=True) if tail != head}
    opposites = sum(arc % size * size + arc // size in arcs for arc in arcs)
    return opposites / len(arcs) if arcs else 1


def _harmless(names: tuple[str, ...]) -> tuple[str, ...]:
    """Return the names with control characters spelt out, so that no later step has to fear them."""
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


class Bulk:
    """The fast path for long files: it cuts up a whole chunk of plain rows with one pattern.

    Any other chunk is declined, and its reader goes through it row by row, so every note and error comes
    from there. `row` has the groups `tail` and `head`, and perhaps `weight`,
    or `way` for `direction` to interpret.
    `name` gives the vertex that a cell names, or raises a PuzzleError to decline the chunk.
    """

    def __init__(
        self,
        builder: GraphBuilder,
        row: str,
        name: Callable[[str], str],
        direction: Callable[[str], bool | None] = lambda _: None,
    ) -> None:
        self._builder, self._direction = builder, direction
        self._row = re.compile(rf"^{row}[ \t]*+$\n*+", re.MULTILINE)
        self._name = name
        self._node = cache(lambda cell: builder.nodes[name(cell)])  # so that a cell is tidied only once
        self._by_number: NDArray[np.int32] | None = None
        pair = self._row.fullmatch("1 2")
        self._takes_pairs = (
            pair is not None and pair["tail"] == "1" and self._row.fullmatch("1\t2") is not None
        )

    def add(self, chunk: str, directed: bool | None = None) -> bool:
        """Add the chunk's edges, if all its rows are plain."""
        columns: dict[str, list[str]] = {}
        try:
            if self._takes_pairs and _SMALL_PAIRS.fullmatch(chunk):
                nodes = self._numbered(chunk)
            else:
                parts, stride = self._row.split(chunk), self._row.groups + 1
                if "".join(parts[::stride]).strip(" \t\n"):
                    return False
                columns = {group: parts[index::stride] for group, index in self._row.groupindex.items()}
                nodes = self._named(columns["tail"], columns["head"])
        except PuzzleError:
            return False
        if len(self._builder.tails) + len(nodes) // 2 > limits.EDGES:
            return False
        if set(columns.get("weight", ())) - {None, "1", "1.0"}:
            self._builder.source.note_weights()
        ways = list(map(cache(self._direction), columns.get("way", ())))
        self._builder.edges(nodes[::2], nodes[1::2], ways or [directed] * (len(nodes) // 2))
        return True

    def _named(self, tails: list[str], heads: list[str]) -> "array[int]":
        cells = [""] * (2 * len(tails))
        cells[::2], cells[1::2] = tails, heads
        text = " ".join(cells) + " "
        if _SMALL_NUMBERS.fullmatch(text) and text.count(" ") == len(cells):
            return self._numbered(text)
        return array("i", list(map(self._node, cells)))

    def _numbered(self, text: str) -> "array[int]":
        """Convert small numbers to nodes through an array, since a large dict misses the
        processor's cache.
        """
        if self._by_number is None:
            self._by_number = np.full(1_000_000, NOBODY, np.int32)
        numbers = np.fromstring(text, np.int32, sep=" ")
        new = numbers[self._by_number[numbers] == NOBODY]
        names = map(self._name, map(str, new.tolist()))
        self._by_number[new] = list(map(self._builder.nodes.__getitem__, names))
        return array("i", self._by_number[numbers].tobytes())
