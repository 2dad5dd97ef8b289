"""Draws a graph's edges, vertices and labels. An arrowhead always means that the edge is directed."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from visualizer.drawing.box import Box, Point, between, clamp
from visualizer.drawing.canvas import CENTRE, Canvas, Stroke, draw_stroke
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour, Theme, mix
from visualizer.drawing.values import draw_value
from visualizer.drawing.views.view import Nodes
from visualizer.search.events import BLACK, GRAY, NOBODY, WHITE, Node
from visualizer.search.state import State

from .captions import SMALLEST_WITH_WORDS, Captions
from .story import EdgeKind
from .viewport import MOST_DETAILED, Viewport

_MOST_SMOOTH_EDGES, _MOST_SMOOTH_HAIRLINES, _MOST_HAIRLINES = 1500, 6000, 60_000
_MOST_PASSING_EDGES, _MOST_DASHED_EDGES, _MOST_THICK_EDGES = 500, 250, 150
_MOST_TREE_EDGES_FROM_AFAR = 20
_MOST_REDRAWN_ARROWS = 40
_MOST_AT_ONCE = 120  # edges, so that a small graph is never seen half drawn
_HAIRLINES_AT_ONCE = 60

_MOST_OUTLINED_DOTS = 20_000


def stroke_of(kind: EdgeKind | None, theme: Theme, plain: Stroke) -> Stroke:
    """Return an edge's stroke.

    A pattern tells the kinds apart as well as a colour, which paper and some eyes lack.
    """
    looks = {
        EdgeKind.SAME_LEVEL: (0, (9, 6)),
        EdgeKind.NEXT_LEVEL: (2, (2.5, 4.5)),
        EdgeKind.BACK: (3, (20, 5)),
    }
    if kind is None or kind not in looks:
        return plain
    group, dash = looks[kind]
    return Stroke(mix(theme.group_colour(group), theme.ink, 0.3), plain.thickness + 0.8, dash)


def draw_all_edges(canvas: Canvas, viewport: Viewport) -> Iterator[None]:
    """Draw the edges that lie under the search. It yields wherever it may be paused."""
    edges: Nodes = viewport.graph.edges
    if len(edges) > _MOST_PASSING_EDGES:  # those that only pass by would hide the rest
        edges = viewport.edges
    if len(edges) <= _MOST_SMOOTH_EDGES and not viewport.far:
        return _draw_smooth(canvas, viewport, edges, len(edges))
    return _draw_hairlines(canvas, viewport, edges)


def _draw_smooth(canvas: Canvas, viewport: Viewport, edges: Nodes, crowd: int) -> Iterator[None]:
    """Draw smooth edges.

    `crowd` is how many edges are on the stage. The more there are, the fainter each is.
    """
    theme = canvas.theme
    thickness = clamp(viewport.radius * 0.075, 1, 3.2 if crowd < _MOST_THICK_EDGES else 1)
    plain = Stroke(mix(theme.edge, theme.stage, clamp((crowd - 100) / 500, 0, 0.45)), thickness)
    head_length = clamp(viewport.radius * 0.42, 5, 18) if viewport.graph.directed else 0
    for (tail, head), kind in zip(edges.tolist(), viewport.arrangement.edge_kinds(edges), strict=True):
        line, stroke = viewport.shape(tail, head), stroke_of(kind, theme, plain)
        if crowd > _MOST_DASHED_EDGES:
            stroke = stroke._replace(dash=None, thickness=thickness)
        draw_stroke(canvas, line, stroke, head_length)
        if len(viewport.graph.edges) > _MOST_AT_ONCE:
            yield


def _draw_hairlines(canvas: Canvas, viewport: Viewport, edges: Nodes) -> Iterator[None]:
    theme = canvas.theme
    colour = mix(theme.edge, theme.stage, clamp(len(edges) / 15_000, 0.2, 0.6))
    smooth = len(viewport.graph.edges) < _MOST_SMOOTH_HAIRLINES
    edges = edges[:: 1 + len(edges) // _MOST_HAIRLINES]
    rounds = 1 + len(edges) // _HAIRLINES_AT_ONCE
    for first in range(rounds):  # interleaved, so that the whole picture fills in evenly
        canvas.hairlines(viewport.spots[edges[first::rounds]], colour, smooth)
        yield


def redraw_arrows_into(canvas: Canvas, viewport: Viewport, nodes: list[Node]) -> None:
    """Draw the arrows into those nodes again, since a ring has covered their heads."""
    if not viewport.graph.directed or not nodes or len(viewport.edges) > _MOST_SMOOTH_EDGES:
        return
    arrows = viewport.edges[np.isin(viewport.edges[:, 1], nodes)]
    for _ in _draw_smooth(canvas, viewport, arrows[:_MOST_REDRAWN_ARROWS], len(viewport.edges)):
        pass


def draw_walked(
    canvas: Canvas, viewport: Viewport, u: Node, v: Node, stroke: Stroke, grown: float = 1
) -> None:
    """Draw an edge that the search walks from u to v, or that share of it."""
    is_against_arrow = (
        viewport.graph.directed and viewport.graph.restarts and not viewport.graph.has_edge(u, v)
    )
    line = viewport.shape(v, u)[::-1] if is_against_arrow else viewport.shape(u, v)
    head_length = viewport.arrowhead_length(stroke.thickness, u == v) if viewport.graph.directed else 0
    if line and grown > 0.1:
        line = beginning(line, grown)
        if stroke.dash:  # or a tree edge would show through the gaps
            canvas.line(line, canvas.theme.stage, stroke.thickness + 1)
        draw_stroke(canvas, line[::-1] if is_against_arrow else line, stroke, head_length)


def draw_gray_path(canvas: Canvas, viewport: Viewport, call_stack: Nodes) -> None:
    """Draw a gray band under the edges that join a depth-first search's unfinished calls."""
    is_in_sight = np.isin(call_stack, viewport.nodes)
    edges = np.column_stack([call_stack[:-1], call_stack[1:]])[is_in_sight[:-1] | is_in_sight[1:]]
    for u, v in edges.tolist():
        line = viewport.shape(u, v) if viewport.graph.has_edge(u, v) else viewport.shape(v, u)
        if line:
            canvas.line(line, canvas.theme.fills[GRAY], viewport.tree_thickness * 3.2)


