"""Random cities, such as a judge could send, in which the buildings matter."""

from dataclasses import replace

from visualizer.i18n import Message
from visualizer.teaching.dice import Dice
from visualizer.teaching.exercises import Template

from .mistakes import CELL_ONLY
from .rules import BUILDING, COMPASS, STREET, City

# For each difficulty: the height, the width, the signals, and how many states the search may find.
_SHAPES = ((4, 5, 2, range(6, 11)), (5, 6, 3, range(12, 21)), (6, 7, 4, range(22, 35)))
_HARD = 2


def exercise(dice: Dice, level: int) -> City:
    """On hard, marking cells instead of states gives another answer."""
    while True:
        city = _walkable(dice, *_SHAPES[level])
        if level < _HARD or city.answer(CELL_ONLY.events(city)) != city.solve():
            return city


def town(dice: Dice) -> City:
    return _walkable(dice, 9, 12, 5, range(50, 120))


def _walkable(dice: Dice, height: int, width: int, count: int, states: range) -> City:
    while True:
        home = dice.below(height), dice.below(width)
        rows = tuple(
            "".join(BUILDING if dice.chance(0.27) and (r, c) != home else STREET for c in range(width))
            for r in range(height)
        )
        # The child always turns a corner: walking straight back would make a dull exercise.
        words, heading = list(COMPASS), dice.below(4)
        signals = tuple(words[(heading := heading + dice.pick((1, 3))) % 4] for _ in range(count))
        city = City(rows=rows, home=home, signals=signals)
        layers = [city.sweep.cells(signal) for signal in range(count + 1)]
        if (
            sum(map(len, layers)) in states
            and len(layers[-1]) >= count
            and layers[-1] != replace(city, rows=(STREET * width,) * height).sweep.cells(count)
        ):
            return city


TEMPLATES = {
    "empty-city": Template(Message("Empty city"), lambda _: City(rows=(STREET * 8,) * 6), is_empty=True),
    "town": Template(Message("Random town"), town),
}
