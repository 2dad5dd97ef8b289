"""A text as rows of cells, below its comments, titles and header. Rows are streamed, never all held."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.builder import check_counts
from visualizer.formats.source import BLANK, Line, Shortcut, Source, is_count, narrow, narrow_digits, quoted
from visualizer.i18n import Message

from .headers import Columns, find_columns
from .splitting import ARROW, COLON, DELIMITERS, SPACE, find_separator, is_number, split

_SAMPLE_ROWS, _SAMPLE_CHARS = 500, 300_000
_MOST_TITLES = 5
_MOST_LINES_IN_A_CELL = 100
_COMMENT = ("#", "%", "//", "＃", "```", "|--", "| --", "|:-", "| :-")
_NO_ROW = re.compile(rf"\n[{BLANK}]*+(?=\n|#|%|//|＃|```|\| ?[-:]-)")
_NO_ROWS = Message("this file holds only comments. Add an edge, such as “a b”.")
_DIRECTION = re.compile(
    r"\b(undirected|not directed|non-directed|sym)\b|(无向)|\b(?:directed|asym|digraph)\b|有向"
)


class Row(NamedTuple):
    line: Line
    cells: list[str]

    def error(self, message: Message, cell: int = 0) -> PuzzleError:
        """An error at that cell, or after the row if it has too few."""
        start = end = 0
        if cell >= len(self.cells):
            return self.line.error_after(message)
        for text in self.cells[: cell + 1]:
            start = max(self.line.text.find(text, end), end)
            end = start + len(text)
        return PuzzleError(message, self.line.number, min(start, len(self.line.text)) + 1)

    def counts(self) -> list[int]:
        return list(map(int, self.cells)) if all(map(is_count, self.cells)) else []


class Table:
    """`sample` holds the first rows below the header, from which all guesses are made."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.header: Row | None = None
        self.columns: Columns | None = None
        self.widths_noted: set[int] = set()
        self._margin = 0
        self._tabbed: set[str] = set()
        self._in_cell = False
        lines = self._opening()
        declared = (
            re.fullmatch(r'\s*"?sep ?=(.)"?[\s,;]*', narrow(lines[0].text), re.IGNORECASE) if lines else None
        )
        if declared:
            del lines[0]
        if not lines:
            raise PuzzleError(_NO_ROWS)
        self._tabbed = {
            cell.strip() for line in lines if "\t" in line.text.strip() for cell in line.text.split("\t")
        }
        given = [declared[1]] if declared and declared[1] in DELIMITERS else []
        titles = self._find_header(lines, given)
        if titles is None:
            self.separator = given[0] if given else find_separator([line.text for line in lines])
            rows = [self._row(line) for line in lines]
            self._margin = min(next((i for i, cell in enumerate(row.cells) if cell), 0) for row in rows)
            rows = [self._row(line) for line in lines] if self._margin else rows
            titles = 0 if self._find_index(rows) else self._count_titles(rows)
        for title in lines[:titles]:
            source.note_title(title.number, title.text)
        self.first_line = self.header.line.number + 1 if self.header else lines[titles].number
        self.sample = list(islice(self.rows(), len(lines)))
        if not self.sample and not self.header:
            raise PuzzleError(_NO_ROWS)

    def _opening(self) -> list[Line]:
        lines, size = list[Line](), 0
        for line in self.source.lines(names=True):
            if not line.text.lstrip().startswith(_COMMENT):
                _check_length(line)
                lines.append(line)
                size += len(line.text)
                if len(lines) == _SAMPLE_ROWS or (size > _SAMPLE_CHARS and len(lines) > 3):
                    break
        return lines

    def _row(self, line: Line) -> Row:
        cells = split(line.text, self.separator)
        words = line.text.split() if self.separator == "\t" and len(cells) == 1 else []
        if len(words) == 2 and (self.columns or not self._tabbed.isdisjoint(words)):
            # Tabs and spaces look alike, so a file of tabs often has a line of spaces.
            cells = split(line.text, SPACE)
        elif self.separator == "\t" and self.columns is None:
            cells = cells[next((i for i, cell in enumerate(cells) if cell), 0) :]
        elif self._margin and not any(cells[: self._margin]):
            cells = cells[self._margin :]
        return Row(line, cells)

    def _find_header(self, lines: list[Line], given: list[str]) -> int | None:
        """Look for known column names, which settle the separator too. It gives the lines above them."""
        for index, line in enumerate(lines[: _MOST_TITLES + 1]):
            for separator in given or (*DELIMITERS, ARROW, SPACE):
                cells = split(line.text[:2000], separator)
                later = (cell for below in lines[index + 1 :] for cell in split(below.text, separator))
                # A title may well hold the words "from" and "to".
                following = lines[index + 1 : index + 2] if separator == SPACE else []
                if any(len(cells) != len(split(below.text, SPACE)) for below in following):
                    continue
                if columns := find_columns(cells, later, first=index == 0):
                    self.separator, self.columns, self.header = separator, columns, Row(line, cells)
                    return index
        return None

    def _find_index(self, rows: list[Row]) -> bool:
        """Look for a first column with no name that numbers the rows, as pandas and R write it."""
        top, *below = rows
        if len(top.cells) < 3 or top.cells[0] or not counts_up([row.cells[0] for row in below if row.cells]):
            return False
        self.header, self.columns = top, Columns(1, 2, None, sure=False)
        return True

    def _count_titles(self, rows: list[Row]) -> int:
        """The rows of words above the data. The last of them may be a header of unknown names."""
        for count, row in enumerate(rows[: _MOST_TITLES + 1]):
            below = rows[count + 1 :]
            words = {
                cell
                for cell in row.cells
                if any(map(str.isalpha, cell)) and cell.lower() not in ("inf", "nan")
            }
            if not below or not words or any(words.intersection(other.cells) for other in below):
                return count
            if self.separator not in (COLON, ARROW) and _is_header(row, below):
                self.header = row
                return count
            if count == _MOST_TITLES or not self._is_title(row, below):
                return count
        return 0

    def _is_title(self, row: Row, below: Sequence[Row]) -> bool:
        if len(row.cells) == len(below[0].cells) > 2 and all(map(is_number, row.cells[1:])):
            return False
        body = below[min(_MOST_TITLES, len(below) // 3) :]
        if not is_number(row.cells[0]) and all(is_number(cell) for other in body for cell in other.cells[:2]):
            return True
        widths = {len(other.cells) for other in body}
        text = row.line.text.strip(" \t,;")
        wordy = re.search(r"[^\W\d]{4}|[^\x00-\u2e7f]", text) is not None
        if self.separator == SPACE:
            return wordy and (text[-1] in ":：" or (len(widths) == 1 and len(row.cells) not in widths))
        alone = len([cell for cell in row.cells if cell]) == 1
        if self.separator == COLON:
            return alone and wordy and text[-1] not in ":："
        return alone and wordy and (" " in text or 1 not in widths)

    def rows(self, shortcut: Shortcut | None = None) -> Iterator[Row]:
        def between_rows(chunk: str) -> bool:
            return shortcut is not None and not self._in_cell and shortcut(chunk)

        lines = self.source.lines(True, self.first_line, between_rows)
        for line in lines:
            if line.text.lstrip().startswith(_COMMENT) and not self._only_looks_like_comment(line):
                continue
            if '"' in line.text and self.separator in DELIMITERS and self._quote_is_open(line.text):
                self._in_cell = True
                line, self._in_cell = self._joined(line, lines), False
            row = self._row(line)
            if row.cells:
                yield row

    def _only_looks_like_comment(self, line: Line) -> bool:
        """Below a header, `#python,#java` is a row. Elsewhere it is skipped, but not in silence."""
        if not re.match(r"\s*[#%]\w", line.text) or len(split(line.text, self.separator)) < 2:
            return False
        if self.columns and self.separator in DELIMITERS:
            return True
        self.source.note(Message("line {line} was skipped as a comment.", line=line.number))
        return False

    def _quote_is_open(self, text: str) -> bool:
        opening = rf'(?:^|[{self.separator}]) *"(?:[^"]|"")*+\Z'
        return text.count('"') % 2 == 1 and re.search(opening, text) is not None

    def _joined(self, line: Line, lines: Iterator[Line]) -> Line:
        """A row whose quoted cell runs over several lines."""
        text = line.text
        for more in islice(lines, _MOST_LINES_IN_A_CELL):
            text += " " + more.text
            if text.count('"') % 2 == 0:
                if re.match(rf'(?:[^"]|"")*+" *(?:[{self.separator}]|\Z)', more.text):
                    return Line(line.number, text)
                break
        message = Message("this quote is never closed. Add a {mark} at the end of the cell.", mark='"')
        raise PuzzleError(message, line.number, line.text.rindex('"') + 1)

    @cached_property
    def size(self) -> int:
        """The number of rows, found without cutting them up."""
        total = 0
        for _, chunk in self.source.chunks(self.first_line):
            total += chunk.count("\n") + 1 - len(_NO_ROW.findall(f"\n{narrow_digits(chunk)}\n"))
        return total

    @cached_property
    def preamble(self) -> str:
        """The comments and titles above the first row, in lower case."""
        top = islice(self.source.lines(), 100)
        end = self.header.line.number if self.header else self.first_line
        return "\n".join(line.text[:500] for line in top if line.number < end).lower()

    @property
    def is_matrix_market(self) -> bool:
        return self.preamble.lstrip("% ").startswith("matrixmarket")

    def directed(self, default: bool) -> bool:
        """What a comment at the top says of the edges, if anything."""
        if self.is_matrix_market:
            return "general" in self.preamble.partition("\n")[0]
        said = _DIRECTION.search(self.preamble)
        return default if said is None else not (said[1] or said[2])

    def note_header(self) -> None:
        """Say so if the header was only a guess."""
        if self.header and not (self.columns and self.columns.sure):
            line, text = self.header.line
            self.source.note(
                Message("line {line}, {text}, was taken for a header.", line=line, text=quoted(text.strip()))
            )


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 0, 1, 2… or 1, 2, 3…"""
    return bool(cells) and any(
        all(cell == str(number) for number, cell in enumerate(cells, first)) for first in (0, 1)
    )


def _check_length(line: Line) -> None:
    """Refuse a line with more names than the largest graph has, before it is cut up."""
    most = 2 * (limits.EDGES + 2)
    if len(line.text) > 2 * most and next(islice(re.finditer(r"\w+", line.text), most, None), None):
        check_counts(0, most, line.number)


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether it is the one row with words where the others have numbers."""
    if len(row.cells) != len(below[0].cells) or len(row.cells) < 2 or any(map(is_number, row.cells)):
        return False
    if all(is_number(cell) for other in below for cell in other.cells[:2]):
        return True
    weighted = all(len(other.cells) > 2 and is_number(other.cells[2]) for other in below)
    return weighted and bool(row.cells[0])
