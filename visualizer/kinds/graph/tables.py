"""The tables beside a graph: colour, d and parent, the adjacency list, or the matrix."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from visualizer.drawing.box import Box, clamp
from visualizer.drawing.canvas import CENTRE
from visualizer.drawing.panels.table import Rows
from visualizer.drawing.scene import Scene
from visualizer.i18n import Message, tr
from visualizer.model.puzzle import BIPARTITE, COMPONENTS
from visualizer.search.events import NOBODY, Node

from .painting import draw_halo
from .rules import Graph

_HEAD_SIZE = 14
_INDENT = 10
_ROOM_FOR_MENU = 24  # at the right of the head
_NAMES_MEASURED = 50
_LONGEST_SHORT_NAME = 6
_ARROW_WIDTH, _ELLIPSIS_WIDTH, _GAP = 26, 16, 4


class _GraphRows(Rows):
    @staticmethod
    def nodes(scene: Scene) -> Sequence[Node]:
        graph: Graph = scene.story.puzzle
        return graph.natural_order

    @property
    def graph(self) -> Graph:
        graph: Graph = self.scene.story.puzzle
        return graph

    def _draw_heading(self, text: str, x: float, box: Box, room: float | None = None) -> None:
        self.canvas.text(text, (x, box.cy + 2), _HEAD_SIZE, self.canvas.theme.muted, room=room)

    def _draw_name(self, box: Box, node: Node, room: float) -> None:
        name = self.graph.names[node]
        self.canvas.text(name, (box.x + _INDENT, box.cy), self.text_size, style="bold", room=room)


class Vertices(_GraphRows):
    label = Message("Colour, d and parent")

    @staticmethod
    def headings(scene: Scene) -> list[str]:
        groups = {COMPONENTS: [tr("component")], BIPARTITE: [tr("side")]}.get(scene.story.puzzle.task, [])
        nearest = [tr("nearest")] if scene.story.has_regions else []
        return [tr("vertex"), tr("colour"), "d", tr("parent"), *(nearest or groups)]

    @cached_property
    def _has_groups(self) -> bool:
        return len(self.headings(self.scene)) > 4

    def _columns(self, box: Box) -> list[float]:
        """Return where each column begins, and where the last ends."""
        has_long_names = any(len(name) > _LONGEST_SHORT_NAME for name in self.graph.names[:_NAMES_MEASURED])
        if self._has_groups:
            shares = [0.24, 0.21, 0.08, 0.21] if has_long_names else [0.17, 0.25, 0.1, 0.19]
        else:
            shares = [0.33, 0.25, 0.1] if has_long_names else [0.25, 0.33, 0.17]
        inner = box.inset(_INDENT, 0)
        return [*(inner.x + share * inner.w for share in accumulate(shares, initial=0)), box.right - 6]

    def draw_head(self, box: Box) -> None:
        for x, heading in zip(self._columns(box)[:-1], self.headings(self.scene), strict=False):
            self._draw_heading(heading, x, box, box.right - _ROOM_FOR_MENU - x)

    def draw_row(self, box: Box, node: Node) -> None:
        canvas, theme, size, xs = self.canvas, self.canvas.theme, self.text_size, self._columns(box)
        colour, parent = self.scene.colour(node), self.scene.state.parent(node)
        self._draw_name(box, node, xs[1] - xs[0] - 8)
        canvas.disc((xs[1] + 7, box.cy), 7, theme.fills[colour], theme.outline)
        canvas.text(str(theme.words[colour]), (xs[1] + 21, box.cy), size, room=xs[2] - xs[1] - 22)
        canvas.text(self.scene.d_text(node), (xs[2], box.cy), size)
        parent_name = "–" if parent == NOBODY else self.graph.names[parent]
        canvas.text(parent_name, (xs[3], box.cy), size, room=xs[4] - xs[3] - 4)
        if self._has_groups:
            self._draw_group(Box(xs[4], box.y, xs[5] - xs[4], box.h), node)

    def _draw_group(self, box: Box, node: Node) -> None:
        groups = self.scene.story.groups(self.scene.state, slice(node, node + 1))
        if groups is None or groups[0] < 0:
            self.canvas.text("–", (box.x, box.cy), self.text_size)
            return
        group = int(groups[0])
        draw_halo(self.canvas, (box.x + 7, box.cy), 7, group)
        self.canvas.text(
            self.scene.story.group_name(group), (box.x + 20, box.cy), self.text_size, room=box.w - 20
        )


class _Adjacency(_GraphRows):
    """A table of neighbours. The row of u is lit, and in it the entry of v."""

    @staticmethod
    def current(scene: Scene) -> Node:
        return scene.state.node if scene.state.u == NOBODY else scene.state.u

    def _is_lit(self, u: Node, v: Node) -> bool:
        return (u, v) == (self.scene.state.u, self.scene.state.v)

    @cached_property
    def _name_width(self) -> float:
        names = [*self.graph.names[:_NAMES_MEASURED], *self.graph.names[-1:]]
        widest = max((self.canvas.width(name, self.text_size, "bold") for name in names), default=0)
        return clamp(widest + 2, 14, 84)


class AdjacencyList(_Adjacency):
    label = Message("Adjacency list")

    def draw_head(self, box: Box) -> None:
        self._draw_heading(tr("vertex → its neighbours, in order"), box.x + _INDENT, box)

    def draw_row(self, box: Box, node: Node) -> None:
        self._draw_name(box, node, self._name_width)
        arrow, lane = box.cut_left(_INDENT + self._name_width)[1].cut_left(_ARROW_WIDTH)
        self.canvas.text("→", arrow.centre, self.text_size, self.canvas.theme.muted, align=CENTRE)
        neighbours = self.graph.neighbours(node)
        first = self._first_shown(node, neighbours, lane.w - 2 * _ELLIPSIS_WIDTH)
        if first:
            lane = self._draw_ellipsis(lane)
        for index in range(first, len(neighbours)):
            width = self._entry_width(neighbours[index])
            if width + _ELLIPSIS_WIDTH * (index < len(neighbours) - 1) > lane.w and index > first:
                self._draw_ellipsis(lane)
                return
            entry, lane = lane.cut_left(width, _GAP)
            self._draw_entry(entry.inset(0, 1.5), node, neighbours[index])

    def _entry_width(self, node: Node) -> float:
        return clamp(self.canvas.width(self.graph.names[node], self.text_size) + 12, 26, 96)

    def _first_shown(self, u: Node, neighbours: Sequence[Node], room: float) -> int:
        """Return the earliest entry from which the lit one still fits."""
        v = self.scene.state.v
        if not self._is_lit(u, v) or v not in neighbours:
            return 0
        first = neighbours.index(v)
        room -= self._entry_width(v)
        while first and (room := room - self._entry_width(neighbours[first - 1]) - _GAP) >= 0:
            first -= 1
        return first

    def _draw_ellipsis(self, lane: Box) -> Box:
        place, rest = lane.cut_left(_ELLIPSIS_WIDTH)
        self.canvas.text("…", (place.x, place.cy), 14, self.canvas.theme.muted)
        return rest

    def _draw_entry(self, box: Box, u: Node, v: Node) -> None:
        theme, colour = self.canvas.theme, self.scene.colour(v)
        is_lit = self._is_lit(u, v)
        fill, ink = (theme.accent_ink, theme.card) if is_lit else (theme.fills[colour], theme.inks[colour])
        self.canvas.rounded(box.inset(-1.5) if is_lit else box, 5, fill, None if is_lit else theme.edge)
        name = self.graph.names[v]
        self.canvas.text(name, box.centre, self.text_size, ink, align=CENTRE, room=box.w - 6)


class AdjacencyMatrix(_Adjacency):
    label = Message("Adjacency matrix")

    def _cells(self, box: Box) -> list[tuple[Box, Node]]:
        """Return as many columns as fit, around that of v."""
        lane = box.cut_left(_INDENT + self._name_width + 6)[1].cut_right(_ROOM_FOR_MENU)[1]
        order = self.graph.natural_order
        count = min(len(order), max(1, int(lane.w // clamp(self._name_width + 4, 22, 52))))
        first = int(clamp(self._middle_column - count // 2, 0, len(order) - count))
        cells = lane.cut_left(min(lane.w, 60 * count))[0].columns(count) if count else []
        return list(zip(cells, order[first : first + count], strict=True))

    @cached_property
    def _middle_column(self) -> int:
        node = self.scene.state.node
        return 0 if node == NOBODY else self.graph.natural_order.index(node)

    def draw_head(self, box: Box) -> None:
        theme = self.canvas.theme
        for cell, v in self._cells(box):
            name, ink = self.graph.names[v], theme.accent_ink if v == self.scene.state.v else theme.ink
            size = self.canvas.size_to_fit(name, _HEAD_SIZE + 1, cell.w - 3, "bold")
            self.canvas.text(name, (cell.cx, cell.cy + 2), size, ink, "bold", CENTRE, cell.w - 2)

    def draw_row(self, box: Box, node: Node) -> None:
        canvas, theme, cells = self.canvas, self.canvas.theme, self._cells(box)
        self._draw_name(box, node, self._name_width)
        neighbours = set(self.graph.neighbours(node))
        for cell, v in cells:
            if self._is_lit(node, v):
                canvas.rounded(cell.inset(1), 5, theme.accent_ink)
                canvas.text("1", cell.centre, self.text_size, theme.card, "bold", CENTRE)
            elif v in neighbours:
                canvas.text("1", cell.centre, self.text_size, theme.ink, "bold", CENTRE)
            else:
                canvas.text("0", cell.centre, self.text_size, theme.edge, align=CENTRE)
        if cells[-1][1] != self.graph.natural_order[-1]:
            canvas.text("…", (cells[-1][0].right + 2, box.cy), 14, theme.muted)


TABLES: list[type[Rows]] = [Vertices, AdjacencyList, AdjacencyMatrix]
