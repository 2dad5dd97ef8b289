"""Saves puzzles. A text is read back and compared with its puzzle before anyone may write it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.kind import kinds
from visualizer.model.puzzle import Puzzle

from .document import Document, read_bytes
from .files import Writer, files_of
from .options import ReadOptions
from .source import Source
from .toml.editing import TomlEditor
from .toml.syntax import comments, tidy

_MEGABYTE = 1_000_000
_READ_BACK = ReadOptions(unfinished=True, encoding="utf-8")


class NotSaved(PuzzleError):
    """Raised if the file would not open again as the same puzzle."""


class Draft(NamedTuple):
    """The bytes of a file that is ready to be written, and what they read back as."""

    data: bytes
    document: Document
    lost_comments: bool = False


class SaveFormat(NamedTuple):
    """A format that Save offers for each kind that has a writer for it."""

    key: str
    label: Message
    suffix: str
    rewrite: Callable[[Puzzle, Document], str] | None = None

    def suits(self, puzzle: Puzzle) -> bool:
        writer = _writers(puzzle).get(self.key)
        return writer is not None and writer.suits(puzzle)

    def _writer(self, puzzle: Puzzle) -> Writer[Any]:
        if not self.suits(puzzle):
            raise NotSaved(Message("this puzzle cannot be saved in this format."))
        return _writers(puzzle)[self.key]

    def loses(self, puzzle: Puzzle) -> list[Message]:
        return self._writer(puzzle).loses(puzzle)

    def write(self, puzzle: Puzzle) -> str:
        """Return the text, unchecked. What goes into a file comes from `draft`."""
        return self._writer(puzzle).write(puzzle)

    def fits(self, puzzle: Puzzle) -> bool:
        """Whether the file would be within the size limit. It takes as long as writing it does."""
        return self.suits(puzzle) and len(self.write(puzzle).encode(errors="replace")) <= limits.FILE_BYTES

    def draft(self, puzzle: Puzzle, original: Document | None = None) -> Draft:
        """Return the checked bytes to save.

        `original` is the puzzle file that the puzzle came from, whose comments a puzzle file keeps.
        """
        if not (original and self.rewrite and self.suits(puzzle)):
            return self._checked(puzzle, self.write(puzzle))
        with suppress(NotSaved):
            draft = self._checked(puzzle, self.rewrite(puzzle, original))
            if len(comments(draft.document.text)) == len(comments(original.text)):
                return draft
        return self.draft(puzzle)._replace(lost_comments=True)

    def _checked(self, puzzle: Puzzle, text: str) -> Draft:
        data = text.encode(errors="replace")
        if len(data) > limits.FILE_BYTES:
            message = Message(
                "the file would take {size:,.1f} MB, and one past the limit of {limit} MB cannot be opened.",
                size=len(data) / _MEGABYTE,
                limit=limits.FILE_BYTES // _MEGABYTE,
            )
            raise NotSaved(message)
        try:
            document = read_bytes(data, f"puzzle{self.suffix}", _READ_BACK)
        except PuzzleError as error:
            message = Message("the file would not open again: {cause}", cause=error.message)
            raise NotSaved(message) from None
        if document.cases != 1 or not _is_same(self._writer(puzzle).keeps(puzzle), document.puzzle()):
            raise NotSaved(Message("the file would open as a different puzzle."))
        return Draft(data, document)


def _writers(puzzle: Puzzle) -> dict[str, Writer[Any]]:
    files = kinds()[puzzle.kind].files
    return {"toml": files(), **files().writers} if files else {}


def rewrite(puzzle: Puzzle, original: Document) -> str:
    """Return the original's text, changed only where it must be to hold the puzzle."""
    text = tidy(Source(original.text, original.name, ReadOptions()).text)
    editor = TomlEditor(text if text.endswith("\n") else text + "\n")
    files, written, opened = files_of(puzzle.kind), editor.outline(), original.as_written[0]
    old, new = files_of(opened.kind).all_values(opened), files.all_values(puzzle)
    files.align(puzzle, old, new, written)
    old["format"] = written.get("format", 1)
    if any(key in written and old.get(key) == new.get(key) for key in files.format_2_keys):
        new["format"] = max(old["format"], new["format"])  # such a key stays, if only with its default
    text = editor.changed(old, new)
    return text.replace("\n", "\r\n") if "\r\n" in original.text else text


SAVE_FORMATS = {
    "toml": SaveFormat("toml", Message("puzzle file"), ".toml", rewrite),
    "judge": SaveFormat("judge", Message("judge's file"), ".txt"),
    "dot": SaveFormat("dot", Message("DOT"), ".dot"),
    "matrix": SaveFormat("matrix", Message("adjacency matrix"), ".csv"),
}
write_judge = SAVE_FORMATS["judge"].write


def _is_same(saved: Puzzle, read: Puzzle) -> bool:
    return saved.kind == read.kind and files_of(saved.kind).is_same(saved, read)
