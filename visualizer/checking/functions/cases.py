"""The graphs on which a function is tried, fitted to its needs, and the assumptions that it may make."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple

from visualizer.kinds.graph.rules import Graph
from visualizer.search.events import Node

from ..judges.graph import edges_of, grid, random_graph, rebuilt, small_graphs
from ..judges.judge import SEED
from .answer_types import ReferenceSolution
from .plans import CallPlan, NamedGraph

EASY_SIZE = 11
# Large enough to stop a search that queues a vertex once for each way to it.
GRID_SIDE = 20
# So large that a search which takes quadratic time runs out of it on any machine.
LARGE_GRID_SIDE = 200

_LARGEST_WITH_EVERY_GOAL = 5
_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_VERTEX_NAMES_TO_TRY = 100  # a start or goal that is written into a program is one of them

# Makes a graph meet an assumption, or returns None if no graph like it does.
Repair = Callable[[Graph], Graph | None]


class EasyGraphs(NamedTuple):
    """The graphs on which a call is tried out. No vertex's name hints at its place."""

    chain: Graph
    tree: Graph
    apart: Graph  # the tree, with a goal that cannot be reached
    near: Graph  # the tree, with a goal beside the start that has the highest name


@cache
def easy_graphs(size: int) -> EasyGraphs:
    names = Random(SEED).sample(range(size - 1), size - 1)
    names.insert(1, size - 1)

    def graph(edges: list[tuple[int, int]], goal: int) -> Graph:
        named = [(names[u], names[v]) for u, v in edges]
        return Graph.of(named, range(size), start=names[0], goal=names[goal], directed=True)

    # Three branches, and the goal at the end of the middle one, which no depth-first search takes first.
    tree = [(max(v - 3, 0), v) for v in range(1, size)]
    middle = sorted((1, 2, 3), key=names.__getitem__)[1]
    return EasyGraphs(
        chain=graph(list(pairwise(range(size))), size - 2),
        tree=graph(tree, max(range(middle, size, 3))),
        apart=graph([*tree[:-2], (size - 2, size - 1)], size - 1),
        near=graph(tree, 1),
    )


def small_graphs_for(plan: CallPlan) -> Iterator[Graph]:
    rng = Random(SEED)
    for graph in small_graphs(rng):
        if graph.size > len(ascii_uppercase) and not plan.naming.is_numeric:
            continue
        if not plan.has_goal:
            yield graph
        elif graph.size <= _LARGEST_WITH_EVERY_GOAL:
            yield from (replace(graph, goal=goal) for goal in range(graph.size))
        else:
            yield with_far_goal(graph)
            yield replace(graph, goal=rng.randrange(graph.size))


def graphs_with_other_names() -> Iterator[Graph]:
    rng = Random(SEED)
    for size in range(4, 9):
        graph = random_graph(rng, size)
        yield replace(graph, names=tuple(map(str, range(size))))
        yield replace(graph, names=tuple(letter * (1 + size % 2) for letter in ascii_uppercase[:size]))


def grid_with_goal(side: int) -> Graph:
    return grid(side).with_goal(side * side - 1)


def with_far_goal(graph: Graph) -> Graph:
    return graph.with_goal(list(ReferenceSolution(graph).distances)[-1])


def fitted(
    graph: Graph | None, plan: CallPlan, repairs: Iterable[Repair] = (), keep_names: bool = False
) -> Graph | None:
    """Return the graph as the plan can take it, or None if no graph like this one suits the program."""
    if graph is None or (plan.has_goal and graph.goal is None):
        return None
    graph = graph if plan.has_goal else replace(graph, goal=None)
    for repair in (*repairs, undirected) if plan.joins_both_ways else repairs:
        graph = repair(graph) if graph else None
    if graph and _knows_only_edges(plan):
        isolated = set(range(graph.size)).difference(graph.tails, graph.heads)
        graph = None if graph.start in isolated else rebuilt(graph, edges_of(graph), isolated)
    if graph is None or (plan.has_goal and graph.goal is None):
        return None
    return graph if keep_names else _renamed(graph, plan)


