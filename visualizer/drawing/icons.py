"""The icons, as outlines in a square from -1 to 1."""

import cmath
import math
from itertools import pairwise

from .box import Point

Outlines = list[list[Point]]

ARROWHEAD = 1 + 0j, -1 + 0.95j, -1 - 0.95j  # its corners, as it points to the right


def _bar(left: float, top: float, right: float, bottom: float) -> Outlines:
    return [[(left, top), (right, top), (right, bottom), (left, bottom)]]


def _dot(x: float, y: float, radius: float) -> Outlines:
    turns = [index * math.tau / 24 for index in range(24)]
    return [[(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]]


def _stroke(*points: Point, half: float = 0.11) -> Outlines:
    outlines = [outline for point in points for outline in _dot(*point, half)]
    for start, end in pairwise(complex(*point) for point in points):
        side = (end - start) / abs(end - start) * half * 1j
        outlines.append([(z.real, z.imag) for z in (start + side, end + side, end - side, start - side)])
    return outlines


def _turned(outlines: Outlines, quarters: int) -> Outlines:
    turned = ([complex(*point) * 1j**quarters for point in outline] for outline in outlines)
    return [[(z.real, z.imag) for z in outline] for outline in turned]


def _all_round(outlines: Outlines) -> Outlines:
    return [outline for quarters in range(4) for outline in _turned(outlines, quarters)]


def _polar(radius: float, share: float) -> Point:
    z = cmath.rect(radius, (share - 0.25) * math.tau)
    return z.real, z.imag


_NEXT = [[(-0.6, -0.75), (0.75, 0.0), (-0.6, 0.75)]]
_LAST = [[(-0.85, -0.75), (0.45, 0.0), (-0.85, 0.75)], *_bar(0.5, -0.78, 0.85, 0.78)]
_CHEVRON = _stroke((-0.55, -0.25), (0, 0.3), (0.55, -0.25), half=0.13)
_REDO = _stroke((0.7, -0.25), (-0.3, -0.25), (-0.65, -0.05), (-0.65, 0.4), (-0.3, 0.6), (0.1, 0.6))
_REDO += _stroke((0.3, -0.65), (0.7, -0.25), (0.3, 0.15))

ICONS: dict[str, Outlines] = {
    "play": [[(-0.55, -0.85), (0.9, 0.0), (-0.55, 0.85)]],
    "pause": _bar(-0.65, -0.75, -0.18, 0.75) + _bar(0.18, -0.75, 0.65, 0.75),
    "next": _NEXT,
    "previous": _turned(_NEXT, 2),
    "last": _LAST,
    "first": _turned(_LAST, 2),
    "plus": _all_round(_stroke((0, 0), (0.7, 0))),
    "child": _dot(0, -0.62, 0.33)
    + _stroke((-0.6, -0.25), (0, -0.05), (0.6, -0.25), half=0.13)
    + _stroke((-0.35, 0.85), (0, 0.3), (0.35, 0.85), half=0.14)
    + _stroke((0, -0.1), (0, 0.3), half=0.22),
    "burst": _all_round(_stroke((0.4, 0), (0.9, 0)) + _stroke((0.28, 0.28), (0.6, 0.6))),
    "fall": [*_bar(-0.2, -0.8, 0.2, 0.1), [(-0.62, 0.05), (0.62, 0.05), (0, 0.85)]],
    "minus": _stroke((-0.7, 0), (0.7, 0)),
    "cross": _all_round(_stroke((0, 0), (0.55, 0.55), half=0.14)),
    "tick": _stroke((-0.65, 0.05), (-0.2, 0.5), (0.7, -0.5), half=0.14),
    "down": _CHEVRON,
    "up": _turned(_CHEVRON, 2),
    "left": _turned(_CHEVRON, 1),
    "right": _turned(_CHEVRON, 3),
    "redo": _REDO,
    "undo": [[(-x, y) for x, y in outline] for outline in _REDO],
    "fit": _all_round(_stroke((0.3, 0.75), (0.75, 0.75), (0.75, 0.3))),
    "follow": _stroke(*(_polar(0.6, index / 24) for index in range(25)), half=0.09)
    + _all_round(_stroke((0.6, 0), (0.88, 0), half=0.09))
    + _dot(0, 0, 0.22),
    "levels": _stroke((-0.6, 0.55), (0, -0.55), (0.6, 0.55), half=0.08)
    + _dot(0, -0.55, 0.32)
    + _dot(-0.6, 0.55, 0.32)
    + _dot(0.6, 0.55, 0.32),
    "merge": [
        [(0, -0.8), (0.9, -0.3), (0, 0.2), (-0.9, -0.3)],
        *_stroke((-0.8, 0.25), (0, 0.7), (0.8, 0.25)),
    ],
    "copy": _stroke((-0.3, -0.3), (0.75, -0.3), (0.75, 0.8), (-0.3, 0.8), (-0.3, -0.3), half=0.09)
    + _stroke((-0.75, 0.35), (-0.75, -0.75), (0.3, -0.75), half=0.09),
    "pin": [*_dot(0, -0.35, 0.5), [(-0.42, -0.1), (0.42, -0.1), (0, 0.95)]],
    "gallery": _all_round(_bar(0.12, 0.12, 0.8, 0.8)),
    "home": [[(0, -0.95), (0.95, 0.0), (0.62, 0.0), (0.62, 0.8), (-0.62, 0.8), (-0.62, 0.0), (-0.95, 0.0)]],
    "star": [[_polar(0.42 if index % 2 else 1, index / 10) for index in range(10)]],
    "bricks": [
        *_bar(-1, -0.37, 1, -0.3),
        *_bar(-1, 0.3, 1, 0.37),
        *_bar(-0.04, -1, 0.04, -0.3),
        *_bar(-0.04, 0.3, 0.04, 1),
        *_bar(-0.54, -0.3, -0.46, 0.3),
        *_bar(0.46, -0.3, 0.54, 0.3),
    ],
    "windows": [
        outline
        for x in (-0.9, -0.22, 0.46)
        for y in (-0.9, -0.22, 0.46)
        for outline in _bar(x, y, x + 0.44, y + 0.44)
    ],
}
