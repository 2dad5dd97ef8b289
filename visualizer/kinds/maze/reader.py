"""Reads a maze: drawn with walls and floor, a grid of numbers, a Pacman layout, or a MovingAI map."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from visualizer import limits
from visualizer.errors import Alternative, PuzzleError
from visualizer.formats.grids import MOST_TITLES, cell_error, cells, check_size, check_width, missing_rows
from visualizer.formats.legend import (
    OTHER_ROLES,
    ROLE_OPTIONS,
    Alphabet,
    Roles,
    UnknownCharacters,
    listed,
    named_cells,
)
from visualizer.formats.options import OTHER_ENDS, ReadOptions
from visualizer.formats.source import Case, Line, Source, read_case
from visualizer.formats.text import quoted
from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.model.puzzle import BIPARTITE, COMPONENTS

from .blocks import USUAL, Cells, GridBlock, cells_of, find_blocks, has_layers, width_of
from .rules import FLOOR, GOAL, START, WALL, Maze

# Ghosts, capsules and other agents stand on floor.
_PACMAN = Alphabet(wall="%", floor=" -Go1234", start="P", goal=".", certain="% -")
# Swamp is passable, and trees are not. Water can be crossed only from water, which a maze cannot say.
_MOVINGAI = Alphabet(wall="@OTW", floor=".GS", start="", goal="", certain="@OTW.GS")
_MARKS = {"wall": WALL, "floor": FLOOR, "start": START, "goal": GOAL}
_MOVINGAI_HEADER = re.compile(r"\s*(type\s+\w+|(height|width)\s+(\d{1,9})|map)\s*", re.IGNORECASE)
_MOST_LINES = 20 * limits.GRID_SIDE
_LONGEST_ROW = 12 * limits.GRID_SIDE


def read(source: Source) -> list[Case]:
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
    if has_layers(lines[0], lines[1:]) or (
        lines[-1].counts() == [0, 0, 0] and has_layers(lines[0], lines[1:-1])
    ):
        raise lines[0].error(
            Message("this grid has several layers, and a maze has one. Keep one layer, without this line.")
        )
    blocks, remarks = find_blocks(lines)
    if not blocks:
        raise lines[0].error(Message("there is no maze here. Draw one with # for walls and . for floor."))
    for remark in remarks:
        source.note_skipped(remark, is_title=remark < blocks[-1].rows[0])
    _drop_framing_numbers(blocks)
    grids = [cells_of(block.rows, _declared_size(block)[1]) for block in blocks]
    roles = _explain(source, list(chain(*grids)), blocks[0].rows[0])
    return [read_case(_case, source, block, grid, roles) for block, grid in zip(blocks, grids, strict=True)]


def from_cells(source: Source, grid: Sequence[Cells], lines: Sequence[Line]) -> Maze:
    """Return the maze in a literal's rows, which stand on these lines."""
    check_size(len(grid), len(grid[0]), lines[0])
    maze = _maze(grid, lines, _explain(source, grid, lines[0]), source.options)
    return with_default_start(maze, lines[0], source.options.task)


def drawing(lines: Sequence[Line]) -> Maze:
    """Return the maze in a puzzle file's map, whose characters are the usual ones."""
    grid = cells_of(lines)
    roles = Roles(_present(grid), USUAL, ReadOptions())
    if roles.unknown:
        message = Message(
            "{char} is no part of a maze. Use # for a wall, . for floor, S for the start and G for the goal.",
            char=quoted(roles.unknown[0]),
        )
        raise _at_cell(message, roles.unknown[0], grid, lines)
    return _maze(grid, lines, roles, ReadOptions())


def with_default_start(maze: Maze, line: Line, task: str | None) -> Maze:
    """Start at the first open cell, if none is marked. A grid of walls can still be asked for components."""
    if maze.start is not None or (not maze.open_cells and task in (COMPONENTS, BIPARTITE)):
        return maze
    goals = set(maze.goal_array)
    first = next(chain((node for node in maze.all_nodes() if node not in goals), maze.goal_array), None)
    if first is None:
        raise line.error(Message("this maze is all walls. Open at least one cell."))
    return replace(maze.with_start(first), assumes_start=True)


def _is_too_wide(line: Line) -> bool:
    return len(line.text) > limits.GRID_SIDE and width_of(line) > limits.GRID_SIDE and " " not in line.text


def _present(grid: Iterable[Cells]) -> list[str]:
    """Return the different cells, in the order of their first appearance."""
    present: dict[str, None] = {}
    for row in grid:
        if not present.keys() >= set(row):
            present |= dict.fromkeys(row)
    return list(present)


