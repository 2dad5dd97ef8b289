"""Stepping through a student's own program, alone or beside the right search."""

from collections.abc import Callable
from functools import partial

from visualizer.checking.watching.shown_values import ShownValues
from visualizer.drawing.box import Box, Point
from visualizer.drawing.comparison import HEADING, draw_side
from visualizer.drawing.page import GUTTER, Needs, Page, choice_box, draw_stage, draw_work, queue_rows
from visualizer.drawing.panels.columns import TableCell
from visualizer.drawing.panels.output import draw_output
from visualizer.drawing.panels.words import draw_sentence, draw_title
from visualizer.drawing.scene import Scene
from visualizer.i18n import tr
from visualizer.limits import END
from visualizer.search.events import NOBODY, Node
from visualizer.search.state import State
from visualizer.teaching.story import AnyStory
from visualizer.ui.controls import Button, Control, Ui
from visualizer.ui.dialog import ask_number
from visualizer.ui.layer import Keys
from visualizer.ui.menu import Menu, Section
from visualizer.ui.shell import Shell

from ..navigator import Navigator
from ..parts import transport
from ..parts.code_panel import CodePanel
from ..parts.header import keyed, split_page
from ..parts.presenting import PresentingBar, split_full_screen
from ..parts.stage import Stage, node_under_mouse
from ..screens.screen import Screen
from . import remarks
from .open_chapter import OpenChapter
from .watcher import Watcher

_OUTPUT_ROWS = 3
_WIDEST_CODE = 0.42  # as a share of the page, unless the student drags it wider
_WIDEST_CODE_BESIDE_TWO = 0.34


def new_watcher(shell: Shell, navigator: Navigator, show: Callable[[Screen], object]) -> Watcher:
    return Watcher(shell, lambda watcher, chapter: show(WatchScreen(shell, navigator, watcher, chapter)))


