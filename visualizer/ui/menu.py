"""A menu that opens from a control, in as many columns as it needs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from visualizer.drawing.box import Box, clamp
from visualizer.drawing.canvas import RIGHT

from .controls import Action, Button, Control, Ui
from .shell import Keys, Overlay, Shell

_ROW_HEIGHT = 30
_MOST_ROWS = 14
_PADDING = 8
_TICK_WIDTH = 32

_Row = str | Button  # a heading or an item


class MenuSection(NamedTuple):
    """A section of a menu.

    An item's `on` is its tick, and its `tip` the note at its right, such as its key.
    """

    heading: str
    items: Sequence[Button]


class Menu(Overlay):
    def __init__(
        self,
        shell: Shell,
        anchor: str,
        sections: Callable[[], Sequence[MenuSection]],
        stays_open: bool = False,
    ) -> None:
        """`anchor` names the control that it opens from."""
        super().__init__(shell)
        control = shell.ui.named(anchor)
        self._anchor = control.box if control else Box(shell.ui.canvas.box.cx, 50, 0, 0)
        self._sections = sections
        self._stays_open = stays_open
        if shell.ui.by_keyboard:
            names = (item.name for section in sections() for item in section.items if item.act)
            self.first_focus = next(names, "")

    def keys(self) -> Keys:
        moves = {"up": -1, "down": 1, "pageup": -1, "pagedown": 1}
        return {key: partial(self.shell.ui.move_focus, by) for key, by in moves.items()}

    def _choose(self, action: Action) -> None:
        if not self._stays_open:
            self.close()
        action()

    def _columns(self) -> list[list[_Row]]:
        """Share the sections among columns. A section is split only if no column could hold it."""
        columns: list[list[_Row]] = [[]]
        for heading, items in self._sections():
            rows: list[_Row] = [heading, *items] if heading else [*items]
            fits_here = len(columns[-1]) + len(rows) <= _MOST_ROWS
            if not fits_here and len(rows) <= _MOST_ROWS:
                columns.append([])
            for row in rows:
                if len(columns[-1]) == _MOST_ROWS:
                    columns.append([""] if heading else [])  # level with the items beside it
                columns[-1].append(row)
        return columns

    def _card(self, page: Box, w: float, h: float) -> Box:
        opens_down = self._anchor.cy < page.cy
        y = self._anchor.bottom + 6 if opens_down else self._anchor.y - h - 6
        x = clamp(self._anchor.x, _PADDING, page.w - w - _PADDING)
        return Box(x, clamp(y, _PADDING, page.h - h - _PADDING), w, h)

    def draw(self, ui: Ui) -> None:
        canvas, page = ui.canvas, ui.canvas.box
        columns = self._columns()
        widths = [max(_width_of(ui, row) for row in rows) for rows in columns]
        squeeze = min(1, (page.w - 4 * _PADDING) / sum(widths))
        widths = [width * squeeze for width in widths]
        height = max(map(len, columns)) * _ROW_HEIGHT
        card = self._card(page, sum(widths) + 2 * _PADDING, height + 2 * _PADDING)
        ui.add(Control("outside", page, grab=lambda _: self.close()))
        ui.add(Control("menu", card))
        canvas.rounded(card, 12, canvas.theme.card, canvas.theme.edge)
        rest = card.inset(_PADDING)
        for rows, width in zip(columns, widths, strict=True):
            column, rest = rest.cut_left(width)
            for row in rows:
                box, column = column.cut_top(_ROW_HEIGHT)
                self._draw_row(ui, box, row)

    def _draw_row(self, ui: Ui, box: Box, row: _Row) -> None:
        canvas, theme = ui.canvas, ui.canvas.theme
        if isinstance(row, str):
            canvas.text(row, (box.x + 10, box.cy + 2), 14, theme.muted, "bold", room=box.w - 10)
            return
        choose = partial(self._choose, row.act) if row.act else None
        is_hovered = ui.add(Control(row.name, box, choose))
        if is_hovered and choose:
            canvas.rounded(box, 7, theme.soft if theme.framed else theme.stage)
        if row.on:
            canvas.icon("tick", (box.x + 17, box.cy), 15, theme.tree)
        taken = canvas.text(row.tip, (box.right - 10, box.cy), 14, theme.muted, align=RIGHT)
        room = box.w - _TICK_WIDTH - taken - 10
        size = canvas.size_to_fit(row.label, 16, room)
        ink = theme.ink if choose else theme.muted
        canvas.text(row.label, (box.x + _TICK_WIDTH, box.cy), size, ink, room=room)


def open_menu(shell: Shell, anchor: str, items: Sequence[Button], heading: str = "") -> None:
    Menu(shell, anchor, lambda: [MenuSection(heading, items)]).open()


def submenu(shell: Shell, anchor: str, name: str, label: str, items: Sequence[Button]) -> Button:
    """Return an item that opens a menu of those items in the place of its own menu."""
    return Button(name, label, partial(open_menu, shell, anchor, items, label), "→")


def _width_of(ui: Ui, row: _Row) -> float:
    text = row if isinstance(row, str) else f"{row.label}   {row.tip}"
    return ui.canvas.width(text, 16) + _TICK_WIDTH + 14
