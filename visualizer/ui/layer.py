"""The base class of screens and overlays. Only the top layer gets the keys and the mouse."""

from abc import ABC, abstractmethod

from .controls import Action, Ui

Keys = dict[str, Action]


class Layer(ABC):
    first_focus = ""  # the control that has the focus when this layer comes to the top
    keeps_pixels = False  # whether it can draw on its last picture, rather than on a cleared window
    allows_reload = False  # whether the puzzle may be read again from its file while this is on show
    outlasts_puzzle = False  # whether it stays when another puzzle is opened under it

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Close the layer, as Esc does."""

    def keys(self) -> Keys:
        return {}

    def own_help(self) -> dict[str, tuple[str, str]]:
        """Return keys with their meanings, to stand in the help in place of those usual keys."""
        return {}

    def tick(self, seconds: float) -> bool:
        """Let time pass. Returns whether the picture has changed."""
        return False

    def work(self, seconds: float) -> bool:
        """Use time that is left over in a frame. Returns whether there was anything to do."""
        return False
