"""The longest frame after End in Compare on a 1,024 × 1,024 city: python -m benchmarks.comparing

It prints the milliseconds. SDL's dummy driver is used unless SDL_VIDEODRIVER names another.
"""

import os
from time import perf_counter

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

from visualizer.app import Launch
from visualizer.app.open_puzzle import OpenPuzzle
from visualizer.app.window import Window
from visualizer.limits import END, GRID_SIDE
from visualizer.model.mistakes import comparisons_by_name
from visualizer.teaching.comparison import ComparedRun
from visualizer.ui.settings import Settings

from .inputs import largest_city

_SIGNALS = 9
_FRAMES_AT_THE_END = 20


def longest_frame() -> float:
    window = Window(Launch(size=(1920, 1080)), Settings())
    app, city = window.app, largest_city(_SIGNALS, GRID_SIDE)
    app.opener.begin(OpenPuzzle(city))
    app.compare(ComparedRun.of_mistake(comparisons_by_name()["cell-only"], city))
    window.turn()
    playback = app.screen.playback
    playback.go(END)
    times, frames_left = [], _FRAMES_AT_THE_END
    while frames_left:
        if playback.track.finished:
            frames_left -= 1
        app.shell.invalidate()
        began = perf_counter()
        window.turn()
        times.append(perf_counter() - began)
    if app.faults:
        raise app.faults[0]
    return max(times) * 1000


if __name__ == "__main__":
    print(longest_frame())
