"""An edge on each row: `a b`, `a,b`, `a -> b`, or a spreadsheet with a header."""

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.builder import ONE_END, GraphBuilder, check_counts
from visualizer.formats.source import Shortcut, Source
from visualizer.i18n import Message
from visualizer.kinds.graph.rules import Graph

from .bulk import Bulk
from .chains import add_chains
from .headers import Columns, lacks_an_end, lists_vertices, plain
from .splitting import ARROW, COLON, HYPHEN, SPACE, is_number, plain_row, split, unquoted
from .table import Row, Table

_DIRECTIONS = {"directed": True, "有向": True, "undirected": False, "mutual": False, "无向": False}
_ANSWERS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_WIDEST_PLAIN_ROW = 50
_WEIGHTS = ("weight", "cost", "distance", "length", "value", "w", "权重", "权值", "距离")


def read(source: Source) -> list[Graph]:
    table = Table(source)
    top = table.header or table.sample[0]
    if not table.columns and lists_vertices(top.cells):
        raise top.error(
            Message(
                "this is a table of nodes, with no edges. "
                "Open the table of edges instead, which has the columns Source and Target."
            )
        )
    if not table.sample:
        raise top.line.error_after(Message("there are no edges below this header. Add a row for each."))
    if table.columns and not table.columns.sure and lacks_an_end(top.cells, table.columns):
        raise top.error(Message("this header needs both a Source and a Target. Add the missing column."))
    table.note_header()
    if source.text.count("\n") >= limits.EDGES:
        check_counts(0, table.size, table.first_line + limits.EDGES)
    with GraphBuilder(source) as builder:
        if table.separator in (ARROW, HYPHEN):
            order = "listed" if add_chains(table, builder) else "ascending"
            return [builder.graph(table.directed(False), order=order)]
        columns = table.columns or Columns(0, 1, None, sure=False)
        for row in table.rows(_shortcut(table, columns, builder)):
            builder.line = row.line.number
            _add_row(table, row, columns, builder)
        return [builder.graph(table.directed(False))]


def _add_row(table: Table, row: Row, columns: Columns, builder: GraphBuilder) -> None:
    cells = row.cells
    if table.header is None:
        if table.separator == "\t":
            cells = list(filter(None, cells))
        elif table.separator == COLON:
            cells = cells[:1] + [name for rest in cells[1:] for name in split(rest, SPACE)]
    elif cells == table.header.cells:
        table.source.note(Message("line {line} repeats the header, and was skipped.", line=row.line.number))
        return
    for column in (columns.tail, columns.head):
        if column >= len(cells) or not cells[column]:
            raise row.error(ONE_END, column)
    directed = None
    if columns.direction is not None and columns.direction < len(cells):
        directed = _direction(table, columns.direction, cells[columns.direction])
    builder.edge(cells[columns.tail], cells[columns.head], directed)
    if len(cells) > 2:
        _note_extras(table, row.line.number, cells)


def _note_extras(table: Table, line: int, cells: list[str]) -> None:
    if len(cells) in table.widths_noted or cells[2:] == ["{}"]:
        return
    table.widths_noted.add(len(cells))
    if table.header and table.columns and len(cells) <= len(table.header.cells):
        if any(plain(name) in _WEIGHTS for name in table.header.cells):
            table.source.note_weights()
        return
    weighted = not table.columns and (is_number(cells[2]) or "weight" in cells[2])
    if weighted:
        table.source.note_weights()
    if len(cells) > 3 or not weighted:
        table.source.note(
            Message("line {line} has more cells than an edge needs. The extra ones are ignored.", line=line)
        )


def _direction(table: Table, column: int, cell: str) -> bool | None:
    said = unquoted(cell).lower()
    is_question = table.header is not None and plain(table.header.cells[column]) == "directed"
    return _DIRECTIONS.get(said, _ANSWERS.get(said) if is_question else None)


def _shortcut(table: Table, columns: Columns, builder: GraphBuilder) -> Shortcut | None:
    """The fast path, for rows as wide as the first."""
    top = table.sample[0]
    width = max(len(top.cells), len(table.header.cells) if table.header else 0)
    if table.separator == COLON or max(columns.tail, columns.head) >= width:
        return None
    if width > _WIDEST_PLAIN_ROW or (table.header is None and not all(top.cells)):
        return None

    def name(cell: str) -> str:
        vertex = unquoted(cell)
        if table.header and vertex == table.header.cells[columns.tail]:
            raise PuzzleError(ONE_END)  # perhaps the header again, which only its whole row can tell
        return vertex

    groups = {columns.direction: "way", columns.tail: "tail", columns.head: "head"}
    row = plain_row(table.separator, [groups.get(column) for column in range(width)])
    return Bulk(builder, row, name, lambda cell: _direction(table, columns.direction or 0, cell)).add
