"""The names that people give the columns of a table of edges."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from visualizer.formats.source import narrow

_TAILS = {"source", "src", "from", "origin", "起点", "源", "源节点", "起始节点", "起始点", "出发地"}
_HEADS = {
    "target",
    "tgt",
    "dst",
    "dest",
    "destination",
    "to",
    "终点",
    "目标",
    "目标节点",
    "终止节点",
    "目的地",
}
# These could as well be the names of vertices.
_WEAK_PAIRS = [
    ("start", "end"),
    ("tail", "head"),
    ("parent", "child"),
    ("begin", "end"),
    *(
        (f"{word}1", f"{word}2")
        for word in ("node", "vertex", "id", "person", "user", "city", "节点", "顶点")
    ),
    *((f"{word}a", f"{word}b") for word in ("node", "vertex")),
]
_AFFIXES = re.compile(r"^(node|vertex)(?=..)|(?<=..)(node|vertex|station|city|n)?(id|name|label)?$")


class Columns(NamedTuple):
    tail: int
    head: int
    direction: int | None
    sure: bool


def plain(cell: str) -> str:
    return "".join(filter(str.isalnum, narrow(cell[:60]).casefold()))


def find_columns(cells: Sequence[str], later: Iterable[str], first: bool) -> Columns | None:
    """What the cells say of the columns, if they are a header. `later` are the cells below them."""
    names = list(map(plain, cells))
    direction = next((i for i, name in enumerate(names) if name in ("type", "directed", "类型")), None)
    tail, head = _find(names, _TAILS), _find(names, _HEADS)
    if tail is not None and head is not None:
        return Columns(tail, head, direction, sure=True)
    guesses = [(names.index(a), names.index(b)) for a, b in _WEAK_PAIRS if a in names and b in names]
    if first and len(cells) > 1 and (tail == 0 or head == 1 or (head == 0 and direction == 1)):
        guesses.append((0, 1))
    for tail, head in guesses[:1]:
        below = set(later)
        if below and below.isdisjoint((cells[tail], cells[head])):
            return Columns(tail, head, direction, sure=False)
    return None


def _find(names: list[str], known: set[str]) -> int | None:
    for spellings in (names, [_AFFIXES.sub("", name) for name in names]):
        for index, name in enumerate(spellings):
            if name in known:
                return index
    return None


def lacks_an_end(cells: Sequence[str], columns: Columns) -> bool:
    """Whether a column that was guessed to hold vertices is known to hold something else."""
    return any(plain(cells[column]) in ("type", "weight") for column in (columns.tail, columns.head))


def lists_vertices(cells: Sequence[str]) -> bool:
    """Whether this header is that of a table of nodes, as Gephi exports beside the table of edges."""
    names = set(map(plain, cells[:100]))
    described = not names.isdisjoint(("label", "name", "名称", "标签")) or {"x", "y"} <= names
    return described and not names.isdisjoint(("id", "nodeid", "编号"))
