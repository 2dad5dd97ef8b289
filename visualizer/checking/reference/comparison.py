"""Runs two programs on a sample and its variations, and shrinks the first input on which they differ."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from time import monotonic
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.i18n import Message

from ..judge import SEED
from ..outcome import Outcome
from ..program import Command
from ..shrinking import smallest
from ..watching.example import words_of_value
from .form import Input, Sample
from .reading import example_in, read_sample

VARIATIONS = 300
_SECONDS_TO_VARY = 30
_SECONDS_TO_SHRINK = 8
# Times are multiples of the reference's own, since a busy machine slows both programs alike.
_TIME_MARGIN = 20
_LEAST_SECONDS = 0.5


class Difference(NamedTuple):
    input: str
    expected: Outcome
    actual: Outcome


@dataclass
class Findings:
    tried: int = 0
    skipped: int = 0  # inputs on which the reference failed
    answers: set[tuple[str, ...]] = field(default_factory=set)  # the reference's
    sizes_vary: bool = False
    is_square: bool = False  # whether a grid had to stay square
    is_on_sample: bool = False  # whether the sample itself shows a difference
    difference: Difference | None = None


class Comparison:
    def __init__(self, mine: Command, reference: Command, sample: str, seconds: float) -> None:
        self._mine = mine
        self._reference = reference
        self._text = sample
        self._seconds = seconds
        self._is_example = bool(example_in(sample))
        self._findings = Findings()
        self._quick_seconds = seconds

    def run(self, reference_name: str, on_shrink: Callable[[], object]) -> Findings:
        self._require_an_answer(reference_name)
        sample = read_sample(self._text, lambda text: self._words(self._reference.run(text, self._seconds)))
        findings = self._findings
        findings.sizes_vary = any(form.axes or form.numbers for form in sample.forms)
        findings.is_square = all(form.has_square for form in sample.forms)
        findings.tried = 1
        failing, findings.difference = sample.input, self._confirmed(self._text)
        findings.is_on_sample = findings.difference is not None
        if not findings.difference:
            failing = self._vary(sample)
        if findings.difference:
            on_shrink()
            findings.difference = self._shrunk(sample, failing, findings.difference)
        return findings

    def _require_an_answer(self, name: str) -> None:
        began = monotonic()
        outcome = self._reference.run(self._text, self._seconds * 2)
        self._quick_seconds = min(self._seconds, _LEAST_SECONDS + 5 * (monotonic() - began))
        if outcome.verdict != "right":
            last_words = outcome.errors.strip().rpartition("\n")[2]
            reason = last_words if outcome.verdict == "crash" and last_words else outcome.message
            raise PuzzleError(
                Message("the reference fails on the sample: {reason}", reason=reason), file=name
            )
        if not outcome.output.strip():
            raise PuzzleError(Message("the reference prints nothing for the sample."), file=name)
        self._findings.answers.add(tuple(self._words(outcome)))

    def _vary(self, sample: Sample) -> Input:
        """Return the last input tried."""
        findings, rng = self._findings, Random(SEED)
        seen = {sample.text(sample.input)}
        deadline = monotonic() + _SECONDS_TO_VARY
        for _ in range(VARIATIONS * 4):
            cases = sample.variation(rng)
            if (text := sample.text(cases)) in seen:
                continue
            seen.add(text)
            expected = self._reference.run_quickly(text, self._quick_seconds)
            if expected.verdict != "right":
                findings.skipped += 1
            else:
                findings.tried += 1
                findings.answers.add(tuple(self._words(expected)))
                if not self._agree(expected, self._mine.run_quickly(text, self._quick_seconds)):
                    findings.difference = self._confirmed(text)
            if findings.difference or findings.tried > VARIATIONS or monotonic() > deadline:
                break
        return cases

    def _confirmed(self, text: str) -> Difference | None:
        """Compare them in new processes, with time to spare."""
        began = monotonic()
        expected = self._reference.run(text, self._seconds * 2)
        actual = self._mine.run(text, max(self._seconds, _TIME_MARGIN * (monotonic() - began)))
        is_different = expected.verdict == "right" and not self._agree(expected, actual)
        return Difference(text, expected, actual) if is_different else None

    def _shrunk(self, sample: Sample, failing: Input, found: Difference) -> Difference:
        def fails(cases: Input) -> bool:
            if not sample.allows(cases):
                return False
            expected = self._reference.run_quickly(sample.text(cases), self._quick_seconds)
            if expected.verdict != "right":
                return False
            actual = self._mine.run_quickly(sample.text(cases), self._quick_seconds)
            return actual.verdict == found.actual.verdict and not self._agree(expected, actual)

        least = smallest(failing, sample.smaller, fails, sample.text, monotonic() + _SECONDS_TO_SHRINK)
        return found if least is failing else self._confirmed(sample.text(least)) or found

    def _agree(self, expected: Outcome, actual: Outcome) -> bool:
        return actual.verdict == "right" and self._words(actual) == self._words(expected)

    def _words(self, outcome: Outcome) -> list[str]:
        return words_of_value(outcome.output) if self._is_example else outcome.output.split()
