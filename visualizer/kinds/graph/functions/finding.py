"""Finds the way to call a student's search, by trying the likely ways on easy graphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from itertools import islice, pairwise, product
from random import Random

from visualizer.checking.calls.intent import Intent
from visualizer.checking.calls.outline import Function, Outline
from visualizer.checking.calls.protocol import Failure, Reply
from visualizer.checking.calls.runner import Runner
from visualizer.checking.calls.way import Way, input_for
from visualizer.checking.calls.ways import WayFinder
from visualizer.checking.judge import SEED

from ..rules import Graph
from .fitting import fitted, sample_of, undirected
from .meanings import DistanceTable, Order
from .readings import Reading, Recognition, Run
from .truth import Truth
from .views import QueueOrder, View

PROBE_SIZE = 12
_MOST_SEARCHES = 4
_MOST_WAYS = 250
_MOST_WAYS_AFTER_A_HIT = 20
_MOST_WAYS_ADJUSTED = 6
_MOST_CONSTANTS = 4
_FIRST_NAMES = 26
_MOST_TIMEOUTS = 2
_PROBE_SECONDS = 2.0
_UNDEFINED = re.compile(r"NameError: name '(\w+)'")
_MISUSED_QUEUE = re.compile(
    r"'(collections.deque|Queue)' object has no"
    r"|'(list|set)' object has no attribute '(popleft|push|add|append)'"
    r"|pop\(\) takes no arguments"
)
# These can come of calling a right program in a wrong way.
_ERRORS_OF_SHAPE = (
    "TypeError",
    "AttributeError",
    "KeyError",
    "IndexError",
    "ValueError",
    "NameError",
    "UnboundLocalError",
)
# These tell of a missing file or package, or of a demo's own data.
ERRORS_OF_SETTING = ("ImportError", "ModuleNotFoundError", "FileNotFoundError", "OSError", "AssertionError")


class Fit(IntEnum):
    """How well a way of calling worked."""

    NONE = 0
    FAULTY = 1  # it surely searched our graph, and went wrong
    QUEUE = 2  # its queue was right
    RESULT = 3  # and so was an answer


@dataclass(frozen=True)
class Trial:
    way: Way
    intent: Intent
    fit: Fit
    readings: list[Reading]
    runs: list[Run]

    @property
    def is_classic(self) -> bool:
        return _is_classic(self.way, self.intent, self.readings)

    @property
    def is_guesswork(self) -> bool:
        """Whether a failure could come of the call, and so must not be held against the program."""
        return not self.is_classic and _is_guesswork(self.way, self.intent, self.readings)

    @property
    def has_unread_result(self) -> bool:
        is_read = any(reading.view.source == "returned" for reading in self.readings)
        return not (is_read or self.way.search.name == "__init__") and bool(
            self.runs[0].views.get(View("returned", ()))
        )

    @property
    def failure(self) -> Failure | None:
        return next((run.failure for run in self.runs if run.failure), None)


class Finder:
    def __init__(self, outline: Outline, runner: Runner, seconds: float) -> None:
        self._outline = outline
        self._runner = runner
        self._seconds = min(seconds, _PROBE_SECONDS)
        self._timeouts = 0
        self.first: Trial | None = None  # the likeliest way, to quote if none works

    def find(self, searches: list[Function]) -> Trial | None:
        for search in searches[:_MOST_SEARCHES]:
            best = self._best_trial(search)
            if best is None or best.fit < Fit.QUEUE:
                # It may be half of a search, which its caller prepares.
                trials = map(self._best_trial, self._outline.callers(search)[:_MOST_SEARCHES])
                best = next((trial for trial in trials if trial and trial.fit >= Fit.QUEUE), best)
            if best and best.fit:
                return self._with_direction(best)
        return None

    def _best_trial(self, search: Function) -> Trial | None:
        intent = Intent(self._outline, search)
        finder = WayFinder(self._outline, search)
        classic = (
            list(self._until(Fit.NONE, iter([finder.classic_way()]), intent))
            if intent.has_classic_signature
            else []
        )
        if classic and classic[0].is_classic and classic[0].fit == Fit.RESULT:
            return classic[0]
        trials = self._try_all(iter(finder.ways()[:_MOST_WAYS]), intent)
        has_other_layout = any(trial.way.example and trial.way.form.layout != "dict" for trial in trials)
        if not has_other_layout:
            trials = classic + trials if classic and classic[0].is_classic else trials + classic
        if not any(map(_is_settled, trials)):
            trials += self._try_all(_with_fixed_ends(_promising(trials), intent), intent)
        if not any(map(_is_settled, trials)):
            sized = self._try_all(_with_fixed_size(_promising(trials), intent), intent)
            trials += [trial for trial in sized if trial.fit >= Fit.QUEUE]
        return max(trials, key=_merit, default=None)

    def _try_all(self, ways: Iterator[Way], intent: Intent) -> list[Trial]:
        trials = list(self._until(Fit.QUEUE, ways, intent))
        if trials and trials[-1].fit == Fit.QUEUE:
            trials += self._until(Fit.RESULT, islice(ways, _MOST_WAYS_AFTER_A_HIT), intent)
        return trials

    def _until(self, fit: Fit, ways: Iterator[Way], intent: Intent) -> Iterator[Trial]:
        for way in ways:
            if self._timeouts >= _MOST_TIMEOUTS:
                return
            trial = self._try(way, intent, both_ways=False)
            if trial and trial.fit < Fit.QUEUE and trial.failure and way.form.is_made_of_edges:
                # It may know only the vertices that an edge leaves.
                second = self._try(way, intent, both_ways=True)
                least = Fit.QUEUE if trial.fit or intent.speaks_of_trees else Fit.FAULTY
                trial = second if second and second.fit >= least else trial
            if trial:
                self.first = self.first or trial
                yield trial
                if trial.fit >= fit:
                    return

    def _try(self, way: Way, intent: Intent, both_ways: bool) -> Trial | None:
        runs: list[Run] = []
        for probe in _probes(way.fixed_size or PROBE_SIZE):
            graph = fitted(undirected(probe) if both_ways else probe, way)
            if graph is None:
                return None
            is_hopeless = bool(runs) and runs[0].failure is not None and not runs[0].has_set_out
            has_hung = bool(runs) and runs[-1].failure is not None and not runs[-1].failure.error
            runs.append(runs[-1] if is_hopeless or has_hung else Run(self._run(way, graph), Truth(graph)))
        chain, tree, apart = runs
        if way.takes("goal") and not way.fixed_size and _searches_from_both_ends(chain):
            return Trial(way, intent, Fit.NONE, [], runs[:2])
        recognition = Recognition(chain, tree, apart, intent)
        readings = recognition.readings()
        if recognition.confirmed:
            fit = Fit.RESULT if recognition.has_right_result else Fit.QUEUE
            return Trial(way, intent, fit, readings, runs[:2])
        readings = readings or _only_the_start(chain, way, intent)
        is_faulty = _is_surely_faulty(way, intent, readings, runs[:2])
        return Trial(way, intent, Fit.FAULTY if is_faulty else Fit.NONE, readings, runs[:2])

    def _run(self, way: Way, graph: Graph) -> Reply:
        reply = self._runner.run(way.script(sample_of(graph, way)), self._seconds, is_traced=True)
        self._timeouts += bool(reply.failure and reply.failure.problem in ("time", "steps", "memory", "died"))
        return reply

    def _with_direction(self, trial: Trial) -> Trial:
        """A program that is given edges decides whether they go both ways."""
        if not trial.way.form.is_made_of_edges:
            return trial
        both_ways = replace(trial, way=replace(trial.way, joins_both_ways=True))
        graph = fitted(_probes(trial.way.fixed_size or PROBE_SIZE)[0], trial.way)
        assert graph
        backwards = replace(graph, tails=graph.heads, heads=graph.tails)
        run = Run(self._run(trial.way, backwards), Truth(undirected(graph)))
        goes_back = any(
            run.sets_out(reading.view)
            or (run.passes(*reading) and reading.view in run.views and reading.view.source != "queue")
            for reading in trial.readings
        )
        return both_ways if goes_back else trial


def _merit(trial: Trial) -> tuple[Fit, bool]:
    return trial.fit, trial.failure is None


@cache
def _probes(size: int) -> tuple[Graph, Graph, Graph]:
    """A chain, a tree, and a tree with a part that cannot be reached. No vertex's name hints at its place."""
    names = Random(SEED).sample(range(size), size)

    def graph(edges: list[tuple[int, int]], goal: int) -> Graph:
        named = [(names[u], names[v]) for u, v in edges]
        return Graph.of(named, range(size), start=names[0], goal=names[goal], directed=True)

    # Three branches, and the goal at the end of the middle one, which no depth-first search takes first.
    tree = [(max(v - 3, 0), v) for v in range(1, size)]
    middle = sorted((1, 2, 3), key=names.__getitem__)[1]
    goal = max(range(middle, size, 3))
    apart = [*tree[:-2], (size - 2, size - 1)]
    return graph(list(pairwise(range(size))), size - 1), graph(tree, goal), graph(apart, size - 1)


