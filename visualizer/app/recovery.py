"""A copy of unsaved work in the settings folder, for when the program ends with no chance to ask.

It is written while the work goes on, since Windows gives a program no time when its terminal is closed.
"""

import os
import re
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from visualizer.atomic import replacing
from visualizer.formats import Document
from visualizer.model.puzzle import Puzzle
from visualizer.ui.job import Job
from visualizer.ui.settings import settings_path

from .open_puzzle import OpenPuzzle

_PAUSE_SECONDS = 1.0  # between two copies
_PAUSE_PER_SECOND_OF_WRITING = 10  # a large puzzle is copied less often
_LONGEST_WAIT_SECONDS = 120
_LONGEST_NAME = 40


def _folder() -> Path:
    return settings_path().with_name("recovery")


def name_of(copy: Path) -> str:
    """The title of the puzzle, which begins the name of its copy."""
    return copy.name.partition(".")[0]


def _new_path(title: str) -> Path:
    name = re.sub(r"[^\w-]+", " ", title.removesuffix(".toml"))[:_LONGEST_NAME].strip()
    return _folder() / f"{name or 'puzzle'}.{os.urandom(4).hex()}.toml"


def _write(path: Path, puzzle: Puzzle, commented: Document | None) -> float:
    """Returns the seconds that it took."""
    from visualizer.formats.writing import SAVE_FORMATS

    began = time.perf_counter()
    draft = SAVE_FORMATS["toml"].draft(puzzle, commented)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(draft.data)
    return time.perf_counter() - began


class Recovery:
    def __init__(self) -> None:
        self.path: Path | None = None  # of this window's copy
        self.opened: OpenPuzzle | None = None
        self._copied: Puzzle | None = None
        self._job: Job[float] | None = None
        self._pause = _PAUSE_SECONDS

    def left_behind(self) -> list[Path]:
        """The copies that other runs have made, the newest first."""
        with suppress(OSError):
            copies = [path for path in _folder().glob("*.toml") if path != self.path]
            return sorted(copies, key=lambda path: path.stat().st_mtime, reverse=True)
        return []

    def adopt(self, copy: Path, opened: OpenPuzzle) -> None:
        """That copy has been opened, and stays until its puzzle is saved or discarded."""
        self.remove()
        self.path, self.opened, self._copied = copy, opened, opened.puzzle

    def tick(self, seconds: float, opened: OpenPuzzle | None) -> None:
        if self._job and not self._job.wait():
            return
        if self._job and not self._job.error:
            self._pause = max(self._pause, _PAUSE_PER_SECOND_OF_WRITING * self._job.result())
        self._job = None
        self._pause -= seconds
        if not (opened and opened.unsaved) or opened is not self.opened:
            self.remove()
            self.opened = opened
        elif self._pause <= 0:
            self._begin_copy(opened)

    def keep(self, opened: OpenPuzzle) -> bool:
        """Bring the copy up to date at once. Returns whether that succeeded."""
        self._wait()
        if opened is not self.opened:
            self.remove()
        self._copied = None
        self._begin_copy(opened)
        return self._wait()

    def remove(self) -> None:
        self._wait()
        if self.path:
            with suppress(OSError):
                self.path.unlink()
        self.path = self._copied = None
        self._pause = _PAUSE_SECONDS

    def _begin_copy(self, opened: OpenPuzzle) -> None:
        self._pause = _PAUSE_SECONDS
        self.path = self.path or _new_path(opened.title)
        # Another window may have opened the copy, and then removed it.
        if opened.puzzle is not self._copied or not os.path.exists(self.path):
            self._copied = opened.puzzle
            self._job = Job(partial(_write, self.path, opened.puzzle, opened.toml))

    def _wait(self) -> bool:
        """Returns whether a copy has been written."""
        return bool(self._job and self._job.wait(_LONGEST_WAIT_SECONDS) and not self._job.error)
