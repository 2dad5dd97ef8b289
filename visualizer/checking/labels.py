"""Tells a right answer among prompts and labels from a wrong answer."""

import re
from typing import Any

from .judge import Attempt, Judge
from .outcome import Case, Outcome, Report

_PROBES_TRIED = 30
_NUMBER_OR_SYMBOL = re.compile(r"-?[0-9]+|\S")
# The number in "vertex 2:", "Case #2:" or "d[2] =" is no answer.
_LABEL_NUMBER = re.compile(r"[0-9]+(?=[\])]? *[:=：])")


def differs_only_by_labels(judge: Judge[Any], report: Report, attempt: Attempt) -> bool:
    """A short answer can be found in a text by chance, so other inputs are tried too."""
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
