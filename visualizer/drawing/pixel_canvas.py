"""The back end of the window, PNG and GIF: it draws on a pygame surface, mostly with cached sprites."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from time import perf_counter

import numpy as np
import pygame
from numpy.typing import NDArray

from . import fonts
from .box import Box, Point
from .canvas import (
    HEXAGON_HEIGHT,
    LEFT,
    SQUARE_CORNER,
    Canvas,
    CellShape,
    Codes,
    Floats,
    LayerCache,
    Painter,
    Symbol,
    page_scale,
)
from .fonts import Style
from .icons import ARROWHEAD, ICONS
from .theme import Colour, Theme

_SUPERSAMPLING = 4  # a polygon is drawn this much larger, and scaled down to smooth its edges

Depths = NDArray[np.floating]

_LARGEST_SPRITE, _LARGEST_CURVE = 12_000, 70_000  # in pixels of area
_FARTHEST = 1e6  # pixels from the corner; pygame refuses a place that is much farther
_NUDGE = 1e-6  # so that an edge exactly between two pixels always rounds the same way
_DEGREES_A_SPRITE = 3  # arrowheads that point nearly the same way share a sprite
_LAYER_SECONDS_A_FRAME = 0.003


def _shaded(depth: Depths, fill: Colour | None, border: Colour | None, thickness: float) -> pygame.Surface:
    """Colour a shape by how deep inside it each pixel lies."""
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
    """Return a hexagon with a point at the top, and `w` across the flats."""
    across, down = _from_centre(w, math.ceil(w * HEXAGON_HEIGHT))
    depth = w / 2 - np.maximum(across, across / 2 + down * math.sqrt(3) / 2)
    return _shaded(depth, fill, border, thickness)


def square(side: int, fill: Colour | None, border: Colour | None, thickness: float) -> pygame.Surface:
    return rounded(side, side, side * SQUARE_CORNER, fill, border, thickness)


CELLS: dict[str, Callable[..., pygame.Surface]] = {"square": square, "circle": disc, "hexagon": hexagon}


def polygons(side: int, outlines: Sequence[Sequence[Point]], colour: Colour) -> pygame.Surface:
    """Return a sprite of filled outlines whose coordinates run from -1 to 1."""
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
    """Return an arrowhead's sprite, centred halfway along its length."""
    turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    side = 2 * math.ceil(length * 0.75)
    corners = [corner * turn * length / side for corner in ARROWHEAD]
    return polygons(side, [[(corner.real, corner.imag) for corner in corners]], colour)


def stamp(surface: pygame.Surface, points: NDArray[np.floating], side: int, colour: Colour) -> None:
    """Draw plain dots by the thousand. One that would cross the edge of the clip is left out."""
    clip, row = surface.get_clip(), surface.get_pitch() // 4
    x, y = points[:, 0] - (side - 1) / 2, points[:, 1] - (side - 1) / 2
    inside = (x >= clip.left) & (x <= clip.right - side) & (y >= clip.top) & (y <= clip.bottom - side)
    across, down = _from_centre(side, side)
    columns, rows = np.nonzero(np.hypot(across, down) <= side / 2)
    corners = y[inside].astype(np.intp) * row + x[inside].astype(np.intp)
    pixels = np.frombuffer(surface.get_buffer(), np.uint32)  # type: ignore[call-overload]
    pixels[(corners[:, None] + (rows * row + columns)).ravel()] = surface.map_rgb(colour) & 0xFFFFFFFF


