"""Works out the form of a sample: a judge's standard input, or a site's example for a `class Solution`."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations, takewhile
from typing import Any, NamedTuple

import numpy as np

from ..watching.example import Argument, ExampleError, read_example
from .form import InputBlock, InputForm, Sample
from .parts import Array, Edges, Grid, Index, InputPart, LevelOrder, NumbersPart, WordsPart, is_tree

_INTEGER = re.compile(r"0|-?[1-9]\d{0,17}")
_MOST_BLOCKS_IN_A_CASE = 5
_MOST_LONE_LINES = 4


class SampleLine(NamedTuple):
    words: list[str]
    end: str  # its line break, with those of the blank lines after it


def read_sample(text: str, answer: Callable[[str], list[str]]) -> Sample:
    """Work out a sample's form. `answer` gives the words that the reference prints for an input."""
    if example := example_in(text):
        return Sample([_example_form(example)])
    found = re.findall(r"(\S.*)(\s*)", text.rstrip() + "\n")
    lines = [SampleLine(line.split(), "\n" * end.count("\n")) for line, end in found]
    for sample in _as_cases(lines):
        # It has cases only if the reference answers more to twice as many.
        if len(answer(sample.text(sample.input * 2))) >= 1.5 * len(answer(text)):
            return sample
    return Sample([_TextReader(lines).read(len(lines))])


def example_in(text: str) -> list[Argument]:
    """Return the arguments, if the text has names, lists or quotes as a site's example does."""
    with suppress(ExampleError):
        if re.search(r'\w\s*=|[\["]', text):
            return read_example(text)
    return []


def _as_cases(lines: list[SampleLine]) -> Iterator[Sample]:
    """Yield the ways to read it as cases: counted, closed by zeros, or going on to the end."""
    if len(lines) < 2:
        return
    if len(lines[0].words) == 1 and [str(len(forms := _cases(lines[1:])))] == lines[0].words:
        yield Sample(forms, is_repeated=True, before="{count}" + lines[0].end)
    if set(lines[-1].words) == {"0"}:
        yield Sample(_cases(lines[:-1]), is_repeated=True, after=" ".join(lines[-1].words) + "\n")
    if len(forms := _cases(lines)) > 1 and forms[0].axes:
        yield Sample(forms, is_repeated=True)


def _cases(lines: list[SampleLine]) -> list[InputForm]:
    """Split the lines into cases that have the same kinds of block. If there is no way, they are one case."""
    for blocks in range(2, _MOST_BLOCKS_IN_A_CASE + 1):
        forms, rest = [], lines
        kinds: set[tuple[str | int, ...]] = set()
        while rest and len(kinds) < 2:
            reader = _TextReader(rest)
            forms.append(reader.read(blocks))
            kinds.add(tuple(reader.kinds))
            rest = reader.lines
        if len(kinds) == 1:
            return forms
    return [_TextReader(lines).read(len(lines))]


