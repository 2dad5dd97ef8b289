"""The shape of each edge of a graph, and its kind once the search has finished."""

import cmath
import math
from enum import Enum
from typing import Any

import numpy as np

from visualizer.drawing.box import Point, between
from visualizer.drawing.canvas import bezier
from visualizer.i18n import Message, tr
from visualizer.search.arrays import Ints
from visualizer.search.events import UNREACHED, Node
from visualizer.search.state import State
from visualizer.teaching.story import Story

from .rules import Graph

Edge = tuple[Node, Node]


def curve(start: Point, end: Point, bend: float, clear: float) -> list[Point]:
    """Return a curve between two vertices, `clear` short of each centre, with its middle `bend` to
    the right.
    """
    a, b = complex(*start), complex(*end)
    length = abs(b - a)
    if length <= 2 * clear:
        return []
    if not bend:
        return [between(start, end, clear / length), between(end, start, clear / length)]
    pull = (a + b) / 2 + (b - a) / length * 2j * max(-length / 3, min(bend, length / 3))
    return bezier(a, pull, b, skip=min(0.45, clear / (2 * abs(pull - a)) * 1.02))


def loop(centre: Point, direction: Point, radius: float) -> list[Point]:
    """Return an edge from a vertex to itself, on that side of it."""
    outward = complex(*direction) / math.hypot(*direction)
    middle = complex(*centre) + outward * radius * 1.38
    points = [middle + outward * cmath.rect(radius * 0.68, (index / 20 - 0.5) * 4.7) for index in range(21)]
    return [(z.real, z.imag) for z in points]


def beginning(points: list[Point], share: float) -> list[Point]:
    """Return that share of a line."""
    whole, part = divmod(share * (len(points) - 1), 1)
    kept = points[: int(whole) + 1]
    return [*kept, between(kept[-1], points[len(kept)], part)] if len(kept) < len(points) else kept


def point_along(points: list[Point], share: float) -> tuple[Point, Point]:
    """Return the point at that share of a line, and the line's direction there."""
    whole, part = divmod(share * (len(points) - 1), 1)
    start, end = points[int(whole)], points[int(whole) + 1]
    length = max(math.dist(start, end), 1e-6)
    return between(start, end, part), ((end[0] - start[0]) / length, (end[1] - start[1]) / length)


def distances_to_segments(point: complex, starts: Any, ends: Any) -> Any:
    along = ends - starts + 1e-9
    nearest = starts + along * np.clip(((point - starts) / along).real, 0, 1)
    return np.abs(nearest - point)


class EdgeKind(Enum):
    TREE = Message("tree edge")
    SAME_LEVEL = Message("same level")
    NEXT_LEVEL = Message("next level")
    BACK = Message("back")


_KINDS = [*EdgeKind, None]


def kinds_of(graph: Graph, final: State, tails: Ints, heads: Ints) -> list[EdgeKind | None]:
    """Classify the edges.

    None for an edge with an end that was never found, and for one that skips a level in a wrong search.
    """
    d_tail, d_head = final.distances(tails), final.distances(heads)
    is_tree, rise = final.parents(heads) == tails, d_head - d_tail
    if graph.is_walked_both_ways:
        is_tree, rise = is_tree | (final.parents(tails) == heads), np.abs(rise)
    is_found = (d_tail != UNREACHED) & (d_head != UNREACHED)
    tests = [is_found & test for test in (is_tree, rise == 0, rise == 1, rise < 0)]
    return [_KINDS[index] for index in np.select(tests, range(len(tests)), len(tests)).tolist()]


def explain_edge(story: Story[Graph], final: State, tail: Node, head: Node) -> list[str]:
    """Return the answer to "why?" for an edge."""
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
            tr("Both ends already have a shorter path than one along this edge."),
        ]
    if kind is EdgeKind.SAME_LEVEL and graph.is_walked_both_ways and not story.has_regions:
        sentences.append(tr("It closes a cycle of odd length."))
    return sentences


def _is_found_before(final: State, first: Node, second: Node) -> bool:
    step, other_step = final.found_step(first), final.found_step(second)
    return step is not None and (other_step is None or step < other_step)
