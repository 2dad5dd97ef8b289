"""Converts events to the rows of `trace`: numbered, with words for kinds and names for nodes."""

from collections.abc import Iterable, Iterator
from typing import Any

from visualizer.search.events import DROP, EXAMINE, GRAY, NOBODY, PHASE, POP, TRACE_NAMES, TURNS, Event

from .puzzle import Puzzle


def trace_rows(puzzle: Puzzle, events: Iterable[Event]) -> Iterator[dict[str, Any]]:
    u = None
    for step, (kind, subject, *more) in enumerate(events, 1):
        row: dict[str, Any] = {"step": step, "event": TRACE_NAMES[kind]}
        if kind == PHASE:
            row["name"] = puzzle.phases[subject]
        elif kind in (POP, DROP):
            row["nodes"] = [puzzle.name(node) for node in more[0]]
        else:
            row["node"] = puzzle.name(subject)
        if kind in TURNS:
            u = row["node"]
        elif kind == EXAMINE:
            row["from"] = u
        elif kind == GRAY:
            d, parent = more
            row["d"] = d
            row["parent"] = None if parent == NOBODY else puzzle.name(parent)
        yield row
