"""A program's values as plain data and as text. Neither runs any of the program's code."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import chain, islice
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from ..trace import Objects, Reference, Shown, Snapshot, Value

ATOMS = frozenset({int, str, bool, float, complex, bytes, type(None)})
CODE = (type, FunctionType, BuiltinFunctionType, MethodType, ModuleType)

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


def attributes(thing: object) -> dict[str, Any]:
    """An object's own data, without its properties."""
    try:
        return dict(object.__getattribute__(thing, "__dict__"))
    except AttributeError:
        slots = getattr(type(thing), "__slots__", ())
        return {name: getattr(thing, name) for name in slots if hasattr(thing, name)}


def _shared_tables(kind: type) -> dict[str, Any]:
    """Such as `vertices = {}` in a class's body, which the program uses as `self.vertices`."""
    tables = {name: value for name, value in vars(kind).items() if type(value) in (dict, list, set)}
    return {name: table for name, table in tables.items() if not name.startswith("__")}


def _is_array(value: object) -> bool:
    return type(value).__module__ in ("numpy", "array") and hasattr(value, "tolist")


def _is_flat(values: Iterable[object]) -> bool:
    return ATOMS.issuperset(map(type, values))


class Copier:
    """Copies values. Each object gets one Reference, and is kept alive so that its id stays its own."""

    def __init__(self) -> None:
        self.copied = 0  # how many values, as a measure of the work done
        self._references: dict[int, Reference] = {}
        self._objects: list[object] = []
        self._met: list[Reference] = []

    def copy(self, value: Any, depth: int = 0) -> Value:
        if type(value) in ATOMS:
            return value
        if depth > _DEEPEST:
            return self._refer_to(value)
        if isinstance(value, _SEQUENCES):
            return self._copy_all(tuple(value), depth)
        if isinstance(value, set | frozenset):
            return frozenset(map(hashable, self._copy_all(tuple(value), depth)))
        if isinstance(value, dict):
            keys = map(hashable, self._copy_all(tuple(dict.keys(value)), depth))
            return dict(zip(keys, self._copy_all(tuple(dict.values(value)), depth), strict=True))
        if isinstance(value, Enum):
            return value.name
        if _is_array(value):
            return self.copy(value.tolist(), depth)
        return self._refer_to(value)

    def _copy_all(self, values: tuple[Any, ...], depth: int) -> tuple[Value, ...]:
        self.copied += len(values) + 1
        if _is_flat(values) or _are_flat_tuples(values):
            return values
        return tuple([self.copy(value, depth + 1) for value in values])

    def _refer_to(self, thing: object) -> Reference:
        if id(thing) not in self._references:
            self._references[id(thing)] = Reference(len(self._objects))
            self._objects.append(thing)
        self._met.append(self._references[id(thing)])
        return self._met[-1]

    def snapshot(self, variables: Mapping[str, object], most: int) -> Snapshot:
        """A copy of the variables, with the objects that they lead to, up to about `most` values."""
        self._met = []
        data = {
            name: self.copy(value)
            for name, value in variables.items()
            if not name.startswith("__") and not isinstance(value, CODE)
        }
        return Snapshot(data, self._describe_met(most))

    def objects_in(self, values: Iterable[Value], most: int) -> Objects:
        """The attributes, as they are now, of the objects that these copies refer to."""
        self._met = list(_references_in(values)) if self._objects else []
        return self._describe_met(most)

    def _describe_met(self, most: int) -> Objects:
        described: Objects = {}
        classes: set[type] = set()
        limit = self.copied + most
        for reference in self._met:  # which grows meanwhile
            thing = self._objects[reference.number]
            if reference not in described and not isinstance(thing, CODE):
                shared = {} if type(thing) in classes else _shared_tables(type(thing))
                classes.add(type(thing))  # one copy of what they share is enough
                described[reference] = self.copy(shared | attributes(thing))
            if self.copied > limit:
                break
        return described


def _references_in(values: Iterable[Value]) -> Iterator[Reference]:
    for value in values:
        if isinstance(value, Reference):
            yield value
        elif isinstance(value, tuple):
            yield from _references_in(value if len(value) <= _SHORT_TUPLE else value[-1:])
        elif isinstance(value, dict):
            yield from _references_in(value.values())


def hashable(value: Value) -> Value:
    """The value with each dict in it as a tuple of pairs."""
    try:
        hash(value)
    except TypeError:
        return tuple(map(hashable, value.items() if isinstance(value, dict) else value))
    return value


def remember(value: Any) -> Value:
    """A variable's value as it is kept for a step: a copy if it is small, or else its looks."""
    kind = type(value)
    if kind in (tuple, list) and len(value) <= _SHORT_TUPLE and _is_flat(value):
        return kind(value)
    return value if kind in ATOMS else Shown(_describe(value, _LONGEST_TEXT))


def _describe(value: Any, room: int) -> str:
    if type(value) in ATOMS:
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
    if _is_array(value):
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
