"""What is said at each step of a comparison, in the window and in exports."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from visualizer.i18n import tr
from visualizer.search.events import NOBODY, Node

from .comparison import Comparison
from .story import AnyStory


class Verdict(NamedTuple):
    title: str
    lines: list[str]


class ComparisonStory:
    """It keeps some of its words, so make a new one for another language."""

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
        """The nodes to mark in the other search's picture."""
        if self.comparison.both_are_over(step):
            return self.comparison.faults(self.story)
        node = self.comparison.states(step)[1].node
        is_mistaken = step == self.comparison.first_difference and not self.run.is_contrast
        return {node} if is_mistaken and node != NOBODY else ()

    def claimed(self, step: int) -> Mapping[Node, int] | None:
        """A program's own distances, which are shown at the end."""
        return self.run.distances if self.comparison.both_are_over(step) else None

    def is_decided(self, step: int) -> bool:
        return self.comparison.finished and step >= self.comparison.verdict_step

    def has_differed(self, step: int) -> bool:
        return self.comparison.first_difference is not None and step >= self.comparison.first_difference

    def verdict(self, step: int, while_the_same: str = "") -> Verdict:
        """How the two searches stand at that step."""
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
