"""The classic graph file: n, directed pairs, `0 0` and the start, separated by any white space."""

from collections.abc import Iterator

from visualizer.errors import PuzzleError
from visualizer.formats.builder import GraphBuilder, out_of_range
from visualizer.formats.grids import split_titles
from visualizer.formats.source import Line, Source, is_count, quoted
from visualizer.i18n import Message
from visualizer.kinds.graph.rules import Graph

from .bulk import NUMBERED_ENDS, Bulk

_NO_END = Message(
    "the edges must end with “0 0”, and then the start. "
    "Add them, or use --format counted for a count and edges alone."
)


def read(source: Source) -> list[Graph]:
    titles = split_titles(source)[0]
    for title in titles:
        source.note_title(*title)
    with GraphBuilder(source) as builder:
        bulk, between_edges = Bulk(builder, NUMBERED_ENDS, builder.known), False
        lines = source.lines(
            False, titles[-1].number + 1 if titles else 1, lambda chunk: between_edges and bulk.add(chunk)
        )
        numbers = _numbers(lines)
        line, _, size = next(numbers, (Line(1, ""), 0, 0))
        builder.line = line.number
        builder.numbered(1, size)

        def vertex(line: Line, index: int, value: int) -> str:
            builder.line = line.number
            if not 1 <= value <= size:
                raise _at_word(out_of_range(value, 1, size), line, index)
            return str(value)

        for tail in numbers:
            between_edges = False
            if (head := next(numbers, None)) is None:
                raise source.error_at_end(_NO_END)
            if tail[2] == head[2] == 0:
                break
            builder.edge(vertex(*tail), vertex(*head))
            between_edges = True
        else:
            raise source.error_at_end(_NO_END)
        if (last := next(numbers, None)) is None:
            raise source.error_at_end(Message("the start is missing. Add a vertex after “0 0”."))
        start = vertex(*last)
        if extra := next(numbers, None):
            raise _at_word(Message("nothing belongs after the start. Remove this."), *extra[:2])
        return [builder.graph(True, start)]


def _numbers(lines: Iterator[Line]) -> Iterator[tuple[Line, int, int]]:
    """Each number with its line and its place among that line's words."""
    for line in lines:
        for index, word in enumerate(_words(line)):
            if not is_count(word):
                message = Message("{word} is no vertex number. Use whole numbers only.", word=quoted(word))
                raise _at_word(message, line, index)
            yield line, index, int(word)


def _words(line: Line) -> list[str]:
    return line.text.partition("#")[0].partition("//")[0].replace(",", " ").split()


def _at_word(message: Message, line: Line, index: int) -> PuzzleError:
    start = end = 0
    for word in _words(line)[: index + 1]:
        start = line.text.index(word, end)
        end = start + len(word)
    return PuzzleError(message, line.number, start + 1)
