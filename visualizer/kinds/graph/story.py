"""The search on a graph, in words."""

import re
from collections.abc import Sequence

from visualizer.i18n import Message, plural, tr
from visualizer.search.events import NOBODY, UNREACHED, Node
from visualizer.search.state import State
from visualizer.teaching.pseudocode import STOPPING_AT_GOAL, Pseudocode
from visualizer.teaching.story import Story

from .rules import Graph

_LONGEST_NAME = 28


class GraphStory(Story[Graph]):
    untitled = Message("Graph")
    has_goal = True

    def label(self, node: Node) -> str:
        name = self.puzzle.name(node)
        return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"

    def _start(self) -> str:
        return self.label(self.puzzle.start or 0)

    def opening(self) -> str:
        return tr(
            "Every vertex is {white} with d = ∞, and the queue is empty. The search will start at {start}.",
            start=self._start(),
            white=self.colours.white,
        )

    def task(self) -> str:
        return tr("Search from {start}. Find the d and the parent of every vertex.", start=self._start())

    @property
    def pseudocode(self) -> Pseudocode:
        return STOPPING_AT_GOAL if self.puzzle.stops_at else super().pseudocode

    def conventions(self) -> list[str]:
        graph = self.puzzle
        rules = [self._order_of_neighbours()]
        if graph.directed and graph.restarts:
            rules.append(tr("Every edge counts in both directions."))
        if graph.stops_at:
            rules.append(tr("Stop when {goal} leaves the queue.", goal=graph.name(graph.goal_node)))
        if graph.goal_node != NOBODY:
            rules.append(tr("As the result, give the path to {goal}.", goal=graph.name(graph.goal_node)))
        return rules

    def _order_of_neighbours(self) -> str:
        graph = self.puzzle
        if graph.order == "ascending":
            return tr("Examine the neighbours of a vertex in ascending order.")
        if graph.order == "descending":
            return tr("Examine the neighbours of a vertex in descending order.")
        lists = (
            f"{graph.name(u)} → {tr(', ').join(map(graph.name, graph.neighbours(u)))}"
            for u in graph.natural_order
            if graph.neighbours(u)
        )
        return tr("Examine the neighbours of a vertex in this order: {lists}", lists=";  ".join(lists))

    def result(self, final: State) -> str:
        goal = self.puzzle.goal
        if goal is not None and final.d(goal) == UNREACHED:
            return tr("No path leads from {start} to {goal}.", start=self._start(), goal=self.label(goal))
        if goal is not None:
            one, path = final.d(goal), self.route(final.path_to(goal))
            return str(
                plural(
                    one,
                    "The shortest path has {n:,} edge: {path}",
                    "The shortest path has {n:,} edges: {path}",
                    path=path,
                )
            )
        unreached = (final.colours() == 0).nonzero()[0].astype("int32")
        if len(unreached):
            return str(
                plural(
                    len(unreached),
                    "{names} cannot be reached from {start}, so it keeps d = ∞.",
                    "{names} cannot be reached from {start}, so they keep d = ∞.",
                    names=self.labels(unreached),
                    start=self._start(),
                )
            )
        farthest = final.deepest
        return tr(
            "Every vertex is reached from {start}. The farthest has d = {d:,}.",
            start=self._start(),
            d=farthest,
        )

    def outcome(self, final: State) -> object:
        return None

    def why_not(self, final: State, node: Node) -> list[str]:
        edges = self.puzzle.edges
        into = edges[edges[:, 1] == node, 0].tolist()
        if not self.puzzle.directed:
            into += edges[edges[:, 0] == node, 1].tolist()
        into = [other for other in into if other != node]
        verdict = tr("It cannot be reached from {start}, so d stays ∞.", start=self._start())
        if into:
            return [
                verdict,
                tr("Edges lead to it only from {names}, out of reach too.", names=self.labels(into)),
            ]
        if self.puzzle.directed and set(self.puzzle.neighbours(node)) - {node}:
            return [verdict, tr("Its edges all point away from it, and cannot be walked backwards.")]
        return [verdict, tr("No edge leads to it from another vertex.")]

    def typed_names(self, text: str) -> list[str]:
        known = {name.casefold() for name in self.puzzle.names}
        words, names, first = list(re.finditer(r"[^\s,，;；、]+", text)), [], 0
        while first < len(words):  # the longest run of words that is a name, since a name may hold commas
            runs = {
                last: text[words[first].start() : words[last].end()]
                for last in range(first, min(first + 12, len(words)))
            }
            last = max((last for last, run in runs.items() if run.casefold() in known), default=first)
            names.append(runs[last])
            first = last + 1
        return [text.strip()] if text.strip().casefold() in known else names

    def typed_node(self, name: str, likely: Sequence[Node]) -> Node:
        alike = [node for node, known in enumerate(self.puzzle.names) if known.casefold() == name.casefold()]
        return alike[0] if len(alike) == 1 else self.puzzle.find(name)


STORY = GraphStory
