"""Edges drawn with links: `a -> b`, `a -- b -- c`, `a-b, b-c`, or `a -> b c` for two neighbours."""

import re

from visualizer.formats.builder import GraphBuilder
from visualizer.i18n import Message

from .bulk import NUMBER, Bulk
from .splitting import HYPHEN, SPACE, chain_of, is_number, split, unquoted, without_remark, without_weight
from .table import Row, Table

# `a -> b -> c -> NULL` is how a linked list of a's neighbours is printed.
_END_OF_LIST = ("NULL", "∅")


def add_chains(table: Table, builder: GraphBuilder) -> bool:
    """Add the rows. It tells whether any listed several neighbours, whose order then matters."""
    spaced_names = any(" " in row.cells[0] for row in table.sample)
    gap = SPACE if not spaced_names and _lists_with_spaces(table) else ","
    # In `Room 1 -> Room 2` the last number is no weight, and the first name shows it.
    bare_weights = gap != SPACE and all(
        without_weight(row.cells[0], bare=True) == row.cells[0] for row in table.sample
    )
    dash = None if table.directed(False) else False
    weighted = bare_weights and re.search(rf"\w {NUMBER}\s*\Z", table.sample[0].line.text) is not None
    plain = _plain_row(table.separator, spaced_names and not bare_weights, weighted)
    bulk = Bulk(builder, plain, str, {"->": True, "→": True, "--": False, "-": dash}.get)
    listed = False
    for row in table.rows(bulk.add):
        builder.line = row.line.number
        for parts in _chains(row, table.separator):
            last = parts[-1].strip()
            if last in _END_OF_LIST and len(parts) > 1 and parts[1] == "->":
                builder.fan(unquoted(parts[0]), [unquoted(name) for name in parts[2:-1:2]])
                builder.one_way = listed = True
                continue
            if gap != SPACE and (bare := without_weight(last, bare_weights and len(parts) > 1)) != last:
                table.source.note_weights()
                last = bare
            groups = [[unquoted(name)] for name in parts[:-1:2]] + [split(last, gap) or [""]]
            listed = listed or len(groups[-1]) > 1
            if len(groups) == 1 or (listed and len(groups) == 2 and not last):
                _add_lone_vertex(row, groups[0], builder)
                continue
            for link, tails, heads in zip(parts[1::2], groups, groups[1:], strict=False):
                forward, back = link[-1] in ">→⟶⇒", link[0] in "<←"
                for head in heads:
                    if not tails[0] or not head:
                        raise row.line.error(Message("this link lacks a vertex on one side. Add one."), link)
                    ends = (head, tails[0]) if back and not forward else (tails[0], head)
                    builder.edge(*ends, dash if link in ("-", "–") else forward != back)
    return listed


def _plain_row(separator: str, spaced_names: bool, weighted: bool) -> str:
    name = r"[\w.]++(?: [\w.]++)*+" if spaced_names else r"[\w.]++"
    link = "-" if separator == HYPHEN else "->|→|--|(?<= )-(?= )"
    weight = r" [0-9]{1,20}+(?:\.[0-9]{1,20}+)?" if weighted else ""
    return rf"[ \t]*+(?P<tail>{name}) *+(?P<way>{link}) *+(?!NULL)(?P<head>{name}){weight};?"


def _lists_with_spaces(table: Table) -> bool:
    """Whether words after a link are neighbours, rather than one name or a name and a weight."""
    lists = [row.cells[1].split() for row in table.sample if len(row.cells) == 2]
    tails = {row.cells[0] for row in table.sample}
    words = {word for row in lists for word in row}
    if max(map(len, lists), default=0) < 2 or ({len(row) for row in lists} == {2} and not words <= tails):
        return False
    if all(map(is_number, tails)):
        return all(map(str.isdecimal, words)) and {len(row) for row in lists} != {2}
    return all(word in tails or (word.isalnum() and len(word) <= 2 and not is_number(word)) for word in words)


def _chains(row: Row, separator: str) -> list[list[str]]:
    """The chains on a line, which may hold several: `a->b, b->c`."""
    text = without_remark(row.line.text).rstrip(" \t;；")
    for gap in ("[,;，；]", r"\s") if len(row.cells) > 2 else ():
        pieces = [chain_of(piece, separator) for piece in re.split(gap, text) if piece.strip()]
        if len(pieces) > 1 and all(len(parts) > 1 and all(map(str.strip, parts)) for parts in pieces):
            return pieces
    return [chain_of(text, separator)]


def _add_lone_vertex(row: Row, names: list[str], builder: GraphBuilder) -> None:
    if len(names) > 1 or (
        " " in names[0] and names[0] not in builder.nodes and names[0] == row.line.text.strip()
    ):
        raise row.error(
            Message("this line has no link like the others. Add one, or put a lone vertex's name in quotes.")
        )
    builder.vertex(names[0])
