"""Finds a Python program's searches: the loops that later take what they put."""

import ast
from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import get_args

from visualizer.search.events import NOBODY

from ..runs import finish_runs
from ..trace import QueueRun
from .loops import Observed, SearchInProgress, TakingLoop
from .operations import Operation, Way
from .syntax import ParsedStatement
from .values import Container


class QueueFinder:
    def __init__(self, observed: Observed, was_stopped: bool) -> None:
        self._observed = observed
        self._was_stopped = was_stopped
        self.log = observed.log

    def runs(self) -> list[QueueRun]:
        loops = [TakingLoop(takes, self._observed) for takes in self._takes_by_loop()]
        candidates = [(loop, searches) for loop in loops if (searches := self._real(loop, loop.searches()))]
        levels = {id(take.container.owner) for loop, _ in candidates for take in loop.takes}
        # A list of levels is no queue: the levels are.
        candidates = [
            (loop, searches) for loop, searches in candidates if id(loop.takes[0].item) not in levels
        ]
        candidates.sort(key=lambda candidate: _rank(*candidate))
        chosen: list[tuple[TakingLoop, list[SearchInProgress]]] = []
        for loop, searches in candidates:
            if not any(_is_shadow(loop, searches, *other) for other in chosen):
                chosen.append((loop, searches))
        runs = [self._finish(loop, search) for loop, searches in chosen for search in searches]
        return finish_runs(self._observed.steps.trace, runs)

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

    def _real(self, loop: TakingLoop, searches: list[SearchInProgress]) -> list[SearchInProgress]:
        """Filter out what only looks like a search."""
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
        if loop.way == "own class":  # `size()` returns no item, and a getter returns its value many times
            puts = (put for put in self.log if put.way is None and put.method)
            was_put = Counter((put.container, id(put.item)) for put in puts)
            taken = Counter((take.container, id(take.item)) for take in loop.takes)
            is_shared = len(loop.takes) < 3 or len({take.container for take in loop.takes}) < len(loop.takes)
            return searches if taken <= was_put and is_shared else []
        if all(map(_only_replaces_each_item, searches)):
            return []
        goes_on = (search.run.entries[search.run.turns[-1].entry].parent != NOBODY for search in searches)
        return searches if any(goes_on) or first.container in _grown(self.log, loop) else []

    def _finish(self, loop: TakingLoop, search: SearchInProgress) -> QueueRun:
        run = search.run
        if search.has_late_source or _takes_in_pieces(search):
            run.discipline = "other"
        elif search.has_one_container and loop.way != "iterate" and not search.always_oldest:
            run.discipline = "stack" if search.always_newest else "other"
        run.loop = loop.loop.number if loop.loop else NOBODY
        run.is_set = loop.takes[0].container.is_set
        return run


def _only_replaces_each_item(search: SearchInProgress) -> bool:
    """Whether it makes one new item of each old one, as a loop that moves several things at once does."""
    parents = [entry.parent for entry in search.run.entries]
    put = [parent for parent in parents if parent != NOBODY]
    return parents.count(NOBODY) > 1 and put == [turn.entry for turn in search.run.turns]


def _is_in_while(statement: ParsedStatement) -> bool:
    return any(isinstance(loop.node, ast.While) for loop in statement.enclosing_loops())


def _grown(log: list[Operation], loop: TakingLoop) -> set[Container]:
    """Return the containers that were put to during the loop's first turn."""
    first = loop.takes[0]
    return {put.container for put in log if put.way is None and first.step < put.step < loop.ends[first]}


def _takes_in_pieces(search: SearchInProgress) -> bool:
    """Whether the items are halves of nodes, as in `x = queue.pop(0); y = queue.pop(0)`."""
    return len(search.take_sites) > 1 and None not in (entry.item for entry in search.run.entries)


def _rank(loop: TakingLoop, searches: list[SearchInProgress]) -> tuple[int, int, int]:
    way = get_args(Way).index(loop.way)
    if loop.way == "own class" and not all(search.always_oldest for search in searches):
        way = len(get_args(Way))  # the list inside it shows better what goes wrong
    return way, len(searches) - len(loop.takes), loop.takes[0].step


def _is_shadow(
    loop: TakingLoop,
    searches: list[SearchInProgress],
    better: TakingLoop,
    its_searches: list[SearchInProgress],
) -> bool:
    """Whether a loop only echoes a better one that runs meanwhile, as the list inside a queue class does."""
    is_same_queue = loop.takes[0].container is better.takes[0].container
    if loop.way == better.way and loop.way != "iterate" and not is_same_queue:
        return False
    start, end = _span(searches[0])
    return any(start < its_end and its_start < end for its_start, its_end in map(_span, its_searches))


def _span(search: SearchInProgress) -> tuple[int, int]:
    return search.run.turns[0].taken_at, search.run.turns[-1].ends_at
