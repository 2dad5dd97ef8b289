"""Measuring water with jugs that have no marks. A state is the amount in each jug."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from string import ascii_uppercase
from typing import Self

from visualizer.i18n import Message, tr

from .problem import NUMBER, NUMBERS, BuiltInProblem, Parameter, ParameterError, numbers_in

Water = tuple[int, ...]
MOST_JUGS = 6


def put(water: Water, jug: int, amount: int) -> Water:
    return (*water[:jug], amount, *water[jug + 1 :])


@dataclass(frozen=True)
class Jugs(BuiltInProblem):
    rule = "jugs"
    title = Message("Water jugs")
    statement = Message(
        "Some jugs of known sizes start empty. A move fills one, empties one, or pours one into another "
        "until that is full or the first is empty. Measure out the target in any jug."
    )
    move_rule = Message("A move fills a jug, empties a jug, or pours one into another.")
    parameters = (
        Parameter("capacities", Message("Capacities"), NUMBERS),
        Parameter("target", Message("Target"), NUMBER, is_optional=True),
    )

    capacities: tuple[int, ...]
    target: int | None = None

    def neighbours(self, water: Water) -> Iterator[Water]:
        full = self.capacities
        jugs = range(len(full))
        for a in jugs:
            if water[a] < full[a]:
                yield put(water, a, full[a])
            if water[a] > 0:
                yield put(water, a, 0)
        for a, b in permutations(jugs, 2):
            n = min(water[a], full[b] - water[b])
            if n > 0:
                rest = put(water, a, water[a] - n)
                yield put(rest, b, water[b] + n)

    def is_goal(self, water: Water) -> bool:
        return self.target in water

    def __post_init__(self) -> None:
        if len(self.capacities) > MOST_JUGS:
            raise ParameterError("capacities", Message("give at most {n} jugs.", n=MOST_JUGS))
        if min(self.capacities) < 1:
            raise ParameterError("capacities", Message("every jug must hold at least 1."))
        if self.target is not None and self.target < 0:
            raise ParameterError("target", Message("the target must be 0 or more."))

    @classmethod
    def example(cls) -> Self:
        return cls((3, 5), 4)

    @property
    def first(self) -> Water:
        return (0,) * len(self.capacities)

    @property
    def goal_text(self) -> str | None:
        return None if self.target is None else tr("a jug that holds {n}", n=self.target)

    @property
    def most_states(self) -> int:
        return math.prod(capacity + 1 for capacity in self.capacities)

    def move_name(self, before: Water, after: Water) -> str:
        changes = list(zip(ascii_uppercase, before, after, strict=False))
        gains = [jug for jug, old, new in changes if new > old]
        losses = [jug for jug, old, new in changes if new < old]
        if gains and losses:
            return tr("pour {a}→{b}", a=losses[0], b=gains[0])
        return tr("fill {jug}", jug=gains[0]) if gains else tr("empty {jug}", jug=losses[0])

    def name(self, water: Water) -> str:
        return ",".join(map(str, water))

    def parse(self, name: str) -> Water | None:
        water = numbers_in(name)
        if water is None or len(water) != len(self.capacities):
            return None
        fits = all(0 <= amount <= capacity for amount, capacity in zip(water, self.capacities, strict=True))
        return water if fits else None

    def conventions(self) -> list[str]:
        sizes = tr(", ").join(
            f"{jug} = {size}" for jug, size in zip(ascii_uppercase, self.capacities, strict=False)
        )
        jugs, moves = ascii_uppercase[: len(self.capacities)], []
        for jug in jugs:
            moves += [tr("fill {jug}", jug=jug), tr("empty {jug}", jug=jug)]
        moves += [tr("pour {a}→{b}", a=a, b=b) for a, b in permutations(jugs, 2)]
        return [
            tr("The jugs hold {sizes}. A state is the water in each.", sizes=sizes),
            tr("Try the moves in this order: {moves}.", moves=tr(", ").join(moves)),
        ]

    def warnings(self) -> list[Message]:
        if self.target is not None and self.target > max(self.capacities):
            return [Message("no jug is large enough to hold the target.")]
        return []
