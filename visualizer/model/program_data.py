"""A watched program's own data, as the pictures read it. `checking/watching` supplies it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from visualizer.i18n import Message
from visualizer.search.arrays import Ints
from visualizer.search.events import Node


class ShownValue(NamedTuple):
    text: str
    moves: int | None = None  # the true count of moves, where the program's distance differs from it
    is_initial: bool = False  # whether the cell still holds what the table began with


class ValueSource(Protocol):
    """Something that can be written on the nodes: a count of moves, or one of the program's tables."""

    name: str | Message
    is_table: bool
    holds_distances: bool

    def at(self, node: Node, entry: int, step: int) -> ShownValue | None: ...
    def written_at(self, node: Node, entry: int, step: int) -> int | None: ...


class ProgramData(Protocol):
    """The program's queue and tables at one of its steps. See `ProgramState` for each member."""

    is_own: bool
    is_over: bool
    step: int
    step_before: int

    @property
    def choices(self) -> Sequence[ValueSource]: ...
    @property
    def shown(self) -> ValueSource | None: ...
    @property
    def name(self) -> str: ...
    @property
    def has_graph(self) -> bool: ...
    @property
    def marks_wrong_distances(self) -> bool: ...
    @property
    def answer(self) -> tuple[str, str]: ...
    @property
    def queue(self) -> Ints: ...
    @property
    def item_in_hand(self) -> str: ...
    @property
    def sample_items(self) -> list[str]: ...
    def item(self, entry: int) -> str: ...
    def value(self, node: Node, choice: ValueSource | None = None) -> ShownValue | None: ...
    def value_on(self, node: Node) -> ShownValue | None: ...
    def written_at(self, node: Node, choice: ValueSource | None = None) -> int | None: ...
    def is_new(self, node: Node, choice: ValueSource | None = None) -> bool: ...
