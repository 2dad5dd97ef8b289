"""Learns what a program's answer means from its runs on a few easy graphs.

On a chain and on a tree, nearly every attempt at a search is right. So a value that is the right distances,
order or path there is meant as that, and can be held to it on harder graphs.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from visualizer.checking.calls.inputs import MARKS_NAME
from visualizer.checking.calls.intent import Intent
from visualizer.checking.calls.protocol import Reply

from .meanings import Dequeues, DistanceTable, Length, Meaning, Order, Parents, Path, Reached, YesOrNo
from .truth import Truth
from .views import QueueOrder, Source, View, views_of

SOURCES: tuple[Source, ...] = ("returned", "printed", "stored", "queue")

_ORDER_NAME = re.compile(r"res|order|trav|out|ans", re.I)
_LEVEL_NAME = re.compile(r"(?i:dist|level|depth)|\bd\b")
_DISTANCE_NAME = re.compile(r"(?i:dist)|\bd\b")
_LENGTH_NAME = re.compile(r"dist|\bd\b|level|depth|steps|hops|moves|length", re.I)
_COUNTER_NAME = re.compile(r"order|colou?r|time|index|num|count|comp|par|pre", re.I)
_PATHS = [Path(backwards, omits) for omits in (False, True) for backwards in (False, True)]


class Reading(NamedTuple):
    view: View
    meaning: Meaning


class Run:
    """One run on an easy graph."""

    def __init__(self, reply: Reply, truth: Truth) -> None:
        self.failure = reply.failure
        self.skipped = reply.skipped
        self.truth = truth
        # What the search did not write, such as the graph itself, is no answer.
        self.views = {
            view: value
            for view, value in views_of(reply, truth.nodes, SOURCES).items()
            if view.source != "stored" or view.path[0] not in reply.unchanged
        }

    def passes(self, view: View, meaning: Meaning) -> bool:
        return view in self.views and meaning.fault(self.views[view], self.truth) is None

    @property
    def covers_graph(self) -> bool:
        """Whether it came to its end, and something in it lists every vertex that it had to visit."""
        sequences = map(self.truth.as_sequence, self.views.values())
        return not self.failure and any(set(each or ()) >= set(self.truth.must_visit) for each in sequences)

    @property
    def has_set_out(self) -> bool:
        return any(map(self.sets_out, self.views))

    def sets_out(self, view: View) -> bool:
        """Whether this view goes from the start to one of its neighbours, as only a search would."""
        value = self.views.get(view)
        value = value.put if isinstance(value, QueueOrder) else value
        nodes = self.truth.as_sequence(list(value) if isinstance(value, dict) else value) or []
        distances = [self.truth.distances.get(node) for node in dict.fromkeys(nodes)]
        # A queue may begin with the start's neighbours.
        skips_start = view.source == "queue" and list(dict.fromkeys(distances))[:3] == [1, 2, 3]
        return distances[:2] == [0, 1] or skips_start


class Recognition:
    """`apart` is a run on a graph with a part that cannot be reached."""

    def __init__(self, chain: Run, tree: Run, apart: Run, intent: Intent) -> None:
        self._chain, self._tree, self._apart = chain, tree, apart
        self._intent = intent
        self.confirmed = [
            Reading(view, meaning)
            for view in chain.views
            if (meaning := next(self._confirmed_meanings(view), None)) and not (chain.failure or tree.failure)
        ]
        self._has_right_queue = any(reading.view.source == "queue" for reading in self.confirmed)

    @property
    def has_right_result(self) -> bool:
        return any(reading.view.source != "queue" for reading in self.confirmed)

    def readings(self) -> list[Reading]:
        """What to judge: its most direct answer, and its queue if that answer proves too little."""
        known = [*self.confirmed, *self._suspected()]
        chosen: list[Reading] = []
        for source in SOURCES:
            proofs = [reading for reading in chosen if reading.meaning.proves_breadth_first]
            # Distances that are stored beside a printed order are part of the answer too.
            adds_to_print = source == "stored" and all(each.view.source == "printed" for each in proofs)
            if not proofs or adds_to_print:
                chosen += [reading for reading in known if reading.view.source == source]
        return chosen

    def _confirmed_meanings(self, view: View) -> Iterator[Meaning]:
        has_goal = self._chain.truth.graph.goal is not None
        for meaning in self._candidates(view):
            is_right = self._chain.passes(view, meaning) and self._tree.passes(view, meaning)
            # A list of all the vertices is also "those reached" if all can be.
            needs_a_no = isinstance(meaning, Reached)
            # And a yes could come of anything, unless a search is seen to lead to it.
            needs_a_no |= isinstance(meaning, YesOrNo) and not self._chain.has_set_out
            is_telling = not needs_a_no or self._apart.passes(view, meaning)
            if is_right and is_telling and (has_goal or not meaning.needs_goal):
                yield meaning

    def _candidates(self, view: View) -> list[Meaning]:
        if view.source == "queue":
            return [Dequeues()]
        tables = [self._distance_table(view, at_start) for at_start in self._counts_from(view)]
        if view.source == "stored":
            is_output = _ORDER_NAME.search(str(view.path[0]))
            return [*tables, Parents(), *([Order()] if is_output else [])]
        lengths = [Length(at_start) for at_start in (0, 1)]
        strong = [*tables, Parents(), Order(), *_PATHS, *lengths]
        if not self._intent.has_classic_signature:
            strong.append(replace(tables[0], omits_start=True))
        if view.source != "returned":
            return strong
        weak: list[Meaning] = [Reached()]
        if not view.path or isinstance(self._chain.views[view], bool):  # a 1 in a list could be a vertex
            weak.insert(0, YesOrNo())
        if self._holds_marks(view):
            weak.append(Reached(is_table=True))
        return strong + weak

    def _holds_marks(self, view: View) -> bool:
        """A column of ones could be anything, such as the first vertex of each path."""
        table = self._chain.truth.as_table(self._chain.views[view]) or {}
        is_column = any(isinstance(step, tuple) for step in view.path)
        return all(entry is True or (entry == 1 and not is_column) for entry in table.values() if entry)

    def _distance_table(self, view: View, at_start: int) -> DistanceTable:
        # A table that is returned must tell an unreachable vertex from the start.
        return DistanceTable(at_start, zero_is_blank=view.source != "returned")

    def _counts_from(self, view: View) -> tuple[int, ...]:
        """Marks that double as distances count from 1, since 0 means "not seen"."""
        table = self._apart.truth.as_table(self._apart.views.get(view)) or {}
        is_strict = view.source == "returned" and self._promises_distances(view, _DISTANCE_NAME)
        return (0,) if is_strict and 0 not in table.values() else (0, 1)

    def _promises_distances(self, view: View, pattern: re.Pattern[str]) -> bool:
        if view.source == "stored":
            return len(view.path) == 1 and bool(pattern.search(str(view.path[0])))
        if view.source != "returned":
            return False
        names = self._intent.result_names
        if view.path:
            return self._is_member_named(view, pattern)
        is_classic = self._intent.has_classic_signature and isinstance(self._chain.views[view], dict)
        has_other_use = MARKS_NAME.search(names) or _COUNTER_NAME.search(names)
        return bool(pattern.search(names) or (is_classic and not has_other_use))

    def _is_member_named(self, view: View, pattern: re.Pattern[str]) -> bool:
        return len(view.path) == 1 and bool(pattern.search(self._intent.member_names.get(view.path[0], "")))

    def _suspected(self) -> Iterator[Reading]:
        """Answers that are wrong even on the easy graphs, though their form or name says what they are."""
        settled = {(reading.view.source, type(reading.meaning)) for reading in self.confirmed}
        explained = {reading.view for reading in self.confirmed}
        for view in self._chain.views:
            meaning = None if view in explained else self._suspected_meaning(view)
            if meaning and (view.source, type(meaning)) not in settled:
                yield Reading(view, meaning)

    def _suspected_meaning(self, view: View) -> Meaning | None:
        chain, tree = self._chain, self._tree
        value = chain.views[view]
        if view.source == "queue":
            return (
                Dequeues()
                if not self._has_right_queue and chain.sets_out(view) and tree.sets_out(view)
                else None
            )
        if self._promises_distances(view, _LEVEL_NAME) and self._could_be_distances(value):
            return self._distance_table(view, self._start_count(view))
        if view.source != "stored" and self._is_faulty_order(view):
            return Order()
        if view != View("returned", ()) or chain.truth.graph.goal is None:
            return None
        names = self._intent.result_names
        if "path" in names.lower() and chain.truth.as_sequence(value):
            return Path()
        is_near = type(value) is int and abs(value - (chain.truth.goal_distance or 0)) <= 1
        if is_near and _LENGTH_NAME.search(names):
            return Length(at_start=int(chain.passes(view, Length(1))))
        return None

    def _start_count(self, view: View) -> int:
        table = self._chain.truth.as_table(self._chain.views[view]) or {}
        return 1 if table.get(self._chain.truth.start) == 1 and 1 in self._counts_from(view) else 0

    def _could_be_distances(self, value: Any) -> bool:
        truth = self._chain.truth
        table = truth.as_table(value)
        if not table or any(isinstance(entry, bool | list | tuple | dict | set) for entry in table.values()):
            return False
        if not all(
            str(entry).lstrip("-")[:1].isdigit() for entry in table.values() if isinstance(entry, str)
        ):
            return False
        if isinstance(value, dict) and table.get(truth.start) is None and len(table) < len(value):
            return False  # its keys are not vertices
        # Some exercises give every edge a length, such as 6.
        step = table.get(list(truth.distances)[1])
        is_scaled = (
            isinstance(step, int)
            and step > 2
            and all(table.get(v) == step * d for v, d in truth.distances.items())
        )
        return not is_scaled or (self._intent.has_classic_signature and isinstance(value, dict))

    def _is_faulty_order(self, view: View) -> bool:
        """Whether it lists the vertices as the search goes, and the search is at fault."""
        runs = (self._chain, self._tree)
        if not all(run.sets_out(view) and isinstance(run.views[view], list) for run in runs):
            return False
        orders = [run.truth.as_sequence(run.views[view]) or [] for run in runs]
        queues = [each for each in self._chain.views if each.source == "queue"]
        follows_queue = any(
            orders == [run.truth.as_sequence(run.views.get(each)) for run in runs] for each in queues
        )
        if self._has_right_queue or follows_queue:
            return follows_queue
        return self._chain.passes(view, Order()) and len(set(orders[1])) == len(orders[1])
