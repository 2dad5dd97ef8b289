"""Checks the search in one Python file, from its source to the report."""

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from visualizer.errors import PuzzleError
from visualizer.i18n import Listing, Message
from visualizer.kinds.graph.rules import Graph
from visualizer.model.mistakes import mistakes_by_name

from ..examination import Examination
from ..outcome import Case, Outcome, Report, distances_of, failed
from ..watching.python.runner import ScriptRunner
from ..watching.python.scripts import ScriptRequest
from ..watching.python.syntax import identifiers
from ..watching.run import read_file
from ..watching.watched import WatchedRun, interpret
from . import cases, wording
from .function import SMALL_SIZE, FunctionJudge, StudentSearch, graph_in
from .recognition import (
    TRIAL_SECONDS,
    Recogniser,
    Recognition,
    depends_on_own_data,
    is_name_or_queue_error,
    searches_in,
)
from .source import Outline

SHRINK_SECONDS = 4.0
_SHOWN_GRID_SIDE = 4  # its steps can be followed, and a vertex queued twice shows here too
_LARGEST_MATRIX = 2_000
_CALLS_IN_A_ROW = 20
_GRAPHS_IF_UNJUDGED = 50  # "Not checked" should come quickly
_READS_FROM_OUTSIDE = {"input", "stdin", "open", "argv"}


