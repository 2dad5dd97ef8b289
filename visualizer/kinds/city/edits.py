"""Edits to a city. A signal's index counts from 0, so it is one less than its number."""

from dataclasses import replace

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.grid import Cell
from visualizer.model.puzzle import notes_after_edit
from visualizer.search.events import Node

from .rules import BUILDING, COMPASS, STREET, City, check_states


def paint(city: City, cell: Cell, building: bool) -> City:
    """Home cannot be built on."""
    return city if cell == city.home else city.painted([cell], BUILDING if building else STREET)


def move_home(city: City, cell: Cell) -> City:
    """A building in the way is cleared."""
    if not city.has(cell) or cell == city.home:
        return city
    return replace(paint(city, cell, False), home=cell)


def add_signal(city: City, word: str) -> City:
    if word not in COMPASS:
        raise PuzzleError(Message("“{word}” is not a direction. Use NORTH, SOUTH, EAST or WEST.", word=word))
    if len(city.signals) >= limits.SIGNALS:
        raise PuzzleError(
            Message("a city can have at most {limit:,} signals. Remove one first.", limit=limits.SIGNALS)
        )
    check_states(city.cells, len(city.signals) + 1)
    return replace(city, signals=(*city.signals, word))


def remove_signal(city: City, index: int) -> City:
    return _reordered(city, [other for other in range(len(city.signals)) if other != index])


def move_signal(city: City, index: int, to: int) -> City:
    """The signal ends up at index `to`, or as near to it as there is."""
    order = list(range(len(city.signals)))
    if index in order:
        order.insert(max(to, 0), order.pop(index))
    return _reordered(city, order)


def _reordered(city: City, order: list[int]) -> City:
    """The signals with those indices. A note on a state follows its signal to the new number."""
    signals = tuple(city.signals[index] for index in order)
    if signals == city.signals:
        return city
    numbers = {0: 0} | {index + 1: number for number, index in enumerate(order, 1)}

    def new_name(state: Node) -> str | None:
        number = numbers.get(city.signal(state))
        return None if number is None else city.name(city.state(city.cell(state), number))

    return replace(city, signals=signals, pauses=notes_after_edit(city, new_name))
