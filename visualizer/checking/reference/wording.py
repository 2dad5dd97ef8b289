"""What a comparison found, as text for a student and as JSON for a teacher."""

import re
from pathlib import Path
from typing import Any

from visualizer.errors import printable
from visualizer.i18n import Message, plural, tr

from ..outcome import Outcome, Report
from ..wording import report_data, titled
from .comparison import VARIATIONS, Findings

_VERDICTS = {
    "agrees": Message("Agrees"),
    "differs": Message("Differs"),
    "crash": Message("Crashes"),
    "endless": Message("Never ends"),
    "unusable": Message("Cannot be run"),
}
_ERROR_LINES_SHOWN = 12
_CHARACTERS_IN_JSON = 10_000


def verdict(findings: Findings) -> str:
    return findings.difference.verdict if findings.difference else "agrees"


def _message(findings: Findings) -> Message:
    if findings.difference:
        return findings.difference.actual.message or Message("Its answer is not the reference's.")
    return plural(
        findings.tried,
        "It gave the reference's answer on the sample alone. That is no proof.",
        "It gave the reference's answer on {n:,} inputs. That is no proof.",
    )


def _notes(findings: Findings) -> list[Message]:
    if difference := findings.difference:
        if not difference.input:
            return []
        notes = [Message("The sample shows a difference too.")] if findings.is_on_sample else []
        notes.append(Message("A changed input may break a rule of the problem, so read its statement again."))
        if difference.verdict == "differs":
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
    lines = [tr("{verdict}. {message}", verdict=_VERDICTS[verdict(findings)], message=_message(findings))]
    if difference := findings.difference:
        errors = difference.actual.errors.splitlines() if difference.verdict != "differs" else []
        lines += titled(tr("The smallest input found that shows it:"), difference.input)
        lines += titled(tr("The reference's answer:"), difference.expected.output)
        lines += titled(tr("Your answer:"), difference.actual.output)
        lines += titled(tr("On standard error:"), "\n".join(errors[-_ERROR_LINES_SHOWN:]))
    if notes := _notes(findings):
        lines += ["", *map(str, notes)]
    return "\n".join(map(printable, lines))


def as_json(findings: Findings, program: str) -> dict[str, Any]:
    data = report_data(
        Report(findings.tried, Outcome("right", _message(findings))), program, "", _notes(findings)
    )
    data |= {"kind": None, "ok": findings.difference is None, "verdict": verdict(findings)}
    if difference := findings.difference:
        lines = re.findall(rf'{re.escape(Path(program).name)}", line (\d+)', difference.actual.errors)
        data |= {
            "line": int(lines[-1]) if lines else difference.actual.line,
            "input": difference.input or None,
            "expected": difference.expected.output[:_CHARACTERS_IN_JSON],
            "actual": difference.actual.output[:_CHARACTERS_IN_JSON],
            "stderr": difference.actual.errors,
        }
    return data
