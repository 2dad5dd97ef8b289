"""Reads a text as rows of cells, with its header, titles and footer. Rows are streamed, never all held."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple, Self

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.checks import check_columns, check_counts
from visualizer.formats.grids import MOST_TITLES
from visualizer.formats.source import BLANK, FastPath, Line, Source
from visualizer.formats.text import is_number, narrow, narrow_digits, quoted
from visualizer.i18n import Message

from .splitting import ARROW, COLON, DELIMITERS, SPACE, Row, find_separator, split

_SAMPLE_ROWS, _SAMPLE_CHARS = 500, 300_000
_MOST_LINES_IN_A_CELL = 100
_COMMENT = re.compile(r'\s*+(?:#|%|//|＃|```|\| ?[-:]-|"?[Ss][Ee][Pp] ?=)')
_NO_ROW = re.compile(rf"\n(?![0-9])[{BLANK}]*+(?=\n|{_COMMENT.pattern.partition('+')[2]})")
_LONG_WORD = r"[^\W\d]{4}|[^\x00-\u2e7f]"
_UNDIRECTED = r"\b(undirected|not directed|non-directed|sym|symmetric|hermitian)\b|无向"
_DIRECTED = r"\b(directed|asym|digraph)\b|有向|matrixmarket.*general"
_TAILS = "source|src|from|origin|起点|源|源节点|起始节点|起始点|出发地"
_HEADS = "target|tgt|dst|dest|destination|to|终点|目标|目标节点|终止节点|目的地"
_NOUNS = "node|vertex|id|person|user|city|节点|顶点"
# These could as well be the names of vertices.
_WEAK_PAIRS = {"start|begin": "end", "tail": "head", "parent": "child", f"({_NOUNS})[1a]": f"({_NOUNS})[2b]"}
_AFFIXES = re.compile(r"^(node|vertex)(?=..)|(?<=..)(node|vertex|station|city|n)?(id|name|label)?$")
WEIGHTS = "weight|cost|distance|length|value|w|权重|权值|距离"


class HeaderColumns(NamedTuple):
    tail: int = 0
    head: int = 1
    direction: int | None = None
    sure: bool = False


def column_named(cells: Sequence[str], pattern: str) -> int | None:
    """Return the first column with such a name, whatever its letter case and punctuation.

    >>> column_named(["Id", "Source_Node"], "source")
    1
    """
    names = ["".join(filter(str.isalnum, narrow(cell[:60]).casefold())) for cell in cells[:100]]
    spellings = [*enumerate(names), *enumerate(_AFFIXES.sub("", name) for name in names)]
    return next((index for index, name in spellings if re.fullmatch(pattern, name)), None)


def find_columns(
    cells: Sequence[str], below: Iterable[list[str]], is_first_row: bool
) -> HeaderColumns | None:
    """Return what the cells say of the columns, if they are a header."""
    direction = column_named(cells, "type|directed|类型")
    tail, head = column_named(cells, _TAILS), column_named(cells, _HEADS)
    if tail is not None and head is not None:
        return HeaderColumns(tail, head, direction, sure=True)
    guesses = [
        (column_named(cells, first), column_named(cells, second)) for first, second in _WEAK_PAIRS.items()
    ]
    lacks_source = head == 0 and column_named(cells, "type|weight") == 1
    if is_first_row and len(cells) > 1 and (tail == 0 or head == 1 or lacks_source):
        guesses.append((0, 1))
    for tail, head in guesses:
        if tail is not None and head is not None:
            later = {cell for row in below for cell in row}
            are_vertices = cells[tail] in later or cells[head] in later
            return HeaderColumns(tail, head, direction) if later and not are_vertices else None
    return None


def lists_vertices(cells: Sequence[str]) -> bool:
    """Whether this header is that of a table of nodes, as Gephi exports beside the table of edges."""
    return all(column_named(cells, name) is not None for name in ("id|nodeid|编号", "label|name|名称|标签|x"))


def check_header(source: Source, rows: Sequence[Row], columns: HeaderColumns | None) -> None:
    """Refuse a table with no edges, and note a header that was a guess or has unknown columns."""
    top, is_sure = rows[0], columns is not None and columns.sure
    if not is_sure and lists_vertices(top.cells):
        message = Message(
            "this is a table of nodes, with no edges. "
            "Open the table of edges instead, which has the columns Source and Target."
        )
        raise top.error(message)
    if not columns:
        return
    if len(rows) == 1:
        raise top.line.error_after(Message("there are no edges below this header. Add a row for each."))
    if not is_sure:
        if column_named(top.cells, "type|weight") in (columns.tail, columns.head):
            raise top.error(Message("this header needs both a Source and a Target. Add the missing column."))
        facts = {"line": top.line.number, "text": quoted(top.line.text.strip())}
        source.note(Message("line {line}, {text}, was taken for a header.", **facts))
    known = (*columns[:3], column_named(top.cells, WEIGHTS))
    unknown = [name for index, name in enumerate(top.cells) if name and index not in known]
    is_guess = not is_sure and not source.options.format
    ends = [row.cells[columns.tail :] for row in rows[1:]] if is_guess else []
    check_columns(source, top.line, unknown, ends)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 0, 1, 2… or 1, 2, 3…"""
    return any(cells and all(cell == str(k) for k, cell in enumerate(cells, first)) for first in (0, 1))


