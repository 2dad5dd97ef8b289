"""Reads a file, by its name or its bytes, into a document of puzzles."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from visualizer import limits
from visualizer.errors import Alternative, Note, OtherReading, PuzzleError
from visualizer.i18n import Message, plural
from visualizer.model.puzzle import Puzzle

from .checks import resemblance
from .legend import Legend, UnknownCharacters
from .options import ReadOptions
from .registry import all_formats, detect
from .signatures import LITERAL_SHAPES, is_literal
from .source import Case, Source
from .text import composed, quoted

if TYPE_CHECKING:
    from pathlib import Path  # imported on use, since `solve` has a judge's time limit to keep

STDIN = "<stdin>"  # the name that standard input goes by
_AS_WRITTEN = ReadOptions()
_LOOKS_LIKE = 0.3  # the share of lines that makes a file which was refused code, markup or prose
_LARGEST_TRIED = 100_000  # characters. The other readings of a longer file are offered untried
UTF8 = "UTF-8"
OTHER_ENCODING = Alternative(Message("another encoding"), encoding=None)

_UTF8_NAMES = ("ascii", "utf-8", "utf-8-sig")
_CANDIDATES = (*_UTF8_NAMES, "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "windows-1252")
_EXCERPT_BYTES = 200
# A declaration of UTF-8 is often left in a file that was saved otherwise, so only the others count.
_XML_ENCODING = rb"""(?i)\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([\w.-]+)"""
_BINARY_FILES = {
    "^image/": Message(
        "this is a picture, not a text file. Type its graph or maze as text, or draw it in the editor."
    ),
    "pdf$": Message("this is a PDF, not a text file. Copy the graph or maze out of it as text."),
    "sheet|excel": Message("this is a workbook, not a text file. Save its sheet as CSV."),
    "zip|tar|7z|rar|xz|zstd": Message(
        "this is an archive, not a text file. Unpack it, and open a file from it."
    ),
}


@dataclass(frozen=True, eq=False)
class Document:
    """A file that has been read: how, what was noticed, and its cases."""

    name: str
    format: str
    encoding: str
    text: str = field(repr=False)
    notes: tuple[Note, ...]
    options: ReadOptions
    results: tuple[Case, ...] = field(repr=False)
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
        return len(self.results)

    @property
    def as_written(self) -> list[Puzzle]:
        """The cases that could be read, without the options."""
        return [case for case in self.results if isinstance(case, Puzzle)]

    def puzzle(self, case: int = 1) -> Puzzle:
        """Return that case, counted from 1, with the options applied."""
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
            result = self.results[case - 1]
            if isinstance(result, PuzzleError):
                raise result
            return self.options.apply(result)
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
        chosen, cases = _read(source, is_guess=not options.format)
    except PuzzleError as error:
        source.complete(error)
        noted = [
            other
            for note in source.notes.values()
            for other in note.alternatives
            if "format" in other.options
        ]
        error.alternatives = tuple(_working(source, [*error.alternatives, *noted], summarize=True))
        raise
    for number, case in enumerate(cases, 1):
        if isinstance(case, PuzzleError):
            source.complete(case)
            source.note(Message("case {case} cannot be read, at line {line}.", case=number, line=case.line))
    if encoding != UTF8:
        source.note(Message("the text was read as {encoding}.", encoding=encoding), OTHER_ENCODING)
    notes = tuple(Note(message, tuple(_working(source, others))) for message, others in source.notes.values())
    return Document(name, chosen, encoding, text, notes, options, tuple(cases), source.legend)


def _working(source: Source, others: Iterable[Alternative], summarize: bool = False) -> Iterator[Alternative]:
    """Yield the alternatives, without the other readings that fail when they are tried."""
    for other in others:
        if not isinstance(other, OtherReading) or len(source.text) > _LARGEST_TRIED:
            yield other
            continue
        try:
            _, (first, *_) = _read(Source(source.text, source.name, other.apply(source.options)), True)
        except PuzzleError as error:
            first = error
        if isinstance(first, Puzzle) and summarize:
            label = Message("{label} ({summary})", label=other.label, summary=first.summary())
            yield OtherReading(label, **other.options)
        elif isinstance(first, Puzzle | UnknownCharacters):  # the user can still say what they mean
            yield other


def _read(source: Source, is_guess: bool) -> tuple[str, list[Case]]:
    """Return the key of the format, and the cases, of which at least one could be read."""
    options = source.options
    if not any(source.lines()):
        raise PuzzleError(Message("this file is empty. Write a puzzle in it, such as the edge “a b”."))
    chosen = options.format or detect(source)
    names_a_shape = options.format in LITERAL_SHAPES and is_literal(source)
    reader = all_formats()["literal" if names_a_shape else chosen]
    source.is_guess = is_guess and reader.is_loose
    cases = reader.read(source)
    errors = [case for case in cases if isinstance(case, PuzzleError)]
    if len(errors) == len(cases):
        raise (source.is_guess and resemblance(source, _LOOKS_LIKE)) or errors[0]
    if options.names_characters and source.legend is None:
        raise PuzzleError(
            Message(
                "only a plain grid has characters to explain. Leave out --wall, --start-on and --goal-on."
            )
        )
    return chosen, cases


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
    """Return the bundled puzzles by name, in the gallery's order."""
    from visualizer.resources import bundled

    return {path.stem.partition("-")[2]: path for path in sorted(bundled("puzzles").glob("[0-9]*-*.toml"))}


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """Return the text, without a byte-order mark, and the name of its encoding."""
    media_type = None
    if not encoding and (declared := re.match(_XML_ENCODING, data)):
        encoding = declared[1].decode()
    if not encoding:
        import chardet  # imported on use, since it takes as long as solving a small puzzle

        found = chardet.detect(data, include_encodings=_CANDIDATES, max_bytes=len(data) + 1)
        encoding = found["encoding"] or UTF8
        media_type = None if found["encoding"] else found["mime_type"]
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise _not_text(media_type) if media_type else _undecodable(data, encoding, error.start) from None
    except (LookupError, ValueError):
        message = Message(
            "there is no encoding {name}. Try utf-8, utf-16, gbk or windows-1252.", name=quoted(encoding)
        )
        raise PuzzleError(message) from None
    if "\0" in text:
        raise _not_text(media_type)
    return composed(text), UTF8 if encoding.lower() in _UTF8_NAMES else encoding


def _not_text(media_type: str | None) -> PuzzleError:
    for pattern, message in _BINARY_FILES.items():
        if re.search(pattern, media_type or ""):
            return PuzzleError(message, 1, 1, excerpt="")
    message = Message("this is not a text file. Save the graph or maze as plain text.")
    return PuzzleError(message, 1, 1, excerpt="", alternatives=[OTHER_ENCODING])


def _undecodable(data: bytes, encoding: str, offset: int) -> PuzzleError:
    message = Message("the bytes here are not {encoding}. Save the file as UTF-8.", encoding=encoding)
    before = Source(data[:offset].decode(encoding, "ignore").removeprefix("\ufeff"), "", ReadOptions())
    line, column = before.place(len(before.text))
    rest = data[offset : offset + _EXCERPT_BYTES].decode(encoding, "replace")
    excerpt = before.text.rpartition("\n")[2] + "".join(rest.splitlines()[:1])
    return PuzzleError(message, line, column, excerpt=excerpt, alternatives=[OTHER_ENCODING])
