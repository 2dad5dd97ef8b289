"""The facts that a run shows of one search: the node of each entry, its depth, and what it looked at."""

from dataclasses import replace
from functools import cached_property

from visualizer.search.events import NOBODY

from .items import KnownParts, QueueItems, label
from .layout import ItemLayout
from .tables import LEAD_UP, ProgramTable, tables_of
from .trace import Key, QueueEntry, QueueRun, Trace, Turn, Value


class Observations:
    """The observed facts of one search. A node is a tuple of the parts in `layout.node_paths`."""

    def __init__(self, trace: Trace, run: QueueRun, layout: ItemLayout) -> None:
        self.trace = trace
        self.run = run
        self.layout = layout
        self.items = QueueItems(run, trace.objects)
        self.depths = self.items.depths
        self.nodes = self.items.rows(layout.node_paths)
        self.tables = tables_of(trace, run, layout.holds_objects)
        for table in self.tables:
            table.keying = layout.keyings.get(table.label, table.keying)
        self.keyed_tables = [table for table in self.tables if table.item_paths]
        self.marks = [table for table in self.tables if table.label in layout.marks]
        self.sources = self.items.sources

    @cached_property
    def turn_of(self) -> dict[int, Turn]:
        """The turn of each entry that has had one."""
        return {turn.entry: turn for turn in self.run.turns}

    @cached_property
    def found_at(self) -> dict[Key, int]:
        """The step at which each node was first put."""
        return {
            node: entry.put_at for node, entry in zip(self.nodes[::-1], self.run.entries[::-1], strict=True)
        }

    @cached_property
    def full_turns(self) -> list[Turn]:
        """The turns that went through the neighbours, and were not cut off by the end of the search."""
        turns = self.run.turns if self.run.ran_dry else self.run.turns[:-1]
        return [turn for turn in turns if turn.is_expanded]

    def keys_in(self, table: ProgramTable) -> list[Key]:
        """Return each entry's key in a table."""
        return self.items.rows(table.item_paths)

    def name(self, node: Key) -> str:
        return label(node[0] if len(node) == 1 else node, self.trace.objects)


def observe(trace: Trace, run: QueueRun, layout: ItemLayout) -> Observations:
    """Observe a search. If its first puts were made from a node in hand, that node becomes its start."""
    seen = Observations(trace, run, layout)
    start = _start_in_a_variable(seen) or _start_in_a_table(seen) or _start_in_a_row(seen)
    if start is None:
        return seen
    step, parts = start
    entries = [
        QueueEntry(parts, step),
        *(QueueEntry(each.item, each.put_at, each.parent + 1) for each in run.entries),
    ]
    first_turn = Turn(0, step, run.turns[0].taken_at, is_expanded=True)
    turns = [first_turn, *(replace(turn, entry=turn.entry + 1) for turn in run.turns)]
    return Observations(trace, replace(run, entries=entries, turns=turns, starts_in_hand=True), layout)


def _start_in_a_variable(seen: Observations) -> tuple[int, KnownParts] | None:
    """Find an unqueued start in the variables that a take sets, if the loop put before its first take."""
    run, trace, names = seen.run, seen.trace, seen.layout.names
    put_at = run.entries[0].put_at
    lead_up = range(max(put_at - LEAD_UP, 0), put_at)
    if put_at >= run.turns[0].taken_at or trace.steps[put_at] not in run.put_statements:
        return None
    values = {name: value for _, name, value in trace.changes.between(lead_up.start, put_at)}
    parts = KnownParts({path: values[name] for path, name in names.items() if name in values})
    began = next((step for step in reversed(lead_up) if trace.steps[step] == run.loop), None)
    if began is None or not all(path in parts for path in seen.layout.node_paths):
        return None
    return began, parts


def _start_in_a_table(seen: Observations) -> tuple[int, KnownParts] | None:
    """Find an unqueued start in a table: the sources were put from its row, or got numbers one
    above its own.
    """
    run, node_paths = seen.run, seen.layout.node_paths
    put_at, begins = run.entries[0].put_at, run.turns[0].taken_at
    for table in seen.keyed_tables:
        paths = table.item_paths
        if set(paths) != set(node_paths):
            continue
        keys = [seen.keys_in(table)[source] for source in seen.sources]
        loop = seen.trace.statement_at(put_at).loop
        logs = (log for log in table.reads if log.site.is_iterated and log.site.statement == loop)
        rows = (pair for log in logs for pair in zip(log.steps, table.keys(log), strict=True))
        starts = [(step, key) for step, key in rows if step < put_at < begins and key not in keys]
        writes = ((key, table.own_history.last(key, 0, begins)) for key in table.own_history)
        written = {key: write for key, write in writes if write and type(write.value) is int}
        numbers = {written.pop(key, (0, None))[1] for key in dict.fromkeys(keys)}
        if len(numbers) == 1 and None not in numbers and table.is_written:
            below = [(step, key) for key, (step, value) in written.items() if {value + 1} == numbers]
            starts += below if len(below) == 1 and below[0][0] < put_at and _is_fresh(seen, table) else []
        if starts:
            step, key = starts[-1]
            return step, KnownParts(zip(paths, key, strict=True))
    return None


def _start_in_a_row(seen: Observations) -> tuple[int, KnownParts] | None:
    """Find an unqueued start from one loop that read each source as `graph[start][i]`."""
    run, trace, first = seen.run, seen.trace, seen.run.turns[0]
    for table in seen.tables if len(seen.layout.node_paths) == 1 else ():
        if table.depth != 2 or table.is_written or table.item_paths:
            continue
        rows: list[tuple[int, Value]] = []
        for source in seen.sources:
            put_at = run.entries[source].put_at
            for step, (row, index), value in table.reads_between(put_at - LEAD_UP, put_at + 1)[-1:]:
                loop = trace.statement_at(step).loop
                is_same_round = loop != NOBODY and loop not in trace.steps[step : put_at + 1]
                if is_same_round and seen.nodes[source][0] in (index, value):
                    rows.append((step, row))
        starts = {(row,) for _, row in rows} - {seen.nodes[source] for source in seen.sources}
        in_hand = {key[:1] for _, key, _ in table.reads_in(first)}
        is_one_row = len(rows) == len(seen.sources) and len({row for _, row in rows}) == 1
        if starts and is_one_row and seen.nodes[first.entry] in in_hand:
            return rows[0][0] - 1, KnownParts({seen.layout.node_paths[0]: rows[0][1]})
    return None


def _is_fresh(seen: Observations, table: ProgramTable) -> bool:
    """Whether no earlier search was running while the lead-up wrote to the table."""
    first = min(log.steps[0] for log in table.writes)
    begins = seen.run.turns[0].taken_at
    return not any(first < run.turns[-1].ends_at <= begins for run in seen.trace.runs)
