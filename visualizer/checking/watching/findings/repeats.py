"""Finds a node that is queued twice and then expanded twice. A cause is named only if the tables show it."""

from itertools import pairwise
from typing import NamedTuple

from visualizer.i18n import Message
from visualizer.limits import END
from visualizer.search.events import NOBODY

from ..tables import ProgramTable
from ..trace import Turn, Value
from .evidence import Evidence, Finding

_MOST_FOLLOWED_UP = 200


class Repeat(NamedTuple):
    """Two entries of one node, both of which were expanded."""

    first: int
    again: int


def expands_twice(evidence: Evidence) -> Finding | None:
    seen, entries = evidence.seen, evidence.run.entries
    repeats = _repeats(evidence)[:_MOST_FOLLOWED_UP]
    if not repeats or any(_has_found_a_better_way(evidence, repeat) for repeat in repeats):
        return None
    if seen.layout.has_unread_marks:  # its marks may tell apart what the items do not, such as two times
        twins = [each for each in repeats if seen.depths[each.first] == seen.depths[each.again]]
        return _at_the_put(evidence, twins[0], None) if twins else None
    if not seen.marks:
        is_excused = _has_no_marks_on_purpose(evidence, repeats)
        return None if is_excused else _at_the_put(evidence, repeats[0], "no-mark")
    repeat = next((each for each in repeats if entries[each.first].parent != NOBODY), repeats[0])
    return _cause(evidence, repeat)


def _cause(evidence: Evidence, repeat: Repeat) -> Finding | None:
    """Tell from the tables of marks why they did not stop a repeat."""
    seen, entry = evidence.seen, evidence.run.entries[repeat.again]
    first_turn, putting = seen.turn_of[repeat.first], seen.turn_of[entry.parent]
    guards = [table for table in seen.marks if _is_read(evidence, table, repeat.again, putting, entry.put_at)]
    marked_at = [_marked_at(evidence, table, repeat.first) for table in guards or seen.marks]
    if any(entry.put_at < step and first_turn.taken_at <= step < first_turn.ends_at for step in marked_at):
        return _at_the_put(evidence, repeat, "late-mark")
    if repeat.first in seen.sources and min(marked_at) >= putting.taken_at:
        return _at_the_put(evidence, repeat, "start")
    # A right program may mark a level at a time, or now and then mark another key than the node.
    is_marked = max(marked_at) < putting.taken_at
    return _at_the_put(evidence, repeat, None) if is_marked or evidence.trace.was_stopped else None


def _at_the_put(evidence: Evidence, repeat: Repeat, cause: str | None) -> Finding:
    v = evidence.name(repeat.again)
    message = {
        None: Message("{v} is queued a second time, and is expanded twice.", v=v),
        "no-mark": Message(
            "{v} was found before, and is queued and expanded again. No table that the search tests "
            "marks it. Mark each node as it is queued, and queue only those without a mark.",
            v=v,
        ),
        "late-mark": Message(
            "{v} is queued a second time, and is later expanded twice. "
            "Mark a node when it joins the queue, not when it leaves.",
            v=v,
        ),
        "start": Message(
            "The start {v} is queued a second time, and is expanded twice. Mark it before the loop begins.",
            v=v,
        ),
    }[cause]
    put_at = evidence.run.entries[repeat.again].put_at
    return evidence.finding(put_at, repeat.again, message, None if cause == "start" else cause)


def _repeats(evidence: Evidence) -> list[Repeat]:
    nodes, entries = evidence.seen.nodes, evidence.run.entries
    first_turns: dict[Value, Turn] = {}
    repeats = []
    for turn in evidence.run.turns if len(set(nodes)) < len(nodes) else ():
        if turn.is_expanded and nodes[turn.entry] != (None,):
            first = first_turns.setdefault(nodes[turn.entry], turn)
            is_repeat = first is not turn and entries[turn.entry].parent != NOBODY
            if is_repeat and (_reads_the_graph(evidence, turn) or not _reads_the_graph(evidence, first)):
                repeats.append(Repeat(first.entry, turn.entry))
    return repeats


def _reads_the_graph(evidence: Evidence, turn: Turn) -> bool:
    """Whether a turn reads the graph.

    A turn may reach the loop over the neighbours, and yet skip the node by giving that loop none.
    """
    logs = (log for table in evidence.seen.keyed_tables if not table.is_written for log in table.reads)
    return any(log.steps[evidence.seen.span(log, turn)] for log in logs)


def _writes_at(evidence: Evidence, table: ProgramTable, entry: int) -> list[tuple[int, Value]]:
    """Return the writes to an entry's cell, from just before the search."""
    key = evidence.seen.keys_in(table)[entry]
    return [
        write for write in table.history.get(key, ()) if write.step >= min(log.steps[0] for log in table.logs)
    ]


def _marked_at(evidence: Evidence, table: ProgramTable, entry: int) -> int:
    """Return the step at which a node was first marked in a table, or END."""
    seen, parent = evidence.seen, evidence.run.entries[entry].parent
    since = 0 if parent == NOBODY else seen.turn_of[parent].taken_at
    return min((step for step, _ in _writes_at(evidence, table, entry) if step >= since), default=END)


def _is_read(evidence: Evidence, table: ProgramTable, entry: int, turn: Turn, last: int) -> bool:
    """Whether a turn reads an entry's cell, up to that step."""
    key = evidence.seen.keys_in(table)[entry]
    return any(read == key for _, read, _ in evidence.seen.reads_in(table, turn.taken_at, last + 1))


def _has_found_a_better_way(evidence: Evidence, repeat: Repeat) -> bool:
    """Whether the program read what it had stored for the node, and replaced it, as it does with weights."""
    seen, entry = evidence.seen, evidence.run.entries[repeat.again]
    putting, own = seen.turn_of[entry.parent], seen.turn_of[repeat.again]
    for table in seen.keyed_tables:
        for (_, old), (step, new) in pairwise(_writes_at(evidence, table, repeat.again)):
            turn = next((each for each in (putting, own) if each.taken_at <= step < each.ends_at), None)
            is_compared = any(log.site.action == "read" for log in table.reads)
            if turn and is_compared and old != new and type(old) in (int, float, tuple):
                end = min(step, entry.put_at) if turn is putting else step
                if _is_read(evidence, table, repeat.again, turn, end):
                    return True
    return False


def _has_no_marks_on_purpose(evidence: Evidence, repeats: list[Repeat]) -> bool:
    """Whether the search needs no marks, as one that lists or counts paths, or goes minute by minute."""
    run, seen, failure = evidence.run, evidence.seen, evidence.trace.failure
    has_run_its_rounds = not run.ran_dry and not run.turns[-1].was_cut_short and failure is None
    if (run.is_set and not evidence.trace.was_stopped) or has_run_its_rounds:
        return True
    if any(_is_its_own_ancestor(evidence, repeat.again) for repeat in repeats):
        return run.ran_dry
    if evidence.picture.view == "tree":
        return True
    tests_a_path = any(table.is_membership and table.number == NOBODY for table in seen.keyed_tables)
    return any(part.role == "path" for part in seen.layout.parts) and (run.ran_dry or tests_a_path)


def _is_its_own_ancestor(evidence: Evidence, entry: int) -> bool:
    entries, nodes = evidence.run.entries, evidence.seen.nodes
    above = entries[entry].parent
    while above != NOBODY and nodes[above] != nodes[entry]:
        above = entries[above].parent
    return above != NOBODY
