"""A quiz: the search stops and asks, and goes on in the order that the student chose."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.model.puzzle import Puzzle
from visualizer.search.bfs import bfs
from visualizer.search.events import BLACK, GRAY, Neighbours, Node, Run
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .questions import Fault, Question, WhatDistance, WhatOutcome, WhoJoins, WhoLeaves, WhoseChild
from .story import AnyStory

_TURNS_ASKED = 8
_MOST_NEIGHBOURS_TO_PICK = 12
_MOST_CHILDREN = 100
_MOST_DIGITS = 18


class _Planned(NamedTuple):
    question: Question
    is_spare: bool = False  # asked only to make up the total


class Quiz:
    """A quiz in progress.

    Call `ask` after each right answer. It finishes `recording`, so a window advances that first.
    """

    def __init__(self, story: AnyStory, recording: Recording | None = None) -> None:
        self.story = story
        self.question: Question | None = None
        self.asked = 0
        self.total = 0  # fixed when the first is asked
        self.answered = 0
        self.score = 0  # right at the first try
        self.misunderstandings: Counter[Message] = Counter()
        self.is_first_try = True
        self.kept_usual_order = False  # whether the order in the last answer could not be followed
        self._orders: dict[tuple[int, Node], list[Node]] = {}  # by phase and u
        self.recording = recording or self._record()
        self._coming: list[Question] = []
        self._reordered: WhoJoins | None = None  # the question whose answer began a new recording

    @property
    def is_complete(self) -> bool:
        return self.answered == self.total

    def ask(self) -> Question | None:
        self.recording.finish()
        self.kept_usual_order = False
        if self.asked == 0:
            self._coming = [question for question, is_spare in self._plan() if not is_spare]
            self.total = len(self._coming)
        elif self._reordered:
            self._follow_order(self._reordered.state)
        self._reordered, self.is_first_try = None, True
        self.question = self._coming.pop(0) if self._coming else None
        self.asked += self.question is not None
        return self.question

    def _follow_order(self, answered_at: State) -> None:
        """Replace the coming questions with as many about the search in the student's order."""
        needs_outcome = any(isinstance(question, WhatOutcome) for question in self._coming)

        def is_to_come(question: Question) -> bool:
            return (
                needs_outcome if isinstance(question, WhatOutcome) else question.state.step > answered_at.step
            )

        later = [each for each in self._plan() if is_to_come(each.question)]
        if len(later) < len(self._coming):  # that order ends the search too soon
            del self._orders[answered_at.phase, answered_at.u]
            self.recording, self.kept_usual_order = answered_at.recording, True
            return
        by_need = sorted(later, key=lambda each: (not isinstance(each.question, WhatOutcome), each.is_spare))
        chosen = by_need[: len(self._coming)]
        self._coming = [each.question for each in later if each in chosen]

    def understand(self, typed: str, picked: Sequence[Node] = ()) -> list[int]:
        """Return the answer that a student clicked and typed.

        Raises PuzzleError if it is no answer at all.
        """
        assert self.question
        if self.question.form == "number":
            if not typed.strip().isdecimal() or len(typed) > _MOST_DIGITS:
                raise PuzzleError(Message("Type a whole number."))
            return [int(typed)]
        likely = self.question.likely()
        named = [self.story.typed_node(name, likely) for name in self.story.typed_names(typed)]
        nodes = list(dict.fromkeys(map(self.question.meant, [*picked, *named])))
        if self.question.form == "node" and len(nodes) != 1:
            raise PuzzleError(Message("Click one node, or type its name."))
        return nodes

    def answer(self, answer: Sequence[int]) -> Fault | None:
        """Judge an answer. Return None if it is right, which may start a new recording."""
        question = self.question
        assert question
        if fault := question.fault(answer):
            self.misunderstandings[fault.misunderstanding] += 1
            self.is_first_try = False
            return fault
        self.answered += 1
        if self.is_first_try:
            self.score += 1
        if isinstance(question, WhoJoins) and list(answer) != question.solution:
            chosen = iter(answer)
            order = [next(chosen) if v in question.solution else v for v in question.neighbours]
            self._orders[question.state.phase, question.state.u] = order
            self.recording = self._record()
            self._reordered = question
        self.question = None
        return None

    def stop(self) -> None:
        """End early, with the open question unanswered."""
        self.question = None

    def give_up(self) -> None:
        """Go on without a right answer. The question's rule is one to remember."""
        assert self.question
        self.misunderstandings[self.question.rule] += 1
        self.is_first_try = False
        self.answer(self.question.solution)

    def _record(self) -> Recording:
        puzzle: Puzzle = self.story.puzzle
        if not self._orders:
            return puzzle.record()
        phases, orders = count(), dict(self._orders)

        def search(
            size: int, sources: Iterable[Node], neighbours: Neighbours, restarts: Iterable[Node] = ()
        ) -> Run:
            phase = next(phases)
            return bfs(size, sources, lambda u: orders.get((phase, u)) or neighbours(u), restarts)

        return Recording(puzzle.size, puzzle.events(search))

    def _plan(self) -> Iterator[_Planned]:
        recording, step = self.recording, 0
        forecast = self.story.forecast(recording)
        for phase in range(recording.phases):
            for turn in range(min(_TURNS_ASKED // recording.phases, recording.turn_count(phase))):
                begins, ends = recording.turn_steps(phase, turn)
                if forecast and forecast.step <= ends:
                    yield _Planned(
                        WhatOutcome(self.story, State(recording, min(forecast.step, begins - 1)), forecast)
                    )
                    forecast = None
                yield from self._about_turn(turn, begins, ends)
                step = ends
        if forecast:
            yield _Planned(WhatOutcome(self.story, State(recording, max(forecast.step, step)), forecast))

    def _about_turn(self, turn: int, begins: int, ends: int) -> Iterator[_Planned]:
        """Yield the questions about one turn.

        The kinds of question take turns, so that the quiz varies and stays short.
        """
        is_even, is_every_third = turn % 2 == 0, turn % 3 == 2
        waiting = State(self.recording, begins - 1)
        if question := self._about_parent(waiting):
            yield _Planned(question, is_spare=is_even)
        has_a_choice = len(waiting.queue) > 1
        yield _Planned(
            WhoLeaves(self.story, waiting), is_spare=turn > 0 and (is_every_third or not has_a_choice)
        )
        if self.recording.event(ends)[0] != BLACK:  # a goal or an odd cycle ends the search in this turn
            return
        joins = WhoJoins(self.story, State(self.recording, begins))
        if len(joins.solution) <= _MOST_NEIGHBOURS_TO_PICK:
            yield _Planned(joins, is_spare=not (joins.solution or is_even))
        if joins.solution:
            kinds, _ = self.recording.events(begins, ends)
            examining = State(self.recording, begins + int(np.argmax(kinds == GRAY)) - 1)
            yield _Planned(WhatDistance(self.story, examining), is_spare=not is_even)

    def _about_parent(self, state: State) -> Question | None:
        """Ask about the parent of the white node that the most waiting nodes could reach."""
        queue, final = state.queue[:_TURNS_ASKED].tolist(), state.at_end()
        coming = final.found_nodes[state.found : state.found + _MOST_CHILDREN].tolist()
        children = [node for node in coming if final.parent(node) in queue]
        if not children:
            return None
        reached_by = Counter(candidate.node for u in queue for candidate in self.story.candidates(state, u))
        child = max(reversed(children), key=reached_by.__getitem__)
        return WhoseChild(self.story, state, child, final.parent(child))
