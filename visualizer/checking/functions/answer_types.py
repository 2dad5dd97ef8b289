"""The kinds of answer that a search can give, and what makes each wrong. Any valid tie is right."""

import math
import reprlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar

from visualizer.i18n import Message
from visualizer.kinds.graph.rules import Graph
from visualizer.search.bfs import bfs
from visualizer.search.events import GRAY, Node

from ..outcome import Distances

# A number from here up stands for infinity, unless the graph is as large.
_INFINITY = 99
_LARGEST_FLOAT = 1e300


@dataclass(frozen=True)
class ReferenceSolution:
    """The right answers on one graph, and how a program's values refer to its vertices."""

    graph: Graph

    @cached_property
    def nodes(self) -> dict[str, Node]:
        return {name: node for node, name in enumerate(self.graph.names)}

    @property
    def start(self) -> Node:
        return self.graph.start or 0

    @cached_property
    def distances(self) -> dict[Node, int]:
        """The distance of each vertex that can be reached, in one right order."""
        return self.distances_from(self.start, avoiding=())

    def distances_from(self, source: Node, avoiding: Container[Node]) -> dict[Node, int]:
        def neighbours(u: Node) -> list[Node]:
            return [v for v in self.graph.neighbours(u) if v not in avoiding]

        return {
            event[1]: event[2] for event in bfs(self.graph.size, [source], neighbours) if event[0] == GRAY
        }

    @property
    def goal_distance(self) -> int | None:
        return None if self.graph.goal is None else self.distances.get(self.graph.goal)

    @property
    def has_no_path(self) -> bool:
        return self.graph.goal is not None and self.goal_distance is None

    @cached_property
    def must_visit(self) -> list[Node]:
        """The vertices that every search visits. One may stop on seeing its goal, from the level before."""
        stop = self.graph.size if self.goal_distance is None else self.goal_distance - 1
        return [node for node, d in self.distances.items() if d < stop]

    def is_parent(self, parent: Node, child: Node) -> bool:
        is_one_nearer = parent in self.distances and self.distances[parent] + 1 == self.distances.get(child)
        return is_one_nearer and child in self.graph.neighbours(parent)

    def node_of(self, value: object) -> Node | None:
        return self.nodes.get(str(value)) if type(value) in (int, str) else None

    def as_sequence(self, value: object) -> list[Node] | None:
        """Return the value as a list of vertices, if it is one."""
        if not isinstance(value, list | tuple):
            return None
        nodes = [node for node in map(self.node_of, value) if node is not None]
        return nodes if len(nodes) == len(value) else None

    def as_table(self, value: object) -> dict[Node, Any] | None:
        """Return the value as a table, if it is a dict by vertex or a list with a place for each."""
        if isinstance(value, dict):
            return {node: entry for key, entry in value.items() if (node := self.node_of(key)) is not None}
        if not isinstance(value, list | tuple) or len(value) < self.graph.size:
            return None
        if len(value) == self.graph.size:
            return dict(enumerate(value))
        places = [int(name) if name.isdecimal() else len(value) for name in self.graph.names]
        return dict(enumerate(value[place] for place in places)) if max(places) < len(value) else None


class AnswerType(ABC):
    """One kind of answer."""

    noun: ClassVar[Message]
    needs_goal: ClassVar[bool] = False
    gives_length: ClassVar[bool] = False
    # A depth-first search gives some answers as well as a breadth-first one does.
    proves_breadth_first: ClassVar[bool] = True

    @abstractmethod
    def fault(self, value: Any, solution: ReferenceSolution) -> Message | None:
        """Return what is wrong with the value, if anything."""

    @abstractmethod
    def expected(self, solution: ReferenceSolution) -> object:
        """Return one right answer."""


def _is_nothing(value: Any) -> bool:
    """Whether it is one of the ways to say "not found"."""
    return not value or isinstance(value, str) or value in (-1, [-1], math.inf)


def _unexpected(value: Any) -> Message:
    return Message("Its answer is {value}, which does not fit this graph.", value=reprlib.repr(value))


