"""A maze: drawn with walls and floor, written as a grid of numbers, a Pacman layout, or a MovingAI map."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.grids import MOST_TITLES, cell_error, cells, check_size, check_width, missing_rows
from visualizer.formats.legend import OTHER_ROLES, ROLE_OPTIONS, UnknownCharacters, named_cells
from visualizer.formats.options import OTHER_ENDS, ReadOptions
from visualizer.formats.source import Line, Source
from visualizer.formats.text import quoted
from visualizer.i18n import Message
from visualizer.model.grid import Cell

from .blocks import Block, Cells, cells_of, find_blocks, width_of
from .characters import MOVINGAI, USUAL, Alphabet, Roles, alphabet_of, listed
from .rules import FLOOR, WALL, Maze

START, GOAL = "S", "G"

_MARKS = {"wall": WALL, "floor": FLOOR, "start": START, "goal": GOAL}
_MOVINGAI_HEADER = re.compile(r"\s*(type\s+\w+|(height|width)\s+(\d{1,9})|map)\s*", re.IGNORECASE)
_MOST_LINES = 20 * limits.GRID_SIDE
_LONGEST_ROW = 12 * limits.GRID_SIDE


def read(source: Source) -> list[Maze]:
    lines = []
    for line in source.lines():
        lines.append(line)
        if len(lines) > _MOST_LINES or len(line.text) > _LONGEST_ROW or _is_too_wide(line):
            check_size(source.text.rstrip().count("\n") + 1, len(cells(line)), line)
    for index, pair in enumerate(pairwise(lines[: MOST_TITLES + 2])):
        if all(_MOVINGAI_HEADER.fullmatch(line.text) for line in pair):
            for title in lines[:index]:
                source.note_title(title)
            return [_movingai(source, lines[index:])]
    blocks, remarks = find_blocks(lines)
    if not blocks:
        raise lines[0].error(Message("there is no maze here. Draw one with # for walls and . for floor."))
    for remark in remarks:
        source.note_skipped(remark, is_title=remark < blocks[-1].rows[0])
    _drop_framing_numbers(blocks)
    grids = [cells_of(block.rows, _declared_width(block)) for block in blocks]
    roles = _explain(source, list(chain(*grids)), [row for block in blocks for row in block.rows])
    return [_case(source, block, grid, roles) for block, grid in zip(blocks, grids, strict=True)]


def from_cells(source: Source, grid: Sequence[Cells], lines: Sequence[Line]) -> Maze:
    """The maze in a literal's rows, which stand on these lines."""
    check_size(len(grid), len(grid[0]), lines[0])
    maze = _maze(grid, lines, _explain(source, grid, lines), source.options)
    return _with_start(maze, lines[0], source)


def drawing(lines: Sequence[Line]) -> Maze:
    """The maze in a puzzle file's map, whose characters are the usual ones."""
    grid = cells_of(lines)
    roles = Roles(_present(grid), USUAL, ReadOptions())
    if roles.unknown:
        message = Message(
            "{char} is no part of a maze. Use # for a wall, . for floor, S for the start and G for the goal.",
            char=quoted(roles.unknown[0]),
        )
        raise _at_cell(message, roles.unknown[0], grid, lines)
    return _maze(grid, lines, roles, ReadOptions())


def with_default_start(maze: Maze, line: Line) -> Maze:
    if maze.start is not None:
        return maze
    first = "".join(maze.rows).find(FLOOR)
    if first < 0:
        raise line.error(Message("this maze is all walls. Open at least one cell."))
    return maze.with_start(first)


def _with_start(maze: Maze, line: Line, source: Source) -> Maze:
    """A grid that is all walls has no start, and can still be asked for its components."""
    needs_no_start = not maze.open_cells and source.options.task in ("components", "bipartite")
    return maze if needs_no_start else with_default_start(maze, line)


def _is_too_wide(line: Line) -> bool:
    return len(line.text) > limits.GRID_SIDE and width_of(line) > limits.GRID_SIDE and " " not in line.text


def _present(grid: Iterable[Cells]) -> list[str]:
    """The different cells, in the order of their first appearance."""
    present: dict[str, None] = {}
    for row in grid:
        if not present.keys() >= set(row):
            present |= dict.fromkeys(row)
    return list(present)


def _explain(
    source: Source, grid: Sequence[Cells], lines: Sequence[Line], alphabet: Alphabet | None = None
) -> Roles:
    """The roles of the characters. Those that were assumed get a note, and unknown ones a refusal."""
    present, options = _present(grid), source.options
    roles = Roles(present, alphabet or alphabet_of(present), options)
    source.legend = roles.legend
    is_all_walls = len(present) > 1 and set(roles.legend.roles.values()) == {"wall"}
    if (roles.unknown or is_all_walls) and not options.names_characters:
        unknown = roles.unknown or present
        message = Message(
            "this is a grid of {all}, and bfsviz cannot tell the meaning of {unknown}.",
            all=listed(present),
            unknown=listed(unknown),
        )
        if len(unknown) == len(present):
            message = Message(
                "this is a grid of {all}, and bfsviz cannot tell the walls from the floor.",
                all=listed(present),
            )
        place = _at_cell(message, unknown[0], grid, lines)
        raise UnknownCharacters(message, place.line or 1, place.column, roles.legend)
    for role in ("start", "goal"):
        wanted = getattr(options, ROLE_OPTIONS[role])
        if wanted and role not in roles.legend.roles.values():
            message = Message(
                "no cell of this grid is {wanted}. It holds {all}.",
                wanted=quoted(wanted),
                all=listed(present),
            )
            if named_cells(wanted, present):
                message = Message("{wanted} is given two meanings. Give it one.", wanted=quoted(wanted))
            raise UnknownCharacters(message, lines[0].number, 1, roles.legend)
    roles.note_assumptions(source)
    return roles


