"""A graph or a grid as a program writes it: a dict of lists, a list of pairs, `n = 3, edges = […]`."""

import re
from collections.abc import Mapping
from typing import cast

from visualizer.errors import PuzzleError
from visualizer.formats.builder import GraphBuilder, check_marks, out_of_range
from visualizer.formats.source import Line, Source, is_count, quoted
from visualizer.formats.tables import matrix
from visualizer.formats.tables.splitting import is_number
from visualizer.i18n import Message
from visualizer.kinds.graph.rules import Graph
from visualizer.kinds.maze import reader as maze
from visualizer.kinds.maze.rules import Maze
from visualizer.model.puzzle import Puzzle

from .values import Fields, Items, Parser, Value, first_of, is_true, name_of

_ROLES = {
    "grid": r"grid|maze|board|^map$|迷宫",
    "matrix": r"mat(rix)?$|^isconnected$",
    "edges": r"edge|pairs|links|connections|prerequisites|roads|flights|times|arcs",
    "lists": r"graph|adj|rooms|neighbou?rs|^g$|tree",
}
_PAIR = r"[\[(](?<!: .)[^][(),]++,[^][()]++[\])]"
_COUNTS = ("n", "v", "numcourses", "numnodes", "numvertices", "nodes", "vertices")
_STARTS = ("start", "source", "src", "s", "startnode", "root", "entrance")
_GOALS = ("goal", "destination", "target", "dst", "dest", "end", "t", "endnode")


def read(source: Source) -> list[Puzzle]:
    name, data, settings = top_level(source)
    return [interpret(source, name, data, settings)]


def top_level(source: Source) -> tuple[str, Items | Fields, dict[str, Value]]:
    """The name and the value of the literal that holds the puzzle, and the other values by name."""
    check_marks(source, edge=_PAIR)
    parser = Parser(source)
    found = [(_plain(name), value, offset) for name, value, offset in parser.bindings()]
    if len(bare := [value for name, value, _ in found if not name]) > 1:
        # Values on lines of their own are the items of one list.
        together = Items(bare)
        together.offset = next(offset for name, _, offset in found if not name)
        found = [("", together, together.offset), *(binding for binding in found if binding[0])]
    candidates = [binding for binding in found if not isinstance(binding[1], str) and binding[0] != "?"]
    for name, error in parser.errors:
        if not candidates or not name or _role(name.lower()):
            raise error
    if not candidates:
        raise source.error_at_end(
            Message("there is no list or dict here. Write one such as [[0, 1], [1, 2]].")
        )
    name, data, _ = max(candidates, key=lambda each: (_is_nested(each[1]), _role(each[0]) is not None))
    known = (*_COUNTS, *_STARTS, *_GOALS, "directed")
    unused = [offset for other, value, offset in found if value is not data and other not in known]
    lines = [source.place(min(unused + parser.skipped))[0]] if unused or parser.skipped else []
    if lines := lines + [error.line or 1 for _, error in parser.errors]:
        source.note(
            Message("what is no part of the puzzle was skipped, first on line {line}.", line=min(lines))
        )
    settings: dict[str, Value] = {"directed": "true"} if "DiGraph" in parser.wrappers else {}
    return name, cast(Items | Fields, data), settings | {other: value for other, value, _ in reversed(found)}


def _plain(name: str) -> str:
    return name.lower().replace("_", "")


def _wrapped(data: Fields) -> str | None:
    """The key that holds the puzzle, if the others are settings, as in {"grid": […], "start": [0, 0]}."""
    keys = [key for key, value in data.items() if _is_nested(value) and not isinstance(value, str)]
    if len(keys) != 1 or len(keys[0]) < 2 or not _role(_plain(keys[0])):
        return None
    others = (key for key, value in data.items() if key != keys[0] and not isinstance(value, str))
    return keys[0] if all(_plain(key) in (*_COUNTS, *_STARTS, *_GOALS) for key in others) else None


def _role(name: str) -> str | None:
    return next((role for role, pattern in _ROLES.items() if re.search(pattern, name)), None)


def _is_nested(value: Value) -> bool:
    return bool(value) and (isinstance(value, Fields) or not isinstance(value[0], str))


