"""The search of a watched program that is on show, with its picture, its code and its clock."""

from collections.abc import Iterable
from functools import cached_property, partial

import numpy as np

from visualizer.checking.watching.chapter import Chapter, Remark, Timeline
from visualizer.checking.watching.trace import Place
from visualizer.checking.watching.watched import WatchedRun
from visualizer.collecting import without_collecting
from visualizer.drawing.box import Point
from visualizer.drawing.scene import Scene
from visualizer.drawing.views import AnyView
from visualizer.i18n import Message, plural, tr
from visualizer.limits import END
from visualizer.model.program_data import ValueSource
from visualizer.model.puzzle import Pause
from visualizer.search.arrays import Ints
from visualizer.search.events import NOBODY, Node
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching import chapters
from visualizer.teaching.watched_comparison import in_step_with, step_at_same_level
from visualizer.ui.controls import Button
from visualizer.ui.menu import open_menu
from visualizer.ui.shell import Shell

from ..open_puzzle import OpenPuzzle
from ..parts.code_panel import CodePanel
from ..parts.header import keyed
from ..playback import STRIDES, Playback, Track
from ..screens.search import ShownSearch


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
        """Set the stride. Going by line takes a track of its own, on which the same moment stays on show."""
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
        """Go to a step of the program, and change to stepping by line if that step has no event."""
        if step not in self.track.timeline.steps:
            self.stride = "line"
        self.go(self.track.timeline.moment_of_step(step))

    @property
    def program_step(self) -> int:
        return int(self.track.timeline.steps[self.step])

    @property
    def events_done(self) -> int:
        return int(self.track.timeline.events[self.step])


