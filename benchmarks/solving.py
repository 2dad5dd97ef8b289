"""`bfsviz solve` as a whole process, beside C++ on cities and networkx on a graph. It needs `c++`."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from visualizer.formats.writing import write_judge

from .inputs import largest_city
from .measure import BFSVIZ, Figure, run
from .reading import random_edges

_DECODING_SECONDS = 0.08  # allowed on top of each target against C++, for finding the file's encoding
_NETWORKX = """
import sys, networkx
distances = networkx.single_source_shortest_path_length(networkx.read_edgelist(sys.argv[1]), "1")
print(sum(distances.values()))
"""


def figures(folder: Path) -> Iterator[Figure]:
    yield from _cities(folder)
    yield from _graph(folder)


def _cities(folder: Path) -> Iterator[Figure]:
    program, file = folder / "city_queue", folder / "city.txt"
    subprocess.run(["c++", "-O2", "-o", program, Path(__file__).with_name("city_queue.cpp")], check=True)
    for side, most in ((50, 3), (158, 1 / 3)):
        file.write_text(write_judge(largest_city(side=side)))
        ours, theirs = run(*BFSVIZ, "solve", file, repeats=9), run(program, stdin=file, repeats=9)
        if ours.output != theirs.output:
            raise RuntimeError(f"the answers for the {side}×{side} city differ")
        work, beside = f"Solve a {side}×{side} city", f"{ours.seconds:.3f} s; C++ {theirs.seconds:.3f} s"
        allowance = _DECODING_SECONDS / theirs.seconds
        yield Figure(work, ours.seconds / theirs.seconds, "×", most + allowance, beside)
        told = run(*BFSVIZ, "solve", file, "--encoding", "utf-8", repeats=9).seconds
        yield Figure(f"{work}, with --encoding", told / theirs.seconds, "×", most, f"{told:.3f} s")
        if side == 50:
            yield Figure(f"{work}: time", ours.seconds, "s", 1)
            yield Figure(f"{work}: memory", ours.megabytes, "MB", 256)


def _graph(folder: Path) -> Iterator[Figure]:
    file = folder / "graph.txt"
    file.write_text("".join(f"{tail} {head}\n" for tail, head in random_edges(1_000_000)))
    ours = run(*BFSVIZ, "solve", file, "--start", 1, repeats=3)
    theirs = run(sys.executable, "-c", _NETWORKX, file, repeats=3)
    distances = (row.split("\t")[1] for row in ours.output.splitlines()[1:])
    if sum(map(int, filter(str.isdecimal, distances))) != int(theirs.output):
        raise RuntimeError("the distances differ")
    work = "Solve 100,000 vertices and 1,000,000 edges"
    seconds, baseline = ours.processor_seconds, theirs.processor_seconds
    beside = f"{seconds:.2f} s; networkx {baseline:.2f} s"
    yield Figure(f"{work}: processor time", seconds / baseline, "×", 0.2, beside)
    beside = f"{ours.megabytes:.0f} MB; networkx {theirs.megabytes:.0f} MB"
    yield Figure(f"{work}: memory", ours.megabytes / theirs.megabytes, "×", 1, beside)
