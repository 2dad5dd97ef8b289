"""Turns the reports of the stand-in for std::queue into a Trace.

A report is a letter, the queue's number, an entry's number, the line and, for a put, the item:
P put, F front, T pop, E found empty, D destroyed, X used while empty, I no input, L limit.
"""

import json
from collections import Counter
from typing import NamedTuple

from visualizer.search.events import NOBODY

from .. import limits
from ..runs import _merge_parallel_queues, _remove_level_markers
from ..trace import Entry, Failure, Place, QueueRun, Reference, SourceFile, Statement, Trace, Turn, Value
from .source import Source

_SEPARATOR = "\x1e"
_MOST_PRINTED = 1_000_000
_REPEATS_OF_AN_ENDLESS_SEARCH = 100

# The line that takes, and which of the queues on that line it is.
_Loop = tuple[int, int]


class _Report(NamedTuple):
    event: str
    queue: int
    entry: int
    line: int
    item: str
    printed_before: str


def read_reports(output: str, file: SourceFile, source: Source) -> Trace:
    parts = output.split(_SEPARATOR)
    reports = []
    for printed, text in zip(parts[::2], parts[1:-1:2], strict=False):
        fields = text.split(" ", 4)
        if len(fields) == 5 and all(map(str.isdecimal, fields[1:4])):
            reports.append(
                _Report(fields[0], int(fields[1]), int(fields[2]), int(fields[3]), fields[4], printed)
            )
    reader = _Reader(reports, file, source)
    if len(parts) % 2 and parts[-1]:
        reader.trace.prints.append((len(reader.trace.steps) - 1, parts[-1][:_MOST_PRINTED]))
    return reader.trace


