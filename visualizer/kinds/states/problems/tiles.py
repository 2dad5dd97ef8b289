"""Sliding tiles, as in the 8-puzzle. A state is the tiles row by row, with 0 for the gap."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

from visualizer.i18n import Message, tr

from .problem import ROWS, BuiltInProblem, Parameter, ParameterError, numbers_in

Board = tuple[int, ...]
Rows = tuple[tuple[int, ...], ...]
GAP = 0
MOST_PLACES = 25
_ONE_DIGIT = 10  # a board of up to this many places is named without commas


@dataclass(frozen=True)
class Tiles(BuiltInProblem):
    rule = "tiles"
    title = Message("Sliding tiles")
    statement = Message(
        "Numbered tiles fill a board but for one gap. A move slides a tile beside the gap into it. "
        "Put the tiles in order."
    )
    move_rule = Message("A move slides one tile into the gap beside it.")
    parameters = (
        Parameter("start", Message("Start board"), ROWS),
        Parameter("goal", Message("Goal board"), ROWS, is_optional=True),
    )

    start: Rows
    goal: Rows | None = None

    def neighbours(self, board: Board) -> Iterator[Board]:
        gap = board.index(GAP)
        for place in self.beside[gap]:
            after = list(board)
            after[gap] = board[place]
            after[place] = GAP
            yield tuple(after)

    def is_goal(self, board: Board) -> bool:
        return board == self.solved

    def __post_init__(self) -> None:
        if any(len(row) != self.width for row in self.start):
            raise ParameterError("start", Message("every row must have the same number of tiles."))
        if len(self.first) > MOST_PLACES:
            raise ParameterError("start", Message("a board may have at most {n} places.", n=MOST_PLACES))
        if self.goal and list(map(len, self.goal)) != list(map(len, self.start)):
            raise ParameterError(
                "goal", Message("the goal must have the same rows and columns as the start.")
            )
        for key, board in (("start", self.first), ("goal", self.solved)):
            if not self._has_every_tile(board):
                advice = Message("give each of 0 to {last} once. 0 is the gap.", last=len(board) - 1)
                raise ParameterError(key, advice)

    def _has_every_tile(self, board: Board) -> bool:
        return sorted(board) == list(range(len(self.first)))

    @classmethod
    def example(cls) -> Self:
        return cls(((1, 2, 3), (0, 4, 6), (7, 5, 8)))

    @property
    def height(self) -> int:
        return len(self.start)

    @property
    def width(self) -> int:
        return len(self.start[0])

    @cached_property
    def beside(self) -> list[list[int]]:
        """For each place, those above, below, left and right of it."""
        cells = [divmod(place, self.width) for place in range(len(self.first))]
        return [
            [cells.index(cell) for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if cell in cells]
            for r, c in cells
        ]

    @cached_property
    def first(self) -> Board:
        return tuple(chain(*self.start))

    @cached_property
    def solved(self) -> Board:
        return tuple(chain(*self.goal)) if self.goal else (*range(1, len(self.first)), GAP)

    @property
    def goal_text(self) -> str:
        return self.name(self.solved)

    @property
    def most_states(self) -> int:
        return math.factorial(len(self.first))

    def move_name(self, before: Board, after: Board) -> str:
        source, target = after.index(GAP), before.index(GAP)
        arrows = {-1: "←", 1: "→", -self.width: "↑", self.width: "↓"}
        return f"{before[source]}{arrows[target - source]}"

    def name(self, board: Board) -> str:
        separator = "" if len(board) <= _ONE_DIGIT else ","
        return "/".join(separator.join(map(str, row)) for row in self.as_value(board))

    def as_value(self, board: Board) -> Rows:
        return tuple(board[first : first + self.width] for first in range(0, len(board), self.width))

    def conventions(self) -> list[str]:
        return [
            tr("A move slides a tile into the gap, 0. Try the tile above it, then below, left and right.")
        ]

    def parse(self, name: str) -> Board | None:
        tiles = name.replace("/", " ")
        board = numbers_in(" ".join(tiles) if len(self.first) <= _ONE_DIGIT else tiles)
        return board if board and self._has_every_tile(board) else None
