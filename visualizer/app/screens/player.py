"""Stepping through the search."""

from collections import deque
from functools import partial

from visualizer.drawing.box import Box, Point
from visualizer.drawing.page import GUTTER, HEADER, Needs, Page, draw_stage, draw_work
from visualizer.drawing.panels import Places
from visualizer.drawing.panels.words import draw_sentence
from visualizer.drawing.scene import Scene
from visualizer.i18n import localize, tr
from visualizer.search.events import ENQUEUE, NOBODY, Node
from visualizer.search.state import State
from visualizer.ui.controls import Action, Button, Control, Ui
from visualizer.ui.dialog import Prompt, sentence
from visualizer.ui.field import Field
from visualizer.ui.keys import COMMAND
from visualizer.ui.layer import Keys
from visualizer.ui.menu import Menu, Section
from visualizer.ui.redraw_cache import RedrawCache, always_changed
from visualizer.ui.shell import Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..overlays.texts import pin_note
from ..parts import transport, why_card
from ..parts.code_panel import CodePanel
from ..parts.header import keyed, split_page
from ..parts.presenting import PresentingBar, split_full_screen
from ..parts.reading import NOTE_HEIGHT, ReadingControls
from ..parts.stage import Stage, node_in, node_under_mouse
from ..parts.table_panel import TablePanel
from .screen import PuzzleScreen

_RACING_SPEED = 60  # steps a second
_ROWS_FOR_WHY = 12  # of the table, whose room the card takes
_SECONDS_A_PICTURE_WHILE_RECORDING = 0.1


