"""Parses the values in JSON, or in a literal of Python, C or their kin. Nothing is run."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from visualizer import limits
from visualizer.formats.checks import check_counts
from visualizer.formats.source import Source
from visualizer.formats.text import narrow, quoted
from visualizer.i18n import Message


class Word(str):
    """A number or a bare word, as it was written. A plain str stood in quotes, and JSON gives ints too."""

    __slots__ = ()


class _PlacedList(list["Value"]):
    """A list, a tuple or a set that knows its place in the text."""

    __slots__ = ("offset",)
    offset: int


class _Fields(dict[str, "Value"]):
    __slots__ = ("offset",)
    offset: int


Value = str | int | bool | list["Value"] | dict[str, "Value"] | None

_TOKEN = re.compile(
    r"""(?:[\s\u200b\ufeff]+|(?:\#|//|```).*|/\*(?s:.*?)(?:\*/|\Z)
      | (?:new\b[\w\ <>]*+(?:\[[\w,\ ]*\]\ *)*+(?:\(\))? | (?:\[\d*\]){1,3}[a-z]\w+)(?=\s*\{) | vec!  # a type
    )*+(?:
        (?P<numbers>\[[0-9]+(?:,\ ?[0-9]+){0,2000}+\] | \([0-9]+(?:,\ ?[0-9]+){0,2000}+\)
                  | \[\ *+[0-9][0-9.]*+(?:\ ++[0-9][0-9.]*+){1,2000}+\ *+\])
      | (?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|“[^“”\n]*+”|‘[^‘’\n]*+’)
      | (?P<word>[-+]?[\w.]+(?:(?<=\d[eE])[-+]\d+)?)
      | (?P<sign>\S)
      | (?P<end>\Z))""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|U000[0-9a-fA-F]{5}|.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
CLOSERS = {"[": "]", "(": ")", "{": "}"}
# Calls that only wrap a literal, which is taken as it stands.
_WRAPPER = r"(frozen)?set|list|tuple|(default|Ordered)?[Dd]ict|array|matrix|float|(Di)?Graph"
_NOTHING = ("None", "null", "nil")


def json_value(source: Source, checks_keys: bool) -> Value:
    """Return the text's value if it is JSON, which is read quickly but has no places for errors."""
    # A hook in Python also lets the window's thread run meanwhile.
    hook: dict[str, Any] = (
        {"object_pairs_hook": _distinct_fields} if checks_keys else {"object_hook": lambda x: x}
    )
    try:
        value: Value = json.loads(
            source.text, parse_int=cache(int), parse_float=Word, parse_constant=Word, **hook
        )
    except (ValueError, RecursionError):
        return None
    return value


def _distinct_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("a key is given twice")
    return fields


class Parser:
    """Reads what JSON forbids too: tuples, sets, bare words, comments, a last comma, and numpy's output."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._word = cache(Word)  # one object for each number saves most of a large file's memory
        self.seek(0)

    def seek(self, offset: int) -> None:
        self._tokens = _TOKEN.finditer(self.source.text, offset)
        self.advance()

    def advance(self) -> None:
        """Move to the next token, which has a `kind`, a `text` and an `offset`."""
        match = next(self._tokens, None)
        if match is None or match.lastgroup in (None, "end"):
            self.kind, self.text, self.offset = "end", "", len(self.source.text.rstrip())
            return
        group = match.lastgroup or ""
        self.kind, self.offset = group, match.start(group)
        self.text = match[group] if group == "string" else narrow(match[group])

    def value(self, depth: int = 0) -> Value:
        kind, text, offset = self.kind, self.text, self.offset
        if depth >= limits.NESTING and (kind == "numbers" or text in CLOSERS):
            raise self.source.too_deep(offset)
        if kind == "end" or (kind == "sign" and text not in CLOSERS):
            message = Message("a name, a number or a list belongs here. Check the quotes and commas.")
            raise self.source.error(message, offset)
        self.advance()
        if kind == "numbers":
            return placed(list(map(self._word, text[1:-1].replace(",", " ").split())), offset)
        if kind == "string":
            return _unescaped(text[1:-1])
        if kind == "sign":
            return self._container(text, offset, depth + 1)
        is_call = self.text[:1] == "(" and self.offset == offset + len(text)
        return self._wrapped(text, offset, depth) if is_call else self._word(text)

    def _wrapped(self, function: str, offset: int, depth: int) -> Value:
        if not re.fullmatch(_WRAPPER, function.rpartition(".")[2]):
            message = Message(
                "{name} is code, and a file is never run. Write out its value.", name=quoted(function)
            )
            raise self.source.error(message, offset)
        arguments = self.value(depth)
        return arguments[-1] if isinstance(arguments, list) and arguments else arguments

    def _container(self, opener: str, offset: int, depth: int) -> Value:
        closer, items, fields = CLOSERS[opener], _PlacedList(), _Fields()
        items.offset = fields.offset = offset
        while self.text != closer:
            if self.kind == "end":
                raise self.source.unclosed(opener, closer, offset)
            start = self.offset
            item = self.value(depth)
            if opener == "{" and not items and (fields or self.text == ":"):
                self._add_field(fields, item, start, depth)
            else:
                items.append(item)
            if len(items) + len(fields) > limits.EDGES:
                check_counts(0, limits.EDGES + 1, *self.source.place(start))
            self._skip_comma(closer)
        self.advance()
        return fields if opener == "{" and not items else items

    def _skip_comma(self, closer: str) -> None:
        # numpy prints a table with no commas, in its rows or between them.
        is_numpy_row = self.kind == "numbers" and "," not in self.text and " " in self.text
        if self.text == ",":
            self.advance()
        elif self.text != closer and self.kind != "end" and not is_numpy_row:
            message = Message("a comma or a {closer} belongs here. Add one.", closer=closer)
            raise self.source.error(message, self.offset)

    def _add_field(self, fields: _Fields, key: Value, offset: int, depth: int) -> None:
        if self.text != ":":
            raise self.source.error(Message("a colon belongs here. Add one."), self.offset)
        self.advance()
        name = name_of(key)
        if name is None or name in fields:
            message = Message("this key is given twice, or is no name. Give each key once.")
            raise self.source.error(message, offset)
        fields[name] = self.value(depth)


def _unescaped(text: str) -> str:
    def meaning(escape: re.Match[str]) -> str:
        letter, code = escape[1][0], escape[1][1:]
        return chr(int(code, 16)) if code else _ESCAPED.get(letter, letter)

    if "\\" not in text:
        return text
    # JSON writes a character beyond the first 65,536 as two halves.
    return _ESCAPE.sub(meaning, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def placed(values: list[Value], offset: int) -> list[Value]:
    items = _PlacedList(values)
    items.offset = offset
    return items


def offset_of(value: object, default: int = 0) -> int:
    return getattr(value, "offset", default)


def is_container(value: Value) -> bool:
    return isinstance(value, list | dict)


def name_of(value: Value) -> str | None:
    """Return the value as a vertex's name. A tuple names a vertex too.

    >>> name_of([Word("0"), Word("1")]), name_of(Word("None")), name_of("None")
    ('0,1', None, 'None')
    """
    if isinstance(value, str):
        return None if isinstance(value, Word) and value in _NOTHING else str(value)
    if isinstance(value, list) and value and not any(map(is_container, value)):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, int) else None


def first_of(fields: Mapping[str, Value], *keys: str) -> Value:
    return next((fields[key] for key in keys if key in fields), None)


def is_true(value: Value) -> bool:
    return not is_container(value) and str(value).lower() in ("true", "1")
