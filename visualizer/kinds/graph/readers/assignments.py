"""Finds the literal that holds the puzzle, among the statements of a program or a problem's sample."""

import re
from itertools import pairwise
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.formats.checks import program_advice, resemblance
from visualizer.formats.signatures import CALL_WITH_TABLE
from visualizer.formats.source import Source
from visualizer.formats.text import narrow
from visualizer.i18n import Message

from .values import CLOSERS, Parser, Value, is_container, placed

# What the name of a literal says that it holds.
_ROLES = {
    "grid": r"grid|maze|board|^map$|heights|image|land|forest|dungeon|迷宫",
    "matrix": r"mat(rix)?$|^isconnected$",
    "edges": r"edge|pairs|links|connections|prerequisites|roads|flights|times|arcs",
    "lists": r"graph|adj|rooms|neighbou?rs|^g$|tree",
}
COUNTS = ("n", "v", "numcourses", "numnodes", "numvertices", "nodes", "vertices")
STARTS = ("start", "source", "src", "s", "startnode", "root", "entrance")
GOALS = ("goal", "destination", "target", "dst", "dest", "end", "t", "endnode")
SETTINGS = (*COUNTS, *STARTS, *GOALS, "directed")

# What stands before a value on its line. Each group is the name that the value then goes by.
_BEFORE_VALUE = re.compile(
    rf"""(?:input|输入)\ *: | (output|输出)\ *: | [^\n\#/"']{{0,200}}?(?:
        (?<!\w)(\w++)\ *+(?::[^=\n]{{0,100}}+)?=(?!=)        # name = …, or name: type = …
      | (?<=[\w>*]\ )(\w++)(?:\ *\[[\w +]*\])++\ *=      # int name[4][4] = …, but not name[4] = …
      | >\ *(\w++)\ *(?=\{{)                             # vector<int> name {{…}}
      | (?<!\w)(\w++)(?={CALL_WITH_TABLE}))""",
    re.VERBOSE | re.IGNORECASE,
)
_MOVES_NAME = r"^(d[a-z]{0,2}|.*(dir|delta|move|offset|step).*)$"
_STEPS = {"-2", "-1", "0", "1", "2"}
_KEY = r"""(\d+|"[^"\n]*"|'[^'\n]*')"""
_ADD = r"\.(append|add|push|push_back)\("
_CHANGE = rf"\[{_KEY}\] *(= *[\[{{(]|{_ADD})|{_ADD}[\[{{(]{_KEY}"
_NEW_EDGE = r"\[\d+\]\[\d+\] *= *[1-9]"
_MOST_ERRORS = 200
_PROGRAM_SHARE = 0.3


class Literal(NamedTuple):
    """A value with its name, which is "" if it has none, and the other values by name."""

    name: str
    value: Value
    settings: dict[str, Value]
    in_program: bool = False


class _Assignment(NamedTuple):
    name: str
    value: Value
    offset: int


def role_of(name: str) -> str | None:
    """Return what a literal of that name holds, such as a grid or edges.

    >>> role_of("adjlist"), role_of("data")
    ('lists', None)
    """
    return next((role for role, pattern in _ROLES.items() if re.search(pattern, name)), None)


def plain_name(name: str) -> str:
    return name.lower().replace("_", "")


def is_nested(value: Value) -> bool:
    return bool(value) and (
        isinstance(value, dict) or (isinstance(value, list) and any(map(is_container, value[:2])))
    )


def find_literal(source: Source) -> Literal:
    scanner = _Scanner(source)
    found = _with_bare_values_joined(scanner.found, source)
    has_code = scanner.skipped or any(not each.name for each in scanner.found[1:])
    code = resemblance(source, _PROGRAM_SHARE) if has_code else None
    candidates = [each for each in found if _may_hold_puzzle(each.name, each.value, bool(code))]
    chosen = max(candidates, key=lambda each: (is_nested(each.value), bool(role_of(each.name))), default=None)
    for name, error in scanner.errors:
        if (
            (role_of(name) or not name)
            if not code
            else (role_of(name) and not (chosen and role_of(chosen.name)))
        ):
            raise error
    if chosen is None:
        message = Message("there is no list or dict here. Write one such as [[0, 1], [1, 2]].")
        errors = [error for _, error in scanner.errors] or [source.error_at_end(message)]
        raise resemblance(source, _PROGRAM_SHARE) or errors[0]
    _check_unchanged(source, chosen.name)
    if unused := scanner.skipped + [
        each.offset for each in found if each is not chosen and each.name not in SETTINGS
    ]:
        line = source.place(min(unused))[0]
        source.note(Message("what is no part of the puzzle was skipped, first on line {line}.", line=line))
    settings: dict[str, Value] = {"directed": True} if "DiGraph(" in source.text else {}
    settings |= {each.name: each.value for each in reversed(found)}
    return Literal(chosen.name, chosen.value, settings, bool(code))


