"""Recognises and reads the city judge's file: `R C`, the map, N, and N directions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.grids import (
    below_titles,
    cell_error,
    cells,
    check_size,
    check_width,
    missing_rows,
    split_titles,
    take_rows,
)
from visualizer.formats.registry import Detector, Format, FormatSign
from visualizer.formats.source import Line, Source
from visualizer.formats.text import is_count, narrow, quoted
from visualizer.i18n import Message

if TYPE_CHECKING:
    from .rules import City  # imported on use, since every file passes the detector

_MAP_CHARACTERS = ".Xx*×…"
_WORDS = ("NORTH", "EAST", "SOUTH", "WEST")
_SPELLINGS = {
    spelling: word
    for word, chinese in zip(_WORDS, "北东南西", strict=True)
    for spelling in (word, word[0], chinese, f"向{chinese}")
} | {"東": "EAST"}
_ENDING = 200


def _detect(source: Source) -> str | None:
    lines = split_titles(source)[1]
    top = list(islice(lines, 2))
    if len(top) < 2 or len(top[1].text) > source.OPENING:
        return None
    size, row = top[0].counts(), cells(top[1])
    if 2 * sum(map(row.count, _MAP_CHARACTERS)) <= len(row):
        return None
    if _ends_with_signal(source) and (len(size) == 2 or not row.strip(_MAP_CHARACTERS)):
        return "city"
    if len(size) != 2:
        return None
    more_rows = min(max(size[0] - 1, 0), limits.GRID_SIDE)
    drawn = row + "".join(map(cells, islice(lines, more_rows)))
    has_one_home = drawn.count("*") == 1
    return "city" if has_one_home and not drawn.strip(_MAP_CHARACTERS) else None


def _ends_with_signal(source: Source) -> bool:
    words = narrow(source.text[-_ENDING:]).replace(",", " ").replace(";", " ").upper().split()
    if not words:
        return False
    # A lone S or E could be a maze's cell, unless a count stands before it.
    return words[-1] in _WORDS or (words[-1] in _SPELLINGS and any(map(str.isdecimal, words[-2:])))


def read(source: Source) -> list[City]:
    lines = below_titles(source)
    header = next(lines, Line(1, ""))
    if len(header.counts()) != 2:
        raise header.error(Message("a city starts with its rows and columns. Add a line such as “4 5”."))
    height, width = header.counts()
    check_size(height, width, header)
    rows = take_rows(lines, height, header)
    city = town(rows, width)
    words = _words(lines)
    line, count = next(words, (rows[-1], ""))
    if not count:
        raise line.error_after(Message("the signals are missing. Add their number, and then the directions."))
    if not count.strip(_MAP_CHARACTERS):
        more_rows = 1 + sum(not cells(more).strip(_MAP_CHARACTERS) for more in lines)
        raise missing_rows(header, height, height + more_rows)
    if not is_count(count):
        raise line.error(Message("the number of signals belongs here. Add it before the directions."))
    check_signals(city, int(count), line)
    signals = []
    for place, word in words:
        try:
            signals.append(direction(word))
        except PuzzleError as error:
            raise place.error(error.message, word) from None
        if len(signals) > limits.SIGNALS:
            check_signals(city, len(signals), place)
    if len(signals) != int(count):
        message = Message(
            "the number of signals is given as {count}, but the file has {found}. Make the two agree.",
            count=count,
            found=len(signals),
        )
        raise line.error(message)
    return [replace(city, signals=tuple(signals))]


def _words(lines: Iterator[Line]) -> Iterator[tuple[Line, str]]:
    for line in lines:
        for word in line.text.replace(",", " ").replace(";", " ").split():
            run_together = not word.upper().strip("NESW北东南西") and len(word) <= limits.SIGNALS
            yield from ((line, part) for part in (word if run_together else [word]))


def direction(word: str) -> str:
    word = narrow(word).strip()
    if word.upper() not in _SPELLINGS:
        raise PuzzleError(
            Message("{word} is no direction. Use NORTH, SOUTH, EAST or WEST.", word=quoted(word))
        )
    return _SPELLINGS[word.upper()]


def town(lines: Sequence[Line], width: int, needs_home: bool = True) -> City:
    from .rules import BUILDING, HOME, STREET, City

    rows, home = list[str](), None
    for index, line in enumerate(lines):
        row = cells(line).replace("x", BUILDING).replace("×", BUILDING).replace("…", STREET * 3)
        if stray := row.lstrip(_MAP_CHARACTERS):
            message = Message(
                "{char} is no part of a map. Use . for a street, X for a building and * for home.",
                char=quoted(stray[0]),
            )
            raise cell_error(message, line, len(row) - len(stray))
        check_width(line, index + 1, len(row), width)
        if row.count(HOME) > (home is None):
            raise cell_error(Message("this is a second home. Keep only one *."), line, row.rindex(HOME))
        if HOME in row:
            home = index, row.index(HOME)
        rows.append(row.replace(HOME, STREET))
    if home is None and needs_home:
        raise lines[0].error(Message("this map has no home. Mark one cell with *."))
    return City(rows=tuple(rows), home=home)


def check_signals(city: City, count: int, line: Line) -> None:
    if count > limits.SIGNALS:
        message = Message(
            "{n:,} signals are past the limit of {limit:,}. Use fewer.", n=count, limit=limits.SIGNALS
        )
        raise line.error(message)
    if city.cells * count > limits.CITY_STATES:
        message = Message(
            "rows × columns × signals is {n:,}, past the limit of {limit:,}. "
            "Use a smaller map or fewer signals.",
            n=city.cells * count,
            limit=limits.CITY_STATES,
        )
        raise line.error(message)


FORMATS: dict[str, Format] = {"city": Format(Message("city map"), read)}
DETECTORS: list[Detector] = [Detector(FormatSign.JUDGE, _detect)]
