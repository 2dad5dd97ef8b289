"""The player, which steps through the open puzzle's own search."""

from functools import partial

from visualizer.drawing.box import Box, Point
from visualizer.drawing.page import HEADER, Page, PanelSizes
from visualizer.drawing.panels import Places
from visualizer.drawing.scene import Scene
from visualizer.drawing.views import AnyView
from visualizer.i18n import localize, tr
from visualizer.search.events import NOBODY, Node
from visualizer.search.state import State
from visualizer.ui.controls import Action, Button, Ui
from visualizer.ui.dialog import sentence
from visualizer.ui.keys import COMMAND
from visualizer.ui.shell import Keys, Shell

from ..navigator import Navigator
from ..open_puzzle import OpenPuzzle
from ..overlays.texts import pin_note
from ..parts import why_card
from ..parts.code_panel import CodePanel
from ..parts.header import keyed
from ..parts.reading import NOTE_HEIGHT, ReadingControls
from ..parts.table_panel import TablePanel
from .search import SearchScreen, ShownSearch

_ROWS_FOR_WHY = 12  # the height of the "why?" card, in rows of the table
_SECONDS_A_PICTURE_WHILE_RECORDING = 0.1


class Player(SearchScreen):
    keeps_pixels = True

    def __init__(self, shell: Shell, navigator: Navigator, opened: OpenPuzzle) -> None:
        super().__init__(shell, navigator, opened, opened.playback)
        self.why = why_card.WhyCard(shell, opened)
        self.code = CodePanel(shell)
        self._reading = ReadingControls(shell, navigator, opened)
        self._table = TablePanel(shell, self.click_panel, shell.settings.table_choice)
        self._unseen_work = 0.0

    def views(self) -> list[AnyView]:
        return [self.opened.view]

    def lanes(self) -> list[ShownSearch]:
        opened, state = self.opened, self.opened.state()
        path = self.why.reason(self.story, state).path
        scene = Scene(self.story, state, self.playback.progress, selected=self.why.node, path=path)
        scene.selected_edge, scene.breakpoints = self.why.edge, self.playback.track.breakpoints
        lane = ShownSearch(opened.view, scene, self.code, on_click=self._click, on_right_click=self._set_goal)
        opening = " ".join(map(sentence, opened.remarks)) or localize(opened.puzzle.note)
        lane.remark = "" if state.step else opening
        lane.tools = [
            Button("why", "?", self.why.ask_by_name, keyed(tr("Why?"), "W")),
            Button("pin", "", partial(pin_note, self.shell, opened), keyed(tr("Pin a note"), "N"), "pin"),
        ]
        return [lane]

    def words(self, step: int) -> tuple[str, str]:
        state = State(self.opened.recording, step)
        return self.story.tag(state), self.story.sentence(state)

    def titles(self) -> tuple[str, str]:
        return self.opened.title, ""

    def keys(self) -> Keys:
        opened = self.opened
        keys: Keys = {
            "e": self.navigator.edit,
            "q": self.navigator.quiz,
            "c": self.ask_for_mistake,
            "w": self.why.ask_by_name,
            "n": partial(pin_note, self.shell, opened),
            "ctrl+z": partial(self._undo_or_redo, opened.undo),
            "ctrl+y": partial(self._undo_or_redo, opened.redo),
        }
        if self.why.is_open:
            keys["escape"] = self.why.close
        return super().keys() | self.code.keys(self.story) | self._table.keys(opened.puzzle) | keys

    def leave(self) -> None:
        self.navigator.gallery()

    def go_beyond(self, by: int) -> None:
        self.navigator.opener.go_through_lesson(by)

    def _undo_or_redo(self, action: Action) -> None:
        action()
        self.navigator.play()

    def work(self, seconds: float) -> bool:
        if worked := self.opened.work(seconds):
            self._unseen_work += seconds
            if self.opened.recording.finished or self._unseen_work >= _SECONDS_A_PICTURE_WHILE_RECORDING:
                self._unseen_work = 0
                self.shell.invalidate()
        return worked

    def select(self, node: Node) -> None:
        if self.shell.ui.double_click and node != NOBODY and self.story.offers_start:
            self.why.start_at(node)
        else:
            self.why.ask_about(NOBODY if node == self.why.node else node)

    def _click(self, point: Point) -> None:
        view = self.opened.view
        node = view.node_at(point, self.opened.state())
        if node == NOBODY and (edge := view.edge_at(point)) and edge != self.why.edge:
            self.why.ask_about(edge=edge)
        else:
            self.select(node)

    def _set_goal(self, point: Point) -> None:
        node = self.opened.view.node_at(point, self.opened.state())
        if node != NOBODY and self.story.offers_goal:
            self.why.toggle_goal(node)

    def commands(self) -> list[Button]:
        navigator, opener = self.navigator, self.navigator.opener
        edit = Button("edit", tr("Edit"), navigator.edit, keyed(tr("Change this puzzle"), "E"))
        return [
            *([self._reading.menu_button()] if self.shell.settings.presenting else []),
            *self._reading.case_buttons(),
            Button("open", tr("Open"), opener.browse, keyed(tr("Open a puzzle"), f"{COMMAND}+O")),
            *([edit] if self.opened.puzzle.is_editable else []),
            Button("quiz", tr("Quiz"), navigator.quiz, keyed(tr("Predict each step yourself"), "Q")),
            self.compare_button(),
            Button("export", tr("Export"), self._export_menu, tr("Pictures, slides, a worksheet, or save")),
        ]

    def _export_menu(self) -> None:
        from visualizer.formats.writing import SAVE_FORMATS

        from ..overlays.exercise import HomeworkForm

        exports = self.exports(self.playback)
        more = [exports.homework_item(lambda: HomeworkForm(self.shell, self.opened.puzzle.kind).open())]
        if SAVE_FORMATS["toml"].suits(self.opened.puzzle):
            more += [
                Button("save", tr("Save"), self.saver.save, f"{COMMAND}+S"),
                Button("save-as", tr("Save as…"), self.saver.choose_format),
            ]
        exports.open(*more)

    def header_height(self) -> float:
        return HEADER + NOTE_HEIGHT if self.opened.shows_notes else HEADER

    def header_shows(self) -> object:
        opened = self.opened
        return self.playback.track, opened.file, opened.unsaved, opened.remarks, opened.notes

    def draw_top(self, ui: Ui, box: Box) -> None:
        box, below = box.cut_top(HEADER / ui.zoom)
        if self.opened.shows_notes:
            self._reading.draw_notes(ui, below.moved(0, -3))
        self._reading.draw_title(ui, self.draw_header(ui, box, self.back_button(), self.commands()))

    def divide(self, body: Box, hidden: set[str], needs: PanelSizes) -> Page:
        """Divide the page.

        The card that explains a node takes the table's place, and the code's too if it must.
        """
        if not self.why.is_open:
            if self.code.is_widened and "code" not in hidden:
                hidden.add("table")
            return super().divide(body, hidden, needs)
        needs = needs._replace(table_rows=_ROWS_FOR_WHY, keeps_table=True)
        page = super().divide(body, hidden, needs)
        if page.table and page.table.h < why_card.LEAST_HEIGHT:
            return super().divide(body, hidden | {"code"}, needs)
        return page

    def card_shows(self, scene: Scene) -> object:
        return None if self.why.is_open else self._table.redraw_key(scene)

    def draw_card(self, ui: Ui, box: Box, lane: ShownSearch) -> Places:
        if self.why.is_open:
            self.why.draw(ui, box, self.story, lane.scene.state)
            return []
        return self._table.draw(ui, box, lane.view, lane.scene)
