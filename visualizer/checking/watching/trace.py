"""The trace of one run of a program, as plain data that can leave the child process.

A *step* is one run of one line. A *turn* is the work on one item that was taken from a queue.
"""

from array import array
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from visualizer.search.events import NOBODY

# A number, a string, None, a Reference, or a tuple, Record, frozenset or dict of such values.
Value = Any
# The indexes of a cell, or the parts of an item that make it a node.
Key = tuple[Value, ...]

# Which of the waiting items a program takes: the oldest, the newest, or any other.
Discipline = Literal["queue", "stack", "other"]
Ending = Literal[
    "syntax", "crash", "call", "no-input", "input-ended", "endless", "limit", "time", "memory", "killed",
    "exit", "missing-module", "no-example", "bad-example",
    "cpp-crash", "empty-queue", "no-compiler", "compile", "unwatchable",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Reference:
    """Stands for one of the program's objects, or for what a pointer points to."""

    number: int
    is_compared_by_value: bool = False  # its class defines `==`, so two objects may be one node


class Record(tuple[Value, ...]):
    """A tuple whose parts have names: a named tuple, or a struct."""

    names: tuple[str, ...] = ()

    @classmethod
    def of(cls, fields: dict[str, Value]) -> "Record":
        record = cls(fields.values())
        record.names = tuple(fields)
        return record


@dataclass(frozen=True, slots=True)
class Omitted:
    """Stands for the first members of a long sequence, such as a path, which are not kept."""

    count: int
    digest: int = 0

    def __repr__(self) -> str:
        return "…"


Objects = dict[Reference, dict[str, Value]]


def hashable(value: Value) -> Value:
    """Return the value with each dict in it turned into a tuple of pairs."""
    try:
        hash(value)
    except TypeError:
        return tuple(map(hashable, value.items() if isinstance(value, dict) else value))
    return value


class ShortRepr(str):
    """A shortened repr, where the value itself is not kept."""


class SourceFile(NamedTuple):
    path: str
    text: str


class Place(NamedTuple):
    file: int
    line: int


class Statement(NamedTuple):
    """One statement of the program. A loop's statement runs each time that it tests its condition."""

    place: Place
    loop: int = NOBODY  # the innermost loop around it in its function, as an index of `Trace.statements`
    is_exit: bool = False  # a `break` or a `return`
    always_returns: bool = False  # a `return` right in the body of a loop that has no `continue`


class Site(NamedTuple):
    """An expression that reads or writes a cell of a table, such as `dist[r][c]` or `node.next`."""

    statement: int
    # "test" is `x in table`. Adding x to a set writes True at x, and removing it writes False.
    action: Literal["read", "write", "test"]
    table: str  # as the program writes it. Empty for `node.next`, whose one index is the object
    indexes: tuple[str, ...]  # as the program writes them. None at all for `for x in table`
    field: str = ""  # of the cell, as in `places[v].seen`
    is_iterated: bool = False  # a `for` goes through the value that is read
    writes_literal: bool = False  # as `dist[s] = 0` does


@dataclass
class Accesses:
    """The log of one site: each time that it ran, in order and in columns."""

    site: Site
    steps: list[int]
    tables: list[int]  # a number for each list or array, whatever it is called. NOBODY for `node.next`
    keys: list[Key]  # the values of the indexes
    values: list[Value]  # what was read or written


@dataclass(slots=True)
class QueueEntry:
    """One stay of an item in the queue."""

    item: Value
    put_at: int
    parent: int = NOBODY  # the entry in whose turn it was put

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return QueueEntry, (self.item, self.put_at, self.parent)  # several times quicker than the default


@dataclass(slots=True)
class Turn:
    entry: int
    taken_at: int
    ends_at: int  # the first step that is not part of it
    is_expanded: bool = False  # whether it was seen to reach the code that goes through the neighbours
    was_cut_short: bool = False  # by a `break` or a `return`

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Turn, (self.entry, self.taken_at, self.ends_at, self.is_expanded, self.was_cut_short)


@dataclass
class QueueRun:
    """One search, as its queue saw it."""

    queue: str
    function: str
    entries: list[QueueEntry] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    discipline: Discipline = "queue"
    loop: int = NOBODY  # the statement of the loop that takes, or NOBODY in a recursive search
    put_statements: set[int] = field(
        default_factory=set
    )  # for a put in a helper, the statement that calls it
    is_set: bool = False  # each level is a set, which holds no node twice
    ran_dry: bool = False  # it ended because the queue was empty
    starts_in_hand: bool = False  # its first entry is a start that was expanded without being queued


class Failure(NamedTuple):
    """The reason why a program did not come to its own end."""

    ending: Ending
    place: Place | None
    detail: str = ""


class BadIndex(NamedTuple):
    """An index outside its array, in a language that does not stop at one."""

    step: int
    table: str
    position: int
    length: int


Change = tuple[int, str, Value]  # the step, the variable and its new value


# After so many steps, a list or the like is no longer followed as it changes. Its cells still are.
STEPS_WITH_CONTENTS = 10_000


class Changes:
    """Each new value of a variable, in order. They are kept in columns, which take far less memory."""

    def __init__(self) -> None:
        self.steps = array("i")
        self.names: list[str] = []
        self.values: list[Value] = []

    def add(self, step: int, name: str, value: Value) -> None:
        self.steps.append(step)
        self.names.append(name)
        self.values.append(value)

    def between(self, first: int, end: int) -> list[Change]:
        span = slice(bisect_left(self.steps, first), bisect_left(self.steps, end))
        return list(zip(self.steps[span], self.names[span], self.values[span], strict=True))


@dataclass
class Trace:
    files: list[SourceFile] = field(default_factory=list)
    language: str = "python"
    statements: list[Statement] = field(default_factory=list)
    steps: "array[int]" = field(default_factory=lambda: array("i"))  # each is an index of `statements`
    scopes: "array[int]" = field(default_factory=lambda: array("i"))  # by step: which call it is part of
    changes: Changes = field(default_factory=Changes)
    prints: list[tuple[int, str]] = field(default_factory=list)  # step, text
    runs: list[QueueRun] = field(default_factory=list)
    objects: Objects = field(default_factory=dict)  # those that the items and the copies refer to
    accesses: list[Accesses] = field(default_factory=list)
    # By table: copies of it, each with the step before which it was made. A cell never filled is None.
    copies: dict[int, list[tuple[int, Value]]] = field(default_factory=dict)
    returned: str | None = None  # by `--call` or by the method of a `class Solution`, as Python prints it
    failure: Failure | None = None
    bad_index: BadIndex | None = None  # the first
    recursive_function: str | None = None  # one that called itself
    uncalled: list[str] = field(default_factory=list)  # how to call each search that never ran

    def place(self, step: int) -> Place:
        return self.statements[self.steps[step]].place
