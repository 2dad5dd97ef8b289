"""The program in the window: which screen is on, and what lies over it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

import pygame

from visualizer import i18n
from visualizer.drawing.backends.pixels import PixelCanvas
from visualizer.drawing.box import Box
from visualizer.drawing.canvas import page_scale
from visualizer.drawing.theme import THEMES, Theme
from visualizer.errors import PuzzleError
from visualizer.i18n import tr
from visualizer.model.mistakes import MISTAKES
from visualizer.teaching.compared_run import ComparedRun
from visualizer.ui.layer import Layer
from visualizer.ui.ui import Ui

from .events import Dispatcher
from .interrupts import tell_terminal
from .job import Job
from .lesson import Lesson
from .opening import Opener
from .origin import Origin
from .overlays.bad_file import BadFile
from .overlays.dialog import Dialog, Form, sentence
from .overlays.help import Help
from .overlays.waiting import Progress
from .recovery import Recovery
from .saving import Saver
from .screens.compare import CompareScreen
from .screens.editor import Editor
from .screens.gallery import Gallery
from .screens.player import Player
from .screens.quiz import QuizScreen
from .settings import Settings
from .start import Launch

_PRESENTING_SIZE, _LARGEST_TEXT = 1.15, 1.35
_MESSAGE_SECONDS = 5.0


class App:
    def __init__(self, surface: pygame.Surface, settings: Settings, launch: Launch) -> None:
        self.surface = surface
        self.settings = settings
        self.theme_name = launch.theme or settings.theme
        self.text_size = settings.text_size
        self.hidden: set[str] = set()  # panels
        self.presenting = False
        self.difficulty = "easy"  # of the last exercise
        self.running = True
        self.stale = True  # whether the picture must be drawn again
        self.faults: list[Exception] = []  # the unexpected errors that were survived
        self.lesson: Lesson | None = None
        self.opener, self.saver = Opener(self), Saver(self)
        self.recovery = Recovery()
        self._interrupted = False  # by a Ctrl+C that has not been acted on yet
        self._quit_question: Layer | None = None
        self.ui = Ui(self._canvas())
        self.overlays: list[Layer] = []
        self.screen: Layer = Gallery(self)
        self._message, self._message_left = "", 0.0
        self._look: object = None  # what the last picture was drawn on and with
        self._dispatcher = Dispatcher(self)

    @property
    def theme(self) -> Theme:
        return THEMES[self.theme_name]

    @property
    def top(self) -> Layer:
        return self.overlays[-1] if self.overlays else self.screen

    def start(self, launch: Launch, job: Job[Lesson]) -> None:
        def begin(lesson: Lesson) -> None:
            lesson.remarks += [launch.remark] if launch.remark else []
            self.begin(lesson)
            compared_run = (
                ComparedRun.making(MISTAKES[launch.mistake], lesson.puzzle)
                if launch.mistake
                else launch.compared_run
            )
            if compared_run and not lesson.puzzle.missing_part():
                self.compare(compared_run)
            playback = self.screen.playback if isinstance(self.screen, CompareScreen) else lesson.playback
            playback.go(launch.step or playback.step)
            playback.speed = launch.speed or playback.speed
            playback.playing = launch.play

        with self._surviving():
            self.opener.receive(job, launch.origin or Origin(""), begin)

    def show(self, screen: Layer) -> None:
        if self.lesson:
            self.lesson.playback.playing = False
            self.lesson.settle()
        self.screen = screen
        self._new_top()

    def push(self, overlay: Layer) -> None:
        self.overlays.append(overlay)
        self._new_top()

    def close(self, layer: Layer) -> None:
        if layer in self.overlays:
            self.overlays.remove(layer)
            self._new_top()
        elif layer is self.screen and isinstance(layer, QuizScreen | CompareScreen):
            self.play()
        elif layer is self.screen and self.presenting:
            self.presenting = False
        elif layer is self.screen and isinstance(layer, Player):
            self.gallery()

    def _new_top(self) -> None:
        self.ui.focus, self.ui.held, self.stale = self.top.first_focus, None, True

    def begin(self, lesson: Lesson, keep_screen: bool = False) -> None:
        self.lesson, before = lesson, self.screen
        # A file can be dropped on a dialog that is about the last one.
        for overlay in reversed(self.overlays):
            if not isinstance(overlay, Progress | Help):
                overlay.close()
        if keep_screen and isinstance(before, Editor):
            self.edit()
            return
        self.play()
        mistake = before.compared_run.mistake if keep_screen and isinstance(before, CompareScreen) else None
        if mistake and mistake.suits(lesson.puzzle) and not lesson.puzzle.missing_part():
            self.compare(ComparedRun.making(mistake, lesson.puzzle))

    @property
    def may_reload(self) -> bool:
        """Not under a quiz, a drag, or a question whose answer is about the puzzle as it is now."""
        busy = self.ui.held or any(not isinstance(overlay, BadFile | Help) for overlay in self.overlays)
        return not busy and not isinstance(self.screen, Gallery | QuizScreen)

    def gallery(self) -> None:
        self.show(Gallery(self))

    def play(self) -> None:
        if self.lesson:
            self.show(
                Editor(self, self.lesson) if self.lesson.puzzle.missing_part() else Player(self, self.lesson)
            )

    def edit(self) -> None:
        if self.lesson:
            self.show(Editor(self, self.lesson))

    def quiz(self) -> None:
        if self.lesson:
            self.show(QuizScreen(self, self.lesson))

    def compare(self, compared_run: ComparedRun) -> None:
        if self.lesson:
            self.show(CompareScreen(self, self.lesson, compared_run))

    def quit(self) -> None:
        if self.lesson:
            self.lesson.look_for_file()
        self.saver.unless_unsaved(partial(setattr, self, "running", False))

    def interrupt(self) -> None:
        """Ctrl+C in the terminal. The first asks about unsaved work, and the second does not wait."""
        if self._interrupted or self._quit_question in self.overlays:
            raise KeyboardInterrupt
        self._interrupted = True

    def _answer_interrupt(self) -> None:
        self.quit()
        if not self.running:
            raise KeyboardInterrupt
        self._interrupted, self._quit_question = False, self.top
        tell_terminal(tr("There is unsaved work. Answer in the window, or press Ctrl+C again."))

    def end(self) -> None:
        """The window is closing. If that was not the user's answer, unsaved work goes to a recovery copy."""
        for overlay in reversed(self.overlays):
            if self.running and isinstance(overlay, Form) and overlay.holds_work:
                overlay.try_to_submit()
        if self.lesson:
            self.lesson.look_for_file()
        if not (self.running and self.lesson and self.lesson.unsaved):
            self.recovery.remove()
        elif self.recovery.keep(self.lesson):
            text = tr("Unsaved work was kept in {path}. The gallery offers it.", path=self.recovery.path)
            tell_terminal(text)

    def say(self, message: str) -> None:
        """Show a line for a few seconds."""
        self._message, self._message_left, self.stale = message, _MESSAGE_SECONDS, True

    def set_theme(self, name: str) -> None:
        self.theme_name = name
        self.settings.remember(theme=name)

    def set_language(self, code: str) -> None:
        i18n.set_language(code)
        self.settings.remember(language=code)

    def set_text_size(self, size: float) -> None:
        self.text_size = size
        self.settings.remember(text_size=size)

    def toggle_presenting(self) -> None:
        self.presenting = not self.presenting

    def help(self) -> None:
        self.push(Help(self))

    def frame(self, events: Iterable[pygame.Event], seconds: float) -> bool:
        """Take in the events and let that much time pass. Returns whether there is a new picture."""
        drawn = False
        for event in events:
            # An event must meet the controls of the picture that the ones before it led to.
            if self.stale and event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.TEXTINPUT):
                drawn |= self.draw()
            with self._surviving():
                self._dispatcher.handle(event)
        with self._surviving():
            self._tick(seconds)
        return self.draw() if self.stale else drawn

    def work(self, seconds: float) -> bool:
        """Record in the time that a frame has left. Returns whether there was anything to do."""
        with self._surviving():
            return self.screen.work(seconds)
        return False

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except PuzzleError as error:
            self.say(sentence(error.message))
        except Exception as error:
            self.faults.append(error)
            text = tr(
                "Your puzzle is still open. The cause was: {cause}", cause=f"{type(error).__name__}: {error}"
            )
            print(text, file=sys.stderr)
            # What failed may fail again in every frame, so fall back to a screen that is known to work.
            for overlay in reversed(self.overlays):
                overlay.close()
            self.gallery()
            self.push(Dialog(self, tr("Something went wrong"), text))

    def _tick(self, seconds: float) -> None:
        if self._interrupted:
            self._answer_interrupt()
        self.opener.watch(seconds)
        self.recovery.tick(seconds, self.lesson)
        changes = [layer.tick(seconds) for layer in (self.screen, *self.overlays)]
        self._message_left -= seconds
        if self._message and self._message_left <= 0:
            self._message, self.stale = "", True
        hovered = self.ui.held or self.ui.under_mouse()
        name = hovered.name if hovered else ""
        self.stale |= any(changes) | self.ui.tick(seconds) | (name != self.ui.hovered)
        self.ui.hovered = name

    def _canvas(self) -> PixelCanvas:
        size = min(self.text_size * (_PRESENTING_SIZE if self.presenting else 1), _LARGEST_TEXT)
        return PixelCanvas(self.surface, self.theme, page_scale(self.surface.get_size()) * size)

    def draw(self) -> bool:
        ui = self.ui
        ui.canvas = canvas = self._canvas()
        self.stale = False
        with self._surviving():
            self.surface.set_clip(None)
            look = self.screen, self.surface, canvas.box, canvas.theme, i18n.language()
            ui.intact = look == self._look and self.screen.keeps_pixels and not ui.covered
            self._look, ui.covered = look, bool(self.overlays)
            if not ui.intact:
                ui.clear()
            hovered = ui.hovered
            for layer in (self.screen, *self.overlays):
                ui.controls, ui.later, ui.hovered = [], None, hovered if layer is self.top else ""
                layer.draw(ui)
            if self._message:
                ui.tooltip(self._message, Box(canvas.box.cx, 54, 0, 0), size=17)
            ui.finish()
        return True
