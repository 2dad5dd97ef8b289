"""The fast path for long files: a whole chunk of plain rows is cut up by one pattern and added at once.

A chunk with anything else in it is declined, and its reader goes through it row by row. So every note and
every error, with its place, comes from there.
"""

import re
from array import array
from collections.abc import Callable

import numpy as np

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.search.events import NOBODY, Node

from .builder import GraphBuilder

NUMBERED_ROW = r"(?P<tail>[0-9]++)[ \t]++(?P<head>[0-9]++)(?:[ \t]++(?P<weight>[-+]?[0-9][0-9.]*+))?"
_SMALL_NUMBERS = re.compile(r"(?:(?:0|[1-9][0-9]{0,5}+) )++")


class _Spellings(dict[str, Node]):
    """The vertex for each cell as it is written, so that a cell is tidied and checked only once."""

    def __init__(self, builder: GraphBuilder, name: Callable[[str], str]) -> None:
        self._builder, self._name = builder, name
        self._by_number = np.zeros(0, np.int32)

    def nodes(self, cells: list[str]) -> "array[int]":
        """Small numbers go through an array, since a large dict misses the processor's cache."""
        text = " ".join(cells) + " "
        if not _SMALL_NUMBERS.fullmatch(text) or text.count(" ") != len(cells):
            return array("i", list(map(self.__getitem__, cells)))
        if not self._by_number.size:
            self._by_number = np.full(1_000_000, NOBODY, np.int32)
        numbers = np.fromstring(text, np.int32, sep=" ")
        new = np.flatnonzero(self._by_number[numbers] == NOBODY)
        self._by_number[numbers[new]] = [self[cells[index]] for index in new.tolist()]
        return array("i", self._by_number[numbers].tobytes())

    def __missing__(self, cell: str) -> Node:
        self[cell] = node = self._builder.vertex(self._name(cell))
        return node


class Bulk:
    """`row` has the groups `tail` and `head`, and perhaps `weight`, or `way` for `direction` to interpret.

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
        self._spellings = _Spellings(builder, name)

    def add(self, chunk: str, directed: bool | None = None) -> bool:
        """Add the chunk's edges, if all its rows are plain and it stays within the limit."""
        parts, stride = self._row.split(chunk), self._row.groups + 1
        columns = {group: parts[index::stride] for group, index in self._row.groupindex.items()}
        count = len(columns["tail"])
        if "".join(parts[::stride]).strip(" \t\n") or len(self._builder.tails) + count > limits.EDGES:
            return False
        ends = [""] * (2 * count)
        ends[::2], ends[1::2] = columns["tail"], columns["head"]
        try:
            nodes = self._spellings.nodes(ends)
        except PuzzleError:
            return False
        if set(columns.get("weight", ())) - {None, "1", "1.0"}:
            self._builder.source.note_weights()
        meanings = {way: self._direction(way) for way in set(columns.get("way", ()))}
        directions = list(map(meanings.__getitem__, columns["way"])) if meanings else [directed] * count
        self._builder.edges(nodes[::2], nodes[1::2], directions)
        return True
