"""The tools for a maze."""

from dataclasses import replace
from functools import partial

from visualizer.drawing.box import Box
from visualizer.i18n import tr
from visualizer.model.grid import Cell
from visualizer.ui.controls import Button, Ui
from visualizer.ui.editing.grid import GridTools
from visualizer.ui.editing.tools import heading

from . import edits
from .rules import Maze


class MazeTools(GridTools[Maze]):
    brush, eraser = "wall", "floor"

    def painted(self, grid: Maze, cell: Cell, brush: str) -> Maze:
        if brush in ("wall", "floor"):
            return edits.paint(grid, cell, brush == "wall")
        if cell in (grid.start, grid.goal):  # a drag passes over the other one
            return grid
        return edits.move_start(grid, cell) if brush == "start" else edits.move_goal(grid, cell)

    def resized(self, height: int, width: int) -> Maze:
        return edits.resize(self.puzzle, height, width)

    def draw_panel(self, ui: Ui, box: Box) -> None:
        maze, change = self.puzzle, self.opened.change
        box = heading(ui, box, tr("Brush"))
        box = ui.buttons_across(box, self.brush_buttons({"wall": tr("Wall"), "floor": tr("Floor")}))
        box = ui.buttons_across(box, self.brush_buttons({"start": tr("The start"), "goal": tr("The goal")}))
        box = self.draw_size(ui, heading(ui, box, tr("Maze")))
        no_goal = partial(change, edits.move_goal(maze, None)) if maze.goal else None
        diagonal = partial(change, replace(maze, diagonal=not maze.diagonal))
        options = [
            Button("no-goal", tr("No goal"), no_goal),
            Button("diagonal", tr("Diagonals"), diagonal, on=maze.diagonal),
        ]
        ui.buttons_across(box, options)


TOOLS = MazeTools
