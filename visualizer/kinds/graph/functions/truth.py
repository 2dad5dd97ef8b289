"""The right answers on one graph, and how a program's values refer to its vertices."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from visualizer.search.bfs import bfs
from visualizer.search.events import GRAY, Node

from ..rules import Graph


@dataclass(frozen=True)
class Truth:
    graph: Graph
    may_stop: bool = False  # the search has a reason of its own to end early
    may_repeat: bool = False  # or to expand a vertex more than once

    @cached_property
    def nodes(self) -> dict[str, Node]:
        return {name: node for node, name in enumerate(self.graph.names)}

    @property
    def start(self) -> Node:
        return self.graph.start or 0

    @cached_property
    def distances(self) -> dict[Node, int]:
        """Of the vertices that can be reached, in one right order."""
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

    @cached_property
    def must_visit(self) -> list[Node]:
        """A search may stop as soon as it sees its goal, which is from the level before the goal's."""
        if self.may_stop:
            return []
        stop = self.graph.size if self.goal_distance is None else self.goal_distance - 1
        return [node for node, d in self.distances.items() if d < stop]

    def shortest_path(self) -> list[Node]:
        if self.graph.goal not in self.distances:
            return []
        path = [self.graph.goal_node]
        for node in reversed(self.distances):
            if self.is_parent(node, path[0]):
                path.insert(0, node)
        return path

    def is_parent(self, parent: Node, child: Node) -> bool:
        is_one_nearer = parent in self.distances and self.distances[parent] + 1 == self.distances.get(child)
        return is_one_nearer and child in self.graph.neighbours(parent)

    def node_of(self, value: object) -> Node | None:
        return self.nodes.get(str(value)) if type(value) in (int, str) else None

    def as_sequence(self, value: object) -> list[Node] | None:
        """None unless the value is a list of vertices."""
        if not isinstance(value, list | tuple):
            return None
        nodes = [node for node in map(self.node_of, value) if node is not None]
        return nodes if len(nodes) == len(value) else None

    def as_table(self, value: object) -> dict[Node, Any] | None:
        """None unless the value is a dict by vertex, or a list with a place for each."""
        if isinstance(value, dict):
            return {node: entry for key, entry in value.items() if (node := self.node_of(key)) is not None}
        if not isinstance(value, list | tuple) or len(value) < self.graph.size:
            return None
        if len(value) == self.graph.size:
            return dict(enumerate(value))
        places = [int(name) if name.isdecimal() else len(value) for name in self.graph.names]
        return dict(enumerate(value[place] for place in places)) if max(places) < len(value) else None
