"""Runs two programs on a sample and its variations, shrinks the first difference, and reports it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from visualizer.errors import PuzzleError
from visualizer.i18n import Message, plural, tr

from ..judge import SEED
from ..outcome import Outcome, Report
from ..program import Command
from ..shrinking import smallest
from ..watching.example import words_of_value
from ..wording import CHARACTERS_IN_JSON, ERROR_LINES_SHOWN, report_data, report_text, titled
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


class ReferenceCheck:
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


def _report(findings: Findings) -> Report:
    if findings.difference is None:
        message = plural(
            findings.tried,
            "It gave the reference's answer on the sample alone. That is no proof.",
            "It gave the reference's answer on {n:,} inputs. That is no proof.",
        )
        outcome = Outcome("agrees", message)
    elif (outcome := findings.difference.actual).verdict == "right":
        outcome = Outcome("differs", Message("Its answer is not the reference's."))
    return Report(findings.tried, outcome, hints=_notes(findings))


def _notes(findings: Findings) -> list[Message]:
    if difference := findings.difference:
        if not difference.input:
            return []
        notes = [Message("The sample shows a difference too.")] if findings.is_on_sample else []
        notes.append(Message("A changed input may break a rule of the problem, so read its statement again."))
        if difference.actual.verdict == "right":
            notes.append(Message("A problem with several right answers may allow both."))
        return notes
    notes = []
    if not findings.sizes_vary:
        notes.append(Message("No size was varied, since the sample's form does not show how."))
    if findings.is_square:
        notes.append(Message("Every grid was square, as the sample's is. Another sample may try more."))
    if findings.tried < VARIATIONS // 3:
        notes.append(Message("So few inputs show little. A larger sample may give more."))
    if findings.skipped:
        notes.append(
            plural(
                findings.skipped,
                "One more input was skipped, since the reference failed on it.",
                "{n:,} more inputs were skipped, since the reference failed on them.",
            )
        )
    if findings.tried > 1 == len(findings.answers):
        notes.append(Message("The reference gave one answer to them all. Does it read standard input?"))
    return notes


def as_text(findings: Findings) -> str:
    lines = []
    if difference := findings.difference:
        errors = difference.actual.errors.splitlines() if difference.actual.verdict != "right" else []
        lines += titled(tr("The smallest input found that shows it:"), difference.input)
        lines += titled(tr("The reference's answer:"), difference.expected.output)
        lines += titled(tr("Your answer:"), difference.actual.output)
        lines += titled(tr("On standard error:"), "\n".join(errors[-ERROR_LINES_SHOWN:]))
    return report_text(_report(findings), [], lines)


def as_json(findings: Findings, program: str) -> dict[str, Any]:
    data = report_data(_report(findings), program, "", []) | {"kind": None}
    if difference := findings.difference:
        lines = re.findall(rf'{re.escape(Path(program).name)}", line (\d+)', difference.actual.errors)
        data |= {
            "line": int(lines[-1]) if lines else difference.actual.line,
            "input": difference.input or None,
            "expected": difference.expected.output[:CHARACTERS_IN_JSON],
            "actual": difference.actual.output[:CHARACTERS_IN_JSON],
            "stderr": difference.actual.errors,
        }
    return data
