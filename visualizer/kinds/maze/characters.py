"""Which characters of a maze are walls, floor, starts and goals, and the note on what was assumed."""

from collections.abc import Collection
from typing import NamedTuple

from visualizer.formats.legend import OTHER_ROLES, ROLE_OPTIONS, Legend, named_cells
from visualizer.formats.options import ReadOptions
from visualizer.formats.source import Source
from visualizer.formats.text import quoted
from visualizer.i18n import Listing, Message, plural
from visualizer.notes import Alternative


class Alphabet(NamedTuple):
    """The characters that a family of files uses. Of `start` and of `goal`, only the first present counts."""

    wall: str
    floor: str
    start: str
    goal: str
    certain: str  # those that need no note


USUAL = Alphabet(wall="#█▓■Xx*@%+-|1", floor="._·□ 0", start="SsAa", goal="GgEeTtBb", certain="#█▓■._·□ 0SG")
# Ghosts, capsules and other agents stand on floor.
PACMAN = Alphabet(wall="%", floor=" -Go1234", start="P", goal=".", certain="% -")
# Swamp is passable, and trees are not. Water can be crossed only from water, which a maze cannot say.
MOVINGAI = Alphabet(wall="@OTW", floor=".GS", start="", goal="", certain="@OT.GS")

_ROLE_NAMES = {
    "wall": Message("a wall"),
    "start": Message("the start"),
    "goal": Message("the goal"),
    "floor": Message("floor"),
}
_MOST_LISTED = 12


def alphabet_of(present: Collection[str]) -> Alphabet:
    return PACMAN if "%" in present and "P" in present and "#" not in present else USUAL


class Roles:
    """The role of each character: what the options say, or else what the alphabet does."""

    def __init__(self, present: Collection[str], alphabet: Alphabet, options: ReadOptions) -> None:
        self._alphabet = alphabet
        roles: dict[str, str] = {}
        for role in ("wall", "goal", "start"):
            option = getattr(options, ROLE_OPTIONS[role])
            roles |= dict.fromkeys(named_cells(option or "", present), role)
        given = set(roles)
        for role, option in ROLE_OPTIONS.items():
            if getattr(options, option) is None:
                usual = [char for char in getattr(alphabet, role) if char in present and char not in given]
                roles |= dict.fromkeys(usual if role == "wall" else usual[:1], role)
        rest = [cell for cell in present if cell not in roles]
        walls_are_named = options.wall is not None
        self.legend = Legend({cell: roles.get(cell, "floor") for cell in present})
        self.unknown = [] if walls_are_named else [cell for cell in rest if cell not in set(alphabet.floor)]
        given.update(rest if walls_are_named else ())
        self._assumed = [cell for cell in present if cell not in given and cell not in set(alphabet.certain)]

    def note_assumptions(self, source: Source) -> None:
        """One note, such as: “X” was read as a wall, “E” as the goal."""
        if not self._assumed:
            return
        if self._alphabet is MOVINGAI and self._assumed == ["W"]:
            dry_walls = Alternative(Message("water as floor"), wall="@OT")
            source.note(Message("water, “W”, was read as a wall."), dry_walls)
            return
        reading = None
        for role, name in _ROLE_NAMES.items():
            if cells := [cell for cell in self._assumed if self.legend.roles[cell] == role]:
                facts = {"cells": listed(cells), "role": name}
                if reading is None:
                    reading = plural(
                        len(cells), "{cells} was read as {role}", "{cells} were read as {role}", **facts
                    )
                else:
                    reading = Message("{reading}, {cells} as {role}", reading=reading, **facts)
        source.note(Message("{reading}.", reading=reading), *self._alternatives())

    def _alternatives(self) -> list[Alternative]:
        roles = self.legend.roles
        if "1" not in self._assumed or (roles["1"], roles.get("0", "floor")) != ("wall", "floor"):
            return [OTHER_ROLES]
        swapped = Alternative(Message("0 as the wall"), wall="0")
        return [swapped] if self._assumed == ["1"] else [swapped, OTHER_ROLES]


def listed(cells: Collection[str]) -> Listing:
    return Listing([quoted(cell) for cell in cells], most=_MOST_LISTED)
