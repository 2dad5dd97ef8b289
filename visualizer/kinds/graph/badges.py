"""The badges beside a graph's vertices, each in a place where it hides nothing."""

import math
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from visualizer.drawing.box import Box, Point, between, clamp
from visualizer.drawing.canvas import CENTRE, Canvas
from visualizer.drawing.collisions import TakenSpace
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour, Theme
from visualizer.drawing.views.view import MOST_FAULTS, is_start
from visualizer.i18n import tr
from visualizer.model.puzzle import COMPONENTS
from visualizer.search.events import NOBODY, Node

from .captions import Captions, box_beside
from .sight import ALL_SIDES, Sight

_MOST_STARTS = _MOST_COMPONENT_NUMBERS = 60
_DISTANCES = 0, 0.8, 1.8, 3, 4.5  # from the vertex, in badges. A line leads to one that is further out


class Badge(NamedTuple):
    node: Node
    fill: Colour
    ink: Colour
    text: str = ""
    icon: str = ""


def badges_of(scene: Scene, sight: Sight, letters: Collection[str], theme: Theme) -> Iterator[Badge]:
    """Yield the badges. Those that stay from step to step come first, so that they keep their places.

    `letters` are the names of vertices that a badge could be taken for. A word stands in their place.
    """
    graph, state, ink = sight.graph, scene.state, theme.card
    starts = [] if graph.task == COMPONENTS and not scene.editing else list(graph.starts[:_MOST_STARTS])
    u, v = (NOBODY, NOBODY) if scene.editing else (state.u, state.v)
    if v != NOBODY and is_start(state, v):
        starts, v = starts if v in starts else [*starts, v], NOBODY
    if graph.goal_node != NOBODY:
        yield Badge(graph.goal_node, theme.path, ink, tr("goal"))
    for node in starts:
        is_taken = "s" in letters and graph.names[node] != "s"
        yield Badge(node, theme.tree, ink, tr("start") if is_taken else "s")
    yield from _component_numbers(scene, sight, theme)
    yield from (Badge(node, theme.accent_ink, ink, icon="pause") for node in scene.breakpoints.nodes)
    are_taken = "u" in letters or "v" in letters
    if u != NOBODY:
        yield Badge(u, theme.accent_ink, ink, tr("current") if are_taken else "u")
    if v != NOBODY:
        yield Badge(v, theme.tree, ink, tr("neighbour") if are_taken else "v")
    yield from (Badge(node, theme.path, ink, str(number)) for number, node in enumerate(scene.picked, 1))
    yield from (
        Badge(node, theme.accent_ink, ink, icon="cross") for node in islice(scene.faults, MOST_FAULTS)
    )


def _component_numbers(scene: Scene, sight: Sight, theme: Theme) -> Iterator[Badge]:
    if sight.graph.task != COMPONENTS or not sight.is_labelled:
        return
    roots = sight.nodes[scene.state.distances(sight.nodes) == 0][:_MOST_COMPONENT_NUMBERS]
    for node, group in zip(roots.tolist(), scene.state.origins(roots).tolist(), strict=True):
        yield Badge(node, theme.group_colour(group), theme.inks[0], f"#{group + 1}")


def draw_badges(canvas: Canvas, sight: Sight, captions: Captions, badges: list[Badge]) -> None:
    height = 2 * clamp(sight.radius * 0.4, 10, 15) + 2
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
    return height * (0.8 if badge.text in ("s", "u", "v") else 0.66)


def _places(sight: Sight, node: Node, size: Point) -> Iterator[tuple[Box, bool]]:
    """From the best to the worst, each with whether it is apart from the vertex."""
    free_sides = sight.free_sides.get(node) or ALL_SIDES
    nearest = max(sight.outer_radius + 1, 9)
    for distance in _DISTANCES:
        for side in free_sides:
            yield box_beside(sight.spot(node), side, nearest + distance * size[1], size), distance > 0


def _draw_leader(canvas: Canvas, sight: Sight, badge: Badge, box: Box) -> None:
    centre = sight.spot(badge.node)
    on_rim = between(centre, box.centre, sight.radius / math.dist(centre, box.centre))
    canvas.line([on_rim, box.centre], badge.fill, 1.5)


def draw_badge(canvas: Canvas, badge: Badge, box: Box) -> None:
    canvas.rounded(box, box.h / 2, badge.fill, canvas.theme.card, 1.5)
    if badge.icon:
        canvas.icon(badge.icon, box.centre, box.h * 0.5, badge.ink)
        return
    lift = box.h * 0.08 if len(badge.text) == 1 and badge.text.islower() else 0
    canvas.text(badge.text, (box.cx, box.cy - lift), _text_size(badge, box.h), badge.ink, "bold", CENTRE)
