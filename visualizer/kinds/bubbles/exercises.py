"""Random bubble boards, each with a shot that pops a group and drops more."""

from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.teaching.exercises import Dice, Template

from .mistakes import ROW_PARITY
from .rules import EMPTY, Bubbles, place_shot

# For each difficulty: the height, the width and the colours.
_SHAPES = ((4, 5, "abc"), (5, 6, "abc"), (6, 8, "abcd"))
_SHOTS_TRIED = 6  # on one board
_THINNING = 0.6  # the share of the cells that would be empty at the very bottom


def exercise(dice: Dice, level: int) -> Bubbles:
    """Return a random board. From medium up, mixing up the odd and even rows gives another count."""
    while True:
        board = _playable(dice, *_SHAPES[level], least_dropped=level + 1)
        if level == 0 or board.answer(ROW_PARITY.events(board)).text != board.solve().text:
            return board


def full_board(dice: Dice) -> Bubbles:
    return _playable(dice, 7, 12, "abcd", least_dropped=4)


def _playable(dice: Dice, height: int, width: int, colours: str, least_dropped: int) -> Bubbles:
    while True:
        board = _hanging(dice, height, width, colours)
        for cell, letter in dice.shuffled(_shots(board))[:_SHOTS_TRIED]:
            shot = place_shot(board, cell, letter)
            answer = shot.solve().data
            staying = shot.size - shot.board.count(EMPTY.encode()) - answer["total"]
            if answer["dropped"] >= least_dropped and staying >= width:
                return shot


def _hanging(dice: Dice, height: int, width: int, colours: str) -> Bubbles:
    """Return a board of bubbles that thin out downwards, above an empty last row."""

    def letter(cell: Cell) -> str:
        row = cell[0]
        return dice.pick(colours) if row < height - 1 and dice.chance(1 - _THINNING * row / height) else EMPTY

    board = Bubbles.generated(height, width, letter)
    return board.painted(map(board.cell, board.floating_bubbles()), EMPTY)


def _shots(board: Bubbles) -> list[tuple[Cell, str]]:
    """Return each empty cell that a bubble can get to from below, with each colour that it would
    touch there.
    """
    reached = [(board.height - 1, 0)]
    shots = set()
    for row, column in reached:
        for down, across in board.moves[row % 2]:
            if board.has(cell := (row + down, column + across)):
                if board.at(cell) != EMPTY:
                    shots.add(((row, column), board.at(cell)))
                elif cell not in reached:
                    reached.append(cell)
    return sorted(shots)


TEMPLATES: dict[str, Template] = {
    "empty-board": Template(Message("Empty board"), lambda _: Bubbles.generated(6, 10), is_empty=True),
    "board": Template(Message("Random board"), full_board),
}