@dataclass(frozen=True)
class DistanceTable(AnswerType):
    noun = Message("the distances")
    gives_length = True

    start_distance: int = 0
    edge_length: int = 1  # some exercises give every edge a length, such as 6
    zero_is_blank: bool = False
    omits_start: bool = False

    def fault(self, value: Any, solution: ReferenceSolution) -> Message | None:
        actual = self.read(value, solution)
        if actual is None:
            return None if solution.has_no_path and _is_nothing(value) else _unexpected(value)
        for key, entry in value.items() if isinstance(value, dict) else ():
            if solution.node_of(key) is None and self.distance(entry, solution) not in (None, 0):
                return Message(
                    "It gives a distance for {value}, which is not a vertex of the graph.",
                    value=reprlib.repr(key),
                )
        required = set(solution.distances if solution.goal_distance is None else solution.must_visit)
        for node, d in enumerate(actual):
            if d != solution.distances.get(node) and (d is not None or node in required):
                return WRONG_DISTANCE
        return None

    def expected(self, solution: ReferenceSolution) -> object:
        return {name: solution.distances.get(node) for name, node in solution.nodes.items()}

    def read(self, value: Any, solution: ReferenceSolution) -> Distances | None:
        table = solution.as_table(value)
        if table is None:
            return None
        if self.omits_start:
            table = {solution.start: self.start_distance} | table
        distances = [self.distance(table.get(node), solution) for node in range(solution.graph.size)]
        if self.zero_is_blank and not self.start_distance:
            return [None if d == 0 and node != solution.start else d for node, d in enumerate(distances)]
        return distances

    def distance(self, value: Any, solution: ReferenceSolution) -> int | str | None:
        """Return a whole number, None for any way to say "unreachable", or else how the value looks."""
        if value is None or (self.start_distance and value == 0):
            return None
        if value is False or str(value).lower() in ("inf", "infinity", "∞"):
            return None
        if type(value) not in (int, float):
            return reprlib.repr(value)
        moves = (value - self.start_distance) / self.edge_length if value < _LARGEST_FLOAT else math.inf
        if value == -1 or (value >= _INFINITY and moves >= solution.graph.size):
            return None
        return int(moves) if moves.is_integer() else repr(value)


WRONG_DISTANCE = Message("It gives a wrong distance.")


@dataclass(frozen=True)
class GoalDistance(AnswerType):
    noun = Message("the distance to the goal")
    needs_goal = gives_length = True

    start_distance: int = 0

    def fault(self, value: Any, solution: ReferenceSolution) -> Message | None:
        actual = DistanceTable(self.start_distance).distance(value, solution)
        if solution.goal_distance is None and (actual is None or isinstance(actual, str)):
            return None
        return None if actual == solution.goal_distance else WRONG_DISTANCE

    def expected(self, solution: ReferenceSolution) -> object:
        return None if solution.goal_distance is None else solution.goal_distance + self.start_distance


@dataclass(frozen=True)
class VisitOrder(AnswerType):
    noun = Message("the order of the vertices")

    def fault(self, value: Any, solution: ReferenceSolution) -> Message | None:
        order = solution.as_sequence(value)
        if not order and _is_nothing(value):
            return None if solution.has_no_path else _missing(set(), solution)
        if order is None:
            return _unexpected(value)
        node, times = Counter(order).most_common(1)[0]
        if times > 1:
            return Message("It visits {v} more than once.", v=solution.graph.name(node))
        return _out_of_order(order, solution) or _missing(set(order), solution)

    def expected(self, solution: ReferenceSolution) -> object:
        return list(map(solution.graph.name, solution.distances))


def _out_of_order(order: list[Node], solution: ReferenceSolution) -> Message | None:
    name = solution.graph.name
    if order[0] != solution.start:
        return Message("It begins with {v}, not with the start.", v=name(order[0]))
    distances, done = solution.distances, set[Node]()
    for before, after in pairwise(order):
        if before == solution.graph.goal:
            break  # what it does once it has reached its goal is its own affair
        done.add(before)
        if after not in distances:
            # A traversal of the whole graph begins again with a vertex that it has not reached.
            if not (done >= distances.keys() and len(order) == solution.graph.size):
                return Message("It visits {v}, which cannot be reached from the start.", v=name(after))
            distances = solution.distances_from(after, avoiding=done)
        elif distances[after] < distances[before]:
            return Message(
                "It visits {far} (distance {d_far}) before {near} (distance {d_near}), "
                "which is not breadth-first.",
                far=name(before),
                d_far=distances[before],
                near=name(after),
                d_near=distances[after],
            )
    return None


