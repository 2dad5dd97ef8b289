"""The narration of the search on a graph."""

import math
import re
from collections.abc import Sequence
from enum import Enum

import numpy as np

from visualizer.errors import PuzzleError
from visualizer.i18n import Listing, Message, plural, tr
from visualizer.search.arrays import Ints
from visualizer.search.events import NOBODY, UNREACHED, WHITE, Node
from visualizer.search.state import State
from visualizer.teaching.story import AnyStory, Story
from visualizer.teaching.task_stories import with_tasks

from .rules import Graph

_LONGEST_NAME = 28
_MOST_LISTED, _LONGEST_LIST = 20, 56  # in names, and in letters
_MOST_WORDS_IN_A_NAME = 12
_LINK = re.compile(r"->|--|[-–—→,，\s]")  # what may stand between the two ends of an edge
_WORD = re.compile(r"[^\s,，;；、]+")


class EdgeKind(Enum):
    """The kind of an edge once the search has finished."""

    TREE = Message("tree edge")
    SAME_LEVEL = Message("same level")
    NEXT_LEVEL = Message("next level")
    BACK = Message("back")


_KINDS = [*EdgeKind, None]


def kinds_of(graph: Graph, final: State, tails: Ints, heads: Ints) -> list[EdgeKind | None]:
    """Classify the edges.

    None for an edge with an end that was never found, and for one that skips a level in a wrong search.
    """
    d_tail, d_head = final.distances(tails), final.distances(heads)
    is_tree, rise = final.parents(heads) == tails, d_head - d_tail
    if graph.is_walked_both_ways:
        is_tree, rise = is_tree | (final.parents(tails) == heads), np.abs(rise)
    is_found = (d_tail != UNREACHED) & (d_head != UNREACHED)
    tests = [is_found & test for test in (is_tree, rise == 0, rise == 1, rise < 0)]
    return [_KINDS[index] for index in np.select(tests, range(len(tests)), len(tests)).tolist()]


