"""Cutting a line into cells, and finding what separates them."""

import re
from collections.abc import Sequence

from visualizer.formats.source import narrow

DELIMITERS = ("\t", ";", ",", "|")
SPACE, COLON, ARROW, HYPHEN = " ", ":", "->", "-"

_WIDE = {",": "，、", ";": "；", "|": "｜", ":": "："}
_QUOTES = r'"(?:[^"]|"")*+"|“[^“”]*+”'
_QUOTED = re.compile(rf"(?<!\w)(?:{_QUOTES}|'[^']*'(?!\w))")
_NUMBER = r"[-+−]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_IS_NUMBER = re.compile(_NUMBER)
_WORD = re.compile(rf"(?:{_QUOTES}|'[^']*')(?!\S)|\{{.*\}}|\S+")
_REMARK = re.compile(rf"{_QUOTES}|(\s(?:#|//)\s)")
_ARROW = r"[<＜]?[-－=]{1,3}[>＞]|[<＜][-－]{1,3}|[-－]{2,3}|—{1,2}|[→←↔⟶⇒]"
_LINKS = {
    ARROW: re.compile(rf"{_QUOTES}|({_ARROW}|(?<=\s)[-－–](?=\s))"),
    HYPHEN: re.compile(rf"{_QUOTES}|([-－–])"),
}
_WEIGHT = re.compile(rf"(?:[,，:：;\t] *{_NUMBER}|[(\[](?:\w+ *= *)?{_NUMBER}[)\]]| ({_NUMBER}))\Z")
_CELLS = {
    mark: re.compile(
        rf"""{pad}({_QUOTES}|'[^']*'){pad}(?:[{mark}{wide}]|\Z)|([^{mark}{wide}]*)[{mark}{wide}]?"""
    )
    for mark in DELIMITERS
    for wide, pad in [(_WIDE.get(mark, ""), " *+" if mark == "\t" else r"[ \t]*+")]
}


def is_number(cell: str) -> bool:
    return cell.isdecimal() or _IS_NUMBER.fullmatch(cell) is not None


