"""A graph or a grid as a program writes it: a dict of lists, a list of pairs, `n = 3, edges = […]`."""

from collections.abc import Mapping

from visualizer.errors import PuzzleError
from visualizer.formats import matrix_entries as entries
from visualizer.formats.builder import GraphBuilder, check_marks, out_of_range
from visualizer.formats.resemblance import PROGRAM
from visualizer.formats.source import Line, Source
from visualizer.formats.text import is_count, is_number, quoted
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle
from visualizer.model.registry import part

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
from .shapes import Rows, shape_of
from .values import Value, first_of, is_container, is_true, name_of, offset_of, placed, read_values

Settings = Mapping[str, Value]

PAIR = r"[\[(](?<!: .)[^][(),]++,[^][()]++[\])]"
_NOT_A_GRAPH = Message(
    "this dict looks like settings or records, not a graph. "
    "Give each vertex a list of its neighbours, as in {example}.",
    example='{"a": ["b", "c"]}',
)


def read(source: Source) -> list[Puzzle]:
    check_marks(source, edge=PAIR)
    puzzle = read_values(
        source,
        from_json=lambda value: interpret(source, Literal("", value, {})),
        parse=lambda: interpret(source, find_literal(source)),
    )
    return [puzzle]


def interpret(source: Source, literal: Literal) -> Puzzle:
    name, value, settings, in_program = _unwrapped(literal)
    role = role_of(name)
    with GraphBuilder(source) as builder:
        builder.offset = offset_of(value)
        if isinstance(value, dict):
            _add_dict(builder, value, is_expected=role is not None or not in_program)
            return finish(builder, settings, True, order="listed")
        rows = _rows(value if isinstance(value, list) else [], source, role)
        shape = shape_of(rows, role, source)
        if shape == "grid":
            return _grid(source, rows, settings)
        if shape == "matrix":
            _add_matrix(builder, rows)
            return finish(builder, settings, not builder.is_symmetric(), is_matrix=True)
        if shape == "lists":
            _add_lists(builder, rows)
        else:
            add_pairs(builder, rows, settings)
        if in_program and not _is_graph_like(builder, role):
            raise PuzzleError(PROGRAM)
        return finish(
            builder, settings, shape == "lists", order="listed" if shape == "lists" else "ascending"
        )


def _is_graph_like(builder: GraphBuilder, role: str | None) -> bool:
    """A program's pairs could be anything, unless they are named as a graph or most of them meet."""
    return bool(builder.tails) and (role is not None or len(builder.nodes) <= len(builder.tails) + 1)


def _unwrapped(literal: Literal) -> Literal:
    """The puzzle inside a dict whose other keys are settings, as in {"grid": […], "start": [0, 0]}."""
    if not isinstance(literal.value, dict):
        return literal
    fields = {plain_name(key): value for key, value in literal.value.items()}
    keys = [key for key, value in fields.items() if is_nested(value) or (role_of(key) == "grid" and value)]
    if len(keys) != 1 or len(keys[0]) < 2 or not role_of(keys[0]):
        return literal
    if any(is_container(value) and key not in (*keys, *SETTINGS) for key, value in fields.items()):
        return literal
    return literal._replace(name=keys[0], value=fields[keys[0]], settings=literal.settings | fields)


def _rows(items: list[Value], source: Source, role: str | None) -> Rows:
    """The items as lists. A string is a row of a grid, and a set or a dict lists its keys."""
    is_grid = role == "grid" or source.options.names_characters
    rows = []
    for item in items:
        is_drawn = isinstance(item, str) and len(item) > 1 and ("#" in item or not item.strip(".SGET01 "))
        if isinstance(item, dict) and not _lists_neighbours(item):
            raise source.error(_NOT_A_GRAPH, offset_of(item))
        if isinstance(item, dict) or (isinstance(item, str) and (is_drawn or (is_grid and len(item) > 1))):
            item = placed(list(item), offset_of(item, offset_of(items)))
        if not isinstance(item, list):
            raise PuzzleError(
                Message(
                    "this list holds {value}, so it is no graph or grid. "
                    "Write a list of lists, as in [[0, 1], [1, 2]].",
                    value=quoted(item),
                )
            )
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
    maze: Puzzle = part("maze", "reader").from_cells(source, cells, lines)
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
        if fault := entries.add_row(builder, name, names, list(map(str, row))):
            raise PuzzleError(fault.message)


def _add_lists(builder: GraphBuilder, rows: Rows) -> None:
    """Row i lists the neighbours of vertex i: from 0, unless only counting from 1 fits."""
    named = {str(cell[0] if isinstance(cell, list) and cell else cell) for row in rows for cell in row}
    first = 1 if "0" not in named and str(len(rows)) in named else 0
    builder.numbered(first, len(rows))
    for index, row in enumerate(rows, first):
        _add_neighbours(builder, str(index), row)
        _check_range(builder, first, len(rows))


def _check_range(builder: GraphBuilder, first: int, size: int) -> None:
    if len(builder.nodes) > size:
        raise PuzzleError(out_of_range(list(builder.nodes)[size], first, first + size - 1))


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
        raise builder.source.error(_NOT_A_GRAPH if is_expected else PROGRAM, start)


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
    size = int(listed) if isinstance(listed, str) and is_count(listed) else 0
    if not all(is_count(str(end)) for row in rows for end in row[:2]):
        size = 0
    ends = [first_of(settings, *STARTS), first_of(settings, *GOALS)]
    first = 0 if "0" in ends or any("0" in row[:2] for row in rows) else 1
    builder.numbered(first, size)
    for row in rows:
        builder.offset = offset_of(row)
        tail, head = map(name_of, row[:2]) if len(row) in (2, 3) else (None, None)
        if tail is None or head is None:
            raise PuzzleError(Message("an edge is a pair of names. Write it like [0, 1]."))
        builder.edge(tail, head)
        if len(row) == 3 and row[2]:
            builder.source.note_weights()
        if size:
            _check_range(builder, first, size)


def finish(
    builder: GraphBuilder,
    settings: Settings,
    directed: bool,
    order: str = "ascending",
    is_matrix: bool = False,
) -> Puzzle:
    """The graph, with the start, the goal and the direction of the settings. `directed` is the default."""
    ends = []
    for keys in (STARTS, GOALS):
        name = name_of(first_of(settings, *keys))
        if name is not None and name not in builder.nodes:
            builder.source.note(
                Message("{name} is no vertex, so it is not the start or the goal.", name=quoted(name))
            )
        ends.append(name if name in builder.nodes else None)
    if "directed" in settings:
        directed = is_true(settings["directed"])
    elif directed or not is_matrix:
        builder.note_direction(directed)
    return builder.graph(directed, *ends, order=order)
