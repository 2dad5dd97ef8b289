"""A maze: drawn with walls and floor, written as a 0/1 grid, or a MovingAI map."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.grids import cell_error, cells, check_size, check_width, missing_rows
from visualizer.formats.source import Line, Source, narrow, quoted
from visualizer.i18n import Message
from visualizer.model.grid import Cell

from .rules import FLOOR, WALL, Maze

START, GOAL = "S", "G"

_WALLS, _FLOORS, _STARTS, _GOALS = "#Xx*@█▓■+-|", "._·□", "SsAa", "GgEeTtBb"
_MEANINGS = {WALL: _WALLS + "1", FLOOR: _FLOORS + " 0", START: _STARTS, GOAL: _GOALS}
_DRAWN = {ord(char): meaning for meaning, chars in _MEANINGS.items() for char in chars}
# Swamp is passable; trees and water are not.
_MOVINGAI = str.maketrans(".GS@OTW", FLOOR * 3 + WALL * 4)
_MOVINGAI_HEADER = re.compile(r"\s*(type\s+\w+|(height|width)\s+(\d{1,9})|map)\s*", re.IGNORECASE)
_SYMBOLS = _WALLS + _FLOORS + _STARTS + _GOALS
_MOST_LINES = limits.GRID_SIDE + 50


def is_drawn(source: Source) -> bool:
    """Whether the text is rows of walls and floor, but for a slip or two. Bare 0/1 is judged as a table."""
    above, lines, _ = _parts(list(islice(source.lines(), 60)), digits=False)
    rows = [cells(line)[:300] for line in lines]
    size = above[0].counts() if above else []
    if rows and size == [len(rows), len(rows[0])] and not "".join(line.text for line in lines).strip("#.SG"):
        return True
    if len(rows) == 1 and "," in lines[0].text:
        return False
    whole = "".join(rows)
    marked = any(mark in whole for mark in _STARTS + _GOALS)
    if whole.count("0") + whole.count("1") > len(whole) / 2:
        stray = set(whole) - set("01" + _STARTS + _GOALS)
        named_rows = len(rows) > 1 and all(row[:1].isalpha() for row in rows) and "," in lines[0].text
        return (
            marked
            and not named_rows
            and not stray
            and len(set(map(len, rows))) == 1
            and sum(map(str.isalpha, whole)) <= 2
        )
    scenery = "#.█▓■□·" + ("+-|" if "+" in whole else "") + ("X*@" if "." in whole or len(rows) > 2 else "")
    with_scenery = sum(any(char in row for char in scenery) for row in rows)
    strays = sum(char not in _SYMBOLS for char in whole)
    enough = (
        len(rows) > 1 or (marked and len(whole) > 2) or bool(whole and not whole.strip("#.") and "." in whole)
    )
    mostly_scenery = sum(map(whole.count, scenery)) * 3 >= len(whole)
    return enough and mostly_scenery and with_scenery * 2 > len(rows) and strays <= max(len(whole) // 8, 1)


def _parts(lines: list[Line], digits: bool = True) -> tuple[list[Line], list[Line], list[Line]]:
    """The lines above the grid, the grid's own, and the lines of numbers below it."""

    # Beside rows that are drawn without digits, `1 1` is a size or a cell.
    drawn = bool(lines) and not cells(lines[-1]).strip(_SYMBOLS)

    def is_row(line: Line) -> bool:
        row = cells(line)[:300]
        if line.counts():
            return digits and not drawn and not row.strip("01")
        is_comment = re.match(r"\s*(#+|//)\s*[^\W\d]{2}", line.text) and row.strip(_SYMBOLS)
        return not is_comment and sum(char in _SYMBOLS + "01" for char in row) * 4 >= len(row) * 3

    first = next((index for index, line in enumerate(lines) if is_row(line)), len(lines))
    if first < len(lines) and not digits and cells(lines[first]).strip(_SYMBOLS):
        while (
            first and lines[first - 1].counts() and len(cells(lines[first - 1])) == len(cells(lines[first]))
        ):
            if cells(lines[first - 1]).strip("01"):
                break
            first -= 1
    last = len(lines)
    if first < last:
        widths = Counter(len(cells(line)) for line in lines[first:] if is_row(line))
        width = widths.most_common(1)[0][0]

        def is_numbers(line: Line) -> bool:
            row = cells(line)
            return len(line.counts()) in (2, 4) and bool(row.strip("01") or len(row) != width)

        while first < last - 1 and len(lines[first].counts()) == 2 and is_numbers(lines[first]):
            first += 1
        while last > max(first + 1, len(lines) - 2) and is_numbers(lines[last - 1]):
            if not cells(lines[last - 1]).strip("01") and len(lines[last - 1].counts()) == width + 1:
                break
            last -= 1
    if (
        sum(not line.counts() and not line.text.lstrip().startswith(("#", "//")) for line in lines[:first])
        > 3
    ):
        return [], lines, []
    return lines[:first], lines[first:last], lines[last:]


