"""Random mazes: a grid of rooms, with just enough doors to join them and a few more."""

from dataclasses import replace
from itertools import product

from visualizer.i18n import Message
from visualizer.teaching.exercises import Dice, Template

from .rules import FLOOR, WALL, Maze

# For each difficulty: the rooms down and across, and the doors that close a loop.
_SHAPES = ((2, 4, 0), (3, 4, 1), (4, 5, 3))


def exercise(dice: Dice, level: int) -> Maze:
    """Return a random maze. The search has a choice at once, and the walls force it out of its way."""
    while True:
        maze = _carved(dice, *_SHAPES[level], rim=0)
        start, goal = dice.shuffled(product(range(0, maze.height, 2), range(0, maze.width, 2)))[:2]
        maze = replace(maze, start=start, goal=goal)
        straight = abs(start[0] - goal[0]) + abs(start[1] - goal[1])
        exits = sum(way.obstacle is None for way in maze.candidates(maze.node(start)))
        is_far = straight >= 2 + 2 * level
        if exits > 1 and is_far and maze.solve().data["length"] > straight:
            return maze


def random_maze(dice: Dice) -> Maze:
    maze = _carved(dice, 5, 10, loops=3, rim=1)
    return replace(maze, start=(1, 1), goal=(maze.height - 2, maze.width - 2))


def _carved(dice: Dice, down: int, across: int, loops: int, rim: int) -> Maze:
    rooms = list(product(range(rim, 2 * down, 2), range(rim, 2 * across, 2)))
    links = [((r, c), other) for r, c in rooms for other in ((r, c + 2), (r + 2, c)) if other in rooms]
    doors = [((r + r2) // 2, (c + c2) // 2) for (r, c), (r2, c2) in dice.spanning(links, loops)]
    floor = {*rooms, *doors}
    height, width = (2 * (count + rim) - 1 for count in (down, across))
    return Maze.generated(height, width, lambda cell: FLOOR if cell in floor else WALL)


TEMPLATES: dict[str, Template] = {
    "empty-maze": Template(Message("Empty maze"), lambda _: Maze.generated(9, 17), is_empty=True),
    "maze": Template(Message("Random maze"), random_maze),
}
