"""The state space of `visualizer.explore`, whose rule is a teacher's function, and its recorded answers."""

import traceback
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock

from visualizer.errors import PuzzleError
from visualizer.search.events import ENQUEUE, EXAMINE, GRAY, TURNS, Event, Node

from .problems.function import FunctionProblem, NeighboursFunction, SourceLine, teachers_line
from .problems.problem import AnyState, Problem, Return, RuleSource
from .rules import Numbering, StateSpace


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
