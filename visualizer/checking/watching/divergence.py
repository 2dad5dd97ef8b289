"""Finds the first node at which a student's search and a reference's search differ, level by level."""

import re
from collections.abc import Sequence
from itertools import count, pairwise, permutations, starmap
from typing import NamedTuple

from visualizer.i18n import Listing, Message, plural
from visualizer.search.events import NOBODY, Node

from .example import words_of_value
from .items import Path, label
from .tables import ProgramTable
from .trace import Key, Place, Turn, Value
from .watched import WatchedRun, WatchedSearch

# A node without its layer, as text, so that it is the same in any language.
Spot = tuple[str, ...]

_SAMPLED_ENTRIES = 300
_MOST_REORDERED_PARTS = 4
_ONLY_LEAVES = re.compile(r"\s*(continue|break|return( false| 0)?)?[\s;{}]*((#|//).*)?", re.IGNORECASE)


class Divergence(NamedTuple):
    """The first difference: each program's step, and the node to mark in its own picture."""

    search: int
    step: int
    place: Place | None  # None if no line of the student's is to blame
    message: Message
    own_node: Node = NOBODY
    reference_node: Node = NOBODY
    reference_step: int | None = None


def first_divergence(own: WatchedRun, reference: WatchedRun) -> Divergence:
    """Compare their searches in order. If they are the same, say what is left to blame."""
    pairs = list(zip(count(), own.searches, reference.searches, strict=False))
    for number, *searches in pairs:
        if found := _first_in_search(number, *_aligned(*searches)):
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
    elif other_differences := [
        *filter(None, starmap(_first_return, pairs)),
        *filter(None, starmap(_first_stop, pairs)),
    ]:
        return other_differences[0]
    else:
        message = Message(
            "The searches are the same, so the fault lies after the search, or in the numbers that it keeps."
        )
    return Divergence(max(len(pairs) - 1, 0), len(own.trace.steps) - 1, None, message)


def have_one_answer(own: WatchedRun, reference: WatchedRun) -> bool:
    """Whether the student's program ends well, with the words of the reference's answer."""
    words = str.split if own.trace.returned is reference.trace.returned is None else words_of_value
    return words(own.answer) == words(reference.answer) and not own.trace.failure


def _first_return(number: int, own: WatchedSearch, reference: WatchedSearch) -> Divergence | None:
    """Find where the student's search revisits a node of an earlier level, if the reference's never does."""
    returns = _returns(own)
    if not returns or _returns(reference):
        return None
    step, v = own.run.entries[returns[0]].put_at, own.picture.entry_name(returns[0])
    message = Message("Your program comes back to {v} here. The reference never comes back to a node.", v=v)
    return Divergence(number, step, own.trace.place(step), message, own.picture.nodes[returns[0]])


def _returns(search: WatchedSearch) -> list[int]:
    seen, fewest = search.seen, dict[Key, int]()
    rows = enumerate(zip(seen.nodes, seen.depths, strict=True))
    later = [entry for entry, (node, moves) in rows if fewest.setdefault(node, moves) < moves]
    return [entry for entry in later if entry in seen.turn_of and seen.turn_of[entry].is_expanded]


def _first_stop(number: int, own: WatchedSearch, reference: WatchedSearch) -> Divergence | None:
    """Find where one search stops, as at a goal, if the other goes beyond that level."""
    for one, other in ((own, reference), (reference, own)):
        last, other_last = one.run.turns[-1], other.run.turns[-1]
        goes_on = _ran_out(other) or other.seen.depths[other_last.entry] > one.seen.depths[last.entry]
        if goes_on and not _ran_out(one):
            u = one.picture.entry_name(last.entry)
            message = Message(
                "The searches are the same until the reference stops at {u}. Yours does not.", u=u
            )
            if one is own:
                message = Message(
                    "The searches are the same until yours stops at {u}. The reference does not.", u=u
                )
            step = own.run.turns[-1].ends_at - 1
            return Divergence(number, step, own.trace.place(step) if one is own else None, message)
    return None