class FunctionCheck:
    def __init__(self, file: str, python: str | None = None) -> None:
        self.file = file
        self.source = _read_lines(file)
        self.search: StudentSearch | None = None  # once a way to call and to judge it is found
        self._path = Path(file).resolve()
        self._runner = ScriptRunner(self._path, python)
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
            reason = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            message = Message("Python cannot read the file: {error}", error=reason)
            return Report(0, Outcome("unusable", message, getattr(error, "lineno", None) or None))
        recogniser = Recogniser(outline, self._runner)
        found = recogniser.find()
        if found is None:
            return self._without_a_search(outline, recogniser)
        is_proof = any(each.meaning.proves_breadth_first for each in found.answers)
        search = self.search = StudentSearch(self._runner, found, judges_steps=not is_proof)
        judge = FunctionJudge(search, keep_names=graph is not None)
        seconds = TRIAL_SECONDS if found.unjudged else seconds
        trial = _Trial(search, Examination(search, judge, seconds, SHRINK_SECONDS, on_shrink))
        if found.unjudged:
            report = trial.on_steps()
        elif graph is None:
            report = trial.on_generated_graphs()
        else:
            self._graph = trial.suited(graph)
            report = trial.on(self._graph, graph)
        is_wrong = report.outcome.verdict == "wrong"
        if report.case and not report.mistake and (is_wrong or not found.unjudged):
            self._name_mistake(report, search)
        # Where the purpose of a search is unknown, a stack may serve it as well as a queue.
        if found.unjudged and (not is_wrong or report.mistake == mistakes_by_name()["stack"]):
            message = Message("It searches a graph, but its answer could not be judged.")
            seen = Message(
                "On a tree of {n} vertices, {what}.", n=found.tree.solution.graph.size, what=found.unjudged
            )
            return self._not_checked(message, [seen, *wording.faults_in(found.tree.search)])
        if report.case and depends_on_own_data(found.plan):
            message = Message("It searches a graph, but also uses data that fits only its own.")
            return self._not_checked(message, [])
        report.hints += _hints(report, search)
        return report

    def _without_a_search(self, outline: Outline, recogniser: Recogniser) -> Report:
        """Say what can be said of a file in which no call showed a search, after running it as it is."""
        trials = recogniser.failed_trials
        result = self._runner.run(ScriptRequest(None, TRIAL_SECONDS, is_traced=True))
        failure = result.failure
        if failure and failure.ending == "missing-module":
            return Report(0, failed(failure, ""))
        for plan, run in trials:
            if run.result.failure and plan.search.has_queue_loop and is_name_or_queue_error(run, plan):
                return Report(0, failed(run.result.failure, plan.search.title))
        if failure and failure.ending == "crash" and not identifiers(outline.tree) & _READS_FROM_OUTSIDE:
            for each in outline.routines:
                outcome = failed(failure, each.name)
                if each.has_queue_loop and outcome.line in each.lines:
                    message = Message("In your own call, {what}", what=outcome.message)
                    return Report(0, replace(outcome, message=message))
        if searches := searches_in(result):
            message = Message("No way was found to give its search another graph.")
            seen = Message("Run as it is, it first queues {start}.", start=searches[0].picture.entry_name(0))
            return self._not_checked(message, [seen, *([] if failure else wording.faults_in(searches[0]))])
        if not outline.candidates():
            return self._not_checked(Message("No breadth-first search was found in the file."), [])
        message = Message("No call that was tried made it finish a search of a plain graph.")
        for plan, run in sorted(trials, key=lambda trial: trial[1].search is None)[:1]:
            if run.result.failure and (outcome := failed(run.result.failure, plan.search.title)).line:
                seen = Message("Given {graph}: {what}", graph=plan.form.description, what=outcome.message)
                return self._not_checked(message, [seen], outcome.line)
        return self._not_checked(message, [])

    def _not_checked(self, why: Message, seen: list[Message], line: int | None = None) -> Report:
        self.search = None
        return Report(0, Outcome("unjudged", why, line), hints=[*seen, *wording.ways_forward(self.file)])

    def text(self, report: Report) -> str:
        return wording.text(report, self.search, self.file, self.source)

    def data(self, report: Report) -> dict[str, object]:
        return wording.data(report, self.search, self.file, self.notes())

    def notes(self) -> list[Message]:
        """Return what belongs on standard error."""
        if not (self.search and self.search.ignored_print):
            return []
        message = Message(
            "{file}:{line}: this line prints. That was ignored, since only what {name} returns counts.",
            file=self.file,
            line=self.search.ignored_print,
            name=self.search.plan.search.title,
        )
        return [message]

    def watched(self, report: Report) -> WatchedRun | None:
        """Return its run on the failing graph, or else on the one that was given."""
        graph = graph_in(report.case) if report.case else self._graph
        if self.search is None or graph is None:
            return None
        if report.outcome.verdict == "slow":
            graph = self.search.fit(cases.grid_with_goal(_SHOWN_GRID_SIDE)) or graph
        trace = replace(self.search, reloads=True).run(graph, self._seconds, is_traced=True).trace
        return interpret(trace) if trace else None

    def _name_mistake(self, report: Report, search: StudentSearch) -> None:
        """Name the mistake from the program's steps, where its answers alone did not tell."""
        verdict = report.outcome.verdict
        graphs = [] if verdict in ("slow", "crash") else [graph_in(report.case)]
        if verdict in ("slow", "endless"):  # a tiny graph may show too little
            graphs += filter(None, [search.fit(cases.grid_with_goal(_SHOWN_GRID_SIDE))])
        fresh = replace(search, reloads=True)
        runs = (search.search_in(fresh.run(each, self._seconds, is_traced=True)) for each in graphs)
        findings = [finding for run in runs if run for finding in run.findings]
        if names := [finding.mistake for finding in findings if finding.mistake]:
            report.mistake = mistakes_by_name()[names[0]]
        elif findings and verdict == "wrong" and not report.outcome.line:
            report.hints.append(wording.at_its_line(findings[0]))


