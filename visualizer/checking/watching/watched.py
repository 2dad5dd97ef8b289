"""A program's run once it has been read: its searches, what went wrong in them, and what it printed."""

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
        has_own_faults = bool(self.findings) and self.picture.origin != Origin.INPUT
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
    """A search that puts nothing gives no clue to its picture, so it borrows that of one by the same code."""
    all_items = [Items(run, trace.objects) for run in trace.runs]
    placed: dict[int, Placement] = {}
    latest: dict[tuple[str, str], Placement] = {}
    for number, items in enumerate(all_items):
        if items.links:
            code = items.run.function, items.run.queue
            is_one_of_many = len(placed) > _MOST_PLACED_AFRESH and code in latest
            borrowed = place_like(latest[code], items) if is_one_of_many else None
            placed[number] = latest[code] = borrowed or place(items, given)
    latest = {(each.run.function, each.run.queue): each for each in reversed(placed.values())}
    for number, items in enumerate(all_items):
        code = items.run.function, items.run.queue
        if number in placed:
            latest[code] = placed[number]
        else:
            borrowed = place_like(latest[code], items) if code in latest else None
            placed[number] = borrowed or place(items, given)
    return [placed[number] for number in range(len(all_items))]