def _check_unchanged(source: Source, name: str) -> None:
    """Refuse a literal to which later statements add, since it is only a part of the graph."""
    changes = _CHANGE if role_of(name) == "grid" else f"{_CHANGE}|{_NEW_EDGE}"
    pattern = rf"\b{re.escape(name)}(?:{changes})"
    if ".add_edges_from(" in source.text:
        pattern += rf"|\.add_edge\({_KEY}"
    if name and (change := re.search(pattern, source.text, re.IGNORECASE)):
        message = program_advice(source, Message("this program builds its graph by statements."))
        raise source.error(message, change.start())


def _with_bare_values_joined(found: list[_Assignment], source: Source) -> list[_Assignment]:
    """Join values on lines of their own into one list."""
    bare = [each for each in found if not each.name]
    if len(bare) < 2:
        return found
    lines = [placed([bare[0].value], bare[0].offset)]
    for before, each in pairwise(bare):
        if source.text.find("\n", before.offset, each.offset) >= 0:
            lines.append(placed([], each.offset))
        lines[-1].append(each.value)
    values = [each.value for each in bare]
    # In `(0, 0) (0, 1)`, tuples that come again are vertices, and each line is an edge.
    are_vertices = len(lines) > 1 and min(map(len, lines)) > 1 and len(set(map(str, values))) < len(values)
    joined = placed([*lines] if are_vertices else values, bare[0].offset)
    return [_Assignment("", joined, bare[0].offset), *(each for each in found if each.name)]


def _may_hold_puzzle(name: str, value: Value, in_program: bool) -> bool:
    if not isinstance(value, list | dict) or name in ("output", "输出"):
        return False
    role, rows = role_of(name), value.values() if isinstance(value, dict) else value
    are_steps = all(isinstance(row, list) and len(row) == 2 and set(map(str, row)) <= _STEPS for row in rows)
    if (
        value
        and are_steps
        and ("-1" in str(value) if role == "lists" else not role and re.match(_MOVES_NAME, name))
    ):
        return False  # a table of moves on a grid, such as [(0, 1), (-1, 0)]
    if not in_program:
        return True
    is_drawn = role == "grid" and all(len(str(row)) > 2 for row in rows)
    # One row is C's `{{0}}` or a queue's first item, unless it is named as edges.
    return bool(name) and (len(value) > 1 or role == "edges") and (is_nested(value) or is_drawn)


class _Scanner(Parser):
    """Goes through a program, and keeps each named value and each value that stands alone."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.found: list[_Assignment] = []
        self.skipped: list[int] = []  # the offsets of code that is no literal
        self.errors: list[tuple[str, PuzzleError]] = []
        text = narrow(source.text).replace("\t", " ")
        while self.kind != "end" and len(self.errors) < _MOST_ERRORS:
            code_before = text[max(self.offset - 200, 0) : self.offset].rstrip() if self.skipped else ""
            opens_block = self.text == "{" and code_before.endswith((")", "{", ";", "}"))
            if self.text in (",", ";", ")") or opens_block:
                self.advance()
            elif self.text[0] in CLOSERS:
                self._take("")
            elif before := _BEFORE_VALUE.match(text, self.offset):
                self.seek(before.end())
                if before.lastindex:
                    self._take(
                        plain_name(before[before.lastindex]) or "?", is_call=text[before.end() - 1].isalnum()
                    )
            else:
                self.skipped.append(self.offset)
                self.seek(text.find("\n", self.offset) + 1 or len(text))

    def _take(self, name: str, is_call: bool = False) -> None:
        offset, is_literal = self.offset, self.text[:1] in CLOSERS
        try:
            value = self.value()
        except PuzzleError as error:
            self.skipped.append(offset)
            if (
                is_call and self.source.text[offset : offset + 1] == "("
            ):  # its first argument may still be a literal
                self.seek(offset + 1)
                self._take(name)
            elif is_literal:
                self.errors.append((name, error))
            else:
                self.seek(offset)  # it may be a call with a literal in it
        else:
            is_argument = is_call and isinstance(value, list) and len(value) == 1 and is_container(value[0])
            self.found.append(
                _Assignment(name, value[0] if isinstance(value, list) and is_argument else value, offset)
            )
