"""The verdict on a function: how it was called, what was judged, and the graph on which it fails."""

from collections.abc import Iterator
from typing import Any

from visualizer.checking.calls.way import Sample
from visualizer.checking.outcome import Distances, Outcome, Report, distances_of
from visualizer.checking.wording import LINES_SHOWN, block, report_data, report_text, table, titled
from visualizer.errors import printable
from visualizer.i18n import Listing, Message, plural, tr

from ..rules import Graph
from .function import Function
from .readings import Reading


def passed(count: int, has_limits: bool) -> Outcome:
    if has_limits:
        return Outcome(
            "right", Message("It passed all {n:,} inputs that are within the limits below.", n=count)
        )
    return Outcome("right", plural(count, "It passed the input.", "It passed all {n:,} inputs."))


def limit(assumption: Message, outcome: Outcome, example: Sample | None = None) -> Message:
    """Something that a program takes for granted, and what happens otherwise."""
    what = (
        Message("{verdict} (line {line})", verdict=outcome.message, line=outcome.line)
        if outcome.line
        else outcome.message
    )
    if example is None:
        return Message("It assumes that {assumption}. Otherwise: {what}", assumption=assumption, what=what)
    ends = (
        f"start {example.start!r}"
        if example.goal is None
        else f"start {example.start!r}, goal {example.goal!r}"
    )
    return Message(
        "It assumes that {assumption}. On {graph}: {what}",
        assumption=assumption,
        graph=f"{example.lists!r}, {ends}",
        what=what,
    )


def fewer_vertices(size: int) -> Message:
    return Message("the graph has fewer than {n:,} vertices", n=size)


def text(report: Report, function: Function | None, file: str, source: list[str]) -> str:
    line = report.outcome.line
    quoted = [f"{file}:{line}: {source[line - 1].strip()}"] if line and line <= len(source) else []
    if function is None:
        return report_text(report, block(quoted), [])
    verdict = report_text(report, block(quoted), list(_failing_graph(report, function)))
    how = [str(each) for each in _how_called(function)]
    how += [tr("Judged: {what}.", what=judged)] if (judged := _what_was_judged(function)) else []
    return "\n".join([verdict, "", *map(printable, how)])


def _how_called(function: Function) -> Iterator[Message]:
    way = function.trial.way
    if way.call:
        yield Message("Called as {call}, where graph is {form}.", call=way.call, form=way.form.description)
    else:
        yield Message(
            "Run from line {line}, where graph is {form}.",
            line=way.search.node.lineno,
            form=way.form.description,
        )
    if way.overrides:
        settings = [f"{name} = {value}" if name != value else name for name, value in way.overrides.items()]
        yield Message("Global variables set: {settings}.", settings=", ".join(settings))
    if way.joins_both_ways:
        yield Message("Its edges go both ways, so the graphs are undirected.")
    if way.fixed_size:
        yield Message("It is written for {n} vertices, so no graph has more.", n=way.fixed_size)


def _what_was_judged(function: Function) -> str:
    phrases = list(dict.fromkeys(str(_judged(reading)) for reading in function.trial.readings))
    return str(Listing(phrases))


def _judged(reading: Reading) -> Message:
    what = reading.meaning.noun
    match reading.view.source:
        case "returned":
            return Message("{what} (returned)", what=what)
        case "printed":
            return Message("{what} (printed)", what=what)
        case "stored":
            return Message("{what} (in {variable})", what=what, variable=reading.view.path[0])
    return Message("the order in which its queue is emptied")


def _failing_graph(report: Report, function: Function) -> Iterator[str]:
    if not report.case or report.outcome.verdict == "slow":
        return
    (graph,) = report.case
    assert isinstance(graph, Graph)
    lines = function.trial.way.given(function.sample(graph))
    yield from titled(tr("The smallest graph found that shows it:"), "\n".join(lines))
    outcome = report.outcome
    if outcome.distances or function.trial.is_classic:
        yield from ("", *table(_distance_rows(graph, outcome.distances)))
    elif outcome.answers:
        expected, actual = map(_shown, outcome.answers)
        yield from ("", *table([[tr("one right answer"), expected], [tr("actual"), actual]]))


def _distance_rows(graph: Graph, actual: Distances | None) -> list[list[str]]:
    expected = distances_of(graph)
    rows = [[tr("vertex"), tr("expected"), *([tr("actual"), ""] if actual else [])]]
    nodes = graph.natural_order
    if actual and len(nodes) >= LINES_SHOWN:
        nodes = [node for node in nodes if actual[node] != expected[node]]
    for node in nodes:
        rows.append([graph.name(node), _distance(expected[node])])
        if actual:
            rows[-1] += [_distance(actual[node]), "" if actual[node] == expected[node] else tr("← wrong")]
    return rows


def _distance(d: int | str | None) -> str:
    return "inf" if d is None else str(d)


def _shown(answer: object) -> str:
    """Without the quotes, which only one of two answers might have."""
    if isinstance(answer, dict):
        return ", ".join(f"{key}: {value}" for key, value in answer.items())
    if isinstance(answer, list | tuple | set) and answer:
        return " ".join(map(str, answer))
    return tr("none") if answer is None else str(answer)


def data(report: Report, function: Function | None, file: str, notes: list[Message]) -> dict[str, Any]:
    found = report_data(report, file, Graph.kind, notes)
    if function:
        found["call"] = " ".join(map(str, _how_called(function)))
        found["judged"] = _what_was_judged(function) or None
    if report.case and report.outcome.verdict != "slow":
        (graph,) = report.case
        assert isinstance(graph, Graph)
        found |= _failure_data(graph, report.outcome)
    return found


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
