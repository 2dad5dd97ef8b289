"""Finds the grids in a text, among their sizes, ends, banners and remarks."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import prod
from typing import NamedTuple

from visualizer import limits
from visualizer.formats.grids import cells
from visualizer.formats.legend import Alphabet
from visualizer.formats.source import Line

USUAL = Alphabet(wall="#█▓■Xx*@%+-|1", floor="._·□ 0", start="SsAa", goal="GgEeTtBb", certain="#█▓■._·□ 0SG")

_WORD = re.compile(r"[^\W\d_]{2,}")
_RULE = re.compile(r"([=~\"'`*_-])\1{2,}")
_NUMBER = r"-?\d+|inf|INF"
_USUAL_CELLS = USUAL.wall + USUAL.floor + "SGEAB"
_LOOKED_AT = 300
_MOST_NUMBERS = 4  # on a line beside a grid: the row and the column of its start and its goal

Cells = Sequence[str]


class GridBlock(NamedTuple):
    """The rows of a grid, and the lines of numbers that belong to it."""

    rows: list[Line]
    numbers: list[Line]

    @property
    def size_line(self) -> Line | None:
        """The line above the rows that gives their number."""
        above = [line for line in self.numbers if line.number < self.rows[0].number]
        return next((line for line in above if _is_size(line, self.rows)), None)


def words(line: Line) -> list[str]:
    return line.text.replace(",", " ").replace(";", " ").split()


def width_of(line: Line) -> int:
    """Return the number of cells in a row, be they spaced or not."""
    return len(words(line)) if _has_long_cells([line]) else len(cells(line))


def find_blocks(lines: list[Line]) -> tuple[list[GridBlock], list[Line]]:
    """Return the grids, and the lines of text that are no part of any."""
    remarks = _remarks(lines)
    rows = _rows([line for line in lines if line not in remarks])
    blocks: list[GridBlock] = []
    numbers: list[Line] = []
    for is_row, group in groupby(lines, rows.__contains__):
        if not is_row:
            numbers += [line for line in group if line not in remarks]
            continue
        for piece in _split_at_blank_lines(list(group)):
            if blocks:
                # Between two grids, the numbers above the second one's size belong to the first.
                size = next((index for index, line in enumerate(numbers) if _is_size(line, piece)), 0)
                blocks[-1].numbers.extend(numbers[:size])
                del numbers[:size]
            blocks.append(GridBlock(piece, numbers))
            numbers = []
    if blocks:
        blocks[-1].numbers.extend(numbers)
    return blocks, sorted(remarks)


def _is_size(line: Line, rows: list[Line]) -> bool:
    size = line.counts()[:2]
    if len(size) == 1 or len(rows) not in size:
        return size == [len(rows)]
    width = size[1] if size[0] == len(rows) else size[0]
    lengths = [len(row.text.strip()) for row in rows]
    return width in (width_of(rows[0]), max(lengths), (max(lengths) + 1) // 2)


def has_layers(line: Line, rows: Sequence[Line]) -> bool:
    """Whether the line gives the three sizes of these rows: their layers, height and width, in any order."""
    size, width = line.counts(), width_of(rows[0]) if rows else 0
    is_a_row = all(any(word in words(row) for row in rows) for word in words(line)[:3])
    return (
        len(size) == 3
        and width in size
        and prod(size) == width * len(rows)
        and min(size) > 1
        and not is_a_row
    )


def _remarks(lines: list[Line]) -> set[Line]:
    """Return the lines with words or a ruled line, unless they fit in with a row next to them."""
    found = set()
    for index, line in enumerate(lines):
        neighbours = lines[max(index - 1, 0) : index] + lines[index + 1 : index + 2]
        if _may_be_remark(line.text.strip()[:_LOOKED_AT]) and not any(_fits(line, row) for row in neighbours):
            found.add(line)
    return found if len(found) < len(lines) else set()


def _may_be_remark(text: str) -> bool:
    if any(char in text for char in "#X") and not text.strip(_USUAL_CELLS):
        return False
    has_word = any(len(set(word)) > 2 or not word.isascii() for word in _WORD.findall(text))
    is_comment = re.match(r"//|#+ +\w{2,}", text)
    return bool(has_word or is_comment or re.search("[:=]", text) or _RULE.fullmatch(text))


def _fits(line: Line, row: Line) -> bool:
    text, other = line.text.strip(), row.text.strip()
    if _has_long_cells([line, row]):
        return len(words(line)) == len(words(row))
    if len(text) != len(other):
        return False
    if _RULE.fullmatch(text):
        return text[0] in USUAL.wall + USUAL.floor or text[0] in other
    if " " not in text and " " not in other:
        is_word = re.match("[A-Z][a-z]{3}", text) and not other.strip(_USUAL_CELLS)
        is_outside_wall = not other.strip("#") and re.fullmatch(r"[A-Z]{4,}\W?", text)
        return not (is_word or is_outside_wall) and ":" not in text
    shared = sum(char in other or char == " " for char in text)
    return text[0] == other[0] and not text[0].isalpha() and 3 * shared > 2 * len(text)


def _rows(lines: list[Line]) -> set[Line]:
    """Return the lines that are rows. A line of numbers is one only in a grid of digits, and of its width."""
    numeric = {line for line in lines if line.counts() or cells(line).isdecimal()}
    rows = set(lines) - numeric
    if rows and not any(re.search(r"\d", line.text) for line in rows):
        return rows
    # Where walls are digits and floor is spaces, a row can look like a line of numbers.
    lengths, drawn = {len(row.text) for row in rows}, set[str]().union(*(row.text for row in rows))
    rows |= {line for line in numeric if len(line.text) in lengths and drawn.issuperset(line.text)}
    sizes, index = set[Line](), 0
    while index < len(lines):
        promised = _promised_rows(lines, index)
        sizes.update(lines[index : index + 1] if promised else ())
        rows.update(promised)
        index += 1 + len(promised)
    rows -= sizes
    candidates = [line for line in lines if line not in sizes]
    shape_of = {line: _shape(line) for line in candidates}
    shapes = Counter(shape_of[line] for line in rows or candidates)
    shape = max(shapes, key=lambda shape: (shapes[shape] * min(shape[0], 3), shape), default=None)
    fitting = [line for line in candidates if line in rows or shape_of[line] == shape]
    if len(fitting) > 2 and fitting[-1] not in rows and _are_ends(fitting[-1], fitting[:-1], bool(sizes)):
        del fitting[-1]
    if not fitting:
        return set()
    # A row of the wrong width between two others is a fault, and no line of numbers.
    inside = [line for line in candidates if fitting[0] < line < fitting[-1]] if len(sizes) < 2 else []
    is_spaced = shape_of[fitting[0]][1]
    long = [
        line for line, (width, spaced) in shape_of.items() if width > _MOST_NUMBERS and spaced == is_spaced
    ]
    return {*fitting, *inside, *long}


def _shape(line: Line) -> tuple[int, bool]:
    """Return the number of cells in a row, and whether they are spaced."""
    found = words(line)
    return (len(found), True) if len(found) > 1 else (len(cells(line)), False)


def _promised_rows(lines: list[Line], index: int) -> list[Line]:
    """Return the rows below a line that starts with their height and width, in either order."""
    size, *more = lines[index].counts()[:2], *lines[index].counts()[2:]
    for height, width in (size, size[::-1]) if len(size) == 2 and not (more and index) else ():
        rows = lines[index + 1 : index + 1 + height]
        if not rows or len(rows) < height or any(_shape(row)[0] != width for row in rows):
            continue
        if more and (
            len(rows) + 1 < len(lines) or any(str(height) in words(row) for row in rows) or height < 3
        ):
            continue  # a longer line may be a row like the others
        has_more_rows = any(_shape(row) == _shape(rows[0]) for row in lines[index + 1 + height :][:1])
        are_packed_bits = all(re.fullmatch("[01]{2}", row.text.strip()) for row in rows)
        could_be_numbers = width <= 2 and all(row.counts() for row in rows) and not are_packed_bits
        if index == 0 or not (has_more_rows or could_be_numbers):
            return rows
    return []


def _are_ends(line: Line, rows: list[Line], is_sized: bool) -> bool:
    """Whether a last line is the start and the goal, below a grid of 0 and 1 that happens to be as wide."""
    numbers = line.counts()
    is_binary = not any(cells(row).strip("01") for row in rows)
    if not is_binary or len(numbers) != _MOST_NUMBERS:
        return False
    return is_sized or 2 < max(numbers) <= max(len(rows), _MOST_NUMBERS)


def _split_at_blank_lines(rows: list[Line]) -> list[list[Line]]:
    """Split rows into several grids, if blank lines separate pieces that differ in width or all have the same
    letter.
    """
    pieces = [[rows[0]]]
    for above, row in pairwise(rows):
        if row.number > above.number + 1:
            pieces.append([])
        pieces[-1].append(row)
    if len(pieces) == 1 or min(map(len, pieces)) < 2:
        return [rows]
    marks = [set("".join(row.text for row in piece)) & set(USUAL.start + "P") for piece in pieces]
    widths = {max(len(row.text.strip()) for row in piece) for piece in pieces}
    return pieces if all(marks) or len(widths) > 1 else [rows]


def _has_long_cells(lines: Sequence[Line]) -> bool:
    """Whether these are spaced numbers of which some have several characters, unlike `0110 1001`."""
    rows = [words(line) for line in lines]
    values = set[str]().union(*rows)
    if min(map(len, rows)) < 2 or not all(re.fullmatch(_NUMBER, value) for value in values):
        return False
    are_grouped_bits = not "".join(values).strip("01") and len(set(map(len, values))) == 1
    return max(map(len, values)) > 1 and not are_grouped_bits


def cells_of(lines: Sequence[Line], width: int | None = None) -> list[Cells]:
    """Return the cells of each row. A space is floor, unless something else is."""
    if _has_long_cells(lines):
        return [words(line) for line in lines]
    texts = [line.text.rstrip() for line in lines]
    packed: list[Cells] = [cells(line) for line in lines]
    is_spaced = not any(re.search(r"[^\s,;]{2}", text) for text in texts)
    has_spaces = any(" " in text.strip() for text in texts)
    has_floor = any(char in row for row in packed for char in USUAL.floor)
    is_even = len(set(map(len, packed))) == 1 and width in (None, len(packed[0]))
    # In rows of one length, a gap that does not run down the whole grid is a cell.
    gaps = {re.sub(r"[^ ,;]", "?", text) for text in texts}
    is_drawn = not is_spaced and len(gaps) > 1 and len(set(map(len, gaps))) == 1
    has_separators = any(gap in text.strip() for text in texts for gap in ",;\t")
    if not is_drawn and (has_separators or (has_floor and (is_spaced or is_even or not has_spaces))):
        return packed
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    texts = [text[indent:] for text in texts]
    has_gap_columns = is_spaced and not any(text[1::2].strip() for text in texts)
    if has_gap_columns and width != max(map(len, texts)):
        texts = [text[::2] for text in texts]
    if re.search(r"\d", texts[0]):
        return list(texts)
    # Editors strip the spaces at the end of a row.
    width = min(width or max(map(len, texts)), limits.GRID_SIDE + 1)
    return [text.ljust(width) for text in texts]
