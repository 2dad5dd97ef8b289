"""The quiz and its questions. The search stops and asks, and goes on in the order that the student chose."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple

import numpy as np

from visualizer.errors import PuzzleError
from visualizer.i18n import Message, plural, tr
from visualizer.model.puzzle import Puzzle
from visualizer.search.bfs import bfs
from visualizer.search.events import BLACK, GRAY, NOBODY, WHITE, Neighbours, Node, Run
from visualizer.search.recording import Recording
from visualizer.search.state import State

from .story import AnyStory, Forecast, why

_MOST_TO_PICK = 20
_MOST_LIKELY = 50  # of the nodes in the queue

_TURNS_ASKED = 8
_MOST_NEIGHBOURS_TO_PICK = 12
_MOST_CHILDREN = 100
_MOST_DIGITS = 18


class Fault(NamedTuple):
    reason: str
    misunderstanding: Message  # worded as the thing to remember


FIRST_IN_FIRST_OUT = Message("The queue is first in, first out: nodes leave from the front.")
ONLY_WHITE = Message("A node joins the queue once, when it is first found.")
EVERY_WHITE = Message("Every neighbour that is not yet found joins the queue.")
ONLY_NEIGHBOURS = Message("Only a neighbour of u can be found from u.")
ONE_MORE = Message("A node's d is one more than its parent's.")
FIRST_FINDER = Message("A node's parent is the first to examine it.")


class Question(ABC):
    """A question about `state`.

    An answer is a list: of one node, of any number of nodes, or of one number.
    """

    form: Literal["node", "nodes", "number"] = "node"
    subject: Node = NOBODY  # the node that the picture points out
    rule: Message  # what to remember after being shown the answer

    def __init__(self, story: AnyStory, state: State, solution: Sequence[int]) -> None:
        self.story = story
        self.state = state
        self.solution = list(solution)

    def fields(self, x: Node = NOBODY) -> dict[str, object]:
        """Return what the sentences may mention: also that node as `x`, and the subject as `child`."""
        nodes = {"x": x, "child": self.subject}
        labels = {key: self.story.label(node) for key, node in nodes.items() if node != NOBODY}
        return self.story.fields(self.state) | labels

    def node_for_click(self, node: Node) -> Node:
        """Return the node that a click on this one stands for."""
        return node

    def name_candidates(self) -> list[Node]:
        """Return the nodes that a short typed name may stand for, the likeliest first."""
        waiting: list[Node] = self.state.queue[:_MOST_LIKELY].tolist()
        return waiting if self.form == "number" else self.solution + waiting

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def hint(self) -> str: ...

    @abstractmethod
    def explanation(self) -> str:
        """Explain why the solution is right."""

    def fault(self, answer: Sequence[int]) -> Fault | None:
        return None if set(answer) == set(self.solution) else self._fault(answer)

    @abstractmethod
    def _fault(self, answer: Sequence[int]) -> Fault:
        """Explain a wrong answer."""


class WhoLeaves(Question):
    rule = FIRST_IN_FIRST_OUT

    def __init__(self, story: AnyStory, state: State) -> None:
        super().__init__(story, state, [int(state.queue[0])])

    def prompt(self) -> str:
        return tr("Who leaves the queue next?")

    def hint(self) -> str:
        return tr("Which one has waited longest?")

    def explanation(self) -> str:
        return tr("{x} is at the front of the queue: it has waited longest.", **self.fields(self.solution[0]))

    def _fault(self, answer: Sequence[int]) -> Fault:
        if self.story.is_blocked(answer[0]):
            return Fault(self.story.why_not(self.state, answer[0])[0], FIRST_IN_FIRST_OUT)
        fields = self.fields(answer[0])
        reason = {
            WHITE: tr("{x} is {white}: it has not been found, so it is not in the queue.", **fields),
            GRAY: tr("{x} is in the queue, but another joined before it.", **fields),
            BLACK: tr("{x} is {black}: it has been through the queue already.", **fields),
        }
        return Fault(reason[self.state.colour(answer[0])], FIRST_IN_FIRST_OUT)


class WhoJoins(Question):
    form = "nodes"

    def __init__(self, story: AnyStory, state: State) -> None:
        candidates = story.candidates(state, state.u)
        self.neighbours = [candidate.node for candidate in candidates if candidate.node != NOBODY]
        super().__init__(story, state, [v for v in self.neighbours if state.colour(v) == WHITE])
        self.rule = EVERY_WHITE if self.solution else ONLY_WHITE

    def name_candidates(self) -> list[Node]:
        return [*self.solution, *self.neighbours]

    def prompt(self) -> str:
        return tr("Which neighbours of {u} join the queue, if any? Any order will do.", **self.fields())

    def hint(self) -> str:
        if not self.solution:
            return tr("Only {white} neighbours join. Does {u} have any?", **self.fields())
        return str(
            plural(
                len(self.solution),
                "Only {white} neighbours join, and there is just one.",
                "Only {white} neighbours join, and there are {n}.",
                **self.fields(),
            )
        )

    def explanation(self) -> str:
        if not self.solution:
            return tr("Only {white} neighbours join, and {u} has none.", **self.fields())
        return tr("Every {white} neighbour of {u} joins, and no other.", **self.fields())

    def _fault(self, answer: Sequence[int]) -> Fault:
        for x in answer:
            fields = self.fields(x)
            if x == self.state.u:
                reason = tr("{x} has just left the queue, and never joins it again.", **fields)
            elif x not in self.neighbours:
                return Fault(self.story.why_no_neighbour(self.state, x), ONLY_NEIGHBOURS)
            elif self.state.colour(x) == GRAY:
                reason = tr("{x} is {gray}, so it is already in the queue.", **fields)
            elif self.state.colour(x) == BLACK:
                reason = tr("{x} is {black}: it has been through the queue already.", **fields)
            else:
                continue
            return Fault(reason, ONLY_WHITE)
        left_out = plural(
            len(set(self.solution) - set(answer)),
            "You have left out one {white} neighbour of {u}.",
            "You have left out {n} {white} neighbours of {u}.",
            **self.fields(),
        )
        return Fault(str(left_out), EVERY_WHITE)


class WhatDistance(Question):
    """The question of v's distance, asked as u examines a white v."""

    form = "number"
    rule = ONE_MORE

    def __init__(self, story: AnyStory, state: State) -> None:
        super().__init__(story, state, [state.d(state.u) + 1])
        self.subject = state.v

    def prompt(self) -> str:
        return tr("{u} has found {v}. What d does {v} get?", **self.fields())

    def hint(self) -> str:
        return tr("{u} has d = {du}, and {v} is one move farther.", **self.fields())

    def explanation(self) -> str:
        return self.hint()

    def _fault(self, answer: Sequence[int]) -> Fault:
        if answer[0] < self.solution[0]:
            reason = tr("Too small: {u} already has d = {du}, and {v} is beyond it.", **self.fields())
        else:
            reason = tr("Too large: {u} has d = {du}, and one move from there reaches {v}.", **self.fields())
        return Fault(reason, ONE_MORE)


