"""Finds the faults in a watched search.

A fault is reported only where no right program would do the same.
"""

import re
from bisect import bisect_right
from itertools import pairwise, product
from typing import NamedTuple

from visualizer.i18n import Message
from visualizer.limits import END
from visualizer.search.events import NOBODY

from .distances import StoredNumbers, stored_distances
from .maps import SAMPLED_FOR_MOVES, Move, move_between, opposite
from .pictures import SearchPicture
from .tables import ProgramTable, Write
from .trace import Key, Place, Turn, Value, hashable

# Students name their functions in their own languages.
_SAYS_DEPTH_FIRST = re.compile(r"dfs|depth_?first|^(dls|ids)$|prof[ou]nd|tiefen|glubin|深度", re.IGNORECASE)
_SAYS_BREADTH_FIRST = re.compile(r"bfs|breadth", re.IGNORECASE)
_MOST_FOLLOWED_UP = 200  # repeats
_MOST_MOVES = 30


class Finding(NamedTuple):
    mistake: str | None  # its classic name
    step: int
    place: Place
    message: Message
    entry: int = NOBODY  # whose node is marked in the picture

    @property
    def line(self) -> int:
        return self.place.line


class Evidence:
    """What every test for a fault starts from: one search, its picture and its own distances."""

    def __init__(self, picture: SearchPicture) -> None:
        self.picture = picture
        self.stored = stored_distances(picture.seen)
        self.seen = picture.seen
        self.trace = picture.seen.trace
        self.run = picture.seen.run

    def finding(self, step: int, entry: int, message: Message, mistake: str | None = None) -> Finding:
        return Finding(mistake, step, self.trace.place(step), message, entry)

    def name(self, entry: int) -> str:
        return _in_a_sentence(self.picture.entry_name(entry))

    @property
    def is_depth_first_on_purpose(self) -> bool:
        """Whether a stack is on purpose: its function says so, or the program also searches with a queue."""
        run = self.run
        if run.discipline != "stack" or _SAYS_BREADTH_FIRST.search(run.function):
            return False
        if _SAYS_DEPTH_FIRST.search(run.function):
            return True
        others = (
            other for other in self.trace.runs if (other.function, other.queue) != (run.function, run.queue)
        )
        return any(other.discipline == "queue" for other in others)

    @property
    def is_judged(self) -> bool:
        return self.run.discipline != "other" and not self.is_depth_first_on_purpose


def _in_a_sentence(name: str) -> str:
    return f"({name})" if "," in name else name


def checks_of(evidence: Evidence) -> list[Message]:
    """Return what this run lets the tests look at, each as a few words."""
    picture, stored = evidence.picture, evidence.stored
    moves = picture.map.tried_moves if picture.map and not picture.map.lacking_moves else []
    checks = [
        (True, Message("the order of the queue")),
        (evidence.seen.marks, Message("the marks")),
        (picture.graph and picture.graph.is_gone_through, Message("that no neighbour is skipped")),
        (moves, Message("that each of {n:,} moves has its opposite", n=len(moves))),
        (stored and not stored.differing, Message("the distances in “{name}”", name=stored and stored.name)),
    ]
    return [words for is_seen, words in checks if is_seen]


def findings_of(evidence: Evidence) -> list[Finding]:
    tests = (
        _takes_from_the_back,
        _expands_twice,
        missed_neighbour,
        _untried_move,
        _wrong_distance,
        _negative_index,
        _returns_too_soon,
    )
    found = (test(evidence) for test in (_index_outside, *(tests if evidence.is_judged else ())))
    return sorted(filter(None, found), key=lambda finding: finding.step)


def _takes_from_the_back(evidence: Evidence) -> Finding | None:
    run, nodes = evidence.run, evidence.seen.nodes
    taken: set[int] = set()
    front = 0
    for turn in run.turns if run.discipline == "stack" else ():
        while front in taken:
            front += 1
        taken.add(turn.entry)
        if nodes[turn.entry] != nodes[front]:
            message = Message(
                "{u} is taken from the back of “{queue}”, while {front} has waited longer. "
                "That makes it a stack, and the search depth-first. Take from the other end.",
                u=evidence.name(turn.entry),
                front=evidence.name(front),
                queue=run.queue,
            )
            return evidence.finding(turn.taken_at, turn.entry, message, "stack")
    return None


