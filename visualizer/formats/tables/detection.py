"""Which format rows of names and numbers are in. What fits none is refused."""

import re
from collections import Counter
from itertools import pairwise

from visualizer.errors import PuzzleError
from visualizer.formats.grids import expects_grid
from visualizer.formats.resemblance import resemblance
from visualizer.formats.source import Source
from visualizer.formats.text import is_count, is_number, narrow
from visualizer.i18n import Message
from visualizer.notes import Alternative

from . import adjacency, classic, counted, matrix
from .entries import has_empty_diagonal
from .headers import lists_vertices
from .splitting import ARROW, COLON, DELIMITERS, HYPHEN
from .table import Row, Table, table_of

_AS_EDGES = Alternative(Message("an edge list"), format="edges")
_AS_LISTS = Alternative(Message("lists of neighbours"), format="adjacency")
_AS_COUNTED = Alternative(Message("a counted edge list"), format="counted")
_AS_MATRIX = Alternative(Message("an adjacency matrix"), format="matrix")
_SECTIONS = Message(
    "this file lists vertices and then edges, in sections. Keep only the edges, one on each line."
)


def detect_layout(source: Source) -> str | None:
    """The formats that show in a header, or in the shape of the whole table."""
    try:
        table = table_of(source)
    except PuzzleError:
        return None  # it may be a grid, and otherwise `detect_rows` raises this again
    if table.separator in (COLON, ARROW, HYPHEN) and not table.columns:
        return None
    # A flow network's matrix has "source" and "target" on top too, but an empty corner.
    if table.columns and table.columns.sure and table.top_rows[0].cells[0]:
        return _edge_format(table)
    if table.sample and matrix.named_layout(table):
        return "matrix"
    if table.columns:
        return _edge_format(table)
    if _is_classic(table):
        return "classic"
    if not table.sample or "matrixmarket" in table.preamble:
        return "counted" if table.sample else None
    if matrix.is_numbered_matrix(table):
        return None if expects_grid(source) else "matrix"
    return (
        "adjacency"
        if adjacency.has_degrees(table) and table.size - 1 <= table.sample[0].counts()[0]
        else None
    )


def detect_rows(source: Source) -> str:
    if error := resemblance(source, share=0.5):
        raise error
    table = table_of(source)
    if table.separator == COLON:
        return "adjacency"
    if not table.sample or table.separator in (ARROW, HYPHEN) or lists_vertices(table.top_rows[0].cells):
        return _edge_format(table)
    if _is_counted(table):
        return "counted"
    _refuse_sections(table)
    if adjacency.starts_with_counts(table) and len({len(row.cells) for row in table.sample}) > 1:
        return "adjacency"
    return _edge_format(table) if table.header or _are_edges(table) else "adjacency"


def _edge_format(table: Table) -> str:
    is_spreadsheet = table.header or table.source.name.lower().endswith(("csv", "tsv"))
    return "csv" if table.separator in DELIMITERS and is_spreadsheet else "edges"


def _is_classic(table: Table) -> bool:
    """Whether it is a count, pairs, `0 0` and a start, however they are spread over lines, or nearly so."""
    numbers = [cell for row in table.sample for cell in row.cells]
    ending = classic.words_of(narrow(table.source.text.rstrip()[-2000:]))[-3:]
    if not numbers or not is_count(numbers[0]) or "0" not in ending:
        return False
    ends = numbers[1:-3] if table.size == len(table.sample) else numbers[1:-1]
    in_range = all(is_count(end) and 0 < int(end) <= int(numbers[0]) for end in ends)
    if ending[:2] == ["0", "0"] and in_range and (len(ends) % 2 == 0 or table.size > len(table.sample)):
        return True
    widths = [len(row.cells) for row in table.sample]
    has_end_mark = ["0", "0"] in (ending[:2], ending[1:]) and "0" not in ends[:-1]
    return has_end_mark and widths[:2] == [1, 2] and counted.rows_after_each_case(table) is None


def _is_counted(table: Table) -> bool:
    first, *rows = table.sample
    counts = first.counts()
    if counted.edges_on_one_line(table):
        return True
    if not counts or len(counts) > 4 or not (rows or len(counts) == 2):
        return False
    if len(counts) > 1:
        return _are_counts(table, first, rows)
    edges = rows[1:] if len(rows[0].cells) == 1 else rows
    widths = {len(row.cells) for row in edges} - {1}
    if edges is not rows:
        has_edges = not edges or len(edges[0].cells) > 1 or rows[0].cells == ["0"]
        return bool(rows[0].counts()) and len(widths) <= 1 and has_edges
    are_lists = adjacency.starts_with_counts(table) and (widths != {2} or len(rows[-1].cells) == 1)
    lone_rows = sum(len(row.cells) == 1 for row in rows[:-2])
    is_even = widths in ({2}, {3}) and not lone_rows and not are_lists
    return is_even or counted.rows_after_each_case(table) is not None


