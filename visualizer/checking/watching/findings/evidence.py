"""What every test for a fault starts from."""

from functools import cached_property
from typing import NamedTuple

from visualizer.i18n import Message
from visualizer.search.events import NOBODY, Node

from ..looks import Looks
from ..pictures import Placement
from ..trace import Place, Trace, Value


class Finding(NamedTuple):
    mistake: str | None  # its classic name
    step: int
    place: Place
    message: Message
    node: Node = NOBODY

    @property
    def line(self) -> int:
        return self.place.line


class Evidence:
    def __init__(self, trace: Trace, placement: Placement, looks: Looks) -> None:
        self.trace = trace
        self.placement = placement
        self.looks = looks
        self.picture = placement.picture
        self.items = placement.items
        self.run = placement.run
        self.nodes = placement.nodes

    def finding(self, step: int, node: Node, message: Message, mistake: str | None = None) -> Finding:
        return Finding(mistake, step, self.trace.place(step), message, node)

    def entry_name(self, entry: int) -> str:
        return _in_a_sentence(self.picture.name_of(self.placement.values[entry]))

    def node_name(self, node: Node) -> str:
        return _in_a_sentence(self.picture.node_name(node))

    @cached_property
    def states(self) -> list[Value]:
        """By entry. A path stands for the node at its end, once the picture has shown that it is one."""
        if self.items.has_path and self.items.states.name == self.items.whole.name:
            return list(self.nodes)
        return list(zip(self.nodes, self.items.states.values, strict=True))

    @cached_property
    def has_one_state_per_node(self) -> bool:
        """It has more where an item is, say, a cell and the keys that are carried."""
        shown = {state for state, node in zip(self.states, self.nodes, strict=True) if node != NOBODY}
        return len(shown) == len(set(self.nodes) - {NOBODY})


def _in_a_sentence(name: str) -> str:
    return f"({name})" if "," in name else name
