"""The pygame window and its event loop."""

import os
import signal
import sys
import time
from functools import partial
from typing import Any

import pygame

from visualizer import i18n
from visualizer.collecting import without_collecting
from visualizer.errors import PuzzleError, printable
from visualizer.i18n import Message
from visualizer.resources import bundled
from visualizer.signals import handling, unwinding_on_signals
from visualizer.ui.settings import SMALLEST_WINDOW, Settings
from visualizer.ui.waiting import Job

from .application import App
from .lesson import Lesson
from .open_puzzle import OpenPuzzle
from .start import Launch

_FRAME = 1 / 60
_IDLE_FRAME = 1 / 30
_IDLE_AFTER_SECONDS = 2
_KEY_REPEAT_MILLISECONDS = 320, 45  # the delay and the interval
_LONGEST_TICK = 0.25
_LEAST_WORK = 0.008
_BARS_HEIGHT = 80  # a title bar and a task bar, in points
# A file that is read within this time is refused on the command line if it is bad, with no window.
_READING_SECONDS = 0.4
_NO_DISPLAY = Message(
    "there is no display to open a window on. Use “bfsviz solve” or “bfsviz export” instead."
)


def run(wish: Launch) -> None:
    settings = Settings()
    language, interval = i18n.language(), sys.getswitchinterval()
    i18n.set_language(wish.language or settings.language)
    sys.setswitchinterval(0.001)  # a reading thread hands back to the window sooner
    try:
        with without_collecting():
            job = _begin_reading(wish)
        window = Window(wish, settings)
        try:
            if job:
                window.app.start(wish, job)
            if wish.watched:
                window.app.start_watching(wish)
            with handling([signal.SIGINT], lambda _: window.app.interrupt()), unwinding_on_signals():
                window.run()
        finally:
            window.close()
    finally:
        sys.setswitchinterval(interval)
        i18n.set_language(language)


def _begin_reading(wish: Launch) -> Job[Any] | None:
    """Begin to read the puzzle or the lesson, and raise what is soon found to be wrong with it."""
    if wish.puzzle:
        return Job(partial(OpenPuzzle, wish.puzzle))
    if wish.lesson:
        lesson = Job(partial(Lesson.read, wish.lesson))
        if lesson.wait(_READING_SECONDS) and lesson.error:
            raise lesson.error
        return lesson
    if not wish.source:
        return None
    job = Job(partial(OpenPuzzle.read, wish.source))
    is_done = job.wait(_READING_SECONDS)
    window_can_ask = isinstance(job.error, PuzzleError) and job.error.alternatives
    if is_done and not window_can_ask:
        opened = job.result()
        if wish.named_mistake:
            wish.named_mistake.apply_rules(opened.puzzle)
    return job


def _open_display() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # sizes are in points, as on macOS
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} & set(os.environ):
        raise PuzzleError(_NO_DISPLAY)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise PuzzleError(_NO_DISPLAY) from error
    # With no display SDL falls back to a driver that shows nothing.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise PuzzleError(_NO_DISPLAY)


class Window:
    def __init__(self, wish: Launch, settings: Settings) -> None:
        _open_display()
        screen_w, screen_h = pygame.display.get_desktop_sizes()[0]
        w, h = wish.size or map(min, settings.window_size, (screen_w, screen_h - _BARS_HEIGHT))
        self._window = pygame.Window("bfsviz", (w, h), resizable=True, allow_high_dpi=True)
        self._window.minimum_size = min(w, SMALLEST_WINDOW[0]), min(h, SMALLEST_WINDOW[1])
        self._window.set_icon(pygame.image.load(bundled("assets", "icon.png")))
        self._first_size = self._windowed_size = self._window.size
        self._full_screen = self._typing = False
        self._began = self._flipped = time.perf_counter()
        pygame.key.set_repeat(*_KEY_REPEAT_MILLISECONDS)
        pygame.key.stop_text_input()  # or an input method would swallow the keys
        self.app = App(self._window.get_surface(), settings, wish)

    def run(self) -> None:
        while self.app.running:
            self.turn()

    def turn(self) -> None:
        """Draw one frame, then record or sleep until the next is due."""
        last, self._began = self._began, time.perf_counter()
        self.frame(min(self._began - last, _LONGEST_TICK))
        is_idle = self._began - self._flipped > _IDLE_AFTER_SECONDS
        due = self._began + (_IDLE_FRAME if is_idle else _FRAME)
        left = due - time.perf_counter()
        if not self.app.work(max(_LEAST_WORK, min(left, _FRAME))):
            # Sleeping costs less than pygame's own wait, which looks for events every millisecond.
            time.sleep(max(0.001, left))

    def flip(self) -> None:
        self._window.flip()
        self._flipped = time.perf_counter()

    def frame(self, seconds: float) -> None:
        app, events = self.app, pygame.event.get()
        app.shell.surface = self._window.get_surface()
        density = self._pixels_per_point()
        for event in events:
            if density != 1 and hasattr(event, "pos"):
                event.pos = event.pos[0] * density, event.pos[1] * density
        if app.frame(events, seconds):
            self._name_window()
            self.flip()
            self._keep_up()

    def _pixels_per_point(self) -> float:
        return self.app.shell.surface.get_width() / max(self._window.size[0], 1)

    def _name_window(self) -> None:
        app, window = self.app, self._window
        title = printable(f"{app.title[:100]} - bfsviz") if app.title else "bfsviz"
        if window.title != title:
            window.title = title

    def _keep_up(self) -> None:
        """Update the window's full-screen mode and input method to match the screen."""
        presenting, window = self.app.shell.settings.presenting, self._window
        if presenting != self._full_screen:
            self._full_screen = presenting
            self.app.shell.invalidate()
            window.set_fullscreen(desktop=True) if presenting else window.set_windowed()
        elif not presenting:
            self._windowed_size = window.size
        self._place_input_method()

    def _place_input_method(self) -> None:
        ui = self.app.shell.ui
        focused = ui.named(ui.focus)
        field_box = focused.box if focused and focused.field else None
        if self._typing != (field_box is not None):
            self._typing = not self._typing
            pygame.key.start_text_input() if self._typing else pygame.key.stop_text_input()
        # macOS drops a rectangle that is set before text input starts.
        if field_box is not None:
            # SDL hands the rectangle on as it is. Windows wants pixels, and the other systems points.
            unit = 1 if sys.platform == "win32" else self._pixels_per_point()
            pygame.key.set_text_input_rect([round(side / unit) for side in ui.canvas.rect(field_box)])

    def close(self) -> None:
        self.app.end()
        if self._windowed_size != self._first_size:
            self.app.shell.settings.remember(window_size=list(self._windowed_size))
        self._window.destroy()
        pygame.display.quit()
