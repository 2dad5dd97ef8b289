"""A distance, stored in a table or carried in an item, that is not the true one."""

from bisect import bisect_right
from collections import defaultdict, deque

from visualizer.i18n import Message
from visualizer.search.events import NOBODY, Node

from ..python.values import hashable
from ..trace import Store
from .evidence import Evidence, Finding
from .repeats import repeats_in

_Stored = list[tuple[Node, Store]]


def wrong_distance(evidence: Evidence) -> Finding | None:
    run = evidence.run
    tables: defaultdict[str, list[Store]] = defaultdict(list)
    for store in run.stores or ():
        if store.counts_moves and store.step >= run.turns[0].taken_at and type(store.value) is int:
            tables[store.table].append(store)
    if not (tables or run.carried) or run.relaxes or not evidence.has_one_state_per_node:
        return None
    true = _true_distances(evidence)
    for stored in (*(_by_node(evidence, stores) for stores in tables.values()), _carried(evidence)):
        if finding := _first_wrong(evidence, [pair for pair in stored if pair[0] in true], true):
            return finding
    return None


def _true_distances(evidence: Evidence) -> dict[Node, int]:
    """Along the edges that the program itself went by, or is known to have had."""
    run, nodes, neighbours = evidence.run, evidence.nodes, evidence.picture.neighbours
    edges: defaultdict[Node, list[Node]] = defaultdict(list)
    for parent, child in evidence.items.links:
        edges[nodes[parent]].append(nodes[child])
    if neighbours and run.discipline == "stack" and evidence.placement.is_followed:
        for u in {nodes[turn.entry] for turn in run.turns if turn.is_expanded} - {NOBODY}:
            edges[u] += neighbours(u)
    sources = {node for node, entry in zip(nodes, run.entries, strict=True) if entry.parent == NOBODY}
    queue = deque(sources - {NOBODY})
    distances = dict.fromkeys(queue, 0)
    while queue:
        u = queue.popleft()
        for v in edges[u]:
            if v != NOBODY and v not in distances:
                distances[v] = distances[u] + 1
                queue.append(v)
    return distances


def _by_node(evidence: Evidence, stores: list[Store]) -> _Stored:
    """Nothing, unless the keys can be read so that each node gets a value as it is put or taken."""
    run, nodes, node_of = evidence.run, evidence.nodes, evidence.picture.node_of
    begins = [turn.taken_at for turn in run.turns]
    owners = [run.turns[bisect_right(begins, store.step) - 1].entry for store in stores]
    in_turn = {(parent, nodes[child]) for parent, child in evidence.items.links}
    in_turn |= {(turn.entry, nodes[turn.entry]) for turn in run.turns}
    expanded = (turn.entry for turn in run.turns[:-1] if turn.is_expanded)
    wanted = {nodes[entry] for entry in expanded if run.entries[entry].parent != NOBODY} - {NOBODY}
    as_written = (store.key for store in stores)
    swapped = (store.key[::-1] if isinstance(store.key, tuple) else None for store in stores)
    for keys in (as_written, swapped):
        keyed = list(map(node_of, keys))
        given = {node for owner, node in zip(owners, keyed, strict=True) if (owner, node) in in_turn}
        if given and wanted <= given:
            return list(zip(keyed, stores, strict=True))
    return []


def _carried(evidence: Evidence) -> _Stored:
    """What each node carried when it was first taken."""
    carried = evidence.run.carried
    if carried is None:
        return []
    first: dict[Node, Store] = {}
    for turn in evidence.run.turns:
        entry = evidence.run.entries[turn.entry]
        value = entry.item[carried.position] if entry.parent != NOBODY else None
        if type(value) is int:
            store = Store(entry.put_at, carried.name, None, value, is_tested=False, counts_moves=True)
            first.setdefault(evidence.nodes[turn.entry], store)
    return list(first.items())


def _first_wrong(evidence: Evidence, stored: _Stored, true: dict[Node, int]) -> Finding | None:
    start_value = _start_value(evidence, stored, true)
    if start_value is None:
        return None
    final = dict(stored)
    wrong = [
        (node, store)
        for node, store in stored
        if final[node] is store and store.value != true[node] + start_value
    ]
    if wrong and repeats_in(evidence):  # a start that is queued again has a finding of its own
        wrong = [(node, store) for node, store in wrong if true[node]]
    if not wrong:
        return None
    node, store = wrong[0]
    values = {"table": store.table, "stored": store.value, "v": evidence.node_name(node), "true": true[node]}
    message = Message("“{table}” stores {stored:,} for {v}, but its true distance is {true:,}.", **values)
    if start_value:
        message = Message(
            "“{table}” stores {stored:,} for {v}, whose true distance is {true:,}. "
            "Counting from {first:,} at the start, that should be {right:,}.",
            first=start_value,
            right=true[node] + start_value,
            **values,
        )
    return evidence.finding(store.step, node, message)


def _start_value(evidence: Evidence, stored: _Stored, true: dict[Node, int]) -> int | None:
    """What the start counts as: a program that counts cells gives it 1. None if that cannot be told."""
    first_level = {node: store.value for node, store in reversed(stored) if true[node] == 1}
    has_several_sources = sum(distance == 0 for distance in true.values()) > 1
    if not first_level or (has_several_sources and len(set(first_level.values())) > 1):
        return None
    if _is_set_to_zero(evidence, stored[0][1].table) and not has_several_sources:
        return 0
    return int(max(min(first_level.values()) - 1, 0))


def _is_set_to_zero(evidence: Evidence, name: str) -> bool:
    """Whether the table began with a 0 for the start alone, so that it is no mere default."""
    table = evidence.run.snapshot.variables.get(name) if evidence.run.snapshot else None
    start = hashable(evidence.placement.values[0])
    if isinstance(table, tuple):
        table = dict(enumerate(table))
    return isinstance(table, dict) and [key for key, value in table.items() if value == 0] == [start]
