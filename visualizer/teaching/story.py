"""What is said of any search. A kind of puzzle overrides what it can say better."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from visualizer.i18n import Listing, Localized, Message, language, localize, plural, tr
from visualizer.model.puzzle import Candidate, Puzzle
from visualizer.model.registry import part
from visualizer.search.events import (
    BLACK,
    DEQUEUE,
    DROP,
    ENQUEUE,
    EXAMINE,
    GRAY,
    NOBODY,
    PHASE,
    POP,
    START,
    WHITE,
    Node,
)
from visualizer.search.ledger import Ints
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching import pseudocode

P = TypeVar("P", bound=Puzzle)

_LONGEST_PATH = 9
EVENT_WORDS = {
    START: Message("start"),
    ENQUEUE: Message("enqueue"),
    DEQUEUE: Message("dequeue"),
    EXAMINE: Message("examine"),
    PHASE: Message("phase"),
    POP: Message("pop"),
    DROP: Message("drop"),
}


class ColourWords(NamedTuple):
    """What the three colours are called, which a theme may change."""

    white: Message
    gray: Message
    black: Message


PLAIN_COLOURS = ColourWords(Message("white"), Message("gray"), Message("black"))


class Totals(NamedTuple):
    title: str
    rows: list[tuple[str, str]]


class Forecast(NamedTuple):
    """The question about the puzzle's own answer that a quiz asks, no later than `step`."""

    step: int
    prompt: Message
    count_prompt: Message  # asked instead where there are too many nodes to pick
    hint: Message
    nodes: Sequence[Node]
    misunderstanding: Message
    same_place: Callable[[Node], Node] = int  # turns a picked node into the one that is meant


