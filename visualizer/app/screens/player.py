"""Stepping through the search."""

from functools import partial

from visualizer.drawing.box import Box, Point, clamp
from visualizer.drawing.canvas import RIGHT
from visualizer.drawing.page import GUTTER, MARGIN, Page, draw_stage, draw_work
from visualizer.drawing.panels import Places
from visualizer.drawing.panels.code import draw_code
from visualizer.drawing.panels.table import Table
from visualizer.drawing.panels.words import draw_sentence
from visualizer.drawing.scene import Scene
from visualizer.i18n import localize, tr
from visualizer.search.events import ENQUEUE, NOBODY, Node
from visualizer.search.state import State
from visualizer.teaching.pseudocode import lit_lines
from visualizer.ui.controls import Action, Button, Control, Ui
from visualizer.ui.dialog import Prompt, sentence
from visualizer.ui.field import Field
from visualizer.ui.keys import COMMAND
from visualizer.ui.layer import Keys
from visualizer.ui.menu import Menu, Section
from visualizer.ui.redraw_cache import RedrawCache
from visualizer.ui.shell import Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..overlays.texts import pin_note
from ..parts import transport, why_card
from ..parts.header import keyed, split_page
from ..parts.reading import case_buttons, draw_reading
from ..parts.stage import Stage, node_in, node_under_mouse
from .screen import PuzzleScreen

_AWAKE_SECONDS, _FADE_SECONDS = 2.5, 0.5
_SECONDS_A_PICTURE_WHILE_RECORDING = 0.1


def _draw_code(ui: Ui, box: Box, scene: Scene) -> None:
    for number, row in enumerate(draw_code(ui.canvas, box, scene), 1):
        toggle = partial(scene.breakpoints.lines.symmetric_difference_update, [number])
        ui.add(Control(f"line-{number}", row, toggle, tr("Set or clear a breakpoint on this line")))


