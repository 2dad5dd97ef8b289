"""Puts a watched program's search on the city that it was given."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile

from visualizer.checking.watching.cells import CellEncoding, encodings_of
from visualizer.checking.watching.items import is_numbers
from visualizer.checking.watching.pictures import Clues, Origin, Picture
from visualizer.checking.watching.trace import Value
from visualizer.search.events import NOBODY, Node

from .rules import COMPASS, STREET, City

# Takes a state apart into its cell and its signal.
_Split = Callable[[Value], tuple[Value, Value]]


def pictures(clues: Clues) -> Iterator[Picture]:
    for city in clues.input.puzzles:
        if not isinstance(city, City):
            continue
        for column in clues.items.columns:
            first = column.values[0]
            for split in _splits(first, city):
                cell, signal = split(first)
                for encoding in encodings_of(cell, city.width):
                    for first_signal in {0, 1, -1} & {signal, signal - 1}:
                        yield from _States(city, split, encoding, first_signal).pictures(column.name)


def _splits(example: Value, city: City) -> list[_Split]:
    if is_numbers(example, 3):
        return [lambda state: (state[:2], state[2]), lambda state: (state[1:], state[0])]
    if is_numbers(example, 2):
        return [lambda state: (state[0], state[1]), lambda state: (state[1], state[0])]
    if type(example) is int:
        layers = len(city.signals) + 1
        return [lambda state: (state % city.cells, state // city.cells), lambda state: divmod(state, layers)]
    return []


class _States:
    def __init__(self, city: City, split: _Split, encoding: CellEncoding, first_signal: int) -> None:
        self._city = city
        self._split = split
        self._encoding = encoding
        self._first_signal = first_signal  # what the program calls signal 0

    def _node_of(self, value: Value) -> Node:
        try:
            place, number = self._split(value)
            cell, signal = self._encoding.cell(place), number - self._first_signal
        except (TypeError, LookupError):  # not a state at all
            return NOBODY
        city = self._city
        is_state = cell and city.has(cell) and city.at(cell) == STREET and 0 <= signal <= len(city.signals)
        return city.state(cell, signal) if cell and is_state else NOBODY

    def _node_name(self, node: Node) -> str:
        return f"{self._encoding.cell_name(self._city.cell(node))} #{self._city.signal(node)}"

    def _whole_walks(self, u: Node) -> list[Node]:
        """For a program that follows the next signal as far as it can in one turn."""
        city, signal = self._city, self._city.signal(u)
        if signal == len(city.signals):
            return []
        (row, column), (down, across) = city.cell(u), COMPASS[city.signals[signal]]
        line = ((row + down * far, column + across * far) for far in range(1, max(city.height, city.width)))
        walked = takewhile(lambda cell: city.has(cell) and city.at(cell) == STREET, line)
        return [city.state(cell, signal + 1) for cell in walked]

    def pictures(self, column: str) -> Iterator[Picture]:
        city = self._city
        picture = partial(
            Picture,
            view=city.kind,
            origin=Origin.INPUT_BOARD,
            column=column,
            node_of=self._node_of,
            name_of=lambda value: self._node_name(self._node_of(value)),
            node_name=self._node_name,
            first_number=self._encoding.first,
            puzzle=lambda sources: city,
        )
        one_cell = city.go_on_or_turn()
        yield picture(neighbours=lambda u: list(one_cell(u)))
        yield picture(neighbours=self._whole_walks)
