"""Source code as rows of coloured words, wrapped to a number of columns."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple
from unicodedata import east_asian_width

from visualizer.teaching.listing import PSEUDO

Role = Literal["plain", "keyword", "literal", "comment"]

_HANGING_INDENT = 2
_FEWEST_COLUMNS = 12
_WIDE_INDENT = 4


class Row(NamedTuple):
    """The characters `start` to `end` of a line."""

    line: int
    start: int
    end: int
    indent: int
    tokens: tuple[tuple[str, Role], ...]
    is_first: bool
    is_last: bool


@lru_cache(maxsize=16)
def longest_line(source: str) -> int:
    """In columns, with the narrowest indentation that `rows_of` would use."""
    lines = source.split("\n")
    return _longest(lines, _indent_divisor(lines))


@lru_cache(maxsize=16)
def rows_of(source: str, language: str, columns: int) -> tuple[Row, ...]:
    """Indentation is halved before any line is wrapped."""
    lines = source.split("\n")
    columns = max(columns, _FEWEST_COLUMNS)
    divisor = _indent_divisor(lines) if _longest(lines, 1) > columns else 1
    roles, rows, place = roles_of(source, language), [], 0
    for number, line in enumerate(lines, 1):
        for start, end, indent in _wrapped(line, indent_of(line) // divisor, columns):
            tokens = _tokens(line[start:end], roles[place + start : place + end])
            rows.append(Row(number, start, end, indent, tokens, start == indent_of(line), end == len(line)))
        place += len(line) + 1
    return tuple(rows)


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _indent_divisor(lines: list[str]) -> int:
    indents = [indent_of(line) for line in lines if line.strip() and indent_of(line)]
    return 2 if min(indents, default=0) >= _WIDE_INDENT else 1


def _longest(lines: list[str], divisor: int) -> int:
    return max(indent_of(line) // divisor + sum(map(_columns, line.strip())) for line in lines)


def _columns(char: str) -> int:
    return 2 if east_asian_width(char) in "WF" else 1


def _wrapped(line: str, indent: int, columns: int) -> Iterator[tuple[int, int, int]]:
    """The start, end and indentation of each row. A row ends after a space if it can."""
    indent = min(indent, columns // 2)
    start = end = indent_of(line)
    row_indent = used = indent
    while end < len(line):
        used += _columns(line[end])
        end += 1
        if used > columns and line[end - 1] != " ":
            end = line.rfind(" ", start, end) + 1 or end - 1
            yield start, end, row_indent
            start = end
            row_indent = used = indent + _HANGING_INDENT
    yield start, end, row_indent


def _tokens(text: str, roles: list[Role]) -> tuple[tuple[str, Role], ...]:
    runs = groupby(zip(text, roles, strict=True), key=lambda pair: pair[1])
    return tuple(("".join(char for char, _ in run), role) for role, run in runs)


@lru_cache(maxsize=16)
def roles_of(source: str, language: str) -> list[Role]:
    """The role of each character."""
    roles: list[Role] = ["plain"] * len(source)
    if language == PSEUDO:
        return roles
    from pygments import token  # here, so that the window opens sooner
    from pygments.lexers import get_lexer_by_name

    families: dict[Role, tuple[Any, ...]] = {
        "keyword": (token.Keyword, token.Operator.Word, token.Comment.Preproc),
        "literal": (token.Literal, token.Comment.PreprocFile),
        "comment": (token.Comment,),
    }
    for start, kind, text in get_lexer_by_name(language).get_tokens_unprocessed(source + "\n"):
        for role, parents in families.items():
            if any(token.is_token_subtype(kind, parent) for parent in parents):
                roles[start : start + len(text)] = [role] * len(text)
                break
    return roles
