"""A large and dense graph as an adjacency matrix in CSV, which names each vertex only twice."""

import csv
import io
from array import array

import numpy as np
from numpy.typing import NDArray

from visualizer.formats.files import Writer, those_present
from visualizer.i18n import Message

from .losses import search_losses
from .rules import Graph, default_start

_FEWEST_EDGES = 100_000  # any other format holds fewer
_MOST_CELLS_FOR_AN_EDGE = 20
_FORMULA_SIGNS = ("=", "+", "-", "@")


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
            (puzzle.goal is not None, Message("the goal")),
            (puzzle.positions, Message("the positions")),
            (puzzle.order != "ascending", Message("the order of neighbours")),
            (puzzle.edge_labels, Message("the labels of edges")),
        )
        return super().loses(puzzle) + of_the_graph + search_losses(puzzle)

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
