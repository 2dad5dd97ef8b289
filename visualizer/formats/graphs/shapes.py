"""Whether a list of lists is a grid, a matrix, edges, or lists of neighbours."""

from visualizer.formats import matrix_entries as entries
from visualizer.formats.grids import has_grid_values
from visualizer.formats.source import Source
from visualizer.formats.text import is_count, is_number
from visualizer.i18n import Message
from visualizer.notes import Alternative

from .signatures import LITERAL_SHAPES
from .values import Value, is_container

Rows = list[list[Value]]

_AS_LISTS = Alternative(Message("lists of neighbours"), format="adjacency")


def shape_of(rows: Rows, role: str | None, source: Source) -> str:
    """One of the values of LITERAL_SHAPES. `role` is what the literal's name says."""
    if not rows:
        return "edges"
    if source.options.names_characters:
        return "grid"
    if source.options.format in LITERAL_SHAPES:
        return LITERAL_SHAPES[source.options.format]
    if role in ("grid", "edges"):
        return role
    is_flat = not any(is_container(cell) for row in rows for cell in row)
    cells = [list(map(str, row)) for row in rows] if is_flat else []
    if is_flat and (shape := _table_shape(cells, role, source)):
        if shape == "matrix":
            entries.note_matrix(source, cells)
        return shape
    return _edges_or_lists(rows, {cell for row in cells for cell in row}, role, source)


def _table_shape(rows: list[list[str]], role: str | None, source: Source) -> str | None:
    """Whether it is a "grid" or a "matrix", if either."""
    values = {cell for row in rows for cell in row}
    width = len(rows[0])
    is_even = all(len(row) == width for row in rows)
    is_square = is_even and width == len(rows)
    is_binary = is_even and values <= {"0", "1"}
    if "." in values or "#" in values or (is_binary and source.options.suggest_grid):
        return "grid"
    if is_binary and (width >= 3 or role == "matrix"):
        return "matrix" if is_square else "grid"
    if role == "matrix":
        return "grid" if is_even and not is_square else "matrix"
    if is_square and width >= 3 and all(map(entries.is_entry, values)):
        repeats_a_value = any(len(set(row)) < width for row in rows)  # a list of neighbours would not
        if role == "lists":
            return "matrix" if repeats_a_value else None
        if width >= 4 or all(map(entries.is_bit, values)) or entries.has_empty_diagonal(rows):
            return "matrix"
    return "grid" if role is None and has_grid_values(rows) else None


def _edges_or_lists(rows: Rows, values: set[str], role: str | None, source: Source) -> str:
    are_pairs = all(len(row) == 2 for row in rows)
    are_weighted = all(len(row) == 3 and (isinstance(row[2], dict) or is_number(str(row[2]))) for row in rows)
    are_indexes = all(is_count(value) and int(value) <= len(rows) for value in values)
    if role == "lists":
        return "edges" if (are_pairs or are_weighted) and not are_indexes else "lists"
    if (are_pairs or are_weighted) and values and are_indexes and _agree_as_lists(rows):
        source.note(Message("the rows were read as edges."), _AS_LISTS)
    are_named = not values or not all(map(is_count, values))
    mostly_pairs = 2 * sum(len(row) == 2 for row in rows) > len(rows)
    return "edges" if are_pairs or are_weighted or (mostly_pairs and are_named) else "lists"


def _agree_as_lists(rows: Rows) -> bool:
    """Whether, as lists of neighbours from 0 or from 1, the rows name each edge at both of its ends."""
    for first in (0, 1):
        arcs = {(str(tail), head) for tail, row in enumerate(rows, first) for head in row}
        if all((head, tail) in arcs for tail, head in arcs):
            return True
    return False
