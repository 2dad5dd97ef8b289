"""The screen that steps through a student's program, alone or beside the right search or a reference."""

from collections.abc import Callable, Sequence
from functools import partial

from visualizer.drawing.box import Box
from visualizer.drawing.page import Heading, Page, PanelSizes
from visualizer.drawing.panels import Places
from visualizer.drawing.panels.words import draw_output
from visualizer.drawing.views import AnyView
from visualizer.i18n import tr
from visualizer.limits import END
from visualizer.ui.controls import Button, Ui
from visualizer.ui.dialog import ask_number
from visualizer.ui.menu import open_menu
from visualizer.ui.shell import Keys, Shell

from ..navigator import Navigator
from ..parts.code_panel import CodePanel
from ..parts.header import keyed
from ..screens.screen import Screen
from ..screens.search import Banner, SearchScreen, ShownSearch
from .open_chapter import OpenChapter
from .watcher import Watcher

_OUTPUT_ROWS = 3
_WIDEST_CODE = 0.42  # as a share of the page, unless the student drags it wider


def new_watcher(shell: Shell, navigator: Navigator, show: Callable[[Screen], object]) -> Watcher:
    return Watcher(shell, lambda watcher, chapter: show(WatchScreen(shell, navigator, watcher, chapter)))


class WatchScreen(SearchScreen):
    allows_reload = False

    def __init__(self, shell: Shell, navigator: Navigator, watcher: Watcher, shown: OpenChapter) -> None:
        super().__init__(shell, navigator, shown.opened, shown.playback)
        self.watcher = watcher
        self.shown = shown
        self.chapter = shown.chapter
        self.own_title = shown.chapter.name
        self.is_comparing = shown.reference is not None

    @property
    def _can_compare(self) -> bool:
        return bool(self.shown.reference or (self.chapter.search and self.chapter.search.can_compare))

    @property
    def code(self) -> CodePanel:
        return self.shown.code

    @property
    def _has_output(self) -> bool:
        return bool(self.chapter.trace.prints) or self.chapter.trace.returned is not None

    def views(self) -> Sequence[AnyView]:
        return self.shown.side_by_side if self.is_comparing else [self.opened.view]

    def lanes(self) -> list[ShownSearch]:
        shown, remark = self.shown, self.watcher.remark
        own = shown.lane(self.views()[-1])
        if self.is_comparing:
            own.heading = Heading(tr("Your program"), self.shell.theme.accent_ink)
            name = tr("The reference") if shown.reference else tr("The right search")
            other = ShownSearch(
                self.views()[0], shown.other_scene(), heading=Heading(name, self.shell.theme.path)
            )
            return [other, own]
        if self.chapter.search:
            has_card = self._has_output and "table" not in self.shell.settings.hidden_panels
            own.remark = None if has_card else ""  # the answer is shown once
            if remark and not self.playback.step:
                own.remark = str(remark)
        else:
            own.message = f"{remark or ''}\n{own.message}".strip()
        return [own]

    def words(self, step: int) -> tuple[str, str]:
        if self.chapter.search and self.playback.track.is_end(step):
            return tr("end"), str(self.watcher.remark or self.chapter.verdict)
        return self.shown.words(step)

    def titles(self) -> tuple[str, str]:
        return self.chapter.name, str(self.chapter.search.subtitle) if self.chapter.search else ""

    def banner(self) -> Banner | None:
        """Return the fault at this step, or else the next one."""
        remarks, now = self.chapter.remarks, self.shown.remark_now()
        if not (remarks and self.chapter.search):
            return None
        ahead = (remark for remark in remarks if remark.step > self.shown.playback.program_step)
        label, tip = tr("Next fault") if now else tr("Go there"), keyed(tr("Go to the next fault"), "J")
        button = None if now and len(remarks) == 1 else Button("fault", label, self._go_to_fault, tip)
        return Banner(str((now or next(ahead, remarks[0])).text), now is not None, button)

    def keys(self) -> Keys:
        keys: Keys = {
            "j": self._go_to_fault,
            "r": self.watcher.run_again,
            "n": partial(self.watcher.open_search, self.chapter.number + 1),
            "p": partial(self.watcher.open_search, self.chapter.number - 1),
        }
        if self.chapter.search:
            keys |= {"s": self._toggle_lines, "c": self._toggle_comparing, "v": self.shown.show_next_values}
        return super().keys() | self.code.keys(self.story) | keys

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
        return super().tick(seconds)

    def go_beyond(self, by: int) -> None:
        def show_the_end() -> None:
            if self.watcher.current:
                self.watcher.current.playback.go(END)

        self.watcher.open_search(self.chapter.number + by, show_the_end if by < 0 else None)

    def _go_to_fault(self) -> None:
        if moments := self.playback.track.landmarks():
            later = (moment for moment in moments if moment > self.playback.step)
            self.playback.go(min(later, default=min(moments)))

    def _toggle_lines(self) -> None:
        self.playback.stride = "step" if self.playback.stride == "line" else "line"

    def _toggle_comparing(self) -> None:
        if self._can_compare:
            self.is_comparing = not self.is_comparing
        else:
            self.shell.say(tr("The graph of this search is not known, so there is no right search to show."))

    def commands(self) -> list[Button]:
        buttons = self._search_buttons()
        if self.watcher.request:
            tip = tr("Run it again, with another input or call")
            buttons.append(Button("run", tr("Run"), self._run_menu, tip))
        if self._can_compare:
            tip = keyed(tr("Show the right search beside it"), "C")
            buttons.append(
                Button("compare", tr("Compare"), self._toggle_comparing, tip, on=self.is_comparing)
            )
        if self.chapter.search:
            tip = tr("Pictures, slides or a web page")
            buttons.append(Button("export", tr("Export"), self._export_menu, tip))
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

    def _run_menu(self) -> None:
        items = [
            Button("run-again", tr("Run again"), self.watcher.run_again, "R"),
            Button("run-input", tr("Choose the input…"), self.watcher.choose_input),
        ]
        if self.watcher.wanted_example():
            items.append(Button("run-example", tr("Paste an example…"), self.watcher.ask_for_example))
        if self.chapter.trace.language == "python":
            items.append(Button("run-call", tr("Call a function…"), self.watcher.ask_for_call))
        open_menu(self.shell, "run", items)

    def _export_menu(self) -> None:
        by_event, chapter = self.opened.playback, self.chapter
        by_event.go(self.shown.playback.events_done)
        by_event.stride = "step" if self.playback.stride == "line" else self.playback.stride
        first_remark = chapter.remarks[0].text if chapter.remarks else None
        shows_right = self.is_comparing and not self.shown.reference
        compared = chapter.right_search_to_export(first_remark) if shows_right else None
        self.exports(by_event).open(compared=compared, listing=chapter.listing_to_export())

    def divide(self, body: Box, hidden: set[str], needs: PanelSizes) -> Page:
        if not self._has_output:
            hidden.add("table")
        if not self.chapter.search:
            hidden.add("queue")
        if not self.shell.settings.code_width:
            widest = body.w * self.shell.ui.zoom * _WIDEST_CODE
            needs = needs._replace(code_width=min(needs.code_width, widest))
        return super().divide(body, hidden, needs._replace(table_rows=_OUTPUT_ROWS, code_height=body.h))

    def draw_card(self, ui: Ui, box: Box, lane: ShownSearch) -> Places:
        if self.chapter.search and self.shown.is_at_end:
            draw_output(ui.canvas, box, *self.chapter.script.answer)
        else:
            draw_output(ui.canvas, box, tr("Printed so far"), self.shown.printed())
        return []
