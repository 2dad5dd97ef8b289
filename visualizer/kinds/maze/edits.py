"""Edits to a maze."""

from dataclasses import replace

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.grid import Cell

from .rules import FLOOR, WALL, Maze


def is_marked(maze: Maze, cell: Cell) -> bool:
    return cell in maze.start_cells or cell in maze.goal_cells


def paint(maze: Maze, cell: Cell, wall: bool) -> Maze:
    """A start or a goal cannot be walled up. Floor rubs one out, unless it is the only one."""
    if not is_marked(maze, cell):
        return maze.painted([cell], WALL if wall else FLOOR)
    if wall:
        return maze
    starts = [other for other in maze.start_cells if other != cell]
    goals = [other for other in maze.goal_cells if other != cell]
    return maze.with_ends(starts or maze.start_cells, goals or maze.goal_cells)


def move_start(maze: Maze, cell: Cell) -> Maze:
    """Of several starts, the first is moved."""
    if not maze.has(cell) or cell in maze.start_cells:
        return maze
    return replace(_cleared(maze, cell), start=cell)


def add_start(maze: Maze, cell: Cell) -> Maze:
    """A drawing has its starts row by row, so that is their order."""
    if not maze.has(cell) or cell in maze.start_cells:
        return maze
    return _cleared(maze, cell).with_ends(sorted([*maze.start_cells, cell]), maze.goal_cells)


def move_goal(maze: Maze, cell: Cell | None) -> Maze:
    """The one goal, in place of any others. With None there is no goal, and the search floods what it can."""
    if cell is None:
        return maze.with_goal(None)
    if cell in maze.goal_cells or not maze.has(cell):
        return maze
    return _cleared(maze, cell).with_goal(maze.node(cell))


def _cleared(maze: Maze, cell: Cell) -> Maze:
    """Room for a start or a goal. A saved map has one letter for each cell, so they cannot share."""
    if is_marked(maze, cell):
        raise PuzzleError(Message("the start and the goal cannot share a cell. Pick another."))
    return paint(maze, cell, False)
