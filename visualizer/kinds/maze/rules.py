"""A maze: the shortest walk between cells of a grid, or its distances, components or two colours."""

from array import array
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from visualizer.errors import PuzzleError
from visualizer.i18n import Message, plural
from visualizer.model.grid import Cell, GridPuzzle
from visualizer.model.puzzle import DISTANCES, PATH, Answer, Candidate, OptionGroup
from visualizer.model.tasks import SearchTree, TaskPuzzle
from visualizer.search.events import NOBODY, UNREACHED, Neighbours, Node

FLOOR, WALL, START, GOAL = ".", "#", "S", "G"
STRAIGHT = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
DIAGONAL = {"up-left": (-1, -1), "up-right": (-1, 1), "down-left": (1, -1), "down-right": (1, 1)}
KNIGHT = {
    "up-up-left": (-2, -1),
    "up-up-right": (-2, 1),
    "up-left-left": (-1, -2),
    "up-right-right": (-1, 2),
    "down-left-left": (1, -2),
    "down-right-right": (1, 2),
    "down-down-left": (2, -1),
    "down-down-right": (2, 1),
}
# An octile move is a diagonal one that needs both the cells beside it to be open.
MOVES = {
    "straight": STRAIGHT,
    "diagonal": STRAIGHT | DIAGONAL,
    "octile": STRAIGHT | DIAGONAL,
    "knight": KNIGHT,
}
MOVE_LABELS = {
    "straight": Message("Four"),
    "diagonal": Message("Eight"),
    "octile": Message("Eight, no corner cut"),
    "knight": Message("Knight"),
}


