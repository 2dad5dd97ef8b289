"""The fast path for long files: a whole chunk of plain rows is cut up by one pattern and added at once.

A chunk with anything else in it is declined, and its reader goes through it row by row. So every note and
every error, with its place, comes from there.
"""

import re
from array import array
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.search.events import NOBODY

from .builder import GraphBuilder

NUMBERED_ROW = r"(?P<tail>[0-9]++)[ \t]++(?P<head>[0-9]++)(?:[ \t]++(?P<weight>[-+]?[0-9][0-9.]*+))?"
_SMALL = "(?:0|[1-9][0-9]{0,5}+)"
_SMALL_NUMBERS = re.compile(f"(?:{_SMALL} )++")
_SMALL_PAIRS = re.compile(rf"(?:{_SMALL}[ \t]{_SMALL}(?:\n|\Z))++")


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
        """Small numbers go through an array, since a large dict misses the processor's cache."""
        if self._by_number is None:
            self._by_number = np.full(1_000_000, NOBODY, np.int32)
        numbers = np.fromstring(text, np.int32, sep=" ")
        new = numbers[self._by_number[numbers] == NOBODY]
        names = map(self._name, map(str, new.tolist()))
        self._by_number[new] = list(map(self._builder.nodes.__getitem__, names))
        return array("i", self._by_number[numbers].tobytes())
