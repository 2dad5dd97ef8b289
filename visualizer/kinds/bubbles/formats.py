"""Recognises the bubble judge's file."""

from itertools import islice
from typing import TYPE_CHECKING

from visualizer.formats.grids import cells, split_titles
from visualizer.formats.registry import Detector, Format, FormatSign
from visualizer.formats.source import Source
from visualizer.i18n import Message
from visualizer.lazy import lazy_modules

if TYPE_CHECKING:
    from . import reader
else:
    (reader,) = lazy_modules(__package__, "reader")

_CASE_NUMBERS = 4  # rows, columns, and the shot's row and column
_CELLS_LOOKED_AT = 100


def _detect(source: Source) -> str | None:
    top = list(islice(split_titles(source)[1], 4))
    if top and len(top[0].counts()) == 1:
        del top[0]  # the number of cases
    if len(top) < 2 or "," in top[0].text or len(top[1].text) > source.OPENING:
        return None
    header, first, *others = top
    row = cells(first)
    shown = row[:_CELLS_LOOKED_AT]
    is_lettered = row.isascii() and 2 * sum(map(str.isalpha, shown)) > len(shown)
    has_one_letter_cells = len(first.text.split()) in (1, len(row))
    if not (is_lettered and has_one_letter_cells):
        return None
    # A board whose first line is wrong still has its shorter second row.
    is_staggered = bool(others) and row.isalpha() and len(others[0].text.strip()) == len(row) - 1
    has_size = len(header.counts()) > 1 and len(first.text.split()) == 1
    is_board = len(header.counts()) == _CASE_NUMBERS or (has_size and is_staggered)
    return "bubbles" if is_board else None


FORMATS: dict[str, Format] = {"bubbles": Format(Message("bubble board"), lambda source: reader.read(source))}
DETECTORS: list[Detector] = [Detector(FormatSign.JUDGE, _detect)]