def _returns_too_soon(evidence: Evidence) -> Finding | None:
    run, trace = evidence.run, evidence.trace
    if len(run.turns) > 1 or not evidence.seen.items.links:
        return None
    turn = run.turns[0]
    last = turn.ends_at - 1
    is_in_the_loop = trace.scopes[last] == min(trace.scopes[turn.taken_at : turn.ends_at])
    if not (is_in_the_loop and trace.statement_at(last).always_returns):
        return None
    _, waiting = evidence.seen.items.links[0]
    message = Message(
        "This “return” is inside the loop, so the search ends after one node, with {v} still waiting.",
        v=evidence.name(waiting),
    )
    return evidence.finding(last, waiting, message)


# A node that is queued twice, and then expanded twice. A cause is named only if the tables show it.


class Repeat(NamedTuple):
    """Two entries of one node, both of which were expanded."""

    first: int
    again: int


def _expands_twice(evidence: Evidence) -> Finding | None:
    seen, entries = evidence.seen, evidence.run.entries
    repeats = _repeats(evidence)[:_MOST_FOLLOWED_UP]
    if not repeats or any(_has_found_a_better_way(evidence, repeat) for repeat in repeats):
        return None
    if seen.layout.has_unread_marks:  # its marks may tell apart what the items do not, such as two times
        twins = [each for each in repeats if seen.depths[each.first] == seen.depths[each.again]]
        return _repeat_finding(evidence, twins[0], None) if twins else None
    if not seen.marks:
        is_excused = _has_no_marks_on_purpose(evidence, repeats)
        return None if is_excused else _repeat_finding(evidence, repeats[0], "no-mark")
    repeat = next((each for each in repeats if entries[each.first].parent != NOBODY), repeats[0])
    return _cause(evidence, repeat)


def _cause(evidence: Evidence, repeat: Repeat) -> Finding | None:
    """Tell from the tables of marks why they did not stop a repeat."""
    seen, entry = evidence.seen, evidence.run.entries[repeat.again]
    first_turn, putting = seen.turn_of[repeat.first], seen.turn_of[entry.parent]
    guards = [table for table in seen.marks if _is_read(evidence, table, repeat.again, putting, entry.put_at)]
    marked_at = [_marked_at(evidence, table, repeat.first) for table in guards or seen.marks]
    if any(entry.put_at < step and first_turn.taken_at <= step < first_turn.ends_at for step in marked_at):
        return _repeat_finding(evidence, repeat, "late-mark")
    if repeat.first in seen.sources and min(marked_at) >= putting.taken_at:
        return _repeat_finding(evidence, repeat, "start")
    # A right program may mark a level at a time, or now and then mark another key than the node.
    is_marked = max(marked_at) < putting.taken_at
    return _repeat_finding(evidence, repeat, None) if is_marked or evidence.trace.was_stopped else None


def _repeat_finding(evidence: Evidence, repeat: Repeat, cause: str | None) -> Finding:
    v = evidence.name(repeat.again)
    message = {
        None: Message("{v} is queued a second time, and is expanded twice.", v=v),
        "no-mark": Message(
            "{v} was found before, and is queued and expanded again. No table that the search tests "
            "marks it. Mark each node as it is queued, and queue only those without a mark.",
            v=v,
        ),
        "late-mark": Message(
            "{v} is queued a second time, and is later expanded twice. "
            "Mark a node when it joins the queue, not when it leaves.",
            v=v,
        ),
        "start": Message(
            "The start {v} is queued a second time, and is expanded twice. Mark it before the loop begins.",
            v=v,
        ),
    }[cause]
    put_at = evidence.run.entries[repeat.again].put_at
    return evidence.finding(put_at, repeat.again, message, None if cause == "start" else cause)


def _repeats(evidence: Evidence) -> list[Repeat]:
    nodes, entries = evidence.seen.nodes, evidence.run.entries
    first_turns: dict[Value, Turn] = {}
    repeats = []
    for turn in evidence.run.turns if len(set(nodes)) < len(nodes) else ():
        if turn.is_expanded and nodes[turn.entry] != (None,):
            first = first_turns.setdefault(nodes[turn.entry], turn)
            is_repeat = first is not turn and entries[turn.entry].parent != NOBODY
            if is_repeat and (_reads_the_graph(evidence, turn) or not _reads_the_graph(evidence, first)):
                repeats.append(Repeat(first.entry, turn.entry))
    return repeats


def _reads_the_graph(evidence: Evidence, turn: Turn) -> bool:
    """Whether a turn reads the graph.

    A turn may reach the loop over the neighbours, and yet skip the node by giving that loop none.
    """
    return any(table.reads_in(turn) for table in evidence.seen.keyed_tables if not table.is_written)


