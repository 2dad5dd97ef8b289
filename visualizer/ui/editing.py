"""The base classes of the editor's tools, for any kind of puzzle and for painting on a grid."""

import math
from abc import ABC, abstractmethod
from functools import partial
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from visualizer import limits
from visualizer.drawing.box import Box, Point, between
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.views import AnyView
from visualizer.drawing.views.grid import GridView
from visualizer.i18n import tr
from visualizer.model.grid import Cell, GridPuzzle
from visualizer.model.puzzle import Puzzle
from visualizer.search.state import State

from .controls import BUTTON_HEIGHT, Button, Ui, choice_buttons
from .dialog import ask_number
from .shell import Keys, Shell

P = TypeVar("P", bound=Puzzle)

G = TypeVar("G", bound=GridPuzzle)


def heading(ui: Ui, box: Box, text: str) -> Box:
    """Returns the room below it."""
    line, rest = box.cut_top(24, 2)
    ui.canvas.text(text, (line.x, line.cy), 15, ui.canvas.theme.muted, "bold", room=line.w)
    return rest


class EditedPuzzle(Protocol):
    """The open puzzle, as the tools see it."""

    @property
    def puzzle(self) -> Puzzle: ...

    @property
    def view(self) -> AnyView: ...

    def state(self) -> State: ...

    def use_view(self, view: AnyView) -> None:
        """Show the same puzzle through another view."""

    def preview(self, puzzle: Puzzle, same_search: bool = False, view: AnyView | None = None) -> None:
        """Show a change that is still being made, such as a stroke of the brush."""

    def commit(self) -> None:
        """Make what is previewed one step to undo."""

    def change(self, puzzle: Puzzle, same_search: bool = False) -> None:
        """Preview and commit."""


class Tools(ABC, Generic[P]):
    def __init__(self, shell: Shell, opened: EditedPuzzle) -> None:
        self.shell = shell
        self.opened = opened

    @property
    def puzzle(self) -> P:
        return cast(P, self.opened.puzzle)

    def keys(self) -> Keys:
        return {}

    def forget(self) -> None:
        """Forget the selection, since the puzzle has been replaced."""

    def finish(self) -> None:
        """Tidy up as the editor is left."""
        self.opened.view.camera.fit()

    def draw_over(self, canvas: Canvas) -> None:
        """Draw what lies on the picture, such as a selection."""

    def prepare(self, scene: Scene, pointer: Point | None) -> None:
        """Mark in the scene what is selected, and what a click would hit."""

    def pointer_stride(self) -> Point:
        """Return how far an arrow key moves the pointer, across and down."""
        return 0, 0

    @abstractmethod
    def advice(self) -> str: ...

    def grab(self, point: Point) -> None:
        """Handle a press of the button on the picture."""

    def drag(self, point: Point) -> None:
        """Handle a move of the pointer with the button held."""

    def drop(self, point: Point) -> None:
        """Handle the release of the button."""

    def erase(self, point: Point) -> None:
        """Handle a right click."""

    @abstractmethod
    def draw_panel(self, ui: Ui, box: Box) -> None: ...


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
        return choice_buttons(labels, self.brush, partial(setattr, self, "brush"), "brush-")

    def draw_size(self, ui: Ui, box: Box) -> Box:
        """Returns the room below."""
        height, width = self.puzzle.height, self.puzzle.width
        sides = (
            ("rows", tr("Rows"), height, lambda count: self._resize(count, width)),
            ("columns", tr("Columns"), width, lambda count: self._resize(height, count)),
        )
        for name, label, now, resize in sides:
            row, box = box.cut_top(BUTTON_HEIGHT, 6)
            ui.canvas.text(label, (row.x, row.cy), 16)
            ask = partial(ask_number, self.shell, label, now, (1, limits.GRID_SIDE), resize)
            buttons = [
                Button(f"fewer-{name}", "", partial(resize, now - 1), icon="minus"),
                Button(name, f"{now:,}", ask),
                Button(f"more-{name}", "", partial(resize, now + 1), icon="plus"),
            ]
            ui.buttons_across(row.cut_right(180)[0], buttons)
        return box

    def _resize(self, height: int, width: int) -> None:
        self.opened.change(self.puzzle.resized(height, width))
        self.view.camera.fit()
