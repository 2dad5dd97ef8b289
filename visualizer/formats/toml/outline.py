"""Finds the offset of each key and value in a valid TOML text, which tomllib does not tell."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

STRING = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}'
    r"|'''(?:[^']|'(?!''))*+'{3,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_GAP = r"(?:\s++|#.*+)*+"
_BARE_VALUE = r"""[^\s\[\]{},#"']++(?: [0-9][^\s\[\]{},#]*+)?"""  # a date may hold a space
_NO_BRACKET = rf"""[^\[\]{{}}#"']++|{STRING}|#.*+"""
_FLAT_ARRAY = rf"\[(?:{_NO_BRACKET})*+\]"
_KEY_TEXT = rf"""(?:[^=\]"'\n]++|{STRING})++"""

_SKIP_GAP = re.compile(_GAP)
_FLAT_VALUE = re.compile(f"{STRING}|{_FLAT_ARRAY}|{_BARE_VALUE}")
_UP_TO_BRACKET = re.compile(f"(?:{_NO_BRACKET}|{_FLAT_ARRAY})*+")
_RUN_LENGTH = 32
_RUN_OF_ITEMS = re.compile(f"(?:{_GAP}(?>{_FLAT_VALUE.pattern}){_GAP},){{{_RUN_LENGTH}}}+")
_SEPARATOR = re.compile(f"{_GAP}(,)?")
_KEY = re.compile(rf"({_KEY_TEXT})=[ \t]*")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_HEADER = re.compile(rf"\[(\[)?({_KEY_TEXT})\]\]?")
_STRING_OR_COMMENT = re.compile(f"{STRING}|(#.*)")

NO_COMMA = -1


class Item(NamedTuple):
    """The offsets of an array's value, or of a `key = value`, and of the comma that follows it."""

    start: int
    end: int
    comma: int = NO_COMMA


class KeyValue(NamedTuple):
    """A `key = value`. `prefix` is what stands before the last part of a dotted key."""

    item: Item
    value_start: int
    prefix: tuple[str, ...]


@dataclass
class TableOutline:
    """A table, be it under a header, in braces, or made of dotted keys."""

    children: dict[str, "Child"] = field(default_factory=dict)
    header: Item | None = None
    last: KeyValue | None = None  # the last entry that was written into it, or into a dotted table in it
    prefix: tuple[str, ...] = ()  # what a further dotted key must begin with

    def subtable(self, name: str, prefix: tuple[str, ...] = ()) -> "TableOutline":
        child = self.children.setdefault(name, TableOutline(prefix=prefix))
        table = child[-1] if isinstance(child, list) else child
        assert isinstance(table, TableOutline)
        return table


# A list is an array of tables, each under its [[header]].
Child = KeyValue | TableOutline | list[TableOutline]


def outline(text: str) -> TableOutline:
    top = section = TableOutline()
    at = _after(_SKIP_GAP, text, 0)
    while at < len(text):
        if header := _HEADER.match(text, at):
            section = _open_section(top, header)
            end = header.end()
        else:
            end = _add_entry(section, text, at, in_braces=False).end
        at = _after(_SKIP_GAP, text, end)
    return top


def inline_table(text: str, start: int) -> tuple[TableOutline, list[Item]]:
    """Return the table whose brace opens at `start`, and its entries in order."""
    table, items = TableOutline(), list[Item]()
    at = _after(_SKIP_GAP, text, start + 1)
    while text[at] != "}":
        items.append(_add_entry(table, text, at, in_braces=True))
        at = _after(_SKIP_GAP, text, max(items[-1].end, items[-1].comma + 1))
    return table, items


class ArrayItems(Sequence[Item]):
    """The items of an array. An edit needs few of a million edges, so runs of them are skipped at once."""

    def __init__(self, text: str, start: int) -> None:
        """The array's bracket opens at `start`."""
        self._text = text
        self._run_starts = [start + 1]
        while run := _RUN_OF_ITEMS.match(text, self._run_starts[-1]):
            self._run_starts.append(run.end())
        self._last_items = list(array_items(text, self._run_starts.pop() - 1))
        self._runs: dict[int, list[Item]] = {}

    def __len__(self) -> int:
        return len(self._run_starts) * _RUN_LENGTH + len(self._last_items)

    def __getitem__(self, index: Any) -> Any:
        run, place = divmod(range(len(self))[index], _RUN_LENGTH)
        if run >= len(self._run_starts):
            return self._last_items[(run - len(self._run_starts)) * _RUN_LENGTH + place]
        if run not in self._runs:
            self._runs[run] = list(islice(array_items(self._text, self._run_starts[run] - 1), _RUN_LENGTH))
        return self._runs[run][place]


def array_items(text: str, start: int) -> Iterator[Item]:
    """Yield the items that follow the bracket or the comma at `start`."""
    at = _after(_SKIP_GAP, text, start + 1)
    while text[at] != "]":
        item = _with_comma(text, at, _value_end(text, at))
        yield item
        at = _after(_SKIP_GAP, text, max(item.end, item.comma + 1))


def comments(text: str) -> list[str]:
    return [comment for comment in _STRING_OR_COMMENT.findall(text) if comment] if "#" in text else []


def _open_section(top: TableOutline, header: re.Match[str]) -> TableOutline:
    *parents, name = _key_parts(header[2])
    parent = top
    for part in parents:
        parent = parent.subtable(part)
    if header[1]:
        tables = parent.children.setdefault(name, [])
        assert isinstance(tables, list)
        tables.append(TableOutline())
    section = parent.subtable(name)
    section.header = Item(*header.span())
    return section


def _add_entry(table: TableOutline, text: str, start: int, in_braces: bool) -> Item:
    key = _KEY.match(text, start)
    assert key
    *prefix, name = _key_parts(key[1])
    end = _value_end(text, key.end())
    item = _with_comma(text, start, end) if in_braces else Item(start, end)
    entry = table.last = KeyValue(item, key.end(), tuple(prefix))
    for depth, part in enumerate(prefix, 1):
        table = table.subtable(part, entry.prefix[:depth])
        table.last = entry
    table.children[name] = entry
    return item


def _key_parts(key: str) -> list[str]:
    if _BARE_KEY.fullmatch(key.strip()):
        return [key.strip()]
    parts, value = [], tomllib.loads(f"{key}=0")
    while isinstance(value, dict):
        name, value = value.popitem()
        parts.append(name)
    return parts


def _value_end(text: str, start: int) -> int:
    if text[start] not in "[{":
        return _after(_FLAT_VALUE, text, start)
    depth, at = 1, start + 1
    while depth:
        at = _after(_UP_TO_BRACKET, text, at)
        depth += 1 if text[at] in "[{" else -1
        at += 1
    return at


def _with_comma(text: str, start: int, end: int) -> Item:
    separator = _SEPARATOR.match(text, end)
    assert separator
    return Item(start, end, separator.start(1))


def _after(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    assert match
    return match.end()
