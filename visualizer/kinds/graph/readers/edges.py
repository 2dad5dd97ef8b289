"""Reads edge lists: `a b`, `a,b`, a spreadsheet with a header, or links such as `a -> b -> c`."""

import re
from collections.abc import Callable

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.formats.checks import check_counts, check_names
from visualizer.formats.source import FastPath, Source
from visualizer.formats.text import NUMBER, is_number, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .builder import ONE_END, Bulk, GraphBuilder
from .splitting import ARROW, COLON, HYPHEN, SPACE, Row, chain_of, plain_row, split, unquoted, without_remark
from .table import WEIGHTS, HeaderColumns, TextTable, check_header, column_named, table_of

_DIRECTIONS = {"directed": True, "有向": True, "undirected": False, "mutual": False, "无向": False}
_ANSWERS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_WIDEST_PLAIN_ROW = 50
_END_OF_LIST = ("NULL", "∅")  # a linked list of a's neighbours is printed as `a -> b -> c -> NULL`
_NO_LINK = Message("this line has no link like the others. Add one, or put a lone vertex's name in quotes.")


def read(source: Source) -> list[Puzzle]:
    table = table_of(source).with_notes()
    body, is_listed = table.without(1 if table.columns else 0), False
    source.is_guess &= not (table.columns and table.columns.sure)
    check_header(source, table.sample, table.columns)
    if source.text.count("\n") >= limits.EDGES:
        check_counts(0, body.size, body.first_line + limits.EDGES)
    with GraphBuilder(source) as builder:
        if table.separator in (ARROW, HYPHEN):
            is_listed = _add_chains(body, builder)
        else:
            EdgeRows(table, builder).add(body)
        if source.is_guess:
            check_names(source, builder.nodes, len(builder.tails))
        order = "listed" if is_listed else "ascending"
        return [builder.graph(builder.direction(table.directed, False), order=order)]


class EdgeRows:
    """Adds an edge for each row. `name` gives the vertex in a cell."""

    def __init__(self, table: TextTable, builder: GraphBuilder, name: Callable[[str], str] = str) -> None:
        self.separator, self.builder, self.name = table.separator, builder, name
        self.columns = table.columns or HeaderColumns()
        self.header = table.sample[0].cells if table.columns else []
        self._widths_noted = {2}

    def add(self, rows: TextTable | list[Row]) -> None:
        for row in rows if isinstance(rows, list) else rows.rows(self._fast_path(rows.sample)):
            self.builder.line = line = row.line.number
            if row.cells == self.header:
                self.builder.source.note(
                    Message("line {line} repeats the header, and was skipped.", line=line)
                )
            else:
                self._add(row)

    def _add(self, row: Row) -> None:
        cells, (tail, head, way, _) = row.cells, self.columns
        if not self.header and self.separator == "\t":
            cells = list(filter(None, cells))
        elif self.separator == COLON:
            cells = cells[:1] + split("".join(cells[1:]), SPACE)
        for column in (tail, head):
            if column >= len(cells) or not cells[column]:
                raise row.error(ONE_END, column)
        directed = self._direction(cells[way]) if way is not None and way < len(cells) else None
        self.builder.edge(self.name(cells[tail]), self.name(cells[head]), directed)
        if len(cells) not in self._widths_noted and cells[2:] != ["{}"]:
            self._widths_noted.add(len(cells))
            self._note_extras(row.line.number, cells)

    def _note_extras(self, line: int, cells: list[str]) -> None:
        is_weight = not self.columns.sure and (is_number(cells[2]) or "weight" in cells[2])
        if is_weight or column_named(self.header, WEIGHTS) is not None:
            self.builder.source.note_weights()
        if len(cells) > max(len(self.header), 3 if is_weight else 2):
            message = Message(
                "line {line} has more cells than an edge needs. The extra ones are ignored.", line=line
            )
            self.builder.source.note(message)

    def _direction(self, cell: str) -> bool | None:
        said = unquoted(cell).lower()
        if said in _ANSWERS and column_named(self.header, "directed") is not None:
            return _ANSWERS[said]
        if said and said not in _DIRECTIONS and self.builder.doubt is None:
            self.builder.doubt = Message("the type {value} is not understood", value=quoted(unquoted(cell)))
        return _DIRECTIONS.get(said)

    def _fast_path(self, sample: list[Row]) -> FastPath | None:
        """Return the bulk reader for rows as wide as the first."""
        top, (tail, head, way, _) = sample[0].cells if sample else [], self.columns
        width = max(len(top), len(self.header))
        is_plain = max(tail, head) < width <= _WIDEST_PLAIN_ROW and (self.header or all(top))
        if self.separator in (COLON, ARROW, HYPHEN) or not is_plain:
            return None

        def name(cell: str) -> str:
            cell = cell if cell.isalnum() else unquoted(cell)
            if self.header and cell == self.header[tail]:
                raise PuzzleError(ONE_END)  # perhaps the header again, which only its whole row can tell
            return self.name(cell)

        groups = {way: "way", tail: "tail", head: "head"}
        row = plain_row(self.separator, [groups.get(column) for column in range(width)])
        return Bulk(self.builder, row, name, self._direction).add


