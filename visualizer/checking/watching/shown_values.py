"""The values to write on a watched search's nodes: the program's distances, or any of its tables."""

from visualizer.i18n import Message
from visualizer.model.program_data import ShownValue
from visualizer.search.events import NOBODY, Node

from .distances import StoredNumbers
from .items import label
from .pictures import SearchPicture
from .tables import ProgramTable
from .trace import Reference, Value


class ShownValues:
    """The count of moves from the start, which every search has. The other choices extend it.

    `entry` is the node's entry in the run, or NOBODY while it is white. `step` is the program's.
    """

    name: str | Message = Message("moves from the start")
    is_table = False  # whether a node has a value before it is found
    holds_distances = True

    def __init__(self, picture: SearchPicture, stored: StoredNumbers | None = None) -> None:
        self._picture = picture
        self._stored = stored
        self._seen = picture.seen

    def at(self, node: Node, entry: int, step: int) -> ShownValue | None:
        # A node that is queued again, by a longer way, is no further from the start.
        return (
            None if entry == NOBODY else ShownValue(str(self._seen.depths[self._picture.first_entries[node]]))
        )

    def written_at(self, node: Node, entry: int, step: int) -> int | None:
        """Return the step of the line that last wrote that value."""
        return None if entry == NOBODY else self._seen.run.entries[self._picture.first_entries[node]].put_at

    def _compared(self, value: Value, entry: int) -> ShownValue:
        """Return a stored distance, with the true count of moves if it differs from that."""
        assert self._stored
        moves = self._seen.depths[entry]
        differs = moves and type(value) in (int, float) and value != moves + self._stored.offset
        return ShownValue(label(value, self._seen.trace.objects), moves if differs else None)


class CarriedValues(ShownValues):
    """The distance that each item carries."""

    _stored: StoredNumbers

    def __init__(self, picture: SearchPicture, stored: StoredNumbers) -> None:
        super().__init__(picture, stored)
        self.name = stored.name

    def at(self, node: Node, entry: int, step: int) -> ShownValue | None:
        value = None if entry == NOBODY else self._stored.values[entry]
        return None if value is None else self._compared(value, entry)

    def written_at(self, node: Node, entry: int, step: int) -> int | None:
        return None if entry == NOBODY else self._stored.steps[entry]


class TableValues(ShownValues):
    """The cells of one of the program's tables, as each step leaves them."""

    is_table = True

    def __init__(self, picture: SearchPicture, table: ProgramTable, stored: StoredNumbers | None) -> None:
        super().__init__(picture, stored if stored and stored.table is table else None)
        self.name = table.name
        self.holds_distances = self._stored is not None
        self._table = table
        self._source_keys = {self._seen.keys_in(table)[source] for source in self._seen.sources}

    def at(self, node: Node, entry: int, step: int) -> ShownValue | None:
        key = self._picture.key_in(self._table, node)
        value = None if key is None else self._table.value_at(key, step)
        if key is None or value is None or (value is False and self._table.is_membership):
            return None
        # Until the program stores this node's distance, the cell holds only what the table began with.
        if self._stored and entry != NOBODY and 0 <= self._stored.steps[entry] <= step:
            return self._compared(value, entry)
        is_marked_start = key in self._source_keys and self.written_at(node, entry, step) is not None
        is_initial = value == self._table.at_start.get(key) and not is_marked_start
        return ShownValue(label(value, self._seen.trace.objects), is_initial=is_initial)

    def written_at(self, node: Node, entry: int, step: int) -> int | None:
        key = self._picture.key_in(self._table, node)
        write = None if key is None else self._table.history.last(key, 0, step + 1)
        return write.step if write else None


def choices_of(picture: SearchPicture, stored: StoredNumbers | None) -> list[ShownValues]:
    """Return all that can be shown. The first is the program's own distance, or else the count of moves."""
    seen = picture.seen
    tables = [
        table
        for table in seen.keyed_tables
        if table.name not in seen.run.queue.split(", ")
        and (table.number != NOBODY or table.name.startswith("."))
        and len(table.item_paths) >= min(len(seen.nodes[0]), 2)  # `dx[direction]` says nothing of a node
        and not (picture.graph and picture.graph.table is table)
        and (table.is_written or not any(isinstance(log.values[0], Reference) for log in table.reads))
    ]
    choices: list[ShownValues] = [TableValues(picture, table, stored) for table in tables]
    choices.sort(key=lambda choice: stored is None or choice.name != stored.name)
    moves = ShownValues(picture)
    if stored is None:
        return [moves, *choices]
    return [*([] if stored.table else [CarriedValues(picture, stored)]), *choices, moves]
