"""Calls a student's search on a graph, by the plan that was found for it, and judges the answer."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from visualizer.i18n import Message
from visualizer.kinds.graph.rules import Graph
from visualizer.search.events import NOBODY

from ..judges.graph import GraphJudge, distances_text
from ..outcome import Case, Outcome, failed, line_in_file
from ..watching.observations import observe
from ..watching.python.runner import ScriptRunner
from ..watching.python.scripts import ScriptRequest, ScriptResult
from ..watching.python.syntax import find_all, identifiers
from ..watching.watched import WatchedSearch
from . import cases
from .answer_types import WRONG_DISTANCE, AnswerType, DistanceTable, ReferenceSolution, VisitOrder
from .answers import RETURNED, FoundAnswer, outputs_of
from .cases import Repair
from .plans import CallPlan, NamedGraph
from .recognition import Recognition, vertices_in

# Up to this size, a search that ends at all ends at once.
SMALL_SIZE = 12

_TINY_SIZE = 5
_MOST_TURNS_ON_A_TINY_GRAPH = 200
_TREE_WORD = re.compile(r"tree|child", re.IGNORECASE)


@dataclass
class StudentSearch:
    runner: ScriptRunner
    found: Recognition
    judges_steps: bool  # whether its queue is judged, as well as its answers
    keep_names: bool = False
    reloads: bool = True  # whether the file is loaded again for each call
    repairs: list[Repair] = field(default_factory=list)
    ignored_print: int | None = None  # the first line that printed beside a returned answer
    least_seconds: float = 0.25

    @property
    def plan(self) -> CallPlan:
        return self.found.plan

    def fit(self, graph: Graph | None, *more: Repair) -> Graph | None:
        return cases.fitted(graph, self.plan, (*self.repairs, *more), self.keep_names)

    def as_given(self, graph: Graph) -> NamedGraph:
        return cases.as_given(graph, self.plan, self.keep_names)

    def run(self, graph: Graph, seconds: float, is_traced: bool) -> ScriptResult:
        script = self.plan.script(self.as_given(graph))
        return self.runner.run(ScriptRequest(script, seconds, is_traced, self.reloads))

    def attempt(self, case: Case, seconds: float) -> Outcome:
        graph = graph_in(case)
        # The steps of a tiny graph show an endless search sooner than the clock does.
        is_traced = self.reloads and graph.size <= (SMALL_SIZE if self.judges_steps else _TINY_SIZE)
        result = self.run(graph, seconds, is_traced)
        if is_traced and result.has_overrun and not goes_round_a_cycle(result, graph):
            result = self.run(graph, seconds, is_traced=False)  # tracing must not cost it the verdict
        channels = {each.part.channel for each in self.found.answers}
        if result.prints and channels == {"returned"}:
            self.ignored_print = self.ignored_print or result.prints[0][1]
        may_exit = not self.found.has_failed and "returned" not in channels  # as a way to stop at the goal
        if result.failure and not (result.failure.ending == "exit" and may_exit):
            return failed(result.failure, self.plan.search.title)
        solution = ReferenceSolution(graph)
        outcome = self._judge_answers(result, solution)
        if outcome.verdict == "right" and self.judges_steps:
            return self._judge_steps(result, solution) or outcome
        return outcome

    def _judge_answers(self, result: ScriptResult, solution: ReferenceSolution) -> Outcome:
        outputs = outputs_of(result, solution.nodes, {each.part.channel for each in self.found.answers})
        # Several parts may hold the same answer, and then one that is right is enough.
        by_meaning: defaultdict[type[AnswerType], list[Outcome]] = defaultdict(list)
        for each in self.found.answers:
            by_meaning[type(each.meaning)].append(self._judge_answer(each, outputs.get(each.part), solution))
        for outcomes in by_meaning.values():
            if all(outcome.verdict == "wrong" for outcome in outcomes):
                return outcomes[0]
        return next((each for each in by_meaning[DistanceTable] if each.verdict == "right"), Outcome("right"))

    def _judge_answer(self, answer: FoundAnswer, value: object, solution: ReferenceSolution) -> Outcome:
        part, meaning = answer
        fault = meaning.fault(value, solution)
        if fault is WRONG_DISTANCE and part.channel == "returned":
            fault = Message("{name} returned a wrong distance.", name=self.plan.search.title)
        outcome = Outcome("right")
        if fault:
            outcome = Outcome("wrong", fault, answers=(meaning.expected(solution), value))
        is_wanted = fault or solution.graph.size <= SMALL_SIZE  # to print, or to compare with the mistakes
        if is_wanted and isinstance(meaning, DistanceTable) and (distances := meaning.read(value, solution)):
            return replace(outcome, distances=distances, output=distances_text(distances))
        return outcome

    def _judge_steps(self, result: ScriptResult, solution: ReferenceSolution) -> Outcome | None:
        """Return what `watch` finds wrong, or else a fault in the order in which the queue was emptied."""
        search = self.search_in(result)
        if search is None:
            return None
        vertices = vertices_in(search.seen, solution) or []
        # What it does once it has found its goal is its own affair.
        puts = zip(vertices, search.run.entries, strict=False)
        finder = next((max(entry.parent, 0) for v, entry in puts if v == solution.graph.goal), NOBODY)
        turn = search.seen.turn_of.get(finder)
        for finding in search.findings:
            if turn is None or finding.step < turn.taken_at or finding.mistake:
                return Outcome("wrong", finding.message, line_in_file(finding.place))
        if not vertices or self.found.unjudged:
            return None
        taken = dict.fromkeys([solution.start, *(vertices[turn.entry] for turn in search.run.turns)])
        order = list(map(solution.graph.name, taken))
        fault = VisitOrder().fault(order, solution)
        return Outcome("wrong", fault, answers=(VisitOrder().expected(solution), order)) if fault else None

    def search_in(self, result: ScriptResult) -> WatchedSearch | None:
        """Return the search of a traced run, read as on the tree, since a tiny graph shows little."""
        known = self.found.tree.search
        for run in result.trace.runs if result.trace and known else ():
            assert result.trace and known
            if (run.function, run.queue) == (known.run.function, known.run.queue):
                return WatchedSearch(observe(result.trace, run, known.seen.layout), tuple)
        return None

    @property
    def returns_dict_of_distances(self) -> bool:
        """Whether it returns a dict of distances, which has one right form on every graph."""
        is_dict = isinstance(self.found.tree.result.returned, dict)
        return is_dict and FoundAnswer(RETURNED, DistanceTable()) in self.found.answers

    @property
    def has_marks(self) -> bool:
        search = self.found.tree.search
        return search is None or any(table.reads for table in search.seen.marks)

    def item_has(self, role: str) -> bool:
        search = self.found.tree.search
        return search is not None and any(part.role == role for part in search.seen.layout.parts)

    @property
    def follows_every_path(self) -> bool:
        """Whether it only keeps a vertex out of its own path, and so meets it once for each way there."""
        return self.item_has("path") and not self.has_marks

    def assumptions(self, outcome: Outcome, graph: Graph) -> Iterator[tuple[Message, Repair]]:
        """Yield what it may take for granted, of the things that could explain this outcome."""
        if self._is_for_trees:
            yield Message("the graph is a tree"), cases.as_tree
        if outcome.verdict == "endless" and goes_round_a_cycle(self.run(graph, 1, is_traced=True), graph):
            return
        is_given_edges = self.plan.form.is_made_of_edges
        if not (outcome.verdict == "wrong" and self.returns_dict_of_distances):
            yield Message("no edge leads from a vertex to itself"), cases.without_self_loops
            yield Message("the goal is not the start"), cases.with_distinct_ends
            yield Message("the graph has more than one vertex"), cases.with_two_vertices
            if is_given_edges and outcome.verdict == "crash":
                yield Message("an edge leaves every vertex"), cases.without_dead_ends
            # A wrong yes, set or order is wrong whatever was assumed.
            gives_length = any(each.meaning.gives_length for each in self.found.answers)
            if gives_length or outcome.verdict != "wrong" or not self.plan.takes_start:
                yield Message("the goal can be reached"), cases.with_reachable_goal
                yield Message("every vertex can be reached"), cases.connected
        edges = set(self._example_edges)
        if is_given_edges or (edges and edges == {(v, u) for u, v in edges}):
            yield Message("every edge goes both ways"), cases.undirected

    @property
    def _is_for_trees(self) -> bool:
        """Whether it has no marks, and skips the parent, speaks of trees, or has a tree as its example."""
        if self.has_marks:
            return False
        heads = [v for _, v in self._example_edges]
        has_tree = len(set(heads)) == len(heads) and any(u not in heads for u, _ in self._example_edges)
        words = {self.plan.search.name, *self.plan.search.parameters, *identifiers(self.plan.search.node)}
        tests_parent = self.item_has("parent") and any(find_all(self.plan.around.code, ast.Eq, ast.NotEq))
        return has_tree or tests_parent or any(map(_TREE_WORD.search, words))

    @property
    def _example_edges(self) -> list[tuple[str, str]]:
        """The edges of the student's own graph, if it is written out."""
        example, representation = self.plan.example, self.plan.form.representation
        rows = (dict(enumerate(example)) if isinstance(example, list) else example) or {}
        if representation == "matrix":
            return [(str(u), str(v)) for u in rows for v, cell in enumerate(rows[u]) if cell]
        has_weights = "pairs" in representation
        return [(str(u), str(v[0] if has_weights else v)) for u in rows for v in rows[u]]


def graph_in(case: Case) -> Graph:
    assert isinstance(case[0], Graph)
    return case[0]


def goes_round_a_cycle(result: ScriptResult, graph: Graph) -> bool:
    """Whether it took far more from its queue than a search of this graph could."""
    turns = sum(len(run.turns) for run in result.trace.runs) if result.trace else 0
    return graph.size <= _TINY_SIZE and turns > _MOST_TURNS_ON_A_TINY_GRAPH


class FunctionJudge(GraphJudge):
    """A judge that shrinks only to graphs that the function can be given."""

    def __init__(self, search: StudentSearch, keep_names: bool) -> None:
        super().__init__(keep_names)
        self._search = search
        self.small_size = SMALL_SIZE

    def smaller(self, puzzle: Graph) -> Iterator[Graph]:
        return filter(None, map(self._search.fit, super().smaller(puzzle)))

    def probes(self) -> list[Graph]:
        """Return the probes, or none unless the function gives distances, by which mistakes are compared."""
        if not any(isinstance(each.meaning, DistanceTable) for each in self._search.found.answers):
            return []
        graphs = filter(None, map(self._search.fit, GraphJudge().probes()))
        return [graph for graph in graphs if not self.is_large((graph,))]
