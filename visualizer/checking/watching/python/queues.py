"""Finds the searches among all puts and takes: loops that later take what they put."""

import ast
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from operator import attrgetter
from typing import get_args

from visualizer.search.events import NOBODY

from ..level_markers import remove_level_markers
from ..parallel_queues import merge_parallel_queues
from ..trace import QueueRun, Store
from .loops import NEARBY_STEPS, Observed, Search, TakingLoop
from .operations import Container, Operation, Way
from .syntax import Statement, counts_rounds, filters_neighbours, names_used, tests_membership

_TURNS_SAMPLED = 20
_step_of = attrgetter("step")


class QueueFinder:
    def __init__(self, observed: Observed, was_stopped: bool) -> None:
        self._observed = observed
        self._was_stopped = was_stopped
        self.log = log = observed.log
        self.statements = statements = observed.statements
        self.steps = observed.steps
        self._exits = {each.number for each in statements if isinstance(each.node, ast.Break | ast.Return)}
        marks = (put for put in log if put.way is None and put.site.is_tested)
        added = (Store(put.step, put.site.text, put.copy, None, True, False) for put in marks)
        self._stores = sorted([*observed.stores, *added], key=_step_of)

    def runs(self) -> list[QueueRun]:
        loops = [TakingLoop(takes, self._observed) for takes in self._takes_by_loop()]
        candidates = [(loop, searches) for loop in loops if (searches := self._real(loop, loop.searches()))]
        levels = {id(take.container.owner) for loop, _ in candidates for take in loop.takes}
        # A list of levels is no queue: the levels are.
        candidates = [
            (loop, searches) for loop, searches in candidates if id(loop.takes[0].item) not in levels
        ]
        candidates.sort(key=lambda candidate: _rank(*candidate))
        chosen: list[tuple[TakingLoop, list[Search]]] = []
        for loop, searches in candidates:
            if not any(_is_shadow(loop, searches, *other) for other in chosen):
                chosen.append((loop, searches))
        runs = [self._finish(loop, search) for loop, searches in chosen for search in searches]
        runs = merge_parallel_queues(sorted(runs, key=lambda run: run.turns[0].taken_at))
        for run in runs:
            remove_level_markers(run)
        return runs

    def _takes_by_loop(self) -> list[list[Operation]]:
        taking_sites = {
            operation.site for operation in self.log if operation.way == "pop" and not operation.is_peek
        }
        if self._was_stopped and not taking_sites:  # it looks at the front for ever, and never removes it
            taking_sites = {operation.site for operation in self.log if operation.is_peek}
        groups: defaultdict[Hashable, list[Operation]] = defaultdict(list)
        for take in self.log:
            # A last peek at a site that takes is a take too: the search stopped before it removed the item.
            if take.way and (not take.is_peek or take.site in taking_sites):
                loop = take.statement if take.way == "iterate" else take.statement.loop
                groups[loop or take.statement.function, take.way, take.site.text, take.method].append(take)
        return list(groups.values())

    def _real(self, loop: TakingLoop, searches: list[Search]) -> list[Search]:
        """Without what only looks like a search."""
        first = loop.takes[0]
        is_recursive = first.statement.function.is_recursive
        is_backtracking = is_recursive and all(search.always_newest for search in searches)
        if loop.way == "pop" and is_backtracking and isinstance(first.site.statement.node, ast.Expr):
            return []
        if loop.way == "pop":
            # A stack that only a `for` works on serves a calculator or the like.
            goes_on_until_done = is_recursive or _is_in_while(first.statement)
            is_queue = all(search.always_oldest for search in searches)
            return searches if goes_on_until_done or is_queue else []
        if loop.way == "own class":  # such as `size()`, whose results are not the items
            was_put = {id(put.item) for put in self.log if put.way is None and put.method}
            return searches if all(id(take.item) in was_put for take in loop.takes) else []
        goes_on = (search.run.entries[search.run.turns[-1].entry].parent != NOBODY for search in searches)
        return searches if any(goes_on) or first.container in _grown(self.log, loop) else []

    def _finish(self, loop: TakingLoop, search: Search) -> QueueRun:
        run = search.run
        for turn, following in pairwise(run.turns):
            turn.ends_at = min(turn.ends_at, following.taken_at)
        if search.has_late_source or _takes_in_pieces(search):
            run.discipline = "other"
        elif search.has_one_container and loop.way != "iterate" and not search.always_oldest:
            run.discipline = "stack" if search.always_newest else "other"
        self._note_expansions(run, search, loop.loop)
        first, last = run.entries[0].put_at - NEARBY_STEPS, run.turns[-1].ends_at
        stores = self._stores[
            bisect_left(self._stores, first, key=_step_of) : bisect_left(self._stores, last, key=_step_of)
        ]
        run.stores = [store for store in stores if store.table != run.queue]
        last_statement = self.statements[self.steps.trace.steps[last - 1]]
        run.ran_dry = not search.waiting and (loop.loop is None or last_statement is loop.loop)
        loops = [loop.loop, *(_neighbour_loop(put, loop.loop) for put in search.put_statements)]
        run.relaxes = any(each and each.relaxes for each in loops)
        if loop.loop:
            run.filters_neighbours = filters_neighbours(loop.loop.node)
            run.tests_membership = tests_membership(loop.loop.node)
        run.names_used = self._names_used(run)
        run.is_timed = self._is_timed(loop, run)
        carried = {site.carried for site in search.put_sites}
        run.carried = carried.pop() if len(carried) == 1 else None
        run.leaves_loop_at = self._unguarded_exit(loop, run)
        return run

    def _names_used(self, run: QueueRun) -> frozenset[str]:
        turns = run.turns[:_TURNS_SAMPLED]
        ran = set(self.steps.trace.steps[turns[0].taken_at : turns[-1].ends_at])
        return frozenset().union(*(names_used(self.statements[number].node) for number in ran))

    def _is_timed(self, loop: TakingLoop, run: QueueRun) -> bool:
        """Whether it makes a fixed number of levels, or makes a set for each until it has its answer."""
        first = loop.takes[0]
        if self._was_stopped or run.ran_dry or loop.loop is None:
            return False
        if isinstance(first.container.owner, set | frozenset):
            return True
        rounds = loop.loop.loop
        return rounds is not None and counts_rounds(rounds.node) and not _is_in_while(first.statement)

    def _note_expansions(self, run: QueueRun, search: Search, loop: Statement | None) -> None:
        gates = {_neighbour_loop(put, loop).number for put in search.put_statements}
        exits = self._exits
        steps = self.steps.trace.steps
        for turn in run.turns:
            ran = set(steps[turn.taken_at : turn.ends_at])
            turn.is_expanded = not gates.isdisjoint(ran)
            turn.was_cut_short = not exits.isdisjoint(ran)

    def _unguarded_exit(self, loop: TakingLoop, run: QueueRun) -> int | None:
        """The step at which a `return` that is indented into the loop ended it in its first turn."""
        if loop.loop is None or len(run.turns) > 1:
            return None
        step = run.turns[0].ends_at - 1
        last = self.statements[self.steps.trace.steps[step]]
        if last.loop is None or not isinstance(last.node, ast.Return) or not last.is_within(loop.loop):
            return None
        body = getattr(last.loop.node, "body", [])
        has_way_round = any(isinstance(node, ast.Continue) for node in ast.walk(last.loop.node))
        return step if last.node in body and not has_way_round else None


