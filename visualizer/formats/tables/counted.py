"""Counts and then edges, as contests write them: perhaps with a start and a goal, or with several cases."""

from collections.abc import Iterable, Iterator
from itertools import islice

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.builder import ONE_END, GraphBuilder, check_counts, out_of_range
from visualizer.formats.source import Shortcut, Source, is_count
from visualizer.i18n import Message, plural
from visualizer.kinds.graph.rules import Graph

from .bulk import Bulk
from .splitting import DELIMITERS, SPACE, plain_row
from .table import Row, Table


def read(source: Source) -> list[Graph]:
    table = Table(source)
    table.note_header()
    rows = table.rows()
    first = next(rows, None)
    if first is None or not first.counts():
        message = Message("the counts of vertices and edges belong here. Add a line such as “4 3”.")
        raise first.error(message) if first else source.error_at_end(message)
    counts, count_lines = first.counts(), 1
    if len(counts) == 1 and len(table.sample) > 1:
        if len(table.sample[1].cells) == 1:
            counts += next(rows).counts() or [0]
            count_lines = 2
        elif (tail := rows_after_each_case(table)) is not None:
            return _cases(table, rows, counts[0], tail)
        elif starts_with_cases(table):
            raise first.error(
                Message(
                    "the cases below do not agree with their counts. "
                    "Check this number of cases, and each case's number of edges."
                )
            )
    if len(counts) == 1:
        counts.append(table.size - 1)
    if table.is_matrix_market and len(counts) == 3:
        counts = [max(counts[:2]), counts[2]]
    case = _Case(table, first, counts)
    return [case.read(islice(table.rows(case.shortcut()), count_lines, None))]


def starts_with_cases(table: Table) -> bool:
    """Whether the first number is too small to count the vertices that follow."""
    numbers = [value for row in table.sample[1:3] for value in row.counts()[:2]]
    return bool(numbers) and numbers[0] > table.sample[0].counts()[0]


def rows_after_each_case(table: Table) -> int | None:
    """If the first row counts cases, the rows for a start and a goal that follow each one's edges."""
    (cases,) = table.sample[0].counts()
    for tail in range(3):
        rows, left = islice(table.rows(), 1, None), table.size - 1
        for _ in range(cases):
            header = next(rows, None)
            counts = header.counts() if header and left > 0 else []
            left -= 1 + tail + (counts[1] if len(counts) > 1 else table.size)
            if left < 0 or not all(len(row.cells) > 1 for row in islice(rows, counts[1])):
                break
            if sum(len(row.cells) for row in islice(rows, tail)) > 2:
                break
        else:
            if left == 0 and cases:
                return tail
    return None


def _cases(table: Table, rows: Iterator[Row], cases: int, tail: int) -> list[Graph]:
    graphs, vertices = [], 0
    for header in islice(rows, cases):
        counts = header.counts()
        vertices += counts[0]
        if vertices > 10 * limits.VERTICES:  # a few bytes a case could ask for any amount of memory
            check_counts(vertices, 0, header.line.number)
        graphs.append(_Case(table, header, counts).read(islice(rows, counts[1] + tail)))
    return graphs


