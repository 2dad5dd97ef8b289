"""The picture that a search is drawn on: the program's graph or map, or else the tree of its states."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.states.problems.problem import Problem
from visualizer.kinds.states.rules import Numbering, StateSpace
from visualizer.model.grid import Cell, cell_name
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import NOBODY, Neighbours, Node

from .graphs import ObservedGraph
from .items import Path
from .maps import ObservedMap
from .observations import Observations
from .tables import ProgramTable
from .trace import Key, Value

_MOST_SPARE_VERTICES = 3


@dataclass(frozen=True)
class _Found(Problem):
    """The states that a program found, as a problem. A state is its number in the order of finding."""

    names: tuple[str, ...]
    children: dict[Node, dict[Node, None]]

    @property
    def first(self) -> Node:
        return 0

    @property
    def goal_text(self) -> None:
        return None

    @property
    def most_states(self) -> int:
        return len(self.names)

    def neighbours(self, state: Node, /) -> Iterable[Node]:
        return self.children.get(state, ())

    def is_goal(self, state: Node, /) -> bool:
        return False

    def move_name(self, before: Node, after: Node, /) -> str:
        return ""

    def name(self, state: Node, /) -> str:
        return self.names[state]


class _NumberedSpace(StateSpace):
    @cached_property
    def _numbering(self) -> Numbering:
        numbering = Numbering(0)
        numbering.states = list(range(self.size))
        numbering.update(zip(numbering.states, numbering.states, strict=True))
        return numbering


def tree(names: Sequence[str], links: Iterable[tuple[Node, Node]]) -> StateSpace:
    """Return the tree of the found states as a puzzle.

    `links` holds each state that was put, after the state that it was put from.
    """
    children: dict[Node, dict[Node, None]] = {}
    for parent, child in links:
        if child != NOBODY:
            children.setdefault(parent, {})[child] = None
    return _NumberedSpace(problem=_Found(tuple(names), children))


class SearchPicture:
    """The tree of the states that were found, which is true of any search. The other pictures extend it."""

    view = "tree"
    map: ObservedMap | None = None
    graph: ObservedGraph | None = None
    board: Puzzle | None = None  # the one in the program's input that it is drawn on
    first_number = 1
    phase = 0  # which of that puzzle's searches this is

    def __init__(self, seen: Observations) -> None:
        self.seen = seen

    @cached_property
    def states(self) -> list[Key]:
        """The state of each node of the picture.

        An item that is None, such as a missing child, is no node.
        """
        found = dict.fromkeys(self.seen.nodes)
        return [state for state in found if any(part is not None for part in state)] or list(found)

    @cached_property
    def _numbers(self) -> dict[Key, Node]:
        return {state: node for node, state in enumerate(self.states)}

    @cached_property
    def nodes(self) -> list[Node]:
        """The node of the picture for each entry."""
        return [self._numbers.get(state, NOBODY) for state in self.seen.nodes]

    def entry_name(self, entry: int) -> str:
        return self.seen.name(self.seen.nodes[entry])

    def parts(self, node: Node) -> dict[Path, Value]:
        """Return the parts that an item at that node has."""
        return dict(zip(self.seen.layout.node_paths, self.states[node], strict=True))

    def key_in(self, table: ProgramTable, node: Node) -> Key | None:
        """Return the key of a node in a table, or None if the node does not say it."""
        parts = self.parts(node)
        entry = self.first_entries.get(node)
        if all(path in parts for path in table.item_paths):
            return tuple(parts[path] for path in table.item_paths)
        return None if entry is None else self.seen.keys_in(table)[entry]

    @cached_property
    def first_entries(self) -> dict[Node, int]:
        """The entry by which each node was found."""
        return dict(zip(self.nodes[::-1], range(len(self.nodes) - 1, -1, -1), strict=True))

    def nodes_by_key(self, table: ProgramTable) -> dict[Key, Node]:
        """Return the node that each key of a table stands for, or nothing if a key may stand for several."""
        keys = self.seen.keys_in(table)
        nodes = dict(zip(keys, self.nodes, strict=True))
        return (
            nodes
            if len(nodes) == len(self.first_entries) == len(set(zip(keys, self.nodes, strict=True)))
            else {}
        )

    def edges(self, u: Node) -> Sequence[Node] | None:
        """Return the neighbours of u where the picture has edges."""
        return None

    @property
    def all_moves(self) -> Neighbours | None:
        """The neighbours of every node, if the run shows them all."""
        return None

    def explains_every_turn(self, neighbours: Neighbours) -> bool:
        """Whether the program went to each of these neighbours that it had not found before."""
        found_at = {node: self.seen.run.entries[entry].put_at for node, entry in self.first_entries.items()}
        return all(
            found_at.get(v, turn.ends_at + 1) <= turn.ends_at
            for turn in self.seen.full_turns
            if self.nodes[turn.entry] != NOBODY
            for v in neighbours(self.nodes[turn.entry])
        )

    def puzzle(self, sources: Sequence[Node]) -> Puzzle:
        links = [(self.nodes[parent], self.nodes[child]) for parent, child in self.seen.items.links]
        return tree(list(map(self.seen.name, self.states)), links)


class GraphPicture(SearchPicture):
    view = "graph"
    graph: ObservedGraph

    def __init__(self, seen: Observations, graph: ObservedGraph) -> None:
        super().__init__(seen)
        self.graph = graph

    @cached_property
    def states(self) -> list[Key]:
        """A vertex with no edge is left out at the ends of a list, which is often longer than the graph."""
        adjacency = self.graph.adjacency
        used = {u for u, row in adjacency.items() if row} | {v for row in adjacency.values() for v in row}
        used |= set(super().states)
        vertices = list(adjacency)
        if type(self.graph.table.copy) is tuple and self.graph.is_whole:
            positions = [at for at, u in enumerate(vertices) if u in used] or [0]
            is_oversized = len(vertices) - positions[-1] > _MOST_SPARE_VERTICES
            vertices = vertices[min(positions[0], 1) : positions[-1] + 1 if is_oversized else None]
        heads = (v for row in adjacency.values() for v in row)
        return list(dict.fromkeys([*vertices, *heads, *super().states]))

    def nodes_by_key(self, table: ProgramTable) -> dict[Key, Node]:
        is_by_vertex = table.item_paths == self.seen.layout.node_paths
        return self._numbers if is_by_vertex else super().nodes_by_key(table)

    def edges(self, u: Node) -> list[Node]:
        return [self._numbers[v] for v in self.graph.adjacency.get(self.states[u], ())]

    @property
    def all_moves(self) -> Neighbours | None:
        return self.edges if self.graph.is_whole or self.seen.run.ran_dry else None

    def puzzle(self, sources: Sequence[Node]) -> Puzzle:
        names = list(map(self.seen.name, self.states))
        arcs = [(u, v) for u in range(len(names)) for v in self.edges(u)]
        known = set(arcs)
        return Graph(
            names=tuple(names),
            tails=array("i", [u for u, _ in arcs]),
            heads=array("i", [v for _, v in arcs]),
            directed=any((v, u) not in known for u, v in arcs),
            order="listed",
            start=sources[0],
            more_starts=tuple(dict.fromkeys(sources[1:])),
        )


class MapPicture(SearchPicture):
    view = "grid"
    map: ObservedMap

    def __init__(self, found: ObservedMap) -> None:
        super().__init__(found.seen)
        self.map = found

    def _node(self, cell: Cell, layer: Key) -> Node:
        return self.map.node(cell, layer)

    def _place(self, node: Node) -> tuple[Cell, Key]:
        return self.map.place(node)

    @cached_property
    def nodes(self) -> list[Node]:
        return list(map(self._node, self.map.cells, self.map.layer_of))

    def entry_name(self, entry: int) -> str:
        """Return an entry's cell, and its layer if there are several."""
        found, cell = self.map, cell_name(self.map.cells[entry], 0)
        return f"{cell} {found.layer_name(found.layer_of[entry], '=')}" if len(found.layers) > 1 else cell

    def parts(self, node: Node) -> dict[Path, Value]:
        cell, layer = self._place(node)
        parts = dict(zip(self.map.table.item_paths, self.map.key_of(cell, layer), strict=True))
        return parts | dict(zip(self.map.layer_paths, layer, strict=True))

    def nodes_by_key(self, table: ProgramTable) -> dict[Key, Node]:
        """Return the node of each key.

        On one layer, a cell that is read is a node even if it is never entered.
        """
        nodes, found = super().nodes_by_key(table), self.map
        if table is found.table and len(found.layers) == 1:
            others = {key for log in table.reads for key in table.keys(log)} - nodes.keys()
            cells = (key for key in others if key[:-2] == found.keys[0][:-2] and None not in key)
            nodes |= {key: self._node(found.cell_of(key), found.layers[0]) for key in cells}
        return nodes

    @cached_property
    def all_moves(self) -> Neighbours | None:
        """The neighbours of every node, in a plain maze: one layer, one kind of floor, and no other table
        that has a say.
        """
        found, seen = self.map, self.seen
        moves = [found.cell_of(move) for move in found.tried_moves if len(move) == 2]
        others = [table for table in seen.keyed_tables if table is not found.table and not table.is_written]
        entered = set(found.keys)
        counts = found.count_values(besides=entered)
        has_one_floor = sum(count > 1 for count in found.count_values(among=entered).values()) <= 1
        is_known = counts.keys() <= found.floor_values | found.walls
        is_known &= seen.run.ran_dry or not found.is_only_the_nodes
        if (
            len(found.layers) > 1
            or others
            or not (has_one_floor and is_known and moves and not found.lacking_moves)
        ):
            return None

        def neighbours(u: Node) -> list[Node]:
            (row, column), layer = found.place(u)
            cells = ((row + down, column + across) for down, across in moves)
            keys = ((cell, found.key_of(cell, layer)) for cell in cells)
            open_cells = (
                cell for cell, key in keys if key in entered or found.value(key) in found.floor_values
            )
            return [v for cell in open_cells if (v := found.node(cell, layer)) != NOBODY]

        return neighbours

    def puzzle(self, sources: Sequence[Node]) -> Puzzle:
        from .own_map import own_map  # on use, since its view imports pygame

        return own_map(self.map, sources)


def empty_puzzle() -> Puzzle:
    """Return a puzzle for a run with no search, whose lines are still stepped through."""
    return tree([""], [])
