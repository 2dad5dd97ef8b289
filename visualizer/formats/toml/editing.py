"""Changes the values of a TOML text, while its comments, layout and other keys stay.

tomlkit is not used for this: it misplaces commas beside comments, and takes minutes over a large graph.
"""

import re
import tomllib
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import spelling
from .outline import (
    NO_COMMA,
    ArrayItems,
    Child,
    Item,
    KeyValue,
    TableOutline,
    comments,
    inline_table,
    outline,
)

# Marks a removed piece until the space around it is tidied. No TOML text can hold it.
_HOLE = "\0"
_EMPTIED_LINE = re.compile(r"\n[ \t]*+\0[\0 \t]*+(?=\n)")
_HOLE_AND_SPACE = re.compile(r"\0[\0 \t]*+")
_INDENT = re.compile(r"[ \t]*")
# Another spelling of a pinned note's key.
_ALIASES = {"name": "node"}


@dataclass
class _Brackets:
    """An array or an inline table, with the items that are to leave it and to join it."""

    start: int
    end: int
    items: Sequence[Item]
    removed: set[Item] = field(default_factory=set)
    appended: list[str] = field(default_factory=list)

    def last_kept(self) -> Item | None:
        return next((item for item in reversed(self.items) if item not in self.removed), None)


class TomlEditor:
    """Collects changes to a valid TOML text that ends in a line break."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._top = outline(text)
        self._patches: list[tuple[int, int, str]] = []
        self._new_sections: list[str] = []
        self._line_start = 0  # of the `key = value` being changed

    def written_keys(self) -> dict[str, list[str]]:
        """Return each key at the top of the text, in lower case, with the keys of its value if that is a
        table.
        """
        return {key.lower(): self._keys_of(child) for key, child in self._top.children.items()}

    def whole_number(self, name: str) -> int | None:
        """Return the value of a key at the top of the text, if it is there."""
        for key, child in self._top.children.items():
            if key.lower() == name and isinstance(child, KeyValue):
                return int(tomllib.loads(self._text[child.item.start : child.item.end])[key])
        return None

    def _keys_of(self, child: Child) -> list[str]:
        if isinstance(child, KeyValue) and self._text[child.value_start] == "{":
            child = inline_table(self._text, child.value_start)[0]
        return list(child.children) if isinstance(child, TableOutline) else []

    def changed(self, old: spelling.Values, new: spelling.Values) -> str:
        """Return the text edited from the `old` values to the `new` ones."""
        self._update_table(self._top, old, new, any_case=True)
        pieces, done = ["\n"], 0
        for start, end, replacement in sorted(self._patches, key=lambda patch: patch[:2]):
            pieces += [self._text[done:start], replacement]
            done = end
        text = "".join([*pieces, self._text[done:], *self._new_sections])
        return _HOLE_AND_SPACE.sub("", _EMPTIED_LINE.sub("", text))[1:]

    def _update_table(
        self,
        table: TableOutline,
        old: Mapping[str, Any],
        new: Mapping[str, Any],
        any_case: bool,
        braces: _Brackets | None = None,
    ) -> None:
        children = table.children
        if any_case:
            children = {key.lower(): child for key, child in children.items()}
            children |= {name: children[alias] for alias, name in _ALIASES.items() if alias in children}
        renamed = {} if any_case else _renamed_keys(old, new)
        new_names = set(renamed.values())
        for name in {**new, **old}:
            child = children.get(name)
            if old.get(name) == new.get(name) or name in new_names:
                continue
            if name in renamed:
                name = renamed[name]
                if isinstance(child, KeyValue):
                    self._patch(child.item.start, child.value_start, f"{_dotted(*child.prefix, name)} = ")
                    continue
            elif child and name in new and self._update_child(name, child, old.get(name), new[name], braces):
                continue
            if child:
                self._remove(child, braces)
            if name in new:
                self._add(table, name, new[name], braces)

    def _update_child(self, name: str, child: Child, old: Any, new: Any, braces: _Brackets | None) -> bool:
        """Returns whether the new value could take the old one's place."""
        if isinstance(child, KeyValue):
            if not braces:
                self._line_start = self._start_of_line(child.item.start)
            if isinstance(new, spelling.TomlSection) and self._text[child.value_start] != "{":
                return False
            self._update_value(child.value_start, child.item.end, old, new, any_case=False)
        elif isinstance(child, TableOutline) and isinstance(new, Mapping) and new:
            self._update_table(child, old if isinstance(old, Mapping) else {}, new, False, braces)
        elif isinstance(child, list) and isinstance(old, list) and len(old) == len(child):
            self._update_sections(name, child, old, new)
        else:
            return False
        return True

    def _update_sections(self, name: str, tables: list[TableOutline], old: list[Any], new: list[Any]) -> None:
        for index, is_gone, value in differences(old, new):
            if is_gone and value is not None:
                self._update_table(tables[index], old[index], value, any_case=True)
            elif is_gone:
                self._remove(tables[index], None)
            elif index < len(tables) and (header := tables[index].header):
                self._insert(header.start, spelling.sections(name, [value]).lstrip() + "\n")
            else:
                self._new_sections.append(spelling.sections(name, [value]))

    def _update_value(self, start: int, end: int, old: Any, new: Any, any_case: bool) -> None:
        opener = self._text[start]
        if opener == "{" and isinstance(old, Mapping) and isinstance(new, Mapping):
            table, entries = inline_table(self._text, start)
            braces = _Brackets(start, end, entries)
            self._update_table(table, old, new, any_case, braces)
            self._rearrange(braces)
            return
        if opener == "[" and _are_alike(old, new):
            items = ArrayItems(self._text, start)
            if items and len(items) == len(old):
                self._update_array(_Brackets(start, end, items), old, new)
                return
        self._rescue_comments(start, end)
        self._patch(start, end, spelling.spread(new))

    def _update_array(self, array: _Brackets, old: Sequence[Any], new: Sequence[Any]) -> None:
        changes = list(differences(old, new))
        array.removed = {array.items[index] for index, _, value in changes if value is None}
        last_kept = array.last_kept()
        for index, is_gone, value in changes:
            if value is None:
                continue
            item = array.items[index] if index < len(array.items) else None
            if not (item and last_kept) or item.start > last_kept.start:
                array.appended.append(spelling.inline(value))
            elif is_gone:
                self._update_value(item.start, item.end, old[index], value, any_case=True)
            else:
                self._insert(item.start, f"{spelling.inline(value)},{self._gap_before(item)}")
        self._rearrange(array)

    def _rearrange(self, brackets: _Brackets) -> None:
        """Remove and append items, and leave a comma wherever one is needed."""
        for item in brackets.removed:
            self._erase(item)
        if not brackets.items:  # an empty table: an empty array is written anew
            self._insert(brackets.start + 1, ", ".join(brackets.appended))
            return
        last = brackets.items[-1]
        last_kept = brackets.last_kept()
        if brackets.appended:
            if last == last_kept and last.comma == NO_COMMA:
                self._insert(last.end, ",")
            self._append(brackets, after_an_item=last == last_kept)
        elif last_kept and last_kept != last and last.comma == NO_COMMA:
            self._drop_comma(last_kept)

    def _drop_comma(self, item: Item) -> None:
        before_comment = self._text[item.comma + 1 : item.comma + 9].lstrip().startswith("#")
        self._patch(item.comma, item.comma + 1, "" if before_comment else _HOLE)

    def _append(self, brackets: _Brackets, after_an_item: bool) -> None:
        last = brackets.items[-1]
        after_last = max(last.end, last.comma + 1)
        end_of_line = self._text.find("\n", after_last, brackets.end)
        trailing_comma = "" if last.comma == NO_COMMA else ","
        if end_of_line < 0:
            space = " " if after_an_item else ""
            self._insert(after_last, space + ", ".join(brackets.appended) + trailing_comma)
        else:
            line_break = self._gap_before(last) if self._begins_line(last) else "\n" + spelling.INDENT
            self._insert(end_of_line, line_break + f",{line_break}".join(brackets.appended) + trailing_comma)

    def _add(self, table: TableOutline, name: str, value: Any, braces: _Brackets | None) -> None:
        if table is self._top and spelling.has_header(value):
            self._new_sections.append(spelling.sections(name, value))
            return
        entry = f"{_dotted(*table.prefix, name)} = {spelling.spread(value)}"
        if braces:
            braces.appended.append(entry)
            return
        above = table.last.item if table.last else table.header
        assert above
        self._insert(self._text.index("\n", above.end), f"\n{self._indent(above.start)}{entry}")

    def _remove(self, child: Child, braces: _Brackets | None) -> None:
        if isinstance(child, list):
            for table in child:
                self._remove(table, braces)
        elif isinstance(child, TableOutline):
            if child.header:
                self._patch(child.header.start, child.header.end, _HOLE)
            for inner in child.children.values():
                self._remove(inner, braces)
        elif braces:
            braces.removed.add(child.item)
        else:
            self._line_start = self._start_of_line(child.item.start)
            self._erase(child.item)

    def _erase(self, item: Item) -> None:
        self._rescue_comments(item.start, item.end)
        self._patch(item.start, item.end, _HOLE)
        if item.comma != NO_COMMA:
            self._patch(item.comma, item.comma + 1, _HOLE)

    def _rescue_comments(self, start: int, end: int) -> None:
        """Move each comment inside a removed value up to a line of its own."""
        for comment in comments(self._text[start:end]):
            self._insert(self._line_start, f"{comment}\n")

    def _gap_before(self, item: Item) -> str:
        return "\n" + self._indent(item.start) if self._begins_line(item) else " "

    def _begins_line(self, item: Item) -> bool:
        return self._start_of_line(item.start) + len(self._indent(item.start)) == item.start

    def _indent(self, offset: int) -> str:
        match = _INDENT.match(self._text, self._start_of_line(offset))
        return match[0] if match else ""

    def _start_of_line(self, offset: int) -> int:
        return self._text.rfind("\n", 0, offset) + 1

    def _insert(self, offset: int, text: str) -> None:
        self._patch(offset, offset, text)

    def _patch(self, start: int, end: int, text: str) -> None:
        self._patches.append((start, end, text))


