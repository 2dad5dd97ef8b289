"""What the editor asks of the tools for a kind of puzzle."""

from abc import ABC, abstractmethod
from typing import Generic, Protocol, TypeVar, cast

from visualizer.drawing.box import Box, Point
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.views import AnyView
from visualizer.model.puzzle import Puzzle
from visualizer.search.state import State
from visualizer.ui.layer import Keys

from ..controls import Ui
from ..shell import Shell

P = TypeVar("P", bound=Puzzle)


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
        """The puzzle has been replaced, so what was selected may be gone."""

    def finish(self) -> None:
        """The editor is being left."""
        self.opened.view.camera.fit()

    def draw_over(self, canvas: Canvas) -> None:
        """Draw what lies on the picture, such as a selection."""

    def prepare(self, scene: Scene, pointer: Point | None) -> None:
        """Mark in the scene what is selected, and what a click would hit."""

    def pointer_stride(self) -> Point:
        """How far an arrow key moves the pointer, across and down."""
        return 0, 0

    @abstractmethod
    def advice(self) -> str: ...

    def grab(self, point: Point) -> None:
        """The button is pressed on the picture."""

    def drag(self, point: Point) -> None:
        """The pointer moves with the button held."""

    def drop(self, point: Point) -> None:
        """The button is released."""

    def erase(self, point: Point) -> None:
        """A right click."""

    @abstractmethod
    def draw_panel(self, ui: Ui, box: Box) -> None: ...
