"""Splits a line into cells, and finds what separates them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.formats.source import Line
from visualizer.formats.text import is_count, narrow
from visualizer.i18n import Message

DELIMITERS = ("\t", ";", ",", "|")
SPACE, COLON, ARROW, HYPHEN = " ", ":", "->", "-"
_WIDE_FORMS = {",": "，、", ";": "；", "|": "｜"}

_QUOTES = r'"(?:[^"]|"")*+"|“[^“”]*+”'
_QUOTED = re.compile(rf"(?<!\w)(?:{_QUOTES}|'[^']*'(?!\w))")
_WORD = re.compile(rf"(?:{_QUOTES}|'[^']*')(?!\S)|\{{.*\}}|\S+")
_REMARK = re.compile(rf"{_QUOTES}|(\s(?:#|//)\s)")
_ARROW = r"[<＜]?[-－=]{1,3}[>＞]|[<＜][-－]{1,3}|[-－]{2,3}|—{1,2}|[→←↔⟶⇒]"
_LINKS = {ARROW: rf"{_QUOTES}|({_ARROW}|(?<=\s)[-－–](?=\s))", HYPHEN: rf"{_QUOTES}|([-－–])"}

# Each separator, with what most lines look like if it is the one, and what they must not look like.
_SIGNS = [
    (
        COLON,
        r"^[^:,;\t>]+(:\s|:$|:[^:/]*$)",
        r"^[^\s:]+:[^\s:]+[,;\t]\s*[^\s\d].*:|^\S+ ?--? ?\S+ ?: ?[\d.]+$",
    ),
    (ARROW, rf"^[^,;]*({_ARROW})", r"^[^,;\t>]*[^\s-]--[^\s>-][^>]*[,;\t] ?[^\s\d]"),  # not `a--b,c`
    (ARROW, r"^[^,;\t]*[^\s,;] [-–] [^\s,;][^,;\t]*([,;\t] ?[\d.]*)?$", r"\d [-–] .* "),  # not a matrix
    (HYPHEN, r"^[^\s,;-]+[-–][^\s,;-]+[ ,:\t]+[\d.]+$", r"^\S+[eE]-"),  # `a-b 5`, and not `1e-3 5`
    (SPACE, r"^[-+.\deE \t]*\d [-+.\deE \t]*$", r"\d-"),  # numbers, with spaces and tabs mixed
]


class Row(NamedTuple):
    line: Line
    cells: list[str]

    def error(self, message: Message, cell: int = 0) -> PuzzleError:
        """Return an error at that cell, or after the row if it has too few."""
        if cell >= len(self.cells):
            return self.line.error_after(message)
        start = end = 0
        for text in self.cells[: cell + 1]:
            start = max(self.line.text.find(text, end), end)
            end = start + len(text)
        return PuzzleError(message, self.line.number, min(start, len(self.line.text)) + 1)

    def counts(self) -> list[int]:
        return list(map(int, self.cells)) if all(map(is_count, self.cells)) else []


def cells_in(rows: Iterable[Row]) -> list[str]:
    return [cell for row in rows for cell in row.cells]


def unquoted(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”"):
        return cell[1:-1].replace('""', '"').strip()
    return cell


def without_remark(text: str) -> str:
    marks = _REMARK.finditer(text) if "#" in text or "//" in text else ()
    return text[: next((mark.start() for mark in marks if mark[1]), None)]


def split(text: str, separator: str) -> list[str]:
    """Return the cells of a line, without their quotes and without the empty ones at the end.

    >>> split('a,"b, c",,', ","), split("a: b c", COLON)
    (['a', 'b, c'], ['a', 'b c'])
    """
    text = without_remark(text).rstrip("" if separator == ";" else " \t;；")
    if separator == SPACE:
        words = _WORD.findall(text) if _QUOTED.search(text) or "{" in text else text.split()
        remark = next((index for index, word in enumerate(words) if index > 1 and word[0] == "#"), None)
        return list(map(unquoted, words[:remark]))
    if separator == COLON:
        masked = narrow(_QUOTED.sub(lambda quote: "_" * len(quote[0]), text)) + ":"
        colon = masked.find(": " if ": " in masked else ":")
        return [unquoted(text[:colon]), *filter(None, [text[colon + 1 :].strip()])]
    if separator in _LINKS:
        return list(map(unquoted, chain_of(text, separator)[::2]))
    cells = _delimited(text, separator)
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _delimited(text: str, mark: str) -> list[str]:
    if '"' in text or "'" in text or "“" in text:
        return [
            unquoted(cell[1]) if cell[1] else cell[2].strip() for cell in _cell_pattern(mark).finditer(text)
        ]
    for wide in "" if text.isascii() else _WIDE_FORMS.get(mark, ""):
        # Beside plain separators, a wide one between two letters is part of a name.
        text = re.sub(rf"(?<![^\W\d]){wide}|{wide}(?![^\W\d])" if mark in text else wide, mark, text)
    return [cell.strip() for cell in text.split(mark)]


@cache
def _cell_pattern(mark: str) -> re.Pattern[str]:
    marks = mark + _WIDE_FORMS.get(mark, "")
    pad = " *+" if mark == "\t" else r"[ \t]*+"
    return re.compile(rf"""{pad}({_QUOTES}|'[^']*'){pad}(?:[{marks}]|\Z)|([^{marks}]*)[{marks}]?""")


