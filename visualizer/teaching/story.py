"""The base class of a kind's narration: a sentence for each step, the result, and the answers to "why?"."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from visualizer.i18n import Listing, Localized, Message, language, localize, plural, tr
from visualizer.model.grid import GridPuzzle
from visualizer.model.kind import kinds
from visualizer.model.program_data import ProgramData
from visualizer.model.puzzle import PATH, Candidate, Puzzle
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
from visualizer.search.recording import Recording
from visualizer.search.state import Nodes, State

P = TypeVar("P", bound=Puzzle)

_LONGEST_PATH = 9
_MOST_REGIONS_NAMED = 4
# A cell such as "2, 3", perhaps with a signal as in "(2,3) #1", or else any word.
_TYPED_NAME = re.compile(r"\d+\s*[,，]\s*\d+(?:\)?\s*#\s*\d+)?|[^\s,，;；、()（）]+")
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
    """The words for the three colours, which a theme may change."""

    white: Message
    gray: Message
    black: Message


PLAIN_COLOURS = ColourWords(Message("white"), Message("gray"), Message("black"))


class Totals(NamedTuple):
    """One line of counts. A row is a label and its value."""

    rows: list[tuple[str, str]]

    @classmethod
    def of(cls, counts: dict[str, int]) -> "Totals":
        """Leave out the counts that are still 0."""
        return cls([(label, f"{count:,}") for label, count in counts.items() if count])


class Forecast(NamedTuple):
    """The question about the puzzle's own answer that a quiz asks, no later than `step`."""

    step: int
    prompt: Message
    count_prompt: Message  # asked instead where there are too many nodes to pick
    hint: Message
    nodes: Sequence[Node]
    misunderstanding: Message
    same_place: Callable[[Node], Node] = int  # turns a picked node into the one that is meant
    count_only: bool = False  # whether it asks for their number, however few they are


def failure_of(recording: Recording) -> str | None:
    """Return why a search could not go on, if that was something other than the limit of steps."""
    return tr("Stopped: {reason}", reason=recording.failure) if recording.failure else None


class Story(ABC, Generic[P]):
    untitled: ClassVar[Message]
    start_label: ClassVar[Message] = Message("Start here")
    has_goal: ClassVar[bool] = False
    explains_edges: ClassVar[bool] = False
    wants_distances: ClassVar[bool] = True  # whether d is part of the answer

    def __init__(self, puzzle: P, colours: ColourWords) -> None:
        self.puzzle = puzzle
        self.colours = colours
        self._verdict: tuple[object, str] = None, ""  # kept, since a large puzzle's takes a while

    def label(self, node: Node) -> str:
        """Return a node's name as it stands in a sentence."""
        return f"({self.puzzle.name(node)})"

    def labels(self, nodes: Sequence[Node] | Ints, most: int = 3) -> Listing:
        return Listing([self.label(int(node)) for node in nodes[:most]], len(nodes), most)

    def route(self, path: Sequence[Node]) -> str:
        if len(path) > _LONGEST_PATH:
            return f"{self.route(path[:3])} → … → {self.route(path[-3:])}"
        return " → ".join(map(self.label, path))

    def fields(self, state: State) -> dict[str, object]:
        """Return the values that a sentence about this state may mention."""
        fields: dict[str, object] = dict(self.colours._asdict())
        for letter, node in (("u", state.u), ("v", state.v)):
            if node != NOBODY:
                fields |= {letter: self.label(node), f"d{letter}": state.d(node)}
        return fields

    def teachers_note(self, note: Localized) -> str:
        """Return a pinned note, with the colours called what the picture shows."""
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
        """Return the sentence at step 0."""

    def sentence(self, state: State) -> str:
        """Return the sentence that says what this step did, and why."""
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
        """Return the sentence for a phase, a pop or a drop, in a puzzle that has them."""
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

    @property
    def offers_start(self) -> bool:
        """Whether the user may choose where the search starts."""
        return True

    @property
    def offers_goal(self) -> bool:
        """Whether choosing a goal would change this search."""
        return self.has_goal and self.puzzle.task == PATH

    @property
    def offers_more_starts(self) -> bool:
        return len(self.puzzle.starts) > 0 and not self.puzzle.restarts

    def thumbnail_step(self, recording: Recording) -> int:
        """Return the step that the gallery shows: a little past the middle of the first search."""
        return recording.phase_end(0) * 6 // 11

    def title(self) -> str:
        return localize(self.puzzle.title) or str(self.untitled)

    def candidates(self, state: State, u: Node) -> Sequence[Candidate]:
        return self.puzzle.candidates(u, state.phase, state.removed(POP))

    def program_state(self, state: State) -> ProgramData | None:
        """Return a watched program's own data at that step, or None if the search is no program's."""
        return None

    def level_name(self, d: int) -> str:
        return f"d = {d:,}"

    def ends_well(self, final: State) -> bool:
        return not final.recording.cut_short

    def verdict(self, final: State) -> str:
        """Return the result.

        If the recording stopped at its limit, this says so and gives what can be known.
        """
        key = final.recording, language()
        if self._verdict[0] != key:
            sentences = []
            if failure := failure_of(final.recording):
                sentences.append(failure)
            elif final.recording.cut_short:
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
        """Return the running totals, or None where a table of the nodes is shown instead."""
        return None

    def forecast(self, recording: Recording) -> Forecast | None:
        return None

    def why_found(self, final: State, node: Node) -> list[str]:
        """Explain how a node was found, given the last state of its search."""
        step = final.found_step(node)
        if final.parent(node) == NOBODY:
            return [tr("The search starts here at step {step:,}, so d = 0.", step=step)]
        found = tr(
            "Found by {parent} at step {step:,}, so d = {above} + 1 = {d}.",
            parent=self.label(final.parent(node)),
            step=step,
            above=final.d(node) - 1,
            d=final.d(node),
        )
        if not self.has_regions:
            return [found]
        return [tr("Its nearest start is {start}.", start=self.label(self.nearest_start(final, node))), found]

    def groups(self, state: State, nodes: Nodes) -> Ints | None:
        """Return the region, component or side of each node, from 0, or -1 while white.

        None if there are none.
        """
        return state.origins(nodes) if self.has_regions and not state.recording.is_depth_first else None

    def group_name(self, index: int) -> str:
        return self.label(self.puzzle.starts[index])

    def group_legend(self) -> list[str]:
        """Return what the first few group colours stand for, in any search: Compare's may not find the
        nearest.
        """
        if not self.has_regions:
            return []
        if len(self.puzzle.starts) > _MOST_REGIONS_NAMED:
            return [tr("a colour for each start")]
        return [tr("from {start}", start=self.label(start)) for start in self.puzzle.starts]

    def answer_path(self, final: State) -> list[Node]:
        """Return the nodes to trace when the search is over."""
        goal = self.puzzle.goal_node
        return [] if goal == NOBODY else final.path_to(goal)

    def why_no_neighbour(self, state: State, x: Node) -> str:
        """Explain why u cannot find x."""
        fields = self.fields(state) | {"x": self.label(x)}
        return tr("{x} is no neighbour of {u}: no single move leads there.", **fields)

    def difference(self, right: State, wrong: State, mistake: str | None) -> str | None:
        """Return the first difference between two searches, if it is one that only this kind of
        puzzle has.
        """
        return None

    def conventions(self) -> list[str]:
        """Return what a worksheet must spell out for its exercise to have just one right answer."""
        return []

    def order_of_starts(self) -> str:
        starts = self.labels(self.puzzle.starts, len(self.puzzle.starts))
        return tr("The starts join the queue in this order: {starts}", starts=starts)

    def is_blocked(self, node: Node) -> bool:
        """Whether it is a wall or the like, which no search can find."""
        return False

    def typed_names(self, text: str) -> list[str]:
        """Return the names in what a student typed."""
        return _TYPED_NAME.findall(text)

    def typed_edge(self, text: str) -> tuple[Node, Node] | None:
        """Return the edge that the text names, in a puzzle whose edges can be asked about."""
        return None

    def edge_label(self, tail: Node, head: Node) -> str:
        return self.route([tail, head])

    def ways_along(self, tail: Node, head: Node) -> list[tuple[Node, Node]]:
        """Return each (u, v) for which "u examines v" goes along that edge."""
        return [(tail, head)]

    def why_edge(self, final: State, tail: Node, head: Node) -> list[str]:
        """Explain what the search makes of an edge."""
        return []

    def typed_node(self, name: str, likely: Sequence[Node]) -> Node:
        return self.puzzle.find(name)

    @abstractmethod
    def task(self) -> str:
        """Return the puzzle as an exercise."""

    @abstractmethod
    def result(self, final: State) -> str:
        """Return the answer, as a sentence."""

    def outcome(self, final: State) -> object:
        """Return the answer, apart from the distances, in a form that can be compared."""
        return None

    def why_not(self, final: State, node: Node) -> list[str]:
        """Explain why a node was never found."""
        return [tr("The search never finds it, so d stays ∞.")]


