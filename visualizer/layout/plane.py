"""Points as complex numbers, which makes turning and measuring them short."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

ASPECT = 2.2  # of the picture that a layout should suit
GAP = 0.5  # the least distance between two vertices, where an edge is about 1 long
_MOST_STRETCH = 1.4


def as_rows(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


def as_points(rows: Floats) -> Points:
    return rows[:, 0] + 1j * rows[:, 1]


def circle(size: int) -> Points:
    """A ring that stands on a side and runs clockwise from the top, with neighbours 1 apart."""
    first = 0.5 if size % 2 == 0 else 0  # an even ring has a side at the top too, not a vertex
    turns = (np.arange(size) - first) / size
    ring: Points = -0.5j * np.exp(2j * np.pi * turns) / np.sin(np.pi / size)
    return ring


def random_points(shape: int | tuple[int, ...], seed: int) -> Points:
    """Points spread uniformly over the unit disc. numpy promises that RandomState never changes."""
    draw = np.random.RandomState(seed).random_sample
    points: Points = np.sqrt(draw(shape)) * np.exp(2j * np.pi * draw(shape))
    return points


def room_needed(width: Floats, height: Floats) -> Floats:
    """The height of the smallest picture that holds a box, with a margin for the vertices themselves."""
    return np.maximum((width + 1) / ASPECT, height + 1)


def rotate_to_landscape(points: Points) -> Points:
    """Each layout along the last axis, centred and turned so that it is longest from left to right."""
    centred = points - points.mean(-1, keepdims=True)
    turned: Points = centred * np.exp(-0.5j * np.angle((centred**2).sum(-1, keepdims=True)))
    return turned


def widen(points: Points) -> Points:
    """Stretched a little towards the picture's shape, but not so far that it loses its own."""
    stretch = np.clip(ASPECT * np.ptp(points.imag) / np.ptp(points.real), 1, _MOST_STRETCH)
    wide: Points = points.real * stretch + 1j * points.imag
    return wide


def mirror_to_reading_order(points: Points) -> Points:
    """The layout or its mirror image, so that the vertices tend to come in reading order."""
    weights = 1 / np.arange(1, len(points) + 1)
    towards_the_first = ((points - points.mean()) * weights).sum()
    across = -1 if towards_the_first.real > 0 else 1
    down = -1j if towards_the_first.imag > 0 else 1j
    mirrored: Points = points.real * across + points.imag * down
    return mirrored
