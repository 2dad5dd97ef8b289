"""What the writers of grids share. Files count rows and columns from 1."""

from collections.abc import Iterable, Sequence

from visualizer.model.grid import Cell

from .toml.spelling import Drawing


def marked_rows(rows: Sequence[str], marks: Iterable[tuple[Cell | None, str]]) -> list[str]:
    """The rows with a character drawn on each of those cells. Of two on one cell, the later shows."""
    marked = list(rows)
    for cell, mark in marks:
        if cell is not None:
            row, column = cell
            marked[row] = marked[row][:column] + mark + marked[row][column + 1 :]
    return marked


def as_lines(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"


def as_drawing(rows: Iterable[str]) -> Drawing:
    return Drawing(as_lines(rows))


def cell_value(cell: Cell | None) -> tuple[int, ...]:
    """A cell for a puzzle file."""
    return () if cell is None else (cell[0] + 1, cell[1] + 1)


def cell_text(cell: Cell | None) -> str:
    """A cell for a judge's file."""
    return "0 0" if cell is None else f"{cell[0] + 1} {cell[1] + 1}"
