"""Runs a student's program for the window: when it is dropped, and again whenever it is saved."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from visualizer.checking.watching.divergence import first_divergence
from visualizer.checking.watching.endings import wanted_example
from visualizer.checking.watching.request import WatchRequest, is_program
from visualizer.checking.watching.run import watch
from visualizer.checking.watching.watched import WatchedRun
from visualizer.i18n import Message, tr
from visualizer.ui.controls import Action, Button
from visualizer.ui.dialog import Dialog, Prompt
from visualizer.ui.field import Field
from visualizer.ui.files import choose_file
from visualizer.ui.shell import Shell
from visualizer.ui.waiting import Job, Waiting, wait_for

from ..puzzle_source import Stamp, stamp_of
from ..start import Launch
from .open_chapter import OpenChapter

_SECONDS_BETWEEN_LOOKS = 0.25
_SECONDS_TO_END = 5


class _Running(Waiting):
    """The progress dialog of a running program. Cancelling ends the program too."""

    def __init__(self, shell: Shell, request: WatchRequest, then: Callable[[WatchedRun], object]) -> None:
        self._cancelled = Event()
        job = Job(partial(watch, request, self._cancelled))
        title = tr("Running {name}…", name=request.program.name)
        super().__init__(shell, job, title, lambda: then(job.result()), can_cancel=True)

    def close(self) -> None:
        self._cancelled.set()
        self._job.wait(_SECONDS_TO_END)
        super().close()


class Watcher:
    """Runs the student's program for the window.

    `request` is None for a run that was made elsewhere, and cannot be made again from here.
    """

    def __init__(self, shell: Shell, show: Callable[["Watcher", OpenChapter], object]) -> None:
        self.request: WatchRequest | None = None
        self.remark: Message | None = None  # shown at the start
        self._shell = shell
        self._show = show
        self.current: OpenChapter | None = None
        self._stamps: dict[Path, Stamp] = {}
        self._last_look: dict[Path, Stamp] = {}
        self._until_look = 0.0

    def start(self, launch: Launch) -> None:
        def set_playback() -> None:
            assert self.current
            playback = self.current.playback
            playback.go(launch.step or playback.step)
            playback.speed = launch.speed or playback.speed

        assert launch.watched
        self.remark = launch.remark
        self.begin(launch.watched, launch.request, set_playback)

    def ask_to_run(self, paths: Sequence[Path], read_as_puzzle: Action) -> None:
        """Ask before running a dropped program. A file that comes together with the program is its input."""
        program = next(filter(is_program, paths))
        request = WatchRequest(program, next((path for path in paths if not is_program(path)), None))
        text = tr(
            "Watching a program runs it on this computer, with all your rights. Run only code that you trust."
        )
        choices = [
            Button("read", tr("Read it as a puzzle"), read_as_puzzle),
            Button("run", tr("Run and watch"), partial(self.run, request)),
        ]
        Dialog(self._shell, tr("Run {name}?", name=program.name), text, choices).open()

    def run(self, request: WatchRequest) -> None:
        # First, so that a save meanwhile is not missed.
        self._stamps = {path: stamp_of(path) for path in [*self._stamps, *_files_of(request)]}
        self._shell.push(_Running(self._shell, request, partial(self.begin, request=request)))

    def run_again(self) -> None:
        if self.request:
            self.run(self.request)

    def choose_input(self) -> None:
        if request := self.request:
            choose_file(
                self._shell, tr("Choose the input"), lambda path: self.run(replace(request, stdin=path))
            )

    def ask_for_call(self) -> None:
        if not (self.request and self.current):
            return
        request = self.request
        field = Field(request.call or next(iter(self.current.chapter.trace.uncalled), ""))
        text = tr("Type a call to make after the file is loaded, such as bfs(graph, 1).")

        def take(call: str) -> None:
            self.run(replace(request, call=call or None))

        Prompt(self._shell, tr("Call a function"), text, field, take).open()

    def wanted_example(self) -> str:
        """Return the form of the example, if the program is a judge's `class Solution`."""
        return wanted_example(self.current.chapter.trace) if self.current else ""

    def ask_for_example(self) -> None:
        if not (self.request and self.current):
            return
        request, run = self.request, self.current.chapter.run
        example = b""
        with suppress(OSError):
            example = request.stdin.read_bytes() if isinstance(request.stdin, Path) else request.stdin or b""
        field = Field(" ".join(example.decode("utf-8-sig", "replace").splitlines()), self.wanted_example())
        text = tr("Paste an example from the problem's page.")
        if run.error and _lacks_example(run):
            text = str(run.error.message)

        def take(typed: str) -> None:
            self.run(replace(request, stdin=typed.encode(errors="replace"), call=None))

        Prompt(self._shell, tr("The example"), text, field, take).open()

    def begin(self, run: WatchedRun, request: WatchRequest | None, then: Action | None = None) -> None:
        """Open on the first search with a fault. After a save, stay where the student was."""
        before = self.current if request == self.request else None
        self.request = request
        files = [*_files_of(request), *(Path(file.path) for file in run.trace.files)] if request else []
        self._stamps = {path: self._stamps.get(path) or stamp_of(path) for path in files}
        if request and isinstance(request.stdin, Path):  # the program itself may have written it
            self._stamps[request.stdin] = stamp_of(request.stdin)
        if _lacks_example(run):
            then = self.ask_for_example
        number = next((number for number, search in enumerate(run.searches) if search.findings), 0)
        if run.reference:
            number = first_divergence(run, run.reference).search
        if before:
            number = min(before.chapter.number, max(len(run.searches) - 1, 0))
        self._open(run, number, partial(self._carry_on, before) if before else then)

    def _carry_on(self, before: OpenChapter) -> None:
        assert self.current
        if before.chapter.search and self.current.chapter.search:
            self.current.playback.go(before.playback.step)
        self._shell.say(tr("The program was run again."))

    def open_search(self, number: int, then: Action | None = None) -> None:
        if self.current and 0 <= number < len(self.current.chapter.run.searches):
            self._open(self.current.chapter.run, number, then)

    def _open(self, run: WatchedRun, number: int, then: Action | None) -> None:
        job = Job(partial(OpenChapter, self._shell, run, number))

        def arrive() -> None:
            before, self.current = self.current, job.result()
            playback = self.current.playback
            if not run.searches:
                playback.go(playback.track.steps)
            elif before and before.chapter.search:
                playback.stride = before.playback.stride
                playback.track.breakpoints.lines |= before.playback.track.breakpoints.lines
            self._show(self, self.current)
            if then:
                then()

        wait_for(self._shell, job, tr("Working…"), arrive)

    def tick(self, seconds: float) -> None:
        self._until_look -= seconds
        if self._until_look > 0 or not self.request:
            return
        self._until_look = _SECONDS_BETWEEN_LOOKS
        look = {path: stamp_of(path) for path in self._stamps}
        # The same at two looks in a row, so that a file is not run while it is being written.
        is_steady, self._last_look = look == self._last_look and None not in look.values(), look
        if is_steady and look != self._stamps and not (self._shell.overlays or self._shell.ui.held):
            self.run_again()


def _lacks_example(run: WatchedRun) -> bool:
    return run.trace.failure is not None and run.trace.failure.ending in ("no-example", "bad-example")


def _files_of(request: WatchRequest) -> list[Path]:
    return [request.program, *([request.stdin] if isinstance(request.stdin, Path) else [])]