def _writes_at(evidence: Evidence, table: ProgramTable, entry: int) -> list[Write]:
    """Return the writes to an entry's cell, from just before the search."""
    return table.own_history.get(evidence.seen.keys_in(table)[entry], [])


def _marked_at(evidence: Evidence, table: ProgramTable, entry: int) -> int:
    """Return the step at which a node was first marked in a table, or END."""
    seen, parent = evidence.seen, evidence.run.entries[entry].parent
    since = 0 if parent == NOBODY else seen.turn_of[parent].taken_at
    return min((step for step, _ in _writes_at(evidence, table, entry) if step >= since), default=END)


def _is_read(evidence: Evidence, table: ProgramTable, entry: int, turn: Turn, last: int) -> bool:
    """Whether a turn reads an entry's cell, up to that step."""
    key = evidence.seen.keys_in(table)[entry]
    return any(read == key for _, read, _ in table.reads_between(turn.taken_at, last + 1))


def _has_found_a_better_way(evidence: Evidence, repeat: Repeat) -> bool:
    """Whether the program read what it had stored for the node, and replaced it, as it does with weights."""
    seen, entry = evidence.seen, evidence.run.entries[repeat.again]
    putting, own = seen.turn_of[entry.parent], seen.turn_of[repeat.again]
    for table in seen.keyed_tables:
        for (_, old), (step, new) in pairwise(_writes_at(evidence, table, repeat.again)):
            turn = next((each for each in (putting, own) if each.taken_at <= step < each.ends_at), None)
            is_compared = any(log.site.action == "read" for log in table.reads)
            if turn and is_compared and old != new and type(old) in (int, float, tuple):
                end = min(step, entry.put_at) if turn is putting else step
                if _is_read(evidence, table, repeat.again, turn, end):
                    return True
    return False


def _has_no_marks_on_purpose(evidence: Evidence, repeats: list[Repeat]) -> bool:
    """Whether the search needs no marks, as one that lists or counts paths, or goes minute by minute."""
    run, seen, failure = evidence.run, evidence.seen, evidence.trace.failure
    has_run_its_rounds = not run.ran_dry and not run.turns[-1].was_cut_short and failure is None
    if (run.is_set and not evidence.trace.was_stopped) or has_run_its_rounds:
        return True
    if any(_is_its_own_ancestor(evidence, repeat.again) for repeat in repeats):
        return run.ran_dry
    if evidence.picture.view == "tree":
        return True
    tests_a_path = any(table.is_membership and table.number == NOBODY for table in seen.keyed_tables)
    return any(part.role == "path" for part in seen.layout.parts) and (run.ran_dry or tests_a_path)


def _is_its_own_ancestor(evidence: Evidence, entry: int) -> bool:
    entries, nodes = evidence.run.entries, evidence.seen.nodes
    above = entries[entry].parent
    while above != NOBODY and nodes[above] != nodes[entry]:
        above = entries[above].parent
    return above != NOBODY


# A neighbour or a move that is never tried, and an index outside the map or its array.
# A neighbour that was looked at may be turned away for a good reason, so that is no fault.


def missed_neighbour(evidence: Evidence) -> Finding | None:
    seen, graph = evidence.seen, evidence.picture.graph
    if graph is None or not graph.is_gone_through:
        return None
    missed = []
    for turn in seen.full_turns:
        row = graph.adjacency.get(seen.nodes[turn.entry], ())
        unfound = [v for v in row if seen.found_at.get(v, turn.ends_at + 1) > turn.ends_at]
        handled = _handled(evidence, turn) if unfound else {}
        if unseen := [v for v in unfound if v not in handled]:
            known = [v for v in row if v in handled]
            missed.append((turn, unseen[0], known[-1] if known else None, handled))
    # A turn that is cut short may have met the goal. That is one node, however many turns meet it.
    last_looks = {last for turn, _, last, _ in missed if turn.was_cut_short}
    for turn, v, last, handled in missed:
        if not turn.was_cut_short or len(last_looks) > 1:
            message = Message(
                "{v} is a neighbour of {u}, but the search never looks at it from there.",
                v=_in_a_sentence(seen.name(v)),
                u=evidence.name(turn.entry),
            )
            return evidence.finding(handled[last] if last else turn.taken_at, turn.entry, message)
    return None


