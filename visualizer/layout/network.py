"""A graph as a layout sees it, with no direction, self-loops or repeats. Points are complex numbers."""

from array import array
from collections.abc import Mapping
from functools import cached_property
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

ASPECT = 2.2  # of the picture that a layout should suit
GAP = 0.5  # the least distance between two vertices, where an edge is about 1 long
_MOST_STRETCH = 1.4

# Below this many edges out of a level, a Python loop is quicker than numpy's overhead.
_NARROW = 200


def as_rows(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


def as_points(rows: Floats) -> Points:
    return rows[:, 0] + 1j * rows[:, 1]


def circle(size: int) -> Points:
    """Return a ring that stands on a side and runs clockwise from the top, with neighbours 1 apart."""
    first = 0.5 if size % 2 == 0 else 0  # an even ring has a side at the top too, not a vertex
    turns = (np.arange(size) - first) / size
    ring: Points = -0.5j * np.exp(2j * np.pi * turns) / np.sin(np.pi / size)
    return ring


def random_points(shape: int | tuple[int, ...], seed: int) -> Points:
    """Return points spread uniformly over the unit disc. numpy promises that RandomState never changes."""
    draw = np.random.RandomState(seed).random_sample
    points: Points = np.sqrt(draw(shape)) * np.exp(2j * np.pi * draw(shape))
    return points


def room_needed(width: Floats, height: Floats) -> Floats:
    """Return the height of the smallest picture that holds a box, with a margin for the vertices
    themselves.
    """
    return np.maximum((width + 1) / ASPECT, height + 1)


def rotate_to_landscape(points: Points) -> Points:
    """Return each layout along the last axis, centred and turned so that it is longest from left to right."""
    centred = points - points.mean(-1, keepdims=True)
    turned: Points = centred * np.exp(-0.5j * np.angle((centred**2).sum(-1, keepdims=True)))
    return turned


def widen(points: Points) -> Points:
    """Stretch the layout a little towards the picture's shape, but not so far that it loses its own."""
    stretch = np.clip(ASPECT * np.ptp(points.imag) / np.ptp(points.real), 1, _MOST_STRETCH)
    wide: Points = points.real * stretch + 1j * points.imag
    return wide


def mirror_to_reading_order(points: Points) -> Points:
    """Return the layout or its mirror image, so that the vertices tend to come in reading order."""
    weights = 1 / np.arange(1, len(points) + 1)
    towards_the_first = ((points - points.mean()) * weights).sum()
    across = -1 if towards_the_first.real > 0 else 1
    down = -1j if towards_the_first.imag > 0 else 1j
    mirrored: Points = points.real * across + points.imag * down
    return mirrored


class GraphLike(Protocol):
    """The fields of a graph that a layout reads. Edge i goes from `tails[i]` to `heads[i]`."""

    @property
    def size(self) -> int: ...

    @property
    def tails(self) -> "array[int]": ...

    @property
    def heads(self) -> "array[int]": ...

    @property
    def natural_order(self) -> list[int]: ...

    @property
    def positions(self) -> Mapping[int, tuple[float, float]]: ...


class Network:
    """A simple undirected graph. Edge i joins `tails[i]` to the higher `heads[i]`."""

    def __init__(self, size: int, tails: Ints, heads: Ints) -> None:
        self.size, self.tails, self.heads = size, tails, heads

    @classmethod
    def of(cls, graph: GraphLike) -> tuple[Self, Ints]:
        """Return the network, numbered in natural order whatever the file's, and each node's number in it."""
        number = np.array(graph.natural_order, np.int64).argsort()
        one, other = number[np.asarray(graph.tails)], number[np.asarray(graph.heads)]
        keys = np.minimum(one, other) * graph.size + np.maximum(one, other)  # one number for each edge
        keys = _without_repeats(np.sort(keys[one != other]))
        tails, heads = np.divmod(keys, max(graph.size, 1))
        return cls(graph.size, tails, heads), number

    def subgraph(self, kept: Mask) -> "Network":
        number = kept.cumsum() - 1
        inside = kept[self.tails] & kept[self.heads]
        return Network(int(kept.sum()), number[self.tails[inside]], number[self.heads[inside]])

    @cached_property
    def degrees(self) -> Ints:
        return np.bincount(np.concatenate([self.tails, self.heads]), minlength=self.size)

    @cached_property
    def _adjacency(self) -> tuple[Ints, Ints]:
        order = np.concatenate([self.heads, self.tails]).argsort(kind="stable")
        return np.append(0, self.degrees.cumsum()), np.concatenate([self.tails, self.heads])[order]

    def edge_vectors(self, points: Points) -> Points:
        """Return the vector from each edge's head to its tail, in one layout or in each of a stack."""
        return points[..., self.tails] - points[..., self.heads]

    def sum_at_vertices(self, at_tails: Points, at_heads: Points) -> Points:
        """Return, for each vertex, the sum of what its edges bring to it."""
        sums = np.zeros(self.size, np.complex128)
        np.add.at(sums, self.tails, at_tails)
        np.add.at(sums, self.heads, at_heads)
        return sums

    def components(self) -> Ints:
        """Return, for each vertex, the lowest vertex that it is connected to."""
        lowest = np.arange(self.size)
        tails, heads = self.tails, self.heads
        while len(tails):
            np.minimum.at(lowest, np.maximum(tails, heads), np.minimum(tails, heads))
            while not np.array_equal(lower := lowest[lowest], lowest):
                lowest = lower
            tails, heads = lowest[tails], lowest[heads]
            tails, heads = tails[tails != heads], heads[tails != heads]
        return lowest

    def hops(self, source: int) -> Ints:
        """Return the distance of every vertex from the source, or -1."""
        starts, targets = self._adjacency
        hops = np.full(self.size, -1)
        hops[source] = 0
        # Indexing a memoryview is several times quicker than indexing its array.
        start_of, target_at, hops_of = starts.data, targets.data, hops.data
        narrow = _NARROW * self.size // max(len(targets), 1)
        level, d = [source], 0
        while level:
            d += 1
            if len(level) <= narrow:
                last, level = level, []
                for u in last:
                    for v in target_at[start_of[u] : start_of[u + 1]]:
                        if hops_of[v] < 0:
                            hops_of[v] = d
                            level.append(v)
            else:
                wide = np.array(level)
                counts = self.degrees[wide]
                edges = np.repeat(starts[wide + 1] - counts.cumsum(), counts) + np.arange(counts.sum())
                met = targets[edges]
                met = np.sort(met[hops[met] < 0])
                hops[met] = d
                level = _without_repeats(met).tolist()
        return hops

    def spanning_tree(self, root: int) -> tuple[Ints, Ints]:
        """Return the vertices of a connected network, nearest to the root first, and the parent of each."""
        hops = self.hops(root)
        parent = np.full(self.size, -1)
        for above, below in ((self.tails, self.heads), (self.heads, self.tails)):
            downward = hops[above] < hops[below]
            np.maximum.at(parent, below[downward], above[downward])
        order = hops.argsort(kind="stable")
        return order, parent[order]


def _without_repeats(ascending: Ints) -> Ints:
    distinct: Ints = ascending[np.diff(ascending, prepend=-1) != 0]
    return distinct
