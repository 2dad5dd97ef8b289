"""Logs each line that runs, with the variables that it changed and what it printed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from io import IOBase
from sys import _getframe
from types import FrameType
from typing import Any

from visualizer.checking.memory import own_bytes

from .. import limits
from ..trace import STEPS_BETWEEN_CHECKS, STEPS_WITH_CONTENTS, Ending, ShortRepr, Statement, Trace, Value
from .values import ATOMS, CODE, snapshot_value

# So far every variable is looked at after every line. Later, only those that the line names.
_DETAILED_STEPS = 2_000
_MOST_PRINTED = 1_000_000
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<lambda>")
_MISSING = object()


@dataclass(eq=False, slots=True)
class Call:
    """One call of one of the program's functions."""

    frame: FrameType
    scope: int  # the step at which it began
    caller: "Call | None"
    statement: Statement
    values: dict[str, Value]


class StepRecorder:
    def __init__(self, statements: list[Statement], stop: Callable[[Ending], object]) -> None:
        self._statements = statements
        self._stop = stop
        self._interruption: Callable[[], object] | None = None
        self.reset()

    def reset(self) -> None:
        self.trace = Trace(statements=self._statements)
        self._add_step, self._add_scope = self.trace.steps.append, self.trace.scopes.append
        self._changes = self.trace.changes
        self.now = -1  # the step that is running
        self.call: Call | None = None
        self.entered: dict[int, int] = {}  # by the number of a `while`: the step before it last began
        self._calls: dict[FrameType, Call] = {}
        self._next_check = STEPS_BETWEEN_CHECKS
        self._looks: dict[str, tuple[object, Value]] = {}
        self._printed = 0

    def line(self, number: int, frame: FrameType | None = None) -> bool:
        """Log that a statement is about to run."""
        frame = frame or _getframe(1)
        call, now = self.call, self.now
        if now >= self._next_check:
            self._check_limits()
        if call is None or call.frame is not frame:
            self.now = now + 1
            call = self._switch_to(frame, self._statements[number])
        else:
            if now < STEPS_WITH_CONTENTS:
                self.note_changes(call)
            self.now = now + 1
        call.statement = self._statements[number]
        self._add_step(number)
        self._add_scope(call.scope)
        return True

    def assigned(self, names: tuple[str, ...], *values: object) -> None:
        """Log these variables' new values. Late in a long run, that is all that is kept of variables."""
        now, changes = self.now, self._changes
        # After a call, the next line notes them.
        if now >= STEPS_WITH_CONTENTS and self.call and self.call.frame is _getframe(1):
            changes.names += names
            for value in values:
                changes.steps.append(now)
                changes.values.append(value if type(value) in ATOMS else self._remember("", value))

    def on_next_line(self, act: Callable[[], object]) -> None:
        self._interruption, self._next_check = act, -1

    def enter(self, number: int) -> None:
        self.entered[number] = self.now

    def began_at(self, step: int) -> int:
        """Return the step at which the innermost `while` around that step's statement last began."""
        loops = self.trace.statement_at(step).loops
        return next((self.entered[loop] for loop in loops if loop in self.entered), -1)

    def repeat(self, number: int, items: Iterable[Any]) -> Iterator[Any]:
        """Yield a `for` loop's items, and log its own line again after each round."""
        frame = _getframe(1)
        for item in items:
            yield item
            self.line(number, frame)

    def resume(self, statement: Statement) -> None:
        """Log a statement again, after the functions that it called have returned."""
        frame = self.running_frame()
        if self.call is None or self.call.frame is not frame:
            call = self._calls.get(frame)
            self.line((call.statement if call else statement).number, frame)

    def running_frame(self) -> FrameType:
        """Return the innermost frame of the program's own."""
        frame = _getframe(1)
        while frame.f_back and (frame.f_globals.get("__package__") == __package__ or _is_inline(frame)):
            frame = frame.f_back
        return frame

    def printed(self, text: str) -> None:
        if self._printed < _MOST_PRINTED:
            self.trace.prints.append((self.now, text))
        self._printed += len(text)

    def _switch_to(self, frame: FrameType, statement: Statement) -> Call:
        call = self._calls.get(frame)
        caller = call or self._caller_of(frame)
        calling_step = self.now - 1
        while self.call is not None and self.call is not caller:  # these have returned
            self._calls.pop(self.call.frame, None)
            calling_step = self.trace.callers[self.call.scope]
            self.call = self.call.caller
        if call is None:
            call = self._calls[frame] = Call(frame, self.now, caller, statement, {})
            self.trace.callers[call.scope] = calling_step
            self._note_arguments(call)
        else:
            self.note_changes(call)
        self.call = call
        return call

    def _caller_of(self, frame: FrameType) -> Call | None:
        outer = frame.f_back
        while outer is not None and outer not in self._calls:
            outer = outer.f_back
        return None if outer is None else self._calls[outer]

    def _note_arguments(self, call: Call) -> None:
        local, shared = call.frame.f_locals, call.frame.f_globals
        for name in call.statement.function.variables:
            value = local[name] if name in local else shared.get(name, _MISSING)
            if value is _MISSING or isinstance(value, CODE):
                continue
            known, looks = self._looks.get(name, (_MISSING, None))
            if known is not value or self.now < _DETAILED_STEPS:
                looks = self._remember(name, value)
            call.values[name] = looks
            self._changes.add(self.now, name, looks)

    def note_changes(self, call: Call) -> None:
        """Keep what the statement that has just run did to the variables."""
        statement, local = call.statement, call.frame.f_locals
        for name in statement.function.variables if self.now < _DETAILED_STEPS else statement.changed:
            value = local[name] if name in local else call.frame.f_globals.get(name, _MISSING)
            if type(value) not in ATOMS:
                if value is _MISSING or isinstance(value, CODE):
                    continue
                value = self._remember(name, value)
            if name in statement.assigned or call.values.get(name, _MISSING) != value:
                call.values[name] = value
                self._changes.add(self.now, name, value)

    def _remember(self, name: str, value: object) -> Value:
        try:
            looks = snapshot_value(value, self.now < STEPS_WITH_CONTENTS)
        except Exception:  # an object of any kind may be met here, and the program must not notice
            looks = ShortRepr(type(value).__name__)
        if not isinstance(value, IOBase):  # a file must close when the program lets go of it
            self._looks[name] = value, looks
        return looks

    def _check_limits(self) -> None:
        if self._interruption:
            self._interruption()
        self._next_check = min(self.now + STEPS_BETWEEN_CHECKS, limits.STEPS)
        if self.now >= limits.STEPS:
            self._stop("limit")
        if own_bytes() > limits.MEMORY_BYTES:
            self._stop("memory")
        if self._changes.go_round_in_circles(self.now):
            self._stop("endless")


def _is_inline(frame: FrameType) -> bool:
    return frame.f_code.co_name in _COMPREHENSIONS
