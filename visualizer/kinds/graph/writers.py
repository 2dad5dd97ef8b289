"""Writes a graph for other programs: as the judge's classic file, as DOT, or as an adjacency matrix."""

import csv
import io
import re
from array import array
from dataclasses import replace
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from visualizer.errors import printable
from visualizer.formats.files import Writer, those_present
from visualizer.formats.text import composed
from visualizer.i18n import Message, localize
from visualizer.model.puzzle import PATH

from .rules import Graph, default_start

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\0": ""})

_FEWEST_EDGES = 100_000  # any other format holds fewer
_MOST_CELLS_FOR_AN_EDGE = 20
_FORMULA_SIGNS = ("=", "+", "-", "@")


def with_printable_names(graph: Graph) -> Graph:
    return replace(graph, names=tuple(map(printable, graph.names)))


def control_character_losses(graph: Graph) -> list[Message]:
    has_any = any(printable(name) != name for name in graph.names)
    return those_present((has_any, Message("control characters in names (they are spelt out)")))


def search_losses(graph: Graph) -> list[Message]:
    """Return what is lost in a format that has only the plain search from one start, which counts edges."""
    return those_present(
        (graph.weights, Message("the weights")),
        (graph.task != PATH, Message("the task")),
        (graph.more_starts, Message("every start but the first")),
        (graph.stop_at_goal, Message("stopping at the goal")),
    )


def _plain_graph_losses(graph: Graph) -> list[Message]:
    """Return what is lost in a format that holds only the vertices and their edges."""
    of_the_graph = those_present(
        (graph.goal is not None, Message("the goal")),
        (graph.positions, Message("the positions")),
        (graph.order != "ascending", Message("the order of neighbours")),
        (graph.edge_labels, Message("the labels of edges")),
    )
    return of_the_graph + search_losses(graph)


class ClassicWriter(Writer[Graph]):
    def write(self, puzzle: Graph) -> str:
        graph = self.keeps(puzzle)
        edges = (f"{tail + 1} {head + 1}" for tail, head in zip(graph.tails, graph.heads, strict=True))
        start = (graph.start or 0) + 1
        return "\n".join([str(graph.size), *edges, "0 0", str(start)]) + "\n"

    def loses(self, puzzle: Graph) -> list[Message]:
        is_numbered = set(puzzle.names) == set(_numbers(puzzle))
        of_the_graph = those_present(
            (not is_numbered, Message("the names (vertices become 1, 2, 3…)")),
            (not puzzle.directed, Message("being undirected (each edge is written both ways)")),
        )
        return super().loses(puzzle) + of_the_graph + _plain_graph_losses(puzzle)

    def keeps(self, puzzle: Graph) -> Graph:
        rank = {node: place for place, node in enumerate(puzzle.natural_order)}
        edges = [(rank[tail], rank[head]) for tail, head in zip(puzzle.tails, puzzle.heads, strict=True)]
        if not puzzle.directed:
            edges = list(dict.fromkeys(arc for edge in edges for arc in (edge, edge[::-1])))
        return Graph(
            names=_numbers(puzzle),
            tails=array("i", [tail for tail, _ in edges]),
            heads=array("i", [head for _, head in edges]),
            directed=True,
            start=0 if puzzle.start is None else rank[puzzle.start],
        )


def _numbers(graph: Graph) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, graph.size + 1))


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
    """Escape text that looks like an entity, since Graphviz decodes those in a label."""
    return re.sub(r"&(?=#?\w+;)", "&amp;", text)


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


class MatrixWriter(Writer[Graph]):
    def suits(self, puzzle: Graph) -> bool:
        edges = len(puzzle.tails)
        is_dense = edges >= _FEWEST_EDGES and puzzle.size**2 <= _MOST_CELLS_FOR_AN_EDGE * edges
        # A spreadsheet would run such a name, and an apostrophe before it would change it.
        return is_dense and not any(name.startswith(_FORMULA_SIGNS) for name in puzzle.names)

    def write(self, puzzle: Graph) -> str:
        text = io.StringIO()
        table = csv.writer(text, lineterminator="\n")
        table.writerow(["", *puzzle.names])
        for name, row in zip(puzzle.names, _matrix(puzzle), strict=True):
            table.writerow([name, *row.tolist()])
        return text.getvalue()

    def loses(self, puzzle: Graph) -> list[Message]:
        of_the_graph = those_present(
            (puzzle.directed != _is_directed(_matrix(puzzle)), Message("being directed")),
            (puzzle.start != default_start(puzzle.names), Message("the start")),
        )
        return super().loses(puzzle) + of_the_graph + _plain_graph_losses(puzzle)

    def keeps(self, puzzle: Graph) -> Graph:
        matrix = _matrix(puzzle)
        tails, heads = (array("i", ends.tolist()) for ends in matrix.nonzero())
        start = default_start(puzzle.names)
        return Graph(names=puzzle.names, tails=tails, heads=heads, directed=_is_directed(matrix), start=start)


def _matrix(graph: Graph) -> NDArray[np.uint8]:
    matrix = np.zeros((graph.size, graph.size), np.uint8)
    matrix[graph.tails, graph.heads] = 1
    return matrix if graph.directed else matrix | matrix.T


def _is_directed(matrix: NDArray[np.uint8]) -> bool:
    return not np.array_equal(matrix, matrix.T)
