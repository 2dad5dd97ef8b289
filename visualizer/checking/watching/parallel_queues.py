"""Queues that move together, such as one for rows and one for columns, are one queue of tuples."""

from .trace import QueueRun


def merge_parallel_queues(runs: list[QueueRun]) -> list[QueueRun]:
    """`runs` are in the order of their first takes."""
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
