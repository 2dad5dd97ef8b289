"""A maze: the shortest walk between two cells."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.grid import OFF_THE_EDGE, Cell, GridPuzzle
from visualizer.model.puzzle import Answer, Candidate
from visualizer.search.bfs import bfs
from visualizer.search.events import DEQUEUE, GRAY, NOBODY, Event, Node, Search

FLOOR, WALL = ".", "#"
STRAIGHT = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
DIAGONAL = {"up-left": (-1, -1), "up-right": (-1, 1), "down-left": (1, -1), "down-right": (1, 1)}


@dataclass(frozen=True, kw_only=True)
class Maze(GridPuzzle):
    """`rows` hold FLOOR and WALL, with the start and the goal as floor."""

    kind: ClassVar[str] = "maze"

    start: Cell | None = None
    goal: Cell | None = None
    diagonal: bool = False

    @property
    def moves(self) -> dict[str, Cell]:
        return STRAIGHT | DIAGONAL if self.diagonal else STRAIGHT

    @property
    def goal_node(self) -> Node:
        return NOBODY if self.goal is None else self.node(self.goal)

    def events(self, search: Search = bfs) -> Iterator[Event]:
        ways = [(self.passable(FLOOR, move), self.node(move)) for move in self.moves.values()]

        def neighbours(u: Node) -> list[Node]:
            return [u + move for passable, move in ways if passable[u]]

        arrival = DEQUEUE, self.goal_node
        for event in search(self.size, [] if self.start is None else [self.node(self.start)], neighbours):
            yield event
            if event == arrival:
                return

    def candidates(self, u: Node, phase: int = 0, gone: Iterable[Node] = ()) -> list[Candidate]:
        row, column = self.cell(u)
        found = []
        for direction, (down, across) in self.moves.items():
            cell = row + down, column + across
            obstacle = (
                OFF_THE_EDGE if not self.has(cell) else Message("a wall") if self.at(cell) == WALL else None
            )
            found.append(Candidate(NOBODY if obstacle else self.node(cell), cell, direction, obstacle))
        return found

    def answer(self, events: Iterable[Event]) -> Answer:
        d, parent = [-1] * self.size, [NOBODY] * self.size
        for event in events:
            if event[0] == GRAY:
                _, v, d[v], parent[v] = event
        end, notes = self.goal_node, []
        if self.goal is None:
            end = d.index(max(d))
            notes.append(
                Message(
                    "there is no goal, so this is the way to the farthest cell, {name}.", name=self.name(end)
                )
            )
        length = d[end]
        if length < 0:
            return Answer({"kind": self.kind, "length": None, "path": None}, "inf")
        path: dict[Node, list[int]] = {}
        while end != NOBODY and end not in path:  # a wrong search's parents can form a loop
            path[end] = [place + 1 for place in self.cell(end)]
            end = parent[end]
        data = {"kind": self.kind, "length": length, "path": list(reversed(path.values()))}
        return Answer(data, str(length), tuple(notes))

    def summary(self) -> Message:
        return Message("{size}, {n} neighbours", size=f"{self.height}×{self.width}", n=len(self.moves))

    def missing_part(self) -> Message | None:
        return Message("This maze needs a start.") if self.start is None else None

    def estimated_steps(self) -> int:
        return (3 + len(self.moves)) * sum(row.count(FLOOR) for row in self.rows)

    def with_start(self, node: Node) -> Self:
        return replace(self, start=self._floor(node))

    def with_goal(self, node: Node | None) -> Self:
        return replace(self, goal=None if node is None else self._floor(node))

    def _floor(self, node: Node) -> Cell:
        if self.at(self.cell(node)) == WALL:
            raise PuzzleError(Message("cell {name} is a wall. Pick an open cell.", name=self.name(node)))
        return self.cell(node)


PUZZLE = Maze
