"""What an answer can mean, and what makes each kind of answer wrong. Any valid tie is right."""

import math
import reprlib
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

from visualizer.checking.outcome import Distances
from visualizer.i18n import Message
from visualizer.search.events import Node

from .truth import Truth
from .views import QueueOrder

# A number from here up stands for infinity, unless the graph is as large.
_INFINITY = 99


class Meaning(ABC):
    noun: ClassVar[Message]
    needs_goal: ClassVar[bool] = False
    # A depth-first search gives some answers as well as a breadth-first one does.
    proves_breadth_first: ClassVar[bool] = True

    @abstractmethod
    def fault(self, value: Any, truth: Truth) -> Message | None: ...

    @abstractmethod
    def expected(self, truth: Truth) -> object:
        """One right answer."""


def _names(nodes: Any, truth: Truth) -> list[str]:
    return [truth.graph.name(node) for node in nodes]


def _is_nothing(value: Any) -> bool:
    """Whether it is one of the ways to say "not found"."""
    return not value or isinstance(value, str) or value in (-1, [-1], math.inf)


def _unexpected(value: Any) -> Message:
    return Message("Its answer is {value}, which does not fit this graph.", value=reprlib.repr(value))


@dataclass(frozen=True)
class DistanceTable(Meaning):
    noun = Message("the distances")

    at_start: int = 0
    zero_is_blank: bool = False
    omits_start: bool = False

    def fault(self, value: Any, truth: Truth) -> Message | None:
        actual = self.read(value, truth)
        if actual is None:
            has_no_path = truth.graph.goal is not None and truth.goal_distance is None
            return None if has_no_path and _is_nothing(value) else _unexpected(value)
        for key, entry in value.items() if isinstance(value, dict) else ():
            if truth.node_of(key) is None and self.distance(entry, truth) not in (None, 0):
                return Message(
                    "It gives a distance for {value}, which is not a vertex of the graph.",
                    value=reprlib.repr(key),
                )
        required = set(
            truth.must_visit if truth.goal_distance is not None or truth.may_stop else truth.distances
        )
        for node, d in enumerate(actual):
            if d != truth.distances.get(node) and (d is not None or node in required):
                return WRONG_DISTANCE
        return None

    def expected(self, truth: Truth) -> object:
        return {name: truth.distances.get(node) for name, node in truth.nodes.items()}

    def read(self, value: Any, truth: Truth) -> Distances | None:
        table = truth.as_table(value)
        if table is None:
            return None
        if self.omits_start:
            table = {truth.start: self.at_start} | table
        distances = [self.distance(table.get(node), truth) for node in range(truth.graph.size)]
        if self.zero_is_blank and not self.at_start:
            return [None if d == 0 and node != truth.start else d for node, d in enumerate(distances)]
        return distances

    def distance(self, value: Any, truth: Truth) -> int | str | None:
        """A whole number, None for any way to say "unreachable", or else how the value looks."""
        if value is None or (self.at_start and value == 0):
            return None
        if type(value) not in (int, float):
            return (
                None
                if value is False or str(value).lower() in ("inf", "infinity", "∞")
                else reprlib.repr(value)
            )
        if value == -1 or value >= max(_INFINITY, truth.graph.size + self.at_start):
            return None
        return int(value) - self.at_start if float(value).is_integer() else repr(value)


WRONG_DISTANCE = Message("It gives a wrong distance.")


@dataclass(frozen=True)
class Length(Meaning):
    noun = Message("the distance to the goal")
    needs_goal = True

    at_start: int = 0

    def fault(self, value: Any, truth: Truth) -> Message | None:
        actual = DistanceTable(self.at_start).distance(value, truth)
        if truth.goal_distance is None and (actual is None or isinstance(actual, str)):
            return None
        return None if actual == truth.goal_distance else WRONG_DISTANCE

    def expected(self, truth: Truth) -> object:
        return None if truth.goal_distance is None else truth.goal_distance + self.at_start


@dataclass(frozen=True)
class Order(Meaning):
    noun = Message("the order of the vertices")

    def fault(self, value: Any, truth: Truth) -> Message | None:
        order = truth.as_sequence(value)
        if not order and _is_nothing(value):
            has_no_path = truth.graph.goal is not None and truth.goal_distance is None
            return None if has_no_path else _missing(set(), truth)
        if order is None:
            return _unexpected(value)
        node, times = Counter(order).most_common(1)[0]
        if times > 1:
            return Message("It visits {v} more than once.", v=truth.graph.name(node))
        return _out_of_order(order, truth) or _missing(set(order), truth)

    def expected(self, truth: Truth) -> object:
        return _names(truth.distances, truth)


