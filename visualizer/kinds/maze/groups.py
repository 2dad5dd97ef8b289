"""How a maze tells apart the regions of its starts, its components and its two sides."""

from functools import partial

import numpy as np

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import Canvas, Symbol
from visualizer.drawing.theme import Colour
from visualizer.drawing.views.grid import ORIGIN
from visualizer.drawing.views.squares import BLOCKED, SquareView
from visualizer.drawing.views.view import LegendEntry, Nodes
from visualizer.search.arrays import Ints
from visualizer.search.events import BLACK
from visualizer.search.state import State
from visualizer.teaching.story import AnyStory

from .rules import Maze

_FRAME = 0.095  # of a tile's side


def _draw_frame(canvas: Canvas, colour: Colour) -> None:
    side = canvas.box.w
    canvas.cell("square", canvas.box.centre, side, None, colour, max(2, round(side * _FRAME)))


def _draw_sample(group: int, canvas: Canvas, centre: Point) -> None:
    canvas.rounded(Box.around(centre, 15, 15), 3, canvas.theme.group_colour(group))


def legend_entries(story: AnyStory) -> list[LegendEntry]:
    return [
        LegendEntry(text, partial(_draw_sample, group)) for group, text in enumerate(story.group_legend())
    ]


def draw_tints(canvas: Canvas, view: SquareView[Maze], state: State, cells: Nodes, groups: Ints) -> None:
    """Where cells are too small for a frame, each finished one takes its group's colour."""
    theme, colours = canvas.theme, state.colours(cells)
    tints = BLOCKED + 1 + groups % len(theme.groups)
    codes = np.where(colours == BLACK, tints, colours | view.walls[cells]).astype(np.uint8)
    bounds = view.bounds_of(ORIGIN, *view.in_sight(ORIGIN))
    view.raster(canvas, codes, [*theme.fills, theme.wall, *theme.groups], bounds)


def draw_frames(canvas: Canvas, view: SquareView[Maze], cells: Nodes, groups: Ints) -> None:
    """A frame in its group's colour round each found cell, which keeps its gray or black."""
    colours, is_found = canvas.theme.groups, groups >= 0
    width = view.tile(colours[0]).width
    frames = [Symbol(_draw_frame, (colour,), width) for colour in colours]
    centres = view.on_page(view.worlds(cells[is_found]))
    canvas.place_many(frames, (groups[is_found] % len(colours)).tolist(), centres)


def draw_borders(canvas: Canvas, view: SquareView[Maze], cells: Nodes, groups: Ints) -> None:
    """A line wherever two regions meet, so that they are told apart without colour too."""
    zoom = view.camera.shot.zoom
    thickness = clamp(zoom * 0.12, 2, 6)
    upright = np.s_[:, :-1], np.s_[:, 1:], (thickness, zoom + thickness)
    level = np.s_[:-1], np.s_[1:], (zoom + thickness, thickness)
    for here, beside, size in (upright, level):
        both_found = (groups[here] >= 0) & (groups[beside] >= 0)
        meet = both_found & (groups[here] != groups[beside])
        middles = (view.worlds(cells[here][meet]) + view.worlds(cells[beside][meet])) / 2
        for middle in view.on_page(middles).tolist():
            canvas.fill(Box.around(middle, *size), canvas.theme.ink)
