"""The playback clock: which step is on show, and how it moves."""

import math
from collections.abc import Callable, Iterable

from visualizer.drawing.box import clamp
from visualizer.i18n import Message
from visualizer.model.puzzle import Pause, Puzzle
from visualizer.search.arrays import Ints
from visualizer.search.events import DROP, POP
from visualizer.search.recording import Recording
from visualizer.teaching import chapters

STRIDES = {
    "step": Message("Every step"),
    "dequeue": Message("Every dequeue"),
    "level": Message("Every level"),
}
_SINGLE_STEPS = ("step", "line")  # the strides that pass over no step of the track
_MOST_STRIDES_A_FRAME = 30

# Speeds are in steps a second.
_SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, *(first * 10**power for power in range(2, 7) for first in (1, 2, 5)))
_LEAST_TOP_SPEED = 30
_SECONDS_AT_TOP_SPEED = 10  # for the whole search
_LEAST_SPEED_RATIO = 1.2  # between the top speed and the one below it
# By default a search takes about a minute, within these speeds.
_USUAL_SECONDS = 75
_SLOWEST_USUAL, _FASTEST_USUAL = 2, 20_000
_FASTEST_ANIMATED = 10
_FASTEST_THAT_WAITS = 60  # for bubbles to be seen popping or falling

# The seconds that an animation takes.
_STEP_SECONDS = 0.35
_REMOVAL_SECONDS = 0.8
_END_SECONDS = 1.2
_ANIMATED_SHARE = 0.85  # of the time between two steps
_HEAD_START = 0.9  # of a step, so that something happens as soon as Play is pressed


class Track:
    """The steps of one recording, and those at which playing must stop."""

    def __init__(self, puzzle: Puzzle, recording: Recording) -> None:
        self.puzzle = puzzle
        self.recording = recording
        self.breakpoints = chapters.Breakpoints()
        self._estimate = 0 if recording.finished else min(puzzle.estimated_steps(), recording.limit)
        self._notes = recording.steps, chapters.pinned_notes(puzzle, recording)

    @property
    def steps(self) -> int:
        return self.recording.steps

    @property
    def finished(self) -> bool:
        return self.recording.finished

    @property
    def length(self) -> int:
        """The number of steps, which is a guess until they are all recorded."""
        return self.steps if self.finished else max(self._estimate, self.steps + 1)

    def is_end(self, step: int) -> bool:
        return self.finished and step == self.steps

    def share(self, step: int) -> float:
        """Return how far along the timeline that step is, from 0 to 1."""
        return step / max(self.length, 1)

    def step_at(self, share: float) -> int:
        return round(share * self.length)

    def stops(self, stride: str) -> list[Ints]:
        if stride == "dequeue":
            return chapters.dequeues(self.recording)
        return chapters.chapters(self.recording)

    @property
    def notes(self) -> dict[int, Pause]:
        if self._notes[0] != self.recording.steps:
            self._notes = self.recording.steps, chapters.pinned_notes(self.puzzle, self.recording)
        return self._notes[1]

    def marks(self) -> Iterable[tuple[int, str]]:
        """Return the steps to label on the timeline."""
        return chapters.timeline_marks(self.recording)

    def landmarks(self) -> list[int]:
        """Return the steps at which playing always pauses."""
        return list(self.notes)

    def first_halt(self, first: int, last: int) -> int | None:
        halts = [step for step in self.landmarks() if first <= step <= last]
        hit = self.breakpoints.first_hit(self.recording, first, last)
        return min([*halts, hit] if hit else halts, default=None)

    def animation_seconds(self, step: int) -> float:
        if step <= self.recording.steps and self.recording.event(step)[0] in (POP, DROP):
            return _REMOVAL_SECONDS
        return _END_SECONDS if self.is_end(step) else _STEP_SECONDS


