"""Reads and writes a puzzle file: the keys that every kind has, and the base classes for a kind's own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from visualizer.errors import PuzzleError, printable
from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.model.kind import kinds
from visualizer.model.puzzle import Pause, Puzzle
from visualizer.search.events import EVENT_NAMES

from .checks import check_marks
from .source import Source
from .text import quoted
from .toml.spelling import Drawing, TomlSection, Values, document
from .toml.syntax import parse
from .toml.table import COMMON_KEYS, MOST_WARNINGS, TomlTable

_NEWEST_FORMAT = 2
_PAUSE_KEYS = ("event", "node", "from", "phase", "name", "note")
_NAME = r""""(?:[^"\\\n]|\\.){1,200}+"|[0-9]++"""
_EDGE = rf"\[(?<!= \[) *+({_NAME}), *+({_NAME})[],]"

P = TypeVar("P", bound=Puzzle)


class Writer(ABC, Generic[P]):
    """Writes one kind in a format for other programs. By default that holds all but the texts."""

    def suits(self, puzzle: P) -> bool:
        """Whether the format is offered for this puzzle."""
        return True

    @abstractmethod
    def write(self, puzzle: P) -> str: ...

    def loses(self, puzzle: P) -> list[Message]:
        """Return what the format cannot hold of this puzzle, to be told before it is saved."""
        return those_present(
            (puzzle.title, Message("the title")),
            (puzzle.note, Message("the note")),
            (puzzle.pauses, Message("the pinned notes")),
        )

    def keeps(self, puzzle: P) -> P:
        """Return the puzzle without what `loses` names.

        A file that reads back as anything else is not saved.
        """
        return replace(puzzle, title="", note="", pauses=())


class Files(Writer[P]):
    """Reads and writes one kind in a puzzle file, which holds all of it."""

    keys: ClassVar[tuple[str, ...]]  # of its puzzle file, besides those that every kind has
    format_2_keys: ClassVar[tuple[str, ...]] = ()  # those of them that format 1 lacks
    writers: ClassVar[Mapping[str, Writer[Any]]] = {}  # by the keys of `writing.SAVE_FORMATS`

    @abstractmethod
    def read(self, top: TomlTable) -> P:
        """Make the puzzle from the kind's keys in a puzzle file. `top.grid` reads a drawn map.

        Refuse a puzzle with a missing part, such as its start, unless `top.may_be_unfinished`.
        """

    @abstractmethod
    def values(self, puzzle: P) -> Values:
        """Return the kind's keys in the order in which they are written. One that is None is left out."""

    def format(self, puzzle: P, values: Values) -> int:
        """Return the oldest format that holds the puzzle, so that an older bfsviz opens all that it can."""
        return 2 if any(values.get(key) is not None for key in self.format_2_keys) else 1

    def align(self, puzzle: P, old: Values, new: Values, written: Values) -> None:
        """Before a save over a file, fit the values to the keys that are `written` in it.

        A key is left alone if its old and new values are equal, which is wrong where one depends on another.
        """
        return

    def all_values(self, puzzle: P) -> Values:
        """Return every key of the puzzle's file, in the order in which they are written."""
        own = self.values(puzzle)
        values: Values = {"format": self.format(puzzle, own), "kind": puzzle.kind}
        values |= {"title": puzzle.title or None, "note": puzzle.note or None}
        values |= own
        values["pause"] = list(map(_pause_values, puzzle.pauses)) or None
        return _present(values)

    def write(self, puzzle: P) -> str:
        return document(self.all_values(puzzle))

    def loses(self, puzzle: P) -> list[Message]:
        return []

    def keeps(self, puzzle: P) -> P:
        return puzzle

    def is_same(self, saved: P, read: P) -> bool:
        """Whether a file that was read back holds the puzzle that was saved."""
        return saved == read


def files_of(kind: str) -> Files[Any]:
    files = kinds()[kind].files
    assert files
    return files()


def read_puzzle_file(source: Source) -> list[Puzzle]:
    check_marks(source, edge=_EDGE)
    top = TomlTable(source, parse(source))
    _check_format(top)
    known = [kind.name for kind in kinds().values() if kind.files]
    files = files_of(top.choice("kind", known, known[0]))
    top.warn_of_unknown(COMMON_KEYS + files.keys)
    puzzle = files.read(top)
    title, note = top.text("title"), top.text("note")
    return [replace(puzzle, title=title, note=note, pauses=_pauses(top, puzzle, files.keys))]


def _check_format(top: TomlTable) -> None:
    version = top.get("format", int, "1", 1)
    if version > _NEWEST_FORMAT:
        message = Message(
            "this file is in a newer format than {known}, the last that this bfsviz reads. Upgrade bfsviz.",
            known=_NEWEST_FORMAT,
        )
        raise top.error(message, "format")
    if version < 1:
        raise top.wrong("format", "1")


def _pauses(top: TomlTable, puzzle: Puzzle, settings: Sequence[str]) -> tuple[Pause, ...]:
    pauses = []
    for index, values in enumerate(top.get("pause", list, "[[pause]]", [])):
        if not isinstance(values, dict):
            raise top.wrong("pause", "[[pause]]", index)
        table = TomlTable(top.source, values, ("pause", index))
        table.warn_of_unknown(_PAUSE_KEYS, settings)
        event = table.choice("event", EVENT_NAMES, "dequeue")
        node = _pinned(table, "name" if "name" in table.values else "node", puzzle, event)
        origin, phase = _pinned(table, "from", puzzle, event), _pinned(table, "phase", puzzle, "phase")
        pauses.append(Pause(event, table.text("note"), node, origin, phase))
    return tuple(pauses)


def _pinned(table: TomlTable, key: str, puzzle: Puzzle, event: str) -> str | None:
    """Return the name that a pause is pinned to, as the puzzle spells it."""
    name = table.cell(key) if isinstance(table.values.get(key), list) else table.name(key)
    if name is None:
        return None
    if event == "phase" and name.lower() in puzzle.phases:
        return name.lower()
    if event != "phase" and len(table.source.notes) < MOST_WARNINGS:
        try:
            return puzzle.name(puzzle.find(name))
        except PuzzleError:
            pass
    table.warn(
        Message("this pause will never be shown, since the puzzle has no {name}.", name=quoted(name)), key
    )
    return printable(name)


def _present(values: Values) -> Values:
    return {key: value for key, value in values.items() if value is not None}


def _pause_values(pause: Pause) -> TomlSection:
    place = {"event": pause.event, "node": pause.node, "from": pause.origin, "phase": pause.phase}
    return TomlSection(_present({**place, "note": pause.note}))


def those_present(*losses: tuple[object, Message]) -> list[Message]:
    """Return the names of the values that are not empty, from pairs of a value and its name."""
    return [name for value, name in losses if value]


def as_lines(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"


def as_drawing(rows: Iterable[str]) -> Drawing:
    return Drawing(as_lines(rows))


def cell_value(cell: Cell | None) -> tuple[int, ...]:
    """Return a cell for a puzzle file, which counts from 1."""
    return () if cell is None else (cell[0] + 1, cell[1] + 1)


def cell_text(cell: Cell | None) -> str:
    """Return a cell for a judge's file."""
    return "0 0" if cell is None else f"{cell[0] + 1} {cell[1] + 1}"
