"""Parses TOML: its values with tomllib, and its layout, which tomllib does not tell."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.source import Source
from visualizer.formats.text import narrow
from visualizer.i18n import Message

from .spelling import BARE_KEY

# The way to a value: keys, and indexes into arrays.
Route = tuple[str | int, ...]

_STRING = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}'
    r"|'''(?:[^']|'(?!''))*+'{3,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_STRING_OR_COMMENT = re.compile(f"{_STRING}|(#.*)")

_NO_SLIP = rf"""(?:[^TF"'#\x80-\U0010ffff]++|{_STRING}|#.*)++"""
_CURLY_STRING = r"“[^“”\n]*”"
_CAPITAL_BOOLEAN = r"(?<=[= ])(?:True|False|TRUE|FALSE)\b(?! *=)"
_SLIPS = re.compile(rf"{_NO_SLIP}|({_CURLY_STRING})|([^\x00-\x7f]|{_CAPITAL_BOOLEAN})")
_DEPTH = re.compile(rf"{_STRING}|#.*|([\[{{])|([\]}}])|(\.)|([,=\n])")
_PLAIN_NAME = r'"[^"\\\x00-\x1f\x7f]*+"'
_LONG_EDGE_LIST = re.compile(rf"\nedges = \[\n((?: *+\[{_PLAIN_NAME}, {_PLAIN_NAME}\],\n){{1000,}}+)\]")
_STAND_IN = "the edges that were set aside"

_BARE_VALUE = r"""[^\s\[\]{},#"']++(?: [0-9][^\s\[\]{},#]*+)?"""  # a date may hold a space
_NO_BRACKET = rf"""[^\[\]{{}}#"']++|{_STRING}|#.*+"""
_FLAT_ARRAY = rf"\[(?:{_NO_BRACKET})*+\]"
_GAP = re.compile(r"(?:\s++|#.*+)*+")
_KEY = re.compile(rf"""(?:[^=\["']++|{_STRING})++=[ \t]*|""")  # a header has none
_FLAT_VALUE = re.compile(f"{_STRING}|{_BARE_VALUE}")
_UP_TO_BRACKET = re.compile(f"(?:{_NO_BRACKET}|{_FLAT_ARRAY})*+")
_AFTER_VALUE = re.compile(rf"({_GAP.pattern},)?([ \t]*+(?:#.*)?(?=\n))?")


def tidy(text: str) -> str:
    """Return the text with full-width signs, curly quotes and True as TOML wants them. Strings stay."""

    def fix(match: re.Match[str]) -> str:
        if match[1]:
            return f'"{match[1][1:-1]}"'
        return narrow(match[2]).lower() if match[2] else match[0]

    return _SLIPS.sub(fix, text)


def parse(source: Source) -> dict[str, Any]:
    """Parse the text. tomllib takes ten times as long as json over a long list of edges, which both read
    alike.
    """
    if edges := _LONG_EDGE_LIST.search(source.text):
        before, after = source.text[: edges.start(1)], source.text[edges.end(1) :]
        with suppress(PuzzleError):  # the whole text gives the error its true place
            values = _parse(Source(f'{before}"{_STAND_IN}"{after}', source.name, source.options))
            if values.get("edges") == [_STAND_IN]:
                return values | {"edges": json.loads(f"[{edges[1].rstrip().removesuffix(',')}]")}
    return _parse(source)


def _parse(source: Source) -> dict[str, Any]:
    text = tidy(source.text)
    depth = dots = 0
    for match in _DEPTH.finditer(text):
        depth += (match.lastindex == 1) - (match.lastindex == 2)
        dots = 0 if match.lastindex == 4 else dots + (match.lastindex == 3)
        if depth + dots > limits.NESTING:
            raise source.too_deep(match.start())
    try:
        return tomllib.loads(text)
    except ValueError as error:
        cause, _, place = str(error).rpartition(" (at ")
        message = Message(
            "this is not valid TOML ({cause}). Check the quotes, commas and brackets here.",
            cause=cause or place.partition(":")[0],
        )
        if found := re.match(r"line (\d+), column (\d+)", place):
            raise PuzzleError(message, int(found[1]), int(found[2])) from None
        raise source.error_at_end(message) from None


@dataclass(slots=True)
class TomlEntry:
    """A `key = value`, a [header] or an array's item, as it is written. A header's text is its `value`."""

    before: str  # space and comments
    key: str  # with its equals sign
    value: str
    comma: str = ""  # with any space and comments before it
    after: str = ""  # the rest of the line, if that is only space and a comment
    offset: int = 0  # of the value, in the file
    index: int = 0  # among the entries of its file, array or inline table
    route: Route = ()  # from the top of that file, array or table
    section: Route = ()  # the route of the last header

    @property
    def is_header(self) -> bool:
        return self.route == self.section

    @property
    def is_array(self) -> bool:
        return self.value[0] == "[" and not self.is_header

    def __str__(self) -> str:
        return self.before + self.key + self.value + self.comma + self.after


def entries_of(text: str, is_array: bool = False, offset: int = 0) -> Iterator[TomlEntry]:
    """Cut up a valid TOML file, or the inside of an array or an inline table, which begins at `offset`.

    The last entry has no value and no route. It holds the space and the comments at the end.

    >>> [entry.route for entry in entries_of("a.b = 1\\n[[c]]\\nd = 2")]
    [('a', 'b'), ('c', 0), ('c', 0, 'd'), ()]
    """
    at, section, tables_seen = 0, Route(), Counter[Route]()
    for index in count():
        start = _match(_GAP, text, at).end()
        if start == len(text):
            yield TomlEntry(text[at:], "", "")
            return
        key = "" if is_array else _match(_KEY, text, start)[0]
        value_start = start + len(key)
        value = text[value_start : _value_end(text, value_start)]
        if is_array:
            route: Route = (index,)
        elif key:
            route = section + _key_parts(key)
        else:
            route = section = _header_route(value, tables_seen)
        rest = _match(_AFTER_VALUE, text, value_start + len(value))
        comma, after = rest.groups("")
        yield TomlEntry(text[at:start], key, value, comma, after, offset + value_start, index, route, section)
        at = rest.end()


def entries_inside(entry: TomlEntry) -> Iterator[TomlEntry]:
    """Cut up the entry's value, if it is an array or an inline table."""
    if entry.value[0] in "[{":
        yield from entries_of(entry.value[1:-1], entry.is_array, entry.offset + 1)


def offset_of(text: str, route: Route) -> int:
    """Return the offset of that value in valid TOML, or else of the nearest value that holds it."""
    entries: Iterable[TomlEntry] = entries_of(tidy(text))
    offset = depth = 0
    for step in route:
        deeper = (entry for entry in entries if len(entry.route) > depth)
        found = [entry for entry in deeper if str(entry.route[depth]).lower() == str(step).lower()]
        if not found:
            break
        entries = [entry for entry in found if entry.route[depth] == step] or found  # the exact case wins
        first, depth = entries[0], depth + 1
        offset = first.offset
        if len(first.route) == depth and not first.is_header:
            entries, depth = entries_inside(first), 0
    return offset


def comments(text: str) -> list[str]:
    return [comment for comment in _STRING_OR_COMMENT.findall(text) if comment] if "#" in text else []


def _header_route(header: str, tables_seen: Counter[Route]) -> Route:
    """Return the route of a header's table. `tables_seen` counts the tables of each [[array]]."""
    *parents, name = _key_parts(header)
    route = Route()
    for parent in parents:
        route += (parent,)
        if route in tables_seen:
            route += (tables_seen[route] - 1,)
    route += (name,)
    if header.startswith("[["):
        tables_seen[route] += 1
        route += (tables_seen[route] - 1,)
    return route


def _key_parts(key: str) -> Route:
    key = key.strip("[]= \t")
    if BARE_KEY.fullmatch(key):
        return (key,)
    parts, value = [], tomllib.loads(f"{key}=0")
    while isinstance(value, dict):
        name, value = value.popitem()
        parts.append(name)
    return tuple(parts)


def _value_end(text: str, start: int) -> int:
    if text[start] not in "[{":
        return _match(_FLAT_VALUE, text, start).end()
    depth, at = 1, start + 1
    while depth:
        at = _match(_UP_TO_BRACKET, text, at).end()
        depth += 1 if text[at] in "[{" else -1
        at += 1
    return at


def _match(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str]:
    match = pattern.match(text, start)
    assert match
    return match
