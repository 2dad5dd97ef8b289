"""A text as rows of cells, between its titles and its footer. Rows are streamed, never all held."""

import copy
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.builder import check_counts
from visualizer.formats.grids import MOST_TITLES
from visualizer.formats.source import BLANK, FastPath, Line, Source
from visualizer.formats.text import is_count, is_number, narrow, narrow_digits, quoted
from visualizer.i18n import Message

from .headers import Columns, find_columns
from .splitting import ARROW, COLON, DELIMITERS, SPACE, find_separator, split

_SAMPLE_ROWS, _SAMPLE_CHARS = 500, 300_000
_MOST_LINES_IN_A_CELL = 100
_COMMENT = r"#|%|//|＃|```|\| ?[-:]-"
_LONG_WORD = r"[^\W\d]{4}|[^\x00-\u2e7f]"
_UNDIRECTED = r"\b(undirected|not directed|non-directed|sym|symmetric|hermitian)\b|无向"
_DIRECTED = r"\b(directed|asym|digraph)\b|有向|matrixmarket.*general"


class Row(NamedTuple):
    line: Line
    cells: list[str]

    def error(self, message: Message, cell: int = 0) -> PuzzleError:
        """An error at that cell, or after the row if it has too few."""
        if cell >= len(self.cells):
            return self.line.error_after(message)
        start = end = 0
        for text in self.cells[: cell + 1]:
            start = max(self.line.text.find(text, end), end)
            end = start + len(text)
        return PuzzleError(message, self.line.number, min(start, len(self.line.text)) + 1)

    def counts(self) -> list[int]:
        return list(map(int, self.cells)) if all(map(is_count, self.cells)) else []


def table_of(source: Source) -> "Table":
    if Table not in source.cache:
        source.cache[Table] = Table(source)
    table: Table = source.cache[Table]
    return table


