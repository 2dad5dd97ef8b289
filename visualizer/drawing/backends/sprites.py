"""Smooth shapes, made once and blitted many times. Sizes here are in pixels."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from visualizer.drawing.box import Point
from visualizer.drawing.canvas import HEXAGON_HEIGHT, SQUARE_CORNER
from visualizer.drawing.icons import ARROWHEAD, ICONS
from visualizer.drawing.theme import Colour

_SUPERSAMPLING = 4  # a polygon is drawn this much larger, and scaled down to smooth its edges

Depths = NDArray[np.floating]


def _shaded(depth: Depths, fill: Colour | None, border: Colour | None, thickness: float) -> pygame.Surface:
    """A shape from how deep inside it each pixel lies."""
    sprite = pygame.Surface(depth.shape, pygame.SRCALPHA)
    covered, inner = np.clip(depth + 0.5, 0, 1), np.clip(depth - thickness + 0.5, 0, 1)
    sprite.fill(fill or border or (0, 0, 0))
    if fill and border:
        pygame.surfarray.pixels3d(sprite)[...] = border + inner[..., None] * np.subtract(fill, border)
    pygame.surfarray.pixels_alpha(sprite)[...] = 255 * (covered if fill else covered - inner)
    return sprite


def _from_centre(w: int, h: int) -> tuple[Depths, Depths]:
    across, down = (np.abs(np.arange(side, dtype=np.float32) - (side - 1) / 2) for side in (w, h))
    return across[:, None], down[None, :]


@lru_cache(maxsize=600)
def rounded(
    w: int, h: int, radius: float, fill: Colour | None, border: Colour | None = None, thickness: float = 0
) -> pygame.Surface:
    across, down = _from_centre(w, h)
    across, down = across - (w / 2 - radius), down - (h / 2 - radius)
    outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    return _shaded(radius - outside - np.minimum(np.maximum(across, down), 0), fill, border, thickness)


def disc(
    side: int, fill: Colour | None, border: Colour | None = None, thickness: float = 0
) -> pygame.Surface:
    return rounded(side, side, side / 2, fill, border, thickness)


@lru_cache(maxsize=100)
def hexagon(
    w: int, fill: Colour | None, border: Colour | None = None, thickness: float = 0
) -> pygame.Surface:
    """With a point at the top, and `w` across the flats."""
    across, down = _from_centre(w, math.ceil(w * HEXAGON_HEIGHT))
    depth = w / 2 - np.maximum(across, across / 2 + down * math.sqrt(3) / 2)
    return _shaded(depth, fill, border, thickness)


def square(side: int, fill: Colour | None, border: Colour | None, thickness: float) -> pygame.Surface:
    return rounded(side, side, side * SQUARE_CORNER, fill, border, thickness)


CELLS: dict[str, Callable[..., pygame.Surface]] = {"square": square, "circle": disc, "hexagon": hexagon}


def polygons(side: int, outlines: Sequence[Sequence[Point]], colour: Colour) -> pygame.Surface:
    """Filled outlines whose coordinates run from -1 to 1."""
    fine = pygame.Surface((side * _SUPERSAMPLING, side * _SUPERSAMPLING), pygame.SRCALPHA)
    fine.fill((*colour, 0))
    half = side * _SUPERSAMPLING / 2
    for outline in outlines:
        pygame.draw.polygon(fine, colour, [(half + x * half, half + y * half) for x, y in outline])
    return pygame.transform.smoothscale(fine, (side, side))


@lru_cache(maxsize=200)
def icon(name: str, side: int, colour: Colour) -> pygame.Surface:
    return polygons(side, ICONS[name], colour)


@lru_cache(maxsize=200)
def stroke(points: tuple[Point, ...], width: int, colour: Colour) -> pygame.Surface:
    z = np.array(points) @ [1, 1j]
    size = math.ceil(z.real.max()) + width, math.ceil(z.imag.max()) + width
    normals = np.exp(1j * np.angle(np.gradient(z))) * 1j
    aside = normals * (width - 1 / _SUPERSAMPLING) / 2
    outline = np.concatenate([z + aside, (z - aside)[::-1]]) * _SUPERSAMPLING
    fine = pygame.Surface((size[0] * _SUPERSAMPLING, size[1] * _SUPERSAMPLING), pygame.SRCALPHA)
    fine.fill((*colour, 0))
    pygame.draw.polygon(fine, colour, np.column_stack([outline.real, outline.imag]).tolist())
    return pygame.transform.smoothscale(fine, size)


@lru_cache(maxsize=2000)
def arrowhead(length: int, degrees: int, colour: Colour) -> pygame.Surface:
    """Centred halfway along its length."""
    turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    side = 2 * math.ceil(length * 0.75)
    corners = [corner * turn * length / side for corner in ARROWHEAD]
    return polygons(side, [[(corner.real, corner.imag) for corner in corners]], colour)


def stamp(surface: pygame.Surface, points: NDArray[np.floating], side: int, colour: Colour) -> None:
    """Plain dots, by the thousand. One that would cross the edge of the clip is left out."""
    clip, row = surface.get_clip(), surface.get_pitch() // 4
    x, y = points[:, 0] - (side - 1) / 2, points[:, 1] - (side - 1) / 2
    inside = (x >= clip.left) & (x <= clip.right - side) & (y >= clip.top) & (y <= clip.bottom - side)
    across, down = _from_centre(side, side)
    columns, rows = np.nonzero(np.hypot(across, down) <= side / 2)
    corners = y[inside].astype(np.intp) * row + x[inside].astype(np.intp)
    pixels = np.frombuffer(surface.get_buffer(), np.uint32)  # type: ignore[call-overload]
    pixels[(corners[:, None] + (rows * row + columns)).ravel()] = surface.map_rgb(colour) & 0xFFFFFFFF
