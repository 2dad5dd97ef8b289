"""A program's run once it has been read: its searches, what went wrong in them, and what it printed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle

from .endings import explain_ending, explain_no_search
from .findings import Evidence, Finding, findings_of, is_meant_as_depth_first
from .items import Items
from .looks import Looks
from .pictures import Input, Origin, Placement, place, place_like
from .replay import Replay
from .trace import Place, Trace
from .variables import Variables

_NO_INPUT = Input()
_MOST_PLACED_AFRESH = 200


class WatchedSearch:
    def __init__(self, trace: Trace, placement: Placement) -> None:
        self.trace = trace
        self.placement = placement
        self.picture = placement.picture
        self.run = placement.run
        self._looks = Looks(trace, placement)
        self._evidence = Evidence(trace, placement, self._looks)
        self.findings: list[Finding] = findings_of(self._evidence)

    @property
    def view(self) -> str:
        return self.picture.view

    @property
    def order(self) -> list[str]:
        """Every item that was taken, repeats included."""
        values, name_of = self.placement.values, self.picture.name_of
        return [name_of(values[turn.entry]) for turn in self.run.turns]

    @property
    def is_depth_first_on_purpose(self) -> bool:
        return is_meant_as_depth_first(self.trace, self.run)

    @cached_property
    def can_compare(self) -> bool:
        """Whether the picture is known to be the graph that the program meant to search."""
        if self.picture.neighbours is None or not self._evidence.has_one_state_per_node:
            return False
        has_own_faults = bool(self.findings) and self.picture.origin <= Origin.OWN_GRID
        return self.placement.is_followed or has_own_faults

    @cached_property
    def replay(self) -> Replay:
        return Replay(self.placement, self._looks)

    @cached_property
    def puzzle(self) -> Puzzle:
        return self.picture.puzzle(self.replay.sources)

    def as_json(self) -> dict[str, Any]:
        findings = [
            {"mistake": finding.mistake, "line": finding.line, "message": str(finding.message)}
            for finding in self.findings
        ]
        return {"queue": self.run.queue, "view": self.view, "order": self.order, "findings": findings}


class Problem(NamedTuple):
    """Why the run ended early, or why there is nothing to watch."""

    place: Place | None
    message: Message

    @property
    def line(self) -> int | None:
        return self.place.line if self.place else None


@dataclass(eq=False)
class WatchedRun:
    trace: Trace
    searches: list[WatchedSearch]
    error: Problem | None

    @property
    def output(self) -> str:
        return "".join(text for _, text in self.trace.prints)

    @cached_property
    def variables(self) -> Variables:
        return Variables(self.trace)

    @property
    def findings(self) -> list[Finding]:
        return [finding for search in self.searches for finding in search.findings]

    def as_json(self) -> dict[str, Any]:
        error = self.error and {"line": self.error.line, "message": str(self.error.message)}
        return {
            "searches": [search.as_json() for search in self.searches],
            "output": self.output,
            "returned": self.trace.returned,
            "error": error,
        }


def interpret(trace: Trace, given: Input = _NO_INPUT) -> WatchedRun:
    searches = [WatchedSearch(trace, placement) for placement in _placements(trace, given)]
    error = None
    if trace.failure:
        error = Problem(trace.failure.place, explain_ending(trace, trace.failure))
    elif not searches:
        error = Problem(None, explain_no_search(trace))
    return WatchedRun(trace, searches, error)


def _placements(trace: Trace, given: Input) -> list[Placement]:
    by_code: defaultdict[Place, list[Items]] = defaultdict(list)
    all_items = [Items(run, trace.objects) for run in trace.runs]
    for items in all_items:
        by_code[trace.place(items.run.turns[0].taken_at)].append(items)
    placed = {each.items: each for group in by_code.values() for each in _place_together(group, given)}
    return [placed[items] for items in all_items]


def _place_together(searches: list[Items], given: Input) -> Iterator[Placement]:
    """A small search fits many pictures by chance, so those by one piece of code follow the largest."""
    largest = place(max(searches, key=lambda items: len(items.links)), given)
    latest = largest
    for number, items in enumerate(searches):
        if items is largest.items:
            latest = largest
        elif not items.links:  # it gives no clue of its own
            yield place_like(latest, items) or place(items, given, largest.picture)
            continue
        else:
            borrowed = place_like(latest, items) if number > _MOST_PLACED_AFRESH else None
            latest = borrowed or place(items, given, largest.picture)
        yield latest