class PixelCanvas(Canvas):
    def __init__(self, surface: pygame.Surface, theme: Theme, scale: float) -> None:
        self.surface = surface
        self.theme = theme
        self.scale = scale
        self.box = Box(0, 0, surface.get_width() / scale, surface.get_height() / scale)

    @classmethod
    def blank(cls, size: tuple[int, int], theme: Theme, scale: float | None = None) -> "PixelCanvas":
        """Return a canvas that needs no display."""
        canvas = cls(pygame.Surface(size, depth=32), theme, scale or page_scale(size))
        canvas.clear()
        return canvas

    def rect(self, box: Box) -> pygame.Rect:
        """Return a box in pixels.

        Its edges are rounded, not its size, so that boxes that touch have no overlap and no gap.
        """
        (x, y, w, h), scale = box, self.scale
        left, top = round(x * scale + _NUDGE), round(y * scale + _NUDGE)
        right, bottom = round((x + w) * scale + _NUDGE), round((y + h) * scale + _NUDGE)
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))

    def blit(self, sprite: pygame.Surface, centre: Point) -> None:
        x = centre[0] * self.scale - sprite.width / 2
        y = centre[1] * self.scale - sprite.height / 2
        if -_FARTHEST < x < _FARTHEST and -_FARTHEST < y < _FARTHEST:
            self.surface.blit(sprite, (x + 0.5, y + 0.5))

    def clear(self) -> None:
        self.surface.fill(self.theme.background)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.rect(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def fill(self, box: Box, colour: Colour) -> None:
        self.surface.fill(colour, self.rect(box).clip(self.surface.get_clip()))

    def rounded(
        self, box: Box, radius: float, fill: Colour | None, border: Colour | None = None, thickness: float = 1
    ) -> None:
        rect = self.rect(box)
        corner = min(self.px(radius), rect.w // 2, rect.h // 2)
        edge = self.px(thickness) if border else 0
        if rect.w * rect.h <= _LARGEST_SPRITE or corner < max(edge, 1):
            self.surface.blit(rounded(rect.w, rect.h, corner, fill, border, edge), rect)
            return
        circle = disc(2 * corner, fill, border, edge)
        for across in (0, 1):
            for down in (0, 1):
                spot = rect.x + across * (rect.w - corner), rect.y + down * (rect.h - corner)
                self.surface.blit(circle, spot, (across * corner, down * corner, corner, corner))
        for (x, y, w, h), colour in _straight_parts(rect, corner, edge, fill, border):
            if colour and w > 0 and h > 0:
                self.surface.fill(colour, self.surface.get_clip().clip(x, y, w, h))

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None,
        border: Colour | None = None,
        thickness: float = 1,
    ) -> None:
        edge = max(1, round(thickness * self.scale * 2) / 2)
        self.blit(disc(2 * self.px(radius), fill, border, edge), centre)

    def cell(
        self,
        shape: CellShape,
        centre: Point,
        width: float,
        fill: Colour | None,
        border: Colour | None = None,
        thickness: float = 0,
    ) -> None:
        self.blit(CELLS[shape](self.px(width), fill, border, thickness * self.scale), centre)

    def icon(self, name: str, centre: Point, side: float, colour: Colour) -> None:
        self.blit(icon(name, self.px(side), colour), centre)

    def line(
        self, points: Sequence[Point], colour: Colour, thickness: float, round_ends: bool = False
    ) -> None:
        scale, width = self.scale, self.px(thickness)
        # A sprite's centre lies between pixels, and a line's coordinates name the pixels themselves.
        pixels = [(x * scale - 0.5, y * scale - 0.5) for x, y in points]
        if len(points) > 2 and not round_ends and self._curve(points, colour, width):
            return
        for start, end in pairwise(pixels):
            # pygame measures the width along an axis, which would make a slanted line thinner.
            run = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1e-9)
            slanted = max(width, round(width * math.dist(start, end) / run))
            pygame.draw.aaline(self.surface, colour, start, end, slanted)
        for joint in points if round_ends else ():
            self.blit(disc(width, colour), joint)

    def _curve(self, points: Sequence[Point], colour: Colour, width: int) -> bool:
        """Draw a small curve as a sprite, since short segments are bumpy.

        Return whether it was small enough.
        """
        xs = [x * self.scale for x, _ in points]
        ys = [y * self.scale for _, y in points]
        left, top = int(min(xs)) - width, int(min(ys)) - width
        if (max(xs) - left) * (max(ys) - top) > _LARGEST_CURVE:
            return False
        within = tuple((round(x - left, 1), round(y - top, 1)) for x, y in zip(xs, ys, strict=True))
        self.surface.blit(stroke(within, width, colour), (left, top))
        return True

    def arrowhead(self, centre: Point, degrees: float, length: float, colour: Colour) -> None:
        angle = round(degrees / _DEGREES_A_SPRITE) * _DEGREES_A_SPRITE
        self.blit(arrowhead(self.px(length), angle, colour), centre)

    def place(self, symbol: Symbol, centre: Point) -> None:
        self.blit(self._sprite_of(symbol), centre)

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour | None = None,
        style: Style = "regular",
        align: float = LEFT,
        room: float | None = None,
    ) -> float:
        scale = self.scale
        image, middle = fonts.render(
            text, int(size * scale + 0.5), style, colour or self.theme.ink, room and room * scale
        )
        w = image.width
        self.surface.blit(image, (at[0] * scale - w * align + 0.5, at[1] * scale + 0.5 - middle))
        return w / scale

    def place_many(self, symbols: Sequence[Symbol], choices: Sequence[int], centres: Floats) -> None:
        images = [self._sprite_of(symbol) for symbol in symbols]
        self._blit_many([images[choice] for choice in choices], centres)

    def arrowheads(self, centres: Floats, degrees: Floats, length: float, colour: Colour) -> None:
        pixels, angles = self.px(length), degrees.round().astype(int).tolist()
        self._blit_many([arrowhead(pixels, angle, colour) for angle in angles], centres)

    def _blit_many(self, images: Sequence[pygame.Surface], centres: Floats) -> None:
        if images:
            corners = (centres * self.scale - np.divide(images[0].get_size(), 2) + 0.5) // 1
            self.surface.fblits(zip(images, corners.tolist(), strict=True))

    def _sprite_of(self, symbol: Symbol) -> pygame.Surface:
        return _symbol_sprite(symbol._replace(width=self.px(symbol.width)), self.theme)

    def dots(self, centres: Floats, diameter: float, colour: Colour, border: Colour | None = None) -> None:
        pixels, side = centres * self.scale, self.px(diameter)
        if border:
            stamp(self.surface, pixels, side + 2, border)
        stamp(self.surface, pixels, side, colour)

    def hairlines(self, ends: Floats, colour: Colour, smooth: bool = True) -> None:
        draw = pygame.draw.aaline if smooth else pygame.draw.line
        for start, end in (ends * self.scale).tolist():
            draw(self.surface, colour, start, end)

    def rough_line(self, points: Floats, colour: Colour, thickness: float) -> None:
        pygame.draw.lines(self.surface, colour, False, (points * self.scale).tolist(), self.px(thickness))

    def blocks(self, codes: Codes, palette: Sequence[Colour], box: Box) -> None:
        image = pygame.image.frombuffer(codes.tobytes(), (codes.shape[1], codes.shape[0]), "P")
        image.set_palette(palette)
        rect = self.rect(box)
        self.surface.blit(pygame.transform.scale(image, rect.size), rect)

    def layer(self, cache: LayerCache, box: Box, key: object, painter: Painter, hurry: bool) -> None:
        rect, size, picture = self.rect(box), self.surface.get_size(), cache.picture
        if not isinstance(picture, pygame.Surface) or picture.get_size() != size:
            picture = cache.picture = pygame.Surface(size, 0, self.surface)
            cache.key = None
        key = key, box, self.theme, self.scale
        if cache.key != key:
            picture.set_clip(rect)
            picture.fill(self.theme.stage)
            cache.key, cache.work = key, painter(PixelCanvas(picture, self.theme, self.scale))
        deadline = perf_counter() + (_LAYER_SECONDS_A_FRAME if hurry else math.inf)
        for _ in cache.work or ():  # each item is a little more of the painting
            if perf_counter() >= deadline:
                break
        else:
            cache.work = None
        self.surface.blit(picture, rect, rect)


@lru_cache(maxsize=600)
def _symbol_sprite(symbol: Symbol, theme: Theme) -> pygame.Surface:
    """Render a symbol whose width is in whole pixels."""
    sprite = pygame.Surface((symbol.width, math.ceil(symbol.width * symbol.aspect)), pygame.SRCALPHA)
    symbol.draw(PixelCanvas(sprite, theme, 1), *symbol.arguments)
    return sprite


def _straight_parts(
    rect: pygame.Rect, corner: int, edge: int, fill: Colour | None, border: Colour | None
) -> list[tuple[tuple[int, int, int, int], Colour | None]]:
    """Return what is left of a rounded rectangle without its corners."""
    x, y, w, h = rect
    across, down = w - 2 * corner, h - 2 * corner
    return [
        ((x + corner, y, across, corner), fill),
        ((x, y + corner, w, down), fill),
        ((x + corner, y + h - corner, across, corner), fill),
        ((x + corner, y, across, edge), border),
        ((x + corner, y + h - edge, across, edge), border),
        ((x, y + corner, edge, down), border),
        ((x + w - edge, y + corner, edge, down), border),
    ]
