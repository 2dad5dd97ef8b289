"""A graph as DOT. What Graphviz has no attribute for goes in attributes that it ignores."""

import re
from dataclasses import replace
from itertools import zip_longest

from visualizer.errors import printable
from visualizer.formats.files import Writer, those_present
from visualizer.formats.text import composed
from visualizer.i18n import Message, localize
from visualizer.model.puzzle import PATH

from .losses import control_character_losses, search_losses
from .rules import Graph

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\0": ""})


class DotWriter(Writer[Graph]):
    def write(self, puzzle: Graph) -> str:
        names = [_quoted(printable(name)) for name in puzzle.names]
        lines = [f"{key}={_quoted(value)}" for key, value in _settings(puzzle).items() if value]
        for node, name in enumerate(names):
            place = puzzle.positions.get(node)
            lines.append(f'{name} [pos="{float(place[0])},{0.0 - float(place[1])}"]' if place else name)
        keyword, arrow = ("digraph", "->") if puzzle.directed else ("graph", "--")
        for tail, head, label in zip_longest(puzzle.tails, puzzle.heads, puzzle.edge_labels):
            edge = f"{names[tail]} {arrow} {names[head]}"
            lines.append(f"{edge} [label={_quoted(_as_label(label))}]" if label else edge)
        return f"{keyword} {{\n" + "".join(f"    {line};\n" for line in lines) + "}\n"

    def loses(self, puzzle: Graph) -> list[Message]:
        is_translated = any(text and not isinstance(text, str) for text in (puzzle.title, puzzle.note))
        has_loose_accents = any(composed(name) != name for name in puzzle.names)
        of_the_texts = those_present(
            (is_translated, Message("the other languages of the title and the note")),
            (puzzle.pauses, Message("the pinned notes")),
            (has_loose_accents, Message("loose accents in names (they join their letters)")),
        )
        return of_the_texts + control_character_losses(puzzle) + search_losses(puzzle)

    def keeps(self, puzzle: Graph) -> Graph:
        names = tuple(composed(printable(name)) for name in puzzle.names)
        title, note = (composed(localize(text).replace("\0", "")) for text in (puzzle.title, puzzle.note))
        plain_search = replace(puzzle, task=PATH, more_starts=(), stop_at_goal=False, weights=())
        plain_search = plain_search.with_edge_labels(map(composed, puzzle.edge_labels))
        return replace(plain_search, names=names, title=title, note=note, pauses=())


def _settings(graph: Graph) -> dict[str, str]:
    return {
        "label": _as_label(localize(graph.title)),
        "comment": localize(graph.note),
        "bfs_start": "" if graph.start is None else printable(graph.names[graph.start]),
        "bfs_goal": "" if graph.goal is None else printable(graph.names[graph.goal]),
        "bfs_order": "" if graph.order == "ascending" else graph.order,
    }


def _as_label(text: str) -> str:
    """Graphviz decodes the entities in a label, so text that looks like one is escaped."""
    return re.sub(r"&(?=#?\w+;)", "&amp;", text)


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