def read(source: Source) -> list[Maze]:
    lines = list(islice(source.lines(), _MOST_LINES))
    if len(lines) == _MOST_LINES:
        check_size(source.text.rstrip().count("\n") + 1, len(cells(lines[-1])), lines[-1])
    for index, pair in enumerate(pairwise(lines[:7])):
        if all(_MOVINGAI_HEADER.fullmatch(line.text) for line in pair):
            for title in lines[:index]:
                source.note_title(*title)
            return [_movingai(lines[index:])]
    above, rows, below = _parts(lines)
    if not rows:
        raise lines[0].error(Message("there is no maze here. Draw one with # for walls and . for floor."))
    for line in above:
        if not line.counts():
            source.note_title(*line)
    drawn = "".join(line.text for line in rows)
    for mark in "@*" if WALL in drawn else "":
        if drawn.count(mark) == 1:
            source.note(Message("{char} was read as a wall. Mark the ends with S and G.", char=quoted(mark)))
    numbered = [line for line in above + below if line.counts()]
    numbers = [value for line in numbered for value in line.counts()]
    size: list[int] = []
    if numbered and numbered[0] in above and not _only_ends(numbered, rows):
        size = numbered[0].counts()[:2]
        del numbers[: len(size)]
        check_size(size[0], size[-1], numbered[0])
        if len(rows) not in size:
            raise missing_rows(numbered[0], size[0], len(rows))
    maze = drawing(rows, (size[-1] if size[0] == len(rows) else size[0]) if len(size) == 2 else None)
    if len(numbers) in (2, 4):
        maze = _with_ends(maze, numbers, numbered[-1], source)
    elif numbers:
        source.note(
            Message(
                "the numbers on line {line} are no size, start or goal, and were ignored.",
                line=numbered[-1].number,
            )
        )
    return [with_default_start(maze, rows[0])]


def _only_ends(numbered: list[Line], rows: list[Line]) -> bool:
    """Whether the numbers are a start and a goal with no size before them."""
    numbers = [value for line in numbered for value in line.counts()]
    return len(numbers) == 4 and numbers[:2] != [len(rows), len(cells(rows[0]))]


def _with_ends(maze: Maze, numbers: list[int], line: Line, source: Source) -> Maze:
    if 0 in numbers:
        source.note(Message("the start and the goal were counted from 0, since one of them has a 0."))
        numbers = [value + 1 for value in numbers]
    try:
        maze = maze.with_start(maze.find(f"{numbers[0]},{numbers[1]}"))
        return maze.with_goal(maze.find(f"{numbers[2]},{numbers[3]}")) if numbers[2:] else maze
    except PuzzleError as error:
        raise line.error(error.message) from None


def with_default_start(maze: Maze, line: Line) -> Maze:
    if maze.start is not None:
        return maze
    first = "".join(maze.rows).find(FLOOR)
    if first < 0:
        raise line.error(Message("this maze is all walls. Open at least one cell."))
    return maze.with_start(first)


def drawing(lines: Sequence[Line], width: int | None = None) -> Maze:
    """The maze that these rows draw, with the starts and the goals that are marked in it."""
    check_size(len(lines), max(len(cells(line)) for line in lines), lines[0])
    texts = _without_gaps(lines, width)
    width = width or Counter(map(len, texts)).most_common(1)[0][0]
    check_size(len(lines), width, lines[0])
    rows = []
    marks: dict[str, list[Cell]] = {START: [], GOAL: []}
    for index, (line, text) in enumerate(zip(lines, texts, strict=True)):
        row = text.translate(_DRAWN)

        def error(message: Message, column: int, line: Line = line, text: str = text) -> PuzzleError:
            return cell_error(message, line, column - text.count(" ", 0, column))

        if stray := row.lstrip(WALL + FLOOR + START + GOAL):
            message = Message(
                "{char} is no part of a maze. "
                "Use # for a wall, . for floor, S for the start and G for the goal.",
                char=quoted(stray[0]),
            )
            raise error(message, len(row) - len(stray))
        check_width(line, index + 1, len(row), width)
        for mark, marked in marks.items():
            marked += [(index, found.start()) for found in re.finditer(mark, row)]
        rows.append(row.replace(START, FLOOR).replace(GOAL, FLOOR))
    return Maze(rows=tuple(rows)).with_ends(marks[START], marks[GOAL])


def _without_gaps(lines: Sequence[Line], width: int | None) -> list[str]:
    """Each row with one character for a cell. A space is floor, unless something else is."""
    texts = [line.text.rstrip() for line in lines]
    packed = [cells(line) for line in lines]
    spaced = not any(re.search(r"[^\s,;]{2}", text) for text in texts)
    has_floor = any(char in row for row in packed for char in _FLOORS + "0")
    even = len(set(map(len, packed))) == 1 and width in (None, len(packed[0]))
    if has_floor and (spaced or even or not any(" " in text.strip() for text in texts)):
        return packed
    if any(gap in text.strip() for text in texts for gap in ",;\t"):
        return packed
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    texts = [text[indent:] for text in texts]
    if spaced and not any(text[1::2].strip() for text in texts) and width != max(map(len, texts)):
        texts = [text[::2] for text in texts]
    # Editors strip the spaces at the end of a row.
    width = width or max(map(len, texts))
    return [text.ljust(width) for text in texts]


def _movingai(lines: list[Line]) -> Maze:
    size, first = {}, 0
    while first < len(lines) and (match := _MOVINGAI_HEADER.fullmatch(lines[first].text)):
        if match[2]:
            size[match[2].lower()] = int(match[3])
        first += 1
    rows = lines[first:]
    height, width = size.get("height", len(rows)), size.get("width", len(cells(lines[-1])))
    check_size(height, width, lines[1])
    if height != len(rows):
        raise missing_rows(lines[1], height, len(rows))
    maze = drawing(
        [line._replace(text=line.text.strip().upper().translate(_MOVINGAI)) for line in rows], width
    )
    return with_default_start(replace(maze, start=None, goal=None), rows[0])


def starts_at_cell(source: Source) -> bool:
    """Whether the options speak of a grid, which makes a square of 0 and 1 a maze."""
    options = source.options
    ends = (narrow(end) for end in (options.start, options.goal) if end)
    return options.diagonal or any(re.fullmatch(r"\W*\d+\s*,\s*\d+\W*", end) for end in ends)
