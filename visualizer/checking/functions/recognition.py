"""Finds the search in a file, and the way to call it, by tracing likely calls on easy graphs.

Code is a search if `watch` sees a queue in it whose nodes are our vertices, and whose puts follow our edges.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import process_time

from visualizer.i18n import Message
from visualizer.kinds.graph.rules import Graph
from visualizer.search.events import Node

from ..watching.observations import Observations
from ..watching.python.runner import ScriptRunner
from ..watching.python.scripts import ScriptRequest, ScriptResult
from ..watching.python.syntax import find_all, literal, names_bound
from ..watching.watched import WatchedSearch, interpret
from .answer_types import DistanceTable, ReferenceSolution
from .answers import RETURNED, AnswerFinder, FoundAnswer, TrialRun
from .cases import EASY_SIZE, EasyGraphs, as_given, easy_graphs, fitted, undirected
from .plans import CallPlan, plans_for
from .source import Outline, Routine, Surroundings

# Both are processor time, so that a busy machine comes to the same verdict.
TRIAL_SECONDS = 0.4
_SECONDS_FOR_ALL_TRIALS = 1.5

_PLANS_AFTER_A_FIT = 20
_PLANS_TRIED_AT_OTHER_SIZES = 6
_MOST_OVERRUNS = 3
_FIXED_SIZES = range(12, 3, -1)
_VERTEX_NAMES_TO_TRY = 26
_UNDEFINED = re.compile(r"NameError: name '(\w+)'")
_MISUSED_QUEUE = re.compile(
    r"'(collections.deque|Queue)' object has no"
    r"|'(list|set)' object has no attribute '(popleft|push|add|append)'"
    r"|pop\(\) takes no arguments"
)
# These can come of calling a right program in a wrong way, or without its files.
_ERRORS_OF_A_WRONG_CALL = (
    *("TypeError", "AttributeError", "KeyError", "IndexError", "ValueError", "UnboundLocalError"),
    *("NameError", "AssertionError", "ImportError", "FileNotFoundError", "OSError"),
)


@dataclass(frozen=True)
class Recognition:
    """A search, with the plan that calls it and what its trial runs showed."""

    plan: CallPlan
    chain: TrialRun
    tree: TrialRun
    answers: list[FoundAnswer]
    unjudged: Message | None = None  # an answer that has no known meaning

    @property
    def has_failed(self) -> bool:
        return bool(self.chain.result.failure or self.tree.result.failure)

    @property
    def covers_graphs(self) -> bool:
        return self.chain.covers_graph and self.tree.covers_graph

    @property
    def has_right_answers(self) -> bool:
        runs = self.chain, self.tree
        return bool(self.answers) and all(run.passes(*each) for run in runs for each in self.answers)

    @property
    def merit(self) -> tuple[bool, ...]:
        """A sort key for how well the plan suits the program, with the most important test first."""
        begins_at_start = self.chain.vertices[:1] == [self.chain.solution.start]
        has_answers = bool(self.answers) and not self.unjudged
        return self.covers_graphs, self.has_right_answers, has_answers, begins_at_start, not self.has_failed

    @property
    def is_settled(self) -> bool:
        """Whether no other plan could suit it better."""
        return all(self.merit[:3])


class Recogniser:
    def __init__(self, outline: Outline, runner: ScriptRunner) -> None:
        self._outline = outline
        self._runner = runner
        self._deadline = process_time() + _SECONDS_FOR_ALL_TRIALS
        self._overruns = 0
        # Each plan of the first candidate that showed no search, with its run.
        self.failed_trials: list[tuple[CallPlan, TrialRun]] = []

    def find(self) -> Recognition | None:
        """Return the first search that takes from a queue, or else the first that takes from a stack."""
        candidates = self._outline.candidates()
        with_a_stack = None
        for routine in candidates:
            found = self._best_for(routine, is_first=not self.failed_trials)
            search = found and found.tree.search
            if found is None or (search and search.is_depth_first_on_purpose):
                continue
            if search and search.run.discipline == "stack" and not routine.says_breadth_first:
                with_a_stack = with_a_stack or found
                continue
            # It may be half of a search, which its caller prepares or completes.
            callers = [] if found.is_settled else [each for each in candidates if routine.name in each.calls]
            for caller in callers:
                other = self._best_for(caller, is_first=False)
                if other and other.merit[:2] > found.merit[:2]:
                    return other
            return found
        return with_a_stack or self._fails_at_once()

    def _best_for(self, routine: Routine, is_first: bool) -> Recognition | None:
        self._overruns = 0
        plans = plans_for(Surroundings(self._outline, routine)) if process_time() < self._deadline else []
        failed = self.failed_trials if is_first else []
        found = list(self._try_all(plans, failed, is_first))
        if not any(each.covers_graphs for each in found):
            promising = [each.plan for each in found]
            promising += [plan for plan, run in failed if _is_out_of_range(run)]
            sized = _with_fixed_sizes(promising[:_PLANS_TRIED_AT_OTHER_SIZES])
            found += [each for each in self._try_all(sized, [], is_first) if each.covers_graphs]
        return max(found, key=lambda each: each.merit, default=None)

    def _try_all(
        self, plans: list[CallPlan], failed: list[tuple[CallPlan, TrialRun]], is_first: bool
    ) -> Iterator[Recognition]:
        unbuildable = set()
        last = len(plans)
        for number, plan in enumerate(plans):
            if number > last or self._overruns >= _MOST_OVERRUNS or process_time() > self._deadline:
                return
            building = (*plan.building, plan.form.representation, plan.naming)
            for variant in [] if building in unbuildable else [*_with_fixed_goals(plan), plan]:
                found = self._try(variant, is_first)
                if isinstance(found, TrialRun):
                    failed.append((variant, found))
                    unbuildable.update([] if found.result.has_begun else [building])
                elif found:
                    yield found
                    if found.is_settled:
                        return
                    last = min(last, number + _PLANS_AFTER_A_FIT) if found.covers_graphs else last

    def _try(self, plan: CallPlan, accepts_recursion: bool) -> Recognition | TrialRun | None:
        """Return what was recognised, or else the run that showed no search, or why it was not one."""
        graphs = easy_graphs(plan.fixed_size or EASY_SIZE)
        chain = self._run(plan, graphs.chain)
        if chain and chain.vertices and not plan.takes_start and chain.vertices[0] != chain.solution.start:
            plan = replace(plan, fixed_start=chain.solution.graph.name(chain.vertices[0]))
            chain = self._run(plan, graphs.chain)
        if chain and chain.search and chain.result.failure and plan.form.is_made_of_edges:
            # It may know only the vertices that an edge leaves.
            both_ways = self._run(plan, undirected(graphs.chain))
            if both_ways and not both_ways.result.failure:
                chain, graphs = both_ways, EasyGraphs(*map(undirected, graphs))
        # A search that calls itself has no queue, so only its distances can show it.
        if chain is None or not (
            chain.search or (accepts_recursion and chain.passes(RETURNED, DistanceTable()))
        ):
            return chain
        tree, apart = self._run(plan, graphs.tree), self._run(plan, graphs.apart)
        if tree is None or apart is None:
            return None
        for run in (chain, tree):
            if run.result.failure:
                is_blamed = (
                    _is_own_fault(run) or is_name_or_queue_error(run, plan)
                ) and not depends_on_own_data(plan)
                return Recognition(plan, chain, tree, []) if is_blamed else run
        finder = AnswerFinder(chain, tree, apart)
        unjudged = finder.unjudged()
        if not (finder.answers or unjudged) and (lines := plan.around.answer_lines):
            unjudged = Message("no answer was obtained from line {line}", line=lines[0])
        found = Recognition(plan, chain, tree, finder.answers, unjudged)
        if not self._is_plain_search(found, apart, graphs.near):
            return None
        return self._with_direction(found)

    def _is_plain_search(self, found: Recognition, apart: TrialRun, near: Graph) -> bool:
        """Whether it searches from the start alone, heeds its goal, and has no limit of its own."""
        plan, tree = found.plan, found.tree
        if tree.search is None:
            return found.has_right_answers
        if tree.search.run.discipline == "other" or _also_starts_at_the_goal(tree):
            return False
        if any(finding.mistake != "stack" for finding in tree.search.findings):
            return True
        if not found.covers_graphs and (_has_a_limit(plan) or depends_on_own_data(plan)):
            return False
        of_goal = [each for each in found.answers if each.meaning.needs_goal]
        if not plan.has_goal or any(
            each.meaning.proves_breadth_first or apart.passes(*each) for each in of_goal
        ):
            return True
        # A nearer goal makes a search shorter. A higher limit, which the parameter might be, does not.
        nearer = self._run(plan, near)
        return nearer is not None and nearer.steps != tree.steps and len(nearer.steps) <= len(tree.steps)

    def _with_direction(self, found: Recognition) -> Recognition | None:
        """Turn the chain round, which shows whether the program joins each edge both ways."""
        plan, graph = found.plan, found.chain.solution.graph
        if plan.takes_start and not plan.form.is_made_of_edges:
            return found
        chain = easy_graphs(plan.fixed_size or EASY_SIZE).chain
        run = self._run(plan, replace(chain, tails=chain.heads, heads=chain.tails))
        if run and run.vertices and not plan.takes_start and run.vertices[0] != run.solution.start:
            return None  # it begins wherever the edges do, as a topological sort does
        goes_back = bool(run and len(set(run.vertices)) > 1) and plan.form.is_made_of_edges and graph.directed
        return replace(found, plan=replace(plan, joins_both_ways=goes_back))

    def _run(self, plan: CallPlan, easy: Graph) -> TrialRun | None:
        graph = fitted(easy, plan)
        if graph is None:
            return None
        result = self._runner.run(ScriptRequest(plan.script(as_given(graph, plan)), TRIAL_SECONDS, True))
        self._deadline -= result.seconds
        self._overruns += result.has_overrun
        solution = ReferenceSolution(graph)
        for search in searches_in(result):
            vertices = vertices_in(search.seen, solution)
            if vertices and _follows_edges(search, vertices, solution):
                if result.failure and result.failure.ending == "exit":  # a way to stop at the goal
                    result.failure = None
                return TrialRun(result, solution, search, vertices)
        return TrialRun(result, solution, None, [])

    def _fails_at_once(self) -> Recognition | None:
        """Return a call of a queue's loop that fails before it has read any table, whatever it is given."""
        plan, run = max(self.failed_trials, key=lambda trial: len(trial[1].steps), default=(None, None))
        if not (plan and run and plan.search.has_queue_loop and plan.takes("graph")):
            return None
        accesses = run.result.trace.accesses if run.result.trace else []
        if any(log.site.action != "write" for log in accesses) or not _is_own_fault(run):
            return None
        return Recognition(plan, run, run, [])


