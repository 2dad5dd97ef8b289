"""The city with the lost child.

A node is a state: a cell, and the number of the signal being followed there.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar, Self

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, plural
from visualizer.model.grid import Cell, GridPuzzle
from visualizer.model.puzzle import Answer, Candidate
from visualizer.search.bfs import bfs
from visualizer.search.events import GRAY, NOBODY, Event, Neighbours, Node, Search

if TYPE_CHECKING:
    from visualizer.search.recording import Recording

STREET, BUILDING, HOME = ".", "X", "*"
COMPASS = {"NORTH": (-1, 0), "EAST": (0, 1), "SOUTH": (1, 0), "WEST": (0, -1)}
SIGNAL_WORDS = {
    "NORTH": Message("NORTH"),
    "EAST": Message("EAST"),
    "SOUTH": Message("SOUTH"),
    "WEST": Message("WEST"),
}

_MOST_STATES_ONE_BY_ONE = 20_000
_STEPS_PER_STATE = 6
_MOST_DIGITS = 8


class Sweep:
    """Solves a city without a queue: the map is one integer, and a signal shifts its bits.

    The judge allows one second, and the search's 14 million events do not fit in it.
    `layers[k]` has a bit for each cell that can be reached under signal k.
    """

    def __init__(self, rows: Sequence[str], home: Cell | None, moves: Sequence[Cell]) -> None:
        self._stride = len(rows[0]) + 1  # a closed column keeps a walk from wrapping to the next row
        digits = bytes(ord("1" if byte == ord(STREET) else "0") for byte in range(256))
        streets = int("#".join(rows).encode().translate(digits)[::-1], 2)
        strides = {move: self._doublings(streets, self._bit(move)) for move in set(moves)}

        here = 0 if home is None else 1 << self._bit(home)
        self.layers = [here]
        for move in moves:
            here = _shift(here, self._bit(move)) & streets
            for distance, clear_way in strides[move]:
                farther = here | _shift(here, distance) & clear_way
                if farther == here:
                    break
                here = farther
            self.layers.append(here)

    @staticmethod
    def _doublings(streets: int, distance: int) -> list[tuple[int, int]]:
        """Return, for walks of 1, 2, 4… cells, the shift and the cells at which such a walk can end."""
        doublings = []
        while streets:
            doublings.append((distance, streets))
            streets &= _shift(streets, distance)
            distance *= 2
        return doublings

    def _bit(self, cell: Cell) -> int:
        return cell[0] * self._stride + cell[1]

    def reaches(self, cell: Cell, signal: int) -> bool:
        return bool(self.layers[signal] >> self._bit(cell) & 1)

    def digits(self, signal: int) -> bytes:
        """Return a 1 or a 0 for each cell, row by row, as far as the last that can be reached."""
        bits = bytearray(f"{self.layers[signal]:b}"[::-1], "ascii")
        del bits[self._stride - 1 :: self._stride]
        return bytes(bits)

    def cells(self, signal: int) -> list[Cell]:
        bits = f"{self.layers[signal]:b}"[::-1]
        return [divmod(index, self._stride) for index, bit in enumerate(bits) if bit == "1"]

    def first_impossible(self) -> int | None:
        return self.layers.index(0) if 0 in self.layers else None


def _shift(bits: int, distance: int) -> int:
    return bits << distance if distance > 0 else bits >> -distance


@dataclass(frozen=True, kw_only=True)
class City(GridPuzzle):
    """A city. `rows` hold STREET and BUILDING, with home as a street. `signals` are keys of COMPASS."""

    kind: ClassVar[str] = "city"
    blank, barrier = STREET, BUILDING
    barrier_name = Message("a building")
    markers: ClassVar = {"home": HOME}

    home: Cell | None = None
    signals: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return self.cells * (len(self.signals) + 1)

    @property
    def legs(self) -> list[Cell]:
        """The move of each signal."""
        return [COMPASS[word] for word in self.signals]

    def state(self, cell: Cell, signal: int) -> Node:
        return signal * self.cells + self.node(cell)

    def signal(self, node: Node) -> int:
        return node // self.cells

    def name(self, node: Node) -> str:
        return f"{super().name(node)} #{self.signal(node)}"

    def find(self, name: str) -> Node:
        cell, _, signal = (part.strip() for part in name.partition("#"))
        is_number = signal.isdecimal() and len(signal) <= _MOST_DIGITS
        if signal and not (is_number and int(signal) <= len(self.signals)):
            raise PuzzleError(
                Message("there is no signal #{name}. Use 0 to {last}.", name=signal, last=len(self.signals))
            )
        return int(signal or 0) * self.cells + super().find(cell)

    def events(self, search: Search = bfs) -> Iterator[Event]:
        return search(self.size, [] if self.home is None else [self.node(self.home)], self.go_on_or_turn())

    def record(self, limit: int = limits.STEPS) -> "Recording":
        if self.home is None or self.size <= _MOST_STATES_ONE_BY_ONE:
            return super().record(limit)
        # Imported here, so that `solve` imports no numpy.
        from visualizer.search.recording import Recording

        from .waves import waves

        batches = waves(self, self.legs, self.node(self.home), self.go_on_or_turn())
        return Recording.of_batches(self.size, batches, limit)

    def go_on_or_turn(self) -> Neighbours:
        cells = self.cells
        ways = {move: (self.passable(move), self.node(move)) for move in COMPASS.values()}
        nowhere = bytes(cells), 0
        legs = [nowhere, *(ways[move] for move in self.legs), nowhere]
        # A turn leads into the next signal's layer, which is `cells` nodes further on.
        choices = [
            (can_go_on, go_on, can_turn, turn + cells)
            for (can_go_on, go_on), (can_turn, turn) in pairwise(legs)
        ]

        def neighbours(u: Node) -> tuple[Node, ...]:
            can_go_on, go_on, can_turn, turn = choices[u // cells]
            cell = u % cells
            if can_go_on[cell]:
                return (u + go_on, u + turn) if can_turn[cell] else (u + go_on,)
            return (u + turn,) if can_turn[cell] else ()

        return neighbours

    def candidates(self, u: Node, phase: int = 0, gone: Iterable[Node] = ()) -> list[Candidate]:
        row, column = self.cell(u)
        found = []
        for direction, signal in (("go on", self.signal(u)), ("turn", self.signal(u) + 1)):
            if 1 <= signal <= len(self.signals):
                down, across = COMPASS[self.signals[signal - 1]]
                cell = row + down, column + across
                obstacle = self.obstacle_at(cell)
                found.append(
                    Candidate(NOBODY if obstacle else self.state(cell, signal), cell, direction, obstacle)
                )
        return found

    @cached_property
    def sweep(self) -> Sweep:
        """The right answer for every signal at once, found without events."""
        return Sweep(self.rows, self.home, self.legs)

    def solve(self) -> Answer:
        return self._marked(self.sweep.cells(len(self.signals)))

    def answer(self, events: Iterable[Event]) -> Answer:
        last_layer = self.size - self.cells
        found = {event[1] for event in events if event[0] == GRAY and event[1] >= last_layer}
        return self._marked(sorted(map(self.cell, found)))

    def _marked(self, positions: list[Cell]) -> Answer:
        data = {"kind": self.kind, "positions": [[row + 1, column + 1] for row, column in positions]}
        return Answer(data, "\n".join(self.painted(positions, HOME).rows))

    def warnings(self) -> list[Message]:
        found = []
        repeats = (k for k in range(1, len(self.signals)) if self.signals[k] == self.signals[k - 1])
        if k := next(repeats, None):
            found.append(
                Message(
                    "signals {first} and {second} are both {word}, which means two cells or more that way. "
                    "The judge never sends this.",
                    first=k,
                    second=k + 1,
                    word=SIGNAL_WORDS[self.signals[k]],
                )
            )
        if k := self.sweep.first_impossible():
            found.append(
                Message(
                    "signal {k} ({word}) cannot be followed from anywhere, so no cell is marked.",
                    k=k,
                    word=SIGNAL_WORDS[self.signals[k - 1]],
                )
            )
        return found

    def summary(self) -> Message:
        size = f"{self.height}×{self.width}"
        return plural(len(self.signals), "{size}, {n:,} signal", "{size}, {n:,} signals", size=size)

    def missing_part(self) -> Message | None:
        return Message("This city needs a home.") if self.home is None else None

    def estimated_steps(self) -> int:
        return _STEPS_PER_STATE * sum(layer.bit_count() for layer in self.sweep.layers)

    def resized(self, height: int, width: int) -> Self:
        check_states(height * width, len(self.signals))
        return super().resized(height, width)

    def with_start(self, node: Node) -> Self:
        if self.at(self.cell(node)) == BUILDING:
            raise PuzzleError(
                Message(
                    "cell {name} is a building, so it cannot be home. Pick a street.", name=super().name(node)
                )
            )
        return replace(self, home=self.cell(node))


def check_states(cells: int, signals: int) -> None:
    if cells * signals > limits.CITY_STATES:
        raise PuzzleError(
            Message(
                "rows × columns × signals can be at most {limit:,}. Use a smaller map or fewer signals.",
                limit=limits.CITY_STATES,
            )
        )
