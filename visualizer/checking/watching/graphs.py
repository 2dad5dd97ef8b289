"""Finds the program's graph: the table from which it reads the neighbours of the node in hand."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from visualizer import limits

from .items import Path, column_at, leaf_paths, members
from .observations import Observations
from .tables import ProgramTable, is_collection
from .trace import Key, Reference, Value, hashable

Adjacency = dict[Key, list[Key]]

_NO_EDGE = (0, None, inf, -1, "0")
_SAMPLED_TURNS = 20
_MOST_FIELDS = 6


class ObservedGraph(NamedTuple):
    table: ProgramTable
    adjacency: Adjacency  # each vertex with its neighbours, in the program's order
    is_whole: bool  # it is all of the table, and not only the rows that the search came to
    is_gone_through: bool  # the program's own loop comes to each neighbour, so that it shows if one is missed


def find_graph(seen: Observations) -> ObservedGraph | None:
    tables = [table for table in seen.tables if not table.is_written and table.reads]
    readers = _whole_tables, _rows_as_read, _lists_of_edges
    graphs = (graph for reader in readers for table in tables for graph in reader(seen, table))
    fitting = (graph for graph in graphs if _fits(seen, graph.adjacency))
    graph = next(fitting, None)
    return None if graph is None or _is_tree_of_objects(seen, graph.adjacency) else graph


def _fits(seen: Observations, adjacency: Adjacency) -> bool:
    """Whether every put goes along an edge. With no put, the start must at least be a vertex."""
    if len(adjacency) > limits.VERTICES or sum(map(len, adjacency.values())) > limits.EDGES:
        return False
    nodes = seen.nodes
    for parent, children in seen.items.children.items():
        if not {nodes[child] for child in children} - {(None,)} <= set(adjacency.get(nodes[parent], ())):
            return False
    heads = [v for row in adjacency.values() for v in row]
    return bool(seen.items.children) or (
        nodes[0] in adjacency and 2 * sum(v in adjacency for v in heads) > len(heads)
    )


def _is_tree_of_objects(seen: Observations, adjacency: Adjacency) -> bool:
    """Whether the graph is a tree of objects, which is drawn better in rows, as the states are."""
    heads = [v for row in adjacency.values() for v in row]
    return isinstance(seen.nodes[0][0], Reference) and len({seen.nodes[0], *heads}) > len(heads)


def _as_nodes(seen: Observations, values: list[Value]) -> list[Key]:
    if len(seen.layout.node_paths) == 1:
        return [(hashable(value),) for value in values]
    paths = leaf_paths(values[:20], seen.trace.objects)
    return list(
        zip(*(map(hashable, column_at(values, path, seen.trace.objects)) for path in paths), strict=True)
    )


def _in_order(row: Value) -> list[Value]:
    """Return a row's members. A set is sorted, since an export's process would go through it otherwise."""
    return [
        each for each in (sorted(row, key=repr) if isinstance(row, frozenset) else row) if each is not None
    ]


def _with_each_member_path(
    seen: Observations, rows: dict[Key, list[Value]]
) -> Iterator[tuple[Path, Adjacency]]:
    """Yield an adjacency list for each way to read the rows.

    A member of a row is the neighbour itself, or holds it, as `(v, weight)` does.
    """
    objects = seen.trace.objects
    first = next((row[0] for row in rows.values() if row), None)
    for path in [(), *((step,) for step in list(members(first, objects))[:_MOST_FIELDS])]:
        columns = {
            u: [each for each in column_at(row, path, objects) if each is not None] for u, row in rows.items()
        }
        yield path, {u: _as_nodes(seen, column) for u, column in columns.items()}


def _whole_tables(seen: Observations, table: ProgramTable) -> Iterator[ObservedGraph]:
    """Yield the graph of a table that has a row for each vertex, and whose first index is the node
    in hand.
    """
    offset = table.keying.offset
    if not table.depth or table.is_membership or not _is_read_at_the_node_in_hand(seen, table):
        return
    cells = table.cells_of(table.copy, None if table.depth == 1 else 1)
    vertices = _as_nodes(seen, [index - offset if offset else index for (index,) in cells])
    rows = {
        u: row
        for u, row in zip(vertices, cells.values(), strict=True)
        if isinstance(row, tuple | frozenset | dict | str)
    }
    read = (pair for log in table.reads for pair in zip(log.keys, log.values, strict=True))
    if table.field and any(is_collection(row) and cells.get(key) != row for key, row in read):
        return  # an object is described as the run leaves it, and this one has changed since
    is_looped_over = any(log.site.is_iterated for log in table.reads)
    if table.depth == 2 and _is_read_at_each_put(seen, table):
        yield ObservedGraph(table, _matrix(seen, rows), is_whole=True, is_gone_through=True)
    lists = {u: _in_order(row) for u, row in rows.items()}
    if table.depth == 1 and lists and all(len(row) == len(lists) for row in lists.values()):
        yield ObservedGraph(table, _matrix(seen, rows), is_whole=True, is_gone_through=False)
    for path, adjacency in _with_each_member_path(seen, lists):
        is_plain = not path or type(path[0]) is int
        yield ObservedGraph(table, adjacency, True, is_plain and (is_looped_over or table.depth > 1))


def _is_read_at_the_node_in_hand(seen: Observations, table: ProgramTable) -> bool:
    turns = [turn for turn in seen.run.turns[seen.run.starts_in_hand :] if turn.entry in seen.items.children]
    for turn in turns[:_SAMPLED_TURNS] or seen.run.turns[-1:]:
        reads = table.reads_in(turn)
        is_flat = len(table.item_paths) == len(seen.nodes[0])
        read_at = (
            [key for _, key, _ in reads] if is_flat else _as_nodes(seen, [key[0] for _, key, _ in reads])
        )
        if seen.nodes[turn.entry] not in read_at:
            return False
    return True


def _is_read_at_each_put(seen: Observations, table: ProgramTable) -> bool:
    """Whether `table[u][v]` is read for each v that is put from u, as an adjacency matrix is."""
    read = {key for log in table.reads for key in log.keys}
    links = [(parent, child) for parent, child in seen.items.links if parent or not seen.run.starts_in_hand]
    is_square = (
        all(len(row) >= len(table.copy) for row in table.copy[-1:]) if type(table.copy) is tuple else True
    )
    return is_square and all(seen.nodes[parent] + seen.nodes[child] in read for parent, child in links)


def _matrix(seen: Observations, rows: dict[Key, Value]) -> Adjacency:
    """Read the rows as an adjacency matrix.

    A value is no edge if it is 0 or the like, or if the search passed it by and never went along it.
    """
    cells = {u: row if isinstance(row, dict) else dict(enumerate(row)) for u, row in rows.items()}
    nodes, found_at = seen.nodes, seen.found_at
    followed = [cells.get(nodes[u], {}).get(nodes[v][0]) for u, v in seen.items.links]
    passed_by = [
        cell
        for turn in seen.full_turns[:_SAMPLED_TURNS]
        for v, cell in cells.get(nodes[turn.entry], {}).items()
        if found_at.get((v,), turn.ends_at) >= turn.ends_at and not turn.was_cut_short
    ]
    edges = set(map(hashable, followed))
    no_edges = (set(map(hashable, passed_by)) - edges or set(_NO_EDGE) - edges) | {None, 0} - edges
    return {
        u: [(v,) for v, cell in row.items() if hashable(cell) not in no_edges] for u, row in cells.items()
    }


def _rows_as_read(seen: Observations, table: ProgramTable) -> Iterator[ObservedGraph]:
    """Yield a graph from neighbours that are read one by one, as from a linked list or an attribute."""
    if not seen.items.children or not table.depth or table.is_membership:
        return
    rows: dict[Key, list[Value]] = {}
    readers: dict[Key, Key] = {}
    for turn in seen.run.turns:
        u = seen.nodes[turn.entry]
        cells = {key: value for _, key, value in table.reads_in(turn)}
        if any(readers.setdefault(key, u) != u for key in cells):
            return  # what is read from several nodes is not the row of any
        if cells and u not in rows:
            rows[u] = [
                each
                for value in cells.values()
                for each in (_in_order(value) if is_collection(value) else [value])
            ]
    for _, adjacency in _with_each_member_path(seen, rows):
        yield ObservedGraph(table, adjacency, is_whole=False, is_gone_through=False)


def _lists_of_edges(seen: Observations, table: ProgramTable) -> Iterator[ObservedGraph]:
    edges = list(table.copy) if not table.depth and is_collection(table.copy) else []
    if (
        seen.items.children
        and edges
        and all(isinstance(edge, tuple) and len(edge) in (2, 3) for edge in edges)
    ):
        arcs = list(zip(*(_as_nodes(seen, [edge[end] for edge in edges]) for end in (0, 1)), strict=True))
        for pairs in (arcs, arcs + [(v, u) for u, v in arcs]):
            adjacency: Adjacency = {}
            for u, v in pairs:
                adjacency.setdefault(u, []).append(v)
            yield ObservedGraph(table, adjacency, is_whole=True, is_gone_through=False)
