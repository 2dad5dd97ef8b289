"""Helpers for the readers of boards, maps and mazes: rows, titles and sizes."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message

from .checks import diagonal
from .source import Line, Source

MOST_TITLES = 5

_GAPS = dict.fromkeys(map(ord, " \t\f\v,;"))
_MOST_GRID_VALUES = 5
_WIDEST_EDGE = 4  # two ends, a weight and a time


def cells(line: Line) -> str:
    """Return a row without the gaps that people put between its cells.

    >>> cells(Line(1, "0, 1, 1"))
    '011'
    """
    return line.text.translate(_GAPS)


def has_grid_values(rows: Sequence[Sequence[str]]) -> bool:
    """Whether rows of equal width repeat a few values, as the cells of a grid do and edges do not.

    >>> has_grid_values(["211", "110", "011"]), has_grid_values(["125", "237"])
    (True, False)
    """
    width = len(rows[0])
    if len(rows) < 2 or width < 3 or any(len(row) != width for row in rows):
        return False
    if width > _WIDEST_EDGE:
        return 2 * sum(len(set(row)) < width for row in rows) > len(rows)
    if len(rows) == width and diagonal(rows) == {"0"}:
        return False  # a matrix of weights
    loops = sum(row[0] == row[1] for row in rows)
    return len(set(chain.from_iterable(rows))) <= _MOST_GRID_VALUES and 4 * loops >= len(rows)


def expects_grid(source: Source) -> bool:
    """Whether the options, the file's name or its title say that a table of 0 and 1 is a maze."""
    stem = os.path.splitext(os.path.basename(source.name))[0].lower()
    is_named = re.fullmatch(r"(maze|grid|迷宫)[\W\d_]*", stem)
    top = "\n".join(line.text[:200] for line in islice(source.lines(), MOST_TITLES)).lower()
    is_titled = re.search(r"\bmaze\b|迷宫|^\W*grid\W*$", top, re.MULTILINE)
    return source.options.suggest_grid or bool(is_named or is_titled)


def cell_error(message: Message, line: Line, index: int) -> PuzzleError:
    """Return an error at that cell of a row, or just after the row if it has too few."""
    columns = (column for column, char in enumerate(line.text, 1) if ord(char) not in _GAPS)
    column = next(islice(columns, index, None), None)
    return line.error_after(message) if column is None else PuzzleError(message, line.number, column)


def split_titles(source: Source) -> tuple[list[Line], Iterator[Line]]:
    """Return the few lines of words above a judge's first line of numbers, and the lines from there on."""
    lines = (line for line in source.lines() if not line.text.lstrip().startswith(("# ", "//")))
    top = list(islice(lines, MOST_TITLES + 1))
    first = next((index for index, line in enumerate(top) if line.counts()), 0)
    if not all(re.search(r"[^\W\d_Xx]", line.text) for line in top[:first]):
        first = 0
    return top[:first], chain(top[first:], lines)


def below_titles(source: Source) -> Iterator[Line]:
    titles, lines = split_titles(source)
    for title in titles:
        source.note_title(title)
    return lines


def check_size(height: int, width: int, line: Line) -> None:
    if max(height, width) > limits.GRID_SIDE:
        raise line.error(
            Message(
                "a grid of {height:,}×{width:,} is past the limit of {limit:,}×{limit:,}. Use a smaller one.",
                height=height,
                width=width,
                limit=limits.GRID_SIDE,
            )
        )
    if not height or not width:
        raise line.error(Message("this grid has no cells. Give it at least one row and one column."))


def check_width(line: Line, row: int, found: int, width: int) -> None:
    if found != width:
        message = Message(
            "row {row} is {found} wide, but the grid is {width} wide. Make every row as wide.",
            row=row,
            found=found,
            width=width,
        )
        raise cell_error(message, line, width)


def take_rows(lines: Iterator[Line], height: int, header: Line) -> list[Line]:
    """Return the rows that a size line promises."""
    rows: list[Line] = []
    for line in islice(lines, height):
        if line.counts():
            break
        rows.append(line)
    if len(rows) < height:
        raise missing_rows(header, height, len(rows))
    return rows


def missing_rows(header: Line, height: int, found: int) -> PuzzleError:
    return header.error(
        Message(
            "the size gives the rows as {height}, but the grid has {found}. Fix the size or the grid.",
            height=height,
            found=found,
        )
    )
