"""A puzzle whose search is a watched program's, so that the views and the exports need to know no better."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from visualizer import limits
from visualizer.i18n import Message, plural, tr
from visualizer.model.puzzle import Puzzle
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


class Script(NamedTuple):
    events: Sequence[Event]
    title: str
    queue: str
    verdict: Message
    first_number: int
    passive_entries: Sequence[int] = ()
    has_faults: bool = False


def replayed(puzzle: Puzzle, script: Script) -> Puzzle:
    values = {field.name: getattr(puzzle, field.name) for field in fields(puzzle)}
    return _build(type(puzzle), values | {"title": script.title, "pauses": ()}, script)


def _build(base: type[Puzzle], values: dict[str, Any], script: Script) -> Puzzle:
    puzzle: Puzzle = _mixed(_Replayed, base)(**values)
    vars(puzzle).update(script=script, first_number=script.first_number)
    return puzzle


@cache
def _mixed(overrides: type, base: type) -> Any:
    return type(base.__name__, (overrides, base), {})


class _Replayed:
    """Overrides for a puzzle of any kind."""

    script: Script
    size: int

    def events(self, search: Search = bfs) -> Iterator[Event]:
        return iter(self.script.events)

    def record(self, limit: int = limits.STEPS) -> Recording:
        recording = Recording(self.size, self.events(), limit)
        recording.passive_entries = np.array(self.script.passive_entries, np.int32)
        return recording

    def estimated_steps(self) -> int:
        return len(self.script.events)

    def warnings(self) -> list[Message]:
        return []

    def story_class(self, usual: type[AnyStory]) -> type[AnyStory]:
        story: type[AnyStory] = _mixed(_WatchedStory, usual)
        return story

    def __reduce__(self) -> tuple[Any, ...]:
        """An export runs in another process, which cannot import a class that was made here."""
        puzzle: Any = self
        values = {field.name: getattr(self, field.name) for field in fields(puzzle)}
        return _build, (type(self).__bases__[1], values, self.script)


class _WatchedStory(Story[Any]):
    """Says what the program did, where the usual story says what a right search must do."""

    def sentence(self, state: State) -> str:
        fields = self.fields(state) | {"queue": self.puzzle.script.queue}
        if state.kind == GRAY:
            return self._found(state, fields)
        if state.kind == ENQUEUE:
            return tr("{v} is put into “{queue}”.", **fields)
        if state.kind == DEQUEUE:
            return tr("{u} is taken from “{queue}”.", **fields)
        if state.kind == EXAMINE and state.colour(state.v) == WHITE:
            return tr("From {u}, the program looks at {v}, which has not been queued yet.", **fields)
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
        return str(self.puzzle.script.verdict)

    def neighbours_caption(self) -> str:
        """They are in the picture's order, which need not be the program's."""
        return tr("of u")

    def ends_well(self, final: State) -> bool:
        return not self.puzzle.script.has_faults

    def answer_path(self, final: State) -> list[Node]:
        return []