def table_of(source: Source) -> "TextTable":
    if TextTable not in source.cache:
        source.cache[TextTable] = TextTable(source)
    table: TextTable = source.cache[TextTable]
    return table


class TextTable:
    """A text as rows of cells.

    `sample` holds the first rows, a header included. All guesses are made from it.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.columns: HeaderColumns | None = None  # known only from a header
        self._margin = 0  # the empty columns at the left
        self._dropped = 0  # the rows that `without` has taken off
        self._in_cell = False  # inside a quoted cell of several lines
        lines = _top_lines(source)
        self._tabbed = {cell.strip() for line in lines if "\t" in line.text for cell in line.text.split("\t")}
        self.separator = find_separator([line.text for line in lines])
        first = self._find_named_header(lines) or self._find_first_row(lines)
        self.first_line = first.number
        self.sample = list(islice(self.rows(), len(lines) + MOST_TITLES))
        if not self.sample:
            raise first.error(Message("there are no rows here. Add an edge, such as “a b”."))
        self._titles, self._footer = lines[: lines.index(first)], self._find_footer()
        self._cut_end(self._footer)
        self._count_rows = cache(copy(self)._count)
        above = (line.text[:500] for line in islice(source.lines(), 100) if line.number < first.number)
        self.preamble = "\n".join(above).lower()

    def _row(self, line: Line) -> Row:
        cells, words = split(line.text, self.separator), line.text.split()
        # Tabs and spaces look alike, so a file of tabs often has a line of spaces.
        if self.separator == "\t" and len(cells) == 1 and len(words) == 2:
            cells = words if self.columns or not self._tabbed.isdisjoint(words) else cells
        may_be_indented = self.separator == "\t" and not self.columns
        margin = _leading_blanks(cells) if may_be_indented else self._margin
        return Row(line, cells if any(cells[:margin]) else cells[margin:])

    def _find_named_header(self, lines: list[Line]) -> Line | None:
        """Return a line with known column names, which settles the separator too."""
        for index, line in enumerate(lines[: MOST_TITLES + 1]):
            for separator in (*DELIMITERS, ARROW, SPACE):
                cells = split(line.text[:2000], separator)
                below = (split(other.text, separator) for other in lines[index + 1 :])
                if separator == SPACE and len(cells) != len(next(below, cells)):
                    continue  # a title may well hold the words "from" and "to"
                if columns := find_columns(cells, below, is_first_row=index == 0):
                    self.separator, self.columns = separator, columns
                    return line
        return None

    def _find_first_row(self, lines: list[Line]) -> Line:
        """Return the line below the titles, which may be a header of unknown names."""
        self._margin = min(_leading_blanks(self._row(line).cells) for line in lines)
        rows = list(map(self._row, lines))
        # pandas and R number the rows in a first column that has no name.
        top, *below = (row.cells for row in rows)
        if len(top) > 2 and not top[0] and counts_up([cells[0] for cells in below if cells]):
            self.columns = HeaderColumns(1, 2)
        for index, row in enumerate(rows[: MOST_TITLES + 1]):
            may_be_header = not self.columns and self.separator not in (COLON, ARROW)
            if may_be_header and _is_header(row, rows[index + 1 :]):
                self.columns = HeaderColumns()
            if self.columns or not _is_remark(row, rows[index + 1 :], self.separator):
                break
        return row.line

    def _find_footer(self) -> list[Row]:
        last = self.last_rows[-1]
        body = [row for row in self.sample[1:] if row.line.number < last.line.number]
        if not body or '"' in last.line.text:
            return []
        is_weighted = all(len(row.cells) == 3 and is_number(row.cells[2]) for row in [self.sample[0], *body])
        if is_weighted and self.separator == SPACE and _has_own_words(last, body) and len(last.cells) == 3:
            return [] if is_number(last.cells[2]) else [last]  # such as `END OF INPUT`
        if not _is_remark(last, [self.sample[0], *body], self.separator):
            return []
        is_like_body = len(last.cells) == len(body[-1].cells) and ":" not in last.line.text
        is_lone_vertex = last.line.text.strip().isalnum() and not body[-1].counts()
        return [] if is_like_body or is_lone_vertex else [last]

    def _cut_end(self, rows: Sequence[Row]) -> None:
        if rows:
            end = rows[0].line.number
            lines_to_cut = self.source.text.count("\n") + 2 - end
            self.source = copy(self.source)  # the copy shares the notes
            self.source.text = self.source.text.rsplit("\n", lines_to_cut)[0]
            self.sample = [row for row in self.sample if row.line.number < end]
            vars(self).pop("last_rows", None)

    def without(self, first: int = 0, last: Sequence[Row] = ()) -> Self:
        """Return the table without that many rows at its top, and without these rows at its end."""
        part = copy(self)
        part._dropped += first + len(last)
        part.first_line = self.sample[first].line.number if first < len(self.sample) else limits.END
        part.sample = self.sample[first:]
        part._cut_end(last)
        return part

    @cached_property
    def last_rows(self) -> list[Row]:
        end = copy(self)
        end.first_line = max(self.first_line, self.source.text.rstrip().count("\n") - _MOST_LINES_IN_A_CELL)
        return list(end.rows())[-MOST_TITLES:] or self.sample[-MOST_TITLES:]

    @property
    def size(self) -> int:
        """The number of rows, found without cutting them up."""
        return self._count_rows() - self._dropped

    def _count(self) -> int:
        chunks = (f"\n{narrow_digits(chunk)}\n" for _, chunk in self.source.chunks(self.first_line))
        return sum(chunk.count("\n") - 1 - len(_NO_ROW.findall(chunk)) for chunk in chunks)

    def __iter__(self) -> Iterator[Row]:
        return self.rows()

    def rows(self, fast_path: FastPath | None = None) -> Iterator[Row]:
        def between_rows(chunk: str) -> bool:
            return fast_path is not None and not self._in_cell and fast_path(chunk)

        lines = self.source.lines(True, self.first_line, between_rows)
        for line in lines:
            if _COMMENT.match(line.text) and not self._only_looks_like_comment(line):
                continue
            if '"' in line.text and self.separator in DELIMITERS:
                line = self._with_rest_of_cell(line, lines)
            if (row := self._row(line)).cells:
                yield row

    def _only_looks_like_comment(self, line: Line) -> bool:
        """Whether a line that starts like a comment is a row.

        Below a header, `#python,#java` is a row. Elsewhere it is skipped, but not in silence.
        """
        has_cells = re.match(r"\s*[#%]\w", line.text) and len(split(line.text, self.separator)) > 1
        is_row = self.columns is not None and self.separator in DELIMITERS
        if has_cells and not is_row:
            self.source.note(Message("line {line} was skipped as a comment.", line=line.number))
        return bool(has_cells) and is_row

    def _with_rest_of_cell(self, line: Line, lines: Iterator[Line]) -> Line:
        """Join the lines over which a quoted cell runs."""
        text, inside = line.text, r'(?:[^"]|"")*+'
        if text.count('"') % 2 == 0 or not re.search(rf'(?:^|[{self.separator}]) *"{inside}\Z', text):
            return line
        self._in_cell = True
        for more in islice(lines, _MOST_LINES_IN_A_CELL):
            text += " " + more.text
            if text.count('"') % 2 == 0 and re.match(rf'{inside}" *(?:[{self.separator}]|\Z)', more.text):
                self._in_cell = False
                return Line(line.number, text)
        message = Message("this quote is never closed. Add a {mark} at the end of the cell.", mark='"')
        raise PuzzleError(message, line.number, line.text.rindex('"') + 1)

    @property
    def directed(self) -> bool | None:
        """Whether the edges are directed, if a comment at the top says so."""
        said = re.search(f"(?P<no>{_UNDIRECTED})|{_DIRECTED}", self.preamble)
        return None if said is None else not said["no"]

    def with_notes(self) -> Self:
        """Note the titles and the footer, now that the text is being read as this table."""
        for title in self._titles:
            self.source.note_title(title)
        for row in self._footer:
            self.source.note_skipped(row.line)
        return self


def _top_lines(source: Source) -> list[Line]:
    lines, size = list[Line](), 0
    for line in source.lines(names=True):
        if len(line.text) > 4 * limits.EDGES:  # refused before it is cut up
            check_counts(0, sum(1 for _ in re.finditer(r"\w+\W+\w+", line.text)) - 2, line.number)
        if not _COMMENT.match(line.text):
            lines.append(line)
            size += len(line.text)
        if len(lines) == _SAMPLE_ROWS or (size > _SAMPLE_CHARS and len(lines) > MOST_TITLES):
            break
    if not lines:
        raise PuzzleError(Message("this file holds only comments. Add an edge, such as “a b”."))
    return lines


def _leading_blanks(cells: list[str]) -> int:
    return next((index for index, cell in enumerate(cells) if cell), 0)


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether it is the one row with words where the others have numbers."""
    if len(row.cells) < 2 or not _has_own_words(row, below) or len(row.cells) != len(below[0].cells):
        return False
    is_weighted = bool(row.cells[0]) and all(other.cells[2:] and is_number(other.cells[2]) for other in below)
    return not any(map(is_number, row.cells)) and (is_weighted or _start_with_numbers(below))


