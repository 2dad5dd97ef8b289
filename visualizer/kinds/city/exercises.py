"""Random cities, such as a judge could send, in which the buildings matter."""

from dataclasses import replace

from visualizer.i18n import Message
from visualizer.teaching.exercises import Dice, Template

from .mistakes import CELL_ONLY
from .rules import BUILDING, COMPASS, STREET, City

# For each difficulty: the height, the width, the signals, and how many states the search may find.
_SHAPES = ((4, 5, 2, range(6, 11)), (5, 6, 3, range(12, 21)), (6, 7, 4, range(22, 35)))
_HARD = 2
_BUILT_ON = 0.27  # the share of the cells
_RIGHT_TURN, _LEFT_TURN = 1, -1


def exercise(dice: Dice, level: int) -> City:
    """Return a random city. On hard, marking cells instead of states gives another answer."""
    while True:
        city = _walkable(dice, *_SHAPES[level])
        if level < _HARD or city.answer(CELL_ONLY.events(city)) != city.solve():
            return city


def town(dice: Dice) -> City:
    return _walkable(dice, 9, 12, 5, range(50, 120))


def _walkable(dice: Dice, height: int, width: int, count: int, states: range) -> City:
    while True:
        city = replace(_built_up(dice, height, width), signals=_signals(dice, count))
        layers = [city.sweep.cells(signal) for signal in range(count + 1)]
        positions = layers[-1]
        if sum(map(len, layers)) in states and len(positions) >= count:
            without_buildings = replace(city, rows=(STREET * width,) * height)
            if positions != without_buildings.sweep.cells(count):
                return city


def _built_up(dice: Dice, height: int, width: int) -> City:
    home = dice.below(height), dice.below(width)
    city = City.generated(height, width, lambda _: BUILDING if dice.chance(_BUILT_ON) else STREET)
    return replace(city.painted([home], STREET), home=home)


def _signals(dice: Dice, count: int) -> tuple[str, ...]:
    """Return random signals.

    The child always turns a corner: walking straight back would make a dull exercise.
    """
    clockwise = list(COMPASS)
    heading, signals = dice.below(len(clockwise)), []
    for _ in range(count):
        heading = (heading + dice.pick((_RIGHT_TURN, _LEFT_TURN))) % len(clockwise)
        signals.append(clockwise[heading])
    return tuple(signals)


TEMPLATES: dict[str, Template] = {
    "empty-city": Template(Message("Empty city"), lambda _: City.generated(6, 8), is_empty=True),
    "town": Template(Message("Random town"), town),
}
