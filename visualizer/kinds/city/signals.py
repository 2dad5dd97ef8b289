"""A city's signals: the heading of each map, the row above the merged map, and the overview of them all."""

import numpy as np

from visualizer.drawing.box import Box, clamp
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.views.view import Nodes
from visualizer.search.events import BLACK, GRAY, NOBODY, WHITE
from visualizer.search.state import State

from .rules import SIGNAL_WORDS, City

ARROWS = {"NORTH": "↑", "EAST": "→", "SOUTH": "↓", "WEST": "←"}
_SAMPLE = 2000


def wave(city: City, state: State) -> Nodes:
    """The signals of the states in the queue, or of a sample of them. Never empty."""
    nodes = state.queue[:: 1 + len(state.queue) // _SAMPLE]
    if not len(nodes):
        nodes = state.found_nodes[-1:] if state.found else np.zeros(1, np.int32)
    return nodes // city.cells


def current(city: City, scene: Scene) -> int | None:
    """The signal to light. In a long queue it changes too often to be of use."""
    if scene.solved:
        return len(city.signals)
    state = scene.state
    return None if state.node == NOBODY or len(state.queue) > _SAMPLE else city.signal(state.node)


def heading(canvas: Canvas, box: Box, city: City, signal: int, lit: int | None) -> None:
    theme, text = canvas.theme, f"#{signal}"
    if signal:
        word = city.signals[signal - 1]
        choices = f"{text}  {SIGNAL_WORDS[word]}  {ARROWS[word]}", f"{text} {ARROWS[word]}", ARROWS[word]
        text = next((text for text in choices if canvas.width(text, 15, "bold") < box.w - 12), choices[-1])
    fill, ink = (theme.accent_ink, theme.card) if signal == lit else (theme.card, theme.ink)
    canvas.pill(text, box, 19, fill, ink)


def in_a_row(canvas: Canvas, box: Box, city: City, lit: int | None, middle: float) -> None:
    """As many of the signals as fit, around the middle of the wave."""
    count = len(city.signals)
    shown = min(count, max(1, int(box.w // (58 + 9 * len(str(count))))))
    if not shown:
        return
    first = int(clamp(round(middle - shown / 2), 1, count - shown + 1))
    row = Box.around(box.centre, min(box.w, shown * 170), box.h)
    for signal, place in enumerate(row.columns(shown, 6), first):
        heading(canvas, place, city, signal, lit)


def overview(canvas: Canvas, box: Box, city: City, state: State, in_sight: tuple[float, float]) -> None:
    """A bar of all the signals: black behind the wave, gray in it, with a frame around those on the stage."""
    theme, count = canvas.theme, len(city.signals)
    signals = wave(city, state)
    low, high = max(int(signals.min()) - 1, 0), int(signals.max())
    if state.is_last and not len(state.queue):
        low = high = (city.sweep.first_impossible() or count + 1) - 1
    unit = box.w / count
    canvas.fill(box.inset(-1), theme.line)
    for colour, until in ((WHITE, count), (GRAY, high), (BLACK, low)):
        if until:
            canvas.fill(box.cut_left(until * unit)[0], theme.fills[colour])
    for signal in range(1, count if unit > 8 else 0):
        canvas.fill(Box(box.x + signal * unit - 1, box.y, 2, box.h), theme.stage)
    left, right = (box.x + clamp(end, 0, count) * unit for end in in_sight)
    frame = Box.around(((left + right) / 2, box.cy), max(right - left, 4) + 6, box.h + 10)
    canvas.rounded(frame, 4, None, theme.accent, 2.5)
