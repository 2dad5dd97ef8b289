"""Finishes the searches that a front end has found, in the same way for every language."""

from collections.abc import Iterator
from itertools import pairwise

from visualizer.search.events import NOBODY

from .trace import QueueRun, Trace


def finish_runs(trace: Trace, runs: list[QueueRun]) -> list[QueueRun]:
    """Join parallel queues, drop the markers between levels, and note how far each turn went."""
    for run in runs:
        for turn, following in pairwise(run.turns):
            turn.ends_at = min(turn.ends_at, following.taken_at)
        ends_on_the_loop = run.loop in (NOBODY, trace.steps[run.turns[-1].ends_at - 1])
        run.ran_dry = len(run.turns) == len(run.entries) and ends_on_the_loop
        _note_expansions(trace, run)
    runs = _merge_parallel_queues(sorted(runs, key=lambda run: run.turns[0].taken_at))
    for run in runs:
        _remove_level_markers(run)
    return runs


def _loops_around(trace: Trace, statement: int) -> Iterator[int]:
    """Yield the statement itself, and then each loop around it, from the innermost outwards."""
    while statement != NOBODY:
        yield statement
        statement = trace.statements[statement].loop


def _note_expansions(trace: Trace, run: QueueRun) -> None:
    taking = set(_loops_around(trace, run.loop))
    # For each put, the outermost loop that holds it and not the take, or else the put itself.
    chains = (
        [each for each in _loops_around(trace, put) if each not in taking] for put in run.put_statements
    )
    gates = {chain[-1] if chain else run.loop for chain in chains}
    exits = {number for number, statement in enumerate(trace.statements) if statement.is_exit}
    for turn in run.turns:
        ran = set(trace.steps[turn.taken_at : turn.ends_at])
        turn.is_expanded = not gates.isdisjoint(ran)
        if not exits.isdisjoint(ran):  # the `return` of a function that the loop calls does not count
            steps = range(turn.taken_at, turn.ends_at)
            outermost = min(trace.scopes[turn.taken_at : turn.ends_at])
            turn.was_cut_short = any(
                trace.steps[at] in exits and trace.scopes[at] == outermost for at in steps
            )


def _merge_parallel_queues(runs: list[QueueRun]) -> list[QueueRun]:
    """Merge queues that move together, such as one for rows and one for columns, into one queue of tuples."""
    groups: list[list[QueueRun]] = []
    for run in runs:
        if groups and _move_together(groups[-1][0], run):
            groups[-1].append(run)
        else:
            groups.append([run])
    return [_merged(group) for group in groups]


def _move_together(first: QueueRun, second: QueueRun) -> bool:
    if first.queue == second.queue or abs(len(first.entries) - len(second.entries)) > 1:
        return False
    pairs = list(zip(first.turns, second.turns, strict=False))
    in_step = all(one.taken_at <= other.taken_at <= one.ends_at for one, other in pairs)
    same_parents = all(
        one.parent == other.parent for one, other in zip(first.entries, second.entries, strict=False)
    )
    # Both ends of a search from two ends also take in step, but each puts before the other takes.
    first_put = next((entry.put_at for entry in first.entries if entry.parent == 0), first.turns[0].ends_at)
    return in_step and same_parents and second.turns[0].taken_at < first_put


def _merged(group: list[QueueRun]) -> QueueRun:
    run = group[0]
    if len(group) > 1:
        for entries in zip(*(each.entries for each in group), strict=False):
            entries[0].item = tuple(entry.item for entry in entries)
        run.queue = ", ".join(each.queue for each in group)
    return run


def _remove_level_markers(run: QueueRun) -> None:
    """Remove a marker, such as None or -1, that is queued after each level and is no node."""
    markers = _marker_entries(run)
    if not markers:
        return
    kept = [number for number in range(len(run.entries)) if number not in markers]
    renumbered = {old: new for new, old in enumerate(kept)} | {NOBODY: NOBODY}
    run.entries = [run.entries[number] for number in kept]
    run.turns = [turn for turn in run.turns if turn.entry not in markers]
    for entry in run.entries:
        entry.parent = renumbered[entry.parent]
    for turn in run.turns:
        turn.entry = renumbered[turn.entry]


def _marker_entries(run: QueueRun) -> set[int]:
    """Return the entries that are level markers.

    A marker follows the sources, and whenever it is taken, nothing but itself is put.
    """
    sources = [number for number, entry in enumerate(run.entries) if entry.parent == NOBODY]
    if len(sources) < 2 or run.turns[0].entry == sources[-1]:
        return set()
    item = run.entries[sources[-1]].item
    markers = {number for number, entry in enumerate(run.entries) if entry.item == item}
    put_by_markers = {number for number, entry in enumerate(run.entries) if entry.parent in markers}
    is_marker = put_by_markers and put_by_markers <= markers and run.turns[0].entry not in markers
    return markers if is_marker else set()
