"""A neighbour that was never looked at. One that was looked at may be turned away for a good reason."""

from collections.abc import Iterator

from visualizer.i18n import Message
from visualizer.search.events import NOBODY, Node

from ..pictures import Origin
from ..trace import Turn
from .evidence import Evidence, Finding


def missed_neighbour(evidence: Evidence) -> Finding | None:
    snapshot = evidence.run.snapshot
    is_own = evidence.picture.origin in (Origin.OWN_GRAPH, Origin.OWN_GRID)
    if not is_own or snapshot is None or snapshot.is_stale or not evidence.has_one_state_per_node:
        return None
    for turn, v in (
        _missed_on_a_grid(evidence) if evidence.picture.direction else _missed_in_a_graph(evidence)
    ):
        looks = list(evidence.looks.during(turn))
        message = Message(
            "{v} is a neighbour of {u}, but the search never looks at it from there.",
            v=evidence.node_name(v),
            u=evidence.entry_name(turn.entry),
        )
        return evidence.finding(looks[-1].step if looks else turn.taken_at, v, message)
    return None


def _missed_in_a_graph(evidence: Evidence) -> Iterator[tuple[Turn, Node]]:
    if not evidence.looks.are_seen or evidence.run.filters_neighbours or evidence.run.snapshot is None:
        return
    node_of, variables = evidence.picture.node_of, evidence.run.snapshot.variables.values()
    # `graph[u] - blocked` looks at no neighbour that is in such a set.
    set_aside = {node_of(member) for value in variables if isinstance(value, frozenset) for member in value}
    goals = {node_of(value) for value in variables if isinstance(value, int | str)} - {evidence.nodes[0]}
    for turn, v in evidence.placement.passed_over():
        if v in set_aside or _some_variable_held(evidence, turn, v):
            continue
        if not (turn.was_cut_short and _may_have_the_answer(evidence, turn, goals)):
            yield turn, v


def _some_variable_held(evidence: Evidence, turn: Turn, v: Node) -> bool:
    values = [value for _, _, value in evidence.trace.changes.between(turn.taken_at, turn.ends_at)]
    values += [part for value in values if isinstance(value, tuple) for part in value]
    return any(not isinstance(value, bool) and evidence.picture.node_of(value) == v for value in values)


def _may_have_the_answer(evidence: Evidence, turn: Turn, goals: set[Node]) -> bool:
    looks = list(evidence.looks.during(turn))
    changes = evidence.trace.changes.between(turn.taken_at, turn.ends_at)
    sets_a_flag = any(isinstance(value, bool) for _, _, value in changes)
    return sets_a_flag or not looks or looks[-1].node in goals


def _missed_on_a_grid(evidence: Evidence) -> Iterator[tuple[Turn, Node]]:
    """One direction is never tried, and nothing else is amiss."""
    direction, nodes, looks = evidence.picture.direction, evidence.nodes, evidence.looks
    assert direction
    passed_over = list(evidence.placement.passed_over())
    missing = {direction(nodes[turn.entry], v) for turn, v in passed_over}
    if len(missing) != 1:
        return
    moves = [(nodes[parent], nodes[child]) for parent, child in evidence.items.links]
    moves += [(nodes[turn.entry], look.node) for turn in evidence.run.turns for look in looks.during(turn)]
    tried = {direction(u, v) for u, v in moves if NOBODY not in (u, v) and u != v}
    is_no_accident = looks.are_seen or len(passed_over) > evidence.picture.directions
    if is_no_accident and len(tried) == evidence.picture.directions - 1 and not tried & missing:
        yield from passed_over
