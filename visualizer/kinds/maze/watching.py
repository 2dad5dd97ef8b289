"""Finds the grid that a watched program searches: among its variables, or in its input."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby

from visualizer import limits
from visualizer.checking.watching.cells import CellEncoding, cell_readings
from visualizer.checking.watching.items import SAMPLE, Column, Items, is_numbers
from visualizer.checking.watching.pictures import Clues, Origin, Picture
from visualizer.checking.watching.python.values import hashable
from visualizer.checking.watching.trace import Objects, Reference, Value
from visualizer.model.grid import Cell
from visualizer.search.events import NOBODY, Node

from .rules import FLOOR, MOVES, WALL, Maze

Rows = Sequence[Sequence[Value]]

_KINDS_OF_MOVES = ("straight", "diagonal", "knight")
_WIDEST_LIST = 3
_MOST_KINDS_OF_CELL = 4
_SPARSEST = 2  # a dict with fewer of its cells than one in so many is no grid


def pictures(clues: Clues) -> Iterator[Picture]:
    own = [rows for table in clues.collections() for rows in _own_grids(table, clues.objects)]
    own.sort(key=_is_blank)  # a table of marks is the grid only where there is no other
    for origin, grids in ((Origin.OWN_GRID, own), (Origin.INPUT, _grids_in(clues.input.text))):
        fitting = [grid for rows in grids for grid in _readings(rows, clues.items, origin)]
        if origin == Origin.INPUT:
            if any(grid.has_layers() for grid in fitting):
                return
            fitting.sort(key=lambda grid: grid.is_transposed)  # one case may look like another turned over
        yield from (grid.picture(origin) for grid in fitting)


def _readings(rows: Rows, items: Items, origin: Origin) -> Iterator["_Grid"]:
    """Each way to read the items as cells of this grid."""
    for column, encoding in cell_readings(items, len(rows[0])):
        if encoding.width:  # a cell is one number, which is easily mistaken
            is_own_width = encoding.width == len(rows[0]) and bool(items.links)
            if not (is_own_width or origin == Origin.INPUT) or not items.tells_states_apart(column):
                continue
        if moves := _moves_made(items, column, encoding):
            grid = _Grid(rows, encoding, moves, items, column)
            if grid.holds_the_search():
                yield grid


def _own_grids(table: Value, objects: Objects) -> Iterator[Rows]:
    rows = _rows_by_cell(table) if isinstance(table, dict) else _rows_in(table)
    if not (0 < len(rows) <= limits.GRID_SIDE and 0 < len(rows[0]) <= limits.GRID_SIDE):
        return
    corner = rows[-1][-1]
    if isinstance(corner, Reference):
        for name, value in objects.get(corner, {}).items():
            if isinstance(value, int | str):
                yield [[objects.get(hashable(cell), {}).get(name) for cell in row] for row in rows]
    elif not any(isinstance(cell, tuple | dict | frozenset) for row in rows for cell in row):
        yield rows


def _rows_in(table: Value) -> Rows:
    """A short row, such as an unused row 0, is filled up with walls."""
    if not (isinstance(table, tuple) and all(isinstance(row, tuple | str) for row in table)):
        return []
    rows = [row[:-1] if row and row[-1] == "\n" else row for row in table]
    width = max(map(len, rows))
    if len(rows) * width > 2 * sum(map(len, rows)):
        return []
    return [row if len(row) == width else [*row, *[None] * (width - len(row))] for row in rows]


def _rows_by_cell(table: dict[Value, Value]) -> Rows:
    """From `board[row, column]`."""
    if not all(is_numbers(cell, 2) and min(cell) >= 0 and max(cell) < limits.GRID_SIDE for cell in table):
        return []
    height, width = (max(numbers) + 1 for numbers in zip(*table, strict=True))
    if height * width > _SPARSEST * len(table):
        return []
    return [[table.get((row, column)) for column in range(width)] for row in range(height)]


def _is_blank(rows: Rows) -> bool:
    values = [cell for row in rows for cell in row]
    return max(values.count(values[0]), values.count(values[-1])) >= len(values) - 1


def _grids_in(text: str) -> Iterator[Rows]:
    """Each run of lines of one length, with its cells spaced or not."""
    lines = [
        line.split() if " " in line.strip() else line.strip() for line in text.splitlines() if line.strip()
    ]
    for (_, width), group in groupby(lines, key=lambda line: (type(line), len(line))):
        rows = list(group)
        has_usable_size = max(width, len(rows)) <= limits.GRID_SIDE and width * len(rows) > 2
        if has_usable_size and not _is_list_of_numbers(rows):
            yield rows
            if len(rows) > 1 and isinstance(rows[0], list):  # the line of sizes may be as long as a row
                yield rows[1:]


def _is_list_of_numbers(rows: Rows) -> bool:
    """Such as edges or coordinates: a narrow column with many different values."""
    is_narrow = isinstance(rows[0], list) and len(rows[0]) <= _WIDEST_LIST and len(rows) > len(rows[0])
    return is_narrow and len(set(chain.from_iterable(rows[1:]))) > _MOST_KINDS_OF_CELL


def _moves_made(items: Items, column: Column, encoding: CellEncoding) -> str | None:
    """The kind of moves that lead from each parent to its child, if one does."""
    made = set()
    for parent, child in items.links[:SAMPLE]:
        u, v = encoding.cell(column.values[parent]), encoding.cell(column.values[child])
        if u and v and u != v:
            made.add((v[0] - u[0], v[1] - u[1]))
    if items.links and not made:
        return None
    return next((kind for kind in _KINDS_OF_MOVES if made <= set(MOVES[kind].values())), None)


class _Grid:
    """Its floor is every cell with a value that the search walked on."""

    def __init__(self, rows: Rows, encoding: CellEncoding, moves: str, items: Items, column: Column) -> None:
        self._rows = rows
        self._height, self._width = len(rows), len(rows[0])
        self._encoding = encoding
        self._moves = moves
        self._run = items.run
        self._links = items.links
        self.is_transposed = encoding.is_swapped
        self._column = column
        self._offsets = [(down * self._width + across, across) for down, across in MOVES[moves].values()]

    def _is_inside(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._height and 0 <= cell[1] < self._width

    def _cell(self, value: Value) -> Cell | None:
        cell = self._encoding.cell(value)
        return cell if cell and self._is_inside(cell) else None

    def _wraps_round(self, value: Value) -> bool:
        cell = self._encoding.cell(value)
        if cell is None or self._encoding != CellEncoding(is_swapped=self._encoding.is_swapped):
            return False
        return (
            min(cell) < 0
            and -self._height <= cell[0] < self._height
            and -self._width <= cell[1] < self._width
        )

    def holds_the_search(self) -> bool:
        """Going by its first turns."""
        is_python = self._run.snapshot is not None
        expanded = (turn.entry for turn in self._run.turns[:SAMPLE] if turn.is_expanded)
        values = filter(None, (self._column.values[entry] for entry in (0, *expanded)))
        return all(self._cell(value) or (is_python and self._wraps_round(value)) for value in values)

    def has_layers(self) -> bool:
        """Whether the rows are those of several floors: the search moves in place, and keeps to the first."""
        if self._encoding.width:
            return False  # a row's number, mistaken for a cell, moves in place too
        cells = list(map(self._cell, self._column.values[:SAMPLE]))
        links = ((cells[parent], cells[child]) for parent, child in self._links[:SAMPLE] if child < SAMPLE)
        moves_in_place = any(u and u == v for u, v in links)
        return moves_in_place and all(2 * cell[0] < self._height for cell in cells if cell)

    @cached_property
    def _floor(self) -> bytearray:
        run, cells = self._run, list(map(self._cell, self._column.values))
        # A source may have been marked already, with the value of a wall.
        sources = {
            cell for cell, entry in zip(cells, run.entries, strict=True) if cell and entry.parent == NOBODY
        }
        walked = {cell for cell in cells if cell} - sources or sources
        floor_values = {self._rows[row][column] for row, column in walked} - self._queued_walls(cells)
        floor = bytearray(map(floor_values.__contains__, chain.from_iterable(self._rows)))
        for row, column in sources:
            floor[row * self._width + column] = True
        return floor

    def _queued_walls(self, cells: list[Cell | None]) -> set[Value]:
        """Some programs queue walls too, and drop them as they take them. These are their values."""
        turns = self._run.turns if self._run.ran_dry else self._run.turns[:-1]
        expanded = {cells[turn.entry] for turn in self._run.turns if turn.is_expanded}
        dropped = {cells[turn.entry] for turn in turns} - expanded
        counts = Counter(self._rows[cell[0]][cell[1]] for cell in dropped if cell)
        # A single cell may be a goal, unless the program queues what is outside the grid as well.
        walls = {value for value, count in counts.items() if count > 1 or None in dropped}
        return walls - {self._rows[cell[0]][cell[1]] for cell in expanded - {cells[0]} if cell}

    def _node_of(self, value: Value) -> Node:
        cell = self._encoding.cell(value)
        if cell and 0 <= cell[0] < self._height and 0 <= cell[1] < self._width:
            node = cell[0] * self._width + cell[1]
            return node if self._floor[node] else NOBODY
        return NOBODY

    def _neighbours(self, u: Node) -> list[Node]:
        floor, column = self._floor, u % self._width
        nodes = [u + offset for offset, across in self._offsets if 0 <= column + across < self._width]
        return [v for v in nodes if 0 <= v < len(floor) and floor[v]]

    def _direction(self, u: Node, v: Node) -> Cell:
        return v // self._width - u // self._width, v % self._width - u % self._width

    def _maze(self, sources: Sequence[Node]) -> Maze:
        text = "".join(FLOOR if is_floor else WALL for is_floor in self._floor)
        starts = [divmod(source, self._width) for source in dict.fromkeys(sources)]
        return Maze(
            rows=tuple(text[first : first + self._width] for first in range(0, len(text), self._width)),
            start=starts[0],
            more_starts=tuple(starts[1:]),
            moves=self._moves,
        )

    def picture(self, origin: Origin) -> Picture:
        return Picture(
            view="grid",
            origin=origin,
            column=self._column.name,
            node_of=self._node_of,
            name_of=self._encoding.name,
            node_name=lambda node: self._encoding.cell_name(divmod(node, self._width)),
            puzzle=self._maze,
            neighbours=self._neighbours,
            first_number=self._encoding.first,
            direction=self._direction,
            directions=len(MOVES[self._moves]),
            is_outside=self._wraps_round,
            has_walls=True,
            encoding=self._encoding,
        )
