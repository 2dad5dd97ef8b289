"""A student's search, called in the way that was found for it, and judged."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from visualizer.checking.calls.protocol import Failure, Reply
from visualizer.checking.calls.runner import Runner
from visualizer.checking.calls.way import Sample
from visualizer.checking.outcome import Case, Outcome, stopped
from visualizer.i18n import Message

from ..judge import GraphJudge, distances_text, has_self_loop
from ..rules import Graph
from .finding import PROBE_SIZE, Fit, Trial
from .fitting import Repair, fitted, sample_of
from .meanings import WRONG_DISTANCE, DistanceTable, Meaning
from .readings import Reading
from .truth import Truth
from .views import views_of

# On a graph this small, only a search that never ends reaches the limit of steps.
_TINY = 5
_LARGEST_TRACED = 100


@dataclass
class Function:
    runner: Runner
    trial: Trial
    keep_names: bool = False
    reloads: bool = True  # whether the file is loaded again for each call
    repairs: list[Repair] = field(default_factory=list)
    printed_at: int | None = None
    patience: float = 0.25

    @property
    def name(self) -> Message | str:
        return self.trial.way.search.called_as or Message("The search")

    def fit(self, graph: Graph | None, *more: Repair) -> Graph | None:
        return fitted(graph, self.trial.way, (*self.repairs, *more), self.keep_names)

    def sample(self, graph: Graph) -> Sample:
        return sample_of(graph, self.trial.way, self.keep_names)

    def run(self, graph: Graph, seconds: float, is_traced: bool) -> Reply:
        return self.runner.run(self.trial.way.script(self.sample(graph)), seconds, is_traced, self.reloads)

    def attempt(self, case: Case, seconds: float) -> Outcome:
        (graph,) = case
        assert isinstance(graph, Graph)
        sources = {reading.view.source for reading in self.trial.readings}
        needs_queue = "queue" in sources and graph.size <= _LARGEST_TRACED
        reply = self.run(graph, seconds, is_traced=self.reloads and (needs_queue or graph.size <= _TINY))
        was_stopped = reply.failure and reply.failure.problem in ("steps", "time")
        if was_stopped and reply.trace and graph.size > _TINY:
            reply = self.run(graph, seconds, is_traced=False)  # tracing must not cost it the verdict
        if reply.prints and "printed" not in sources:
            self.printed_at = self.printed_at or reply.prints[0][0]
        if reply.failure and not self._exits_on_purpose(reply.failure):
            return failed(reply.failure, self.name)
        return self._judged(reply, graph)

    def goes_round_a_cycle(self, graph: Graph) -> bool:
        """Whether it takes far more from its queue than a search of this graph could."""
        trace = self.run(graph, self.patience * 4, is_traced=True).trace
        turns = sum(len(run.turns) for run in trace.runs) if trace else 0
        return turns > max(graph.size**2, 100)

    def _exits_on_purpose(self, failure: Failure) -> bool:
        """exit() is a way to stop at the goal, for a search whose answer is not returned."""
        return failure.problem == "exit" and self.trial.fit > Fit.FAULTY and not self.trial.is_classic

    def _judged(self, reply: Reply, graph: Graph) -> Outcome:
        trial = self.trial
        may_stop = trial.intent.may_stop_early and not (trial.way.has_goal or trial.is_classic)
        truth = Truth(graph, may_stop, trial.intent.lists_all_paths)
        views = views_of(reply, truth.nodes, {reading.view.source for reading in trial.readings})
        right = Outcome("right")
        for alternatives in _by_meaning(trial.readings):
            outcomes = [self._outcome(each, views.get(each.view), truth) for each in alternatives]
            if all(outcome.verdict == "wrong" for outcome in outcomes):
                return outcomes[0]
            right = next((each for each in outcomes if each.verdict == "right" and each.distances), right)
        return right

    def _outcome(self, reading: Reading, value: object, truth: Truth) -> Outcome:
        view, meaning = reading
        fault = None if view.source == "queue" and value is None else meaning.fault(value, truth)
        if fault is WRONG_DISTANCE and view.source == "returned":
            fault = Message("{name} returned a wrong distance.", name=self.name)
        outcome = Outcome(
            "wrong" if fault else "right", fault, answers=(meaning.expected(truth), value) if fault else None
        )
        if isinstance(meaning, DistanceTable) and (distances := meaning.read(value, truth)):
            return replace(outcome, distances=distances, output=distances_text(distances))
        return outcome


def _by_meaning(readings: list[Reading]) -> Iterator[list[Reading]]:
    """Several views may hold the same answer, and then one that is right is enough."""
    groups: defaultdict[type[Meaning], list[Reading]] = defaultdict(list)
    for reading in readings:
        groups[type(reading.meaning)].append(reading)
    return iter(groups.values())


def failed(failure: Failure, name: Message | str) -> Outcome:
    match failure.problem:
        case "crash":
            message = Message("{name} raised {error}", name=name, error=failure.error)
            return Outcome("crash", message, failure.line)
        case "exit" | "died":
            message = Message("Python ended before {name} had returned. Use return, not exit().", name=name)
            return Outcome("crash", message, failure.line)
        case "input":
            message = Message("{name} waits for input, but nobody will type any.", name=name)
            return Outcome("unusable", message, failure.line)
        case "steps":
            return Outcome("endless", stopped("time"), failure.line)
    return Outcome("endless", stopped(failure.problem), failure.line)


class FunctionJudge(GraphJudge):
    """Shrinks only to graphs that the function can be given."""

    def __init__(self, function: Function, keep_names: bool) -> None:
        super().__init__(keep_names)
        self._function = function
        if not function.trial.is_classic:
            self.small_size = PROBE_SIZE

    def smaller(self, puzzle: Graph) -> Iterator[Graph]:
        graphs = filter(None, map(self._function.fit, super().smaller(puzzle)))
        if self._function.trial.is_classic or has_self_loop(puzzle):
            return graphs
        return (graph for graph in graphs if not has_self_loop(graph))  # which it need not expect

    def probes(self) -> list[Graph]:
        """A function is compared with the classic mistakes by its distances, so it needs to give them."""
        if not any(isinstance(reading.meaning, DistanceTable) for reading in self._function.trial.readings):
            return []
        graphs = filter(None, map(self._function.fit, GraphJudge().probes()))
        return [graph for graph in graphs if not self.is_large((graph,))]
