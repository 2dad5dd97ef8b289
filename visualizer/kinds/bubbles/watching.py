"""Lays a watched program's cells on the bubble board that it was given."""

from collections.abc import Iterator
from dataclasses import replace

from visualizer.checking.watching.maps import ObservedMap
from visualizer.checking.watching.pictures import Board
from visualizer.checking.watching.trace import Key
from visualizer.model.grid import Cell, cell_name
from visualizer.search.events import NOBODY, POP, Node

from .rules import CEILING, EMPTY, MATCH, Bubbles


def boards(board: Bubbles, found: ObservedMap) -> Iterator[Board]:
    """The program starts at the shot or at the ceiling, and counts from 0 or from 1."""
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
