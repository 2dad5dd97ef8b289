"""Times the window's own loop on one puzzle, in a process of its own: python -m benchmarks.frames FILE

A size such as 3840x2160, and the language of the code panel, may follow.
It prints JSON. SDL's dummy driver is used unless SDL_VIDEODRIVER names another.
"""

import json
import os
import sys
from collections.abc import Callable
from random import Random
from resource import RUSAGE_SELF, getrusage
from statistics import median, quantiles
from time import perf_counter, process_time

from visualizer.app.puzzle_source import PuzzleSource
from visualizer.ui.settings import Settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

from visualizer.app import Launch
from visualizer.app.window import Window

FRAMES = 600  # ten seconds, in which the whole of a large search is played


def _milliseconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return (perf_counter() - began) * 1000


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def measure(path: str, size: str = "1920x1080", code: str = "pseudo") -> dict[str, float]:
    width, height = map(int, size.split("x"))
    window = Window(Launch(size=(width, height), code=code), Settings())
    app, results = window.app, {}
    app.opener.open(PuzzleSource(path))
    while app.opened is None:
        window.turn()
    window.turn()
    opened, playback = app.opened, app.opened.playback

    def frame() -> None:
        app.shell.invalidate()
        window.frame(1 / 60)

    def bare() -> None:
        app.shell.surface.fill((200, 200, 200))
        window.flip()

    began, turns, frames = perf_counter(), [0.0], [0.0, 0.0]
    untimed_frame = window.frame
    window.frame = lambda seconds: frames.append(_milliseconds(lambda: untimed_frame(seconds)))
    playback.toggle()
    while not opened.recording.finished:
        turns.append(_milliseconds(window.turn))
    window.frame = untimed_frame
    results |= {"recording": perf_counter() - began, "longest": max(turns), "while recording": _p95(frames)}
    results["megabytes"] = getrusage(RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )
    results["bare"] = median(_milliseconds(bare) for _ in range(50))

    steps = opened.recording.steps
    for name, shows_variant, zoomed in (
        ("playing", False, False),
        ("shows_variant", True, False),
        ("close", False, True),
    ):
        opened.view.shows_variant, opened.view.camera.following = shows_variant, zoomed
        for _ in range(150):  # the glide, and the edges of a large graph
            window.frame(1 / 60)
        playback.go(0)
        playback.speed = 2 if steps < 100 else 8 if zoomed else steps * 60 / FRAMES
        playback.go(steps // 2 * zoomed)
        times = []
        for _ in range(FRAMES):
            playback.playing = playback.step < steps
            times.append(_milliseconds(frame))
        results[name] = _p95(times)
        results.setdefault("ordinary", median(times))
    opened.view.camera.fit()
    for _ in range(150):
        window.frame(1 / 60)

    def jump(step: int) -> float:
        return _milliseconds(lambda: (playback.go(step), frame()))

    draw, tenth = Random(1).randint, steps // 10
    early, late = zip(*((jump(draw(0, tenth)), jump(steps - draw(0, tenth))) for _ in range(40)), strict=True)
    results |= {"early": median(early), "late": median(late)}
    results["jump"] = max(jump(steps), *(jump(draw(0, steps)) for _ in range(60)))

    for _ in range(200):
        window.frame(1 / 60)
    began, used = perf_counter(), process_time()
    while perf_counter() - began < 3:
        window.turn()
    results["idle"] = (process_time() - used) / (perf_counter() - began) * 100
    if app.faults:
        raise app.faults[0]
    return results


if __name__ == "__main__":
    print(json.dumps(measure(*sys.argv[1:])))
