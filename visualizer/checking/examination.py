"""Tries inputs until one fails, shrinks that one, and finds which classic mistake the program behaves as."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from time import monotonic
from typing import Any

from visualizer.i18n import Message, plural
from visualizer.model.mistakes import Mistake, mistakes_by_name
from visualizer.model.puzzle import Puzzle

from .judges.judge import Attempt, Judge
from .outcome import Case, Outcome, Report, StudentCode
from .shrinking import smaller_lists, smallest

# Once a fault is found, a small input gets this many times as long as the slowest one took.
_TIME_MARGIN = 5

# Past this, a wrong search of a small input is taken to be endless.
_MOST_STEPS = 20_000
_PROBES_HIDING = 4
_PROBES_SHOWING = 15
_PROBES_SHOWING_ENDLESS = 2  # each endless run costs a wait


class Examination:
    def __init__(
        self,
        subject: StudentCode,
        judge: Judge[Any],
        seconds: float,
        shrink_seconds: float,
        on_shrink: Callable[[], object],
    ):
        self._subject = subject
        self._judge = judge
        self._seconds = seconds
        self._shrink_seconds = shrink_seconds
        self._on_shrink = on_shrink
        self._tried = 0
        self._slowest = 0.0  # of the small inputs on which it ended

    def first_fault(self, cases: Iterable[Case]) -> Report:
        for case in cases:
            self._tried += 1
            began = monotonic()
            outcome = self._subject.attempt(case, self._seconds)
            if outcome.verdict == "unusable":
                return Report(self._tried, outcome)
            if outcome.verdict == "endless" and self._judge.is_large(case):
                return Report(self._tried, self._too_slow(outcome, monotonic() - began), case)
            if outcome.verdict != "endless" and not self._judge.is_large(case):
                self._slowest = max(self._slowest, monotonic() - began)
            if outcome.verdict != "right":
                return Report(self._tried, outcome, case)
        message = plural(self._tried, "It passed the input.", "It passed all {n:,} inputs.")
        return Report(self._tried, Outcome("right", message))

    def _too_slow(self, outcome: Outcome, spent: float) -> Outcome:
        if spent < self._seconds:
            return replace(outcome, verdict="slow")  # another limit came first, as the message says
        message = Message(
            "It passed the smaller inputs, but did not finish a large one in {seconds:g} s (--time-limit).",
            seconds=self._seconds,
        )
        return replace(outcome, verdict="slow", message=message)

    def quick_attempt(self, case: Case, deadline: float = float("inf")) -> Outcome:
        """Run the code without waiting out the whole time limit for a small input."""
        seconds = self._seconds
        if not self._judge.is_large(case):
            seconds = min(seconds, max(self._subject.least_seconds, _TIME_MARGIN * self._slowest))
        left = max(deadline - monotonic(), 0.001)
        outcome = self._subject.attempt(case, min(seconds, left))
        # A run that the deadline cut short proves nothing.
        return Outcome("right") if outcome.verdict == "endless" and left < seconds else outcome

    def explain(self, report: Report) -> None:
        """Shrink the report's input, and name the mistake."""
        verdict = report.outcome.verdict
        if not report.case:
            return
        if verdict != "slow":
            self._on_shrink()
            self._shrink(report)
        report.mistake = diagnose(self._judge, () if verdict == "slow" else report.case, self.quick_attempt)

    def _shrink(self, report: Report) -> None:
        judge, verdict = self._judge, report.outcome.verdict
        deadline = monotonic() + self._shrink_seconds

        def fails(case: Case) -> bool:
            if not all(map(judge.is_valid, case)):
                return False
            outcome = self.quick_attempt(case, deadline)
            if outcome.verdict == verdict:
                report.outcome = outcome
            return outcome.verdict == verdict

        smaller = partial(smaller_lists, smaller=judge.smaller)
        report.case = smallest(report.case, smaller, fails, judge.fingerprint, deadline)


def diagnose(judge: Judge[Any], failing: Case, attempt: Attempt) -> Mistake | None:
    """Return the classic mistake that the program behaves as, if any. `failing` must show it, or be empty.

    One matching answer can be chance, so the program must also go wrong in the same way on other inputs,
    and be right where the mistake is hidden.
    """
    probes = judge.probes()
    if not probes:
        return None

    @cache
    def outcome_of(place: int) -> Outcome:
        return attempt((probes[place],))

    orders = list(zip(*map(judge.reorderings, probes), strict=True))
    for mistake in judge.suspects(probes[0]):
        if failing and showing(judge, mistake, failing) is None:
            continue
        for reordered in orders:
            places = _places_to_compare(judge, mistake, reordered)
            if all(_behaves_as(judge, mistake, reordered[place], outcome_of(place)) for place in places):
                return mistakes_by_name()[mistake.name]
    return None


def showing(judge: Judge[Any], mistake: Mistake, case: Case) -> Puzzle | None:
    """Return a puzzle of the case on which the mistake gives a wrong answer, in some order of neighbours."""
    puzzles = (reordered for puzzle in case for reordered in judge.reorderings(puzzle))
    return next((puzzle for puzzle in puzzles if _shows(judge, mistake, puzzle)), None)


def _places_to_compare(judge: Judge[Any], mistake: Mistake, probes: Iterable[Puzzle]) -> Iterator[int]:
    """Yield the indices of the first few probes that hide the mistake, and of the first few that show it."""
    is_endless = mistake.name == "no-mark"
    wanted = {False: _PROBES_HIDING, True: _PROBES_SHOWING_ENDLESS if is_endless else _PROBES_SHOWING}
    for place, probe in enumerate(probes):
        shows = _shows(judge, mistake, probe)
        if wanted[shows]:
            wanted[shows] -= 1
            yield place
        if not any(wanted.values()):
            return


def _answer_of(judge: Judge[Any], mistake: Mistake, puzzle: Puzzle) -> str | None:
    """Return the mistake's answer, or None if its search never ends."""
    events = list(islice(mistake.events(puzzle), _MOST_STEPS))
    return None if len(events) == _MOST_STEPS else judge.answer(puzzle, events)


def _shows(judge: Judge[Any], mistake: Mistake, puzzle: Puzzle) -> bool:
    return _answer_of(judge, mistake, puzzle) != judge.answer(puzzle)


def _behaves_as(judge: Judge[Any], mistake: Mistake, puzzle: Puzzle, outcome: Outcome) -> bool:
    answer = _answer_of(judge, mistake, puzzle)
    if answer is None:
        return outcome.verdict in ("endless", "crash")  # a fixed queue overflows
    return outcome.verdict in ("right", "wrong") and judge.tokens(outcome.output) == judge.tokens(answer)
