"""What several of a graph's writers cannot hold."""

from dataclasses import replace

from visualizer.errors import printable
from visualizer.formats.files import those_present
from visualizer.i18n import Message
from visualizer.model.puzzle import PATH

from .rules import Graph


def with_printable_names(graph: Graph) -> Graph:
    return replace(graph, names=tuple(map(printable, graph.names)))


def control_character_losses(graph: Graph) -> list[Message]:
    has_any = any(printable(name) != name for name in graph.names)
    return those_present((has_any, Message("control characters in names (they are spelt out)")))


def search_losses(graph: Graph) -> list[Message]:
    """Other programs' formats get only the plain search from one start, which counts edges."""
    return those_present(
        (graph.weights, Message("the weights")),
        (graph.task != PATH, Message("the task")),
        (graph.more_starts, Message("every start but the first")),
        (graph.stop_at_goal, Message("stopping at the goal")),
    )