def _is_remark(row: Row, others: Sequence[Row], separator: str) -> bool:
    """Whether it is a line of words unlike the other rows, of which the first few may be titles too."""
    body, text = others[min(5, len(others) // 3) :], row.line.text.strip(" \t,;")
    widths = {len(other.cells) for other in body}
    is_named_row = len(row.cells) > 2 and len(row.cells) in widths and all(map(is_number, row.cells[1:]))
    if not _has_own_words(row, others) or is_named_row:
        return False
    if not is_number(row.cells[0]) and _start_with_numbers(body):
        return True
    has_colon = text[-1] in ":："
    is_alone = len(list(filter(None, row.cells))) == 1
    if separator == SPACE:
        is_unlike = has_colon or (len(widths) == 1 and len(row.cells) not in widths)
    elif separator == COLON:
        is_unlike = is_alone and not has_colon
    else:
        is_unlike = is_alone and (" " in text or 1 not in widths)
    return is_unlike and re.search(_LONG_WORD, text) is not None


def _start_with_numbers(rows: Sequence[Row]) -> bool:
    return all(is_number(cell) for row in rows for cell in row.cells[:2])


def _has_own_words(row: Row, others: Sequence[Row]) -> bool:
    """Whether the row has words, and none of them is in another row."""
    words = {cell for cell in row.cells if any(map(str.isalpha, cell)) and cell.lower() not in ("inf", "nan")}
    return bool(words and others) and all(words.isdisjoint(other.cells) for other in others)
