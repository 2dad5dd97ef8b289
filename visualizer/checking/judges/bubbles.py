"""Checks a program that counts the bubbles that a shot removes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from string import ascii_lowercase

from visualizer.i18n import Message
from visualizer.kinds.bubbles.rules import EMPTY, Bubbles

from ..outcome import Report
from ..shrinking import cuts, smaller_grids
from .judge import Attempt, Judge

BOARD_SIDES = range(2, 101)
_MOST_PROBES = 160
_MOST_BOARDS_RETRIED = 3


class BubblesJudge(Judge[Bubbles]):
    def cases(self, rng: Random) -> Iterator[tuple[Bubbles, ...]]:
        for rows, shot in ((("aa", "a"), (1, 0)), (("aE", "E"), (0, 0)), (("ab", "a"), (1, 0))):
            yield (Bubbles(rows=rows, shot=shot),)
        for k in range(60):
            yield (_small_board(rng, 3 + k // 12),)
        # Each colour pops, falls, and holds another up.
        for pair in zip(ascii_lowercase[:13], ascii_lowercase[13:], strict=True):
            yield tuple(
                Bubbles(rows=(a + a + EMPTY + b, a + EMPTY + b, b + EMPTY + EMPTY + a), shot=(0, 0))
                for a, b in (pair, pair[::-1])
            )
        # Many boards cost one start of the program, and leave little to luck.
        for k in range(18):
            yield tuple(_small_board(rng, 4 + k // 3) for _ in range(2 if k < 2 else 50))
        side = BOARD_SIDES[-1]
        yield (_random_board(rng, 2, side, "ab", 0.9), _random_board(rng, side, 2, "ab", 1))
        yield (_random_board(rng, 30, 31, ascii_lowercase, 0.9),)
        yield (_random_board(rng, side - 1, side, "abc", 0.8), _small_board(rng, 5))
        yield (_random_board(rng, side, side, "ab", 1),)
        full = _random_board(rng, side, side, ascii_lowercase, 1)
        yield (replace(full, rows=("z" * side, *full.rows[1:]), shot=(0, side - 1)),)
        yield (replace(full, rows=tuple("e" * len(row) for row in full.rows), shot=(side - 1, side - 2)),)

    def smaller(self, puzzle: Bubbles) -> Iterator[Bubbles]:
        yield from map(_settled, smaller_grids(puzzle))
        bubbles = [cell for cell in map(puzzle.cell, range(puzzle.size)) if not puzzle.obstacle_at(cell)]
        others = [cell for cell in bubbles if cell != puzzle.shot]
        for cut in cuts(len(others)):
            yield _settled(puzzle.painted(others[cut.start : cut.stop], EMPTY))
        for colour in sorted(set(map(puzzle.at, bubbles)), reverse=True):
            for plainer in ascii_lowercase[: min(3, ascii_lowercase.index(colour))]:
                yield puzzle.painted([cell for cell in bubbles if puzzle.at(cell) == colour], plainer)

    def is_valid(self, puzzle: Bubbles) -> bool:
        return _is_valid(puzzle)

    def probes(self) -> list[Bubbles]:
        return super().probes()[:_MOST_PROBES]

    def hints(self, report: Report, attempt: Attempt) -> list[Message]:
        boards = report.case
        if not 1 < len(boards) <= _MOST_BOARDS_RETRIED:
            return []
        if any(attempt((board,)).verdict != "right" for board in boards):
            return []
        return [
            Message(
                "Each of these boards is answered correctly on its own. "
                "Read boards until the input ends, and clear everything between them."
            )
        ]


def _is_valid(board: Bubbles) -> bool:
    return board.height in BOARD_SIDES and board.width in BOARD_SIDES and not board.warnings()


def _settled(board: Bubbles) -> Bubbles:
    """Return the board without the bubbles that hung from nothing before the shot."""
    loose = map(board.cell, board.floating_bubbles())
    return board.painted((cell for cell in loose if cell != board.shot), EMPTY)


def _random_board(rng: Random, height: int, width: int, colours: Sequence[str], filled: float) -> Bubbles:
    weights = [filled / len(colours)] * len(colours) + [1 - filled]
    while True:
        rows = ("".join(rng.choices([*colours, EMPTY], weights, k=width - r % 2)) for r in range(height))
        row = rng.randrange(height)
        board = Bubbles(rows=tuple(rows), shot=(row, rng.randrange(width - row % 2)))
        assert board.shot
        if board.at(board.shot) != EMPTY and _is_valid(settled := _settled(board)):
            return settled


def _small_board(rng: Random, side: int) -> Bubbles:
    colours = rng.sample(ascii_lowercase, rng.choice((2, 2, 3)))
    return _random_board(rng, rng.randint(2, side), rng.randint(2, side), colours, rng.choice((0.7, 0.85, 1)))
