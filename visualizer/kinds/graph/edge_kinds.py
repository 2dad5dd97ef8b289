"""What a finished search has made of each edge."""

from enum import Enum

import numpy as np

from visualizer.i18n import Message, tr
from visualizer.search.arrays import Ints
from visualizer.search.events import UNREACHED, Node
from visualizer.search.state import State
from visualizer.teaching.story import Story

from .rules import Graph


class EdgeKind(Enum):
    TREE = Message("tree edge")
    SAME_LEVEL = Message("same level")
    NEXT_LEVEL = Message("next level")
    BACK = Message("back")


_KINDS = [*EdgeKind, None]


def kinds_of(graph: Graph, final: State, tails: Ints, heads: Ints) -> list[EdgeKind | None]:
    """None for an edge with an end that was never found, and for one that skips a level in a wrong search."""
    d_tail, d_head = final.distances(tails), final.distances(heads)
    is_tree, rise = final.parents(heads) == tails, d_head - d_tail
    if graph.is_walked_both_ways:
        is_tree, rise = is_tree | (final.parents(tails) == heads), np.abs(rise)
    is_found = (d_tail != UNREACHED) & (d_head != UNREACHED)
    tests = [is_found & test for test in (is_tree, rise == 0, rise == 1, rise < 0)]
    return [_KINDS[index] for index in np.select(tests, range(len(tests)), len(tests)).tolist()]


def explain_edge(story: Story[Graph], final: State, tail: Node, head: Node) -> list[str]:
    """The answer to "why?" for an edge."""
    graph = story.puzzle
    (kind,) = kinds_of(graph, final, np.array([tail], np.int32), np.array([head], np.int32))
    if graph.is_walked_both_ways and _is_found_before(final, head, tail):
        tail, head = head, tail
    fields = {"u": story.label(tail), "v": story.label(head), "du": final.d(tail), "dv": final.d(head)}
    if final.d(tail) == UNREACHED:
        return [tr("The search never walks this edge, since it does not find {u}.", **fields)]
    if kind is None:
        return [tr("The search stops before {u} examines {v}.", **fields)]
    if kind is EdgeKind.TREE:
        return [tr("A tree edge: {u} finds {v} along it, so {v} gets d = {du} + 1 = {dv}.", **fields)]
    if tail == head:
        sentences = [tr("A loop: it leads from {u} back to {u}, so it finds nothing.", **fields)]
    elif kind is EdgeKind.NEXT_LEVEL:
        parent = story.label(final.parent(head))
        return [
            tr("It leads to the next level, from d = {du} to d = {dv}, but is not in the tree.", **fields),
            tr(
                "{parent} finds {v} before {u} can. A path through {u} is just as short.",
                parent=parent,
                **fields,
            ),
        ]
    elif kind is EdgeKind.BACK:
        sentences = [
            tr("It leads back, from d = {du} to d = {dv}, so it is not in the tree.", **fields),
            tr("{v} is finished before {u} leaves the queue.", **fields),
        ]
    else:
        sentences = [
            tr(
                "It stays within one level: {u} and {v} both have d = {du}, so it is not in the tree.",
                **fields,
            ),
            tr("A path along it would be longer than the one that each has.", **fields),
        ]
    if kind is EdgeKind.SAME_LEVEL and graph.is_walked_both_ways and not story.has_regions:
        sentences.append(tr("It closes a cycle of odd length."))
    return sentences


def _is_found_before(final: State, first: Node, second: Node) -> bool:
    step, other_step = final.found_step(first), final.found_step(second)
    return step is not None and (other_step is None or step < other_step)
