"""The parts of an input: numbers, edges, words and grids. Each learns its rules from the sample."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import prod
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..shrinking import cuts

Array = NDArray[Any]
Values = dict["InputPart", Array]

_SMALL = 9  # most variations are no larger, however large the sample is


class InputPart:
    """An array of an input's values. This base class keeps them as they are in the sample."""

    def __init__(self, sample: Any, *axes: "InputPart", short: int = 0) -> None:
        """`axes` are the numbers that give its first dimensions. A tree's edges are one `short` of theirs."""
        self.sample: Array = np.array(sample, dtype=object)
        self.axes = axes
        self.short = short
        self.bounds: list[InputPart] = []  # the sizes that its numbers must stay within

    def shape(self, values: Values) -> tuple[int, ...]:
        sizes = [values[axis].item() - self.short for axis in self.axes]
        return (*sizes, *self.sample.shape[len(sizes) :])

    def draw(self, rng: Random, values: Values) -> Array:
        """Return random values that suit the parts drawn so far."""
        return self.sample

    def allows(self, values: Values) -> bool:
        return True

    def simpler(self, values: Values) -> Iterator[Array]:
        """Yield plainer values of the same shape."""
        return iter(())

    def _filled(self, values: Values, items: list[Any]) -> Array:
        return np.array(items, dtype=object).reshape(self.shape(values))


