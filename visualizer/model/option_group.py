"""The reading options of one kind of puzzle, as the window's menu offers them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from visualizer.i18n import Message

from .puzzle import Puzzle
from .registry import has_part, part
from .tasks import TASK_LABELS


class OptionGroup(NamedTuple):
    """`option` is a field of `ReadOptions`, and `labels` names each value that it can have."""

    heading: Message
    option: str
    labels: Mapping[Any, Message]
    current: object


def option_groups(puzzle: Puzzle) -> list[OptionGroup]:
    """The choice of task, and then what the kind's `options` part gives.

    >>> from visualizer import load
    >>> [group.option for group in option_groups(load("maze"))]
    ['task', 'moves']
    """
    groups = []
    if len(puzzle.tasks) > 1:
        labels = {task: TASK_LABELS[task] for task in puzzle.tasks}
        groups.append(OptionGroup(Message("Task"), "task", labels, puzzle.task))
    if has_part(puzzle.kind, "options"):
        groups += part(puzzle.kind, "options").option_groups(puzzle)
    return groups
