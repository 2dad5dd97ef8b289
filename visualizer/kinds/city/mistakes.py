"""The mistake that solvers make in a city."""

from collections.abc import Iterator
from functools import partial

from visualizer.i18n import Message
from visualizer.model.mistakes import Mistake
from visualizer.model.puzzle import Puzzle
from visualizer.search.bfs import bfs
from visualizer.search.events import Event, Search
from visualizer.search.wrong import wrong_bfs

from .rules import City


class _MarkedByCell(City):
    record = Puzzle.record  # the city's fast path knows only the right search

    def events(self, search: Search = bfs) -> Iterator[Event]:
        return super().events(partial(wrong_bfs, mark_of=lambda state: state % self.cells))


CELL_ONLY = Mistake(
    name="cell-only",
    description=Message("Marks a cell as visited, whatever the signal"),
    example="same-corner",
    changed_lines={"examine": "if not visited[v.cell]:"},
    rules=_MarkedByCell,
    kind=City.kind,
)
MISTAKES: list[Mistake] = [CELL_ONLY]
