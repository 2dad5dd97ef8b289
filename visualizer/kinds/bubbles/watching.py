"""Puts a watched program's search on the bubble board that it was given."""

from collections.abc import Iterator
from dataclasses import replace

from visualizer.checking.watching.cells import CellEncoding, cell_readings
from visualizer.checking.watching.pictures import Clues, Origin, Picture
from visualizer.checking.watching.trace import Value
from visualizer.search.events import NOBODY, POP, Node

from .rules import CEILING, EMPTY, MATCH, Bubbles


def pictures(clues: Clues) -> Iterator[Picture]:
    for board in clues.input.puzzles:
        if isinstance(board, Bubbles):
            for column, encoding in cell_readings(clues.items, board.width):
                start = encoding.cell(column.values[0])
                if start == board.shot:
                    yield _picture(board, column.name, encoding, MATCH)
                if start and start[0] == 0:
                    yield _picture(_after_the_pop(board), column.name, encoding, CEILING)
                    yield _picture(board, column.name, encoding, CEILING)


def _after_the_pop(board: Bubbles) -> Bubbles:
    popped = {node for event in board.events() if event[0] == POP for node in event[2]}
    rows = (
        "".join(
            EMPTY if board.node((row, column)) in popped else letter for column, letter in enumerate(letters)
        )
        for row, letters in enumerate(board.rows)
    )
    return replace(board, rows=tuple(rows))


def _picture(board: Bubbles, column: str, encoding: CellEncoding, phase: int) -> Picture:
    def node_of(value: Value) -> Node:
        cell = encoding.cell(value)
        return board.node(cell) if cell and board.has(cell) and board.at(cell) != EMPTY else NOBODY

    def neighbours(u: Node) -> list[Node]:
        return [candidate.node for candidate in board.candidates(u, phase) if candidate.node != NOBODY]

    return Picture(
        view=board.kind,
        origin=Origin.INPUT_BOARD,
        column=column,
        node_of=node_of,
        name_of=encoding.name,
        node_name=lambda node: encoding.cell_name(board.cell(node)),
        puzzle=lambda sources: board,
        neighbours=neighbours,
        first_number=encoding.first,
        phase=phase,
    )
