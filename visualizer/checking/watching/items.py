"""Reads what a queue held: which part of an item is the node, and which is a distance, a path or a parent."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal

from visualizer.search.events import NOBODY

from .python.values import hashable
from .trace import Objects, QueueRun, Reference, Value

Role = Literal["state", "depth", "path", "parent"]

SAMPLE = 300  # a guess is tried on so many entries
_MOST_FIELDS = 8
_DEEPEST_PART = 3
_LONGEST_LABEL = 60
_NAMING_ATTRIBUTES = ("name", "id", "label", "key", "val", "value", "data", "info", "state", "item")


@dataclass
class Column:
    """One part of every item, such as the first of each pair. It is None for an item without that part."""

    name: str
    values: Sequence[Value]
    role: Role = "state"
    parts: list["Column"] = field(default_factory=list)

    def walk(self) -> Iterator["Column"]:
        yield self
        for part in self.parts:
            yield from part.walk()


class Items:
    def __init__(self, run: QueueRun, objects: Objects) -> None:
        self.run = run
        self.objects = objects
        entries = enumerate(run.entries)
        # Each entry that has a parent, with that parent.
        self.links = [(entry.parent, child) for child, entry in entries if entry.parent != NOBODY]
        self.whole = self._column("item", [entry.item for entry in run.entries], 0)

    def _sample(self, values: Sequence[Value]) -> list[tuple[Value, Value]]:
        pairs = ((values[parent], values[child]) for parent, child in islice(self.links, SAMPLE))
        return [(above, below) for above, below in pairs if below is not None]

    def _column(self, name: str, values: Sequence[Value], depth: int) -> Column:
        column = Column(name, values, _role(self._sample(values)))
        if depth == _DEEPEST_PART:
            return column
        if column.role == "path":
            ends = [value[-1] if isinstance(value, tuple | str) and value else None for value in values]
            column.parts = [self._column(f"{name}[-1]", ends, depth + 1)]
            return column
        records = [self._fields(value) for value in values[:SAMPLE]]
        shape = Counter(tuple(record) for record in records if record).most_common(1)
        if shape and len(shape[0][0]) <= _MOST_FIELDS + isinstance(values[0], Reference) * _MOST_FIELDS:
            records += map(self._fields, values[SAMPLE:])
            for key in shape[0][0]:
                part = [record.get(key) for record in records]
                if self._is_parent(part, values):
                    column.parts.append(Column(f"{name}.{key}", part, "parent"))
                else:
                    column.parts.append(self._column(f"{name}.{key}", part, depth + 1))
            self._find_parent_fields(column)
        return column

    def _fields(self, value: Value) -> dict[Value, Value]:
        if isinstance(value, tuple):
            return dict(enumerate(value[: _MOST_FIELDS + 1]))
        if isinstance(value, Reference):
            return self.objects.get(value, {})
        return value if isinstance(value, dict) else {}

    def _is_parent(self, part: Sequence[Value], owner: Sequence[Value]) -> bool:
        links = [(parent, child) for parent, child in islice(self.links, SAMPLE) if part[child] is not None]
        return bool(links) and all(part[child] == owner[parent] for parent, child in links)

    def _find_parent_fields(self, column: Column) -> None:
        """The second part of `(v, u)`."""
        for position, part in enumerate(column.parts):
            if part.role == "state" and any(
                self._is_parent(part.values, other.values) for other in column.parts[:position]
            ):
                part.role = "parent"

    @cached_property
    def columns(self) -> list[Column]:
        """Every part that could be the node, with each two and three numbers that stand side by side."""
        columns = []
        for column in self.whole.walk():
            if column.role != "parent":
                columns.append(column)
            numbers = [part for part in column.parts if type(part.values[0]) is int]
            for size in (2, 3):
                if len(column.parts) > size or isinstance(column.values[0], Reference | dict):
                    columns += map(_joined, zip(*(numbers[first:] for first in range(size)), strict=False))
        return columns

    @cached_property
    def has_path(self) -> bool:
        return any(column.role == "path" for column in self.whole.walk())

    @cached_property
    def mark_tables(self) -> set[str]:
        """The tables that the search writes to and tests."""
        begins = self.run.turns[0].taken_at
        return {store.table for store in self.run.stores or () if store.is_tested and store.step >= begins}

    @cached_property
    def states(self) -> Column:
        """What makes two items one node: what the program marks, or else all but distance and history."""
        derived = self._state(self.whole)
        marked = next((column for column in self.columns if self._is_marked(column)), None)
        if marked is None or (len(self.mark_tables) > 1 and marked is not self.whole):
            marked = derived
        return Column(marked.name, list(map(hashable, marked.values)))

    def _state(self, column: Column) -> Column:
        if column.role == "path":
            return column
        if self.lasts(column):
            return column
        kept = [self._state(part) for part in column.parts if part.role == "state"]
        is_all = len(kept) == len(column.parts) and all(
            a is b for a, b in zip(kept, column.parts, strict=True)
        )
        if not kept or (is_all and not isinstance(column.values[0], Reference)):
            return (
                next((part for part in column.parts if part.role == "depth"), column) if not kept else column
            )
        return kept[0] if len(kept) == 1 else _joined(kept)

    def tells_states_apart(self, column: Column) -> bool:
        """One number of a pair does not."""
        values, states = column.values[:SAMPLE], self.states.values[:SAMPLE]
        return self.has_path or len(set(map(hashable, values))) >= len(set(states))

    def lasts(self, column: Column) -> bool:
        """Whether its objects were there before the search, and were not made to wrap a state."""
        below = [child for _, child in self._sample(column.values) if isinstance(child, Reference)]
        if not below:
            return isinstance(column.values[0], Reference)
        if self.run.snapshot is None or len(set(below)) < len(below):
            return True
        return any(child in self.run.snapshot.objects for child in below) or not column.parts

    @cached_property
    def _marks_by_turn(self) -> dict[int, set[Value]]:
        """By the entry whose turn it was."""
        turns = self.run.turns[:SAMPLE]
        begins = [turn.taken_at for turn in turns]
        marks: defaultdict[int, set[Value]] = defaultdict(set)
        for store in self.run.stores or ():
            if store.step >= turns[-1].ends_at:
                break
            if store.is_tested and store.step >= begins[0]:
                marks[turns[bisect_right(begins, store.step) - 1].entry].add(_in_any_order(store.key))
        return marks

    def _is_marked(self, column: Column) -> bool:
        """Whether most of its values are marked as they are put, or as they are taken."""
        if column.role == "depth" and column is not self.whole:
            return False
        taken = {turn.entry for turn in self.run.turns[:SAMPLE]}
        seen, marked = set(), set()
        for parent, child in islice(self.links, SAMPLE):
            key = _in_any_order(column.values[child])
            if any(key in self._marks_by_turn.get(entry, ()) for entry in (parent, child)):
                marked.add(key)
            if child in taken or key in marked:
                seen.add(key)
        return 2 * len(marked) > len(seen)

    def state_label(self, state: Value) -> str:
        """A path is named by its end."""
        is_path = self.whole.role == "path" and self.states.name == self.whole.name
        return self.label(state[-1] if is_path and isinstance(state, tuple) and state else state)

    def label(self, value: Value, depth: int = 0) -> str:
        """A node's name. A cell is `row,col`, and the rows of a board are separated by `/`."""
        if isinstance(value, Reference):
            return self._object_label(value, depth)
        if isinstance(value, frozenset):
            return "{" + ",".join(sorted(self.label(part, depth) for part in value)) + "}"
        if isinstance(value, tuple | dict):
            parts = tuple(value.values()) if isinstance(value, dict) else value
            separator = "/" if any(isinstance(part, tuple) for part in parts) else ","
            text = separator.join(self.label(part, depth) for part in parts[:_LONGEST_LABEL])
            return text or "()"
        return str(value) or "''"

    def _object_label(self, thing: Reference, depth: int) -> str:
        before = self.run.snapshot.objects if self.run.snapshot else {}
        fields = before.get(thing) or self.objects.get(thing, {})
        named = {
            name.rpartition("_")[2].lower(): value for name, value in fields.items() if value is not None
        }
        for names in (("row", "col"), ("x", "y"), *((name,) for name in _NAMING_ATTRIBUTES)):
            if depth < _DEEPEST_PART and all(name in named for name in names):
                return ",".join(self.label(named[name], depth + 1) for name in names)
        simple = (str(value) for value in fields.values() if type(value) in (int, str))
        return next(simple, f"#{thing.number}")


def _role(pairs: list[tuple[Value, Value]]) -> Role:
    """What a part is, from how it differs between each parent and child."""
    if pairs and all(type(above) is int and below == above + 1 for above, below in pairs):
        return "depth"
    if pairs and all(_extends(above, below) for above, below in pairs):
        return "path"
    return "state"


def _extends(above: Value, below: Value) -> bool:
    if isinstance(above, frozenset) and isinstance(below, frozenset):
        return above < below
    if isinstance(above, tuple | str) and type(above) is type(below):
        return len(below) > len(above) and below[: len(above)] == above
    return False


def _joined(columns: Sequence[Column]) -> Column:
    rows = zip(*(column.values for column in columns), strict=True)
    values = [None if row.count(None) == len(row) else row for row in rows]
    return Column("+".join(column.name for column in columns), values)


def is_numbers(value: Value, size: int) -> bool:
    return isinstance(value, tuple) and len(value) == size and all(type(part) is int for part in value)


def _in_any_order(key: Value) -> Value:
    """`visited[y][x]` marks the item `(x, y)`."""
    if isinstance(key, tuple) and is_numbers(key, len(key)):
        return tuple(sorted(key))
    return hashable(key)
