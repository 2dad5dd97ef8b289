"""Reads Pajek's .net: `*Vertices`, and then sections of arcs, edges, lists of either, or a matrix."""

import html
import re
from collections.abc import Iterator

from visualizer.errors import PuzzleError
from visualizer.formats.checks import check_counts
from visualizer.formats.source import Line, Source
from visualizer.formats.text import is_count, narrow, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .builder import NUMBERED_ROW, ONE_END, Bulk, GraphBuilder, number
from .matrix import add_row, not_square
from .splitting import Row

_WORD = re.compile(r'"([^"]*)"?|(\S+)')
_SECTION = re.compile(r"\s*\* ?([a-z]*)(.*)")
_LINKS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
# A project file holds these beside its network.
_OTHERS = ("partition", "vector", "permutation", "cluster", "hierarchy", "description")


def read(source: Source) -> Iterator[Puzzle]:
    network = _PajekNetwork(source)

    def add_plain_rows(chunk: str) -> bool:
        return network.section in ("arcs", "edges") and network.bulk.add(chunk, network.section == "arcs")

    for line in source.lines(names=True, fast_path=add_plain_rows):
        heading = _SECTION.match(narrow(line.text[:200]).lower())
        if heading and heading[1] == "network" and network.size is not None:
            yield network.graph()
            network = _PajekNetwork(source)
        with network.builder as builder:
            builder.line = line.number
            if heading:
                network.begin(heading[1], heading[2].split())
            elif not line.text.lstrip().startswith(("%", "#", "/*")):
                network.add(line)
    yield network.graph()


class _PajekNetwork:
    def __init__(self, source: Source) -> None:
        self.source, self.builder = source, GraphBuilder(source)
        self.bulk = Bulk(self.builder, rf"[ \t]*+{NUMBERED_ROW}", self.builder.known)
        self.section = ""
        self.size: int | None = None
        self.first_mode = 0  # in a network of two kinds of vertex, how many are of the first
        self.waiting: list[str] = []  # the vertices whose rows of a matrix are still to come
        self.has_matrix = False

    def graph(self) -> Puzzle:
        with self.builder as builder:
            self._end_section()
            is_asymmetric = self.has_matrix and not self.first_mode and not builder.is_symmetric()
            if len(set(builder.positions.values())) == 1:
                builder.positions.clear()  # programs write the same place for every vertex that has none
            return builder.graph(is_asymmetric or (self.section.startswith("arcs") and not builder.tails))

    def _end_section(self) -> None:
        if not self.builder.nodes:
            self.builder.numbered(1, self.size or 0)
        if self.waiting:
            rows = self.first_mode or len(self.builder.nodes)
            raise PuzzleError(not_square(rows - len(self.waiting), rows))

    def begin(self, section: str, words: list[str]) -> None:
        self._end_section()
        if section == "vertices" and self.section in _OTHERS:
            return
        if section in _OTHERS:
            line = self.builder.line
            self.source.note(
                Message("the section on line {line} is no part of the graph, and was skipped.", line=line)
            )
        elif section == "vertices":
            if not (words and is_count(words[0])) or self.size is not None:
                raise PuzzleError(
                    Message("a network has one count of vertices. Write it like “*Vertices 3”.")
                )
            self.size = int(words[0])
            self.first_mode = int(words[1]) if words[1:] and is_count(words[1]) else 0
            check_counts(self.size, 0)
        elif section not in (*_LINKS, "network"):
            name = quoted(f"*{section}")
            raise PuzzleError(
                Message("Pajek has no section {name}. Use *Vertices, *Arcs or *Edges.", name=name)
            )
        elif section != "network" and self.size is None:
            raise PuzzleError(
                Message("the vertices must be counted first. Add a line like “*Vertices 3” above.")
            )
        elif section == "matrix":
            self.waiting, self.has_matrix = list(self.builder.nodes)[: self.first_mode or None], True
        self.section = section

    def add(self, line: Line) -> None:
        words = [word or inside for inside, word in _WORD.findall(line.text)]
        if self.section in ("", "network"):
            self.source.note_title(line)
        elif self.section == "vertices":
            self._add_vertex(line, words)
        elif self.section == "matrix":
            if not self.waiting:
                raise line.error(Message("the matrix has a row for each vertex already. Remove this one."))
            columns = list(self.builder.nodes)[self.first_mode :]
            add_row(self.builder, self.waiting.pop(0), columns, words, Row(line, words))
        elif self.section in _LINKS:
            self._add_edges(
                line, words[1:] if words and words[0].endswith(":") else words
            )  # after a relation

    def _add_edges(self, line: Line, words: list[str]) -> None:
        builder, is_list = self.builder, self.section.endswith("list")
        if len(words) < (1 if is_list else 2):
            raise line.error_after(ONE_END)
        tail = builder.in_range(words[0], line)
        for head in [word.lstrip("-") for word in words[1:]] if is_list else words[1:2]:
            builder.edge(tail, builder.in_range(head, line), self.section.startswith("arcs"))
        if not is_list and words[2:] and number(words[2]) not in (None, 1):
            self.source.note_weights()

    def _add_vertex(self, line: Line, words: list[str]) -> None:
        builder, label, rest = self.builder, words[1:2], words[2:]
        if not builder.nodes:
            # Pajek counts from 1, but some programs that write its format do not.
            builder.numbered(0 if words[:1] == ["0"] else 1, self.size or 0)
        if '"' not in line.text and not any(number(word) is not None for word in rest) and len(rest) < 4:
            label, rest = words[1:], []  # a name with spaces that nobody quoted
        name = builder.in_range("".join(words[:1]), line)
        node = builder.vertex(name, html.unescape(" ".join(label)).replace("\\n", " "))
        if len(rest) > 1:
            builder.place(node, rest[0], rest[1])
