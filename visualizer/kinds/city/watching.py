"""Lays a watched program's cells and layers on the city that it was given."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from visualizer.checking.watching.maps import ObservedMap
from visualizer.checking.watching.pictures import Board
from visualizer.checking.watching.trace import Key
from visualizer.model.grid import Cell, cell_name
from visualizer.search.events import NOBODY, Node

from .rules import COMPASS, STREET, City


def boards(city: City, found: ObservedMap) -> Iterator[Board]:
    """The program starts at home, so its start shows what it calls the first row and signal 0."""
    (row, column), layer = found.cells[0], found.layer_of[0]
    if city.home is None or len(layer) != 1 or not all(type(each[0]) is int for each in found.layers):
        return
    first, first_signal = row - city.home[0], layer[0]

    def node(own: Cell, layer: Key) -> Node:
        cell, signal = (own[0] - first, own[1] - first), layer[0] - first_signal
        is_state = city.has(cell) and city.at(cell) == STREET and 0 <= signal <= len(city.signals)
        return city.state(cell, signal) if is_state else NOBODY

    def place(node: Node) -> tuple[Cell, Key]:
        row, column = city.cell(node)
        return (row + first, column + first), (city.signal(node) + first_signal,)

    def name(node: Node) -> str:
        return f"{cell_name(city.cell(node), first)} #{city.signal(node)}"

    if column - city.home[1] == first:
        for neighbours in (city.go_on_or_turn(), partial(_whole_walks, city)):
            yield Board(city, node, place, name, neighbours, first)


def _whole_walks(city: City, u: Node) -> list[Node]:
    """Return the neighbours for a program that follows the next signal as far as it can in one turn."""
    signal = city.signal(u)
    if signal == len(city.signals):
        return []
    (row, column), (down, across) = city.cell(u), COMPASS[city.signals[signal]]
    line = ((row + down * far, column + across * far) for far in range(1, max(city.height, city.width)))
    walked = takewhile(lambda cell: city.has(cell) and city.at(cell) == STREET, line)
    return [city.state(cell, signal + 1) for cell in walked]