class Table:
    """`sample` holds the first rows below the header, from which all guesses are made."""

    def __init__(self, source: Source) -> None:
        self.source = copy.copy(source)  # it shares the notes, and loses the footer
        self.header: Row | None = None
        self.columns: Columns | None = None
        self._margin, self._in_cell = 0, False
        lines = _top_lines(source)
        declared = re.fullmatch(r'\s*"?sep ?=([\t;,|])"?[\s,;]*', narrow(lines[0].text), re.IGNORECASE)
        lines = lines[1:] if declared and lines[1:] else lines
        self._tabbed = {cell.strip() for line in lines if "\t" in line.text for cell in line.text.split("\t")}
        self.separator = declared[1] if declared else find_separator([line.text for line in lines])
        self._find_named_columns(lines, [self.separator] if declared else [*DELIMITERS, ARROW, SPACE])
        first = self.header.line if self.header else self._find_first_row(lines)
        self._titles = lines[: lines.index(first)]
        self.first_line = first.number + 1 if self.header else first.number
        self.sample = list(islice(self.rows(), len(lines)))
        self._footer = self._cut_footer()
        self.top_rows = [self.header, *self.sample] if self.header else self.sample
        if not self.top_rows:
            raise first.error(Message("there are no rows here. Add an edge, such as “a b”."))

    def _row(self, line: Line) -> Row:
        cells = split(line.text, self.separator)
        if self.separator == "\t":
            words = line.text.split()
            # Tabs and spaces look alike, so a file of tabs often has a line of spaces.
            if len(cells) == 1 and len(words) == 2 and (self.columns or not self._tabbed.isdisjoint(words)):
                return Row(line, split(line.text, SPACE))
            if self.columns is None:
                return Row(line, cells[_leading_blanks(cells) :])
        return Row(line, cells if any(cells[: self._margin]) else cells[self._margin :])

    def _find_named_columns(self, lines: list[Line], separators: list[str]) -> None:
        """Look for known column names, which settle the separator too."""
        for index, line in enumerate(lines[: MOST_TITLES + 1]):
            for separator in separators:
                cells = split(line.text[:2000], separator)
                below = (split(other.text, separator) for other in lines[index + 1 :])
                later = (cell for row in below for cell in row)
                following = split(lines[index + 1].text, SPACE) if lines[index + 1 :] else cells
                if separator == SPACE and len(cells) != len(following):
                    continue  # a title may well hold the words "from" and "to"
                if columns := find_columns(cells, later, is_first_row=index == 0):
                    self.separator, self.columns, self.header = separator, columns, Row(line, cells)
                    return

    def _find_first_row(self, lines: list[Line]) -> Line:
        """The line below the titles, which may be a header of unknown names."""
        self._margin = min(_leading_blanks(self._row(line).cells) for line in lines)
        top, *below = rows = list(map(self._row, lines))
        if (
            len(top.cells) > 2
            and not top.cells[0]
            and counts_up([row.cells[0] for row in below if row.cells])
        ):
            self.header, self.columns = top, Columns(1, 2)  # pandas and R number the rows
            return top.line
        for index, row in enumerate(rows[: MOST_TITLES + 1]):
            below = rows[index + 1 :]
            if _has_own_words(row, below) and self.separator not in (COLON, ARROW) and _is_header(row, below):
                self.header = row
            if self.header or not self._is_remark(row, below, below[min(MOST_TITLES, len(below) // 3) :]):
                break
        return row.line

    def _is_remark(self, row: Row, others: Sequence[Row], body: Sequence[Row]) -> bool:
        """Whether a row of words is unlike the rows of the body."""
        widths = {len(other.cells) for other in body}
        is_named_row = len(row.cells) > 2 and len(row.cells) in widths and all(map(is_number, row.cells[1:]))
        if not _has_own_words(row, others) or is_named_row:
            return False
        if not is_number(row.cells[0]) and _start_with_numbers(body):
            return True
        text = row.line.text.strip(" \t,;")
        if not re.search(_LONG_WORD, text):
            return False
        if self.separator == SPACE:
            return text[-1] in ":：" or (len(widths) == 1 and len(row.cells) not in widths)
        is_alone = len(list(filter(None, row.cells))) == 1
        return is_alone and (
            text[-1] not in ":：" if self.separator == COLON else " " in text or 1 not in widths
        )

    def _cut_footer(self) -> Line | None:
        above, _, text = self.source.text.rstrip().rpartition("\n")
        row = self._row(Line(above.count("\n") + 2, narrow_digits(text)))
        body = [other for other in self.sample if other.line.number != row.line.number]
        if (
            len(body) < 2
            or re.match(rf'\s*({_COMMENT})|.*"', text)
            or not self._is_remark(row, body, body[1:])
        ):
            return None
        is_like_body = len(row.cells) == len(body[-1].cells) and ":" not in text
        is_lone_vertex = text.strip().isalnum() and not _start_with_numbers(body)
        if is_like_body or is_lone_vertex:
            return None
        self.source.text, self.sample = above, body
        return row.line

    def rows(self, fast_path: FastPath | None = None) -> Iterator[Row]:
        def between_rows(chunk: str) -> bool:
            return fast_path is not None and not self._in_cell and fast_path(chunk)

        lines, comment = self.source.lines(True, self.first_line, between_rows), re.compile(_COMMENT)
        for line in lines:
            if comment.match(line.text.lstrip()) and not self._only_looks_like_comment(line):
                continue
            if '"' in line.text and self.separator in DELIMITERS:
                line = self._with_rest_of_cell(line, lines)
            if (row := self._row(line)).cells:
                yield row

    def _only_looks_like_comment(self, line: Line) -> bool:
        """Below a header, `#python,#java` is a row. Elsewhere it is skipped, but not in silence."""
        if not re.match(r"\s*[#%]\w", line.text) or len(split(line.text, self.separator)) < 2:
            return False
        if self.columns and self.separator in DELIMITERS:
            return True
        self.source.note(Message("line {line} was skipped as a comment.", line=line.number))
        return False

    def _with_rest_of_cell(self, line: Line, lines: Iterator[Line]) -> Line:
        """A quoted cell may run over several lines."""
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

    @cached_property
    def size(self) -> int:
        """The number of rows, found without cutting them up."""
        no_row = re.compile(rf"\n[{BLANK}]*+(?=\n|{_COMMENT})")
        chunks = (f"\n{narrow_digits(chunk)}\n" for _, chunk in self.source.chunks(self.first_line))
        return sum(chunk.count("\n") - 1 - len(no_row.findall(chunk)) for chunk in chunks)

    @cached_property
    def preamble(self) -> str:
        """The comments and titles above the first row, in lower case."""
        top = islice(self.source.lines(), 100)
        return "\n".join(
            line.text[:500] for line in top if line.number < self.top_rows[0].line.number
        ).lower()

    @property
    def directed(self) -> bool | None:
        """What a comment at the top says of the edges, if anything."""
        said = re.search(f"(?P<no>{_UNDIRECTED})|{_DIRECTED}", self.preamble)
        return None if said is None else not said["no"]

    def note_skipped_lines(self, header_is_used: bool = False) -> None:
        for title in self._titles:
            self.source.note_title(title)
        if self.header and not header_is_used and not (self.columns and self.columns.sure):
            number, text = self.header.line
            message = Message(
                "line {line}, {text}, was taken for a header.", line=number, text=quoted(text.strip())
            )
            self.source.note(message)
        if self._footer:
            self.source.note_skipped(self._footer)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 0, 1, 2… or 1, 2, 3…"""
    return bool(cells) and any(
        list(cells) == list(map(str, range(first, first + len(cells)))) for first in (0, 1)
    )


def _top_lines(source: Source) -> list[Line]:
    lines, size, most_names = list[Line](), 0, 2 * (limits.EDGES + 2)
    for line in source.lines(names=True):
        if len(line.text) > 2 * most_names and next(
            islice(re.finditer(r"\w+", line.text), most_names, None), None
        ):
            check_counts(0, most_names, line.number)  # before such a line is cut up
        if not re.match(_COMMENT, line.text.lstrip()):
            lines.append(line)
            size += len(line.text)
        if len(lines) == _SAMPLE_ROWS or (size > _SAMPLE_CHARS and len(lines) > 3):
            break
    if not lines:
        raise PuzzleError(Message("this file holds only comments. Add an edge, such as “a b”."))
    return lines


def _leading_blanks(cells: list[str]) -> int:
    return next((index for index, cell in enumerate(cells) if cell), 0)


def _start_with_numbers(rows: Sequence[Row]) -> bool:
    return all(is_number(cell) for row in rows for cell in row.cells[:2])


def _has_own_words(row: Row, others: Sequence[Row]) -> bool:
    words = {cell for cell in row.cells if any(map(str.isalpha, cell)) and cell.lower() not in ("inf", "nan")}
    return bool(words and others) and all(words.isdisjoint(other.cells) for other in others)


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether it is the one row with words where the others have numbers."""
    if len(row.cells) != len(below[0].cells) or len(row.cells) < 2 or any(map(is_number, row.cells)):
        return False
    is_weighted = all(len(other.cells) > 2 and is_number(other.cells[2]) for other in below)
    return _start_with_numbers(below) or (is_weighted and bool(row.cells[0]))
