"""The quiz's questions. Each knows every valid answer, and why any other is wrong."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, NamedTuple

from visualizer.i18n import Message, plural, tr
from visualizer.search.events import BLACK, GRAY, NOBODY, WHITE, Node
from visualizer.search.state import State

from .story import AnyStory, Forecast, why

_MOST_TO_PICK = 20
_MOST_LIKELY = 50  # of the nodes in the queue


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

    def meant(self, node: Node) -> Node:
        """Return the node that a click on this one stands for."""
        return node

    def likely(self) -> list[Node]:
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

    def likely(self) -> list[Node]:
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

    def meant(self, node: Node) -> Node:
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
