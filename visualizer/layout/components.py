"""The automatic layout: each component by itself, and then all of them side by side."""

import numpy as np

from .connected import MOST_FOR_ALL_PAIRS, connected_layout
from .network import GraphLike, Network
from .plane import ASPECT, Floats, Ints, Points, as_rows, lying_flat, room_needed
from .spacing import spaced
from .stress import all_hops, projected, relaxed

_MOST_THOROUGH = 16
_LARGEST_IN_BULK = 48


def automatic(graph: GraphLike) -> Floats:
    """A layout from the edges alone. Edges are about 1 long, or longer where the vertices need the room."""
    network, number = Network.of(graph)
    return as_rows(arranged(network)[number])


def arranged(network: Network) -> Points:
    if not network.size:
        return np.zeros(0, np.complex128)
    # Renumbered so that each component is a run of vertices and a run of edges, the largest first.
    lowest = network.components()
    order = np.lexsort((lowest, -np.bincount(lowest)[lowest]))
    number = order.argsort()
    starts = np.flatnonzero(np.diff(lowest[order], prepend=-1, append=-1))
    sizes = np.diff(starts)
    by_tail = number[network.tails].argsort(kind="stable")
    tails, heads = number[network.tails[by_tail]], number[network.heads[by_tail]]

    def run(first: int, last: int) -> Network:
        low, high = starts[first], starts[last]
        edges = slice(*tails.searchsorted([low, high]))
        return Network(int(high - low), tails[edges] - low, heads[edges] - low)

    points = np.zeros(network.size, np.complex128)
    index, pairs_left = 0, 1.5 * MOST_FOR_ALL_PAIRS**2
    while index < len(sizes) and (size := int(sizes[index])) > 1:
        pairs = size**2 if size <= MOST_FOR_ALL_PAIRS else 0
        thorough = index < _MOST_THOROUGH and pairs <= pairs_left
        pairs_left -= pairs * thorough
        if thorough or size > _LARGEST_IN_BULK:
            after = index + 1
            laid_out = connected_layout(run(index, after), thorough)
        else:
            after = min(int((sizes >= size).sum()), index + 250_000 // pairs)
            laid_out = _in_bulk(run(index, after), size)
        points[starts[index] : starts[after]] = laid_out
        index = after
    packed: Points = spaced(_packed(points, starts), np.arange(network.size))[number]
    return packed


def _in_bulk(network: Network, size: int) -> Points:
    """Many components of one size, in one go."""
    which, tails = np.divmod(network.tails, size)
    hops = all_hops(network.size // size, size, which, tails, network.heads % size)
    return lying_flat(relaxed(projected(hops[:, :: max(1, size // 6)]), hops, rounds=20)).ravel()


def _packed(points: Points, starts: Ints) -> Points:
    """The components on shelves, of the length that suits the picture best."""
    lows = np.minimum.reduceat(as_rows(points), starts[:-1])
    boxes = np.maximum.reduceat(as_rows(points), starts[:-1]) - lows + 1
    shortest = max(boxes[:, 0].max(), np.sqrt(boxes.prod(1).sum() * ASPECT))
    attempts = [
        _shelved(boxes, length) for length in shortest * np.linspace(1, 1.7, 8 if len(boxes) < 1_000 else 1)
    ]
    corners = min(attempts, key=lambda corners: float(room_needed(*(corners + boxes - 1).max(0))))
    moved: Points = points + np.repeat((corners - lows) @ [1, 1j], np.diff(starts))
    return moved


def _shelved(boxes: Floats, length: float) -> Floats:
    """The corner of each box. Beside a tall box, low ones are stacked in columns."""
    corners = []
    top = bottom = left = right = y = 0.0
    order = (-boxes[:, 1].round(3)).argsort(kind="stable")
    for width, height in boxes[order].tolist():
        if y + height > bottom + 1e-3 or left + width > length:
            left, y = right, top
            if left + width > length:
                top, y, left, right = bottom, bottom, 0.0, 0.0
        corners.append((left, y))
        y += height
        right, bottom = max(right, left + width), max(bottom, y)
    return np.array(corners)[order.argsort()]
