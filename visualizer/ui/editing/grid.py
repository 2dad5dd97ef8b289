"""Painting on a grid, and changing its size."""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, TypeVar, cast

from visualizer import limits
from visualizer.drawing.box import Box, Point, between
from visualizer.drawing.scene import Scene
from visualizer.drawing.views.grid import GridView
from visualizer.i18n import tr
from visualizer.model.grid import Cell, GridPuzzle

from ..controls import BUTTON_HEIGHT, Button, Ui
from ..dialog import ask_number
from .tools import Tools

G = TypeVar("G", bound=GridPuzzle)


class GridTools(Tools[G]):
    eraser: ClassVar[str]
    brush: str
    _last: Point = 0, 0

    @abstractmethod
    def painted(self, grid: G, cell: Cell, brush: str) -> G: ...

    @property
    def view(self) -> GridView[Any]:
        return cast(GridView[Any], self.opened.view)

    def prepare(self, scene: Scene, pointer: Point | None) -> None:
        if pointer:
            scene.hover = self.view.node_at(pointer, scene.state)

    def pointer_stride(self) -> Point:
        zoom = self.view.camera.shot.zoom
        return zoom, zoom * self.view.row_height

    def advice(self) -> str:
        return tr("Click or drag to paint. Right click erases.")

    def grab(self, point: Point) -> None:
        self._last = point
        self.drag(point)

    def drag(self, point: Point) -> None:
        """Paint every cell on the way, since a quick mouse skips some."""
        start, self._last = self._last, point
        samples = 1 + min(int(math.dist(start, point) / self.view.radius), 400)
        way = (between(start, point, (index + 1) / samples) for index in range(samples))
        grid = self.puzzle
        for cell in dict.fromkeys(self.view.cell_at(spot) for spot in way if self.view.box.holds(spot)):
            grid = self.painted(grid, cell, self.brush)
        self.opened.preview(grid)

    def drop(self, point: Point) -> None:
        self.opened.commit()

    def erase(self, point: Point) -> None:
        self.opened.change(self.painted(self.puzzle, self.view.cell_at(point), self.eraser))

    def brush_buttons(self, labels: dict[str, str]) -> list[Button]:
        return [
            Button(f"brush-{brush}", label, partial(setattr, self, "brush", brush), on=brush == self.brush)
            for brush, label in labels.items()
        ]

    def draw_size(self, ui: Ui, box: Box) -> Box:
        """Returns the room below."""
        height, width = self.puzzle.height, self.puzzle.width
        sides: list[tuple[str, str, int, Callable[[int], G]]] = [
            ("rows", tr("Rows"), height, lambda count: self.puzzle.resized(count, width)),
            ("columns", tr("Columns"), width, lambda count: self.puzzle.resized(height, count)),
        ]
        for name, label, now, resized in sides:
            row, box = box.cut_top(BUTTON_HEIGHT, 6)
            ui.canvas.text(label, (row.x, row.cy), 16)
            resize = partial(self._resize, resized)
            buttons = [
                Button(f"fewer-{name}", "", partial(resize, now - 1), icon="minus"),
                Button(
                    name,
                    f"{now:,}",
                    partial(ask_number, self.shell, label, now, (1, limits.GRID_SIDE), resize),
                ),
                Button(f"more-{name}", "", partial(resize, now + 1), icon="plus"),
            ]
            ui.buttons_across(row.cut_right(180)[0], buttons)
        return box

    def _resize(self, resized: Callable[[int], G], count: int) -> None:
        self.opened.change(resized(count))
        self.view.camera.fit()
