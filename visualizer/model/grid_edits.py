"""What the edits to boards, cities and mazes have in common."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.search.events import Node

from .grid import Cell, GridPuzzle
from .pinned_notes import notes_after_edit

Grid = TypeVar("Grid", bound=GridPuzzle)


def painted(grid: Grid, cells: Iterable[Cell], mark: str, barrier: str) -> Grid:
    """Those cells with the mark in them. `barrier` is the mark of a cell that is no node."""
    changed: dict[int, list[str]] = {}
    for row, column in cells:
        if grid.has((row, column)) and grid.at((row, column)) != mark:
            if row not in changed:
                changed[row] = list(grid.rows[row])
            changed[row][column] = mark
    rows = tuple("".join(changed[row]) if row in changed else text for row, text in enumerate(grid.rows))
    return _with_rows(grid, rows, barrier)


def check_size(height: int, width: int, narrowest: int = 1) -> None:
    if not (1 <= height <= limits.GRID_SIDE and narrowest <= width <= limits.GRID_SIDE):
        raise PuzzleError(
            Message(
                "a grid cannot be {height}×{width}. Choose a size from 1×{narrowest} to {limit:,}×{limit:,}.",
                height=height,
                width=width,
                narrowest=narrowest,
                limit=limits.GRID_SIDE,
            )
        )


def resized(grid: Grid, widths: list[int], filler: str, barrier: str, *markers: str) -> Grid:
    """Cut or filled to a row for each width. `markers` name the fields to unset if their cell is cut off."""
    old = grid.rows + ("",) * len(widths)
    rows = tuple(old[row][:width].ljust(width, filler) for row, width in enumerate(widths))
    grid = _with_rows(grid, rows, barrier)
    for marker in markers:
        if (cell := getattr(grid, marker)) and not grid.has(cell):
            grid = replace(grid, **{marker: None})  # type: ignore[arg-type]
    return grid


def _with_rows(grid: Grid, rows: tuple[str, ...], barrier: str) -> Grid:
    if rows == grid.rows:
        return grid
    edited = replace(grid, rows=rows)

    def name_if_left(node: Node) -> str | None:
        cell = grid.cell(node)
        if not edited.has(cell):
            return None
        became_a_barrier = edited.at(cell) == barrier and grid.at(cell) != barrier
        return None if became_a_barrier else grid.name(node)

    return replace(edited, pauses=notes_after_edit(grid, name_if_left))
