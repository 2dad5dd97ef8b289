"""The window: its first frame, its frames while playing and recording, and its jumps."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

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


def frame_times(file: object, *size_and_code: str) -> dict[str, float]:
    return json.loads(run(sys.executable, "-m", "benchmarks.frames", file, *size_and_code).output)


def _small_maze() -> str:
    """49×26, with a wall in about every fifth cell."""
    dice = Random(1)
    rows = ["".join(dice.choices(".#", (4, 1), k=49)) for _ in range(26)]
    return "\n".join(["S.." + rows[0][3:], "..." + rows[1][3:], *rows[2:-1], rows[-1][:-1] + "G"])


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
        times = frame_times(file)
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

    for name, file in list(files.items())[1:]:
        times = frame_times(file, "3840x2160", "cpp")
        beside = f"a bare fill and flip {times['bare']:.1f} ms"
        yield Figure(f"95% of frames at 3840×2160 with C++, {name}", times["playing"], "ms", 16, beside)

    (maze := folder / "small-maze.txt").write_text(_small_maze())
    yield Figure("A frame of a 49×26 maze at 1280×900", frame_times(maze, "1280x900")["ordinary"], "ms", 3.5)

    longest = float(run(sys.executable, "-m", "benchmarks.comparing").output.split()[-1])
    yield Figure("The longest frame after End in Compare, 1,024 × 1,024 city", longest, "ms", 250)
