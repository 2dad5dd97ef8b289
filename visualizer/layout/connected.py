"""The layout of one connected network, by the method that suits its shape and size."""

import numpy as np

from .crossings import align_with_axes, best_of_many_starts, is_small, untangle
from .network import Network
from .plane import Points, circle, mirror_to_reading_order, rotate_to_landscape, widen
from .spacing import enlarge_if_crowded, remove_overlaps, spread_over_disc
from .stress import all_hops, pivot_hops, pivot_mds, sparse_stress, stress_majorization
from .trees import tree_layout

MOST_FOR_ALL_PAIRS = 1_000

_MOST_ON_A_CIRCLE = 30
_DENSE = 0.8  # the share of all pairs that are joined, above which there is no shape to show
_QUICK_PIVOTS, _QUICK_ROUNDS = 8, 8
_THOROUGH_PIVOTS, _THOROUGH_ROUNDS = 50, 60
_HUGE, _PIVOTS_IF_HUGE = 20_000, 20
_MOST_VERTEX_MOVES = 1_000_000  # vertices × rounds, which bounds the time
_LONG_EDGE = 0.7  # as a share of the spread of the points
_LEAST_ALIGNMENT = 0.5  # 1 where every edge is parallel or at right angles to every other
_GRID_STEPS = 1, 1j, -1, -1j


def connected_layout(network: Network, thorough: bool) -> Points:
    """A thorough layout weighs every pair of vertices, where there are few enough."""
    size, edges = network.size, len(network.tails)
    if edges == size - 1 and (tree := tree_layout(network)) is not None:
        return _make_room(network, tree)
    pairs = size * (size - 1) / 2
    if size <= _MOST_ON_A_CIRCLE and edges > max(size + 1, _DENSE * pairs):
        return widen(circle(size))

    if thorough and is_small(network):
        hops = all_hops(network)
        points = best_of_many_starts(network, hops)
        if (grid := _snap_to_grid(network, points)) is not None:
            return grid
        points = untangle(network, points, hops, movable=np.ones(size, np.bool_))
        points = align_with_axes(network, points)
    else:
        hops = pivot_hops(network, _pivot_count(size, thorough))
        points = pivot_mds(hops)
        if (grid := _snap_to_grid(network, points)) is not None:
            return grid
        if thorough and size <= MOST_FOR_ALL_PAIRS:
            points = stress_majorization(points[None], all_hops(network), _THOROUGH_ROUNDS)[0]
        else:
            rounds = min(_THOROUGH_ROUNDS, _MOST_VERTEX_MOVES // size) if thorough else _QUICK_ROUNDS
            points = sparse_stress(network, points, hops, rounds)
            if size > MOST_FOR_ALL_PAIRS and _is_shapeless(network, points):
                points = spread_over_disc(points)  # its clumps come only from the choice of pivots
        points = rotate_to_landscape(points)
    return mirror_to_reading_order(_make_room(network, widen(points)))


def _pivot_count(size: int, thorough: bool) -> int:
    if not thorough:
        return min(size, _QUICK_PIVOTS)
    return _PIVOTS_IF_HUGE if size > _HUGE else min(size, _THOROUGH_PIVOTS)


def _is_shapeless(network: Network, points: Points) -> bool:
    """Whether edges are not much shorter than the picture is wide, as in a random graph."""
    return bool(np.abs(network.edge_vectors(points)).mean() > _LONG_EDGE * points.std())


def _make_room(network: Network, points: Points) -> Points:
    return remove_overlaps(enlarge_if_crowded(points), rank=-network.degrees)


def _snap_to_grid(network: Network, points: Points) -> Points | None:
    """The layout with every edge horizontal or vertical and 1 long, if it is nearly so."""
    if network.degrees.max() > len(_GRID_STEPS) or len(network.tails) < network.size:
        return None
    # Four times its angle is the same for an edge in any of a grid's four directions.
    alignment = np.exp(4j * np.angle(network.edge_vectors(points))).mean()
    if abs(alignment) < _LEAST_ALIGNMENT:
        return None
    points = points * np.exp(-0.25j * np.angle(alignment))
    order, parents = network.spanning_tree(0)
    quarters = np.rint(np.angle(points[order] - points[parents]) / (np.pi / 2)).astype(np.int64)
    places = [0j] * network.size
    for vertex, parent, quarter in zip(order.tolist(), parents.tolist(), quarters.tolist(), strict=True):
        if parent >= 0:
            places[vertex] = places[parent] + _GRID_STEPS[quarter]
    grid = np.array(places)
    has_overlap = len(set(places)) < network.size
    if has_overlap or (np.abs(network.edge_vectors(grid)) != 1).any():
        return None
    width, height = np.ptp(grid.real), np.ptp(grid.imag)
    second_is_below_first = abs(grid[1].imag) > abs(grid[1].real)
    if height > width or (height == width and second_is_below_first):
        grid *= 1j
    return mirror_to_reading_order(grid)