def _knows_only_edges(plan: CallPlan) -> bool:
    """Whether the search is given only edges, so that a vertex with no edge does not exist for it."""
    return plan.form.is_made_of_edges and not (plan.mentions("n") or plan.mentions("vertices"))


def _renamed(graph: Graph, plan: CallPlan) -> Graph | None:
    """Give the graph the program's own kind of names, and its own start, goal and size if it has them."""
    names = plan.naming.names(max(graph.size, _VERTEX_NAMES_TO_TRY))
    places: dict[Node, Node] = {}
    if not plan.takes_start:
        places[graph.start or 0] = names.index(plan.fixed_start or names[0])
    if plan.fixed_goal is not None:
        places[graph.goal_node] = names.index(plan.fixed_goal)
    size = max([graph.size, *(place + 1 for place in places.values())])
    has_clash = plan.fixed_goal is not None and not plan.takes_start and len(set(places.values())) < 2
    if has_clash or size > (plan.fixed_size or size):
        return None
    if not _knows_only_edges(plan):
        size = plan.fixed_size or size
    taken = set(places.values())
    free = (place for place in range(size) if place not in taken)
    new = [places[node] if node in places else next(free) for node in range(graph.size)]
    return replace(
        graph,
        names=tuple(names[:size]),
        tails=array("i", [new[node] for node in graph.tails]),
        heads=array("i", [new[node] for node in graph.heads]),
        start=new[graph.start or 0],
        goal=None if graph.goal is None else new[graph.goal],
    )


def as_given(graph: Graph, plan: CallPlan, keep_names: bool = False) -> NamedGraph:
    """Return the graph in the values that the program gets. The vertices are integers only if all can be."""
    has_numbers = (keep_names or plan.naming.is_numeric) and all(map(_PLAIN_INTEGER.fullmatch, graph.names))
    keys: list[Any] = list(map(int, graph.names) if has_numbers else graph.names)
    lists = {
        keys[u]: [keys[v] for v in graph.neighbours(u) if u <= v or not plan.joins_both_ways]
        for u in range(graph.size)
    }
    return NamedGraph(lists, keys[graph.start or 0], None if graph.goal is None else keys[graph.goal])


def undirected(graph: Graph) -> Graph:
    edges = dict.fromkeys((min(edge), max(edge)) for edge in edges_of(graph))
    return replace(rebuilt(graph, edges), directed=False)


def without_self_loops(graph: Graph) -> Graph:
    return rebuilt(graph, [(u, v) for u, v in edges_of(graph) if u != v])


def with_two_vertices(graph: Graph) -> Graph | None:
    return graph if graph.size > 1 else None


def with_distinct_ends(graph: Graph) -> Graph | None:
    graph = with_far_goal(graph) if graph.goal == graph.start else graph
    return None if graph.goal == graph.start else graph


def with_reachable_goal(graph: Graph) -> Graph:
    return with_far_goal(graph) if ReferenceSolution(graph).has_no_path else graph


def connected(graph: Graph) -> Graph:
    unreached = set(range(graph.size)) - ReferenceSolution(graph).distances.keys()
    return rebuilt(with_reachable_goal(graph), edges_of(graph), unreached)


def without_dead_ends(graph: Graph) -> Graph | None:
    """Give each vertex with no way out an edge back to where it is entered from."""
    if graph.size < 2:
        return None
    edges = edges_of(graph)
    entered_from = {v: u for u, v in edges}
    dead_ends = [v for v in range(graph.size) if not graph.neighbours(v)]
    return rebuilt(graph, edges + [(v, entered_from.get(v, (v + 1) % graph.size)) for v in dead_ends])


def as_tree(graph: Graph) -> Graph:
    graph = connected(graph)
    solution = ReferenceSolution(graph)
    parents = {v: u for u in solution.distances for v in graph.neighbours(u) if solution.is_parent(u, v)}
    return replace(rebuilt(graph, [(u, v) for v, u in parents.items()]), directed=True)
