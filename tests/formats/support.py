"""Reading a text, and what a puzzle means apart from how its file was laid out."""

from dataclasses import replace

import pytest

from visualizer.errors import PuzzleError
from visualizer.formats import ReadOptions, read_bytes


def read(text, name="file.txt", **options):
    return read_bytes(text.encode() if isinstance(text, str) else text, name, ReadOptions(**options))


def refusal(text, **options):
    with pytest.raises(PuzzleError) as caught:
        read(text, **options).puzzle()
    return caught.value


def notes(document):
    return " ".join(map(str, document.notes))


def arcs(graph):
    return {(graph.names[u], graph.names[v]) for u in range(graph.size) for v in graph.neighbours(u)}


def shape(graph):
    return graph.directed, set(graph.names), arcs(graph)


def drawn(sketch):
    """The shape that `a>b|b>c|d` or `a~b|b~c` stands for."""
    chains = [part.replace("~", ">").split(">") for part in sketch.split("|")]
    pairs = {tuple(chain) for chain in chains if len(chain) == 2}
    directed = ">" in sketch
    names = {name for chain in chains for name in chain}
    return directed, names, pairs if directed else pairs | {pair[::-1] for pair in pairs}


def places(graph):
    return {graph.names[node]: place for node, place in graph.positions.items()}


def meaning(puzzle):
    """Equal for two puzzles that differ only in how their vertices are numbered inside."""
    if puzzle.kind != "graph":
        return replace(puzzle)
    names = puzzle.names
    return {
        "directed": puzzle.directed,
        "neighbours": {names[u]: [names[v] for v in puzzle.neighbours(u)] for u in range(puzzle.size)},
        "ends": [None if end is None else names[end] for end in (*puzzle.starts, puzzle.goal)],
        "search": (puzzle.task, puzzle.stop_at_goal),
        "labels": puzzle.edge_labels,
        "places": places(puzzle),
        "words": (puzzle.title, puzzle.note, puzzle.pauses),
    }
