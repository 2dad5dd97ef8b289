"""The classic graph file: n, directed pairs, `0 0` and the start, separated by any white space."""

import re
from collections.abc import Iterator

from visualizer.formats.builder import GraphBuilder, out_of_range
from visualizer.formats.grids import split_titles
from visualizer.formats.source import Line, Source
from visualizer.formats.text import is_count, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle
from visualizer.notes import Alternative

from .bulk import NUMBERED_ENDS, Bulk
from .table import Row

_NO_END = Message("the edges must end with “0 0”, and then the start. Add them.")
_AS_COUNTED = Alternative(Message("a count and edges alone"), format="counted")


def words_of(text: str) -> list[str]:
    return re.sub(r"(#|//).*", "", text).replace(",", " ").replace(";", " ").split()


def read(source: Source) -> list[Puzzle]:
    titles = split_titles(source)[0]
    for title in titles:
        source.note_title(title)
    with GraphBuilder(source) as builder:
        bulk, is_between_edges = Bulk(builder, NUMBERED_ENDS, builder.known), False
        first_line = titles[-1].number + 1 if titles else 1
        numbers = _numbers(
            source.lines(False, first_line, lambda chunk: is_between_edges and bulk.add(chunk))
        )

        def vertex(value: int, row: Row, cell: int) -> str:
            builder.line = row.line.number
            if not 1 <= value <= size:
                raise row.error(out_of_range(value, 1, size), cell)
            return str(value)

        size = next(numbers, [0])[0]
        builder.numbered(1, size)
        for tail in numbers:
            is_between_edges = False
            head = next(numbers, None)
            if head is None or tail[0] == head[0] == 0:
                break
            builder.edge(vertex(*tail), vertex(*head))
            is_between_edges = True
        else:
            head = None
        if head is None:
            raise source.error(_NO_END, len(source.text.rstrip()), _AS_COUNTED)
        if (start := next(numbers, None)) is None:
            raise source.error_at_end(Message("the start is missing. Add a vertex after “0 0”."))
        for _, row, cell in numbers:
            raise row.error(Message("nothing belongs after the start. Remove this."), cell)
        return [builder.graph(True, vertex(*start))]


def _numbers(lines: Iterator[Line]) -> Iterator[tuple[int, Row, int]]:
    """Each number, with its row and its place in that."""
    for line in lines:
        row = Row(line, words_of(line.text))
        for cell, word in enumerate(row.cells):
            if not is_count(word):
                raise row.error(
                    Message("{word} is no vertex number. Use whole numbers only.", word=quoted(word)), cell
                )
            yield int(word), row, cell
