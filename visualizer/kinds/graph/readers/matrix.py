"""Reads an adjacency matrix, with or without names along its sides."""

import re
from collections.abc import Sequence
from itertools import compress, takewhile
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.formats.checks import check_counts, diagonal, is_adjacency_matrix, is_symmetric
from visualizer.formats.grids import expects_grid
from visualizer.formats.source import Source
from visualizer.formats.text import is_number, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .builder import GraphBuilder
from .splitting import SPACE, Row, cells_in
from .table import TextTable, counts_up, table_of

_MOST_NUMBERS = 3  # on a line beside the matrix, such as a size, a start and a goal
_NO_EDGE = {"0", "", "-", ".", "inf", "infinity", "∞", "na", "nan", "none", "null", "false"}
_EDGE = {"1", "x", "true"}
_STAND_IN_FOR_NO_EDGE = r"-1|9{3,}|32767|65535|2147483647|1061109567"


class Layout(NamedTuple):
    """The layout of a matrix.

    `side` is the column that names each row, and `numbers` are the rows beside the matrix.
    """

    names: list[str]
    body: TextTable
    side: int | None = None
    numbers: tuple[Row, ...] = ()


def _weight(cell: str) -> float | None:
    """Return 0 for no edge, and None for what is no entry of a matrix."""
    if is_number(cell):
        return float(cell.replace(",", ".").replace("−", "-"))
    return 0 if cell.lower() in _NO_EDGE else 1 if cell.lower() in _EDGE else None


def is_entry(cell: str) -> bool:
    return _weight(cell) is not None


def is_bit(cell: str) -> bool:
    return is_number(cell) and _weight(cell) in (0, 1)


def _entries(row: Row) -> list[str]:
    """Return the cells of a row, which may be 0 and 1 with nothing between them."""
    return list(row.cells[0]) if len(row.cells) == 1 and not row.cells[0].strip("01") else row.cells


def named_layout(table: TextTable) -> Layout | None:
    """Return the layout, if there are names above the columns or beside the rows."""
    is_sized = table.size > 3 and set(table.sample[0].counts()) in ({table.size - 1}, {table.size - 2})
    table = table.without(1 if is_sized else 0)
    top, body = table.sample[0].cells, table.without(1)
    rows = [row.cells for row in body.sample]
    if len(top) < 2 or not rows:
        return None
    is_worded = not any(map(is_entry, top))
    if is_worded and sorted(top) == sorted(row[-1] for row in rows) and all(is_entry(row[0]) for row in rows):
        return Layout(top, body, -1)
    for names in (top[1:], top):
        if _has_remarks(rows, body.size) and names[: body.size] == [row[0] for row in rows]:
            names = names[: body.size]
        if _name_the_rows(names, top[0], rows, body.size):
            return Layout(names, body, 0)
    is_binary = set(cells_in(body.sample)) <= {"0", "1"}
    has_words_on_top = is_worded and all(map(is_entry, rows[0]))
    has_numbers_on_top = counts_up(top) and (is_binary or diagonal(rows) == {"0"})
    is_square = len(top) == len(rows[0]) == body.size
    smallest = 3 if is_binary else 4
    if (has_words_on_top or has_numbers_on_top) and is_square and body.size >= smallest:
        return Layout(top, body)
    rows = [top, *rows]
    side = {row[0] for row in rows if not is_number(row[0]) and len(row) == table.size + 1}
    has_words_beside = len(rows) > 2 and len(side) == len(rows)
    if has_words_beside and all(is_number(cell) for row in rows for cell in row[1:]):
        return Layout([row.cells[0] for row in table.rows()], table, 0)
    return None


def _has_remarks(rows: list[list[str]], size: int) -> bool:
    """Whether columns of words follow the matrix."""
    remarks = [cell for row in rows for cell in row[size + 1 :] if cell]
    return bool(remarks) and not any(map(is_entry, remarks))


def _name_the_rows(names: list[str], corner: str, rows: list[list[str]], height: int) -> bool:
    """Whether the names on top go with the first cells of the rows."""
    side = [row[0] for row in rows]
    filled = [row[1 : len(names) + 1] for row in rows if row[1:] or not corner]
    if len(names) < 2 or 2 * sum(all(map(is_entry, cells)) for cells in filled) < len(rows):
        return False
    is_square = height == len(names) and all(len(row) == height + 1 for row in rows)
    if not corner:  # a side that counts up is how pandas numbers any table
        is_wide = height > 3 or all(is_bit(cells[-1]) and len(cells) > 2 for cells in filled if cells)
        return not counts_up(side) or side == names[: len(side)] or (is_square and is_wide)
    if len(set(side)) < len(side) or len(set(names)) < len(names) or (corner in side and corner != names[0]):
        return False
    if is_number(corner) or any(map(is_number, names)):
        # A corner of 1 makes it a vertex and its neighbours, as in `1 2 3 / 2 1 3 / 3 1 2`.
        is_corner = corner in (names[0], "0") or not is_number(corner)
        return is_square and is_corner and side == names[: len(side)] and set(names) != {"0", "1"}
    return 2 * len(set(side) & set(names)) > len(side) and max(map(len, filled)) > 1


def _numbered_layout(table: TextTable) -> Layout:
    """Return the layout of a matrix with no names, between a few short lines of numbers."""
    widths = sorted(len(_entries(row)) for row in table.sample[:10])
    width = widths[-2] if len(widths) > 1 else widths[0]  # the widest row may be a slip
    check_counts(width, 0, table.first_line)

    def is_short(row: Row) -> bool:
        if not 0 < len(row.counts()) <= _MOST_NUMBERS:
            return False
        return len(_entries(row)) < width or max(row.counts()) == width

    spare = min(max(table.size - width, 0), _MOST_NUMBERS)
    above = list(takewhile(is_short, table.sample[:spare]))
    below = list(takewhile(is_short, table.last_rows[::-1][: spare - len(above)]))
    names = [str(k + 1) for k in range(width)]
    return Layout(names, table.without(len(above), below[::-1]), None, (*above, *below))


