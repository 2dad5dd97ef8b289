"""From a file's name or bytes to its puzzles."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, plural
from visualizer.model.puzzle import Puzzle
from visualizer.notes import Note

from .decoding import OTHER_ENCODING, UTF8, decode
from .graphs.signatures import LITERAL_SHAPES, is_literal
from .legend import Legend
from .options import ReadOptions
from .registry import all_formats, detect
from .resemblance import resemblance
from .source import Source
from .text import quoted

if TYPE_CHECKING:
    from pathlib import Path  # imported on use, since `solve` has a judge's time limit to keep

STDIN = "<stdin>"  # the name that standard input goes by
_AS_WRITTEN = ReadOptions()
_LOOKS_LIKE = 0.3  # the share of lines that makes a file which was refused code, markup or prose


@dataclass(frozen=True, eq=False)
class Document:
    """A file that has been read: how, what was noticed, and its cases."""

    name: str
    format: str
    encoding: str
    text: str = field(repr=False)
    notes: tuple[Note, ...]
    options: ReadOptions
    as_written: tuple[Puzzle, ...] = field(repr=False)
    legend: Legend | None = None  # for a grid
    location: str | None = None

    @property
    def path(self) -> "Path | None":
        from pathlib import Path

        return None if self.location is None else Path(self.location)

    @property
    def bundled(self) -> bool:
        return self.location is not None and _is_bundled(self.location)

    @property
    def cases(self) -> int:
        return len(self.as_written)

    def puzzle(self, case: int = 1) -> Puzzle:
        """That case, counted from 1, with the options applied."""
        try:
            if not 1 <= case <= self.cases:
                raise PuzzleError(
                    plural(
                        self.cases,
                        "there is no case {case}, as this file has only one. Leave out --case.",
                        "there is no case {case}. Choose one from 1 to {n}.",
                        case=case,
                    )
                )
            return self.options.apply(self.as_written[case - 1])
        except PuzzleError as error:
            error.file = self.name
            raise


def read_bytes(data: bytes, name: str, options: ReadOptions = _AS_WRITTEN) -> Document:
    """Read the content of a file of that name.

    >>> document = read_bytes(b"a -> b", "two.txt")
    >>> document.format, document.puzzle()
    ('edges', <graph: directed, 2 vertices, 1 edge>)
    """
    try:
        _check_request(len(data), options)
        text, encoding = decode(data, options.encoding)
    except PuzzleError as error:
        error.file = name
        raise
    source = Source(text, name, options)
    try:
        chosen, puzzles = _read(source)
    except PuzzleError as error:
        source.complete(error)
        raise
    if encoding != UTF8:
        source.note(Message("the text was read as {encoding}.", encoding=encoding), OTHER_ENCODING)
    notes = tuple(source.notes.values())
    return Document(name, chosen, encoding, text, notes, options, tuple(puzzles), source.legend)


def _read(source: Source) -> tuple[str, list[Puzzle]]:
    """The key of the format, and a puzzle for each case."""
    options = source.options
    if not any(source.lines()):
        raise PuzzleError(Message("this file is empty. Write a puzzle in it, such as the edge “a b”."))
    chosen = options.format or detect(source)
    names_a_shape = options.format in LITERAL_SHAPES and is_literal(source)
    reader = all_formats()["literal" if names_a_shape else chosen]
    try:
        puzzles = reader.read(source)
    except PuzzleError as error:
        if options.format or options.names_characters or not reader.is_loose:
            raise
        raise resemblance(source, _LOOKS_LIKE) or error from None
    if options.names_characters and source.legend is None:
        raise PuzzleError(
            Message(
                "only a plain grid has characters to explain. Leave out --wall, --start-on and --goal-on."
            )
        )
    return chosen, puzzles


def _check_request(size: int, options: ReadOptions) -> None:
    if size > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // 1_000_000
        raise PuzzleError(
            Message("this file is past the limit of {limit} MB. Use a smaller one.", limit=limit)
        )
    if options.format and options.format not in all_formats():
        name, known = quoted(options.format), ", ".join(all_formats())
        raise PuzzleError(
            Message("there is no format {name}. Choose one of {known}.", name=name, known=known)
        )


def holds_text(path: "Path", text: str, encoding: str | None = None) -> bool:
    """Whether the file has that text, but for white space. A pipe or a paste has no name to go by."""
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= limits.FILE_BYTES:
            return decode(path.read_bytes(), encoding)[0].split() == text.split()
    return False


def standard_input() -> bytes:
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""


def read_source(source: "str | Path", options: ReadOptions = _AS_WRITTEN) -> Document:
    """Read a file, standard input for "-", or the bundled puzzle of that name."""
    name = location = os.fspath(source)
    try:
        if source == "-":
            return read_bytes(standard_input(), STDIN, options)
        if not os.path.isfile(name):
            location = os.fspath(bundled_puzzles().get(name, name))
        if _is_bundled(location):
            options = replace(options, encoding=options.encoding or UTF8)
        if os.path.isdir(location):
            raise PuzzleError(Message("this is a folder. Name a file in it."), file=name)
        if not os.path.exists(location):
            raise PuzzleError(_missing(name), file=name)
        with open(location, "rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        message = Message(
            "this file cannot be read ({reason}). Check its permissions, and that no other program holds it.",
            reason=error.strerror or error,
        )
        raise PuzzleError(message, file=name) from error
    return replace(read_bytes(data, name, options), location=os.path.abspath(location))


def _is_bundled(location: str) -> bool:
    if not location.endswith(".toml"):
        return False
    return os.path.realpath(location) in map(os.path.realpath, bundled_puzzles().values())


def _missing(name: str) -> Message:
    from difflib import get_close_matches

    folder, file = os.path.split(name)
    try:
        known = os.listdir(folder or os.curdir)
    except (OSError, ValueError):
        known = []
    near = get_close_matches(file, known if folder else {*known, *bundled_puzzles()})
    if not near:
        return Message("there is no such file. Check the path, or run “bfsviz list” for the bundled puzzles.")
    names = " / ".join(f"“{os.path.join(folder, match)}”" for match in near)
    return Message("there is no such file. Did you mean {names}?", names=names)


def bundled_puzzles() -> "dict[str, Path]":
    """The bundled puzzles by name, in the gallery's order."""
    from visualizer.resources import bundled

    return {path.stem.partition("-")[2]: path for path in sorted(bundled("puzzles").glob("[0-9]*-*.toml"))}
