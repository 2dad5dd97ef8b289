"""Writes Python values as TOML text. A tuple is a short array that stays on one line, such as an edge."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from visualizer import limits
from visualizer.formats.text import composed

Values = dict[str, Any]
# An old value that equals no new one, so that its key is written anew or removed.
STALE = object()

INDENT = "    "
_LONGEST_LINE = 100
BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_CONTROL_CODES = (*range(0x20), *range(0x7F, 0xA0))
_ESCAPES = {code: f"\\u{code:04X}" for code in _CONTROL_CODES}
_ESCAPES |= {ord("\\"): "\\\\", ord('"'): '\\"', ord("\n"): "\\n", ord("\t"): "\\t"}


class Drawing(str):
    """Rows of a grid, which are written one below the other."""


class TomlSection(dict[str, Any]):
    """A table that is written under a header of its own."""


def document(values: Values) -> str:
    """Return a whole file: the plain keys, and then the tables."""
    lines = [f"{pair(name, value)}\n" for name, value in values.items() if not has_header(value)]
    tables = [sections(name, value) for name, value in values.items() if has_header(value)]
    return "".join(lines + tables)


def has_header(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, TomlSection)


def sections(name: str, value: TomlSection | list[TomlSection]) -> str:
    if isinstance(value, TomlSection):
        return _section(f"[{key(name)}]", value)
    return "".join(_section(f"[[{key(name)}]]", table) for table in value)


def _section(header: str, table: TomlSection) -> str:
    lines = ["", header, *(pair(name, value) for name, value in table.items())]
    return "\n".join(lines) + "\n"


def pair(name: str, value: Any) -> str:
    return f"{key(name)} = {spread(value)}"


def spread(value: Any) -> str:
    """Return the value, on several lines if it is a drawing or a long list."""
    if isinstance(value, Drawing):
        return f'"""\n{value}"""'
    if not isinstance(value, list):
        return inline(value)
    items = [inline(item) for item in value]
    one_line = f"[{', '.join(items[:_LONGEST_LINE])}]"
    if len(one_line) <= _LONGEST_LINE:
        return one_line
    return f"[\n{INDENT}" + f",\n{INDENT}".join(items) + ",\n]"


def inline(value: Any) -> str:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, (list, tuple)):
        return f"[{', '.join([inline(item) for item in value])}]"
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key(name)} = {inline(item)}" for name, item in value.items()) + " }"
    return str(value).lower()


def key(name: str) -> str:
    return name if BARE_KEY.fullmatch(name) else _string(name)


@lru_cache(maxsize=limits.VERTICES)  # a large graph names each vertex many times
def _string(text: str) -> str:
    if not text.isprintable() or '"' in text or "\\" in text:
        text = text.translate(_ESCAPES)
    if composed(text) != text:  # reading joins a loose accent to its letter, unless it is an escape
        text = "".join(char if char.isascii() else f"\\U{ord(char):08X}" for char in text)
    return f'"{text}"'
