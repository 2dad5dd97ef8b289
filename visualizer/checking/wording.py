"""A report as text for a student, and as JSON for a teacher."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from visualizer.errors import printable
from visualizer.i18n import Message, plural, tr
from visualizer.kinds.graph.rules import Graph

from .function import as_dict
from .outcome import Report, distances_of
from .program import expected_output, input_text

_VERDICTS = {
    "right": Message("Right"),
    "wrong": Message("Wrong"),
    "slow": Message("Right but far too slow"),
    "endless": Message("Never ends"),
    "crash": Message("Crashes"),
    "unusable": Message("Cannot be run"),
}
_LINES_SHOWN = 30
_COLUMNS_SHOWN = 200


def function_text(report: Report, file: str, source: list[str]) -> str:
    line = report.outcome.line
    quoted = [f"{file}:{line}: {source[line - 1].strip()}"] if line and line <= len(source) else []
    return _text(report, _block(quoted), list(_graph_and_distances(report)))


def program_text(report: Report) -> str:
    details: list[str] = []
    if report.case and report.outcome.verdict != "slow":
        details += _titled(tr("The smallest input found that shows it:"), input_text(report.case))
        details += _titled(tr("Expected:"), expected_output(report.case))
        details += _titled(tr("It printed:"), report.outcome.output)
        details += _titled(tr("On standard error:"), "\n".join(report.outcome.errors.splitlines()[-12:]))
    return _text(report, [], details)


def in_brief(report: Report) -> Message:
    """The verdict, for the window."""
    outcome = report.outcome
    brief = Message("{verdict}. {message}", verdict=_VERDICTS[outcome.verdict], message=outcome.message or "")
    if outcome.line:
        return Message("{verdict} (line {line})", verdict=brief, line=outcome.line)
    if outcome.output:
        printed, expected = (
            " ".join(text.split())[:60] for text in (outcome.output, expected_output(report.case))
        )
        return Message(
            "{verdict} It printed “{printed}”, not “{expected}”.",
            verdict=brief,
            printed=printed,
            expected=expected,
        )
    return brief


def _text(report: Report, place: list[str], details: list[str]) -> str:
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


def _graph_and_distances(report: Report) -> Iterator[str]:
    if not report.case or report.outcome.verdict == "slow":
        return
    (graph,) = report.case
    assert isinstance(graph, Graph)
    lists, start = as_dict(graph)
    literal = repr(lists)
    if len(literal) > 70:
        literal = "\n".join(["{", *(f"    {key!r}: {value!r}," for key, value in lists.items()), "}"])
    yield from _titled(tr("The smallest graph found that shows it:"), f"graph = {literal}\nstart = {start!r}")

    expected, actual = distances_of(graph), report.outcome.distances
    rows = [[tr("vertex"), tr("expected"), *([tr("actual"), ""] if actual else [])]]
    nodes = graph.natural_order
    if actual and len(nodes) >= _LINES_SHOWN:
        nodes = [node for node in nodes if actual[node] != expected[node]]
    for node in nodes:
        rows.append([graph.name(node), _distance(expected[node])])
        if actual:
            rows[-1] += [_distance(actual[node]), "" if actual[node] == expected[node] else tr("← wrong")]
    widths = [max(map(_width, column)) for column in zip(*rows[:_LINES_SHOWN], strict=True)]
    yield ""
    yield from _block(
        [
            "".join(cell + " " * (width + 2 - _width(cell)) for cell, width in zip(row, widths, strict=True))
            for row in rows
        ]
    )


def _distance(d: int | str | None) -> str:
    return "inf" if d is None else str(d)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def _titled(title: str, text: str) -> list[str]:
    return ["", title, *_block(text.strip("\r\n").splitlines())] if text.strip() else []


def _block(lines: list[str]) -> list[str]:
    """Indented, and cut short to what can be read."""
    shown = [line.expandtabs().rstrip() for line in lines[:_LINES_SHOWN]]
    shown = [line if len(line) <= _COLUMNS_SHOWN else line[:_COLUMNS_SHOWN] + "…" for line in shown]
    if more := len(lines) - len(shown):
        shown.append(str(plural(more, "… and {n:,} more line", "… and {n:,} more lines")))
    return [f"    {line}" for line in shown]


def function_data(report: Report, file: str, notes: list[Message]) -> dict[str, Any]:
    data = _data(report, file, Graph.kind, notes)
    if report.case and report.outcome.verdict != "slow":
        (graph,) = report.case
        assert isinstance(graph, Graph)
        names, nodes, actual = graph.names, graph.natural_order, report.outcome.distances
        expected = distances_of(graph)
        lists = {names[u]: [names[v] for v in graph.neighbours(u)] for u in nodes}
        data["input"] = {"graph": lists, "start": names[graph.start or 0]}
        data["expected"] = {names[node]: expected[node] for node in nodes}
        data["actual"] = {names[node]: actual[node] for node in nodes} if actual else None
    return data


def program_data(report: Report, command: str, kind: str) -> dict[str, Any]:
    data = _data(report, command, kind, [])
    if report.case and report.outcome.verdict != "slow":
        data["input"] = input_text(report.case)
        data["expected"] = expected_output(report.case)
        data["actual"] = report.outcome.output[:10_000]
        data["stderr"] = report.outcome.errors
    return data


def _data(report: Report, program: str, kind: str, notes: list[Message]) -> dict[str, Any]:
    return {
        "program": program,
        "kind": kind,
        "ok": report.outcome.verdict == "right",
        "verdict": report.outcome.verdict,
        "message": str(report.outcome.message),
        "line": report.outcome.line,
        "mistake": report.mistake.name if report.mistake else None,
        "tried": report.tried,
        "notes": [str(note) for note in report.hints + notes],
    } | dict.fromkeys(("input", "expected", "actual", "stderr"))
