"""Reads a TOML puzzle file: the keys that every kind has, and then the kind's own."""

from collections.abc import Sequence
from dataclasses import replace

from visualizer.errors import PuzzleError, printable
from visualizer.i18n import Message
from visualizer.model.kind import kinds
from visualizer.model.puzzle import Pause, Puzzle
from visualizer.search.events import EVENT_NAMES

from .checks import check_marks
from .files import NEWEST_FORMAT, files_of
from .source import Source
from .text import narrow, quoted
from .toml.syntax import parse
from .toml.table import COMMON_KEYS, MOST_WARNINGS, TomlTable

_PAUSE_KEYS = ("event", "node", "from", "phase", "name", "note")
_NAME = r""""(?:[^"\\\n]|\\.){1,200}+"|[0-9]++"""
_EDGE = rf"\[(?<!= \[) *+({_NAME}), *+({_NAME})[],]"


def read(source: Source) -> list[Puzzle]:
    check_marks(source, edge=_EDGE)
    top = TomlTable(source, parse(source))
    _check_format(top)
    files = files_of(_kind(top))
    top.warn_of_unknown(COMMON_KEYS + files.keys)
    puzzle = files.read(top)
    title, note = top.text("title"), top.text("note")
    return [replace(puzzle, title=title, note=note, pauses=_pauses(top, puzzle, files.keys))]


def _check_format(top: TomlTable) -> None:
    version = top.get("format", int, "1", 1)
    if version > NEWEST_FORMAT:
        message = Message(
            "this file is in a newer format than {known}, the last that this bfsviz reads. Upgrade bfsviz.",
            known=NEWEST_FORMAT,
        )
        raise top.error(message, "format")
    if version < 1:
        raise top.wrong("format", "1")


def _kind(top: TomlTable) -> str:
    known = [kind.name for kind in kinds().values() if kind.files]
    kind = narrow(top.get("kind", str, f'"{known[0]}"')).strip().lower()
    if kind not in known:
        message = Message(
            "there is no kind {kind}. Choose one of {known}.", kind=quoted(kind), known=", ".join(known)
        )
        raise top.error(message, "kind")
    return kind


def _pauses(top: TomlTable, puzzle: Puzzle, settings: Sequence[str]) -> tuple[Pause, ...]:
    pauses = []
    for index, values in enumerate(top.get("pause", list, "[[pause]]", [])):
        if not isinstance(values, dict):
            raise top.wrong("pause", "[[pause]]", index)
        table = TomlTable(top.source, values, ("pause", index))
        table.warn_of_unknown(_PAUSE_KEYS, settings)
        event = table.get("event", str, '"dequeue"').lower()
        if event not in EVENT_NAMES:
            message = Message(
                "there is no event {name}. Choose one of {known}.",
                name=quoted(event),
                known=", ".join(EVENT_NAMES),
            )
            raise table.error(message, "event")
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