def _add_chains(table: TextTable, builder: GraphBuilder) -> bool:
    """Add rows with links. Return whether any listed several neighbours, whose order then matters."""
    gap, weight = _after_last_link(table)
    dash = None if table.directed or table.separator == HYPHEN else False  # beside arrows, it goes both ways
    bulk = Bulk(builder, _plain_link(table, weight), str, {"->": True, "→": True, "--": False, "-": dash}.get)
    is_listed = False
    for row in table.rows(bulk.add):
        builder.line = row.line.number
        for *parts, last in _chains(row, table.separator):
            last, weights = weight.subn("", last.strip()) if parts else (last.strip(), 0)
            if weights:
                table.source.note_weights()
            tails, links, heads = list(map(unquoted, parts[::2])), parts[1::2], split(last, gap)
            if last in _END_OF_LIST and links[:1] == ["->"]:
                builder.fan(tails[0], tails[1:])
                builder.one_way = is_listed = True
            elif not links or (is_listed and len(links) == 1 and not last):
                is_phrase = " " in last and heads == [last] and last not in builder.nodes
                if len(tails + heads) != 1 or is_phrase:
                    raise row.error(_NO_LINK)
                builder.vertex((tails + heads)[0])
            else:
                is_listed = is_listed or len(heads) > 1
                steps = [*zip(tails, links, tails[1:], strict=False)]
                for tail, link, head in steps + [(tails[-1], links[-1], head) for head in heads or [""]]:
                    if not tail or not head:
                        raise row.line.error(Message("this link lacks a vertex on one side. Add one."), link)
                    goes_forward, goes_back = link[-1] in ">→⟶⇒", link[0] in "<←"
                    ends = (head, tail) if goes_back and not goes_forward else (tail, head)
                    builder.edge(*ends, dash if link in ("-", "–") else goes_forward != goes_back)
    return is_listed


def _after_last_link(table: TextTable) -> tuple[str, re.Pattern[str]]:
    """Return what separates the neighbours after a row's last link, and the pattern of a weight there."""
    tails = {row.cells[0] for row in table.sample}
    texts = [row.cells[1] for row in table.sample if len(row.cells) == 2]
    lists = [re.findall(r"[^\s,]+", text) for text in texts]
    lengths, words = set(map(len, lists)), {word for row in lists for word in row}
    marks, gap = ",，:：;\t ", ","
    if any(re.search(rf". {NUMBER}\Z", tail) for tail in tails):
        marks = marks.rstrip(" ")  # in `Room 1 -> Room 2` the last number is no weight
    elif all(map(str.isdecimal, words | tails)):
        if lengths - {0, 1} and lengths != {2}:  # with weights, every row would have just one
            marks, gap = ":：", "," if "," in "".join(texts) else SPACE
    elif not re.search("[ ,]", "".join(tails)) and "," not in "".join(texts):
        are_names = all(word.isalnum() and not is_number(word) for word in words - tails)
        lists_a_tail = any(row[1:] and not tails.isdisjoint(row) for row in lists)
        are_short = all(len(word) <= 2 for word in words - tails)
        if are_names and (lists_a_tail or are_short) and (lengths != {2} or words <= tails):
            gap = SPACE
    return gap, re.compile(rf"(?<=.)(?:[{marks}] *{NUMBER}|[(\[](?:\w+ *= *)?{NUMBER}[)\]])\Z")


def _plain_link(table: TextTable, weight: re.Pattern[str]) -> str:
    """Return the pattern of a row with one link, for the fast path."""
    has_bare_weights = weight.search("a 1") is not None
    has_spaced_names = not has_bare_weights and any(" " in row.cells[0] for row in table.sample)
    name = r"[\w.]++(?: [\w.]++)*+" if has_spaced_names else r"[\w.]++"
    link = "-" if table.separator == HYPHEN else "->|→|--|(?<= )-(?= )"
    is_weighted = has_bare_weights and any(weight.search(row.cells[-1]) for row in table.sample[:1])
    number = r" [0-9]{1,20}+(?:\.[0-9]{1,20}+)?" if is_weighted else ""
    return rf"[ \t]*+(?P<tail>{name}) *+(?P<way>{link}) *+(?!NULL)(?P<head>{name}){number};?"


def _chains(row: Row, separator: str) -> list[list[str]]:
    """Return the chains on a line, which may hold several: `a->b, b->c`."""
    text = without_remark(row.line.text).rstrip(" \t;；")
    for gap in ("[,;，；]", r"\s") if len(row.cells) > 2 else ():
        pieces = [chain_of(piece, separator) for piece in re.split(gap, text) if piece.strip()]
        if len(pieces) > 1 and all(len(parts) > 1 and all(map(str.strip, parts)) for parts in pieces):
            return pieces
    return [chain_of(text, separator)]
