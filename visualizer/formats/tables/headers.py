"""The header of a table of edges, and the names that people give its columns."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from visualizer.formats.checks import check_columns
from visualizer.formats.source import Source
from visualizer.formats.text import narrow, quoted
from visualizer.i18n import Message

from .splitting import Row

_TAILS = "source|src|from|origin|起点|源|源节点|起始节点|起始点|出发地"
_HEADS = "target|tgt|dst|dest|destination|to|终点|目标|目标节点|终止节点|目的地"
_NOUNS = "node|vertex|id|person|user|city|节点|顶点"
# These could as well be the names of vertices.
_WEAK_PAIRS = {"start|begin": "end", "tail": "head", "parent": "child", f"({_NOUNS})[1a]": f"({_NOUNS})[2b]"}
_AFFIXES = re.compile(r"^(node|vertex)(?=..)|(?<=..)(node|vertex|station|city|n)?(id|name|label)?$")
WEIGHTS = "weight|cost|distance|length|value|w|权重|权值|距离"


class Columns(NamedTuple):
    tail: int = 0
    head: int = 1
    direction: int | None = None
    sure: bool = False


def column_named(cells: Sequence[str], pattern: str) -> int | None:
    """The first column with such a name, whatever its letter case and punctuation.

    >>> column_named(["Id", "Source_Node"], "source")
    1
    """
    names = ["".join(filter(str.isalnum, narrow(cell[:60]).casefold())) for cell in cells[:100]]
    spellings = [*enumerate(names), *enumerate(_AFFIXES.sub("", name) for name in names)]
    return next((index for index, name in spellings if re.fullmatch(pattern, name)), None)


def find_columns(cells: Sequence[str], below: Iterable[list[str]], is_first_row: bool) -> Columns | None:
    """What the cells say of the columns, if they are a header."""
    direction = column_named(cells, "type|directed|类型")
    tail, head = column_named(cells, _TAILS), column_named(cells, _HEADS)
    if tail is not None and head is not None:
        return Columns(tail, head, direction, sure=True)
    guesses = [
        (column_named(cells, first), column_named(cells, second)) for first, second in _WEAK_PAIRS.items()
    ]
    lacks_source = head == 0 and column_named(cells, "type|weight") == 1
    if is_first_row and len(cells) > 1 and (tail == 0 or head == 1 or lacks_source):
        guesses.append((0, 1))
    for tail, head in guesses:
        if tail is not None and head is not None:
            later = {cell for row in below for cell in row}
            are_vertices = cells[tail] in later or cells[head] in later
            return Columns(tail, head, direction) if later and not are_vertices else None
    return None


def lists_vertices(cells: Sequence[str]) -> bool:
    """Whether this header is that of a table of nodes, as Gephi exports beside the table of edges."""
    return all(column_named(cells, name) is not None for name in ("id|nodeid|编号", "label|name|名称|标签|x"))


def check_header(source: Source, rows: Sequence[Row], columns: Columns | None) -> None:
    """Refuse a table with no edges, and note a header that was a guess or has unknown columns."""
    top, is_sure = rows[0], columns is not None and columns.sure
    if not is_sure and lists_vertices(top.cells):
        message = Message(
            "this is a table of nodes, with no edges. "
            "Open the table of edges instead, which has the columns Source and Target."
        )
        raise top.error(message)
    if not columns:
        return
    if len(rows) == 1:
        raise top.line.error_after(Message("there are no edges below this header. Add a row for each."))
    if not is_sure:
        if column_named(top.cells, "type|weight") in (columns.tail, columns.head):
            raise top.error(Message("this header needs both a Source and a Target. Add the missing column."))
        facts = {"line": top.line.number, "text": quoted(top.line.text.strip())}
        source.note(Message("line {line}, {text}, was taken for a header.", **facts))
    known = (*columns[:3], column_named(top.cells, WEIGHTS))
    unknown = [name for index, name in enumerate(top.cells) if name and index not in known]
    is_guess = not is_sure and not source.options.format
    ends = [row.cells[columns.tail :] for row in rows[1:]] if is_guess else []
    check_columns(source, top.line, unknown, ends)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 0, 1, 2… or 1, 2, 3…"""
    return any(cells and all(cell == str(k) for k, cell in enumerate(cells, first)) for first in (0, 1))
