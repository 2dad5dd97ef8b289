"""The usual ways in which a program writes a cell of a grid."""

from collections.abc import Iterator
from typing import NamedTuple

from visualizer.model.grid import Cell

from .items import Column, Items, is_numbers
from .trace import Value

_ROUND_WIDTHS = (10, 100, 128, 256, 1000, 1024, 10000)


class CellEncoding(NamedTuple):
    first: int = 0  # the number of the first row and of the first column
    is_swapped: bool = False  # the column comes before the row
    width: int = 0  # for `row * width + column`
    offset: int = 0  # what is added to that

    def own_numbers(self, value: Value) -> Cell | None:
        """The row and the column as the program counts them."""
        if self.width:
            return divmod(value - self.offset, self.width) if type(value) is int else None
        if type(value) in (tuple, list) and len(value) == 2 and type(value[0]) is type(value[1]) is int:
            return (value[1], value[0]) if self.is_swapped else (value[0], value[1])
        return None

    def cell(self, value: Value) -> Cell | None:
        """The row and the column, from 0."""
        numbers = self.own_numbers(value)
        return (numbers[0] - 1, numbers[1] - 1) if numbers and self.first else numbers

    def name(self, value: Value) -> str:
        numbers = self.own_numbers(value)
        return f"{numbers[0]},{numbers[1]}" if numbers else str(value)

    def cell_name(self, cell: Cell) -> str:
        return f"{cell[0] + self.first},{cell[1] + self.first}"


def encodings_of(value: Value, width: int) -> Iterator[CellEncoding]:
    """The ways to read a value as a cell of a grid that wide, the likeliest first."""
    if is_numbers(value, 2):
        yield from (CellEncoding(first, is_swapped) for first in (0, 1) for is_swapped in (False, True))
    elif type(value) is int:
        yield CellEncoding(width=width)
        yield CellEncoding(width=width, offset=1)
        wider = (width + 1, width + 2, *(each for each in _ROUND_WIDTHS if each > width + 2))
        yield from (CellEncoding(first, width=each) for each in wider for first in (0, 1))


def cell_readings(items: Items, width: int) -> Iterator[tuple[Column, CellEncoding]]:
    for column in items.columns:
        for encoding in encodings_of(column.values[0], width):
            yield column, encoding