class WhoseChild(Question):
    """The question of a white node's parent, asked while that waits in the queue and no later order can
    change it.
    """

    rule = FIRST_FINDER

    def __init__(self, story: AnyStory, state: State, child: Node, parent: Node) -> None:
        super().__init__(story, state, [parent])
        self.subject = child

    def prompt(self) -> str:
        return tr("{child} is still {white}. Which node will be its parent?", **self.fields())

    def hint(self) -> str:
        return tr(
            "Go along the queue from the front. Who is the first that can reach {child}?",
            **self.fields(),
        )

    def explanation(self) -> str:
        return tr(
            "{x} is the first in the queue that can reach {child}.",
            **self.fields(self.solution[0]),
        )

    def _fault(self, answer: Sequence[int]) -> Fault:
        x = answer[0]
        if self.story.is_blocked(x):
            return Fault(self.story.why_not(self.state, x)[0], ONLY_NEIGHBOURS)
        fields = self.fields(x)
        if all(candidate.node != self.subject for candidate in self.story.candidates(self.state, x)):
            reason = tr("{x} cannot find {child}: no single move leads there.", **fields)
            return Fault(reason, ONLY_NEIGHBOURS)
        if self.state.colour(x) == WHITE:
            reason = tr(
                "{x} is {white} itself. One that is in the queue already gets to {child} first.", **fields
            )
        else:
            reason = tr("{x} can reach {child}, but one ahead of it in the queue gets there first.", **fields)
        return Fault(reason, FIRST_FINDER)


class WhatOutcome(Question):
    """The puzzle's own question, such as which bubbles fall."""

    def __init__(self, story: AnyStory, state: State, forecast: Forecast) -> None:
        self.forecast = forecast
        self.rule = forecast.misunderstanding
        can_be_picked = len(forecast.nodes) <= _MOST_TO_PICK and not forecast.count_only
        self.form = "nodes" if can_be_picked else "number"
        super().__init__(story, state, forecast.nodes if self.form == "nodes" else [len(forecast.nodes)])

    def node_for_click(self, node: Node) -> Node:
        return self.forecast.same_place(node)

    def prompt(self) -> str:
        return str(self.forecast.prompt if self.form == "nodes" else self.forecast.count_prompt)

    def hint(self) -> str:
        return str(self.forecast.hint)

    def explanation(self) -> str:
        return str(self.rule)

    def _fault(self, answer: Sequence[int]) -> Fault:
        if self.form == "number":
            is_too_few = answer[0] < self.solution[0]
            reason = tr("There are more than that.") if is_too_few else tr("There are fewer than that.")
        elif extra := [x for x in answer if x not in self.solution]:
            reason = tr(
                "Not {x}. {reason}",
                reason=why(self.story, self.state, extra[0]).sentences[0],
                **self.fields(extra[0]),
            )
        else:
            missing = len(self.solution) - len(answer)
            reason = str(plural(missing, "There is {n} more to find.", "There are {n} more to find."))
        return Fault(reason, self.forecast.misunderstanding)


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
        likely = self.question.name_candidates()
        named = [self.story.typed_node(name, likely) for name in self.story.typed_names(typed)]
        nodes = list(dict.fromkeys(map(self.question.node_for_click, [*picked, *named])))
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
