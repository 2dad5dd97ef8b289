"""Formats the verdict on a function: how it was called, what was judged, and the graph on which it fails."""

from collections.abc import Iterator
from pprint import pformat
from typing import Any

from visualizer.errors import printable
from visualizer.i18n import Listing, Message, tr
from visualizer.kinds.graph.rules import Graph

from ..outcome import Distances, Outcome, Report, distances_of
from ..watching.findings import Finding
from ..watching.watched import WatchedSearch
from ..wording import LINES_SHOWN, block, report_data, report_text, table, titled
from .answers import FoundAnswer
from .function import StudentSearch, graph_in
from .plans import NamedGraph


def faults_in(search: WatchedSearch | None) -> list[Message]:
    return list(map(at_its_line, search.findings if search else ()))


def at_its_line(finding: Finding) -> Message:
    return Message("Line {line}: {message}", line=finding.line, message=finding.message)


def ways_forward(file: str) -> list[Message]:
    file = f'"{file}"' if " " in file else file
    return [
        Message(
            "To compare it with a program that is right, run: "
            "bfsviz check {file} --against right.py --sample sample.txt",
            file=file,
        ),
        Message("To step through it as it is, run: bfsviz watch {file}", file=file),
    ]


def limit(assumption: Message, outcome: Outcome, example: NamedGraph | None = None) -> Message:
    """Say what a program takes for granted, and what happens otherwise."""
    what = outcome.message
    if outcome.line:
        what = Message("{verdict} (line {line})", verdict=what, line=outcome.line)
    if example is None:
        return Message("It assumes that {assumption}. Otherwise: {what}", assumption=assumption, what=what)
    graph = f"{example.lists!r}, start {example.start!r}"
    graph += "" if example.goal is None else f", goal {example.goal!r}"
    return Message(
        "It assumes that {assumption}. On {graph}: {what}", assumption=assumption, graph=graph, what=what
    )


def text(report: Report, search: StudentSearch | None, file: str, source: list[str]) -> str:
    line = report.outcome.line
    quoted = [f"{file}:{line}: {source[line - 1].strip()}"] if line and line <= len(source) else []
    if search is None:
        return report_text(report, block(quoted), [])
    details = list(_failing_graph(report, search)) if _has_a_graph(report) else []
    how = [str(each) for each in _how_called(search)]
    how += [tr("Judged: {what}.", what=judged)] if (judged := _what_was_judged(search)) else []
    return "\n".join([report_text(report, block(quoted), details), "", *map(printable, how)])


def _has_a_graph(report: Report) -> bool:
    """Whether to print the failing graph. One on which a search is too slow is too large to print."""
    return bool(report.case) and report.outcome.verdict != "slow"


def _how_called(search: StudentSearch) -> Iterator[Message]:
    plan = search.plan
    form, line = plan.form.description, plan.search.node.lineno
    if plan.call:
        yield Message("Called as {call}, where graph is {form}.", call=plan.call, form=form)
    else:
        yield Message("Run from line {line}, where graph is {form}.", line=line, form=form)
    if plan.overrides:
        settings = [f"{name} = {value}" if name != value else name for name, value in plan.overrides.items()]
        yield Message("Global variables set: {settings}.", settings=", ".join(settings))
    if plan.joins_both_ways:
        yield Message("Its edges go both ways, so the graphs are undirected.")
    if plan.fixed_size:
        yield Message("It is written for {n} vertices, so no graph has more.", n=plan.fixed_size)


def _what_was_judged(search: StudentSearch) -> str:
    phrases = list(dict.fromkeys(str(_judged(answer)) for answer in search.found.answers))
    if search.judges_steps:
        phrases.append(tr("the order in which its queue is emptied"))
    return str(Listing(phrases))


def _judged(answer: FoundAnswer) -> Message:
    what = answer.meaning.noun
    match answer.part.channel:
        case "returned":
            return Message("{what} (returned)", what=what)
        case "printed":
            return Message("{what} (printed)", what=what)
    return Message("{what} (in {variable})", what=what, variable=answer.part.selector[0])


def _failing_graph(report: Report, search: StudentSearch) -> Iterator[str]:
    plan, graph = search.plan, graph_in(report.case)
    values = plan.data(search.as_given(graph)).items()
    lines = [f"{name} = {pformat(value, sort_dicts=False, compact=True)}" for name, value in values]
    lines += [*plan.empty_tables, *plan.building]
    yield from titled(tr("The smallest graph found that shows it:"), "\n".join(lines))
    outcome = report.outcome
    if outcome.distances:
        yield from ("", *table(_distance_rows(graph, outcome.distances)))
    elif outcome.answers:
        expected, actual = map(_shown, outcome.answers)
        yield from ("", *table([[tr("one right answer"), expected], [tr("actual"), actual]]))


def _distance_rows(graph: Graph, actual: Distances) -> list[list[str]]:
    expected = distances_of(graph)
    rows = [[tr("vertex"), tr("expected"), tr("actual"), ""]]
    nodes = graph.natural_order
    if len(nodes) >= LINES_SHOWN:
        nodes = [node for node in nodes if actual[node] != expected[node]]
    for node in nodes:
        mark = "" if actual[node] == expected[node] else tr("← wrong")
        rows.append([graph.name(node), _distance(expected[node]), _distance(actual[node]), mark])
    return rows


def _distance(d: int | str | None) -> str:
    return "inf" if d is None else str(d)


def _shown(answer: object) -> str:
    """Return an answer as text, without the quotes that only one of two answers might have."""
    if isinstance(answer, dict):
        return ", ".join(f"{key}: {value}" for key, value in answer.items())
    if isinstance(answer, list | tuple | set) and answer:
        return " ".join(map(str, answer))
    return tr("none") if answer is None else str(answer)


def data(report: Report, search: StudentSearch | None, file: str, notes: list[Message]) -> dict[str, Any]:
    found = report_data(report, file, Graph.kind, notes)
    if search:
        found["call"] = " ".join(map(str, _how_called(search)))
        found["judged"] = _what_was_judged(search) or None
    return found | (_failure_data(graph_in(report.case), report.outcome) if _has_a_graph(report) else {})


def _failure_data(graph: Graph, outcome: Outcome) -> dict[str, Any]:
    names, nodes = graph.names, graph.natural_order
    lists = {names[u]: [names[v] for v in graph.neighbours(u)] for u in nodes}
    given: dict[str, Any] = {"graph": lists, "start": names[graph.start or 0]}
    if graph.goal is not None:
        given["goal"] = names[graph.goal]
    if outcome.answers and not outcome.distances:
        return {"input": given, "expected": _shown(outcome.answers[0]), "actual": _shown(outcome.answers[1])}
    expected, actual = distances_of(graph), outcome.distances
    return {
        "input": given,
        "expected": {names[node]: expected[node] for node in nodes},
        "actual": {names[node]: actual[node] for node in nodes} if actual else None,
    }
