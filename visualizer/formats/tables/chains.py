"""Edges drawn with links: `a -> b`, `a -- b -- c`, `a-b, b-c`, or `a -> b c` for two neighbours."""

import re

from visualizer.formats.builder import GraphBuilder
from visualizer.formats.bulk import Bulk
from visualizer.formats.text import NUMBER, is_number
from visualizer.i18n import Message

from .splitting import HYPHEN, SPACE, Row, chain_of, split, unquoted, without_remark
from .table import Table

# `a -> b -> c -> NULL` is how a linked list of a's neighbours is printed.
_END_OF_LIST = ("NULL", "∅")
_NO_LINK = Message("this line has no link like the others. Add one, or put a lone vertex's name in quotes.")


def add_chains(table: Table, builder: GraphBuilder) -> bool:
    """Add the rows. It tells whether any listed several neighbours, whose order then matters."""
    tails = {row.cells[0] for row in table.sample}
    has_spaced_names = any(" " in tail for tail in tails)
    gap = SPACE if not has_spaced_names and _lists_with_spaces(table, tails) else ","
    # In `Room 1 -> Room 2` the last number is no weight, and the first name shows it.
    has_bare_weights = gap != SPACE and not any(re.search(rf". {NUMBER}\Z", tail) for tail in tails)
    weight = _weight_pattern(has_bare_weights, has_comma_lists=_lists_with_commas(table, tails))
    is_weighted = has_bare_weights and re.search(rf"\w {NUMBER}\s*\Z", table.sample[0].line.text) is not None
    plain = _plain_row(table.separator, has_spaced_names and not has_bare_weights, is_weighted)
    dash = None if table.directed or table.separator == HYPHEN else False  # beside arrows, it goes both ways
    bulk = Bulk(builder, plain, str, {"->": True, "→": True, "--": False, "-": dash}.get)
    is_listed = False
    for row in table.rows(bulk.add):
        builder.line = row.line.number
        for *parts, last in _chains(row, table.separator):
            last = last.strip()
            if parts and gap != SPACE and (found := weight.search(last)):
                last = last[: found.start()]
                table.source.note_weights()
            heads = split(last, gap)
            if last in _END_OF_LIST and parts[1:2] == ["->"]:
                builder.fan(unquoted(parts[0]), list(map(unquoted, parts[2::2])))
                builder.one_way = is_listed = True
            elif not parts or (is_listed and len(parts) == 2 and not last):
                _add_lone_vertex(row, [unquoted(parts[0])] if parts else heads, builder)
            else:
                is_listed = is_listed or len(heads) > 1
                _add_chain(row, parts, heads or [""], builder, dash)
    return is_listed


def _weight_pattern(has_bare_weights: bool, has_comma_lists: bool) -> re.Pattern[str]:
    """A weight at the end of a row: after a mark, in brackets, or perhaps after a space."""
    marks = ":：" if has_comma_lists else ",，:：;\t"
    forms = [rf"[{marks}] *{NUMBER}", rf"[(\[](?:\w+ *= *)?{NUMBER}[)\]]"]
    if has_bare_weights and not has_comma_lists:
        forms.append(f" {NUMBER}")
    return re.compile(rf"(?<=.)(?:{'|'.join(forms)})\Z")


def _lists_with_commas(table: Table, tails: set[str]) -> bool:
    """Whether the 2 in `0 -> 1, 2` is a neighbour. If it were a weight, every row would have just one."""
    lists = [split(row.cells[1], ",") for row in table.sample if len(row.cells) == 2]
    lengths = set(map(len, lists))
    are_numbers = all(cell.isdecimal() for cells in [*lists, tails] for cell in cells)
    return are_numbers and bool(lengths - {0, 1}) and lengths != {2}


def _add_chain(
    row: Row, parts: list[str], last_heads: list[str], builder: GraphBuilder, dash: bool | None
) -> None:
    tails, links = list(map(unquoted, parts[::2])), parts[1::2]
    heads_of_links = [[name] for name in tails[1:]] + [last_heads]
    for tail, link, heads in zip(tails, links, heads_of_links, strict=True):
        goes_forward, goes_back = link[-1] in ">→⟶⇒", link[0] in "<←"
        for head in heads:
            if not tail or not head:
                raise row.line.error(Message("this link lacks a vertex on one side. Add one."), link)
            ends = (head, tail) if goes_back and not goes_forward else (tail, head)
            builder.edge(*ends, dash if link in ("-", "–") else goes_forward != goes_back)


def _plain_row(separator: str, has_spaced_names: bool, is_weighted: bool) -> str:
    name = r"[\w.]++(?: [\w.]++)*+" if has_spaced_names else r"[\w.]++"
    link = "-" if separator == HYPHEN else "->|→|--|(?<= )-(?= )"
    weight = r" [0-9]{1,20}+(?:\.[0-9]{1,20}+)?" if is_weighted else ""
    return rf"[ \t]*+(?P<tail>{name}) *+(?P<way>{link}) *+(?!NULL)(?P<head>{name}){weight};?"


def _lists_with_spaces(table: Table, tails: set[str]) -> bool:
    """Whether words after a link are neighbours, rather than one name or a name and a weight."""
    lists = [row.cells[1].split() for row in table.sample if len(row.cells) == 2]
    lengths, words = set(map(len, lists)), {word for row in lists for word in row}
    if max(lengths, default=0) < 2 or (lengths == {2} and not words <= tails):
        return False
    if all(map(is_number, tails)):
        return all(map(str.isdecimal, words)) and lengths != {2}
    lists_a_tail = any(len(row) > 1 and not tails.isdisjoint(row) for row in lists)
    others = words - tails
    are_names = all(word.isalnum() and not is_number(word) for word in others)
    return are_names and (lists_a_tail or all(len(word) <= 2 for word in others))


def _chains(row: Row, separator: str) -> list[list[str]]:
    """The chains on a line, which may hold several: `a->b, b->c`."""
    text = without_remark(row.line.text).rstrip(" \t;；")
    for gap in ("[,;，；]", r"\s") if len(row.cells) > 2 else ():
        pieces = [chain_of(piece, separator) for piece in re.split(gap, text) if piece.strip()]
        if len(pieces) > 1 and all(len(parts) > 1 and all(map(str.strip, parts)) for parts in pieces):
            return pieces
    return [chain_of(text, separator)]


def _add_lone_vertex(row: Row, names: list[str], builder: GraphBuilder) -> None:
    text = row.line.text.strip()
    if len(names) != 1 or (" " in text and names == [text] and text not in builder.nodes):
        raise row.error(_NO_LINK)
    builder.vertex(names[0])
