"""The clock of a watched program. It moves through moments, which are the search's events or every line."""

from collections.abc import Iterable

import numpy as np

from visualizer.checking.watching.chapter import Chapter, Timeline
from visualizer.i18n import Message, plural
from visualizer.model.puzzle import Pause
from visualizer.search.arrays import Ints
from visualizer.search.recording import Recording
from visualizer.teaching import chapters

from ..playback import STRIDES, Playback, Track


class WatchTrack(Track):
    def __init__(
        self, chapter: Chapter, timeline: Timeline, recording: Recording, breakpoints: chapters.Breakpoints
    ) -> None:
        self.chapter = chapter
        self.timeline = timeline
        self.recording = recording
        self.breakpoints = breakpoints

    @property
    def steps(self) -> int:
        return self.timeline.last

    @property
    def notes(self) -> dict[int, Pause]:
        return {}

    def stops(self, stride: str) -> list[Ints]:
        return [self.timeline.moments_of_events(events) for events in super().stops(stride)]

    def marks(self) -> Iterable[tuple[int, str]]:
        for event, label in super().marks():
            if label.startswith("d ="):
                moves = plural(int(label.removeprefix("d =")), "{n:,} move", "{n:,} moves")
                yield int(self.timeline.events.searchsorted(np.int32(event))), str(moves)

    def landmarks(self) -> list[int]:
        return [self.timeline.moment_of_step(remark.step) for remark in self.chapter.remarks]

    def first_halt(self, first: int, last: int) -> int | None:
        halts = [moment for moment in self.landmarks() if first <= moment <= last]
        trace, lines = self.chapter.trace, self.breakpoints.lines
        if lines:
            steps = self.timeline.steps[first - 1 : last + 1].tolist()
            # A line that lies between two events halts at the second.
            hits = (step for step in range(steps[0] + 1, steps[-1] + 1) if trace.place(step).line in lines)
            if (hit := next(hits, None)) is not None:
                halts.append(int(self.timeline.steps.searchsorted(np.int32(hit))))
        return min(halts, default=None)

    def has_event(self, moment: int) -> bool:
        """Whether that moment is one of the search's events, and not only a line."""
        return moment > 0 and bool(self.timeline.events[moment] != self.timeline.events[moment - 1])

    def animation_seconds(self, step: int) -> float:
        return 0.35 if self.has_event(step) else 0.001


class WatchPlayback(Playback):
    track: WatchTrack

    def __init__(self, chapter: Chapter, recording: Recording) -> None:
        self.strides = {"line": Message("Every line")}
        if chapter.search:
            self.strides |= STRIDES | {"step": Message("Every event")}
        self._stride = "step"
        super().__init__(WatchTrack(chapter, chapter.by_event, recording, chapters.Breakpoints()))
        self.stride = "step" if chapter.search else "line"

    @property
    def stride(self) -> str:
        return self._stride

    @stride.setter
    def stride(self, stride: str) -> None:
        """Going by line takes a track of its own, on which the same moment stays on show."""
        changes_track = (stride == "line") != (self._stride == "line")
        self._stride = stride
        if changes_track:
            old, chapter = self.track, self.track.chapter
            step, events = self.program_step, self.events_done
            timeline = chapter.by_line if stride == "line" else chapter.by_event
            self.track = WatchTrack(chapter, timeline, old.recording, old.breakpoints)
            self.go(timeline.nearest(step, events))
            self.progress = 1

    def go_to_program_step(self, step: int) -> None:
        """Change to stepping by line if that step has no event."""
        if step not in self.track.timeline.steps:
            self.stride = "line"
        self.go(self.track.timeline.moment_of_step(step))

    @property
    def program_step(self) -> int:
        return int(self.track.timeline.steps[self.step])

    @property
    def events_done(self) -> int:
        return int(self.track.timeline.events[self.step])
