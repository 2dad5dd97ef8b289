"""Assigns the characters of a grid their roles: wall, floor, start or goal."""

import re
from collections.abc import Collection
from typing import NamedTuple

from visualizer.errors import Alternative, Note, OtherReading, PuzzleError
from visualizer.i18n import Listing, Message, plural

from .options import ReadOptions
from .text import quoted

# The option that gives each role. Every other character is "floor".
ROLE_OPTIONS = {"wall": "wall", "start": "start_on", "goal": "goal_on"}
OTHER_ROLES = Alternative(Message("other meanings"), wall=None, start_on=None, goal_on=None)
_OTHER_MARKS = Alternative(OTHER_ROLES.label, start_on=None, goal_on=None)
_ROLE_NAMES = {
    "wall": Message("a wall"),
    "start": Message("the start"),
    "goal": Message("the goal"),
    "floor": Message("floor"),
}
_MOST_LISTED = 12


class Alphabet(NamedTuple):
    """The characters that a family of files uses. Of `start` and of `goal`, only the first present counts."""

    wall: str
    floor: str
    start: str
    goal: str
    certain: str  # those that need no note


class Legend(NamedTuple):
    """The role of each character in a grid. In a grid of numbers, a "character" may be longer, as -1 is."""

    roles: dict[str, str]

    def options(self) -> dict[str, str]:
        """Return the reading options that give the characters these roles.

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


class Roles:
    """The role of each character: what the options say, or else what the alphabet does."""

    def __init__(self, present: Collection[str], alphabet: Alphabet, options: ReadOptions) -> None:
        self._alphabet = alphabet
        roles: dict[str, str] = {}
        for role in ("wall", "goal", "start"):
            roles |= dict.fromkeys(named_cells(getattr(options, ROLE_OPTIONS[role]) or "", present), role)
        given = set(roles)
        for role, option in ROLE_OPTIONS.items():
            if getattr(options, option) is None:
                usual = [char for char in getattr(alphabet, role) if char in present and char not in given]
                roles |= dict.fromkeys(usual if role == "wall" else usual[:1], role)
        self.legend = Legend({cell: roles.get(cell, "floor") for cell in present})
        floor = [cell for cell in present if cell not in roles]
        certain = given | set(alphabet.certain)
        if options.wall is not None:
            certain, floor = certain | set(floor), []
        elif len(floor) > 1 and "wall" not in roles.values():
            certain -= set(floor)  # one of two kinds of floor may well be the wall
        self.unknown = [cell for cell in floor if cell not in set(alphabet.floor)]
        if alphabet.floor and not options.names_characters:
            certain.update(self.unknown)  # their grid is refused
        self._assumed = [cell for cell in present if cell not in certain]

    def note(self) -> Note | None:
        """Return what was assumed, such as: “X” was read as a wall, “E” as the goal."""
        reading, roles = None, self.legend.roles
        for role, name in _ROLE_NAMES.items():
            cells = [cell for cell in self._assumed if roles[cell] == role]
            facts = {"cells": listed(cells), "role": name}
            if cells and reading:
                reading = Message("{reading}, {cells} as {role}", reading=reading, **facts)
            elif cells:
                reading = plural(
                    len(cells), "{cells} was read as {role}", "{cells} were read as {role}", **facts
                )
        others = [OTHER_ROLES if self._alphabet.wall else _OTHER_MARKS]
        if "1" in self._assumed and (roles["1"], roles.get("0", "floor")) == ("wall", "floor"):
            others = [
                OtherReading(Message("0 as the wall"), wall="0"),
                *(others if self._assumed[1:] else []),
            ]
        return Note(Message("{reading}.", reading=reading), tuple(others)) if reading else None


def listed(cells: Collection[str]) -> Listing:
    return Listing([quoted(cell) for cell in cells], most=_MOST_LISTED)


def named_cells(option: str, present: Collection[str]) -> list[str]:
    """Return the cells that an option such as --wall names: its characters, or else values between commas.

    >>> named_cells("#X", "#.X"), named_cells("-1", ["-1", "0", "1"])
    (['#', 'X'], ['-1'])
    """
    values = re.findall(r"[^\s,]+", option)
    names_whole_values = _has_long_cells(present) and any(value in present for value in values)
    return [cell for cell in (values if names_whole_values else option) if cell in present]


def _has_long_cells(cells: Collection[str]) -> bool:
    return any(len(cell) > 1 for cell in cells)
