"""Opens puzzles from the Open dialog, dropped files, pasted text and recovery copies, and reloads changed
files.
"""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from visualizer.errors import Note, PuzzleError
from visualizer.formats import ReadOptions
from visualizer.i18n import tr
from visualizer.limits import END
from visualizer.model.puzzle import Puzzle
from visualizer.ui.controls import Action, Button
from visualizer.ui.dialog import Dialog, keep_typed_text
from visualizer.ui.field import clipboard
from visualizer.ui.files import choose_file
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import Job, wait_for

from .lesson import GalleryEntry, Lesson, is_lesson
from .open_puzzle import File, OpenPuzzle
from .overlays.readings import BadFile, PlausibleReading, ReadingChooser, other_readings, plausible_readings
from .puzzle_source import PuzzleSource, Stamp, stamp_of
from .recovery import Recovery, discard, file_of, is_left_behind, left_behind, name_of
from .saving import Saver, UnsavedQuestion

_SECONDS_BETWEEN_LOOKS = 0.25


def _file_name(opened: OpenPuzzle | None) -> str | None:
    return opened.file.source.name if opened and opened.file else None


class Opener:
    """Holds the puzzle that is open, and asks before unsaved work gives way to another.

    `then` is called once the new puzzle is open. By default it is `show`.
    """

    def __init__(
        self,
        shell: Shell,
        show: Action,
        show_gallery: Action,
        open_chosen: Callable[[list[PuzzleSource]], object],
    ) -> None:
        self.recovery = Recovery()
        self._shell = shell
        self._show = show
        self._show_gallery = show_gallery
        self._open_chosen = open_chosen  # it may be a program to watch
        self.opened: OpenPuzzle | None = None
        self.lesson: Lesson | None = None
        self.entry: GalleryEntry | None = None  # the gallery's card for the open puzzle

    def has_unsaved_work(self) -> bool:
        """Whether there is unsaved work.

        Text that is being typed counts, and so does a file that has just been deleted.
        """
        if not self.opened:
            return False
        keep_typed_text(self._shell)
        self.opened.look_for_file()
        return self.opened.unsaved

    def unless_unsaved(self, proceed: Action) -> None:
        self._shell.close_overlays(lambda overlay: isinstance(overlay, UnsavedQuestion))
        if self.has_unsaved_work() and self.opened:
            Saver(self._shell, self.opened).ask_before(proceed)
        else:
            proceed()

    def open(self, source: PuzzleSource, then: Action | None = None) -> None:
        if is_lesson([source]):
            self.open_all([source])
        else:
            self._open_by(partial(OpenPuzzle.read, source), source, then)

    def read_again(self, source: PuzzleSource) -> None:
        """Open another reading or case of the open file.

        The task stays, but not the start and goal.
        """
        choices = self.opened.choices if self.opened else ()
        kept = tuple(choice for choice in choices if not choice.names_nodes)
        self._open_by(partial(OpenPuzzle.read, source, kept), source, None)

    def open_all(self, sources: Sequence[PuzzleSource]) -> None:
        if is_lesson(sources):
            self.receive_lesson(Job(partial(Lesson.read, sources)))
        else:
            self.open(sources[0])

    def receive_lesson(self, job: Job[Lesson], then: Action | None = None) -> None:
        """Show a lesson once it has been read.

        The open puzzle stays open until one of the lesson's is chosen.
        """

        def arrive() -> None:
            if isinstance(job.error, PuzzleError):
                BadFile(self._shell, job.error, PuzzleSource(job.error.file or ""), self.open).open()
                return
            self.lesson, self.entry = job.result(), None
            if self.lesson.folder:
                self._shell.settings.add_recent(Path(self.lesson.folder))
            keep_typed_text(self._shell)
            self._close_dialogs()
            (then or self._show_gallery)()

        wait_for(self._shell, job, tr("Opening the lesson…"), arrive)

    def close_lesson(self) -> None:
        self.lesson = self.entry = None
        self._show_gallery()

    def open_entry(self, entry: GalleryEntry, then: Action | None = None) -> None:
        def show() -> None:
            self.entry = entry
            (then or self._show)()

        self.open(entry.source, show)

    def go_through_lesson(self, by: int) -> None:
        """Open the next puzzle of the lesson, or the one before at its last step."""
        if not (self.lesson and self.entry and self.entry in self.lesson.entries):
            return
        index = self.lesson.entries.index(self.entry) + by
        if index == len(self.lesson.entries):
            self._shell.say(tr("This is the last puzzle of the lesson."))
        elif index >= 0:
            self.open_entry(self.lesson.entries[index], self._show_last_step if by < 0 else None)

    def _show_last_step(self) -> None:
        assert self.opened
        self._show()
        self.opened.playback.go(END)

    def _open_by(self, read: Callable[[], OpenPuzzle], source: PuzzleSource, then: Action | None) -> None:
        self.unless_unsaved(lambda: self.receive(Job(read), source, then))

    def receive(self, job: Job[OpenPuzzle], source: PuzzleSource, then: Action | None = None) -> None:
        """Show the puzzle once it has been read. If it is bad, what is open stays open."""

        def arrive() -> None:
            self._shell.close_overlays(lambda overlay: isinstance(overlay, BadFile))
            is_open_file = source.name == _file_name(self.opened)
            try:
                opened = job.result()
            except PuzzleError as error:
                refusal = BadFile(self._shell, error, source, self.read_again if is_open_file else self.open)
                self._offer_readings(source, [Note(error.message, error.alternatives)], refusal)
                return
            self.begin(opened, then)
            if opened.own_path and not self.entry:
                self._shell.settings.add_recent(opened.own_path)
            if opened.file and not is_open_file and not self.entry and not source.options.format:
                self._offer_readings(opened.file.source, opened.notes)
            if opened.own_path and not is_open_file:
                self._offer_recovery(opened.own_path)

        wait_for(self._shell, job, tr("Opening {name}…", name=os.path.basename(source.name)), arrive)

    def _offer_readings(
        self, source: PuzzleSource, notes: list[Note], refusal: BadFile | None = None
    ) -> None:
        """Show a file's plausible readings as pictures if it has several, or else its refusal, if any."""

        def show(readings: list[PlausibleReading]) -> None:
            if len(readings) > 1:
                read = self.open if refusal else self.read_again
                ReadingChooser(self._shell, readings, read, is_open=not refusal).open()
            elif refusal:
                refusal.open()

        if other_readings(notes):
            job = Job(partial(plausible_readings, source))
            wait_for(self._shell, job, tr("Working…"), lambda: show(job.result()))
        else:
            show([])

    def begin(self, opened: OpenPuzzle, then: Action | None = None) -> None:
        """Put that puzzle in the place of the open one, with no question."""
        if _file_name(opened) != _file_name(self.opened):
            self.entry = None
        self.opened = opened
        self._close_dialogs()
        (then or self._show)()

    def _close_dialogs(self) -> None:
        """Close the dialogs, since a file can be dropped on one that is about the last file."""
        self._shell.close_overlays(lambda overlay: not overlay.outlasts_puzzle)

    def create(self, puzzle: Puzzle, then: Action) -> None:
        self.unless_unsaved(lambda: self.begin(OpenPuzzle(puzzle), then))

    def _offer_recovery(self, path: Path) -> None:
        if copies := left_behind(path):
            text = tr("{name} had changes that were not saved when the program ended.", name=path.name)
            choices = [
                Button("discard", tr("Discard them"), partial(discard, copies[0])),
                Button("recover", tr("Recover them"), partial(self.recover, copies[0])),
            ]
            Dialog(self._shell, tr("Recover your changes?"), text, choices).open()

    def recover(self, copy: Path) -> None:
        def show() -> None:
            assert self.opened
            self.recovery.adopt(copy, self.opened)
            self._show()
            self._shell.say(tr("This work was recovered. Save it to keep it."))

        if not is_left_behind(copy):
            self._shell.say(tr("Another window has opened this work."))
            return
        read = partial(OpenPuzzle.recovered, copy, name_of(copy), file_of(copy))
        self._open_by(read, PuzzleSource(str(copy)), show)

    def browse(self) -> None:
        choose_file(
            self._shell, tr("Open a puzzle"), lambda path: self._open_chosen([PuzzleSource(str(path))])
        )

    def paste(self) -> None:
        self.open_text(clipboard())

    def open_text(self, text: str) -> None:
        """Open pasted text: a puzzle, or the path of one, which is what a file manager copies."""
        from urllib.request import url2pathname  # imported on use, since it would delay the first frame

        line = text.strip().strip('"')
        path = url2pathname(urlsplit(line).path) if line.startswith("file:///") else line
        if not line:
            self._shell.say(tr("There is no text to paste. Copy a puzzle first."))
        elif os.path.isabs(path) and (os.path.isfile(path) or len(path.split()) == 1):
            self.open(PuzzleSource(path))
        else:
            data = text.encode(errors="replace")
            self.open(PuzzleSource(tr("Pasted text"), data, ReadOptions(encoding="utf-8")))


