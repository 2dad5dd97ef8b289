"""Two ways to show the states: the tree of all found so far, and a close-up of one."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from visualizer.drawing import fonts
from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import LEFT
from visualizer.i18n import tr
from visualizer.search.events import EXAMINE, NOBODY, WHITE, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .diagram import MOVE_SIZE, Caption, Card, Diagram, Link, Role, curve
from .pictures import picture_of
from .rules import StateSpace
from .tree import Tree

MOST_IN_TREE = 400
_CAPTION = 24
_REMARK_ROOM = 44  # above the start, which the remark would hide on a narrow stage
_WIDEST_MOVE = 130
_ROW_GAP, _CLOSE_ROW_GAP = 46, 32
_CLOSE_UP_ZOOM = 1.2  # of u, beside the other cards


class Layouts:
    """Measured from the first states of a recording."""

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
        """None once there are too many states."""
        if state.found >= MOST_IN_TREE or not self.tree.rows:
            return None
        diagram = self._diagram_of(self.tree, state, path)
        self._add_moves_to_seen_states(diagram, state)
        return diagram

    def tree_around(self, state: State, path: Sequence[Node]) -> Diagram | None:
        """A path with the children of its states, for a tree that is too wide to be shown whole."""
        if state.found >= MOST_IN_TREE:
            return None
        kept = {NOBODY, *path}
        # A wrong search's path may come to a state from another parent than the one that found it first.
        for node, parent in reversed(self.tree.parents.items()):
            if node in kept:
                kept.add(parent)
        tree = self._placed([pair for pair in self.tree.parents.items() if pair[1] in kept])
        diagram = self._diagram_of(tree, state, path)
        diagram.remark = tr("{shown:,} of {n:,} states", shown=len(diagram.cards), n=state.found)
        bounds = diagram.bounds
        diagram.bounds = bounds._replace(y=bounds.y - _REMARK_ROOM, h=bounds.h + _REMARK_ROOM)
        return diagram

    def _placed(self, found: Sequence[tuple[Node, Node]]) -> Tree:
        """A narrow tree gets close rows, since its depth is what limits its size."""
        children = Counter(parent for _, parent in found)
        is_narrow = len(found) < 1.6 * len(children)
        gap = _CLOSE_ROW_GAP if is_narrow else _ROW_GAP
        return Tree(found, self._card, (self._pitch, self.picture.height + gap))

    def _diagram_of(self, tree: Tree, state: State, path: Sequence[Node]) -> Diagram:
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
        return diagram

    def _add_moves_to_seen_states(self, diagram: Diagram, state: State) -> None:
        """Those of this turn. Only the one being made is named."""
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
        """The path to a state above it, and below it the neighbours that it has examined."""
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
        """The start, then as many of the last states as fit."""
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
