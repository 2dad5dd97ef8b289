"""Where each of pygame's events goes."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from visualizer.drawing.box import Point
from visualizer.ui import keys
from visualizer.ui.layer import Keys
from visualizer.ui.ui import NOWHERE

from .origin import Origin
from .settings import TEXT_SIZES

if TYPE_CHECKING:
    from .application import App


class Dispatcher:
    def __init__(self, app: "App") -> None:
        self.app = app
        self._keys_down: set[int] = set()

    def handle(self, event: pygame.Event) -> None:
        app = self.app
        ui, focused = app.ui, app.ui.named(app.ui.focus)
        match event.type:
            case pygame.QUIT:
                app.quit()
            case pygame.KEYDOWN:
                self._press(event)
            case pygame.KEYUP:
                self._keys_down.discard(event.key)
                return
            case pygame.TEXTINPUT if focused and focused.field:
                focused.field.insert(event.text)
            case pygame.TEXTEDITING if focused and focused.field:
                focused.field.composing = event.text
            case pygame.MOUSEMOTION:
                ui.move(self._on_page(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                ui.press(self._on_page(event.pos), event.button)
            case pygame.MOUSEBUTTONUP:
                ui.release(self._on_page(event.pos), event.button)
            case pygame.MOUSEWHEEL:
                wheels = [c.wheel for c in ui.controls if c.wheel and c.box.holds(ui.mouse)]
                if wheels:
                    wheels[-1](max(-5, min(getattr(event, "precise_y", event.y), 5)))
            case pygame.WINDOWLEAVE if not ui.held:
                ui.mouse = NOWHERE
            case pygame.DROPFILE:
                app.opener.open(Origin(event.file))
            case pygame.DROPTEXT:
                app.opener.open_text(event.text)
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED | pygame.WINDOWRESTORED:
                app.ui.covered = True
            case _:
                return
        app.stale = True

    def _on_page(self, pixel: Point) -> Point:
        app = self.app
        return pixel[0] / app.ui.canvas.scale, pixel[1] / app.ui.canvas.scale

    def _press(self, event: pygame.Event) -> None:
        app = self.app
        name, focused = keys.chord(event), app.ui.named(app.ui.focus)
        is_repeat = event.key in self._keys_down
        self._keys_down.add(event.key)
        if app.ui.held and name:
            app.ui.let_go()
        if (is_repeat and not keys.repeats(name)) or (
            focused and focused.field and focused.field.press(name)
        ):
            return
        bound = self._keys()
        if focused and focused.act and (name == "enter" or (name == "space" and name not in bound)):
            focused.act()
        elif name in bound:
            bound[name]()

    def _keys(self) -> Keys:
        app = self.app
        always: Keys = {
            "escape": app.top.close,
            "tab": partial(app.ui.move_focus, 1),
            "shift+tab": partial(app.ui.move_focus, -1),
            "f11": app.toggle_presenting,
            "f5": app.toggle_presenting,
            "ctrl+q": app.quit,
            "ctrl++": partial(self._step_text_size, 1),
            "ctrl+-": partial(self._step_text_size, -1),
        }
        on_screens: Keys = {
            "?": app.help,
            "f1": app.help,
            "ctrl+o": app.opener.browse,
            "ctrl+v": app.opener.paste,
            "ctrl+s": app.saver.save,
            "ctrl+shift+s": app.saver.choose_format,
        }
        return always | ({} if app.overlays else on_screens) | app.top.keys()

    def _step_text_size(self, by: int) -> None:
        app = self.app
        index = TEXT_SIZES.index(app.text_size) + by
        app.set_text_size(TEXT_SIZES[max(0, min(index, len(TEXT_SIZES) - 1))])