def _handled(evidence: Evidence, turn: Turn) -> dict[Key, int]:
    """Return each value that was in a variable, an index or a cell in a turn, with its first step."""
    values = [(step, value) for step, _, value in evidence.trace.changes.between(turn.taken_at, turn.ends_at)]
    for table in evidence.seen.tables:
        for step, key, value in table.reads_in(turn):
            values += [(step, key)] if isinstance(value, tuple | dict) else [(step, key), (step, value)]
    handled: dict[Key, int] = {}
    for step, value in sorted(values, key=lambda pair: pair[0]):
        parts = tuple(value) if isinstance(value, tuple | list) else ()
        for key in (parts, *((part,) for part in (*parts, parts or value) if type(part) is not bool)):
            handled.setdefault(hashable(key), step)
    return handled


def _unread_move(evidence: Evidence) -> Finding | None:
    """Find an entry of the table of moves that no turn reads, though each reads the opposite move."""
    seen = evidence.seen
    turns = [turn for turn in seen.full_turns[:SAMPLED_FOR_MOVES] if not turn.was_cut_short]
    # Tables that are read together, as `dx` and `dy` are, by the indexes that every turn reads.
    groups: dict[frozenset[int], list[ProgramTable]] = {}
    for table in seen.tables if turns else ():
        is_short_list = type(table.copy) is tuple and len(table.copy) <= _MOST_MOVES
        if is_short_list and table.depth and not table.is_written and not table.is_membership:
            in_each = {frozenset(key[0] for _, key, _ in table.reads_in(turn)) for turn in turns}
            if len(in_each) == 1 and in_each != {frozenset()}:
                groups.setdefault(in_each.pop(), []).append(table)
    links = seen.items.links[:SAMPLED_FOR_MOVES]
    made = {_unordered(move_between(seen.nodes[u], seen.nodes[v])) for u, v in links}
    for read, tables in groups.items():
        moves = [_numbers_in(entries) for entries in zip(*(table.copy for table in tables), strict=False)]
        tried = {move for index, move in enumerate(moves) if index in read}
        untried = [move for move in dict.fromkeys(moves) if any(move) and move not in tried]
        is_the_table_of_moves = bool(made & set(map(_unordered, tried)))
        missing = [move for move in untried if opposite(move) in tried]
        if is_the_table_of_moves and missing and len(tried) > len(missing):
            message = Message(
                "The move {move} is in “{table}”, but it is never tried.",
                move=_move_name(missing[0]),
                table=", ".join(dict.fromkeys(table.name for table in tables)),
            )
            return evidence.finding(tables[0].reads_in(turns[0])[-1][0], turns[0].entry, message)
    return None


def _numbers_in(value: Value) -> Move:
    if isinstance(value, tuple):
        return tuple(number for each in value for number in _numbers_in(each))
    return (value,) if type(value) is int else ()


def _unordered(move: Move) -> Move:
    """Return the steps of a move that are not 0, whichever axes they are along."""
    return tuple(sorted(step for step in move if step))


def _move_name(move: Move) -> str:
    return _in_a_sentence(", ".join(map(str, move)))


def _doubled_move(evidence: Evidence) -> Finding | None:
    """Find the one move that is never tried, where a line looks at the same cell twice in a turn."""
    found = evidence.picture.map
    if found is None or len(found.lacking_moves) != 1 or len(found.tried_moves) <= 2:
        return None
    move = _move_name(found.lacking_moves[0])
    message = Message("This line looks at one cell twice, and the move {move} is never tried.", move=move)
    for turn, log in product(evidence.seen.full_turns[:SAMPLED_FOR_MOVES], found.table.reads):
        span = log.span(turn.taken_at, turn.ends_at)
        looks = found.table.keys(log)[span]
        twice = [at for at, key in enumerate(looks) if key in looks[:at] and key != found.keys[turn.entry]]
        if len(twice) == 1 and len(looks) > 2:
            return evidence.finding(log.steps[span][twice[0]], turn.entry, message)
    return None


def _untried_move(evidence: Evidence) -> Finding | None:
    return _unread_move(evidence) or _doubled_move(evidence)


def _negative_index(evidence: Evidence) -> Finding | None:
    """Find a negative index, by which a cell outside the map is read from its far end and then entered."""
    seen, found = evidence.seen, evidence.picture.map
    if found is None or type(found.table.copy) is not tuple or found.table.is_membership:
        return None
    offset = found.table.keying.offset
    for parent, entry in seen.items.links if evidence.trace.language == "python" else ():
        key, own = found.keys[entry], seen.turn_of.get(entry)
        if min(key) + offset >= 0:
            continue
        for turn in (seen.turn_of[parent], *([own] if own and own.is_expanded else [])):
            for step, read, _ in found.table.reads_in(turn):
                if read == key:
                    message = Message(
                        "{v} is outside “{table}”, but the search goes there: Python reads a negative index "
                        "from the far end. Check that every index is 0 or more.",
                        v=evidence.name(entry),
                        table=found.name,
                    )
                    return evidence.finding(step, entry, message)
    return None