class Story(ABC, Generic[P]):
    untitled: ClassVar[Message]
    start_label: ClassVar[Message] = Message("Start here")
    has_goal: ClassVar[bool] = False
    wants_distances: ClassVar[bool] = True  # whether d is part of the answer

    def __init__(self, puzzle: P, colours: ColourWords) -> None:
        self.puzzle = puzzle
        self.colours = colours
        self._verdict: tuple[object, str] = None, ""  # kept, since a large puzzle's takes a while

    def title(self) -> str:
        return localize(self.puzzle.title) or str(self.untitled)

    def label(self, node: Node) -> str:
        """A node's name as it stands in a sentence."""
        return f"({self.puzzle.name(node)})"

    def labels(self, nodes: Sequence[Node] | Ints, most: int = 3) -> Listing:
        return Listing([self.label(int(node)) for node in nodes[:most]], len(nodes), most)

    def route(self, path: Sequence[Node]) -> str:
        if len(path) > _LONGEST_PATH:
            return f"{self.route(path[:3])} → … → {self.route(path[-3:])}"
        return " → ".join(map(self.label, path))

    def fields(self, state: State) -> dict[str, object]:
        """What a sentence about this state may mention."""
        fields: dict[str, object] = dict(self.colours._asdict())
        for letter, node in (("u", state.u), ("v", state.v)):
            if node != NOBODY:
                fields |= {letter: self.label(node), f"d{letter}": state.d(node)}
        return fields

    def teachers_note(self, note: Localized) -> str:
        """A pinned note, with the colours called what the picture shows."""
        text = localize(note)
        for plain, shown in zip(PLAIN_COLOURS, self.colours, strict=True):
            text = re.sub(f"(?<![A-Za-z]){re.escape(str(plain))}(?![A-Za-z])", str(shown), text)
        return text

    def tag(self, state: State) -> str:
        return str(EVENT_WORDS.get(state.kind) or self.colours[state.kind])

    def code(self, state: State) -> list[str]:
        constants = {name: word.template.upper() for name, word in self.colours._asdict().items()}
        return [line.format(neighbours=self.neighbours_call(state), **constants) for line in pseudocode.LINES]

    def neighbours_call(self, state: State) -> str:
        return "neighbours"

    def candidates(self, state: State, u: Node) -> Sequence[Candidate]:
        return self.puzzle.candidates(u, state.phase, state.removed(POP))

    def sentence(self, state: State) -> str:
        """What this step did, and why."""
        if state.kind == START:
            return self.opening()
        if state.kind >= PHASE:
            return self.milestone(state)
        fields = self.fields(state)
        if state.u == NOBODY and state.kind == GRAY:
            return self.source_found(state)
        if state.kind == GRAY:
            return tr(
                "{v} turns {gray}. It was found from {u}, so its d is {du} + 1 = {dv} and its parent is {u}.",
                **fields,
            )
        if state.kind == BLACK and len(state.queue):
            return tr("{u} turns {black}: it has no neighbour left to examine.", **fields)
        if state.kind == BLACK:
            return tr("{u} turns {black}. The queue is empty, so this search is over.", **fields)
        return {ENQUEUE: self.enqueued, DEQUEUE: self.dequeued, EXAMINE: self.examined}[state.kind](state)

    def milestone(self, state: State) -> str:
        """The sentence for a phase, a pop or a drop, in a puzzle that has them."""
        return ""

    def source_found(self, state: State) -> str:
        return tr("{v} is the start, so it turns {gray} with d = 0.", **self.fields(state))

    def enqueued(self, state: State) -> str:
        if len(state.queue) == 1:
            return tr(
                "{v} joins the queue. Nothing else is waiting, so it will be next.", **self.fields(state)
            )
        return str(
            plural(
                len(state.queue) - 1,
                "{v} joins the back of the queue. It waits behind {ahead}, which was found first.",
                "{v} joins the back of the queue. It waits behind {ahead}, which were found first.",
                ahead=self.labels(state.queue[:-1]),
                **self.fields(state),
            )
        )

    def dequeued(self, state: State) -> str:
        fields = self.fields(state)
        if state.ledger.turn[state.turns - 1] != state.turns - 1:
            return tr("{u} leaves the queue, though it was not its turn.", **fields)
        if state.step in state.ledger.level_at[state.d(state.u) : state.d(state.u) + 1]:
            return tr(
                "{u} leaves the front of the queue. It is the first with d = {du}, so level {du} begins.",
                **fields,
            )
        return tr("{u} has waited longest, so it leaves the front of the queue and becomes u.", **fields)

    def examined(self, state: State) -> str:
        fields = self.fields(state)
        if state.v == state.u:
            return tr(
                "{u} has an edge to itself. It is already {gray}, so the loop changes nothing.", **fields
            )
        if state.colour(state.v) == WHITE:
            return tr("{u} examines {v}. It is {white}, so this is the first time that it is seen.", **fields)
        if state.colour(state.v) == GRAY:
            return tr(
                "{u} examines {v}. It is {gray}, so it is already in the queue and keeps d = {dv}.", **fields
            )
        return tr("{u} examines {v}. It is {black}, so it is finished and is left alone.", **fields)

    def verdict(self, final: State) -> str:
        """The result. If the recording stopped at its limit, this says so and gives what can be known."""
        if self._verdict[0] != (key := (final.recording, language())):
            sentences = []
            if final.recording.cut_short:
                sentences.append(
                    tr("The recording stopped at its limit of {steps:,} steps.", steps=final.step)
                )
            if self.knows_result(final.recording):
                sentences.append(self.result(final))
            self._verdict = key, " ".join(sentences)
        return self._verdict[1]

    def knows_result(self, recording: Recording) -> bool:
        """Whether the answer can be told from what has been recorded."""
        return recording.finished and not recording.cut_short

    def totals(self, state: State) -> Totals | None:
        """The running totals, or None where a table of the nodes is shown instead."""
        return None

    def forecast(self, recording: Recording) -> Forecast | None:
        return None

    def why_found(self, final: State, node: Node) -> list[str]:
        """How a node was found, given the last state of its search."""
        step = int(final.ledger.found_at[final.entry(node)])
        if final.parent(node) == NOBODY:
            return [tr("The search starts here at step {step:,}, so d = 0.", step=step)]
        found = tr(
            "Found by {parent} at step {step:,}, so d = {above} + 1 = {d}.",
            parent=self.label(final.parent(node)),
            step=step,
            above=final.d(node) - 1,
            d=final.d(node),
        )
        return [found]

    def is_blocked(self, node: Node) -> bool:
        """Whether it is a wall or the like, which no search can find."""
        return False

    def typed_names(self, text: str) -> list[str]:
        """The names in what a student typed."""
        return re.findall(r"\d+\s*[,，]\s*\d+(?:\)?\s*#\s*\d+)?|[^\s,，;；、()（）]+", text)

    def typed_node(self, name: str, likely: Sequence[Node]) -> Node:
        return self.puzzle.find(name)

    @abstractmethod
    def opening(self) -> str:
        """The sentence at step 0."""

    @abstractmethod
    def task(self) -> str:
        """The puzzle as an exercise."""

    @abstractmethod
    def result(self, final: State) -> str:
        """The answer, as a sentence."""

    @abstractmethod
    def outcome(self, final: State) -> object:
        """The answer, apart from the distances, in a form that can be compared."""

    @abstractmethod
    def why_not(self, final: State, node: Node) -> list[str]:
        """Why a node was never found."""


AnyStory = Story[Any]


def story_class(kind: str) -> type[AnyStory]:
    story: type[AnyStory] = part(kind, "story").STORY
    return story


def story_of(puzzle: Puzzle, colours: ColourWords = PLAIN_COLOURS) -> AnyStory:
    return story_class(puzzle.kind)(puzzle, colours)
