"""What the editor asks of the tools for a kind of puzzle."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from visualizer.app.lesson import Lesson
from visualizer.drawing.box import Box, Point
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.scene import Scene
from visualizer.model.puzzle import Puzzle
from visualizer.ui.layer import Keys
from visualizer.ui.ui import Ui

if TYPE_CHECKING:
    from visualizer.app.application import App

P = TypeVar("P", bound=Puzzle)


def heading(ui: Ui, box: Box, text: str) -> Box:
    """Returns the room below it."""
    line, rest = box.cut_top(24, 2)
    ui.canvas.text(text, (line.x, line.cy), 15, ui.canvas.theme.muted, "bold", room=line.w)
    return rest


class Tools(ABC, Generic[P]):
    def __init__(self, app: "App", lesson: Lesson) -> None:
        self.app = app
        self.lesson = lesson

    @property
    def puzzle(self) -> P:
        return cast(P, self.lesson.puzzle)

    def keys(self) -> Keys:
        return {}

    def forget(self) -> None:
        """The puzzle has been replaced, so what was selected may be gone."""

    def finish(self) -> None:
        """The editor is being left."""
        self.lesson.view.camera.fit()

    def draw_over(self, canvas: Canvas) -> None:
        """Draw what lies on the picture, such as a selection."""

    @abstractmethod
    def prepare(self, scene: Scene, pointer: Point | None) -> None:
        """Mark in the scene what is selected, and what a click would hit."""

    @abstractmethod
    def pointer_stride(self) -> Point:
        """How far an arrow key moves the pointer, across and down."""

    @abstractmethod
    def advice(self) -> str: ...

    @abstractmethod
    def grab(self, point: Point) -> None: ...

    @abstractmethod
    def drag(self, point: Point) -> None: ...

    @abstractmethod
    def drop(self, point: Point) -> None: ...

    @abstractmethod
    def erase(self, point: Point) -> None:
        """A right click."""

    @abstractmethod
    def draw_panel(self, ui: Ui, box: Box) -> None: ...
