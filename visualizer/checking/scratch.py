"""A temporary copy of the student's folders, where checked code finds its files and overwrites none."""

import builtins
import io
import os
import re
import shutil
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

# The current folder may be a home folder, so what lies beyond these is linked instead of copied.
MOST_ENTRIES = 2_000
MOST_BYTES = 100_000_000


class Scratch:
    """A temporary copy of the folders.

    It lies at the same path below `root` as the original, so that `../data.txt` is found too.
    """

    def __init__(self, files: Iterable[Path]) -> None:
        """Copy the current folder and the folders of those files."""
        self.began = time.time()
        self._temporary = TemporaryDirectory(prefix="bfsviz-", ignore_cleanup_errors=True)
        self.root = Path(self._temporary.name).resolve()
        current = Path.cwd().resolve()
        self.folder = below(self.root, current)
        self._fill(list(dict.fromkeys([current, *(file.resolve().parent for file in files)])))

    def close(self) -> None:
        self._temporary.cleanup()

    def copy_of(self, file: Path) -> Path:
        """Return the copy of a file, or the file itself if it has none."""
        copy = below(self.root, file.resolve())
        return copy if copy.is_file() and copy.resolve() == copy else file

    def _fill(self, folders: list[Path]) -> None:
        for folder in folders:
            below(self.root, folder).mkdir(parents=True, exist_ok=True)
        ancestors = {ancestor for folder in folders for ancestor in folder.parents} - set(folders)
        between = [ancestor for ancestor in ancestors if any(map(ancestor.is_relative_to, folders))]
        self._copy_files(self._make_subfolders([*folders, *between]))
        parents = {folder.parent for folder in folders}
        self._copy_files([path for parent in parents for path in self._missing_in(parent)])
        for ancestor in ancestors:
            for path in self._missing_in(ancestor):
                self._link(path)

    def _make_subfolders(self, folders: list[Path]) -> list[Path]:
        """Make them nearest first, and return what else they hold."""
        waiting = deque(path for folder in folders for path in self._missing_in(folder))
        others, room = [], MOST_ENTRIES
        while waiting:
            path = waiting.popleft()
            if room and _is_own_folder(path) and len(inside := self._missing_in(path)) <= room:
                with suppress(OSError):  # its path may now be too long
                    below(self.root, path).mkdir()
                    waiting += inside
                    room -= len(inside)
            else:
                others.append(path)
        return others

    def _copy_files(self, paths: list[Path]) -> None:
        """Copy the smallest files first, and link the rest."""
        sizes = {}
        for path in filter(_is_own_file, paths):
            with suppress(OSError):  # it has just been removed
                sizes[path] = path.stat().st_size
        room = MOST_BYTES
        for path in sorted(paths, key=lambda path: sizes.get(path, 0)):
            if path in sizes and sizes[path] <= room:
                room -= sizes[path]
                with suppress(OSError):  # the student's code could not read it either
                    shutil.copy2(path, below(self.root, path))
            else:
                self._link(path)

    def _link(self, path: Path) -> None:
        with suppress(OSError):  # Windows may not allow links
            below(self.root, path).symlink_to(path)

    def _missing_in(self, folder: Path) -> list[Path]:
        """Return what a folder holds and its copy lacks."""
        try:
            paths = sorted(folder.iterdir())
        except OSError:
            return []
        return [path for path in paths if path != self.root and not os.path.lexists(below(self.root, path))]


def below(root: Path, path: Path) -> Path:
    """Return an absolute path, moved below another root. A Windows drive becomes a folder."""
    return root.joinpath(re.sub(r"\W", "", path.anchor), *path.parts[1:])


def spare_old_files(root: Path, began: float) -> None:
    """Replace `open`, so that a write to a file older than the check goes to a copy below `root`."""
    real_open = open

    def place(file: str | bytes | os.PathLike[str], mode: str) -> Path | None:
        """Return the copy to open instead, if any."""
        original = Path(os.path.realpath(os.fsdecode(file)))
        if original.is_relative_to(root) or not os.path.isfile(original):
            return None
        copy = below(root / ".written", original)
        if not copy.exists() and set(mode) & set("wa+") and original.stat().st_mtime < began:
            copy.parent.mkdir(parents=True, exist_ok=True)
            with real_open(original, "rb") as source, real_open(copy, "wb") as target:
                shutil.copyfileobj(source, target)
        return copy if copy.exists() else None

    def sparing_open(file: Any, mode: str = "r", *others: Any, **options: Any) -> Any:
        is_path = isinstance(file, str | bytes | os.PathLike)
        return real_open((is_path and place(file, mode)) or file, mode, *others, **options)

    vars(builtins)["open"] = vars(io)["open"] = sparing_open


def _is_own_folder(path: Path) -> bool:
    """Whether to copy a folder.

    Hidden folders, virtual environments and mounts such as /proc hold no student's work.
    """
    if path.name.startswith(".") or not os.path.isdir(path):
        return False
    return not (os.path.exists(path / "pyvenv.cfg") or os.path.ismount(path))


def _is_own_file(path: Path) -> bool:
    """Whether to copy a file.

    A link to an installed program is left, since its copy would miss its libraries.
    """
    return os.path.isfile(path) and not (os.path.islink(path) and os.access(path, os.X_OK))
