"""The base classes with which a kind reads and writes its puzzle file, and writes other formats."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.model.kind import kinds
from visualizer.model.puzzle import Puzzle

from .toml.spelling import Drawing, Values
from .toml.table import TomlTable

NEWEST_FORMAT = 2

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


class Files(ABC, Generic[P]):
    keys: ClassVar[tuple[str, ...]]  # of its puzzle file, besides those that every kind has
    format_2_keys: ClassVar[tuple[str, ...]] = ()  # those of them that format 1 lacks
    writers: ClassVar[Mapping[str, Writer[Any]]] = {}  # by the keys of `writing.SAVE_FORMATS`

    @abstractmethod
    def read(self, top: TomlTable) -> P:
        """Make the puzzle from the kind's keys in a puzzle file. `top.grid` reads a drawn map."""

    @abstractmethod
    def values(self, puzzle: P) -> Values:
        """Return the kind's keys in the order in which they are written. One that is None is left out."""

    def can_save(self, puzzle: P) -> bool:
        """Whether a file can describe the puzzle. None can if it is given by a function."""
        return True

    def format(self, puzzle: P, values: Values) -> int:
        """Return the oldest format that holds the puzzle, so that an older bfsviz opens all that it can."""
        return 2 if any(values.get(key) is not None for key in self.format_2_keys) else 1

    def align(self, puzzle: P, old: Values, new: Values, written: Mapping[str, list[str]]) -> None:
        """Before a save over a file, fit the values to the keys that are `written` in it.

        A key is left alone if its old and new values are equal, which is wrong where one depends on another.
        """
        return

    def loses(self, puzzle: P) -> list[Message]:
        """Return what the puzzle file cannot hold, like `Writer.loses`."""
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
