"""Detects the format of rows of names and numbers, and refuses what fits none."""

import re
from collections import Counter

from visualizer.errors import PuzzleError
from visualizer.formats import checks
from visualizer.formats.checks import AS_EDGES, AS_LISTS, AS_MATRIX, SECTIONS, resemblance
from visualizer.formats.source import Source
from visualizer.formats.text import is_count, is_number
from visualizer.i18n import Message

from .adjacency import has_degrees, starts_with_counts
from .counted import is_classic, is_counted
from .matrix import detect_square, named_layout
from .splitting import ARROW, COLON, DELIMITERS, HYPHEN, SPACE
from .table import TextTable, lists_vertices, table_of

_MOSTLY = 0.5  # the share of lines that makes a file code, markup or prose
_TWO_READINGS = Message("these rows could be edges with more cells, or vertices with their neighbours.")


def detect_layout(source: Source) -> str | None:
    """Detect the formats that show in a header, or in the shape of the whole table."""
    try:
        table = table_of(source)
    except PuzzleError:
        return None  # it may be a grid, and otherwise `detect_rows` raises this again
    # A flow network's matrix has "source" and "target" on top too, but an empty corner.
    if table.columns and table.columns.sure and table.sample[0].cells[0]:
        return _edge_format(table)
    if table.separator in (COLON, ARROW, HYPHEN):
        return None
    if named_layout(table):
        return "matrix"
    if table.columns:
        # The header is only a guess, and `from a import b` looks like one.
        return None if resemblance(source, _MOSTLY) else _edge_format(table)
    if "matrixmarket" in table.preamble:
        return "counted"
    if is_classic(table):
        return "classic"
    if first_edge := checks.edges_below_counted_vertices([row.cells for row in table.sample]):
        raise table.sample[first_edge].error(SECTIONS)
    return detect_square(table) or ("adjacency" if has_degrees(table) else None)


def detect_rows(source: Source) -> str:
    if error := resemblance(source, _MOSTLY):
        raise error
    table = table_of(source)
    if table.separator in (ARROW, HYPHEN) or lists_vertices(table.sample[0].cells):
        return _edge_format(table)
    rows = [row.cells for row in table.sample]
    heads = [cell for row in rows for cell in row[1:]]
    words = re.findall(r"\w+", " ".join(heads)) if table.separator == COLON else heads
    checks.check_labels(source, [row[0] for row in rows], set(words))
    if table.separator == COLON or starts_with_counts(table):
        return "adjacency"
    if is_counted(table):
        return "counted"
    _check_sections(table)
    return _edge_format(table) if _are_edges(table) else "adjacency"


def _edge_format(table: TextTable) -> str:
    is_spreadsheet = table.columns or table.source.name.lower().endswith(("csv", "tsv"))
    return "csv" if table.separator in DELIMITERS and is_spreadsheet else "edges"


def _are_edges(table: TextTable) -> bool:
    """Whether the rows are edges or adjacency lists. Where they could be either, the user must say."""
    rows = [list(filter(None, row.cells)) if table.separator == "\t" else row.cells for row in table.sample]
    widths = Counter(map(len, rows))
    ends = {cell for row in rows for cell in row[:2]}
    extras = [cell for row in rows for cell in row[2:]]
    has_own_rows = len({row[0] for row in rows}) == len(rows)  # as each vertex has in an adjacency list
    extras_are_numbers = all(map(is_number, extras))

    if not all(row[0] for row in rows) or (min(widths) >= 2 and _are_weights(extras, ends)):
        return True
    if widths.keys() == {3} and (extras_are_numbers or (len(rows) > 1 and len(set(extras)) == 1)):
        if len(rows) == 3 and checks.diagonal(rows) == {"0"}:
            table.source.note(Message("these three rows were read as edges."), AS_MATRIX)
        elif has_own_rows and ends.issuperset(extras):
            table.source.note(Message("the third cell of each row was read as a weight."), AS_LISTS)
        return True
    if not extras and {row[0] for row in rows if len(row) == 1} == ends:
        return False  # each vertex on a line of its own, and then the edges
    if 3 * widths[2] >= 2 * len(rows):
        odd = next(row for row, cells in zip(table.sample, rows, strict=True) if len(cells) != 2)
        if len(odd.cells) == 1 and (not has_own_rows or re.search(r"[,;\s]\S", odd.cells[0])):
            return True  # a broken edge, which the edge list's reader will show
        message = Message(
            "line {line} is not a pair, so every line was read as a vertex and its neighbours.",
            line=odd.line.number,
        )
        table.source.note(message, AS_EDGES)
        return False

    is_even_table = len(widths) == 1 and len(rows) > 1 and bool(extras)
    if has_own_rows and not (is_even_table and ends.isdisjoint(extras)):
        return False
    is_sentence = table.separator == SPACE and sum(map(str.isalpha, rows[0][2:])) > 1
    extras_repeat = not has_own_rows or len(set(extras)) < len(extras)
    extras_are_labels = ends.isdisjoint(extras) and extras_repeat and not is_sentence
    if is_even_table and (extras_are_labels or (extras_are_numbers and not has_own_rows)):
        return True
    if not is_even_table:
        raise checks.no_format(table.source)
    raise table.sample[0].line.error(_TWO_READINGS, "", AS_EDGES, AS_LISTS)


def _are_weights(extras: list[str], ends: set[str]) -> bool:
    """Whether the cells beyond the ends, if any, are numbers unlike the ends, or networkx's dicts."""
    if all(cell.startswith("{") for cell in extras):
        return True
    are_unlike_ends = not any(map(is_number, ends)) or not all(map(is_count, extras))
    return all(map(is_number, extras)) and are_unlike_ends


def _check_sections(table: TextTable) -> None:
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
        raise below[0].error(SECTIONS)
