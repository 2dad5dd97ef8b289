"""Edits to a maze."""

from dataclasses import replace

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.model.grid_edits import check_size, painted, resized

from .rules import FLOOR, WALL, Maze


def paint(maze: Maze, cell: Cell, wall: bool) -> Maze:
    """The start and the goal cannot be walled up."""
    return maze if cell in (maze.start, maze.goal) else painted(maze, [cell], WALL if wall else FLOOR, WALL)


def move_start(maze: Maze, cell: Cell) -> Maze:
    if not maze.has(cell) or cell == maze.start:
        return maze
    return replace(_cleared(maze, cell), start=cell)


def move_goal(maze: Maze, cell: Cell | None) -> Maze:
    """With None there is no goal, and the search floods what it can reach."""
    if cell == maze.goal or (cell and not maze.has(cell)):
        return maze
    return replace(_cleared(maze, cell) if cell else maze, goal=cell)


def resize(maze: Maze, height: int, width: int) -> Maze:
    check_size(height, width)
    return resized(maze, [width] * height, FLOOR, WALL, "start", "goal")


def _cleared(maze: Maze, cell: Cell) -> Maze:
    """Room for the start or the goal. A saved map has one letter for each cell, so they cannot share."""
    if cell in (maze.start, maze.goal):
        raise PuzzleError(Message("the start and the goal cannot share a cell. Pick another."))
    return paint(maze, cell, False)