class _TextReader:
    """Reads blocks of lines. A block is a table if the numbers before it give its size."""

    def __init__(self, lines: list[SampleLine]) -> None:
        self.lines = lines
        self.kinds: list[str | int] = []  # for each block, "table" or the number of words in its lone line
        self._numbers: list[InputPart] = []
        self._header: list[InputPart] = []  # those alone on a line, or on the first line that has several
        self._used: list[InputPart] = []
        self._same: dict[InputPart, InputPart] = {}
        self._is_understood = True

    def read(self, most_blocks: int) -> InputForm:
        blocks: list[InputBlock] = []
        while self.lines and len(blocks) < most_blocks:
            line = self.lines[0]
            table = self._table()
            self.kinds.append("table" if table else len(line.words))
            blocks.append(table or self._lone_line())
            self._used += blocks[-1].parts[0].axes
        if not self._is_understood or len(blocks) - self.kinds.count("table") > _MOST_LONE_LINES:
            # Any number may be a count, so only the cells of grids can change.
            kept = [
                [Grid(p.sample) if isinstance(p, Grid) else InputPart(p.sample) for p in b.parts]
                for b in blocks
            ]
            return InputForm(
                [InputBlock(parts, block.write) for parts, block in zip(kept, blocks, strict=True)], [], []
            )
        blocks = [
            InputBlock([self._same.get(part, part) for part in parts], write) for parts, write in blocks
        ]
        numbers = [number for number in self._numbers if number not in self._same]
        return InputForm(
            blocks, numbers, [part for block in blocks[:1] for part in block.parts[:2] if part in numbers]
        )

    def _lone_line(self) -> InputBlock:
        line = self.lines[0]
        if len(set(line.words)) == len(line.words) >= 8 and max(map(len, line.words)) <= 2:
            return self._take(1, [Grid([line.words])], " ")  # a sliding puzzle
        parts = [_column([_value(word)]) for word in line.words]
        self._numbers += [part for part in parts if isinstance(part, NumbersPart)]
        if len(parts) == 1 or set(self.kinds[:-1]) <= {1}:
            self._header += [part for part in parts if isinstance(part, NumbersPart)]
        return self._take(1, parts, " ")

    def _table(self) -> InputBlock | None:
        width = len(self.lines[0].words)
        run = [line.words for line in takewhile(lambda line: len(line.words) == width, self.lines)]
        if width == 1:
            words = [word for (word,) in takewhile(lambda row: len(row[0]) == len(run[0][0]), run)]
            grid = None if _are_words(words) else self._grid(list(map(list, words)), "")
        else:
            grid = None if _are_edges(_values(run)) else self._grid(run, " ")
        return grid or self._closed_rows(run) or self._counted_rows(run)

    def _closed_rows(self, run: list[list[str]]) -> InputBlock | None:
        """Return rows with no zero, if a line of zeros closes them."""
        rows = list(takewhile(lambda row: "0" not in row, run))
        if not (self._numbers and 1 < len(rows) < len(run) and set(run[len(rows)]) == {"0"} and rows[0][1:]):
            return None
        parts, write = self._take(len(rows) + 1, _columns(_values(rows), NumbersPart([len(rows)])), " ")
        return InputBlock(parts, lambda array: write(np.vstack([array, run[len(rows)]])))

    def _counted_rows(self, run: list[list[str]]) -> InputBlock | None:
        unused = [number for number in self._numbers if number not in [*self._used, *self._same]]
        width = len(run[0])
        if len(self.kinds) - self.kinds.count("table") >= _MOST_LONE_LINES:
            return None
        # A 1 is a count only in the header, or alone on its line.
        least = 1 if len(self.lines) <= 2 and (len(self.kinds) == 1 or self.kinds[-1:] == [1]) else 2
        for count in unused if width < 5 else self._numbers:
            if count.sample.item() == width > 2 and len(run) <= 2:
                return self._take(1, [_column([[_value(word)] for word in run[0]], count)], "", " ")
        # The latest number that leaves at most one such line over, or else the latest.
        fitting = [number for number in unused if number.sample.item() >= len(run) - 1]
        for count in reversed(unused + fitting):
            if least <= count.sample.item() <= len(run):
                return self._records(run[: count.sample.item()], count)
        for count in unused:
            edges = run[: count.sample.item() - 1]
            if (
                width in (2, 3)
                and 1 < len(edges) == count.sample.item() - 1
                and is_tree(np.array(edges)[:, :2])
            ):
                return self._records(edges, count, short=1)
        return None

    def _grid(self, rows: list[list[str]], separator: str) -> InputBlock | None:
        width = len(rows[0])
        for axes in permutations(self._header[:6], 3):
            layers, height, columns = (axis.sample.item() for axis in axes)
            if min(layers, height) > 1 and (layers * height, columns) == (len(rows), width) and width > 1:
                return self._sized_grid(rows, axes, separator)
        by_value = {number.sample.item(): number for number in reversed(self._numbers)}
        height = max((size for size in by_value if 0 < size <= len(rows)), default=0)
        if width in by_value and width > 1 and height > bool(separator):
            return self._sized_grid(rows[:height], (by_value[height], by_value[width]), separator)
        are_numbers = bool(separator) or all(_INTEGER.fullmatch("".join(row)) for row in rows)
        if min(len(rows), width) < 3 or (are_numbers and self._numbers):
            return None
        # With no header, a square or a table of numbers may well have a size that the program knows.
        is_fixed = separator or self._numbers or width == len(rows)
        self._is_understood &= not self._numbers
        sizes = [] if is_fixed else [NumbersPart([len(rows)]), NumbersPart([width])]
        return self._take(len(rows), [Grid(rows, *sizes)], separator)

    def _sized_grid(self, rows: list[list[str]], axes: Sequence[InputPart], separator: str) -> InputBlock:
        shape = [axis.sample.item() for axis in axes]
        grid = Grid(np.array(rows, dtype=object).reshape(shape), *map(self._merged, axes))
        return self._take(len(rows), [grid], separator, "\n", self.lines[shape[-2] - 1].end)

    def _records(self, rows: list[list[str]], count: InputPart, short: int = 0) -> InputBlock:
        return self._take(len(rows), _columns(_values(rows), self._merged(count), short), " ")

    def _merged(self, size: InputPart) -> InputPart:
        """Merge the header's numbers that equal a size into one, since each of them could be that size."""
        equal = [n for n in self._header if n.sample == size.sample and n not in self._used]
        if size not in equal:
            return size
        self._same |= dict.fromkeys(equal[1:], equal[0])
        return equal[0]

    def _take(self, height: int, parts: list[InputPart], *separators: str) -> InputBlock:
        end, self.lines = self.lines[height - 1].end, self.lines[height:]
        return InputBlock(parts, lambda array: _joined(array, (*separators, "\n")) + end)


