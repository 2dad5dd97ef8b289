"""Writes a file so that a failure at any moment leaves the old one whole."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file to write, which takes the place of `path` only if the block ends well."""
    target = Path(os.path.realpath(path))  # a link stays a link
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = draft_path(target, os.getpid())
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        _rename(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _rename(draft: Path, target: Path) -> None:
    try:
        os.replace(draft, target)
    except FileNotFoundError:
        if not draft.exists():
            raise
        # The folder is there, so this is how Windows refuses a name that is too long.
        raise OSError(errno.ENAMETOOLONG, os.strerror(errno.ENAMETOOLONG), str(target)) from None


def draft_path(path: Path, process: int) -> Path:
    """Return the temporary path at which that process writes `path`."""
    target = Path(os.path.realpath(path))
    return target.with_name(f".{target.name[:50]}.{process}.part")
