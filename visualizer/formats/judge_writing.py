"""A puzzle as a judge would send it, and the pieces that the other writers share with that."""

from array import array
from collections.abc import Mapping
from dataclasses import replace

from visualizer.i18n import Message
from visualizer.kinds.bubbles.rules import Bubbles
from visualizer.kinds.city.reader import HOME
from visualizer.kinds.city.rules import City
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze.reader import GOAL, START
from visualizer.kinds.maze.rules import Maze
from visualizer.model.grid import Cell, GridPuzzle
from visualizer.model.puzzle import Puzzle


def write_judge(puzzle: Puzzle) -> str:
    if isinstance(puzzle, Graph):
        return "\n".join(_classic(puzzle)) + "\n"
    assert isinstance(puzzle, GridPuzzle)
    size, rows = f"{puzzle.height} {puzzle.width}", marked_rows(puzzle)
    if isinstance(puzzle, Bubbles):
        lines = [f"{size} {_spaced(puzzle.shot)}", *rows]
    elif isinstance(puzzle, City):
        lines = [size, *rows, str(len(puzzle.signals)), *puzzle.signals]
    elif isinstance(puzzle, Maze) and puzzle.goal and puzzle.goal == puzzle.start:
        lines = [size, _spaced(puzzle.start), _spaced(puzzle.goal), *puzzle.rows]
    else:
        lines = [size, *rows]
    return "\n".join(lines) + "\n"


def _spaced(cell: Cell | None) -> str:
    return "0 0" if cell is None else f"{cell[0] + 1} {cell[1] + 1}"


def marked_rows(puzzle: GridPuzzle) -> list[str]:
    """The rows with home, or the start and the goal, drawn in."""
    marks: Mapping[Cell | None, str] = {}
    if isinstance(puzzle, City):
        marks = {puzzle.home: HOME}
    elif isinstance(puzzle, Maze):
        marks = {puzzle.goal: GOAL, puzzle.start: START}
    rows = list(puzzle.rows)
    for cell, mark in marks.items():
        if cell is not None:
            row, column = cell
            rows[row] = rows[row][:column] + mark + rows[row][column + 1 :]
    return rows


def _classic(graph: Graph) -> list[str]:
    numbered = _numbered(graph)
    edges = (f"{tail + 1} {head + 1}" for tail, head in zip(numbered.tails, numbered.heads, strict=True))
    return [str(graph.size), *edges, "0 0", str((numbered.start or 0) + 1)]


def _numbered(graph: Graph) -> Graph:
    """The graph as a classic file has it: directed, with the vertices 1, 2, 3…"""
    rank = {node: place for place, node in enumerate(graph.natural_order)}
    edges = [(rank[tail], rank[head]) for tail, head in zip(graph.tails, graph.heads, strict=True)]
    if not graph.directed:
        edges = list(dict.fromkeys(arc for edge in edges for arc in (edge, edge[::-1])))
    return Graph(
        names=tuple(str(number) for number in range(1, graph.size + 1)),
        tails=array("i", [tail for tail, _ in edges]),
        heads=array("i", [head for _, head in edges]),
        directed=True,
        start=0 if graph.start is None else rank[graph.start],
    )


def judge_keeps(puzzle: Puzzle) -> Puzzle:
    if isinstance(puzzle, Graph):
        return _numbered(puzzle)
    if isinstance(puzzle, Maze):
        puzzle = replace(puzzle, diagonal=False)
    return replace(puzzle, title="", note="", pauses=())


def judge_loses(puzzle: Puzzle) -> list[Message]:
    facts: list[tuple[object, Message]] = [
        (puzzle.title, Message("the title")),
        (puzzle.note, Message("the note")),
        (puzzle.pauses, Message("the pinned notes")),
    ]
    if isinstance(puzzle, Graph):
        numbered = set(puzzle.names) == set(map(str, range(1, puzzle.size + 1)))
        facts += [
            (not numbered, Message("the names (vertices become 1, 2, 3…)")),
            (not puzzle.directed, Message("being undirected (each edge is written both ways)")),
            (puzzle.goal is not None, Message("the goal")),
            (puzzle.positions, Message("the positions")),
            (puzzle.order != "ascending", Message("the order of neighbours")),
        ]
    elif isinstance(puzzle, Maze):
        facts.append((puzzle.diagonal, Message("diagonal moves")))
    return [loss for present, loss in facts if present]
