"""A vertex and its neighbours on each row: `a: b c`, `a;b;c`, or n and then `u k v1 … vk`."""

import re
from collections.abc import Iterator
from itertools import islice

from visualizer import limits
from visualizer.formats.builder import GraphBuilder, check_counts, out_of_range
from visualizer.formats.source import Source
from visualizer.formats.text import is_count
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .names import check_lists, check_names
from .splitting import ARROW, COLON, SPACE, split
from .table import Row, Table, counts_up, table_of

_NOBODY = ("-", "—", "∅", "none", "null", "nil", "无")
_WEIGHT = re.compile(r"(?<=\S) ?[(（] *-?[\d.]+ *[)）]")
_BRACKETS = r"\[(.*)\]|\{(.*)\}|\((.*)\)"

Lists = Iterator[tuple[Row, list[str]]]


def read(source: Source) -> list[Puzzle]:
    table = table_of(source)
    table.note_skipped_lines()
    if source.text.count("\n") > limits.EDGES + limits.VERTICES:
        check_counts(0, table.size - limits.VERTICES, table.first_line + limits.EDGES)
    skipped = 1 if has_degrees(table) or starts_with_counts(table) else 0
    rows = islice(table.rows(), skipped, None)
    with GraphBuilder(source) as builder:
        if has_degrees(table):
            lists = _with_degrees(table, rows, builder)
        elif table.separator == COLON:
            lists = _with_colons(table, rows, skipped)
        else:
            lists = ((row, row.cells[:1] + list(filter(None, row.cells[1:]))) for row in rows)
        vertices = []
        for row, (vertex, *neighbours) in lists:
            builder.line = row.line.number
            builder.fan(vertex, neighbours)
            vertices.append(vertex)
        if not has_degrees(table):
            check_names(table, builder)
            check_lists(table, builder, vertices)
            if skipped:
                source.note(Message("line {line} was skipped as counts.", line=table.sample[0].line.number))
        return [builder.graph(builder.direction(table.directed, True), order="listed")]


def starts_with_counts(table: Table) -> bool:
    """Whether the first row counts the rows below it, and is no vertex."""
    if len(table.sample) < 2:
        return False
    first, *rows = table.sample
    if table.separator == COLON:
        return re.fullmatch(r"[\d\s]+|\d+ vertices[^:]*", first.line.text.strip()) is not None
    counts_rows = len(first.cells) <= 2 and first.counts()[:1] == [table.size - 1]
    return counts_rows and counts_up([row.cells[0] for row in rows])


def has_degrees(table: Table) -> bool:
    """Whether a count is followed by rows, most of which give their own number of neighbours."""
    if len(table.sample) < 2 or len(table.sample[0].counts()) != 1:
        return False
    rows = [row.counts() for row in table.sample[1:]]
    fitting = sum(len(row) > 1 and row[1] == len(row) - 2 for row in rows)
    return fitting * 2 > len(rows) and [0, 0] not in rows[1:]


def _with_degrees(table: Table, rows: Iterator[Row], builder: GraphBuilder) -> Lists:
    (size,) = table.sample[0].counts()
    check_counts(size, 0, table.sample[0].line.number)
    first = 0 if any("0" in (row.cells[0], *row.cells[2:]) for row in islice(table.rows(), 1, None)) else 1
    builder.numbered(first, size)
    for row in rows:
        for cell, name in enumerate(row.cells):
            if cell != 1 and not (is_count(name) and int(name) < first + size):
                raise row.error(out_of_range(name, first, first + size - 1), cell)
        degree = max(len(row.cells) - 2, 0)
        if row.counts()[1:2] != [degree]:
            raise row.error(
                Message("the second number must count the neighbours after it. Make it {n}.", n=degree), 1
            )
        vertex, _, *neighbours = map(str, row.counts())
        yield row, [vertex, *neighbours]
    if table.size - 1 != size:
        facts = {"n": size, "found": table.size - 1}
        table.source.note(Message("the count gives {n:,} vertices, but {found:,} have a row.", **facts))


def _with_colons(table: Table, rows: Iterator[Row], skipped: int) -> Lists:
    listed = "\n".join(rest for row in table.sample for rest in row.cells[1:])
    # In `Vertex 0: 1 2` the word is no part of the name.
    word = re.match(r"(vertex|node) (?=\S)", table.sample[-1].cells[0], re.IGNORECASE)
    prefix = word[0] if word and word[0] not in listed else ""
    vertices = {row.cells[0].removeprefix(prefix) for row in islice(table.rows(), skipped, None)}
    names_have_spaces = bool(re.search("[,，、;；]", listed)) or any(" " in vertex for vertex in vertices)
    for row in rows:
        if " " in row.cells[0] and not re.search("[:：]", row.line.text):
            raise row.error(Message("this line has no colon like the others. Add one after the vertex."))
        rest, weights = _WEIGHT.subn("", "".join(row.cells[1:]))
        if weights:
            table.source.note_weights()
        names = _neighbours(
            rest[1:-1] if re.fullmatch(_BRACKETS, rest) else rest, vertices, names_have_spaces
        )
        neighbours = [name for name in names if name in vertices or name.lower() not in ("", *_NOBODY)]
        yield row, [row.cells[0].removeprefix(prefix), *neighbours]


def _neighbours(text: str, vertices: set[str], names_have_spaces: bool) -> list[str]:
    for separator in (ARROW, ",", ";", "\t") if re.search("->|→", text) else (",", ";", "\t"):
        if re.search("[>→,，、;；\t]", text) and len(cells := split(text, separator)) > 1:
            return cells
    words = split(text.rstrip(",，"), SPACE)
    is_one_name = (
        names_have_spaces and len(words) > 1 and not vertices.issuperset(words) and text[0] not in "\"'"
    )
    return [text] if is_one_name or text in vertices else words