def _missing(visited: set[Node], solution: ReferenceSolution) -> Message | None:
    for node in solution.must_visit:
        if node not in visited:
            return Message("It never visits {v}, which can be reached.", v=solution.graph.name(node))
    return None


@dataclass(frozen=True)
class ReachedSet(AnswerType):
    noun = Message("the vertices reached")
    proves_breadth_first = False

    is_table: bool = False  # a mark for each vertex, in place of a set

    def fault(self, value: Any, solution: ReferenceSolution) -> Message | None:
        reached = self._read(value, solution)
        if reached is None:
            return _unexpected(value)
        if extra := reached - solution.distances.keys():
            name = solution.graph.name(min(extra))
            return Message("It visits {v}, which cannot be reached from the start.", v=name)
        return _missing(reached, solution)

    def expected(self, solution: ReferenceSolution) -> object:
        return list(map(solution.graph.name, sorted(solution.distances)))

    def _read(self, value: Any, solution: ReferenceSolution) -> set[Node] | None:
        if self.is_table:
            table = solution.as_table(value)
            has_marks = table is not None and all(isinstance(entry, int | float) for entry in table.values())
            return {node for node in table if table[node]} if table and has_marks else None
        members = solution.as_sequence(list(value)) if isinstance(value, set | list | tuple) else None
        return set(members) if members is not None and len(set(members)) == len(members) else None


@dataclass(frozen=True)
class ParentTable(AnswerType):
    noun = Message("the parents")

    def fault(self, value: Any, solution: ReferenceSolution) -> Message | None:
        table = solution.as_table(value)
        if table is None:
            has_no_path = solution.graph.goal is not None and not solution.goal_distance
            return None if has_no_path and _is_nothing(value) else _unexpected(value)
        required = set(solution.must_visit)
        for node in solution.distances.keys() - {solution.start}:
            parent = solution.node_of(table.get(node))
            is_unset = parent is None or parent == node or table[node] == 0
            is_right = parent is not None and solution.is_parent(parent, node)
            if not is_right and (node in required or not is_unset):
                return Message(
                    "It gives {v} the parent {parent}, which is not on a shortest path to it.",
                    v=solution.graph.name(node),
                    parent=table.get(node),
                )
        return None

    def expected(self, solution: ReferenceSolution) -> object:
        return solution.graph.solve().data["parent"]


@dataclass(frozen=True)
class GoalPath(AnswerType):
    noun = Message("the path to the goal")
    needs_goal = gives_length = True

    is_backwards: bool = False
    omits_start: bool = False

    def fault(self, value: Any, solution: ReferenceSolution) -> Message | None:
        path = solution.as_sequence(value) or []
        if solution.goal_distance is None:
            return None if _is_nothing(value) or not path else Message("It gives a path, but there is none.")
        path = [solution.start] * self.omits_start + (path[::-1] if self.is_backwards else path)
        if not path:
            return Message("It finds no path, but there is one.")
        follows_edges = all(v in solution.graph.neighbours(u) for u, v in pairwise(path))
        if not follows_edges or (path[0], path[-1]) != (solution.start, solution.graph.goal):
            return Message("What it gives is not a path from the start to the goal.")
        return None if len(path) - 1 == solution.goal_distance else Message("Its path is not a shortest one.")

    def expected(self, solution: ReferenceSolution) -> object:
        path = (solution.graph.solve().data["path"] or [])[self.omits_start :]
        return (path[::-1] if self.is_backwards else path) or None


@dataclass(frozen=True)
class YesOrNo(AnswerType):
    noun = Message("whether the goal can be reached")
    needs_goal = True
    proves_breadth_first = False

    def fault(self, value: Any, solution: ReferenceSolution) -> Message | None:
        says_yes = value == 1 or str(value).lower() in ("yes", "true", "found")
        if says_yes == self.expected(solution):
            return None
        if says_yes:
            return Message("It says that the goal can be reached, but it cannot.")
        return Message("It says that the goal cannot be reached, but it can.")

    def expected(self, solution: ReferenceSolution) -> object:
        return solution.goal_distance is not None
