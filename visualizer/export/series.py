"""Exports a whole search as a textbook's figure: panels (a), (b)… on one page, each with its queue."""

import math
from collections.abc import Sequence
from string import ascii_lowercase
from typing import BinaryIO

import numpy as np

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import CENTRE, RIGHT, Canvas
from visualizer.drawing.page import DrawnSearch
from visualizer.drawing.panels.queue import draw_tile, tile_width
from visualizer.drawing.scene import Scene
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.search.events import BLACK, NOBODY
from visualizer.teaching import chapters

from .context import ExportContext, smallest_stage
from .figure import Framing
from .vector import VectorCanvas

_PAGE_WIDTH, _PAGE_HEIGHT = 1300, 1900  # on A4, the smallest text is then about 5.5 points
_STAGE_WIDTHS = 400, 620  # for three panels in a row, or two
_LEGIBLE_RADIUS = 12
_GAP, _HEADING, _TILE, _TILE_GAP = 30, 24, 42, 4
_MOST_QUEUE_ROWS = 3
_USUAL_SCALE = 1.5  # pixels in a unit


def write(context: ExportContext, file: BinaryIO) -> None:
    steps = _chosen_steps(context)
    sheet = _SeriesSheet(context, steps[: len(ascii_lowercase)])
    if len(steps) > sheet.most_steps:
        raise PuzzleError(
            Message(
                "this series is too long to read: one page holds {most} of its steps. "
                "Choose fewer with --steps A:B, or with --every dequeue or --every level.",
                most=sheet.most_steps,
            )
        )
    box, asked = sheet.box, context.request.size
    scale = min(asked[0] / box.w, asked[1] / box.h) if asked else _USUAL_SCALE
    size = max(round(box.w * scale), 1), max(round(box.h * scale), 1)
    Framing(context, size, scale, box, lambda canvas, *_: sheet.draw(canvas)).save(steps[-1], file)


def _chosen_steps(context: ExportContext) -> Sequence[int]:
    """Return every step of the range, or its dequeues or levels and its end. They are never thinned."""
    first, last = context.chosen_range()
    if context.request.every == "step":
        return range(first, last + 1)
    stops_of = chapters.dequeues if context.request.every == "dequeue" else chapters.chapters
    stops = np.concatenate(stops_of(context.recording))
    return [*np.unique(stops[(first <= stops) & (stops < last)]).tolist(), last]


class _SeriesSheet:
    """Lays out panels of one size in rows. A comparison has a row of two for each step."""

    def __init__(self, context: ExportContext, steps: Sequence[int]) -> None:
        self._context, self._steps = context, steps
        tracks = context.drawn_searches(steps[-1])
        for track in tracks:
            track.view.has_badges = False
        width, height = smallest_stage(tracks[0], context.theme, _STAGE_WIDTHS, _LEGIBLE_RADIUS)
        self._tile_width = tile_width(VectorCanvas(context.theme), tracks[0].scene)
        self._tiles_in_a_row = max(2, int((width - self._queue_offset) // (self._tile_width + _TILE_GAP)))
        longest = max(
            len(track.scene.state.queue) for step in steps for track in context.drawn_searches(step)
        )
        self._queue_rows = min(max(math.ceil(longest / self._tiles_in_a_row), 1), _MOST_QUEUE_ROWS)
        self._panel = Box(_GAP, _GAP, width, _HEADING + height + self._queue_rows * (_TILE + _TILE_GAP))
        self._columns = 2 if len(tracks) == 2 else int(_PAGE_WIDTH // (width + _GAP))
        most_panels = self._columns * int(_PAGE_HEIGHT // (self._panel.h + _GAP))
        self.most_steps = min(most_panels // len(tracks), len(ascii_lowercase))
        count = len(steps) * len(tracks)
        right, bottom = self._place(min(count, self._columns) - 1).right, self._place(count - 1).bottom
        self.box = Box(0, 0, right + _GAP, bottom + _GAP)

    @property
    def _queue_offset(self) -> float:
        """The room for u and for the two labels, before the first tile of the queue."""
        return self._tile_width + (80 if self._context.request.compared else 56)

    def _place(self, index: int) -> Box:
        row, column = divmod(index, self._columns)
        return self._panel.moved(column * (self._panel.w + _GAP), row * (self._panel.h + _GAP))

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box, canvas.theme.stage)
        for index, step in enumerate(self._context.progress_through(self._steps)):
            tracks = self._context.drawn_searches(step)
            for side, track in enumerate(tracks):
                self._draw_panel(
                    canvas, self._place(index * len(tracks) + side), track, ascii_lowercase[index]
                )

    def _draw_panel(self, canvas: Canvas, box: Box, track: DrawnSearch, letter: str) -> None:
        head, body = box.cut_top(_HEADING)
        queue, stage = body.cut_bottom(self._queue_rows * (_TILE + _TILE_GAP))
        state = track.scene.state
        if state.is_last and state.kind == BLACK:  # a finished search has no u
            state.u = NOBODY
        track.view.draw(canvas, stage, track.scene)
        taken = canvas.text(f"({letter})", (head.x, head.cy), 22, style="bold") + 10
        if track.heading:
            canvas.text(track.heading.text, (head.x + taken, head.cy), 18, room=head.w - taken)
        self._draw_queue(canvas, Box(queue.x + 18, queue.y + _TILE_GAP, self._tile_width, _TILE), track.scene)

    def _draw_queue(self, canvas: Canvas, hand: Box, scene: Scene) -> None:
        """Draw u in the box `hand`, and the queue to the right of it. A long one ends with a count."""
        state, queue = scene.state, scene.state.queue
        if state.u != NOBODY:
            canvas.text("u", (hand.x - 11, hand.cy), 20, style="bold", align=CENTRE)
            draw_tile(canvas, hand, scene, state.u, canvas.theme.accent)
        first = hand.moved(self._queue_offset - 18, 0)
        name = tr("stack") if state.recording.is_depth_first else "Q"
        canvas.text(name, (first.x - 7, first.cy), 20 if name == "Q" else 16, style="bold", align=RIGHT)
        if not len(queue):
            canvas.text(tr("empty"), (first.x + 4, first.cy), 18, canvas.theme.muted)
        room = self._queue_rows * self._tiles_in_a_row
        for index, node in enumerate(queue[:room].tolist()):
            row, column = divmod(index, self._tiles_in_a_row)
            tile = first.moved(column * (first.w + _TILE_GAP), row * (_TILE + _TILE_GAP))
            if index == room - 1 and len(queue) > room:
                canvas.text(f"+{len(queue) - index:,}", tile.centre, 17, style="bold", align=CENTRE)
            else:
                draw_tile(canvas, tile, scene, node)
