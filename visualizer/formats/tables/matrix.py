"""An adjacency matrix, with or without names along its sides."""

from collections.abc import Sequence
from itertools import compress, islice

from visualizer.formats.builder import GraphBuilder, check_counts
from visualizer.formats.source import Source, quoted
from visualizer.i18n import Message
from visualizer.kinds.graph.rules import Graph

from .splitting import is_number
from .table import Row, Table, counts_up

_NO_EDGE = {"0", "", "-", ".", "inf", "infinity", "∞", "na", "nan", "none", "null", "false"}
_EDGE = {"1", "x", "true"}


def is_entry(cell: str) -> bool:
    return is_number(cell) or cell.lower() in _NO_EDGE or cell.lower() in _EDGE


def is_bit(cell: str) -> bool:
    """Whether it is 0 or 1, however it is spelt."""
    return is_number(cell) and _weight(cell) in (0, 1)


def entries(row: Row) -> list[str]:
    """The cells of a row, which may be 0 and 1 with nothing between them."""
    return list(row.cells[0]) if len(row.cells) == 1 and not row.cells[0].strip("01") else row.cells


def names_on_top(table: Table) -> list[str] | None:
    """The names of the columns, if the first row gives them."""
    top, *rows = [table.header, *table.sample] if table.header else table.sample
    if not rows or len(top.cells) < 2:
        return None
    height = table.size - (table.header is None)
    if _has_names_last(top, rows):
        return top.cells
    if _has_remarks(top, rows, height):
        return top.cells[1 : height + 1]
    filled = [row for row in rows if len(row.cells) > 1 or not top.cells[0]]
    if sum(all(map(is_entry, row.cells[1:])) for row in filled) * 2 < len(rows):
        return None
    side = [row.cells[0] for row in rows]
    for names in (top.cells[1:], top.cells):
        repeated = (
            len(names) > 1 and len(set(names)) == len(names) and len(set(side) & set(names)) * 2 > len(side)
        )
        if repeated and len(set(side)) == len(side) and max(len(row.cells) for row in rows) > 2:
            numbered = is_number(top.cells[0])
            exact = side == names[: len(side)] and height == len(names)
            exact = exact and all(len(row.cells) == height + 1 for row in rows)
            # A corner of 1 makes it a vertex and its neighbours, as in `1 2 3 / 2 1 3 / 3 1 2`.
            exact = exact and (names is top.cells or not numbered or top.cells[0] == "0")
            worded = not numbered and (not top.cells[0] or not any(map(is_number, names)))
            if (exact or worded) and (names is top.cells or top.cells[0] not in side):
                return names
    if _rows_go_by_position(top, rows, height):
        return top.cells[1:]
    binary = all(cell in ("0", "1") for row in rows for cell in row.cells)
    square = len(top.cells) == height and height >= (3 if binary else 4)
    is_header = (top is table.header and not table.columns) or (binary and counts_up(top.cells))
    return top.cells if is_header and square else None


def _has_names_last(top: Row, rows: list[Row]) -> bool:
    if (
        len(top.cells) < 2
        or any(map(is_entry, top.cells))
        or sorted(top.cells) != sorted(row.cells[-1] for row in rows)
    ):
        return False
    return all(len(row.cells) > len(rows) and all(map(is_entry, row.cells[:-1])) for row in rows)


def _has_remarks(top: Row, rows: list[Row], height: int) -> bool:
    """Whether columns of words follow a matrix with names."""
    if not 2 < height + 1 < len(top.cells) or [row.cells[0] for row in rows] != top.cells[1 : len(rows) + 1]:
        return False
    remarks = [cell for row in rows for cell in row.cells[height + 1 :] if cell]
    entered = all(is_entry(cell) for row in rows for cell in row.cells[1 : height + 1])
    return entered and bool(remarks) and not any(map(is_entry, remarks))


def _rows_go_by_position(top: Row, rows: list[Row], height: int) -> bool:
    """Whether the table is square with an empty corner, and its side repeats its top or numbers its rows."""
    side = [row.cells[0] for row in rows]
    if top.cells[0] or len(top.cells) != height + 1 or any(len(row.cells) != height + 1 for row in rows):
        return False
    is_wide = height > 3 or (height == 3 and all(is_bit(cell) for row in rows for cell in row.cells[1:]))
    return side == top.cells[1 : len(side) + 1] or (is_wide and counts_up(side))


def has_corner(table: Table) -> bool:
    """Whether names stand on top of and beside a table of numbers, be it square or not."""
    top, *rows = [table.header, *table.sample] if table.header else table.sample
    if top.cells[0] or len(top.cells) < 3 or not rows:
        return False
    return all(not is_number(row.cells[0]) and all(map(is_number, row.cells[1:])) for row in rows)


def has_names_beside(table: Table) -> bool:
    side = {row.cells[0] for row in table.sample}
    if len(side) < max(len(table.sample), 3) or any(map(is_number, side)):
        return False
    return all(
        len(row.cells) == table.size + 1 and all(map(is_number, row.cells[1:])) for row in table.sample
    )


