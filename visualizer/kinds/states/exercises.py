"""Fresh jugs and number puzzles, small enough to work by hand."""

from visualizer.i18n import Message
from visualizer.teaching.exercises import Dice, Template

from .problems.jugs import Jugs
from .problems.numbers import Numbers
from .problems.problem import Problem
from .rules import StateSpace

# For each difficulty: the moves in the answer, and the states that the search finds.
_MOVES = (range(3, 5), range(4, 7), range(5, 9))
_STATES = (range(6, 11), range(11, 16), range(16, 23))


def exercise(dice: Dice, level: int) -> StateSpace:
    while True:
        puzzle = StateSpace(problem=_jugs(dice) if dice.chance(0.5) else _numbers(dice))
        answer = puzzle.solve().data
        if answer["length"] in _MOVES[level] and answer["found"] in _STATES[level]:
            return puzzle


def _jugs(dice: Dice) -> Problem:
    small = 2 + dice.below(8)
    large = small + 1 + dice.below(8)
    return Jugs((small, large), 1 + dice.below(large - 1))


def _numbers(dice: Dice) -> Problem:
    highest = dice.pick((15, 20, 25, 30))
    moves = dice.pick(("-1", "-2", "-3", "+1", "+3", "+5")), dice.pick(("*2", "*3"))
    return Numbers(1 + dice.below(9), dice.below(highest + 1), moves, (0, highest))


TEMPLATES: dict[str, Template] = {
    "states": Template(Message("State space"), lambda _: StateSpace(problem=Jugs.example())),
}
