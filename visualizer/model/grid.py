"""What the puzzles on a grid have in common. Cells count from 0 here, and from 1 in their names."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.search.events import Node

from .puzzle import Puzzle

Cell = tuple[int, int]

OFF_THE_EDGE = Message("off the edge")
# "2,3", "(2, 3)" or "[2 3]", with Chinese brackets and commas too.
_CELL_NAME = re.compile(r"[\s(（\[]*(\d{1,9})\s*[,，\s]\s*(\d{1,9})[\s)）\]]*")


def cell_name(cell: Cell, first_number: int = 1) -> str:
    return f"{cell[0] + first_number},{cell[1] + first_number}"


@dataclass(frozen=True, kw_only=True)
class GridPuzzle(Puzzle):
    first_number: ClassVar[int] = 1  # of the rows and columns as they are shown

    rows: tuple[str, ...]

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def cells(self) -> int:
        return self.height * self.width

    @property
    def size(self) -> int:
        return self.cells

    def node(self, cell: Cell) -> Node:
        return cell[0] * self.width + cell[1]

    def cell(self, node: Node) -> Cell:
        return divmod(node % self.cells, self.width)

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < len(self.rows[cell[0]])

    def at(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    def name(self, node: Node) -> str:
        return cell_name(self.cell(node), self.first_number)

    def find(self, name: str) -> Node:
        match = _CELL_NAME.fullmatch(name)
        if not match:
            raise PuzzleError(Message("“{name}” is not a cell. Write it as row,col, such as 2,3.", name=name))
        cell = int(match[1]) - 1, int(match[2]) - 1
        if not self.has(cell):
            raise PuzzleError(
                Message(
                    "cell {name} is outside this grid of {rows}×{columns}. Count rows and columns from 1.",
                    name=cell_name(cell),
                    rows=self.height,
                    columns=self.width,
                )
            )
        return self.node(cell)

    def passable(self, floor: str, move: Cell) -> bytes:
        """For each cell, 1 if that move lands on floor. Built by slicing, to be quick."""
        is_floor = bytes(byte == ord(floor) for byte in range(256))
        reach = max(map(abs, move))
        margin = bytes(reach)
        blank_rows = [bytes(self.width + 2 * reach)] * reach
        rows = (margin + row.encode().translate(is_floor) + margin for row in self.rows)
        framed = [*blank_rows, *rows, *blank_rows]
        top, left = reach + move[0], reach + move[1]
        return b"".join(row[left : left + self.width] for row in framed[top : top + self.height])
