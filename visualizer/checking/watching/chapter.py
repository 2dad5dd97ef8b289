"""One search of a watched run, ready to be stepped through by event or by line."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import PurePath
from textwrap import shorten
from typing import NamedTuple

import numpy as np

from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle
from visualizer.search.arrays import Ints
from visualizer.search.events import NOBODY, Event, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.comparison import ComparedRun
from visualizer.teaching.listing import CodeListing, CodeStep

from .divergence import Divergence, first_divergence
from .pictures import empty_puzzle
from .replayed import ReplayScript, replayed
from .trace import Place, Trace
from .variables import Variables
from .watched import WatchedRun

_VALUE_ROWS = 4
_WORD = re.compile(r"\w+")

BEFORE_THE_START = -1
_LONGEST_ANSWER = 60


class OwnListing(CodeListing):
    """A student's own source in the code panel.

    It lights the line of each event, unless `shown` has been set to a step of the program.
    """

    def __init__(self, trace: Trace, variables: Variables, file: int, event_steps: Sequence[int]) -> None:
        path, text = trace.files[file]
        super().__init__(text, trace.language, PurePath(path).name)
        self.value_rows = _VALUE_ROWS
        self.shown: CodeStep | None = None
        self._trace = trace
        self._variables = variables
        self._file = file
        self._event_steps = event_steps

    def at(self, state: State) -> CodeStep:
        if self.shown is not None:
            return self.shown
        if not state.step:
            return CodeStep()
        step = self._event_steps[state.step - 1]
        return self.code_step(step, self._trace.place(step))

    def code_step(self, step: int, place: Place | None) -> CodeStep:
        """Return a step's line and variables.

        The variables on the lit line come first, and then the short ones, so that the most fit.
        """
        lines = (place.line,) if place and place.file == self._file else ()
        if step < 0:
            return CodeStep(lines)
        on_the_line = set(
            _WORD.findall(" ".join(self.lines[line - 1] for line in lines if line <= len(self.lines)))
        )
        values = self._variables.at(step).items()
        ordered = sorted(values, key=lambda pair: (pair[0] not in on_the_line, len(pair[1]) // 20))
        return CodeStep(lines, tuple(ordered))

    def breakpoint_line(self, line: int) -> int | None:
        has_statement = any(each.place == (self._file, line) for each in self._trace.statements)
        return line if has_statement and self.lines[line - 1].strip() else None


class Remark(NamedTuple):
    """A finding, or the reason why the run ended, at its step."""

    step: int
    place: Place | None
    message: Message
    node: Node = NOBODY

    @property
    def text(self) -> Message:
        if self.place is None:
            return self.message
        return Message("Line {line}: {message}", line=self.place.line, message=self.message)


@dataclass(frozen=True)
class Timeline:
    """The moments that can be stepped to.

    Each is a step of the program, with the number of events done by then.
    """

    steps: Ints
    events: Ints

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def moment_of_step(self, step: int) -> int:
        """Return the last moment of that step, or else the one before it."""
        return max(int(self.steps.searchsorted(np.int32(step), "right")) - 1, 0)

    def moments_of_events(self, events: Ints) -> Ints:
        return self.events.searchsorted(events).astype(np.int32)

    def nearest(self, step: int, events: int) -> int:
        return max(
            min(self.moment_of_step(step), int(self.events.searchsorted(np.int32(events), "right")) - 1), 0
        )


class Chapter:
    """One search of a run, with its puzzle and timelines.

    A run with no search has one too, with no picture.
    """

    def __init__(self, run: WatchedRun, number: int) -> None:
        self.run = run
        self.number = number
        self.trace = run.trace
        self.search = run.searches[number] if run.searches else None
        self.name = PurePath(self.trace.files[0].path).name
        self.is_last = number >= len(run.searches) - 1
        self._event_steps = self.search.replay.steps if self.search else []
        self._listings: dict[int, OwnListing] = {}

    @cached_property
    def span(self) -> range:
        """The chapter's steps: from where the search before it ended, to where it ends itself or the program
        does.
        """
        end = len(self.trace.steps)
        if not self.search:
            return range(end)
        before = self.run.searches[self.number - 1].run.turns[-1].ends_at if self.number else 0
        own_end = max(self.search.run.turns[-1].ends_at, self._event_steps[-1] + 1)
        return range(min(before, self._event_steps[0]), end if self.is_last else own_end)

    @cached_property
    def divergence(self) -> Divergence | None:
        found = self.run.reference and first_divergence(self.run, self.run.reference)
        return found if found and found.search == self.number else None

    @cached_property
    def remarks(self) -> list[Remark]:
        findings, nodes = (self.search.findings, self.search.picture.nodes) if self.search else ([], [])
        remarks = [Remark(each.step, each.place, each.message, nodes[each.entry]) for each in findings]
        if self.run.error and self.is_last:
            remarks.append(Remark(len(self.trace.steps) - 1, *self.run.error))
        if found := self.divergence:
            remarks.insert(
                0, Remark(min(found.step, self.span.stop - 1), found.place, found.message, found.own_node)
            )
        return remarks

    @cached_property
    def by_event(self) -> Timeline:
        return self._timeline(
            np.array([*(remark.step for remark in self.remarks), self.span.stop - 1], np.int32)
        )

    @cached_property
    def by_line(self) -> Timeline:
        return self._timeline(np.arange(self.span.start, self.span.stop, dtype=np.int32))

    def _timeline(self, wanted: Ints) -> Timeline:
        """Return a timeline with a moment for the start, for each event, and for each wanted step that has no
        event.
        """
        skipped = len(self.search.replay.phases) if self.search else 0
        with_event = np.array(self._event_steps[skipped:], np.int32)
        others = np.setdiff1d(wanted[wanted >= 0], with_event)
        steps = np.concatenate([[BEFORE_THE_START], with_event, others])
        is_event = np.concatenate([[0], np.ones_like(with_event), np.zeros_like(others)])
        order = steps.argsort(kind="stable")
        return Timeline(steps[order].astype(np.int32), (skipped + is_event[order].cumsum()).astype(np.int32))

    @property
    def verdict(self) -> Message:
        assert self.search
        if self.run.error and self.is_last and not self.search.findings:
            return Message("The program did not come to its end.")
        if self.run.reference and self.is_last and not self.run.error:
            runs = self.run, self.run.reference
            own, other = (shorten(run.answer, _LONGEST_ANSWER, placeholder="…") for run in runs)
            return Message("The reference's answer is “{other}”, and yours is “{own}”.", own=own, other=other)
        return self.search.verdict

    @cached_property
    def script(self) -> ReplayScript:
        assert self.search
        return ReplayScript(self.search, self.span.stop - 1, self.remarks[0].text if self.remarks else None)

    @cached_property
    def puzzle(self) -> Puzzle:
        """The puzzle to draw, whose `record` gives the program's own search."""
        return replayed(self.search.puzzle, self.name, self.script) if self.search else empty_puzzle()

    @cached_property
    def right_recording(self) -> Recording:
        return Recording(self.puzzle.size, iter(self._right_events())).finish()

    def _right_events(self) -> list[Event]:
        assert self.search
        return self.search.replay.right_events(self.puzzle.size)

    def right_search_to_export(self, note: Message | None) -> ComparedRun:
        events = partial(iter, self._right_events())
        title = Message("Your program beside the right search")
        return ComparedRun(title, events, note=note, verdict=self.verdict, is_beside_watched=True)

    def listing(self, file: int | None = None) -> OwnListing:
        """Return a file's listing: by default, that of the file in which the search takes from its queue."""
        file = self._main_file if file is None else file
        if file not in self._listings:
            listing = self._listings[file] = OwnListing(
                self.trace, self.run.variables, file, self._event_steps
            )
            listing.changed = {
                each.place.line for each in self.remarks if each.place and each.place.file == file
            }
            listing.main_loop = self._main_loop(file)
        return self._listings[file]

    def listing_to_export(self) -> OwnListing:
        listing = copy(self.listing())
        listing.shown = None
        return listing

    @property
    def _main_file(self) -> int:
        return self.trace.place(self.search.run.turns[0].taken_at).file if self.search else 0

    def _main_loop(self, file: int) -> range:
        """Return the lines of the first turns, without those of the functions that they call."""
        if not self.search:
            return range(0)
        turns, trace = self.search.run.turns, self.trace
        steps = range(turns[0].taken_at, min(turns[:3][-1].ends_at, turns[0].taken_at + 1000))
        places = [trace.place(step) for step in steps if trace.scopes[step] == trace.scopes[steps[0]]]
        lines = [place.line for place in places if place.file == file]
        return range(min(lines), max(lines) + 1) if lines else range(0)