def unquoted(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”"):
        return cell[1:-1].replace('""', '"').strip()
    return cell


def without_remark(text: str) -> str:
    if "#" not in text and "//" not in text:
        return text
    return text[: next((mark.start() for mark in _REMARK.finditer(text) if mark[1]), None)]


def split(text: str, separator: str) -> list[str]:
    """The cells of a line, without their quotes and without the empty ones at the end."""
    text = without_remark(text)
    if separator != ";":
        text = text.rstrip(" \t;；")
    if separator == SPACE:
        return _words(text)
    if separator == COLON:
        return _listing(text)
    if separator in _LINKS:
        return [unquoted(name) for name in chain_of(text, separator)[::2]]
    cells = _delimited(text, separator)
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _words(text: str) -> list[str]:
    words = _WORD.findall(text) if _QUOTED.search(text) or "{" in text else text.split()
    if "#" in text:
        words = words[: next((i for i, word in enumerate(words) if i > 1 and word[0] == "#"), None)]
    return [unquoted(word) for word in words]


def _delimited(text: str, mark: str) -> list[str]:
    if '"' in text or "'" in text or "“" in text:
        return [unquoted(cell[1]) if cell[1] else cell[2].strip() for cell in _CELLS[mark].finditer(text)]
    if not text.isascii():
        for wide in _WIDE.get(mark, ""):
            # Beside plain separators, a wide one between two letters is part of a name.
            loose = rf"(?<![^\W\d]){wide}|{wide}(?![^\W\d])" if mark in text else wide
            text = re.sub(loose, mark, text) if wide in text else text
    return [cell.strip() for cell in text.split(mark)]


def _listing(text: str) -> list[str]:
    """`a: b c` as the two cells `a` and `b c`."""
    masked = narrow(_QUOTED.sub(lambda match: "_" * len(match[0]), text))
    colon = masked.find(": ") + 1 or masked.find(":") + 1 or len(text) + 1
    return [unquoted(text[: colon - 1]), *filter(None, [text[colon:].strip()])]


def chain_of(text: str, separator: str) -> list[str]:
    """`a -> b -- c` as name, link, name, link, name."""
    parts, start = [], 0
    for match in _LINKS[separator].finditer(text):
        if match[1]:
            parts += [text[start : match.start()], narrow(match[1])]
            start = match.end()
    return [*parts, text[start:]]


def without_weight(name: str, bare: bool) -> str:
    """The last name of a chain without the number after it. `bare` allows just a space between the two."""
    match = _WEIGHT.search(name, max(len(name) - 60, 0))
    return name[: match.start()].strip() if match and match.start() and (bare or not match[1]) else name


def _are_distinct_links(words: list[str]) -> bool:
    return len(set(words)) == len(words) and all(re.fullmatch(r"\w+-\w+", word) for word in words)


def plain_row(separator: str, groups: Sequence[str | None]) -> str:
    """A pattern for a row that `split` would cut in no special way. It captures the cells that are named."""
    signs = r"\s\"'“#%/＃`;；"
    if separator == SPACE:
        gap, pad, start = r"[ \t]++", r"[ \t]*+", rf"[^{signs},|{{]"
        named = rf"{start}[^\s\"'“#;；{{]*+|\"[^\s\"#][^\"\n#]*+\""
        other = rf"{named}|\{{[^\n#/]*\}}(?=[ \t]*+$)"
    else:
        gap, pad = re.escape(separator), ""
        marks = separator + _WIDE.get(separator, "")
        bare = rf"[^{signs}{marks}][^\n\t\"“#/;；{marks}]*+(?:(?<! )/[^\n\t\"“#/;；{marks}]*+)*+"
        named = rf' *+(?:{bare}|"(?:[^"\n]++|"")++" *+)'
        other = rf'{named}|""|'
    cells = (f"(?P<{group}>{named})" if group else f"(?:{other})" for group in groups)
    return pad + gap.join(cells) + (r"(?: # [^\n\"]*+)?" if separator == SPACE else f"{gap}*+")


def find_separator(texts: Sequence[str]) -> str:
    """What stands between the cells of most of these lines."""
    bare = [narrow(_QUOTED.sub("q", text[:2000])) for text in texts]
    bare = [" ".join(re.split(r" +", re.split(r"\s(?:#|//)\s|\{", text)[0])).strip() for text in bare]
    plural = [text for text in bare if re.search(r"\w\W+\w|\S\s+\S|.:$|[,;|→←↔—].", text)] or bare

    def share(pattern: str) -> float:
        found = [re.search(pattern, text) is not None for text in plural]
        # The last line settles a tie, since a title comes first.
        return (sum(found) + (found[-1] - 0.5) / 2) / len(found) if found else 0

    if (
        share(r"^[^:,;\t>]+(:\s|:$|:[^:/]*$)") > 0.5
        and share(r"^[^\s:]+:[^\s:]+[,;\t]\s*[^\s\d]") < 0.5
        and share(r"^\S+ ?(--|-) ?\S+ ?: ?[\d.]+$") < 1
    ):
        return COLON
    if share(rf"^[^,;]*({_ARROW})") > 0.5 and share(r"^[^,;\t>]*[^\s-]--[^\s>-][^>]*[,;\t] ?[^\s\d]") < 0.5:
        return ARROW
    if (
        share(r"^[^,;\t]*[^\s,;] [-–] [^\s,;][^,;\t]*([,;\t] ?[\d.]*)?$") > 0.5
        and share(r"\d [-–] .* ") < 0.5
    ):
        return ARROW
    if share(r"^[^\s,;-]+[-–][^\s,;-]+[ ,:\t]+[\d.]+$") > 0.9:
        return HYPHEN
    if (
        share(r"^[-+.\deE \t]*\d [-+.\deE \t]*$") > 0
        and share(r"^[-+.\deE \t]+$") > 0.9
        and share(r"\d-") < 0.5
    ):
        return SPACE
    pairs = [re.split("[,; ]+", text.rstrip(",;")) for text in bare]
    # Names with a hyphen would come two to a row, or come again.
    if {len(row) for row in pairs} != {2} and _are_distinct_links([word for row in pairs for word in row]):
        return HYPHEN
    shares = {mark: share(rf"[{mark}].") for mark in DELIMITERS}
    shares["\t"] = share(r"[^\s,;|] ?\t\s*[^\s,;|]")
    best = max(shares, key=shares.__getitem__)
    if shares[best] > 0.5:
        return best
    hyphenated = share(r"^[^\s-]+ ?[-–] ?[^\s-]+$|^(\w+-)+\w+$") > 0.5
    return HYPHEN if hyphenated and 2 * len(plural) >= len(bare) else SPACE
