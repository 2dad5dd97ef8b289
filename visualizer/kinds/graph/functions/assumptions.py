"""What a right program may take for granted. A failure that one of these explains is a note, not a fault."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from visualizer.checking.calls.way import Way
from visualizer.checking.outcome import Outcome
from visualizer.i18n import Message

from ..judge import edges_of, rebuilt
from ..rules import Graph
from .finding import Trial
from .fitting import Repair, undirected
from .meanings import DistanceTable, Length, Path
from .truth import Truth


class Assumption(NamedTuple):
    description: Message
    repair: Repair  # makes a graph fit the assumption
    excuses: Callable[[Trial, Outcome], bool]


def _without_self_loops(graph: Graph) -> Graph:
    return rebuilt(graph, [(u, v) for u, v in edges_of(graph) if u != v])


def _with_distinct_ends(graph: Graph) -> Graph | None:
    if graph.goal != graph.start:
        return graph
    farthest = list(Truth(graph).distances)[-1]
    return None if farthest == graph.start else replace(graph, goal=farthest)


def _with_reachable_goal(graph: Graph) -> Graph:
    distances = Truth(graph).distances
    return graph if graph.goal in (None, *distances) else replace(graph, goal=list(distances)[-1])


def _connected(graph: Graph) -> Graph:
    graph = _with_reachable_goal(graph)
    return rebuilt(graph, edges_of(graph), set(range(graph.size)) - Truth(graph).distances.keys())


def _without_dead_ends(graph: Graph) -> Graph | None:
    """Each vertex with no way out gets one, back to where it is entered from."""
    if graph.size < 2:
        return None
    edges = edges_of(graph)
    entered_from = {v: u for u, v in edges}
    dead_ends = [v for v in range(graph.size) if not graph.neighbours(v)]
    return rebuilt(graph, edges + [(v, entered_from.get(v, (v + 1) % graph.size)) for v in dead_ends])


def _tree(graph: Graph) -> Graph:
    graph = _connected(graph)
    truth = Truth(graph)
    parents = {v: u for u in truth.distances for v in graph.neighbours(u) if truth.is_parent(u, v)}
    return replace(rebuilt(graph, [(u, v) for v, u in parents.items()]), directed=True)


def _has_two_vertices(graph: Graph) -> Graph | None:
    return graph if graph.size > 1 else None


def from_one(graph: Graph) -> Graph:
    return replace(graph, names=tuple(str(node + 1) for node in range(graph.size)))


def _is_classic_and_crashes(trial: Trial, outcome: Outcome) -> bool:
    return trial.is_classic and outcome.verdict == "crash"


def _is_not_classic(trial: Trial, outcome: Outcome) -> bool:
    return not trial.is_classic


def _builds_and_crashes(trial: Trial, outcome: Outcome) -> bool:
    return trial.way.form.is_made_of_edges and outcome.verdict == "crash"


def _has_no_word_for_unreachable(trial: Trial, outcome: Outcome) -> bool:
    """A wrong yes, set or order is wrong whatever was assumed."""
    if trial.is_classic:
        return False
    if outcome.verdict != "wrong" or not trial.way.takes("start"):
        return True
    return any(isinstance(reading.meaning, Path | Length | DistanceTable) for reading in trial.readings)


def _is_for_undirected(trial: Trial, outcome: Outcome) -> bool:
    return not trial.is_classic and (trial.way.form.is_made_of_edges or _has_symmetric_example(trial.way))


def _has_symmetric_example(way: Way) -> bool:
    example = way.example
    if way.form.layout == "matrix" and isinstance(example, list):
        return example == [list(column) for column in zip(*example, strict=False)]
    lists = dict(enumerate(example)) if isinstance(example, list) else example
    if not lists or way.form.layout not in ("dict", "lists", "sets", "dicts"):
        return False
    return all(u in lists.get(v, ()) for u in lists for v in lists[u])


def _is_for_trees(trial: Trial, outcome: Outcome) -> bool:
    intent = trial.intent
    if trial.is_classic:
        return False
    return intent.speaks_of_trees or (not intent.has_marks and _is_tree(trial.way.example))


def _is_tree(example: object) -> bool:
    if not isinstance(example, dict) or not all(isinstance(row, list) for row in example.values()):
        return False
    children = [repr(child) for row in example.values() for child in row]
    has_root = any(repr(vertex) not in children for vertex in example)
    return has_root and len(set(children)) == len(children)


TREE = Assumption(Message("the graph is a tree"), _tree, _is_for_trees)
ASSUMPTIONS = (
    Assumption(Message("the vertices are numbered from 1"), from_one, _is_classic_and_crashes),
    TREE,
    Assumption(Message("no edge leads from a vertex to itself"), _without_self_loops, _is_not_classic),
    Assumption(Message("the goal is not the start"), _with_distinct_ends, _is_not_classic),
    Assumption(Message("the graph has more than one vertex"), _has_two_vertices, _is_not_classic),
    Assumption(Message("an edge leaves every vertex"), _without_dead_ends, _builds_and_crashes),
    Assumption(Message("the goal can be reached"), _with_reachable_goal, _has_no_word_for_unreachable),
    Assumption(Message("every vertex can be reached"), _connected, _has_no_word_for_unreachable),
    Assumption(Message("every edge goes both ways"), undirected, _is_for_undirected),
)