def draw_tree(canvas: Canvas, viewport: Viewport, state: State, path: list[Node]) -> None:
    """Draw the edges to the parents, and over them a path."""
    theme, thickness = canvas.theme, viewport.tree_thickness
    found = viewport.nodes[state.colours(viewport.nodes) != WHITE]
    parents = state.parents(found)
    if viewport.graph.size > MOST_DETAILED and len(found) >= _MOST_TREE_EDGES_FROM_AFAR:
        # Long edges from beyond the stage would hide what is on it.
        is_near = np.isin(parents, viewport.nodes)
        parents, found = parents[is_near], found[is_near]
    on_path = set(pairwise(path))
    for pair in zip(parents.tolist(), found.tolist(), strict=True):
        if pair[0] != NOBODY and pair not in on_path and pair[::-1] not in on_path:
            draw_walked(canvas, viewport, *pair, Stroke(theme.tree, thickness * (0.6 if on_path else 1)))
    for pair in pairwise(path):
        draw_walked(canvas, viewport, *pair, Stroke(theme.path, thickness * 1.5))


def draw_dots(canvas: Canvas, viewport: Viewport, scene: Scene) -> None:
    """Draw the white and the black vertices from afar, where a black one takes its group's colour."""
    theme, nodes = canvas.theme, viewport.nodes
    outline = theme.edge if len(nodes) <= _MOST_OUTLINED_DOTS else None
    diameter = clamp(2.4 * viewport.radius, 2.6 if outline else 1.4, 9)
    spots, colours = viewport.spots.take(nodes, axis=0), scene.state.colours(nodes)
    canvas.dots(spots.compress(colours == WHITE, axis=0), diameter, theme.fills[WHITE], outline)
    is_black = colours == BLACK
    groups = scene.story.groups(scene.state, nodes.compress(is_black))
    spots = spots.compress(is_black, axis=0)
    if groups is None:
        canvas.dots(spots, diameter, theme.fills[BLACK])
        return
    for index, colour in enumerate(theme.groups):
        of_this_colour = groups % len(theme.groups) == index
        canvas.dots(spots.compress(of_this_colour, axis=0), diameter, mix(colour, theme.fills[BLACK], 0.3))


def groups_on_stage(viewport: Viewport, scene: Scene) -> dict[Node, int]:
    """Return the region, component or side of each vertex that has been found."""
    groups = scene.story.groups(scene.state, viewport.nodes)
    if groups is None or scene.claimed is not None:
        return {}
    return {node: group for node, group in zip(viewport.centres, groups.tolist(), strict=True) if group >= 0}


