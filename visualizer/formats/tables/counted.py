"""Counts and then edges, as contests write them: perhaps with a start and a goal, or with several cases."""

from collections.abc import Iterable
from itertools import islice

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.builder import ONE_END, GraphBuilder, check_counts, out_of_range
from visualizer.formats.source import FastPath, Source
from visualizer.formats.text import is_count
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .bulk import Bulk, plain_row
from .splitting import DELIMITERS, SPACE
from .table import Row, Table, table_of

_BAD_CASES = Message(
    "the cases below do not agree with their counts. "
    "Check this number of cases, and each case's number of edges."
)


def read(source: Source) -> list[Puzzle]:
    table = table_of(source)
    table.note_skipped_lines()
    first = table.sample[0] if table.sample else table.top_rows[0]
    if not (counts := first.counts()):
        raise first.error(Message("the counts of vertices and edges belong here. Add a line such as “4 3”."))
    if edges := edges_on_one_line(table):
        return [_Case(table, first._replace(cells=[]), counts[0], len(edges)).read(edges)]
    count_rows = 1
    if len(counts) == 1 and table.sample[1:] and len(table.sample[1].cells) == 1:
        counts, count_rows = counts + (table.sample[1].counts() or [0]), 2
    elif len(counts) == 1 and (extra_rows := rows_after_each_case(table)) is not None:
        return _cases(table, extra_rows)
    elif len(counts) == 1 and counts[0] < table.size - 1 and table.sample[1].counts()[:1] > counts:
        raise first.error(_BAD_CASES)
    elif "matrixmarket" in table.preamble and len(counts) == 3:
        counts = [max(counts[:2]), counts[2]]
    case = _Case(table, first, *counts)
    return [case.read(islice(table.rows(case.fast_path()), count_rows, None))]


def edges_on_one_line(table: Table) -> list[Row]:
    """The edges, if the two counts are followed by one line that holds them all, with or without weights."""
    cells = [cell for row in table.sample for cell in row.cells]
    if table.size > 3 or len(cells) < 6 or not all(map(is_count, cells)):
        return []
    size, count, last = int(cells[0]), int(cells[1]), table.sample[-1]
    for width in (2, 3):
        edges = [Row(last.line, cells[start : start + width]) for start in range(2, len(cells), width)]
        fits = len(cells) - 2 == width * count <= len(last.cells)
        if fits and count > 1 and all(int(end) <= size for edge in edges for end in edge.cells[:2]):
            return edges
    return []


def rows_after_each_case(table: Table) -> int | None:
    """If the first row counts cases, the rows for a start and a goal that follow each one's edges."""
    (cases,) = table.sample[0].counts()
    for extra_rows in range(3) if cases else ():
        rows, left = islice(table.rows(), 1, None), table.size - 1
        for _ in range(cases):
            counts = next(rows, table.sample[0]).counts()
            left -= 1 + extra_rows + (counts[1] if len(counts) > 1 else table.size)
            if left < 0 or not all(len(row.cells) > 1 for row in islice(rows, counts[1])):
                break
            if sum(len(row.cells) for row in islice(rows, extra_rows)) > 2:
                break
        else:
            if left == 0:
                return extra_rows
    return None


def _cases(table: Table, extra_rows: int) -> list[Puzzle]:
    graphs, vertices, rows = [], 0, islice(table.rows(), 1, None)
    for header in rows:
        counts = header.counts()
        vertices += counts[0]
        if vertices > 10 * limits.VERTICES:  # a few bytes a case could ask for any amount of memory
            check_counts(vertices, 0, header.line.number)
        graphs.append(_Case(table, header, *counts).read(islice(rows, counts[1] + extra_rows)))
    return graphs


