"""Checks a program that prints the fewest moves from S to G, or -1."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations
from random import Random

from visualizer.i18n import Message
from visualizer.kinds.maze.rules import FLOOR, WALL, Maze
from visualizer.model.mistakes import Mistake, mistakes_by_name
from visualizer.search.events import Event, Neighbours, Node, Run, Search

from ..outcome import Report, distances_of
from ..shrinking import cuts, smaller_grids
from .judge import Attempt, Judge

LONGEST_SIDE = 100
_WAYS = range(4)  # up, left, right and down


class MazeJudge(Judge[Maze]):
    def cases(self, rng: Random) -> Iterator[tuple[Maze, ...]]:
        for rows in (("SG",), ("G", "S"), ("S#G",), ("S.", ".G"), ("S#", "#G"), ("G.#", "#.S")):
            yield (_drawn(rows),)
        for k in range(90):
            height, width = rng.randint(2, 3 + k // 12), rng.randint(2, 3 + k // 12)
            yield (_random_maze(rng, height, width, walls=rng.choice((0, 0.2, 0.35))),)
        side = LONGEST_SIDE
        yield (_random_maze(rng, 1, side, walls=0),)
        yield (_random_maze(rng, side, 1, walls=0),)
        yield (_random_maze(rng, side, side - 1, walls=0.25),)
        yield (_winding_maze(side),)
        yield (Maze(rows=(FLOOR * side,) * side, start=(0, 0), goal=(side - 1, side - 1)),)

    def smaller(self, puzzle: Maze) -> Iterator[Maze]:
        yield from smaller_grids(puzzle)
        cells = map(puzzle.cell, range(puzzle.size))
        walls = [cell for cell in cells if puzzle.at(cell) == WALL]
        for cut in cuts(len(walls)):
            yield puzzle.painted(walls[cut.start : cut.stop], FLOOR)

    def is_valid(self, puzzle: Maze) -> bool:
        return puzzle.start != puzzle.goal

    def answer(self, puzzle: Maze, events: Iterable[Event] | None = None) -> str:
        moves = distances_of(puzzle, events)[puzzle.goal_node]
        return "-1" if moves is None else str(moves)

    def suspects(self, puzzle: Maze) -> list[Mistake]:
        """Return the mistakes to look for.

        What a stack answers depends on the order of the four moves. Marking late is only slow.
        """
        stack = mistakes_by_name()["stack"]
        stacks = [
            replace(stack, search=partial(_search_in_order, stack.search, order))
            for order in permutations(_WAYS)
        ]
        return [*stacks, mistakes_by_name()["no-mark"]]

    def hints(self, report: Report, attempt: Attempt) -> list[Message]:
        if report.outcome.verdict != "slow":
            return []
        return [
            Message("Mark each cell when it joins the queue, not when it leaves, or it joins many times.")
        ]


def _drawn(rows: tuple[str, ...]) -> Maze:
    cells = {letter: (r, c) for r, row in enumerate(rows) for c, letter in enumerate(row)}
    start, goal = cells["S"], cells["G"]
    return Maze(rows=tuple(rows), start=start, goal=goal).painted([start, goal], FLOOR)


def _random_maze(rng: Random, height: int, width: int, walls: float) -> Maze:
    rows = ["".join(rng.choices((WALL, FLOOR), (walls, 1 - walls), k=width)) for _ in range(height)]
    start, goal = (divmod(node, width) for node in rng.sample(range(height * width), 2))
    return Maze(rows=tuple(rows), start=start, goal=goal).painted([start, goal], FLOOR)


def _winding_maze(side: int) -> Maze:
    """Return one corridor through every other row, so that the answer is in the thousands."""
    wall = WALL * (side - 1)
    pattern = (FLOOR * side, wall + FLOOR, FLOOR * side, FLOOR + wall)
    rows = tuple(pattern[r % len(pattern)] for r in range(side - 1))
    return Maze(rows=rows, start=(0, 0), goal=(side - 2, 0))


def _search_in_order(
    search: Search, order: tuple[int, ...], size: int, sources: Iterable[Node], neighbours: Neighbours
) -> Run:
    def reordered(u: Node) -> list[Node]:
        return sorted(neighbours(u), key=lambda v: order[_way(v - u)])

    return search(size, sources, reordered)


def _way(step: int) -> int:
    """Return which of _WAYS changes a cell's number by this much."""
    up, left, right, down = _WAYS
    if step < 0:
        return left if step == -1 else up
    return right if step == 1 else down
