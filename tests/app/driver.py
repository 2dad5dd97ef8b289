"""Works the program as a user does, through pygame's own events, with no real window."""

import time

import pygame

from visualizer.app import Launch
from visualizer.app.application import App
from visualizer.app.puzzle_source import PuzzleSource
from visualizer.ui.settings import Settings
from visualizer.ui.waiting import Progress

KEYS = {
    "enter": pygame.K_RETURN,
    "pageup": pygame.K_PAGEUP,
    "pagedown": pygame.K_PAGEDOWN,
}
MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


class Driver:
    def __init__(self, source=None, size=(1280, 720), **launch):
        pygame.display.init()
        pygame.display.set_mode((1, 1))  # the clipboard needs one
        self.app = App(pygame.Surface(size, depth=32), Settings(), Launch(**launch))
        self.wait(0)
        if source:
            self.app.opener.open(PuzzleSource(str(source)))
            self.settle()

    @property
    def opened(self):
        return self.app.opened

    @property
    def step(self):
        return getattr(self.app.screen, "playback", self.opened.playback).step

    @property
    def top(self):
        return type(self.app.shell.top).__name__

    def send(self, *events, seconds=0):
        drawn = self.app.frame(events, seconds)
        if self.app.faults:
            raise self.app.faults[0]
        return drawn

    def wait(self, seconds):
        """Let that much of the program's time pass. Returns whether it drew anything."""
        frames = max(1, round(seconds * 10))
        return sum(self.send(seconds=seconds / frames) for _ in range(frames)) > 0

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.005)
            self.send(seconds=0.1)

    def settle(self):
        """Wait for threads, recordings and animations."""
        self.until(lambda: not any(isinstance(overlay, Progress) for overlay in self.app.shell.overlays))
        while self.app.work(0.05):
            pass
        self.until(lambda: not getattr(self.app.screen, "busy", False))
        for _ in range(100):
            if not self.send(seconds=0.25):
                break
        return self

    def press(self, *chords):
        for chord in chords:
            *held, name = chord.split("+") if chord != "+" else ["+"]
            key = KEYS.get(name) or pygame.key.key_code(name)
            mod = sum(MODIFIERS[modifier] for modifier in held)
            typed = name if len(name) == 1 else ""
            down = pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=typed)
            self.send(down, pygame.Event(pygame.KEYUP, key=key, mod=mod))
        return self

    def type(self, text):
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))
        return self

    def answer(self, text):
        return self.press("ctrl+a", "backspace").type(text).press("enter")

    def pixel(self, target):
        """Of a control's name, or of a point on the page."""
        if isinstance(target, str):
            control = self.app.shell.ui.named(target)
            assert control, f"no {target} among {[control.name for control in self.app.shell.ui.controls]}"
            target = control.box.centre
        return tuple(round(side * self.app.shell.ui.canvas.scale) for side in target)

    def hover(self, target):
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self.pixel(target)))
        return self

    def drag(self, *targets, button=1, pause=1.0):
        self.app.shell.ui.tick(pause)  # long enough for this not to be a double click
        first, *rest = [self.pixel(target) for target in targets]
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=first))
        self.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=first, button=button))
        for pos in rest:
            self.send(pygame.Event(pygame.MOUSEMOTION, pos=pos))
        self.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=[first, *rest][-1], button=button))
        return self

    def click(self, *targets, **how):
        for target in targets:
            self.drag(target, **how)
        return self

    def spot(self, name):
        """Where the node of that name is."""
        view = self.app.screen.view if hasattr(self.app.screen, "view") else self.opened.view
        return view.spot(self.opened.puzzle.find(name))

    def drop(self, *paths):
        self.send(*(pygame.Event(pygame.DROPFILE, file=str(path)) for path in paths))
        return self.settle()

    def paste(self, text):
        pygame.scrap.put_text(text)
        return self.press("ctrl+v").settle()

    def resize(self, size):
        self.app.shell.surface = pygame.Surface(size, depth=32)
        self.send(pygame.Event(pygame.WINDOWSIZECHANGED))
        return self

    def picture(self):
        return pygame.image.tobytes(self.app.shell.surface, "RGB")
