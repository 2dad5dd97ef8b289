"""Finds a distance, stored in a table or carried in an item, that is not the number of moves."""

from bisect import bisect_right

from visualizer.i18n import Message

from ..distances import StoredNumbers
from .evidence import Evidence, Finding


def wrong_distance(evidence: Evidence) -> Finding | None:
    """Find a stored distance that is wrong.

    Numbers that grow in any other way may be the weights of edges, so they are only marked.
    """
    stored = evidence.stored
    if stored is None:
        return None
    if stored.never_grows:
        message = Message(
            "“{table}” never grows: {v} gets {stored}, the same as the node that it was found from.",
            **_fields(evidence, stored, stored.known[0][0]),
        )
        return evidence.finding(stored.steps[stored.known[0][0]], stored.known[0][0], message)
    if stored.counts_turns or (stored.increments == {2} and stored.is_named):
        return _differs(evidence, stored, stored.differing[0]) if stored.differing else None
    return _overwritten(evidence, stored)


def _fields(evidence: Evidence, stored: StoredNumbers, entry: int) -> dict[str, object]:
    return {"table": stored.name, "stored": stored.values[entry], "v": evidence.name(entry)}


def _differs(evidence: Evidence, stored: StoredNumbers, entry: int) -> Finding:
    moves, fields = evidence.seen.depths[entry], _fields(evidence, stored, entry)
    message = Message(
        "“{table}” stores {stored} for {v}, but its true distance is {true:,}.", true=moves, **fields
    )
    if stored.offset:
        message = Message(
            "“{table}” stores {stored} for {v}, whose true distance is {true:,}. "
            "Counting from {first} at the start, that should be {right}.",
            true=moves,
            first=stored.offset,
            right=moves + stored.offset,
            **fields,
        )
    return evidence.finding(stored.steps[entry], entry, message)


def _overwritten(evidence: Evidence, stored: StoredNumbers) -> Finding | None:
    """Find a node whose smaller distance is overwritten with one more than the node in hand."""
    seen, table = evidence.seen, stored.table
    if table is None or sum(len(log.steps) for log in table.writes) <= len(seen.run.entries) - len(
        seen.sources
    ):
        return None
    keys, turns = seen.keys_in(table), seen.run.turns
    begins = [turn.taken_at for turn in turns]
    first_entries = dict(zip(keys[::-1], range(len(keys) - 1, -1, -1), strict=True))
    is_queued_once = len(first_entries) == len(keys)
    for log in table.writes if is_queued_once and stored.is_derived else ():
        for step, key, value in zip(log.steps, table.keys(log), log.values, strict=True):
            entry = first_entries.get(key)
            if entry is None or step <= max(stored.steps[entry], begins[0]):
                continue
            in_hand = turns[bisect_right(begins, step) - 1].entry
            before, above = stored.values[entry], stored.values[in_hand]
            is_right_so_far = before == seen.depths[entry] + stored.offset
            if in_hand != entry and above is not None and is_right_so_far and value == above + 1 != before:
                message = Message(
                    "“{table}” held the distance of {v}, {stored}, and this line replaces it with {new}.",
                    new=value,
                    **_fields(evidence, stored, entry),
                )
                return evidence.finding(step, entry, message)
    return None
