"""`check --run`: tries a whole program on a judge's inputs, and compares all that it prints."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle
from visualizer.teaching.comparison import ComparedRun

from .command import Command
from .examination import Examination, showing
from .judges.judge import SEED, Attempt, Judge
from .outcome import Case, FailingInput, Outcome, Report, StudentCode

SHRINK_SECONDS = 20.0
_PROBES_TRIED = 30
_NUMBER_OR_SYMBOL = re.compile(r"-?[0-9]+|\S")
# The number in "vertex 2:", "Case #2:" or "d[2] =" is no answer.
_LABEL_NUMBER = re.compile(r"[0-9]+(?=[\])]? *[:=：])")


class Program(Command):
    """A command that solves one kind of puzzle."""

    least_seconds = 0.5  # for a small input, as in `StudentCode`

    def __init__(self, command: str, judge: Judge[Any]) -> None:
        super().__init__(command)
        self._judge = judge

    def attempt(self, case: Case, seconds: float) -> Outcome:
        outcome = self.run(self._judge.input_text(case), seconds)
        if outcome.verdict != "right":
            return outcome
        return replace(judged(self._judge, case, outcome.output), errors=outcome.errors)


def judged(judge: Judge[Any], case: Case, output: str) -> Outcome:
    outcome = partial(Outcome, output=output, distances=judge.distances(case[0], output))
    if judge.tokens(output) == judge.tokens(judge.expected_output(case)):
        return outcome("right")
    if not output.strip():
        return outcome("wrong", Message("The program printed nothing."))
    return outcome("wrong", Message("The program printed a wrong answer."))


def check_program(
    program: StudentCode, judge: Judge[Any], seconds: float, on_shrink: Callable[[], object] = lambda: None
) -> Report:
    """Check a whole program. `seconds` is the time for each run."""
    examination = Examination(program, judge, seconds, SHRINK_SECONDS, on_shrink)
    report = examination.first_fault(judge.cases(Random(SEED)))
    examination.explain(report)
    if report.outcome.verdict == "wrong" and _differs_only_by_labels(
        judge, report, examination.quick_attempt
    ):
        report.hints.append(
            Message(
                "The answers seem right, but there is other text around them. "
                "A judge compares all of the output, so print no prompts or labels."
            )
        )
    report.hints += judge.hints(report, examination.quick_attempt)
    if report.case and report.outcome.verdict != "slow":
        report.failing_input = FailingInput(judge.input_text(report.case), judge.expected_output(report.case))
    return report


def _differs_only_by_labels(judge: Judge[Any], report: Report, attempt: Attempt) -> bool:
    """Whether the output is the right answer among prompts or labels.

    A short answer can be found in a text by chance, so other inputs are tried too.
    """
    probes = judge.probes()
    spread = probes[:: max(1, len(probes) // _PROBES_TRIED)]
    if not _has_labels(judge, report.case, report.outcome):
        return False
    return all(_holds_answer(judge, (probe,), attempt((probe,))) for probe in spread)


def _has_labels(judge: Judge[Any], case: Case, outcome: Outcome) -> bool:
    extra = set(outcome.output) - set(judge.expected_output(case))
    has_text = any(not (char.isspace() or char.isdigit()) for char in extra)
    return has_text and _holds_answer(judge, case, outcome)


def _holds_answer(judge: Judge[Any], case: Case, outcome: Outcome) -> bool:
    printed = iter(_NUMBER_OR_SYMBOL.findall(_LABEL_NUMBER.sub("", outcome.output)))
    expected = _NUMBER_OR_SYMBOL.findall(judge.expected_output(case))
    # Each search goes on from where the last one stopped, so the order counts.
    return all(token in printed for token in expected)


def program_run(report: Report, judge: Judge[Any]) -> tuple[Puzzle, ComparedRun | None]:
    """Return the puzzle to open, and what can be shown of the program on it."""
    puzzle = report.case[-1]
    if report.mistake:
        puzzle = showing(judge, report.mistake, report.case) or puzzle
        note = Message("A program's own steps cannot be seen. This is the mistake that it behaves as.")
        return puzzle, replace(ComparedRun.of_mistake(report.mistake, puzzle), note=note)
    if report.outcome.distances is None:
        return puzzle, None
    note = Message("A program's own steps cannot be seen, so only the results are compared.")
    reached = {node: d for node, d in enumerate(report.outcome.distances) if isinstance(d, int)}
    return puzzle, ComparedRun(Message("Your program"), None, reached, note)