def interpret(source: Source, name: str, data: Items | Fields, settings: Mapping[str, Value]) -> Puzzle:
    if isinstance(data, Fields) and (key := _wrapped(data)):
        inner = {_plain(other): value for other, value in data.items()}
        name, data, settings = _plain(key), cast(Items | Fields, data[key]), {**settings, **inner}
    with GraphBuilder(source) as builder:
        builder.offset = data.offset
        if isinstance(data, Fields):
            for vertex in data:
                builder.vertex(vertex)
            for vertex, neighbours in data.items():
                _add_neighbours(builder, vertex, neighbours)
            return finish(builder, settings, True, order="listed")
        rows = _rows(data, source)
        shape = _shape(rows, _role(name), source)
        if shape == "grid":
            return _grid(source, rows, settings)
        if shape == "matrix":
            _add_matrix(builder, rows)
            return finish(builder, settings, not matrix.is_symmetric(builder))
        if shape == "lists":
            _add_lists(builder, rows)
            return finish(builder, settings, True, order="listed")
        add_pairs(builder, rows, settings)
        return finish(builder, settings, False)


def _rows(data: Items, source: Source) -> list[Items]:
    rows = []
    for item in data:
        if isinstance(item, str) and len(item) > 1 and not item.strip("#.SGET01 "):
            item = Items(item)
            item.offset = data.offset
        elif isinstance(item, Fields):
            item, offset = Items(item), item.offset
            item.offset = offset
        if not isinstance(item, Items):
            message = Message(
                "this list holds {value}, but must hold lists, as in [[0, 1], [1, 2]].", value=quoted(item)
            )
            raise source.error(message, data.offset)
        rows.append(item)
    return rows


def _shape(rows: list[Items], role: str | None, source: Source) -> str:
    widths = set(map(len, rows))
    if role == "grid" or role == "edges" or not rows:
        return role if role and rows else "edges"
    flat = all(isinstance(cell, str) for row in rows for cell in row)
    cells = {str(cell) for row in rows for cell in row} if flat else {"?"}
    width, square = len(rows[0]), widths == {len(rows)}
    binary = cells <= {"0", "1"} and len(widths) == 1
    if square and width >= 3 and role != "lists" and all(map(matrix.is_bit, cells)) and not binary:
        return "matrix"
    if "." in cells or "#" in cells or (binary and maze.starts_at_cell(source)):
        return "grid"
    if role == "matrix" or (binary and width >= 3):
        return "grid" if binary and not square else "matrix"
    numeric = flat and all(map(matrix.is_entry, cells))
    if (
        square
        and width >= 3
        and numeric
        and role == "lists"
        and any(len(set(map(str, row))) < width for row in rows)
    ):
        return "matrix"  # a list of neighbours would not repeat one
    if square and width >= 4 and numeric and role is None:
        return "matrix"
    third = all(len(row) == 3 and (isinstance(row[2], Fields) or is_number(str(row[2]))) for row in rows)
    if role == "lists":
        indexes = not flat or all(is_count(cell) and int(cell) <= len(rows) for cell in cells)
        return "edges" if (widths == {2} or third) and not indexes else "lists"
    pairs = sum(len(row) == 2 for row in rows) * 2 > len(rows) and not all(map(is_count, cells))
    return "edges" if widths == {2} or third or pairs else "lists"


def _grid(source: Source, rows: list[Items], settings: Mapping[str, Value]) -> Maze:
    lines = []
    for index, row in enumerate(rows):
        if not row or not all(isinstance(cell, str) and len(cell) == 1 and cell != "," for cell in row):
            raise source.error(
                Message("a cell of a grid is one character. Write 0 for open and 1 for a wall."), row.offset
            )
        lines.append(Line(index, "".join(map(str, row)).replace(" ", ".")))
    try:
        puzzle = maze.with_default_start(maze.drawing(lines), lines[0])
    except PuzzleError as error:
        raise source.error(error.message, rows[error.line or 0].offset) from None
    for keys in (_STARTS, _GOALS):
        cell = first_of(settings, *keys)
        if isinstance(cell, Items) and len(cell) == 2 and all(is_count(str(part)) for part in cell):
            try:
                # A program counts from 0.
                node = puzzle.find(",".join(str(int(str(part)) + 1) for part in cell))
                puzzle = puzzle.with_start(node) if keys is _STARTS else puzzle.with_goal(node)
            except PuzzleError as error:
                raise source.error(error.message, cell.offset) from None
    return puzzle


