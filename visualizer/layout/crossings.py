"""Improves a layout by reducing crossings, crowding, overlaps, and vertices on others' edges."""

import math

import numpy as np

from .network import (
    GAP,
    Floats,
    Ints,
    Mask,
    Network,
    Points,
    circle,
    random_points,
    room_needed,
    rotate_to_landscape,
)
from .stress import Hops, pivot_mds, stress_majorization

MOST_VERTICES, MOST_EDGES = 50, 120

_VERTEX_GAP = 0.75  # between two vertices
_EDGE_GAP = 0.35  # between a vertex and an edge that passes it
_CROSSING_COST, _CROWDING_COST = 0.3, 6
_STARTS = 20
_MOVES_TRIED, _LONGEST_MOVE = 28, 1.6
_LEAST_PRIORITY = 0.02  # of a vertex that is still worth moving
_SHARPNESS = 32  # the higher, the nearer to an axis an edge must be to count as aligned
_ALIGNMENT_BONUS = 0.3  # the share of the room that a layout is forgiven if all its edges are aligned

_AROUND = [GAP * complex(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
_SHARE_WITH_ROOM = 0.9
_SCALE_STEP = 1.25
_REACH_GROWTH = 1.03  # of how far from its own place a vertex looks for a free one


def is_small(network: Network) -> bool:
    return network.size <= MOST_VERTICES and len(network.tails) <= MOST_EDGES


def best_of_many_starts(network: Network, hops: Hops) -> Points:
    """Return the best of several attempts at a connected network."""
    starts = random_points((_STARTS, network.size), seed=1)
    starts[0], starts[1] = pivot_mds(hops[0]), circle(network.size)
    attempts = stress_majorization(starts, hops, rounds=80)
    attempts /= np.abs(network.edge_vectors(attempts)).mean(1, keepdims=True)
    costs, _ = _costs(network, attempts, hops)
    best: Points = attempts[costs.argmin()]
    return best


def untangle(network: Network, points: Points, hops: Hops, movable: Mask) -> Points:
    """Untangle by local search: one costly vertex at a time moves to the best of some places nearby."""
    moves = random_points(_MOVES_TRIED, seed=2) * np.linspace(0, _LONGEST_MOVE, _MOVES_TRIED)
    _, (vertex_cost,) = _costs(network, points[None], hops)
    times_tried = np.zeros(network.size)
    for turn in range(2 * network.size):
        priority = np.sqrt(vertex_cost) * movable / (1 + times_tried) ** 2
        if priority.max() < _LEAST_PRIORITY:
            break
        vertex = priority.argmax()
        times_tried[vertex] += 1
        attempts = np.tile(points, (_MOVES_TRIED, 1))
        attempts[:, vertex] += moves * np.exp(1j * turn)
        costs, vertex_costs = _costs(network, attempts, hops)
        best = costs.argmin()
        points, vertex_cost = attempts[best], vertex_costs[best]
    return points


def _costs(network: Network, layouts: Points, hops: Hops) -> tuple[Floats, Floats]:
    """Return the cost of each layout, and each vertex's share of its crossings and crowding."""
    tails, heads, edges = network.tails, network.heads, np.arange(len(network.tails))
    points = layouts.astype(np.complex64)
    incidence = np.zeros((len(edges), network.size), np.float32)
    incidence[edges, tails] = incidence[edges, heads] = 1

    apart = np.abs(points[:, :, None] - points[:, None])
    stress = np.square((apart - hops) / np.maximum(hops, 1)).sum((1, 2)) / 2
    near_vertices = _closeness(apart, _VERTEX_GAP).sum(2) - 1  # without the vertex itself

    # Every vertex in each edge's own coordinates: along the edge from its tail, and to one side.
    span = (points[:, heads] - points[:, tails])[:, :, None]
    length = np.abs(span) + 1e-6
    local = (points[:, None] - points[:, tails, None]) * (span.conj() / length)
    nearest_on_edge = np.minimum(np.maximum(local.real, 0), length)
    near_edges = _closeness(np.abs(local - nearest_on_edge), _EDGE_GAP) * (1 - incidence)
    # Two edges cross if each has its ends on opposite sides of the other.
    side = np.sign(local.imag * (1 - incidence)).astype(np.int8)
    straddles = side[:, :, tails] * side[:, :, heads] < 0
    crossings = (straddles & straddles.mT).sum(2, dtype=np.float32)

    edge_costs = _CROWDING_COST * near_edges.sum(2) + _CROSSING_COST * crossings
    vertex_costs = _CROWDING_COST * (near_vertices + near_edges.sum(1)) + edge_costs @ incidence / 4
    return stress + vertex_costs.sum(1), vertex_costs


def _closeness(distance: Floats, gap: float) -> Floats:
    """Return 1 at no distance, falling to 0 at the gap and beyond."""
    return np.square(np.maximum(1 - distance / gap, 0))


def align_with_axes(network: Network, points: Points) -> Points:
    """Rotate the layout to fill a wide picture, with edges horizontal or vertical where they can be."""
    points = rotate_to_landscape(points)
    edge_angles = np.angle(network.edge_vectors(points))
    rotations = np.concatenate([[0], edge_angles, edge_angles + np.pi / 2])[:, None]
    rotated = points * np.exp(-1j * rotations)
    width, height = np.ptp(rotated.real, axis=1), np.ptp(rotated.imag, axis=1)
    aligned_share = (np.cos(2 * (edge_angles - rotations)) ** _SHARPNESS).mean(1)
    costs = room_needed(width, height) * (1 - _ALIGNMENT_BONUS * aligned_share)
    best: Points = rotated[costs.argmin()]
    return best


def enlarge_if_crowded(points: Points) -> Points:
    """Enlarge the layout until most vertices have room, but to no more than their number calls for."""
    count, scale = len(points), 1.0
    widest_spread = max(0.4 * math.sqrt(count), min(count / 12, 25))  # what a disc needs, or a short line
    largest_scale = widest_spread / points.std()
    while scale < largest_scale:
        occupied_cells = len(np.unique((points * (scale / GAP)).round()))
        if occupied_cells >= _SHARE_WITH_ROOM * count:
            break
        scale *= _SCALE_STEP
    return points * scale


def spread_over_disc(points: Points) -> Points:
    """Spread the points evenly over a disc, each in its order round the centre and out from it."""
    count, centred = len(points), points - points.mean()
    turn = np.angle(centred).argsort().argsort() / count
    sectors = math.isqrt(count) // 2
    sector = (turn * sectors).astype(np.int64)
    sizes = np.bincount(sector)
    sector_starts = sizes.cumsum() - sizes
    rank_in_sector = np.lexsort((np.abs(centred), sector)).argsort() - sector_starts[sector]
    radius = np.sqrt(2 * (rank_in_sector + 0.5) / sizes[sector])
    disc: Points = -radius * np.exp(2j * np.pi * turn) * centred.std()
    return disc


def remove_overlaps(points: Points, rank: Ints, fixed: Mask | None = None) -> Points:
    """Move vertices until no two are within GAP.

    The lower in rank stays, and the other tries ever farther off.
    """
    count = len(points)
    side = max(256, 6 * math.isqrt(count))

    def cells(places: Points) -> Ints:
        """Return each place's square of side GAP, in a table that wraps round so that its size is bounded."""
        column, row = (np.floor(axis / GAP).astype(np.int64) % side for axis in (places.real, places.imag))
        return row * side + column

    owner = np.full(side * side, count, np.int32)
    placed = np.append(points, np.inf)  # the last stands in for the owner of an empty cell
    waiting = rank.argsort(kind="stable")
    if fixed is not None:
        owner[cells(points[fixed])] = np.flatnonzero(fixed)
        waiting = waiting[~fixed[waiting]]
    turn = np.full(count + 1, -1)
    turn[waiting] = np.arange(len(waiting))
    reach, attempt = 0.0, 0
    while len(waiting):
        placed[waiting] = points[waiting] + reach * random_points(len(waiting), attempt)
        free = waiting[owner[cells(placed[waiting])] == count]
        claimed, first = np.unique(cells(placed[free]), return_index=True)
        owner[claimed] = claimants = free[first]
        places, refused = placed[claimants], np.zeros(len(claimants), np.bool_)
        for step in _AROUND:
            other = owner[cells(places + step)]
            refused |= (np.abs(placed[other] - places) < GAP) & (turn[other] < turn[claimants])
        owner[claimed[refused]] = count
        turn[claimants[~refused]] = -1
        waiting = waiting[turn[waiting] >= 0]
        reach, attempt = reach * _REACH_GROWTH + GAP / 4, attempt + 1
    return placed[:-1]
