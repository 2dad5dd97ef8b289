"""The editor's tools for a bubble board."""

from functools import partial
from string import ascii_lowercase

from visualizer.drawing.box import Box
from visualizer.i18n import tr
from visualizer.model.grid import Cell
from visualizer.ui.controls import Button, Control, Ui
from visualizer.ui.editing import GridTools, heading

from .rules import EMPTY, Bubbles, after_shot, paint, place_shot
from .view import bubble

_A_ROW = 9


class BubbleTools(GridTools[Bubbles]):
    brush, eraser = "paint", "erase"
    letter = "a"

    def painted(self, grid: Bubbles, cell: Cell, brush: str) -> Bubbles:
        if brush != "shot":
            return paint(grid, cell, EMPTY if brush == "erase" else self.letter)
        return grid if self.shell.ui.dragged else place_shot(grid, cell, self.letter)

    def advice(self) -> str:
        if self.brush == "shot":
            return tr(
                "Click a bubble to make it the shot, or an empty cell to shoot the chosen colour there."
            )
        return super().advice()

    def _choose(self, letter: str) -> None:
        self.letter = letter
        self.brush = "paint" if self.brush == "erase" else self.brush

    def _next_shot(self) -> None:
        self.opened.change(after_shot(self.puzzle))
        self.brush = "shot"

    def draw_panel(self, ui: Ui, box: Box) -> None:
        canvas = ui.canvas
        brushes = self.brush_buttons({"paint": tr("Paint"), "erase": tr("Erase"), "shot": tr("The shot")})
        box = ui.buttons_across(heading(ui, box, tr("Brush")), brushes)
        side = box.w / _A_ROW
        palette, box = box.cut_top(3 * side, 4)
        for index, letter in enumerate(ascii_lowercase):
            place = Box(palette.x + index % _A_ROW * side, palette.y + index // _A_ROW * side, side, side)
            hovered = ui.add(Control(f"colour-{letter}", place, partial(self._choose, letter)))
            canvas.place(bubble(side - 7, letter), place.centre)
            if hovered or letter == self.letter:
                canvas.disc(
                    place.centre, side / 2, None, canvas.theme.ink, 2.5 if letter == self.letter else 1
                )
        box = self.draw_size(ui, heading(ui, box, tr("Bubble board")))
        tip = tr("Remove what this shot removes, and place the next one")
        take = self._next_shot if self.puzzle.shot else None
        ui.buttons_across(box, [Button("next-shot", tr("Take the next shot"), take, tip)])
