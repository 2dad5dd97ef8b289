"""Pajek's .net: `*Vertices`, and then sections of arcs, edges, lists of either, or a matrix."""

import html
import re

from visualizer.errors import PuzzleError
from visualizer.formats import matrix_entries as entries
from visualizer.formats.builder import ONE_END, GraphBuilder, check_counts, number, out_of_range
from visualizer.formats.bulk import NUMBERED_ENDS, PLAIN_NUMBER, Bulk
from visualizer.formats.source import Line, Source
from visualizer.formats.text import is_count, narrow, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

_WORD = re.compile(r'"([^"]*)"?|(\S+)')
_SECTION = re.compile(r"\s*\* ?([a-z]*)(.*)")
_LINKS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
# A project file holds these beside its network.
_OTHERS = ("partition", "vector", "permutation", "cluster", "hierarchy", "description")


def read(source: Source) -> list[Puzzle]:
    graphs, network = [], _Network(source)

    def add_to_current(chunk: str) -> bool:
        return network.add_plain_rows(chunk)

    for line in source.lines(names=True, fast_path=add_to_current):
        if line.text.lstrip().startswith(("%", "#", "/*")):
            continue
        heading = _SECTION.match(narrow(line.text[:200]).lower())
        if heading and heading[1] == "network" and network.size is not None:
            graphs.append(network.graph())
            network = _Network(source)
        with network.builder as builder:
            builder.line = line.number
            if heading:
                network.begin(heading[1], heading[2].split(), line)
            else:
                network.add(line)
    return [*graphs, network.graph()]


class _Network:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.builder = GraphBuilder(source)
        self.section = ""
        self.size: int | None = None
        self.first = 1
        self.first_mode = 0  # in a network of two kinds of vertex, how many are of the first
        self.names: list[str] = []
        self.matrix_row = 0
        self.has_matrix = False
        row = rf"[ \t]*+{NUMBERED_ENDS}[ \t]*+"
        self._plain, self._weighted = (
            Bulk(self.builder, row + rest, self.builder.known)
            for rest in (r"(?:1(?:\.0*)?)?", f"(?:{PLAIN_NUMBER})?")
        )

    def add_plain_rows(self, chunk: str) -> bool:
        bulk = self._weighted if self.source.weights_noted else self._plain
        return self.section in ("arcs", "edges") and bulk.add(chunk, directed=self.section == "arcs")

    def graph(self) -> Puzzle:
        with self.builder as builder:
            self._end_section()
            is_asymmetric = self.has_matrix and not self.first_mode and not builder.is_symmetric()
            if len(set(builder.positions.values())) == 1:
                builder.positions.clear()  # programs write the same place for every vertex that has none
            return builder.graph(is_asymmetric or (self.section.startswith("arcs") and not builder.tails))

    def _number_vertices(self) -> None:
        if self.size and not self.names:
            self.builder.numbered(self.first, self.size)
            self.names = list(self.builder.nodes)

    def _end_section(self) -> None:
        self._number_vertices()
        rows = self.first_mode or len(self.names)
        if self.section == "matrix" and self.matrix_row < rows:
            raise PuzzleError(entries.not_square(self.matrix_row, rows))

    def begin(self, section: str, words: list[str], line: Line) -> None:
        self._end_section()
        if section == "vertices" and self.section in _OTHERS:
            return
        if section in _OTHERS:
            self.source.note(
                Message(
                    "the section on line {line} is no part of the graph, and was skipped.", line=line.number
                )
            )
        elif section == "vertices":
            if not (words and is_count(words[0])) or self.size is not None:
                raise line.error(Message("a network has one count of vertices. Write it like “*Vertices 3”."))
            self.size = int(words[0])
            self.first_mode = int(words[1]) if words[1:] and is_count(words[1]) else 0
            check_counts(self.size, 0)
        elif section not in (*_LINKS, "network"):
            raise line.error(
                Message(
                    "Pajek has no section {name}. Use *Vertices, *Arcs or *Edges.", name=quoted(f"*{section}")
                )
            )
        elif section != "network" and self.size is None:
            raise line.error(
                Message("the vertices must be counted first. Add a line like “*Vertices 3” above.")
            )
        self.section, self.matrix_row = section, 0

    def add(self, line: Line) -> None:
        if self.section in ("", "network"):
            self.source.note_title(line)
        elif self.section not in _OTHERS:
            self._add_row(line)

    def _add_row(self, line: Line) -> None:
        words = (
            [word or inside for inside, word in _WORD.findall(line.text)]
            if '"' in line.text
            else line.text.split()
        )
        if self.section == "vertices":
            self._add_vertex(line, words)
        elif self.section == "matrix":
            self._add_matrix_row(line, words)
        else:
            if words and words[0].endswith(":"):
                del words[0]  # the number of a relation
            is_list = self.section.endswith("list")
            if len(words) < (1 if is_list else 2):
                raise line.error_after(ONE_END)
            tail = self._id(line, words[0])
            for head in words[1 : None if is_list else 2]:
                self.builder.edge(
                    tail, self._id(line, head.lstrip("-") if is_list else head), self.section[0] == "a"
                )
            if not is_list and words[2:] and number(words[2]) not in (None, 1):
                self.source.note_weights()

    def _id(self, line: Line, word: str) -> str:
        name = str(int(word)) if is_count(word) else word
        if name not in self.builder.nodes:
            raise line.error(out_of_range(word, self.first, self.first + (self.size or 0) - 1), word)
        return name

    def _add_vertex(self, line: Line, words: list[str]) -> None:
        if not self.names and words[:1] == ["0"]:
            self.first = 0  # Pajek counts from 1, but some programs that write its format do not
        self._number_vertices()
        label, rest = words[1:2], words[2:]
        if '"' not in line.text and not any(number(word) is not None for word in rest) and len(rest) < 4:
            label, rest = words[1:], []  # a name with spaces that nobody quoted
        name = self._id(line, words[0] if words else "")
        node = self.builder.vertex(name, html.unescape(" ".join(label)).replace("\\n", " "))
        if len(rest) > 1:
            self.builder.place(node, rest[0], rest[1])

    def _add_matrix_row(self, line: Line, words: list[str]) -> None:
        self.has_matrix = True
        columns = self.names[self.first_mode :]
        if self.matrix_row >= (self.first_mode or len(columns)) or self.matrix_row >= len(self.names):
            raise line.error(Message("the matrix has a row for each vertex already. Remove this one."))
        if fault := entries.add_row(self.builder, self.names[self.matrix_row], columns, words):
            raise line.error(fault.message, "".join(words[fault.column : fault.column + 1]))
        self.matrix_row += 1
