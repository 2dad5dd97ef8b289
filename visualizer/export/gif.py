"""Exports the search as a looping GIF. Each frame holds only what changed, and is written as it is drawn."""

import struct
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin

from visualizer.drawing.theme import Theme
from visualizer.i18n import Message

from .context import ExportContext
from .figure import Framing
from .pixels import CLEAR, CLEAR_INDEX, Pixels, paletted

MOST_FRAMES = 300
_USUAL_SPEED = 1.5
_FASTEST = 50  # browsers slow down a GIF that asks for more
_HOLD_SECONDS = 3
_LONGEST_SECONDS = 655  # a frame's delay is 16 bits of hundredths
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_LEAVE_IN_PLACE = 1
_NO_GLOBAL_PALETTE = 0x70
_TRAILER = b";"


def write(context: ExportContext, file: BinaryIO) -> None:
    steps, remark = context.selection(MOST_FRAMES)
    framing, speed = Framing.of(context, steps), context.request.speed or _USUAL_SPEED
    if speed > _FASTEST:
        context.notes.append(Message("A GIF shows at most {n} steps a second.", n=_FASTEST))
    usual_seconds = min(1 / min(speed, _FASTEST), _LONGEST_SECONDS)
    # Pillow's `save` would hold every frame until the end, so it is given one at a time.
    before = None
    for step in context.progress_through(steps):
        pixels = framing.pixels(step, remark)
        if before is None:
            height, width = pixels.shape
            file.write(_header(width, height))
        is_held = step == steps[-1] or step in context.landmarks
        seconds = max(usual_seconds, _HOLD_SECONDS) if is_held else usual_seconds
        _write_frame(file, pixels, before, seconds, context.theme)
        before = pixels
    file.write(_TRAILER)


def _header(width: int, height: int) -> bytes:
    return b"GIF89a" + struct.pack("<HHBBB", width, height, _NO_GLOBAL_PALETTE, 0, 0) + _LOOP_FOR_EVER


def _write_frame(file: BinaryIO, pixels: Pixels, before: Pixels | None, seconds: float, theme: Theme) -> None:
    corner, options = (0, 0), {}
    if before is not None:
        changed = pixels != before
        rows, columns = _span(changed.any(1)), _span(changed.any(0))
        pixels = np.where(changed[rows, columns], pixels[rows, columns], np.uint32(CLEAR))
        corner, options = (columns.start, rows.start), {"transparency": CLEAR_INDEX}
    pieces = GifImagePlugin.getdata(
        paletted(pixels, (theme.background, theme.card, theme.stage, *theme.fills)),
        corner,
        duration=round(seconds * 100) * 10,
        disposal=_LEAVE_IN_PLACE,
        include_color_table=True,
        **options,
    )
    file.writelines(pieces)
    pieces.clear()  # the list belongs to a class, and would wait for the garbage collector


def _span(changed: np.ndarray) -> slice:
    """Return the slice from the first change to the last, or one pixel, since a frame cannot be empty."""
    places = np.flatnonzero(changed).tolist() or [0]
    return slice(places[0], places[-1] + 1)
