"""The table beside the picture, with the menu that chooses what it shows."""

from collections.abc import Callable
from functools import partial

from visualizer.drawing.box import Box, Point
from visualizer.drawing.page import draw_table
from visualizer.drawing.panels import Places
from visualizer.drawing.panels.table import NodeTable, tables_of
from visualizer.drawing.scene import Scene
from visualizer.drawing.views import AnyView
from visualizer.i18n import tr
from visualizer.model.puzzle import Puzzle
from visualizer.search.events import NOBODY
from visualizer.ui.controls import Button, Control, Ui, choice_buttons
from visualizer.ui.menu import open_menu
from visualizer.ui.shell import Keys, Shell

from .header import keyed

_ROWS_A_NOTCH = 3
_BUTTON_SIDE = 24


class TablePanel:
    def __init__(self, shell: Shell, on_click: Callable[[Point], None], choice: int = 0) -> None:
        self._shell = shell
        self._on_click = on_click
        self._table = NodeTable(choice)

    def keys(self, puzzle: Puzzle) -> Keys:
        count = len(tables_of(puzzle)) + 1  # the last is the list of neighbours
        return {"t": partial(self._choose, (self._table.choice + 1) % count)} if count > 1 else {}

    def _choose(self, choice: int) -> None:
        self._table.choice = self._shell.settings.table_choice = choice
        if "table" in self._shell.settings.hidden_panels:
            self._shell.settings.toggle_panel("table")

    def redraw_key(self, scene: Scene) -> object:
        """Return a redraw key, which changes whenever the panel would look different."""
        state, table = scene.state, self._table
        lists_neighbours = table.choice >= len(tables_of(scene.story.puzzle))
        is_fading = lists_neighbours and scene.changing != NOBODY
        shade = scene.fill(scene.changing, self._shell.theme) if is_fading else None
        moment = state.recording, state.step, state.is_last, scene.progress == 1
        return moment, shade, scene.hover, table.scrolls, table.choice

    def draw(self, ui: Ui, box: Box, view: AnyView, scene: Scene) -> Places:
        places = draw_table(ui.canvas, box, view, scene, self._table)
        ui.add(Control("table-panel", box, drop=self._on_click, wheel=self._scroll))
        puzzle = scene.story.puzzle
        if tables_of(puzzle) and scene.explained:
            tip = keyed(tr("The table, the adjacency list, the matrix or the neighbours of u"), "T")
            corner = Box(box.right - _BUTTON_SIDE - 7, box.y + 6, _BUTTON_SIDE, _BUTTON_SIDE)
            ui.button(corner, Button("tables", "", partial(self._open_menu, puzzle), tip, "down"))
        return places

    def _scroll(self, notches: float) -> None:
        self._table.scroll(-_ROWS_A_NOTCH * notches)

    def _open_menu(self, puzzle: Puzzle) -> None:
        labels = [*(str(rows.label) for rows in tables_of(puzzle)), tr("The neighbours of u, in order")]
        items = choice_buttons(dict(enumerate(labels)), self._table.choice, self._choose, "table-")
        open_menu(self._shell, "tables", items)