class _Trial:
    """Tries a recognised search on graphs, until it fails in a way that nothing excuses."""

    def __init__(self, search: StudentSearch, examination: Examination) -> None:
        self._search = search
        self._examination = examination
        self._limits: list[Message] = []  # what it was found to assume

    def on_generated_graphs(self) -> Report:
        search, found = self._search, self._search.found
        small = list(cases.small_graphs_for(search.plan))
        if search.follows_every_path:
            graphs = [graph for graph in small if graph.size <= SMALL_SIZE]
        else:
            graphs = [*small, cases.grid_with_goal(cases.GRID_SIDE)]
        # The easy graphs leave no doubt about what it may assume, so a fault on them is looked at first.
        easy = self._fitted([found.chain.solution.graph, found.tree.solution.graph])
        has_fault = not found.covers_graphs or (found.answers and not found.has_right_answers)
        report = self._examination.first_fault(easy if has_fault else [])
        report = report if report.case else self._first_fault(graphs)
        if report.outcome.verdict == "right" and _takes_any_graph(search):
            report = self._on_any_names() or self._first_fault([cases.grid_with_goal(cases.LARGE_GRID_SIDE)])
        self._examination.explain(report)
        if self._is_only_too_large(report):
            size = Message("the graph has fewer than {n:,} vertices", n=report.case[0].size)
            self._limits.append(wording.limit(size, report.outcome))
            report = Report(report.tried, Outcome("right"))
        if report.outcome.verdict != "right":
            return report
        if not search.judges_steps and (steps := self.on_steps()).case:
            return steps
        if self._limits:
            tried = report.tried - len(self._limits)
            message = Message("It passed all {n:,} inputs that are within the limits below.", n=tried)
            report = Report(tried, Outcome("right", message), hints=self._limits)
        return self._on_later_calls(small) or report

    def _fitted(self, graphs: Iterable[Graph]) -> Iterator[Case]:
        return ((graph,) for graph in map(self._search.fit, graphs) if graph)

    def _first_fault(self, graphs: Iterable[Graph]) -> Report:
        inputs = self._fitted(graphs)
        while (report := self._examination.first_fault(inputs)).case and self._is_excused(report):
            pass
        return report

    def _is_excused(self, report: Report) -> bool:
        """If the fault is only that the program assumes something, note that, and go along with it."""
        search, graph = self._search, graph_in(report.case)
        for description, repair in search.assumptions(report.outcome, graph):
            repaired = graph if repair in search.repairs else search.fit(graph, repair)
            if repaired is None or (repaired != graph and self._is_right_on(repaired)):
                search.repairs.append(repair)
                self._limits.append(wording.limit(description, report.outcome, search.as_given(graph)))
                return True
        return False

    def _is_right_on(self, graph: Graph) -> bool:
        return self._examination.quick_attempt((graph,)).verdict == "right"

    def _is_only_too_large(self, report: Report) -> bool:
        """Whether it fails only beyond some size, as with an array of 100."""
        if not report.case or report.mistake or report.outcome.verdict == "slow":
            return False
        is_exact = report.outcome.verdict == "wrong" and self._search.returns_dict_of_distances
        return report.case[0].size > SMALL_SIZE and not is_exact

    def _on_any_names(self) -> Report | None:
        """Return its fault with vertices named in other ways. If it only crashes on them, that is a limit."""
        search = self._search
        search.keep_names = True
        report = self._examination.first_fault(self._fitted(cases.graphs_with_other_names()))
        if report.outcome.verdict == "wrong":
            report.hints.append(Message("A vertex may be any number, 0 included, or a string."))
            return report
        if report.case:
            example = search.as_given(graph_in(report.case))
            self._limits.append(wording.limit(search.plan.naming.description, report.outcome, example))
        search.keep_names = False
        return None

    def on_steps(self) -> Report:
        """Look for what `watch` would find wrong, in a search whose answers are right or cannot be judged."""
        search = self._search
        search.judges_steps = True
        graphs = (graph for graph in cases.small_graphs_for(search.plan) if graph.size <= SMALL_SIZE)
        report = self._first_fault(islice(graphs, _GRAPHS_IF_UNJUDGED if search.found.unjudged else None))
        if report.outcome.verdict == "wrong" or not search.found.unjudged:
            self._examination.explain(report)
        search.judges_steps = bool(report.case)
        return report

    def _on_later_calls(self, graphs: list[Graph]) -> Report | None:
        """Return the fault of a function whose default argument keeps its contents from call to call."""
        search = self._search
        defaults = set(map(type, search.plan.search.defaults.values()))
        if search.plan.overrides or not defaults & {ast.List, ast.Dict, ast.Call}:
            return None
        search.runner.stop()
        search.reloads = False
        report = self._examination.first_fault(islice(self._fitted(graphs), _CALLS_IN_A_ROW))
        report.hints.append(
            Message(
                "It is right on this graph when that is its first call, so it remembers earlier calls. "
                "Look for a default argument, and make it anew inside the function."
            )
        )
        return report if report.case else None

    def suited(self, graph: Graph) -> Graph | None:
        """Return a given graph as the search can take it, with its own names if those do no harm."""
        search = self._search
        easy = search.fit(search.found.chain.solution.graph)
        if easy and search.plan.takes_start and search.plan.form.takes_any_names:
            alike = (f"{graph.names[0]}{k}0" for k in range(easy.size))
            names = tuple(dict.fromkeys([*graph.names[-easy.size :], *alike]))[: easy.size]
            was_right = self._is_right_on(easy)
            search.keep_names = True
            is_right = self._is_right_on(replace(easy, names=names))
            search.keep_names = is_right if was_right else not search.plan.building
        if search.plan.form.representation == "matrix" and graph.size > _LARGEST_MATRIX:
            return None
        return search.fit(graph if graph.goal is not None else cases.with_far_goal(graph))

    def on(self, graph: Graph | None, original: Graph) -> Report:
        if graph is None:
            message = Message(
                "It cannot be given this graph. Leave out FILE, and it is tried on graphs that suit it."
            )
            return Report(0, Outcome("unjudged", message))
        search = self._search
        report = self._examination.first_fault([(graph,)])
        if not (report.case or search.judges_steps) and graph.size <= SMALL_SIZE:
            search.judges_steps = True
            steps = self._examination.first_fault([(graph,)])
            report = replace(steps, tried=1) if steps.case else report
        if report.outcome.verdict == "slow":
            # Only small graphs can tell a slow search from an endless one.
            others = (replace(each, directed=graph.directed) for each in cases.small_graphs_for(search.plan))
            small = self._examination.first_fault(self._fitted(others))
            report = small if small.case else replace(report, tried=small.tried)
        self._examination.explain(report)
        if graph.names != original.names and not search.keep_names:
            report.hints.append(Message("The vertices were renamed to suit the program."))
        return report


