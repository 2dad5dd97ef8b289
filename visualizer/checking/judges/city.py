"""Checks a program that prints where the child can be."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from visualizer.kinds.city.rules import BUILDING, COMPASS, STREET, City

from ..shrinking import cuts, smaller_grids
from .judge import Judge

LONGEST_SIDE = 50
MOST_SIGNALS = 1_000


class CityJudge(Judge[City]):
    def cases(self, rng: Random) -> Iterator[tuple[City, ...]]:
        for word, home in (("EAST", (0, 0)), ("SOUTH", (0, 0)), ("WEST", (1, 1)), ("NORTH", (1, 1))):
            yield (City(rows=(STREET * 2,) * 2, home=home, signals=(word,)),)
        for k in range(90):
            height, width = rng.randint(2, 3 + k // 12), rng.randint(2, 3 + k // 12)
            yield (_random_city(rng, height, width, rng.randint(1, 3 + k // 12), rng.choice((0, 0.15, 0.3))),)
        yield (_random_city(rng, 1, LONGEST_SIDE, 5, 0),)
        yield (_random_city(rng, LONGEST_SIDE, 1, 4, 0),)
        yield (_random_city(rng, 6, 7, MOST_SIGNALS, 0.2),)
        yield (_random_city(rng, LONGEST_SIDE, LONGEST_SIDE, 6, 0.05),)
        yield (_random_city(rng, LONGEST_SIDE, LONGEST_SIDE, MOST_SIGNALS, 0.4),)
        middle = LONGEST_SIDE // 2
        round_and_round = tuple(COMPASS) * (MOST_SIGNALS // len(COMPASS))
        yield (
            City(
                rows=(STREET * LONGEST_SIDE,) * LONGEST_SIDE, home=(middle, middle), signals=round_and_round
            ),
        )

    def smaller(self, puzzle: City) -> Iterator[City]:
        signals = puzzle.signals
        fewer_signals = (signals[: cut.start] + signals[cut.stop :] for cut in cuts(len(signals)))
        yield from smaller_grids(puzzle, (replace(puzzle, signals=each) for each in fewer_signals))
        for home in puzzle.sweep.cells(1):
            yield replace(puzzle, home=home, signals=signals[1:])
        for cell in map(puzzle.cell, range(puzzle.cells)):
            if puzzle.at(cell) == BUILDING:
                yield puzzle.painted([cell], STREET)

    def is_valid(self, puzzle: City) -> bool:
        return bool(puzzle.signals) and not puzzle.warnings()

    def tokens(self, output: str) -> list[str]:
        """Split the output into characters, since white space in a map is ignored."""
        return list("".join(output.split()))


def _random_city(rng: Random, height: int, width: int, signals: int, built: float) -> City:
    """Return a random city. The signals are those of a real walk, so the child can be somewhere."""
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
    while not city.obstacle_at(cell := (cell[0] + down, cell[1] + across)):
        cells.append(cell)
    return cells
