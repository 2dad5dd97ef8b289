"""An edge on each row: `a b`, `a,b`, `a -> b`, or a spreadsheet with a header."""

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.builder import ONE_END, GraphBuilder, check_counts
from visualizer.formats.source import FastPath, Source
from visualizer.formats.text import is_number, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .bulk import Bulk, plain_row
from .chains import add_chains
from .headers import WEIGHTS, Columns, column_named, lists_vertices
from .names import check_names
from .splitting import ARROW, COLON, HYPHEN, SPACE, split, unquoted
from .table import Row, Table, table_of

_DIRECTIONS = {"directed": True, "有向": True, "undirected": False, "mutual": False, "无向": False}
_ANSWERS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_WIDEST_PLAIN_ROW = 50
_ONLY_NODES = Message(
    "this is a table of nodes, with no edges. "
    "Open the table of edges instead, which has the columns Source and Target."
)


def read(source: Source) -> list[Puzzle]:
    table = table_of(source)
    top = table.top_rows[0]
    if not table.columns and lists_vertices(top.cells):
        raise top.error(_ONLY_NODES)
    if not table.sample:
        raise top.line.error_after(Message("there are no edges below this header. Add a row for each."))
    if (
        table.columns
        and not table.columns.sure
        and column_named(top.cells, "type|weight") in table.columns[:2]
    ):
        raise top.error(Message("this header needs both a Source and a Target. Add the missing column."))
    table.note_skipped_lines()
    if source.text.count("\n") >= limits.EDGES:
        check_counts(0, table.size, table.first_line + limits.EDGES)
    with GraphBuilder(source) as builder:
        order = "ascending"
        if table.separator not in (ARROW, HYPHEN):
            _Rows(table, builder).add()
        elif add_chains(table, builder):
            order = "listed"
        check_names(table, builder)
        return [builder.graph(builder.direction(table.directed, False), order=order)]


class _Rows:
    def __init__(self, table: Table, builder: GraphBuilder) -> None:
        self.table, self.builder = table, builder
        self.columns = table.columns or Columns()
        self.header = table.header.cells if table.header else []
        self._widths_noted = {2}

    def add(self) -> None:
        for row in self.table.rows(self._fast_path()):
            self.builder.line = row.line.number
            if row.cells == self.header:
                self.table.source.note(
                    Message("line {line} repeats the header, and was skipped.", line=row.line.number)
                )
            else:
                self._add(row)

    def _add(self, row: Row) -> None:
        cells, (tail, head, direction, _) = row.cells, self.columns
        if not self.header and self.table.separator == "\t":
            cells = list(filter(None, cells))
        elif self.table.separator == COLON:
            cells = cells[:1] + split("".join(cells[1:]), SPACE)
        for column in (tail, head):
            if column >= len(cells) or not cells[column]:
                raise row.error(ONE_END, column)
        has_direction = direction is not None and direction < len(cells)
        self.builder.edge(
            cells[tail], cells[head], self._direction(cells[direction or 0]) if has_direction else None
        )
        if len(cells) not in self._widths_noted and cells[2:] != ["{}"]:
            self._widths_noted.add(len(cells))
            self._note_extras(row.line.number, cells)

    def _note_extras(self, line: int, cells: list[str]) -> None:
        source, are_named = self.table.source, self.table.columns and len(cells) <= len(self.header)
        is_weight = not self.table.columns and (is_number(cells[2]) or "weight" in cells[2])
        if is_weight or (are_named and column_named(self.header, WEIGHTS) is not None):
            source.note_weights()
        if not are_named and (len(cells) > 3 or not is_weight):
            source.note(
                Message(
                    "line {line} has more cells than an edge needs. The extra ones are ignored.", line=line
                )
            )

    def _direction(self, cell: str) -> bool | None:
        said = unquoted(cell).lower()
        if said in _ANSWERS and column_named(self.header, "directed") is not None:
            return _ANSWERS[said]
        if said and said not in _DIRECTIONS and self.builder.doubt is None:
            self.builder.doubt = Message("the type {value} is not understood", value=quoted(unquoted(cell)))
        return _DIRECTIONS.get(said)

    def _fast_path(self) -> FastPath | None:
        """For rows as wide as the first."""
        top, (tail, head, direction, _) = self.table.sample[0].cells, self.columns
        width = max(len(top), len(self.header))
        if (
            self.table.separator == COLON
            or not max(tail, head) < width <= _WIDEST_PLAIN_ROW
            or not (self.header or all(top))
        ):
            return None

        def name(cell: str) -> str:
            if [unquoted(cell)] == self.header[tail : tail + 1]:
                raise PuzzleError(ONE_END)  # perhaps the header again, which only its whole row can tell
            return unquoted(cell)

        groups = {direction: "way", tail: "tail", head: "head"}
        row = plain_row(self.table.separator, [groups.get(column) for column in range(width)])
        return Bulk(self.builder, row, name, self._direction).add
