"""Which format rows of names and numbers are in."""

import os
import re
from collections import Counter

from visualizer.formats.registry import AmbiguousFormat
from visualizer.formats.source import Source, is_count, narrow
from visualizer.i18n import Message
from visualizer.kinds.maze.reader import starts_at_cell

from . import adjacency, counted, matrix
from .headers import lists_vertices
from .splitting import ARROW, COLON, DELIMITERS, HYPHEN, is_number
from .table import Row, Table


def detect_table(source: Source) -> str:
    table = Table(source)
    spreadsheet = table.separator in DELIMITERS and (
        table.header or source.name.lower().endswith(("csv", "tsv"))
    )
    edges = "csv" if spreadsheet else "edges"
    if not table.sample or lists_vertices((table.header or table.sample[0]).cells):
        return edges
    if table.separator == COLON:
        return "adjacency"
    if table.separator in (ARROW, HYPHEN):
        return edges
    if table.columns and table.columns.sure and table.header:
        # A flow network's matrix has "source" and "target" on top too, but beside its rows as well.
        return "matrix" if not table.header.cells[0] and matrix.names_on_top(table) else edges
    if matrix.names_on_top(table) or matrix.has_names_beside(table) or matrix.has_corner(table):
        return "matrix"
    if table.columns:
        return edges
    found = _zeros_and_ones(table) or _classic(table) or _counted(table)
    if found:
        return found
    if [len(row.cells) for row in table.sample] == [3, 3, 3] and _has_no_loops(table.sample):
        source.note(Message("these three rows could also be a matrix. For that, use --format matrix."))
    return edges if table.header or _edges_or_lists(table) else "adjacency"


def _zeros_and_ones(table: Table) -> str | None:
    rows, size = table.sample, table.sample[0].counts()
    widths = Counter(len(matrix.entries(row)) for row in rows[1:] or rows)
    width = max(widths, key=lambda width: (widths[width], width))
    # Above a grid may stand its size, a start and a goal, and below it the last two.
    body = [row for row in rows if _is_binary(row) and (len(matrix.entries(row)) > 2 or width <= 2)]
    others = [row for row in rows if not _is_binary(row) and len(matrix.entries(row)) == width]
    if not body or len(body) + 3 < len(rows) or len(others) * 4 > len(body) + (rows[0] in others) * 4:
        return None
    sized = len(size) in (1, 2) and rows[0] is not body[0]
    if width < 3:
        grid_only = len(body) + sized == len(rows) and width == 2
        return "maze" if grid_only and (starts_at_cell(table.source) or _is_called_maze(table)) else None
    if sized and len(size) == 2 and width not in size:
        return None  # counts, and then weighted edges between 0 and 1
    if (
        len(rows) == 1
        and len(rows[0].cells) > 1
        and rows[0].cells[0] == "1"
        and rows[0].cells[-3:] == ["0", "0", "1"]
    ):
        return None  # a classic file with one vertex
    weighted_edges = width == len(rows[-1].cells) == 3 != table.size and not sized
    if weighted_edges and others[rows[0] in others :]:
        return None
    if table.size - sized != width or starts_at_cell(table.source) or _is_called_maze(table):
        return "matrix" if sized and len(size) == 1 and table.size - 1 != width == size[0] else "maze"
    if sized and len(size) == 2:
        table.source.note(
            Message("this square of 0 and 1 was read as a matrix. For a maze, use --format maze.")
        )
    return "matrix"


def _is_binary(row: Row) -> bool:
    return not "".join(row.cells).strip("01") and all(len(cell) == 1 for cell in matrix.entries(row))


def _is_called_maze(table: Table) -> bool:
    stem = os.path.splitext(os.path.basename(table.source.name))[0].lower()
    titled = re.search(r"\bmaze\b|迷宫|^\W*grid\W*$", table.preamble, re.MULTILINE)
    return bool(titled or re.fullmatch(r"(maze|grid|迷宫)[\W\d_]*", stem))


def _classic(table: Table) -> str | None:
    """Numbers that end in `0 0` and a start, however they are spread over lines."""
    numbers = [cell for row in table.sample for cell in row.cells]
    if not is_count(numbers[0]) or table.is_matrix_market:
        return None
    end = (
        re.sub(r"(#|//).*", "", narrow(table.source.text.rstrip()[-2000:]))
        .replace(",", " ")
        .replace(";", " ")
        .split()
    )
    alone = len(table.sample[0].cells) == 1
    if end[-3:-1] == ["0", "0"] and all(map(is_count, numbers)):
        whole = table.size == len(table.sample)
        edges = numbers[1:-3] if whole else numbers[1:]
        if len(edges) % 2 * whole == 0 and all(0 < int(vertex) <= int(numbers[0]) for vertex in edges):
            return "classic"
    if not alone or len(table.sample) < 2 or adjacency.has_degrees(table) or _is_weighted_matrix(table):
        return None
    if len(table.sample[1].cells) == 1 or counted.rows_after_each_case(table) is not None:
        return None
    ended = any(row.cells == ["0", "0"] for row in table.sample) or end[-3:-1] == ["0", "0"]
    pairs = sum(len(row.cells) == 2 for row in table.sample[1:]) * 2 >= len(table.sample) - 1
    return "classic" if ended or (pairs and not counted.starts_with_cases(table)) else None


def _has_no_loops(rows: list[Row]) -> bool:
    return all(row.cells[k : k + 1] == ["0"] for k, row in enumerate(rows))


