"""Keeps vertices from hiding one another."""

import math

import numpy as np

from .plane import GAP, Ints, Mask, Points, random_points

_AROUND = [GAP * complex(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
_SHARE_WITH_ROOM = 0.9
_SCALE_STEP = 1.25
_REACH_GROWTH = 1.03  # of how far from its own place a vertex looks for a free one


def enlarge_if_crowded(points: Points) -> Points:
    """Enlarged until most vertices have room, but to no more than their number calls for."""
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
    """Spread evenly over a disc, with each keeping its order round the centre and out from it."""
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
    """No two vertices within GAP. The lower in rank keeps its place, and the other tries ever farther off."""
    count = len(points)
    side = max(256, 6 * math.isqrt(count))

    def cells(places: Points) -> Ints:
        """Squares of side GAP, in a table that wraps round so that its size is bounded."""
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
