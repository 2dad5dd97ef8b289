"""Parsing JSON, and the literals of Python and its kin, into values that know their place. Nothing is run."""

import re
from collections.abc import Iterator, Mapping

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.builder import check_counts
from visualizer.formats.source import Source, narrow, quoted
from visualizer.i18n import Message


class Text(str):
    """A string that stood in quotes. A number or a bare word is a plain str."""

    __slots__ = ()


class Items(list["Value"]):
    """A list, a tuple or a set."""

    __slots__ = ("offset",)
    offset: int


class Fields(dict[str, "Value"]):
    __slots__ = ("offset",)
    offset: int


Value = str | Items | Fields

_TOKEN = re.compile(
    r"""(?:[\s\u200b\ufeff]+|(?:\#|//|```).*|/\*(?s:.*?)(?:\*/|\Z))*+(?:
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
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
# Calls that only wrap a literal, which is taken as it stands.
_WRAPPERS = (
    "set",
    "frozenset",
    "list",
    "tuple",
    "dict",
    "defaultdict",
    "OrderedDict",
    "array",
    "matrix",
    "float",
    "Graph",
    "DiGraph",
)
# Calls on a line of their own, and the name that their argument then goes by.
_CALLS = {"array": "array", "add_edges_from": "edges"}
NOTHING = ("None", "null", "nil")


class Parser:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.skipped: list[int] = []  # the offsets of code that is no literal
        self.errors: list[tuple[str, PuzzleError]] = []
        self.wrappers: set[str] = set()
        self._tokens = _TOKEN.finditer(source.text)
        self._advance()

    def _advance(self) -> None:
        match = next(self._tokens, None)
        if match is None or match.lastgroup in (None, "end"):
            self.kind, self.text, self.offset = "end", "", len(self.source.text.rstrip())
            return
        self.kind = match.lastgroup or ""
        self.text, self.offset = match[self.kind], match.start(self.kind)
        if self.kind != "string":
            self.text = narrow(self.text)

    def bindings(self) -> Iterator[tuple[str, Value, int]]:
        """Each `name = value` at the top level, and each bare value under the name "", with its offset."""
        name, start, depth, annotated = "", None, 0, False
        previous = 0
        while self.kind != "end":
            if start is not None and "\n" in self.source.text[previous : self.offset]:
                if name.lower() not in ("input", "输入"):
                    self.skipped.append(start)
                name, start, depth, annotated = "", None, 0, False
            previous = self.offset
            labelled = name.lower() in ("input", "输入") and self.text == ":"
            if self.text == "(" and name in _CALLS and not depth:
                name = _CALLS[name]
                self._advance()
                offset = self.offset
                yield name, self.value(), offset
                if self.text == ")":
                    self._advance()
                name, start, annotated = "", None, False
                continue
            if self.text == "=" or (start is None and self.text[0] in _CLOSERS):
                if self.text == "=":
                    self._advance()
                offset = self.offset
                try:
                    yield name, self.value(), offset
                except PuzzleError as error:
                    if (
                        not name
                        or self.source.text[offset : offset + 1] in _CLOSERS
                        or len(self.errors) > 100
                    ):
                        self.errors.append((name, error))
                        return
                    self.errors.append((name, error))
                    name, start, previous = "", offset, offset
                    continue
                name, start, depth, annotated = "", None, 0, False
                continue
            if labelled:
                name, start = "", None
            elif start is not None or self.text not in (",", ";"):
                start = self.offset if start is None else start
                depth += (self.text in _CLOSERS) - (self.text in _CLOSERS.values())
                annotated = annotated or self.text == ":"
                if self.kind == "word" and not depth and not annotated:
                    name = self.text.rpartition(".")[2]
                elif self.kind == "string":
                    name = "?"  # as in graph["a"] = […], which changes a graph and is not one
            self._advance()
        if start is not None:
            self.skipped.append(start)

    def value(self, depth: int = 0) -> Value:
        kind, text, offset = self.kind, self.text, self.offset
        if depth >= limits.NESTING and (kind == "numbers" or text in _CLOSERS):
            raise self.source.too_deep(offset)
        if kind == "end" or (kind == "sign" and text not in _CLOSERS):
            message = Message("a name, a number or a list belongs here. Check the quotes and commas.")
            raise self.source.error(message, offset)
        self._advance()
        if kind == "numbers":
            items = Items(text[1:-1].replace(",", " ").split())
            items.offset = offset
            return items
        if kind == "string":
            return Text(_unescaped(text[1:-1]))
        if kind == "sign":
            return self._container(text, offset, depth + 1)
        if self.text[:1] != "(" or self.offset != offset + len(text):
            return text
        if (called := text.rpartition(".")[2]) not in _WRAPPERS:
            message = Message(
                "{name} is code, and a file is never run. Write out its value.", name=quoted(text)
            )
            raise self.source.error(message, offset)
        self.wrappers.add(called)
        arguments = self.value(depth)
        return arguments[-1] if isinstance(arguments, Items) and arguments else arguments

    def _container(self, opener: str, offset: int, depth: int) -> Value:
        closer, items, fields = _CLOSERS[opener], Items(), Fields()
        items.offset = fields.offset = offset
        while self.text != closer:
            if self.kind == "end":
                raise self.source.unclosed(opener, closer, offset)
            start, item = self.offset, self.value(depth)
            if opener == "{" and not items and (fields or self.text == ":"):
                if self.text != ":":
                    raise self.source.error(Message("a colon belongs here. Add one."), self.offset)
                self._advance()
                self._add_field(fields, item, self.value(depth), start)
            else:
                items.append(item)
            if len(items) + len(fields) > limits.EDGES:
                check_counts(0, limits.EDGES + 1, *self.source.place(start))
            if self.text == ",":
                self._advance()
            elif self.text != closer and self.kind != "end" and not self._is_bare_row():
                message = Message("a comma or a {closer} belongs here. Add one.", closer=closer)
                raise self.source.error(message, self.offset)
        self._advance()
        return fields if opener == "{" and not items else items

    def _is_bare_row(self) -> bool:
        """numpy prints a table with no commas, in its rows or between them."""
        return self.kind == "numbers" and "," not in self.text and " " in self.text

    def _add_field(self, fields: Fields, key: Value, value: Value, offset: int) -> None:
        name = name_of(key)
        if name is None or name in fields:
            message = Message("this key is given twice, or is no name. Give each key once.")
            raise self.source.error(message, offset)
        fields[name] = value


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    text = _ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if m[1][1:] else _ESCAPED.get(m[1], m[1]), text)
    # JSON writes a character beyond the first 65,536 as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def name_of(value: Value | None) -> str | None:
    """The value as a vertex's name. A tuple such as (0, 1) names a vertex too."""
    if isinstance(value, Items) and value and all(isinstance(part, str) for part in value):
        return ",".join(map(str, value))
    if not isinstance(value, str) or (value in NOTHING and not isinstance(value, Text)):
        return None
    return str(value)


def first_of(fields: Mapping[str, Value], *keys: str) -> Value | None:
    return next((fields[key] for key in keys if key in fields), None)


def is_true(value: Value | None) -> bool:
    return isinstance(value, str) and value.lower() in ("true", "1")
