"""The bubble board and its edits: pop the shot's colour group, then drop what the ceiling no longer holds."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any, ClassVar, Self

from visualizer.errors import PuzzleError
from visualizer.i18n import Listing, Message, plural
from visualizer.model.grid import Cell, GridPuzzle
from visualizer.model.puzzle import Answer, Candidate
from visualizer.search.bfs import bfs
from visualizer.search.events import DROP, NOBODY, PHASE, POP, UNREACHED, Event, Neighbours, Node, Search

EMPTY = "E"
MATCH, CEILING = range(2)

DIRECTIONS = ("left", "right", "up-left", "down-left", "up-right", "down-right")
# Odd and even as a user counts rows, from 1. Even rows sit half a cell to the right.
ODD_ROW = ((0, -1), (0, 1), (-1, -1), (1, -1), (-1, 0), (1, 0))
EVEN_ROW = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, 1), (1, 1))

_NO_BUBBLE = ord(EMPTY)
_STEPS_PER_BUBBLE = 9


@dataclass(frozen=True, kw_only=True)
class Bubbles(GridPuzzle):
    """A bubble board. `rows` hold a to z and EMPTY, and every second row is one cell shorter."""

    kind: ClassVar[str] = "bubbles"
    blank = barrier = EMPTY
    barrier_name = Message("empty")
    markers: ClassVar = {"shot": ""}  # a file gives the shot by its row and column
    stagger = 1
    phases: ClassVar[tuple[str, ...]] = ("match", "ceiling")
    moves: ClassVar[tuple[tuple[Cell, ...], ...]] = (ODD_ROW, EVEN_ROW)
    smallest_pop: ClassVar[int] = 3

    shot: Cell | None = None

    @cached_property
    def board(self) -> bytes:
        """The letter of each node. The missing cell of a short row is empty."""
        return "".join(row.ljust(self.width, EMPTY) for row in self.rows).encode()

    def events(self, search: Search = bfs) -> Iterator[Event]:
        if self.shot is None:
            return
        # A loop over a million cells would stall the window. `solve` on a city does without numpy.
        import numpy as np

        def removal(kind: int, is_gone: Any) -> Event:
            nodes = array("i", np.flatnonzero(is_gone).astype(np.intc).tobytes())
            return kind, len(nodes), nodes

        letters, shot = np.frombuffer(self.board, np.uint8), self.node(self.shot)
        yield PHASE, MATCH
        d = yield from search(self.size, [shot], self._touching(bytearray(letters == letters[shot])))
        is_in_group, is_left = np.asarray(d) != UNREACHED, letters != _NO_BUBBLE
        if np.count_nonzero(is_in_group) >= self.smallest_pop:
            is_left &= ~is_in_group
            yield removal(POP, is_in_group)

        yield PHASE, CEILING
        top = np.flatnonzero(is_left[: self.width]).tolist()
        d = yield from search(self.size, top, self._touching(bytearray(is_left)))
        is_loose = is_left & (np.asarray(d) == UNREACHED)
        if is_loose.any():
            yield removal(DROP, is_loose)

    def _touching(self, allowed: bytearray) -> Neighbours:
        width, size = self.width, self.size
        moves = [[(down * width + across, across) for down, across in row] for row in self.moves]

        def neighbours(u: Node) -> list[Node]:
            row, column = divmod(u, width)
            return [
                u + move
                for move, across in moves[row % 2]
                if 0 <= column + across < width and 0 <= u + move < size and allowed[u + move]
            ]

        return neighbours

    def candidates(self, u: Node, phase: int = 0, gone: Iterable[Node] = ()) -> list[Candidate]:
        row, column = self.cell(u)
        found = []
        for direction, (down, across) in zip(DIRECTIONS, self.moves[row % 2], strict=True):
            cell = row + down, column + across
            obstacle = self.obstacle_at(cell)
            if not obstacle and self.node(cell) in gone:
                obstacle = self.barrier_name
            if not obstacle and phase == MATCH and self.board[self.node(cell)] != self.board[u]:
                obstacle = Message("another colour")
            found.append(Candidate(NOBODY if obstacle else self.node(cell), cell, direction, obstacle))
        return found

    def answer(self, events: Iterable[Event]) -> Answer:
        counts = {POP: 0, DROP: 0}
        counts |= {event[0]: event[1] for event in events if event[0] in counts}
        total = counts[POP] + counts[DROP]
        data = {"kind": self.kind, "popped": counts[POP], "dropped": counts[DROP], "total": total}
        return Answer(data, str(total))

    def floating_bubbles(self) -> list[Node]:
        """Return the bubbles that the ceiling did not hold before the shot, and the shot if it touches
        nothing.
        """
        shot = [] if self.shot is None else [self.node(self.shot)]
        loose = bytearray(self.board.replace(EMPTY.encode(), b"\0"))
        for node in shot:
            loose[node] = False
        touching = self._touching(loose)
        unsupported = [node for node in shot if node >= self.width and not list(touching(node))]
        held = [node for node in range(self.width) if loose[node]]
        for node in held:
            loose[node] = False
        for u in held:
            for v in touching(u):
                loose[v] = False
                held.append(v)
        return unsupported + [node for node in range(self.size) if loose[node]]

    def warnings(self) -> list[Message]:
        loose = self.floating_bubbles()
        if not loose:
            return []
        return [
            plural(
                len(loose),
                "the bubble at {cells} hung from nothing before the shot.",
                "the bubbles at {cells} hung from nothing before the shot.",
                cells=Listing([f"({self.name(node)})" for node in loose[:4]], len(loose)),
            )
        ]

    def summary(self) -> Message:
        count = self.size - self.board.count(_NO_BUBBLE)
        return plural(
            count, "{size}, {n:,} bubble", "{size}, {n:,} bubbles", size=f"{self.height}×{self.width}"
        )

    def missing_part(self) -> Message | None:
        return Message("This board needs a shot.") if self.shot is None else None

    def estimated_steps(self) -> int:
        return _STEPS_PER_BUBBLE * (self.size - self.board.count(_NO_BUBBLE)) + len(self.phases)

    def with_start(self, node: Node) -> Self:
        if self.board[node] == _NO_BUBBLE:
            raise PuzzleError(
                Message(
                    "cell {name} is empty, so it cannot be the shot. Pick a bubble.", name=self.name(node)
                )
            )
        return replace(self, shot=self.cell(node))


def paint(board: Bubbles, cell: Cell, letter: str) -> Bubbles:
    """Paint a cell. EMPTY erases, and erasing the shot unsets it."""
    if letter not in (*ascii_lowercase, EMPTY):
        raise PuzzleError(Message("“{letter}” is not a colour. Use a letter from a to z.", letter=letter))
    board = board.painted([cell], letter)
    return replace(board, shot=None) if letter == EMPTY and cell == board.shot else board


def place_shot(board: Bubbles, cell: Cell, letter: str) -> Bubbles:
    """Make a cell the shot.

    An empty cell gets a bubble of that letter. A bubble that is there already keeps its colour.
    """
    if not board.has(cell) or cell == board.shot:
        return board
    if board.at(cell) == EMPTY:
        board = paint(board, cell, letter)
    return board.with_start(board.node(cell))


def after_shot(board: Bubbles) -> Bubbles:
    """Return the board that this shot leaves, ready for the next."""
    if board.shot is None:
        raise PuzzleError(Message("there is no shot to take. Place one first."))
    gone = [board.cell(node) for event in board.events() if event[0] in (POP, DROP) for node in event[2]]
    return replace(board.painted(gone, EMPTY), shot=None)
