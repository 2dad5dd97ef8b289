"""The context that every export's writer works from: the chosen steps, their words and their pictures."""

import gc
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.page import (
    DrawnSearch,
    Page,
    PanelSizes,
    draw_heading,
    draw_side_heading,
    draw_stage,
    draw_still,
    draw_verdict,
    draw_work,
    tracks_of,
)
from visualizer.drawing.panels.code import draw_code, wanted_size
from visualizer.drawing.panels.words import draw_sentence
from visualizer.drawing.pixel_canvas import PixelCanvas
from visualizer.drawing.scene import Scene
from visualizer.drawing.theme import THEMES, Theme
from visualizer.drawing.views import AnyView, view_of
from visualizer.errors import PuzzleError
from visualizer.i18n import Message
from visualizer.limits import END
from visualizer.search.arrays import Ints
from visualizer.search.events import BLACK, NOBODY
from visualizer.search.recording import Recording
from visualizer.search.state import State
from visualizer.teaching.chapters import chapters, dequeues, milestones, pinned_notes
from visualizer.teaching.comparison import ComparisonStory, Verdict
from visualizer.teaching.contrast import comparison_of
from visualizer.teaching.listing import CodeListing
from visualizer.teaching.pseudocode import listing_for
from visualizer.teaching.story import story_of

from .request import ExportRequest, Progress

_SLICE_SECONDS = 0.1
# The shares of the progress at which the recording ends, and the last step has been written.
_RECORDED, _WRITTEN = 0.1, 0.9
_MOST_PROGRESS_REPORTS = 500
_ALL_PANELS = frozenset({"code", "table", "queue", "sentence"})


class Selection(NamedTuple):
    """The steps to export. A search that has too many is thinned."""

    steps: Sequence[int]
    remark: Message | None = None  # says how they were thinned, if they were