def _takes_any_graph(search: StudentSearch) -> bool:
    """Whether it makes distances of only a dict and a start, so that nothing ties it to names or a size."""
    plan = search.plan
    roles = [value.role for value in plan.choices.values() if value.code]
    is_plain = plan.form.representation == "dict" and not (plan.building or plan.overrides)
    return is_plain and sorted(roles) == ["graph", "start"] and search.returns_dict_of_distances


def _hints(report: Report, search: StudentSearch) -> Iterator[Message]:
    verdict = report.outcome.verdict
    if verdict == "slow" and not report.mistake:
        yield Message(
            "Look for a step that goes through a whole list, such as “v in visited”. "
            "A set or a dict answers that at once."
        )
    if verdict == "wrong" and search.reloads:
        pairs = zip(distances_of(report.case[0]), report.outcome.distances or (), strict=False)
        if any(right is None and actual is not None for right, actual in pairs):
            yield Message("Leave out a vertex that cannot be reached, or give it None, -1 or infinity.")
    if verdict == "right" and search.follows_every_path:
        yield Message("It follows every path to a vertex, so it would be far too slow on a large graph.")
    if others := _other_loops(search.found):
        yield Message("Not checked: {names}.", names=Listing(others))


def _other_loops(found: Recognition) -> list[str]:
    """Return the names of the other functions that may search."""
    outline, search = found.plan.around.outline, found.plan.search
    checked = [search, *outline.reached_from(search.node)]
    others = (each for each in outline.routines if each not in checked and not each.holds(search))
    return [each.name for each in others if each.has_queue_loop]


def _read_lines(file: str) -> list[str]:
    """Return the lines of the student's file, to quote from."""
    if Path(file).suffix.lower() not in (".py", ".pyw"):
        message = Message(
            "this is not a Python file. Name a .py file with your search, "
            "or check a whole program with --run COMMAND --kind KIND."
        )
        raise PuzzleError(message, file=file)
    return [line.decode("utf-8-sig", "replace") for line in read_file(Path(file)).splitlines()]