def _dotted(*parts: str) -> str:
    return ".".join(map(spelling.key, parts))


def _are_alike(old: Any, new: Any) -> bool:
    """Whether one array is better edited into the other than replaced by it."""
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and any(part in new for part in old)
    return isinstance(old, list) and isinstance(new, list)


def _renamed_keys(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, str]:
    """Find renamed keys: one that goes is renamed if one that comes has its value."""
    comers = {repr(value): name for name, value in new.items() if name not in old}
    goers = {repr(value): name for name, value in old.items() if name not in new}
    return {name: comers[value] for value, name in goers.items() if value in comers}


class ListChange(NamedTuple):
    """One change to a list: at that position an item goes, or `value` comes, or both."""

    position: int
    is_gone: bool
    value: Any = None


def differences(old: Sequence[Any], new: Sequence[Any]) -> Iterator[ListChange]:
    """Yield what an edit has done to a list. difflib is too slow for a million edges."""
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
        yield ListChange(i, goes, new[j] if comes else None)
        i, j = i + goes, j + comes
    yield from (ListChange(position, True) for position in range(i, old_end))
    yield from (ListChange(old_end, False, value) for value in new[j:new_end])


def _hashable(items: Sequence[Any]) -> Sequence[Hashable]:
    return items if all(isinstance(item, Hashable) for item in items[:1]) else list(map(repr, items))


def _common_length(first: Sequence[Hashable], second: Sequence[Hashable]) -> int:
    mismatches = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(mismatches, min(len(first), len(second)))
