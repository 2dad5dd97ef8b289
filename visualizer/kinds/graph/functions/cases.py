"""The graphs on which a function is tried, small ones first."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from string import ascii_uppercase

from visualizer.checking.judge import SEED

from ..rules import Graph
from ..samples import grid, random_graph, small_graphs
from .finding import PROBE_SIZE, Fit, Trial
from .function import Function
from .truth import Truth

# So large that a search which takes quadratic time runs out of it on any machine.
CLASSIC_GRID_SIDE = 200
# Large enough only to stop a search that queues a vertex once for each way to it.
GRID_SIDE = 20
_LARGEST_WITH_EVERY_GOAL = 5
_LETTERS = len(ascii_uppercase)


def graphs_for(trial: Trial) -> Iterator[Graph]:
    if trial.is_classic:
        yield from _classic_graphs(Random(SEED))
        return
    if trial.intent.lists_all_paths:
        yield from (graph for graph in small_graphs_for(trial) if graph.size <= PROBE_SIZE)
        return
    for graph in small_graphs_for(trial):
        if trial.way.naming.is_numeric or graph.size <= _LETTERS:
            yield graph
    yield with_far_goal(grid(GRID_SIDE))


def small_graphs_for(trial: Trial) -> Iterator[Graph]:
    rng = Random(SEED)
    if trial.fit == Fit.FAULTY:
        # These are known to show the fault, and leave no doubt about what it may assume.
        yield from (run.truth.graph for run in trial.runs)
    for graph in small_graphs(rng):
        if not trial.way.has_goal:
            yield graph
        elif graph.size <= _LARGEST_WITH_EVERY_GOAL:
            yield from (replace(graph, goal=goal) for goal in range(graph.size))
        else:
            yield with_far_goal(graph)
            yield replace(graph, goal=rng.randrange(graph.size))


def _classic_graphs(rng: Random) -> Iterator[Graph]:
    yield from small_graphs(rng)
    for size in range(4, 9):
        graph = random_graph(rng, size)
        yield replace(graph, names=tuple(map(str, range(size))))
        yield replace(graph, names=tuple(letter * (1 + size % 2) for letter in ascii_uppercase[:size]))
    yield random_graph(rng, 300)
    yield grid(CLASSIC_GRID_SIDE)


def with_far_goal(graph: Graph) -> Graph:
    return graph.with_goal(list(Truth(graph).distances)[-1])


def takes_names_of(graph: Graph, function: Function) -> bool:
    """Whether the function is still right on an easy graph when that has this graph's names."""
    way = function.trial.way
    if way.form.layout not in ("dict", "sets", "pairs", "dicts", "edges") or not way.takes("start"):
        return False
    easy = function.trial.runs[0].truth.graph
    names = dict.fromkeys([*graph.names[-easy.size :], *(f"{graph.names[0]}{k}0" for k in range(easy.size))])
    trying = replace(function, keep_names=True)
    case = (replace(easy, names=tuple(names)[: easy.size]),)
    return function.trial.fit == Fit.FAULTY or trying.attempt(case, function.patience * 8).verdict == "right"
