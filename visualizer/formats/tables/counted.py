"""Counts and then edges, as contests write them: perhaps with a start and a goal, or with several cases."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice, pairwise, takewhile

from visualizer.formats.builder import GraphBuilder, check_counts, out_of_range
from visualizer.formats.options import OTHER_ENDS
from visualizer.formats.source import Source
from visualizer.formats.text import is_count, is_number
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle
from visualizer.notes import Alternative

from .edges import EdgeRows
from .splitting import Row, cells_in
from .table import Table, table_of

AS_COUNTED = Alternative(Message("a counted edge list"), format="counted")
_NO_COUNTS = Message("the counts of vertices and edges belong here. Add a line such as “4 3”.")

Case = tuple[list[Row], Table | list[Row], list[Row]]  # the rows of counts, of edges, and of the ends


def read(source: Source) -> list[Puzzle]:
    table = table_of(source)
    table.note_skipped_lines()
    if not table.sample[0].counts():
        raise table.sample[0].error(_NO_COUNTS)
    cases = _on_one_line(table) or _several(table) or [_framed(table)]
    vertices = sum(above[0].counts()[0] for above, _, _ in cases)
    check_counts(vertices // 10, 0)  # a few bytes a case could ask for any amount of memory
    return [_graph(table, *case) for case in cases]


def is_counted(table: Table) -> bool:
    """Whether the first row counts what follows, or is an edge like the rest."""
    first = table.sample[0]
    if _on_one_line(table) or _several(table):
        return True
    if not 0 < len(first.counts()) <= 4:
        return False
    above, body, below = _framed(table)
    size, promised, *_ = [*_counts(table, above), body.size]
    widths = Counter(len(row.cells) for row in body.sample[:promised] or body.sample or [first])
    width, rows_of_width = widths.most_common(1)[0]
    is_ragged = 4 * rows_of_width < 3 * widths.total()
    has_only_counts = len(above) == 2 and not body.sample and len(below) <= 2
    if not size or is_ragged or (width < 2 and not has_only_counts):
        return False
    if len(first.cells) == 1:
        return len(above) == 2 or widths.keys() in ({2}, {3})

    ends = {cell for row in body.sample for cell in row.cells[:2]}
    are_named = bool(ends) and not any(map(is_number, ends))
    fits = len(ends) <= size if are_named else not _strays(ends, size)
    has_start_below = width == 2 and bool(below) and len(below[0].cells) == 1
    if are_named or width != len(first.cells) or has_start_below:
        # A row that cannot be an edge is counts even if it is off, unless each row starts with a new vertex.
        is_pair_above_wider_rows = len(first.cells) == 2 and width != 2
        is_near = abs(body.size - promised) <= 2 or is_pair_above_wider_rows
        return body.size == promised or (fits and is_near and not _first_cells_ascend(table.sample))
    if fits and body.size == promised:
        return True
    if body.size and (fits or (body.size > 2 and body.size in (size, promised))):
        message = Message(
            "line {line} was read as an edge, since it does not count the rest.", line=first.line.number
        )
        table.source.note(message, AS_COUNTED)
    return False


def _first_cells_ascend(rows: list[Row]) -> bool:
    if not all(row.counts() for row in rows):
        return False
    return all(upper.counts()[0] < lower.counts()[0] for upper, lower in pairwise(rows))


def _counts(table: Table, above: list[Row]) -> list[int]:
    counts = list(map(int, cells_in(above)))
    return [max(counts[:2]), counts[2]] if "matrixmarket" in table.preamble and len(counts) == 3 else counts


def _framed(table: Table) -> tuple[list[Row], Table, list[Row]]:
    """One case: the counts on a line or two, and a few short rows beyond the edges."""
    is_two_lines = [len(row.counts()) for row in table.sample[:2]] == [1, 1]
    above = table.sample[: 2 if is_two_lines else 1]
    body, promised = table.without(len(above)), _counts(table, above)[1:2]
    ending = table.last_rows[-body.size :] if body.size > 0 else []
    below = list(takewhile(lambda row: len(row.cells) == 1, reversed(ending)))[::-1]
    is_one_more = body.size > 1 and promised == [body.size - 1]
    if ending and len(ending[-1].cells) == 2 and (is_one_more or ending[-1].cells == ["-1", "-1"]):
        below = ending[-1:]
    return above, body.without(0, len(below)), below


def _on_one_line(table: Table) -> list[Case]:
    """The case, if the two counts are followed by one line with all the edges, with or without weights."""
    cells, last = cells_in(table.sample[:4]), table.sample[-1]
    if len(table.sample) > 3 or len(cells) < 6 or not all(map(is_count, cells)):
        return []
    for width in (2, 3):
        edges = [Row(last.line, cells[start : start + width]) for start in range(2, len(cells), width)]
        needed = width * int(cells[1])
        is_whole = needed == len(cells) - 2 and needed <= len(last.cells)
        if is_whole and not _strays({end for edge in edges for end in edge.cells[:2]}, int(cells[0])):
            return [([Row(table.sample[0].line, cells[:2])], edges, [])]
    return []


def _several(table: Table) -> list[Case]:
    """The cases, if the first row counts them. The same number of rows for the ends follows each."""
    size, promised, *_ = [*(table.sample[1].counts() if table.sample[1:] else []), 0, 0]
    first_ends = {cell for row in table.sample[2 : 2 + promised] for cell in row.cells[:2] if is_count(cell)}
    if len(table.sample[0].counts()) != 1 or _strays(first_ends, size + 1):
        return []
    for end_rows in range(3):
        rows, cases = table.without(1).rows(), list[Case]()
        for header in rows:
            promised = header.counts()[1] if len(header.counts()) > 1 else -1
            edges = list(islice(rows, promised)) if 0 <= promised < table.size else []
            below = list(islice(rows, end_rows))
            has_edges = len(edges) == promised and all(len(row.cells) >= 2 for row in edges)
            has_ends = len(below) == end_rows and len(cells_in(below)) <= 2
            if not (has_edges and has_ends):
                break
            cases.append(([header], edges, below))
        else:
            if cases and table.sample[0].counts() == [len(cases)]:
                return cases
    return []


def _strays(names: Iterable[str], size: int) -> list[str]:
    """The names that are not among that many vertices, numbered from 0 if there is a 0, and else from 1."""
    names = list(names)
    last = size - 1 if "0" in names else size
    return [name for name in names if not is_count(name) or int(name) > last]


def _graph(table: Table, above: list[Row], edges: Table | list[Row], below: list[Row]) -> Puzzle:
    size, *more = _counts(table, above)
    line, source, ends = above[0].line.number, table.source, cells_in(below)
    check_counts(size, more[0] if more else 0, line)
    with GraphBuilder(source) as builder:
        EdgeRows(table, builder, name=vertex_name).add(edges)
        builder.line = line
        builder.note_count(more[0] if more else len(builder.tails))
        is_end_mark = ends == ["-1"] * len(ends) or (ends == ["0", "0"] and "0" not in builder.nodes)
        if len(ends) == 2 and not is_end_mark:
            source.note(Message("line {line} was read as the start and the goal.", line=below[0].line.number))
        elif len(ends) == 1 and not is_end_mark:
            source.note(Message("line {line} was read as the start.", line=below[0].line.number), OTHER_ENDS)
        elif len(ends) > 2 or (ends and is_end_mark):
            source.note_ignored_numbers(below[0].line)
            ends = []
        if not ends and more[1:] and max(more[1:]) <= size:
            ends = above[0].cells[2:4]
            message = Message(
                "the ends were taken from the numbers after the counts on line {line}.", line=line
            )
            source.note(message, OTHER_ENDS)
        elif more[1:]:
            source.note(Message("the numbers after the counts on line {line} are ignored.", line=line))
        for end in ends:
            builder.vertex(vertex_name(end))
        counts_edges = not more and size == len(builder.tails)
        if counts_edges and _strays(builder.nodes, size):
            source.note(Message("line {line} was read as the number of edges.", line=line))
        elif builder.nodes and not any(map(is_count, builder.nodes)):
            builder.note_vertex_count(size, len(builder.nodes))
        else:
            add_numbered_vertices(builder, size, edges if isinstance(edges, list) else edges.rows(), below)
        return builder.graph(builder.direction(table.directed, False), *map(vertex_name, ends))


def vertex_name(cell: str) -> str:
    return str(int(cell)) if cell[:1] == "0" and is_count(cell) else cell


def add_numbered_vertices(
    builder: GraphBuilder, size: int, edges: Iterable[Row], ends: Sequence[Row]
) -> None:
    """Add the vertices that have no edge. The rows serve to show a vertex that is out of range."""
    first = 0 if "0" in builder.nodes else 1
    if strays := set(_strays(builder.nodes, size)):
        for row in chain(edges, ends):
            for cell, name in enumerate(row.cells[:2]):
                if vertex_name(name) in strays:
                    raise row.error(out_of_range(name, first, first + size - 1), cell)
    builder.numbered(first, size)
