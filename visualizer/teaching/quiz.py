"""A quiz: the search stops and asks, and goes on in the order that the student chose."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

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


class Quiz:
    """Call `ask` after each right answer. It finishes `recording`, so a window advances that first."""

    def __init__(self, story: AnyStory, recording: Recording | None = None) -> None:
        self.story = story
        self.question: Question | None = None
        self.asked = 0
        self.total = 0  # known once the first is asked. The student's order of neighbours may change it
        self.answered = 0
        self.score = 0  # right at the first try
        self.misunderstandings: Counter[Message] = Counter()
        self.is_first_try = True
        self._orders: dict[tuple[int, Node], list[Node]] = {}  # by phase and u
        self.recording = recording or self._record()
        self._questions = self._plan()
        self._counted: Recording | None = None  # the recording whose questions `total` counts

    @property
    def is_complete(self) -> bool:
        return self.answered == self.total

    def ask(self) -> Question | None:
        self.recording.finish()
        self.question = next(self._questions, None)
        self.is_first_try = True
        if self.question is None:
            self.total = self.asked
            return None
        self.asked += 1
        if self._counted is not self.recording:
            self._counted = self.recording
            self.total = sum(1 for _ in self._plan())
        self.total = max(self.total, self.asked)
        return self.question

    def understand(self, typed: str, picked: Sequence[Node] = ()) -> list[int]:
        """The answer that a student clicked and typed. Raises PuzzleError if it is no answer at all."""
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
        """None if it is right, which may start a new recording."""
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

    def _plan(self) -> Iterator[Question]:
        """The recording may be replaced at any `yield`, so nothing read from it is kept across one."""
        phases = self.recording.phases
        forecast_asked, step = False, 0
        for phase in range(phases):
            for turn in range(_TURNS_ASKED // phases):
                if turn >= self.recording.turn_count(phase):
                    break
                begins, ends = self.recording.turn_steps(phase, turn)
                forecast = None if forecast_asked else self.story.forecast(self.recording)
                if forecast and forecast.step <= ends:
                    forecast_asked = True
                    state = State(self.recording, min(forecast.step, begins - 1))
                    yield WhatOutcome(self.story, state, forecast)
                for question in self._about_turn(phase, turn):
                    step = question.state.step
                    yield question
        if not forecast_asked and (forecast := self.story.forecast(self.recording)):
            yield WhatOutcome(self.story, State(self.recording, max(forecast.step, step)), forecast)

    def _about_turn(self, phase: int, turn: int) -> Iterator[Question]:
        """The kinds of question take turns, so that the quiz varies and stays short."""
        is_even, is_every_third = turn % 2 == 0, turn % 3 == 2
        begins, ends = self.recording.turn_steps(phase, turn)
        waiting = State(self.recording, begins - 1)
        if not is_even and (question := self._about_parent(waiting)):
            yield question
        has_a_choice = len(waiting.queue) > 1
        if turn == 0 or (has_a_choice and not is_every_third):
            yield WhoLeaves(self.story, waiting)
        if self.recording.event(ends)[0] != BLACK:  # a goal or an odd cycle ends the search in this turn
            return
        joins = WhoJoins(self.story, State(self.recording, begins))
        if len(joins.solution) <= _MOST_NEIGHBOURS_TO_PICK and (joins.solution or is_even):
            yield joins
        if joins.solution and is_even:
            kinds, _ = self.recording.events(begins, ends)
            first_found = begins + int(np.argmax(kinds == GRAY))
            yield WhatDistance(self.story, State(self.recording, first_found - 1))

    def _about_parent(self, state: State) -> Question | None:
        """Of the children that the waiting nodes will have, the one that most of them could reach."""
        queue, final = state.queue[:_TURNS_ASKED].tolist(), state.at_end()
        coming = final.found_nodes[state.found : state.found + _MOST_CHILDREN].tolist()
        children = [node for node in coming if final.parent(node) in queue]
        if not children:
            return None
        reached_by = Counter(candidate.node for u in queue for candidate in self.story.candidates(state, u))
        child = max(reversed(children), key=reached_by.__getitem__)
        return WhoseChild(self.story, state, child, final.parent(child))
