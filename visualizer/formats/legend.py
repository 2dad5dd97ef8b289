"""What the characters of a grid mean."""

import re
from collections.abc import Collection
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.notes import Alternative

# The option that gives each role. Every other character is "floor".
ROLE_OPTIONS = {"wall": "wall", "start": "start_on", "goal": "goal_on"}
OTHER_ROLES = Alternative(Message("other meanings"), wall=None, start_on=None, goal_on=None)


class Legend(NamedTuple):
    """The role of each character in a grid. In a grid of numbers, a "character" may be longer, as -1 is."""

    roles: dict[str, str]

    def options(self) -> dict[str, str]:
        """The reading options that give the characters these roles.

        >>> Legend({"#": "wall", ".": "floor", "F": "goal"}).options()
        {'wall': '#', 'start_on': '', 'goal_on': 'F'}
        """
        roles = self.roles
        separator = "," if _has_long_cells(roles) else ""
        return {
            option: separator.join(cell for cell in roles if roles[cell] == wanted)
            for wanted, option in ROLE_OPTIONS.items()
        }


class UnknownCharacters(PuzzleError):
    """A grid whose characters the user must explain. `legend` has the unknown ones as floor."""

    def __init__(self, message: Message, line: int, column: int | None, legend: Legend) -> None:
        meanings = Alternative(Message("their meanings"), **OTHER_ROLES.options)
        super().__init__(message, line, column, alternatives=[meanings])
        self.legend = legend


def named_cells(option: str, present: Collection[str]) -> list[str]:
    """The cells that an option such as --wall names: its characters, or else values between commas.

    >>> named_cells("#X", "#.X"), named_cells("-1", ["-1", "0", "1"])
    (['#', 'X'], ['-1'])
    """
    values = re.findall(r"[^\s,]+", option)
    names_whole_values = _has_long_cells(present) and any(value in present for value in values)
    return [cell for cell in (values if names_whole_values else option) if cell in present]


def _has_long_cells(cells: Collection[str]) -> bool:
    return any(len(cell) > 1 for cell in cells)
