"""Finds a free place beside each vertex for its caption."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from visualizer.drawing.box import Box, Point
from visualizer.drawing.collisions import TakenSpace
from visualizer.drawing.views.view import Nodes

from .arrangement import Arrangement

_BINS = 16
_SIDES: list[Point] = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)]
_DISLIKE = np.array([0, 0, 0.25, 0.25, 0.35, 0.35, 0.4, 0.7])  # the top left has the u and v badges
_ANGLES = np.array([math.atan2(y, x) for x, y in _SIDES])
# How much an edge that leaves in each direction is in the way of each side.
_IN_THE_WAY = 2 * np.maximum(0, np.cos(np.arange(_BINS)[:, None] * math.tau / _BINS - _ANGLES)) ** 6


class Style(NamedTuple):
    form: str  # of d
    widest: float
    clearance: float  # from the centres of other vertices, in radii
    sides: int  # how many of the emptiest are tried


# From the roomiest to the tightest. The first that leaves no caption out is the one to use.
STYLES = Style("d = {}", 340, 1.3, 3), Style("d={}", 340, 0.85, 8), Style("{}", 170, 0.85, 8)


def free_sides(arrangement: Arrangement, nodes: Nodes, edges: Nodes) -> dict[int, list[Point]]:
    """For each of those nodes, its sides from the emptiest to the most crowded by those edges."""
    points = arrangement.points
    row = np.full(len(points), len(nodes))
    row[nodes] = np.arange(len(nodes))
    edges = edges[edges[:, 0] != edges[:, 1]]
    along = points[edges[:, 1]] - points[edges[:, 0]]
    bins = np.round(np.arctan2(along[:, 1], along[:, 0]) / math.tau * _BINS).astype(int)
    taken = np.zeros((len(nodes) + 1, _BINS))
    taken[row[edges[:, 0]], bins % _BINS] = taken[row[edges[:, 1]], (bins + _BINS // 2) % _BINS] = 1
    costs = taken[:-1] @ _IN_THE_WAY + _DISLIKE
    costs[:, 0] += 0.1 * (points[nodes, 1] > arrangement.bounds.cy)  # outwards, where there is a choice
    order = costs.argsort(1, kind="stable").tolist()
    return {node: [_SIDES[index] for index in best] for node, best in zip(nodes.tolist(), order, strict=True)}


def clear_of_loop(sides: list[Point]) -> list[Point]:
    """The sides that are left when a self-loop has taken the first."""
    loop = sides[0]
    return [side for side in sides if side[0] * loop[0] + side[1] * loop[1] <= 0]


def beside(centre: Point, side: Point, clear: float, size: Point) -> Box:
    # A caption at a corner is tucked in, or it would seem as near to the next vertex as to its own.
    across, down = (0.35 * clear, 0.85 * clear) if all(side) else (clear, clear)
    return Box.around(
        (centre[0] + side[0] * (across + size[0] / 2), centre[1] + side[1] * (down + size[1] / 2)), *size
    )


def place(
    spots: Mapping[int, Point],
    sides: Mapping[int, list[Point]],
    sizes: Mapping[int, Point],
    radius: float,
    style: Style,
    stage: Box,
) -> dict[int, Box]:
    """A caption that would crowd a vertex or cover another caption on every side is left out."""
    clear = 2 * radius * style.clearance
    space = TakenSpace(stage, (Box.around(spot, clear, clear) for spot in spots.values()))
    own = {node: index for index, node in enumerate(spots)}
    placed = {}
    for node, size in sizes.items():
        for side in sides[node][: style.sides]:
            box = beside(spots[node], side, radius * 1.2 + 2, size)
            if space.claim(box, may_touch=own[node]):
                placed[node] = box
                break
    return placed
