"""Lays out and draws cards joined by moves: the tree of found states, a close-up of one, and the solution."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

from visualizer.drawing import fonts
from visualizer.drawing.box import Box, Point, between, clamp
from visualizer.drawing.canvas import (
    CENTRE,
    LEFT,
    RIGHT,
    Canvas,
    Stroke,
    bezier,
    draw_stroke,
    examined_stroke,
)
from visualizer.drawing.theme import Colour
from visualizer.i18n import tr
from visualizer.search.events import EXAMINE, NOBODY, WHITE, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .pictures import picture_of
from .rules import StateSpace

MOVE_SIZE = 16
_SMALLEST_TEXT = 6

# A move is part of the tree, part of the path on show, one to a state already seen, or the one being made.
Role = Literal["tree", "path", "seen", "now"]

MOST_IN_TREE = 400
_CAPTION = 24
_MOST_IN_SOLUTION = 200
_WIDEST_MOVE = 130
_ROW_GAP, _CLOSE_ROW_GAP = 46, 32
_CLOSE_UP_ZOOM = 1.2  # of u, beside the other cards


class Card(NamedTuple):
    node: Node
    box: Box


class Link(NamedTuple):
    tail: Box
    head: Box
    name: str
    role: Role
    bend: int = 0  # 1 or -1 for a curve to that side, which never lies on an edge of the tree


class Caption(NamedTuple):
    text: str
    at: Point
    align: float = CENTRE


@dataclass
class Diagram:
    """Cards joined by moves, in the puzzle's own coordinates."""

    bounds: Box
    cards: list[Card] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    remark: str = ""  # for the corner of the stage, where it hides no card


def _rim(box: Box, towards: Point) -> Point:
    """Return where the line from the centre of a box to a point leaves the box."""
    across, down = abs(towards[0] - box.cx), abs(towards[1] - box.cy)
    return between(box.centre, towards, 1 / max(2 * across / box.w, 2 * down / box.h, 1))


def curve(tail: Box, head: Box, side: int) -> list[Point]:
    start, end = complex(*tail.centre), complex(*head.centre)
    if start == end:  # a move that changes nothing
        start, end = complex(tail.right, tail.y), complex(tail.right, tail.bottom)
        pull = complex(tail.right + tail.h, tail.cy)
    else:
        bend = min(abs(end - start) * 0.3, tail.h) + (tail.w + tail.h) / 4
        pull = (start + end) / 2 + (end - start) / abs(end - start) * 1j * bend * side
        start, end = (complex(*_rim(box, (pull.real, pull.imag))) for box in (tail, head))
    return bezier(start, pull, end)


def _straight(link: Link, zoom: float) -> tuple[list[Point], Caption]:
    """Return the line of a link whose boxes are on the page, and the place for its name."""
    tail, head = link.tail, link.head
    if math.isclose(tail.cy, head.cy):
        above = (tail.cx + head.cx) / 2, head.cy - 16 * zoom
        return [_rim(tail, head.centre), _rim(head, tail.centre)], Caption(link.name, above)
    # The name goes beside the arrow's head, on the side from which the line does not come.
    comes_from_right = tail.cx > head.cx + 1
    beside = head.cx + (-9 if comes_from_right else 9) * zoom, head.y - 12 * zoom
    points = [(tail.cx, tail.bottom), (head.cx, head.y - 1)]
    return points, Caption(link.name, beside, RIGHT if comes_from_right else LEFT)


def _colours(canvas: Canvas, role: Role) -> tuple[Colour, Colour]:
    """Return the colours of a link's line and of its name."""
    theme = canvas.theme
    return {
        "tree": (theme.tree, theme.ink),
        "path": (theme.path, theme.path),
        "seen": (theme.edge, theme.muted),
        "now": (theme.accent, theme.accent_ink),
    }[role]


def draw_line(canvas: Canvas, link: Link, zoom: float) -> None:
    weight = {"tree": 2.4, "path": 4, "seen": 1.6, "now": 3.4}[link.role]
    points = curve(link.tail, link.head, link.bend) if link.bend else _straight(link, zoom)[0]
    stroke = Stroke(_colours(canvas, link.role)[0], clamp(weight * zoom, 1, 6))
    if link.role == "now":
        stroke = examined_stroke(canvas.theme, stroke.thickness)
    draw_stroke(canvas, points, stroke, clamp(11 * zoom, 4, 16))


def draw_name(canvas: Canvas, link: Link, zoom: float, room: float) -> None:
    """Draw a move's name on a patch of the stage's colour, so that no line strikes through it."""
    size = MOVE_SIZE * zoom
    if not link.name or size < _SMALLEST_TEXT:
        return
    _, (text, (x, y), align) = _straight(link, zoom)
    width = min(canvas.width(text, size, "bold"), room)
    patch = Box(x - width * align - 2, y - size * 0.58, width + 4, size * 1.16)
    canvas.rounded(patch, size / 3, canvas.theme.soft if link.role == "now" else canvas.theme.stage)
    canvas.text(text, (x, y), size, _colours(canvas, link.role)[1], "bold", align, width + 1)


