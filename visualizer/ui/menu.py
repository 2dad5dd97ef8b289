"""A menu that opens from a control, in as many columns as it needs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from visualizer.drawing.box import Box, clamp
from visualizer.drawing.canvas import RIGHT

from .controls import Action, Button, Control, Ui
from .layer import Keys
from .shell import Overlay, Shell

_ROW, _MOST_ROWS = 30, 14


class Section(NamedTuple):
    """An item's `on` is its tick, and its `tip` the note at its right, such as its key."""

    heading: str
    items: Sequence[Button]


class Menu(Overlay):
    def __init__(
        self, shell: Shell, anchor: str, sections: Callable[[], Sequence[Section]], stays_open: bool = False
    ) -> None:
        """`anchor` names the control that it opens from."""
        super().__init__(shell)
        control = shell.ui.named(anchor)
        self._anchor = control.box if control else Box(shell.ui.canvas.box.cx, 50, 0, 0)
        self._sections = sections
        self._stays_open = stays_open

    def keys(self) -> Keys:
        moves = {"up": -1, "down": 1, "pageup": -1, "pagedown": 1}
        return {key: partial(self.shell.ui.move_focus, by) for key, by in moves.items()}

    def _choose(self, action: Action) -> None:
        if not self._stays_open:
            self.close()
        action()

    def _columns(self) -> list[list[str | Button]]:
        columns: list[list[str | Button]] = [[]]
        for heading, items in self._sections():
            rows: list[str | Button] = [heading, *items] if heading else [*items]
            if columns[-1] and len(columns[-1]) + len(rows) > _MOST_ROWS >= len(rows):
                columns.append([])
            for row in rows:
                if len(columns[-1]) == _MOST_ROWS:
                    columns.append([""] * bool(heading))  # level with the items beside it
                columns[-1].append(row)
        return columns

    def draw(self, ui: Ui) -> None:
        canvas, theme, page = ui.canvas, ui.canvas.theme, ui.canvas.box
        columns = self._columns()
        texts = [
            [row if isinstance(row, str) else f"{row.label}   {row.tip}" for row in rows] for rows in columns
        ]
        widths = [max(canvas.width(text, 16) for text in column) + 46 for column in texts]
        w, h = sum(widths) + 16, max(map(len, columns)) * _ROW + 16
        y = self._anchor.bottom + 6 if self._anchor.cy < page.cy else self._anchor.y - h - 6
        card = Box(clamp(self._anchor.x, 8, page.w - w - 8), clamp(y, 8, page.h - h - 8), w, h)
        ui.add(Control("outside", page, grab=lambda _: self.close()))
        ui.add(Control("menu", card))
        canvas.rounded(card, 12, theme.card, theme.edge)
        x = card.x + 8
        for rows, width in zip(columns, widths, strict=True):
            for index, row in enumerate(rows):
                box = Box(x, card.y + 8 + index * _ROW, width, _ROW)
                if isinstance(row, str):
                    canvas.text(row, (box.x + 10, box.cy + 2), 14, theme.muted, "bold")
                    continue
                if ui.add(Control(row.name, box, row.act and partial(self._choose, row.act))) and row.act:
                    canvas.rounded(box, 7, theme.stage if not theme.framed else theme.soft)
                if row.on:
                    canvas.icon("tick", (box.x + 17, box.cy), 15, theme.tree)
                canvas.text(row.label, (box.x + 32, box.cy), 16, theme.ink if row.act else theme.muted)
                canvas.text(row.tip, (box.right - 10, box.cy), 14, theme.muted, align=RIGHT)
            x += width
