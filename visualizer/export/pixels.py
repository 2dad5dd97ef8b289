"""Reads a canvas's pixels, and reduces them to 256 colours with no dithering."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.theme import Colour

Pixels = NDArray[np.uint32]  # rows of 0xRRGGBB

CLEAR = 1 << 24  # a pixel that lets the frame before it show through
CLEAR_INDEX = 255
_LARGER_THAN_ANY_AREA = 1e12
_CHANNEL_SHIFTS = np.array([[16], [8], [0]])  # of red, green and blue


def pixel_of(colour: Colour) -> int:
    red, green, blue = colour
    return red << 16 | green << 8 | blue


def pixels_of(canvas: PixelCanvas) -> Pixels:
    """Return a copy of the canvas's pixels."""
    pixels: Pixels = np.bitwise_and(pygame.surfarray.pixels2d(canvas.surface).T, 0xFFFFFF, dtype="<u4")
    return pixels


def paletted(pixels: Pixels, exact: Sequence[Colour] = ()) -> Image.Image:
    """Return the pixels in 256 colours.

    Flat areas keep their exact colour, which Pillow's own quantizers would shift from frame to frame.
    So do the `exact` colours, however few their pixels.
    """
    flat = pixels.ravel()
    # A drawing is mostly long runs of one colour, so the work is done on runs.
    starts = np.flatnonzero(np.concatenate([[True], flat[1:] != flat[:-1]]))
    lengths = np.diff(starts, append=len(flat))
    colours, colour_of_run = np.unique(flat[starts], return_inverse=True)
    opaque = colours != CLEAR
    channels = (colours[opaque] >> _CHANNEL_SHIFTS & 0xFF).astype(np.float32)
    indices = np.full(len(colours), CLEAR_INDEX, np.uint8)
    areas = np.bincount(colour_of_run, lengths)
    areas[np.isin(colours, list(map(pixel_of, exact)))] = _LARGER_THAN_ANY_AREA
    chosen, indices[opaque] = _choose_palette(channels, areas[opaque])
    image = Image.frombytes("P", pixels.shape[::-1], indices[colour_of_run].repeat(lengths).data)
    image.putpalette(channels.T[chosen].astype(np.uint8).tobytes().ljust(3 * 256, b"\0"))
    return image


def _choose_palette(
    channels: NDArray[np.float32], areas: NDArray[np.number]
) -> tuple[list[int], NDArray[np.uint8]]:
    """Return the palette, filled by always adding the colour that is worst off, and each colour's nearest
    entry.
    """
    chosen: list[int] = []
    nearest = np.zeros(len(areas), np.uint8)
    errors = np.full(len(areas), np.inf, np.float32)
    for entry in range(min(len(areas), CLEAR_INDEX)):
        chosen.append(int((errors * areas).argmax()))
        distances = np.square(channels - channels[:, chosen[-1:]]).sum(0)
        nearest[distances < errors] = entry
        errors = np.minimum(errors, distances)
    return chosen, nearest
