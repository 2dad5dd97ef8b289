"""The edits to a maze, and the editor's tools."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from visualizer.drawing.box import Box
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.model.grid import Cell
from visualizer.model.tasks import TASK_LABELS
from visualizer.ui.controls import Button, Ui
from visualizer.ui.editing import GridTools, heading

from .rules import FLOOR, MOVE_LABELS, WALL, Maze


def is_marked(maze: Maze, cell: Cell) -> bool:
    return cell in maze.start_cells or cell in maze.goal_cells


def paint(maze: Maze, cell: Cell, wall: bool) -> Maze:
    """Paint a wall or floor.

    A start or a goal cannot be walled up. Floor rubs one out, unless it is the only one.
    """
    if not is_marked(maze, cell):
        return maze.painted([cell], WALL if wall else FLOOR)
    if wall:
        return maze
    starts = [other for other in maze.start_cells if other != cell]
    goals = [other for other in maze.goal_cells if other != cell]
    return maze.with_ends(starts or maze.start_cells, goals or maze.goal_cells)


def move_start(maze: Maze, cell: Cell) -> Maze:
    """Move the start, or the first of several."""
    if not maze.has(cell) or cell in maze.start_cells:
        return maze
    return replace(_cleared(maze, cell), start=cell)


def add_start(maze: Maze, cell: Cell) -> Maze:
    """Add a start. A drawing has its starts row by row, so that is their order."""
    if not maze.has(cell) or cell in maze.start_cells:
        return maze
    return _cleared(maze, cell).with_ends(sorted([*maze.start_cells, cell]), maze.goal_cells)


def move_goal(maze: Maze, cell: Cell | None) -> Maze:
    """Put one goal in place of any others. With None there is no goal, and the search floods what it can."""
    if cell is None:
        return maze.with_goal(None)
    if cell in maze.goal_cells or not maze.has(cell):
        return maze
    return _cleared(maze, cell).with_goal(maze.node(cell))


def _cleared(maze: Maze, cell: Cell) -> Maze:
    """Clear a cell for a start or a goal. A saved map has one letter for each cell, so they cannot share."""
    if is_marked(maze, cell):
        raise PuzzleError(Message("the start and the goal cannot share a cell. Pick another."))
    return paint(maze, cell, False)


class MazeTools(GridTools[Maze]):
    brush, eraser = "wall", "floor"

    def painted(self, grid: Maze, cell: Cell, brush: str) -> Maze:
        if brush in ("wall", "floor"):
            return paint(grid, cell, brush == "wall")
        if is_marked(grid, cell):  # a drag passes over the others
            return grid
        place = {"start": move_start, "add-start": add_start, "goal": move_goal}[brush]
        return place(grid, cell)

    def draw_panel(self, ui: Ui, box: Box) -> None:
        maze = self.puzzle
        box = heading(ui, box, tr("Brush"))
        box = ui.buttons_across(box, self.brush_buttons({"wall": tr("Wall"), "floor": tr("Floor")}))
        box = ui.buttons_across(
            box, self.brush_buttons({"start": tr("The start"), "add-start": tr("More starts")})
        )
        no_goal = partial(self.opened.change, move_goal(maze, None)) if maze.goal else None
        goal_buttons = [
            *self.brush_buttons({"goal": tr("The goal")}),
            Button("no-goal", tr("No goal"), no_goal),
        ]
        box = ui.buttons_across(box, goal_buttons)
        box = self.draw_size(ui, heading(ui, box, tr("Maze")))
        moves = [self._choice(Maze.with_moves, *item, maze.moves) for item in MOVE_LABELS.items()]
        tasks = [self._choice(Maze.with_task, *item, maze.task) for item in TASK_LABELS.items()]
        for title, buttons in (tr("Neighbours"), moves), (tr("Task"), tasks):
            box = ui.buttons_across(heading(ui, box, title), buttons[:2])
            box = ui.buttons_across(box, buttons[2:])

    def _choice(self, choose: Callable[[Maze, str], Maze], name: str, label: Message, chosen: str) -> Button:
        def change() -> None:
            self.opened.change(choose(self.puzzle, name))

        return Button(name, str(label), change, on=name == chosen)
