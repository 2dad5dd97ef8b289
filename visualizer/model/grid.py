"""The one description of a grid, which the bubble board, the city and the maze fill in."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.search.events import Node

from .puzzle import Puzzle, notes_after_edit

Cell = tuple[int, int]

# "2,3", "(2, 3)" or "[2 3]", with Chinese brackets and commas too.
_CELL_NAME = re.compile(r"[\s(（\[]*(\d{1,9})\s*[,，\s]\s*(\d{1,9})[\s)）\]]*")


def cell_name(cell: Cell, first_number: int = 1) -> str:
    return f"{cell[0] + first_number},{cell[1] + first_number}"


@dataclass(frozen=True, kw_only=True)
class GridPuzzle(Puzzle):
    """Rows of characters, with markers on some cells. Cells count from 0 here, and from 1 in their names.

    The drawing in a file, painting, resizing, shrinking and random grids follow from the class variables.
    """

    blank: ClassVar[str]  # the character of a new cell
    barrier: ClassVar[str]  # the character of a cell that is no node
    barrier_name: ClassVar[Message]  # the reason why a search refuses such a cell
    markers: ClassVar[Mapping[str, str]]  # the fields that hold a cell, each with its character in a file
    stagger: ClassVar[int] = 0  # how many cells shorter every second row is
    first_number: ClassVar[int] = 1  # of the rows and columns as they are shown

    rows: tuple[str, ...]

    @classmethod
    def generated(cls, height: int, width: int, character: Callable[[Cell], str] | None = None) -> Self:
        """Return a grid with no markers. `character` is asked for each cell, row by row."""
        at = character or (lambda _: cls.blank)
        widths = (width - row % 2 * cls.stagger for row in range(height))
        rows = ("".join(at((row, column)) for column in range(length)) for row, length in enumerate(widths))
        return cls(rows=tuple(rows))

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

    def all_nodes(self) -> Iterator[Node]:
        marks = "".join(row.ljust(self.width, self.barrier) for row in self.rows)
        return (node for node, mark in enumerate(marks) if mark != self.barrier)

    def passable(self, move: Cell) -> bytes:
        """Return, for each cell, 1 if that move lands on the grid and on no barrier."""
        # Built by slicing, to be quick.
        is_floor = bytes(byte != ord(self.barrier) for byte in range(256))
        reach = max(map(abs, move))
        margin = bytes(reach)
        blank_rows = [bytes(self.width + 2 * reach)] * reach
        rows = (margin + row.encode().translate(is_floor) + margin for row in self.rows)
        framed = [*blank_rows, *rows, *blank_rows]
        top, left = reach + move[0], reach + move[1]
        return b"".join(row[left : left + self.width] for row in framed[top : top + self.height])

    def obstacle_at(self, cell: Cell) -> Message | None:
        """Return why no search can enter that cell, or None if one can."""
        if not self.has(cell):
            return Message("off the edge")
        return self.barrier_name if self.at(cell) == self.barrier else None

    def marked_cells(self) -> list[tuple[Cell, str]]:
        """Return the cell of each marker, with its character."""
        return [(cell, mark) for field, mark in self.markers.items() if (cell := getattr(self, field))]

    def drawing(self) -> tuple[str, ...]:
        """Return the rows with the markers drawn in. Of two on one cell, the later shows."""
        return _with_characters(self.rows, [(cell, mark) for cell, mark in self.marked_cells() if mark])

    def with_markers_moved(self, move: Callable[[Cell], Cell | None]) -> Self:
        """Return the grid with each marker on the cell that `move` gives. None removes a marker."""
        moved: dict[str, Any] = {
            field: move(cell) for field in self.markers if (cell := getattr(self, field))
        }
        return replace(self, **moved)

    def painted(self, cells: Iterable[Cell], character: str) -> Self:
        return self._with_rows(
            _with_characters(self.rows, ((cell, character) for cell in cells if self.has(cell)))
        )

    def resized(self, height: int, width: int) -> Self:
        """Return the grid cut or filled to that size, without the markers that are cut off."""
        narrowest = 1 + self.stagger
        if not (1 <= height <= limits.GRID_SIDE and narrowest <= width <= limits.GRID_SIDE):
            message = Message(
                "a grid cannot be {height}×{width}. Choose a size from 1×{narrowest} to {limit:,}×{limit:,}.",
                height=height,
                width=width,
                narrowest=narrowest,
                limit=limits.GRID_SIDE,
            )
            raise PuzzleError(message)
        if (height, width) == (self.height, self.width):
            return self
        grid = self._with_rows(self._fitted((*self.rows, *[""] * height)[:height], width))
        return grid.with_markers_moved(lambda cell: cell if grid.has(cell) else None)

    def without(self, rows: range = range(0), columns: range = range(0)) -> Self | None:
        """Return the grid with those rows and columns taken out, or None if a marker would go with them."""

        def move(cell: Cell) -> Cell:
            row, column = cell
            return row - len(rows) * (row >= rows.stop), column - len(columns) * (column >= columns.stop)

        kept = (text for row, text in enumerate(self.rows) if row not in rows)
        texts = [text[: columns.start] + text[columns.stop :] for text in kept]
        marked = [cell for cell, _ in self.marked_cells()]
        if any(row in rows or column in columns for row, column in marked):
            return None
        grid = replace(self, rows=self._fitted(texts, self.width - len(columns))).with_markers_moved(move)
        return grid if all(grid.has(move(cell)) for cell in marked) else None

    def _fitted(self, texts: Sequence[str], width: int) -> tuple[str, ...]:
        """Return the texts as rows of a grid that wide."""
        lengths = (width - row % 2 * self.stagger for row in range(len(texts)))
        return tuple(
            text[:length].ljust(length, self.blank) for text, length in zip(texts, lengths, strict=True)
        )

    def _with_rows(self, rows: tuple[str, ...]) -> Self:
        """Return the grid with those rows.

        A pinned note is dropped if its cell is cut off or becomes a barrier.
        """
        if rows == self.rows:
            return self
        edited = replace(self, rows=rows)

        def name_if_left(node: Node) -> str | None:
            cell = self.cell(node)
            is_gone = not edited.has(cell) or edited.at(cell) == self.barrier != self.at(cell)
            return None if is_gone else self.name(node)

        return replace(edited, pauses=notes_after_edit(self, name_if_left))


def _with_characters(rows: Sequence[str], characters: Iterable[tuple[Cell, str]]) -> tuple[str, ...]:
    changed: dict[int, list[str]] = {}
    for (row, column), character in characters:
        if row not in changed:
            changed[row] = list(rows[row])
        changed[row][column] = character
    return tuple("".join(changed[row]) if row in changed else text for row, text in enumerate(rows))
