"""An interpreted run of a program: its searches, their faults, and its output."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from visualizer.i18n import Listing, Message, plural
from visualizer.model.puzzle import Puzzle

from .boards import board_pictures
from .endings import explain_ending, explain_no_search
from .findings import Evidence, Finding, checks_of, findings_of, missed_neighbour
from .graphs import find_graph
from .items import written_out
from .layout import ItemLayout
from .maps import find_map
from .observations import Observations, observe
from .pictures import GraphPicture, MapPicture, SearchPicture
from .replay import Replay
from .shown_values import ShownValues, choices_of
from .trace import Place, QueueRun, Trace
from .variables import Variables


class WatchedSearch(Evidence):
    """One search of a run: its faults, and all that is needed to replay it."""

    def __init__(self, seen: Observations, given: Callable[[], Sequence[Puzzle]]) -> None:
        """`given` returns the puzzles in the program's input."""
        super().__init__(_picture_of(seen, given))
        self.view = self.picture.view
        self.findings = findings_of(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle only what was observed, so the process of an export works the rest out again."""
        return _search_again, (self.trace, self.run, self.seen.layout, self.picture.board)

    @property
    def subtitle(self) -> Message:
        queue, function = self.run.queue, self.run.function
        if function:
            return Message("the queue “{queue}” in {function}", queue=queue, function=f"{function}()")
        return Message("the queue “{queue}”", queue=queue)

    @property
    def verdict(self) -> Message:
        if count := len(self.findings):
            return plural(
                count, "{n:,} fault was found in this search.", "{n:,} faults were found in this search."
            )
        if self.is_depth_first_on_purpose:
            return Message(
                "This search uses a stack, and seems meant to be depth-first, so it is not judged."
            )
        if not self.is_judged:
            return Message(
                "This search does not take its nodes in the order of a queue, so it is not judged."
            )
        checks = list(map(str, checks_of(self)))
        return Message(
            "Checked in this run: {checks}. The answer itself was not checked.",
            checks=Listing(checks, most=len(checks)),
        )

    @property
    def _taken(self) -> list[int]:
        return [turn.entry for turn in self.run.turns[self.run.starts_in_hand :]]

    @property
    def order(self) -> list[str]:
        """Every item that was taken, repeats included."""
        return list(map(self.picture.entry_name, self._taken))

    @cached_property
    def can_compare(self) -> bool:
        """Whether every move is known. A neighbour that the program turns away shows a rule that is not."""
        moves = self.picture.all_moves
        if moves is None:
            return False
        return bool(missed_neighbour(self)) or self.picture.explains_every_turn(moves)

    @cached_property
    def replay(self) -> Replay:
        return Replay(self.picture, self.stored)

    @cached_property
    def puzzle(self) -> Puzzle:
        return self.picture.puzzle(self.replay.sources)

    @cached_property
    def shown_values(self) -> list[ShownValues]:
        """The choices of what to write on the nodes, with the default first."""
        return choices_of(self.picture, self.stored)

    def item_text(self, entry: int, with_names: bool = False) -> str:
        """Return the whole item of an entry of the recording."""
        entry = self.replay.entries[entry]
        if entry == 0 and self.run.starts_in_hand:
            return self.picture.entry_name(entry)
        return written_out(self.run.entries[entry].item, self.trace.objects, with_names)

    def as_json(self) -> dict[str, Any]:
        found = self.picture.map
        return {
            "queue": self.run.queue,
            "view": self.view,
            "map": found and found.name,
            "layers": found and len(found.layers),
            "order": self.order,
            "depth": [self.seen.depths[entry] for entry in self._taken],
            "stored": [self.stored and self.stored.values[entry] for entry in self._taken],
            "findings": [
                {"mistake": finding.mistake, "line": finding.line, "message": str(finding.message)}
                for finding in self.findings
            ],
        }


def _picture_of(seen: Observations, given: Callable[[], Sequence[Puzzle]]) -> SearchPicture:
    """Choose the picture for a search: a board from its input, its own map or graph, or else its tree."""
    has_one_part = len(seen.layout.node_paths) == 1
    graph = find_graph(seen) if has_one_part else None
    if graph is None and (found := find_map(seen)):
        boards = (board for puzzle in given() for board in board_pictures(puzzle, found))
        return next((board for board in boards if board.fits), None) or MapPicture(found)
    graph = graph if has_one_part else find_graph(seen)
    return GraphPicture(seen, graph) if graph else SearchPicture(seen)


def _search_again(trace: Trace, run: QueueRun, layout: ItemLayout, board: Puzzle | None) -> WatchedSearch:
    return WatchedSearch(Observations(trace, run, layout), lambda: [board] if board else [])


class RunError(NamedTuple):
    """The reason why the run ended early, or why there is nothing to watch."""

    place: Place | None
    message: Message

    @property
    def line(self) -> int | None:
        return self.place.line if self.place else None


@dataclass(eq=False)
class WatchedRun:
    trace: Trace
    searches: list[WatchedSearch]
    error: RunError | None
    reference: "WatchedRun | None" = None  # another program's run on the same input

    @property
    def output(self) -> str:
        return "".join(text for _, text in self.trace.prints)

    @property
    def answer(self) -> str:
        """The program's return value, or else its output."""
        return self.output if self.trace.returned is None else self.trace.returned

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


def interpret(trace: Trace, given: Callable[[], Sequence[Puzzle]] = tuple) -> WatchedRun:
    """Find the searches in a trace, with their pictures and faults.

    `given` returns the puzzles in the program's input.
    """
    layouts, given = _layouts(trace), cache(given)
    observed = (observe(trace, run, layouts[_code_of(trace, run)]) for run in trace.runs)
    searches = [WatchedSearch(seen, given) for seen in observed]
    error = None
    if trace.failure:
        error = RunError(trace.failure.place, explain_ending(trace, trace.failure))
    elif not searches:
        error = RunError(None, explain_no_search(trace))
    return WatchedRun(trace, searches, error)


def _code_of(trace: Trace, run: QueueRun) -> tuple[int, Place]:
    return run.loop, trace.place(run.turns[0].taken_at)


def _layouts(trace: Trace) -> dict[tuple[int, Place], ItemLayout]:
    """Return the item layout of each search.

    A small search shows little, so all those by one piece of code follow the largest.
    """
    largest = {_code_of(trace, run): run for run in sorted(trace.runs, key=lambda run: len(run.entries))}
    return {code: ItemLayout(trace, run) for code, run in largest.items()}
