"""The screen that steps through one search, or through two side by side.

It has all the layout and drawing. The player, Compare and a watched program only say what is on it.
"""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import RIGHT
from visualizer.drawing.page import (
    GUTTER,
    HEADER,
    MARGIN,
    Heading,
    Page,
    PanelSizes,
    choice_box,
    draw_side_heading,
    draw_stage,
    draw_work,
)
from visualizer.drawing.panels import Places
from visualizer.drawing.panels.words import draw_sentence, draw_title
from visualizer.drawing.scene import Scene
from visualizer.drawing.values import TableCell
from visualizer.drawing.views import AnyView
from visualizer.i18n import tr
from visualizer.search.events import ENQUEUE, NOBODY, Node
from visualizer.teaching.story import AnyStory
from visualizer.ui.controls import BUTTON_HEIGHT, AtPoint, Button, Control, Ui
from visualizer.ui.menu import open_menu
from visualizer.ui.shell import Keys, Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..parts import playback_bar
from ..parts.code_panel import CodePanel
from ..parts.header import keyed, split_page
from ..parts.stage import Stage, node_in, node_under_mouse
from ..playback import Playback
from .screen import PuzzleScreen

if TYPE_CHECKING:
    from ..overlays.exporting import ExportMenu

T = TypeVar("T")

_BANNER_HEIGHT = 54
_RACING_SPEED = 60  # steps a second
_AWAKE_SECONDS, _FADE_SECONDS = 2.5, 0.5  # of the controls in full screen, once the mouse rests


@dataclass
class ShownSearch:
    """One search as it is on show at this step."""

    view: AnyView
    scene: Scene
    code: CodePanel | None = None
    heading: Heading | None = None  # whose search it is, where there are two
    remark: str | None = None  # beside the queue; None also leaves out the result
    message: str = ""  # takes the picture's place
    tools: Sequence[Button] = ()  # beside those that zoom
    choice: Button | None = None  # of what is written on the nodes
    on_click: AtPoint | None = None
    on_right_click: AtPoint | None = None
    on_cell: Callable[[TableCell], object] | None = None  # a click in a program's table


class Banner(NamedTuple):
    """A line above the pictures. It is lit while the step that it speaks of is on show."""

    text: str
    is_lit: bool
    button: Button | None = None


