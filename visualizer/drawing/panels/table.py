"""The table panel, with a row for each node."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from visualizer.i18n import Message
from visualizer.model.kind import kinds
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import NOBODY, Node

from ..box import Box, clamp
from ..canvas import Canvas
from ..scene import Scene
from . import Places
from .code import highlight

_HEAD, _LOWEST_ROW, _HIGHEST_ROW = 30, 21, 34
_LETTERS_ACROSS = 21  # the least width of the table, in text sizes


def table_heights(rows: int) -> tuple[float, float]:
    """Return the least height that shows every row, and the most that is of use."""
    rim = _HEAD + 8
    return rim + rows * _LOWEST_ROW, rim + rows * _HIGHEST_ROW


class Rows(ABC):
    """One way to fill the table, with a row for each node. A kind lists its own in `Kind.tables`."""

    label: ClassVar[Message]

    def __init__(self, canvas: Canvas, scene: Scene, text_size: float) -> None:
        self.canvas = canvas
        self.scene = scene
        self.text_size = text_size

    @staticmethod
    @abstractmethod
    def nodes(scene: Scene) -> Sequence[Node]: ...

    @staticmethod
    def headings(scene: Scene) -> list[str]:
        """Return the names of its columns, if they have any."""
        return []

    @staticmethod
    def current(scene: Scene) -> Node:
        """Return the node whose row is lit."""
        return scene.state.node

    @abstractmethod
    def draw_head(self, box: Box) -> None: ...

    @abstractmethod
    def draw_row(self, box: Box, node: Node) -> None: ...


def tables_of(puzzle: Puzzle) -> Sequence[type[Rows]]:
    return kinds()[puzzle.kind].tables()


class NodeTable:
    """The table panel. It follows the current row, unless it has been scrolled since the last step."""

    def __init__(self, choice: int = 0) -> None:
        self.choice = choice  # among the kind's tables
        self.scrolls = 0
        self._first = 0
        self._scrolled_at: object = None
        self._shown_at: object = None

    def scroll(self, rows: float) -> None:
        self.scrolls += 1
        self._first += round(rows)
        self._scrolled_at = self._shown_at

    def draw(self, canvas: Canvas, box: Box, scene: Scene) -> Places:
        canvas.card(box)
        table = tables_of(scene.story.puzzle)[self.choice]
        nodes, current = table.nodes(scene), table.current(scene)
        head, body = box.inset(8, 5).cut_top(_HEAD - 4)
        count = min(len(nodes), max(1, int(body.h // _LOWEST_ROW)))
        height = min(body.h / max(count, 1), _HIGHEST_ROW)
        self._move(scene, nodes, current, count)
        rows = table(canvas, scene, min(clamp(height * 0.68, 15, 20), box.w / _LETTERS_ACROSS))
        rows.draw_head(head)
        places = []
        for index, node in enumerate(nodes[self._first : self._first + count]):
            row = Box(body.x, body.y + index * height, body.w, height)
            if node == current:
                highlight(canvas, row)
            if node in (scene.hover, scene.selected):
                canvas.rounded(row, 7, None, canvas.theme.muted, 2)
            rows.draw_row(row, node)
            places.append((row, node))
        if count < len(nodes):
            length = max(body.h * count / len(nodes), 16)
            top = body.y + (body.h - length - 4) * self._first / (len(nodes) - count)
            canvas.rounded(Box(box.right - 7, top, 4, length), 2, canvas.theme.edge)
        return places

    def _move(self, scene: Scene, nodes: Sequence[Node], current: Node, count: int) -> None:
        self._shown_at = scene.state.step, scene.selected, self.choice
        if self._scrolled_at != self._shown_at:
            self._scrolled_at = None
            wishes = scene.selected, current, *scene.story.puzzle.starts[:1]
            followed = next((node for node in wishes if node != NOBODY), None)
            self._first = 0 if followed is None else nodes.index(followed) - count // 2
        first = max(self._first, 0)
        if scene.hover != NOBODY and scene.hover not in nodes[first : first + count]:
            self._first = nodes.index(scene.hover) - count // 2
        self._first = int(clamp(self._first, 0, len(nodes) - count))
