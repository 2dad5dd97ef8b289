"""A student's own source in the code panel."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from visualizer.search.state import State
from visualizer.teaching.listing import CodeListing, CodeStep

from .trace import Place, Trace
from .variables import Variables

_VALUE_ROWS = 4
_WORD = re.compile(r"\w+")


class OwnListing(CodeListing):
    """It lights the line of each event, unless `shown` has been set to a step of the program."""

    def __init__(self, trace: Trace, variables: Variables, file: int, event_steps: Sequence[int]) -> None:
        path, text = trace.files[file]
        super().__init__(text, trace.language, PurePath(path).name)
        self.value_rows = _VALUE_ROWS
        self.shown: CodeStep | None = None
        self._trace = trace
        self._variables = variables
        self._file = file
        self._event_steps = event_steps

    def at(self, state: State) -> CodeStep:
        if self.shown is not None:
            return self.shown
        if not state.step:
            return CodeStep()
        step = self._event_steps[state.step - 1]
        return self.code_step(step, self._trace.place(step))

    def code_step(self, step: int, place: Place | None) -> CodeStep:
        """The variables on the lit line come first, and then the short ones, so that the most fit."""
        lines = (place.line,) if place and place.file == self._file else ()
        if step < 0:
            return CodeStep(lines)
        on_the_line = set(
            _WORD.findall(" ".join(self.lines[line - 1] for line in lines if line <= len(self.lines)))
        )
        values = self._variables.at(step).items()
        ordered = sorted(values, key=lambda pair: (pair[0] not in on_the_line, len(pair[1]) // 20))
        return CodeStep(lines, tuple(ordered))

    def breakpoint_line(self, line: int) -> int | None:
        has_statement = any(each.place == (self._file, line) for each in self._trace.statements)
        return line if has_statement and self.lines[line - 1].strip() else None
