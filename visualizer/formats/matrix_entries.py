"""The entries of an adjacency matrix, in a table, a literal or a Pajek file."""

import re
from collections.abc import Sequence
from itertools import chain, compress
from typing import NamedTuple

from visualizer.i18n import Message

from .builder import GraphBuilder
from .grids import AS_MAZE
from .source import Source
from .text import is_number, quoted

_NO_EDGE = {"0", "", "-", ".", "inf", "infinity", "∞", "na", "nan", "none", "null", "false"}
_EDGE = {"1", "x", "true"}
_STAND_IN_FOR_INFINITY = r"9{3,}|32767|65535|2147483647|1061109567"


class Fault(NamedTuple):
    message: Message
    column: int


def weight_of(cell: str) -> float | None:
    """0 for no edge, and None for what is no entry.

    >>> weight_of("2,5"), weight_of("inf"), weight_of("a")
    (2.5, 0, None)
    """
    if is_number(cell):
        return float(cell.replace(",", ".").replace("−", "-"))
    return 0 if cell.lower() in _NO_EDGE else 1 if cell.lower() in _EDGE else None


def is_entry(cell: str) -> bool:
    return weight_of(cell) is not None


def is_bit(cell: str) -> bool:
    return is_number(cell) and weight_of(cell) in (0, 1)


def has_empty_diagonal(rows: Sequence[Sequence[str]]) -> bool:
    return all(list(row[index : index + 1]) == ["0"] for index, row in enumerate(rows))


def note_matrix(source: Source, rows: Sequence[Sequence[str]]) -> None:
    """Say so if a square without names could be a maze."""
    if all(map(is_bit, set(chain(*rows[:1])))) or not has_empty_diagonal(rows):
        source.note(Message("this square was read as an adjacency matrix."), AS_MAZE)


def add_row(builder: GraphBuilder, name: str, names: Sequence[str], cells: Sequence[str]) -> Fault | None:
    """Add the edges of one row, unless something is wrong with it."""
    if len(cells) != len(names):
        message = Message(
            "this row is {found} wide, but the matrix is {size} wide. Give it one number for each vertex.",
            found=len(cells),
            size=len(names),
        )
        return Fault(message, len(names))
    weights = {cell: weight_of(cell) for cell in set(cells)}
    if None in weights.values():
        column = next(column for column, cell in enumerate(cells) if weights[cell] is None)
        value = quoted(cells[column])
        return Fault(
            Message("{value} is no number. Write 1 for an edge and 0 for none.", value=value), column
        )
    # Where only the diagonal is 0, something else must stand for no edge.
    for cell in weights if cells.count("0") <= 1 else ():
        if cell == "-1" or re.fullmatch(_STAND_IN_FOR_INFINITY, cell):
            builder.source.note(Message("{value} was read as no edge.", value=quoted(cell)))
            weights[cell] = 0
    if not set(weights.values()) <= {0, 1}:
        builder.source.note_weights()
    builder.fan(name, list(compress(names, map(weights.__getitem__, cells))))
    return None


def not_square(rows: int, columns: int) -> Message:
    size = f"{rows}×{columns}"
    return Message("a matrix is square, but this one is {size}. Give it one row for each column.", size=size)
