"""Telling a header or a title from the rows, and the names that people give the columns of edges."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from visualizer.formats.source import Source
from visualizer.formats.text import is_number, narrow, quoted
from visualizer.i18n import Message

from .splitting import COLON, SPACE, Row

_TAILS = "source|src|from|origin|起点|源|源节点|起始节点|起始点|出发地"
_HEADS = "target|tgt|dst|dest|destination|to|终点|目标|目标节点|终止节点|目的地"
_NOUNS = "node|vertex|id|person|user|city|节点|顶点"
# These could as well be the names of vertices.
_WEAK_PAIRS = {"start|begin": "end", "tail": "head", "parent": "child", f"({_NOUNS})[1a]": f"({_NOUNS})[2b]"}
_AFFIXES = re.compile(r"^(node|vertex)(?=..)|(?<=..)(node|vertex|station|city|n)?(id|name|label)?$")
_LONG_WORD = r"[^\W\d]{4}|[^\x00-\u2e7f]"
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
    """Refuse a table with no edges, and note a header that was only a guess."""
    top, is_sure = rows[0], columns is not None and columns.sure
    if not is_sure and lists_vertices(top.cells):
        raise top.error(
            Message(
                "this is a table of nodes, with no edges. "
                "Open the table of edges instead, which has the columns Source and Target."
            )
        )
    if columns and len(rows) == 1:
        raise top.line.error_after(Message("there are no edges below this header. Add a row for each."))
    if columns and not is_sure:
        if column_named(top.cells, "type|weight") in (columns.tail, columns.head):
            raise top.error(Message("this header needs both a Source and a Target. Add the missing column."))
        facts = {"line": top.line.number, "text": quoted(top.line.text.strip())}
        source.note(Message("line {line}, {text}, was taken for a header.", **facts))


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 0, 1, 2… or 1, 2, 3…"""
    return any(cells and all(cell == str(k) for k, cell in enumerate(cells, first)) for first in (0, 1))


def numbers_its_rows(rows: Sequence[Row]) -> bool:
    """Whether a first column with no name counts the rows, as pandas and R write it."""
    top = rows[0].cells
    return len(top) > 2 and not top[0] and counts_up([row.cells[0] for row in rows[1:] if row.cells])


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether it is the one row with words where the others have numbers."""
    if len(row.cells) < 2 or not has_own_words(row, below) or len(row.cells) != len(below[0].cells):
        return False
    is_weighted = bool(row.cells[0]) and all(other.cells[2:] and is_number(other.cells[2]) for other in below)
    return not any(map(is_number, row.cells)) and (is_weighted or _start_with_numbers(below))


def is_remark(row: Row, others: Sequence[Row], separator: str) -> bool:
    """Whether it is a line of words unlike the other rows, of which the first few may be titles too."""
    body, text = others[min(5, len(others) // 3) :], row.line.text.strip(" \t,;")
    widths = {len(other.cells) for other in body}
    is_named_row = len(row.cells) > 2 and len(row.cells) in widths and all(map(is_number, row.cells[1:]))
    if not has_own_words(row, others) or is_named_row:
        return False
    if not is_number(row.cells[0]) and _start_with_numbers(body):
        return True
    has_colon = text[-1] in ":："
    is_alone = len(list(filter(None, row.cells))) == 1
    if separator == SPACE:
        is_unlike = has_colon or (len(widths) == 1 and len(row.cells) not in widths)
    elif separator == COLON:
        is_unlike = is_alone and not has_colon
    else:
        is_unlike = is_alone and (" " in text or 1 not in widths)
    return is_unlike and re.search(_LONG_WORD, text) is not None


def _start_with_numbers(rows: Sequence[Row]) -> bool:
    return all(is_number(cell) for row in rows for cell in row.cells[:2])


def has_own_words(row: Row, others: Sequence[Row]) -> bool:
    """Whether the row has words, and none of them is in another row."""
    words = {cell for cell in row.cells if any(map(str.isalpha, cell)) and cell.lower() not in ("inf", "nan")}
    return bool(words and others) and all(words.isdisjoint(other.cells) for other in others)
