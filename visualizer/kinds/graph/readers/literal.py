"""Reads a graph or a grid as a program writes it: a dict of lists, a list of pairs, `n = 3, edges = […]`."""

from collections.abc import Mapping
from contextlib import suppress

from visualizer.errors import PuzzleError
from visualizer.formats import checks
from visualizer.formats.checks import check_marks, program_advice
from visualizer.formats.grids import has_grid_values
from visualizer.formats.options import OTHER_ENDS
from visualizer.formats.signatures import LITERAL_SHAPES
from visualizer.formats.source import Line, Source
from visualizer.formats.text import is_count, is_number, quoted
from visualizer.i18n import Message
from visualizer.kinds.maze.reader import from_cells
from visualizer.model.puzzle import Puzzle

from .assignments import (
    COUNTS,
    GOALS,
    SETTINGS,
    STARTS,
    Literal,
    find_literal,
    is_nested,
    plain_name,
    role_of,
)
from .builder import GraphBuilder
from .matrix import add_row, is_bit, is_entry
from .values import Value, first_of, is_container, is_true, json_value, name_of, offset_of, placed

Rows = list[list[Value]]
Settings = Mapping[str, Value]

PAIR = r"[\[(](?<!: .)[^][(),]++,[^][()]++[\])]"
_NOT_A_GRAPH = Message(
    "this dict looks like settings or records, not a graph. "
    "Give each vertex a list of its neighbours, as in {example}.",
    example='{"a": ["b", "c"]}',
)
_MOST_ARGUMENTS = 5


def read(source: Source) -> list[Puzzle]:
    check_marks(source, edge=PAIR)
    if is_container(value := json_value(source, checks_keys=True)):
        with suppress(PuzzleError):  # the slow way finds the error's place
            return [interpret(source, Literal("", value, {}))]
        source.notes.clear()
    return [interpret(source, find_literal(source))]


def interpret(source: Source, literal: Literal) -> Puzzle:
    name, value, settings, in_program = _unwrapped(source, literal)
    role = role_of(name)
    with GraphBuilder(source) as builder:
        builder.offset = offset_of(value)
        if isinstance(value, dict):
            _add_dict(builder, value, is_expected=role is not None or not in_program)
            return finish(builder, settings, True, order="listed")
        rows = _rows(value if isinstance(value, list) else [], source, role)
        shape = _shape(source, rows, name)
        if shape == "grid":
            return _grid(source, rows, settings)
        if shape == "matrix":
            _add_matrix(builder, rows)
            two_way: Settings = {"directed": False} if builder.is_symmetric() else {}
            return finish(builder, {**two_way, **settings}, True)
        if shape == "lists":
            _add_lists(builder, rows)
        else:
            add_pairs(builder, rows, settings)
        # A program's pairs could be anything, unless they are named as a graph or most of them meet.
        if in_program and not (builder.tails and (role or len(builder.nodes) <= len(builder.tails) + 1)):
            raise PuzzleError(program_advice(source))
        return finish(builder, settings, shape == "lists", "listed" if shape == "lists" else "ascending")


def _unwrapped(source: Source, literal: Literal) -> Literal:
    """Return the one table in {"grid": […], "start": [0, 0]}, or among arguments: ([…], (0, 0))."""
    name, value, settings, in_program = literal
    if isinstance(value, dict):
        fields = {plain_name(key): item for key, item in value.items()}
        keys = [key for key, item in fields.items() if is_container(item) and key not in SETTINGS]
        role = role_of(keys[0]) if len(keys) == 1 and len(keys[0]) > 1 else None
        if role and (is_nested(fields[keys[0]]) or (role == "grid" and fields[keys[0]])):
            return Literal(keys[0], fields[keys[0]], settings | fields, in_program)
    elif isinstance(value, list) and 1 < len(value) <= _MOST_ARGUMENTS and [] not in value:
        tables = [item for item in value if is_nested(item)]
        if len(tables) == 1:
            *before, table = value[: value.index(tables[0]) + 1]
            after, line = value[len(before) + 1 :], source.place(offset_of(value))[0]
            ends = after if len(after) <= 2 and all(map(is_container, after)) else []
            if ends:
                source.note(
                    Message("the ends were read as row and column, counted from {first}.", first=0),
                    OTHER_ENDS,
                )
            if len(before) > 1 or len(ends) < len(after):
                source.note(
                    Message("what is no part of the puzzle was skipped, first on line {line}.", line=line)
                )
            given = dict(zip(("start", "goal"), ends, strict=False)) | (
                {"n": before[0]} if len(before) == 1 else {}
            )
            return Literal(name, table, settings | given, in_program)
    return literal


