"""A listing whose lines are tagged with the events that they yield."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from visualizer.search.events import BLACK, DEQUEUE, DROP, ENQUEUE, EXAMINE, GRAY, NOBODY, PHASE, POP
from visualizer.search.recording import Recording
from visualizer.search.state import State

from ..listing import CodeListing

# A phase is tagged with its own name. Real code has no line that turns u black: it goes back to its "loop".
SOURCE_TAGS = {GRAY: "source", ENQUEUE: "source-enqueue"}
EVENT_TAGS = {
    DEQUEUE: "dequeue",
    EXAMINE: "examine",
    GRAY: "gray",
    ENQUEUE: "enqueue",
    BLACK: "loop",
    POP: "pop",
    DROP: "drop",
}


def event_tag(state: State, phases: tuple[str, ...]) -> str | None:
    if state.kind == PHASE:
        return phases[state.subject]
    if state.u == NOBODY and state.kind in SOURCE_TAGS:
        return SOURCE_TAGS[state.kind]
    return EVENT_TAGS.get(state.kind)


class EventListing(CodeListing):
    def __init__(
        self, source: str, language: str, events: Mapping[int, str], phases: tuple[str, ...]
    ) -> None:
        super().__init__(source, language)
        self.events = events  # the tag of each line that yields one
        self.phases = phases

    def breakpoint_line(self, line: int) -> int | None:
        """As in a debugger, a line of the loop that yields nothing passes its breakpoint down."""
        if line in self.events:
            return line
        later = (other for other in self.main_loop if other > line and other in self.events)
        return next(later, None) if line in self.main_loop else None

    def matching_line(self, other: CodeListing, line: int) -> int | None:
        tag = other.events.get(line) if isinstance(other, EventListing) else None
        if self.events.get(line) == tag and self.language == other.language:
            return line
        return next((number for number in self.events if self.events[number] == tag), None)

    def runs(self, lines: Collection[int], recording: Recording, first: int, last: int) -> NDArray[np.bool_]:
        kinds, subjects = recording.events(first, last)
        is_source = _is_about_a_source(recording, first, len(kinds))
        wanted = {self.events.get(line) for line in lines}
        hit = np.isin(kinds, [kind for kind, tag in SOURCE_TAGS.items() if tag in wanted]) & is_source
        hit |= np.isin(kinds, [kind for kind, tag in EVENT_TAGS.items() if tag in wanted]) & ~is_source
        for phase, name in enumerate(self.phases):
            if name in wanted:
                hit |= (kinds == PHASE) & (subjects == phase)
        return hit


def _is_about_a_source(recording: Recording, first: int, count: int) -> NDArray[np.bool_]:
    """For each of those steps, whether a source turns gray or is enqueued there."""
    grays = np.concatenate([recording.source_steps(phase) for phase in range(recording.phases)])
    grays = grays[(grays >= first - 1) & (grays < first + count)]
    return np.isin(np.arange(first, first + count), np.concatenate([grays, grays + 1]))