AnyStory = Story[Any]


def story_class(kind: str) -> type[AnyStory]:
    return kinds()[kind].story()


def story_of(puzzle: Puzzle, colours: ColourWords = PLAIN_COLOURS) -> AnyStory:
    kind = kinds()[puzzle.kind]
    story = kind.task_stories()[puzzle.task] if puzzle.restarts else kind.story()
    return puzzle.story_class(story)(puzzle, colours)


G = TypeVar("G", bound=GridPuzzle)


class GridStory(Story[G]):
    def why_no_neighbour(self, state: State, x: Node) -> str:
        fields = self.fields(state) | {"x": self.label(x)}
        for candidate in self.candidates(state, state.u):
            if candidate.cell == self.puzzle.cell(x) and candidate.obstacle:
                return tr(
                    "{x} is no neighbour of {u}: it is {obstacle}.", obstacle=candidate.obstacle, **fields
                )
        return super().why_no_neighbour(state, x)

    def is_blocked(self, node: Node) -> bool:
        return self.puzzle.obstacle_at(self.puzzle.cell(node)) is not None

    def order_of_neighbours(self, order: str) -> str:
        return tr("A cell is (row,column). Examine its neighbours in this order: {order}", order=order)


class Reason(NamedTuple):
    sentences: list[str]
    path: list[Node]
    gray_at: int | None = None
    black_at: int | None = None


def why(story: AnyStory, state: State, node: Node) -> Reason:
    """Explain what becomes of a node in the search that `state` belongs to, be that before or after
    its step.
    """
    recording, final = state.recording, state.at_end()
    if final.colour(node) == WHITE:
        if (
            not story.knows_result(recording)
            and not story.is_blocked(node)
            and final.phase == recording.phases - 1
        ):
            return Reason([tr("It has not been found in the steps recorded so far.")], [])
        return Reason(story.why_not(final, node), [])
    path = final.path_to(node)
    sentences = story.why_found(final, node)
    if len(path) > 1:
        sentences.append(story.route(path))
    return Reason(
        sentences,
        path,
        recording.step_of(state.phase, GRAY, node),
        recording.step_of(state.phase, BLACK, node),
    )
