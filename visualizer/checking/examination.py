"""The check itself: try inputs until one fails, shrink that one, and say what is to blame."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from time import monotonic
from typing import Any

from visualizer.i18n import Message, plural

from .diagnosis import diagnose
from .judge import SEED, Judge
from .labels import differs_only_by_labels
from .outcome import Case, Outcome, Report, Subject
from .shrinking import shrink

PROGRAM_SHRINK_SECONDS = 20.0
# Once a fault is found, a small input gets this many times as long as the slowest one took.
_TIME_MARGIN = 5


def check_program(
    program: Subject, judge: Judge[Any], seconds: float, on_shrink: Callable[[], object] = lambda: None
) -> Report:
    """`seconds` is the time for each run."""
    examination = Examination(program, judge, seconds, PROGRAM_SHRINK_SECONDS, on_shrink)
    report = examination.first_fault(judge.cases(Random(SEED)))
    examination.explain(report)
    if report.outcome.verdict == "wrong" and differs_only_by_labels(judge, report, examination.quick_attempt):
        report.hints.append(
            Message(
                "The answers seem right, but there is other text around them. "
                "A judge compares all of the output, so print no prompts or labels."
            )
        )
    report.hints += judge.hints(report, examination.quick_attempt)
    return report


class Examination:
    def __init__(
        self,
        subject: Subject,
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
        """A run that does not wait out the whole time limit for a small input."""
        seconds = self._seconds
        if not self._judge.is_large(case):
            seconds = min(seconds, max(self._subject.patience, _TIME_MARGIN * self._slowest))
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
            deadline = monotonic() + self._shrink_seconds

            def fails(case: Case) -> bool:
                outcome = self.quick_attempt(case, deadline)
                if outcome.verdict == verdict:
                    report.outcome = outcome
                return outcome.verdict == verdict

            report.case = shrink(self._judge, report.case, fails, deadline)
        report.mistake = diagnose(self._judge, () if verdict == "slow" else report.case, self.quick_attempt)