def _is_weighted_matrix(table: Table) -> bool:
    rows = table.sample[matrix.has_size_line(table) :]
    height = table.size - len(table.sample) + len(rows)
    fitting = sum(len(row.cells) == height and all(map(matrix.is_entry, row.cells)) for row in rows)
    # Three columns may be weighted edges, unless a size and an empty diagonal, or 0.0 and 1.0, say otherwise.
    is_plain = (len(rows) < len(table.sample) and _has_no_loops(rows)) or all(
        matrix.is_bit(cell) for row in rows for cell in row.cells
    )
    return height >= (3 if is_plain else 4) and fitting * 4 >= len(rows) * 3


def _counted(table: Table) -> str | None:
    """What a first row of numbers is: counts, a size, or an edge like the rest."""
    first, *rows = table.sample
    counts = first.counts()
    if table.is_matrix_market:
        return "counted"
    if adjacency.has_degrees(table):
        return "adjacency"
    if _is_weighted_matrix(table):
        return "matrix"
    if not counts or len(counts) > 4:
        return None
    if len(counts) == 1:
        if not rows or not rows[0].counts():
            return None
        lone = len(rows[0].cells) == 1
        even = len({len(row.cells) for row in rows[1:]} - {1}) <= 1
        if lone:
            return (
                "counted"
                if even and (len(rows) == 1 or len(rows[1].cells) > 1 or rows[0].cells == ["0"])
                else None
            )
        has_cases = counted.rows_after_each_case(table) is not None
        return "counted" if has_cases or (even and counted.starts_with_cases(table)) else None
    return "counted" if _are_counts(table, first, rows) else None


def _are_counts(table: Table, first: Row, rows: list[Row]) -> bool:
    size, promised = first.counts()[:2]
    lone = sum(len(row.cells) == 1 for row in rows[-2:])
    edges = rows[: len(rows) - lone]
    widths = Counter(len(row.cells) for row in edges[:promised] or edges)
    width = widths.most_common(1)[0][0] if widths else len(first.cells)
    if widths[width] * 4 < widths.total() * 3 or width < 2 or not size:
        return False
    ends = [cell for row in edges for cell in row.cells[:2]]
    if ends and not any(map(is_number, ends)):
        strays, unlike_edges = max(len(set(ends)) - size, 0), True
    else:
        last = size - ("0" in ends)
        strays = sum(not is_count(end) or int(end) > last for end in ends)
        unlike_edges = width != len(first.cells) or bool(lone and width == 2)
    if strays > 1 + len(ends) // 20 and not unlike_edges:
        return False
    found = table.size - 1 - lone
    if not strays and (
        found == promised or (found == promised + 1 and not lone and _ends_in_pair(table, rows))
    ):
        return True
    near = abs(found - promised) <= max(2, promised // 10) and (not strays or found == promised)
    if unlike_edges:
        # A row that cannot be an edge is counts even if it is off, and the reader says by how much.
        return (near or (not strays and width != len(first.cells) == 2)) and not _may_be_lists(
            table, found == promised
        )
    if near and not strays and found:
        table.source.note(counted.miscount(first, promised, found))
    elif near and found > 2:
        table.source.note(
            Message(
                "line {line} was read as an edge, "
                "since as counts it has too few vertices for the edges below.",
                line=first.line.number,
            )
        )
    return False


def _ends_in_pair(table: Table, rows: list[Row]) -> bool:
    """Whether the one row beyond the count can be a start and a goal."""
    return table.size > len(table.sample) or (len(rows) > 1 and len(rows[-1].cells) == 2)


def _may_be_lists(table: Table, exact: bool) -> bool:
    """Whether each row starts with a vertex of its own in rising order, as in `1 2 3 / 2 4 / 3 4`."""
    firsts = [row.counts()[0] for row in table.sample if row.counts()]
    return not exact and len(firsts) == len(table.sample) and firsts == sorted(set(firsts))


def _edges_or_lists(table: Table) -> bool:
    """Whether the rows are edges. Where they could as well be adjacency lists, the user must say."""
    rows = [
        row._replace(cells=[cell for cell in row.cells if cell]) if table.separator == "\t" else row
        for row in table.sample
    ]
    widths = Counter(len(row.cells) for row in rows)
    width = widths.most_common(1)[0][0]
    firsts = [row.cells[0] for row in rows]
    ends = {cell for row in rows for cell in row.cells[:2]}
    extras = [cell for row in rows for cell in row.cells[2:]]
    if set(widths) == {2} or not all(firsts):
        return True
    if min(widths) >= 2 and extras:
        numeric = all(map(is_number, extras))
        if all(cell[:1] == "{" for cell in extras) or (numeric and not any(map(is_number, ends))):
            return True
        if numeric and all(map(is_count, ends)) and not all(map(is_count, extras)):
            return True
        if set(widths) == {3} and (numeric or (len(set(extras)) == 1 and len(rows) > 1)):
            return True
    distinct = len(set(firsts)) == len(firsts)
    if len(widths) > 1 or width == 1:
        odd = next((row for row in rows if len(row.cells) != width), None)
        if odd and width == 2 and widths[2] * 3 >= len(rows) * 2:
            if len(odd.cells) == 1 and (not distinct or re.search(r"[,;\s]\S", odd.cells[0])):
                return True  # the edge list's reader shows the fault
            message = Message(
                "line {line} is not a pair, so every line was read as a vertex and its neighbours. "
                "For an edge list, mend that line or use --format edges.",
                line=odd.line.number,
            )
            table.source.note(message)
        return False
    if distinct and (len(rows) == 1 or not ends.isdisjoint(extras)):
        return False
    if (
        not distinct
        and (ends.isdisjoint(extras) or all(map(is_number, extras)))
        and len({row.cells[1] for row in rows}) > 1
    ):
        return True
    if ends.isdisjoint(extras) and len(set(extras)) < len(extras):
        return True
    raise AmbiguousFormat("edges", "adjacency", rows[0].line.number)
