"""The ways in: the Open dialog, a dropped file, pasted text, and a file that another program has saved."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from urllib.request import url2pathname

from visualizer.errors import PuzzleError
from visualizer.formats import ReadOptions
from visualizer.i18n import tr
from visualizer.model.puzzle import Puzzle
from visualizer.ui.field import clipboard

from .job import Job
from .lesson import Lesson
from .origin import Origin, Stamp, stamp_of
from .overlays.bad_file import BadFile
from .overlays.files import choose_file
from .overlays.waiting import wait_for
from .recovery import name_of

if TYPE_CHECKING:
    from .application import App

_WATCH_SECONDS = 0.25


class Opener:
    def __init__(self, app: "App") -> None:
        self.app = app
        self._until_look = 0.0
        self._seen: Stamp = None  # at the last look
        self._tried: object = None  # the last change that was acted on

    def open(self, origin: Origin, then: Callable[[Lesson], object] | None = None) -> None:
        self.app.saver.unless_unsaved(lambda: self.receive(Job(partial(Lesson.read, origin)), origin, then))

    def receive(
        self, job: Job[Lesson], origin: Origin, then: Callable[[Lesson], object] | None = None
    ) -> None:
        """Show the lesson once it has been read. If it is bad, what is open stays open."""

        def arrive() -> None:
            for overlay in [overlay for overlay in self.app.overlays if isinstance(overlay, BadFile)]:
                overlay.close()
            try:
                lesson = job.result()
            except PuzzleError as error:
                self.app.push(BadFile(self.app, error, origin))
                return
            if lesson.file and lesson.file.path and not lesson.file.bundled:
                self.app.settings.add_recent(lesson.file.path)
            (then or self.app.begin)(lesson)

        wait_for(self.app, job, tr("Opening {name}…", name=os.path.basename(origin.name)), arrive)

    def create(self, puzzle: Puzzle, then: Callable[[], object]) -> None:
        def begin() -> None:
            self.app.begin(Lesson(puzzle))
            then()

        self.app.saver.unless_unsaved(begin)

    def recover(self, copy: Path) -> None:
        def begin(lesson: Lesson) -> None:
            self.app.recovery.adopt(copy, lesson)
            self.app.begin(lesson)
            self.app.say(tr("This work was recovered. Save it to keep it."))

        read = partial(Lesson.recovered, copy, name_of(copy))
        self.app.saver.unless_unsaved(lambda: self.receive(Job(read), Origin(str(copy)), begin))

    def browse(self) -> None:
        choose_file(self.app, tr("Open a puzzle"), lambda path: self.open(Origin(str(path))))

    def paste(self) -> None:
        self.open_text(clipboard())

    def open_text(self, text: str) -> None:
        """A puzzle, or the path of one, which is what a file manager copies."""
        line = text.strip().strip('"')
        path = url2pathname(urlsplit(line).path) if line.startswith("file:///") else line
        if not line:
            self.app.say(tr("There is no text to paste. Copy a puzzle first."))
        elif os.path.isabs(path) and (os.path.isfile(path) or len(path.split()) == 1):
            self.open(Origin(path))
        else:
            data = text.encode(errors="replace")
            self.open(Origin(tr("Pasted text"), data, ReadOptions(encoding="utf-8")))

    def watch(self, seconds: float) -> None:
        self._until_look -= seconds
        lesson = self.app.lesson
        if self._until_look > 0 or not (lesson and lesson.file and lesson.file.path):
            return
        self._until_look = _WATCH_SECONDS
        lesson.look_for_file()
        before, self._seen = self._seen, stamp_of(lesson.file.path)
        # The same at two looks in a row, so that a file is not read while it is being written.
        if self._seen != before or self._seen == lesson.file.stamp or not self.app.may_reload:
            return
        tried, self._tried = self._tried, (lesson.file.path, self._seen, lesson.unsaved)
        if tried == self._tried:
            return
        if self._seen is None:
            self.app.say(tr("The file has gone from its folder. The puzzle is still open here."))
        elif lesson.unsaved:
            self.app.say(tr("The file has changed on disk. Your unsaved changes are kept here."))
        else:
            job = Job(partial(Lesson.read, lesson.file.origin, lesson.choices))
            self.receive(job, lesson.file.origin, self._reloaded)

    def _reloaded(self, lesson: Lesson) -> None:
        if old := self.app.lesson:
            at_end = old.playback.step and old.state().is_last
            lesson.playback.go(lesson.recording.limit if at_end else old.playback.step)
            lesson.playback.speed = old.playback.speed
            lesson.view.shows_variant = old.view.shows_variant
        self.app.begin(lesson, keep_screen=True)
        self.app.say(tr("The file has changed, and was read again."))