def _joined(array: Array, separators: Sequence[str]) -> str:
    """Join an array's values into text. `separators` go between cells, then rows, then layers."""
    items = map(str, array) if array.ndim == 1 else (_joined(item, separators) for item in array)
    return separators[array.ndim - 1].join(items)


def _value(word: str) -> int | str:
    return int(word) if _INTEGER.fullmatch(word) else word


def _values(rows: list[list[str]]) -> list[list[int | str]]:
    return [list(map(_value, row)) for row in rows]


def _column(items: list[Any], *axes: InputPart, short: int = 0) -> InputPart:
    flat = list(np.array(items, dtype=object).flat)
    if all(type(item) is int for item in flat):
        return NumbersPart(items, *axes, short=short)
    if all(isinstance(item, str) and item for item in flat):
        return WordsPart(items, *axes, short=short)
    return InputPart(items, *axes, short=short)


def _columns(rows: list[list[Any]], count: InputPart, short: int = 0) -> list[InputPart]:
    columns = [_column([[item] for item in column], count, short=short) for column in zip(*rows, strict=True)]
    if len(columns) in (2, 3) and all(isinstance(column, NumbersPart) for column in columns[:2]):
        columns[:2] = [Edges([row[:2] for row in rows], count, short=short)]
    return columns


def _are_edges(rows: list[list[Any]]) -> bool:
    """Whether narrow rows of numbers are more like edges than like a grid."""
    are_numbers = all(type(item) is int and item >= 0 for row in rows for item in row)
    return len(rows[0]) in (2, 3) and are_numbers and all(row[0] != row[1] for row in rows[:3])


def _are_words(rows: list[str]) -> bool:
    letters = "".join(rows)
    return letters.isalpha() and letters.islower() and len(set(letters)) > 3


def _example_form(example: list[Argument]) -> InputForm:
    scalars = {place: _column([value]) for place, (_, value) in enumerate(example) if np.isscalar(value)}
    numbers = [part for part in scalars.values() if isinstance(part, NumbersPart)]
    has_word = any(isinstance(part, WordsPart) for part in scalars.values())
    blocks: list[InputBlock] = []
    indexes: list[InputPart] = []
    for place, (name, value) in enumerate(example):
        parts, plain = ([scalars[place]], _item) if place in scalars else _list(value, numbers, has_word)
        if any(_is_cell_of(block.parts[0], value) for block in blocks):
            parts = [Index([index]) for index in value]
            indexes += parts
        before = f"{name} = " if name else ""
        after = ", " if name and place < len(example) - 1 else "\n"
        blocks.append(InputBlock(parts, partial(_written, before, plain, after)))
    has_grid = any(isinstance(block.parts[0], Grid) for block in blocks)
    largest = sorted(numbers, key=lambda number: -number.sample.item())[:1]
    return InputForm(blocks, [*indexes, *numbers], [] if has_grid else [*largest])


def _is_cell_of(grid: InputPart, value: Any) -> bool:
    """Whether the value is a row and a column of that grid."""
    is_pair = isinstance(grid, Grid) and isinstance(value, list) and len(value) == grid.sample.ndim == 2
    return is_pair and all(index in range(size) for index, size in zip(value, grid.sample.shape, strict=True))


def _list(
    value: Any, numbers: Sequence[InputPart], has_word: bool
) -> tuple[list[InputPart], Callable[[Array], Any]]:
    """Return the parts of a list, and how to make a list of them again."""
    array = np.array(value, dtype=object)
    if not (
        isinstance(value, list)
        and array.size
        and all(item is None or np.isscalar(item) for item in array.flat)
    ):
        return [InputPart([0])], lambda _: value
    are_rows = all(isinstance(row, str) and len(row) == len(value[0]) > 1 for row in value)
    if are_rows and not (has_word or _are_words(value)):
        parts, _ = _list([list(row) for row in value], numbers, has_word)
        return parts, lambda cells: ["".join(row) for row in cells]
    by_length = {length: NumbersPart([length]) for length in array.shape}  # so a square stays square
    sizes = [by_length[length] for length in array.shape]
    if array.ndim == 1:
        is_tree_of_numbers = None in value and {type(item) for item in value} == {int, type(None)}
        part = LevelOrder(value, sizes[0]) if is_tree_of_numbers else _column(value, sizes[0])
        return [part], np.ndarray.tolist
    if array.ndim == 2 and _are_edges(value):
        for count in numbers:
            if count.sample.item() == len(value) + 1 > 3 and is_tree(array[:, :2]):
                return _columns(value, count, short=1), np.ndarray.tolist
        return _columns(value, sizes[0]), np.ndarray.tolist
    return [Grid(array, *sizes)], np.ndarray.tolist


def _item(array: Array) -> Any:
    return array.item()


def _written(before: str, plain: Callable[[Array], Any], after: str, array: Array) -> str:
    return before + json.dumps(plain(array), separators=(",", ":"), ensure_ascii=False, default=list) + after
