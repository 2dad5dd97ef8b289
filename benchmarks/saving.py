"""What saving a large graph costs: the first time, and again over the text of the first."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from visualizer.formats.writing import SAVE_FORMATS
from visualizer.kinds.graph.edits import add_edge, delete_vertex
from visualizer.kinds.graph.rules import Graph

from .measure import Figure, run
from .reading import random_edges

_EDGES = 979_000
_MOST_RATIO = 1.5


def _save(times: int) -> list[float]:
    """The seconds that each save takes, with its reading back, and with edits in between."""
    graph, original, seconds = Graph.of(random_edges(_EDGES)), None, []
    for _ in range(times):
        began = perf_counter()
        draft = SAVE_FORMATS["toml"].draft(graph, original)
        seconds.append(perf_counter() - began)
        if draft.lost_comments:
            raise RuntimeError("the second save did not build on the first")
        graph, original = add_edge(delete_vertex(graph, 5), 1, 7), draft.document
    return seconds


def figures(folder: Path) -> Iterator[Figure]:
    once, twice = (run(sys.executable, "-m", __name__, times) for times in (1, 2))
    first, second = json.loads(twice.output)
    work = f"Save {_EDGES:,} edges a second time"
    yield Figure(f"{work}: time", second, "s", _MOST_RATIO * first, f"the first save: {first:.1f} s")
    beside = f"the first save: {once.megabytes:,.0f} MB"
    yield Figure(f"{work}: memory", twice.megabytes, "MB", _MOST_RATIO * once.megabytes, beside)


if __name__ == "__main__":
    print(json.dumps(_save(int(sys.argv[1]))))
