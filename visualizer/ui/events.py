"""Dispatches each key press and each move of the mouse to a layer or a control."""

from collections.abc import Callable
from functools import partial

import pygame

from visualizer.drawing.box import Point, clamp

from . import keys
from .controls import NOWHERE
from .shell import Keys, Shell

_MOST_NOTCHES = 5  # of the wheel in one event


class Dispatcher:
    def __init__(self, shell: Shell, program_keys: Callable[[], Keys]) -> None:
        """`program_keys` gives the keys that belong to no one layer."""
        self._shell = shell
        self._program_keys = program_keys
        self._keys_down: set[int] = set()

    def handle(self, event: pygame.Event) -> None:
        ui = self._shell.ui
        field = ui.focused_field()
        match event.type:
            case pygame.KEYDOWN:
                self._press(event)
            case pygame.KEYUP:
                self._keys_down.discard(event.key)
                return
            case pygame.TEXTINPUT if field:
                field.insert(event.text)
            case pygame.TEXTEDITING if field:
                field.composing = event.text
            case pygame.MOUSEMOTION:
                ui.move(self._on_page(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                ui.press(self._on_page(event.pos), event.button)
            case pygame.MOUSEBUTTONUP:
                ui.release(self._on_page(event.pos), event.button)
            case pygame.MOUSEWHEEL:
                notches = getattr(event, "precise_y", event.y)
                ui.scroll(clamp(notches, -_MOST_NOTCHES, _MOST_NOTCHES))
            case pygame.WINDOWLEAVE if not ui.held:
                ui.mouse = NOWHERE
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED | pygame.WINDOWRESTORED:
                self._shell.invalidate(wholly=True)
            case _:
                return
        self._shell.invalidate()

    def _on_page(self, pixel: Point) -> Point:
        scale = self._shell.ui.canvas.scale
        return pixel[0] / scale, pixel[1] / scale

    def _press(self, event: pygame.Event) -> None:
        ui, name = self._shell.ui, keys.chord(event)
        is_repeat = event.key in self._keys_down
        self._keys_down.add(event.key)
        ui.by_keyboard = True
        ui.key_is_held = is_repeat
        if ui.held and name:
            ui.let_go()
        if is_repeat and not keys.repeats(name):
            return
        field = ui.focused_field()
        if field and field.press(name):
            return
        bound, focused = self._keys(), ui.named(ui.focus)
        is_free = name not in bound
        presses_focus = name == "enter" or (is_free and name in ("space", *keys.REMOTE_BUTTON))
        if presses_focus and focused and focused.act:
            focused.act()
        elif name in bound:
            bound[name]()

    def _keys(self) -> Keys:
        shell, settings = self._shell, self._shell.settings
        always: Keys = {
            "escape": shell.top.close,
            "tab": partial(shell.ui.move_focus, 1),
            "shift+tab": partial(shell.ui.move_focus, -1),
            "f11": settings.toggle_presenting,
            "f5": settings.toggle_presenting,
            "ctrl++": partial(settings.step_text_size, 1),
            "ctrl+-": partial(settings.step_text_size, -1),
        }
        return always | self._program_keys() | shell.top.keys()