class GraphStory(Story[Graph]):
    untitled = Message("Graph")
    has_goal = True
    explains_edges = True

    def label(self, node: Node) -> str:
        name = self.puzzle.name(node)
        return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"

    def labels(self, nodes: Sequence[Node] | Ints, most: int = 3) -> Listing:
        """List the nodes' names: all of them, if they fit in a sentence."""
        every = super().labels(nodes, _MOST_LISTED)
        fits = not every.left_out and len(", ".join(every.items)) <= _LONGEST_LIST
        return every if fits else super().labels(nodes, most)

    def _start(self) -> str:
        return tr("any start") if self.has_regions else self.label(self.puzzle.start or 0)

    def opening(self) -> str:
        if self.has_regions:
            return tr(
                "Every vertex is {white} with d = ∞. The search will start at {starts}, all at once.",
                starts=self.labels(self.puzzle.starts),
                white=self.colours.white,
            )
        return tr(
            "Every vertex is {white} with d = ∞, and the queue is empty. The search will start at {start}.",
            start=self._start(),
            white=self.colours.white,
        )

    def task(self) -> str:
        if self.has_regions and not self.puzzle.stops_at:
            return tr(
                "Search from {starts} at once. Find the d and the parent of every vertex.",
                starts=self.labels(self.puzzle.starts, len(self.puzzle.starts)),
            )
        if self.puzzle.stops_at:
            return tr(
                "Search from {start} as far as {goal}. Give the d and the parent of each vertex found.",
                start=self.labels(self.puzzle.starts, len(self.puzzle.starts)),
                goal=self.label(self.puzzle.goal_node),
            )
        return tr("Search from {start}. Find the d and the parent of every vertex.", start=self._start())

    def conventions(self) -> list[str]:
        graph = self.puzzle
        rules = [self._order_of_neighbours()]
        if graph.directed and graph.restarts:
            rules.append(tr("Every edge counts in both directions."))
        if self.has_regions:
            rules.append(self.order_of_starts())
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

    def dequeued(self, state: State) -> str:
        if state.u in self.puzzle.stops_at:
            return tr("{u} leaves the queue. It is the goal, so the search stops here.", **self.fields(state))
        is_plain_turn = state.took_front and not state.begins_level
        if is_plain_turn and "u" in self.puzzle.names:  # "becomes u" would seem to speak of that vertex
            return tr(
                "{u} has waited longest, so it leaves the front of the queue and becomes the current vertex.",
                **self.fields(state),
            )
        return super().dequeued(state)

    def result(self, final: State) -> str:
        if self.puzzle.goal_node != NOBODY:
            return self._result_with_goal(final, self.puzzle.goal_node)
        is_white = final.colours() == WHITE
        if is_white.any():
            unreached = [node for node in self.puzzle.natural_order if is_white[node]]
            message = plural(
                len(unreached),
                "{names} cannot be reached from {start}, so it keeps d = ∞.",
                "{names} cannot be reached from {start}, so they keep d = ∞.",
                names=self.labels(unreached),
                start=self._start(),
            )
            return str(message)
        if self.has_regions:
            return tr("Every vertex is reached. The farthest from its start has d = {d:,}.", d=final.deepest)
        return tr(
            "Every vertex is reached from {start}. The farthest has d = {d:,}.",
            start=self._start(),
            d=final.deepest,
        )

    def _result_with_goal(self, final: State, goal: Node) -> str:
        if final.d(goal) == UNREACHED:
            return tr("No path leads from {start} to {goal}.", start=self._start(), goal=self.label(goal))
        found = plural(
            final.d(goal),
            "The shortest path has {n:,} edge: {path}",
            "The shortest path has {n:,} edges: {path}",
            path=self.route(final.path_to(goal)),
        )
        if not self.puzzle.stops_at:
            return str(found)
        return tr("{result}. {saving}", result=found, saving=self._work_saved(final))

    def _work_saved(self, final: State) -> str:
        dequeues, edge_checks = self.puzzle.work_saved()
        return tr(
            "Stopping there saved {saved:,} of {total:,} dequeues, and {edges}.",
            saved=dequeues,
            total=final.turns + dequeues,
            edges=plural(edge_checks, "{n:,} edge check", "{n:,} edge checks"),
        )

    def why_not(self, final: State, node: Node) -> list[str]:
        if final.u in self.puzzle.stops_at:
            return [tr("The search stopped at the goal before it came this far, so d is still ∞.")]
        edges = self.puzzle.edges
        into = edges[edges[:, 1] == node, 0].tolist()
        if not self.puzzle.directed:
            into += edges[edges[:, 0] == node, 1].tolist()
        into = [other for other in into if other != node]
        verdict = tr("It cannot be reached from {start}, so d stays ∞.", start=self._start())
        if into:
            return [
                verdict,
                tr(
                    "Its only incoming edges are from {names}, which cannot be reached either.",
                    names=self.labels(into),
                ),
            ]
        if self.puzzle.directed and set(self.puzzle.neighbours(node)) - {node}:
            return [verdict, tr("Its edges all point away from it, and cannot be walked backwards.")]
        return [verdict, tr("No edge leads to it from another vertex.")]

    def why_no_neighbour(self, state: State, x: Node) -> str:
        fields = self.fields(state) | {"x": self.label(x)}
        if any(candidate.node == state.u for candidate in self.candidates(state, x)):
            return tr("The edge leads from {x} to {u}, and cannot be walked backwards.", **fields)
        return tr("{x} is no neighbour of {u}: no edge joins them.", **fields)

    def typed_names(self, text: str) -> list[str]:
        """Split typed text into names.

        Each name is the longest run of words that makes one, since a name may hold spaces and commas.
        """
        known = {name.casefold() for name in self.puzzle.names}
        if text.strip().casefold() in known:
            return [text.strip()]
        words, names = list(_WORD.finditer(text)), []
        while words:
            runs = [text[words[0].start() : last.end()] for last in words[:_MOST_WORDS_IN_A_NAME]]
            known_lengths = [count for count, run in enumerate(runs, 1) if run.casefold() in known]
            length = max(known_lengths, default=1)
            names.append(runs[length - 1])
            del words[:length]
        return names

    def typed_edge(self, text: str) -> tuple[Node, Node] | None:
        nodes = {name.casefold(): node for node, name in enumerate(self.puzzle.names)}
        nodes |= {name: node for node, name in enumerate(self.puzzle.names)}

        def find(name: str) -> Node | None:
            return nodes.get(name.strip(), nodes.get(name.strip().casefold()))

        for link in _LINK.finditer(text) if find(text) is None else ():
            tail, head = find(text[: link.start()]), find(text[link.end() :])
            if tail is None or head is None:
                continue
            for edge in (tail, head), (head, tail):
                if self.puzzle.has_edge(*edge):
                    return edge
            ends = {"a": self.label(tail), "b": self.label(head)}
            raise PuzzleError(
                Message("no edge joins {a} and {b}. Type two vertices that are joined.", **ends)
            )
        return None

    def edge_label(self, tail: Node, head: Node) -> str:
        return (" → " if self.puzzle.directed else " – ").join(map(self.label, (tail, head)))

    def ways_along(self, tail: Node, head: Node) -> list[tuple[Node, Node]]:
        return [(tail, head), (head, tail)] if self.puzzle.is_walked_both_ways else [(tail, head)]

    def why_edge(self, final: State, tail: Node, head: Node) -> list[str]:
        graph = self.puzzle
        (kind,) = kinds_of(graph, final, np.array([tail], np.int32), np.array([head], np.int32))
        if graph.is_walked_both_ways:  # so it is walked first from the end that is found first
            tail, head = sorted((tail, head), key=lambda end: final.found_step(end) or math.inf)
        fields = {"u": self.label(tail), "v": self.label(head), "du": final.d(tail), "dv": final.d(head)}
        if final.d(tail) == UNREACHED:
            return [tr("The search never walks this edge, since it does not find {u}.", **fields)]
        if kind is None:
            return [tr("The search stops before {u} examines {v}.", **fields)]
        if kind is EdgeKind.TREE:
            return [tr("A tree edge: {u} finds {v} along it, so {v} gets d = {du} + 1 = {dv}.", **fields)]
        if kind is EdgeKind.NEXT_LEVEL:
            fields["parent"] = self.label(final.parent(head))
            return [
                tr(
                    "It leads to the next level, from d = {du} to d = {dv}, but is not in the tree.", **fields
                ),
                tr("{parent} finds {v} before {u} can. A path through {u} is just as short.", **fields),
            ]
        if kind is EdgeKind.BACK:
            return [
                tr("It leads back, from d = {du} to d = {dv}, so it is not in the tree.", **fields),
                tr("{v} is finished before {u} leaves the queue.", **fields),
            ]
        closes_cycle = graph.is_walked_both_ways and not self.has_regions
        cycle = [tr("It closes a cycle of odd length.")] if closes_cycle else []
        if tail == head:
            return [tr("A loop: it leads from {u} back to {u}, so it finds nothing.", **fields), *cycle]
        level = tr(
            "It stays within one level: {u} and {v} both have d = {du}, so it is not in the tree.", **fields
        )
        return [level, tr("Both ends already have a shorter path than one along this edge."), *cycle]

    def typed_node(self, name: str, likely: Sequence[Node]) -> Node:
        alike = [node for node, known in enumerate(self.puzzle.names) if known.casefold() == name.casefold()]
        return alike[0] if len(alike) == 1 else self.puzzle.find(name)


TASK_STORIES: dict[str, type[AnyStory]] = with_tasks(GraphStory)
