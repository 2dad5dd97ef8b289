"""Lays a watched program's cells on the bubble board or the city that it was given."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from visualizer.kinds.bubbles.rules import CEILING, EMPTY, MATCH, Bubbles
from visualizer.kinds.city.rules import COMPASS, STREET, City
from visualizer.model.grid import Cell, cell_name
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import NOBODY, POP, Neighbours, Node

from .maps import ObservedMap
from .trace import Key


class Board(NamedTuple):
    """A bubble board or a city that the program was given, with the program's cells laid on it."""

    puzzle: Puzzle
    node: Callable[[Cell, Key], Node]  # of a cell in a layer, or NOBODY
    place: Callable[[Node], tuple[Cell, Key]]
    name: Callable[[Node], str]
    neighbours: Neighbours
    first_number: int  # what the program calls the first row and column
    phase: int = 0  # which of the puzzle's searches this is


def boards_in(puzzle: Puzzle, found: ObservedMap) -> Iterator[Board]:
    """Yield each way in which the program's map could lie on a puzzle from its input."""
    if isinstance(puzzle, Bubbles):
        yield from _bubble_boards(puzzle, found)
    elif isinstance(puzzle, City):
        yield from _city_boards(puzzle, found)


def _bubble_boards(board: Bubbles, found: ObservedMap) -> Iterator[Board]:
    """Yield the ways to lay a program on a board.

    The program starts at the shot or at the ceiling, and counts from 0 or from 1.
    """
    row, column = found.cells[0]
    for first in (0, 1) if found.layers == [()] else ():
        if (row - first, column - first) == board.shot:
            yield _laid_on(board, first, MATCH)
        if row == first:
            yield _laid_on(_after_the_pop(board), first, CEILING)
            yield _laid_on(board, first, CEILING)


def _after_the_pop(board: Bubbles) -> Bubbles:
    popped = {node for event in board.events() if event[0] == POP for node in event[2]}
    rows = (
        "".join(
            EMPTY if board.node((row, column)) in popped else letter for column, letter in enumerate(letters)
        )
        for row, letters in enumerate(board.rows)
    )
    return replace(board, rows=tuple(rows))


def _laid_on(board: Bubbles, first: int, phase: int) -> Board:
    def node(own: Cell, layer: Key) -> Node:
        cell = own[0] - first, own[1] - first
        return board.node(cell) if board.has(cell) and board.at(cell) != EMPTY else NOBODY

    def place(node: Node) -> tuple[Cell, Key]:
        row, column = board.cell(node)
        return (row + first, column + first), ()

    def neighbours(u: Node) -> list[Node]:
        return [candidate.node for candidate in board.candidates(u, phase) if candidate.node != NOBODY]

    return Board(
        board, node, place, lambda node: cell_name(board.cell(node), first), neighbours, first, phase
    )


def _city_boards(city: City, found: ObservedMap) -> Iterator[Board]:
    """Yield the ways to lay a program on a city.

    The program starts at home, so its start shows what it calls the first row and signal 0.
    """
    (row, column), layer = found.cells[0], found.layer_of[0]
    if city.home is None or len(layer) != 1 or not all(type(each[0]) is int for each in found.layers):
        return
    first, first_signal = row - city.home[0], layer[0]

    def node(own: Cell, layer: Key) -> Node:
        cell, signal = (own[0] - first, own[1] - first), layer[0] - first_signal
        is_state = city.has(cell) and city.at(cell) == STREET and 0 <= signal <= len(city.signals)
        return city.state(cell, signal) if is_state else NOBODY

    def place(node: Node) -> tuple[Cell, Key]:
        row, column = city.cell(node)
        return (row + first, column + first), (city.signal(node) + first_signal,)

    def name(node: Node) -> str:
        return f"{cell_name(city.cell(node), first)} #{city.signal(node)}"

    if column - city.home[1] == first:
        for neighbours in (city.go_on_or_turn(), partial(_whole_walks, city)):
            yield Board(city, node, place, name, neighbours, first)


def _whole_walks(city: City, u: Node) -> list[Node]:
    """Return the neighbours for a program that follows the next signal as far as it can in one turn."""
    signal = city.signal(u)
    if signal == len(city.signals):
        return []
    (row, column), (down, across) = city.cell(u), COMPASS[city.signals[signal]]
    line = ((row + down * far, column + across * far) for far in range(1, max(city.height, city.width)))
    walked = takewhile(lambda cell: city.has(cell) and city.at(cell) == STREET, line)
    return [city.state(cell, signal + 1) for cell in walked]
