"""Compares a wrong search with the right one, and narrates each step, in the window and in exports."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from visualizer import limits
from visualizer.i18n import Message, plural, tr
from visualizer.limits import END
from visualizer.model.mistakes import Mistake
from visualizer.model.puzzle import Puzzle
from visualizer.search.arrays import Ints
from visualizer.search.events import DEQUEUE, EXAMINE, GRAY, NOBODY, UNREACHED, WHITE, Event, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .story import AnyStory, failure_of


@dataclass(frozen=True)
class ComparedRun:
    title: Message
    events: Callable[[], Iterator[Event]] | None  # None where its steps cannot be told
    distances: Mapping[Node, int] | None = None  # what a program returned, without the unreached
    note: Message | None = None
    mistake: Mistake | None = None
    limit: int = limits.RUNAWAY_STEPS
    verdict: Message | None = None  # what the check said, if this is a student's program
    is_classic: bool = False  # whether the steps are the mistake's own, rather than a student's
    is_beside_watched: bool = False  # whether this is the right search, beside a watched program

    @property
    def is_contrast(self) -> bool:
        return self.is_classic and self.mistake is not None and self.mistake.is_contrast

    @classmethod
    def of_mistake(cls, mistake: Mistake, puzzle: Puzzle) -> "ComparedRun":
        mistake.apply_rules(puzzle)  # refuses a mistake that does not suit the puzzle
        return cls(
            mistake.description,
            partial(mistake.events, puzzle),
            mistake=mistake,
            limit=mistake.limit,
            is_classic=True,
        )


_MOST_MARKED = 200
_RUNAWAY_FACTOR = 4  # a search that takes more than this many times the right one's steps runs on and on
_LARGEST_CLAIM = 2**30  # of a program's distances, so that they fit the arrays


class _Judgement(NamedTuple):
    is_answer_wrong: bool
    faults: set[Node]


class Comparison:
    def __init__(self, puzzle: Puzzle, right: Recording, compared_run: ComparedRun) -> None:
        self.compared_run = compared_run
        self.right = right
        events = compared_run.events() if compared_run.events else iter(())
        self.wrong = Recording(puzzle.size, events, compared_run.limit)
        self.first_difference: int | None = None  # the first step at which the two differ
        self.agreed = 0  # the steps that are known to be the same
        self._judgement: _Judgement | None = None

    @property
    def finished(self) -> bool:
        return self.right.finished and self.wrong.finished

    @property
    def is_whole(self) -> bool:
        """Whether both searches were recorded to their ends."""
        return self.finished and not (self.right.cut_short or self.wrong.cut_short)

    def advance(self, seconds: float) -> None:
        unfinished = [recording for recording in (self.right, self.wrong) if not recording.finished]
        for recording in unfinished:
            recording.advance(seconds / len(unfinished))
        if self.first_difference is None and self.compared_run.events is not None:
            self._compare_new_steps()

    def _compare_new_steps(self) -> None:
        shorter, longer = sorted((self.right, self.wrong), key=lambda recording: recording.steps)
        common = shorter.steps
        kinds, nodes = self.right.events(self.agreed, common)
        wrong_kinds, wrong_nodes = self.wrong.events(self.agreed, common)
        differing = np.flatnonzero((kinds != wrong_kinds) | (nodes != wrong_nodes))
        if len(differing):
            self.first_difference = self.agreed + int(differing[0])
        elif shorter.finished and not shorter.cut_short and longer.steps > common:
            self.first_difference = common + 1
        self.agreed = common if self.first_difference is None else self.first_difference - 1

    @property
    def steps(self) -> int:
        """How far the two can be shown side by side: once they are recorded, to the end of the longer."""
        both = self.right, self.wrong
        unfinished = [recording.steps for recording in both if not recording.finished]
        return min(unfinished) if unfinished else self.longer.steps

    @property
    def longer(self) -> Recording:
        """The search whose steps are counted."""
        return max(self.right, self.wrong, key=lambda recording: recording.steps)

    @property
    def runs_on(self) -> bool:
        return self.finished and self.steps > _RUNAWAY_FACTOR * self.right.steps

    @property
    def verdict_step(self) -> int:
        """The step from which the verdict is shown, so that nobody must play through a runaway search."""
        return self.right.steps if self.runs_on else self.steps

    def states(self, step: int) -> tuple[State, State]:
        """Return the right and the wrong state. A search that has ended stays at its end."""
        return State(self.right, min(step, self.right.steps)), State(self.wrong, min(step, self.wrong.steps))

    @property
    def headings(self) -> tuple[str, str]:
        return tr("Right"), tr("Your program") if self.compared_run.verdict else tr("Wrong")

    def both_are_over(self, step: int) -> bool:
        return self.is_whole and step >= max(self.right.steps, self.wrong.steps)

    def narrated(self, step: int) -> State:
        """Return the one of the two states that the sentence is about."""
        right, wrong = self.states(step)
        return wrong if right.step < step else right

    def sentence(self, story: AnyStory, step: int) -> str:
        """Return the sentence under the two pictures."""
        right, wrong = self.states(step)
        if step == self.first_difference:
            return self.what_differs(story)
        if self.both_are_over(step):
            return tr("Both searches are over. The right one says: {result}", result=story.verdict(right))
        if right.is_at_limit:
            return self._why_right_stopped()
        if wrong.is_at_limit and self.finished and step >= self.right.steps:
            limit = tr("The other search was stopped at the limit of {steps:,} steps.", steps=wrong.step)
            return failure_of(self.wrong) or limit
        if right.step < step:
            return tr("The right search is over, and the wrong one goes on.")
        if self.first_difference and step > self.first_difference:
            return tr("In the right search: {sentence}", sentence=story.sentence(right))
        return story.sentence(right)

    def conclusion(self, story: AnyStory) -> tuple[str, list[str]]:
        """Return a title and some lines, once both searches are recorded."""
        if costs := self.cost(story):
            return tr("What it cost"), costs
        return tr("No harm here"), [tr("This puzzle hides the mistake: the answer comes out right.")]

    def what_differs(self, story: AnyStory) -> str:
        right, wrong = self.states(self.first_difference or 0)
        fields = story.fields(wrong)
        if right.step != wrong.step:
            return tr("Here one search is over, and the other goes on.")
        mistake = self.compared_run.mistake
        if difference := story.difference(right, wrong, mistake.name if mistake else None):
            return difference
        if wrong.kind == right.kind == DEQUEUE:
            return tr(
                "{front} is at the front of the queue, but the wrong search takes {u}, which joined later.",
                front=story.label(right.u),
                **fields,
            )
        if wrong.kind == GRAY and (colour := State(self.right, self.agreed).colour(wrong.v)) != WHITE:
            return tr(
                "{v} is already {colour}, but the wrong search has no mark on it, "
                "so it sets its d and queues it again.",
                colour=story.colours[colour],
                **fields,
            )
        if right.kind == GRAY:
            return tr(
                "{new} is seen for the first time, but the wrong search does not queue it.",
                new=story.label(right.v),
            )
        if wrong.kind == EXAMINE and all(wrong.v != seen.node for seen in story.candidates(wrong, wrong.u)):
            return tr("The wrong search goes from {u} to {v}, but those two do not touch.", **fields)
        if right.kind == EXAMINE:
            return tr(
                "The next neighbour of {u} is {v}, but the wrong search passes it over.",
                **story.fields(right),
            )
        return tr("Here the two searches differ.")

    @cached_property
    def _wrong_d(self) -> tuple[Ints, Ints, Ints]:
        """The nodes whose d comes out wrong, with the right and the wrong values."""
        right, wrong = (state.distances() for state in self.states(END))
        if self.compared_run.distances is not None:
            wrong = _claimed(self.compared_run, self.right.size)
        differs = right != wrong
        stopped_at_goal = State.final(self.right).kind == DEQUEUE
        if stopped_at_goal:  # so the rest is undecided
            differs &= (right != UNREACHED) & (wrong != UNREACHED)
        nodes = np.flatnonzero(differs).astype(np.int32)
        return nodes, right[nodes], wrong[nodes]

    def nodes_with_wrong_d(self, story: AnyStory) -> Ints:
        return self._wrong_d[0] if story.wants_distances and self.is_whole else np.empty(0, np.int32)

    def faults(self, story: AnyStory) -> set[Node]:
        """Return the nodes to mark as having come out wrong."""
        return self._judged(story).faults if self.is_whole else set()

    def spoils_result(self, story: AnyStory) -> bool:
        """Whether the mistake does worse here than take more steps."""
        return (
            not self.is_whole
            or self._judged(story).is_answer_wrong
            or len(self.nodes_with_wrong_d(story)) > 0
        )

    def _judged(self, story: AnyStory) -> _Judgement:
        """Judge the wrong search's answer.

        It is cached, since every frame asks and a large answer takes a while.
        """
        if self._judgement is None:
            right, wrong = map(story.outcome, self.states(END))
            if isinstance(right, list) and isinstance(wrong, list):  # the answer is a set of nodes
                faults = np.setxor1d(np.array(right, np.int32), np.array(wrong, np.int32), assume_unique=True)
            else:
                faults = self.nodes_with_wrong_d(story)
            self._judgement = _Judgement(right != wrong, set(faults[:_MOST_MARKED].tolist()))
        return self._judgement

    def cost(self, story: AnyStory) -> list[str]:
        """Return what the mistake cost, once both searches are recorded. Empty if this puzzle hides it."""
        right, wrong = self.states(END)
        queued_again = self.wrong.has_repeats
        if not self.is_whole:
            return self._cost_within_limit(queued_again)
        costs = []
        if self._judged(story).is_answer_wrong:
            costs += [
                tr("Wrong answer: {result}", result=story.result(wrong)),
                tr("Right answer: {result}", result=story.result(right)),
            ]
        elif len(self.nodes_with_wrong_d(story)):
            costs.append(self._describe_wrong_d(story))
        if queued_again:
            longer = tr(
                "It queued nodes again, and took {steps:,} steps where the right search takes {right:,}.",
                steps=wrong.step,
                right=right.step,
            )
            costs += [longer, *self._longer_queue]
        return costs

    def _describe_wrong_d(self, story: AnyStory) -> str:
        nodes, expected, actual = self._wrong_d
        message = plural(
            len(nodes),
            "{n:,} distance is wrong: {name} has d = {actual}, not {expected}.",
            "{n:,} distances are wrong: {name} has d = {actual}, not {expected}.",
            name=story.label(int(nodes[0])),
            actual=_shown(actual[0]),
            expected=_shown(expected[0]),
        )
        return str(message)

    def _cost_within_limit(self, queued_again: bool) -> list[str]:
        """Return what is known where a limit stopped one search, or both."""
        lines = []
        if self.wrong.cut_short:
            limit = tr("It was stopped at the limit of {steps:,} steps.", steps=self.wrong.steps)
            lines.append(failure_of(self.wrong) or limit)
        if queued_again:
            lines.append(tr("It queued nodes that it had already found."))
        if self.right.cut_short:
            lines.append(self._why_right_stopped())
        else:
            lines.append(tr("The right search takes {steps:,} steps.", steps=self.right.steps))
        if queued_again and not self.right.cut_short:
            return [*lines, *self._longer_queue]
        return [*lines, tr("So the harm of the mistake is not known.")]

    def _why_right_stopped(self) -> str:
        if self.right.failure:
            return tr("In the right search: {sentence}", sentence=failure_of(self.right))
        return tr("The right search was stopped at the limit of {steps:,} steps.", steps=self.right.steps)

    @cached_property
    def _longer_queue(self) -> list[str]:
        right, wrong = self.right.longest_queue(), self.wrong.longest_queue()
        if wrong <= right:
            return []
        return [
            tr(
                "Its queue grew to {wrong:,} nodes, while the right search needs only {right:,}.",
                wrong=wrong,
                right=right,
            )
        ]


def _claimed(compared_run: ComparedRun, size: int) -> Ints:
    claimed = np.full(size, UNREACHED, np.int32)
    for node, d in (compared_run.distances or {}).items():
        claimed[node] = max(-_LARGEST_CLAIM, min(d, _LARGEST_CLAIM))
    return claimed


def _shown(d: int) -> str:
    return "∞" if d == UNREACHED else f"{d:,}"


class Verdict(NamedTuple):
    title: str
    lines: list[str]


class ComparisonStory:
    """The narration of a comparison. It keeps some of its words, so make a new one for another language."""

    def __init__(self, comparison: Comparison, story: AnyStory) -> None:
        self.comparison = comparison
        self.story = story
        self.run = comparison.compared_run

    def tag(self, step: int) -> str:
        if step == self.comparison.first_difference:
            return tr("difference")
        return self.story.tag(self.comparison.narrated(step))

    def sentence(self, step: int) -> str:
        return self.comparison.sentence(self.story, step)

    def faults(self, step: int) -> Collection[Node]:
        """Return the nodes to mark in the other search's picture."""
        if self.comparison.both_are_over(step):
            return self.comparison.faults(self.story)
        node = self.comparison.states(step)[1].node
        is_mistaken = step == self.comparison.first_difference and not self.run.is_contrast
        return {node} if is_mistaken and node != NOBODY else ()

    def claimed(self, step: int) -> Mapping[Node, int] | None:
        """Return a program's own distances, which are shown at the end."""
        return self.run.distances if self.comparison.both_are_over(step) else None

    def is_decided(self, step: int) -> bool:
        return self.comparison.finished and step >= self.comparison.verdict_step

    def has_differed(self, step: int) -> bool:
        return self.comparison.first_difference is not None and step >= self.comparison.first_difference

    def verdict(self, step: int, while_the_same: str = "") -> Verdict:
        """Return how the two searches stand at that step."""
        checked = [str(self.run.verdict)] if self.run.verdict else []
        if self.is_decided(step):
            title, lines = self._outcome
        elif self.has_differed(step):
            title = tr("They first differ at step {step:,}", step=self.comparison.first_difference)
            lines = [self.comparison.what_differs(self.story)]
        else:
            title, lines = tr("The same so far"), [while_the_same]
        note = str(self.run.note or "")
        is_said = any(note in line for line in checked)
        return Verdict(title, [line for line in (*checked, *lines, "" if is_said else note) if line])

    @cached_property
    def _outcome(self) -> Verdict:
        if self.run.verdict:
            has_result = self.run.distances is not None or self.run.is_classic
            return Verdict(tr("Your program"), self.comparison.cost(self.story) if has_result else [])
        return Verdict(*self.comparison.conclusion(self.story))