class Player(PuzzleScreen):
    keeps_pixels = True

    def __init__(self, shell: Shell, navigator: Navigator, opened: OpenPuzzle) -> None:
        super().__init__(shell, navigator, opened)
        self.why = why_card.WhyCard(opened)
        self._transport = transport.Transport(
            shell, opened.playback, self._describe, navigator.opener.go_through_lesson
        )
        self._presenting_bar = PresentingBar(shell, self._transport, self._all_commands)
        self.code = CodePanel(shell)
        self._reading = ReadingControls(shell, navigator, opened)
        self._table = TablePanel(shell, self._click_panel)
        self._cache = RedrawCache()
        self._panels = deque(["queue", "table", "code", "sentence"])
        self._places: Places = []
        self._layout: object = None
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
            "h": shell.preferences.toggle_picture_only,
            "w": self._ask_node,
            "n": partial(pin_note, shell, opened),
            "ctrl+z": partial(self._travel, opened.undo),
            "ctrl+y": partial(self._travel, opened.redo),
        }
        if self.why.is_open:
            keys["escape"] = self.why.close
        code_keys = self.code.keys(opened.story(shell.theme))
        return (
            self._stage.keys() | self._transport.keys() | code_keys | self._table.keys(opened.puzzle) | keys
        )

    def leave(self) -> None:
        self.navigator.gallery()

    def needs_second_draw(self) -> bool:
        """Another node may have come under the mouse, or the view may have changed its level of detail."""
        return self._drawn_for != (self._hovered(self.shell.ui, self.opened.state()), self._legend_key())

    def _legend_key(self) -> object:
        """What the legend depends on, which is known only once the picture has been drawn."""
        view = self.opened.view
        return view.far, view.is_shaded, [entry.text for entry in view.legend]

    def _travel(self, through_history: Action) -> None:
        through_history()
        self.navigator.play()

    def tick(self, seconds: float) -> bool:
        has_grown = self._unseen_work >= _SECONDS_A_PICTURE_WHILE_RECORDING
        if has_grown:
            self._unseen_work = 0
        changes = self.playback.tick(seconds), self._stage.tick(seconds), self._presenting_bar.tick()
        return has_grown or any(changes)

    def work(self, seconds: float) -> bool:
        worked = self.opened.work(seconds)
        if worked:
            is_finished = self.opened.recording.finished
            self._unseen_work += _SECONDS_A_PICTURE_WHILE_RECORDING if is_finished else seconds
        return worked

    def _describe(self, step: int) -> str:
        story = self.opened.story(self.shell.theme)
        if pause := self.playback.track.notes.get(step):
            return story.teachers_note(pause.note)
        return story.sentence(State(self.opened.recording, step))

    def _ask_node(self) -> None:
        story = self.opened.story(self.shell.theme)

        def take(name: str) -> None:
            if edge := story.typed_edge(name):
                self.why.ask_about(edge=edge)
            else:
                self.why.ask_about(story.typed_node(name, [story.puzzle.size - 1]))

        example = story.puzzle.name(max(self.opened.state().node, 0))
        text = tr("Type the name of a node, such as {name}. A click on a node asks the same.", name=example)
        if story.explains_edges:
            text += "\n" + tr("For an edge, type both of its ends, or click it.")
        self.shell.push(Prompt(self.shell, tr("Why?"), text, Field(), take))

    def _select(self, node: Node) -> None:
        may_start = node != NOBODY and self.opened.story(self.shell.theme).offers_start
        if self.shell.ui.double_click and may_start:
            self.why.start_at(node)
        else:
            self.why.ask_about(NOBODY if node == self.why.node else node)

    def _set_goal(self, point: Point) -> None:
        node = self.opened.view.node_at(point, self.opened.state())
        if node != NOBODY and self.opened.story(self.shell.theme).offers_goal:
            self.why.toggle_goal(node)

    def _gallery_button(self) -> Button:
        return Button("gallery", "", self.navigator.gallery, keyed(tr("Gallery"), "Esc"), "gallery")

    def _commands(self) -> list[Button]:
        navigator, opener = self.navigator, self.navigator.opener
        edit = Button("edit", tr("Edit"), navigator.edit, keyed(tr("Change this puzzle"), "E"))
        compare_tip = keyed(tr("Run a classic mistake beside the right search"), "C")
        return [
            *self._reading.case_buttons(),
            Button("open", tr("Open"), opener.browse, keyed(tr("Open a puzzle"), f"{COMMAND}+O")),
            *([edit] if self.opened.puzzle.is_editable else []),
            Button("quiz", tr("Quiz"), navigator.quiz, keyed(tr("Predict each step yourself"), "Q")),
            Button("compare", tr("Compare"), self.ask_for_mistake, compare_tip),
            Button("export", tr("Export"), self._export_menu, tr("Pictures, slides, a worksheet, or save")),
        ]

    def _all_commands(self) -> list[Button]:
        return [
            self._gallery_button(),
            self._reading.menu_button(),
            *self._commands(),
            *self.common_buttons(),
        ]

    def _export_menu(self) -> None:
        from visualizer.formats.writing import SAVE_FORMATS

        from ..overlays.exporting import ExportMenu

        saving = [
            Button("save", tr("Save"), self.saver.save, f"{COMMAND}+S"),
            Button("save-as", tr("Save as…"), self.saver.choose_format),
        ]
        exports = ExportMenu(self.shell, self.opened, self.playback, self.opened.view.shows_variant)
        homework = Button("homework", tr("Sheets for a class…"), self.ask_for_homework, ".pdf")
        on_paper = Section(tr("Homework"), [exports.worksheet_item(), homework])
        sections = [*exports.sections(), on_paper]
        if SAVE_FORMATS["toml"].suits(self.opened.puzzle):
            sections.append(Section(tr("Puzzle"), saving))
        Menu(self.shell, "export", lambda: sections).open()

    def draw(self, ui: Ui) -> None:
        opened, preferences = self.opened, self.shell.preferences
        if preferences.presenting:
            bar, body = split_full_screen(ui)
        else:
            header, body = split_page(ui, NOTE_HEIGHT if opened.shows_notes else 0)
            gap = GUTTER if "sentence" in preferences.hidden_panels else 0
            bar, body = body.cut_bottom(transport.HEIGHT / ui.zoom, gap)
        page = self._divide(body)
        layout = page, self._presenting_bar.faded
        if ui.intact and layout != self._layout:
            ui.clear()
        self._layout = layout
        if preferences.presenting:
            self._presenting_bar.draw(ui, bar, opened.title)
        else:
            shows = self.playback.track, opened.file, opened.unsaved, opened.remarks, opened.notes
            self._cache.draw(ui, "header", header, shows, partial(self._draw_header, ui, header))
            self._transport.draw(ui, bar)
        self._draw_search(ui, page)

    def _draw_header(self, ui: Ui, box: Box) -> None:
        box, below = box.cut_top(HEADER / ui.zoom)
        if self.opened.shows_notes:
            self._reading.draw_notes(ui, below.moved(0, -3))
        title = self.draw_header(ui, box, self._gallery_button(), self._commands())
        self._reading.draw_title(ui, title)

    def _divide(self, body: Box) -> Page:
        """The card that explains a node takes the table's place, and the code's too if it must."""
        hidden = self.shell.preferences.hidden_panels
        story = self.opened.story(self.shell.theme)
        needs = Needs.of(self.opened.view, story).with_code(self.code.size(story))
        if not self.why.is_open:
            if self.code.is_widened and "code" not in hidden:
                hidden = hidden | {"table"}
            return Page.divide(body, hidden, needs, self.shell.ui.zoom)
        hidden = hidden - {"table"}
        needs = needs._replace(table_rows=_ROWS_FOR_WHY)
        page = Page.divide(body, hidden, needs, self.shell.ui.zoom)
        if page.table and page.table.h < why_card.LEAST_HEIGHT:
            return Page.divide(body, hidden | {"code"}, needs, self.shell.ui.zoom)
        return page

    def _scene(self, ui: Ui) -> Scene:
        story, state = self.opened.story(ui.canvas.theme), self.opened.state()
        path = self.why.reason(story, state).path
        scene = Scene(story, state, self.playback.progress, selected=self.why.node, path=path)
        scene.selected_edge = self.why.edge
        scene.breakpoints = self.playback.track.breakpoints
        scene.hover = self._hovered(ui, state)
        return scene

    def _draw_search(self, ui: Ui, page: Page) -> None:
        scene = self._scene(ui)
        self._let_panels_take_turns()
        self._drawn_for = scene.hover, self._legend_key()
        self._draw_stage(ui, page, scene)
        self._places = []
        if page.queue:
            self._draw_queue(ui, page.queue, scene)
        if page.table and self.why.is_open:
            draw = partial(self.why.draw, ui, page.table, scene.story, scene.state)
            self._cache.draw(ui, "table", page.table, always_changed(), draw)
        elif page.table:
            self._draw_table(ui, page.table, scene)
        if page.code:
            self._draw_code(ui, page.code, scene)
        if page.sentence:
            self._draw_sentence(ui, page.sentence.inset(4, 0), scene)

    def _let_panels_take_turns(self) -> None:
        """Text that changes in every frame cannot be read anyway, so only one panel is drawn in each."""
        self._panels.rotate()
        is_racing = self.playback.playing and self.playback.speed >= _RACING_SPEED
        self._cache.postponed = list(self._panels)[1:] if is_racing else ()

    def _draw_queue(self, ui: Ui, box: Box, scene: Scene) -> None:
        opened, state = self.opened, scene.state
        opening = " ".join(map(sentence, opened.remarks)) or localize(opened.puzzle.note)
        draw = partial(draw_work, ui.canvas, box, opened.view, scene, "" if state.step else opening)
        at_rest = self.playback.track, state.step, state.is_last, scene.hover, scene.selected
        shows = at_rest if scene.progress == 1 else always_changed()
        self._places += self._cache.draw(ui, "queue", box, shows, draw)
        ui.add(Control("queue-panel", box, drop=self._click_panel))

    def _draw_table(self, ui: Ui, box: Box, scene: Scene) -> None:
        draw = partial(self._table.draw, ui, box, self.opened.view, scene)
        self._places += self._cache.draw(ui, "table", box, self._table.shows(scene), draw)

    def _draw_code(self, ui: Ui, box: Box, scene: Scene) -> None:
        draw = partial(self.code.draw, ui, box, scene, has_header=self._presenting_bar.shows_tools)
        self._cache.draw(ui, "code", box, self.code.shows(scene), draw)

    def _draw_sentence(self, ui: Ui, box: Box, scene: Scene) -> None:
        story, state = scene.story, scene.state

        def narrate() -> None:
            draw_sentence(ui.canvas, box, story.tag(state), story.sentence(state))

        self._cache.draw(ui, "sentence", box, (self.playback.track, state.step), narrate)

    def _hovered(self, ui: Ui, state: State) -> Node:
        if self._presenting_bar.faded:
            return NOBODY
        return node_under_mouse(ui, self.opened.view, state, self._places)

    def _draw_stage(self, ui: Ui, page: Page, scene: Scene) -> None:
        view, state = self.opened.view, scene.state
        pause = self.opened.playback.track.notes.get(state.step)

        def draw_all() -> Scene:
            note = scene.story.teachers_note(pause.note) if pause else ""
            draw_stage(ui.canvas, page.stage, view, scene, note, tools=True, zoom=ui.zoom)
            stage = self._stage.control(ui, "stage", view, self._click_stage)
            stage.on_right_click = self._set_goal
            tools = [
                Button("why", "?", self._ask_node, keyed(tr("Why?"), "W")),
                Button(
                    "pin", "", partial(pin_note, self.shell, self.opened), keyed(tr("Pin a note"), "N"), "pin"
                ),
            ]
            if self._presenting_bar.shows_tools:
                self._stage.draw_tools(ui, page.stage, tools)
            return scene

        # What is round the picture stays, unless a node is flying across it.
        is_crossed = pause or (state.kind == ENQUEUE and scene.progress < 1)
        shows = (
            always_changed()
            if is_crossed
            else (pause, view, self._legend_key(), view.shows_variant, view.camera.following)
        )
        with_gutter = page.stage._replace(h=page.queue.y - page.stage.y) if page.queue else page.stage
        if self._cache.draw(ui, "stage", with_gutter, shows, draw_all) is not scene:
            view.draw(ui.canvas, view.box, scene)

    def _click_panel(self, point: Point) -> None:
        self._select(node_in(self._places, point))

    def _click_stage(self, point: Point) -> None:
        view = self.opened.view
        node = view.node_at(point, self.opened.state())
        if node == NOBODY and (edge := view.edge_at(point)) and edge != self.why.edge:
            self.why.ask_about(edge=edge)
        else:
            self._select(node)
