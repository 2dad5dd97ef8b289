"""Advice that goes with a verdict on a function."""

from collections.abc import Iterator
from itertools import islice

from visualizer.checking.examination import Examination
from visualizer.checking.judge import Attempt
from visualizer.checking.outcome import Report, distances_of
from visualizer.i18n import Listing, Message

from ..rules import Graph
from .assumptions import from_one
from .cases import small_graphs_for
from .function import Function

_CALLS_IN_A_ROW = 20


def hints(report: Report, function: Function, attempt: Attempt) -> Iterator[Message]:
    way, verdict = function.trial.way, report.outcome.verdict
    if verdict == "slow" and not report.mistake:
        yield Message(
            "Look for a step that goes through a whole list, such as “v in visited”. "
            "A set or a dict answers that at once."
        )
    if verdict in ("wrong", "crash") and function.reloads:
        yield from _on_the_graph(report, function, attempt)
    if verdict == "right" and function.trial.intent.shares_a_default:
        yield Message(
            "Only first calls were checked. A default argument keeps its contents from call to call."
        )
    if verdict == "right" and function.trial.intent.lists_all_paths:
        yield Message("It follows every path to a vertex, so it would be far too slow on a large graph.")
    if verdict == "right" and function.trial.has_unread_result:
        yield Message("What it returns was not recognised as an answer of a search, so that was not checked.")
    related = [way.search, *way.outline.callers(way.search), *way.outline.reached_from(way.search.node)]
    related += [each for each in way.outline.functions if each.holds(way.search)]
    others = [each.name for each in way.outline.searches() if each.name and each not in related]
    if others and not function.trial.is_classic:
        yield Message("Not checked: {names}.", names=Listing(others))


def _on_the_graph(report: Report, function: Function, attempt: Attempt) -> Iterator[Message]:
    (graph,) = report.case
    assert isinstance(graph, Graph)
    pairs = zip(distances_of(graph), report.outcome.distances or (), strict=False)
    if any(right is None and actual is not None for right, actual in pairs):
        yield Message("Leave out a vertex that cannot be reached, or give it None, -1 or infinity.")
    renumbered = from_one(graph)
    if function.trial.is_classic and renumbered != graph and attempt((renumbered,)).verdict == "right":
        yield Message(
            "It is right on this graph once the vertices are numbered from 1. "
            "A vertex may be any number, 0 included, or a string."
        )


def on_second_call(function: Function, examination: Examination) -> Report | None:
    """The fault of a function that remembers its earlier calls, if it does."""
    function.runner.stop()
    function.reloads = False
    report = examination.first_fault(zip(islice(small_graphs_for(function.trial), _CALLS_IN_A_ROW)))
    if not report.case:
        return None
    report.hints.append(
        Message(
            "It is right on this graph when that is its first call, so it remembers earlier calls. "
            "Look for a global variable or a default argument, and make it anew inside bfs."
        )
    )
    return report