class SearchScreen(PuzzleScreen):
    def __init__(self, shell: Shell, navigator: Navigator, opened: OpenPuzzle, playback: Playback) -> None:
        super().__init__(shell, navigator, opened)
        self.playback = playback
        self._playback_bar = playback_bar.PlaybackBar(shell, playback, self._describe, self.go_beyond)
        self._turns = deque(["queue-0", "card", "code", "sentence"])
        self._drawn: list[ShownSearch] = []
        self._places: Places = []  # of the nodes in the panels
        self._layout: object = None
        self._legends: object = None
        self._faded = 0.0  # from 0 to 1

    @abstractmethod
    def views(self) -> Sequence[AnyView]:
        """Return the view of each lane."""

    @abstractmethod
    def lanes(self) -> list[ShownSearch]:
        """Return one lane or two, at the playback's step."""

    @abstractmethod
    def words(self, step: int) -> tuple[str, str]:
        """Return the tag and the sentence of that step."""

    @abstractmethod
    def titles(self) -> tuple[str, str]:
        """Return the title and the subtitle."""

    @abstractmethod
    def commands(self) -> list[Button]:
        """Return the header's buttons, which are a menu in full screen."""

    @abstractmethod
    def draw_card(self, ui: Ui, box: Box, lane: ShownSearch) -> Places:
        """Draw what stands in the table's place. Returns where it shows which nodes."""

    def back_button(self) -> Button:
        return Button("gallery", "", self.navigator.gallery, keyed(tr("Gallery"), "Esc"), "gallery")

    def banner(self) -> Banner | None:
        return None

    def divide(self, body: Box, hidden: set[str], needs: PanelSizes) -> Page:
        return Page.divide(body, hidden, needs, self.shell.ui.zoom)

    def card_shows(self, scene: Scene) -> object:
        """Return a value that changes whenever the card would look different, or None if unknown."""
        return None

    def select(self, node: Node) -> None:
        """Handle a click on a node in the queue or the card."""

    def go_beyond(self, by: int) -> None:
        """Handle a step forward from the end (1), or back from step 0 (-1)."""

    @property
    def story(self) -> AnyStory:
        return self.opened.story(self.shell.theme)

    @property
    def stage(self) -> Stage:
        return Stage(*self.views())

    def keys(self) -> Keys:
        return self.stage.keys() | self._playback_bar.keys() | {"h": self.shell.settings.toggle_picture_only}

    def exports(self, playback: Playback) -> "ExportMenu":
        from ..overlays.exporting import ExportMenu

        return ExportMenu(self.shell, self.opened, playback, self.views()[0].shows_variant)

    def tick(self, seconds: float) -> bool:
        ui, before = self.shell.ui, self._faded
        is_resting = self.shell.settings.presenting and not (ui.focus or ui.held or self.shell.overlays)
        self._faded = clamp((ui.resting - _AWAKE_SECONDS) / _FADE_SECONDS, 0, 1) if is_resting else 0
        return any((self.playback.tick(seconds), self.stage.tick(seconds), self._faded != before))

    def _legend_keys(self) -> object:
        """Return what the legends depend on, which is known only once the pictures have been drawn."""
        return [(view.far, view.is_shaded, [entry.text for entry in view.legend]) for view in self.views()]

    def _hovered(self, lane: ShownSearch) -> Node:
        if self._faded or lane.message:
            return NOBODY
        return node_under_mouse(self.shell.ui, lane.view, lane.scene.state, self._places)

    def _note_at(self, step: int) -> str:
        pause = self.playback.track.notes.get(step)
        return self.story.teachers_note(pause.note) if pause else ""

    def _describe(self, step: int) -> str:
        return self._note_at(step) or self.words(step)[1]

    def click_panel(self, point: Point) -> None:
        self.select(node_in(self._places, point))

    def draw(self, ui: Ui) -> None:
        lanes, banner = self.lanes(), self.banner()
        header, bar, body = self._split(ui)
        page = self._page(body, lanes)
        # A note reaches below the stage, where only the gutter above the queue is cleared with it.
        note_overhangs = not page.queue and self.playback.step in self.playback.track.notes
        layout = page, self._faded, note_overhangs
        if ui.intact and (note_overhangs or layout != self._layout):
            ui.clear()
        self._layout = layout
        if header:
            ui.part("header", header, self.header_shows(), partial(self.draw_top, ui, header))
            self._playback_bar.draw(ui, bar)
        else:
            self._draw_presenting_bar(ui, bar)
        if banner:
            box, stage = page.stage.cut_top(_BANNER_HEIGHT / ui.zoom, GUTTER / ui.zoom)
            _draw_banner(ui, box, banner)
            page = page._replace(stage=stage)
        for lane in lanes:
            lane.scene.hover = self._hovered(lane)
        self._drawn, self._legends, self._places = lanes, self._legend_keys(), []
        self._turns.rotate()
        for index, (stage, queue) in enumerate(page.tracks(len(lanes))):
            self._draw_stage(ui, index, stage, queue)
            if queue:
                self._draw_queue(ui, index, queue)
        self._draw_words(ui, page, lanes[-1])
        # Drawing may have brought another node under the mouse, or changed a view's detail.
        has_other_hover = any(lane.scene.hover != self._hovered(lane) for lane in lanes)
        if has_other_hover or self._legends != self._legend_keys():
            self.shell.invalidate()

    def _split(self, ui: Ui) -> tuple[Box | None, Box, Box]:
        """Return the header, which full screen does without, the bar that plays, and the body."""
        header: Box | None = None
        if self.shell.settings.presenting:
            body = ui.canvas.box.inset(MARGIN / ui.zoom, GUTTER / ui.zoom)
        else:
            header, body = split_page(ui, self.header_height() - HEADER)
        gap = GUTTER if "sentence" in self.shell.settings.hidden_panels else 0
        return header, *body.cut_bottom(playback_bar.HEIGHT / ui.zoom, gap)

    def _page(self, body: Box, lanes: list[ShownSearch]) -> Page:
        hidden = set(self.shell.settings.hidden_panels)
        needs = PanelSizes.of(lanes[0].view, self.story)._replace(tracks=len(lanes))
        if code := lanes[-1].code:
            needs = needs.with_code(code.size(self.story))
        else:
            hidden.add("code")
        return self.divide(body, hidden, needs)

    def header_height(self) -> float:
        return HEADER

    def header_shows(self) -> object:
        """Return a value that changes whenever the header would look different, or None if unknown."""
        return None

    def draw_top(self, ui: Ui, box: Box) -> None:
        draw_title(ui.canvas, self.draw_header(ui, box, self.back_button(), self.commands()), *self.titles())

    def _draw_presenting_bar(self, ui: Ui, box: Box) -> None:
        """Draw the one bar of controls in full screen, which gives way to the title when the mouse rests."""
        canvas, playback = ui.canvas, self.playback
        if self._faded == 1:
            canvas.fill(box, canvas.theme.background)
            count = tr("step {step:,} of {steps:,}", step=playback.step, steps=playback.track.steps)
            taken = canvas.text(count, (box.right - 4, box.cy), 18, canvas.theme.muted, align=RIGHT)
            draw_title(canvas, box.inset(4, 0).cut_right(taken + 22)[1], *self.titles())
            return
        canvas.fill(box.cut_right(40)[0], canvas.theme.background)
        self._playback_bar.draw(ui, ui.buttons_at_right(box, [Button("more", "…", self._open_commands)]))
        if self._faded:
            ui.veil(box, canvas.theme.background, self._faded)

    def _open_commands(self) -> None:
        # A button that shows only an icon or a sign is named by its tooltip.
        items = [
            Button(button.name, button.label if len(button.label) > 1 else button.tip, button.act)
            for button in (self.back_button(), *self.commands(), *self.common_buttons())
        ]
        leave = Button("leave", tr("Leave full screen"), self.shell.settings.toggle_presenting)
        open_menu(self.shell, "more", [*items, leave])

    @property
    def _shows_tools(self) -> bool:
        return self._faded < 0.5

    def _draw_panel(self, name: str, box: Box, shows: object, draw: Callable[[], T]) -> T:
        """Draw a panel of text. In fast play they take turns, since such text cannot be read anyway."""
        is_racing = self.playback.playing and self.playback.speed >= _RACING_SPEED
        return self.shell.ui.part(name, box, shows, draw, may_wait=is_racing and name != self._turns[0])

    def _draw_stage(self, ui: Ui, index: int, box: Box, queue: Box | None) -> None:
        lane, canvas = self._drawn[index], ui.canvas
        view, scene, note = lane.view, lane.scene, self._note_at(self.playback.step)
        if lane.message:
            canvas.card(box, canvas.theme.stage)
            canvas.paragraph(lane.message, box.inset(40, 20), 22, middle=True)
            return
        box = draw_side_heading(canvas, box, lane.heading, scene)

        def draw_all() -> Scene:
            cells = draw_stage(canvas, box, view, scene, note, tools=True, zoom=ui.zoom)
            name = f"stage-{index}" if index else "stage"
            self.stage.control(ui, name, view, lane.on_click).on_right_click = lane.on_right_click
            for cell in cells:
                act = partial(lane.on_cell, cell) if lane.on_cell else None
                ui.add(Control(f"cell-{cell.column.name}-{cell.node}", cell.box, act))
                self._places.append((cell.box, cell.node))
            if lane.choice and (place := choice_box(box, scene)):
                ui.button(place, lane.choice)
            if self._shows_tools and lane is self._drawn[-1]:
                self.stage.draw_tools(ui, box, lane.tools)
            return scene

        # What is round the picture stays, unless a note or a flying node lies across it.
        is_crossed = note or (scene.state.kind == ENQUEUE and scene.progress < 1)
        shows = None if is_crossed else (view, self._legends, view.shows_variant, view.camera.following)
        with_gutter = box._replace(h=queue.y - box.y) if queue else box
        if ui.part(f"stage-{index}", with_gutter, shows, draw_all) is not scene:
            view.draw(canvas, view.box, scene)

    def _draw_queue(self, ui: Ui, index: int, box: Box) -> None:
        lane = self._drawn[index]
        scene, state = lane.scene, lane.scene.state
        draw = partial(draw_work, ui.canvas, box, lane.view, scene, lane.remark)
        at_rest = self.playback.track, state.step, state.is_last, scene.hover, scene.selected
        shows = at_rest if scene.progress == 1 else None
        places = self._draw_panel(f"queue-{index}", box, shows, draw)
        if len(self._drawn) == 1:  # two programs may number their nodes differently
            self._places += places
            ui.add(Control("queue-panel", box, drop=self.click_panel))

    def _draw_words(self, ui: Ui, page: Page, lane: ShownSearch) -> None:
        """Draw the code, the card and the sentence, which are those of the last lane."""
        step = self.playback.step
        if page.code and lane.code:
            draw_code = partial(lane.code.draw, ui, page.code, lane.scene, has_header=self._shows_tools)
            self._draw_panel("code", page.code, lane.code.redraw_key(lane.scene), draw_code)
        if page.table:
            draw_card = partial(self.draw_card, ui, page.table, lane)
            self._places += self._draw_panel("card", page.table, self.card_shows(lane.scene), draw_card)
        if page.sentence:
            line, shows = page.sentence.inset(4, 0), (self.playback.track, step)
            self._draw_panel(
                "sentence", line, shows, lambda: draw_sentence(ui.canvas, line, *self.words(step))
            )


def _draw_banner(ui: Ui, box: Box, banner: Banner) -> None:
    theme, inner = ui.canvas.theme, box.inset(14, 3)
    ui.canvas.rounded(box, 10, theme.soft if banner.is_lit else theme.card, theme.accent, 2)
    if banner.button:
        place, inner = inner.cut_right(ui.button_width(banner.button), 10)
        ui.button(Box.around(place.centre, place.w, BUTTON_HEIGHT), banner.button)
    ui.canvas.paragraph(banner.text, inner, 18, style="bold" if banner.is_lit else "regular", middle=True)
