"""The search of a watched program that is on show, with its picture and its clock."""

from functools import cached_property

from visualizer.checking.watching.chapter import Chapter, Remark
from visualizer.checking.watching.collecting import without_collecting
from visualizer.checking.watching.trace import Place
from visualizer.checking.watching.watched import WatchedRun
from visualizer.drawing.views import AnyView
from visualizer.search.state import State
from visualizer.teaching.watched_comparison import in_step_with

from ..open_puzzle import OpenPuzzle
from .playback import WatchPlayback


class OpenChapter:
    @without_collecting()
    def __init__(self, run: WatchedRun, number: int) -> None:
        """This can take seconds, so the window calls it on a thread."""
        self.chapter = chapter = Chapter(run, number)
        self.opened = OpenPuzzle(chapter.puzzle)
        self.recording = self.opened.recording.finish()
        self.playback = WatchPlayback(chapter, self.recording)
        if chapter.span:
            run.variables.at(int(chapter.by_event.steps[1]))
        if chapter.search:  # the first value indexes its table
            chapter.search.shown_values[0].at(chapter.search.replay.sources[0], 0, 0)

    @cached_property
    def side_by_side(self) -> tuple[AnyView, AnyView]:
        """The views of the right search and of the program's."""
        view, puzzle = self.opened.view, self.opened.puzzle
        views = view.twin(puzzle), view.twin(puzzle)
        for twin in views:
            twin.shows_variant |= bool(twin.variant and twin.variant.compact)
        return views

    @property
    def is_at_end(self) -> bool:
        return self.playback.track.is_end(self.playback.step)

    @property
    def has_event(self) -> bool:
        """Whether this moment is one of the search's events, and not only a line."""
        moment, events = self.playback.step, self.playback.track.timeline.events
        return moment > 0 and bool(events[moment] != events[moment - 1])

    def remark_now(self) -> Remark | None:
        remarks = zip(self.playback.track.landmarks(), self.chapter.remarks, strict=True)
        return next((remark for moment, remark in remarks if moment == self.playback.step), None)

    def place(self) -> Place | None:
        """The line to light. A run that fails ends on the line where it does."""
        error, step = self.chapter.run.error, self.playback.program_step
        if error and error.place and self.chapter.is_last and self.is_at_end:
            return error.place
        return self.chapter.trace.place(step) if step >= 0 else None

    def state(self) -> State:
        return State(self.recording, self.playback.events_done)

    def right_state(self) -> State:
        assert self.chapter.search
        is_over = self.is_at_end and self.chapter.search.run.ran_dry
        return in_step_with(self.state(), self.chapter.right_recording, is_over)
