"""The failing graph, and what was expected on it."""

from collections.abc import Iterator
from typing import Any

from visualizer.checking.outcome import Report, distances_of
from visualizer.checking.wording import LINES_SHOWN, block, report_data, report_text, table, titled
from visualizer.i18n import Message, tr

from ..rules import Graph
from .function import as_dict


def function_text(report: Report, file: str, source: list[str]) -> str:
    line = report.outcome.line
    quoted = [f"{file}:{line}: {source[line - 1].strip()}"] if line and line <= len(source) else []
    return report_text(report, block(quoted), list(_graph_and_distances(report)))


def _graph_and_distances(report: Report) -> Iterator[str]:
    if not report.case or report.outcome.verdict == "slow":
        return
    (graph,) = report.case
    assert isinstance(graph, Graph)
    lists, start = as_dict(graph)
    literal = repr(lists)
    if len(literal) > 70:
        literal = "\n".join(["{", *(f"    {key!r}: {value!r}," for key, value in lists.items()), "}"])
    yield from titled(tr("The smallest graph found that shows it:"), f"graph = {literal}\nstart = {start!r}")

    expected, actual = distances_of(graph), report.outcome.distances
    rows = [[tr("vertex"), tr("expected"), *([tr("actual"), ""] if actual else [])]]
    nodes = graph.natural_order
    if actual and len(nodes) >= LINES_SHOWN:
        nodes = [node for node in nodes if actual[node] != expected[node]]
    for node in nodes:
        rows.append([graph.name(node), _distance(expected[node])])
        if actual:
            rows[-1] += [_distance(actual[node]), "" if actual[node] == expected[node] else tr("← wrong")]
    yield ""
    yield from table(rows)


def _distance(d: int | str | None) -> str:
    return "inf" if d is None else str(d)


def function_data(report: Report, file: str, notes: list[Message]) -> dict[str, Any]:
    data = report_data(report, file, Graph.kind, notes)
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
