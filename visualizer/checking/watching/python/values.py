"""Copies a program's values as plain data and as text, without running any of the program's code."""

import sys
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import chain, count, islice
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from ..trace import Objects, Omitted, Record, Reference, ShortRepr, Value, hashable

_FEWEST_TO_SWEEP = 256
_OWN_REFERENCES = 2  # that of the Container, and the argument of `getrefcount`

ATOMS = frozenset({int, str, bool, float, bytes, type(None)})
CODE = (type, FunctionType, BuiltinFunctionType, MethodType, ModuleType)
LONGEST_COPY = 100  # of a sequence in an item or a key

_KEPT_OF_A_LONG_ONE = 8
_DEEPEST = 8
_LONGEST_TEXT = 56
_LEAST_ROOM_FOR_A_VALUE = 4
_ROOM_FOR_BRACKETS = 12
_SHORT_TUPLE = 9
_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    deque: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    frozenset: ("{", "}"),
}
_SEQUENCES = (list, tuple, deque, bytearray)
_COLLECTIONS = tuple(_BRACKETS)


@dataclass(eq=False, slots=True)
class Container:
    """The identity of a list or the like, which stays the same through `queue = queue[1:]`."""

    owner: object  # the list itself, kept alive so that its id stays its own. None once the program drops it
    number: int
    is_set: bool
    # As a queue:
    puts: int = 0
    is_fresh: bool = True  # what it holds has not all been seen to be put
    grows_at_front: bool = False
    is_array: bool = False
    size: int = 0  # after the last put or take that was seen
    # As a table: the number of the search for which it was last copied.
    copied_for: int = -1
    # As a long item in a queue:
    copy: Value = None


class Containers:
    """Finds the Container of an object."""

    def __init__(self) -> None:
        self._by_id: dict[int, Container] = {}
        self._numbers = count()
        self._sweep_at = _FEWEST_TO_SWEEP

    def of(self, owner: object, own_class: bool = False) -> Container:
        key = -id(owner) if own_class else id(owner)  # a subclass of list is watched in both ways
        container = self._by_id.get(key)
        if container is None:
            if len(self._by_id) >= self._sweep_at:
                self._sweep()
            container = Container(owner, next(self._numbers), isinstance(owner, set | frozenset))
            self._by_id[key] = container
        return container

    def pass_on(self, old: object, new: object) -> None:
        """Let a new list go on as the old one."""
        container = self.of(old)
        del self._by_id[id(old)]
        container.owner = new
        self._by_id[id(new)] = container

    def _sweep(self) -> None:
        """Free what the program has dropped, such as the path in each item that has left the queue."""
        for key, container in list(self._by_id.items()):
            if sys.getrefcount(container.owner) <= _OWN_REFERENCES:
                container.owner = None
                del self._by_id[key]
        self._sweep_at = max(2 * len(self._by_id), _FEWEST_TO_SWEEP)


def attributes(thing: object) -> dict[str, Any]:
    """Return an object's own data, without its properties."""
    try:
        return dict(object.__getattribute__(thing, "__dict__"))
    except AttributeError:
        slots = getattr(type(thing), "__slots__", ())
        return {name: getattr(thing, name) for name in slots if hasattr(thing, name)}


def is_array(value: object) -> bool:
    return type(value).__module__ in ("numpy", "array") and hasattr(value, "tolist")


def _is_flat(values: Iterable[object]) -> bool:
    return ATOMS.issuperset(map(type, values))