def has_size_line(table: Table) -> bool:
    size = table.sample[0].counts()
    if len(table.sample) < 2 or len(size) not in (1, 2) or len(set(size)) != 1:
        return False
    width = len(entries(table.sample[1]))
    return width == size[0] != len(entries(table.sample[0])) or width == size[0] == table.size - 1


def read(source: Source) -> list[Graph]:
    table = Table(source)
    if not table.sample:
        raise source.error_at_end(Message("there is no matrix here. Add a row of numbers for each vertex."))
    top = table.header or table.sample[0]
    names = names_on_top(table) or (top.cells[1:] if has_corner(table) else None)
    skipped = int(table.header is None if names else has_size_line(table))
    first = table.sample[skipped]
    if names:
        beside = first.cells[0] in names and not (
            len(first.cells) == len(names) == len(top.cells) and is_number(first.cells[0])
        )
        beside = beside or len(first.cells) > len(names)
    else:
        table.note_header()
        worded = sum(not is_entry(row.cells[0][:1]) and not is_entry(row.cells[0]) for row in table.sample)
        beside = 2 * worded > len(table.sample) or has_names_beside(table)
        width = len(entries(first))
        check_counts(width, 0, first.line.number)
        names = [row.cells[0] for row in table.rows()] if beside else [str(k + 1) for k in range(width)]
    by_position = not top.cells[0] and _rows_go_by_position(top, table.sample[skipped:], table.size - skipped)
    end = len(names) + 1 if _has_remarks(top, table.sample[skipped:], table.size - skipped) else None
    names_last = _has_names_last(top, table.sample[skipped:])
    if end:
        source.note(Message("the columns after the matrix are ignored."))
    with GraphBuilder(source) as builder:
        builder.line = top.line.number
        if by_position and (not all(names) or len(set(names)) < len(names)):
            labels, names = names, [str(k + 1) for k in range(len(names))]
            for name, label in zip(names, labels, strict=True):
                builder.vertex(name, label)
        else:
            for name in names:
                builder.declare(name)
        waiting = dict.fromkeys(names)
        for row in islice(table.rows(), skipped, None):
            builder.line = row.line.number
            if names_last:
                row = row._replace(cells=row.cells[-1:] + row.cells[:-1])
            if not waiting:
                raise row.error(not_square(table.size - skipped, len(names)))
            name = row.cells[0] if beside and not by_position else names[len(names) - len(waiting)]
            if name not in waiting:
                raise row.error(
                    Message(
                        "{name} is not a column, or has a row already. Give each column one row.",
                        name=quoted(name),
                    )
                )
            del waiting[name]
            values = row.cells[1:end] if beside else entries(row)
            # A spreadsheet leaves a cell empty for no edge, and its separators show that the cell is there.
            padded = table.separator != " " and row.line.text.count(table.separator) >= len(names) - (
                not beside
            )
            if len(values) > len(names) or (len(values) < len(names) and not padded):
                raise row.error(wrong_width(len(values), len(names)), len(names) + beside)
            if (bad := add_row(builder, name, names, values)) is not None:
                raise row.error(not_an_entry(values[bad]), bad + beside)
        if waiting:
            raise source.error_at_end(not_square(len(names) - len(waiting), len(names)))
        return [builder.graph(table.directed(False) or not is_symmetric(builder))]


def add_row(builder: GraphBuilder, name: str, names: Sequence[str], values: Sequence[str]) -> int | None:
    """Add the edges of one row. It gives the index of the first value that makes no sense, if any."""
    weights = {value: _weight(value) for value in set(values)}
    if None in weights.values():
        return next(column for column, value in enumerate(values) if weights[value] is None)
    if not set(weights.values()) <= {0, 1}:
        builder.source.note_weights()
    builder.fan(name, list(compress(names, map(weights.__getitem__, values))))
    return None


def _weight(value: str) -> float | None:
    if is_number(value):
        return float(value.replace(",", ".").replace("−", "-"))
    return value.lower() in _EDGE if is_entry(value) else None


def is_symmetric(builder: GraphBuilder) -> bool:
    size = len(builder.nodes)
    arcs = {tail * size + head for tail, head in zip(builder.tails, builder.heads, strict=True)}
    return all(head * size + tail in arcs for tail, head in zip(builder.tails, builder.heads, strict=True))


def wrong_width(found: int, size: int) -> Message:
    return Message(
        "this row is {found} wide, but the matrix is {size} wide. Give it one number for each vertex.",
        found=found,
        size=size,
    )


def not_an_entry(value: str) -> Message:
    return Message("{value} is no number. Write 1 for an edge and 0 for none.", value=quoted(value))


def not_square(rows: int, columns: int) -> Message:
    return Message(
        "a matrix is square, but this one is {rows}×{columns}. Give it one row for each column.",
        rows=rows,
        columns=columns,
    )
