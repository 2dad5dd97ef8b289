"""The tools for a maze."""

from collections.abc import Callable, Mapping
from functools import partial

from visualizer.drawing.box import Box
from visualizer.i18n import Message, tr
from visualizer.model.grid import Cell
from visualizer.model.tasks import TASK_LABELS
from visualizer.ui.controls import Button, Ui
from visualizer.ui.editing.grid import GridTools
from visualizer.ui.editing.tools import heading

from . import edits
from .rules import MOVE_LABELS, Maze


class MazeTools(GridTools[Maze]):
    brush, eraser = "wall", "floor"

    def painted(self, grid: Maze, cell: Cell, brush: str) -> Maze:
        if brush in ("wall", "floor"):
            return edits.paint(grid, cell, brush == "wall")
        if edits.is_marked(grid, cell):  # a drag passes over the others
            return grid
        place = {"start": edits.move_start, "add-start": edits.add_start, "goal": edits.move_goal}[brush]
        return place(grid, cell)

    def draw_panel(self, ui: Ui, box: Box) -> None:
        maze = self.puzzle
        box = heading(ui, box, tr("Brush"))
        box = ui.buttons_across(box, self.brush_buttons({"wall": tr("Wall"), "floor": tr("Floor")}))
        box = ui.buttons_across(
            box, self.brush_buttons({"start": tr("The start"), "add-start": tr("More starts")})
        )
        no_goal = partial(self.opened.change, edits.move_goal(maze, None)) if maze.goal else None
        goal_buttons = [
            *self.brush_buttons({"goal": tr("The goal")}),
            Button("no-goal", tr("No goal"), no_goal),
        ]
        box = ui.buttons_across(box, goal_buttons)
        box = self.draw_size(ui, heading(ui, box, tr("Maze")))
        box = self._draw_choice(
            ui, heading(ui, box, tr("Neighbours")), MOVE_LABELS, maze.moves, Maze.with_moves
        )
        self._draw_choice(ui, heading(ui, box, tr("Task")), TASK_LABELS, maze.task, Maze.with_task)

    def _draw_choice(
        self,
        ui: Ui,
        box: Box,
        labels: Mapping[str, Message],
        chosen: str,
        choose: Callable[[Maze, str], Maze],
    ) -> Box:
        """Four buttons in two rows. Returns the room below."""

        def change(name: str) -> None:
            self.opened.change(choose(self.puzzle, name))

        buttons = [
            Button(name, str(label), partial(change, name), on=name == chosen)
            for name, label in labels.items()
        ]
        box = ui.buttons_across(box, buttons[:2])
        return ui.buttons_across(box, buttons[2:])
