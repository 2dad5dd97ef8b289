"""A copy of unsaved work in the settings folder, for when the program ends with no chance to ask.

It is written while the work goes on, since Windows gives a program no time when its terminal is closed.
Beside NAME.toml, NAME.json says which file the work came from, and its window holds a lock on NAME.lock.
"""

import json
import os
import re
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from visualizer.atomic import replacing
from visualizer.formats import Document
from visualizer.model.puzzle import Puzzle
from visualizer.ui.settings import settings_path
from visualizer.ui.waiting import Job

from .open_puzzle import File, OpenPuzzle
from .puzzle_source import PuzzleSource

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PAUSE_SECONDS = 1.0  # between two copies
_PAUSE_PER_SECOND_OF_WRITING = 10  # a large puzzle is copied less often
_LONGEST_WAIT_SECONDS = 120
_LONGEST_NAME = 40


def _folder() -> Path:
    return settings_path().with_name("recovery")


def name_of(copy: Path) -> str:
    """Return the title of the puzzle, which begins the name of its copy."""
    return copy.name.partition(".")[0]


def file_of(copy: Path) -> File | None:
    """Return the user's file that the work came from, with the stamp that it had then."""
    with suppress(OSError, ValueError):
        match json.loads(copy.with_suffix(".json").read_bytes()):
            case {"path": str(path), "format": str(format), "cases": int(cases), "stamp": stamp}:
                stamp = tuple(stamp) if isinstance(stamp, list) else None
                return File(PuzzleSource(path), format, cases, path=Path(path), stamp=stamp)
    return None


def _lock(copy: Path) -> "BaseFileLock | None":
    """Take the copy's lock, unless a window has it. The system releases it if the program crashes."""
    from filelock import FileLock  # imported on use, so that the window opens sooner

    with suppress(OSError):
        lock = FileLock(copy.with_suffix(".lock"), thread_local=False)
        lock.acquire(blocking=False)
        return lock
    return None


def is_left_behind(copy: Path) -> bool:
    """Whether the copy is there, and no running window has it open."""
    lock = _lock(copy) if copy.exists() else None
    if lock:
        lock.release()
    return lock is not None


def left_behind(path: Path | None = None) -> list[Path]:
    """Return the copies that no window has open, the newest first. With a path, only those of that file."""

    def is_wanted(copy: Path) -> bool:
        if path is None:
            return True
        file = file_of(copy)
        return file is not None and os.path.realpath(file.source.name) == os.path.realpath(path)

    with suppress(OSError):
        copies = [copy for copy in _folder().glob("*.toml") if is_wanted(copy) and is_left_behind(copy)]
        return sorted(copies, key=lambda copy: copy.stat().st_mtime, reverse=True)
    return []


def discard(copy: Path) -> None:
    """Delete a copy, unless a window has it open."""
    if lock := _lock(copy):
        _delete(copy, lock)


def _delete(copy: Path, lock: "BaseFileLock | None") -> None:
    with suppress(OSError):
        copy.unlink(missing_ok=True)
        copy.with_suffix(".json").unlink(missing_ok=True)
    if lock:
        lock.release()  # first, since Windows cannot delete a file that is open
    with suppress(OSError):
        copy.with_suffix(".lock").unlink()


def _new_path(title: str) -> Path:
    name = re.sub(r"[^\w-]+", " ", title.removesuffix(".toml"))[:_LONGEST_NAME].strip()
    return _folder() / f"{name or 'puzzle'}.{os.urandom(4).hex()}.toml"


def _write(copy: Path, puzzle: Puzzle, commented: Document | None, source: File | None) -> float:
    """Returns the seconds that it took."""
    from visualizer.formats.writing import SAVE_FORMATS

    began = time.perf_counter()
    draft = SAVE_FORMATS["toml"].draft(puzzle, commented)
    copy.parent.mkdir(parents=True, exist_ok=True)
    if source:
        origin = {
            "path": str(source.path),
            "format": source.format,
            "cases": source.cases,
            "stamp": source.stamp,
        }
        with replacing(copy.with_suffix(".json")) as file:
            file.write(json.dumps(origin).encode())
    with replacing(copy) as file:
        file.write(draft.data)
    return time.perf_counter() - began


class Recovery:
    def __init__(self) -> None:
        self.path: Path | None = None  # of this window's copy
        self.opened: OpenPuzzle | None = None
        self._lock: BaseFileLock | None = None
        self._copied: Puzzle | None = None
        self._job: Job[float] | None = None
        self._pause = _PAUSE_SECONDS

    def adopt(self, copy: Path, opened: OpenPuzzle) -> None:
        """That copy has been opened, and stays until its puzzle is saved or discarded."""
        self.remove()
        self.opened, self._lock = opened, _lock(copy)
        if self._lock:  # or another window was quicker, and this one makes a copy of its own
            self.path, self._copied = copy, opened.puzzle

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
            _delete(self.path, self._lock)
        self.path = self._lock = self._copied = None
        self._pause = _PAUSE_SECONDS

    def _begin_copy(self, opened: OpenPuzzle) -> None:
        self._pause = _PAUSE_SECONDS
        if not self.path:
            self.path = _new_path(opened.title)
            self._lock = _lock(self.path)
        if opened.puzzle is not self._copied or not os.path.exists(self.path):
            self._copied = opened.puzzle
            source = opened.file if opened.own_path else None
            self._job = Job(partial(_write, self.path, opened.puzzle, opened.toml, source))

    def _wait(self) -> bool:
        """Returns whether a copy has been written."""
        return bool(self._job and self._job.wait(_LONGEST_WAIT_SECONDS) and not self._job.error)
