"""The window at 1920×1080: its first frame, its frames while playing and recording, and its jumps."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from visualizer.formats.writing import write_judge

from .inputs import largest_city, one_colour_board, random_graph
from .measure import Figure, run

_EMPTY_WINDOW = """
import os, numpy, pygame
pygame.display.init()
window = pygame.Window(size=(1280, 720))
window.get_surface().fill("white")
window.flip()
os._exit(0)
"""
# The real command, which ends as soon as it has shown a picture of the puzzle.
_FIRST_FRAME = """
import os, sys
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame
from visualizer.cli import main

class Watched(pygame.Window):
    def flip(self):
        super().flip()
        if self.title != "bfsviz":
            os._exit(0)

pygame.Window = Watched
main(sys.argv[1:])
"""


def figures(folder: Path) -> Iterator[Figure]:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ["BFSVIZ_CONFIG_DIR"] = str(folder)
    graph = random_graph()
    texts = {
        "largest city": write_judge(largest_city()),
        "100×100 board": write_judge(one_colour_board()),
        "10,000 vertices": "".join(f"{tail} {head}\n" for tail, head in graph.edges.tolist()),
        "300×300 maze": "\n".join(["S" + "." * 299, *["." * 300] * 298, "." * 299 + "G"]),
    }
    files = {"textbook graph": "textbook"}
    for number, (name, text) in enumerate(texts.items()):
        files[name] = str(folder / f"{number}.txt")
        Path(files[name]).write_text(text)

    baseline = run(sys.executable, "-c", _EMPTY_WINDOW, repeats=9).seconds
    for name, limit in (("textbook graph", 2), ("largest city", 3)):
        seconds = run(sys.executable, "-c", _FIRST_FRAME, files[name], repeats=9).seconds
        beside = f"{seconds:.2f} s; an empty window {baseline:.2f} s"
        yield Figure(f"First frame, {name}", seconds / baseline, "×", limit, beside)

    for name, file in files.items():
        times = json.loads(run(sys.executable, "-m", "benchmarks.frames", file).output)
        limit = 5 if file == "textbook" else 16
        cases = {"playing": "", "shows_variant": ", rows or merged", "close": ", following close up"}
        for case, how in cases.items():
            if case != "shows_variant" or not ("board" in name or "maze" in name):
                beside = f"{times[case] / times['bare']:.0f}× a bare fill and flip"
                yield Figure(f"95% of frames, {name}{how}", times[case], "ms", limit, beside)
        beside = (
            f"usually {times['early']:.1f} ms at the start and {times['late']:.1f} ms at the end; "
            f"an ordinary frame {times['ordinary']:.1f} ms"
        )
        yield Figure(f"Slowest jump, {name}", times["jump"], "ms", 33, beside)
        if name == "largest city":
            yield Figure("Recording it while it plays", times["recording"], "s", 8)
            yield Figure("The longest frame meanwhile", times["longest"], "ms", 50)
            yield Figure("The memory of the process by then", times["megabytes"], "MB", 256)
            yield Figure("Processor time while paused", times["idle"], "%", 2)
