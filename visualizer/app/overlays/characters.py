"""The characters of a grid, each with its role to click."""

from collections.abc import Callable
from functools import partial

from visualizer.drawing.box import Box
from visualizer.errors import printable
from visualizer.formats import Legend
from visualizer.i18n import Message, tr
from visualizer.ui.controls import BUTTON_HEIGHT, Button, Ui
from visualizer.ui.dialog import Form
from visualizer.ui.shell import Shell

ROLE_LABELS = {
    "wall": Message("Wall"),
    "floor": Message("Floor"),
    "start": Message("Start cell"),
    "goal": Message("Goal cell"),
}
_ROW_HEIGHT = BUTTON_HEIGHT + 6
_ROWS_A_PAGE = 7


def character_name(character: str) -> str:
    return tr("space") if character == " " else f"“{printable(character)}”"


class CharactersForm(Form):
    def __init__(
        self, shell: Shell, legend: Legend, take: Callable[[dict[str, str]], object], first: str | None = None
    ) -> None:
        """`take` is given the reading options for the roles. It opens on the page that holds `first`."""
        text = tr("Click what each one means. Of several goals, the nearest counts.")
        super().__init__(shell, tr("The characters in this grid"), text, tr("Read it so"))
        self._roles = dict(legend.roles)
        self._characters = list(legend.roles)
        self._take = take
        self._page = 0 if first is None else self._characters.index(first) // _ROWS_A_PAGE
        self._pages = -(-len(self._characters) // _ROWS_A_PAGE)
        self.body_height = _ROW_HEIGHT * min(len(self._characters), _ROWS_A_PAGE) + 6

    def submit(self) -> None:
        self._take(Legend(self._roles).options())

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % self._pages

    def _set_role(self, character: str, role: str) -> None:
        self._roles[character] = role

    def buttons(self) -> list[Button]:
        if self._pages == 1:
            return super().buttons()
        label = tr("Page {page} of {pages}", page=self._page + 1, pages=self._pages)
        return [Button("more", label, self._turn_page, icon="right"), *super().buttons()]

    def draw_body(self, ui: Ui, box: Box) -> None:
        first = self._page * _ROWS_A_PAGE
        for character in self._characters[first : first + _ROWS_A_PAGE]:
            row, box = box.cut_top(_ROW_HEIGHT)
            name, row = row.cut_left(90, 8)
            at = name.x, name.y + BUTTON_HEIGHT / 2
            ui.canvas.text(character_name(character), at, 20, style="mono", room=name.w)
            ui.buttons_across(row, [self._role_button(character, role) for role in ROLE_LABELS])

    def _role_button(self, character: str, role: str) -> Button:
        choose = partial(self._set_role, character, role)
        return Button(
            f"{role}-{character}", str(ROLE_LABELS[role]), choose, on=self._roles[character] == role
        )
