"""How a maze tells apart the regions of its starts, its components and its two sides."""

import numpy as np

from visualizer.drawing.box import Box, clamp
from visualizer.drawing.canvas import Canvas, Symbol
from visualizer.drawing.theme import Colour
from visualizer.drawing.views.squares import SquareView
from visualizer.drawing.views.view import Nodes
from visualizer.search.arrays import Ints

from .rules import Maze

_FRAME = 0.095  # of a tile's side


def _draw_frame(canvas: Canvas, colour: Colour) -> None:
    side = canvas.box.w
    canvas.cell("square", canvas.box.centre, side, None, colour, max(2, round(side * _FRAME)))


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
