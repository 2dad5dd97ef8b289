"""An index outside its array, which C and C++ let pass."""

from visualizer.i18n import Message

from .evidence import Evidence, Finding


def index_outside(evidence: Evidence) -> Finding | None:
    """Only the first in the run is told, by the search that was running or ran last, or else by the first."""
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
