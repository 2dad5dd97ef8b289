"""A screen, or something that lies over one. Only the top layer gets the keys and the mouse."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from .ui import Action, Ui

if TYPE_CHECKING:
    from visualizer.app.application import App

Keys = dict[str, Action]


class Layer(ABC):
    first_focus = ""  # the control that has the focus when this layer comes to the top
    keeps_pixels = False  # whether it can draw on its last picture, rather than on a cleared window

    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...

    def keys(self) -> Keys:
        return {}

    def tick(self, seconds: float) -> bool:
        """Let time pass. Returns whether the picture has changed."""
        return False

    def work(self, seconds: float) -> bool:
        """Use time that is left over in a frame. Returns whether there was anything to do."""
        return False

    def close(self) -> None:
        self.app.close(self)