def _index_outside(evidence: Evidence) -> Finding | None:
    """Find the run's first index outside an array.

    It belongs to the search that ran last, or else the first.
    """
    trace, run = evidence.trace, evidence.run
    if (bad := trace.bad_index) is None:
        return None
    begun = [each for each in trace.runs if each.turns[0].taken_at <= bad.step] or trace.runs[:1]
    if begun[-1].turns[-1].ends_at != run.turns[-1].ends_at:
        return None
    in_hand = [turn.entry for turn in run.turns if turn.taken_at <= bad.step] or [0]
    message = Message(
        "The index {index} is outside “{table}”, whose indexes go from 0 to {last}. "
        "Check the index before it is used, or make the array larger.",
        index=bad.position,
        table=bad.table,
        last=bad.length - 1,
    )
    if not bad.length:
        message = Message(
            "The index {index} is outside “{table}”, which is empty.", index=bad.position, table=bad.table
        )
    return evidence.finding(bad.step, in_hand[-1], message)


# A distance, stored in a table or carried in an item, that is not the number of moves.


def _wrong_distance(evidence: Evidence) -> Finding | None:
    """Find a stored distance that is wrong.

    Numbers that grow in any other way may be the weights of edges, so they are only marked.
    """
    stored = evidence.stored
    if stored is None:
        return None
    if stored.never_grows:
        message = Message(
            "“{table}” never grows: {v} gets {stored}, the same as the node that it was found from.",
            **_fields(evidence, stored, stored.known[0][0]),
        )
        return evidence.finding(stored.steps[stored.known[0][0]], stored.known[0][0], message)
    if stored.counts_turns or (stored.increments == {2} and stored.is_named):
        return _differs(evidence, stored, stored.differing[0]) if stored.differing else None
    return _overwritten(evidence, stored)


def _fields(evidence: Evidence, stored: StoredNumbers, entry: int) -> dict[str, object]:
    return {"table": stored.name, "stored": stored.values[entry], "v": evidence.name(entry)}


def _differs(evidence: Evidence, stored: StoredNumbers, entry: int) -> Finding:
    moves, fields = evidence.seen.depths[entry], _fields(evidence, stored, entry)
    message = Message(
        "“{table}” stores {stored} for {v}, but its true distance is {true:,}.", true=moves, **fields
    )
    if stored.offset:
        message = Message(
            "“{table}” stores {stored} for {v}, whose true distance is {true:,}. "
            "Counting from {first} at the start, that should be {right}.",
            true=moves,
            first=stored.offset,
            right=moves + stored.offset,
            **fields,
        )
    return evidence.finding(stored.steps[entry], entry, message)


def _overwritten(evidence: Evidence, stored: StoredNumbers) -> Finding | None:
    """Find a node whose smaller distance is overwritten with one more than the node in hand."""
    seen, table = evidence.seen, stored.table
    if table is None or sum(len(log.steps) for log in table.writes) <= len(seen.items.links):
        return None
    keys, turns = seen.keys_in(table), seen.run.turns
    begins = [turn.taken_at for turn in turns]
    first_entries = dict(zip(keys[::-1], range(len(keys) - 1, -1, -1), strict=True))
    is_queued_once = len(first_entries) == len(keys)
    for log in table.writes if is_queued_once and stored.is_derived else ():
        for step, key, value in zip(log.steps, table.keys(log), log.values, strict=True):
            entry = first_entries.get(key)
            if entry is None or step <= max(stored.steps[entry], begins[0]):
                continue
            in_hand = turns[bisect_right(begins, step) - 1].entry
            before, above = stored.values[entry], stored.values[in_hand]
            is_right_so_far = before == seen.depths[entry] + stored.offset
            if in_hand != entry and above is not None and is_right_so_far and value == above + 1 != before:
                message = Message(
                    "“{table}” held the distance of {v}, {stored}, and this line replaces it with {new}.",
                    new=value,
                    **_fields(evidence, stored, entry),
                )
                return evidence.finding(step, entry, message)
    return None
