"""Finds the program's map: the table of two or three dimensions that it reads at each new node."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visualizer import limits
from visualizer.model.grid import Cell
from visualizer.search.events import NOBODY, Node

from .items import is_inside, label
from .observations import Observations
from .tables import ProgramTable
from .trace import Key, Reference, Site, Value

Move = tuple[int, ...]  # the difference between two keys

OFF_THE_MAP = -1
SAMPLED_FOR_MOVES = 200  # turns
_MOST_NODES = 50_000_000
_SMALL_TABLE = 2_500  # cells. A larger one that is mostly unused is taken to be oversized
_SAMPLED_TURNS = 100


class CellKind(NamedTuple):
    """One value that the map holds."""

    text: str  # empty where it would say nothing: for a set, or where every cell is the same
    is_wall: bool


class Extent(NamedTuple):
    """The rows and columns that are drawn, in the program's own numbers."""

    rows: range
    columns: range


class ObservedMap:
    """The program's map and its layers.

    A node of the picture is `(layer * height + row) * width + column`, all counted from 0.
    """

    def __init__(self, seen: Observations, table: ProgramTable) -> None:
        self.seen = seen
        self.table = table
        self.name = table.name
        paths, layout = table.item_paths, seen.layout
        self._floors = len(paths) - 2  # 1 if its first index is the floor
        # A dict that is filled row by row under `(x, y)` has its row second.
        first_keys = list(table.copy)[:2] if isinstance(table.copy, dict) and table.depth == 1 else []
        flat = table.flatten([(key,) for key in first_keys])
        self._is_swapped = len(flat) == 2 and flat[0][-1] == flat[1][-1] and not table.is_written
        rest = [
            path
            for path in layout.node_paths
            if path not in paths and not any(is_inside(each, path) for each in paths)
        ]
        self.layer_paths = (*paths[:-2], *rest)
        self.keys = seen.keys_in(table)
        self.cells: list[Cell] = list(map(self.cell_of, self.keys))
        self.layer_of = seen.items.rows(self.layer_paths) if self.layer_paths else [()] * len(self.keys)
        self.layers = list(dict.fromkeys(self.layer_of))
        if all(isinstance(value, int) for layer in self.layers for value in layer):
            self.layers.sort()

    def cell_of(self, key: Key) -> Cell:
        return (key[-1], key[-2]) if self._is_swapped else (key[-2], key[-1])

    def key_of(self, cell: Cell, layer: Key) -> Key:
        return (*layer[: self._floors], *self.cell_of(cell))

    @property
    def can_be_drawn(self) -> bool:
        if not all(type(index) is int for key in self.keys for index in key):
            return False
        rows, columns = _extent_of(self.cells)
        is_small = max(len(rows), len(columns)) <= limits.GRID_SIDE
        return is_small and len(rows) * len(columns) * len(self.layers) <= _MOST_NODES

    def layer_name(self, layer: Key, equals: str = " = ") -> str:
        """Return such as "keys = 5", in the program's own names."""
        names, objects = self.seen.layout.names, self.seen.trace.objects
        pairs = zip(self.layer_paths, layer, strict=True)
        return ", ".join(f"{names[path]}{equals}{label(value, objects)}" for path, value in pairs)

    @property
    def is_only_the_nodes(self) -> bool:
        """Whether the table begins empty, and the search puts its nodes in it."""
        table = self.table
        return table.is_written and _is_sparse(table) and len(table.at_start) <= len(self.seen.sources)

    @cached_property
    def _values(self) -> dict[Key, Value]:
        """The cells that are filled, as the search begins."""
        if self.is_only_the_nodes:
            return dict.fromkeys(self.keys, True)
        cells = self.table.at_start.items()
        return {
            key: value for key, value in cells if value is not None and value != "\n" and _are_numbers(key)
        }

    @cached_property
    def extent(self) -> Extent:
        """The part of the table that was filled or entered."""
        entered = _extent_of(self.cells)
        whole = _extent_of([*_corners(entered), *map(self.cell_of, self._values)])
        area = len(whole.rows) * len(whole.columns)
        if area > _SMALL_TABLE:
            filler = next(reversed(self._values.values()), None)
            filled = (self.cell_of(key) for key, value in self._values.items() if value != filler)
            used = _extent_of([*_corners(entered), *filled])
            whole = used if 4 * len(used.rows) * len(used.columns) < area else whole
        is_small = max(map(len, whole)) <= limits.GRID_SIDE and area * len(self.layers) <= _MOST_NODES
        return whole if is_small else entered

    @cached_property
    def _layer_numbers(self) -> dict[Key, int]:
        return {layer: number for number, layer in enumerate(self.layers)}

    def node(self, cell: Cell, layer: Key) -> Node:
        rows, columns = self.extent
        number = self._layer_numbers.get(layer)
        if number is None or cell[0] not in rows or cell[1] not in columns:
            return NOBODY
        return (number * len(rows) + cell[0] - rows.start) * len(columns) + cell[1] - columns.start

    def place(self, node: Node) -> tuple[Cell, Key]:
        """Return a node's cell and its layer."""
        rows, columns = self.extent
        above, column = divmod(node, len(columns))
        layer, row = divmod(above, len(rows))
        return (rows[row], columns[column]), self.layers[layer]

    def value(self, key: Key) -> Value:
        """Return what a cell holds as the search begins, or None. A set holds False where that matters."""
        return self._values.get(key, False if self._is_a_set_with_walls else None)

    @cached_property
    def _is_a_set_with_walls(self) -> bool:
        """Whether it is a set of the open cells, or of the closed ones: the search keeps to one side."""
        entered = {self.keys[entry] in self._values for _, entry in self.seen.items.links}
        is_guard = self.table.label in self.seen.layout.guards
        return self.table.is_membership and not self.is_only_the_nodes and (len(entered) <= 1 or not is_guard)

    def count_values(self, among: set[Key] | None = None, besides: Collection[Key] = ()) -> Counter[Value]:
        return Counter(
            self.value(key) for key in (self._values if among is None else among) if key not in besides
        )

    @cached_property
    def floor_values(self) -> set[Value]:
        """The values of the cells that the search went to, but for the sources, which may be marked."""
        seen, keys = self.seen, self.keys
        if self.table.label in seen.layout.guards:
            entered: Iterable[int] = (child for _, child in seen.items.links)
        else:  # it queues every neighbour, and drops a wall as it takes it
            turns = seen.run.turns
            entered = (turn.entry for turn in turns if turn.is_expanded or turn.was_cut_short)
        sources = {keys[source] for source in seen.sources}
        return set(map(self.value, {keys[entry] for entry in entered} - sources))

    @cached_property
    def walls(self) -> set[Value]:
        """The values that were read, and never entered in any layer."""
        seen, read = self.seen, set()
        last = seen.run.turns[-1]
        end = last.ends_at if seen.run.ran_dry else last.taken_at  # the last turn may stop at the goal
        goals = {
            key
            for turn in seen.run.turns
            if turn.was_cut_short
            for _, key, _ in self.table.reads_in(turn)[-1:]
        }
        for log in self.table.reads:
            read.update(self.table.keys(log)[log.span(seen.run.turns[0].taken_at, end)])
        read -= goals | {self.keys[source] for source in seen.sources}
        return set(map(self.value, read)) - self.floor_values - {None}

    @cached_property
    def tried_moves(self) -> list[Move]:
        """The moves from the node in hand to each cell that is read or entered, in order."""
        keys, moves = self.keys, []
        for turn in self.seen.run.turns[:SAMPLED_FOR_MOVES]:
            moves += [move_between(keys[turn.entry], key) for _, key, _ in self.table.reads_in(turn)]
        moves += [move_between(keys[u], keys[v]) for u, v in self.seen.items.links[: 10 * SAMPLED_FOR_MOVES]]
        return [move for move in dict.fromkeys(moves) if any(move)]

    @property
    def lacking_moves(self) -> list[Move]:
        """The opposites of the tried moves that are not tried themselves."""
        return [move for move in map(opposite, self.tried_moves) if move not in self.tried_moves]

    def picture(self) -> tuple[list[CellKind], list[NDArray[np.int32]]]:
        """Return the kinds of cell, and for each layer the kind of each cell, or OFF_THE_MAP."""
        rows, columns = self.extent
        sources = {self.keys[source] for source in self.seen.sources}
        kinds: dict[tuple[Value, bool], int] = {}
        floors: dict[Key, NDArray[np.int32]] = {}
        for floor in dict.fromkeys(layer[: self._floors] for layer in self.layers):
            keys = [self.key_of((row, column), floor) for row in rows for column in columns]
            codes = [
                OFF_THE_MAP
                if value is None
                else kinds.setdefault((value, value in self.walls and key not in sources), len(kinds))
                for key, value in zip(keys, map(self.value, keys), strict=True)
            ]
            floors[floor] = np.array(codes, np.int32).reshape(len(rows), len(columns))
        others = {value for key, value in self._values.items() if key not in sources}
        is_blank = self.table.is_membership or (len(others) <= 1 and self.table.is_written)
        objects = self.seen.trace.objects
        looks = [
            CellKind("" if is_blank or isinstance(value, Reference) else label(value, objects), is_wall)
            for value, is_wall in kinds
        ]
        return looks, [floors[layer[: self._floors]] for layer in self.layers]


