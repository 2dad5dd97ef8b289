"""The check of one Python file, from its source to the report."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from visualizer import limits
from visualizer.checking.calls.outline import Outline
from visualizer.checking.calls.runner import Runner
from visualizer.checking.examination import Examination
from visualizer.checking.outcome import Case, Outcome, Report
from visualizer.checking.watching.watched import WatchedRun, interpret
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.mistakes import MISTAKES

from ..rules import Graph
from ..samples import grid
from . import cases, hints, unjudged, wording
from .assumptions import ASSUMPTIONS, TREE
from .finding import PROBE_SIZE, Finder, Fit
from .function import Function, FunctionJudge

SHRINK_SECONDS = 4.0
_SHOWN_GRID_SIDE = 4  # its steps can be followed, and a vertex queued twice shows here too
_LARGEST_MATRIX = 2_000


class FunctionCheck:
    def __init__(self, file: str, python: str | None = None) -> None:
        self.file = file
        self.source = _read_lines(file)
        self.function: Function | None = None  # once a way to call it is found
        self._path = Path(file).resolve()
        self._runner = Runner(self._path, python)
        self._seconds = 0.0
        self._graph: Graph | None = None

    def close(self) -> None:
        self._runner.close()

    def run(
        self, graph: Graph | None, seconds: float, on_shrink: Callable[[], object] = lambda: None
    ) -> Report:
        """Try it on that graph, or on generated ones. `seconds` is the time for each call."""
        self._seconds = seconds
        try:
            outline = Outline(self._path)
        except (SyntaxError, ValueError, RecursionError) as error:
            return Report(0, unjudged.unreadable(error))
        finder = Finder(outline, self._runner, seconds)
        trial = finder.find(outline.searches())
        if trial is None:
            return unjudged.report(self.file, outline, finder.first, self._runner, seconds)
        function = self.function = Function(self._runner, trial, keep_names=trial.is_classic)
        judge = FunctionJudge(function, keep_names=graph is not None)
        examination = Examination(function, judge, seconds, SHRINK_SECONDS, on_shrink)
        report = (
            self._on_generated_graphs(function, examination)
            if graph is None
            else self._on(graph, function, examination)
        )
        if report.case and trial.is_guesswork:
            self.function = None
            return unjudged.report(self.file, outline, trial, self._runner, seconds)
        if report.case and not report.mistake:
            self._name_mistake(report, function)
        report.hints += hints.hints(report, function, examination.quick_attempt)
        return report

    def text(self, report: Report) -> str:
        return wording.text(report, self.function, self.file, self.source)

    def data(self, report: Report) -> dict[str, object]:
        return wording.data(report, self.function, self.file, self.notes())

    def notes(self) -> list[Message]:
        """For standard error."""
        function = self.function
        if not (function and function.printed_at and function.trial.is_classic):
            return []
        message = Message(
            "{file}:{line}: this line prints. That was ignored, since only what bfs returns counts.",
            file=self.file,
            line=function.printed_at,
        )
        return [message]

    def watched(self, report: Report) -> WatchedRun | None:
        """Its run on the failing graph, or else on the one that was given."""
        graph = report.case[0] if report.case else self._graph
        if self.function is None or not isinstance(graph, Graph):
            return None
        if report.outcome.verdict == "slow":
            graph = _plain_grid(self.function) or graph
        return self._watched_on(graph, self.function)

    def _on_generated_graphs(self, function: Function, examination: Examination) -> Report:
        trial = function.trial
        inputs: Iterator[Case] = ((graph,) for graph in map(function.fit, cases.graphs_for(trial)) if graph)
        limits_found: list[Message] = []
        while True:
            report = examination.first_fault(inputs)
            limit = self._excuse(report, function, examination) if report.case else None
            if limit is None:
                break
            limits_found.append(limit)
        if report.outcome.verdict == "right" and trial.is_classic and trial.intent.shares_a_default:
            return hints.on_second_call(function, examination) or report
        examination.explain(report)
        if self._is_only_too_large(report, function):
            limits_found.append(wording.limit(wording.fewer_vertices(report.case[0].size), report.outcome))
            report = Report(report.tried - 1, Outcome("right"))
        if report.outcome.verdict == "right":
            report.tried -= len(limits_found)
            report.outcome = wording.passed(report.tried, bool(limits_found))
            report.hints += limits_found
        return report

    def _excuse(self, report: Report, function: Function, examination: Examination) -> Message | None:
        """If the fault is only that the program assumes something, say so, and go along with that."""
        (graph,) = report.case
        assert isinstance(graph, Graph)
        if function.trial.fit == Fit.FAULTY:
            return None
        never_marks = report.outcome.verdict == "endless" and function.goes_round_a_cycle(graph)
        for assumption in [TREE] if never_marks else ASSUMPTIONS:
            is_new = assumption.repair not in function.repairs
            if not (is_new and assumption.excuses(function.trial, report.outcome)):
                continue
            repaired = function.fit(graph, assumption.repair)
            if repaired is None or (
                repaired != graph and examination.quick_attempt((repaired,)).verdict == "right"
            ):
                function.repairs.append(assumption.repair)
                return wording.limit(assumption.description, report.outcome, function.sample(graph))
        return None

    def _is_only_too_large(self, report: Report, function: Function) -> bool:
        """Whether it fails only beyond some size, as with an array of 100."""
        if not report.case or report.mistake or function.trial.is_classic:
            return False
        return report.outcome.verdict != "slow" and report.case[0].size > PROBE_SIZE

    def _on(self, graph: Graph, function: Function, examination: Examination) -> Report:
        function.keep_names = function.keep_names or cases.takes_names_of(graph, function)
        self._graph = function.fit(graph if graph.goal is not None else cases.with_far_goal(graph))
        is_too_large = function.trial.way.form.layout == "matrix" and graph.size > _LARGEST_MATRIX
        if self._graph is None or is_too_large:
            message = Message(
                "It cannot be given this graph. Leave out FILE, and it is tried on graphs that suit it."
            )
            return Report(0, Outcome("unjudged", message))
        report = examination.first_fault([(self._graph,)])
        if report.outcome.verdict == "slow":
            # Only small graphs can tell a slow search from an endless one.
            others = (
                replace(other, directed=graph.directed) for other in cases.small_graphs_for(function.trial)
            )
            small = examination.first_fault((other,) for other in map(function.fit, others) if other)
            report = small if small.case else replace(report, tried=small.tried)
        examination.explain(report)
        if not function.keep_names and self._graph.names != graph.names:
            report.hints.append(Message("The vertices were renamed to suit the program."))
        return report

    def _name_mistake(self, report: Report, function: Function) -> None:
        """From its own steps, where its answers alone did not tell."""
        if report.outcome.verdict == "crash":
            return
        run = self.watched(report)
        findings = run.findings if run else []
        if report.outcome.verdict == "endless" and not any(finding.mistake for finding in findings):
            run = self._watched_on(_plain_grid(function), function)  # a tiny graph may show too little
            findings += run.findings if run else []
        if names := [finding.mistake for finding in findings if finding.mistake]:
            report.mistake = MISTAKES[names[0]]
        elif findings and report.outcome.verdict == "wrong":
            report.hints.append(
                Message("Line {line}: {message}", line=findings[0].line, message=findings[0].message)
            )

    def _watched_on(self, graph: Graph | None, function: Function) -> WatchedRun | None:
        trace = graph and replace(function, reloads=True).run(graph, self._seconds, is_traced=True).trace
        return interpret(trace) if trace else None


def _plain_grid(function: Function) -> Graph | None:
    return function.fit(cases.with_far_goal(grid(_SHOWN_GRID_SIDE)))


def _read_lines(file: str) -> list[str]:
    """The lines of the student's file, to quote from."""
    if Path(file).suffix.lower() not in (".py", ".pyw"):
        message = Message(
            "this is not a Python file. Name a .py file with your search, "
            "or check a whole program with --run COMMAND --kind KIND."
        )
        raise PuzzleError(message, file=file)
    try:
        with open(file, "rb") as stream:
            return [
                line.decode("utf-8-sig", "replace") for line in stream.read(limits.FILE_BYTES).splitlines()
            ]
    except OSError as error:
        message = Message("this file cannot be read ({reason}). Check its name.", reason=error.strerror)
        raise PuzzleError(message, file=file) from None
