"""Makes a failing input smaller, one cut at a time, for as long as it still fails."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from string import ascii_lowercase
from time import monotonic

from visualizer.kinds.bubbles.rules import EMPTY, Bubbles
from visualizer.kinds.city.rules import BUILDING, STREET, City
from visualizer.kinds.graph.rules import Graph
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import DEQUEUE, Node

from .inputs import could_be_sent, settled, with_letters
from .outcome import Case


def shrink(case: Case, fails: Callable[[Case], bool], deadline: float, keep_names: bool = False) -> Case:
    """The smallest case found by the deadline. Unless names are kept, numbered vertices stay without gaps."""
    tried: set[int] = set()
    while True:
        for smaller in _smaller_cases(case, keep_names):
            if monotonic() >= deadline:
                return case
            mark = hash(tuple(map(_essence, smaller)))
            if mark not in tried:
                tried.add(mark)
                if all(map(could_be_sent, smaller)) and fails(smaller):
                    case = smaller
                    break
        else:
            return case


def _essence(puzzle: Puzzle) -> object:
    if isinstance(puzzle, Graph):
        return puzzle.names, puzzle.tails.tobytes(), puzzle.heads.tobytes(), puzzle.start
    return puzzle


def _cuts(length: int) -> Iterator[range]:
    """Stretches to take out of a sequence: all of it, halves, quarters and so on, later ones first."""
    size = length
    while size:
        step = 1 if size == 2 else size  # pairs matter: two rows keep a board's parity
        for stop in range(length, 0, -step):
            yield range(max(0, stop - size), stop)
        size = size // 2 if size != 3 else 2


def _in_turn(*sequences: Iterable[Puzzle | None]) -> Iterator[Puzzle]:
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


def _smaller_cases(case: Case, keep_names: bool) -> Iterator[Case]:
    for cut in _cuts(len(case)):
        if len(cut) < len(case):
            yield case[: cut.start] + case[cut.stop :]
    for place, puzzle in enumerate(case):
        if isinstance(puzzle, Graph):
            smaller: Iterator[Puzzle] = _smaller_graphs(puzzle, keep_names)
        elif isinstance(puzzle, Bubbles):
            smaller = _smaller_boards(puzzle)
        else:
            assert isinstance(puzzle, City)
            smaller = _smaller_cities(puzzle)
        for other in smaller:
            yield (*case[:place], other, *case[place + 1 :])


def _smaller_graphs(graph: Graph, keep_names: bool) -> Iterator[Graph]:
    edges = list(zip(graph.tails, graph.heads, strict=True))
    start = graph.start or 0

    def rebuilt(edges: list[tuple[Node, Node]], gone: Iterable[Node] = (), start: Node = start) -> Graph:
        kept = sorted(set(range(graph.size)).difference(gone))
        new = {old: node for node, old in enumerate(kept)}
        pairs = [(new[tail], new[head]) for tail, head in edges if tail in new and head in new]
        return Graph(
            names=tuple(graph.names[old] for old in kept) if keep_names else graph.names[: len(kept)],
            tails=array("i", [tail for tail, _ in pairs]),
            heads=array("i", [head for _, head in pairs]),
            directed=graph.directed,
            start=new[start],
            order=graph.order,
        )

    # The farthest vertices go first, which leaves the rest of the search as it was.
    reached = [event[1] for event in graph.events() if event[0] == DEQUEUE]
    others = list(dict.fromkeys([*reached, *range(graph.size)]))[1:]
    for cut in _cuts(len(others)):
        yield rebuilt(edges, others[cut.start : cut.stop])
    for cut in _cuts(len(edges)):
        yield rebuilt(edges[: cut.start] + edges[cut.stop :])
    for one, other in edges:
        for stays, goes in ((one, other), (other, one)) if one != other else ():
            merged = [(stays if a == goes else a, stays if b == goes else b) for a, b in edges]
            for dropped in ((stays, stays), None):  # the edge itself goes, or stays as a self-loop
                distinct = [edge for edge in dict.fromkeys(merged) if edge != dropped]
                yield rebuilt(distinct, [goes], stays if start == goes else start)
    if not keep_names and edges != sorted(edges):
        yield rebuilt(sorted(edges))


def _cut_grid(
    rows: tuple[str, ...], anchor: tuple[int, int] | None, axis: int, cut: range
) -> tuple[tuple[str, ...], tuple[int, int]] | None:
    """The rows without some rows (axis 0) or columns, and where the anchor is then. None if it would go."""
    if anchor is None or anchor[axis] in cut:
        return None
    moved = anchor[axis] - (len(cut) if anchor[axis] >= cut.stop else 0)
    if axis == 0:
        return rows[: cut.start] + rows[cut.stop :], (moved, anchor[1])
    return tuple(row[: cut.start] + row[cut.stop :] for row in rows), (anchor[0], moved)


def _smaller_boards(board: Bubbles) -> Iterator[Puzzle]:
    padded = tuple(row.ljust(board.width, EMPTY) for row in board.rows)

    def without(axis: int, cut: range) -> Bubbles | None:
        if not (left := _cut_grid(padded, board.shot, axis, cut)):
            return None
        rows, shot = left
        smaller = Bubbles(rows=tuple(row[: len(row) - r % 2] for r, row in enumerate(rows)), shot=shot)
        return settled(smaller) if smaller.has(shot) else None

    letters = board.board.decode()
    bubbles = [node for node, letter in enumerate(letters) if letter != EMPTY]
    others = [node for node in bubbles if board.cell(node) != board.shot]
    yield from _in_turn(
        (without(0, cut) for cut in _cuts(board.height)), (without(1, cut) for cut in _cuts(board.width))
    )
    for cut in _cuts(len(others)):
        yield settled(with_letters(board, dict.fromkeys(others[cut.start : cut.stop], EMPTY)))
    for colour in sorted(set(letters) - {EMPTY}, reverse=True):
        for plainer in ascii_lowercase[: min(3, ascii_lowercase.index(colour))]:
            yield with_letters(board, {node: plainer for node in bubbles if letters[node] == colour})


def _smaller_cities(city: City) -> Iterator[Puzzle]:
    def without(axis: int, cut: range) -> City | None:
        left = _cut_grid(city.rows, city.home, axis, cut)
        return replace(city, rows=left[0], home=left[1]) if left else None

    signals = city.signals
    yield from _in_turn(
        (replace(city, signals=signals[: cut.start] + signals[cut.stop :]) for cut in _cuts(len(signals))),
        (without(0, cut) for cut in _cuts(city.height)),
        (without(1, cut) for cut in _cuts(city.width)),
    )
    for home in city.sweep.cells(1):
        yield replace(city, home=home, signals=signals[1:])
    for r, row in enumerate(city.rows):
        for c in (c for c, letter in enumerate(row) if letter == BUILDING):
            yield replace(city, rows=(*city.rows[:r], row[:c] + STREET + row[c + 1 :], *city.rows[r + 1 :]))
