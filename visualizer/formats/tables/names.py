"""The checks on a table whose format was guessed: code, prose and stray numbers are never vertices."""

import re
from itertools import islice

from visualizer.errors import PuzzleError
from visualizer.formats.builder import GraphBuilder
from visualizer.formats.resemblance import AS_GRID, OTHER_FORMAT, SECTIONS, is_wordy
from visualizer.formats.source import Source
from visualizer.formats.text import is_count, is_number, quoted
from visualizer.i18n import Message

from .splitting import COLON, SPACE
from .table import Table

_NO_LISTS = Message("no format fits this file. Its lines are not vertices with their neighbours.")
_MARKS = "-+*.:)"
_NAMES_LOOKED_AT = 2000
_NO_NAME = re.compile(
    r"""^[!-/:-@\[-`{-~\s]+$             # only punctuation
      | [={}<>";`] | \(\) | ^[^(]*\) | \([^)]*$ | ^[\[\\$*] | ^[^\[]*\]   # code
      | [,:]$ | ^[-*+]\s | ^\d+[.)]$     # a piece of a sentence or of a list
      | ^[-\d.]+[\s,][-\d.\s,]+$         # several numbers""",
    re.VERBOSE,
)
_ID = r"[^\W\d]?|\w{0,8}?[-_.,]?\d+\w?|[^\x00-\u024f]{1,8}"


def check_names(table: Table, builder: GraphBuilder) -> None:
    """Refuse a graph with a vertex that looks like a piece of code, of a sentence or of a row."""
    source = table.source
    if source.options.format or (table.columns and table.columns.sure):
        return
    names = list(islice(builder.nodes, _NAMES_LOOKED_AT))
    is_disjoint = len(builder.nodes) == 2 * len(builder.tails)
    # `b 4` or `b:4` is a vertex and its weight, where `b` is a vertex too.
    stems = {name: re.sub(r"^[\d.]+[ ,]|[ ,:][\d.]+$", "", name) for name in names}
    glued = {name for name, stem in stems.items() if stem != name and stem in builder.nodes}
    for name in names:
        is_odd = _NO_NAME.search(name) or (table.separator == COLON and ":" in name)
        lower_case_words = len(re.findall(r"(?<!\S)[a-z]\w+", name))
        is_clause = lower_case_words > (2 if is_disjoint else 4)
        is_glued = name in glued and 3 * len(glued) >= len(names)
        if (is_odd or is_clause or is_glued) and "://" not in name and not _is_quoted(name, source.text):
            raise _no_vertex(name, source)
    are_words = all(name.isalpha() for name in names) and any(
        re.fullmatch("[a-z]{3,}", name) for name in names
    )
    if is_disjoint and are_words and len(names) > 2 and table.separator == SPACE:
        source.note(Message("no name comes twice, so these words may be no graph."))


def _no_vertex(name: str, source: Source) -> PuzzleError:
    message = Message(
        "no format fits this file. As a graph, it would have a vertex {name}.", name=quoted(name)
    )
    return source.error(message, max(source.text.find(name), 0), OTHER_FORMAT, AS_GRID)


def _is_quoted(name: str, text: str) -> bool:
    return re.search(rf"""["'“] *{re.escape(name).replace('"', '""')} *["'”]""", text) is not None


def check_lists(table: Table, builder: GraphBuilder, vertices: list[str]) -> None:
    """Rows are adjacency lists only if they hang together. `vertices` are their first cells."""
    if table.source.options.format:
        return
    check_names(table, builder)
    names, own = list(builder.nodes), set(vertices)
    first_names = names[:_NAMES_LOOKED_AT]
    neighbours = {names[head] for head in set(builder.heads)}
    leaves = neighbours - own
    if table.separator != COLON:
        _check_numbers(table, builder, own)
    # Among words, numbers are weights or counts. Nor is `-1` or `1.` the vertex 1.
    numbers = set(filter(is_number, names))
    are_words = not any(map(is_number, vertices[1:] or vertices))
    has_stray_numbers = numbers and are_words and (numbers >= leaves or vertices[0] in numbers)
    is_marked = 2 * len(leaves & {vertex.strip(_MARKS) for vertex in own}) > len(leaves)

    are_linked = 2 * len(own & neighbours) >= max(len(own) - 1, 1) and (len(own) > 2 or len(leaves) < 6)
    are_ids = all(re.fullmatch(_ID, name) for name in first_names)
    is_one_phrase = len(vertices) == 1 and table.separator == SPACE
    are_capitalized = all(name[0].isupper() for name in names) and not is_one_phrase
    are_names = are_linked or are_ids or (are_capitalized and len(builder.tails) > len(own))
    is_prose = table.separator == SPACE and len(leaves) > len(own) and is_wordy(" ".join(first_names))
    is_one_column = not neighbours and table.separator != COLON
    if has_stray_numbers or is_marked or is_prose or is_one_column or not are_names:
        raise table.sample[0].line.error(_NO_LISTS, "", OTHER_FORMAT, AS_GRID)


def _check_numbers(table: Table, builder: GraphBuilder, vertices: set[str]) -> None:
    """Refuse rows of numbers that are no lists: they end in a mark such as -1, or name a neighbour twice."""
    rows = [row for row in table.sample if len(row.cells) > 1 and is_count(row.cells[0])]
    last_cells = {row.cells[-1] for row in rows[1:]}
    if len(last_cells) == 1 and last_cells.isdisjoint(vertices):
        [mark] = last_cells
        if mark.startswith("-") or (mark == "0" and len(rows) > 2):
            raise _no_vertex(mark, table.source)
    for row in rows:
        neighbours = list(filter(None, row.cells[1:]))
        if len(set(neighbours)) < len(neighbours):
            if builder.is_symmetric():
                return  # parallel edges, listed at both ends
            raise row.line.error(_NO_LISTS, "", OTHER_FORMAT, AS_GRID)


def check_sections(table: Table) -> None:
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
