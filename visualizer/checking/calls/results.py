"""What a search gave back, as built-in values that can leave the child process."""

import numbers
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import Any

from visualizer.checking.watching.python.values import ATOMS, CODE, attributes

_DEEPEST = 4
_MOST_ITEMS = 100_000
_NAME_ATTRIBUTES = ("name", "id", "key", "label", "vertex", "node", "state", "value", "val", "data")


def drained(result: Any) -> Any:
    """A generator searches only when it is asked. Of one that yields paths, the first is the shortest."""
    if not isinstance(result, Iterator):
        return result
    items = list(islice(result, 1))
    if items and isinstance(items[0], list) and len(items[0]) > 1:
        return items[0]
    return [*items, *islice(result, _MOST_ITEMS)]


def plain(value: Any, depth: int = 0) -> Any:
    if type(value) in ATOMS:
        return value
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if depth > _DEEPEST or isinstance(value, CODE):
        return reprlib.repr(value)
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth)
    if isinstance(value, Mapping):
        return {_key(key): _entry(item, depth + 1) for key, item in value.items()}
    if isinstance(value, Set):
        return set(map(_key, value))
    if isinstance(value, Iterable) and not attributes(value).keys() & set(_NAME_ATTRIBUTES):
        items = [plain(item, depth + 1) for item in islice(value, _MOST_ITEMS)]
        return tuple(items) if isinstance(value, tuple) else items
    return _name_of(value)


def _entry(value: Any, depth: int) -> Any:
    """An object in a table is a record, which may hold a distance or a parent."""
    fields = attributes(value) if depth == 1 and not isinstance(value, (Iterable, *CODE)) else {}
    return plain(fields or value, depth)


def _key(value: Any) -> Any:
    name = plain(value)
    return name if type(name) in ATOMS else repr(name)


def _name_of(thing: object) -> Any:
    """A vertex object stands for its name."""
    fields = attributes(thing)
    named = (fields.get(name) for name in (*_NAME_ATTRIBUTES, *fields))
    return next((name for name in named if type(name) in (int, str)), f"<{type(thing).__name__}>")
