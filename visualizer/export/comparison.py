"""The export of another search beside the right one."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from visualizer.drawing.box import Box
from visualizer.drawing.canvas import Canvas
from visualizer.drawing.comparison import DrawnSearch, draw_side_heading, draw_verdict, tracks_of
from visualizer.drawing.page import Page, PanelSizes, draw_heading, draw_stage, draw_work
from visualizer.drawing.panels.code import draw_code, wanted_size
from visualizer.drawing.panels.words import draw_sentence
from visualizer.drawing.views import AnyView
from visualizer.i18n import Message
from visualizer.search.recording import Recording
from visualizer.teaching.comparison import ComparisonStory, Verdict
from visualizer.teaching.contrast import comparison_of

from .context import RECORDED, SLICE_SECONDS, ExportContext
from .request import ExportRequest, Progress
from .thinning import Selection, select


class ComparisonContext(ExportContext):
    result_height = 190

    def __init__(self, request: ExportRequest, on_progress: Progress) -> None:
        super().__init__(request, on_progress)
        assert request.compared
        self.comparison = comparison_of(self.puzzle, self.recording, request.compared)
        self.comparison.advance(SLICE_SECONDS)
        while not self.comparison.finished:
            on_progress(RECORDED)
            self.comparison.advance(SLICE_SECONDS)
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

    def tracks(self, step: int) -> list[DrawnSearch]:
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
        tracks = self.tracks(step)
        _draw_sides(canvas, page, tracks)
        if page.code:
            draw_code(canvas, page.code, replace(tracks[1].scene, explained=False, listing=self.listing))
        if page.table:
            draw_verdict(canvas, page.table, self.verdict(step))
        if page.sentence:
            draw_sentence(canvas, page.sentence.inset(4, 0), self.tag(step), self.sentence(step))

    def draw_result(self, canvas: Canvas, box: Box) -> None:
        _draw_sides(canvas, Page(box, None, None, None, None), self.tracks(self.last_step))


def _draw_sides(canvas: Canvas, page: Page, tracks: list[DrawnSearch]) -> None:
    for (stage, queue), (view, scene, heading) in zip(page.tracks(2), tracks, strict=True):
        draw_stage(canvas, draw_side_heading(canvas, stage, heading, scene), view, scene)
        if queue:
            draw_work(canvas, queue, view, scene)
