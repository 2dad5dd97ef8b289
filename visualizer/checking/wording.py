"""Formats a check's report, as text for a student and as JSON for a teacher."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from visualizer.errors import printable
from visualizer.i18n import Message, plural, tr

from .outcome import Report

_VERDICTS = {
    "right": Message("Right"),
    "wrong": Message("Wrong"),
    "slow": Message("Right but far too slow"),
    "endless": Message("Never ends"),
    "crash": Message("Crashes"),
    "unusable": Message("Cannot be run"),
    "unjudged": Message("Not checked"),
    "agrees": Message("Agrees"),
    "differs": Message("Differs"),
}
LINES_SHOWN = 30
_COLUMNS_SHOWN = 200
_ERROR_LINES_SHOWN = 12
_COLUMNS_IN_BRIEF = 60
_CHARACTERS_IN_JSON = 10_000


def program_text(report: Report, has_reference: bool) -> str:
    """Return the report on a whole program, which was checked by a judge or beside a reference."""
    outcome, details = report.outcome, []
    if failing := report.failing_input:
        errors = [] if outcome.verdict == "differs" else outcome.errors.splitlines()
        details += titled(tr("The smallest input found that shows it:"), failing.text)
        details += titled(
            tr("The reference's answer:") if has_reference else tr("Expected:"), failing.expected
        )
        details += titled(tr("Your answer:") if has_reference else tr("It printed:"), outcome.output)
        details += titled(tr("On standard error:"), "\n".join(errors[-_ERROR_LINES_SHOWN:]))
    return report_text(report, [], details)


def in_brief(report: Report) -> Message:
    """Return the verdict, for the window."""
    outcome = report.outcome
    brief = Message("{verdict}. {message}", verdict=_VERDICTS[outcome.verdict], message=outcome.message or "")
    if outcome.output and report.failing_input:
        return Message(
            "{verdict} It printed “{printed}”, not “{expected}”.",
            verdict=brief,
            printed=_one_line(outcome.output),
            expected=_one_line(report.failing_input.expected),
        )
    return Message("{verdict} (line {line})", verdict=brief, line=outcome.line) if outcome.line else brief


def _one_line(text: str) -> str:
    return " ".join(text.split())[:_COLUMNS_IN_BRIEF]


def report_text(report: Report, place: list[str], details: list[str]) -> str:
    outcome = report.outcome
    headline = tr("{verdict}. {message}", verdict=_VERDICTS[outcome.verdict], message=outcome.message)
    lines = [headline, *place, *details]
    if outcome.verdict == "slow":
        lines += ["", tr("The large input: {summary}.", summary=report.case[0].summary())]
    if report.mistake or report.hints:
        lines.append("")
    if mistake := report.mistake:
        lines.append(
            tr(
                "It behaves as the classic mistake “{name}”: {what}.",
                name=mistake.name,
                what=mistake.description,
            )
        )
    lines += map(str, report.hints)
    return "\n".join(map(printable, lines))


def table(rows: list[list[str]]) -> list[str]:
    """Format rows of cells as aligned columns."""
    widths = [max(map(_width, column)) for column in zip(*rows[:LINES_SHOWN], strict=True)]
    return block(["".join(map(_padded, row, widths)) for row in rows])


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width + 2 - _width(cell))


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def titled(title: str, text: str) -> list[str]:
    return ["", title, *block(text.strip("\r\n").splitlines())] if text.strip() else []


def block(lines: list[str]) -> list[str]:
    """Indent the lines, and cut them short to what can be read."""
    shown = [line.expandtabs().rstrip() for line in lines[:LINES_SHOWN]]
    shown = [line if len(line) <= _COLUMNS_SHOWN else line[:_COLUMNS_SHOWN] + "…" for line in shown]
    if more := len(lines) - len(shown):
        shown.append(str(plural(more, "… and {n:,} more line", "… and {n:,} more lines")))
    return [f"    {line}" for line in shown]


def report_data(
    report: Report, program: str, kind: str | None, notes: Sequence[Message] = ()
) -> dict[str, Any]:
    failing = report.failing_input
    return {
        "program": program,
        "kind": kind,
        "ok": report.has_passed,
        "verdict": "unusable" if report.outcome.verdict == "unjudged" else report.outcome.verdict,
        "message": str(report.outcome.message),
        "line": report.outcome.line,
        "mistake": report.mistake.name if report.mistake else None,
        "tried": report.tried,
        "notes": [str(note) for note in (*report.hints, *notes)],
        "input": failing and failing.text,
        "expected": failing and failing.expected[:_CHARACTERS_IN_JSON],
        "actual": failing and report.outcome.output[:_CHARACTERS_IN_JSON],
        "stderr": failing and report.outcome.errors,
        "call": None,
        "judged": None,
    }
