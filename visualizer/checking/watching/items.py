"""Takes the items of a queue apart: `(r, c, steps)` has three parts, and an object has its attributes."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Literal, NamedTuple

from visualizer.search.events import NOBODY

from .trace import Objects, Omitted, QueueRun, Record, Reference, Value, hashable

# The way into a value: `(2, "x")` is `value[2].x`.
Path = tuple[Hashable, ...]
# How a part differs between a parent and its child. All but "state" describe the route, not the node.
Role = Literal["state", "depth", "total", "path", "parent"]

# Stands for the count of moves, where a search keeps its time outside its items.
MOVES: Path = (None,)

_SAMPLED_LINKS = 300
_MOST_MEMBERS = 8  # a longer tuple, such as a board, is one part
_DEEPEST_PART = 3
_LONGEST_LABEL = 60
_NAMING_ATTRIBUTES = ("name", "id", "label", "key", "val", "value", "data", "info", "state", "item")


class Digit(NamedTuple):
    """Picks the row or the column out of a flat index, such as `row * width + column`."""

    width: int
    first: int  # the number of the first cell
    place: int  # 0 for the row


class ItemPart(NamedTuple):
    path: Path
    role: Role
    is_inner: bool  # nested in another part: an object's attribute, or the last node of a route


class KnownParts(dict[Path, Value]):
    """Stands for the item of a start that was never queued."""


def members(value: Value, objects: Objects) -> dict[Value, Value]:
    """Return what a tuple, a dict or an object holds, by index or by name."""
    if isinstance(value, Reference):
        return objects.get(value, {})
    if isinstance(value, tuple):
        return dict(zip(value.names, value, strict=True) if isinstance(value, Record) else enumerate(value))
    return value if isinstance(value, dict) else {}


def column_at(values: Sequence[Value], path: Path, objects: Objects) -> Sequence[Value]:
    """Return that part of each value, or None for a value that lacks it."""
    for step in path:
        if isinstance(step, Digit):
            width, first, place = step
            values = [divmod(each - first, width)[place] if type(each) is int else None for each in values]
        elif type(step) is int and are_tuples(values) and 0 <= step < len(values[0]):
            values = list(map(itemgetter(step), values))
        elif type(step) is int:
            values = [
                each[step] if isinstance(each, tuple | str) and -len(each) <= step < len(each) else None
                for each in values
            ]
        else:
            values = [members(each, objects).get(step) for each in values]
    return values


def are_tuples(values: Sequence[Value]) -> bool:
    """Whether they are all plain tuples of one length."""
    return set(map(type, values)) == {tuple} and len(set(map(len, values))) == 1


def leaf_paths(values: Sequence[Value], objects: Objects, depth: int = _DEEPEST_PART) -> list[Path]:
    """Return the paths to the smallest parts that all these values have. An object is one part."""
    present = [value for value in values if value is not None]
    is_whole = any(isinstance(value, Reference) and not value.is_compared_by_value for value in present)
    shapes = {tuple(members(value, objects)) for value in present}
    steps = shapes.pop() if len(shapes) == 1 else ()
    if is_whole or not depth or not 0 < len(steps) <= _MOST_MEMBERS:
        return [()]
    columns = ((step, column_at(present, (step,), objects)) for step in steps)
    return [(step, *path) for step, column in columns for path in leaf_paths(column, objects, depth - 1)]


class QueueItems:
    """The items of one search, as a column for each part."""

    def __init__(self, run: QueueRun, objects: Objects) -> None:
        self.run = run
        self.objects = objects
        self.whole = [entry.item for entry in run.entries]
        entries = enumerate(run.entries)
        # Each entry that has a parent, after that parent.
        self.links = [(entry.parent, child) for child, entry in entries if entry.parent != NOBODY]
        self.sources = [number for number, entry in enumerate(run.entries) if entry.parent == NOBODY]
        self._columns: dict[Path, Sequence[Value]] = {}
        self._rows: dict[tuple[Path, ...], list[tuple[Value, ...]]] = {}

    @cached_property
    def depths(self) -> list[int]:
        """For each entry, how many moves from the start the program made to reach it."""
        depths: list[int] = []
        for entry in self.run.entries:
            depths.append(0 if entry.parent == NOBODY else depths[entry.parent] + 1)
        return depths

    @cached_property
    def children(self) -> dict[int, list[int]]:
        """The entries that each entry put, if it put any."""
        children: dict[int, list[int]] = {}
        for parent, child in self.links:
            children.setdefault(parent, []).append(child)
        return children

    def column(self, path: Path) -> Sequence[Value]:
        if path == MOVES:
            return self.depths
        if path not in self._columns:
            column = list(column_at(self.whole, path, self.objects))
            if not {dict, tuple}.isdisjoint(map(type, column)):
                column = list(map(hashable, column))
            if isinstance(self.whole[0], KnownParts):
                column[0] = self.whole[0].get(path)
            self._columns[path] = column
        return self._columns[path]

    def rows(self, paths: tuple[Path, ...]) -> list[tuple[Value, ...]]:
        """Return those parts of each item."""
        if paths not in self._rows:
            self._rows[paths] = list(zip(*map(self.column, paths), strict=True))
        return self._rows[paths]

    def parts(self) -> list[ItemPart]:
        """Work out which parts the items have, and the role of each."""
        links = self.links[:: 1 + len(self.links) // _SAMPLED_LINKS] + self.links[:20]
        parents = [self.whole[parent] for parent, _ in links]
        children = [self.whole[child] for _, child in links]
        parts = list(self._parts_under((), parents or self.whole[:1], children, is_inner=False))
        # The second part of `(v, u)` is the first part of its parent.
        for number, part in enumerate(parts):
            own = column_at(children, part.path, self.objects)
            others = (each.path for each in parts[:number] if each.role != "parent")
            is_inherited = part.role != "depth" and own != column_at(parents, part.path, self.objects)
            if is_inherited and any(own == column_at(parents, other, self.objects) for other in others):
                parts[number] = part._replace(role="parent")
        parents = [part.path for part in parts if part.role == "parent"]
        return [part for part in parts if not any(is_inside(part.path, path) for path in parents)]

    def _parts_under(
        self, path: Path, parents: list[Value], children: list[Value], is_inner: bool
    ) -> Iterator[ItemPart]:
        def at(items: list[Value], where: Path) -> Sequence[Value]:
            return column_at(items, where, self.objects)

        for leaf in leaf_paths(at(parents + children, path), self.objects, _DEEPEST_PART - len(path)):
            where = path + leaf
            role = _role(list(zip(at(parents, where), at(children, where), strict=False)))
            yield ItemPart(where, role, is_inner)
            first = at(parents, where)[0]
            if role == "path" and not isinstance(first, frozenset) and not is_inner:
                grows_at_end = all(map(_begins_with, at(children, where), at(parents, where)))
                yield from self._parts_under(
                    (*where, -1 if grows_at_end else 0), parents, children, is_inner=True
                )
            elif isinstance(first, Reference) and len(where) < _DEEPEST_PART - 1:
                for name in members(first, self.objects):
                    yield from self._parts_under((*where, name), parents, children, is_inner=True)


def is_inside(path: Path, outer: Path) -> bool:
    return len(path) > len(outer) and path[: len(outer)] == outer


def _role(pairs: list[tuple[Value, Value]]) -> Role:
    pairs = [(parent, child) for parent, child in pairs if child is not None]
    if pairs and all(type(parent) in (int, float) and type(child) in (int, float) for parent, child in pairs):
        if all(child == parent + 1 for parent, child in pairs):
            return "depth"
        return "total" if all(child > parent for parent, child in pairs) else "state"
    return "path" if pairs and all(_extends(parent, child) for parent, child in pairs) else "state"


def _extends(parent: Value, child: Value) -> bool:
    if isinstance(parent, frozenset) and isinstance(child, frozenset):
        return parent < child
    if not isinstance(parent, tuple | str) or type(parent) is not type(child):
        return False
    is_longer = len(child) > len(parent) or _is_shortened(child)
    return is_longer and (_begins_with(child, parent) or child[len(child) - len(parent) :] == parent)


def _begins_with(child: Value, parent: Value) -> bool:
    return _is_shortened(child) or (child is not None and child[: len(parent)] == parent)


def _is_shortened(value: Value) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Omitted)


def label(value: Value, objects: Objects, depth: int = 0) -> str:
    """Return a node's name. A cell is `row,col`, and the rows of a board are separated by `/`."""
    if isinstance(value, Reference):
        return _object_label(value, objects, depth)
    if isinstance(value, frozenset):
        return "{" + ",".join(sorted(label(part, objects, depth) for part in value)) + "}"
    if isinstance(value, tuple | dict):
        parts = tuple(value.values()) if isinstance(value, dict) else value
        separator = "/" if any(isinstance(part, tuple) for part in parts) else ","
        return separator.join(label(part, objects, depth) for part in parts[:_LONGEST_LABEL]) or "()"
    return str(value) or "''"


def _object_label(thing: Reference, objects: Objects, depth: int) -> str:
    fields = objects.get(thing, {})
    named = {name.rpartition("_")[2].lower(): value for name, value in fields.items() if value is not None}
    for names in (("row", "col"), ("x", "y"), *((name,) for name in _NAMING_ATTRIBUTES)):
        if depth < _DEEPEST_PART and all(name in named for name in names):
            return ",".join(label(named[name], objects, depth + 1) for name in names)
    simple = (str(value) for value in fields.values() if type(value) in (int, str))
    return next(simple, f"#{thing.number}")


def written_out(value: Value, objects: Objects, with_names: bool = False) -> str:
    """Return a value much as the program would print it. A long sequence shows its end."""
    if not isinstance(value, tuple):
        return label(value, objects)
    shown = value if len(value) <= _MOST_MEMBERS + 1 else (Omitted(0), *value[-_MOST_MEMBERS:])
    parts = [written_out(part, objects, with_names) for part in shown]
    if with_names and isinstance(shown, Record):
        parts = [f"{name}={part}" for name, part in zip(shown.names, parts, strict=True)]
    return "(" + ", ".join(parts) + ")"
