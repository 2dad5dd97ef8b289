"""An adjacency matrix, with or without names along its sides."""

from itertools import islice, takewhile
from typing import NamedTuple

from visualizer.formats.builder import GraphBuilder, check_counts
from visualizer.formats.source import Source
from visualizer.formats.text import is_number, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from . import entries
from .entries import is_bit, is_entry
from .table import Row, Table, counts_up, table_of

_MOST_NUMBER_LINES = 3  # such as a size, a start and a goal


class Layout(NamedTuple):
    """Where the matrix is among the table's rows. `side` is the column that names each row, if one does."""

    names: list[str]
    first_row: int
    side: int | None = None
    extra_rows: int = 0  # lines of numbers below it


def cells_of(row: Row) -> list[str]:
    """The cells of a row, which may be 0 and 1 with nothing between them."""
    return list(row.cells[0]) if len(row.cells) == 1 and not row.cells[0].strip("01") else row.cells


def named_layout(table: Table) -> Layout | None:
    """The layout, if there are names above the columns or beside the rows."""
    top, *rows = table.top_rows
    height = table.size - (0 if table.header else 1)
    corner, side = top.cells[0], [row.cells[0] for row in rows]
    if len(top.cells) > 2 - bool(corner) and rows:
        if not any(map(is_entry, top.cells)) and sorted(top.cells) == sorted(row.cells[-1] for row in rows):
            return Layout(top.cells, 1, -1) if all(is_entry(row.cells[0]) for row in rows) else None
        for names in (top.cells[1:], top.cells) if corner not in side or not corner else (top.cells,):
            # Columns of remarks may follow the matrix.
            names = names[:height] if names[:height] == side and _has_remarks(rows, height) else names
            if _are_names_of(names, rows, height, corner):
                return Layout(names, 1, 0)
        is_binary = all(cell in ("0", "1") for row in rows for cell in row.cells)
        is_numbering = counts_up(top.cells) and (
            is_binary or entries.has_empty_diagonal([row.cells for row in rows])
        )
        is_header = is_numbering or (top is table.header and not table.columns)
        if is_header and len(top.cells) == height == len(rows[0].cells) >= (3 if is_binary else 4):
            return Layout(top.cells, 1)
    first = 1 if top.counts() in ([table.size - 1], [table.size - 1] * 2) else 0
    rows, size = table.sample[first:], table.size - first
    names = [row.cells[0] for row in rows]
    is_square = all(len(row.cells) == size + 1 and all(map(is_number, row.cells[1:])) for row in rows)
    if is_square and len(set(names)) == len(names) > 2 and not any(map(is_number, names)):
        return Layout(
            [row.cells[0] for row in islice(table.rows(), first, None)], first + bool(table.header), 0
        )
    return None


def _has_remarks(rows: list[Row], size: int) -> bool:
    remarks = [cell for row in rows for cell in row.cells[size + 1 :] if cell]
    return bool(remarks) and not any(map(is_entry, remarks))


def _are_names_of(names: list[str], rows: list[Row], height: int, corner: str) -> bool:
    """Whether the names on top go with the first cells of the rows."""
    side = [row.cells[0] for row in rows]
    filled = [row.cells[1 : len(names) + 1] for row in rows if len(row.cells) > 1 or not corner]
    if len(names) < 2 or 2 * sum(all(map(is_entry, cells)) for cells in filled) < len(rows):
        return False
    is_square = height == len(names) and all(len(row.cells) == height + 1 for row in rows)
    if not corner:
        is_wide = height > 3 or all(is_bit(cell) for cells in filled for cell in cells[2:] or "?")
        return not counts_up(side) or side == names[: len(side)] or (is_square and is_wide)
    if len(set(side)) < len(side) or len(set(names)) < len(names):
        return False
    if is_number(corner) or any(map(is_number, names)):
        # A corner of 1 makes it a vertex and its neighbours, as in `1 2 3 / 2 1 3 / 3 1 2`.
        has_blank_corner = corner in (names[0], "0") or not is_number(corner)
        return is_square and side == names[: len(side)] and has_blank_corner
    return 2 * len(set(side) & set(names)) > len(side) and max(map(len, filled)) > 1


def numbered_layout(table: Table) -> Layout:
    """The layout of a matrix with no names, between a few short lines of numbers."""
    rows = table.sample
    width = sorted(len(cells_of(row)) for row in rows[: 2 * _MOST_NUMBER_LINES + 3])[-min(len(rows), 2)]

    def is_short(row: Row) -> bool:
        return 0 < len(row.counts()) <= 2 and (len(cells_of(row)) < width or max(row.counts()) == width)

    spare = min(max(table.size - width, 0), _MOST_NUMBER_LINES)
    above = len(list(takewhile(is_short, rows[:spare])))
    below = len(list(takewhile(is_short, rows[::-1][: spare - above])))
    check_counts(width, 0, rows[0].line.number)
    return Layout([str(k + 1) for k in range(width)], above + bool(table.header), None, below)


