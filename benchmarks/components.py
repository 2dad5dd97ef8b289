"""Ten times the components may cost at most fifteen times the time, in `solve` and in a recording."""

from collections.abc import Callable, Iterator
from pathlib import Path
from time import process_time

from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.model.puzzle import COMPONENTS, Puzzle

from .measure import Figure

_FEW, _MANY = 5_000, 50_000
_ISLANDS_IN_A_ROW = 250
_MOST_GROWTH = 15


def pairs(count: int) -> Puzzle:
    return Graph.of([(2 * n, 2 * n + 1) for n in range(count)], task=COMPONENTS)


def islands(count: int) -> Puzzle:
    band = "..#" * _ISLANDS_IN_A_ROW, "###" * _ISLANDS_IN_A_ROW
    return Maze(rows=band * (count // _ISLANDS_IN_A_ROW), task=COMPONENTS)


def _solved(puzzle: Puzzle) -> int:
    return int(puzzle.solve().text)


def _recorded(puzzle: Puzzle) -> int:
    return len(puzzle.record().finish().restart_steps) + 1


def _seconds(count_components: Callable[[Puzzle], int], make: Callable[[int], Puzzle], count: int) -> float:
    times = []
    for puzzle in (make(count) for _ in range(5)):
        began = process_time()
        if count_components(puzzle) != count:
            raise RuntimeError("the count of components is wrong")
        times.append(process_time() - began)
    return min(times)


def figures(folder: Path) -> Iterator[Figure]:
    for shape, make in (("a graph", pairs), ("a grid", islands)):
        for verb, work in (("Solve", _solved), ("Record", _recorded)):
            few, many = _seconds(work, make, _FEW), _seconds(work, make, _MANY)
            title = f"{verb} {_MANY:,} components of {shape}, against {_FEW:,}"
            yield Figure(title, many / few, "×", _MOST_GROWTH, f"{many:.3f} s; {few:.3f} s")
