"""The state space of `visualizer.explore`, whose rule is a teacher's function, and its recorded answers."""

import sysconfig
import traceback
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from inspect import unwrap
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message, tr
from visualizer.search.events import ENQUEUE, EXAMINE, GRAY, TURNS, Event, Node

from .problems.problem import AnyState, Problem, Return, RuleSource, return_of
from .rules import Numbering, StateSpace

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
    """A problem that a teacher gives as Python functions."""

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
                _require_hashable(after, self._line_returning(state, after))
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

    def _line_returning(self, state: AnyState, after: AnyState) -> SourceLine:
        """Return the `return` or `yield` of a bad state, found by calling the function once more."""
        given = return_of(after, self.function, lambda: self._call(state))
        return self._definition._replace(number=given.line) if given else self._definition


@dataclass
class RecordedProblem(Problem):
    """A teacher's rule as recorded answers, which another process can search.

    A state is the number that it had in the window.
    """

    start = 0
    source: RuleSource = field()
    goal_text: str | None = None
    most_states: int = 0
    names: list[str] = field(default_factory=list)
    next_states: dict[Node, tuple[Node, ...]] = field(default_factory=dict)
    move_names: dict[Node, tuple[str, ...]] = field(default_factory=dict)
    goals: set[Node] = field(default_factory=set)
    failures: dict[Node, PuzzleError] = field(default_factory=dict)
    # For the code panel, at the steps that an export shows.
    arguments: dict[Node, str] = field(default_factory=dict)
    returns: dict[tuple[Node, Node], Return | None] = field(default_factory=dict)

    def neighbours(self, state: Node, /) -> Iterable[Node]:
        if state in self.failures:
            raise self.failures[state]
        return self.next_states.get(state, ())

    def is_goal(self, state: Node, /) -> bool:
        return state in self.goals

    def move_name(self, before: Node, after: Node, /) -> str:
        return self.move_names[before][self.next_states[before].index(after)]

    def name(self, state: Node, /) -> str:
        return self.names[state]

    def as_argument(self, state: Node, /) -> str:
        return self.arguments.get(state, self.names[state])

    def return_of(self, before: Node, after: Node, /) -> Return | None:
        return self.returns.get((before, after))


class _Moves:
    """The rule's first answer for each state. Another call might give another order."""

    def __init__(self, problem: FunctionProblem, numbering: Numbering) -> None:
        self.next_states: dict[Node, tuple[Node, ...]] = {}
        self.names: dict[Node, tuple[str, ...]] = {}
        self._problem = problem
        self._numbering = numbering
        self._distinct_names: dict[tuple[str, ...], tuple[str, ...]] = {}  # shared, to save memory
        self._lock = Lock()  # an export may finish the search on a thread while the window records it

    def ask(self, u: Node) -> tuple[Node, ...]:
        with self._lock:
            if u not in self.next_states:
                moves = self._problem.moves(self._numbering.states[u])
                names = tuple(moves.values())
                self.names[u] = self._distinct_names.setdefault(names, names)
                self.next_states[u] = tuple(map(self._numbering.__getitem__, moves))
        return self.next_states[u]


@dataclass(frozen=True, kw_only=True)
class ExploredSpace(StateSpace):
    problem: FunctionProblem

    @cached_property
    def _moves(self) -> _Moves:
        return _Moves(self.problem, self._numbering)

    def neighbours(self, u: Node) -> Iterator[Node]:
        return iter(self._moves.ask(u))

    def move_name(self, u: Node, v: Node) -> str:
        next_states = self._moves.ask(u)
        return self._moves.names[u][next_states.index(v)] if v in next_states else ""

    def as_data(self, searches: Iterable[Iterator[Event]], code_steps: Container[int]) -> StateSpace:
        recorded = RecordedProblem(self.problem.source, self.problem.goal_text, self.size)
        for events in searches:
            self._record(events, code_steps, recorded)
        recorded.next_states = self._moves.next_states.copy()
        recorded.move_names = self._moves.names.copy()
        recorded.names = list(map(self.problem.name, self._numbering.states.copy()))
        return StateSpace(problem=recorded, title=self.title, note=self.note, pauses=self.pauses)

    def _record(self, events: Iterator[Event], code_steps: Container[int], recorded: RecordedProblem) -> None:
        """Run one search to its end, and note how it ends and what the code panel shows."""
        u = 0
        try:
            for step, (kind, node, *_) in enumerate(events, 1):
                if kind in TURNS:
                    u = node
                if step in code_steps and u not in recorded.arguments:
                    recorded.arguments[u] = self.problem.as_argument(self.state(u))
                is_about_neighbour = kind in (EXAMINE, GRAY, ENQUEUE)
                if step in code_steps and is_about_neighbour and (u, node) not in recorded.returns:
                    recorded.returns[u, node] = self.problem.return_of(self.state(u), self.state(node))
            if self.is_goal(u):
                recorded.goals.add(u)
        except PuzzleError as error:
            recorded.failures[u] = error


def explored(start: AnyState, neighbours: NeighboursFunction, goal: AnyState) -> StateSpace:
    called_at = teachers_line(traceback.extract_stack()) or SourceLine(None, None)
    return ExploredSpace(problem=FunctionProblem(start, neighbours, goal, called_at))