def searches_in(result: ScriptResult) -> list[WatchedSearch]:
    return interpret(result.trace).searches if result.trace and result.trace.runs else []


def vertices_in(seen: Observations, solution: ReferenceSolution) -> list[Node] | None:
    """Return the vertex of each entry, if the nodes are the graph's vertices."""
    parts = list(zip(*seen.nodes, strict=True))
    # With no marks, nothing shows which part of an item is the node.
    for part in parts if len(parts) == 1 or not seen.marks else ():
        if vertices := solution.as_sequence([seen.name((value,)) for value in part]):
            return vertices
    return None


def _follows_edges(search: WatchedSearch, vertices: list[Node], solution: ReferenceSolution) -> bool:
    """Whether each put goes along an edge. With no put, it must have read the start's neighbours."""
    neighbours, seen = solution.graph.neighbours, search.seen
    moves = [(vertices[u], vertices[v]) for u, v in seen.items.links]
    if moves:
        return all(v in neighbours(u) or u in neighbours(v) for u, v in moves)
    graph = search.picture.graph
    row = graph.adjacency.get(seen.nodes[0], []) if graph else []
    return solution.as_sequence(list(map(seen.name, row))) == list(neighbours(vertices[0]))


def _also_starts_at_the_goal(run: TrialRun) -> bool:
    """Whether the goal is queued before the start has had its turn, as in a search from both ends."""
    searches = searches_in(run.result)
    ends = run.search.run.turns[-1].taken_at if run.search else 0
    sources = {
        search.seen.name(search.seen.nodes[entry])
        for search in searches
        for entry in search.seen.sources
        if search.run.entries[entry].put_at < ends
    }
    graph = run.solution.graph
    return graph.goal is not None and {graph.name(run.solution.start), graph.name(graph.goal)} <= sources


