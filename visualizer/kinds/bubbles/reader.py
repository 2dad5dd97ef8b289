"""Recognises and reads the bubble judge's file: cases of `H W row col` and H rows, to the end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from visualizer.errors import PuzzleError
from visualizer.formats.grids import below_titles, cell_error, cells, check_size, split_titles, take_rows
from visualizer.formats.registry import Detector, Format, FormatSign
from visualizer.formats.source import Case, Line, Source, read_case
from visualizer.formats.text import quoted
from visualizer.i18n import Message, plural

if TYPE_CHECKING:
    from .rules import Bubbles  # imported on use, since every file passes the detector

_COLOURS = "abcdefghijklmnopqrstuvwxyz"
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


def read(source: Source) -> Iterator[Case]:
    lines, cases = below_titles(source), 0
    for header in lines:
        numbers = header.counts()
        if len(numbers) == 1 and not cases:
            source.note(Message("line {line} was skipped as a count of cases.", line=header.number))
            continue
        if len(numbers) != _CASE_NUMBERS:
            raise header.error(
                Message(
                    "a case starts with four numbers: rows, columns, and the shot's row and column. "
                    "Write them here, or fix the number of rows above."
                )
            )
        height, width = numbers[:2]
        check_size(height, width, header)
        # The even rows of a board one cell wide are blank lines.
        yield read_case(_case, header, take_rows(lines, height if width > 1 else (height + 1) // 2, header))
        cases += 1
    if not cases:
        raise source.error_at_end(Message("there is no board here. Start one with a line such as “2 2 2 1”."))


def _case(header: Line, rows: Sequence[Line]) -> Bubbles:
    height, width, row, column = header.counts()
    puzzle = board(rows, width, height)
    try:
        return puzzle.with_start(puzzle.find(f"{row},{column}"))
    except PuzzleError as error:
        raise cell_error(error.message, header, len(f"{height}{width}")) from None


def board(lines: Sequence[Line], width: int, height: int) -> Bubbles:
    from .rules import EMPTY, Bubbles

    rows = [""] * height
    for index, line in zip(range(0, height, 1 if width > 1 else 2), lines, strict=True):
        rows[index] = row = cells(line)
        if stray := row.lstrip(_COLOURS + EMPTY):
            message = Message(
                "{char} is no bubble. Use a to z for colours, and E for an empty cell.", char=quoted(stray[0])
            )
            raise cell_error(message, line, len(row) - len(stray))
        wanted = width - index % 2
        if len(row) != wanted:
            raise cell_error(_wrong_length(index + 1, len(row), width, wanted), line, wanted)
    return Bubbles(rows=tuple(rows))


def _wrong_length(row: int, found: int, width: int, wanted: int) -> Message:
    if found > wanted:
        fix = plural(found - wanted, "Remove one.", "Remove {n}.")
    else:
        fix = plural(wanted - found, "Add one.", "Add {n}.")
    cells = plural(found, "{n} cell", "{n} cells")
    facts = {"row": row, "cells": cells, "width": width, "wanted": wanted, "fix": fix}
    if row % 2:
        return Message("row {row} has {cells}, but the odd rows of this board have {wanted}. {fix}", **facts)
    return Message(
        "row {row} has {cells}, but the even rows of a board {width} wide have {wanted}. {fix}", **facts
    )


FORMATS: dict[str, Format] = {"bubbles": Format(Message("bubble board"), read)}
DETECTORS: list[Detector] = [Detector(FormatSign.JUDGE, _detect)]
