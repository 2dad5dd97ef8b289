"""A graph as DOT. What Graphviz has no attribute for goes in attributes that it ignores."""

from dataclasses import replace

from visualizer.errors import printable
from visualizer.i18n import Message, localize
from visualizer.kinds.graph.rules import Graph
from visualizer.model.puzzle import Puzzle

from .decoding import composed
from .toml_writing import toml_loses


def write_dot(graph: Puzzle) -> str:
    assert isinstance(graph, Graph)
    names = [_quoted(printable(name)) for name in graph.names]
    settings = {
        "label": localize(graph.title),
        "comment": localize(graph.note),
        "bfs_start": "" if graph.start is None else printable(graph.names[graph.start]),
        "bfs_goal": "" if graph.goal is None else printable(graph.names[graph.goal]),
        "bfs_order": "" if graph.order == "ascending" else graph.order,
    }
    lines = [f"{key}={_quoted(value)}" for key, value in settings.items() if value]
    for node, name in enumerate(names):
        place = graph.positions.get(node)
        lines.append(f'{name} [pos="{float(place[0])},{0.0 - float(place[1])}"]' if place else name)
    keyword, arrow = ("digraph", "->") if graph.directed else ("graph", "--")
    lines += [
        f"{names[tail]} {arrow} {names[head]}" for tail, head in zip(graph.tails, graph.heads, strict=True)
    ]
    return f"{keyword} {{\n" + "".join(f"    {line};\n" for line in lines) + "}\n"


def _quoted(text: str) -> str:
    for plain, escaped in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("\r", "\\r"), ("\0", "")):
        text = text.replace(plain, escaped)
    return f'"{text}"'


def dot_keeps(graph: Puzzle) -> Puzzle:
    assert isinstance(graph, Graph)
    names = tuple(composed(printable(name)) for name in graph.names)
    title, note = (composed(localize(text).replace("\0", "")) for text in (graph.title, graph.note))
    return replace(graph, names=names, title=title, note=note, pauses=())


def dot_loses(puzzle: Puzzle) -> list[Message]:
    translated = any(text and not isinstance(text, str) for text in (puzzle.title, puzzle.note))
    loose = isinstance(puzzle, Graph) and any(composed(name) != name for name in puzzle.names)
    facts = [
        (translated, Message("the other languages of the title and the note")),
        (bool(puzzle.pauses), Message("the pinned notes")),
        (loose, Message("loose accents in names (they join their letters)")),
    ]
    return [loss for present, loss in facts if present] + toml_loses(puzzle)
