"""The application, which joins the shell, the open puzzle and the screens, and handles Ctrl+C."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from visualizer.checking.watching.request import is_program
from visualizer.errors import PuzzleError
from visualizer.i18n import tr
from visualizer.teaching.comparison import ComparedRun
from visualizer.ui.dialog import Dialog, sentence
from visualizer.ui.events import Dispatcher
from visualizer.ui.settings import Settings
from visualizer.ui.shell import Keys, Layer, Shell
from visualizer.ui.waiting import Job

from .open_puzzle import OpenPuzzle
from .opening import Opener, Reloader
from .overlays.help import Help
from .puzzle_source import PuzzleSource
from .saving import Saver
from .screens.gallery import Gallery
from .screens.player import Player
from .screens.screen import PuzzleScreen, Screen
from .start import Launch

# Such an event must meet the controls of the picture that the events before it led to.
_AIMED_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.TEXTINPUT)


def tell_terminal(text: str) -> None:
    with suppress(OSError):  # it may have been closed
        print(text, file=sys.stderr, flush=True)


class App:
    """The application. The screens know it only as their `Navigator`, and most are imported on first use."""

    screen: Screen

    def __init__(self, surface: pygame.Surface, settings: Settings, launch: Launch) -> None:
        settings.theme = launch.theme or settings.theme
        settings.code = launch.code or settings.code
        self.shell = Shell(surface, settings)
        self.opener = Opener(self.shell, self.play, self.gallery, self._open_files)
        self.running = True
        self.faults: list[Exception] = []  # the unexpected errors that were survived
        self._dispatcher = Dispatcher(self.shell, self._keys)
        self._reloader = Reloader(self.shell, self.opener, lambda opened: self.screen.show_again(opened))
        self._dropped: list[PuzzleSource] = []  # files that are dropped together come one by one
        self._interrupted = False  # by a Ctrl+C that has not been acted on yet
        self._quit_question: Layer | None = None
        self.gallery()

    @property
    def opened(self) -> OpenPuzzle | None:
        return self.opener.opened

    @property
    def title(self) -> str:
        return self.screen.own_title or (self.opened.title if self.opened else "")

    def start_watching(self, launch: Launch) -> None:
        from .watching.screen import new_watcher

        with self._surviving():
            new_watcher(self.shell, self, self._show).start(launch)

    def _open_files(self, sources: list[PuzzleSource]) -> None:
        paths = [Path(source.name) for source in sources]
        if any(map(is_program, paths)):
            from .watching.screen import new_watcher

            new_watcher(self.shell, self, self._show).ask_to_run(
                paths, partial(self.opener.open_all, sources)
            )
        else:
            self.opener.open_all(sources)

    def start(self, launch: Launch, job: Job[Any]) -> None:
        """Show the puzzle or the lesson that the job is reading."""
        begin = partial(self._begin, launch)

        def open_first() -> None:
            self.opener.open_entry(job.result().entries[0], begin)

        with self._surviving():
            if launch.lesson:
                self.opener.receive_lesson(job, open_first if launch.skips_gallery else None)
            else:
                self.opener.receive(job, launch.source or PuzzleSource(""), begin)

    def _begin(self, launch: Launch) -> None:
        assert self.opened
        if launch.remark:
            self.opened.remarks += (launch.remark,)
        puzzle = self.opened.puzzle
        self.play()
        mistake = launch.named_mistake
        compared_run = ComparedRun.of_mistake(mistake, puzzle) if mistake else launch.compared_run
        if compared_run and not puzzle.missing_part():
            self.compare(compared_run)
        assert isinstance(self.screen, PuzzleScreen)
        playback = self.screen.playback
        playback.go(launch.step or playback.step)
        playback.speed = launch.speed or playback.speed
        playback.playing = launch.play

    def _show(self, screen: Screen) -> None:
        if self.opened:
            self.opened.playback.pause()
            self.opened.commit()
        self.screen = screen
        self.shell.show(screen)

    def gallery(self) -> None:
        self._show(Gallery(self.shell, self))

    def play(self) -> None:
        if self.opened and self.opened.puzzle.missing_part():
            self.edit()
        elif self.opened:
            self._show(Player(self.shell, self, self.opened))

    def edit(self) -> None:
        from .screens.editor import Editor

        if self.opened and self.opened.puzzle.is_editable:
            self._show(Editor(self.shell, self, self.opened))

    def quiz(self) -> None:
        from .screens.quiz import QuizScreen

        if self.opened:
            self._show(QuizScreen(self.shell, self, self.opened))

    def compare(self, compared_run: ComparedRun) -> None:
        from .screens.compare import CompareScreen

        if self.opened:
            self._show(CompareScreen(self.shell, self, self.opened, compared_run))

    def quit(self) -> None:
        self.opener.unless_unsaved(self._stop)

    def _stop(self) -> None:
        self.running = False

    def interrupt(self) -> None:
        """Handle Ctrl+C in the terminal. The first asks about unsaved work, and the second does not wait."""
        if self._interrupted or self._quit_question in self.shell.overlays:
            raise KeyboardInterrupt
        self._interrupted = True

    def _answer_interrupt(self) -> None:
        self.quit()
        if not self.running:
            raise KeyboardInterrupt
        self._interrupted = False
        self._quit_question = self.shell.top
        tell_terminal(tr("There is unsaved work. Answer in the window, or press Ctrl+C again."))

    def end(self) -> None:
        """Shut down. Unless the user chose to quit, unsaved work goes to a recovery copy."""
        recovery = self.opener.recovery
        if not (self.running and self.opener.has_unsaved_work() and self.opened):
            recovery.remove()
        elif recovery.keep(self.opened):
            tell_terminal(tr("Unsaved work was kept in {path}. The gallery offers it.", path=recovery.path))
        self.shell.close_overlays()

    def _keys(self) -> Keys:
        keys: Keys = {"ctrl+q": self.quit}
        if self.shell.overlays:
            return keys
        keys |= dict.fromkeys(("?", "f1"), Help(self.shell).open)
        keys |= {"ctrl+o": self.opener.browse, "ctrl+v": self.opener.paste}
        if self.opened and not self.screen.own_title:
            saver = Saver(self.shell, self.opened)
            keys |= {"ctrl+s": saver.save, "ctrl+shift+s": saver.choose_format}
        return keys

    def frame(self, events: Iterable[pygame.Event], seconds: float) -> bool:
        """Take in the events and let that much time pass. Returns whether there is a new picture."""
        drawn = False
        for event in events:
            if event.type in _AIMED_EVENTS:
                drawn |= self._draw_if_stale()
            with self._surviving():
                self._handle(event)
        with self._surviving():
            self._tick(seconds)
        return self._draw_if_stale() or drawn

    def work(self, seconds: float) -> bool:
        """Record in the time that a frame has left. Returns whether there was anything to do."""
        with self._surviving():
            return self.screen.work(seconds)
        return False

    def _handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT:
                self.quit()
            case pygame.DROPFILE:
                self._dropped.append(PuzzleSource(event.file))
            case pygame.DROPTEXT:
                self.opener.open_text(event.text)
            case _:
                self._dispatcher.handle(event)

    def _tick(self, seconds: float) -> None:
        if self._interrupted:
            self._answer_interrupt()
        if self._dropped:
            dropped, self._dropped = self._dropped, []
            self._open_files(dropped)
        self._reloader.tick(seconds)
        self.opener.recovery.tick(seconds, self.opened)
        self.shell.tick(seconds)

    def _draw_if_stale(self) -> bool:
        if not self.shell.stale:
            return False
        with self._surviving():
            self.shell.draw()
        return True

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except PuzzleError as error:
            self.shell.say(sentence(error.message))
        except Exception as error:
            self.faults.append(error)
            cause = f"{type(error).__name__}: {error}"
            text = tr("Your puzzle is still open. The cause was: {cause}", cause=cause)
            tell_terminal(text)
            # What failed may fail again in every frame, so fall back to a screen that is known to work.
            self.shell.close_overlays()
            self.gallery()
            Dialog(self.shell, tr("Something went wrong"), text).open()
