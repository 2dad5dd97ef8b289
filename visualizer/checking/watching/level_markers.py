"""A marker such as None or -1 that is queued after each level is no node, and is left out."""

from collections import defaultdict

from visualizer.search.events import NOBODY

from .trace import QueueRun


def remove_level_markers(run: QueueRun) -> None:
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
    """A marker follows the sources, and whenever it is taken, nothing but itself is put."""
    children: defaultdict[int, list[int]] = defaultdict(list)
    for number, entry in enumerate(run.entries):
        children[entry.parent].append(number)
    if len(children[NOBODY]) < 2 or run.turns[0].entry == children[NOBODY][-1]:
        return set()
    markers = children[NOBODY][-1:]
    item = run.entries[markers[0]].item
    while following := children[markers[-1]]:
        if [run.entries[number].item for number in following] != [item]:
            return set()
        markers += following
    return set(markers) if len(markers) > 1 else set()
