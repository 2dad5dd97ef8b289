"""Finding the literal that holds the puzzle, among the statements of a program or a problem's sample."""

import re
from itertools import pairwise
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.formats.resemblance import resemblance
from visualizer.formats.source import Source
from visualizer.i18n import Message

from .values import CLOSERS, Parser, Value, is_container, placed

# What the name of a literal says that it holds.
_ROLES = {
    "grid": r"grid|maze|board|^map$|迷宫",
    "matrix": r"mat(rix)?$|^isconnected$",
    "edges": r"edge|pairs|links|connections|prerequisites|roads|flights|times|arcs",
    "lists": r"graph|adj|rooms|neighbou?rs|^g$|tree",
}
COUNTS = ("n", "v", "numcourses", "numnodes", "numvertices", "nodes", "vertices")
STARTS = ("start", "source", "src", "s", "startnode", "root", "entrance")
GOALS = ("goal", "destination", "target", "dst", "dest", "end", "t", "endnode")
SETTINGS = (*COUNTS, *STARTS, *GOALS, "directed")

_MOVES_NAME = r"^(d[a-z]{0,2}|.*(dir|delta|move|offset|step).*)$"
_LABELS = ("input", "输入")
# Calls on a line of their own, and the name that their argument then goes by.
_CALLS = {"array": "array", "add_edges_from": "edges"}
_ELEMENT = "?"  # the name of `graph["a"] = […]`, which changes a graph and is not one
_OUTPUT = ("output", "输出")  # in a problem's sample, the answer follows
_KEY = r"""(\d+|"[^"\n]*"|'[^'\n]*')"""
_ADD = r"\.(append|add|push|push_back)\("
_CHANGE = rf"\[{_KEY}\] *(= *[\[{{(]|{_ADD})|{_ADD}[\[{{(]{_KEY}"
_NEW_EDGE = r"\[\d+\]\[\d+\] *= *[1-9]"
_BUILT_BY_STATEMENTS = Message(
    "this program builds its graph by statements. To see its search, run “bfsviz watch” on it in a terminal."
)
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
    """What a literal of that name holds.

    >>> role_of("adjlist"), role_of("data")
    ('lists', None)
    """
    return next((role for role, pattern in _ROLES.items() if re.search(pattern, name)), None)


def plain_name(name: str) -> str:
    return name.lower().replace("_", "")


def is_nested(value: Value) -> bool:
    return bool(value) and (isinstance(value, dict) or (isinstance(value, list) and is_container(value[0])))


def find_literal(source: Source) -> Literal:
    scanner = _Scanner(source)
    scanner.scan()
    found = _with_bare_values_joined(scanner.found, source)
    has_code = scanner.skipped or any(each.name in ("", _ELEMENT) for each in scanner.found[1:])
    in_program = bool(has_code) and resemblance(source, _PROGRAM_SHARE) is not None
    candidates = [each for each in found if _may_hold_puzzle(each, in_program)]
    chosen = max(candidates, key=_likelihood, default=None)
    for name, error in scanner.errors:
        is_the_literal = role_of(name) or not (name or in_program)
        if is_the_literal and not (in_program and chosen and role_of(chosen.name)):
            raise error
    if chosen is None:
        raise _nothing_found(source, scanner)
    _check_unchanged(source, chosen.name)
    unused = [each.offset for each in found if each is not chosen and each.name not in SETTINGS]
    lines = [source.place(min(unused + scanner.skipped))[0]] if unused or scanner.skipped else []
    if lines := lines + [error.line or 1 for _, error in scanner.errors]:
        source.note(
            Message("what is no part of the puzzle was skipped, first on line {line}.", line=min(lines))
        )
    settings: dict[str, Value] = {"directed": True} if "DiGraph" in scanner.wrappers else {}
    settings |= {each.name: each.value for each in reversed(found)}
    return Literal(chosen.name, chosen.value, settings, in_program)


def _check_unchanged(source: Source, name: str) -> None:
    """Refuse a literal to which later statements add, since it is only a part of the graph."""
    if not name:
        return
    changes = _CHANGE if role_of(name) == "grid" else f"{_CHANGE}|{_NEW_EDGE}"
    pattern = rf"\b{re.escape(name)}(?:{changes})"
    if ".add_edges_from(" in source.text:
        pattern += rf"|\.add_edge\({_KEY}"
    if change := re.search(pattern, source.text, re.IGNORECASE):
        raise source.error(_BUILT_BY_STATEMENTS, change.start())


