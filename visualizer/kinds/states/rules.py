"""A state space as a puzzle: the search numbers the states as it finds them, and stops at a goal."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from visualizer import limits
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.puzzle import Answer, Candidate, Puzzle
from visualizer.search.bfs import bfs
from visualizer.search.events import GRAY, VISITS, Event, Node, Search

from .problems.problem import AnyState, BuiltInProblem, Problem

_STEPS_PER_STATE = 7
_SAMPLED_STATES = 60


def too_many_states() -> PuzzleError:
    explanation = Message(
        "the search stopped at its limit of {n:,} states. The space is larger, or never ends.",
        n=limits.STATES,
    )
    return PuzzleError(explanation)


class Numbering(dict[AnyState, Node]):
    """Numbers each state when it is first met.

    `numbering[state]` is the state's node, and `numbering.states[node]` is the state again.
    """

    def __init__(self, first: AnyState, check: Callable[[AnyState], None] | None = None) -> None:
        super().__init__({first: 0})
        self._check = check
        self.states = [first]

    @property
    def is_full(self) -> bool:
        return len(self.states) == limits.STATES

    def __missing__(self, state: AnyState) -> Node:
        if self.is_full:
            raise too_many_states()
        if self._check:
            self._check(state)
        node = len(self.states)
        self[state] = node
        self.states.append(state)
        return node


def _bare(name: str) -> str:
    """Strip the spaces and outer brackets that a student may leave out."""
    return name.replace(" ", "").strip("(){}")


@dataclass(frozen=True, kw_only=True)
class StateSpace(Puzzle):
    kind: ClassVar[str] = "states"

    problem: Problem

    @cached_property
    def _numbering(self) -> Numbering:
        """The numbering that every search of this puzzle shares, so that a state is the same node in each."""
        return Numbering(self.problem.first, self.problem.check)

    @cached_property
    def size(self) -> int:
        return min(self.problem.most_states, limits.STATES)

    def state(self, node: Node) -> AnyState:
        return self._numbering.states[node]

    def name(self, node: Node) -> str:
        return self.problem.name(self.state(node))

    def sample_names(self) -> list[str]:
        return list(map(self.problem.name, self._numbering.states[:_SAMPLED_STATES]))

    def find(self, name: str) -> Node:
        state = self.problem.parse(name)
        if state is not None:
            return self._numbering[state]
        for node, state in enumerate(self._numbering.states):
            if _bare(self.problem.name(state)) == _bare(name):
                return node
        advice = Message(
            "“{name}” is no state of this puzzle. One is “{first}”.", name=name, first=self.name(0)
        )
        raise PuzzleError(advice)

    def is_goal(self, node: Node) -> bool:
        return self.problem.is_goal(self.state(node))

    def move_name(self, u: Node, v: Node) -> str:
        return self.problem.move_name(self.state(u), self.state(v))

    def neighbours(self, u: Node) -> Iterator[Node]:
        numbering = self._numbering
        return map(numbering.__getitem__, self.problem.neighbours(numbering.states[u]))

    def events(self, search: Search = bfs) -> Iterator[Event]:
        states, is_goal = self._numbering.states, self.problem.is_goal
        for event in search(self.size, [0], self.neighbours):
            yield event
            if event[0] in VISITS and is_goal(states[event[1]]):
                return

    def candidates(self, u: Node, phase: int = 0, gone: Iterable[Node] = ()) -> list[Candidate]:
        try:
            return list(map(Candidate, self.neighbours(u)))
        except PuzzleError:
            return []  # the search stopped at u for the same reason, and says so

    def answer(self, events: Iterable[Event]) -> Answer:
        parents: dict[AnyState, AnyState] = {}
        last = self.problem.first
        dequeued = {0}
        for kind, node, *details in events:
            # A state that is found again gets a new parent only until it is dequeued, so no loop forms.
            if kind == GRAY and node not in dequeued:
                _, parent = details
                parents[self.state(node)] = self.state(parent)
            elif kind in VISITS:
                dequeued.add(node)
                last = self.state(node)
        return self._answer(parents, last, found=len(parents) + 1)

    def solve(self) -> Answer:
        """Solve by the same search without its events, which takes half the time."""
        problem = self.problem
        parents = {problem.first: problem.first}
        queue = [problem.first]
        for state in queue:
            if problem.is_goal(state):
                break
            for after in problem.neighbours(state):
                if after not in parents:
                    problem.check(after)
                    parents[after] = state
                    queue.append(after)
            if len(queue) > limits.STATES:
                raise too_many_states()
        return self._answer(parents, state, found=len(parents))

    def _answer(self, parents: dict[AnyState, AnyState], last: AnyState, found: int) -> Answer:
        """Return the answer.

        `last` is the last state to be dequeued: a goal, or else as far from the start as any.
        """
        problem = self.problem
        has_goal = problem.goal_text is not None
        if has_goal and not problem.is_goal(last):
            return Answer({"kind": self.kind, "length": None, "path": None, "found": found}, "inf")
        path = [last]
        while path[-1] != problem.first:
            path.append(parents[path[-1]])
        names = list(map(problem.name, reversed(path)))
        length = len(path) - 1
        data = {"kind": self.kind, "length": length, "path": names, "found": found}
        if has_goal:
            return Answer(data, str(length))
        note = Message("there is no goal, so this is the way to the farthest state, {name}.", name=names[-1])
        return Answer(data, str(length), (note,))

    def summary(self) -> Message:
        goal = self.problem.goal_text
        if goal is None:
            return Message("every state from {start}", start=self.name(0))
        return Message("from {start} to {goal}", start=self.name(0), goal=goal)

    def missing_part(self) -> Message | None:
        return None

    def warnings(self) -> list[Message]:
        return self.problem.warnings()

    def estimated_steps(self) -> int:
        return _STEPS_PER_STATE * self.size

    @property
    def is_editable(self) -> bool:
        return super().is_editable and isinstance(self.problem, BuiltInProblem)

    def with_start(self, node: Node) -> Self:
        return self._with("start", node)

    def with_goal(self, node: Node | None) -> Self:
        changed = self._with("goal", node)
        # Another goal leaves every node the state that it was, unless an endless search has used them all.
        if not self._numbering.is_full:
            vars(changed)["_numbering"] = self._numbering
        return changed

    def can_change(self, key: str) -> bool:
        """Whether the rule leaves its "start" or its "goal" to the user."""
        return isinstance(self.problem, BuiltInProblem) and hasattr(self.problem, key)

    def _with(self, key: str, node: Node | None) -> Self:
        problem = self.problem
        if not self.can_change(key):
            raise PuzzleError(Message("the rule of this puzzle fixes its start and its goal."))
        assert isinstance(problem, BuiltInProblem)
        value = None if node is None else problem.as_value(self.state(node))
        return replace(self, problem=problem.of(problem.values() | {key: value}))