class Copier:
    """Copies values. Each object gets one Reference, and is kept alive so that its id stays its own."""

    def __init__(self) -> None:
        self.copied = 0  # how many values, as a measure of the work done
        self.shortened = 0  # how many sequences have lost their first members
        self._references: dict[int, Reference] = {}
        self._objects: list[object] = []

    def copy(self, value: Any, is_whole: bool = False, depth: int = 0) -> Value:
        """Copy a value. Unless it is wanted whole, a long sequence such as a path keeps only its end."""
        if type(value) in ATOMS or (type(value) is tuple and len(value) <= _SHORT_TUPLE and _is_flat(value)):
            return value
        if depth > _DEEPEST:
            return self._refer_to(value)
        if isinstance(value, _SEQUENCES):
            return self._copy_sequence(value, is_whole, depth)
        if isinstance(value, set | frozenset):
            return frozenset(map(hashable, self._copy_all(tuple(value), is_whole, depth)))
        if isinstance(value, dict):
            keys = map(hashable, self._copy_all(tuple(dict.keys(value)), False, depth))
            return dict(zip(keys, self._copy_all(tuple(dict.values(value)), is_whole, depth), strict=True))
        if isinstance(value, complex):  # a cell
            return tuple(int(part) if part.is_integer() else part for part in (value.real, value.imag))
        if isinstance(value, Enum):
            return value.name
        if is_array(value):
            return self.copy(value.tolist(), is_whole, depth)
        return self._refer_to(value)

    def _copy_sequence(self, sequence: Any, is_whole: bool, depth: int) -> Value:
        members = self._copy_all(tuple(sequence), is_whole, depth)
        if len(members) > LONGEST_COPY and not is_whole:
            self.shortened += 1
            omitted = Omitted(len(members) - _KEPT_OF_A_LONG_ONE, hash(hashable(members)))
            return (omitted, *members[-_KEPT_OF_A_LONG_ONE:])
        names = getattr(type(sequence), "_fields", None)
        return Record.of(dict(zip(names, members, strict=True))) if names else members

    def _copy_all(self, values: tuple[Any, ...], is_whole: bool, depth: int) -> tuple[Value, ...]:
        self.copied += len(values) + 1
        if _is_flat(values) or (is_whole and _are_flat_tuples(values)):
            return values
        return tuple([self.copy(value, is_whole, depth + 1) for value in values])

    def _refer_to(self, thing: object) -> Reference:
        if id(thing) not in self._references:
            defines_equality = type(thing).__eq__ is not object.__eq__
            self._references[id(thing)] = Reference(len(self._objects), defines_equality)
            self._objects.append(thing)
        return self._references[id(thing)]

    def objects(self, most: int) -> Objects:
        """Return the attributes, as they are now, of the objects met so far, up to about `most` values."""
        described: Objects = {}
        limit = self.copied + most
        for thing in self._objects:  # which grows meanwhile
            if not isinstance(thing, CODE):
                described[self._references[id(thing)]] = self.copy(attributes(thing))
            if self.copied > limit:
                break
        return described


def snapshot_value(value: Any, is_detailed: bool) -> Value:
    """Copy a small value. Of any other keep a shortened repr, or with no detail only its type."""
    kind = type(value)
    if kind in ATOMS:
        return value
    if kind in (tuple, list) and len(value) <= _SHORT_TUPLE and _is_flat(value):
        return kind(value)
    if is_detailed:
        return ShortRepr(_describe(value, _LONGEST_TEXT))
    return value if kind is complex else ShortRepr(f"{kind.__name__}(…)")


def _describe(value: Any, room: int) -> str:
    if type(value) in ATOMS or type(value) is complex:
        return repr(value[:room] if isinstance(value, str | bytes) else value)
    if room <= 0:
        return "…"
    if isinstance(value, dict):
        pairs = (f"{_describe(k, room // 2)}: {_describe(v, room // 2)}" for k, v in dict.items(value))
        return "{" + _join(pairs, room) + "}"
    if isinstance(value, _COLLECTIONS):
        return _describe_collection(value, room)
    if isinstance(value, Enum):
        return value.name
    if is_array(value):
        return _describe((value[:room] if getattr(value, "ndim", 1) else value).tolist(), room)
    fields = attributes(value)
    if type(value).__module__ == "queue" and "queue" in fields:
        return _describe(fields["queue"], room)
    data = (f"{name}={_describe(field, room // 2)}" for name, field in fields.items())
    return f"{type(value).__name__}({_join(data, room)})"


def _describe_collection(values: Any, room: int) -> str:
    opening, closing = _BRACKETS.get(type(values), ("(", ")"))
    if not values and opening == "{":
        return "set()"
    first = list(islice(values, room // _LEAST_ROOM_FOR_A_VALUE + 1))
    is_flat = _is_flat(first)
    if is_flat or _are_short_rows(first):  # `repr` is far quicker than a call for each
        text = repr(first)[1:-1]
        end = text.find(", " if is_flat else f", {text[0]}", room)
        is_whole = end < 0 and len(first) == len(values)
        return opening + (text if end < 0 else text[:end]) + ("" if is_whole else ", …") + closing
    return opening + _join((_describe(value, room - _ROOM_FOR_BRACKETS) for value in values), room) + closing


def _are_flat_tuples(values: Sequence[Any]) -> bool:
    return set(map(type, values)) == {tuple} and _is_flat(chain.from_iterable(values))


def _are_short_rows(values: Sequence[Any]) -> bool:
    are_rows = set(map(type, values)) in ({tuple}, {list})
    return are_rows and max(map(len, values)) <= _SHORT_TUPLE and _is_flat(chain.from_iterable(values))


def _join(texts: Iterable[str], room: int) -> str:
    kept: list[str] = []
    for text in texts:
        if room <= 0:
            kept.append("…")
            break
        kept.append(text)
        room -= len(text) + 2
    return ", ".join(kept)
