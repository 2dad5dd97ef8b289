"""The check itself: try inputs until one fails, shrink that one, and say what is to blame."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from time import monotonic

from visualizer.i18n import Message, plural
from visualizer.kinds.bubbles.rules import Bubbles
from visualizer.kinds.graph.rules import Graph
from visualizer.model.puzzle import Puzzle

from .diagnosis import diagnose
from .function import Function
from .inputs import JUDGE_CASES, SEED, function_cases, is_large, small_graphs
from .outcome import Case, Outcome, Report, Subject, distances_of
from .program import Program
from .shrinking import shrink

FUNCTION_SHRINK_SECONDS = 4.0
PROGRAM_SHRINK_SECONDS = 20.0


def check_function(
    function: Function,
    graph: Graph | None,
    seconds: float,
    on_shrink: Callable[[], object] = lambda: None,
    seed: int = SEED,
) -> Report:
    """Try it on that graph, or on generated ones. `seconds` is the time for each call."""
    examination = _Examination(function, seconds, FUNCTION_SHRINK_SECONDS, on_shrink)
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
    examination.explain(report, Graph.kind, keep_names=graph is not None)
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


def check_program(
    program: Program,
    kind: str,
    seconds: float,
    on_shrink: Callable[[], object] = lambda: None,
    seed: int = SEED,
) -> Report:
    examination = _Examination(program, seconds, PROGRAM_SHRINK_SECONDS, on_shrink)
    report = examination.first_fault(JUDGE_CASES[kind](Random(seed)))
    examination.explain(report, kind)
    several = report.case if 1 < len(report.case) <= 3 else ()
    if several and all(examination.glance((board,)).verdict == "right" for board in several):
        report.hints.append(
            Message(
                "Each of these boards is answered rightly on its own. "
                "Read boards until the input ends, and clear everything between them."
            )
        )
    return report


class _Examination:
    def __init__(
        self, subject: Subject, seconds: float, shrink_seconds: float, on_shrink: Callable[[], object]
    ):
        self._subject = subject
        self._seconds = seconds
        self._shrink_seconds = shrink_seconds
        self._on_shrink = on_shrink
        self._tried = 0
        self._slowest = 0.0  # of the small inputs on which it ended

    def first_fault(self, cases: Iterable[Case]) -> Report:
        for case in cases:
            self._tried += 1
            began = monotonic()
            outcome = self._subject.attempt(case, self._seconds)
            if outcome.verdict == "unusable":
                return Report(self._tried, outcome)
            if outcome.verdict == "endless" and is_large(case):
                return Report(self._tried, self._too_slow(outcome, monotonic() - began), case)
            if outcome.verdict != "endless" and not is_large(case):
                self._slowest = max(self._slowest, monotonic() - began)
            if outcome.verdict != "right":
                return Report(self._tried, outcome, case)
        message = plural(self._tried, "It passed the input.", "It passed all {n:,} inputs.")
        return Report(self._tried, Outcome("right", message))

    def _too_slow(self, outcome: Outcome, spent: float) -> Outcome:
        if spent < self._seconds:
            return replace(outcome, verdict="slow")  # another limit came first, as the message says
        message = Message(
            "It passed the smaller inputs, but did not finish a large one in {seconds:g} s (--time-limit).",
            seconds=self._seconds,
        )
        return replace(outcome, verdict="slow", message=message)

    def glance(self, case: Case, deadline: float = float("inf")) -> Outcome:
        """A run that does not wait out the whole time limit for a small input."""
        seconds = self._seconds if is_large(case) else max(self._subject.patience, 5 * self._slowest)
        seconds = min(seconds, self._seconds)
        left = max(deadline - monotonic(), 0.001)
        outcome = self._subject.attempt(case, min(seconds, left))
        # A run that the deadline cut short proves nothing.
        return Outcome("right") if outcome.verdict == "endless" and left < seconds else outcome

    def explain(self, report: Report, kind: str, keep_names: bool = False) -> None:
        """Shrink the report's input, and name the mistake."""
        verdict = report.outcome.verdict
        if not report.case:
            return
        if verdict != "slow":
            self._on_shrink()
            deadline = monotonic() + self._shrink_seconds

            def fails(case: Case) -> bool:
                outcome = self.glance(case, deadline)
                if outcome.verdict == verdict:
                    report.outcome = outcome
                return outcome.verdict == verdict

            report.case = shrink(report.case, fails, deadline, keep_names)
        report.mistake = diagnose(() if verdict == "slow" else report.case, _probes(kind), self.glance)


def _probes(kind: str) -> list[Puzzle]:
    """Small inputs to compare behaviour on. Programs with the same mistake differ on self-loops."""
    probes: list[Puzzle] = []
    for case in JUDGE_CASES[kind](Random(SEED)):
        if is_large(case) or (kind == Bubbles.kind and len(probes) > 150):
            break
        probes += [puzzle for puzzle in case if not (isinstance(puzzle, Graph) and _has_self_loop(puzzle))]
    return probes


def _has_self_loop(graph: Graph) -> bool:
    return any(tail == head for tail, head in zip(graph.tails, graph.heads, strict=True))


def _function_hints(report: Report, examination: _Examination) -> Iterable[Message]:
    (graph,) = report.case
    assert isinstance(graph, Graph)
    pairs = zip(distances_of(graph), report.outcome.distances or (), strict=False)
    if any(right is None and actual is not None for right, actual in pairs):
        yield Message("Leave out a vertex that cannot be reached, or give it None, -1 or infinity.")
    from_one = tuple(str(node + 1) for node in range(graph.size))
    if graph.names != from_one and examination.glance((replace(graph, names=from_one),)).verdict == "right":
        yield Message(
            "It is right on this graph once the vertices are numbered from 1. "
            "A vertex may be any number, 0 included, or a string."
        )
