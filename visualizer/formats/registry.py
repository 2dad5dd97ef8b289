"""The formats that can be read, and which of them a text is in. Each kind supplies its own."""

from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.kind import kinds

from .signatures import is_literal, is_toml
from .source import Case, Source


class Format(NamedTuple):
    """A file format. `reader` gives the cases of a text.

    A loose format has no word of its own, so a file that it fails on may be no puzzle at all.
    """

    label: Message
    reader: Callable[[Source], Iterable[Case]]
    is_loose: bool = False

    def read(self, source: Source) -> list[Case]:
        """Read the cases. An error that stops the reader stands as the last of them."""
        cases: list[Case] = []
        try:
            for case in self.reader(source):
                cases.append(case)
        except PuzzleError as error:
            cases.append(error)
        return cases


class FormatSign(IntEnum):
    """The signs by which a format is recognised, in the order in which they are looked for."""

    OPTIONS = auto()  # --wall, --start-on or --goal-on, which say that the file is a grid
    JUDGE = auto()  # a judge's file, which must be solved without slow imports
    FIRST_WORD = auto()  # such as `digraph`
    KEYWORD = auto()  # such as `*Vertices`, anywhere near the top
    DRAWING = auto()  # walls and floor
    LAYOUT = auto()  # a table with a header, or a square one
    CELLS = auto()  # rows of a few repeated values
    ROWS = auto()  # rows of names


class Detector(NamedTuple):
    """Recognises a format. `detect` gives the key of a format, or None."""

    sign: FormatSign
    detect: Callable[[Source], str | None]


def _read_puzzle_file(source: Source) -> Iterable[Case]:
    from .files import read_puzzle_file  # on use, so that a judge's file is solved without tomllib

    return read_puzzle_file(source)


@cache
def all_formats() -> dict[str, Format]:
    """Return the formats by the name that --format takes.

    >>> print(all_formats()["dot"].label)
    DOT
    """
    formats = {"toml": Format(Message("puzzle file"), _read_puzzle_file)}
    for kind in kinds().values():
        formats |= kind.formats()
    return formats


def detect(source: Source) -> str:
    """Return the key of the text's format.

    The last detector, for rows of names, refuses what it cannot read.
    """
    detectors = [Detector(FormatSign.KEYWORD, lambda source: "toml" if is_toml(source) else None)]
    for kind in kinds().values():
        detectors += kind.detectors()
    if not source.options.names_characters or is_toml(source):
        detectors = [detector for detector in detectors if detector.sign != FormatSign.OPTIONS]
    elif is_literal(source):
        return "literal"
    found = (detector.detect(source) for detector in sorted(detectors, key=attrgetter("sign")))
    return next(filter(None, found))
