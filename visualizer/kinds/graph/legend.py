"""What a graph's picture adds to the legend of the three colours."""

from collections.abc import Iterator
from functools import partial

from visualizer.drawing.box import Box, Point
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.views.view import LegendEntry
from visualizer.i18n import tr

from .arrangement import Arrangement
from .badges import BadgeWords
from .captions import Captions
from .edge_drawing import Stroke, draw_stroke, stroke_of
from .edge_kinds import EdgeKind
from .rows import RowsByDistance
from .vertex_drawing import draw_halo, draw_tag


def text_entries(captions: Captions, words: BadgeWords) -> Iterator[LegendEntry]:
    if captions.are_tags:
        yield LegendEntry(tr("distance d"), _draw_tag_sample)
    yield LegendEntry(tr("in a circle: name") if captions.names_inside else tr("in a circle: d"))
    if words.for_u_and_v:
        yield LegendEntry(tr("current, neighbour: the code's u, v"))


def group_entries(scene: Scene) -> Iterator[LegendEntry]:
    texts = scene.story.group_legend()
    return (LegendEntry(text, partial(_draw_group_sample, group)) for group, text in enumerate(texts))


def edge_entries(arrangement: Arrangement) -> Iterator[LegendEntry]:
    present = arrangement.kinds_present if isinstance(arrangement, RowsByDistance) else {EdgeKind.TREE}
    for kind in EdgeKind:
        if kind in present:
            yield LegendEntry(str(kind.value), partial(_draw_edge_sample, kind), 30)


def _draw_tag_sample(canvas: Canvas, centre: Point) -> None:
    draw_tag(canvas, "d", Box.around(centre, 17, 15), canvas.theme.tree)


def _draw_group_sample(group: int, canvas: Canvas, centre: Point) -> None:
    draw_halo(canvas, centre, 8, group)


def _draw_edge_sample(kind: EdgeKind, canvas: Canvas, centre: Point) -> None:
    theme, (x, y) = canvas.theme, centre
    stroke = Stroke(theme.tree, 4) if kind is EdgeKind.TREE else stroke_of(kind, theme, Stroke(theme.edge, 2))
    draw_stroke(canvas, [(x - 15, y), (x + 15, y)], stroke)
