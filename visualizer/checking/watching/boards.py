"""Lays a watched program's cells on the bubble board or the city that it was given."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from visualizer.kinds.bubbles.rules import CEILING, EMPTY, MATCH, Bubbles
from visualizer.kinds.city.rules import COMPASS, STREET, City
from visualizer.model.grid import Cell, cell_name
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import NOBODY, POP, Neighbours, Node

from .maps import ObservedMap
from .pictures import MapPicture
from .trace import Key


class BoardPicture(MapPicture):
    """The program's cells on a puzzle from its input. Its rows and columns begin at `first_number`."""

    board: Puzzle

    def __init__(self, found: ObservedMap, board: Puzzle, first_number: int, neighbours: Neighbours) -> None:
        super().__init__(found)
        self.board = board
        self.view = board.kind
        self.first_number = first_number
        self.all_moves = self._neighbours = neighbours

    def edges(self, u: Node) -> list[Node]:
        return list(self._neighbours(u))

    @property
    def fits(self) -> bool:
        """Whether every put is a move of that puzzle."""
        nodes = self.nodes
        return NOBODY not in nodes and all(nodes[v] in self.edges(nodes[u]) for u, v in self.seen.items.links)

    def puzzle(self, sources: Sequence[Node]) -> Puzzle:
        return self.board


class _BubblePicture(BoardPicture):
    board: Bubbles

    def __init__(self, found: ObservedMap, board: Bubbles, first_number: int, phase: int) -> None:
        super().__init__(found, board, first_number, self._touching)
        self.phase = phase

    def _touching(self, u: Node) -> list[Node]:
        return [each.node for each in self.board.candidates(u, self.phase) if each.node != NOBODY]

    def _node(self, cell: Cell, layer: Key) -> Node:
        cell = _shifted(cell, -self.first_number)
        return self.board.node(cell) if self.board.has(cell) and self.board.at(cell) != EMPTY else NOBODY

    def _place(self, node: Node) -> tuple[Cell, Key]:
        return _shifted(self.board.cell(node), self.first_number), ()


class _CityPicture(BoardPicture):
    """The program starts at home, so its first layer shows what it calls signal 0."""

    board: City

    def _node(self, cell: Cell, layer: Key) -> Node:
        city, cell = self.board, _shifted(cell, -self.first_number)
        signal = layer[0] - self.map.layer_of[0][0]
        is_state = city.has(cell) and city.at(cell) == STREET and 0 <= signal <= len(city.signals)
        return city.state(cell, signal) if is_state else NOBODY

    def _place(self, node: Node) -> tuple[Cell, Key]:
        layer = self.board.signal(node) + self.map.layer_of[0][0]
        return _shifted(self.board.cell(node), self.first_number), (layer,)

    def entry_name(self, entry: int) -> str:
        return f"{cell_name(self.map.cells[entry], 0)} #{self.board.signal(self.nodes[entry])}"


def _shifted(cell: Cell, by: int) -> Cell:
    return cell[0] + by, cell[1] + by


def board_pictures(puzzle: Puzzle, found: ObservedMap) -> Iterator[BoardPicture]:
    """Yield each way in which the program's map could lie on a puzzle from its input."""
    start = found.cells[0]
    if isinstance(puzzle, Bubbles) and found.layers == [()]:
        for first in (0, 1):  # the program starts at the shot or at the ceiling, and counts from 0 or from 1
            if _shifted(start, -first) == puzzle.shot:
                yield _BubblePicture(found, puzzle, first, MATCH)
            if start[0] == first:
                yield _BubblePicture(found, _after_the_pop(puzzle), first, CEILING)
                yield _BubblePicture(found, puzzle, first, CEILING)
    elif isinstance(puzzle, City) and puzzle.home is not None:
        first = start[0] - puzzle.home[0]
        has_signals = all(len(layer) == 1 and type(layer[0]) is int for layer in found.layers)
        if has_signals and _shifted(start, -first) == puzzle.home:
            yield _CityPicture(found, puzzle, first, puzzle.go_on_or_turn())
            yield _CityPicture(found, puzzle, first, partial(_whole_walks, puzzle))


def _after_the_pop(board: Bubbles) -> Bubbles:
    popped = {node for event in board.events() if event[0] == POP for node in event[2]}
    rows = (
        "".join(
            EMPTY if board.node((row, column)) in popped else letter for column, letter in enumerate(letters)
        )
        for row, letters in enumerate(board.rows)
    )
    return replace(board, rows=tuple(rows))


def _whole_walks(city: City, u: Node) -> list[Node]:
    """Return the neighbours for a program that follows the next signal as far as it can in one turn."""
    signal = city.signal(u)
    if signal == len(city.signals):
        return []
    (row, column), (down, across) = city.cell(u), COMPASS[city.signals[signal]]
    line = ((row + down * far, column + across * far) for far in range(1, max(city.height, city.width)))
    walked = takewhile(lambda cell: city.has(cell) and city.at(cell) == STREET, line)
    return [city.state(cell, signal + 1) for cell in walked]
