"""Control characters in a graph's names, which every reader spells out."""

from dataclasses import replace

from visualizer.errors import printable
from visualizer.formats.files import those_present
from visualizer.i18n import Message

from .rules import Graph


def with_printable_names(graph: Graph) -> Graph:
    return replace(graph, names=tuple(map(printable, graph.names)))


def control_character_losses(graph: Graph) -> list[Message]:
    has_any = any(printable(name) != name for name in graph.names)
    return those_present((has_any, Message("control characters in names (they are spelt out)")))
