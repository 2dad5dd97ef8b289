"""A table of a puzzle file, from which each kind reads its keys."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

from visualizer.errors import Note, PuzzleError
from visualizer.formats.grids import cells, check_size
from visualizer.formats.source import Line, Source
from visualizer.formats.text import narrow, quoted
from visualizer.i18n import Localized, Message

from .syntax import Route, offset_of

COMMON_KEYS = ("format", "kind", "title", "note", "pause")
# Finding a place means scanning the file, so a flood of warnings is cut short.
MOST_WARNINGS = 20
_LONGEST_COMPARED_KEY = 40
_LARGEST_NUMBER = 10**100

T = TypeVar("T")


class TomlTable:
    """A table of the file, whose keys are read in any case and whose errors have a place."""

    def __init__(self, source: Source, values: dict[str, Any], route: Route = ()) -> None:
        self.source = source
        self.values = {key.lower(): value for key, value in values.items()}
        self.route = route
        if len(self.values) < len(values):
            twice = next(key for key in values if key.lower() != key)
            raise self.error(Message("{key} is given twice. Keep one.", key=quoted(twice)), twice)

    @property
    def may_be_unfinished(self) -> bool:
        """Whether the file is read for the editor, where a puzzle may lack its start."""
        return self.source.options.unfinished

    def error(self, message: Message, *route: str | int) -> PuzzleError:
        return self.source.error(message, offset_of(self.source.text, self.route + route))

    def warn(self, message: Message, *route: str | int) -> None:
        if len(self.source.notes) < MOST_WARNINGS:
            line = self.error(message, *route).line
            warning = Message("line {line}: {warning}", line=line, warning=message)
            self.source.notes[repr(self.route + route)] = Note(warning)

    @contextmanager
    def at(self, *route: str | int) -> Iterator[None]:
        """Give an error that is raised in the block the place of that value."""
        try:
            yield
        except PuzzleError as error:
            raise self.error(error.message, *route) from None

    def warn_of_unknown(self, known: Sequence[str], settings: Sequence[str] = ()) -> None:
        """Warn of unknown keys. `settings` are the keys that belong at the top of the file."""
        for key in [key for key in self.values if key not in known][:MOST_WARNINGS]:
            if key in settings:
                self.warn(misplaced(key), key)
                continue
            near = get_close_matches(key[:_LONGEST_COMPARED_KEY], known, 1, 0)[0]
            message = Message(
                "the key {key} is unknown, and was ignored. The nearest is “{near}”.",
                key=quoted(key),
                near=near,
            )
            self.warn(message, key)

    def get(self, key: str, kind: type[T], example: str, default: T | None = None) -> T:
        """Return the value of a key, which is required unless it has a default."""
        value = self.values.get(key, default)
        if value is None:
            near = get_close_matches(key, [other[:_LONGEST_COMPARED_KEY] for other in self.values], 1, 0.7)
            message = Message(
                "“{key}” is missing. Add a line such as {key} = {example}", key=key, example=example
            )
            raise self.error(message, *near)
        if not isinstance(value, kind):
            raise self.wrong(key, example)
        return value

    def choice(self, key: str, known: Collection[str], example: str) -> str:
        """Return the value of a required key, which is one of the known words."""
        word = narrow(self.get(key, str, f'"{example}"')).strip().lower()
        if word not in known:
            facts = {"key": key, "name": quoted(word), "known": ", ".join(known)}
            raise self.error(Message("there is no {key} {name}. Choose one of {known}.", **facts), key)
        return word

    def setting(self, key: str, example: str, default: str, apply: Callable[[str], T]) -> T:
        """Return what `apply` makes of an optional key's word. Its errors get the place of the value."""
        word = self.get(key, str, f'"{example}"', default).lower()
        with self.at(key):
            return apply(word)

    def each(self, key: str, example: str, suits: Callable[[Any], bool], read: Callable[[Any], T]) -> list[T]:
        """Return what `read` makes of each item of an optional array. Its errors get the item's place."""
        results = []
        for index, item in enumerate(self.get(key, list, example, [])):
            if not suits(item):
                raise self.wrong(key, example, index)
            with self.at(key, index):
                results.append(read(item))
        return results

    def wrong(self, key: str, example: str, *inside: str | int) -> PuzzleError:
        message = Message(
            "this value does not suit “{key}”. Write it like {example}", key=key, example=example
        )
        return self.error(message, key, *inside)

    def name(self, key: str) -> str | None:
        value = self.values.get(key)
        if value is not None and not is_name(value):
            raise self.wrong(key, '"A"')
        return None if value is None else str(value)

    def text(self, key: str) -> Localized:
        value: Localized = self.values.get(key, "")
        versions = value.values() if isinstance(value, dict) else [value]
        if not all(isinstance(version, str) for version in versions):
            raise self.wrong(key, '"…" / { en = "…", zh = "…" }')
        return value

    def cell(self, key: str) -> str:
        value = self.get(key, object, "[3, 3]")
        if not is_cell(value):
            raise self.wrong(key, "[3, 3]")
        return name_of(value)

    def grid(self, key: str, reader: Callable[[list[Line]], T]) -> T:
        """Read a multi-line string with that reader, and move its errors to their place in the file."""
        texts = narrow(self.get(key, str, '"""…"""')).split("\n")
        lines = [Line(index, text) for index, text in enumerate(texts) if cells(Line(index, text))]
        try:
            check_size(len(lines), len(cells(lines[0])) if lines else 0, Line(0, ""))
            return reader(lines)
        except PuzzleError as error:
            start = offset_of(self.source.text, (key,))
            line, column = self.source.place(start)
            if self.source.text.startswith(('"""\n', "'''\n"), start):
                line, column = line + 1 + (error.line or 0), error.column or 1
            raise PuzzleError(error.message, line, column) from None


def is_name(value: object) -> bool:
    return isinstance(value, str) or (type(value) is int and abs(value) < _LARGEST_NUMBER)


def is_cell(value: object) -> bool:
    is_pair = isinstance(value, list) and len(value) == 2 and all(map(is_name, value))
    return is_pair or isinstance(value, str)


def name_of(cell: object) -> str:
    return ",".join(map(str, cell)) if isinstance(cell, list) else str(cell)


def misplaced(key: str) -> Message:
    return Message(
        "“{key}” was not read as a setting, since it is inside a table. Move it to the top.", key=key
    )
