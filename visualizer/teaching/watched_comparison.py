"""The right search or a reference beside a watched program, whose steps set the pace."""

import numpy as np

from visualizer.model.puzzle import Puzzle
from visualizer.search.events import Node
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .comparison import ComparedRun, Comparison
from .story import AnyStory


def in_step_with(own: State, right: Recording, is_over: bool) -> State:
    """Return the right search after as many dequeues and as far into that turn, or its end if `is_over`."""
    turns, right_turns = own.recording.dequeue_steps(own.phase), right.dequeue_steps(own.phase)
    count = int(turns.searchsorted(np.int32(own.step), "right"))
    if count == 0:
        return State(right, min(own.step, int(right_turns[0]) - 1))
    if count > len(right_turns) or is_over:
        return State.final(right)
    first, last = right.turn_steps(own.phase, count - 1)
    return State(right, min(first + own.step - int(turns[count - 1]), last))


def step_at_same_level(own: State, other: Recording) -> int:
    """Return the step of another search that is in the same level, and as far into it."""
    (starts, depths), (other_starts, other_depths) = own.recording.levels(own.phase), other.levels(own.phase)
    level = int(starts.searchsorted(np.int32(own.step), "right")) - 1
    bounds = [0, *other_starts.tolist(), other.steps + 1]
    if level < 0:
        return min(own.step, bounds[1] - 1)
    same = int(other_depths.searchsorted(depths[level])) + 1
    if same > len(other_starts):
        return other.steps
    return int(min(bounds[same] + own.step - starts[level], bounds[same + 1] - 1))


class WatchedComparison(Comparison):
    """A comparison whose own recording is the program's, and whose compared run is the right search."""

    def __init__(self, puzzle: Puzzle, own: Recording, compared_run: ComparedRun) -> None:
        super().__init__(puzzle, own, compared_run)
        self.right, self.wrong = self.wrong, own

    def _compare_new_steps(self) -> None:
        """Seek no difference, since a program may order its work in another way and be right."""

    @property
    def longer(self) -> Recording:
        return self.wrong

    @property
    def runs_on(self) -> bool:
        return False

    @property
    def verdict_step(self) -> int:
        return 0

    def states(self, step: int) -> tuple[State, State]:
        own = State(self.wrong, min(step, self.wrong.steps))
        return in_step_with(own, self.right, own.is_last and not len(own.queue)), own

    def narrated(self, step: int) -> State:
        return self.states(step)[1]

    def sentence(self, story: AnyStory, step: int) -> str:
        return story.sentence(self.narrated(step))

    def faults(self, story: AnyStory) -> set[Node]:
        return set()