class Reloader:
    def __init__(self, shell: Shell, opener: Opener, show: Callable[[OpenPuzzle], object]) -> None:
        self._shell = shell
        self._opener = opener
        self._show = show
        self._until_look = 0.0
        self._last_stamp: Stamp = None
        self._last_change: object = None  # that was acted on

    def tick(self, seconds: float) -> None:
        self._until_look -= seconds
        opened = self._opener.opened
        if self._until_look > 0 or not (opened and opened.file and opened.file.path):
            return
        self._until_look = _SECONDS_BETWEEN_LOOKS
        opened.look_for_file()
        stamp = stamp_of(opened.file.path)
        # The same at two looks in a row, so that a file is not read while it is being written.
        is_steady = stamp == self._last_stamp
        self._last_stamp = stamp
        if not is_steady or stamp == opened.file.stamp or not self._may_reload():
            return
        change = opened.file.path, stamp, opened.unsaved
        if change != self._last_change:
            self._last_change = change
            self._act_on_change(opened, opened.file)

    def _may_reload(self) -> bool:
        """Whether to reload now: not during a quiz, a drag, or a question about the puzzle as it is."""
        return not self._shell.ui.held and all(layer.allows_reload for layer in self._shell.layers)

    def _act_on_change(self, opened: OpenPuzzle, file: File) -> None:
        if self._last_stamp is None:
            self._shell.say(tr("The file has gone from its folder. The puzzle is still open here."))
        elif opened.unsaved:
            self._shell.say(tr("The file has changed on disk. Your unsaved changes are kept here."))
        else:
            job = Job(partial(OpenPuzzle.read, file.source, opened.choices))
            self._opener.receive(job, file.source, lambda: self._carry_on(job.result(), opened))

    def _carry_on(self, reloaded: OpenPuzzle, old: OpenPuzzle) -> None:
        reloaded.carry_on_from(old)
        self._show(reloaded)
        self._shell.say(tr("The file has changed, and was read again."))