class NumbersPart(InputPart):
    """A number, or a column of them. They count from 0, or reach a bound, only if the sample's do."""

    @cached_property
    def first(self) -> int:
        return int(min(self.sample.min(), 1))

    def span(self, values: Values) -> range:
        most = self.sample.max()
        limits = [values[size].item() - (most < size.sample.item()) for size in self.bounds]
        return range(self.first, min(limits, default=most + abs(most) // 2 + 3) + 1)

    def draw(self, rng: Random, values: Values) -> Array:
        span = self.span(values) or range(1)
        if not self.bounds and rng.random() < 0.75:
            span = span[:_SMALL]
        # Few faults show on the very smallest sizes, so the larger of two is taken.
        tries = 1 if self.bounds or self.axes else 2
        numbers = [max(rng.choice(span) for _ in range(tries)) for _ in range(prod(self.shape(values)))]
        return self._filled(values, numbers)

    def allows(self, values: Values) -> bool:
        span = self.span(values)
        return all(number in span for number in values[self].flat)

    def simpler(self, values: Values) -> Iterator[Array]:
        least = self.span(values).start
        for place, number in np.ndenumerate(values[self]):
            for lower in (least, (least + number) // 2, number - 1):
                yield _changed(values[self], place, lower)


class Index(NumbersPart):
    """A row or a column in a site's example, which always counts from 0."""

    first = 0


class Edges(NumbersPart):
    """Pairs of vertices. They have no loop and no repeat, and form a tree, if the sample's do."""

    def draw(self, rng: Random, values: Values) -> Array:
        vertices, count = self.span(values) or range(1), self.shape(values)[0]
        if self.short:
            first = vertices.start
            return self._filled(values, [(first + rng.randint(0, i), first + i + 1) for i in range(count)])
        pairs = [(rng.choice(vertices), rng.choice(vertices)) for _ in range(count * 10)]
        if _is_simple(self.sample):
            pairs = list({frozenset(pair): pair for pair in pairs if pair[0] != pair[1]}.values()) + pairs
        return self._filled(values, pairs[:count])

    def span(self, values: Values) -> range:
        if self.short:
            return range(self.first, self.first + values[self.axes[0]].item())
        return super().span(values)

    def allows(self, values: Values) -> bool:
        if self.short and not is_tree(values[self]):
            return False
        return super().allows(values) and (_is_simple(values[self]) or not _is_simple(self.sample))


class WordsPart(InputPart):
    """Words, which keep their length and letters.

    Most are one letter away from another, as a ladder needs.
    """

    kin: list[InputPart]  # all the words of the input, these included

    def draw(self, rng: Random, values: Values) -> Array:
        letters = sorted({letter for part in self.kin for word in part.sample.flat for letter in word})
        earlier = [word for part in self.kin if part in values for word in values[part].flat]
        shared = [
            word for part in self.kin if part in values and self._meets(part) for word in values[part].flat
        ]
        count = prod(self.shape(values))
        words = list(dict.fromkeys(shared))[:count] if rng.random() < 0.9 else []
        for _ in range(count * 10):
            word = rng.choice([*earlier, *words] or list(self.sample.flat))
            for _ in range(1 if self.axes else rng.randint(1, len(word))):
                place = rng.randrange(len(word))
                word = word[:place] + rng.choice(letters) + word[place + 1 :]
            if len(words) < count and word not in earlier + words:
                words.append(word)
        words += rng.choices(list(self.sample.flat), k=count - len(words))
        return self._filled(values, rng.sample(words, count))

    def _meets(self, other: InputPart) -> bool:
        return not set(self.sample.flat).isdisjoint(other.sample.flat)

    def allows(self, values: Values) -> bool:
        words = set(values[self].flat)
        if len(set(self.sample.flat)) == self.sample.size and len(words) < values[self].size:
            return False
        return all(self._meets(other) or words.isdisjoint(values[other].flat) for other in self.kin)


class LevelOrder(InputPart):
    """A binary tree as a site writes it: level by level, with None for a missing child."""

    def draw(self, rng: Random, values: Values) -> Array:
        count = prod(self.shape(values))
        numbers = rng.sample(range(1, count + 1), count)
        return self._filled(values, [None if rng.random() < 0.25 else number for number in numbers])

    def allows(self, values: Values) -> bool:
        is_node = [item is not None for item in values[self].flat]
        has_parents = all(place < 2 * sum(is_node[:place]) + 1 for place in range(len(is_node)))
        return is_node[0] and is_node[-1] and has_parents


class Grid(InputPart):
    """A grid. It keeps its alphabet, its outer wall, two equal corners, symmetry, and what occurs once."""

    def __init__(self, sample: Any, *axes: InputPart) -> None:
        super().__init__(sample, *axes)
        cells = self.sample
        counts = Counter(cells.flat)
        self._singles = [cell for cell, count in counts.items() if count == 1]
        self._fillers = {cell: count for cell, count in counts.most_common() if count > 1}
        self._on_border = set(cells[_border(cells)])
        border = self._on_border - set(self._singles)
        self._wall = border.pop() if len(border) == 1 and len(self._fillers) > 1 else None
        # With no marked start, a search most often goes from corner to corner.
        self._corner = cells.flat[0] if cells.flat[0] == cells.flat[-1] and not self._singles else None
        self._is_adjacency = len(cells) > 2 and _is_adjacency(cells)

    def draw(self, rng: Random, values: Values) -> Array:
        weights = [count**0.5 * rng.uniform(0.3, 1) for count in self._fillers.values()] or [1]
        fillers = rng.choices(list(self._fillers) or self._singles[:1], weights, k=prod(self.shape(values)))
        cells = self._filled(values, fillers)
        free = list(range(cells.size))
        if self._wall is not None:
            cells[_border(cells)] = self._wall
            free = np.flatnonzero(~_border(cells)).tolist()
        if self._corner is not None:
            cells.flat[0] = cells.flat[-1] = self._corner
        rng.shuffle(free)
        for place, single in zip(free, self._singles, strict=False):
            cells.flat[place] = single
        if self._is_adjacency and len(cells) == len(cells.T):
            cells = np.where(np.tri(len(cells), dtype=bool), cells, cells.T)
            np.fill_diagonal(cells, self.sample[0, 0])
        return cells

    def allows(self, values: Values) -> bool:
        cells = values[self]
        counts = Counter(cells.flat)
        return (
            all(counts[single] == 1 for single in self._singles)
            and (self._wall is None or set(cells[_border(cells)]) <= self._on_border)
            and (self._corner is None or cells.flat[0] == cells.flat[-1] == self._corner)
            and (not self._is_adjacency or _is_adjacency(cells))
        )

    def simpler(self, values: Values) -> Iterator[Array]:
        cells = values[self]
        for floor in [cell for cell in self._fillers if cell != self._wall][:1]:
            others = [
                place for place, cell in np.ndenumerate(cells) if cell != floor and cell in self._fillers
            ]
            for cut in cuts(len(others)):
                places = tuple(zip(*others[cut.start : cut.stop], strict=True))
                changed = _changed(cells, places, floor)
                yield _changed(changed, places[::-1], floor) if self._is_adjacency else changed


def is_tree(edges: Array) -> bool:
    """Whether the edges have no cycle and are connected."""
    groups = {vertex: {vertex} for vertex in edges.flat}
    for one, other in edges:
        if groups[one] is groups[other]:
            return False
        groups[one] |= groups[other]
        groups |= dict.fromkeys(groups[other], groups[one])
    return len(groups) == len(edges) + 1


def _is_simple(edges: Array) -> bool:
    return len({frozenset(pair) for pair in edges if pair[0] != pair[1]}) == len(edges)


def _is_adjacency(cells: Array) -> bool:
    return cells.ndim == 2 and np.array_equal(cells, cells.T) and len(set(cells.diagonal())) == 1


def _border(cells: Array) -> Array:
    """Return a mask of the outermost cells of each layer."""
    mask = np.ones(cells.shape, dtype=bool)
    mask[..., 1:-1, 1:-1] = False
    return mask


def _changed(array: Array, place: Any, value: object) -> Array:
    changed = array.copy()
    changed[place] = value
    return changed
