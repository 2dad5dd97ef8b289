"""Layouts in which distances on the page follow distances in the graph.

The dense functions take a stack of layouts at once, so that thousands of small ones cost few calls.
"""

import numpy as np
from numpy.typing import NDArray

from .network import Ints, Network, Points, random_points

Hops = NDArray[np.float32]

_TINY = 1e-6
_JITTER = 0.05


def all_hops(network: Network) -> Hops:
    """Return the distance between every two vertices, as a stack of one matrix."""
    return all_pairs_hops(1, network.size, 0, network.tails, network.heads)


def all_pairs_hops(count: int, size: int, which: Ints | int, tails: Ints, heads: Ints) -> Hops:
    """Run Floyd-Warshall in `count` networks of one size. `which` gives each edge's network."""
    hops = np.full((count, size, size), size, np.int16)
    hops[which, tails, heads] = hops[which, heads, tails] = 1
    hops[:, np.arange(size), np.arange(size)] = 0
    for via in range(size):
        np.minimum(hops, hops[:, :, via, None] + hops[:, None, via], out=hops)
    return hops.astype(np.float32)


def pivot_mds(hops: Hops) -> Points:
    """Lay out by pivot MDS (Brandes and Pich): the flat view that best shows the distances from a
    few pivots.
    """
    squares = np.square(hops, dtype=np.float64)
    squares -= squares.mean(-1, keepdims=True)
    squares -= squares.mean(-2, keepdims=True)
    eigenvalues, eigenvectors = np.linalg.eigh(squares @ squares.mT)
    two_largest = np.abs(eigenvalues[..., None, -2:]) + _TINY
    projection = squares.mT @ (eigenvectors[..., -2:] / two_largest**0.25)
    points = projection[..., 1] + 1j * projection[..., 0]
    radius = hops.max((-1, -2))[..., None] / 2
    points *= radius / np.abs(points).max(-1, keepdims=True)
    # Vertices with the same neighbours land on one spot, where nothing would tell them which way to part.
    jittered: Points = points + _JITTER * random_points(hops.shape[-1], seed=0)
    return jittered


def stress_majorization(points: Points, hops: Hops, rounds: int) -> Points:
    """Improve a layout by stress majorization (Gansner, Koren and North) over all pairs of vertices."""
    size = hops.shape[-1]
    nearness = np.divide(1, hops, out=np.zeros_like(hops), where=hops > 0)
    weights = np.square(nearness, dtype=np.float64)
    laplacian = np.eye(size) * weights.sum(-1, keepdims=True) - weights
    inverse = np.linalg.inv(laplacian + 1 / size).astype(np.float32)
    now = points.astype(np.complex64)[..., None]
    for _ in range(rounds):
        push = np.abs(now - now.mT)
        np.divide(nearness, np.maximum(push, _TINY, out=push), out=push)
        xy = now.view(np.float32)
        right_side = xy * push.sum(-1, keepdims=True) - push @ xy
        now = (inverse @ right_side).view(np.complex64)
    return now[..., 0].astype(np.complex128)


def pivot_hops(network: Network, pivots: int) -> Hops:
    """Return the distances from a few vertices, each far from the ones before it."""
    hops = np.empty((pivots, network.size), np.float32)
    nearest = np.full(network.size, np.inf)
    for row, draw in zip(hops, np.random.RandomState(0).random_sample(pivots), strict=True):
        pivot = nearest.argmax()
        # In a small-world graph the farthest are leaves, which say little of its core. So pick at random.
        if nearest[pivot] < np.inf and hops[0].max() < 2 * np.log2(network.size):
            cumulative = nearest.cumsum()
            pivot = cumulative.searchsorted(draw * cumulative[-1], "right")
        row[:] = network.hops(int(pivot))
        nearest = np.minimum(nearest, row)
    return hops


def sparse_stress(network: Network, points: Points, hops: Hops, rounds: int) -> Points:
    """Improve a layout by sparse stress (Ortmann, Klimenta and Brandes): only the edges and the
    pivots pull.
    """
    pivots, region = hops.argmin(1), hops.argmin(0)
    weights = np.zeros_like(hops)
    for pivot, row in enumerate(hops):
        # A pivot stands in for the vertices of its region that are at most half as far from it.
        stands_for = np.sort(row[region == pivot]).searchsorted(row / 2, "right")
        np.divide(stands_for, row**2, out=weights[pivot], where=row > 0)
    weighted_hops = weights * hops
    total_weight = weights.sum(0) + network.degrees
    for _ in range(rounds):
        now = points.astype(np.complex64)
        away = now - now[pivots, None]
        away *= weighted_hops / (np.abs(away) + _TINY) - weights
        edges = network.edge_vectors(points)
        slack = edges / (np.abs(edges) + _TINY) - edges
        points = points + (away.sum(0) + network.sum_at_vertices(slack, -slack)) / total_weight
    return points
