"""Finds a neighbour or a move that is never tried, and an index outside the map or its array.

A neighbour that was looked at may be turned away for a good reason, so that is no fault.
"""

from visualizer.i18n import Message

from ..moves import doubled_move, unread_move
from ..trace import Key, Turn, hashable
from .evidence import Evidence, Finding, in_a_sentence


def missed_neighbour(evidence: Evidence) -> Finding | None:
    seen, graph = evidence.seen, evidence.picture.graph
    if graph is None or not graph.is_gone_through:
        return None
    missed = []
    for turn in seen.full_turns:
        row = graph.adjacency.get(seen.nodes[turn.entry], ())
        unfound = [v for v in row if seen.found_at.get(v, turn.ends_at + 1) > turn.ends_at]
        handled = _handled(evidence, turn) if unfound else {}
        if unseen := [v for v in unfound if v not in handled]:
            known = [v for v in row if v in handled]
            missed.append((turn, unseen[0], known[-1] if known else None, handled))
    # A turn that is cut short may have met the goal. That is one node, however many turns meet it.
    last_looks = {last for turn, _, last, _ in missed if turn.was_cut_short}
    for turn, v, last, handled in missed:
        if not turn.was_cut_short or len(last_looks) > 1:
            message = Message(
                "{v} is a neighbour of {u}, but the search never looks at it from there.",
                v=in_a_sentence(seen.name(v)),
                u=evidence.name(turn.entry),
            )
            return evidence.finding(handled[last] if last else turn.taken_at, turn.entry, message)
    return None


def _handled(evidence: Evidence, turn: Turn) -> dict[Key, int]:
    """Return each value that was in a variable, an index or a cell in a turn, with its first step."""
    seen, span = evidence.seen, (turn.taken_at, turn.ends_at)
    values = [(step, value) for step, _, value in evidence.trace.changes.between(*span)]
    for table in seen.tables:
        for step, key, value in seen.reads_in(table, *span):
            values += [(step, key)] if isinstance(value, tuple | dict) else [(step, key), (step, value)]
    handled: dict[Key, int] = {}
    for step, value in sorted(values, key=lambda pair: pair[0]):
        parts = tuple(value) if isinstance(value, tuple | list) else ()
        for key in (parts, *((part,) for part in (*parts, parts or value) if type(part) is not bool)):
            handled.setdefault(hashable(key), step)
    return handled


def untried_move(evidence: Evidence) -> Finding | None:
    seen, found = evidence.seen, evidence.picture.map
    untried = unread_move(seen) or (found and doubled_move(seen, found.table))
    if not untried:
        return None
    move = in_a_sentence(", ".join(map(str, untried.move)))
    if untried.table:
        message = Message(
            "The move {move} is in “{table}”, but it is never tried.", move=move, table=untried.table
        )
    else:
        message = Message("This line looks at one cell twice, and the move {move} is never tried.", move=move)
    return evidence.finding(untried.step, untried.turn.entry, message)


def negative_index(evidence: Evidence) -> Finding | None:
    """Find a negative index, by which a cell outside the map is read from its far end and then entered."""
    seen, found = evidence.seen, evidence.picture.map
    if found is None or type(found.table.copy) is not tuple or found.table.is_membership:
        return None
    offset = found.table.reading.offset if found.table.reading else 0
    for parent, entry in seen.items.links if evidence.trace.language == "python" else ():
        key, own = found.keys[entry], seen.turn_of.get(entry)
        if min(key) + offset >= 0:
            continue
        for turn in (seen.turn_of[parent], *([own] if own and own.is_expanded else [])):
            for step, read, _ in seen.reads_in(found.table, turn.taken_at, turn.ends_at):
                if read == key:
                    message = Message(
                        "{v} is outside “{table}”, but the search goes there: Python reads a negative index "
                        "from the far end. Check that every index is 0 or more.",
                        v=evidence.name(entry),
                        table=found.name,
                    )
                    return evidence.finding(step, entry, message)
    return None


def index_outside(evidence: Evidence) -> Finding | None:
    """Find the run's first index outside an array.

    It belongs to the search that ran last, or else the first.
    """
    trace, run = evidence.trace, evidence.run
    if (bad := trace.bad_index) is None:
        return None
    begun = [each for each in trace.runs if each.turns[0].taken_at <= bad.step] or trace.runs[:1]
    if begun[-1].turns[-1].ends_at != run.turns[-1].ends_at:
        return None
    in_hand = [turn.entry for turn in run.turns if turn.taken_at <= bad.step] or [0]
    message = Message(
        "The index {index} is outside “{table}”, whose indexes go from 0 to {last}. "
        "Check the index before it is used, or make the array larger.",
        index=bad.position,
        table=bad.table,
        last=bad.length - 1,
    )
    if not bad.length:
        message = Message(
            "The index {index} is outside “{table}”, which is empty.", index=bad.position, table=bad.table
        )
    return evidence.finding(bad.step, in_hand[-1], message)
