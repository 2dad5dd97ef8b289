"""Chooses the steps to export from a search that has too many."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from visualizer.i18n import Message
from visualizer.search.arrays import Ints
from visualizer.search.recording import Recording
from visualizer.teaching.chapters import chapters, dequeues, milestones


class Selection(NamedTuple):
    steps: Sequence[int]
    remark: Message | None = None  # says how they were thinned, if they were


def select(
    recording: Recording, first: int, last: int, most: int, pinned: Iterable[int] = (), every: str = "step"
) -> Selection:
    """Select at most `most` steps: all, or the dequeues, or the levels, or evenly spaced levels.

    It begins with what `every` names. Both ends, the phases, the pop and the drop always stay,
    and so do the first of the pinned steps.
    """
    if every == "step" and last - first < most:
        return Selection(range(first, last + 1))

    def within(stops: Iterable[Ints]) -> list[Ints]:
        ends = np.array([first, last + 1], np.int32)
        return [steps[slice(*steps.searchsorted(ends))] for steps in stops]

    (noted,) = within([np.array(sorted(pinned), np.int32)])
    always = np.concatenate([[first, last], noted[: most // 2], *within([milestones(recording)])])
    room = most - len(always)
    turns = within(dequeues(recording))
    if every != "level" and sum(map(len, turns)) <= room:
        kept, stops = "dequeue", np.concatenate(turns)
    else:
        levels = np.sort(np.concatenate(within(chapters(recording))))
        stride = max(1, math.ceil(len(levels) / room))
        kept, stops = "level" if stride == 1 else "some levels", levels[::stride]
    steps = np.union1d(always, stops).tolist()
    if kept == every:
        return Selection(steps)
    # Step 0 is no event, and the pictures' own count leaves it out too.
    uncounted = 1 if first == 0 else 0
    counts = {"kept": len(steps) - uncounted, "total": last - first + 1 - uncounted}
    if kept == "dequeue":
        return Selection(steps, Message("Thinned to dequeues: {kept:,} of {total:,} steps.", **counts))
    if kept == "level":
        return Selection(steps, Message("Thinned to levels: {kept:,} of {total:,} steps.", **counts))
    return Selection(
        steps, Message("Thinned to one level in {n:,}: {kept:,} of {total:,} steps.", n=stride, **counts)
    )
