"""The trace of one run of a program, as plain data that can leave the child process.

A *step* is one run of one line. A *turn* is the work on one item that was taken from a queue.
"""

from array import array
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property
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


@dataclass(eq=False)
class ProgramFunction:
    """One of the program's functions, or the top level of a Python file."""

    name: str
    variables: tuple[str, ...]  # those that it mentions. In C, only the global ones
    is_recursive: bool = False
    call: str | None = None  # how it is called from Python, if it seems to search


@dataclass(eq=False, slots=True)
class Statement:
    """One statement of the program. A loop's statement runs each time that it tests its condition."""

    number: int  # its index in `Trace.statements`
    place: Place
    function: ProgramFunction
    loops: tuple[int, ...]  # those around it in its function, from the innermost outwards
    loop_kind: Literal["while", "for", None]  # a `for` of C that counts nothing is a "while"
    is_exit: bool  # a `break` or a `return`
    always_returns: bool  # a `return` right in the body of a loop that has no `continue`
    assigned: tuple[str, ...] = ()  # the variables that a Python statement sets
    changed: tuple[str, ...] = ()  # those, and the ones that it may change in place

    @property
    def loop(self) -> int:
        """The innermost loop around it, or NOBODY."""
        return self.loops[0] if self.loops else NOBODY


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


@dataclass(eq=False)
class Accesses:
    """The log of one site: each time that it ran, in order and in columns."""

    site: Site
    steps: list[int]
    tables: list[int]  # a number for each list or array, whatever it is called. NOBODY for `node.next`
    keys: list[Key]  # the values of the indexes
    values: list[Value]  # what was read or written

    def span(self, first: int, end: int) -> slice:
        """Return which of the accesses were made from the step `first` up to `end`."""
        return slice(bisect_left(self.steps, first), bisect_left(self.steps, end))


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
    # For a put in a helper, this holds the statement that calls it.
    put_statements: set[int] = field(default_factory=set)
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
STEPS_BETWEEN_CHECKS = 100_000  # for an endless loop
_FEW_VALUES = 500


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

    def go_round_in_circles(self, now: int) -> bool:
        """Whether, since the last check, the variables only took the few values that they took before it."""
        checked = now - STEPS_BETWEEN_CHECKS
        recent = self._first_values(checked, now)
        earlier = self._first_values(checked - STEPS_BETWEEN_CHECKS, checked)
        return checked > 0 and len(recent) <= _FEW_VALUES and recent <= earlier

    def _first_values(self, first: int, end: int) -> set[str]:
        """Return the different values in that span, until there are more than a few."""
        values: set[str] = set()
        for at in range(bisect_left(self.steps, first), bisect_left(self.steps, end)):
            value = self.values[at]
            values.add(f"{self.names[at]}={hash(value) if isinstance(value, int) else value}")
            if len(values) > _FEW_VALUES:
                break
        return values


@dataclass
class Trace:
    files: list[SourceFile] = field(default_factory=list)
    language: str = "python"
    statements: list[Statement] = field(default_factory=list)
    steps: "array[int]" = field(default_factory=lambda: array("i"))  # each is an index of `statements`
    # By step: the step at which its call began.
    scopes: "array[int]" = field(default_factory=lambda: array("i"))
    callers: dict[int, int] = field(default_factory=dict)  # by scope: the step that called it, or NOBODY
    changes: Changes = field(default_factory=Changes)
    prints: list[tuple[int, str]] = field(default_factory=list)  # step, text
    runs: list[QueueRun] = field(default_factory=list)
    unfollowed: Place | None = None  # a loop over levels whose search could not be put together
    objects: Objects = field(default_factory=dict)  # those that the items and the copies refer to
    accesses: list[Accesses] = field(default_factory=list)
    # By table: copies of it, each with the step before which it was made. A cell never filled is None.
    copies: dict[int, list[tuple[int, Value]]] = field(default_factory=dict)
    returned: str | None = None  # by `--call` or by the method of a `class Solution`, as Python prints it
    failure: Failure | None = None
    bad_index: BadIndex | None = None  # the first

    def statement_at(self, step: int) -> Statement:
        return self.statements[self.steps[step]]

    def place(self, step: int) -> Place:
        return self.statement_at(step).place

    def source_at(self, place: Place) -> str:
        return "".join(self.files[place.file].text.split("\n")[place.line - 1 : place.line])

    def looping_step(self, step: int) -> int:
        """Return the step itself, or in a helper such as `dequeue()` the step that called it from a loop."""
        at = step
        while at != NOBODY:
            statement = self.statement_at(at)
            is_a_head = statement.loop_kind and self.language == "cpp"  # as in `for (; more; q.pop())`
            if statement.loops or is_a_head or statement.function.is_recursive:
                return at
            at = self.callers[self.scopes[at]]
        return step

    @property
    def was_stopped(self) -> bool:
        """Whether the program ran into a limit."""
        return self.failure is not None and self.failure.ending in ("endless", "limit", "memory", "time")

    @cached_property
    def uncalled(self) -> list[str]:
        """How to call each search that never ran, if none did."""
        ran = {self.statements[number].function for number in set(self.steps)}
        functions = dict.fromkeys(statement.function for statement in self.statements if not self.runs)
        return [function.call for function in functions if function.call and function not in ran]