def _out_of_order(order: list[Node], truth: Truth) -> Message | None:
    name = truth.graph.name
    if order[0] != truth.start:
        return Message("It begins with {v}, not with the start.", v=name(order[0]))
    distances, done = truth.distances, set[Node]()
    for before, after in pairwise(order):
        if before == truth.graph.goal:
            break  # what it does once it has reached its goal is its own affair
        done.add(before)
        if after not in distances:
            # A traversal of the whole graph begins again with a vertex that it has not reached.
            if not (done >= distances.keys() and len(order) == truth.graph.size):
                return Message("It visits {v}, which cannot be reached from the start.", v=name(after))
            distances = truth.distances_from(after, avoiding=done)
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


def _missing(visited: set[Node], truth: Truth) -> Message | None:
    for node in truth.must_visit:
        if node not in visited:
            return Message("It never visits {v}, which can be reached.", v=truth.graph.name(node))
    return None


@dataclass(frozen=True)
class Dequeues(Order):
    """A vertex may be taken twice, if it is skipped the second time."""

    def fault(self, value: Any, truth: Truth) -> Message | None:
        if not isinstance(value, QueueOrder):
            return None  # a search that ends at once shows no queue
        taken = truth.as_sequence(value)
        if taken is None:
            return _unexpected(value)
        for vertex, times in Counter(value.expanded).items():
            if times > 1 and not truth.may_repeat:
                return Message("It expands {v} more than once.", v=vertex)
        order = list(dict.fromkeys([truth.start, *taken]))
        return _out_of_order(order, truth) or _missing(set(order), truth)


@dataclass(frozen=True)
class Reached(Meaning):
    noun = Message("the vertices reached")
    proves_breadth_first = False

    is_table: bool = False  # a mark for each vertex, in place of a set

    def fault(self, value: Any, truth: Truth) -> Message | None:
        reached = self._read(value, truth)
        if reached is None:
            return _unexpected(value)
        if extra := reached - truth.distances.keys():
            return Message(
                "It visits {v}, which cannot be reached from the start.", v=truth.graph.name(min(extra))
            )
        return _missing(reached, truth)

    def expected(self, truth: Truth) -> object:
        return _names(sorted(truth.distances), truth)

    def _read(self, value: Any, truth: Truth) -> set[Node] | None:
        if self.is_table:
            table = truth.as_table(value)
            has_marks = table is not None and all(isinstance(entry, int | float) for entry in table.values())
            return {node for node in table if table[node]} if table and has_marks else None
        members = truth.as_sequence(list(value)) if isinstance(value, set | list | tuple) else None
        return set(members) if members is not None and len(set(members)) == len(members) else None


@dataclass(frozen=True)
class Parents(Meaning):
    noun = Message("the parents")

    def fault(self, value: Any, truth: Truth) -> Message | None:
        table = truth.as_table(value)
        if table is None:
            has_no_path = truth.graph.goal is not None and not truth.goal_distance
            return None if has_no_path and _is_nothing(value) else _unexpected(value)
        required = set(truth.must_visit)
        for node in truth.distances.keys() - {truth.start}:
            parent = truth.node_of(table.get(node))
            is_unset = parent is None or parent == node or table[node] == 0
            is_right = parent is not None and truth.is_parent(parent, node)
            if not is_right and (node in required or not is_unset):
                return Message(
                    "It gives {v} the parent {parent}, which is not on a shortest path to it.",
                    v=truth.graph.name(node),
                    parent=table.get(node),
                )
        return None

    def expected(self, truth: Truth) -> object:
        return truth.graph.solve().data["parent"]


@dataclass(frozen=True)
class Path(Meaning):
    noun = Message("the path to the goal")
    needs_goal = True

    is_backwards: bool = False
    omits_start: bool = False

    def fault(self, value: Any, truth: Truth) -> Message | None:
        path = truth.as_sequence(value) or []
        if truth.goal_distance is None:
            return None if _is_nothing(value) or not path else Message("It gives a path, but there is none.")
        path = [truth.start] * self.omits_start + (path[::-1] if self.is_backwards else path)
        if not path:
            return Message("It finds no path, but there is one.")
        follows_edges = all(v in truth.graph.neighbours(u) for u, v in pairwise(path))
        if not follows_edges or (path[0], path[-1]) != (truth.start, truth.graph.goal):
            return Message("What it gives is not a path from the start to the goal.")
        return None if len(path) - 1 == truth.goal_distance else Message("Its path is not a shortest one.")

    def expected(self, truth: Truth) -> object:
        path = _names(truth.shortest_path(), truth)[self.omits_start :]
        return (path[::-1] if self.is_backwards else path) or None


@dataclass(frozen=True)
class YesOrNo(Meaning):
    noun = Message("whether the goal can be reached")
    needs_goal = True
    proves_breadth_first = False

    def fault(self, value: Any, truth: Truth) -> Message | None:
        says_yes = value == 1 or str(value).lower() in ("yes", "true", "found")
        if says_yes == self.expected(truth):
            return None
        if says_yes:
            return Message("It says that the goal can be reached, but it cannot.")
        return Message("It says that the goal cannot be reached, but it can.")

    def expected(self, truth: Truth) -> object:
        return truth.goal_distance is not None
