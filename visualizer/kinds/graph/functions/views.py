"""Everything in a run that could be its answer: what it returned, printed, stored or dequeued.

Each is offered whole and in parts, such as one half of a returned pair, or one column of what a line prints.
"""

import re
from collections import defaultdict
from collections.abc import Container, Hashable, Iterator
from typing import Any, Literal, NamedTuple

from visualizer.checking.calls.protocol import Reply
from visualizer.checking.watching.trace import Objects, QueueRun, Reference, Trace
from visualizer.search.events import NOBODY

Source = Literal["returned", "printed", "stored", "queue"]
Path = tuple[Hashable, ...]

_WORD = re.compile(r"(?<![\w-])-[0-9]+\b|[0-9]+(?:\.0\b)|\w+")
_NUMBER = re.compile(r"-?[0-9]{1,30}(\.0)?")
# A line such as "Dequeued B" is a log, and rightly shows a vertex that is then skipped.
_QUEUE_LOG = re.compile(r"dequeu|\bpop(ped|ping)?\b|remov", re.IGNORECASE)
_NO_VALUE = {"inf", "INF", "Infinity", "None"}
_MOST_COLUMNS = 4


class View(NamedTuple):
    source: Source
    path: Path  # the same in every run of one program


class QueueOrder(list[Any]):
    """What was taken from a queue, with what else is known of it."""

    def __init__(self) -> None:
        super().__init__()
        self.put: list[Any] = []
        self.roots: list[Any] = []  # those that were not put in another's turn
        self.expanded: list[Any] = []  # those whose turn put something


def views_of(reply: Reply, names: Container[str], sources: Container[Source]) -> dict[View, Any]:
    """`names` are those of the graph's vertices."""
    found = {View("returned", path): value for path, value in _parts(reply.result, names)}
    if "printed" in sources:
        found |= {View("printed", path): value for path, value in _printed(reply.prints, names)}
    for name, variable in reply.variables.items() if "stored" in sources else ():
        found |= {View("stored", (name, *path)): value for path, value in _parts(variable, names)}
    if reply.trace and "queue" in sources:
        found |= {View("queue", path): value for path, value in _queue_orders(reply.trace).items()}
    return found


def _parts(value: Any, names: Container[str], depth: int = 0) -> Iterator[tuple[Path, Any]]:
    yield (), value
    if isinstance(value, str):
        yield ("words",), _words(value, names)
    if depth > 1 or not isinstance(value, dict | list | tuple):
        return
    for step, part in (*_members(value, names), *_columns(value)):
        yield from (((step, *path), inner) for path, inner in _parts(part, names, depth + 1))


def _members(value: Any, names: Container[str]) -> Iterator[tuple[Hashable, Any]]:
    """The parts of a result such as `(dist, parent)` or `{"path": ..., "cost": ...}`."""
    if isinstance(value, dict) and not any(str(key) in names for key in value):
        yield from value.items()
    elif isinstance(value, tuple) or (isinstance(value, list) and len(value) <= _MOST_COLUMNS):
        yield from enumerate(value[:_MOST_COLUMNS])


def _columns(table: Any) -> Iterator[tuple[Hashable, Any]]:
    """The parts of a table whose rows are records, pairs or levels."""
    rows = list(table.values()) if isinstance(table, dict) else table
    if not rows or not all(isinstance(row, dict | list | tuple | set) for row in rows):
        return
    yield "flattened", [item for row in rows for item in row]
    if isinstance(table, dict):  # such as the path to each vertex
        yield ("column", "length"), {key: len(row) for key, row in table.items()}
    records = [row if isinstance(row, dict) else dict(enumerate(row)) for row in rows]
    for field in list(records[0])[: 2 * _MOST_COLUMNS]:
        column = [record.get(field) for record in records]
        yield ("column", field), dict(zip(table, column, strict=True)) if isinstance(table, dict) else column
    if not isinstance(table, dict) and all(isinstance(row, tuple) and len(row) == 2 for row in rows):
        yield "pairs", {key: value for key, value in rows if isinstance(key, int | str)}


def _words(text: str, names: Container[str]) -> list[Any]:
    """The vertices and the numbers in a text."""
    words: list[Any] = []
    for word in _WORD.findall(text):
        if _NUMBER.fullmatch(word):
            words.append(int(word.removesuffix(".0")))
        elif word in names or word in _NO_VALUE:
            words.append(word if word in names else None)
    return words


def _printed(prints: list[tuple[int, str]], names: Container[str]) -> Iterator[tuple[Path, Any]]:
    """By the line that printed it, which keeps an answer apart from labels and counters."""
    by_line: defaultdict[int | None, list[list[Any]]] = defaultdict(list)
    for line, text in prints:
        if not _QUEUE_LOG.search(text) and (words := _words(text, names)):
            by_line[line].append(words)
            by_line[None].append(words)
    for place, rows in by_line.items():
        everything = [word for row in rows for word in row]
        yield (place, "all"), everything
        yield (place, "vertices"), [word for word in everything if str(word) in names]
        if place is None:
            continue
        yield (place, "pairs"), dict(zip(everything[::2], everything[1::2], strict=False))
        for skipped in range(_MOST_COLUMNS):  # such as the two ends in "from A to F: A, C, F"
            yield (place, "last", skipped), rows[-1][skipped:]
        # A line that prints more and more is showing the queue or the marks, not an answer.
        is_regular = len(set(map(len, rows))) == 1
        for column in (0, 1, 2, -1) if is_regular else ():
            yield (place, "column", column), [row[column] for row in rows if len(row) > column]
            if len(rows) == 1 and len(rows[0]) > column:
                yield (place, "number", column), rows[0][column]
        for key in (0, 1):
            yield (place, "table", key), {row[key]: row[key + 1] for row in rows if len(row) > key + 1}


def _queue_orders(trace: Trace) -> dict[Path, QueueOrder]:
    """For each queue, and each place in its items where the vertex could be."""
    orders: dict[Path, QueueOrder] = {}
    for run in trace.runs:
        items = [dict(_item_parts(entry.item, trace.objects)) for entry in run.entries]
        for path in items[0] if items else ():
            order = orders.setdefault((run.queue, *path), QueueOrder())
            _extend(order, run, [parts.get(path) for parts in items])
    return orders


def _extend(order: QueueOrder, run: QueueRun, vertices: list[Any]) -> None:
    parents = {entry.parent for entry in run.entries}
    order += [vertices[turn.entry] for turn in run.turns]
    order.put += vertices
    order.roots += [
        vertex for vertex, entry in zip(vertices, run.entries, strict=True) if entry.parent == NOBODY
    ]
    order.expanded += [vertices[turn.entry] for turn in run.turns if turn.entry in parents]


def _item_parts(item: Any, objects: Objects, depth: int = 0) -> Iterator[tuple[Path, Any]]:
    if isinstance(item, Reference):
        item = objects.get(item, {})
    if isinstance(item, tuple) and item:
        item = dict(enumerate(item[:_MOST_COLUMNS])) | {"last": item[-1]}
    if not isinstance(item, dict):
        yield (), item
    elif depth < 2:
        for step, part in item.items():
            yield from (((step, *path), inner) for path, inner in _item_parts(part, objects, depth + 1))
