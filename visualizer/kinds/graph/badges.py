"""The badges beside a graph's vertices, each in a place where it hides nothing."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from visualizer.drawing.box import Box, Point, between, clamp
from visualizer.drawing.canvas import CENTRE, Canvas
from visualizer.drawing.collisions import TakenSpace
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour, Theme
from visualizer.i18n import tr
from visualizer.model.puzzle import COMPONENTS
from visualizer.search.events import NOBODY, Node

from . import sides
from .captions import Captions
from .rules import Graph
from .sight import Sight

_MOST_FAULTS = 200
_MOST_STARTS = _MOST_COMPONENT_NUMBERS = 60
_DISTANCES = 0, 0.8, 1.8, 3, 4.5  # from the vertex, in badges. A line leads to one that is further out


class Badge(NamedTuple):
    node: Node
    fill: Colour
    ink: Colour
    text: str = ""
    icon: str = ""


class BadgeWords(NamedTuple):
    """Whether a letter would be taken for the name of a vertex, so that a word must stand in its place."""

    for_u_and_v: bool
    for_ends: bool

    @classmethod
    def of(cls, graph: Graph) -> "BadgeWords":
        letters = {name.lower() for name in graph.names if len(name) == 1}
        return cls(bool(letters & {"u", "v"}), bool(letters & {"s", "g"}))

    def u_and_v(self) -> tuple[str, str]:
        return (tr("current"), tr("neighbour")) if self.for_u_and_v else ("u", "v")

    def ends(self) -> tuple[str, str]:
        return (tr("start"), tr("goal")) if self.for_ends else ("S", "G")


def badges_of(scene: Scene, sight: Sight, words: BadgeWords, theme: Theme) -> Iterator[Badge]:
    """Those that stay from step to step come first, so that they keep their places."""
    graph, state, ink = sight.graph, scene.state, theme.card
    start, goal = words.ends()
    if graph.goal_node != NOBODY:
        yield Badge(graph.goal_node, theme.path, ink, goal)
    if scene.editing or not state.step or scene.story.has_regions:
        yield from (Badge(node, theme.tree, ink, start) for node in graph.starts[:_MOST_STARTS])
    yield from _component_numbers(scene, sight, theme)
    yield from (Badge(node, theme.accent_ink, ink, icon="pause") for node in scene.breakpoints.nodes)
    for node, fill, text in zip(
        (state.u, state.v), (theme.accent_ink, theme.tree), words.u_and_v(), strict=True
    ):
        if node != NOBODY and not scene.editing:
            yield Badge(node, fill, ink, text)
    yield from (Badge(node, theme.path, ink, str(number)) for number, node in enumerate(scene.picked, 1))
    yield from (
        Badge(node, theme.accent_ink, ink, icon="cross") for node in islice(scene.faults, _MOST_FAULTS)
    )


def _component_numbers(scene: Scene, sight: Sight, theme: Theme) -> Iterator[Badge]:
    if sight.graph.task != COMPONENTS or not sight.is_labelled:
        return
    roots = sight.nodes[scene.state.distances(sight.nodes) == 0][:_MOST_COMPONENT_NUMBERS]
    for node, group in zip(roots.tolist(), scene.state.origins(roots).tolist(), strict=True):
        yield Badge(node, theme.group_colour(group), theme.inks[0], f"#{group + 1}")


def draw_badges(canvas: Canvas, sight: Sight, captions: Captions, badges: list[Badge]) -> None:
    height = 2 * clamp(sight.radius * 0.36, 8, 13) + 2
    if sight.far:
        space, numbers = TakenSpace(sight.stage), {}
    else:
        space, numbers = captions.taken_space(), {node: number for number, node in enumerate(sight.centres)}
    placed = []
    for badge in badges:
        if not sight.stage.holds(sight.spot(badge.node)):
            continue
        size = max(height, _text_width(canvas, badge, height)), height
        for box, is_apart in _places(sight, badge.node, size):
            if space.claim(box, may_touch=numbers.get(badge.node)):
                placed.append((badge, box))
                if is_apart:
                    _draw_leader(canvas, sight, badge, box)
                break
    for badge, box in placed:
        draw_badge(canvas, badge, box)


def _text_width(canvas: Canvas, badge: Badge, height: float) -> float:
    return canvas.width(badge.text, _text_size(badge, height), "bold") + height * 0.45


def _text_size(badge: Badge, height: float) -> float:
    return height * (0.65 if len(badge.text) == 1 else 0.6)


def _places(sight: Sight, node: Node, size: Point) -> Iterator[tuple[Box, bool]]:
    """From the best to the worst, each with whether it is apart from the vertex."""
    free_sides = sight.free_sides.get(node) or sides.ALL
    nearest = max(sight.outer_radius + 1, 9)
    for distance in _DISTANCES:
        for side in free_sides:
            yield sides.box_beside(sight.spot(node), side, nearest + distance * size[1], size), distance > 0


def _draw_leader(canvas: Canvas, sight: Sight, badge: Badge, box: Box) -> None:
    centre = sight.spot(badge.node)
    on_rim = between(centre, box.centre, sight.radius / math.dist(centre, box.centre))
    canvas.line([on_rim, box.centre], badge.fill, 1.5)


def draw_badge(canvas: Canvas, badge: Badge, box: Box) -> None:
    canvas.rounded(box, box.h / 2, badge.fill, canvas.theme.card, 1.5)
    if badge.icon:
        canvas.icon(badge.icon, box.centre, box.h * 0.5, badge.ink)
        return
    lift = box.h * 0.06 if badge.text.islower() else 0
    canvas.text(badge.text, (box.cx, box.cy - lift), _text_size(badge, box.h), badge.ink, "bold", CENTRE)