def _nothing_found(source: Source, scanner: "_Scanner") -> PuzzleError:
    if error := resemblance(source, _PROGRAM_SHARE):
        return error
    if scanner.errors:
        return scanner.errors[0][1]
    return source.error_at_end(Message("there is no list or dict here. Write one such as [[0, 1], [1, 2]]."))


def _with_bare_values_joined(found: list[_Assignment], source: Source) -> list[_Assignment]:
    """Values on lines of their own are the items of one list."""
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


def _may_hold_puzzle(assignment: _Assignment, in_program: bool) -> bool:
    name, value, _ = assignment
    if not isinstance(value, list | dict) or name in (_ELEMENT, *_OUTPUT):
        return False
    is_moves = re.match(_MOVES_NAME, name) and not role_of(name) and _holds_steps(value)
    if is_moves or (role_of(name) == "lists" and _holds_steps(value) and "-1" in str(value)):
        return False
    if not in_program:
        return True
    if isinstance(value, list) and len(value) == 1 and value[0] == ["0"]:
        return False  # C's `{{0}}`, which a program fills later
    is_drawn = isinstance(value, list) and len(value) > 1 and all(len(str(row)) > 2 for row in value)
    return bool(name) and (is_nested(value) or (is_drawn and role_of(name) == "grid"))


def _holds_steps(value: list[Value] | dict[str, Value]) -> bool:
    """Whether it is a table of moves on a grid, such as [(0, 1), (-1, 0)]."""
    steps = value.values() if isinstance(value, dict) else value
    return all(
        isinstance(step, list)
        and len(step) == 2
        and all(part in ("-2", "-1", "0", "1", "2") for part in step)
        for step in steps
    ) and bool(value)


def _likelihood(assignment: _Assignment) -> tuple[bool, bool]:
    return is_nested(assignment.value), role_of(assignment.name) is not None


class _Scanner(Parser):
    """Goes through the tokens of a program, and keeps each `name = value` and each value on its own."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.found: list[_Assignment] = []
        self.skipped: list[int] = []  # the offsets of code that is no literal
        self.errors: list[tuple[str, PuzzleError]] = []

    def scan(self) -> None:
        while self.kind != "end" and len(self.errors) < _MOST_ERRORS:
            if self.text in (",", ";"):
                self.advance()
            elif self.text[0] in CLOSERS and not self._is_block():
                self._take("")
            else:
                self._statement()

    def _is_block(self) -> bool:
        """Whether this brace opens the body of a function, with code above it."""
        return self.text == "{" and bool(self.skipped) and self._code_before().endswith((")", "{", ";", "}"))

    def _code_before(self) -> str:
        return self.source.text[max(self.offset - 200, 0) : self.offset].rstrip()

    def _statement(self) -> None:
        """Read up to a value, or else to the end of the line."""
        start, name, depth, is_annotated = self.offset, "", 0, False
        line_end = self.source.text.find("\n", start)
        while self.kind != "end" and not 0 <= line_end < self.offset:
            if name in _LABELS and self.text == ":":
                self.advance()
                return
            if self.text == "{" and re.search(r"> *\w+\Z", self._code_before()):
                self._take(plain_name(name))  # C++ needs no = in `vector<int> name {…}`
                return
            if name in _OUTPUT and self.text == ":":
                self._assignment(name)
                return
            if self.text == "=" or (self.text == "(" and name in _CALLS and not depth):
                self._assignment(name)
                return
            depth += (self.text in CLOSERS) - (self.text in CLOSERS.values())
            is_annotated = is_annotated or self.text == ":"
            if self.kind == "string":
                name = _ELEMENT
            elif self.kind == "word" and not depth and not is_annotated:
                name = self.text.rpartition(".")[2].lower()
            elif self.text[0] == "[" and name and self._is_first_word(start):
                name = _ELEMENT
            self.advance()
        self.skipped.append(start)

    def _is_first_word(self, start: int) -> bool:
        """Whether this is the bracket of `graph[u] = …`, and not of `int graph[4][4]` or `int[][] graph`."""
        return re.match(r"[\w.]+\[[^\]]", self.source.text[start : self.offset + 2]) is not None

    def _assignment(self, name: str) -> None:
        is_call = self.text == "("
        self.advance()
        self._take(_CALLS[name] if is_call else plain_name(name) or _ELEMENT)
        if is_call and self.text == ")":
            self.advance()

    def _take(self, name: str) -> None:
        offset, is_literal = self.offset, self.text[:1] in CLOSERS
        try:
            self.found.append(_Assignment(name, self.value(), offset))
        except PuzzleError as error:
            if is_literal:
                self.errors.append((name, error))
            self.skipped.append(offset)
