"""Reads the city judge's file: `R C`, the map, N, and N directions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.grids import (
    below_titles,
    cell_error,
    cells,
    check_size,
    check_width,
    missing_rows,
    take_rows,
)
from visualizer.formats.source import Line, Source
from visualizer.formats.text import is_count, quoted
from visualizer.i18n import Message

from .rules import BUILDING, COMPASS, HOME, STREET, City

_SPELLINGS = {
    spelling: word
    for word, chinese in zip(COMPASS, "北东南西", strict=True)
    for spelling in (word, word[0], chinese, f"向{chinese}")
} | {"東": "EAST"}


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
    if not count.upper().strip(STREET + BUILDING + HOME):
        raise missing_rows(header, height, height + 1 + sum(not cells(more).strip(".Xx*") for more in lines))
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


def is_direction(word: str) -> bool:
    return word.upper() in _SPELLINGS


def direction(word: str) -> str:
    if not is_direction(word):
        raise PuzzleError(
            Message("{word} is no direction. Use NORTH, SOUTH, EAST or WEST.", word=quoted(word))
        )
    return _SPELLINGS[word.upper()]


def town(lines: Sequence[Line], width: int, needs_home: bool = True) -> City:
    rows, home = list[str](), None
    for index, line in enumerate(lines):
        row = cells(line).replace("x", BUILDING).replace("×", BUILDING).replace("…", STREET * 3)
        if stray := row.lstrip(STREET + BUILDING + HOME):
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
