"""A puzzle as the project's own file. Over an older text, only what changed is touched."""

from dataclasses import replace
from typing import Any

from visualizer.errors import printable
from visualizer.i18n import Message
from visualizer.kinds.bubbles.rules import Bubbles
from visualizer.kinds.city.rules import City
from visualizer.kinds.graph.rules import Graph, Point
from visualizer.kinds.maze.rules import Maze
from visualizer.model.grid import Cell, GridPuzzle
from visualizer.model.puzzle import Pause, Puzzle

from . import toml
from .document import Document
from .judge_writing import marked_rows
from .source import ReadOptions, Source
from .toml_editing import STALE, Editor
from .toml_spelling import Drawing, Section, Values, document
from .toml_syntax import tidy

_LARGEST_EXACT_INTEGER = 1e15


def toml_loses(puzzle: Puzzle) -> list[Message]:
    unsafe = isinstance(puzzle, Graph) and any(printable(name) != name for name in puzzle.names)
    return [Message("control characters in names (they are spelt out)")] if unsafe else []


def toml_keeps(puzzle: Puzzle) -> Puzzle:
    if isinstance(puzzle, Graph):
        return replace(puzzle, names=tuple(map(printable, puzzle.names)))
    return puzzle


def write_toml(puzzle: Puzzle) -> str:
    return document(_values(puzzle))


def rewrite_toml(puzzle: Puzzle, original: Document) -> str:
    """The original's text, changed to hold the puzzle."""
    text = tidy(Source(original.text, original.name, ReadOptions()).text)
    editor = Editor(text if text.endswith("\n") else text + "\n")
    old, new = _values(original.as_written[0]), _values(puzzle)
    if old != new and isinstance(puzzle, Graph):
        _align_graph(puzzle, old, new, editor.written_keys())
    elif isinstance(puzzle, Maze):
        _align_maze(old, new, editor.written_keys())
    text = editor.changed(old, new)
    return text.replace("\n", "\r\n") if "\r\n" in original.text else text


def _values(puzzle: Puzzle) -> Values:
    """The keys of a puzzle's file, in the order in which they are written."""
    values: Values = {"format": toml.VERSION, "kind": puzzle.kind}
    values |= {"title": puzzle.title or None, "note": puzzle.note or None}
    values |= _KIND_VALUES[puzzle.kind](puzzle)
    values["pause"] = list(map(_pause_values, puzzle.pauses)) or None
    return _present(values)


def _present(values: Values) -> Values:
    return {key: value for key, value in values.items() if value is not None}


def _pause_values(pause: Pause) -> Section:
    place = {"event": pause.event, "node": pause.node, "from": pause.origin, "phase": pause.phase}
    return Section(_present({**place, "note": pause.note}))


def _graph_values(graph: Graph) -> Values:
    names = graph.names
    joined = {*graph.tails, *graph.heads}
    listed = (node for node in range(graph.size) if node in graph.positions or node not in joined)
    vertices = Section({names[node]: _position(graph.positions.get(node)) for node in listed})
    tails, heads = map(names.__getitem__, graph.tails), map(names.__getitem__, graph.heads)
    return {
        "directed": graph.directed,
        "order": None if graph.order == "ascending" else graph.order,
        "start": None if graph.start is None else names[graph.start],
        "goal": None if graph.goal is None else names[graph.goal],
        "edges": list(zip(tails, heads, strict=True)),
        "vertices": vertices or None,
    }


def _position(point: Point | None) -> tuple[float, ...]:
    def shortest(number: float) -> float:
        is_whole = number == int(number) and abs(number) < _LARGEST_EXACT_INTEGER
        return int(number) if is_whole else float(number)

    return tuple(map(shortest, point or ()))


def _align_graph(graph: Graph, old: Values, new: Values, written: dict[str, list[str]]) -> None:
    """Allow for what a graph's file may leave out, and for what it may say without need."""
    if any(old.get(key) != new.get(key) for key in ("edges", "vertices")):
        # The default start depends on the vertices, and without any vertex the edges are required.
        for key in {"start", "edges"} - written.keys():
            old.pop(key, None)
    if listed := written.get("vertices"):
        names = set(graph.names)
        old["vertices"] = Section(dict.fromkeys(listed, ()) | old.get("vertices", {}))
        new["vertices"] = Section({name: () for name in listed if name in names} | new.get("vertices", {}))
    elif "vertices" in written and old.get("edges") != new["edges"]:
        old["vertices"] = STALE  # a list of names, some of which may be gone


def _bubbles_values(board: Bubbles) -> Values:
    return {"board": _drawing(board), "shot": _counted_from_one(board.shot)}


def _city_values(city: City) -> Values:
    return {"map": _drawing(city), "signals": list(city.signals)}


def _maze_values(maze: Maze) -> Values:
    is_goal_hidden = maze.goal is not None and maze.goal == maze.start
    goal = _counted_from_one(maze.goal) if is_goal_hidden else None
    return {"map": _drawing(maze), "goal": goal, "diagonal": maze.diagonal}


def _align_maze(old: Values, new: Values, written: dict[str, list[str]]) -> None:
    """A `goal` key overrules the drawing, so the two are written anew together."""
    if "goal" in written and any(old.get(key) != new.get(key) for key in ("map", "goal")):
        old |= {"map": STALE, "goal": STALE}


def _drawing(puzzle: GridPuzzle) -> Drawing:
    return Drawing("\n".join(marked_rows(puzzle)) + "\n")


def _counted_from_one(cell: Cell | None) -> tuple[int, ...]:
    return tuple(place + 1 for place in cell or ())


_KIND_VALUES: dict[str, Any] = {
    "graph": _graph_values,
    "bubbles": _bubbles_values,
    "city": _city_values,
    "maze": _maze_values,
}