class _Reader:
    def __init__(self, reports: list[_Report], file: SourceFile, source: Source) -> None:
        self.trace = Trace(
            [file], "cpp", [Statement(Place(0, line)) for line in range(len(source.lines) + 1)]
        )
        self._source = source
        self._loop_of = _taking_loops(reports)  # by entry
        self._fed_by_queue: dict[int, _Loop] = {}
        self._fed_by_line: dict[int, _Loop] = {}
        for report in reports:
            if report.event == "P" and report.entry in self._loop_of:
                self._fed_by_queue.setdefault(report.queue, self._loop_of[report.entry])
                self._fed_by_line.setdefault(report.line, self._loop_of[report.entry])
        self._turns: dict[_Loop, tuple[QueueRun, int]] = {}  # the search and the queue of each turn under way
        self._unstarted: dict[int, list[tuple[int, Entry]]] = {}  # by queue: the sources put so far
        self._homes: dict[int, tuple[QueueRun, int]] = {}  # by entry: its search, and its number there
        self._source_lines: set[int] = set()
        self._put_lines: dict[int, set[int]] = {}  # by the id of a search
        self._front: dict[int, Turn] = {}  # by entry
        for report in reports:
            self._read(report)
        self._finish()

    def _step(self, line: int) -> int:
        self.trace.steps.append(line if line < len(self.trace.statements) else 1)
        self.trace.scopes.append(0)
        return len(self.trace.steps) - 1

    def _read(self, report: _Report) -> None:
        trace = self.trace
        if report.printed_before:
            trace.prints.append((len(trace.steps), report.printed_before))
        if report.event == "P":
            self._put(report)
        elif report.event == "F" and report.entry not in self._front:
            self._take(report)
        elif report.event == "T" and report.entry in self._front:
            self._pop(report)
        elif report.event in "ED":
            self._end_turns(report)
        elif report.event == "X":
            trace.failure = Failure("empty-queue", trace.place(self._step(report.line)))
        elif report.event == "I":
            trace.failure = Failure("no-input", None)
        elif report.event == "L":
            trace.failure = Failure("limit", trace.place(len(trace.steps) - 1), str(limits.CPP_STEPS))

    def _put(self, report: _Report) -> None:
        entry = Entry(self._value(json.loads(report.item)), self._step(report.line))
        self.trace.changes.add(entry.put_at, "pushed", entry.item)
        loop = (
            self._loop_of.get(report.entry)
            or self._fed_by_queue.get(report.queue)
            or self._fed_by_line.get(report.line)
        )
        if loop in self._turns and report.line not in self._source_lines:
            run = self._turns[loop][0]
            entry.parent = run.turns[-1].entry
            run.turns[-1].is_expanded = True
            run.turns[-1].ends_at = entry.put_at + 1
            self._add(run, report.entry, entry)
            self._put_lines[id(run)].add(report.line)
        else:
            if loop is not None and report.line < loop[0]:
                self._source_lines.add(report.line)
                self._turns.pop(loop, None)
            self._unstarted.setdefault(report.queue, []).append((report.entry, entry))

    def _add(self, run: QueueRun, number: int, entry: Entry) -> None:
        self._homes[number] = run, len(run.entries)
        run.entries.append(entry)

    def _take(self, report: _Report) -> None:
        loop = self._loop_of[report.entry]
        if report.entry not in self._homes:
            self._begin(report, loop)
        run, entry = self._homes[report.entry]
        step = self._step(report.line)
        self._front[report.entry] = Turn(entry, step, step + 1)
        run.turns.append(self._front[report.entry])
        run.ran_dry = False
        self._turns[loop] = run, report.queue
        self.trace.changes.add(step, self._source.taken_into(report.line), run.entries[entry].item)

    def _pop(self, report: _Report) -> None:
        turn = self._front[report.entry]
        if self.trace.steps[-1] != report.line:
            turn.ends_at = self._step(report.line) + 1

    def _begin(self, report: _Report, loop: _Loop) -> None:
        run = QueueRun(self._source.queue_name(*loop), self._source.function_at(report.line))
        self.trace.runs.append(run)
        self._put_lines[id(run)] = set()
        holders = (
            queue
            for queue, puts in self._unstarted.items()
            if any(number == report.entry for number, _ in puts)
        )
        for number, entry in self._unstarted.pop(next(holders)):
            if number >= report.entry:  # the earlier ones were thrown away unseen
                self._add(run, number, entry)

    def _end_turns(self, report: _Report) -> None:
        for loop, (run, queue) in list(self._turns.items()):
            if queue == report.queue:
                del self._turns[loop]
                run.ran_dry = report.event == "E" and len(run.turns) == len(run.entries)
                if run.ran_dry:
                    run.turns[-1].ends_at = self._step(report.line) + 1

    def _value(self, item: object) -> Value:
        if isinstance(item, list):
            return tuple(map(self._value, item))
        if not isinstance(item, dict):
            return item
        if not item["at"]:
            return None
        reference = Reference(item["at"])
        name = self._value(item.get("name", ""))
        self.trace.objects.setdefault(
            reference, {"name": f"#{len(self.trace.objects) + 1}" if name == "" else name}
        )
        return reference

    def _finish(self) -> None:
        trace = self.trace
        feeding = {(run.function, run.queue) for run in trace.runs if self._put_lines[id(run)]}
        for run in trace.runs:
            take, puts = trace.steps[run.turns[0].taken_at], self._put_lines[id(run)]
            if puts and self._source.always_expands(take, min(puts)):
                for turn in run.turns:
                    turn.is_expanded = True
        searches = [run for run in trace.runs if not feeding or (run.function, run.queue) in feeding]
        trace.runs = _merge_parallel_queues(searches)
        for run in trace.runs:
            _remove_level_markers(run)
        if trace.failure and trace.failure.ending == "limit" and any(map(_keeps_repeating, trace.runs)):
            trace.failure = trace.failure._replace(ending="endless")


def _taking_loops(reports: list[_Report]) -> dict[int, _Loop]:
    """The loop that takes each entry: where it is first looked at."""
    loops: dict[int, _Loop] = {}
    together: list[_Report] = []  # the takes on one line, with nothing between them
    for report in reports:
        if report.event == "F" and report.entry not in loops:
            if any(other.line != report.line or other.queue == report.queue for other in together):
                together = []
            loops[report.entry] = report.line, len(together)
            together.append(report)
        elif report.event in "PED":
            together = []
    return loops


def _keeps_repeating(run: QueueRun) -> bool:
    commonest = Counter(entry.item for entry in run.entries if entry.parent != NOBODY).most_common(1)
    return bool(commonest) and commonest[0][1] > _REPEATS_OF_AN_ENDLESS_SEARCH