class OpenChapter:
    @without_collecting()
    def __init__(self, shell: Shell, run: WatchedRun, number: int) -> None:
        """Prepare one search of the run for showing.

        This can take seconds, so the window calls it on a thread.
        """
        self._shell = shell
        self._code_panels: dict[int | None, CodePanel] = {}
        self._selected = NOBODY
        self.chapter = chapter = Chapter(run, number)
        self.opened = OpenPuzzle(chapter.puzzle)
        self.recording = self.opened.recording.finish()
        self.playback = WatchPlayback(chapter, self.recording)
        self.reference: OpenChapter | None = None
        if run.reference and chapter.search and number < len(run.reference.searches):
            self.reference = OpenChapter(shell, run.reference, number)
            self.playback.stride = "level"
        if chapter.span:
            run.variables.at(int(chapter.by_event.steps[1]))
        if chapter.search:  # the first value indexes its table
            chapter.search.shown_values[0].at(chapter.search.replay.sources[0], 0, 0)

    @cached_property
    def side_by_side(self) -> tuple[AnyView, AnyView]:
        """The views of the reference, or else of the right search, and of the program."""
        return (self.reference or self).opened.view.compact_twin(), self.opened.view.compact_twin()

    @property
    def is_at_end(self) -> bool:
        return self.playback.track.is_end(self.playback.step)

    def remark_now(self) -> Remark | None:
        remarks = zip(self.playback.track.landmarks(), self.chapter.remarks, strict=True)
        return next((remark for moment, remark in remarks if moment == self.playback.step), None)

    def place(self) -> Place | None:
        """Return the line to light. A run that fails ends on the line where it does."""
        error, step = self.chapter.run.error, self.playback.program_step
        if error and error.place and self.chapter.is_last and self.is_at_end:
            return error.place
        return self.chapter.trace.place(step) if step >= 0 else None

    def state(self) -> State:
        return State(self.recording, self.playback.events_done)

    def other_scene(self) -> Scene:
        """Return the reference at the program's level, or else the right search after as many turns."""
        if self.reference:
            return self._reference_scene(self.reference)
        assert self.chapter.search
        is_over = self.is_at_end and self.chapter.search.run.ran_dry
        state = in_step_with(self.state(), self.chapter.right_recording, is_over)
        return Scene(self.opened.story(self._shell.theme), state)

    def _reference_scene(self, other: "OpenChapter") -> Scene:
        found, timeline = self.chapter.divergence, other.playback.track.timeline
        events = np.array([step_at_same_level(self.state(), other.recording)], np.int32)
        moment = END if self.is_at_end else int(timeline.moments_of_events(events)[0])
        node = NOBODY
        if found and found.reference_step is not None and self.remark_now() is self.chapter.remarks[0]:
            moment, node = timeline.moment_of_step(found.reference_step), found.reference_node
        other.playback.go(moment)
        other.playback.progress = 1
        scene = other._scene()
        scene.faults = []
        if node != NOBODY:
            scene.selected, scene.path = node, scene.state.path_to(node)
        return scene

    def printed(self) -> str:
        step = END if self.is_at_end and self.chapter.is_last else self.playback.program_step
        return self.chapter.run.variables.printed_by(max(step, self.chapter.span.start - 1))

    def words(self, moment: int) -> tuple[str, str]:
        """Return the tag and the sentence: the event's, or else what the line did."""
        track, variables = self.playback.track, self.chapter.run.variables
        step, events = int(track.timeline.steps[moment]), int(track.timeline.events[moment])
        if self.chapter.search and (moment == 0 or track.has_event(moment)):
            story = self.opened.story(self._shell.theme)
            state = State(self.recording, events if moment else 0)
            return story.tag(state), story.sentence(state)
        if step < 0:
            return tr("start"), ""
        place, values = self.chapter.trace.place(step), variables.at(step)
        changes = ", ".join(f"{name} = {values[name]}" for name in variables.changed_at(step))
        source = self.chapter.trace.source_at(place).strip()
        return tr("line {line}", line=place.line), changes or source

    @property
    def code(self) -> CodePanel:
        """The panel of the file whose line is lit."""
        place = self.place()
        file = place.file if place else None
        listing = self.chapter.listing(file)
        listing.shown = listing.code_step(self.playback.program_step, place)
        if file not in self._code_panels:
            self._code_panels[file] = CodePanel(self._shell, own=listing)
        return self._code_panels[file]

    def lane(self, view: AnyView) -> ShownSearch:
        """Return this program at its playback's step, drawn by that view."""
        lane = ShownSearch(view, self._scene(), self.code)
        if not self.chapter.search:
            lane.message = "\n".join(str(remark.text) for remark in self.chapter.remarks)
            return lane
        lane.on_click, lane.on_right_click = partial(self._click, view), partial(self._select, view)
        lane.on_cell = lambda cell: self._go_to_write(cell.node, cell.column)
        if (program := lane.scene.program) and len(program.choices) > 1:
            label, tip = tr("show: {name}", name=program.name), tr("Choose what is written on the nodes")
            lane.choice = Button("show", label, self._values_menu, keyed(tip, "V"), "down")
        return lane

    def _scene(self) -> Scene:
        playback, state, remark = self.playback, self.state(), self.remark_now()
        progress = playback.progress if playback.track.has_event(playback.step) else 1
        scene = Scene(self.opened.story(self._shell.theme), state, progress)
        scene.breakpoints = playback.track.breakpoints
        if scene.program:
            # The program's last line may come well after the search's last event.
            scene.program.is_over = self.is_at_end
            scene.program.step = playback.program_step
            scene.program.step_before = int(playback.track.timeline.steps[max(playback.step - 1, 0)])
        scene.faults = [remark.node] if remark and remark.node != NOBODY else []
        if self._selected != NOBODY:
            scene.selected, scene.path = self._selected, state.path_to(self._selected)
        return scene

    def _select(self, view: AnyView, point: Point) -> None:
        """Show the way by which the program found a node."""
        node = view.node_at(point, self.state())
        self._selected = NOBODY if node == self._selected else node

    def _click(self, view: AnyView, point: Point) -> None:
        self._selected = NOBODY
        if (node := view.node_at(point, self.state())) != NOBODY:
            self._go_to_write(node)

    def _go_to_write(self, node: Node, column: ValueSource | None = None) -> None:
        program = self._scene().program
        step = program.written_at(node, column) if program else None
        if step is None or step not in self.chapter.span:
            self._shell.say(tr("No line of this search has written that cell so far."))
        else:
            self.playback.go_to_program_step(step)

    def _show_values(self, choice: int) -> None:
        self.chapter.script.choice = choice % len(self.chapter.script.search.shown_values)

    def show_next_values(self) -> None:
        self._show_values(self.chapter.script.choice + 1)

    def _values_menu(self) -> None:
        script = self.chapter.script
        items = [
            Button(f"show-{n}", str(each.name), partial(self._show_values, n), on=n == script.choice)
            for n, each in enumerate(script.search.shown_values)
        ]
        open_menu(self._shell, "show", items)