def _is_out_of_range(run: TrialRun) -> bool:
    return run.result.failure is not None and run.result.failure.detail.startswith(("IndexError", "KeyError"))


def _is_own_fault(run: TrialRun) -> bool:
    """Whether a failure is the program's, and not that of the way in which it was called."""
    failure = run.result.failure
    if failure is None or not run.result.has_begun:
        return False
    if failure.ending != "crash":
        return run.result.has_overrun or failure.ending in ("exit", "killed")
    name, _, detail = failure.detail.partition(": ")
    if name == "KeyError":  # a table of its own lacks one of our vertices
        vertex = run.solution.node_of(detail.strip("'"))
        return run.search is not None and vertex not in (None, run.solution.start)
    return name not in _ERRORS_OF_A_WRONG_CALL


def is_name_or_queue_error(run: TrialRun, plan: CallPlan) -> bool:
    """Whether a crash comes of a name that nothing defines, or of a method that a queue does not have."""
    detail = run.result.failure.detail if run.result.failure and run.result.has_begun else ""
    if undefined := _UNDEFINED.match(detail):
        return not {undefined[1], "*"} & names_bound(plan.around.outline.tree)
    return bool(_MISUSED_QUEUE.search(detail))


def _constants(code: ast.AST) -> list[object]:
    return [constant.value for constant in find_all(code, ast.Constant)]


