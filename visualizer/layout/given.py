"""Completes the positions that a file gives, by placing the vertices that it leaves out."""

import math

import numpy as np

from .components import network_layout
from .crossings import is_small, remove_overlaps, untangle
from .network import ASPECT, Floats, GraphLike, Mask, Network, Points, as_points, as_rows
from .stress import all_hops

_FARTHEST = 1e15  # a coordinate beyond this, like one that is not a number, counts as missing
_FINEST = 1e-12  # as a share of the largest coordinate: any closer is the same spot
_LEAST_SHARE_APART = 0.25  # where more of the given vertices share their spots, the positions mean nothing
_SMOOTHING_ROUNDS = 40


def positions(graph: GraphLike) -> Floats:
    """Return the file's own positions in its own scale, as far as they can be used, else the automatic
    layout.
    """
    network, number = Network.of(graph)
    points, given = np.zeros(graph.size, np.complex128), np.zeros(graph.size, np.bool_)
    if graph.positions:
        rows = np.array(list(graph.positions.values()), np.float64)
        usable = (np.abs(rows) < _FARTHEST).all(1)
        vertices = number[list(graph.positions)][usable]
        points[vertices], given[vertices] = as_points(rows[usable]), True

    fixed = _first_on_each_spot(points, given)
    if fixed.all():
        return as_rows(points[number])
    if fixed.sum() < max(2, given.sum() * _LEAST_SHARE_APART):
        return as_rows(network_layout(network)[number])

    unit = _edge_length(network, points, fixed)
    filled = points / unit if given.all() else _fill_in(network, points / unit, given)
    filled = remove_overlaps(filled, -network.degrees, fixed)
    return as_rows(np.where(fixed, points, filled * unit)[number])


def _first_on_each_spot(points: Points, given: Mask) -> Mask:
    resolution = np.abs(points).max(initial=1 / _FARTHEST) * _FINEST
    _, firsts = np.unique((points[given] / resolution).round(), return_index=True)
    is_first = np.zeros_like(given)
    is_first[np.flatnonzero(given)[firsts]] = True
    return is_first


def _edge_length(network: Network, points: Points, fixed: Mask) -> float:
    """Return the usual length of an edge in the file's scale, but no more than the usual room for a
    vertex.
    """
    known, points = network.subgraph(fixed), points[fixed]
    room = math.hypot(np.ptp(points.real), np.ptp(points.imag)) / math.sqrt(known.size - 1)
    lengths = np.abs(known.edge_vectors(points))
    return min(room, float(np.median(lengths))) if len(lengths) else room


def _fill_in(network: Network, points: Points, given: Mask) -> Points:
    component = network.components()
    joined = np.isin(component, component[given])
    if not given[joined].all():
        points[joined] = _place_among(network.subgraph(joined), points[joined], given[joined])
    if not joined.all():
        points[~joined] = _place_beside(network_layout(network.subgraph(~joined)), points[joined])
    return points


def _place_among(network: Network, points: Points, given: Mask) -> Points:
    """Return the automatic layout, laid over the given vertices and pulled onto them like a rubber sheet."""
    sheet, target = network_layout(network), points[given] - points[given].mean()
    sheet -= sheet[given].mean()
    # Mirrored, rotated and shrunk to fit them best.
    sheet = max(sheet, sheet.conj(), key=lambda face: abs(np.vdot(face[given], target)))
    sheet = sheet * np.exp(1j * np.angle(np.vdot(sheet[given], target)))
    sheet *= min(1, 1 / np.median(np.abs(network.edge_vectors(sheet))))
    pull = np.where(given, points - sheet, points[given].mean())
    for _ in range(_SMOOTHING_ROUNDS):
        from_neighbours = network.sum_at_vertices(pull[network.heads], pull[network.tails])
        pull = np.where(given, pull, from_neighbours / np.maximum(network.degrees, 1))
    points = np.where(given, points, sheet + pull)
    if not is_small(network):
        return points
    hops = all_hops(network)
    # Between components there is no distance to keep, so the present one will do.
    hops = np.where(hops < network.size, hops, np.abs(points[:, None] - points)).astype(np.float32)
    return untangle(network, points, hops, ~given)


def _place_beside(loose: Points, placed: Points) -> Points:
    """Move the loose points to the right of the placed ones, or below them if those are wide already."""
    loose = loose - complex(loose.real.min(), loose.imag.min())
    if np.ptp(placed.real) + loose.real.max() <= ASPECT * (np.ptp(placed.imag) + loose.imag.max() + 1):
        return loose + complex(placed.real.max() + 1, placed.imag.min())
    return loose + complex(placed.real.min(), placed.imag.max() + 1)