def _are_counts(table: Table, first: Row, rows: list[Row]) -> bool:
    """Whether a first row of numbers counts the vertices and the edges, or is an edge like the rest."""
    size, promised = first.counts()[:2]
    lone_rows = sum(len(row.cells) == 1 for row in rows[-2:])  # a start and a goal
    edges, found = rows[: len(rows) - lone_rows], table.size - 1 - lone_rows
    widths = Counter(len(row.cells) for row in edges[:promised] or edges or [first])
    width, rows_of_width = widths.most_common(1)[0]
    if 4 * rows_of_width < 3 * widths.total() or width < 2 or not size:
        return False
    ends = {cell for row in edges for cell in row.cells[:2]}
    are_named = bool(ends) and not any(map(is_number, ends))
    last = size - 1 if "0" in ends else size
    fits = len(ends) <= size if are_named else all(is_count(end) and int(end) <= last for end in ends)
    ends_in_pair = (
        not lone_rows and len(rows) > 1 and (len(rows[-1].cells) == 2 or table.size > len(rows) + 1)
    )
    if fits and (found == promised or (found == promised + 1 and ends_in_pair)):
        return True
    if are_named or width != len(first.cells) or (lone_rows and width == 2):
        # A row that cannot be an edge is counts even if it is off, unless each row starts with a new vertex.
        firsts = [row.counts()[:1] for row in table.sample]
        are_lists = all(firsts) and all(above < below for above, below in pairwise(firsts))
        is_near = fits and (abs(found - promised) <= 2 or width != len(first.cells) == 2)
        return found == promised or (is_near and not are_lists)
    if (fits and found) or (found > 2 and found in (size, promised)):
        message = Message(
            "line {line} was read as an edge, since it does not count the rest.", line=first.line.number
        )
        table.source.note(message, _AS_COUNTED)
    return False


def _refuse_sections(table: Table) -> None:
    """Refuse rows that describe vertices, followed by rows of another shape that join them."""
    rows = [row for row in table.sample if len(row.cells) > 1]
    firsts = [row.cells[0] for row in rows]
    first_edge = next((index for index, name in enumerate(firsts) if name in firsts[:index]), 0)
    above, below, declared = rows[:first_edge], rows[first_edge:], set(firsts[:first_edge])
    is_described = first_edge > 1 and not declared.issuperset(row.cells[1] for row in above)
    if not is_described or not all(declared.issuperset(row.cells[:2]) for row in below):
        return
    has_heading = next(table.source.lines(first_line=above[-1].line.number + 1)).number < below[0].line.number
    shapes = [{(len(row.cells), is_number(row.cells[1])) for row in part} for part in (above, below)]
    if has_heading or shapes[0].isdisjoint(shapes[1]):
        raise below[0].error(_SECTIONS)


def _are_edges(table: Table) -> bool:
    """Whether the rows are edges or adjacency lists. Where they could be either, the user must say."""
    rows = [list(filter(None, row.cells)) if table.separator == "\t" else row.cells for row in table.sample]
    widths = Counter(map(len, rows))
    firsts = [row[0] for row in rows if row]
    ends = {cell for row in rows for cell in row[:2]}
    extras = [cell for row in rows for cell in row[2:]]
    are_numbers = all(map(is_number, extras))
    is_distinct = len(set(firsts)) == len(firsts)
    are_weights = are_numbers and (not any(map(is_number, ends)) or not all(map(is_count, extras)))
    if not all(firsts) or (min(widths) >= 2 and (are_weights or all(cell[:1] == "{" for cell in extras))):
        return True
    if set(widths) == {2} or (set(widths) == {3} and (are_numbers or len(set(extras)) == 1 < len(rows))):
        if len(rows) == len(rows[0]) == 3 and has_empty_diagonal(rows):
            table.source.note(Message("these three rows were read as edges."), _AS_MATRIX)
        elif extras and is_distinct and ends.issuperset(extras):
            table.source.note(Message("the third cell of each row was read as a weight."), _AS_LISTS)
        return True
    if len(widths) > 1 or not extras:
        return _are_ragged_edges(table, rows, is_distinct)
    if is_distinct and (len(rows) == 1 or not ends.isdisjoint(extras)):
        return False
    has_labels = ends.isdisjoint(extras) and (not is_distinct or len(set(extras)) < len(extras))
    if has_labels or (are_numbers and not is_distinct):
        return True
    raise _two_readings(table)


def _are_ragged_edges(table: Table, rows: list[list[str]], is_distinct: bool) -> bool:
    odd = [row for row, cells in zip(table.sample, rows, strict=True) if len(cells) != 2]
    declared = {row[0] for row in rows if len(row) == 1}
    if all(len(row) <= 2 and declared.issuperset(row) for row in rows):
        return False  # each vertex on a line of its own, and then the edges
    if 3 * len(odd) <= len(rows):
        if len(odd[0].cells) == 1 and (not is_distinct or re.search(r"[,;\s]\S", odd[0].cells[0])):
            return True  # the edge list's reader shows the fault
        message = Message(
            "line {line} is not a pair, so every line was read as a vertex and its neighbours.",
            line=odd[0].line.number,
        )
        table.source.note(message, _AS_EDGES)
    elif not is_distinct:
        raise _two_readings(table)
    return False


def _two_readings(table: Table) -> PuzzleError:
    message = Message("these rows could be edges with more cells, or vertices with their neighbours.")
    return table.sample[0].line.error(message, "", _AS_EDGES, _AS_LISTS)
