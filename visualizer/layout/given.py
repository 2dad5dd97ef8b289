"""The positions that a file gives, with those that it leaves out filled in."""

import math

import numpy as np

from .components import arranged
from .legible import is_small, untangled
from .network import GraphLike, Network
from .plane import ASPECT, Floats, Mask, Points, as_rows
from .spacing import spaced
from .stress import all_hops

_FARTHEST = 1e15  # a coordinate beyond this, like one that is not a number, counts as missing
_FINEST = 1e-12  # as a share of the largest coordinate: any closer is the same spot


def positions(graph: GraphLike) -> Floats:
    """The file's own positions in its own scale, as far as they can be used, else the automatic layout."""
    network, number = Network.of(graph)
    points, given = np.zeros(graph.size, np.complex128), np.zeros(graph.size, np.bool_)
    if graph.positions:
        rows = np.array(list(graph.positions.values()), np.float64)
        usable = (np.abs(rows) < _FARTHEST).all(1)
        vertices = number[list(graph.positions)][usable]
        points[vertices], given[vertices] = rows[usable] @ [1, 1j], True

    spots = (points[given] / (np.abs(points).max(initial=1 / _FARTHEST) * _FINEST)).round()
    fixed = np.zeros_like(given)  # the first vertex on each spot
    fixed[np.flatnonzero(given)[np.unique(spots, return_index=True)[1]]] = True
    if fixed.all():
        return as_rows(points[number])
    if fixed.sum() < max(2, given.sum() / 4):
        return as_rows(arranged(network)[number])

    unit = _edge_length(network, points, fixed)
    filled = points / unit if given.all() else _filled_in(network, points / unit, given)
    filled = spaced(filled, -network.degrees, fixed)
    return as_rows(np.where(fixed, points, filled * unit)[number])


def _edge_length(network: Network, points: Points, fixed: Mask) -> float:
    """The usual length of an edge in the file's scale, but no more than the usual room for a vertex."""
    known, points = network.only(fixed), points[fixed]
    room = math.hypot(np.ptp(points.real), np.ptp(points.imag)) / math.sqrt(known.size - 1)
    lengths = np.abs(points[known.tails] - points[known.heads])
    return min(room, float(np.median(lengths))) if len(lengths) else room


def _filled_in(network: Network, points: Points, given: Mask) -> Points:
    component = network.components()
    tied = np.isin(component, component[given])
    if not given[tied].all():
        points[tied] = _among(network.only(tied), points[tied], given[tied])
    if not tied.all():
        points[~tied] = _beside(arranged(network.only(~tied)), points[tied])
    return points


def _among(network: Network, points: Points, given: Mask) -> Points:
    """The automatic layout, laid over the given vertices and pulled onto them like a rubber sheet."""
    sheet, target = arranged(network), points[given] - points[given].mean()
    sheet -= sheet[given].mean()
    sheet = max(sheet, sheet.conj(), key=lambda face: abs(np.vdot(face[given], target)))
    sheet = sheet * np.exp(1j * np.angle(np.vdot(sheet[given], target)))
    sheet *= min(1, 1 / np.median(np.abs(sheet[network.tails] - sheet[network.heads])))
    pull = np.where(given, points - sheet, points[given].mean())
    for _ in range(40):
        around = network.total(pull[network.heads], pull[network.tails]) / np.maximum(network.degrees, 1)
        pull = np.where(given, pull, around)
    points = np.where(given, points, sheet + pull)
    if not is_small(network):
        return points
    hops = all_hops(1, network.size, 0, network.tails, network.heads)
    # Between components there is no distance to keep, so the present one will do.
    hops = np.where(hops < network.size, hops, np.abs(points[:, None] - points)).astype(np.float32)
    return untangled(network, points, hops, ~given)


def _beside(loose: Points, placed: Points) -> Points:
    """Moved to the right of what is placed, or below it if that is wide already."""
    loose = loose - complex(loose.real.min(), loose.imag.min())
    if np.ptp(placed.real) + loose.real.max() <= ASPECT * (np.ptp(placed.imag) + loose.imag.max() + 1):
        return loose + complex(placed.real.max() + 1, placed.imag.min())
    return loose + complex(placed.real.min(), placed.imag.max() + 1)
