"""The automatic layout: each component by the method that suits it, and then all of them side by side."""

import numpy as np

from .crossings import (
    align_with_axes,
    best_of_many_starts,
    enlarge_if_crowded,
    is_small,
    remove_overlaps,
    spread_over_disc,
    untangle,
)
from .network import (
    ASPECT,
    Floats,
    GraphLike,
    Ints,
    Network,
    Points,
    as_points,
    as_rows,
    circle,
    mirror_to_reading_order,
    room_needed,
    rotate_to_landscape,
    widen,
)
from .stress import all_hops, all_pairs_hops, pivot_hops, pivot_mds, sparse_stress, stress_majorization
from .trees import tree_layout

MOST_FOR_ALL_PAIRS = 1_000
# Only the largest components get the slow, thorough layout, and only up to this many pairs of vertices.
_MOST_THOROUGH_COMPONENTS = 16
_MOST_THOROUGH_PAIRS = 1.5 * MOST_FOR_ALL_PAIRS**2
# The small ones are laid out in batches of one size.
_LARGEST_IN_A_BATCH = 48
_PAIRS_IN_A_BATCH = 250_000
_PIVOTS_IN_A_BATCH = 6
# Several lengths of shelf are tried, unless there are very many components.
_SHELF_LENGTHS, _LONGEST_SHELF = 8, 1.7
_MANY_COMPONENTS = 1_000
_ROUNDING_ERROR = 1e-3

_MOST_ON_A_CIRCLE = 30
_DENSE = 0.8  # the share of all pairs that are joined, above which there is no shape to show
_QUICK_PIVOTS, _QUICK_ROUNDS = 8, 8
_THOROUGH_PIVOTS, _THOROUGH_ROUNDS = 50, 60
_HUGE, _PIVOTS_IF_HUGE = 20_000, 20
_MOST_VERTEX_MOVES = 1_000_000  # vertices × rounds, which bounds the time
_LONG_EDGE = 0.7  # as a share of the spread of the points
_LEAST_ALIGNMENT = 0.5  # 1 where every edge is parallel or at right angles to every other
_GRID_STEPS = 1, 1j, -1, -1j


def automatic(graph: GraphLike) -> Floats:
    """Return a layout from the edges alone.

    Edges are about 1 long, or longer where the vertices need the room.
    """
    network, number = Network.of(graph)
    return as_rows(network_layout(network)[number])


def network_layout(network: Network) -> Points:
    if not network.size:
        return np.zeros(0, np.complex128)
    # Renumbered so that each component is a run of vertices and a run of edges, the largest first.
    component = network.components()
    component_size = np.bincount(component)[component]
    order = np.lexsort((component, -component_size))
    number = order.argsort()
    starts = np.flatnonzero(np.diff(component[order], prepend=-1, append=-1))
    by_tail = number[network.tails].argsort(kind="stable")
    renumbered = Network(network.size, number[network.tails[by_tail]], number[network.heads[by_tail]])

    points = _pack(_lay_out_each(renumbered, starts), starts)
    in_first_numbering: Points = remove_overlaps(points, rank=np.arange(network.size))[number]
    return in_first_numbering


def _lay_out_each(network: Network, starts: Ints) -> Points:
    """Lay out each component.

    Component i is the vertices from `starts[i]` up to `starts[i + 1]`. Edges are sorted by tail.
    """

    def components(first: int, stop: int) -> Network:
        low, high = starts[first], starts[stop]
        edges = slice(*network.tails.searchsorted([low, high]))
        return Network(int(high - low), network.tails[edges] - low, network.heads[edges] - low)

    sizes = np.diff(starts)
    points = np.zeros(network.size, np.complex128)
    index, pairs_left = 0, _MOST_THOROUGH_PAIRS
    while index < len(sizes) and sizes[index] > 1:
        size = int(sizes[index])
        pairs = size**2 if size <= MOST_FOR_ALL_PAIRS else 0
        thorough = index < _MOST_THOROUGH_COMPONENTS and pairs <= pairs_left
        if thorough:
            pairs_left -= pairs
        if thorough or size > _LARGEST_IN_A_BATCH:
            stop = index + 1
            laid_out = connected_layout(components(index, stop), thorough)
        else:
            first_smaller = int((sizes >= size).sum())
            stop = min(first_smaller, index + _PAIRS_IN_A_BATCH // pairs)
            laid_out = _lay_out_batch(components(index, stop), size)
        points[starts[index] : starts[stop]] = laid_out
        index = stop
    return points


def _lay_out_batch(network: Network, size: int) -> Points:
    """Lay out many components of one size, in one go."""
    component, tails = np.divmod(network.tails, size)
    hops = all_pairs_hops(network.size // size, size, component, tails, network.heads % size)
    from_pivots = hops[:, :: max(1, size // _PIVOTS_IN_A_BATCH)]
    points = stress_majorization(pivot_mds(from_pivots), hops, rounds=20)
    return rotate_to_landscape(points).ravel()


def _pack(points: Points, starts: Ints) -> Points:
    """Pack the components on shelves, of the length that suits the picture best."""
    lows = np.minimum.reduceat(as_rows(points), starts[:-1])
    boxes = np.maximum.reduceat(as_rows(points), starts[:-1]) - lows + 1
    area = boxes.prod(1).sum()
    shortest = max(boxes[:, 0].max(), np.sqrt(area * ASPECT))
    tries = _SHELF_LENGTHS if len(boxes) < _MANY_COMPONENTS else 1
    attempts = [_shelf_packing(boxes, length) for length in shortest * np.linspace(1, _LONGEST_SHELF, tries)]

    def room(corners: Floats) -> float:
        width, height = (corners + boxes - 1).max(0)
        return float(room_needed(width, height))

    shifts = as_points(min(attempts, key=room) - lows)
    moved: Points = points + np.repeat(shifts, np.diff(starts))
    return moved


def _shelf_packing(boxes: Floats, length: float) -> Floats:
    """Return the corner of each box. Beside a tall box, low ones are stacked in columns."""
    corners = []
    top = bottom = 0.0  # of the shelf
    left = right = y = 0.0  # of the column, and where its next box goes
    tallest_first = (-boxes[:, 1].round(3)).argsort(kind="stable")
    for width, height in boxes[tallest_first].tolist():
        fits_column = y + height <= bottom + _ROUNDING_ERROR and left + width <= length
        if not fits_column:
            left, y = right, top
        if left + width > length:  # a new shelf
            top = y = bottom
            left = right = 0.0
        corners.append((left, y))
        y += height
        right, bottom = max(right, left + width), max(bottom, y)
    return np.array(corners)[tallest_first.argsort()]


def connected_layout(network: Network, thorough: bool) -> Points:
    """Lay out a connected network.

    A thorough layout weighs every pair of vertices, where there are few enough.
    """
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
    """Return the layout with every edge horizontal or vertical and 1 long, if it is nearly so."""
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