def is_numbered_matrix(table: Table) -> bool:
    """Whether the table is a square of entries, but for a slip or two."""
    names, first, _, extra = numbered_layout(table)
    size, numbers = len(names), table.sample[: first - bool(table.header)]
    rows = [cells_of(row) for row in table.top_rows[first : first + size]]
    is_sized = bool(numbers) and set(numbers[0].counts()) == {size}
    has_lone_size = is_sized and len(numbers[0].cells) == 1
    is_binary = all(map(is_bit, {cell for row in rows for cell in row}))
    has_no_loops = entries.has_empty_diagonal(rows)
    if size < 3 or table.size - len(numbers) - extra != size:
        return size >= 3 and is_binary and has_lone_size and len(numbers) == 1 and has_no_loops
    if len(rows[0]) <= 2:
        return False  # a maze's height and width
    if len(numbers) + extra > (1 if is_sized else 0):  # the other numbers could be a maze's start and goal
        is_symmetric = rows == [list(column) for column in zip(*rows, strict=False)]
        return has_no_loops and (has_lone_size or is_symmetric)
    is_whole = 4 * sum(len(row) == size and all(map(is_entry, row)) for row in rows) >= 3 * len(rows)
    # Three columns of other numbers are weighted edges, unless a size and an empty diagonal say otherwise.
    return is_binary or (is_whole and (size > 3 or (is_sized and has_no_loops)))


def read(source: Source) -> list[Puzzle]:
    table = table_of(source)
    if not table.sample:
        raise source.error_at_end(Message("there is no matrix here. Add a row of numbers for each vertex."))
    named = named_layout(table)
    layout = named or numbered_layout(table)
    table.note_skipped_lines(header_is_used=named is not None)
    above = table.top_rows[bool(table.header) : 0 if named else layout.first_row]
    below = table.sample[len(table.sample) - layout.extra_rows :]
    for row in [row for row in above if set(row.counts()) != {len(layout.names)}] + below:
        source.note(Message("the numbers on line {line} were ignored.", line=row.line.number))
    if not named:
        entries.note_matrix(
            source, [cells_of(row) for row in table.top_rows[layout.first_row :][: len(layout.names)]]
        )
    with GraphBuilder(source) as builder:
        builder.line = table.top_rows[0].line.number
        _add_rows(builder, table, layout)
        is_symmetric = builder.is_symmetric()
        if not is_symmetric and not table.directed:
            builder.note_direction(True)
        return [builder.graph(table.directed or not is_symmetric)]


def _add_rows(builder: GraphBuilder, table: Table, layout: Layout) -> None:
    names, first, side, extra = layout
    first -= bool(table.header)
    labels = [row.cells[side or 0] for row in table.sample[first:]]
    is_in_order = (
        side is None or labels == names[: len(labels)] or (counts_up(labels) and set(labels) != set(names))
    )
    if not all(names) or len(set(names)) < len(names):
        names = [str(k + 1) for k in range(len(names))]
    for name, label in zip(names, layout.names, strict=True):
        builder.declare(name, None if names is layout.names else label)
    waiting = dict.fromkeys(names)
    for row in islice(table.rows(), first, table.size - extra):
        builder.line = row.line.number
        if not waiting:
            raise row.error(entries.not_square(table.size - first - extra, len(names)))
        name = names[-len(waiting)] if is_in_order else row.cells[side or 0]
        if name not in waiting:
            message = Message(
                "{name} is not a column, or has a row already. Give each column one row.", name=quoted(name)
            )
            raise row.error(message)
        del waiting[name]
        offset = 1 if side == 0 else 0
        cells = cells_of(row) if side is None else row.cells[offset : len(row.cells) + side]
        if side == 0 and _has_remarks([row], len(names)):
            builder.source.note(Message("the columns after the matrix are ignored."))
            cells = cells[: len(names)]
        # A spreadsheet leaves a cell empty for no edge, and its separators show that the cell is there.
        is_padded = table.separator != " " and row.line.text.count(table.separator) + 1 >= len(names) + offset
        if len(cells) > len(names) or (len(cells) < len(names) and not is_padded):
            raise row.error(entries.wrong_width(len(cells), len(names)), len(names) + offset)
        if (bad := entries.add_row(builder, name, names, cells)) is not None:
            raise row.error(entries.not_an_entry(cells[bad]), bad + offset)
    if waiting:
        raise table.source.error_at_end(entries.not_square(len(names) - len(waiting), len(names)))
