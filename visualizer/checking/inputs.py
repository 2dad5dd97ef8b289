"""The inputs that are tried, small ones first. A program gets only such as a judge could send."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from string import ascii_lowercase, ascii_uppercase

from visualizer.kinds.bubbles.rules import EMPTY, Bubbles
from visualizer.kinds.city.rules import BUILDING, COMPASS, STREET, City
from visualizer.kinds.graph.rules import Graph
from visualizer.model.puzzle import Puzzle

from .outcome import Case

SEED = 1547
BOARD_SIDES = range(2, 101)
CITY_SIDE = 50
CITY_SIGNALS = 1_000
JUDGE_VERTICES = 1_000
# So large that a search which takes quadratic time runs out of it on any machine.
FUNCTION_GRID_SIDE = 200

Edges = Sequence[tuple[int, int]]


def is_large(case: Case) -> bool:
    """Whether a program that does end could need seconds for it."""
    return any(puzzle.size > (40 if isinstance(puzzle, Graph) else 1_000) for puzzle in case)


def could_be_sent(puzzle: Puzzle) -> bool:
    if isinstance(puzzle, Bubbles) and not (puzzle.height in BOARD_SIDES and puzzle.width in BOARD_SIDES):
        return False
    if isinstance(puzzle, City) and not puzzle.signals:
        return False
    return not puzzle.warnings()


def numbered(size: int, edges: Edges, start: int = 1) -> Graph:
    """A directed graph on 1 to size."""
    return Graph.of(edges, range(1, size + 1), start=start, directed=True)


def both_ways(edges: Edges) -> Edges:
    return sorted({*edges, *((head, tail) for tail, head in edges)})


def grid(side: int) -> Graph:
    across = [(v, v + 1) for v in range(1, side * side) if v % side]
    down = [(v, v + side) for v in range(1, side * side - side + 1)]
    return numbered(side * side, both_ways(across + down))


def _random_graph(rng: Random, size: int) -> Graph:
    vertices = rng.sample(range(1, size + 1), size)
    # A tree from the start keeps the search from ending at once. What it leaves out may be unreachable.
    held = rng.choice((size, size, 1 + size * 2 // 3))
    edges = [(rng.choice(vertices[max(0, k - 4) : k]), vertices[k]) for k in range(1, held)]
    edges += [(rng.choice(vertices), rng.choice(vertices)) for _ in range(rng.randint(1, size))]
    return numbered(size, both_ways(edges) if rng.random() < 0.4 else sorted(edges), vertices[0])


def small_graphs(rng: Random) -> Iterator[Graph]:
    yield numbered(1, [])
    yield numbered(2, [(1, 2)])
    yield numbered(2, [])
    yield numbered(2, [(2, 1)])
    yield numbered(2, [(2, 1)], start=2)
    yield numbered(2, both_ways([(1, 2)]))
    yield numbered(1, [(1, 1)])
    yield numbered(3, [(1, 2), (2, 3)])
    yield numbered(3, [(1, 2), (1, 3), (2, 3)])
    yield numbered(3, [(1, 2), (2, 3), (3, 1)])
    yield numbered(4, [(1, 2), (1, 3), (2, 4), (3, 4)])
    yield numbered(5, [(1, 2), (1, 3), (2, 5), (3, 4), (4, 5)])
    yield numbered(5, [(1, 2), (1, 3), (2, 4), (3, 5), (4, 5)])
    for k in range(76):
        yield _random_graph(rng, 3 + k * k // 220)
    yield grid(4)
    yield numbered(40, list(pairwise(range(1, 41))))


def function_cases(rng: Random) -> Iterator[Case]:
    yield from zip(small_graphs(rng))
    for size in range(4, 9):
        graph = _random_graph(rng, size)
        yield (replace(graph, names=tuple(map(str, range(size)))),)
        yield (replace(graph, names=tuple(letter * (1 + size % 2) for letter in ascii_uppercase[:size])),)
    yield (_random_graph(rng, 300),)
    yield (grid(FUNCTION_GRID_SIDE),)


def _graph_cases(rng: Random) -> Iterator[Case]:
    yield from zip(small_graphs(rng))
    for size in (6, 10, 20, 40, 100, 300, JUDGE_VERTICES):
        graph = _random_graph(rng, size)
        edges = [(tail + 1, head + 1) for tail, head in zip(graph.tails, graph.heads, strict=True)]
        edges += rng.choices(edges, k=size // 2)
        yield (numbered(size, rng.sample(edges, len(edges)), (graph.start or 0) + 1),)
    yield (numbered(JUDGE_VERTICES, list(pairwise(range(JUDGE_VERTICES, 0, -1))), JUDGE_VERTICES),)
    yield (grid(int(JUDGE_VERTICES**0.5)),)


def with_letters(board: Bubbles, letters: dict[int, str]) -> Bubbles:
    """The board with other letters at these nodes."""
    rows = (
        "".join(letters.get(r * board.width + c, letter) for c, letter in enumerate(row))
        for r, row in enumerate(board.rows)
    )
    return replace(board, rows=tuple(rows))


def settled(board: Bubbles) -> Bubbles:
    """The board without the bubbles that hung from nothing before the shot."""
    loose = [node for node in board.hanging_from_nothing() if board.cell(node) != board.shot]
    return with_letters(board, dict.fromkeys(loose, EMPTY)) if loose else board


def _random_board(rng: Random, height: int, width: int, colours: Sequence[str], filled: float) -> Bubbles:
    weights = [filled / len(colours)] * len(colours) + [1 - filled]
    while True:
        rows = ("".join(rng.choices([*colours, EMPTY], weights, k=width - r % 2)) for r in range(height))
        row = rng.randrange(height)
        board = Bubbles(rows=tuple(rows), shot=(row, rng.randrange(width - row % 2)))
        assert board.shot
        if board.at(board.shot) != EMPTY and could_be_sent(board := settled(board)):
            return board


def _small_board(rng: Random, side: int) -> Bubbles:
    colours = rng.sample(ascii_lowercase, rng.choice((2, 2, 3)))
    return _random_board(rng, rng.randint(2, side), rng.randint(2, side), colours, rng.choice((0.7, 0.85, 1)))


def _bubble_cases(rng: Random) -> Iterator[Case]:
    for rows, shot in ((("aa", "a"), (1, 0)), (("aE", "E"), (0, 0)), (("ab", "a"), (1, 0))):
        yield (Bubbles(rows=rows, shot=shot),)
    for k in range(60):
        yield (_small_board(rng, 3 + k // 12),)
    # Each colour pops, falls, and holds another up.
    for pair in zip(ascii_lowercase[:13], ascii_lowercase[13:], strict=True):
        yield tuple(
            Bubbles(rows=(a + a + EMPTY + b, a + EMPTY + b, b + EMPTY + EMPTY + a), shot=(0, 0))
            for a, b in (pair, pair[::-1])
        )
    # Many boards cost one start of the program, and leave little to luck.
    for k in range(18):
        yield tuple(_small_board(rng, 4 + k // 3) for _ in range(2 if k < 2 else 50))
    side = BOARD_SIDES[-1]
    yield (_random_board(rng, 2, side, "ab", 0.9), _random_board(rng, side, 2, "ab", 1))
    yield (_random_board(rng, 30, 31, ascii_lowercase, 0.9),)
    yield (_random_board(rng, side - 1, side, "abc", 0.8), _small_board(rng, 5))
    yield (_random_board(rng, side, side, "ab", 1),)
    full = _random_board(rng, side, side, ascii_lowercase, 1)
    yield (replace(full, rows=("z" * side, *full.rows[1:]), shot=(0, side - 1)),)
    yield (replace(full, rows=tuple("e" * len(row) for row in full.rows), shot=(side - 1, side - 2)),)


def _random_city(rng: Random, height: int, width: int, signals: int, built: float) -> City:
    """The signals are those of a real walk, so the child can be somewhere."""
    while True:
        rows = ("".join(rng.choices((BUILDING, STREET), (built, 1 - built), k=width)) for _ in range(height))
        here = rng.randrange(height), rng.randrange(width)
        city = City(rows=tuple(rows), home=here)
        words: list[str] = []
        while city.at(here) == STREET and len(words) < signals:
            walks = {word: _walk(city, here, word) for word in COMPASS if [word] != words[-1:]}
            if not any(walks.values()):
                break
            words.append(rng.choice([word for word in walks if walks[word]]))
            here = rng.choice(walks[words[-1]])
        if len(words) == signals:
            return replace(city, signals=tuple(words))


def _walk(city: City, cell: tuple[int, int], word: str) -> list[tuple[int, int]]:
    down, across = COMPASS[word]
    cells = []
    while city.has(cell := (cell[0] + down, cell[1] + across)) and city.at(cell) == STREET:
        cells.append(cell)
    return cells


def _city_cases(rng: Random) -> Iterator[Case]:
    for word, home in (("EAST", (0, 0)), ("SOUTH", (0, 0)), ("WEST", (1, 1)), ("NORTH", (1, 1))):
        yield (City(rows=(STREET * 2,) * 2, home=home, signals=(word,)),)
    for k in range(90):
        height, width = rng.randint(2, 3 + k // 12), rng.randint(2, 3 + k // 12)
        yield (_random_city(rng, height, width, rng.randint(1, 3 + k // 12), rng.choice((0, 0.15, 0.3))),)
    yield (_random_city(rng, 1, CITY_SIDE, 5, 0),)
    yield (_random_city(rng, CITY_SIDE, 1, 4, 0),)
    yield (_random_city(rng, 6, 7, CITY_SIGNALS, 0.2),)
    yield (_random_city(rng, CITY_SIDE, CITY_SIDE, 6, 0.05),)
    yield (_random_city(rng, CITY_SIDE, CITY_SIDE, CITY_SIGNALS, 0.4),)
    middle = CITY_SIDE // 2
    round_and_round = tuple(COMPASS) * (CITY_SIGNALS // len(COMPASS))
    yield (City(rows=(STREET * CITY_SIDE,) * CITY_SIDE, home=(middle, middle), signals=round_and_round),)


JUDGE_CASES = {Graph.kind: _graph_cases, Bubbles.kind: _bubble_cases, City.kind: _city_cases}