def chain_of(text: str, separator: str) -> list[str]:
    """Return the names and the links of a line, in turn.

    >>> chain_of("a->b--c", ARROW)
    ['a', '->', 'b', '--', 'c']
    """
    parts, start = [], 0
    for match in re.finditer(_LINKS[separator], text):
        if match[1]:
            parts += [text[start : match.start()], narrow(match[1])]
            start = match.end()
    return [*parts, text[start:]]


def plain_row(separator: str, groups: Sequence[str | None]) -> str:
    """Return a pattern for a row that `split` would cut in no special way.

    It captures the cells that are named.
    """
    signs = r"\s\"'“#%/＃`;；"
    if separator == SPACE:
        gap, before, after = r"[ \t]++", r"[ \t]*+", r"(?: # [^\n\"]*+)?"
        named = rf"[^{signs},|{{][^\s\"'“#;；{{]*+|\"[^\s\"#][^\"\n#]*+\""
        other = rf"{named}|\{{[^\n#/]*\}}(?=[ \t]*+$)"
    else:
        gap, before, after = re.escape(separator), "", f"{re.escape(separator)}*+"
        marks = separator + _WIDE_FORMS.get(separator, "")
        text = rf"[^\n\t\"“#/;；{marks}]*+"
        named = rf' *+(?:[^{signs}{marks}]{text}(?:(?<! )/{text})*+|"(?:[^"\n]++|"")++" *+)'
        other = rf'{named}|""|'
    return before + gap.join(f"(?P<{group}>{named})" if group else f"(?:{other})" for group in groups) + after


def find_separator(texts: Sequence[str]) -> str:
    """Return what stands between the cells of most of these lines."""
    bare = [narrow(_QUOTED.sub("q", text[:2000])) for text in texts]
    bare = [re.sub(" +", " ", re.split(r"\s(?:#|//)\s|\{", text)[0]).strip() for text in bare]
    with_cells = [text for text in bare if re.search(r"\w\W+\w|\S\s+\S|.:$|[,;|→←↔—].", text)] or bare

    def share(pattern: str) -> float:
        found = [re.search(pattern, text) is not None for text in with_cells]
        # The last line settles a tie, since a title comes first.
        return (sum(found) + (found[-1] - 0.5) / 2) / len(found)

    for separator, usual, unusual in _SIGNS:
        if share(usual) > 0.5 > share(unusual):
            return separator
    rows = [re.split("[,; ]+", text.rstrip(",;")) for text in bare]
    words = [word for row in rows for word in row]
    # Names with a hyphen would come two to a row, or come again.
    are_links = len(set(words)) == len(words) and all(re.fullmatch(r"\w+-\w+", word) for word in words)
    if are_links and any(len(row) != 2 for row in rows):
        return HYPHEN
    shares = {
        mark: share(r"[^\s,;|] ?\t\s*[^\s,;|]" if mark == "\t" else f"[{mark}].") for mark in DELIMITERS
    }
    if max(shares.values()) > 0.5:
        return max(shares, key=shares.__getitem__)
    is_hyphenated = share(r"^[^\s-]+ ?[-–] ?[^\s-]+$|^(\w+-)+\w+$") > 0.5
    return HYPHEN if is_hyphenated and 2 * len(with_cells) >= len(bare) else SPACE