def _add_matrix(builder: GraphBuilder, rows: list[Items]) -> None:
    builder.numbered(1, len(rows))
    names = list(builder.nodes)
    for name, row in zip(names, rows, strict=True):
        builder.offset = row.offset
        if len(row) != len(rows):
            raise PuzzleError(matrix.wrong_width(len(row), len(rows)))
        if (bad := matrix.add_row(builder, name, names, list(map(str, row)))) is not None:
            raise PuzzleError(matrix.not_an_entry(str(row[bad])))


def _add_lists(builder: GraphBuilder, rows: list[Items]) -> None:
    """Row i lists the neighbours of vertex i: from 0, unless only counting from 1 fits."""
    named = {str(cell[0] if isinstance(cell, Items) and cell else cell) for row in rows for cell in row}
    first = int("0" not in named and str(len(rows)) in named)
    builder.numbered(first, len(rows))
    for index, row in enumerate(rows, first):
        _add_neighbours(builder, str(index), row)
        if len(builder.nodes) > len(rows):
            raise PuzzleError(out_of_range(list(builder.nodes)[len(rows)], first, first + len(rows) - 1))


def _add_neighbours(builder: GraphBuilder, vertex: str, neighbours: Value) -> None:
    if isinstance(neighbours, str):
        if name := name_of(neighbours):
            builder.edge(vertex, name)
        return
    builder.offset = neighbours.offset
    if isinstance(neighbours, Fields) and any(neighbours.values()):
        builder.source.note_weights()
    for item in neighbours:
        name = name_of(item)
        if isinstance(item, Items) and len(item) == 2 and name not in builder.nodes:
            builder.source.note_weights()
            # Some programs put the weight first, for a heap.
            name = name_of(item[is_number(str(item[0])) and not is_number(str(item[1]))])
        if name is None:
            raise PuzzleError(Message("a neighbour here is no name. Write names or numbers."))
        builder.edge(vertex, name)


def add_pairs(builder: GraphBuilder, rows: list[Items], settings: Mapping[str, Value]) -> None:
    listed = first_of(settings, *_COUNTS)
    if isinstance(listed, Items):
        for vertex in filter(None, map(name_of, listed)):
            builder.vertex(vertex)
    size = int(listed) if isinstance(listed, str) and is_count(listed) else None
    if size is not None and all(is_count(str(end)) for row in rows for end in row[:2]):
        zero = any("0" in row[:2] for row in rows) or "0" in (
            first_of(settings, *_STARTS),
            first_of(settings, *_GOALS),
        )
        first = 0 if zero else 1
        builder.numbered(first, size)
    else:
        first, size = 0, None
    for row in rows:
        builder.offset = row.offset
        tail, head = (name_of(row[0]), name_of(row[1])) if len(row) in (2, 3) else (None, None)
        if tail is None or head is None:
            raise PuzzleError(Message("an edge is a pair of names. Write it like [0, 1]."))
        builder.edge(tail, head)
        if len(row) == 3 and row[2]:
            builder.source.note_weights()
        if size is not None and len(builder.nodes) > size:
            raise PuzzleError(out_of_range(list(builder.nodes)[size], first, first + size - 1))


def finish(
    builder: GraphBuilder, settings: Mapping[str, Value], directed: bool, order: str = "ascending"
) -> Graph:
    ends = []
    for keys in (_STARTS, _GOALS):
        name = name_of(first_of(settings, *keys))
        if name is not None and name not in builder.nodes:
            builder.source.note(
                Message("{name} is no vertex, so it is not the start or the goal.", name=quoted(name))
            )
        ends.append(name if name in builder.nodes else None)
    if "directed" in settings:
        directed = is_true(settings["directed"])
    return builder.graph(directed, *ends, order=order)
