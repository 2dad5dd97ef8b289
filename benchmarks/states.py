"""The hardest 8-puzzle: `bfsviz solve` beside a plain Python search, and the window while it is recorded."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from .measure import BFSVIZ, Figure, run
from .window import frame_times

_PUZZLE = """
format = 2
kind = "states"
rule = "tiles"
start = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
"""

_PLAIN_SEARCH = """
from collections import deque

def search(start, goal):
    d, queue = {start: 0}, deque([start])
    while queue:
        board = queue.popleft()
        if board == goal:
            return d[board]
        gap = board.index(0)
        row, column = divmod(gap, 3)
        for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if 0 <= r < 3 and 0 <= c < 3:
                after = list(board)
                after[gap], after[3 * r + c] = after[3 * r + c], 0
                after = tuple(after)
                if after not in d:
                    d[after] = d[board] + 1
                    queue.append(after)

print(search((8, 6, 7, 2, 5, 4, 3, 0, 1), (1, 2, 3, 4, 5, 6, 7, 8, 0)))
"""


def figures(folder: Path) -> Iterator[Figure]:
    file = folder / "tiles.toml"
    file.write_text(_PUZZLE)
    ours = run(*BFSVIZ, "solve", file, repeats=7)
    theirs = run(sys.executable, "-c", _PLAIN_SEARCH, repeats=7)
    if ours.output != theirs.output:
        raise RuntimeError("the answers for the 8-puzzle differ")
    work = "Solve the 31-move 8-puzzle"
    beside = f"{ours.seconds:.2f} s; a dict and a deque {theirs.seconds:.2f} s"
    yield Figure(f"{work}: time", ours.seconds / theirs.seconds, "×", 2, beside)
    yield Figure(f"{work}: memory", ours.megabytes, "MB", 256)

    os.environ["BFSVIZ_CONFIG_DIR"] = str(folder)
    frames = frame_times(file)
    beside = f"recorded in {frames['recording']:.1f} s"
    yield Figure(
        "The 8-puzzle: 95% of frames while it is recorded", frames["while recording"], "ms", 16, beside
    )
    yield Figure("The 8-puzzle: 95% of frames while it plays", frames["playing"], "ms", 16)
