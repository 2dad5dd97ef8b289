"""Recognises the city judge's file."""

from itertools import islice
from typing import TYPE_CHECKING

from visualizer import limits
from visualizer.formats.grids import cells, split_titles
from visualizer.formats.registry import Detector, Format, FormatSign
from visualizer.formats.source import Source
from visualizer.formats.text import narrow
from visualizer.i18n import Message
from visualizer.lazy import lazy_modules

if TYPE_CHECKING:
    from . import reader
else:
    (reader,) = lazy_modules(__package__, "reader")

_MAP_CHARACTERS = ".Xx*×…"
_WORDS = ("NORTH", "SOUTH", "EAST", "WEST")
_LETTERS = ("N", "S", "E", "W", "北", "南", "东", "西")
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
    return words[-1] in _WORDS or (words[-1] in _LETTERS and any(map(str.isdecimal, words[-2:])))


FORMATS: dict[str, Format] = {"city": Format(Message("city map"), lambda source: reader.read(source))}
DETECTORS: list[Detector] = [Detector(FormatSign.JUDGE, _detect)]
