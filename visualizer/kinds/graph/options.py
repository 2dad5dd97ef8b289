"""The reading options that the window offers for a graph."""

from visualizer.i18n import Message
from visualizer.model.option_group import OptionGroup
from visualizer.model.puzzle import PATH

from .rules import Graph

_DIRECTIONS = {True: Message("Directed"), False: Message("Undirected")}
_ORDERS = {
    "ascending": Message("Ascending"),
    "descending": Message("Descending"),
    "listed": Message("As listed"),
}
_AT_THE_GOAL = {False: Message("Go on"), True: Message("Stop")}


def option_groups(graph: Graph) -> list[OptionGroup]:
    groups = [
        OptionGroup(Message("Edges"), "directed", _DIRECTIONS, graph.directed),
        OptionGroup(Message("Neighbours"), "order", _ORDERS, graph.order),
    ]
    if graph.task == PATH:
        groups.append(OptionGroup(Message("At the goal"), "stop_at_goal", _AT_THE_GOAL, graph.stop_at_goal))
    return groups