def _is_settled(trial: Trial) -> bool:
    """Whether it got through the whole of each easy graph, rightly or not."""
    return trial.fit >= Fit.QUEUE or (trial.fit == Fit.FAULTY and all(run.covers_graph for run in trial.runs))


def _promising(trials: list[Trial]) -> list[Way]:
    best_first = sorted(trials, key=lambda trial: (-trial.fit, not trial.runs[0].has_set_out))
    return [trial.way for trial in best_first[:_MOST_WAYS_ADJUSTED]]


def _with_fixed_ends(ways: list[Way], intent: Intent) -> Iterator[Way]:
    """For a program that has its start or its goal written into it."""
    for way in ways:
        names = way.naming.names(_FIRST_NAMES)
        starts = [] if way.takes("start") else [start for start in intent.starts() if start in names]
        goals = [] if way.takes("goal") else [goal for goal in intent.goals() if goal in names]
        for start, goal in product((None, *starts[:_MOST_CONSTANTS]), (None, *goals[:_MOST_CONSTANTS])):
            if start != goal:
                yield replace(way, fixed_start=start, fixed_goal=goal)


def _with_fixed_size(ways: list[Way], intent: Intent) -> Iterator[Way]:
    return (replace(way, fixed_size=size) for way in ways for size in intent.sizes())


