"""What every writer works from: the recorded search, its words and its pictures."""

import gc
from collections.abc import Iterator, Sequence
from functools import cached_property

from visualizer.drawing.canvas import Canvas
from visualizer.drawing.page import Page, draw_still
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES
from visualizer.drawing.views import AnyView, view_of
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.limits import END
from visualizer.search.events import NOBODY
from visualizer.search.state import State
from visualizer.teaching.chapters import pinned_notes
from visualizer.teaching.story import story_of

from .request import Progress, Request
from .thinning import Selection, select

_SLICE_SECONDS = 0.1
# The shares of the progress at which the recording ends, and the last step has been written.
_RECORDED, _WRITTEN = 0.1, 0.9


class ExportContext:
    def __init__(self, request: Request, on_progress: Progress) -> None:
        self.request = request
        self.puzzle = request.puzzle
        self.theme = THEMES[request.theme or ("print" if request.worksheet else "light")]
        self.story = story_of(self.puzzle, self.theme.words)
        self.notes: list[Message] = []
        self._on_progress = on_progress
        self.recording = self.puzzle.record()
        self._record()
        self.final = self.state(self.recording.steps)
        self._pinned = pinned_notes(self.puzzle, self.recording)

    def _record(self) -> None:
        recording, expected = self.recording, max(self.puzzle.estimated_steps(), 1)
        while not recording.finished:
            self._on_progress(_RECORDED * min(recording.steps / expected, 1))
            recording.advance(_SLICE_SECONDS)
        if recording.cut_short:
            self.notes.append(
                Message("The recording stopped at its limit of {steps:,} steps.", steps=recording.steps)
            )

    @cached_property
    def view(self) -> AnyView:
        view = view_of(self.puzzle)
        view.shows_variant = self.request.shows_variant
        return view

    @cached_property
    def whole_view(self) -> AnyView:
        """One with the whole puzzle in sight and no answer given away: a city as one map, a plain graph."""
        view = self.view.twin(self.puzzle)
        view.shows_variant = bool(view.variant and view.variant.compact)
        return view

    def state(self, step: int) -> State:
        return State(self.recording, step)

    def at_rest(self) -> State:
        """The last step with no node in hand, for a picture of the result."""
        state = self.state(self.recording.steps)
        state.u = state.v = NOBODY
        return state

    def existing(self, step: int) -> int:
        """The step that a request means by that number."""
        last = self.recording.steps
        if step != END and not 0 <= step <= last:
            raise PuzzleError(
                Message("there is no step {step}. Choose one from 0 to {last}.", step=step, last=last)
            )
        return min(step, last)

    def selection(self, most: int) -> Selection:
        """The steps that were asked for, thinned to that many with a note if they are more."""
        first, last = self.request.steps or (0, END)
        first, end = self.existing(first), self.recording.steps
        if end < last < END:
            self.notes.append(Message("The search ends at step {step:,}, and so does the export.", step=end))
        chosen = select(self.recording, first, max(first, min(last, end)), most, self._pinned)
        if chosen.remark:
            self.notes.append(
                Message("{thinned} Export a shorter range to get every step.", thinned=chosen.remark)
            )
        return chosen

    def states(self, steps: Sequence[int]) -> Iterator[State]:
        """Going through these is the bulk of an export, so it moves the progress."""
        stride = 1 + len(steps) // 500
        for index, step in enumerate(steps):
            if index % stride == 0:
                self._on_progress(_RECORDED + (_WRITTEN - _RECORDED) * index / len(steps))
            yield self.state(step)
        self._on_progress(_WRITTEN)

    def release(self) -> None:
        """Let go of all but the notes. A long recording and a PDF's fonts need not be in memory together."""
        for name in vars(self).keys() - {"notes"}:
            delattr(self, name)
        gc.collect()

    def teachers_note(self, state: State) -> str:
        pause = self._pinned.get(state.step)
        return self.story.teachers_note(pause.note) if pause else ""

    def draw(self, canvas: Canvas, state: State, remark: Message | None = None) -> Page:
        scene, note = Scene(self.story, state), self.teachers_note(state)
        return draw_still(canvas, self.view, scene, note=note, remark=str(remark or ""))