def _shape(source: Source, rows: Rows, name: str) -> str:
    """Return whether a list of lists is a "grid", a "matrix", "edges" or "lists" of neighbours."""
    role = "grid" if source.options.names_characters else role_of(name)
    if not rows:
        return "edges"
    if source.options.format in LITERAL_SHAPES and not source.options.names_characters:
        return LITERAL_SHAPES[source.options.format]
    if role in ("grid", "edges"):
        return role
    is_flat = not any(is_container(cell) for row in rows for cell in row)
    cells = [list(map(str, row)) for row in rows] if is_flat else []
    if is_flat and (shape := _table_shape(source, cells, name)):
        return shape
    values = set[str]().union(*cells)
    are_pairs = all(len(row) == 2 for row in rows)
    are_weighted = all(len(row) == 3 and (isinstance(row[2], dict) or is_number(str(row[2]))) for row in rows)
    are_indexes = all(is_count(value) and int(value) <= len(rows) for value in values)
    if role == "lists":
        return "edges" if (are_pairs or are_weighted) and not are_indexes else "lists"
    if (are_pairs or are_weighted) and values and are_indexes and _agree_as_lists(cells):
        source.note(Message("the rows were read as edges."), checks.AS_LISTS)
    elif are_weighted and len(cells) == 3 and all(map(is_count, values)):
        source.note(Message("the rows were read as edges."), checks.AS_MAZE)
    mostly_pairs = 2 * sum(len(row) == 2 for row in rows) > len(rows)
    are_named = not values or not all(map(is_count, values))
    return "edges" if are_pairs or are_weighted or (mostly_pairs and are_named) else "lists"


def _table_shape(source: Source, rows: list[list[str]], name: str) -> str | None:
    """Return whether rows of plain cells are a "grid" or a "matrix", if either."""
    values, width, role = set[str]().union(*rows), len(rows[0]), role_of(name)
    is_even = all(len(row) == width for row in rows)
    is_binary = is_even and all(map(is_bit, values))
    if "." in values or "#" in values or (is_binary and source.options.suggest_grid):
        return "grid"
    if not is_even:
        return "matrix" if role == "matrix" else None
    has_repeats = any(len(set(row)) < width for row in rows)  # which lists of neighbours have not
    are_lists = not has_repeats and all(is_count(value) and int(value) <= len(rows) for value in values)
    has_empty_diagonal = width == len(rows) and checks.diagonal(rows) == {"0"}
    is_wide = width > 3 or (
        width == 3 and (is_binary or has_empty_diagonal or (role == "lists" and has_repeats))
    )
    if role == "matrix" or (is_wide and not are_lists and all(map(is_entry, values))):
        if width == len(rows):
            return "matrix" if checks.is_adjacency_matrix(source, rows, name or "?") else "grid"
        if width > 3 or is_binary or role == "matrix":
            return "grid"
    return "grid" if role is None and has_grid_values(rows) else None


def _agree_as_lists(rows: list[list[str]]) -> bool:
    """Whether, as lists of neighbours from 0 or from 1, the rows name each edge at both of its ends."""
    readings = (
        {(str(tail), head) for tail, row in enumerate(rows, first) for head in row} for first in (0, 1)
    )
    return any(all((head, tail) in arcs for tail, head in arcs) for arcs in readings)


def _rows(items: list[Value], source: Source, role: str | None) -> Rows:
    """Return the items as lists. A string is a row of a grid, and a set or a dict lists its keys."""
    is_grid = role == "grid" or source.options.names_characters
    rows = []
    for item in items:
        is_drawn = isinstance(item, str) and len(item) > 1 and ("#" in item or not item.strip(".SGET01 "))
        if isinstance(item, dict) and not _lists_neighbours(item):
            raise source.error(_NOT_A_GRAPH, offset_of(item))
        if isinstance(item, dict) or (isinstance(item, str) and (is_drawn or (is_grid and len(item) > 1))):
            item = placed(list(item), offset_of(item, offset_of(items)))
        if not isinstance(item, list):
            message = Message(
                "this list holds {value}, so it is no graph or grid. "
                "Write a list of lists, as in [[0, 1], [1, 2]].",
                value=quoted(item),
            )
            raise PuzzleError(message)
        rows.append(item)
    return rows


