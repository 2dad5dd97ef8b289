"""The moves that a search tried, as differences between a node and what is looked at from it."""

from collections.abc import Iterator
from typing import NamedTuple

from .observations import Observations
from .tables import ProgramTable
from .trace import Key, Turn, Value

Move = tuple[int, ...]

_MOST_MOVES = 30
_SAMPLED_TURNS = 200


class UntriedMove(NamedTuple):
    step: int
    turn: Turn
    move: Move
    table: str  # that holds the move, or nothing if the program tries another move twice in its place


def tried_moves(seen: Observations, table: ProgramTable) -> list[Move]:
    """Return the moves from the node in hand to each cell of a table that is read, in order."""
    keys = seen.keys_in(table)
    moves: dict[Move, None] = {}
    for turn in seen.run.turns[:_SAMPLED_TURNS]:
        for _, key, _ in seen.reads_in(table, turn.taken_at, turn.ends_at):
            moves[_difference(keys[turn.entry], key)] = None
    moves |= dict.fromkeys(_difference(keys[u], keys[v]) for u, v in seen.items.links[: 10 * _SAMPLED_TURNS])
    return [move for move in moves if any(move)]


def _difference(before: Key, after: Key) -> Move:
    pairs = zip(before, after, strict=True)
    return tuple(b - a for a, b in pairs if type(a) is int and type(b) is int)


def _opposite(move: Move) -> Move:
    return tuple(-step for step in move)


def are_paired(moves: list[Move]) -> bool:
    """Whether there are moves, and each has its opposite among them."""
    return bool(moves) and set(moves) == set(map(_opposite, moves))


def unread_move(seen: Observations) -> UntriedMove | None:
    """Find an entry of the table of moves that no turn reads, though each reads the opposite move."""
    turns = [turn for turn in seen.full_turns[:_SAMPLED_TURNS] if not turn.was_cut_short]
    groups: dict[
        frozenset[int], list[ProgramTable]
    ] = {}  # tables that are read together, as `dx` and `dy` are
    for table in seen.tables if turns else ():
        if (
            table.depth
            and not table.is_written
            and type(table.copy) is tuple
            and len(table.copy) <= _MOST_MOVES
        ):
            in_each = {_first_indexes(seen, table, turn) for turn in turns}
            if len(in_each) == 1 and in_each != {frozenset()} and not table.is_membership:
                groups.setdefault(in_each.pop(), []).append(table)
    made = {
        _unordered(_difference(seen.nodes[u], seen.nodes[v])) for u, v in seen.items.links[:_SAMPLED_TURNS]
    }
    for read, tables in groups.items():
        moves = [_numbers_in(entries) for entries in zip(*(table.copy for table in tables), strict=False)]
        tried = {move for index, move in enumerate(moves) if index in read}
        untried = [move for move in dict.fromkeys(moves) if any(move) and move not in tried]
        is_the_table_of_moves = bool(made & set(map(_unordered, tried)))
        missing = [move for move in untried if _opposite(move) in tried]
        if is_the_table_of_moves and missing and len(tried) > len(missing):
            step = seen.reads_in(tables[0], turns[0].taken_at, turns[0].ends_at)[-1][0]
            return UntriedMove(
                step, turns[0], missing[0], ", ".join(dict.fromkeys(each.name for each in tables))
            )
    return None


def _first_indexes(seen: Observations, table: ProgramTable, turn: Turn) -> frozenset[int]:
    return frozenset(key[0] for _, key, _ in seen.reads_in(table, turn.taken_at, turn.ends_at))


def _numbers_in(value: Value) -> Move:
    if isinstance(value, tuple):
        return tuple(number for each in value for number in _numbers_in(each))
    return (value,) if type(value) is int else ()


def _unordered(move: Move) -> Move:
    return tuple(sorted(step for step in move if step))


def doubled_move(seen: Observations, table: ProgramTable) -> UntriedMove | None:
    """Find a move that is never tried, where one line looks at the same cell twice in every turn that can."""
    tried = tried_moves(seen, table)
    missing = [_opposite(move) for move in tried if _opposite(move) not in tried]
    if len(missing) == 1 and len(tried) > 2:
        for step, turn, move in _repeated_looks(seen, table):
            if move in tried:
                return UntriedMove(step, turn, missing[0], "")
    return None


def _repeated_looks(seen: Observations, table: ProgramTable) -> Iterator[tuple[int, Turn, Move]]:
    keys = seen.keys_in(table)
    for turn in seen.full_turns[:_SAMPLED_TURNS]:
        for log in table.reads:
            span = seen.span(log, turn)
            looks = table.keys(log)[span]
            twice = [at for at, key in enumerate(looks) if key in looks[:at] and key != keys[turn.entry]]
            if len(twice) == 1 and len(looks) > 2:
                yield log.steps[span][twice[0]], turn, _difference(keys[turn.entry], looks[twice[0]])