def select(
    recording: Recording, first: int, last: int, most: int, pinned: Iterable[int] = (), every: str = "step"
) -> Selection:
    """Select at most `most` steps: all, or the dequeues, or the levels, or evenly spaced levels.

    It begins with what `every` names. Both ends, the phases, the pop and the drop always stay,
    and so do the first of the pinned steps.
    """
    if every == "step" and last - first < most:
        return Selection(range(first, last + 1))

    def within(stops: Iterable[Ints]) -> list[Ints]:
        ends = np.array([first, last + 1], np.int32)
        return [steps[slice(*steps.searchsorted(ends))] for steps in stops]

    (noted,) = within([np.array(sorted(pinned), np.int32)])
    always = np.concatenate([[first, last], noted[: most // 2], *within([milestones(recording)])])
    room = most - len(always)
    turns = within(dequeues(recording))
    if every != "level" and sum(map(len, turns)) <= room:
        kept, stops = "dequeue", np.concatenate(turns)
    else:
        levels = np.sort(np.concatenate(within(chapters(recording))))
        stride = max(1, math.ceil(len(levels) / room))
        kept, stops = "level" if stride == 1 else "some levels", levels[::stride]
    steps = np.union1d(always, stops).tolist()
    if kept == every:
        return Selection(steps)
    # Step 0 is no event, and the pictures' own count leaves it out too.
    uncounted = 1 if first == 0 else 0
    counts = {"kept": len(steps) - uncounted, "total": last - first + 1 - uncounted}
    if kept == "dequeue":
        return Selection(steps, Message("Thinned to dequeues: {kept:,} of {total:,} steps.", **counts))
    if kept == "level":
        return Selection(steps, Message("Thinned to levels: {kept:,} of {total:,} steps.", **counts))
    return Selection(
        steps, Message("Thinned to one level in {n:,}: {kept:,} of {total:,} steps.", n=stride, **counts)
    )


def smallest_stage(track: DrawnSearch, theme: Theme, widths: Sequence[int], least_radius: float) -> Point:
    """Return the size of the narrowest stage that shows every node with its label, or else the widest."""
    for width in widths:
        size = width, round(width / clamp(track.view.aspect * 0.9, 1, 2))
        canvas = PixelCanvas.blank(size, theme, 1)
        track.view.draw(canvas, canvas.box, track.scene)
        if shows_labels(track.view, least_radius):
            break
    return size


def shows_labels(view: AnyView, least_radius: float) -> bool:
    """Whether the view's last picture held the whole puzzle, with nodes of at least that radius."""
    return view.camera.shows_everything and view.radius >= least_radius and not view.far


class ExportContext:
    result_height = 104  # of the words on the last slide

    def __init__(self, request: ExportRequest, on_progress: Progress) -> None:
        self.request = request
        self.puzzle = request.puzzle
        self.theme = THEMES[request.theme or ("print" if request.worksheet else "light")]
        self.hidden = _ALL_PANELS if request.figure else request.hidden
        if request.listing:  # the table would hold the search's d, and not the program's
            self.hidden |= {"table"}
        self.story = story_of(self.puzzle, self.theme.words)
        self.notes: list[Message] = []
        self.on_progress = on_progress
        self.recording = self._record()
        self.final = State.final(self.recording)
        self._pinned = pinned_notes(self.puzzle, self.recording)

    def _record(self) -> Recording:
        recording, expected = self.puzzle.record(), max(self.puzzle.estimated_steps(), 1)
        while not recording.finished:
            self.on_progress(_RECORDED * min(recording.steps / expected, 1))
            recording.advance(_SLICE_SECONDS)
        if recording.failure:
            self.notes.append(Message("Stopped: {reason}", reason=str(recording.failure)))
        elif recording.cut_short:
            self.notes.append(
                Message("The recording stopped at its limit of {steps:,} steps.", steps=recording.steps)
            )
        return recording

    def release(self) -> None:
        """Let go of all but the notes. A long recording and a PDF's fonts need not be in memory together."""
        for name in vars(self).keys() - {"notes"}:
            delattr(self, name)
        gc.collect()

    # Steps

    @property
    def last_step(self) -> int:
        return self.recording.steps

    @property
    def landmarks(self) -> Collection[int]:
        """The steps to keep in a thinned export, and to pause at."""
        return self._pinned

    def searches(self) -> list[tuple[str, Recording]]:
        """Return each search that is shown, with its name."""
        return [("", self.recording)]

    def narrated_search(self, step: int) -> Recording:
        """Return the search that this step's sentence is about."""
        return self.recording

    def state(self, step: int) -> State:
        return State(self.recording, min(step, self.recording.steps))

    def result_state(self) -> State:
        """Return the last step, for a picture of the result. u is marked only if the search stopped there
        early.
        """
        state = State.final(self.recording)
        if state.kind == BLACK:
            state.u = NOBODY
        return state

    def chosen_step(self) -> int:
        """Return the step of an export that shows only one."""
        return self._existing(END if self.request.step is None else self.request.step)

    def _existing(self, step: int) -> int:
        if step != END and not 0 <= step <= self.last_step:
            raise PuzzleError(
                Message(
                    "there is no step {step}. Choose one from 0 to {last}.", step=step, last=self.last_step
                )
            )
        return min(step, self.last_step)

    def chosen_range(self) -> tuple[int, int]:
        """Return the first and the last step of an export that shows several."""
        first, last = self.request.steps or (0, END)
        first, end = self._existing(first), self.last_step
        if end < last < END:
            self.notes.append(Message("The search ends at step {step:,}, and so does the export.", step=end))
        return first, max(first, min(last, end))

    def selection(self, most: int) -> Selection:
        """Return the steps that were asked for, thinned to that many with a note if they are more."""
        chosen = self._select(*self.chosen_range(), most)
        if chosen.remark:
            self.notes.append(
                Message("{thinned} Export a shorter range to get every step.", thinned=chosen.remark)
            )
        return chosen

    def _select(self, first: int, last: int, most: int) -> Selection:
        return select(self.recording, first, last, most, self.landmarks, self.request.every)

    def progress_through(self, steps: Sequence[int]) -> Iterator[int]:
        """Yield the steps and report progress, since going through them is the bulk of an export."""
        stride = 1 + len(steps) // _MOST_PROGRESS_REPORTS
        for index, step in enumerate(steps):
            if index % stride == 0:
                self.on_progress(_RECORDED + (_WRITTEN - _RECORDED) * index / len(steps))
            yield step
        self.on_progress(_WRITTEN)

    # Words

    @property
    def subtitle(self) -> str:
        return str(self.puzzle.summary())

    def tag(self, step: int) -> str:
        return self.story.tag(self.state(step))

    def sentence(self, step: int) -> str:
        return self.story.sentence(self.state(step))

    def teachers_note(self, step: int) -> str:
        pause = self._pinned.get(step)
        return self.story.teachers_note(pause.note) if pause else ""

    def result(self) -> str:
        return self.story.verdict(self.final)

    def verdict(self, step: int) -> Verdict | None:
        """Return how the two searches of a comparison stand at that step."""
        return None

    # Pictures

    @cached_property
    def view(self) -> AnyView:
        view = view_of(self.puzzle)
        view.shows_variant = self.request.shows_variant
        return view

    @cached_property
    def whole_view(self) -> AnyView:
        """A view with the whole puzzle in sight and no answer given away: a city as one map, a
        plain graph.
        """
        view = self.view.twin(self.puzzle)
        view.shows_variant = bool(view.variant and view.variant.compact)
        return view

    @cached_property
    def listing(self) -> CodeListing:
        mistake = self.request.compared.mistake if self.request.compared else None
        return self.request.listing or listing_for(self.story, self.request.code, mistake)

    def scene(self, state: State) -> Scene:
        return Scene(self.story, state, listing=self.listing)

    def drawn_searches(self, step: int) -> list[DrawnSearch]:
        """Return each search that is shown, at that step."""
        return [DrawnSearch(self.view, self.scene(self.state(step)))]

    def draw_page(self, canvas: Canvas, step: int, remark: Message | None = None) -> None:
        """Draw a step as the window shows it, without the controls."""
        scene, note = self.scene(self.state(step)), self.teachers_note(step)
        draw_still(canvas, self.view, scene, note, str(remark or ""), self.hidden)

    def draw_result(self, canvas: Canvas, box: Box) -> None:
        view = self.view if self.request.shows_variant else self.whole_view
        draw_stage(canvas, box, view, self.scene(self.result_state()))


class ComparisonContext(ExportContext):
    """The context for an export of another search beside the right one."""

    result_height = 190

    def __init__(self, request: ExportRequest, on_progress: Progress) -> None:
        super().__init__(request, on_progress)
        assert request.compared
        self.comparison = comparison_of(self.puzzle, self.recording, request.compared)
        self.comparison.advance(_SLICE_SECONDS)
        while not self.comparison.finished:
            on_progress(_RECORDED)
            self.comparison.advance(_SLICE_SECONDS)
        if not request.compared.events:  # a program that gave only its answer
            self.hidden |= {"code"}
        self.words = ComparisonStory(self.comparison, self.story)

    @property
    def last_step(self) -> int:
        return self.comparison.steps

    @property
    def landmarks(self) -> Collection[int]:
        return set(filter(None, (self.comparison.first_difference, self.comparison.verdict_step)))

    def searches(self) -> list[tuple[str, Recording]]:
        return list(
            zip(self.comparison.headings, (self.comparison.right, self.comparison.wrong), strict=True)
        )

    def narrated_search(self, step: int) -> Recording:
        return self.comparison.narrated(step).recording

    def _select(self, first: int, last: int, most: int) -> Selection:
        """Select the steps.

        The longer search sets the steps, unless it runs on and on and the right one is in range.
        """
        right, every = self.recording, self.request.every
        if not self.comparison.runs_on or first >= right.steps or last - first < most:
            return select(self.comparison.longer, first, last, most, self.landmarks, every)
        steps, remark = select(right, first, min(last, right.steps), most - 1, self.landmarks, every)
        if last <= right.steps:
            return Selection(steps, remark)
        skipped = Message(
            "After step {step:,} the other search runs on, and only its last step is shown.", step=right.steps
        )
        return Selection(
            [*steps, last], Message("{one} {other}", one=remark, other=skipped) if remark else skipped
        )

    @property
    def subtitle(self) -> str:
        return str(self.words.run.title)

    def tag(self, step: int) -> str:
        return self.words.tag(step)

    def sentence(self, step: int) -> str:
        return self.words.sentence(step)

    def teachers_note(self, step: int) -> str:
        return ""

    def result(self) -> str:
        return "\n".join(self.words.verdict(self.last_step).lines)

    def verdict(self, step: int) -> Verdict:
        return self.words.verdict(step)

    def drawn_searches(self, step: int) -> list[DrawnSearch]:
        return tracks_of(self.words, self._views, self.theme, step)

    @cached_property
    def _views(self) -> list[AnyView]:
        return [self.view.compact_twin() for _ in range(2)]

    def draw_page(self, canvas: Canvas, step: int, remark: Message | None = None) -> None:
        subtitle = f"{self.subtitle} · {remark}" if remark else self.subtitle
        body = draw_heading(canvas, self.story.title(), subtitle, step, self.last_step)
        page = Page.divide(
            body, self.hidden, PanelSizes().with_verdict().with_code(wanted_size(self.listing))
        )
        tracks = self.drawn_searches(step)
        _draw_sides(canvas, page, tracks)
        if page.code:
            draw_code(canvas, page.code, replace(tracks[1].scene, explained=False, listing=self.listing))
        if page.table:
            draw_verdict(canvas, page.table, self.verdict(step))
        if page.sentence:
            draw_sentence(canvas, page.sentence.inset(4, 0), self.tag(step), self.sentence(step))

    def draw_result(self, canvas: Canvas, box: Box) -> None:
        _draw_sides(canvas, Page(box, None, None, None, None), self.drawn_searches(self.last_step))


def _draw_sides(canvas: Canvas, page: Page, tracks: list[DrawnSearch]) -> None:
    for (stage, queue), (view, scene, heading) in zip(page.tracks(2), tracks, strict=True):
        draw_stage(canvas, draw_side_heading(canvas, stage, heading, scene), view, scene)
        if queue:
            draw_work(canvas, queue, view, scene)