def spread(wanted: Sequence[float], pitch: float) -> list[float]:
    """Return places at least `pitch` apart, in the same order, as near to the wanted ones as can be.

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
    """The layout of the search tree.

    A row is placed from the one above it, so no card moves when the search goes deeper.
    """

    def __init__(
        self, found: Iterable[tuple[Node, Node]], card: tuple[float, float], pitch: tuple[float, float]
    ) -> None:
        """`found` has each node with its parent, in the order of finding."""
        self.parents: dict[Node, Node] = {}
        self.depths: dict[Node, int] = {NOBODY: -1}
        self.rows: list[list[Node]] = []
        for node, parent in found:
            self.parents[node] = parent
            depth = self.depths[node] = self.depths[parent] + 1
            if depth == len(self.rows):
                self.rows.append([])
            self.rows[depth].append(node)
        self.boxes: dict[Node, Box] = {}
        self.bounds: list[Box] = []  # of all the rows down to each
        for row in self.rows:
            self._place(row, card, pitch)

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


class Layouts:
    """Makes the three diagrams, in sizes that are measured from the first states of a recording."""

    def __init__(self, puzzle: StateSpace, recording: Recording) -> None:
        self.puzzle = puzzle
        self.recording = recording
        self.picture = picture_of(puzzle)
        nodes, parents = State.final(recording).tree()
        first = list(zip(nodes[:MOST_IN_TREE].tolist(), parents[:MOST_IN_TREE].tolist(), strict=True))
        self._is_complete = recording.finished or len(first) == MOST_IN_TREE
        self._moves = {node: puzzle.move_name(parent, node) for node, parent in first if parent != NOBODY}
        widest = max((fonts.width(name, MOVE_SIZE, "bold") for name in self._moves.values()), default=0)
        self.move_room = clamp(widest + 4, 30, _WIDEST_MOVE)
        self._card = self.picture.width, self.picture.height
        # Two names may face each other between neighbouring cards.
        self._pitch = max(self.picture.width + 14, self.move_room + 24)
        self.tree = self._placed(first)

    def suits(self, recording: Recording) -> bool:
        return self._is_complete and recording is self.recording

    def whole_tree(self, state: State, path: Sequence[Node]) -> Diagram | None:
        """Return the tree of all found states, or None once there are too many."""
        if state.found >= MOST_IN_TREE or not self.tree.rows:
            return None
        tree = self.tree
        start, *others = tree.parents
        nodes = [node for node in others if node == state.v or state.colour(node) != WHITE]
        depth = max(tree.depths[node] for node in (start, *nodes))
        diagram = Diagram(tree.bounds[depth].inset(-self.move_room / 2, -8))
        diagram.cards = [Card(node, tree.boxes[node]) for node in (start, *nodes)]
        on_path = set(pairwise(path))
        for node in nodes:
            parent = tree.parents[node]
            role: Role = "path" if (parent, node) in on_path else "tree"
            if (parent, node) == (state.u, state.v):
                role = "now"
            if parent != NOBODY:
                diagram.links.append(Link(tree.boxes[parent], tree.boxes[node], self._moves[node], role))
        self._add_moves_to_seen_states(diagram, state)
        return diagram

    def solution(self, path: Sequence[Node], area: Box) -> Diagram:
        """Wind a path through rows that fill an area of that shape. Of a very long one, show both ends."""
        half = _MOST_IN_SOLUTION // 2
        is_cut = len(path) > _MOST_IN_SOLUTION
        shown = [*path[:half], *path[-half:]] if is_cut else path
        moves = {
            index: self.puzzle.move_name(*pair)
            for index, pair in enumerate(pairwise(shown))
            if not (is_cut and index == half - 1)
        }
        widest = max((fonts.width(name, MOVE_SIZE, "bold") for name in moves.values()), default=0)
        move_room = clamp(widest, 16, self.move_room)
        width, height = self._card
        across, down = width + move_room + 16, height + _ROW_GAP

        def bounds_with(columns: int) -> Box:
            rows = math.ceil(len(shown) / columns)
            cards = Box(
                0, -_CAPTION / 2, (columns - 1) * across + width, (rows - 1) * down + height + _CAPTION / 2
            )
            overhang = max(max(move_room, 48) + 12 - width / 2, 12) if rows > 1 else 12  # at a row's end
            return cards.inset(-overhang, -12)

        choices = range(len(shown), 0, -1)
        columns = min(choices, key=lambda n: max(bounds_with(n).w / area.w, bounds_with(n).h / area.h))
        diagram = Diagram(bounds_with(columns))
        for index, node in enumerate(shown):
            row, place = divmod(index, columns)
            box = Box((columns - 1 - place if row % 2 else place) * across, row * down, width, height)
            level = f"d = {index if index < half else index + len(path) - len(shown)}"
            # An arrow comes down into the first card of a row, so its d stands aside.
            x, align = (box.cx - 9, RIGHT) if row and not place else (box.cx, CENTRE)
            diagram.cards.append(Card(node, box))
            diagram.captions.append(Caption(level, (x, box.y - 15), align))
        for index, (tail, head) in enumerate(pairwise(card.box for card in diagram.cards)):
            if index in moves:
                diagram.links.append(Link(tail, head, moves[index], "path"))
            else:
                diagram.captions.append(Caption("· · ·", between(tail.centre, head.centre, 0.5)))
        return diagram

    def _placed(self, found: Sequence[tuple[Node, Node]]) -> Tree:
        """Lay out the tree. A narrow tree gets close rows, since its depth is what limits its size."""
        children = Counter(parent for _, parent in found)
        is_narrow = len(found) < 1.6 * len(children)
        gap = _CLOSE_ROW_GAP if is_narrow else _ROW_GAP
        return Tree(found, self._card, (self._pitch, self.picture.height + gap))

    def _add_moves_to_seen_states(self, diagram: Diagram, state: State) -> None:
        """Add this turn's moves to states that were seen before. Only the one being made is named."""
        boxes = self.tree.boxes
        for v in state.examined.tolist():
            if v not in boxes or self.tree.parents[v] == state.u:
                continue
            tail, head = boxes[state.u], boxes[v]
            side = min((1, -1), key=lambda side: _crossings(curve(tail, head, side), diagram.cards))
            diagram.links.append(Link(tail, head, "", "now" if v == state.v else "seen", side))
            if v == state.v:
                move = self.puzzle.move_name(state.u, v)
                diagram.remark = tr("{move}: seen already", move=move) if move else tr("seen already")

    def close_up(self, state: State, focus: Node, area: Box) -> Diagram:
        """Return a close-up of a state, with its path above and the neighbours that it has examined below."""
        width, height = self._card
        centre = Box.around(area.centre, width * _CLOSE_UP_ZOOM, height * _CLOSE_UP_ZOOM)
        diagram = Diagram(area)
        self._add_path(diagram, state.path_to(focus), centre)
        if focus == state.u:
            self._add_neighbours(diagram, state, centre)
        diagram.cards.append(Card(focus, centre))
        return diagram

    @property
    def close_up_size(self) -> tuple[float, float]:
        """The least that a close-up needs."""
        return max(4 * self._pitch, 440), self.picture.height * (2 + _CLOSE_UP_ZOOM) + 2 * (
            _CLOSE_ROW_GAP + _CAPTION
        )

    def _add_path(self, diagram: Diagram, path: Sequence[Node], centre: Box) -> None:
        """Add the start, then as many of the path's last states as fit."""
        ancestors, area = path[:-1], diagram.bounds
        if not ancestors:
            return
        width, height = self._card
        pitch = width + self.move_room + 14
        room = max(2, int((area.w + pitch - width) // pitch))
        skipped = max(len(ancestors) - room, 0)
        shown = [ancestors[0], *ancestors[1 + skipped :]]
        y = centre.y - _CLOSE_ROW_GAP - height / 2
        left = max(area.x + width / 2, area.cx - (len(shown) - 1) * pitch)
        cards = [Card(node, Box.around((left + i * pitch, y), width, height)) for i, node in enumerate(shown)]
        diagram.cards += cards
        title = tr("The path from the start to level {d:,}", d=len(ancestors))
        diagram.captions.append(Caption(title, (area.x, y - height / 2 - _CAPTION / 2), LEFT))
        for tail, head in pairwise([*cards, Card(path[-1], centre)]):
            if skipped and tail is cards[0]:
                diagram.captions.append(Caption("· · ·", ((tail.box.right + head.box.x) / 2, y)))
            else:
                diagram.links.append(
                    Link(tail.box, head.box, self.puzzle.move_name(tail.node, head.node), "tree")
                )

    def _add_neighbours(self, diagram: Diagram, state: State, centre: Box) -> None:
        area, examined = diagram.bounds, state.examined.tolist()
        room = max(1, int(area.w // self._pitch))
        shown = examined[-room:]
        slots = min(max(len(self.puzzle.candidates(state.u)), len(shown)), room)
        pitch = min(area.w / max(slots, 1), 1.7 * self._pitch)
        y = centre.bottom + _CLOSE_ROW_GAP + self.picture.height / 2
        for index, v in enumerate(shown):
            box = Box.around((area.cx + (index - (slots - 1) / 2) * pitch, y), *self._card)
            is_white = state.kind == EXAMINE and state.colour(v) == WHITE
            is_new = is_white or state.parent(v) == state.u
            role: Role = "now" if v == state.v else "tree" if is_new else "seen"
            diagram.cards.append(Card(v, box))
            diagram.links.append(Link(centre, box, self.puzzle.move_name(state.u, v), role))
            diagram.captions.append(
                Caption(tr("new") if is_new else tr("seen"), (box.cx, box.bottom + _CAPTION * 0.7))
            )


def _crossings(points: Sequence[Point], cards: Sequence[Card]) -> int:
    return sum(card.box.holds(point) for point in points[::2] for card in cards)
