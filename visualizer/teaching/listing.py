"""Source code beside the picture: its lines, and what is lit in it at each step."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visualizer.search.recording import Recording
from visualizer.search.state import State

PSEUDO, PYTHON, CPP = CODE_LANGUAGES = "pseudo", "python", "cpp"


class Span(NamedTuple):
    """Some characters of a line, such as one entry of a table of offsets."""

    line: int
    start: int
    end: int
    is_refused: bool = False


class CodeStep(NamedTuple):
    """What a listing shows at one step. Lines count from 1."""

    lines: tuple[int, ...] = ()  # those that are lit
    values: tuple[tuple[str, str], ...] = ()  # each variable on them, with its value
    spans: tuple[Span, ...] = ()
    refusals: tuple[tuple[int, str], ...] = ()  # a line, and what was turned away there


class CodeListing:
    """By itself it lights nothing. A subclass knows which line each step belongs to."""

    def __init__(self, source: str, language: str, title: str = "") -> None:
        self.source = source
        self.language = language
        self.title = title  # the name of a student's file, shown in place of the choice of languages
        self.text = source.replace("\r\n", "\n").expandtabs(4).removesuffix("\n")  # as it is drawn
        self.lines = self.text.split("\n")
        self.changed: Collection[int] = ()  # the lines that a mistake has changed, or that hold a fault
        self.main_loop = range(0)  # the lines to keep in sight if they fit
        self.value_rows = 2  # the room that the values need below the code
        self.note = ""  # why this is not the language that was asked for

    def during(self, state: State) -> "CodeListing":
        """The listing as it reads at this step. The pseudocode names each phase's own neighbours."""
        return self

    def at(self, state: State) -> CodeStep:
        return CodeStep()

    def breakpoint_line(self, line: int) -> int | None:
        """Where a click on this line puts a breakpoint. None if playing could never stop there."""
        return None

    def matching_line(self, other: "CodeListing", line: int) -> int | None:
        """The line that does here what that line does in the other listing."""
        return line if other.source == self.source else None

    def runs(self, lines: Collection[int], recording: Recording, first: int, last: int) -> NDArray[np.bool_]:
        """For each event of `recording.events(first, last)`, whether it runs one of these lines."""
        return np.zeros(len(recording.events(first, last)[0]), np.bool_)