@dataclass(frozen=True, kw_only=True)
class Maze(GridPuzzle, TaskPuzzle):
    """A maze. `rows` hold FLOOR and WALL, with the starts and the goals as floor. The nearest goal counts."""

    kind: ClassVar[str] = "maze"
    blank, barrier = FLOOR, WALL
    barrier_name = Message("a wall")
    markers: ClassVar = {"goal_cells": GOAL, "start_cells": START}  # each holds any number of cells

    start: Cell | None = None
    more_starts: tuple[Cell, ...] = ()
    goal: Cell | None = None
    more_goals: tuple[Cell, ...] = ()
    moves: str = "straight"
    # These say how the file was meant, and are no part of the puzzle that is saved.
    eight_moves: str = field(default="diagonal", compare=False)  # what --diagonal stands for
    multi_source: bool = field(default=False, compare=False)  # answer as for several starts, even with one
    assumes_start: bool = field(default=False, compare=False)  # the file marks none

    @property
    def start_cells(self) -> tuple[Cell, ...]:
        return self.more_starts if self.start is None else (self.start, *self.more_starts)

    @property
    def goal_cells(self) -> tuple[Cell, ...]:
        return self.more_goals if self.goal is None else (self.goal, *self.more_goals)

    @cached_property
    def starts(self) -> tuple[Node, ...]:
        return tuple(map(self.node, self.start_cells))

    @cached_property
    def start_array(self) -> "array[int]":
        """`starts` in a form that numpy reads without copying. There can be half a million."""
        return array("i", self.starts)

    @cached_property
    def goal_array(self) -> "array[int]":
        return array("i", map(self.node, self.goal_cells))

    @cached_property
    def stops_at(self) -> Collection[Node]:
        return frozenset(self.goal_array) if self.task == PATH else ()

    @property
    def goal_node(self) -> Node:
        return self.goal_array[0] if self.stops_at else NOBODY

    @cached_property
    def open_cells(self) -> int:
        return sum(row.count(FLOOR) for row in self.rows)

    def as_json(self, node: Node) -> list[int]:
        return [place + 1 for place in self.cell(node)]

    def neighbour_function(self) -> Neighbours:
        ways = [(self._possible(move), self.node(move)) for move in MOVES[self.moves].values()]

        def neighbours(u: Node) -> list[Node]:
            return [u + move for possible, move in ways if possible[u]]

        return neighbours

    def _beside(self, move: Cell) -> list[Cell]:
        """Return the cells that a move passes between, where they must be open."""
        down, across = move
        return [(down, 0), (0, across)] if self.moves == "octile" and down and across else []

    def _possible(self, move: Cell) -> bytes:
        """Return, for each cell, 1 if that move can be made from it."""
        possible = int.from_bytes(self.passable(move))
        for side in self._beside(move):
            possible &= int.from_bytes(self.passable(side))
        return possible.to_bytes(self.size)

    def candidates(self, u: Node, phase: int = 0, gone: Iterable[Node] = ()) -> list[Candidate]:
        row, column = self.cell(u)
        found = []
        for direction, move in MOVES[self.moves].items():
            cell = row + move[0], column + move[1]
            obstacle = self.obstacle_at(cell)
            beside = ((row + down, column + across) for down, across in self._beside(move))
            if not obstacle and any(map(self.obstacle_at, beside)):
                obstacle = Message("past a corner")
            found.append(Candidate(NOBODY if obstacle else self.node(cell), cell, direction, obstacle))
        return found

    def path_answer(self, tree: SearchTree) -> Answer:
        data: dict[str, Any] = {"kind": self.kind, "length": None, "path": None}
        if self.restarts:
            return Answer(data, "")
        end = self._end_of_path(tree)
        if end != NOBODY:
            data["length"] = tree.d[end]
            data["path"] = list(map(self.as_json, tree.path_to(end)))
        unreached = self.open_cells - sum(tree.sizes)
        has_several_starts = self.multi_source or len(self.starts) > 1
        if has_several_starts:
            data |= {"starts": list(map(self.as_json, self.starts)), "unreached": unreached}
        notes = []
        if self.assumes_start:
            message = Message(
                "no start is marked, so the first open cell, {name}, was taken. "
                "For another, use --start or --start-on.",
                name=self.name(self.starts[0]),
            )
            notes.append(message)
        if self.task == DISTANCES:
            return self._with_table(data, tree, tuple(notes))
        if end != NOBODY and not self.stops_at:
            message = Message(
                "there is no goal, so {n} is the number of moves to the farthest cell, {name}. "
                "For another question, use --goal, --goal-on, --task components or --task distances.",
                n=tree.d[end],
                name=self.name(end),
            )
            notes.append(message)
        if has_several_starts and unreached and not self.stops_at:
            notes.append(
                plural(unreached, "{n:,} open cell is never reached.", "{n:,} open cells are never reached.")
            )
        return Answer(data, "inf" if end == NOBODY else str(tree.d[end]), tuple(notes))

    def _end_of_path(self, tree: SearchTree) -> Node:
        """Return the goal that was reached, or with no goal the farthest cell."""
        if not tree.order:
            return NOBODY
        if not self.stops_at:
            return tree.d.index(max(tree.d))
        return tree.order[-1] if tree.order[-1] in self.stops_at else NOBODY

    def _with_table(self, data: dict[str, Any], tree: SearchTree, notes: tuple[Message, ...]) -> Answer:
        rows = [tree.d[first : first + self.width] for first in range(0, self.size, self.width)]
        table = [[None if d == UNREACHED else d for d in row] for row in rows]
        return Answer(data | {"distance": table}, "\n".join(" ".join(map(str, row)) for row in rows), notes)

    def summary(self) -> Message:
        size = f"{self.height}×{self.width}"
        if self.moves == "knight":
            return Message("{size}, knight moves", size=size)
        if self.moves == "octile":
            return Message("{size}, 8 neighbours, no corner cut", size=size)
        return Message("{size}, {n} neighbours", size=size, n=len(MOVES[self.moves]))

    def missing_part(self) -> Message | None:
        return None if self.starts or self.restarts else Message("This maze needs a start.")

    def estimated_steps(self) -> int:
        steps_per_cell = 3 + len(MOVES[self.moves])  # four of its own, and about one move is blocked
        return steps_per_cell * self.open_cells

    def with_ends(self, starts: Iterable[Cell], goals: Iterable[Cell]) -> Self:
        """Return the maze with these starts and goals, each once and in this order. They must be floor."""
        starts, goals = tuple(dict.fromkeys(starts)), tuple(dict.fromkeys(goals))
        return replace(
            self,
            start=starts[0] if starts else None,
            more_starts=starts[1:],
            goal=goals[0] if goals else None,
            more_goals=goals[1:],
            assumes_start=self.assumes_start and starts == self.start_cells,
        )

    def marked_cells(self) -> list[tuple[Cell, str]]:
        return [(cell, mark) for cells, mark in self.markers.items() for cell in getattr(self, cells)]

    def with_markers_moved(self, move: Callable[[Cell], Cell | None]) -> Self:
        return self.with_ends(
            filter(None, map(move, self.start_cells)), filter(None, map(move, self.goal_cells))
        )

    def with_start(self, node: Node) -> Self:
        return replace(self, assumes_start=False).with_ends([self.open_cell(node)], self.goal_cells)

    def with_added_start(self, node: Node) -> Self:
        return self.with_ends([*self.start_cells, self.open_cell(node)], self.goal_cells)

    def with_goal(self, node: Node | None) -> Self:
        return self.with_ends(self.start_cells, [] if node is None else [self.open_cell(node)])

    def option_groups(self) -> list[OptionGroup]:
        moves = OptionGroup(Message("Neighbours"), "moves", MOVE_LABELS, self.moves)
        return [*super().option_groups(), moves]

    def with_moves(self, moves: str) -> Self:
        if moves not in MOVES:
            raise PuzzleError(
                Message(
                    "there are no moves “{name}”. Choose one of {known}.", name=moves, known=", ".join(MOVES)
                )
            )
        return replace(self, moves=moves)

    def with_diagonals(self) -> Self:
        return self.with_moves(self.eight_moves)

    def with_stop_at_goal(self, stops: bool) -> Self:
        return self  # it always does

    def open_cell(self, node: Node) -> Cell:
        if self.at(self.cell(node)) == WALL:
            raise PuzzleError(Message("cell {name} is a wall. Pick an open cell.", name=self.name(node)))
        return self.cell(node)
