"""Which format a text is in. The judges' files come first, and cost no import and no pattern."""

import re
from itertools import islice

from .grids import cells, split_titles
from .registry import FORMATS
from .source import Source, narrow, not_read

_OPENING = 100_000
_LEADING_COMMENTS = r"(?:\s+|(?:#|//|%).*|/\*(?s:.*?)\*/|```.*)*+"
# These would pass for adjacency lists.
_NOT_READ = {
    "UCINET DL": r"dl[\s,]+(n[rcm]?|format) *=",
    "YAML": r"\w+: *\n +- \w",
    "GDF": "nodedef>",
    "LEDA": r"leda\.graph\s",
    "TGF": r"[01] +[^\d\s].*\n(\d+( .*)?\n)*+#\s*\n\d+ \d",
}
_COMPASS = ("NORTH", "SOUTH", "EAST", "WEST", "N", "S", "E", "W", "北", "南", "东", "西")


def detect(source: Source) -> str:
    if found := _judges_file(source) or _by_signature(source):
        return found
    from visualizer.kinds.maze import reader as maze

    if maze.is_drawn(source):
        return "maze"
    from visualizer.formats.tables.table_detection import detect_table

    return detect_table(source)


def _judges_file(source: Source) -> str | None:
    top = list(islice(split_titles(source)[1], 3))
    if len(top) == 3 and len(top[0].counts()) == 1 and len(top[1].counts()) == 4:
        del top[0]
    if len(top) < 2 or max(len(line.text) for line in top) > _OPENING:
        return None
    numbers, row = top[0].counts(), cells(top[1])
    words = top[1].text.split()
    letters = sum(
        char.islower() or char == "E" or (char.isupper() and len(numbers) == 4) for char in row[:99]
    )
    lettered = row.isascii() and letters * 2 > len(row[:99])
    one_cell_each = len(words) == 1 or len(words) == len(row)
    # A board whose first line is wrong is still a board, unless its row could be an edge.
    sized = len(numbers) == 4 or (len(numbers) > 1 and len(words) == 1 and row.isalpha())
    if lettered and one_cell_each and sized and "," not in top[0].text:
        return "bubbles"
    if sum(map(row.count, ".Xx*×…")) * 2 > len(row) or (
        "*" in row and sum(map(str.isalpha, row)) * 2 < len(row)
    ):
        end = narrow(source.text[-200:]).replace(",", " ").replace(";", " ").upper().split()
        signalled = (
            bool(end) and end[-1] in _COMPASS and (len(end[-1]) > 1 or any(map(str.isdecimal, end[-2:])))
        )
        if signalled and not row.strip(".Xx*"):
            return "city"
        if len(numbers) == 2:
            lines = list(islice(split_titles(source)[1], 1, 1100))
            grid = "".join(cells(line) for line in lines[: numbers[0]])
            after = [line.counts() for line in lines[numbers[0] : numbers[0] + 1]]
            counted = any(len(counts) == 1 for counts in after) and "#" not in grid
            if signalled or counted or (grid.count("*") == 1 and sum(map(grid.count, "#SGAB")) == 0):
                return "city"
    return None


def _by_signature(source: Source) -> str | None:
    comments = re.match(_LEADING_COMMENTS, source.text)
    start = comments.end() if comments else 0
    opening = narrow(source.text[start : start + _OPENING]).replace("\t", " ").lstrip()
    for name, signature in _NOT_READ.items():
        if re.match(signature, opening, re.IGNORECASE):
            raise source.error(not_read(name), start)
    for name, known in FORMATS.items():
        if known.signature and re.search(known.signature, opening, re.IGNORECASE | re.MULTILINE):
            return name
    return "toml" if source.name.lower().endswith(".toml") and "=" in opening else None
