"""The form of a sample input, which gives its variations and the smaller inputs for shrinking."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from ..shrinking import cuts, interleave, smaller_lists
from .parts import Array, Grid, InputPart, NumbersPart, Values, WordsPart

_TRIES = 50
_FRESH_TRIES = 100
_MOST_CASES = 3
_MOST_VALUES = 50_000


class InputBlock(NamedTuple):
    """Parts that stand side by side, such as the columns of a list of edges."""

    parts: list[InputPart]
    write: Callable[[Array], str]


class InputForm:
    """One case of an input. `numbers` stand alone, and `sizes` are those that may bound others."""

    def __init__(self, blocks: list[InputBlock], numbers: list[InputPart], sizes: list[InputPart]) -> None:
        self.blocks = blocks
        self.numbers = numbers
        shown = [part for block in blocks for part in block.parts]
        self.axes = list(dict.fromkeys(axis for part in shown for axis in part.axes))
        self.parts = list(dict.fromkeys([*self.axes, *sizes, *numbers, *shown]))  # in the order of drawing
        self.sample = {part: part.sample for part in self.parts}
        grids = [part for part in shown if isinstance(part, Grid)]
        self.dimensions = max((grid.sample.ndim for grid in grids), default=0)
        self.has_square = any(len(set(grid.axes)) < len(grid.axes) for grid in grids)
        counts = [axis for part in shown if part not in grids for axis in part.axes]
        for place, part in enumerate(self.parts):
            if isinstance(part, WordsPart):
                part.kin = [other for other in shown if isinstance(other, WordsPart)]
            elif isinstance(part, NumbersPart) and part not in self.axes + sizes and part.sample.min() >= 0:
                earlier = [size for size in self.parts[:place] if size in sizes or size in self.axes]
                fitting = [size for size in earlier if part.sample.max() <= size.sample.item()]
                part.bounds = [size for size in fitting if size not in counts] or [
                    size for size in fitting if size in numbers and part.axes
                ]
        # Two numbers in a row that point into a grid keep pointing at the same character.
        coordinates = [number for number in numbers if isinstance(number, NumbersPart) and number.bounds]
        pairs = list(pairwise(coordinates))[::2]
        self._points = [(grid, *pair) for grid in grids if grid.sample.ndim == 2 for pair in pairs]

    def text(self, values: Values) -> str:
        return "".join(write(np.hstack([values[part] for part in parts])) for parts, write in self.blocks)

    def allows(self, values: Values) -> bool:
        return (
            all(array.size and array.shape == part.shape(values) for part, array in values.items())
            and all(part.allows(values) for part in self.parts)
            and all(_pointed_at(values, *point) == _pointed_at(self.sample, *point) for point in self._points)
        )

    def variation(self, rng: Random, sizes: Values) -> Values:
        """Return random values with those sizes, or else the sample's."""
        for _ in range(_TRIES):
            values = dict(sizes)
            for part in self.parts[len(sizes) :]:
                if np.prod(part.shape(values)) > max(_MOST_VALUES, part.sample.size):
                    break
                values[part] = part.draw(rng, values)
            if len(values) == len(self.parts) and self.allows(values):
                return values
        return self.sample

    def smaller(self, values: Values) -> Iterator[Values]:
        sizes = dict.fromkeys([*self.axes, *(size for part in self.parts for size in part.bounds)])
        yield from interleave(*(self._cut(values, size) for size in sizes if isinstance(size, NumbersPart)))
        for part in self.parts:
            yield from (values | {part: array} for array in part.simpler(values) if part not in self.axes)
        # Where no cut keeps the fault, a fresh input that is one row shorter may.
        rng = Random(0)
        for shorter in [axis for axis in self.axes if values[axis].item() > 1] * _FRESH_TRIES:
            fresh = self.variation(rng, {axis: values[axis] - (axis is shorter) for axis in self.axes})
            if len(self.text(fresh)) < len(self.text(values)):
                yield fresh

    def _cut(self, values: Values, size: InputPart) -> Iterator[Values]:
        """Take out some rows, columns or vertices, and renumber what pointed beyond them."""
        for cut in cuts(min(values[size].item(), _MOST_VALUES)):
            smaller = values | {size: values[size] - len(cut)}
            for part in self.parts:
                for dimension in [place for place, axis in enumerate(part.axes) if axis is size]:
                    places = [place - part.short for place in cut]
                    smaller[part] = np.delete(smaller[part], places, dimension)
                if isinstance(part, NumbersPart) and (
                    size in part.bounds or (part.short and size in part.axes)
                ):
                    indexes = smaller[part] - part.first
                    smaller[part] = smaller[part] - np.clip(indexes - cut.start, 0, len(cut))
            yield smaller


def _pointed_at(values: Values, grid: InputPart, row: NumbersPart, column: NumbersPart) -> object:
    first = min(row.first, column.first)
    with suppress(IndexError):
        return values[grid][values[row].item() - first, values[column].item() - first]
    return None


Input = tuple[tuple[InputForm, Values], ...]  # its cases


@dataclass
class Sample:
    """A whole input. With several cases, `before` may hold `{count}`, and `after` a closing line."""

    forms: list[InputForm] = field(default_factory=list)
    is_repeated: bool = False
    before: str = ""
    after: str = ""

    @property
    def input(self) -> Input:
        return tuple((form, form.sample) for form in self.forms)

    def text(self, cases: Input) -> str:
        body = "".join(form.text(values) for form, values in cases)
        return self.before.format(count=len(cases)) + body + self.after

    def allows(self, cases: Input) -> bool:
        return bool(cases) and all(values is form.sample or form.allows(values) for form, values in cases)

    def variation(self, rng: Random) -> Input:
        # A case with one layer looks like a flat grid beside a free number, so it is no model.
        most = max(form.dimensions for form in self.forms)
        models = [form for form in self.forms if form.dimensions == most]
        forms = rng.choices(models, k=rng.randint(1, _MOST_CASES) if self.is_repeated else 1)
        return tuple((form, form.variation(rng, {})) for form in forms)

    def smaller(self, cases: Input) -> Iterator[Input]:
        """Yield smaller inputs. Not all of them keep the form: ask `allows`."""
        return smaller_lists(cases, lambda case: ((case[0], values) for values in case[0].smaller(case[1])))
