"""The shell, which holds the layers (a screen, with menus and dialogs over it) and the passing message."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import pygame

from visualizer import i18n
from visualizer.drawing.box import Box
from visualizer.drawing.canvas import page_scale
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.theme import THEMES, Theme

from .controls import Action, Ui
from .settings import Settings

Keys = dict[str, Action]

_MESSAGE_SECONDS = 5.0
_MESSAGE_TOP = 54
_NARROWEST_PAGE = 880  # that the header's buttons fit in


class Layer(ABC):
    """The base class of screens and overlays. Only the top layer gets the keys and the mouse."""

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
        """Return the entries of the help, by key, that replace the usual ones on this screen."""
        return {}

    def tick(self, seconds: float) -> bool:
        """Let time pass. Returns whether the picture has changed."""
        return False

    def work(self, seconds: float) -> bool:
        """Use time that is left over in a frame. Returns whether there was anything to do."""
        return False


class Shell:
    screen: Layer  # set by `show`, before the first frame

    def __init__(self, surface: pygame.Surface, settings: Settings) -> None:
        self.surface = surface
        self.settings = settings
        self.ui = Ui(self._canvas())
        self.overlays: list[Layer] = []  # menus and dialogs, the lowest first
        self.message = ""
        self._message_seconds = 0.0
        self.stale = True  # whether the picture must be drawn again
        self._last_look: object = None  # what the last picture was drawn on and with

    @property
    def theme(self) -> Theme:
        return THEMES[self.settings.theme]

    @property
    def layers(self) -> list[Layer]:
        return [self.screen, *self.overlays]

    @property
    def top(self) -> Layer:
        return self.layers[-1]

    def invalidate(self, wholly: bool = False) -> None:
        """Ask for a new picture. If `wholly`, no part of the last one is kept."""
        self.stale = True
        if wholly:
            self._last_look = None

    def show(self, screen: Layer) -> None:
        self.screen = screen
        self._focus_top()

    def push(self, overlay: Layer) -> None:
        self.overlays.append(overlay)
        self._focus_top()

    def remove(self, overlay: Layer) -> None:
        if overlay in self.overlays:
            self.overlays.remove(overlay)
            self._focus_top()

    def close_overlays(self, which: Callable[[Layer], bool] = lambda _: True) -> None:
        for overlay in filter(which, self.overlays[::-1]):
            overlay.close()

    def _focus_top(self) -> None:
        self.ui.focus = self.top.first_focus
        self.ui.held = None
        self.invalidate()

    def say(self, message: str) -> None:
        """Show a line for a few seconds."""
        self.message = message
        self._message_seconds = _MESSAGE_SECONDS
        self.invalidate()

    def tick(self, seconds: float) -> None:
        changes = [layer.tick(seconds) for layer in self.layers]
        changes.append(self.ui.tick(seconds))
        self._message_seconds -= seconds
        if self.message and self._message_seconds <= 0:
            self.say("")
        if any(changes):
            self.invalidate()

    def _canvas(self) -> PixelCanvas:
        scale = page_scale(self.surface.get_size()) * self.settings.zoom
        return PixelCanvas(self.surface, self.theme, min(scale, self.surface.width / _NARROWEST_PAGE))

    def draw(self) -> None:
        self.stale = False
        self.surface.set_clip(None)
        ui, canvas = self.ui, self._canvas()
        look = self.screen, self.surface, canvas.box, canvas.theme, i18n.language()
        ui.begin_picture(canvas, may_keep=look == self._last_look and self.screen.keeps_pixels)
        self._last_look = None if self.overlays else look
        hovered = ui.hovered
        for layer in self.layers:
            ui.begin_layer(hovered if layer is self.top else "")
            layer.draw(ui)
        if self.message:
            ui.tooltip(self.message, Box(canvas.box.cx, _MESSAGE_TOP, 0, 0), size=17)
        ui.finish()


class Overlay(Layer):
    """A menu or a dialog."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def open(self) -> None:
        self.shell.push(self)

    def close(self) -> None:
        self.shell.remove(self)