def _explain(source: Source, grid: Sequence[Cells], line: Line, alphabet: Alphabet = USUAL) -> Roles:
    """Return the roles of the characters in all the cases, and refuse an option that names none of them."""
    present = _present(grid)
    is_pacman = alphabet is USUAL and "%" in present and "P" in present and "#" not in present
    roles = source.explain(present, _PACMAN if is_pacman else alphabet)
    for role in ("start", "goal"):
        wanted = getattr(source.options, ROLE_OPTIONS[role])
        if wanted and role not in roles.legend.roles.values():
            facts = {"wanted": quoted(wanted), "all": listed(present)}
            message = Message("no cell of this grid is {wanted}. It holds {all}.", **facts)
            if named_cells(wanted, present):
                message = Message("{wanted} is given two meanings. Give it one.", **facts)
            raise UnknownCharacters(message, line.number, 1, roles.legend)
    return roles


def _check_characters(grid: Sequence[Cells], lines: Sequence[Line], roles: Roles) -> None:
    """Refuse a grid with a character of no known meaning, or with several that would all be walls."""
    present = _present(grid)
    is_all_walls = len(present) > 1 and all(roles.legend.roles[cell] == "wall" for cell in present)
    if unknown := present if is_all_walls else [cell for cell in present if cell in roles.unknown]:
        facts = {"all": listed(present), "unknown": listed(unknown)}
        message = Message(
            "this is a grid of {all}, and bfsviz cannot tell the meaning of {unknown}.", **facts
        )
        if unknown == present:
            message = Message(
                "this is a grid of {all}, and bfsviz cannot tell the walls from the floor.", **facts
            )
        place = _at_cell(message, unknown[0], grid, lines)
        raise UnknownCharacters(message, place.line or 1, place.column, roles.legend)


def _at_cell(message: Message, cell: str, grid: Sequence[Cells], lines: Sequence[Line]) -> PuzzleError:
    row, line = next((row, line) for row, line in zip(grid, lines, strict=True) if cell in set(row))
    if not isinstance(row, str) or cell in ",;":
        return line.error(message, cell)
    return cell_error(message, line, row.replace(" ", "").find(cell.strip()))


def _maze(
    grid: Sequence[Cells], lines: Sequence[Line], roles: Roles, options: ReadOptions, width: int | None = None
) -> Maze:
    if not options.names_characters:
        _check_characters(grid, lines, roles)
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


def _drop_framing_numbers(blocks: list[GridBlock]) -> None:
    """Drop the number of cases at the start of a judge's file, and the zeros at its end."""
    first, last = blocks[0].numbers, blocks[-1].numbers
    if len(first) > 1 and first[0].counts() == [len(blocks)] and first[1] < blocks[0].rows[0]:
        del first[0]
    if last and last[-1] > blocks[-1].rows[0] and not any(last[-1].counts()) and blocks[-1].size_line:
        del last[-1]


def _size_line(block: GridBlock) -> Line | None:
    """Return the line that gives the size, be it right or wrong."""
    above = [line for line in block.numbers if line < block.rows[0]]
    only_ends = sum(len(line.counts()) for line in block.numbers) == 4
    return block.size_line or (above[0] if above and not only_ends else None)


def _declared_size(block: GridBlock) -> tuple[int, int | None]:
    """Return the height and the width that the file gives, in either order."""
    line, height = _size_line(block), len(block.rows)
    size = (line.counts()[:2] if line else []) or [height]
    size = size if size[0] == height or height not in size else size[::-1]
    return size[0], size[1] if size[1:] else None


def _case(source: Source, block: GridBlock, grid: list[Cells], roles: Roles) -> Maze:
    (height, width), size = _declared_size(block), _size_line(block)
    if size and height != len(grid):
        check_size(height, height if width is None else width, size)
        raise missing_rows(size, height, len(grid))
    maze = _maze(grid, block.rows, roles, source.options, width)
    gaps = [below.number - above.number > 1 for above, below in pairwise(block.rows)]
    if any(gaps) and not all(gaps):
        line = block.rows[gaps.index(True)].number + 1
        source.note(
            Message("the rows above and below the blank line {line} were read as one grid.", line=line)
        )
    numbers = [(line, value) for line in block.numbers for value in line.counts()[2 if line is size else 0 :]]
    if numbers:
        maze = _with_ends(source, maze, [value for _, value in numbers], numbers[-1][0])
    return with_default_start(maze, block.rows[0], source.options.task)


def _with_ends(source: Source, maze: Maze, numbers: list[int], line: Line) -> Maze:
    """Return the maze with the start, and perhaps the goal, that the numbers beside it give."""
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
    roles = _explain(source, grid, rows[0], _MOVINGAI)
    if "W" in roles.legend.roles:
        source.note(
            Message("water, “W”, was read as a wall."), Alternative(Message("water as floor"), wall="@OT")
        )
    maze = _maze(grid, rows, roles, source.options, width)
    return with_default_start(replace(maze, eight_moves="octile"), rows[0], source.options.task)
