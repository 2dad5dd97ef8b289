"""The last check on a table whose format was guessed: code, prose and stray numbers are never vertices."""

import re
from itertools import islice

from visualizer.errors import PuzzleError
from visualizer.formats.builder import GraphBuilder
from visualizer.formats.resemblance import AS_GRID, OTHER_FORMAT
from visualizer.formats.text import is_number, quoted
from visualizer.i18n import Message

from .splitting import COLON
from .table import Table

_NAMES_LOOKED_AT = 2000
_NO_NAME = re.compile(
    r"""^[!-/:-@\[-`{-~\s]+$             # only punctuation
      | [={}<>";] | \(\) | ^[^(]*\) | \([^)]*$ | ^[\[\\] | ^[^\[]*\]   # code
      | [,:]$ | ^[-*+]\s | ^\d+[.)]$     # a piece of a sentence or of a list
      | ^[-\d.]+[\s,][-\d.\s,]+$         # several numbers""",
    re.VERBOSE,
)
_ID = r"[^\W\d]?|\w{0,8}?[-_.,]?\d+\w?|[^\x00-\u024f]{1,8}"


def check_names(table: Table, builder: GraphBuilder) -> None:
    source = table.source
    if source.options.format or (table.columns and table.columns.sure):
        return
    names = list(islice(builder.nodes, _NAMES_LOOKED_AT))
    is_disjoint = len(builder.nodes) == 2 * len(builder.tails)
    # `b 4` is a vertex and its weight, where `b` is a vertex too.
    stems = {name: re.sub(r"^[\d.]+[ ,]|[ ,][\d.]+$", "", name) for name in names}
    glued = {name for name, stem in stems.items() if stem != name and stem in builder.nodes}
    for name in names:
        is_odd = _NO_NAME.search(name) or (table.separator == COLON and ":" in name)
        is_clause = is_disjoint and len(re.findall(r"\b[a-z]\w+", name)) > 2
        is_glued = name in glued and 3 * len(glued) >= len(names)
        if (is_odd or is_clause or is_glued) and "://" not in name and not _is_quoted(name, source.text):
            message = Message(
                "no format fits this file. As a graph, it would have a vertex {name}.", name=quoted(name)
            )
            raise source.error(message, max(source.text.find(name), 0), OTHER_FORMAT, AS_GRID)


def _is_quoted(name: str, text: str) -> bool:
    return re.search(rf"""["'“] *{re.escape(name).replace('"', '""')} *["'”]""", text) is not None


def check_lists(table: Table, builder: GraphBuilder, vertices: list[str]) -> None:
    """Rows are adjacency lists only if they hang together. `vertices` are their first cells."""
    if not builder.tails and table.separator != COLON:
        raise _refusal(
            table,
            Message("no line here joins two vertices. Write each edge on a line, such as “a b” or “a,b”."),
        )
    if table.source.options.format:
        return
    names, own = list(builder.nodes), set(vertices)
    neighbours = {names[head] for head in set(builder.heads)}
    leaves = neighbours - own
    are_weights = leaves and all(map(is_number, leaves)) and not any(map(is_number, own))
    are_linked = 2 * len(own & neighbours) >= max(len(own) - 1, 1) and (len(own) > 2 or len(leaves) < 6)
    are_ids = all(re.fullmatch(_ID, name) for name in names[:_NAMES_LOOKED_AT])
    are_proper_names = all(name[0].isupper() for name in names) and len(builder.tails) > len(own)
    if are_weights or not (are_linked or are_ids or are_proper_names):
        raise _refusal(
            table, Message("no format fits this file. Its lines are not vertices with their neighbours.")
        )


def _refusal(table: Table, message: Message) -> PuzzleError:
    return table.top_rows[0].line.error(message, "", OTHER_FORMAT, AS_GRID)
