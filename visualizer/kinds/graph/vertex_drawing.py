"""Draws a graph's vertices with their groups and captions, and the labels of its edges."""

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import CENTRE, Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import Colour, mix
from visualizer.drawing.values import draw_value
from visualizer.search.events import BLACK, GRAY, WHITE, Node

from .captions import SMALLEST_WITH_WORDS, Captions
from .sight import Sight

_MOST_OUTLINED_DOTS = 20_000


def draw_dots(canvas: Canvas, sight: Sight, scene: Scene) -> None:
    """The white and the black vertices from afar, where a black one takes its group's colour."""
    theme, nodes = canvas.theme, sight.nodes
    outline = theme.edge if len(nodes) <= _MOST_OUTLINED_DOTS else None
    diameter = clamp(2.4 * sight.radius, 2.6 if outline else 1.4, 9)
    spots, colours = sight.spots.take(nodes, axis=0), scene.state.colours(nodes)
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


def draw_halos(canvas: Canvas, sight: Sight, scene: Scene) -> None:
    """The colour of its region, component or side around each vertex that has been found."""
    groups = scene.story.groups(scene.state, sight.nodes)
    if groups is None or scene.claimed is not None:
        return
    for centre, group in zip(sight.centres.values(), groups.tolist(), strict=True):
        if group >= 0:
            draw_halo(canvas, centre, sight.outer_radius, group)


def draw_halo(canvas: Canvas, centre: Point, radius: float, group: int) -> None:
    """Every second group is square, so that two sides can be told apart without their colours."""
    theme = canvas.theme
    colour, border = theme.group_colour(group), theme.outline if theme.framed else None
    if group % 2:
        side = radius * 1.92
        canvas.rounded(Box.around(centre, side, side), radius * 0.42, colour, border)
    else:
        canvas.disc(centre, radius, colour, border)


def draw_vertices(canvas: Canvas, sight: Sight, captions: Captions, scene: Scene) -> None:
    theme, radius = canvas.theme, sight.radius
    regions = _final_regions(sight, scene)
    for node, centre in sight.centres.items():
        fill, ink = scene.fill(node, theme), theme.inks[scene.colour(node)]
        if node in regions:
            fill, ink = theme.group_colour(regions[node]), theme.inks[WHITE]
        canvas.disc(centre, radius, fill, theme.outline, clamp(radius * 0.06, 1, 2.5))
        if sight.is_labelled and scene.program and not captions.names_inside:
            box = Box.around(centre, radius * 1.6, radius * 0.8 + 6)
            draw_value(canvas, scene, node, box, ink)
        elif sight.is_labelled:
            text = _text_inside(sight, captions, scene, node)
            size = canvas.size_to_fit(text, radius * 0.7 + 5, radius * 1.6, "bold")
            canvas.text(text, centre, size, ink, "bold", CENTRE)
    for node, box in captions.boxes.items():
        _draw_caption(canvas, captions, scene, node, box)
    for text, box in captions.edge_labels.values():
        _draw_on_stage(canvas, text, box, captions.edge_label_size, theme.muted)


def _final_regions(sight: Sight, scene: Scene) -> dict[Node, int]:
    """Return the region of each black vertex, once a search from several starts is over."""
    if not (scene.solved and scene.story.has_regions) or scene.claimed is not None:
        return {}
    black = sight.nodes[scene.state.colours(sight.nodes) == BLACK]
    groups = scene.story.groups(scene.state, black)
    return {} if groups is None else dict(zip(black.tolist(), groups.tolist(), strict=True))


def _has_no_times_yet(scene: Scene, node: Node) -> bool:
    return scene.state.recording.is_depth_first and not scene.state.times(node)


def _text_inside(sight: Sight, captions: Captions, scene: Scene, node: Node) -> str:
    if captions.names_inside:
        return sight.graph.names[node]
    if _has_no_times_yet(scene, node):
        return ""
    has_room = sight.radius >= SMALLEST_WITH_WORDS and 0 < len(scene.d_text(node)) <= 2
    return scene.d_label(node, "d={}" if has_room else "{}")


def _draw_caption(canvas: Canvas, captions: Captions, scene: Scene, node: Node, box: Box) -> None:
    if scene.program and captions.names_inside:
        draw_value(canvas, scene, node, box)
        return
    if captions.names_inside and _has_no_times_yet(scene, node):
        return
    theme, d = canvas.theme, scene.d_label(node, captions.style.form)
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
    """A distance in a frame."""
    canvas.rounded(box, 3, mix(canvas.theme.card, ink, 0.12), ink)
    size = canvas.size_to_fit(text, box.h * 0.96, box.w - 2, "bold")
    canvas.text(text, box.centre, size, ink, "bold", CENTRE)


def _draw_on_stage(canvas: Canvas, text: str, box: Box, size: float, colour: Colour) -> None:
    """Text over whatever edges pass there."""
    room = min(canvas.width(text, size), box.w)
    canvas.fill(Box.around(box.centre, room, box.h * 0.85), canvas.theme.stage)
    canvas.text(text, box.centre, size, colour, align=CENTRE, room=room)
