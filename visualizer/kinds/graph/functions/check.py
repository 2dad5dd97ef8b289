"""The check of one Python file."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random
from string import ascii_uppercase
from typing import Any

from visualizer.checking.examination import Examination
from visualizer.checking.judge import SEED
from visualizer.checking.outcome import Case, Report, distances_of
from visualizer.i18n import Message
from visualizer.teaching.compared_run import ComparedRun

from ..judge import GraphJudge
from ..rules import Graph
from ..samples import grid, random_graph, small_graphs
from . import wording
from .function import Function
from .replay import function_run

FUNCTION_SHRINK_SECONDS = 4.0
# So large that a search which takes quadratic time runs out of it on any machine.
FUNCTION_GRID_SIDE = 200


def function_cases(rng: Random) -> Iterator[Case]:
    yield from zip(small_graphs(rng))
    for size in range(4, 9):
        graph = random_graph(rng, size)
        yield (replace(graph, names=tuple(map(str, range(size)))),)
        yield (replace(graph, names=tuple(letter * (1 + size % 2) for letter in ascii_uppercase[:size])),)
    yield (random_graph(rng, 300),)
    yield (grid(FUNCTION_GRID_SIDE),)


def check_function(
    function: Function,
    graph: Graph | None,
    seconds: float,
    on_shrink: Callable[[], object] = lambda: None,
    seed: int = SEED,
) -> Report:
    """Try it on that graph, or on generated ones. `seconds` is the time for each call."""
    examination = Examination(
        function, GraphJudge(keep_names=graph is not None), seconds, FUNCTION_SHRINK_SECONDS, on_shrink
    )
    report = examination.first_fault([(graph,)] if graph else function_cases(Random(seed)))
    if graph and report.outcome.verdict == "slow":
        # Only small graphs can tell a slow search from an endless one.
        small = examination.first_fault(
            (replace(other, directed=graph.directed),) for other in small_graphs(Random(seed))
        )
        report = small if small.case else replace(report, tried=small.tried)

    if report.outcome.verdict in ("wrong", "crash") and report.tried > 1:
        function.stop()
        first_call = function.attempt(report.case, seconds)
        if first_call.verdict == "right":
            report.hints.append(
                Message(
                    "It is right on this graph when that is its first call, so it remembers earlier calls. "
                    "Look for a global variable or a default argument, and make it anew inside bfs."
                )
            )
            return report
        report.outcome = first_call

    function.afresh = True
    examination.explain(report)
    if report.outcome.verdict == "slow" and not report.mistake:
        report.hints.append(
            Message(
                "Look for a step that goes through a whole list, such as “v in visited”. "
                "A set or a dict answers that at once."
            )
        )
    elif report.outcome.verdict in ("wrong", "crash"):
        report.hints += _function_hints(report, examination)
    return report


def _function_hints(report: Report, examination: Examination) -> Iterable[Message]:
    (graph,) = report.case
    assert isinstance(graph, Graph)
    pairs = zip(distances_of(graph), report.outcome.distances or (), strict=False)
    if any(right is None and actual is not None for right, actual in pairs):
        yield Message("Leave out a vertex that cannot be reached, or give it None, -1 or infinity.")
    from_one = tuple(str(node + 1) for node in range(graph.size))
    if (
        graph.names != from_one
        and examination.quick_attempt((replace(graph, names=from_one),)).verdict == "right"
    ):
        yield Message(
            "It is right on this graph once the vertices are numbered from 1. "
            "A vertex may be any number, 0 included, or a string."
        )


class FunctionCheck:
    """What the command needs: the report, its wording, and the run to show."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._function = Function(file)

    def close(self) -> None:
        self._function.stop()

    def run(self, graph: Graph | None, seconds: float, on_shrink: Callable[[], object]) -> Report:
        return check_function(self._function, graph, seconds, on_shrink)

    def notes(self, report: Report) -> list[Message]:
        line = self._function.printed_at
        if not line or report.outcome.verdict == "unusable":
            return []
        return [
            Message(
                "{file}:{line}: this line prints. That was ignored, since only what bfs returns counts.",
                file=self._file,
                line=line,
            )
        ]

    def text(self, report: Report) -> str:
        return wording.function_text(report, self._file, self._function.source)

    def data(self, report: Report) -> dict[str, Any]:
        return wording.function_data(report, self._file, self.notes(report))

    def scene(self, graph: Graph, report: Report, seconds: float) -> tuple[Graph, ComparedRun]:
        return function_run(self._function, graph, report, seconds)
