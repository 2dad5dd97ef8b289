"""The names that people give the columns of a table of edges."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from visualizer.formats.text import narrow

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


def find_columns(cells: Sequence[str], later: Iterable[str], is_first_row: bool) -> Columns | None:
    """What the cells say of the columns, if they are a header. `later` are the cells below them."""
    direction = column_named(cells, "type|directed|类型")
    tail, head = column_named(cells, _TAILS), column_named(cells, _HEADS)
    if tail is not None and head is not None:
        return Columns(tail, head, direction, sure=True)
    guesses = [
        (column_named(cells, first), column_named(cells, second)) for first, second in _WEAK_PAIRS.items()
    ]
    if is_first_row and len(cells) > 1 and (tail == 0 or head == 1 or (head, direction) == (0, 1)):
        guesses.append((0, 1))
    for tail, head in guesses:
        if tail is not None and head is not None:
            below = set(later)
            is_header = below and below.isdisjoint((cells[tail], cells[head]))
            return Columns(tail, head, direction) if is_header else None
    return None


def lists_vertices(cells: Sequence[str]) -> bool:
    """Whether this header is that of a table of nodes, as Gephi exports beside the table of edges."""
    return all(column_named(cells, name) is not None for name in ("id|nodeid|编号", "label|name|名称|标签|x"))
