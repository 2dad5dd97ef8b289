"""Finds the first node at which a student's search and a reference's search part, level by level."""

import re
from collections.abc import Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from visualizer.i18n import Listing, Message, plural
from visualizer.search.events import NOBODY, Node

from .items import Path, label
from .trace import Key, Place, Turn, Value
from .watched import WatchedRun, WatchedSearch

# A node without its layer, as text, so that it is the same in any language.
Spot = tuple[str, ...]

_SAMPLED_ENTRIES = 300
_MOST_REORDERED_PARTS = 4
_ONLY_LEAVES = re.compile(r"\s*(continue|break|return( false| 0)?)?[\s;{}]*((#|//).*)?", re.IGNORECASE)


class Divergence(NamedTuple):
    """`step` is the student's. The nodes are those to mark in each program's own picture."""

    search: int
    step: int
    place: Place | None  # None if no node differs
    message: Message
    own_node: Node = NOBODY
    reference_node: Node = NOBODY


def first_divergence(own: WatchedRun, reference: WatchedRun) -> Divergence:
    """Compare their searches in order. If they are the same, say what is left to blame."""
    pairs = list(zip(own.searches, reference.searches, strict=False))
    for number, pair in enumerate(pairs):
        if found := _first_in_search(number, *_aligned(*pair)):
            return found
    if len(own.searches) != len(reference.searches):
        message = Message(
            "The number of searches differs: {own:,} in your program, {other:,} in the reference.",
            own=len(own.searches),
            other=len(reference.searches),
        )
    elif not pairs:
        message = Message("Neither program shows a search on this input.")
    elif have_one_answer(own, reference):
        message = Message("As far as both go, the searches are the same, and so are the answers.")
    elif _stops_sooner(*pairs[-1]):
        message = Message("The searches are the same until yours stops, but the reference's goes further.")
    else:
        message = Message(
            "As far as both go, the searches are the same, "
            "so the fault lies after the search, or in the numbers that it keeps."
        )
    return Divergence(max(len(pairs) - 1, 0), len(own.trace.steps) - 1, None, message)


def have_one_answer(own: WatchedRun, reference: WatchedRun) -> bool:
    """Whether both end well with the same words, however their languages print lists and truth."""
    answers = (run.output if run.trace.returned is None else run.trace.returned for run in (own, reference))
    one, other = (re.findall(r"[^\s,'\"]+", answer.lower()) for answer in answers)
    return one == other and not own.trace.failure


def _stops_sooner(own: WatchedSearch, reference: WatchedSearch) -> bool:
    return not own.run.ran_dry and max(own.seen.depths) + 1 < max(reference.seen.depths)


class _Levels:
    """The spots that a search finds at each number of moves. `parts` says which parts of a key count."""

    def __init__(self, search: WatchedSearch, parts: Sequence[int], offset: int, most: int | None) -> None:
        self.search = search
        self.seen = seen = search.seen
        paths, keys = _keys_of(search)
        self.paths = [paths[part] for part in parts]
        self.spots = [self.spot([key[part] for part in parts], offset) for key in keys[:most]]
        self.entries: dict[tuple[int, Spot], int] = {}  # by moves and spot
        fewest: dict[Key, int] = {}
        for entry, (spot, node, moves) in enumerate(zip(self.spots, seen.nodes, seen.depths, strict=False)):
            if search.picture.nodes[entry] != NOBODY and moves < fewest.get(node, moves + 1):
                fewest[node] = moves
                self.entries.setdefault((moves, spot), entry)
        self._drops_some = not all(turn.is_expanded or turn.was_cut_short for turn in seen.run.turns[:-1])

    def spot(self, parts: Sequence[Value], offset: int = 0) -> Spot:
        objects = self.seen.trace.objects
        return tuple(str(part + offset) if type(part) is int else label(part, objects) for part in parts)

    def keeps(self, entry: int) -> bool:
        """Some programs queue every neighbour, and drop a wall or a repeat as they take it."""
        turn = self.seen.turn_of.get(entry)
        return (turn.is_expanded or turn.was_cut_short) if turn else not self._drops_some

    def whole_turn(self, moves: int, spot: Spot) -> Turn | None:
        """Return the turn on that spot, unless the search ended before it was over."""
        run = self.seen.run
        turn = self.seen.turn_of.get(self.entries.get((moves, spot), NOBODY))
        return turn if run.ran_dry or turn is not run.turns[-1] else None

    def moves_to(self, spot: Spot, more_than: int) -> int | None:
        return min(
            (moves for moves, each in self.entries if each == spot and moves > more_than), default=None
        )

    def name(self, entry: int) -> str:
        return self.search.picture.entry_name(entry)

    def node_at(self, spot: Spot) -> Node:
        return self.search.picture.nodes[self.spots.index(spot)] if spot in self.spots else NOBODY


def _keys_of(search: WatchedSearch) -> tuple[Sequence[Path], list[Key]]:
    """Two programs seldom name their layers alike, so on a map only the cells are compared."""
    found = search.picture.map
    if found and found.table.reading:
        return found.table.reading.item_paths, found.keys
    return search.seen.layout.node_paths, search.seen.nodes


def _aligned(own: WatchedSearch, reference: WatchedSearch) -> tuple[_Levels, _Levels]:
    """One program may count from 1, or put the column first. Take the reading under which most agrees."""
    sizes = len(_keys_of(own)[0]), len(_keys_of(reference)[0])
    plain = tuple(range(min(sizes)))
    orders = permutations(range(max(sizes)), min(sizes)) if max(sizes) <= _MOST_REORDERED_PARTS else [plain]
    ways = [(order, offset) for order in orders for offset in (0, 1, -1)]

    def levels(order: Sequence[int], offset: int, most: int | None = None) -> tuple[_Levels, _Levels]:
        own_parts, other_parts = (order, plain) if sizes[0] > sizes[1] else (plain, order)
        return _Levels(own, own_parts, 0, most), _Levels(reference, other_parts, offset, most)

    def agreement(way: tuple[Sequence[int], int]) -> int:
        one, other = levels(*way, _SAMPLED_ENTRIES)
        return len(one.entries.keys() & other.entries.keys())

    return levels(*max(ways, key=agreement))


