"""Runs two programs on a sample and its variations, shrinks the first difference, and reports it."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from random import Random
from time import monotonic
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.i18n import Message, plural

from ..command import Command
from ..judges.judge import SEED
from ..outcome import FailingInput, Outcome, Report
from ..shrinking import smallest
from ..watching.example import words_of_value
from .form import Input
from .programs import CompileError, prepare
from .reading import example_in, read_sample

VARIATIONS = 300
_SECONDS_TO_VARY = 30
_SECONDS_TO_SHRINK = 8
# Times are multiples of the reference's own, since a busy machine slows both programs alike.
_TIME_MARGIN = 20
_LEAST_SECONDS = 0.5


class Difference(NamedTuple):
    cases: Input
    failing_input: FailingInput
    actual: Outcome


def check_against(
    program: str,
    reference: str,
    sample: str,
    seconds: float,
    python: str | None,
    on_shrink: Callable[[], object],
) -> Report:
    """Check a program beside a reference. Each is a source file or a command."""
    with ExitStack() as cleanup:
        right = prepare(reference, python, cleanup)
        try:
            mine = prepare(program, python, cleanup)
        except CompileError as error:
            return Report(0, Outcome("unusable", error.message, error.line))
        report = ReferenceCheck(mine, right, reference, sample, seconds).run(on_shrink)
    if lines := re.findall(rf'{re.escape(Path(program).name)}", line (\d+)', report.outcome.errors):
        report.outcome = replace(report.outcome, line=int(lines[-1]))
    return report


class ReferenceCheck:
    def __init__(self, mine: Command, reference: Command, name: str, text: str, seconds: float) -> None:
        """Run the reference on the sample. If it gives no answer, raise a PuzzleError with its `name`."""
        self._mine = mine
        self._reference = reference
        self._text = text
        self._seconds = seconds
        self._is_example = bool(example_in(text))
        began = monotonic()
        outcome = reference.run(text, seconds * 2)
        _require_an_answer(outcome, name)
        self._quick_seconds = min(seconds, _LEAST_SECONDS + 5 * (monotonic() - began))
        self._sample = read_sample(text, lambda other: self._words(reference.run(other, seconds)))
        self._answers = {tuple(self._words(outcome))}  # the reference's
        self._tried = 1
        self._skipped = 0  # inputs on which the reference failed

    def run(self, on_shrink: Callable[[], object]) -> Report:
        on_sample = self._confirmed(self._sample.input, self._text)
        difference = on_sample or self._vary()
        if difference is None:
            return self._agreement()
        on_shrink()
        _, failing, outcome = self._shrunk(difference)
        notes = [Message("The sample shows a difference too.")] if on_sample else []
        notes.append(Message("A changed input may break a rule of the problem, so read its statement again."))
        if outcome.verdict == "right":
            outcome = replace(
                outcome, verdict="differs", message=Message("Its answer is not the reference's.")
            )
            notes.append(Message("A problem with several right answers may allow both."))
        return Report(self._tried, outcome, hints=notes, failing_input=failing)

    def _vary(self) -> Difference | None:
        sample, rng = self._sample, Random(SEED)
        seen = {sample.text(sample.input)}
        deadline = monotonic() + _SECONDS_TO_VARY
        for _ in range(VARIATIONS * 4):
            cases = sample.variation(rng)
            if (text := sample.text(cases)) in seen:
                continue
            seen.add(text)
            expected = self._reference.run_quickly(text, self._quick_seconds)
            if expected.verdict != "right":
                self._skipped += 1
            else:
                self._tried += 1
                self._answers.add(tuple(self._words(expected)))
                agrees = self._agree(expected, self._mine.run_quickly(text, self._quick_seconds))
                if not agrees and (difference := self._confirmed(cases, text)):
                    return difference
            if self._tried > VARIATIONS or monotonic() > deadline:
                break
        return None

    def _confirmed(self, cases: Input, text: str) -> Difference | None:
        """Compare them in new processes, with time to spare."""
        began = monotonic()
        expected = self._reference.run(text, self._seconds * 2)
        actual = self._mine.run(text, max(self._seconds, _TIME_MARGIN * (monotonic() - began)))
        is_different = expected.verdict == "right" and not self._agree(expected, actual)
        return Difference(cases, FailingInput(text, expected.output), actual) if is_different else None

    def _shrunk(self, found: Difference) -> Difference:
        sample = self._sample

        def fails(cases: Input) -> bool:
            if not sample.allows(cases):
                return False
            expected = self._reference.run_quickly(sample.text(cases), self._quick_seconds)
            if expected.verdict != "right":
                return False
            actual = self._mine.run_quickly(sample.text(cases), self._quick_seconds)
            return actual.verdict == found.actual.verdict and not self._agree(expected, actual)

        least = smallest(found.cases, sample.smaller, fails, sample.text, monotonic() + _SECONDS_TO_SHRINK)
        return found if least is found.cases else self._confirmed(least, sample.text(least)) or found

    def _agree(self, expected: Outcome, actual: Outcome) -> bool:
        return actual.verdict == "right" and self._words(actual) == self._words(expected)

    def _words(self, outcome: Outcome) -> list[str]:
        return words_of_value(outcome.output) if self._is_example else outcome.output.split()

    def _agreement(self) -> Report:
        """Report that no difference was found, and how little that may show."""
        forms, notes = self._sample.forms, []
        if not any(form.axes or form.numbers for form in forms):
            notes.append(Message("No size was varied, since the sample's form does not show how."))
        if all(form.has_square for form in forms):
            notes.append(Message("Every grid was square, as the sample's is. Another sample may try more."))
        if self._tried < VARIATIONS // 3:
            notes.append(Message("So few inputs show little. A larger sample may give more."))
        if self._skipped:
            notes.append(
                plural(
                    self._skipped,
                    "One more input was skipped, since the reference failed on it.",
                    "{n:,} more inputs were skipped, since the reference failed on them.",
                )
            )
        if self._tried > 1 and len(self._answers) == 1:
            notes.append(Message("The reference gave one answer to them all. Does it read standard input?"))
        message = plural(
            self._tried,
            "It gave the reference's answer on the sample alone. That is no proof.",
            "It gave the reference's answer on {n:,} inputs. That is no proof.",
        )
        return Report(self._tried, Outcome("agrees", message), hints=notes)


def _require_an_answer(outcome: Outcome, file: str) -> None:
    if outcome.verdict != "right":
        last_words = outcome.errors.strip().rpartition("\n")[2]
        reason = last_words if outcome.verdict == "crash" and last_words else outcome.message
        raise PuzzleError(Message("the reference fails on the sample: {reason}", reason=reason), file=file)
    if not outcome.output.strip():
        raise PuzzleError(Message("the reference prints nothing for the sample."), file=file)
