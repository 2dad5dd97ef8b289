"""Conversion of a search's events into numpy arrays, a few thousand at a time."""

from collections.abc import Iterator, Mapping
from itertools import chain, compress, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visualizer.errors import PuzzleError

from .events import DROP, GRAY, POP, Event

Ints = NDArray[np.int32]

NEVER = np.iinfo(np.int32).max  # a step or a turn later than any other

_LENGTH = 4096
_FIELDS_OF_GRAY = 4
_IS_GRAY = bytes(kind == GRAY for kind in range(256))


class EventBatch(NamedTuple):
    kinds: NDArray[np.uint8]
    nodes: Ints  # or a phase's number, or a count
    found: Ints  # a row of (node, d, parent) for each GRAY
    removed: Mapping[int, Ints]  # the nodes of a POP or a DROP
    is_last: bool
    failure: PuzzleError | None = None  # why the search could not go on after these events


def in_batches(events: Iterator[Event]) -> Iterator[EventBatch]:
    """Convert events to arrays in batches, with no Python-level work for each event."""
    is_last = False
    while not is_last:
        batch: list[Event] = []
        failure = None
        try:
            batch.extend(islice(events, _LENGTH))
        except PuzzleError as error:
            failure = error
        is_last = len(batch) < _LENGTH
        kinds = bytes(map(itemgetter(0), batch))
        grays = chain.from_iterable(compress(batch, kinds.translate(_IS_GRAY)))
        removals = [batch[kinds.index(kind)] for kind in (POP, DROP) if kind in kinds]
        yield EventBatch(
            kinds=np.frombuffer(kinds, np.uint8),
            nodes=np.fromiter(map(itemgetter(1), batch), np.int32, len(batch)),
            found=np.fromiter(grays, np.int32).reshape(-1, _FIELDS_OF_GRAY)[:, 1:],
            removed={kind: np.asarray(nodes, np.int32) for kind, _, nodes in removals},
            is_last=is_last,
            failure=failure,
        )