def draw_halo(canvas: Canvas, centre: Point, radius: float, group: int) -> None:
    """Draw one group's halo.

    Every second group is square, so that two sides can be told apart without their colours.
    """
    theme = canvas.theme
    colour, border = theme.group_colour(group), theme.outline if theme.framed else None
    if group % 2:
        side = radius * 1.92
        canvas.rounded(Box.around(centre, side, side), radius * 0.42, colour, border)
    else:
        canvas.disc(centre, radius, colour, border)


def draw_vertices(
    canvas: Canvas, viewport: Viewport, captions: Captions, scene: Scene, groups: dict[Node, int]
) -> None:
    theme, radius = canvas.theme, viewport.radius
    fills_regions = scene.solved and scene.story.has_regions
    for node, centre in viewport.centres.items():
        fill, ink = scene.fill(node, theme), theme.inks[scene.colour(node)]
        if fills_regions and node in groups and scene.colour(node) == BLACK:
            fill, ink = theme.group_colour(groups[node]), theme.inks[WHITE]
        canvas.disc(centre, radius, fill, theme.outline, clamp(radius * 0.06, 1, 2.5))
        if viewport.is_labelled and scene.program and not captions.names_inside:
            box = Box.around(centre, radius * 1.6, radius * 0.8 + 6)
            draw_value(canvas, scene, node, box, ink)
        elif viewport.is_labelled:
            text = _text_inside(viewport, captions, scene, node)
            size = canvas.size_to_fit(text, radius * 0.7 + 5, radius * 1.6, "bold")
            canvas.text(text, centre, size, ink, "bold", CENTRE)
    for node, box in captions.boxes.items():
        _draw_caption(canvas, captions, scene, node, box)
    for text, box in captions.edge_labels.values():
        _draw_on_stage(canvas, text, box, captions.edge_label_size, theme.muted)


def _has_no_times_yet(scene: Scene, node: Node) -> bool:
    return scene.state.recording.is_depth_first and not scene.state.times(node)


def _text_inside(viewport: Viewport, captions: Captions, scene: Scene, node: Node) -> str:
    if captions.names_inside:
        return viewport.graph.names[node]
    if _has_no_times_yet(scene, node):
        return ""
    has_room = viewport.radius >= SMALLEST_WITH_WORDS and 0 < len(scene.d_text(node)) <= 2
    return scene.d_label(node, "d={}" if has_room else "{}")


def _draw_caption(canvas: Canvas, captions: Captions, scene: Scene, node: Node, box: Box) -> None:
    if scene.program and captions.names_inside:
        draw_value(canvas, scene, node, box)
        return
    if captions.names_inside and _has_no_times_yet(scene, node):
        return
    theme, d = canvas.theme, scene.d_label(node, captions.form)
    is_new = node == scene.state.v and scene.state.kind == GRAY
    stands_out = is_new or node in scene.faults
    if captions.are_tags:
        ink = theme.muted if scene.colour(node) == WHITE else theme.tree
        draw_tag(canvas, d, box, theme.accent_ink if stands_out else ink)
        return
    text = d if captions.names_inside else scene.story.puzzle.name(node)
    size = canvas.size_to_fit(text, captions.size, box.w) if captions.names_inside else captions.size
    _draw_on_stage(canvas, text, box, size, theme.accent_ink if stands_out else theme.ink)


def draw_tag(canvas: Canvas, text: str, box: Box, ink: Colour) -> None:
    """Draw a distance in a frame."""
    canvas.rounded(box, 3, mix(canvas.theme.card, ink, 0.12), ink)
    size = canvas.size_to_fit(text, box.h * 0.96, box.w - 2, "bold")
    canvas.text(text, box.centre, size, ink, "bold", CENTRE)


def _draw_on_stage(canvas: Canvas, text: str, box: Box, size: float, colour: Colour) -> None:
    """Draw text over whatever edges pass there."""
    room = min(canvas.width(text, size), box.w)
    canvas.fill(Box.around(box.centre, room, box.h * 0.85), canvas.theme.stage)
    canvas.text(text, box.centre, size, colour, align=CENTRE, room=room)


def beginning(points: list[Point], share: float) -> list[Point]:
    """Return that share of a line."""
    whole, part = divmod(share * (len(points) - 1), 1)
    kept = points[: int(whole) + 1]
    return [*kept, between(kept[-1], points[len(kept)], part)] if len(kept) < len(points) else kept
