"""Runs slow work on a thread, behind a progress dialog."""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from visualizer.drawing.box import Box
from visualizer.i18n import tr
from visualizer.model.puzzle import Puzzle

from .controls import Action, Button, Ui
from .dialog import Dialog
from .shell import Shell

T = TypeVar("T")

# Work that is done within this time gets no dialog, which would only flash.
_UNNOTICED_SECONDS = 0.04
_SECONDS_A_PICTURE = 0.06


class Job(Generic[T]):
    """Slow work on a thread.

    One that nobody waits for runs to its end unseen, and does not hold up quitting.
    """

    def __init__(self, work: Callable[[], T]) -> None:
        self.error: Exception | None = None
        self._results: list[T] = []
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._results.append(work())
        except Exception as error:
            self.error = error

    def wait(self, seconds: float = 0) -> bool:
        """Returns whether it is done."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def result(self) -> T:
        if self.error:
            raise self.error
        return self._results[0]


class Progress(Dialog):
    """A progress dialog. Until there is a `share` to show, its bar only shows that time passes."""

    width = 480.0
    body_height = 26.0
    outlasts_puzzle = True

    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell, title)
        self.share: float | None = None
        self._age = 0.0

    def buttons(self) -> list[Button]:
        return [Button("cancel", tr("Cancel"), self.close)] if self.can_cancel else []

    def tick(self, seconds: float) -> bool:
        before, self._age = self._age, self._age + seconds
        return before // _SECONDS_A_PICTURE != self._age // _SECONDS_A_PICTURE

    def draw_body(self, ui: Ui, box: Box) -> None:
        bar, theme = box.cut_top(10)[0], ui.canvas.theme
        ui.canvas.rounded(bar, 5, theme.line)
        if self.share is None:
            done = Box(bar.x + bar.w * 0.8 * abs(self._age % 2 - 1), bar.y, bar.w * 0.2, bar.h)
        else:
            done = bar.cut_left(max(10, bar.w * self.share))[0]
        ui.canvas.rounded(done, 5, theme.tree)


class Waiting(Progress):
    def __init__(self, shell: Shell, job: Job[Any], title: str, then: Action, can_cancel: bool) -> None:
        super().__init__(shell, title)
        self.can_cancel = can_cancel
        self._job = job
        self._then = then

    def tick(self, seconds: float) -> bool:
        if self._job.wait():
            self.close()
            self._then()
        return super().tick(seconds)

    def close(self) -> None:
        if not self.can_cancel:
            self._job.wait(60)  # even quitting lets it finish
        super().close()


def when_prepared(shell: Shell, puzzle: Puzzle, then: Action) -> None:
    """Call `then` once the puzzle can be searched.

    A changed graph sorts its edges anew, which can be slow.
    """
    wait_for(shell, Job(puzzle.estimated_steps), tr("Working…"), then)


def wait_for(shell: Shell, job: Job[Any], title: str, then: Action, can_cancel: bool = True) -> None:
    # The later wish wins.
    shell.close_overlays(lambda overlay: isinstance(overlay, Waiting) and overlay.can_cancel)
    if job.wait(_UNNOTICED_SECONDS):
        then()
    else:
        Waiting(shell, job, title, then, can_cancel).open()