class WatchScreen(Screen):
    def __init__(self, shell: Shell, navigator: Navigator, watcher: Watcher, shown: OpenChapter) -> None:
        super().__init__(shell, navigator)
        self.watcher = watcher
        self.shown = shown
        self.chapter = shown.chapter
        self.playback = shown.playback
        self.own_title = shown.chapter.name
        self.is_comparing = False
        self._transport = transport.Transport(shell, self.playback, self._describe, self._go_beyond)
        self._presenting_bar = PresentingBar(shell, self._transport, self._all_commands)
        self._code_panels: dict[int | None, CodePanel] = {}
        self._selected = NOBODY
        self._cells: list[TableCell] = []  # of the columns beside a graph

    @property
    def _stage(self) -> Stage:
        if self.is_comparing:
            return Stage(*self.shown.side_by_side)
        return Stage(self.shown.opened.view)

    @property
    def code(self) -> CodePanel:
        """That of the file whose line is lit."""
        place = self.shown.place()
        file = place.file if place else None
        if file not in self._code_panels:
            self._code_panels[file] = CodePanel(self.shell, own=self.chapter.listing(file))
        return self._code_panels[file]

    def keys(self) -> Keys:
        keys: Keys = {
            "j": partial(remarks.go_to_next_remark, self.shown),
            "r": self.watcher.run_again,
            "n": partial(self.watcher.open_search, self.chapter.number + 1),
            "p": partial(self.watcher.open_search, self.chapter.number - 1),
        }
        if self.chapter.search:
            keys |= {"s": self._toggle_lines, "c": self._toggle_comparing, "v": self._show_next}
            keys |= self._stage.keys()
        return self._transport.keys() | self.code.keys(self._story()) | keys

    def own_help(self) -> dict[str, tuple[str, str]]:
        return {
            "W  N": ("J", tr("Go to the next fault")),
            "E  Q  C": ("C", tr("Show the right search beside it")),
            "K  P": ("S  V", tr("Step by line or by event; show another table")),
            tr("Click"): (tr("Click"), tr("Go to the line that last wrote a cell")),
            tr("Double click"): ("N  P  R", tr("The next or the previous search; run again")),
            tr("Right click"): (tr("Right click"), tr("See how a node was found")),
        }

    def leave(self) -> None:
        if self.is_comparing:
            self.is_comparing = False
        else:
            self.navigator.gallery()

    def tick(self, seconds: float) -> bool:
        self.watcher.tick(seconds)
        return any((self.playback.tick(seconds), self._stage.tick(seconds), self._presenting_bar.tick()))

    def _toggle_lines(self) -> None:
        self.playback.stride = "step" if self.playback.stride == "line" else "line"

    def _toggle_comparing(self) -> None:
        if self.chapter.search and self.chapter.search.can_compare:
            self.is_comparing = not self.is_comparing
        else:
            self.shell.say(tr("The graph of this search is not known, so there is no right search to show."))

    def _show(self, choice: int) -> None:
        self.chapter.script.choice = choice % len(self.chapter.script.search.shown_values)

    def _show_next(self) -> None:
        self._show(self.chapter.script.choice + 1)

    def _show_menu(self) -> None:
        script = self.chapter.script
        items = [
            Button(f"show-{number}", str(each.name), partial(self._show, number), on=number == script.choice)
            for number, each in enumerate(script.search.shown_values)
        ]
        Menu(self.shell, "show", lambda: [Section("", items)]).open()

    def _go_beyond(self, by: int) -> None:
        def show_the_end() -> None:
            if self.watcher.current:
                self.watcher.current.playback.go(END)

        self.watcher.open_search(self.chapter.number + by, show_the_end if by < 0 else None)

    def _story(self) -> AnyStory:
        return self.shown.opened.story(self.shell.theme)

    def _describe(self, moment: int) -> str:
        return self._words(moment)[1]

    def _words(self, moment: int) -> tuple[str, str]:
        """The tag and the sentence: the event's, or else what the line did."""
        timeline, variables = self.playback.track.timeline, self.chapter.run.variables
        step, events = int(timeline.steps[moment]), int(timeline.events[moment])
        if self.chapter.search and (moment == 0 or events != timeline.events[moment - 1]):
            state = State(self.shown.recording, events if moment else 0)
            return self._story().tag(state), self._story().sentence(state)
        if step < 0:
            return tr("start"), ""
        place, values = self.chapter.trace.place(step), variables.at(step)
        changes = ", ".join(f"{name} = {values[name]}" for name in variables.changed_at(step))
        source = "".join(self.chapter.listing(place.file).lines[place.line - 1 : place.line]).strip()
        return tr("line {line}", line=place.line), changes or source

    def _gallery_button(self) -> Button:
        return Button("gallery", "", self.navigator.gallery, keyed(tr("Gallery"), "Esc"), "gallery")

    def _commands(self) -> list[Button]:
        buttons = self._search_buttons()
        if self.watcher.request:
            buttons.append(
                Button("run", tr("Run"), self._run_menu, tr("Run it again, with another input or call"))
            )
        if self.chapter.search and self.chapter.search.can_compare:
            tip = keyed(tr("Show the right search beside it"), "C")
            buttons.append(
                Button("compare", tr("Compare"), self._toggle_comparing, tip, on=self.is_comparing)
            )
        if self.chapter.search:
            buttons.append(
                Button("export", tr("Export"), self._export_menu, tr("Pictures, slides or a web page"))
            )
        return buttons

    def _search_buttons(self) -> list[Button]:
        number, count = self.chapter.number, len(self.chapter.run.searches)
        if count < 2:
            return []
        open_search = self.watcher.open_search
        ask = partial(
            ask_number, self.shell, tr("Go to a search"), number + 1, (1, count), lambda n: open_search(n - 1)
        )
        before = partial(open_search, number - 1) if number else None
        after = partial(open_search, number + 1) if number + 1 < count else None
        return [
            Button("search-before", "", before, keyed(tr("The search before"), "P"), "left"),
            Button("search", tr("Search {number:,} of {count:,}", number=number + 1, count=count), ask),
            Button("search-after", "", after, keyed(tr("The next search"), "N"), "right"),
        ]

    def _all_commands(self) -> list[Button]:
        return [self._gallery_button(), *self._commands(), *self.common_buttons()]

    def _run_menu(self) -> None:
        items = [
            Button("run-again", tr("Run again"), self.watcher.run_again, "R"),
            Button("run-input", tr("Choose the input…"), self.watcher.choose_input),
        ]
        if self.watcher.wanted_example():
            items.append(Button("run-example", tr("Paste an example…"), self.watcher.ask_for_example))
        if self.chapter.trace.language == "python":
            items.append(Button("run-call", tr("Call a function…"), self.watcher.ask_for_call))
        Menu(self.shell, "run", lambda: [Section("", items)]).open()

    def _export_menu(self) -> None:
        from ..overlays.exporting import ExportMenu

        opened = self.shown.opened
        opened.playback.go(self.playback.events_done)
        opened.playback.stride = "step" if self.playback.stride == "line" else self.playback.stride
        first_remark = self.chapter.remarks[0].text if self.chapter.remarks else None
        exports = ExportMenu(
            self.shell,
            opened,
            opened.playback,
            self._stage.views[0].shows_variant,
            compared=self.chapter.right_search_to_export(first_remark) if self.is_comparing else None,
            listing=self.chapter.listing_to_export(),
        )
        Menu(self.shell, "export", exports.sections).open()

    def _draw_controls(self, ui: Ui) -> Box:
        """Returns the room that is left."""
        if self.shell.preferences.presenting:
            bar, body = split_full_screen(ui)
            self._presenting_bar.draw(ui, bar, self.chapter.name)
            return body
        header, body = split_page(ui)
        title = self.draw_header(ui, header, self._gallery_button(), self._commands())
        subtitle = self.chapter.script.subtitle if self.chapter.search else ""
        draw_title(ui.canvas, title, self.chapter.name, str(subtitle))
        bar, body = body.cut_bottom(transport.HEIGHT, 6)
        self._transport.draw(ui, bar)
        return body

    def _divide(self, body: Box, scene: Scene | None) -> Page:
        """What has been printed takes the place of the table."""
        hidden = set(self.shell.preferences.hidden_panels)
        if not self.chapter.run.trace.prints:
            hidden.add("table")
        if self.is_comparing or not self.chapter.search:
            hidden.add("queue")
        width, _ = self.code.size(self._story())
        if not self.shell.preferences.code_width:
            width = min(width, body.w * (_WIDEST_CODE_BESIDE_TWO if self.is_comparing else _WIDEST_CODE))
        aspect = self.shown.opened.view.aspect
        rows = queue_rows(scene) if scene else 0
        return Page.divide(body, hidden, Needs(_OUTPUT_ROWS, aspect, width, body.h, rows))

    def draw(self, ui: Ui) -> None:
        body = self._draw_controls(ui)
        scene = self._scene() if self.chapter.search else None
        page = self._divide(body, scene)
        stage = page.stage
        if scene and self.chapter.remarks:
            strip, stage = stage.cut_top(remarks.HEIGHT, 8)
            remarks.draw_remarks(ui, strip, self.shown)
        if scene is None:
            self._draw_without_search(ui, stage)
        elif self.is_comparing:
            self._draw_both(ui, stage, scene)
        else:
            self._draw_search(ui, stage, page.queue, scene)
        if page.code:
            self._draw_code(ui, page.code)
        if page.table:
            step = END if self.shown.is_at_end and self.chapter.is_last else self.playback.program_step
            draw_output(
                ui.canvas,
                page.table,
                tr("Printed so far"),
                self.chapter.run.variables.printed_by(max(step, self.chapter.span.start - 1)),
            )
        if page.sentence:
            draw_sentence(ui.canvas, page.sentence.inset(4, 0), *self._words(self.playback.step))

    def _scene(self) -> Scene:
        state, remark = self.shown.state(), self.shown.remark_now()
        scene = Scene(self._story(), state, self.playback.progress if self.shown.has_event else 1)
        assert scene.program
        # The program's last line may come well after the search's last event.
        scene.program.is_over = self.shown.is_at_end
        scene.program.step = self.playback.program_step
        scene.program.step_before = int(self.playback.track.timeline.steps[max(self.playback.step - 1, 0)])
        scene.faults = [remark.node] if remark and remark.node != NOBODY else []
        if self._selected != NOBODY:
            scene.selected, scene.path = self._selected, state.path_to(self._selected)
        return scene

    def _select(self, point: Point) -> None:
        """Show the way by which the program found a node."""
        node = self.shown.opened.view.node_at(point, self.shown.state())
        self._selected = NOBODY if node == self._selected else node

    def _click(self, point: Point) -> None:
        self._selected = NOBODY
        if (node := self.shown.opened.view.node_at(point, self.shown.state())) != NOBODY:
            self._go_to_write(node)

    def _go_to_write(self, node: Node, column: ShownValues | None = None) -> None:
        program = self._scene().program
        step = program.written_at(node, column) if program else None
        if step is None or step not in self.chapter.span:
            self.shell.say(tr("No line of this search has written that cell so far."))
        else:
            self.playback.go_to_program_step(step)

    def _draw_search(self, ui: Ui, stage: Box, queue: Box | None, scene: Scene) -> None:
        view = self.shown.opened.view
        under = (cell.node for cell in self._cells if cell.box.holds(ui.mouse))
        scene.hover = next(under, node_under_mouse(ui, view, scene.state, []))
        self._cells = draw_stage(ui.canvas, stage, view, scene, tools=True)
        self._stage.control(ui, "stage", view, self._click).on_right_click = self._select
        for box, node, column in self._cells:
            ui.add(Control(f"cell-{column.name}-{node}", box, partial(self._go_to_write, node, column)))
        self._draw_tools(ui, stage, scene)
        if queue:
            remark = (
                self.watcher.remark or self.chapter.verdict if self.shown.is_at_end else self.watcher.remark
            )
            draw_work(ui.canvas, queue, view, scene, str(remark or ""))

    def _draw_tools(self, ui: Ui, stage: Box, scene: Scene) -> None:
        if self._presenting_bar.shows_tools:
            self._stage.draw_tools(ui, stage)
        if scene.program and len(scene.program.choices) > 1:
            label, tip = (
                tr("show: {name}", name=scene.program.name),
                tr("Choose what is written on the nodes"),
            )
            ui.button(choice_box(stage), Button("show", label, self._show_menu, keyed(tip, "V"), "down"))

    def _draw_both(self, ui: Ui, box: Box, own: Scene) -> None:
        canvas, theme = ui.canvas, ui.canvas.theme
        right = Scene(own.story, self.shown.right_state())
        sides = (tr("The right search"), theme.path, right), (tr("Your program"), theme.accent_ink, own)
        columns = box.columns(2, GUTTER)
        for side, (heading, colour, scene) in enumerate(sides):
            head, rest = columns[side].cut_top(HEADING, 4)
            canvas.pill(
                heading, head.cut_left(canvas.width(heading, 15, "bold") + 28)[0], 15, colour, theme.card
            )
            view = self.shown.side_by_side[side]
            stage = draw_side(canvas, rest, view, scene, tools=True)
            self._stage.control(ui, f"stage-{side}", view)
            if side:
                self._draw_tools(ui, stage, scene)

    def _draw_without_search(self, ui: Ui, box: Box) -> None:
        canvas = ui.canvas
        canvas.card(box, canvas.theme.stage)
        text = "\n".join(str(remark.text) for remark in self.chapter.remarks)
        canvas.paragraph(f"{self.watcher.remark or ''}\n{text}".strip(), box.inset(40, 20), 22, middle=True)

    def _draw_code(self, ui: Ui, box: Box) -> None:
        place = self.shown.place()
        listing = self.chapter.listing(place.file if place else None)
        listing.shown = listing.code_step(self.playback.program_step, place)
        scene = Scene(self._story(), self.shown.state())
        scene.breakpoints = self.playback.track.breakpoints
        self.code.draw(ui, box, scene)
