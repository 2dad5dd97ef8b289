"""The bar at the top of every screen, and the View menu in it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from visualizer import i18n
from visualizer.drawing.box import Box
from visualizer.drawing.page import HEADER, MARGIN
from visualizer.drawing.theme import THEMES
from visualizer.i18n import tr
from visualizer.ui.keys import COMMAND
from visualizer.ui.ui import BUTTON_HEIGHT, Button, Ui

from ..overlays.menu import Menu, Section
from ..settings import TEXT_SIZES

if TYPE_CHECKING:
    from ..application import App


def keyed(text: str, key: str) -> str:
    return f"{text}  ({key})"


def split_page(ui: Ui) -> tuple[Box, Box]:
    """The header and the body."""
    return ui.canvas.box.inset(MARGIN, 0).cut_bottom(12)[1].cut_top(HEADER)


def common_buttons(app: "App") -> list[Button]:
    menu = partial(Menu, app, "view", partial(_view_sections, app), stays_open=True)
    return [
        Button("view", tr("View"), lambda: app.push(menu()), tr("Theme, language, text size and panels")),
        Button("help", "?", app.help, keyed(tr("Help"), "F1")),
    ]


def draw_header(ui: Ui, app: "App", box: Box, back: Button | None, buttons: Sequence[Button]) -> Box:
    """Returns the room that is left for the title."""
    if back:
        place, box = box.cut_left(BUTTON_HEIGHT, 10)
        ui.button(Box.around(place.centre, BUTTON_HEIGHT, BUTTON_HEIGHT), back)
    return ui.buttons_at_right(box, [*buttons, *common_buttons(app)], gap=6)


def _view_sections(app: "App") -> list[Section]:
    themes = [
        Button(name, str(theme.label), partial(app.set_theme, name), on=name == app.theme_name)
        for name, theme in THEMES.items()
    ]
    languages = [
        Button(code, i18n.language_name(code), partial(app.set_language, code), on=code == i18n.language())
        for code in i18n.languages()
    ]
    sizes = [
        Button(f"text-{size}", f"{size:.0%}", partial(app.set_text_size, size), on=size == app.text_size)
        for size in TEXT_SIZES
    ]
    labels = {
        "code": tr("Pseudocode"),
        "table": tr("Table"),
        "queue": tr("Queue"),
        "sentence": tr("Sentence"),
    }
    panels = [
        Button(
            name, label, partial(app.hidden.symmetric_difference_update, [name]), on=name not in app.hidden
        )
        for name, label in labels.items()
    ]
    window = [
        Button("present", tr("Present in full screen"), app.toggle_presenting, "F11", on=app.presenting),
        Button("quit", tr("Quit"), app.quit, f"{COMMAND}+Q"),
    ]
    return [
        Section(tr("Theme"), themes),
        Section(tr("Language"), languages),
        Section(tr("Text size"), sizes),
        Section(tr("Panels"), panels),
        Section(tr("Window"), window),
    ]
