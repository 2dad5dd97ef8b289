"""Makes a failing input smaller, one cut at a time, for as long as it still fails."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import zip_longest
from time import monotonic
from typing import TypeVar

from visualizer.model.grid import GridPuzzle

T = TypeVar("T")
G = TypeVar("G", bound=GridPuzzle)


def smallest(
    failing: T,
    smaller: Callable[[T], Iterable[T]],
    fails: Callable[[T], bool],
    fingerprint: Callable[[T], Hashable],
    deadline: float,
) -> T:
    """Take the first smaller input that still fails, again and again. No input is tried twice."""
    tried = {hash(fingerprint(failing))}
    while True:
        for candidate in smaller(failing):
            if monotonic() >= deadline:
                return failing
            key = hash(fingerprint(candidate))
            if key in tried:
                continue
            tried.add(key)
            if fails(candidate):
                failing = candidate
                break
        else:
            return failing


def smaller_lists(items: tuple[T, ...], smaller: Callable[[T], Iterable[T]]) -> Iterator[tuple[T, ...]]:
    """Yield the items with some left out, though never all, and then with one of them made smaller."""
    for cut in cuts(len(items)):
        if len(cut) < len(items):
            yield items[: cut.start] + items[cut.stop :]
    for place, item in enumerate(items):
        for simpler in smaller(item):
            yield (*items[:place], simpler, *items[place + 1 :])


def cuts(length: int) -> Iterator[range]:
    """Yield ranges to take out of a sequence: all of it, halves, quarters and so on, later ones first."""
    size = length
    while size:
        step = 1 if size == 2 else size  # pairs matter: two rows keep a board's parity
        for stop in range(length, 0, -step):
            yield range(max(0, stop - size), stop)
        size = size // 2 if size != 3 else 2


def interleave(*sequences: Iterable[T | None]) -> Iterator[T]:
    """Yield an item from each sequence in turn, so that all the large cuts come before the small ones."""
    present = ((item for item in sequence if item is not None) for sequence in sequences)
    return (item for turn in zip_longest(*present) for item in turn if item is not None)


def smaller_grids(grid: G, *others: Iterable[G]) -> Iterator[G]:
    """Yield the grid without some rows or columns, in turn with those other cuts."""
    fewer_rows = (grid.without(rows=cut) for cut in cuts(grid.height))
    fewer_columns = (grid.without(columns=cut) for cut in cuts(grid.width))
    return interleave(*others, fewer_rows, fewer_columns)
