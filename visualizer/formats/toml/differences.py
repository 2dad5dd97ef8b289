"""What an edit has done to a list. difflib is quadratic at worst, and a list may hold a million edges."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple


class Difference(NamedTuple):
    """At that position of the old list an item goes, or `value` comes, or both."""

    position: int
    is_gone: bool
    value: Any = None


def differences(old: Sequence[Any], new: Sequence[Any]) -> Iterator[Difference]:
    before, after = _hashable(old), _hashable(new)
    i = j = _common_length(before, after)
    same_at_end = _common_length(before[i:][::-1], after[j:][::-1])
    old_end, new_end = len(old) - same_at_end, len(new) - same_at_end
    old_items, new_items = set(before[i:old_end]), set(after[j:new_end])
    while i < old_end and j < new_end:
        if before[i] == after[j]:
            i, j = i + 1, j + 1
            continue
        goes, comes = before[i] not in new_items, after[j] not in old_items
        if not (goes or comes):  # the items have moved, so go by which list has more left
            goes, comes = old_end - i >= new_end - j, old_end - i <= new_end - j
        yield Difference(i, goes, new[j] if comes else None)
        i, j = i + goes, j + comes
    yield from (Difference(position, True) for position in range(i, old_end))
    yield from (Difference(old_end, False, value) for value in new[j:new_end])


def _hashable(items: Sequence[Any]) -> Sequence[Hashable]:
    return items if all(isinstance(item, Hashable) for item in items[:1]) else list(map(repr, items))


def _common_length(first: Sequence[Hashable], second: Sequence[Hashable]) -> int:
    mismatches = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(mismatches, min(len(first), len(second)))
