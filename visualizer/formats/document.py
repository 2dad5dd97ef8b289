"""From a file's name or bytes to its puzzles."""

import os
import sys
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, plural
from visualizer.model.puzzle import Puzzle

from .decoding import UTF8, composed, decode
from .detection import detect
from .registry import FORMATS
from .source import ReadOptions, Source, quoted

if TYPE_CHECKING:
    from pathlib import Path  # imported on use, since `solve` has a judge's time limit to keep

STDIN = "<stdin>"  # the name that standard input goes by
_AS_WRITTEN = ReadOptions()


@dataclass(frozen=True, eq=False)
class Document:
    """A file that has been read: how, what was noticed, and its cases."""

    name: str
    format: str
    encoding: str
    text: str = field(repr=False)
    notes: tuple[Message, ...]
    options: ReadOptions
    as_written: tuple[Puzzle, ...] = field(repr=False)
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
            return _overrule(self.as_written[case - 1], self.options)
        except PuzzleError as error:
            error.file = self.name
            raise


def _overrule(puzzle: Puzzle, options: ReadOptions) -> Puzzle:
    wishes: list[tuple[str, Any, Message]] = [
        (
            "directed",
            options.directed,
            Message("only a graph has a direction. Leave out --directed and --undirected."),
        ),
        ("order", options.order, Message("only a graph's neighbours can be reordered. Leave out --order.")),
    ]
    for setting, value, refusal in wishes:
        if value is not None:
            if not hasattr(puzzle, setting):
                raise PuzzleError(refusal)
            puzzle = replace(puzzle, **{setting: value})
    if options.order is not None:
        from .builder import check_order

        check_order(options.order)
    return _choose_search(puzzle, options)


def _choose_search(puzzle: Puzzle, options: ReadOptions) -> Puzzle:
    if options.diagonal:
        puzzle = puzzle.with_diagonals()
    if options.moves is not None:
        puzzle = puzzle.with_moves(options.moves)
    if options.task is not None:
        puzzle = puzzle.with_task(options.task)
    if options.stop_at_goal is not None:
        puzzle = puzzle.with_stop_at_goal(options.stop_at_goal)
    if options.start is not None:
        puzzle = puzzle.with_start(puzzle.find(composed(options.start)))
    for name in options.add_start:
        puzzle = puzzle.with_added_start(puzzle.find(composed(name)))
    if options.goal is not None:
        # Clearing the goal first refuses a puzzle that has none before its name is looked up.
        puzzle = puzzle.with_goal(None).with_goal(puzzle.find(composed(options.goal)))
    return puzzle


def read_bytes(data: bytes, name: str, options: ReadOptions = _AS_WRITTEN) -> Document:
    try:
        _check_request(len(data), options)
        text, encoding = decode(data, options.encoding)
    except PuzzleError as error:
        error.file = name
        raise
    source = Source(text, name, options)
    if encoding != UTF8 and not options.encoding:
        source.note(
            Message("the text was read as {encoding}. Use --encoding to change that.", encoding=encoding)
        )
    try:
        if not any(source.lines()):
            raise PuzzleError(Message("this file is empty. Write a puzzle in it, such as the edge “a b”."))
        chosen = options.format or detect(source)
        puzzles = tuple(FORMATS[chosen].read(source))
    except PuzzleError as error:
        source.complete(error)
        raise
    return Document(name, chosen, encoding, text, tuple(source.notes.values()), options, puzzles)


def _check_request(size: int, options: ReadOptions) -> None:
    if size > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // 1_000_000
        raise PuzzleError(
            Message("this file is past the limit of {limit} MB. Use a smaller one.", limit=limit)
        )
    if options.format and options.format not in FORMATS:
        name, known = quoted(options.format), ", ".join(FORMATS)
        raise PuzzleError(
            Message("there is no format {name}. Choose one of {known}.", name=name, known=known)
        )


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