def find_map(seen: Observations) -> ObservedMap | None:
    """Find the program's map. Of several such tables, one that only holds marks or distances comes last."""
    tables = [table for table in seen.keyed_tables if _could_be_the_map(seen, table)]
    telling = [table for table in tables if not _is_blank(seen, table) and not _holds_objects(table)]
    maps = [found for table in telling or tables if (found := ObservedMap(seen, table)).can_be_drawn]

    def rank(found: ObservedMap) -> tuple[int, ...]:
        """Return a sort key for a possible map.

        A table of a few special cells, such as the goals, lacks most of those that are entered.
        """
        lacking = 0 if found.walls else sum(found.value(key) is None for key in found.keys)
        is_marked = found.table.is_written or found.table in seen.marks
        return lacking, found.table.is_membership, is_marked

    return min(maps, key=rank) if len(maps) > 1 else next(iter(maps), None)


def _holds_objects(table: ProgramTable) -> bool:
    return isinstance(table.reads[0].values[0], Reference)


def _could_be_the_map(seen: Observations, table: ProgramTable) -> bool:
    size = len(table.item_paths)
    has_own_indexes = any(not _ends_in_a_number(log.site) for log in table.reads)
    if size not in (2, 3) or not has_own_indexes or not all(map(_are_numbers, seen.keys_in(table)[:50])):
        return False
    if not (table.is_written and _is_sparse(table) and _is_blank(seen, table)):
        return True
    # A set of pairs may hold anything, such as the water in two jugs. It is a map if each move is one step.
    keys = seen.keys_in(table)
    steps = (abs(a - b) for u, v in seen.items.links[:500] for a, b in zip(keys[u], keys[v], strict=True))
    return size == 2 and max(steps, default=0) == 1