def detect_square(table: TextTable) -> str | None:
    """Return "matrix" or "maze" if the table is a square of entries, but for a slip or two."""
    names, body, _, numbers = _numbered_layout(table)
    size, rows, counts = len(names), list(map(_entries, body.sample)), cells_in(numbers)
    if size < 3 or body.size != size or len(rows[0]) <= 2 or expects_grid(table.source):
        return None
    has_no_loops, is_binary = diagonal(rows) == {"0"}, all(map(is_bit, set().union(*rows)))
    has_rows_and_columns = counts[:2] == [str(size)] * 2  # a matrix needs only one of the two
    if set(counts) - {str(size)}:  # the other numbers could be a maze's start and goal
        has_one_size = counts[0] == str(size) and not has_rows_and_columns
        is_square = has_no_loops and (has_one_size or is_symmetric(rows))
    elif is_binary:
        is_square = not has_rows_and_columns or has_no_loops or is_symmetric(rows)
    else:
        is_whole = 4 * sum(len(row) == size and all(map(is_entry, row)) for row in rows) >= 3 * len(rows)
        are_lists = counts_up([row[0] for row in rows]) and all(len(set(row)) == len(row) for row in rows)
        # Three columns of other numbers are weighted edges, unless it has a size and an empty diagonal.
        is_square = is_whole and not are_lists and (size > 3 or (bool(counts) and has_no_loops))
    if not is_square:
        return None
    return "matrix" if is_adjacency_matrix(table.source, rows) else "maze"


def read(source: Source) -> list[Puzzle]:
    table = table_of(source).with_notes()
    layout = named_layout(table) or _numbered_layout(table)
    for row in layout.numbers:
        if set(row.counts()) != {len(layout.names)}:
            source.note_ignored_numbers(row.line)
    with GraphBuilder(source) as builder:
        builder.line = table.first_line
        _add_rows(builder, layout.names, layout.body, layout.side)
        directed = table.directed or (not builder.is_symmetric() and builder.direction(None, True))
        return [builder.graph(directed)]


def _add_rows(builder: GraphBuilder, labels: list[str], body: TextTable, side: int | None) -> None:
    beside = [row.cells[side or 0] for row in body.sample]
    is_side_numbered = counts_up(beside) and set(beside) != set(labels)
    is_in_order = side is None or beside == labels[: len(beside)] or is_side_numbered
    are_distinct = all(labels) and len(set(labels)) == len(labels)
    names = labels if are_distinct else [str(k + 1) for k in range(len(labels))]
    for name, label in zip(names, labels, strict=True):
        builder.vertex(name, None if are_distinct else label)
    waiting, first = dict.fromkeys(names), 1 if side == 0 else 0
    for row in body.rows():
        builder.line = row.line.number
        if not waiting:
            raise row.error(not_square(body.size, len(names)))
        name = names[-len(waiting)] if is_in_order else row.cells[side or 0]
        if name not in waiting:
            message = Message(
                "{name} is not a column, or has a row already. Give each column one row.", name=quoted(name)
            )
            raise row.error(message)
        del waiting[name]
        cells = _entries(row) if side is None else row.cells[first : len(row.cells) + side]
        if side == 0 and _has_remarks([row.cells], len(names)):
            builder.source.note(Message("the columns after the matrix are ignored."))
            cells = cells[: len(names)]
        # A spreadsheet leaves a cell empty for no edge, and its separators show that the cell is there.
        if body.separator != SPACE and row.line.text.count(body.separator) + 1 >= len(names) + first:
            cells = cells + [""] * (len(names) - len(cells))
        add_row(builder, name, names, cells, row, first)
    if waiting:
        raise body.source.error_at_end(not_square(body.size, len(names)))


def add_row(
    builder: GraphBuilder,
    name: str,
    names: Sequence[str],
    cells: Sequence[str],
    row: Row | None = None,
    first: int = 0,
) -> None:
    """Add the edges of one row of any matrix. `cells` begin at `first` in `row`, which places an error."""
    weights = {cell: _weight(cell) for cell in set(cells)}
    if len(cells) != len(names):
        message = Message(
            "this row is {found} wide, but the matrix is {size} wide. Give it one number for each vertex.",
            found=len(cells),
            size=len(names),
        )
        raise row.error(message, first + len(names)) if row else PuzzleError(message)
    if None in weights.values():
        column = next(column for column, cell in enumerate(cells) if weights[cell] is None)
        message = Message(
            "{value} is no number. Write 1 for an edge and 0 for none.", value=quoted(cells[column])
        )
        raise row.error(message, first + column) if row else PuzzleError(message)
    # Where only the diagonal is 0, something else must stand for no edge.
    for cell in weights if cells.count("0") <= 1 else ():
        if re.fullmatch(_STAND_IN_FOR_NO_EDGE, cell):
            builder.source.note(Message("{value} was read as no edge.", value=quoted(cell)))
            weights[cell] = 0
    if not set(weights.values()) <= {0, 1}:
        builder.source.note_weights()
    builder.fan(name, list(compress(names, map(weights.__getitem__, cells))))


def not_square(rows: int, columns: int) -> Message:
    size = f"{rows}×{columns}"
    return Message("a matrix is square, but this one is {size}. Give it one row for each column.", size=size)
