"""The tasks of graphs and mazes: a path from several starts, distances, components, and two colours."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, ClassVar, Self

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.search.bfs import bfs
from visualizer.search.events import (
    EXAMINE,
    GRAY,
    NOBODY,
    TURNS,
    UNREACHED,
    VISITS,
    Event,
    Neighbours,
    Node,
    Search,
)

from .puzzle import BIPARTITE, COMPONENTS, DISTANCES, PATH, TASKS, Answer, OptionGroup, Puzzle

TASK_LABELS = {
    PATH: Message("Shortest path"),
    DISTANCES: Message("All distances"),
    COMPONENTS: Message("Components"),
    BIPARTITE: Message("Bipartite?"),
}


class SearchTree:
    """The distances, parents and order that a run of events leaves, be they right or wrong."""

    def __init__(self, size: int, events: Iterable[Event] = ()) -> None:
        self.d = d = [UNREACHED] * size
        self.parent = parent = [NOBODY] * size
        self.order: list[Node] = []  # of the visits
        self.sizes: list[int] = []  # how many nodes were found after each source
        self.last_event: Event = ()
        self.u = NOBODY  # as the search ended
        for event in events:
            self.last_event = event
            if event[0] in TURNS:
                self.u = event[1]
            if event[0] in VISITS:
                self.order.append(event[1])
            elif event[0] == GRAY:
                _, v, depth, finder = event
                if finder == NOBODY:
                    self.sizes.append(0)
                if d[v] == UNREACHED:
                    self.sizes[-1] += 1
                d[v], parent[v] = depth, finder

    def path_to(self, node: Node) -> list[Node]:
        """Return the path from a source to that node. It is empty if the node was never found."""
        if self.d[node] == UNREACHED:
            return []
        path: dict[Node, None] = {}
        while node != NOBODY and node not in path:  # a wrong search's parents can form a loop
            path[node] = None
            node = self.parent[node]
        return list(reversed(path))


def odd_cycle(path_to_u: Sequence[Node], path_to_v: Sequence[Node]) -> list[Node]:
    """Return the cycle from the lowest common ancestor down to u, across to v and back up, each node once.

    >>> odd_cycle([0, 1, 2], [0, 1, 3])
    [1, 2, 3]
    """
    shared = 1
    while shared < min(len(path_to_u), len(path_to_v)) and path_to_u[shared] == path_to_v[shared]:
        shared += 1
    return [*path_to_u[shared - 1 :], *reversed(path_to_v[shared:])]


def _until_goal(events: Iterator[Event], goals: Collection[Node]) -> Iterator[Event]:
    for event in events:
        yield event
        if event[0] in VISITS and event[1] in goals:
            return


def _until_odd_cycle(events: Iterator[Event]) -> Iterator[Event]:
    """Yield events until an edge lies within one side. A node's side is the parity of its d."""
    side: dict[Node, int] = {}
    u = NOBODY
    for event in events:
        yield event
        kind, node = event[:2]
        if kind == GRAY:
            side[node] = event[2] % 2
        elif kind in TURNS:
            u = node
        elif kind == EXAMINE and side.get(node) == side[u]:
            return


@dataclass(frozen=True, kw_only=True)
class TaskPuzzle(Puzzle):
    """A puzzle whose nodes are all known beforehand, so that it offers every task."""

    tasks: ClassVar[tuple[str, ...]] = TASKS

    @abstractmethod
    def neighbour_function(self) -> Neighbours: ...

    @abstractmethod
    def path_answer(self, tree: SearchTree) -> Answer:
        """Return the distances or the path. The other tasks add to its data."""

    def as_json(self, node: Node) -> Any:
        return self.name(node)

    def events(self, search: Search = bfs) -> Iterator[Event]:
        if not self.restarts:
            run = search(self.size, self.starts, self.neighbour_function())
            return _until_goal(run, self.stops_at) if self.stops_at else run
        run = search(self.size, (), self.neighbour_function(), chain(self.starts, self.all_nodes()))
        return _until_odd_cycle(run) if self.task == BIPARTITE else run

    def answer(self, events: Iterable[Event]) -> Answer:
        tree = SearchTree(self.size, events)
        usual = self.path_answer(tree)
        if self.task == COMPONENTS:
            count = len(tree.sizes)
            return Answer(usual.data | {"components": count, "sizes": tree.sizes}, str(count))
        if self.task == BIPARTITE:
            found = self._sides_or_cycle(tree)
            return Answer(usual.data | found.data, found.text, found.notes)
        return usual

    def _sides_or_cycle(self, tree: SearchTree) -> Answer:
        stopped_at_an_edge = tree.last_event[:1] == (EXAMINE,)
        if not stopped_at_an_edge:
            sides: list[list[Any]] = [[], []]
            for node in self.all_nodes():
                sides[tree.d[node] % 2].append(self.as_json(node))
            return Answer({"bipartite": True, "sides": sides}, "yes")
        u, v = tree.u, tree.last_event[1]
        cycle = odd_cycle(tree.path_to(u), tree.path_to(v))
        note = Message("an odd cycle is {cycle}.", cycle=" → ".join(map(self.name, [*cycle, cycle[0]])))
        return Answer({"bipartite": False, "odd_cycle": list(map(self.as_json, cycle))}, "no", (note,))

    def option_groups(self) -> list[OptionGroup]:
        labels = {task: TASK_LABELS[task] for task in self.tasks}
        return [OptionGroup(Message("Task"), "task", labels, self.task)]

    def with_task(self, task: str) -> Self:
        if task not in self.tasks:
            raise PuzzleError(
                Message(
                    "there is no task “{name}”. Choose one of {known}.",
                    name=task,
                    known=", ".join(self.tasks),
                )
            )
        return self if task == self.task else replace(self, task=task)