def _ran_out(search: WatchedSearch) -> bool:
    """Whether it ended for lack of nodes. A queue may also be empty by chance when the goal is met."""
    return search.run.ran_dry and not search.run.turns[-1].was_cut_short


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
        """Whether the search keeps an entry.

        Some programs queue every neighbour, and drop a wall or a repeat as they take it.
        """
        turn = self.seen.turn_of.get(entry)
        return (turn.is_expanded or turn.was_cut_short) if turn else not self._drops_some

    def whole_turn(self, moves: int, spot: Spot) -> Turn | None:
        """Return the turn on that spot, unless the search ended before it was over."""
        turn = self.seen.turn_of.get(self.entries.get((moves, spot), NOBODY))
        return turn if _ran_out(self.search) or turn is not self.seen.run.turns[-1] else None

    def moves_to(self, spot: Spot, more_than: int) -> int | None:
        return min(
            (moves for moves, each in self.entries if each == spot and moves > more_than), default=None
        )

    def name(self, entry: int) -> str:
        return self.search.picture.entry_name(entry)

    def node_at(self, spot: Spot) -> Node:
        return self.search.picture.nodes[self.spots.index(spot)] if spot in self.spots else NOBODY


def _keys_of(search: WatchedSearch) -> tuple[Sequence[Path], list[Key]]:
    """Return the keys by which nodes are compared.

    Two programs seldom name their layers alike, so on a map only the cells are compared.
    """
    found = search.picture.map
    if found:
        return found.table.item_paths, found.keys
    return search.seen.layout.node_paths, search.seen.nodes


def _aligned(own: WatchedSearch, reference: WatchedSearch) -> tuple[_Levels, _Levels]:
    """Align two searches' nodes in the way under which most agree.

    One may count from 1, or put the column first.
    """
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
            "Your start, {own}, could not be matched with the reference's, {other}. No more is compared.",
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
        return Divergence(number, step, place_of(step), message, *nodes, turn.ends_at - 1)
    spot = reference.spots[entry]
    refusal, name = _refusal(own, turn, spot), ",".join(spot)
    if (layered := reference.search.picture.map) and len(layered.layers) > 1:
        name = f"{name} {layered.layer_name(layered.layer_of[entry], '=')}"
    reached = plural(
        moves,
        "The reference reaches {v} in {n:,} move.",
        "The reference reaches {v} in {n:,} moves.",
        v=name,
    )
    if refusal is None:
        cause = Message("Here yours takes {u}, and does not go on to {v}.", u=own.name(turn.entry), v=name)
    else:
        cause = Message("Coming from {u}, your program turns it away here.", u=own.name(turn.entry))
    message = Message("{cause} {detail}", cause=reached, detail=cause)
    nodes = own.node_at(spot), reference.search.picture.nodes[entry]
    step = turn.taken_at if refusal is None else refusal
    return Divergence(number, step, place_of(step), message, *nodes, reference.seen.run.entries[entry].put_at)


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
    """Return the step at which a turn rejects a neighbour, if it is seen to come to it."""
    trace = own.seen.trace
    inner_loops = {statement.loop for statement in trace.statements} - {own.seen.run.loop, NOBODY}
    heads = [step for step in range(turn.taken_at, turn.ends_at) if trace.steps[step] in inner_loops]
    passes = [range(*ends) for ends in pairwise([*heads, turn.ends_at])]
    looks = _looks_at(own, turn, spot, own.seen.keyed_tables)
    spent = [steps for steps in passes if looks and looks[-1] in steps and steps.stop < turn.ends_at]
    if not looks:  # a test of its range may come before any table is read
        spent = [steps for steps in passes if _ends_holding(own, steps, spot)]
    lines = {step: trace.source_at(trace.place(step)) for step in (spent[0] if spent else looks)}
    tests = [step for step, line in lines.items() if not _ONLY_LEAVES.fullmatch(line)]
    marks = _looks_at(own, turn, spot, [table for table in own.seen.keyed_tables if table.is_written])
    if tests and marks and marks[-1] in lines and "continue" not in lines[max(lines)]:
        # Of tests that stand side by side, as for a floor and for a wall, take the one that read the mark.
        mark_line, last_line = lines[marks[-1]], lines[tests[-1]]
        if len(last_line) - len(last_line.lstrip()) <= len(mark_line) - len(mark_line.lstrip()):
            return marks[-1]
    return tests[-1] if tests else None


def _looks_at(own: _Levels, turn: Turn, spot: Spot, tables: list[ProgramTable]) -> list[int]:
    """Return the steps of a turn at which one of those tables is read at that spot."""
    steps = []
    for table in tables:
        paths = table.item_paths
        if set(own.paths) <= set(paths):
            for step, key, _ in table.reads_in(turn):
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