class _Case:
    """One graph: its counts, its edges, and what follows them. A lone count promises no number of edges."""

    def __init__(
        self, table: Table, header: Row, size: int, promised: int | None = None, *extra: int
    ) -> None:
        check_counts(size, promised or 0, header.line.number)
        self.table, self.header, self.size, self.promised, self.extra = table, header, size, promised, extra
        self.builder = GraphBuilder(table.source)
        self.first_seen: dict[str, tuple[Row, int]] = {}
        self.after: list[Row] = []

    def read(self, rows: Iterable[Row]) -> Puzzle:
        with self.builder as builder:
            for row in rows:
                builder.line = row.line.number
                self._take(row)
            builder.line = self.header.line.number
            if self.promised not in (None, len(builder.tails)):
                facts = {"n": self.promised, "found": len(builder.tails)}
                builder.source.note(
                    Message("the count gives {n:,} edges, but the file has {found:,}.", **facts)
                )
            ends = [self._vertex(*place) for place in self._ends()]
            self._add_counted_vertices()
            return builder.graph(builder.direction(self.table.directed, False), *ends)

    def fast_path(self) -> FastPath:
        def name(cell: str) -> str:
            is_inner = is_count(cell) and cell[0] != "0" and int(cell) < self.size
            if cell not in self.first_seen and not is_inner:
                raise PuzzleError(ONE_END)  # whether 0 and the count are vertices is known only at the end
            self.first_seen.setdefault(cell, (self.header, 0))
            return cell

        weights = [None] * min(len(self.table.sample[:3][-1].cells) - 2, 3)
        separator = self.table.separator if self.table.separator in DELIMITERS else SPACE
        bulk = Bulk(self.builder, plain_row(separator, ["tail", "head", *weights]), name)
        most = limits.EDGES if self.promised is None else self.promised
        return lambda chunk: not self.after and bulk.add(chunk, most)

    def _take(self, row: Row) -> None:
        """A last pair beyond the count is the start and the goal, so such a pair is held back."""
        if len(self.after) == 1 and len(self.after[0].cells) > 1:
            self._add_edge(self.after.pop())
        is_complete = len(self.builder.tails) >= (limits.EDGES if self.promised is None else self.promised)
        if self.after and len(row.cells) > 1 and not is_complete:
            raise self.after[0].error(ONE_END, 1)
        is_beyond = len(row.cells) == 2 and (
            len(self.builder.tails) == self.promised or row.cells == ["-1"] * 2
        )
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
        name = str(int(name)) if name[:1] == "0" and is_count(name) else name
        self.first_seen.setdefault(name, (row, cell))
        return name

    def _ends(self) -> list[tuple[Row, int]]:
        """The cells that give the start and the goal."""
        note, header = self.table.source.note, self.header
        places = [(row, cell) for row in self.after for cell in range(len(row.cells))]
        values = {row.cells[cell] for row, cell in places}
        is_end_mark = values == {"-1"} or (
            len(places) == 2 and values == {"0"} and "0" not in self.first_seen
        )
        if len(places) > 2 or is_end_mark:
            note(
                Message(
                    "what follows the edges, from line {line} on, is ignored.", line=places[0][0].line.number
                )
            )
            places = []
        elif len(places) == 2:
            note(Message("line {line} was read as the start and the goal.", line=places[0][0].line.number))
        if 0 < len(self.extra) <= 2 and not places and max(self.extra) <= self.size:
            return [(header, cell) for cell in range(2, len(header.cells))]
        if self.extra:
            note(Message("the numbers after the counts on line {line} are ignored.", line=header.line.number))
        return places

    def _add_counted_vertices(self) -> None:
        builder, seen = self.builder, self.first_seen
        first = 0 if "0" in seen else 1
        last = first + self.size - 1
        strays = [name for name in seen if not is_count(name) or int(name) > last]
        counts_edges = self.promised is None and self.size == len(builder.tails)
        if strays and (counts_edges or not any(map(is_count, seen))):
            for name in seen:
                builder.vertex(name)
            if counts_edges and len(seen) != self.size:
                builder.source.note(
                    Message("line {line} was read as the number of edges.", line=self.header.line.number)
                )
            elif len(seen) != self.size:
                facts = {"n": self.size, "found": len(seen)}
                builder.source.note(
                    Message("the count gives {n:,} vertices, but the edges name {found:,}.", **facts)
                )
        elif strays:
            row, cell = seen[strays[0]]
            raise row.error(out_of_range(strays[0], first, last), cell)
        else:
            builder.numbered(first, self.size)