class Player(PuzzleScreen):
    keeps_pixels = True

    def __init__(self, shell: Shell, navigator: Navigator, opened: OpenPuzzle) -> None:
        super().__init__(shell, navigator, opened)
        self.why = why_card.WhyCard(opened)
        self._transport = transport.Transport(shell, opened.playback, self._describe)
        self._table = Table()
        self._cache = RedrawCache()
        self._places: Places = []
        self._layout: object = None
        self._faded = 0.0
        self._drawn_for: object = None
        self._unseen_work = 0.0

    @property
    def _stage(self) -> Stage:
        return Stage(self.opened.view)

    def keys(self) -> Keys:
        shell, opened = self.shell, self.opened
        keys: Keys = {
            "e": self.navigator.edit,
            "q": self.navigator.quiz,
            "c": self.ask_for_mistake,
            "w": self._ask_node,
            "n": partial(pin_note, shell, opened),
            "ctrl+z": partial(self._travel, opened.undo),
            "ctrl+y": partial(self._travel, opened.redo),
        }
        if self.why.node != NOBODY:
            keys["escape"] = self.why.close
        return self._stage.keys() | self._transport.keys() | keys

    def leave(self) -> None:
        self.navigator.gallery()

    def needs_second_draw(self) -> bool:
        """Another node may have come under the mouse, or the view may have changed its level of detail."""
        return self._drawn_for != (self._hovered(self.shell.ui, self.opened.state()), self.opened.view.far)

    def _travel(self, through_history: Action) -> None:
        through_history()
        self.navigator.play()

    def tick(self, seconds: float) -> bool:
        ui, before = self.shell.ui, self._faded
        asleep = self.shell.preferences.presenting and not (ui.focus or ui.held or self.shell.overlays)
        self._faded = clamp((ui.resting - _AWAKE_SECONDS) / _FADE_SECONDS, 0, 1) if asleep else 0
        has_grown = self._unseen_work >= _SECONDS_A_PICTURE_WHILE_RECORDING
        if has_grown:
            self._unseen_work = 0
        return (
            self.opened.playback.tick(seconds)
            | self._stage.tick(seconds)
            | has_grown
            | (self._faded != before)
        )

    def work(self, seconds: float) -> bool:
        worked = self.opened.work(seconds)
        if worked:
            is_finished = self.opened.recording.finished
            self._unseen_work += _SECONDS_A_PICTURE_WHILE_RECORDING if is_finished else seconds
        return worked

    def _describe(self, step: int) -> str:
        story, pause = self.opened.story(self.shell.theme), self.opened.playback.track.notes.get(step)
        return (
            story.teachers_note(pause.note) if pause else story.sentence(State(self.opened.recording, step))
        )

    def _ask_node(self) -> None:
        story = self.opened.story(self.shell.theme)

        def take(name: str) -> None:
            self.why.node = story.typed_node(name, [story.puzzle.size - 1])

        example = story.puzzle.name(max(self.opened.state().node, 0))
        text = tr("Type the name of a node, such as {name}. A click on a node asks the same.", name=example)
        self.shell.push(Prompt(self.shell, tr("Why?"), text, Field(), take))

    def _select(self, node: Node) -> None:
        if self.shell.ui.double_click and node != NOBODY:
            self.why.start_at(node)
        else:
            self.why.node = NOBODY if node == self.why.node else node

    def _set_goal(self, point: Point) -> None:
        node = self.opened.view.node_at(point, self.opened.state())
        if node != NOBODY and self.opened.story(self.shell.theme).has_goal:
            self.why.toggle_goal(node)

    def _commands(self) -> list[Button]:
        shell, opened = self.shell, self.opened
        return [
            *case_buttons(shell, opened.file, self.navigator.opener.open),
            Button(
                "open", tr("Open"), self.navigator.opener.browse, keyed(tr("Open a puzzle"), f"{COMMAND}+O")
            ),
            Button("edit", tr("Edit"), self.navigator.edit, keyed(tr("Change this puzzle"), "E")),
            Button("quiz", tr("Quiz"), self.navigator.quiz, keyed(tr("Predict each step yourself"), "Q")),
            Button(
                "compare",
                tr("Compare"),
                self.ask_for_mistake,
                keyed(tr("Run a classic mistake beside the right search"), "C"),
            ),
            Button("export", tr("Export"), self._export_menu, tr("Pictures, slides, a worksheet, or save")),
        ]

    def _export_menu(self) -> None:
        from ..overlays.exporting import export_section

        shell = self.shell
        saving = [
            Button("save", tr("Save"), self.saver.save, f"{COMMAND}+S"),
            Button("save-as", tr("Save as…"), self.saver.choose_format),
        ]
        shell.push(
            Menu(shell, "export", lambda: [export_section(shell, self.opened), Section(tr("Puzzle"), saving)])
        )

    def draw(self, ui: Ui) -> None:
        shell, opened = self.shell, self.opened
        if shell.preferences.presenting:
            bar, body = ui.canvas.box.inset(MARGIN, 10).cut_bottom(transport.HEIGHT, 2)
        else:
            header, body = split_page(ui)
            bar, body = body.cut_bottom(
                transport.HEIGHT, 6 if "sentence" not in shell.preferences.hidden_panels else GUTTER
            )
        page = self._divide(body)
        if ui.intact and (page, self._faded) != self._layout:
            ui.clear()
        self._layout = page, self._faded
        if shell.preferences.presenting:
            self._draw_presenting_bar(ui, bar)
        else:
            shows = opened.playback.track, opened.file, opened.unsaved, opened.remarks
            self._cache.draw(ui, "header", header, shows, partial(self._draw_header, ui, header))
            self._transport.draw(ui, bar)
        self._draw_search(ui, page)

    def _gallery_button(self) -> Button:
        return Button("gallery", "", self.navigator.gallery, keyed(tr("Gallery"), "Esc"), "gallery")

    def _draw_header(self, ui: Ui, box: Box) -> None:
        title = self.draw_header(ui, box, self._gallery_button(), self._commands())
        draw_reading(ui, self.shell, title, self.opened, self.navigator.opener.open)

    def _draw_presenting_bar(self, ui: Ui, bar: Box) -> None:
        """The controls, which give way to the title when the mouse rests."""
        shell, canvas, playback = self.shell, ui.canvas, self.opened.playback
        if self._faded == 1:
            canvas.fill(bar, canvas.theme.background)
            count = tr("step {step:,} of {steps:,}", step=playback.step, steps=playback.track.steps)
            taken = canvas.text(count, (bar.right - 4, bar.cy), 18, canvas.theme.muted, align=RIGHT)
            canvas.text(self.opened.title, (bar.x + 4, bar.cy), 21, style="bold", room=bar.w - taken - 30)
            return
        leave = Button("leave", tr("Leave full screen"), shell.preferences.toggle_presenting)
        commands = [
            self._gallery_button()._replace(label=tr("Gallery")),
            *self._commands(),
            *self.common_buttons(),
            leave,
        ]
        items = [
            Button(item.name, item.label if len(item.label) > 1 else item.tip, item.act) for item in commands
        ]
        menu = partial(Menu, shell, "more", lambda: [Section("", items)])
        canvas.fill(bar.cut_right(40)[0], canvas.theme.background)
        self._transport.draw(ui, ui.buttons_at_right(bar, [Button("more", "…", lambda: shell.push(menu()))]))
        if self._faded:
            ui.veil(bar, canvas.theme.background, self._faded)

    def _divide(self, body: Box) -> Page:
        if self.why.node == NOBODY:
            return Page.divide(body, self.shell.preferences.hidden_panels)
        page = Page.divide(body, self.shell.preferences.hidden_panels - {"table"})
        if page.table and page.table.h < why_card.LEAST_HEIGHT:
            return Page.divide(body, self.shell.preferences.hidden_panels - {"table"} | {"code"})
        return page

    def _draw_search(self, ui: Ui, page: Page) -> None:
        canvas, opened, view = ui.canvas, self.opened, self.opened.view
        story, state, track = opened.story(canvas.theme), opened.state(), opened.playback.track
        path = self.why.reason(story, state).path
        scene = Scene(story, state, opened.playback.progress, selected=self.why.node, path=path)
        scene.breakpoints = track.breakpoints
        scene.hover = self._hovered(ui, state)
        self._drawn_for = scene.hover, view.far
        self._draw_stage(ui, page, scene)

        def pick(point: Point) -> None:
            self._select(node_in(self._places, point))

        self._places = []
        if page.queue:
            opening = " ".join(map(sentence, opened.remarks)) or localize(opened.puzzle.note)
            work = partial(draw_work, canvas, page.queue, view, scene, "" if state.step else opening)
            marks = track, state.step, state.is_last, scene.hover, scene.selected
            self._places += self._cache.draw(
                ui, "queue", page.queue, marks if scene.progress == 1 else object(), work
            )
            ui.add(Control("queue-panel", page.queue, drop=pick))
        if page.table and self.why.node != NOBODY:
            self._cache.draw(
                ui, "table", page.table, object(), partial(self.why.draw, ui, page.table, story, state)
            )
        elif page.table:
            shows = track, state.step, state.is_last, scene.hover, self._table.scrolls
            draw = partial(self._table.draw, canvas, page.table, scene)
            self._places += self._cache.draw(ui, "table", page.table, shows, draw)
            ui.add(
                Control("table-panel", page.table, drop=pick, wheel=lambda by: self._table.scroll(-3 * by))
            )
        if page.code:
            lit = track, state.phase, lit_lines(state), set(track.breakpoints.lines)
            self._cache.draw(ui, "code", page.code, lit, partial(_draw_code, ui, page.code, scene))
        if page.sentence:
            line = page.sentence.inset(4, 0)

            def narrate() -> None:
                draw_sentence(canvas, line, story.tag(state), story.sentence(state))

            self._cache.draw(ui, "sentence", line, (track, state.step), narrate)

    def _hovered(self, ui: Ui, state: State) -> Node:
        return NOBODY if self._faded else node_under_mouse(ui, self.opened.view, state, self._places)

    def _draw_stage(self, ui: Ui, page: Page, scene: Scene) -> None:
        view, state = self.opened.view, scene.state
        pause, was_far = self.opened.playback.track.notes.get(state.step), view.far

        def draw_all() -> Scene:
            note = scene.story.teachers_note(pause.note) if pause else ""
            draw_stage(ui.canvas, page.stage, view, scene, note, tools=True)
            stage = self._stage.control(ui, "stage", view, self._click_stage)
            stage.on_right_click = self._set_goal
            tools = [
                Button("why", "?", self._ask_node, keyed(tr("Why?"), "W")),
                Button(
                    "pin", "", partial(pin_note, self.shell, self.opened), keyed(tr("Pin a note"), "N"), "pin"
                ),
            ]
            if self._faded < 0.5:
                self._stage.draw_tools(ui, page.stage, tools)
            return scene

        # What is round the picture stays, unless a node is flying across it.
        is_crossed = state.kind == ENQUEUE and scene.progress < 1
        shows = object() if is_crossed else (pause, view, was_far, view.shows_variant, view.camera.following)
        with_gutter = page.stage._replace(h=page.queue.y - page.stage.y) if page.queue else page.stage
        if self._cache.draw(ui, "stage", with_gutter, shows, draw_all) is not scene:
            view.draw(ui.canvas, view.box, scene)

    def _click_stage(self, point: Point) -> None:
        self._select(self.opened.view.node_at(point, self.opened.state()))
