"""A vertex and its neighbours on each row: `a: b c`, `a;b;c`, or n and then `u k v1 … vk`."""

import re
from collections.abc import Iterator
from itertools import islice

from visualizer import limits
from visualizer.formats.builder import GraphBuilder, check_counts, out_of_range
from visualizer.formats.source import Source, is_count
from visualizer.i18n import Message
from visualizer.kinds.graph.rules import Graph

from .splitting import ARROW, COLON, SPACE, split
from .table import Row, Table

_NOBODY = ("-", "—", "∅", "none", "null", "nil", "无")
_LEAD = re.compile(r"(vertex|node) (?=\S)", re.IGNORECASE)
_WEIGHT = re.compile(r"(?<=\S) ?[(（] *-?[\d.]+ *[)）]")


def read(source: Source) -> list[Graph]:
    table = Table(source)
    table.note_header()
    if source.text.count("\n") > limits.EDGES + limits.VERTICES:
        check_counts(0, table.size - limits.VERTICES, table.first_line + limits.EDGES)
    with GraphBuilder(source) as builder:
        for row, (vertex, *neighbours) in (
            _with_degrees(table, builder) if has_degrees(table) else _lists(table)
        ):
            builder.line = row.line.number
            builder.fan(vertex, neighbours)
        if not builder.tails and table.separator != COLON and not has_degrees(table):
            raise source.error_at_end(
                Message("no line here joins two vertices. Write each edge on a line, such as “a b” or “a,b”.")
            )
        return [builder.graph(table.directed(True), order="listed")]


def has_degrees(table: Table) -> bool:
    """Whether a count is followed by rows, most of which give their own number of neighbours."""
    if len(table.sample) < 2 or len(table.sample[0].counts()) != 1:
        return False
    rows = [row.counts() for row in table.sample[1:]]
    fitting = sum(len(row) > 1 and row[1] == len(row) - 2 for row in rows)
    return fitting * 2 > len(rows) and [0, 0] not in rows[1:]


def _with_degrees(table: Table, builder: GraphBuilder) -> Iterator[tuple[Row, list[str]]]:
    header = table.sample[0]
    (size,) = header.counts()
    check_counts(size, 0, header.line.number)
    first = 0 if any("0" in (row.cells[0], *row.cells[2:]) for row in islice(table.rows(), 1, None)) else 1
    builder.numbered(first, size)
    for row in islice(table.rows(), 1, None):
        for cell, name in enumerate(row.cells):
            if cell != 1 and not (is_count(name) and int(name) < first + size):
                raise row.error(out_of_range(name, first, first + size - 1), cell)
        if row.counts()[1:2] != [len(row.cells) - 2]:
            message = Message(
                "the second number must count the neighbours after it. Make it {n}.",
                n=max(len(row.cells) - 2, 0),
            )
            raise row.error(message, 1)
        vertex, _, *neighbours = map(str, row.counts())
        yield row, [vertex, *neighbours]
    if table.size - 1 != size:
        table.source.note(
            Message("the count gives {n:,} vertices, but {found:,} have a row.", n=size, found=table.size - 1)
        )


def _lists(table: Table) -> Iterator[tuple[Row, list[str]]]:
    if table.separator != COLON:
        for row in table.rows():
            yield row, row.cells[:1] + [cell for cell in row.cells[1:] if cell]
        return
    # In `Vertex 0: 1 2` the word is no part of the name.
    word = _LEAD.match(table.sample[-1].cells[0])
    repeated = word and any(word[0] in rest for row in table.sample for rest in row.cells[1:])
    lead = word[0] if word and not repeated else ""
    vertices = {row.cells[0].removeprefix(lead) for row in table.rows()}
    spaced_names = any(" " in vertex for vertex in vertices)
    commas = any(re.search("[,，、;；]", rest) for row in table.sample for rest in row.cells[1:])
    for index, row in enumerate(table.rows()):
        if len(row.cells) == 1 and not re.search("[:：]", row.line.text):
            if index == 0 and re.fullmatch(r"[\d\s]+|\d+ vertices.*", row.cells[0]) and len(table.sample) > 1:
                table.source.note(Message("line {line} was skipped as counts.", line=row.line.number))
                vertices.discard(row.cells[0])
                spaced_names = any(" " in vertex for vertex in vertices)
                continue
            if " " in row.cells[0]:
                raise row.error(Message("this line has no colon like the others. Add one after the vertex."))
        rest, weights = _WEIGHT.subn("", "".join(row.cells[1:]))
        if weights:
            table.source.note_weights()
        if rest[:1] + rest[-1:] in ("[]", "{}", "()"):
            rest = rest[1:-1]
        names = _neighbours(rest, vertices, commas or spaced_names)
        yield (
            row,
            [
                row.cells[0].removeprefix(lead),
                *(name for name in names if name in vertices or name.lower() not in _NOBODY),
            ],
        )


def _neighbours(text: str, vertices: set[str], names_have_spaces: bool) -> list[str]:
    names = (
        [name for part in split(text, ARROW) for name in part.split("\t")]
        if "->" in text or "→" in text
        else []
    )
    for marks in (",，、", ";；", "\t"):
        if not names and any(mark in text for mark in marks) and len(cells := split(text, marks[0])) > 1:
            names = cells
    if not names:
        words = split(text.rstrip(",，"), SPACE)
        whole = (
            names_have_spaces and len(words) > 1 and not vertices.issuperset(words) and text[0] not in "\"'"
        )
        names = [text] if whole or text in vertices else words
    return [name for name in names if name.strip()]
