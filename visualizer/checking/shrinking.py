"""Makes a failing input smaller, one cut at a time, for as long as it still fails."""

from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import Any

from .judge import Judge, P
from .outcome import Case

ROWS, COLUMNS = 0, 1  # the axes of a grid


def shrink(judge: Judge[Any], case: Case, fails: Callable[[Case], bool], deadline: float) -> Case:
    """The smallest case found by the deadline."""
    tried: set[int] = set()
    while True:
        for smaller in _smaller_cases(judge, case):
            if monotonic() >= deadline:
                return case
            fingerprint = hash(tuple(map(judge.fingerprint, smaller)))
            if fingerprint in tried:
                continue
            tried.add(fingerprint)
            if all(map(judge.is_valid, smaller)) and fails(smaller):
                case = smaller
                break
        else:
            return case


def _smaller_cases(judge: Judge[Any], case: Case) -> Iterator[Case]:
    for cut in cuts(len(case)):
        if len(cut) < len(case):
            yield case[: cut.start] + case[cut.stop :]
    for place, puzzle in enumerate(case):
        for smaller in judge.smaller(puzzle):
            yield (*case[:place], smaller, *case[place + 1 :])


def cuts(length: int) -> Iterator[range]:
    """Stretches to take out of a sequence: all of it, halves, quarters and so on, later ones first."""
    size = length
    while size:
        step = 1 if size == 2 else size  # pairs matter: two rows keep a board's parity
        for stop in range(length, 0, -step):
            yield range(max(0, stop - size), stop)
        size = size // 2 if size != 3 else 2


def interleave(*sequences: Iterable[P | None]) -> Iterator[P]:
    """One from each in turn, so that every kind of large cut comes before the small ones."""
    waiting = list(map(iter, sequences))
    while waiting:
        for sequence in list(waiting):
            for puzzle in sequence:
                if puzzle is not None:
                    yield puzzle
                    break
            else:
                waiting.remove(sequence)


def cut_grid(
    rows: tuple[str, ...], anchor: tuple[int, int] | None, axis: int, cut: range
) -> tuple[tuple[str, ...], tuple[int, int]] | None:
    """The rows without some rows or columns, and where the anchor is then. None if it would go."""
    if anchor is None or anchor[axis] in cut:
        return None
    moved = anchor[axis] - (len(cut) if anchor[axis] >= cut.stop else 0)
    if axis == ROWS:
        return rows[: cut.start] + rows[cut.stop :], (moved, anchor[1])
    return tuple(row[: cut.start] + row[cut.stop :] for row in rows), (anchor[0], moved)
