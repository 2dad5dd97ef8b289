"""An edge on each row: `a b`, `a,b`, `a -> b`, or a spreadsheet with a header."""

from collections.abc import Callable

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.builder import ONE_END, GraphBuilder, check_counts
from visualizer.formats.bulk import Bulk
from visualizer.formats.options import OTHER_ENDS
from visualizer.formats.source import FastPath, Source
from visualizer.formats.text import is_number, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .chains import add_chains
from .headers import WEIGHTS, Columns, check_header, column_named
from .names import check_names
from .splitting import ARROW, COLON, HYPHEN, SPACE, Row, plain_row, split, unquoted
from .table import Table, table_of

_DIRECTIONS = {"directed": True, "有向": True, "undirected": False, "mutual": False, "无向": False}
_ANSWERS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_WIDEST_PLAIN_ROW = 50


def read(source: Source) -> list[Puzzle]:
    table = table_of(source)
    table.note_skipped_lines()
    body = table.without(1 if table.columns else 0)
    check_header(source, table.sample, table.columns)
    if source.text.count("\n") >= limits.EDGES:
        check_counts(0, body.size, body.first_line + limits.EDGES)
    with GraphBuilder(source) as builder:
        order = "ascending"
        if table.separator not in (ARROW, HYPHEN):
            EdgeRows(table, builder).add(body)
        elif add_chains(body, builder):
            order = "listed"
        check_names(table, builder)
        _note_named_ends(table)
        return [builder.graph(builder.direction(table.directed, False), order=order)]


def _note_named_ends(table: Table) -> None:
    """Some courses write `start A` and `goal B` among the edges."""
    lines = {row.cells[0].lower(): row.line for row in table.sample if len(row.cells) == 2}
    if "start" in lines and not lines.keys().isdisjoint(("goal", "end", "target")):
        message = Message("line {line} was read as an edge, not as the start.", line=lines["start"].number)
        table.source.note(message, OTHER_ENDS)


class EdgeRows:
    """Adds an edge for each row. `name` gives the vertex in a cell."""

    def __init__(self, table: Table, builder: GraphBuilder, name: Callable[[str], str] = str) -> None:
        self.separator, self.builder, self.name = table.separator, builder, name
        self.columns = table.columns or Columns()
        self.header = table.sample[0].cells if table.columns else []
        self._widths_noted = {2}

    def add(self, rows: Table | list[Row]) -> None:
        for row in rows if isinstance(rows, list) else rows.rows(self._fast_path(rows.sample)):
            self.builder.line = line = row.line.number
            if row.cells == self.header:
                self.builder.source.note(
                    Message("line {line} repeats the header, and was skipped.", line=line)
                )
            else:
                self._add(row)

    def _add(self, row: Row) -> None:
        cells, (tail, head, way, _) = row.cells, self.columns
        if not self.header and self.separator == "\t":
            cells = list(filter(None, cells))
        elif self.separator == COLON:
            cells = cells[:1] + split("".join(cells[1:]), SPACE)
        for column in (tail, head):
            if column >= len(cells) or not cells[column]:
                raise row.error(ONE_END, column)
        directed = self._direction(cells[way]) if way is not None and way < len(cells) else None
        self.builder.edge(self.name(cells[tail]), self.name(cells[head]), directed)
        if len(cells) not in self._widths_noted and cells[2:] != ["{}"]:
            self._widths_noted.add(len(cells))
            self._note_extras(row.line.number, cells)

    def _note_extras(self, line: int, cells: list[str]) -> None:
        is_weight = not self.columns.sure and (is_number(cells[2]) or "weight" in cells[2])
        if is_weight or column_named(self.header, WEIGHTS) is not None:
            self.builder.source.note_weights()
        if len(cells) > max(len(self.header), 3 if is_weight else 2):
            message = Message(
                "line {line} has more cells than an edge needs. The extra ones are ignored.", line=line
            )
            self.builder.source.note(message)

    def _direction(self, cell: str) -> bool | None:
        said = unquoted(cell).lower()
        if said in _ANSWERS and column_named(self.header, "directed") is not None:
            return _ANSWERS[said]
        if said and said not in _DIRECTIONS and self.builder.doubt is None:
            self.builder.doubt = Message("the type {value} is not understood", value=quoted(unquoted(cell)))
        return _DIRECTIONS.get(said)

    def _fast_path(self, sample: list[Row]) -> FastPath | None:
        """For rows as wide as the first."""
        top, (tail, head, way, _) = sample[0].cells if sample else [], self.columns
        width = max(len(top), len(self.header))
        is_plain = max(tail, head) < width <= _WIDEST_PLAIN_ROW and (self.header or all(top))
        if self.separator in (COLON, ARROW, HYPHEN) or not is_plain:
            return None

        def name(cell: str) -> str:
            if [unquoted(cell)] == self.header[tail : tail + 1]:
                raise PuzzleError(ONE_END)  # perhaps the header again, which only its whole row can tell
            return self.name(unquoted(cell))

        groups = {way: "way", tail: "tail", head: "head"}
        row = plain_row(self.separator, [groups.get(column) for column in range(width)])
        return Bulk(self.builder, row, name, self._direction).add
