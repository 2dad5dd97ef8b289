"""Reads counts and then edges, as contests write them: perhaps with a start and a goal, or several cases.

The classic graph file is one of these: n, directed pairs, `0 0` and the start.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice, pairwise, takewhile

from visualizer.errors import OtherReading
from visualizer.formats.checks import check_counts, check_edge_count, check_names, check_vertex_count
from visualizer.formats.options import OTHER_ENDS
from visualizer.formats.source import Case, Source, read_case
from visualizer.formats.text import is_count, is_number
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .builder import GraphBuilder, vertex_name
from .edges import EdgeRows
from .splitting import Row, cells_in
from .table import TextTable, table_of

_AS_COUNTED = OtherReading(Message("a counted edge list"), format="counted")
_END_MARK = ["0", "0"]

Parts = tuple[list[Row], TextTable | list[Row], list[Row]]  # the rows of a case: its counts, edges and ends


def read(source: Source) -> list[Case]:
    table = table_of(source).with_notes()
    if not table.sample[0].counts():
        message = Message("the counts of vertices and edges belong here. Add a line such as “4 3”.")
        raise table.sample[0].error(message)
    cases = _on_one_line(table) or _several(table) or [_framed(table)]
    vertices = sum(above[0].counts()[0] for above, _, _ in cases)
    check_counts(vertices // 10, 0)  # a few bytes a case could ask for any amount of memory
    return [read_case(_graph, table, *case) for case in cases]


def is_counted(table: TextTable) -> bool:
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
    has_only_counts = len(above) == 2 and not body.sample and len(below) <= 2
    if not size or 4 * rows_of_width < 3 * widths.total() or (width < 2 and not has_only_counts):
        return False
    if len(first.cells) == 1:
        return len(above) == 2 or widths.keys() in ({2}, {3})

    ends = {cell for row in body.sample for cell in row.cells[:2]}
    are_named = bool(ends) and not any(map(is_number, ends))
    fits = len(ends) <= size if are_named else not _strays(ends, size)
    if are_named or width != len(first.cells) or (width == 2 and below and len(below[0].cells) == 1):
        # A row that cannot be an edge is counts even if it is off, unless each row starts with a new vertex.
        is_near = abs(body.size - promised) <= 2 or len(first.cells) == 2 != width
        ascend = all(upper.counts()[:1] < lower.counts()[:1] for upper, lower in pairwise(table.sample))
        return body.size == promised or (fits and is_near and not ascend)
    if fits and body.size == promised:
        return True
    if body.size and (fits or (body.size > 2 and body.size in (size, promised))):
        message = Message(
            "line {line} was read as an edge, since it does not count the rest.", line=first.line.number
        )
        table.source.note(message, _AS_COUNTED)
    return False


def _counts(table: TextTable, above: list[Row]) -> list[int]:
    counts = list(map(int, cells_in(above)))
    return [max(counts[:2]), counts[2]] if "matrixmarket" in table.preamble and len(counts) == 3 else counts


def _framed(table: TextTable) -> tuple[list[Row], TextTable, list[Row]]:
    """Find one case: the counts on a line or two, and beyond the edges a few short rows, or counted
    queries.
    """
    is_two_lines = [len(row.counts()) for row in table.sample[:2]] == [1, 1]
    above = table.sample[: 2 if is_two_lines else 1]
    body, counts = table.without(len(above)), _counts(table, above)
    promised = counts[:2][-1]
    rest, ending = body.sample[promised:], table.last_rows[-body.size :] if body.size > 0 else []
    below = list(takewhile(lambda row: len(row.cells) == 1, reversed(ending)))[::-1]
    if len(cells_in(rest)) > 2 and (rest[0].counts() == [len(rest) - 1] or counts[2:] == [len(rest)] != [1]):
        below = rest
    elif ending and len(ending[-1].cells) == 2:
        is_one_more = body.size > 1 and counts[1:2] == [body.size - 1]
        below = ending[-1:] if is_one_more or ending[-1].cells == ["-1", "-1"] else []
    return above, body.without(0, below), below


def _on_one_line(table: TextTable) -> list[Parts]:
    """Return the case, if the two counts are followed by one line with all the edges, with or without
    weights.
    """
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


def _several(table: TextTable) -> list[Parts]:
    """Return the cases, if the first row counts them. The same number of rows for the ends follows each."""
    size, promised, *_ = [*(table.sample[1].counts() if table.sample[1:] else []), 0, 0]
    first_ends = {cell for row in table.sample[2 : 2 + promised] for cell in row.cells[:2] if is_count(cell)}
    if len(table.sample[0].counts()) != 1 or _strays(first_ends, size + 1):
        return []
    for end_rows in range(3):
        rows, cases = table.without(1).rows(), list[Parts]()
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
    """Return the names that are not among that many vertices, numbered from 0 if there is a 0, and else from
    1.
    """
    names = list(names)
    last = size - 1 if "0" in names else size
    return [name for name in names if not is_count(name) or int(name) > last]


def _graph(table: TextTable, above: list[Row], edges: TextTable | list[Row], below: list[Row]) -> Puzzle:
    size, *more = _counts(table, above)
    line, source = above[0].line.number, table.source
    check_counts(size, more[0] if more else 0, line)
    with GraphBuilder(source) as builder:
        EdgeRows(table, builder, name=vertex_name).add(edges)
        builder.line = line
        check_edge_count(source, more[0] if more else len(builder.tails), len(builder.tails))
        ends = _ends_below(builder, below)
        if not ends and more[1:] and max(more[1:]) <= size and more[1:] != [len(below)]:
            ends = above[0].cells[2:4]
            message = Message(
                "the ends were taken from the numbers after the counts on line {line}.", line=line
            )
            source.note(message, OTHER_ENDS)
        elif more[1:]:
            source.note(Message("the numbers after the counts on line {line} are ignored.", line=line))
        for end in ends:
            builder.vertex(vertex_name(end))
        if not more and size == len(builder.tails) and _strays(builder.nodes, size):
            source.note(Message("line {line} was read as the number of edges.", line=line))
        elif builder.nodes and not any(map(is_count, builder.nodes)):
            check_vertex_count(source, size, len(builder.nodes))
        else:
            add_numbered_vertices(builder, size, chain(edges, below))
        if source.is_guess:
            check_names(source, builder.nodes, len(builder.tails))
        return builder.graph(builder.direction(table.directed, False), *map(vertex_name, ends))


def _ends_below(builder: GraphBuilder, below: list[Row]) -> list[str]:
    """Return the start and the goal that the rows below the edges give, if any."""
    ends, line = cells_in(below), below[0].line.number if below else 0
    is_end_mark = set(ends) == {"-1"} or (ends == _END_MARK and "0" not in builder.nodes)
    if len(ends) > 2 or is_end_mark:
        builder.source.note(
            Message("the numbers from line {line} on are no edges, and were ignored.", line=line)
        )
        return []
    if len(ends) == 2:
        builder.source.note(Message("line {line} was read as the start and the goal.", line=line))
    elif ends:
        builder.source.note(Message("line {line} was read as the start.", line=line), OTHER_ENDS)
    return ends


def add_numbered_vertices(
    builder: GraphBuilder, size: int, rows: Iterable[Row], first: int | None = None
) -> None:
    """Add the vertices that have no edge. The rows serve to show a vertex that is out of range."""
    builder.numbered(int("0" not in builder.nodes) if first is None else first, size)
    for row in rows if len(builder.nodes) > size else ():
        for name in row.cells[:2]:
            builder.in_range(name, row.line)


def is_classic(table: TextTable) -> bool:
    """Whether it is a classic file, or one that lacks its start or has a vertex out of range."""
    size, *numbers = cells_in(table.sample)
    ending, is_whole = cells_in(table.last_rows)[-3:], table.sample[-1] == table.last_rows[-1]
    ends = numbers[:-3] if is_whole else numbers[:-1]
    if not is_count(size) or _END_MARK not in (ending[:2], ending[1:]) or "0" in ends:
        return False
    is_exact = ending[:2] == _END_MARK and not _strays(ends, int(size)) and not (is_whole and len(ends) % 2)
    return is_exact or [len(row.cells) for row in table.sample[:2]] == [1, 2]


def read_classic(source: Source) -> list[Puzzle]:
    table = table_of(source).with_notes()
    first, last, ending = table.sample[0], table.last_rows[-1], cells_in(table.last_rows)[-3:]
    if ending[:2] != _END_MARK and ending[-2:] == _END_MARK:
        raise last.line.error_after(Message("the start is missing. Add a vertex after “0 0”."))
    if ending[:2] != _END_MARK or not is_count(first.cells[0]) or len(cells_in(table.sample[:4])) < 4:
        message = Message("the edges must end with “0 0”, and then the start. Add them.")
        raise last.line.error(message, "", _AS_COUNTED)
    edges: TextTable | list[Row] = table.without(1, table.last_rows[-2:])
    if {len(row.cells) for row in table.sample[1:-1]} != {2} or first.cells[1:] or last.cells[1:]:
        numbers = [(row.line, cell) for row in table for cell in row.cells][1:-3]  # laid out in any way
        edges = [
            Row(numbers[k][0], [cell for _, cell in numbers[k : k + 2]]) for k in range(0, len(numbers), 2)
        ]
    with GraphBuilder(source) as builder:
        size = int(first.cells[0])
        builder.numbered(1, size)
        EdgeRows(table, builder, name=vertex_name).add(edges)
        add_numbered_vertices(builder, size, edges, first=1)
        return [builder.graph(True, builder.in_range(ending[2], last.line))]
