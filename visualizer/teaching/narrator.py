"""The sentence for each step of any search. `Story` adds what is said of the search as a whole."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from visualizer.i18n import Listing, Localized, Message, localize, plural, tr
from visualizer.model.puzzle import Puzzle
from visualizer.search.arrays import Ints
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
    RETURN,
    START,
    VISIT,
    WHITE,
    Node,
)
from visualizer.search.state import State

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
    VISIT: Message("visit"),
    RETURN: Message("backtrack"),
}


class ColourWords(NamedTuple):
    """What the three colours are called, which a theme may change."""

    white: Message
    gray: Message
    black: Message


PLAIN_COLOURS = ColourWords(Message("white"), Message("gray"), Message("black"))


class Narrator(ABC, Generic[P]):
    def __init__(self, puzzle: P, colours: ColourWords) -> None:
        self.puzzle = puzzle
        self.colours = colours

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
            whole_word = f"(?<![A-Za-z]){re.escape(str(plain))}(?![A-Za-z])"  # \b would fail in Chinese
            text = re.sub(whole_word, str(shown), text)
        return text

    def tag(self, state: State) -> str:
        return str(EVENT_WORDS.get(state.kind) or self.colours[state.kind])

    @property
    def has_regions(self) -> bool:
        """Whether several starts share out the nodes between them."""
        return len(self.puzzle.starts) > 1 and not self.puzzle.restarts

    def nearest_start(self, state: State, node: Node) -> Node:
        return int(state.sources[state.origin(node)])

    @abstractmethod
    def opening(self) -> str:
        """The sentence at step 0."""

    def sentence(self, state: State) -> str:
        """What this step did, and why."""
        if state.kind == START:
            return self.opening()
        if state.kind in (PHASE, POP, DROP):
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
            return self.queue_emptied(state)
        return {ENQUEUE: self.enqueued, DEQUEUE: self.dequeued, EXAMINE: self.examined}[state.kind](state)

    def milestone(self, state: State) -> str:
        """The sentence for a phase, a pop or a drop, in a puzzle that has them."""
        return ""

    def queue_emptied(self, state: State) -> str:
        return tr("{u} turns {black}. The queue is empty, so this search is over.", **self.fields(state))

    def source_found(self, state: State) -> str:
        if self.has_regions:
            return tr(
                "{v} is start {number:,} of {count:,}. "
                "Every start turns {gray} with d = 0 before any is dequeued.",
                number=state.found,
                count=len(self.puzzle.starts),
                **self.fields(state),
            )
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
        if not state.took_front:
            return tr("{u} leaves the queue, though it was not its turn.", **fields)
        if state.begins_level:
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
        if self.has_regions and state.origin(state.v) != state.origin(state.u) and state.d(state.v):
            return tr(
                "{u} examines {v}. The wave from {start} got there first, so it keeps d = {dv}.",
                start=self.label(self.nearest_start(state, state.v)),
                **fields,
            )
        if state.colour(state.v) == GRAY:
            return tr(
                "{u} examines {v}. It is {gray}, so it is already in the queue and keeps d = {dv}.", **fields
            )
        return tr("{u} examines {v}. It is {black}, so it is finished and is left alone.", **fields)
