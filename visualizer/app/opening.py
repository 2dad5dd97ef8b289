"""The ways to another puzzle: the Open dialog, a dropped file, pasted text, a recovery copy."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from visualizer.errors import PuzzleError
from visualizer.formats import ReadOptions
from visualizer.i18n import tr
from visualizer.model.puzzle import Puzzle
from visualizer.ui.controls import Action
from visualizer.ui.field import clipboard
from visualizer.ui.files import choose_file
from visualizer.ui.job import Job
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import wait_for

from .open_puzzle import OpenPuzzle
from .overlays.bad_file import BadFile
from .puzzle_source import PuzzleSource
from .recovery import Recovery, name_of
from .saving import Saver, UnsavedQuestion


class Opener:
    """Holds the puzzle that is open, and asks before unsaved work gives way to another.

    `then` is called once the new puzzle is open. By default it is `show`.
    """

    def __init__(self, shell: Shell, show: Action) -> None:
        self.recovery = Recovery()
        self._shell = shell
        self._show = show
        self._opened: OpenPuzzle | None = None

    @property
    def opened(self) -> OpenPuzzle | None:
        return self._opened

    def has_unsaved_work(self) -> bool:
        """Text that is being typed counts, and so does a file that has just been deleted."""
        if not self._opened:
            return False
        self._shell.keep_typed_text()
        self._opened.look_for_file()
        return self._opened.unsaved

    def unless_unsaved(self, proceed: Action) -> None:
        self._shell.close_overlays(UnsavedQuestion)
        if self.has_unsaved_work() and self._opened:
            Saver(self._shell, self._opened).ask_before(proceed)
        else:
            proceed()

    def open(self, source: PuzzleSource, then: Action | None = None) -> None:
        self._open_by(partial(OpenPuzzle.read, source), source, then)

    def _open_by(self, read: Callable[[], OpenPuzzle], source: PuzzleSource, then: Action | None) -> None:
        self.unless_unsaved(lambda: self.receive(Job(read), source, then))

    def receive(self, job: Job[OpenPuzzle], source: PuzzleSource, then: Action | None = None) -> None:
        """Show the puzzle once it has been read. If it is bad, what is open stays open."""

        def arrive() -> None:
            self._shell.close_overlays(BadFile)
            try:
                opened = job.result()
            except PuzzleError as error:
                BadFile(self._shell, error, source, self.open).open()
                return
            if opened.own_path:
                self._shell.preferences.settings.add_recent(opened.own_path)
            self.begin(opened, then)

        wait_for(self._shell, job, tr("Opening {name}…", name=os.path.basename(source.name)), arrive)

    def begin(self, opened: OpenPuzzle, then: Action | None = None) -> None:
        """Put that puzzle in the place of the open one, with no question."""
        self._opened = opened
        # A file can be dropped on a dialog that is about the last one.
        for overlay in self._shell.overlays[::-1]:
            if not overlay.outlasts_puzzle:
                overlay.close()
        (then or self._show)()

    def create(self, puzzle: Puzzle, then: Action) -> None:
        self.unless_unsaved(lambda: self.begin(OpenPuzzle(puzzle), then))

    def recover(self, copy: Path) -> None:
        def show() -> None:
            assert self._opened
            self.recovery.adopt(copy, self._opened)
            self._show()
            self._shell.say(tr("This work was recovered. Save it to keep it."))

        self._open_by(partial(OpenPuzzle.recovered, copy, name_of(copy)), PuzzleSource(str(copy)), show)

    def browse(self) -> None:
        choose_file(self._shell, tr("Open a puzzle"), lambda path: self.open(PuzzleSource(str(path))))

    def paste(self) -> None:
        self.open_text(clipboard())

    def open_text(self, text: str) -> None:
        """A puzzle, or the path of one, which is what a file manager copies."""
        line = text.strip().strip('"')
        path = url2pathname(urlsplit(line).path) if line.startswith("file:///") else line
        if not line:
            self._shell.say(tr("There is no text to paste. Copy a puzzle first."))
        elif os.path.isabs(path) and (os.path.isfile(path) or len(path.split()) == 1):
            self.open(PuzzleSource(path))
        else:
            data = text.encode(errors="replace")
            self.open(PuzzleSource(tr("Pasted text"), data, ReadOptions(encoding="utf-8")))