class _Case:
    """One graph: its counts, its edges, and what follows them."""

    def __init__(self, table: Table, header: Row, counts: list[int]) -> None:
        self.table, self.header = table, header
        self.size, self.promised, *self.extra = counts
        check_counts(self.size, self.promised, header.line.number)
        self.builder = GraphBuilder(table.source)
        self.first_seen: dict[str, tuple[Row, int]] = {}
        self.after: list[Row] = []

    def read(self, rows: Iterable[Row]) -> Graph:
        with self.builder as builder:
            for row in rows:
                builder.line = row.line.number
                self._take(row)
            if len(builder.tails) != self.promised:
                builder.source.note(miscount(self.header, self.promised, len(builder.tails)))
            ends = [self._vertex(*place) for place in self._ends()]
            builder.line = self.header.line.number
            _add_counted_vertices(builder, self.first_seen, self.size)
            return builder.graph(self.table.directed(False), *ends)

    def shortcut(self) -> Shortcut:
        def name(cell: str) -> str:
            # Whether 0 and the count itself are vertices is known only at the end.
            if cell not in self.first_seen and not (
                is_count(cell) and cell[0] != "0" and int(cell) < self.size
            ):
                raise PuzzleError(ONE_END)
            self.first_seen.setdefault(cell, (self.header, 0))
            return cell

        sample = self.table.sample
        weights = [None] * min(len(sample[min(len(sample) - 1, 2)].cells) - 2, 3)
        separator = self.table.separator if self.table.separator in DELIMITERS else SPACE
        bulk = Bulk(self.builder, plain_row(separator, ["tail", "head", *weights]), name)
        return lambda chunk: not self.after and bulk.add(chunk, self.promised)

    def _take(self, row: Row) -> None:
        """A last pair beyond the count is the start and the goal, so such a pair is held back."""
        if len(self.after) == 1:
            if len(self.after[0].cells) > 1:
                self._add_edge(self.after.pop())
            elif len(row.cells) > 1 and len(self.builder.tails) < self.promised:
                raise self.after[0].error(ONE_END, 1)
        is_beyond = len(row.cells) == 2 and len(self.builder.tails) == self.promised
        if not self.after and len(row.cells) > 1 and not is_beyond:
            self._add_edge(row)
        elif len(self.after) < 3:
            self.after.append(row)

    def _add_edge(self, row: Row) -> None:
        self.builder.edge(self._vertex(row, 0), self._vertex(row, 1))
        if len(row.cells) > 2:
            self.table.source.note_weights()

    def _vertex(self, row: Row, cell: int) -> str:
        name = row.cells[cell]
        if name[:1] == "0" and is_count(name):
            name = str(int(name))
        self.first_seen.setdefault(name, (row, cell))
        return name

    def _ends(self) -> list[tuple[Row, int]]:
        """The cells that give the start and the goal."""
        note, header, after = self.table.source.note, self.header, self.after
        places = [(row, cell) for row in after for cell in range(len(row.cells))]
        ends_input = [row.cells for row in after] == [["0", "0"]] and "0" not in self.first_seen
        if len(places) > 2 or ends_input:
            note(
                Message("what follows the edges, from line {line} on, is ignored.", line=after[0].line.number)
            )
            places = []
        elif len(places) == 2:
            note(Message("line {line} was read as the start and the goal.", line=after[0].line.number))
        if 0 < len(self.extra) <= 2 and not places and max(self.extra) <= self.size and len(header.cells) > 2:
            return [(header, cell) for cell in range(2, len(header.cells))]
        if self.extra:
            note(Message("the numbers after the counts on line {line} are ignored.", line=header.line.number))
        return places


def _add_counted_vertices(builder: GraphBuilder, seen: dict[str, tuple[Row, int]], size: int) -> None:
    if seen and not any(map(is_count, seen)):
        for name in seen:
            builder.vertex(name)
        if len(seen) != size:
            builder.source.note(
                Message(
                    "the count gives {n:,} vertices, but the edges name {found:,}.", n=size, found=len(seen)
                )
            )
        return
    first = 0 if "0" in seen else 1
    for name, (row, cell) in seen.items():
        if not (is_count(name) and int(name) < first + size):
            raise row.error(out_of_range(name, first, first + size - 1), cell)
    builder.numbered(first, size)


def miscount(header: Row, promised: int, found: int) -> Message:
    line = header.line.number
    if promised > found:
        return plural(
            promised - found,
            "as counts, line {line} promises one edge more than the file has.",
            "as counts, line {line} promises {n:,} edges more than the file has.",
            line=line,
        )
    return plural(
        found - promised,
        "as counts, line {line} promises one edge fewer than the file has.",
        "as counts, line {line} promises {n:,} edges fewer than the file has.",
        line=line,
    )
