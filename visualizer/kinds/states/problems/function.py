"""A problem that a teacher gives as Python functions, through `visualizer.explore`."""

import sysconfig
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from inspect import unwrap
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr

from .problem import AnyState, Problem, return_of

NeighboursFunction = Callable[[AnyState], Iterable[AnyState] | Mapping[object, AnyState]]
_LONGEST_QUOTE = 60
_OWN_FOLDER = Path(limits.__file__).parent
_LIBRARY_FOLDERS = {Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib")}


class SourceLine(NamedTuple):
    file: str | None
    number: int | None

    def error(self, message: Message) -> PuzzleError:
        return PuzzleError(message, self.number, file=self.file)


def teachers_line(frames: traceback.StackSummary) -> SourceLine | None:
    """Return the innermost line that belongs neither to this package nor to a library."""
    for frame in reversed(frames):
        if not {_OWN_FOLDER, *_LIBRARY_FOLDERS} & set(Path(frame.filename).parents):
            return SourceLine(frame.filename, frame.lineno)
    return None


def _text(state: object) -> str:
    """Return a state as `str` does, but with a set's members in order, which Python varies from run
    to run.
    """
    if isinstance(state, frozenset):
        return "{" + ", ".join(sorted(map(_text, state))) + "}"
    if type(state) is tuple:
        return "(" + ", ".join(map(_text, state)) + ")"
    return str(state)


def _quoted(value: object) -> str:
    try:
        text = repr(value)
    except Exception:  # the teacher's own __repr__, or a number too long to print
        text = type(value).__name__
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


def _failure(error: Exception, state: object, otherwise: SourceLine) -> PuzzleError:
    line = teachers_line(traceback.extract_tb(error.__traceback__)) or otherwise
    cause = ": ".join(filter(None, [type(error).__name__, str(error)]))
    return line.error(Message("{cause}, for the state {state}.", cause=cause, state=_quoted(state)))


def _require_hashable(state: object, line: SourceLine) -> None:
    try:
        hash(state)
    except TypeError:
        advice = Message(
            "the state {state} is not hashable. Use a tuple for a list, and a frozenset for a set.",
            state=_quoted(state),
        )
        raise line.error(advice) from None
    except Exception as error:
        raise _failure(error, state, line) from error


@dataclass(frozen=True)
class FunctionProblem(Problem):
    start: AnyState
    function: NeighboursFunction
    goal: AnyState  # a state, a function of one, or None
    called_at: SourceLine

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise self.called_at.error(Message("neighbours must be a function that takes a state."))
        _require_hashable(self.start, self.called_at)
        self.check(self.start)
        if not callable(self.goal):
            _require_hashable(self.goal, self.called_at)
            self.check(self.goal)

    @property
    def goal_text(self) -> str | None:
        return tr("a goal") if callable(self.goal) else super().goal_text

    @property
    def most_states(self) -> int:
        return limits.STATES

    @property
    def rule_function(self) -> NeighboursFunction:
        return self.function

    def neighbours(self, state: AnyState) -> list[AnyState]:
        return list(self.moves(state))

    def is_goal(self, state: AnyState) -> bool:
        try:
            return bool(self.goal(state)) if callable(self.goal) else super().is_goal(state)
        except Exception as error:
            raise _failure(error, state, self._definition) from error

    def move_name(self, before: AnyState, after: AnyState) -> str:
        return self.moves(before).get(after, "")

    def name(self, state: AnyState) -> str:
        return _text(state)

    def check(self, state: AnyState) -> None:
        try:
            length = len(self.name(state))
        except Exception as error:
            raise _failure(error, state, self._definition) from error
        if length > limits.STATE_LENGTH:
            explanation = Message(
                "the state {state} is longer than the limit of {n:,} characters. "
                "States that keep growing make a space that never ends.",
                state=_quoted(state),
                n=limits.STATE_LENGTH,
            )
            raise self._definition.error(explanation)

    def moves(self, state: AnyState) -> dict[AnyState, str]:
        """Return each next state, with the name of the first move that leads to it."""
        moves: dict[AnyState, str] = {}
        given = self._call(state)
        if len(given) > limits.STATES:
            advice = Message(
                "neighbours gave more than {n:,} states for the state {state}.",
                n=limits.STATES,
                state=_quoted(state),
            )
            raise self._definition.error(advice)
        for name, after in given:
            try:
                moves.setdefault(after, name)
            except Exception as error:
                _require_hashable(after, self._line_that_gave(state, after))
                raise _failure(error, after, self._definition) from error
        return moves

    def _call(self, state: AnyState) -> list[tuple[str, AnyState]]:
        try:
            result = self.function(state)
            if isinstance(result, Mapping):
                return [(str(name), after) for name, after in result.items()]
            if isinstance(result, Iterable) and not isinstance(result, str):
                return [("", after) for after in islice(result, limits.STATES + 1)]  # it may never end
        except Exception as error:
            raise _failure(error, state, self._definition) from error
        advice = Message(
            "neighbours gave {result} for the state {state}. It must give a list or a dict of states.",
            result=_quoted(result),
            state=_quoted(state),
        )
        raise self._definition.error(advice)

    @property
    def _definition(self) -> SourceLine:
        code = getattr(unwrap(self.function), "__code__", None)
        return SourceLine(code.co_filename, code.co_firstlineno) if code else self.called_at

    def _line_that_gave(self, state: AnyState, after: AnyState) -> SourceLine:
        """Return the `return` or `yield` of a bad state, found by calling the function once more."""
        given = return_of(after, self.function, lambda: self._call(state))
        return self._definition._replace(number=given.line) if given else self._definition
