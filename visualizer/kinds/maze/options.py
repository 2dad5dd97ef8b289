"""The reading options that the window offers for a maze."""

from visualizer.i18n import Message
from visualizer.model.option_group import OptionGroup

from .rules import MOVE_LABELS, Maze


def option_groups(maze: Maze) -> list[OptionGroup]:
    return [OptionGroup(Message("Neighbours"), "moves", MOVE_LABELS, maze.moves)]
