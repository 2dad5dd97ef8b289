"""Detects whether a text is a maze."""

import re
from itertools import islice

from visualizer.formats.checks import outer_wall, resemblance
from visualizer.formats.grids import MOST_TITLES, cells, expects_grid, has_grid_values
from visualizer.formats.source import Line, Source

from .blocks import USUAL, GridBlock, cells_of, find_blocks, words

_MOVINGAI = r"\A(type +\w+\s+)?(height|width) +\d+\s+(height|width) +\d|^ *type +octile *$"
_LINES_LOOKED_AT = 200
_CHARACTERS_LOOKED_AT = 3000
_NEARLY_ALL = 0.9
_ENDS = USUAL.start + USUAL.goal + "P"  # P is Pacman
_SYMBOLS = set(USUAL.wall + USUAL.floor + _ENDS)
_SCENERY = "#%.█▓■□·"
# In a row of names these would be separators.
_SEPARATORS = r"\w[^\w\s]*[-–—:|>→←↔<=][^\w\s]*\w|\w:$"


def detect_drawing(source: Source) -> str | None:
    """Detect rows of walls and floor, but for a slip or two."""
    if re.search(_MOVINGAI, source.opening, re.IGNORECASE | re.MULTILINE):
        return "maze"
    block = _first_block(source)
    is_maze = block and (_is_drawn(block) or _is_walled(block.rows) or _is_marked_bits(block.rows))
    return "maze" if is_maze else None


def detect_cells(source: Source) -> str | None:
    """Detect rows of equal width, of digits or of characters that no table of names would hold."""
    block = _first_block(source)
    if block is None:
        return None
    is_packed = all(len(words(row)) == 1 for row in block.rows)
    is_binary = not "".join(map(cells, block.rows)).strip("01")
    is_counted = bool(block.numbers) and block.numbers[0] < block.rows[0] and block.size_line is None
    is_whole = len(block.rows) < _LINES_LOOKED_AT - MOST_TITLES
    if is_counted and is_whole and not is_binary and all(cells(row).isdecimal() for row in block.rows):
        return None  # the numbers above it are not its size
    if not is_binary and resemblance(source, _NEARLY_ALL):
        return None  # statements, which happen to be as long as each other
    is_grid = _is_packed_grid(block) if is_packed else _is_spaced_grid(block, source)
    return "maze" if is_grid else None


def _first_block(source: Source) -> GridBlock | None:
    """Return the first grid at the top of the text, if there is little else."""
    top = islice(source.lines(), _LINES_LOOKED_AT)
    blocks, remarks = find_blocks([line._replace(text=line.text[:_CHARACTERS_LOOKED_AT]) for line in top])
    texts = [line for line in remarks if not line.text.lstrip().startswith(("#", "//"))]
    rows = sum(len(block.rows) for block in blocks)
    # Lines of names that come again among the rows are no remarks, but rows of a table.
    names = {word for block in blocks for row in block.rows for word in words(row) if word[:1].isalpha()}
    is_table = any(len(word) > 1 and word in names for line in texts for word in words(line))
    if not blocks or is_table or len(texts) > max(MOST_TITLES, rows // 2):
        return None
    # Among lines of text, `...` or `----` is no maze.
    drawn = [set(cells(row)) for row in blocks[0].rows]
    if len(drawn) == 1:
        is_ornament = drawn[0].isdisjoint("SPA")
    else:
        is_ornament = all(row in ({"."}, {"-"}, {"*"}) for row in drawn)
    return None if texts and is_ornament and not blocks[0].size_line else blocks[0]


def _is_drawn(block: GridBlock) -> bool:
    rows = [cells(line) for line in block.rows]
    whole = "".join(rows)
    if block.size_line and len(block.size_line.counts()) == 2 and not whole.strip("#Xx.SG"):
        return True
    is_marked = not set(whole).isdisjoint(_ENDS)
    is_plain = "." in whole and not whole.strip("#.")
    is_corridor = "," not in block.rows[0].text and (is_plain or (is_marked and len(whole) > 2))
    if len(rows) == 1 and not is_corridor:
        return False
    scenery = _SCENERY
    if "+" in whole:
        scenery += "+-|"
    if "." in whole or len(rows) > 2:
        scenery += "Xx*@"
    rows_with_scenery = sum(any(char in row for char in scenery) for row in rows)
    strays = sum(char not in _SYMBOLS or char in "01" for char in whole)
    is_mostly_scenery = 3 * sum(map(whole.count, scenery)) >= len(whole)
    has_few_strays = strays <= max(len(whole) // 8, 1) or 3 * whole.count("#") >= len(whole)
    return is_mostly_scenery and 2 * rows_with_scenery > len(rows) and has_few_strays


def _is_walled(lines: list[Line]) -> bool:
    """Whether rows of one length, with spaces for floor, have a wall of any one character round them."""
    rows = [line.text.strip() for line in lines]
    is_even = len(rows) > 2 and len(set(map(len, rows))) == 1 and len(rows[0]) > 3
    return is_even and " " in "".join(rows) and outer_wall(rows) is not None


def _is_marked_bits(lines: list[Line]) -> bool:
    """Whether it is a grid of 0 and 1 with a start or a goal in it."""
    rows = ["".join(row) for row in cells_of(lines)]
    marks = re.sub("[01 ]", "", "".join(rows))
    has_names = all(row[0].isalpha() for row in rows) and (len(rows) == 1 or len(words(lines[0])) > 1)
    is_even = len(set(map(len, rows))) == 1 and len(rows[0]) > 2
    are_usual = len(marks) <= 2 and not marks.strip(USUAL.start + USUAL.goal)
    # Two different letters are the ends, unlike the Xs that stand for edges in a matrix.
    are_letters = len(marks) == len(set(marks)) == 2 and marks.isalpha() and marks.isascii()
    is_other_pair = are_letters and (marks.isupper() or set("01") <= set("".join(rows)))
    return is_even and bool(marks) and (are_usual or is_other_pair) and not has_names


def _is_packed_grid(block: GridBlock) -> bool:
    rows = [cells(line) for line in block.rows]
    width = len(rows[0])
    if not "".join(rows).strip("01"):
        return width > 2 or (width == 2 and len(rows) > 1)
    is_even = all(len(row) == width for row in rows) and width > 1
    if block.size_line and len(block.size_line.counts()) == 2 and is_even and "-" not in rows[0][1:2]:
        return True
    linked = sum(re.search(_SEPARATORS, row) is not None for row in rows)
    are_words = all(row.isalpha() and not row.isascii() for row in rows)
    return is_even and len(rows) > 1 and not (linked or are_words) and len(block.numbers) < len(rows) + 2


def _is_spaced_grid(block: GridBlock, source: Source) -> bool:
    rows = [words(line) for line in block.rows]
    width = max(map(len, rows))
    size = block.numbers[0].counts() if block.numbers and block.numbers[0] < block.rows[0] else []
    values = {cell for row in rows for cell in row}
    if width < 3:
        return expects_grid(source) and values <= {"0", "1"} and len(block.numbers) <= len(size[:1])
    if values <= {"0", "1"}:
        are_weighted_edges = width == 3 and len(size) == 2 and width not in size
        return not are_weighted_edges
    has_short_cells = isinstance(cells_of(block.rows)[0], list) or max(map(len, values)) == 1
    is_sized = len(size) == 2 and block.size_line is not None and width > 3
    return has_short_cells and (is_sized or has_grid_values(rows)) and len(block.numbers) <= len(rows) + 1
