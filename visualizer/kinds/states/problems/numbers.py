"""From one number to another by arithmetic moves. A state is a whole number."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from visualizer.i18n import Message, tr

from .problem import MOVES, NUMBER, NUMBERS, BuiltInProblem, Parameter, ParameterError, numbers_in

MOST_MOVES = 12
_MOVE = re.compile(r"(?P<sign>[-+*/−×÷x])(?P<operand>-?\d{1,18})")
_PRINTED_SIGNS = str.maketrans("-*x/", "−××÷")

Move = Callable[[int], int]


def _divide(n: int, divisor: int) -> int:
    """Divide exactly. A number that would leave a remainder stays as it is, which is no move."""
    return n if divisor == 0 or n % divisor else n // divisor


_OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": _divide}


def _move(text: str) -> Move:
    match = _MOVE.fullmatch(text)
    if not match:
        advice = Message("“{move}” is no move. Write one of + - * / and a whole number, as in *2.", move=text)
        raise ParameterError("moves", advice)
    operation = _OPERATIONS[match["sign"].translate(_PRINTED_SIGNS)]
    operand = int(match["operand"])
    return lambda n: int(operation(n, operand))


@dataclass(frozen=True)
class Numbers(BuiltInProblem):
    rule = "numbers"
    title = Message("Number moves")
    statement = Message(
        "Turn one number into another. A move is one of the given operations, and must stay in range."
    )
    move_rule = Message("A move applies one of the given operations, and stays in range.")
    parameters = (
        Parameter("start", Message("Start number"), NUMBER),
        Parameter("goal", Message("Goal number"), NUMBER, is_optional=True),
        Parameter("moves", Message("Moves"), MOVES),
        Parameter("range", Message("Lowest and highest"), NUMBERS),
    )

    start: int
    goal: int | None
    moves: tuple[str, ...]
    range: tuple[int, ...]

    def neighbours(self, n: int) -> Iterator[int]:
        low, high = self.range
        after = [move(n) for move in self.steps]
        for m in dict.fromkeys(after):
            if m != n and low <= m <= high:
                yield m

    def __post_init__(self) -> None:
        if len(self.range) != 2 or self.range[0] > self.range[1]:
            raise ParameterError("range", Message("give the lowest number, then the highest."))
        if len(self.steps) > MOST_MOVES:
            raise ParameterError("moves", Message("give at most {n} moves.", n=MOST_MOVES))
        low, high = self.range
        for key, n in (("start", self.start), ("goal", self.goal)):
            if n is not None and not low <= n <= high:
                advice = Message("{n} is outside the range, {low} to {high}.", n=n, low=low, high=high)
                raise ParameterError(key, advice)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.start, self.goal, self.moves, self.range)  # `steps` cannot be pickled

    @classmethod
    def example(cls) -> Self:
        return cls(5, 17, ("-1", "+1", "*2"), (0, 100_000))

    @cached_property
    def steps(self) -> list[Move]:
        return list(map(_move, self.moves))

    @property
    def most_states(self) -> int:
        low, high = self.range
        return high - low + 1

    def move_name(self, before: int, after: int) -> str:
        text = next(text for text, move in zip(self.moves, self.steps, strict=True) if move(before) == after)
        return text.translate(_PRINTED_SIGNS)

    def conventions(self) -> list[str]:
        low, high = self.range
        moves = tr(", ").join(self.moves).translate(_PRINTED_SIGNS)
        return [
            tr(
                "Try the moves in this order: {moves}. Stay within {low} to {high}.",
                moves=moves,
                low=low,
                high=high,
            )
        ]

    def parse(self, name: str) -> int | None:
        numbers = numbers_in(name) or ()
        low, high = self.range
        return numbers[0] if len(numbers) == 1 and low <= numbers[0] <= high else None
