"""The sides of a vertex: which are free of edges, and where a label on one of them goes."""

import math

import numpy as np

from visualizer.drawing.box import Box, Point
from visualizer.drawing.views.view import Nodes

from .arrangement import Arrangement

UP: Point = 0, -1

_COUNT = 16
_ANGLES = np.arange(_COUNT) * math.tau / _COUNT  # clockwise from the right
ALL: list[Point] = [(round(math.cos(angle), 6), round(math.sin(angle), 6)) for angle in _ANGLES]
_BELOW, _ABOVE = _COUNT // 4, 3 * _COUNT // 4
# A label reads best above or below its vertex, then beside it, then at a corner.
_DISLIKE = np.tile([0.25, 0.5, 0.35, 0.45, 0, 0.45, 0.35, 0.5], 2)
# How much an edge that leaves in each direction is in the way of each side.
_IN_THE_WAY = 2 * np.maximum(0, np.cos(_ANGLES[:, None] - _ANGLES)) ** 6
_MAIN_DIRECTIONS = set(ALL[::2])


def by_emptiness(arrangement: Arrangement, nodes: Nodes, edges: Nodes) -> dict[int, list[Point]]:
    """For each of those nodes, its sides from the emptiest to the most crowded by those edges."""
    points = arrangement.points
    row = np.full(len(points), len(nodes))  # one more row takes the nodes that were not asked for
    row[nodes] = np.arange(len(nodes))
    tails, heads = edges[edges[:, 0] != edges[:, 1]].T
    along = points[heads] - points[tails]
    leaving = np.round(np.arctan2(along[:, 1], along[:, 0]) / math.tau * _COUNT).astype(int)
    has_edge = np.zeros((len(nodes) + 1, _COUNT))
    has_edge[row[tails], leaving % _COUNT] = 1
    has_edge[row[heads], (leaving + _COUNT // 2) % _COUNT] = 1
    costs = has_edge[:-1] @ _IN_THE_WAY + _DISLIKE
    is_low = points[nodes, 1] > arrangement.bounds.cy
    costs[:, _ABOVE] += 0.1 * is_low  # outwards, where there is a choice
    costs[:, _BELOW] += 0.1 * ~is_low
    order = costs.argsort(1, kind="stable").tolist()
    return {node: [ALL[side] for side in best] for node, best in zip(nodes.tolist(), order, strict=True)}


def main_ones(sides: list[Point]) -> list[Point]:
    """The four sides and the four corners."""
    return [side for side in sides if side in _MAIN_DIRECTIONS]


def text_beside(centre: Point, side: Point, clear: float, size: Point) -> Box:
    """Where a line of text goes on one of the main sides, at least `clear` from the centre."""
    # At a corner it is tucked in, or it would seem as near to the next vertex as to its own.
    across, down = (0.35 * clear, 0.92 * clear) if all(side) else (clear, clear)
    right, below = ((part > 0) - (part < 0) for part in side)
    middle = centre[0] + right * (across + size[0] / 2), centre[1] + below * (down + size[1] / 2)
    return Box.around(middle, *size)


def box_beside(centre: Point, side: Point, clear: float, size: Point) -> Box:
    """Where a small box goes on any side, at least `clear` from the centre."""
    reach = clear + abs(side[0]) * size[0] / 2 + abs(side[1]) * size[1] / 2
    return Box.around((centre[0] + side[0] * reach, centre[1] + side[1] * reach), *size)
