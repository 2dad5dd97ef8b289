"""Reading the open file again when another program has saved it."""

from collections.abc import Callable
from functools import partial

from visualizer.i18n import tr
from visualizer.ui.job import Job
from visualizer.ui.shell import Shell

from .open_puzzle import File, OpenPuzzle
from .opening import Opener
from .puzzle_source import Stamp, stamp_of

_SECONDS_BETWEEN_LOOKS = 0.25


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
        """Not under a quiz, a drag, or a question whose answer is about the puzzle as it is now."""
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
