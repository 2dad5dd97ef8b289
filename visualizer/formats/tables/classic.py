"""The classic graph file: n, directed pairs, `0 0` and the start, separated by any white space."""

from visualizer.formats.builder import GraphBuilder, out_of_range
from visualizer.formats.source import Source
from visualizer.formats.text import is_count
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .counted import AS_COUNTED, add_numbered_vertices, vertex_name
from .edges import EdgeRows
from .splitting import Row, cells_in
from .table import Table, table_of

_END = ["0", "0"]


def is_classic(table: Table) -> bool:
    """Whether it is such a file, or one that lacks its start or has a vertex out of range."""
    size, *numbers = cells_in(table.sample)
    ending, is_whole = cells_in(table.last_rows)[-3:], table.sample[-1] == table.last_rows[-1]
    ends = numbers[:-3] if is_whole else numbers[:-1]
    if not is_count(size) or _END not in (ending[:2], ending[1:]) or "0" in ends:
        return False
    in_range = all(is_count(end) and int(end) <= int(size) for end in ends)
    is_exact = ending[:2] == _END and in_range and (len(ends) % 2 == 0 or not is_whole)
    return is_exact or [len(row.cells) for row in table.sample[:2]] == [1, 2]


def read(source: Source) -> list[Puzzle]:
    table = table_of(source)
    table.note_skipped_lines()
    first, last, ending = table.sample[0], table.last_rows[-1], cells_in(table.last_rows)[-3:]
    if ending[:2] != _END and ending[-2:] == _END:
        raise last.line.error_after(Message("the start is missing. Add a vertex after “0 0”."))
    if ending[:2] != _END or not is_count(first.cells[0]) or len(cells_in(table.sample[:4])) < 4:
        raise last.line.error(
            Message("the edges must end with “0 0”, and then the start. Add them."), "", AS_COUNTED
        )
    inner_widths = {len(row.cells) for row in table.sample[1:-1]}
    has_pair_on_each_row = inner_widths == {2} and len(first.cells) == 1 and len(last.cells) == 1
    edges = table.without(1, 2) if has_pair_on_each_row else _pairs(table)
    with GraphBuilder(source) as builder:
        size, start = int(first.cells[0]), vertex_name(ending[2])
        builder.numbered(1, size)
        EdgeRows(table, builder, name=vertex_name).add(edges)
        builder.vertex(start)
        if "0" in builder.nodes:
            row = next(row for row in table.rows() if "0" in row.cells)
            raise row.line.error(out_of_range(0, 1, size), "0")
        rows = edges if isinstance(edges, list) else edges.rows()
        add_numbered_vertices(builder, size, rows, [Row(last.line, [start])])
        return [builder.graph(True, start)]


def _pairs(table: Table) -> list[Row]:
    numbers = [(row.line, cell) for row in table.rows() for cell in row.cells][1:-3]
    return [Row(numbers[k][0], [cell for _, cell in numbers[k : k + 2]]) for k in range(0, len(numbers), 2)]
