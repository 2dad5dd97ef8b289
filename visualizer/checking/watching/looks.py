"""Which neighbours a program looked at: the values of the variable that holds each node as it is put."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, permutations
from typing import NamedTuple

from visualizer.search.events import NOBODY, Node

from .items import is_numbers
from .pictures import Placement
from .trace import Change, Trace, Turn, Value

_SAMPLE = 40
_MOST_NUMBERS = 12


class Look(NamedTuple):
    step: int
    node: Node  # NOBODY for a wall or the like
    value: Value


class _Holder(NamedTuple):
    """The variable that holds the node, or the two that hold a cell, of which `last` is set last."""

    names: tuple[str, ...]
    last: str
    part: int | None = None  # where the variable is a tuple such as (node, weight)


class Looks:
    def __init__(self, trace: Trace, placement: Placement) -> None:
        self._trace = trace
        self._placement = placement
        self._holder = self._find_holder()

    @property
    def are_seen(self) -> bool:
        return self._holder is not None

    def during(self, turn: Turn) -> Iterator[Look]:
        if self._holder is None:
            return
        node_of = self._placement.picture.node_of
        for step, value in self._held(
            self._holder, self._trace.changes.between(turn.taken_at + 1, turn.ends_at)
        ):
            yield Look(step, node_of(value), value)

    def _held(self, holder: _Holder, changes: list[Change]) -> Iterator[tuple[int, Value]]:
        latest: dict[str, Value] = {}
        for step, name, value in changes:
            if name not in holder.names:
                continue
            latest[name] = tuple(value) if isinstance(value, list) else value
            if name != holder.last or len(latest) < len(holder.names):
                continue
            if len(holder.names) > 1:
                yield step, tuple([latest[each] for each in holder.names])
            elif holder.part is None:
                yield step, latest[name]
            elif isinstance(value, tuple | list) and len(value) > holder.part:
                yield step, value[holder.part]

    def _find_holder(self) -> _Holder | None:
        placement = self._placement
        turns = {turn.entry: turn for turn in placement.run.turns}
        holders: list[_Holder] | None = None
        uses: Counter[_Holder] = Counter()
        for parent, child in islice(placement.items.links, _SAMPLE):
            if placement.nodes[child] == NOBODY:
                continue
            changes = self._trace.changes.between(
                turns[parent].taken_at + 1, placement.run.entries[child].put_at + 1
            )
            value = placement.values[child]
            holders = _possible_holders(changes, value) if holders is None else holders
            held = {holder: [each for _, each in self._held(holder, changes)] for holder in holders}
            holders = [holder for holder in holders if value in held[holder]]
            uses.update({holder: len(set(map(str, held[holder]))) for holder in holders})
        return max(holders or (), key=uses.__getitem__, default=None)


def _possible_holders(changes: list[Change], node: Value) -> list[_Holder]:
    latest: dict[str, Value] = {}
    for _, name, value in changes:
        latest.pop(name, None)  # so that the names are in the order in which they were last set
        latest[name] = value
    holders = [_Holder((name,), name) for name in latest]
    pairs = [name for name, value in latest.items() if isinstance(value, tuple | list)]
    holders += [_Holder((name,), name, part) for name in pairs for part in (0, 1)]
    if is_numbers(node, 2):
        numbers = [name for name, value in latest.items() if type(value) is int][-_MOST_NUMBERS:]
        holders += [_Holder(names, max(names, key=numbers.index)) for names in permutations(numbers, 2)]
    return holders
