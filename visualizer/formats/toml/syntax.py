"""Parses TOML with tomllib, and also forgives a keyboard's slips, limits depth and finds a value's place."""

import json
import re
import tomllib
from contextlib import suppress
from itertools import islice
from typing import Any

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.source import Source
from visualizer.formats.text import narrow
from visualizer.i18n import Message

from .outline import STRING, Child, KeyValue, TableOutline, array_items, inline_table, outline

# The way to a value: keys, and indexes into arrays.
Route = tuple[str | int, ...]

_NO_SLIP = rf"""(?:[^TF"'#\x80-\U0010ffff]++|{STRING}|#.*)++"""
_CURLY_STRING = r"“[^“”\n]*”"
_CAPITAL_BOOLEAN = r"(?<=[= ])(?:True|False|TRUE|FALSE)\b(?! *=)"
_SLIPS = re.compile(rf"{_NO_SLIP}|({_CURLY_STRING})|([^\x00-\x7f]|{_CAPITAL_BOOLEAN})")
_DEPTH = re.compile(rf"{STRING}|#.*|([\[{{])|([\]}}])|(\.)|([,=\n])")
_PLAIN_NAME = r'"[^"\\\x00-\x1f\x7f]*+"'
_LONG_EDGE_LIST = re.compile(rf"\nedges = \[\n((?: *+\[{_PLAIN_NAME}, {_PLAIN_NAME}\],\n){{1000,}}+)\]")
_STAND_IN = "the edges that were set aside"


def tidy(text: str) -> str:
    """Return the text with full-width signs, curly quotes and True as TOML wants them, outside its
    strings.
    """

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


def offset_of(text: str, route: Route) -> int:
    """Return the offset of that value in valid TOML, or else of the nearest value that holds it."""
    text = tidy(text)
    found: Child | int = outline(text)
    offset = 0
    for step in route:
        inner = _step_into(text, found, step)
        if inner is None:
            break
        found, offset = inner, _start(inner)
    return offset


def _step_into(text: str, outer: Child | int, step: str | int) -> Child | int | None:
    """A table's child or an array's item. A number stands for the value at that offset."""
    if isinstance(outer, KeyValue):
        outer = outer.value_start
    if isinstance(outer, int) and text[outer] == "{":
        outer = inline_table(text, outer)[0]
    if isinstance(outer, TableOutline) and isinstance(step, str):
        in_any_case = (child for key, child in outer.children.items() if key.lower() == step.lower())
        return outer.children.get(step) or next(in_any_case, None)
    if isinstance(outer, list) and isinstance(step, int):
        return outer[step]
    if isinstance(outer, int) and isinstance(step, int) and text[outer] == "[":
        return next((item.start for item in islice(array_items(text, outer), step, None)), None)
    return None


def _start(found: Child | int) -> int:
    if isinstance(found, list):
        return _start(found[0])
    if isinstance(found, TableOutline):
        return found.header.start if found.header else _start(next(iter(found.children.values())))
    return found.value_start if isinstance(found, KeyValue) else found
