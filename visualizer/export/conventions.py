"""What a worksheet must spell out for its exercise to have just one right answer."""

from functools import singledispatch

from visualizer.i18n import tr
from visualizer.kinds.bubbles.rules import Bubbles
from visualizer.kinds.city.rules import SIGNAL_WORDS, City
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.rules import Maze
from visualizer.model.puzzle import Puzzle


@singledispatch
def conventions(puzzle: Puzzle) -> list[str]:
    return []


@conventions.register
def _of_graph(graph: Graph) -> list[str]:
    if graph.goal is None:
        return [_order(graph)]
    return [_order(graph), tr("As the result, give the path to {goal}.", goal=graph.name(graph.goal))]


def _order(graph: Graph) -> str:
    if graph.order == "ascending":
        return tr("Examine the neighbours of a vertex in ascending order.")
    if graph.order == "descending":
        return tr("Examine the neighbours of a vertex in descending order.")
    lists = (
        f"{graph.name(u)} → {tr(', ').join(map(graph.name, graph.neighbours(u)))}"
        for u in graph.natural_order
        if graph.neighbours(u)
    )
    return tr("Examine the neighbours of a vertex in this order: {lists}", lists=";  ".join(lists))


@conventions.register
def _of_bubbles(board: Bubbles) -> list[str]:
    return [
        tr(
            "Search 1 starts at the shot and keeps to its colour. A group of three or more bursts. "
            "Search 2 starts from all that is left in row 1, left to right. What it does not reach falls."
        ),
        tr("A cell is (row,column). Examine its neighbours in this order: {order}", order="←  →  ↖  ↙  ↗  ↘"),
    ]


@conventions.register
def _of_city(city: City) -> list[str]:
    signals = (f"#{k}\N{NO-BREAK SPACE}{SIGNAL_WORDS[word]}" for k, word in enumerate(city.signals, 1))
    return [
        tr(
            "A state is (row,column) #signal, and home is under #0. From a state, first go on one cell "
            "under the same signal, then take the next signal for one cell."
        ),
        tr("The signals: {signals}", signals=tr(", ").join(signals) or "–"),
    ]


@conventions.register
def _of_maze(maze: Maze) -> list[str]:
    order = "↑  ↓  ←  →  ↖  ↗  ↙  ↘" if maze.moves != "straight" else "↑  ↓  ←  →"
    rules = [tr("A cell is (row,column). Examine its neighbours in this order: {order}", order=order)]
    return rules if maze.goal is None else [*rules, tr("Stop when G leaves the queue.")]
