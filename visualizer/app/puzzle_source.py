"""The origin of a puzzle, kept so that it can be read again, or in another way."""

import os
from dataclasses import dataclass, field, replace
from typing import Any

from visualizer.formats import Document, ReadOptions, read_bytes, read_source

Stamp = tuple[int, int] | None


def stamp_of(path: str | os.PathLike[str]) -> Stamp:
    """Return a stamp that changes whenever the file does."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


@dataclass(frozen=True)
class PuzzleSource:
    """The origin of a puzzle.

    `name` is a path or a bundled puzzle, unless there is `data`, which was pasted or piped in.
    """

    name: str
    data: bytes | None = field(default=None, repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)
    case: int = 1

    def read(self) -> Document:
        options = replace(self.options, unfinished=True)
        return (
            read_source(self.name, options)
            if self.data is None
            else read_bytes(self.data, self.name, options)
        )

    def read_with(self, **options: Any) -> "PuzzleSource":
        return replace(self, options=replace(self.options, **options))

    def read_as(self, format: str | None) -> "PuzzleSource":
        """Return the source with that format, and without the options that may not suit another kind of
        puzzle.
        """
        return PuzzleSource(self.name, self.data, ReadOptions(format=format, encoding=self.options.encoding))
