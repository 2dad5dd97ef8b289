"""Wraps a watched program's search as a puzzle, so that the views and the exports treat it as any other."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import Any

import numpy as np

from visualizer import limits
from visualizer.i18n import Message, plural, tr
from visualizer.model.program_data import ShownValue, ValueSource
from visualizer.model.puzzle import Candidate, Puzzle
from visualizer.search.arrays import Ints
from visualizer.search.bfs import bfs
from visualizer.search.events import (
    BLACK,
    DEQUEUE,
    ENQUEUE,
    EXAMINE,
    GRAY,
    NOBODY,
    WHITE,
    Event,
    Node,
    Search,
)
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.story import AnyStory, Story

from .shown_values import ShownValues
from .watched import WatchedSearch

_LAST_CHARACTERS = 4000


@dataclass(eq=False)
class ReplayScript:
    """One search of a run, and the student's choice of what to write on its nodes."""

    search: WatchedSearch
    last_step: int
    remark: Message | None  # the first thing that went wrong
    choice: int = 0

    @cached_property
    def sample_items(self) -> list[str]:
        count = len(self.search.replay.entries)
        return [self.search.item_text(entry) for entry in range(count - 1, -1, -1 - count // 12)]

    @property
    def answer(self) -> tuple[str, str]:
        """A heading, and what the program returned or else printed."""
        trace = self.search.trace
        if trace.returned is not None:
            return tr("It returned"), trace.returned[:_LAST_CHARACTERS]
        printed = "".join(text for _, text in trace.prints[-_LAST_CHARACTERS:]).rstrip()
        return tr("It printed") if printed else tr("It printed nothing"), printed[-_LAST_CHARACTERS:]


class ProgramState:
    """The program's own data at one of its steps: by default, that of the event."""

    def __init__(self, script: ReplayScript, state: State) -> None:
        self.script = script
        self._replay = script.search.replay
        self._state = state
        self.is_own = state.recording.passive_entries is not None  # and not the right search beside it
        self.is_over = self.is_own and state.is_last
        event_steps = [-1, -1, *self._replay.steps[max(state.step - 2, 0) : state.step]]
        self.step_before, self.step = event_steps[-2], script.last_step if self.is_over else event_steps[-1]

    @property
    def choices(self) -> list[ShownValues]:
        return self.script.search.shown_values if self.is_own else []

    @property
    def shown(self) -> ShownValues | None:
        return self.choices[self.script.choice] if self.is_own else None

    @property
    def name(self) -> str:
        return str((self.shown or ShownValues).name)

    @property
    def has_graph(self) -> bool:
        return self.script.search.picture.graph is not None

    @property
    def marks_wrong_distances(self) -> bool:
        """Whether some of the distances on show differ from the moves that were made."""
        stored = self.script.search.stored
        return bool(stored and stored.differing and stored.name == self.name)

    @property
    def sample_items(self) -> list[str]:
        return self.script.sample_items

    @property
    def answer(self) -> tuple[str, str]:
        return self.script.answer

    def _entry(self, node: Node) -> int:
        """Return a node's entry in the run, or NOBODY."""
        entry = self._state.entry(node)
        return NOBODY if entry == NOBODY else self._replay.entries[entry]

    def value(self, node: Node, choice: ValueSource | None = None) -> ShownValue | None:
        if choice := choice or self.shown:
            return choice.at(node, self._entry(node), self.step)
        return None if self._state.entry(node) == NOBODY else ShownValue(str(self._state.d(node)))

    def value_on(self, node: Node) -> ShownValue | None:
        """Return what to write on a node. A table of distances leaves out what it was filled with."""
        value = self.value(node)
        return None if value and value.is_initial and self.shown and self.shown.holds_distances else value

    def written_at(self, node: Node, choice: ValueSource | None = None) -> int | None:
        choice = choice or self.shown
        return choice.written_at(node, self._entry(node), self.step) if choice else None

    def is_new(self, node: Node, choice: ValueSource | None = None) -> bool:
        """Whether the node's value was written since the picture before this one."""
        step = self.written_at(node, choice)
        return step is not None and step > self.step_before and not self.is_over

    @property
    def queue(self) -> Ints:
        """The entries that are waiting, front to back."""
        joined = self._state.found - (self._state.kind == GRAY)
        return np.flatnonzero(self._replay.taken_in[:joined] >= self._state.turns).astype(np.int32)

    @property
    def entry_in_hand(self) -> int:
        return int(np.argmax(self._replay.taken_in == self._state.turns - 1))

    @property
    def item_in_hand(self) -> str:
        return self.item(self.entry_in_hand)

    def item(self, entry: int, with_names: bool = False) -> str:
        return self.script.search.item_text(entry, with_names)


def replayed(puzzle: Puzzle, title: str, script: ReplayScript) -> Puzzle:
    return _build(type(puzzle), _fields_of(puzzle) | {"title": title, "pauses": ()}, script)


def _fields_of(puzzle: Any) -> dict[str, Any]:
    return {field.name: getattr(puzzle, field.name) for field in fields(puzzle)}


def _build(base: type[Puzzle], values: dict[str, Any], script: ReplayScript) -> Puzzle:
    puzzle: Puzzle = _mixed(_Replayed, base)(**values)
    vars(puzzle).update(script=script, first_number=script.search.picture.first_number)
    return puzzle


@cache
def _mixed(overrides: type, base: type) -> Any:
    return type(base.__name__, (overrides, base), {})


class _Replayed:
    """A mixin that makes a puzzle of any kind replay a program's search."""

    script: ReplayScript
    size: int

    def events(self, search: Search = bfs) -> Iterator[Event]:
        return iter(self.script.search.replay.events)

    def record(self, limit: int = limits.STEPS) -> Recording:
        recording = Recording(self.size, self.events(), limit)
        recording.passive_entries = np.array(self.script.search.replay.passive_entries, np.int32)
        return recording

    def estimated_steps(self) -> int:
        return len(self.script.search.replay.events)

    def summary(self) -> Message:
        return self.script.search.subtitle

    def warnings(self) -> list[Message]:
        return []

    def story_class(self, usual: type[AnyStory]) -> type[AnyStory]:
        story: type[AnyStory] = _mixed(_WatchedStory, usual)
        return story

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the puzzle by its fields, since an export's process cannot import a class that was made
        here.
        """
        return _build, (type(self).__bases__[1], _fields_of(self), self.script)


class _WatchedStory(Story[Any]):
    """Says what the program did, where the usual story says what a right search must do."""

    def program_state(self, state: State) -> ProgramState:
        return ProgramState(self.puzzle.script, state)

    def level_name(self, d: int) -> str:
        return str(plural(d, "{n:,} move", "{n:,} moves"))

    def _is_in_hand(self, state: State) -> bool:
        """Whether this step is about a start that is expanded without being queued."""
        return self.puzzle.script.search.run.starts_in_hand and state.found == 1 and state.kind != EXAMINE

    def tag(self, state: State) -> str:
        return tr("start") if self._is_in_hand(state) else super().tag(state)

    def sentence(self, state: State) -> str:
        program = self.program_state(state)
        fields = self.fields(state) | {"queue": program.script.search.run.queue}
        if state.kind == GRAY:
            return self._found(state, fields)
        if state.kind == ENQUEUE:
            item = program.item(state.found - 1, with_names=True) if program.is_own else fields["v"]
            return tr("{item} is put into “{queue}”.", item=item, **fields)
        if state.kind == DEQUEUE and self._is_in_hand(state):
            return tr("The program works on its start {u} without putting it into “{queue}”.", **fields)
        if state.kind == DEQUEUE:
            item = program.item(program.entry_in_hand, with_names=True) if program.is_own else fields["u"]
            return tr("{item} is taken from “{queue}”.", item=item, **fields)
        if state.kind == EXAMINE and state.colour(state.v) == WHITE:
            return tr("From {u}, the program looks at {v}, which has not been queued.", **fields)
        if state.kind == EXAMINE:
            return tr("From {u}, the program looks at {v}, which has been queued before.", **fields)
        if state.kind == BLACK:
            return tr("The program is done with {u}.", **fields)
        return tr(
            "The queue of this search is “{queue}”. Step forward to see what the program does.", **fields
        )

    def _found(self, state: State, fields: dict[str, object]) -> str:
        if state.u == NOBODY:
            return tr("The program starts its search at {v}.", **fields)
        if State(state.recording, state.step - 1).colour(state.v) != WHITE:
            return tr("The program finds {v} again, this time from {u}.", **fields)
        return str(
            plural(
                state.d(state.v),
                "The program finds {v} from {u}, {n:,} move from the start.",
                "The program finds {v} from {u}, {n:,} moves from the start.",
                **fields,
            )
        )

    def verdict(self, final: State) -> str:
        return str(self.puzzle.script.remark or self.puzzle.script.search.verdict)

    def ends_well(self, final: State) -> bool:
        """Return False, since a program's answer is never checked."""
        return False

    def candidates(self, state: State, u: Node) -> list[Candidate]:
        return [Candidate(v) for v in state.examined.tolist()]

    def answer_path(self, final: State) -> list[Node]:
        return []