def _first_in_search(number: int, own: _Levels, reference: _Levels) -> Divergence | None:
    place_of = own.seen.trace.place
    starts = [{spot for moves, spot in side.entries if moves == 0} for side in (own, reference)]
    if starts[0] != starts[1]:
        own_starts, other_starts = (
            Listing([side.name(side.entries[0, spot]) for spot in sorted(spots)])
            for side, spots in zip((own, reference), starts, strict=True)
        )
        message = Message(
            "Your search starts at {own}, and the reference's at {other}, so they are not compared further.",
            own=own_starts,
            other=other_starts,
        )
        step = own.seen.run.entries[own.seen.sources[-1]].put_at
        return Divergence(number, step, place_of(step), message)
    found = []
    for finder, other in ((reference, own), (own, reference)):
        for (moves, spot), entry in finder.entries.items():
            if (moves, spot) not in other.entries and finder.keeps(entry):
                parent = finder.spots[finder.seen.run.entries[entry].parent]
                if turn := other.whole_turn(moves - 1, parent):
                    step = finder.seen.run.entries[entry].put_at if finder is own else turn.taken_at
                    found.append((moves, step, entry, finder is own, turn))
    if not found:
        return None
    moves, step, entry, is_own, turn = min(found, key=lambda each: each[:3])
    if is_own:
        message = _only_in_own(own, entry, reference.moves_to(own.spots[entry], moves))
        nodes = own.search.picture.nodes[entry], reference.node_at(own.spots[entry])
        return Divergence(number, step, place_of(step), message, *nodes)
    spot = reference.spots[entry]
    refusal = _refusal(own, turn, spot)
    reached = plural(
        moves,
        "The reference reaches {v} in {n:,} move.",
        "The reference reaches {v} in {n:,} moves.",
        v=",".join(spot),
    )
    if refusal is None:
        cause = Message("Your program takes {u} here, but does not go there from it.", u=own.name(turn.entry))
    else:
        cause = Message("Coming from {u}, your program turns it away here.", u=own.name(turn.entry))
    message = Message("{cause} {detail}", cause=reached, detail=cause)
    nodes = own.node_at(spot), reference.search.picture.nodes[entry]
    step = turn.taken_at if refusal is None else refusal
    return Divergence(number, step, place_of(step), message, *nodes)


def _only_in_own(own: _Levels, entry: int, other_moves: int | None) -> Message:
    reached = plural(
        own.seen.depths[entry],
        "Your program reaches {v} here, in {n:,} move.",
        "Your program reaches {v} here, in {n:,} moves.",
        v=own.name(entry),
    )
    u = own.name(own.seen.run.entries[entry].parent)
    other = Message("The reference does not go there from {u}.", u=u)
    if other_moves is not None:
        other = Message("The reference takes {moves:,}.", moves=other_moves)
    return Message("{cause} {detail}", cause=reached, detail=other)


def _refusal(own: _Levels, turn: Turn, spot: Spot) -> int | None:
    """Return the last step that a turn spends on a neighbour, if it is seen to come to it."""
    trace = own.seen.trace
    inner_loops = {statement.loop for statement in trace.statements} - {own.seen.run.loop, NOBODY}
    heads = [step for step in range(turn.taken_at, turn.ends_at) if trace.steps[step] in inner_loops]
    passes = [range(*ends) for ends in pairwise([*heads, turn.ends_at])]
    looks = _looks_at(own, turn, spot)
    spent = [steps for steps in passes if looks and looks[-1] in steps and steps.stop < turn.ends_at]
    if not looks:  # a test of its range may come before any table is read
        spent = [steps for steps in passes if _ends_holding(own, steps, spot)]
    for step in reversed(spent[0] if spent else looks):
        file, line = trace.place(step)
        if not _ONLY_LEAVES.fullmatch("".join(trace.files[file].text.split("\n")[line - 1 : line])):
            return step
    return None


def _looks_at(own: _Levels, turn: Turn, spot: Spot) -> list[int]:
    """Return the steps of a turn at which a table is read at that spot."""
    steps = []
    for table in own.seen.keyed_tables:
        paths = table.reading.item_paths if table.reading else ()
        if set(own.paths) <= set(paths):
            for step, key, _ in own.seen.reads_in(table, turn.taken_at, turn.ends_at):
                if own.spot([key[paths.index(path)] for path in own.paths]) == spot:
                    steps.append(step)
    return sorted(steps)


def _ends_holding(own: _Levels, steps: range, spot: Spot) -> bool:
    """Whether a pass of a loop puts nothing, and the variables that it sets last hold that spot."""
    trace = own.seen.trace
    if any(entry.put_at in steps for entry in own.seen.run.entries):
        return False
    statements = {trace.steps[step] for step in steps}
    held: dict[str, tuple[int, Value]] = {}
    for step, name, value in trace.changes.between(own.seen.run.turns[0].taken_at, steps.stop):
        if trace.steps[step] in statements:
            held[name] = trace.place(step).line, value
    in_order = (value for _, value in sorted(held.values(), key=lambda each: each[0]))
    parts = [part for value in in_order for part in (value if isinstance(value, tuple) else [value])]
    return sorted(own.spot(parts[-len(spot) :])) == sorted(spot)
