"""Puzzles to test on: the bundled ones, and seeded random ones of every kind."""

from random import Random

from visualizer.formats import bundled_puzzles, read_source
from visualizer.kinds.bubbles.rules import Bubbles
from visualizer.kinds.city.rules import City
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import MOVES, Maze

BUNDLED = list(bundled_puzzles())
KINDS = ("graph", "bubbles", "city", "maze")


def bundled(name):
    return read_source(name).puzzle()


def cells_of(rows, marks):
    return [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in marks]


def _rows(dice, widths, marks, floor):
    """Random rows, and one cell that is sure to be floor."""
    rows = [dice.choices(marks, k=width) for width in widths]
    r = dice.randrange(len(rows))
    c = dice.randrange(len(rows[r]))
    rows[r][c] = floor
    return tuple(map("".join, rows)), (r, c)


def random_graph(seed, most=10):
    """With self-loops, repeated edges and unreachable vertices."""
    dice = Random(seed)
    names = dice.sample(range(1, 3 * most), dice.randint(1, most))
    edges = [dice.choices(names, k=2) for _ in range(dice.randint(0, 2 * len(names)))]
    goal = dice.choice([None, dice.choice(names)])
    return Graph.of(edges, names, directed=dice.random() < 0.5, start=dice.choice(names), goal=goal)


def random_bubbles(seed, most=6):
    dice = Random(seed)
    width = dice.randint(2, most)
    rows, shot = _rows(dice, [width - r % 2 for r in range(dice.randint(1, most))], "aabeE", "a")
    return Bubbles(rows=rows, shot=shot)


def random_city(seed, most=5, marks="....X"):
    dice = Random(seed)
    rows, home = _rows(dice, [dice.randint(1, most)] * dice.randint(1, most), marks, ".")
    signals = dice.choices(["NORTH", "EAST", "SOUTH", "WEST"], k=dice.randint(0, most))
    return City(rows=rows, home=home, signals=tuple(signals))


def random_maze(seed, most=6):
    dice = Random(seed)
    rows, start = _rows(dice, [dice.randint(1, most)] * dice.randint(1, most), "..#", ".")
    goal = dice.choice([None, dice.choice(cells_of(rows, ".")), dice.choice(cells_of(rows, "."))])
    return Maze(rows=rows, start=start, goal=goal, moves="diagonal" if dice.random() < 0.3 else "straight")


def random_puzzles(kind, count):
    make = {"graph": random_graph, "bubbles": random_bubbles, "city": random_city, "maze": random_maze}[kind]
    return [make(seed) for seed in range(count)]


def small_puzzles(kind, count):
    """Random puzzles of that kind, after the bundled ones that are quick to go through."""
    own = [puzzle for puzzle in map(bundled, BUNDLED) if puzzle.kind == kind and puzzle.size < 200]
    return own + random_puzzles(kind, count)


def any_maze(seed):
    """With any moves, up to four starts and up to three goals."""
    dice, maze = Random(seed), random_maze(seed, 7)
    floor = cells_of(maze.rows, ".")
    starts = [maze.start, *dice.choices(floor, k=dice.randint(0, 3))]
    goals = [maze.goal, *dice.choices(floor, k=dice.randint(0, 2))] if maze.goal else []
    return maze.with_ends(starts, goals).with_moves(dice.choice(list(MOVES)))


def any_graph(seed):
    """With up to three starts, and perhaps stopping at its goal."""
    dice, graph = Random(seed), random_graph(seed)
    for node in dice.choices(range(graph.size), k=dice.randint(0, 2)):
        graph = graph.with_added_start(node)
    return graph.with_stop_at_goal(dice.random() < 0.5)


def task_puzzles(task, count):
    return [make(seed).with_task(task) for seed in range(count) for make in (any_graph, any_maze)]