def depends_on_own_data(plan: CallPlan) -> bool:
    """Whether it uses a table or a setting of the student's own, or singles out one of their vertices."""
    example = plan.example if isinstance(plan.example, dict) else {}
    own = {each for each in example if isinstance(each, str)}
    own -= {plan.fixed_goal, None if plan.takes_start else plan.fixed_start or plan.naming.first}
    return plan.takes("data") or not own.isdisjoint(_constants(plan.around.code))


def _has_a_limit(plan: CallPlan) -> bool:
    """Whether it compares something with a number of its own, as a search of a few levels does."""
    limits = {each.name for each, value in plan.choices.items() if value.role == "own" and each.example}
    tests = find_all(plan.around.code, ast.Compare)
    sides = [side for test in tests for side in (test.left, *test.comparators)]
    numbers = [value for value in map(literal, sides) if type(value) is int]
    return max(numbers, default=0) > 1 or not limits.isdisjoint(map(ast.unparse, sides))


def _with_fixed_goals(plan: CallPlan) -> list[CallPlan]:
    """Return a plan for each vertex that the code tests for, since that may be a goal written into it."""
    tests = [] if plan.has_goal else list(find_all(plan.around.code, ast.Compare))
    tested = (str(literal(side)) for test in tests for side in (test.left, *test.comparators))
    names = set(plan.naming.names(_VERTEX_NAMES_TO_TRY)) - {"0", "1"}
    return [replace(plan, fixed_goal=name) for name in dict.fromkeys(tested) if name in names]


def _with_fixed_sizes(plans: list[CallPlan]) -> list[CallPlan]:
    """Return the plans for each number of vertices that the program could be written for."""
    tree = plans[0].around.outline.tree if plans else ast.Module([], [])
    numbers = [*_constants(tree), *(len(each.elts) for each in find_all(tree, ast.List))]
    sizes = [size for size in _FIXED_SIZES if size in numbers or size + 1 in numbers]
    return [replace(plan, fixed_size=size) for plan in plans for size in sizes]