def _searches_from_both_ends(run: Run) -> bool:
    """Whether both the start and the goal are queued before any other vertex."""
    queues = (value for value in run.views.values() if isinstance(value, QueueOrder))
    roots = {run.truth.node_of(root) for queue in queues for root in queue.roots} - {None}
    return {run.truth.start, run.truth.graph.goal} <= roots


def _is_guesswork(way: Way, intent: Intent, readings: list[Reading]) -> bool:
    """What was taken for the goal could be something else, such as a limit on the depth."""
    goal = input_for("goal", way.assignment)
    if goal is None or goal.is_named_as_goal or intent.stops_at(goal.name):
        return way.has_unknowns
    return way.has_unknowns or not any(reading.meaning.needs_goal for reading in readings)


def _is_plain(way: Way, intent: Intent) -> bool:
    """Whether the source leaves no doubt about how to call it."""
    return way.is_evident or (intent.has_classic_signature and way.is_classic)


def _only_the_start(chain: Run, way: Way, intent: Intent) -> list[Reading]:
    """For a search that never gets past its start."""
    stuck = [
        view
        for view, value in chain.views.items()
        if set(chain.truth.as_sequence(value) or ()) == {chain.truth.start}
    ]
    queues = [view for view in stuck if view.source == "queue"]
    return [Reading(queues[0], Order())] if queues and _is_plain(way, intent) else []


def _is_surely_faulty(way: Way, intent: Intent, readings: list[Reading], runs: list[Run]) -> bool:
    """Whether the fault is the program's, and not that of the way in which it was called."""
    failure = next((run.failure for run in runs if run.failure), None)
    if _is_guesswork(way, intent, readings):
        return False
    if failure and (failure.stage != "search" or failure.problem == "input"):
        return False
    has_set_out = all(run.has_set_out for run in runs)
    if failure is None:
        if not readings or not (has_set_out or _is_plain(way, intent)):
            return False
        has_own_end = (intent.may_stop_early and not way.has_goal) or intent.has_depth_limit
        return not has_own_end or _is_classic(way, intent, readings) or _takes_out_of_order(runs[1], readings)
    if undefined := _UNDEFINED.match(failure.error):
        return intent.is_undefined(undefined[1])
    if _MISUSED_QUEUE.search(failure.error):
        return _is_plain(way, intent) or has_set_out
    name, _, detail = failure.error.partition(": ")
    if name == "KeyError":
        is_our_vertex = runs[0].truth.distances.get(runs[0].truth.nodes.get(detail.strip("'"), -1), 0) > 0
        return _is_plain(way, intent) and is_our_vertex
    if name in _ERRORS_OF_SHAPE + ERRORS_OF_SETTING:
        return False
    return has_set_out or _is_plain(way, intent)


def _takes_out_of_order(run: Run, readings: list[Reading]) -> bool:
    """That is a fault even in a search that has a reason of its own to end early."""
    truth = replace(run.truth, may_stop=True)
    queues = [reading for reading in readings if reading.view.source == "queue"]
    return bool(queues) and all(meaning.fault(run.views.get(view), truth) for view, meaning in queues)


def _is_classic(way: Way, intent: Intent, readings: list[Reading]) -> bool:
    """Whether it is `bfs(graph, start)` that returns distances. That is held to every kind of graph."""
    returns_distances = Reading(View("returned", ()), DistanceTable()) in readings
    return intent.has_classic_signature and way.is_classic and returns_distances
