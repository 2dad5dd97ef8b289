"""What a comparison found, as text for a student and as JSON for a teacher."""

import re
from pathlib import Path
from typing import Any

from visualizer.i18n import Message, plural, tr

from ..outcome import Outcome, Report
from ..wording import CHARACTERS_IN_JSON, ERROR_LINES_SHOWN, report_data, report_text, titled
from .comparison import VARIATIONS, Findings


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
