"""The ways in which programs write a graph down, and name its vertices."""

from collections.abc import Callable
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple

from visualizer.i18n import Message

Vertex = int | str
Adjacency = dict[Any, list[Any]]

# Letters go on with ideographs, since a program may rely on a name being one character.
_FIRST_IDEOGRAPH = 0x4E00


class Naming(NamedTuple):
    """The first vertex's name tells the rest: 0, 1, "0", "1", "A" or "a"."""

    first: Vertex

    @property
    def is_numeric(self) -> bool:
        return isinstance(self.first, int)

    def names(self, count: int) -> list[Vertex]:
        if isinstance(self.first, int):
            return list(range(self.first, self.first + count))
        if self.first.isdigit():
            return list(map(str, Naming(int(self.first)).names(count)))
        letters = ascii_uppercase if self.first.isupper() else ascii_lowercase
        return [letters[k] if k < len(letters) else chr(_FIRST_IDEOGRAPH + k) for k in range(count)]

    def table(self, value: str) -> str:
        """Python for a list or a dict that holds this value for each vertex."""
        if not self.is_numeric:
            return f"dict.fromkeys(vertices, {value})"
        return f"[{value}] * (n + 1)" if self.first else f"[{value}] * n"


FROM_ZERO, FROM_ONE, LETTERS = Naming(0), Naming(1), Naming("A")


class Layout(NamedTuple):
    description: Message
    convert: Callable[[Adjacency], object]
    needs_numbers: bool = False


def _rows(lists: Adjacency) -> list[list[Any]]:
    """If the vertices count from 1, row 0 is left empty."""
    return [lists.get(u, []) for u in range(max(lists) + 1)]


def _matrix(lists: Adjacency) -> list[list[int]]:
    names = list(lists) if isinstance(max(lists), str) else range(max(lists) + 1)
    return [[int(v in lists.get(u, ())) for v in names] for u in names]


def _edges(lists: Adjacency) -> list[tuple[Any, Any]]:
    return [(u, v) for u in lists for v in lists[u]]


def _weighted(lists: Adjacency) -> Adjacency:
    return {u: [(v, 1) for v in lists[u]] for u in lists}


LAYOUTS = {
    "dict": Layout(Message("a dict of lists"), dict),
    "lists": Layout(Message("a list of lists"), _rows, needs_numbers=True),
    "matrix": Layout(Message("an adjacency matrix"), _matrix),
    "sets": Layout(Message("a dict of sets"), lambda lists: {u: set(lists[u]) for u in lists}),
    "pairs": Layout(Message("a dict of (neighbour, weight) pairs, each of weight 1"), _weighted),
    "dicts": Layout(
        Message("a dict of dicts, each edge of weight 1"),
        lambda lists: {u: dict.fromkeys(lists[u], 1) for u in lists},
    ),
    "lists of pairs": Layout(
        Message("lists of (neighbour, weight) pairs, each of weight 1"),
        lambda lists: _rows(_weighted(lists)),
        needs_numbers=True,
    ),
    "edges": Layout(Message("a list of edges"), _edges),
}


def layouts_like(example: object) -> list[str]:
    """The layouts that the student's own graph could be in. Empty if it tells nothing."""
    rows = list(example.values()) if isinstance(example, dict) else example
    if not isinstance(rows, list) or not any(rows) or not all(map(_is_row, rows)):
        return []
    row = next(filter(None, rows))
    has_pairs = isinstance(next(iter(row)), tuple | list)
    if isinstance(example, dict):
        if isinstance(row, dict):
            return ["dicts"]
        return ["pairs" if has_pairs else "sets" if isinstance(row, set) else "dict"]
    if has_pairs:
        return ["lists of pairs"]
    if all(len(row) == len(rows) for row in rows):
        return ["matrix"]
    return ["edges", "lists"] if all(len(row) == 2 for row in rows) else ["lists"]


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple | set | dict)


def namings_like(vertices: list[Any]) -> list[Naming]:
    """The namings that go with the student's own vertices, the likeliest first."""
    if not vertices:
        return [FROM_ONE, FROM_ZERO, LETTERS]
    if all(isinstance(vertex, int) for vertex in vertices):
        return [FROM_ZERO, FROM_ONE] if 0 in vertices else [FROM_ONE, FROM_ZERO]
    first = str(vertices[0])
    if first.isdigit():
        return [Naming("1"), Naming("0")]
    return [Naming("a") if first.islower() else LETTERS]
