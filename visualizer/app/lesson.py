"""A lesson: several files, or a folder, to go through in order."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.formats import bundled_puzzles
from visualizer.i18n import Localized, Message
from visualizer.natural_order import natural_key

from .puzzle_source import PuzzleSource

_MOST_FILES = 200


class GalleryEntry(NamedTuple):
    """A puzzle in the gallery. `name` identifies its card's button."""

    name: str
    source: PuzzleSource
    title: Localized
    note: Localized | Message
    error: PuzzleError | None = None  # why the file holds no puzzle

    @classmethod
    def read(cls, name: str, source: PuzzleSource) -> "GalleryEntry":
        file_name = os.path.basename(source.name)
        try:
            puzzle = source.read().puzzle(source.case)
        except PuzzleError as error:
            return cls(name, source, file_name, error.message, error)
        return cls(name, source, puzzle.title or file_name, puzzle.note or puzzle.summary())


class Topic(NamedTuple):
    title: Message
    entries: Sequence[GalleryEntry]


@dataclass(frozen=True)
class Lesson:
    folder: str | None  # if it is one folder
    entries: Sequence[GalleryEntry]
    left_out: Sequence[GalleryEntry]  # the files that hold no puzzle

    @classmethod
    def read(cls, sources: Sequence[PuzzleSource]) -> "Lesson":
        """Read a lesson's files. This can take seconds, so the window calls it on a thread."""
        files = [file for source in sources for file in _files_of(source)]
        folder = os.path.abspath(sources[0].name) if len(sources) == 1 else None
        if len(files) > _MOST_FILES:
            message = Message(
                "a lesson can have at most {most} files, and this has {count:,}. Choose fewer.",
                most=_MOST_FILES,
                count=len(files),
            )
            raise PuzzleError(message, file=sources[0].name)
        entries = [GalleryEntry.read(f"file-{number}", file) for number, file in enumerate(files, 1)]
        for entry in entries:
            if entry.error and _is_missing(entry.source):
                raise entry.error
        readable = [entry for entry in entries if not entry.error]
        lesson = cls(folder, readable, [entry for entry in entries if entry.error])
        if lesson.entries:
            return lesson
        if entries and entries[0].error:
            raise entries[0].error
        raise PuzzleError(Message("there is no file in this folder. Choose another."), file=sources[0].name)

    def topics(self) -> list[Topic]:
        topics = [Topic(Message("In order"), self.entries), Topic(Message("Left out"), self.left_out)]
        return [topic for topic in topics if topic.entries]


def is_lesson(sources: Sequence[PuzzleSource]) -> bool:
    return len(sources) > 1 or any(map(_is_folder, sources))


def _is_folder(source: PuzzleSource) -> bool:
    return source.data is None and os.path.isdir(source.name) and source.name not in bundled_puzzles()


def _is_missing(source: PuzzleSource) -> bool:
    return source.data is None and not os.path.lexists(source.name) and source.name not in bundled_puzzles()


def _files_of(source: PuzzleSource) -> list[PuzzleSource]:
    """Return the source, or a folder's files in natural order.

    Hidden files and inner folders do not count.
    """
    if not _is_folder(source):
        return [source]
    try:
        names = [name for name in os.listdir(source.name) if not name.startswith(".")]
    except OSError as error:
        message = Message("this folder cannot be read ({reason}).", reason=error.strerror or error)
        raise PuzzleError(message, file=source.name) from error
    paths = [os.path.join(source.name, name) for name in sorted(names, key=natural_key)]
    return [replace(source, name=path) for path in paths if os.path.isfile(path)]
