"""Where the first states go: a row for each distance, with children below their parent."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from visualizer.drawing.box import Box
from visualizer.search.events import NOBODY, Node


def spread(wanted: Sequence[float], pitch: float) -> list[float]:
    """Places at least `pitch` apart, in the same order, as near to the wanted ones as can be.

    >>> spread([0, 0, 100], 10)
    [-5.0, 5.0, 100.0]
    """
    # Neighbours that would overlap are pooled into a block, which sits at their mean.
    blocks: list[list[float]] = []
    for index, x in enumerate(wanted):
        block = [x - index * pitch]
        while blocks and fmean(blocks[-1]) > fmean(block):
            block = blocks.pop() + block
        blocks.append(block)
    origins = [fmean(block) for block in blocks for _ in block]
    return [origin + index * pitch for index, origin in enumerate(origins)]


class Tree:
    """A row is placed from the one above it, so no card moves when the search goes deeper."""

    def __init__(
        self, found: Iterable[tuple[Node, Node]], card: tuple[float, float], pitch: tuple[float, float]
    ) -> None:
        """`found` has each node with its parent, in the order of finding."""
        self.parents: dict[Node, Node] = {}
        self.depths: dict[Node, int] = {NOBODY: -1}
        self.rows: list[list[Node]] = []
        for node, parent in found:
            if node not in self.parents:  # a wrong search finds some again
                self._add(node, parent)
        self.boxes: dict[Node, Box] = {}
        self.bounds: list[Box] = []  # of all the rows down to each
        for row in self.rows:
            self._place(row, card, pitch)

    def _add(self, node: Node, parent: Node) -> None:
        self.parents[node] = parent
        depth = self.depths[node] = self.depths[parent] + 1
        if depth == len(self.rows):
            self.rows.append([])
        self.rows[depth].append(node)

    def _place(self, row: list[Node], card: tuple[float, float], pitch: tuple[float, float]) -> None:
        def wanted_x(node: Node) -> float:
            parent = self.parents[node]
            return 0 if parent == NOBODY else self.boxes[parent].cx

        row = sorted(row, key=wanted_x)
        y = len(self.bounds) * pitch[1]
        for node, x in zip(row, spread(list(map(wanted_x, row)), pitch[0]), strict=True):
            self.boxes[node] = Box.around((x, y), *card)
        first, last = self.boxes[row[0]], self.boxes[row[-1]]
        above = self.bounds[-1] if self.bounds else first
        left, right = min(above.x, first.x), max(above.right, last.right)
        self.bounds.append(Box(left, above.y, right - left, last.bottom - above.y))
