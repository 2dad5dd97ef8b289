"""Reads adjacency lists: `a: b c`, `a;b;c`, or n and then `u k v1 … vk`."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from visualizer import limits
from visualizer.formats import checks
from visualizer.formats.checks import check_counts
from visualizer.formats.source import Source
from visualizer.formats.text import is_count, is_number
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .builder import GraphBuilder, vertex_name
from .counted import add_numbered_vertices
from .splitting import ARROW, COLON, SPACE, Row, cells_in, split
from .table import TextTable, counts_up, table_of

_NOBODY = ("-", "—", "∅", "none", "null", "nil", "无")
_WEIGHT = re.compile(r"(?<=\S) ?[(（] *-?[\d.]+ *[)）]")
_BRACKETS = r"\[(.*)\]|\{(.*)\}|\((.*)\)"
_NAMES_LOOKED_AT = 2000


def read(source: Source) -> list[Puzzle]:
    table = body = table_of(source).with_notes()
    if source.text.count("\n") > limits.EDGES + limits.VERTICES:
        check_counts(0, table.size - limits.VERTICES, table.first_line + limits.EDGES)
    is_counted = has_degrees(table)
    counts = []
    if is_counted or starts_with_counts(table) or table.columns:
        body, counts = table.without(1), table.sample[0].counts()
        if len(counts) != 1:
            source.note_title(table.sample[0].line)
    with GraphBuilder(source) as builder:
        vertices = []
        rows = map(_without_degree, body) if is_counted else body
        for line, (vertex, *neighbours) in _with_colons(body) if table.separator == COLON else rows:
            builder.line = line.number
            builder.fan(vertex, list(filter(None, neighbours)))
            vertices.append(vertex)
        if is_counted:
            checks.check_vertex_count(source, counts[0], len(vertices))
            add_numbered_vertices(
                builder, counts[0], (Row(line, [cell]) for line, cells in body for cell in cells)
            )
        elif source.is_guess:
            _check_lists(table, builder, vertices)
        if len(counts) == 1:
            checks.check_vertex_count(source, counts[0], len(builder.nodes))
        return [builder.graph(builder.direction(table.directed, True), order="listed")]


def starts_with_counts(table: TextTable) -> bool:
    """Whether the first row counts or lists the vertices, each of which starts a row below it."""
    first, *rows = table.sample
    if table.separator == COLON:
        return bool(rows and re.fullmatch(r"[\d\s]+|\d+ vertices[^:]*", first.line.text.strip()))
    if not 0 < len(first.counts()) <= 2:
        is_long = len(set(first.cells)) == len(rows) > (3 if first.counts() else 2)  # unlike a weighted edge
        return is_long and first.cells == [row.cells[0] for row in rows]
    size = first.counts()[0]
    vertices = [row.cells[0] for row in takewhile(lambda row: len(row.cells) == 1, rows)]
    if size != len(vertices) and size == table.size - 1:
        vertices = [row.cells[0] for row in rows]
    elif size != len(vertices):
        return False
    widths = {len(row.cells) for row in rows}
    may_have_weights = len(first.cells) == 2 or not set(cells_in(rows)) <= set(vertices)
    are_edges = widths == {2} or (widths == {3} and may_have_weights)
    are_distinct = len(vertices) > 1 and len(set(vertices)) == len(vertices)
    are_named = not any(map(is_count, vertices))
    return are_distinct and (counts_up(vertices) or are_named) and not are_edges


def has_degrees(table: TextTable) -> bool:
    """Whether a count is followed by rows, most of which give their own number of neighbours."""
    size, *rows = (row.counts() for row in table.sample)
    if not rows or len(size) != 1 or table.size - 1 > size[0]:
        return False
    fitting = sum(len(row) > 1 and row[1] == len(row) - 2 for row in rows)
    has_end_mark = [0, 0] in rows[1:]  # as a classic file has
    return 2 * fitting > len(rows) and not has_end_mark


def _without_degree(row: Row) -> Row:
    degree = max(len(row.cells) - 2, 0)
    if row.counts()[1:2] != [degree]:
        message = Message("the second number must count the neighbours after it. Make it {n}.", n=degree)
        raise row.error(message, 1)
    return Row(row.line, list(map(vertex_name, row.cells[:1] + row.cells[2:])))


def _with_colons(table: TextTable) -> Iterator[Row]:
    listed = "\n".join(rest for row in table.sample for rest in row.cells[1:])
    # In `Vertex 0: 1 2` the word is no part of the name.
    word = re.match(r"(vertex|node) (?=\S)", table.sample[-1].cells[0], re.IGNORECASE)
    prefix = word[0] if word and word[0] not in listed else ""
    vertices = {row.cells[0].removeprefix(prefix) for row in table}
    names_have_spaces = bool(re.search("[,，、;；]", listed)) or any(" " in vertex for vertex in vertices)
    for row in table:
        if " " in row.cells[0] and not re.search("[:：]", row.line.text):
            raise row.error(Message("this line has no colon like the others. Add one after the vertex."))
        rest, weights = _WEIGHT.subn("", "".join(row.cells[1:]))
        if weights:
            table.source.note_weights()
        if re.fullmatch(_BRACKETS, rest):
            rest = rest[1:-1]
        names = _neighbours(rest, vertices, names_have_spaces)
        neighbours = [name for name in names if name in vertices or name.lower() not in ("", *_NOBODY)]
        yield Row(row.line, [row.cells[0].removeprefix(prefix), *neighbours])


def _neighbours(text: str, vertices: set[str], names_have_spaces: bool) -> list[str]:
    for separator in (ARROW, ",", ";", "\t") if re.search("->|→", text) else (",", ";", "\t"):
        if re.search("[>→,，、;；\t]", text) and len(cells := split(text, separator)) > 1:
            return cells
    words = split(text.rstrip(",，"), SPACE)
    is_one_name = (
        names_have_spaces and len(words) > 1 and not vertices.issuperset(words) and text[0] not in "\"'"
    )
    return [text] if is_one_name or text in vertices else words


def _check_lists(table: TextTable, builder: GraphBuilder, vertices: list[str]) -> None:
    """Refuse rows that do not hang together as adjacency lists. `vertices` are their first cells."""
    source, names, own = table.source, list(builder.nodes), set(vertices)
    neighbours = {names[head] for head in set(builder.heads)}
    leaves = neighbours - own
    checks.check_names(source, builder.nodes, len(builder.tails))
    rows = [row.cells for row in table.sample if row.cells[1:] and is_count(row.cells[0])]
    mark, *other_endings = {row[-1] for row in rows[1:]} or {""}
    if not other_endings and mark in leaves and (mark[0] == "-" or (mark == "0" and len(rows) > 2)):
        raise checks.no_format(source, mark)  # it ends every row
    lists = [list(filter(None, row[1:])) for row in rows]
    has_repeats = any(len(set(row)) < len(row) for row in lists) and not builder.is_symmetric()
    # Among words, numbers are weights or counts. Nor is `-1` or `1.` the vertex 1.
    numbers = set(filter(is_number, names))
    are_words = not any(map(is_number, vertices[1:] or vertices))
    has_stray_numbers = numbers and are_words and (numbers >= leaves or vertices[0] in numbers)
    is_marked = 2 * len(leaves & {vertex.strip("-+*.:)") for vertex in own}) > len(leaves)

    are_linked = 2 * len(own & neighbours) >= max(len(own) - 1, 1) and (len(own) > 2 or len(leaves) < 6)
    are_ids = all(re.fullmatch(checks.ID, name) for name in islice(names, _NAMES_LOOKED_AT))
    is_spaced = table.separator == SPACE
    are_capitalized = all(name[0].isupper() for name in names) and not (is_spaced and len(vertices) == 1)
    are_names = are_linked or are_ids or (are_capitalized and len(builder.tails) > len(own))
    is_one_column = not neighbours and table.separator != COLON
    if has_repeats or has_stray_numbers or is_marked or is_one_column or not are_names:
        raise checks.no_format(source)