def _ends_in_a_number(site: Site) -> bool:
    """Whether the program writes a number out for the last index, as in `MOVES[i][0]`."""
    return "".join(site.indexes[-1:]).lstrip("-").isdecimal()


def _is_sparse(table: ProgramTable) -> bool:
    return table.depth == 1 and not table.field


def _is_blank(seen: Observations, table: ProgramTable) -> bool:
    """Whether the search fills it, and finds the same in every cell that it comes to first."""
    if not table.is_written:
        return False
    first: dict[Key, Value] = {}
    for _, key, value in table.reads_between(
        seen.run.turns[0].taken_at, seen.run.turns[:_SAMPLED_TURNS][-1].ends_at
    ):
        first.setdefault(key, value)
    keys = seen.keys_in(table)
    for source in seen.sources:
        first.pop(keys[source], None)
    written = {value for log in table.writes for value in log.values[:1000] if not isinstance(value, dict)}
    counts = Counter(value for value in first.values() if not isinstance(value, dict))
    return table.is_membership or set(map(type, counts)) <= {bool} or len(counts.keys() - written) <= 1


def _are_numbers(key: Key) -> bool:
    return all(type(index) is int for index in key)


def _extent_of(cells: list[Cell]) -> Extent:
    rows, columns = zip(*cells, strict=True)
    return Extent(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))


def _corners(extent: Extent) -> list[Cell]:
    return [(extent.rows[0], extent.columns[0]), (extent.rows[-1], extent.columns[-1])]


def move_between(before: Key, after: Key) -> Move:
    pairs = zip(before, after, strict=True)
    return tuple(b - a for a, b in pairs if type(a) is int and type(b) is int)


def opposite(move: Move) -> Move:
    return tuple(-step for step in move)