def _grid(source: Source, rows: Rows, settings: Settings) -> Puzzle:
    for row in rows:
        if not row or any(map(is_container, row)):
            message = Message(
                "a cell of a grid is a character or a number. Write 0 for open and 1 for a wall."
            )
            raise source.error(message, offset_of(row))
    cells = [list(map(str, row)) for row in rows]
    lines = [Line(source.place(offset_of(row))[0], "") for row in rows[:: max(len(rows) // 100, 1)]]
    lines = lines if len(lines) == len(rows) else lines[:1] * len(rows)
    maze = from_cells(source, cells, lines)
    for keys, option in ((STARTS, source.options.start_on), (GOALS, source.options.goal_on)):
        cell = first_of(settings, *keys)
        if not option and isinstance(cell, list) and len(cell) == 2 and all(is_count(str(n)) for n in cell):
            try:
                # A program counts from 0.
                node = maze.find(",".join(str(int(str(n)) + 1) for n in cell))
                maze = maze.with_start(node) if keys is STARTS else maze.with_goal(node)
            except PuzzleError as error:
                raise source.error(error.message, offset_of(cell)) from None
    return maze


def _add_matrix(builder: GraphBuilder, rows: Rows) -> None:
    builder.numbered(1, len(rows))
    names = list(builder.nodes)
    for name, row in zip(names, rows, strict=True):
        builder.offset = offset_of(row)
        add_row(builder, name, names, list(map(str, row)))


def _add_lists(builder: GraphBuilder, rows: Rows) -> None:
    """Add the edges, where row i lists the neighbours of vertex i: from 0, unless only counting
    from 1 fits.
    """
    named = {str(cell[0] if isinstance(cell, list) and cell else cell) for row in rows for cell in row}
    first = 1 if "0" not in named and str(len(rows)) in named else 0
    builder.numbered(first, len(rows))
    for index, row in enumerate(rows, first):
        _add_neighbours(builder, str(index), row)
        if len(builder.nodes) > len(rows):
            builder.in_range(list(builder.nodes)[len(rows)])


def _add_dict(builder: GraphBuilder, fields: dict[str, Value], is_expected: bool) -> None:
    start = builder.offset
    for vertex in fields:
        builder.vertex(vertex)
    for vertex, neighbours in fields.items():
        _add_neighbours(builder, vertex, neighbours)
    to_other_keys = sum(
        tail != head < len(fields) for tail, head in zip(builder.tails, builder.heads, strict=True)
    )
    is_linked = 0 < len(fields) - 1 <= 2 * to_other_keys
    lists_neighbours = all(
        _lists_neighbours(value) for value in fields.values() if name_of(value) or is_container(value)
    )
    # Among a program's dicts, one such as {"N": "S", "S": "N"} is linked too.
    is_graph = (is_linked or lists_neighbours) if is_expected else (is_linked and lists_neighbours)
    if not is_graph:
        raise builder.source.error(_NOT_A_GRAPH if is_expected else program_advice(builder.source), start)
    if not builder.source.options.format:
        names = list(builder.nodes)
        checks.check_labels(builder.source, fields, {names[head] for head in set(builder.heads)})


def _lists_neighbours(value: Value) -> bool:
    if isinstance(value, dict):
        return all(map(_is_edge_data, value.values()))
    return isinstance(value, list)


def _is_edge_data(data: Value) -> bool:
    """Whether it is a weight, or a dict of attributes as networkx writes it, and no record of texts."""
    if isinstance(data, dict):
        return not data or any(is_number(str(value)) for value in data.values())
    return is_number(str(data))


def _add_neighbours(builder: GraphBuilder, vertex: str, neighbours: Value) -> None:
    if not isinstance(neighbours, list | dict):
        if name := name_of(neighbours):
            builder.edge(vertex, name)
        return
    builder.offset = offset_of(neighbours)
    if isinstance(neighbours, dict) and any(neighbours.values()):
        builder.source.note_weights()
    for item in neighbours:
        name = name_of(item)
        if isinstance(item, list) and len(item) == 2 and name not in builder.nodes:
            builder.source.note_weights()
            # Some programs put the weight first, for a heap.
            weight_is_first = is_number(str(item[0])) and not is_number(str(item[1]))
            name = name_of(item[1] if weight_is_first else item[0])
        if name is None:
            raise PuzzleError(Message("a neighbour here is no name. Write names or numbers."))
        builder.edge(vertex, name)


def add_pairs(builder: GraphBuilder, rows: Rows, settings: Settings) -> None:
    listed = first_of(settings, *COUNTS)
    if isinstance(listed, list):
        for vertex in filter(None, map(name_of, listed)):
            builder.vertex(vertex)
    size = int(str(listed)) if not is_container(listed) and is_count(str(listed)) else 0
    if not all(is_count(str(end)) for row in rows for end in row[:2]):
        size = 0
    ends = [first_of(settings, *STARTS), first_of(settings, *GOALS)]
    builder.numbered(0 if any("0" in row[:2] or 0 in row[:2] for row in [ends, *rows]) else 1, size)
    name = builder.in_range if size else str
    for row in rows:
        builder.offset = offset_of(row)
        tail, head = map(name_of, row[:2]) if len(row) in (2, 3) else (None, None)
        if tail is None or head is None or is_container(row[0]) != is_container(row[1]):
            raise PuzzleError(Message("an edge is a pair of names. Write it like [0, 1]."))
        builder.edge(name(tail), name(head))
        if len(row) == 3 and row[2]:
            builder.source.note_weights()


def finish(builder: GraphBuilder, settings: Settings, directed: bool, order: str = "ascending") -> Puzzle:
    """Return the graph, with the start, the goal and the direction of the settings.

    `directed` is the default.
    """
    ends = []
    for keys in (STARTS, GOALS):
        name = name_of(first_of(settings, *keys))
        if name is not None and name not in builder.nodes:
            builder.source.note(
                Message("{name} is no vertex, so it is not the start or the goal.", name=quoted(name))
            )
        ends.append(name if name in builder.nodes else None)
    said = is_true(settings["directed"]) if "directed" in settings else None
    return builder.graph(builder.direction(said, directed), *ends, order=order)