def _is_in_while(statement: Statement) -> bool:
    return any(isinstance(loop.node, ast.While) for loop in statement.enclosing_loops())


def _grown(log: list[Operation], loop: TakingLoop) -> set[Container]:
    """The containers that were put to during the loop's first turn."""
    first = loop.takes[0]
    return {put.container for put in log if put.way is None and first.step < put.step < loop.ends[first]}


def _takes_in_pieces(search: Search) -> bool:
    """`x = queue.pop(0); y = queue.pop(0)`: the items are not nodes, but halves of them."""
    return len(search.take_sites) > 1 and None not in (entry.item for entry in search.run.entries)


def _neighbour_loop(put: Statement, taking: Statement | None) -> Statement:
    """The outermost loop that holds the put and not the take, or else the put itself."""
    while put.loop is not None and not (taking and taking.is_within(put.loop)):
        put = put.loop
    return put


def _rank(loop: TakingLoop, searches: list[Search]) -> tuple[int, int, int]:
    way = get_args(Way).index(loop.way)
    if loop.way == "own class" and not all(search.always_oldest for search in searches):
        way = len(get_args(Way))  # the list inside it shows better what goes wrong
    return way, len(searches) - len(loop.takes), loop.takes[0].step


def _is_shadow(
    loop: TakingLoop, searches: list[Search], better: TakingLoop, its_searches: list[Search]
) -> bool:
    """Whether a loop only echoes a better one that runs meanwhile, as the list inside a queue class does."""
    is_same_queue = loop.takes[0].container is better.takes[0].container
    if loop.way == better.way and loop.way != "iterate" and not is_same_queue:
        return False
    start, end = _span(searches[0])
    return any(start < its_end and its_start < end for its_start, its_end in map(_span, its_searches))


def _span(search: Search) -> tuple[int, int]:
    return search.run.turns[0].taken_at, search.run.turns[-1].ends_at
