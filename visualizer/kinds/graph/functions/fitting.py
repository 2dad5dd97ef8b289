"""Turns a generated graph into one that a program can be given, and into the values that it takes."""

import re
from array import array
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from visualizer.checking.calls.way import Sample, Way
from visualizer.search.events import Node

from ..judge import edges_of, rebuilt
from ..rules import Graph

_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_LONGEST_NAMING = 100  # a start or goal that is written into a program is one of the first few names

Repair = Callable[[Graph], Graph | None]


def fitted(
    graph: Graph | None, way: Way, repairs: Iterable[Repair] = (), keep_names: bool = False
) -> Graph | None:
    """None if no graph like this one suits the program."""
    if graph is None or (way.has_goal and graph.goal is None):
        return None
    graph = graph if way.has_goal else replace(graph, goal=None)
    for repair in (*repairs, undirected) if way.joins_both_ways else repairs:
        graph = repair(graph) if graph else None
    if graph and _knows_only_edges(way):
        graph = _without_isolated(graph)
    if graph is None or (way.has_goal and graph.goal is None):
        return None
    return graph if keep_names else _named(graph, way)


def sample_of(graph: Graph, way: Way, keep_names: bool = False) -> Sample:
    has_numbers = (keep_names or way.naming.is_numeric) and all(map(_PLAIN_INTEGER.fullmatch, graph.names))
    keys: list[Any] = list(map(int, graph.names) if has_numbers else graph.names)
    lists = {
        keys[u]: [keys[v] for v in graph.neighbours(u) if u <= v or not way.joins_both_ways]
        for u in range(graph.size)
    }
    return Sample(lists, keys[graph.start or 0], None if graph.goal is None else keys[graph.goal])


def undirected(graph: Graph) -> Graph:
    edges = dict.fromkeys((min(edge), max(edge)) for edge in edges_of(graph))
    return replace(rebuilt(graph, edges), directed=False)


def _knows_only_edges(way: Way) -> bool:
    """If so, a vertex with no edge does not exist for it."""
    code = " ".join((*way.form.lines, way.call, *way.overrides.values()))
    return way.form.is_made_of_edges and not re.search(r"\b(n|vertices)\b", code)


def _without_isolated(graph: Graph) -> Graph | None:
    isolated = set(range(graph.size)).difference(graph.tails, graph.heads)
    return None if graph.start in isolated else rebuilt(graph, edges_of(graph), isolated)


def _named(graph: Graph, way: Way) -> Graph | None:
    """With the program's own kind of names, and with its own start, goal and size if it has them."""
    names = list(map(str, way.naming.names(max(graph.size, _LONGEST_NAMING))))
    places: dict[Node, Node] = {}
    if not way.takes("start"):
        places[graph.start or 0] = 0 if way.fixed_start is None else names.index(str(way.fixed_start))
    if way.fixed_goal is not None:
        places[graph.goal_node] = names.index(str(way.fixed_goal))
    size = max([graph.size, *(place + 1 for place in places.values())])
    has_clash = way.fixed_goal is not None and not way.takes("start") and len(set(places.values())) < 2
    if has_clash or size > (way.fixed_size or size):
        return None
    if not _knows_only_edges(way):
        size = way.fixed_size or size
    free = (place for place in range(size) if place not in places.values())
    new = [places[node] if node in places else next(free) for node in range(graph.size)]
    return replace(
        graph,
        names=tuple(names[:size]),
        tails=array("i", [new[node] for node in graph.tails]),
        heads=array("i", [new[node] for node in graph.heads]),
        start=new[graph.start or 0],
        goal=None if graph.goal is None else new[graph.goal],
    )
