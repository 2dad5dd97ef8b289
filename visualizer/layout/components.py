"""The automatic layout: each component by itself, and then all of them side by side."""

import numpy as np

from .connected import MOST_FOR_ALL_PAIRS, connected_layout
from .network import GraphLike, Network
from .plane import ASPECT, Floats, Ints, Points, as_points, as_rows, room_needed, rotate_to_landscape
from .spacing import remove_overlaps
from .stress import all_pairs_hops, pivot_mds, stress_majorization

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


def automatic(graph: GraphLike) -> Floats:
    """A layout from the edges alone. Edges are about 1 long, or longer where the vertices need the room."""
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
    """Component i is the vertices from `starts[i]` up to `starts[i + 1]`. Edges are sorted by tail."""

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
    """Many components of one size, in one go."""
    component, tails = np.divmod(network.tails, size)
    hops = all_pairs_hops(network.size // size, size, component, tails, network.heads % size)
    from_pivots = hops[:, :: max(1, size // _PIVOTS_IN_A_BATCH)]
    points = stress_majorization(pivot_mds(from_pivots), hops, rounds=20)
    return rotate_to_landscape(points).ravel()


def _pack(points: Points, starts: Ints) -> Points:
    """The components on shelves, of the length that suits the picture best."""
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
    """The corner of each box. Beside a tall box, low ones are stacked in columns."""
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
