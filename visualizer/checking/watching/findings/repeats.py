"""A node that is queued twice and then expanded twice, because it is marked late or never."""

from bisect import bisect_right
from typing import NamedTuple

from visualizer.i18n import Message
from visualizer.search.events import NOBODY

from ..pictures import Origin
from ..trace import Turn, Value
from .evidence import Evidence, Finding

_MOST_FOLLOWED_UP = 1000


class Repeat(NamedTuple):
    """Two entries of one node, both of which were expanded."""

    first: int
    again: int
    was_finished: bool  # the first had had its turn when the second was put


def repeats_in(evidence: Evidence) -> list[Repeat]:
    first_turns: dict[Value, Turn] = {}
    repeats = []
    for turn in evidence.run.turns:
        entry = evidence.run.entries[turn.entry]
        if turn.is_expanded and evidence.nodes[turn.entry] != NOBODY:
            first = first_turns.setdefault(evidence.states[turn.entry], turn)
            if first is not turn and entry.parent != NOBODY:
                repeats.append(Repeat(first.entry, turn.entry, entry.put_at >= first.ends_at))
    return repeats


def expands_twice(evidence: Evidence) -> Finding | None:
    run, repeats = evidence.run, repeats_in(evidence)
    if not repeats or run.relaxes:
        return None
    of_found_nodes = [repeat for repeat in repeats if run.entries[repeat.first].parent != NOBODY]
    of_finished_nodes = [repeat for repeat in of_found_nodes if repeat.was_finished]
    can_see_marks = run.stores is not None
    if of_finished_nodes or (can_see_marks and not evidence.items.mark_tables):
        is_excused = run.is_timed or _may_count_the_ways(evidence, repeats)
        return None if is_excused else _never_marks(evidence, (of_finished_nodes or repeats)[0])
    if not can_see_marks and evidence.picture.origin == Origin.FOUND_STATES:
        return None
    if evidence.items.has_path and can_see_marks and not _marks_during_turns(evidence):
        return None  # marking a level at a time finds every shortest path
    if of_found_nodes:
        return _marks_late(evidence, of_found_nodes[0])
    return _never_marks_start(evidence, repeats[0])


def _may_count_the_ways(evidence: Evidence, repeats: list[Repeat]) -> bool:
    """A search that lists or counts the ways has no marks on purpose, and ends by itself."""
    run = evidence.run
    if any(_is_its_own_ancestor(evidence, repeat.again) for repeat in repeats[:_MOST_FOLLOWED_UP]):
        return run.ran_dry
    if evidence.picture.origin == Origin.FOUND_STATES:
        return True
    return evidence.items.has_path and (run.ran_dry or run.tests_membership)


def _is_its_own_ancestor(evidence: Evidence, entry: int) -> bool:
    entries, states = evidence.run.entries, evidence.states
    above = entries[entry].parent
    while above != NOBODY and states[above] != states[entry]:
        above = entries[above].parent
    return above != NOBODY


def _marks_during_turns(evidence: Evidence) -> bool:
    turns = evidence.run.turns
    begins = [turn.taken_at for turn in turns]
    steps = (store.step for store in evidence.run.stores or () if store.is_tested and store.step >= begins[0])
    return any(step < turns[bisect_right(begins, step) - 1].ends_at for step in steps)


def _at_the_put(evidence: Evidence, repeat: Repeat, message: Message, mistake: str | None) -> Finding:
    step = evidence.run.entries[repeat.again].put_at
    return evidence.finding(step, evidence.nodes[repeat.again], message, mistake)


def _never_marks(evidence: Evidence, repeat: Repeat) -> Finding:
    message = Message(
        "{v} was found before, but nothing stops it from being queued and expanded again. "
        "Mark each node as it is queued, and queue only those without a mark.",
        v=evidence.entry_name(repeat.again),
    )
    return _at_the_put(evidence, repeat, message, "no-mark")


def _marks_late(evidence: Evidence, repeat: Repeat) -> Finding:
    message = Message(
        "{v} is queued a second time, and is later expanded twice. "
        "Mark a node when it joins the queue, not when it leaves.",
        v=evidence.entry_name(repeat.again),
    )
    return _at_the_put(evidence, repeat, message, "late-mark")


def _never_marks_start(evidence: Evidence, repeat: Repeat) -> Finding:
    message = Message(
        "The start {v} is queued a second time, and is expanded twice. Mark it before the loop begins.",
        v=evidence.entry_name(repeat.again),
    )
    return _at_the_put(evidence, repeat, message, None if repeat.was_finished else "late-mark")