class Playback:
    strides = STRIDES

    def __init__(self, track: Track) -> None:
        self.track = track
        self.playing = False
        self.stride = "step"
        self.progress = 1.0
        self.speed = self._nearest(clamp(track.length / _USUAL_SECONDS, _SLOWEST_USUAL, _FASTEST_USUAL))
        self._wanted = 0  # it may lie beyond what has been recorded so far
        self._owed = 0.0  # the part of a step that time has run ahead
        self._animation = _STEP_SECONDS

    @property
    def step(self) -> int:
        return min(self._wanted, self.track.steps)

    @property
    def speeds(self) -> list[float]:
        """The speeds on offer, from one step in two seconds to the whole search in ten."""
        fastest = max(_LEAST_TOP_SPEED, math.ceil(self.track.length / _SECONDS_AT_TOP_SPEED))
        return [*(speed for speed in _SPEEDS if speed < fastest / _LEAST_SPEED_RATIO), fastest]

    def _nearest(self, speed: float) -> float:
        return min(self.speeds, key=lambda choice: max(choice / speed, speed / choice))

    def faster(self) -> None:
        self.speed = min((speed for speed in self.speeds if speed > self.speed), default=self.speed)

    def slower(self) -> None:
        self.speed = max((speed for speed in self.speeds if speed < self.speed), default=self.speed)

    def pause(self) -> None:
        self.playing = False

    def go(self, step: int) -> None:
        self.playing = False
        self._show(max(0, step))

    def _show(self, step: int) -> None:
        before, self._wanted = self.step, step
        if self.step == before:
            return
        self._animation = self.track.animation_seconds(self.step)
        is_end = self.track.is_end(self.step)
        hurried = self.playing and self.speed > _FASTEST_ANIMATED
        is_animated = is_end or (self.step == before + 1 and not hurried)
        self.progress = 0.0 if is_animated else 1.0
        if self.playing and self._animation < _REMOVAL_SECONDS:
            self._animation = min(self._animation, _ANIMATED_SHARE / self.speed)

    def _after(self, stride: str) -> Callable[[int], int]:
        if stride in _SINGLE_STEPS:
            return lambda step: step + 1
        stops = self.track.stops(stride)
        return lambda step: chapters.after(stops, step, self.track.steps)

    def forward(self, stride: str = "") -> None:
        """Step forward.

        It stops at a pinned note on the way, unless `stride` is given.
        """
        target = self._after(stride or self.stride)(self.step)
        notes = [] if stride else [step for step in self.track.landmarks() if step > self.step]
        self.go(min([target, *notes]))

    def back(self, stride: str = "") -> None:
        notes = [] if stride else [step for step in self.track.landmarks() if step < self.step]
        stride = stride or self.stride
        is_single = stride in _SINGLE_STEPS
        target = self.step - 1 if is_single else chapters.before(self.track.stops(stride), self.step)
        self.go(max([target, *notes]))

    def toggle(self) -> None:
        at_end = self.track.is_end(self.step)
        self.playing = not self.playing
        self._owed = _HEAD_START
        self._wanted = 0 if self.playing and at_end else self.step

    def tick(self, seconds: float) -> bool:
        changed = self.progress < 1
        self.progress = min(1, self.progress + seconds / self._animation)
        shows_removal = self.progress < 1 and self._animation >= _REMOVAL_SECONDS
        if not self.playing or (shows_removal and self.speed <= _FASTEST_THAT_WAITS):
            return changed
        due, self._owed = divmod(self._owed + seconds * self.speed, 1)
        if not due:
            return changed
        target = min(self._ahead(int(due)), self.track.steps)
        halt = self.track.first_halt(self.step + 1, target) if target > self.step else None
        self._show(halt or target)
        self.playing = not halt and not self.track.is_end(target)
        return True

    def _ahead(self, strides: int) -> int:
        if self.stride in _SINGLE_STEPS:
            return self.step + strides
        step, after = self.step, self._after(self.stride)
        for _ in range(min(strides, _MOST_STRIDES_A_FRAME)):
            step = after(step)
        return step