def _at_cell(message: Message, cell: str, grid: Sequence[Cells], lines: Sequence[Line]) -> PuzzleError:
    row, line = next((row, line) for row, line in zip(grid, lines, strict=True) if cell in set(row))
    if not isinstance(row, str):
        return line.error(message, cell)
    return cell_error(message, line, row.replace(" ", "").find(cell.strip()))


def _maze(
    grid: Sequence[Cells], lines: Sequence[Line], roles: Roles, options: ReadOptions, width: int | None = None
) -> Maze:
    width = width or Counter(map(len, grid)).most_common(1)[0][0]
    check_size(len(grid), width, lines[0])
    marks = {cell: _MARKS[role] for cell, role in roles.legend.roles.items()}
    for number, (line, row) in enumerate(zip(lines, grid, strict=True), 1):
        check_width(line, number, len(row), width)
    table = {ord(cell): mark for cell, mark in marks.items() if len(cell) == 1}
    rows = [
        row.translate(table) if isinstance(row, str) else "".join(map(marks.__getitem__, row)) for row in grid
    ]
    starts, goals = _cells_with(START, rows), _cells_with(GOAL, rows)
    return Maze(
        rows=tuple(row.replace(START, FLOOR).replace(GOAL, FLOOR) for row in rows),
        start=starts[0] if starts else None,
        more_starts=tuple(starts[1:]),
        goal=goals[0] if goals else None,
        more_goals=tuple(goals[1:]),
        multi_source=bool(options.start_on),
    )


def _cells_with(mark: str, rows: list[str]) -> list[Cell]:
    return [(index, found.start()) for index, row in enumerate(rows) for found in re.finditer(mark, row)]


def _drop_framing_numbers(blocks: list[Block]) -> None:
    """A judge's file may start with the number of its cases, and end with zeros."""
    first, last = blocks[0].numbers, blocks[-1].numbers
    if len(first) > 1 and first[0].counts() == [len(blocks)] and first[1] < blocks[0].rows[0]:
        del first[0]
    if last and last[-1] > blocks[-1].rows[0] and not any(last[-1].counts()) and blocks[-1].size_line:
        del last[-1]


def _size_line(block: Block) -> Line | None:
    """The line that gives the size, be it right or wrong."""
    above = [line for line in block.numbers if line < block.rows[0]]
    only_ends = sum(len(line.counts()) for line in block.numbers) == 4
    return block.size_line or (above[0] if above and not only_ends else None)


def _declared_width(block: Block) -> int | None:
    line = _size_line(block)
    size = line.counts()[:2] if line else []
    if line and size:
        check_size(size[0], size[-1], line)
        if len(block.rows) not in size:
            raise missing_rows(line, size[0], len(block.rows))
    if len(size) < 2:
        return None
    return size[1] if size[0] == len(block.rows) else size[0]


def _case(source: Source, block: Block, grid: list[Cells], roles: Roles) -> Maze:
    maze = _maze(grid, block.rows, roles, source.options, _declared_width(block))
    gaps = [below.number - above.number > 1 for above, below in pairwise(block.rows)]
    if any(gaps) and not all(gaps):
        line = block.rows[gaps.index(True)].number + 1
        source.note(
            Message("the rows above and below the blank line {line} were read as one grid.", line=line)
        )
    size = _size_line(block)
    numbers = [(line, value) for line in block.numbers for value in line.counts()[2 if line is size else 0 :]]
    if numbers:
        maze = _with_ends(source, maze, [value for _, value in numbers], numbers[-1][0])
    return _with_start(maze, block.rows[0], source)


def _with_ends(source: Source, maze: Maze, numbers: list[int], line: Line) -> Maze:
    """The maze with the start, and perhaps the goal, that the numbers beside it give."""
    is_marked = maze.start is not None and (maze.goal is not None or len(numbers) == 2)
    if len(numbers) not in (2, 4) or is_marked:
        source.note_ignored_numbers(line)
        return maze
    first = 0 if 0 in numbers else 1
    message = Message("the ends were read as row and column, counted from {first}.", first=first)
    source.note(message, OTHER_ENDS)
    names = [
        f"{row + 1 - first},{column + 1 - first}"
        for row, column in zip(numbers[::2], numbers[1::2], strict=True)
    ]
    try:
        maze = maze.with_start(maze.find(names[0]))
        return maze.with_goal(maze.find(names[1])) if names[1:] else maze
    except PuzzleError as error:
        raise line.error(error.message, "", OTHER_ROLES) from None


def _movingai(source: Source, lines: list[Line]) -> Maze:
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
    grid = [cells(line).upper() for line in rows]
    maze = _maze(grid, rows, _explain(source, grid, rows, MOVINGAI), source.options, width)
    return _with_start(replace(maze, eight_moves="octile"), rows[0], source)
