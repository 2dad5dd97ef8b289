"""Edits to a bubble board."""

from dataclasses import replace
from string import ascii_lowercase

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.search.events import DROP, POP

from .rules import EMPTY, Bubbles


def paint(board: Bubbles, cell: Cell, letter: str) -> Bubbles:
    """EMPTY erases, and erasing the shot unsets it."""
    if letter not in (*ascii_lowercase, EMPTY):
        raise PuzzleError(Message("“{letter}” is not a colour. Use a letter from a to z.", letter=letter))
    board = board.painted([cell], letter)
    return replace(board, shot=None) if letter == EMPTY and cell == board.shot else board


def place_shot(board: Bubbles, cell: Cell, letter: str) -> Bubbles:
    """An empty cell gets a bubble of that letter. A bubble that is there already keeps its colour."""
    if not board.has(cell) or cell == board.shot:
        return board
    if board.at(cell) == EMPTY:
        board = paint(board, cell, letter)
    return board.with_start(board.node(cell))


def after_shot(board: Bubbles) -> Bubbles:
    """The board that this shot leaves, ready for the next."""
    if board.shot is None:
        raise PuzzleError(Message("there is no shot to take. Place one first."))
    gone = [board.cell(node) for event in board.events() if event[0] in (POP, DROP) for node in event[2]]
    return replace(board.painted(gone, EMPTY), shot=None)
